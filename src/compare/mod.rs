//! The one comparison of rows: typed, order-free, with duplicates counted, and exact unless a test
//! gives its floats a tolerance.

mod abridge;
mod conform;
mod diff;
mod digest;
mod intervals;
mod key;
mod ledger;
mod near;
mod padding;
mod pairing;
mod point_tree;
mod row_diff;
mod spool;
mod streamed;
#[cfg(test)]
mod streamed_tests;
#[cfg(test)]
mod tests;
mod tolerance;

use std::fmt;

use arrow::array::RecordBatch;
use arrow::datatypes::SchemaRef;
use serde::{Deserialize, Serialize};

#[cfg(feature = "cli")]
pub(crate) use abridge::{AbridgedRows, abridge};
pub(crate) use conform::{conform, conform_batch};
pub(crate) use diff::LARGE_ROWS;
pub use diff::diff_rows;
#[cfg(feature = "cli")]
pub(crate) use diff::{diff_printed_rows, diff_rows_keeping};
#[cfg(feature = "cli")]
pub(crate) use key::exact_row_key;
pub(crate) use key::row_key;
pub(crate) use near::{RowGroups, diff_rows_within, grouping_key};
pub(crate) use padding::CharPadding;
pub use row_diff::{DiffRow, RowDiff};
pub(crate) use streamed::{BatchSource, Glance, StreamedComparison};
pub(crate) use tolerance::{BadTolerance, Tolerance};

use crate::protocol::Schema;
use diff::{ROWS_KEPT, RowMatcher};

/// Rows in dat's own types: the batches are of `schema.to_arrow()`, nullability aside.
#[derive(Clone, Debug)]
pub struct Rows {
    /// The columns, in Delta's types.
    pub schema: Schema,
    /// The rows, in any order.
    pub batches: Vec<RecordBatch>,
}

/// Rows as an engine gave them, in any Arrow types.
#[derive(Clone, Debug)]
pub struct ArrowRows {
    /// The columns, which an answer has even without a batch.
    pub schema: SchemaRef,
    /// The rows, in any order.
    pub batches: Vec<RecordBatch>,
}

impl From<Rows> for ArrowRows {
    fn from(rows: Rows) -> Self {
        Self { schema: rows.schema.to_arrow(), batches: rows.batches }
    }
}

impl ArrowRows {
    /// The columns in the schema's order, if they are just its columns.
    pub fn in_order_of(&self, schema: &Schema) -> Option<Self> {
        if schema.fields.len() != self.schema.fields().len() {
            return None;
        }
        let mut order = Vec::new();
        for name in schema.names() {
            order.push(self.schema.index_of(name).ok()?);
        }
        let mut batches = Vec::new();
        for batch in &self.batches {
            batches.push(batch.project(&order).ok()?);
        }
        Some(Self { schema: self.schema.project(&order).ok()?.into(), batches })
    }
}

/// A difference of representation that is overlooked only in an engine that declares it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Allowance {
    /// The engine has one type for text and bytes.
    BinaryAsString,
    /// A `timestamp_ntz` carries a zone label, which is ignored.
    NtzWithZone,
    /// The change feed's `_commit_timestamp` is in UTC but has no zone label.
    CommitTimestampWithoutZone,
    /// Names of columns and fields come back in lower case.
    LowerCaseNames,
    /// A variant comes back as JSON text, which cannot tell a double from an equal decimal.
    VariantAsJson,
}

/// How an answer differs from the expected rows.
#[derive(Clone, Debug, PartialEq)]
pub enum Mismatch {
    /// Other columns or types, or a value that the expected type cannot hold.
    Schema(String),
    /// The right columns, with other rows.
    Rows(RowDiff),
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Schema(message) => f.write_str(message),
            Self::Rows(diff) => diff.fmt(f),
        }
    }
}

/// Compares an engine's answer with the expected rows.
///
/// It is blind to view, large, dictionary and run-end encodings, the width in which a decimal is stored,
/// the names inside a list or map, nullability flags, a timestamp's unit and the zone in which an instant
/// is shown, the order of a variant's two fields and of map entries, the Arrow type that holds an interval,
/// a `char(n)` whose every value is padded to its length, and to `allowances`.
pub fn compare(expected: &Rows, actual: &ArrowRows, allowances: &[Allowance]) -> Option<Mismatch> {
    compare_within(None, expected, actual, allowances)
}

/// As [`compare`], where floats may be off by the tolerance if there is one.
pub(crate) fn compare_within(
    tolerance: Option<Tolerance>,
    expected: &Rows,
    actual: &ArrowRows,
    allowances: &[Allowance],
) -> Option<Mismatch> {
    let actual = match conform(actual, &expected.schema, allowances) {
        Ok(batches) => batches,
        Err(mismatch) => return Some(Mismatch::Schema(mismatch.to_string())),
    };
    let matcher = RowMatcher::allowing(&expected.schema, allowances);
    let padding = CharPadding::of(&expected.schema).shown_by(&actual);
    let (expected_batches, actual) = (padding.trim_all(&expected.batches), padding.trim_all(&actual));
    let diff = match tolerance {
        Some(_) => diff_rows_within(tolerance, &expected.schema, &expected_batches, &actual),
        None => matcher.diff(&expected_batches, &actual, ROWS_KEPT),
    };
    diff.map(Mismatch::Rows)
}
