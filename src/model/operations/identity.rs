//! Numbers new rows in their identity columns.

use std::sync::Arc;

use arrow::array::{AsArray, Int64Array};
use arrow::datatypes::Int64Type;

use crate::diagnostic::codes::spec as codes;
use crate::model::rows::{LazyRows, OutputColumn};
use crate::model::rules::{Identity, metadata_number};
use crate::model::{BuildError, Model, OpenCommit};
use crate::protocol::keys;
use crate::spec::{Mistake, Span};

impl Model<'_> {
    /// Fills identity columns where they are null, and moves their high water marks.
    /// `given` says of each column whether any row brings a value of its own.
    pub(super) fn fill_identities(
        &mut self,
        rows: &LazyRows,
        given: &[bool],
        commit: &OpenCommit,
    ) -> Result<LazyRows, BuildError> {
        let mut rows = rows.clone();
        let rules = self.state.rules.clone();
        for (column, identity) in rules.identities() {
            let nulls = count_nulls(&rows, column)?;
            if nulls == 0 {
                continue;
            }
            let start = self.reserve(column, identity, nulls, commit.span)?;
            let mut outputs = OutputColumn::copies(rows.width());
            if given[column] {
                // Only listed rows mix given values and nulls, so this column is small enough to hold.
                let filled = fill_nulls(&rows, column, start, identity.step)?;
                outputs[column] = OutputColumn::Column(rows.width());
                rows = rows.beside(&filled).derived(outputs);
            } else {
                outputs[column] = OutputColumn::Counter { start, step: identity.step };
                rows = rows.derived(outputs);
            }
        }
        Ok(rows)
    }

    /// Moves an identity column's high water mark past `count` new values, and gives the first of them.
    fn reserve(&mut self, column: usize, identity: Identity, count: u32, span: Span) -> Result<i64, Mistake> {
        let field = &self.state.definition.schema.fields[column];
        let step = i128::from(identity.step);
        let first = match metadata_number(field, keys::IDENTITY_HIGH_WATER_MARK) {
            Some(mark) => i128::from(mark) + step,
            None => i128::from(identity.start),
        };
        let last = first + step * i128::from(count - 1);
        let (Ok(first), Ok(last)) = (i64::try_from(first), i64::try_from(last)) else {
            let message = format!("the identity column `{}` would overflow", field.name);
            return Err(Mistake::new(codes::CONSTRAINT, span, message));
        };
        let definition = Arc::make_mut(&mut self.state.definition);
        for schema in [&mut definition.schema, &mut definition.stored] {
            schema.fields[column].metadata.insert(keys::IDENTITY_HIGH_WATER_MARK.to_owned(), last.into());
        }
        Ok(first)
    }
}

fn count_nulls(rows: &LazyRows, column: usize) -> Result<u32, BuildError> {
    let mut nulls = 0;
    rows.scan(
        &[column],
        |batch| Ok(batch.columns[column].null_count() as u32),
        |count| {
            nulls += count;
            Ok(())
        },
    )?;
    Ok(nulls)
}

/// Computes one column of longs, with `start`, `start + step` and so on in place of its nulls.
fn fill_nulls(rows: &LazyRows, column: usize, start: i64, step: i64) -> Result<LazyRows, BuildError> {
    let mut values = Vec::with_capacity(rows.len() as usize);
    let mut next = start;
    for batch in rows.batches(0..rows.len(), &[column]) {
        let batch = batch?;
        for value in batch.columns[column].as_primitive::<Int64Type>() {
            values.push(value.unwrap_or(next));
            if value.is_none() {
                // Only the number after the last can overflow, and that is not used.
                next = next.wrapping_add(step);
            }
        }
    }
    Ok(LazyRows::from_arrays(vec![Arc::new(Int64Array::from(values))], rows.len() as usize))
}
