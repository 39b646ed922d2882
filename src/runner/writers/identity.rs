//! The freedom that a writer has in filling identity columns.

use std::collections::HashSet;

use arrow::array::{AsArray, RecordBatch};
use arrow::datatypes::Int64Type;

use super::counts::RowCounts;
use crate::protocol::{DataType, Field, Schema, keys};

/// The values that an identity column generates.
struct IdentitySequence {
    start: i128,
    step: i128,
}

impl IdentitySequence {
    fn of(field: &Field) -> Option<Self> {
        let start = field.metadata.get(keys::IDENTITY_START)?.as_i64()?.into();
        let step = field.metadata.get(keys::IDENTITY_STEP)?.as_i64()?.into();
        (field.data_type == DataType::Long).then_some(Self { start, step })
    }

    fn contains(&self, value: Option<i64>) -> bool {
        let Some(value) = value else { return false };
        let distance = i128::from(value) - self.start;
        distance.checked_rem(self.step) == Some(0) && distance / self.step >= 0
    }
}

/// The positions of the identity columns.
pub(super) fn identity_columns(schema: &Schema) -> Vec<usize> {
    (0..schema.fields.len())
        .filter(|column| IdentitySequence::of(&schema.fields[*column]).is_some())
        .collect()
}

/// Whether the rows differ only in the identity values of those that were `inserted`, each of which is one
/// of the model's or a fresh one of its sequence.
pub(super) fn differs_only_in_new_identities(
    schema: &Schema,
    expected: &[RecordBatch],
    actual: &[RecordBatch],
    inserted: &RowCounts,
) -> bool {
    for (column, field) in schema.fields.iter().enumerate() {
        let Some(sequence) = IdentitySequence::of(field) else { continue };
        let (expected, actual) = (distinct_values(expected, column), distinct_values(actual, column));
        let are_generated = expected.symmetric_difference(&actual).all(|value| sequence.contains(*value));
        if !are_generated || actual.len() < expected.len() {
            return false;
        }
    }
    let (expected, actual) = (RowCounts::of_batches(expected, schema), RowCounts::of_batches(actual, schema));
    let keeps_older_rows = expected.minus(inserted).minus(&actual).is_empty();
    let columns = identity_columns(schema);
    keeps_older_rows && expected.ignoring(&columns).matches(&actual.ignoring(&columns))
}

fn distinct_values(batches: &[RecordBatch], column: usize) -> HashSet<Option<i64>> {
    batches.iter().flat_map(|batch| batch.column(column).as_primitive::<Int64Type>()).collect()
}
