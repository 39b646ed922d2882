//! Finds the rows that two multisets do not share.

use arrow::array::RecordBatch;
use indexmap::IndexMap;

use super::key::{self, Strictness};
use super::{Allowance, DiffRow, RowDiff};
use crate::protocol::Schema;
use crate::protocol::arrays::{row_at, value_at};

/// The distinct rows that a diff keeps of each side, unless its caller asks for more.
pub(super) const ROWS_KEPT: usize = 6;
/// Above this, a table of every row's key takes seconds and several times the rows' own memory.
pub const LARGE_ROWS: usize = 100_000;

/// Compares batches that are of `schema.to_arrow()`'s types, nullability aside. `None` means that they match.
pub fn diff_rows(schema: &Schema, expected: &[RecordBatch], actual: &[RecordBatch]) -> Option<RowDiff> {
    diff_rows_keeping(ROWS_KEPT, schema, expected, actual)
}

/// As [`diff_rows`], keeping up to `rows_kept` distinct rows of each side.
pub fn diff_rows_keeping(
    rows_kept: usize,
    schema: &Schema,
    expected: &[RecordBatch],
    actual: &[RecordBatch],
) -> Option<RowDiff> {
    RowMatcher { schema, strictness: Strictness::Usual }.diff(expected, actual, rows_kept)
}

/// Compares rows by how they print, which works for columns whose types differ between the sides.
#[cfg(feature = "cli")]
pub fn diff_printed_rows(
    rows_kept: usize,
    columns: Vec<String>,
    expected: impl Iterator<Item = Vec<String>>,
    actual: impl Iterator<Item = Vec<String>>,
) -> Option<RowDiff> {
    let mut balances: IndexMap<Vec<String>, i64> = IndexMap::new();
    let mut diff = empty_diff(columns);
    for row in expected {
        *balances.entry(row).or_default() += 1;
        diff.expected_rows += 1;
    }
    for row in actual {
        *balances.entry(row).or_default() -= 1;
        diff.actual_rows += 1;
    }
    for (row, balance) in balances {
        add_surplus(&mut diff, balance, rows_kept, || row);
    }
    unless_empty(diff)
}

/// Pairs off rows of one schema.
pub(super) struct RowMatcher<'a> {
    pub schema: &'a Schema,
    pub strictness: Strictness,
}

/// Where a row was first seen, and its count among the expected less its count among the actual.
struct RowBalance<'a> {
    batch: &'a RecordBatch,
    row: usize,
    balance: i64,
}

impl<'a> RowMatcher<'a> {
    /// The matcher for an engine that declares these allowances.
    pub fn allowing(schema: &'a Schema, allowances: &[Allowance]) -> Self {
        let strictness = if allowances.contains(&Allowance::VariantAsJson) {
            Strictness::VariantNumbersByValue
        } else {
            Strictness::Usual
        };
        Self { schema, strictness }
    }

    /// `None` if every row finds a partner.
    pub fn diff(
        &self,
        expected: &[RecordBatch],
        actual: &[RecordBatch],
        rows_kept: usize,
    ) -> Option<RowDiff> {
        if row_count(expected) > LARGE_ROWS && self.digest(expected) == self.digest(actual) {
            return None;
        }
        self.diff_of(each_row(expected), each_row(actual), rows_kept)
    }

    /// As [`diff`](Self::diff), for rows that are each given by a batch and a position in it.
    pub fn diff_of<'b, R: IntoIterator<Item = (&'b RecordBatch, usize)>>(
        &self,
        expected: R,
        actual: R,
        rows_kept: usize,
    ) -> Option<RowDiff> {
        let mut diff = empty_diff(self.schema.names().map(str::to_owned).collect());
        let mut balances: IndexMap<Vec<u8>, RowBalance, foldhash::fast::RandomState> = IndexMap::default();
        let mut key = Vec::new();
        for (rows, step, count) in
            [(expected, 1, &mut diff.expected_rows), (actual, -1, &mut diff.actual_rows)]
        {
            for (batch, row) in rows {
                *count += 1;
                self.write_key(&mut key, batch, row);
                if let Some(seen) = balances.get_mut(&key) {
                    seen.balance += step;
                } else {
                    balances.insert(key.clone(), RowBalance { batch, row, balance: step });
                }
            }
        }
        for seen in balances.values() {
            add_surplus(&mut diff, seen.balance, rows_kept, || self.printed(seen.batch, seen.row));
        }
        unless_empty(diff)
    }

    /// Replaces the content of `key`, which the caller keeps so that it is allocated once.
    fn write_key(&self, key: &mut Vec<u8>, batch: &RecordBatch, row: usize) {
        key.clear();
        for (column, field) in batch.columns().iter().zip(&self.schema.fields) {
            key::write(key, &value_at(column, row, &field.data_type), self.strictness);
        }
    }

    pub fn printed(&self, batch: &RecordBatch, row: usize) -> Vec<String> {
        row_at(batch.columns(), row, self.schema).iter().map(ToString::to_string).collect()
    }
}

pub(super) fn row_count(batches: &[RecordBatch]) -> usize {
    batches.iter().map(RecordBatch::num_rows).sum()
}

pub(super) fn each_row(batches: &[RecordBatch]) -> impl Iterator<Item = (&RecordBatch, usize)> {
    batches.iter().flat_map(|batch| (0..batch.num_rows()).map(move |row| (batch, row)))
}

pub(super) fn empty_diff(columns: Vec<String>) -> RowDiff {
    RowDiff {
        columns,
        expected_rows: 0,
        actual_rows: 0,
        missing_rows: 0,
        unexpected_rows: 0,
        missing: Vec::new(),
        unexpected: Vec::new(),
    }
}

/// Counts a row that was expected `balance` more times than it came. It is printed only if it is kept.
fn add_surplus(diff: &mut RowDiff, balance: i64, rows_kept: usize, print: impl FnOnce() -> Vec<String>) {
    let (total, rows) = match balance {
        0 => return,
        1.. => (&mut diff.missing_rows, &mut diff.missing),
        ..0 => (&mut diff.unexpected_rows, &mut diff.unexpected),
    };
    let count = balance.unsigned_abs();
    *total += count;
    if rows.len() < rows_kept {
        rows.push(DiffRow { cells: print(), count });
    }
}

pub(super) fn unless_empty(diff: RowDiff) -> Option<RowDiff> {
    if diff.missing_rows == 0 && diff.unexpected_rows == 0 { None } else { Some(diff) }
}
