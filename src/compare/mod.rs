//! The one comparison of rows: typed, order-free, exact, with duplicates counted.

mod abridge;
mod conform;
mod diff;
mod key;
mod row_diff;
#[cfg(test)]
mod tests;

use std::fmt;

use arrow::array::RecordBatch;
use arrow::datatypes::SchemaRef;
use serde::{Deserialize, Serialize};

pub(crate) use abridge::{AbridgedRows, abridge};
pub(crate) use conform::conform;
pub use diff::diff_rows;
pub(crate) use diff::{diff_printed_rows, diff_rows_keeping};
pub(crate) use key::{exact_row_key, row_key};
pub use row_diff::{DiffRow, RowDiff};

use crate::protocol::Schema;
use diff::{ROWS_KEPT, RowMatcher};
use key::Strictness;

/// Rows in dat's own types: the batches are of `schema.to_arrow()`, nullability aside.
#[derive(Clone, Debug)]
pub struct Rows {
    pub schema: Schema,
    pub batches: Vec<RecordBatch>,
}

/// Rows as an engine gave them, in any Arrow types.
#[derive(Clone, Debug)]
pub struct ArrowRows {
    pub schema: SchemaRef,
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
        let order: Vec<_> =
            schema.names().map(|name| self.schema.index_of(name).ok()).collect::<Option<_>>()?;
        let batches = self.batches.iter().map(|batch| batch.project(&order).ok()).collect::<Option<_>>()?;
        let ordered = Self { schema: self.schema.project(&order).ok()?.into(), batches };
        (order.len() == self.schema.fields().len()).then_some(ordered)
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
/// is shown, the order of a variant's two fields and of map entries, and to `allowances`.
pub fn compare(expected: &Rows, actual: &ArrowRows, allowances: &[Allowance]) -> Option<Mismatch> {
    let actual = match conform(actual, &expected.schema, allowances) {
        Ok(batches) => batches,
        Err(message) => return Some(Mismatch::Schema(message)),
    };
    let strictness = if allowances.contains(&Allowance::VariantAsJson) {
        Strictness::VariantNumbersByValue
    } else {
        Strictness::Usual
    };
    let matcher = RowMatcher { schema: &expected.schema, strictness };
    matcher.diff(&expected.batches, &actual, ROWS_KEPT).map(Mismatch::Rows)
}
