//! The difference between two multisets of rows, and its short form for people.

use std::fmt;

use arrow::array::RecordBatch;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::key::{self, VariantNumbers};
use crate::protocol::Schema;
use crate::protocol::arrays::{row_at, value_at};

/// Distinct rows kept on each side of a diff.
const ROWS_SHOWN: usize = 6;
/// A wider table shows only its first column and those in which the sides differ.
const COLUMNS_SHOWN: usize = 8;
const CELL_WIDTH: usize = 60;
/// Above this, a table of every row's key takes seconds and several times the rows' own memory.
pub(super) const LARGE_ROWS: usize = 100_000;

/// The rows that two sides do not share. Only the first few are kept; the totals count them all.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RowDiff {
    pub columns: Vec<String>,
    pub expected_rows: u64,
    pub actual_rows: u64,
    pub missing_rows: u64,
    pub unexpected_rows: u64,
    pub missing: Vec<DiffRow>,
    pub unexpected: Vec<DiffRow>,
}

/// A row, and how many more times one side has it than the other.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DiffRow {
    pub cells: Vec<String>,
    pub count: u64,
}

/// Compares batches that are of `schema.to_arrow()`'s types, nullability aside. `None` means that they match.
pub fn diff_rows(schema: &Schema, expected: &[RecordBatch], actual: &[RecordBatch]) -> Option<RowDiff> {
    diff(schema, expected, actual, VariantNumbers::ByKind)
}

/// Where a row was first seen, and its count among the expected less its count among the actual.
struct Tally<'a> {
    batch: &'a RecordBatch,
    row: usize,
    balance: i64,
}

fn write_key(key: &mut Vec<u8>, batch: &RecordBatch, row: usize, schema: &Schema, numbers: VariantNumbers) {
    key.clear();
    for (column, field) in batch.columns().iter().zip(&schema.fields) {
        key::write(key, &value_at(column, row, &field.data_type), numbers);
    }
}

/// Whether the sides' rows have the same 128-bit hashes, as many times each.
fn hashes_match(
    schema: &Schema,
    expected: &[RecordBatch],
    actual: &[RecordBatch],
    numbers: VariantNumbers,
) -> bool {
    let sorted_hashes = |batches| {
        let mut key = Vec::new();
        let hash = |(batch, row)| {
            write_key(&mut key, batch, row, schema, numbers);
            xxhash_rust::xxh3::xxh3_128(&key)
        };
        let mut hashes: Vec<u128> = each_row(batches).map(hash).collect();
        hashes.sort_unstable();
        hashes
    };
    // Not on rayon: a waiting worker would take up another table while it holds this one's engine.
    std::thread::scope(|scope| {
        let expected = scope.spawn(|| sorted_hashes(expected));
        let actual = sorted_hashes(actual);
        expected.join().is_ok_and(|expected| expected == actual)
    })
}

fn each_row(batches: &[RecordBatch]) -> impl Iterator<Item = (&RecordBatch, usize)> {
    batches.iter().flat_map(|batch| (0..batch.num_rows()).map(move |row| (batch, row)))
}

pub(super) fn diff(
    schema: &Schema,
    expected: &[RecordBatch],
    actual: &[RecordBatch],
    numbers: VariantNumbers,
) -> Option<RowDiff> {
    let total = |batches: &[RecordBatch]| batches.iter().map(RecordBatch::num_rows).sum::<usize>();
    if total(expected) > LARGE_ROWS && hashes_match(schema, expected, actual, numbers) {
        return None;
    }
    let mut tallies: IndexMap<Vec<u8>, Tally, foldhash::fast::RandomState> = IndexMap::default();
    tallies.reserve(total(expected));
    let mut key = Vec::new();
    for (batches, step) in [(expected, 1), (actual, -1)] {
        for (batch, row) in each_row(batches) {
            write_key(&mut key, batch, row, schema, numbers);
            match tallies.get_mut(&key) {
                Some(tally) => tally.balance += step,
                None => drop(tallies.insert(key.clone(), Tally { batch, row, balance: step })),
            }
        }
    }
    let side = |sign: i64| {
        let surplus = || tallies.values().filter(move |tally| tally.balance.signum() == sign);
        let shown = surplus().take(ROWS_SHOWN).map(|tally| DiffRow {
            cells: row_at(tally.batch.columns(), tally.row, schema).iter().map(ToString::to_string).collect(),
            count: tally.balance.unsigned_abs(),
        });
        (shown.collect(), surplus().map(|tally| tally.balance.unsigned_abs()).sum::<u64>())
    };
    let ((missing, missing_rows), (unexpected, unexpected_rows)) = (side(1), side(-1));
    (missing_rows + unexpected_rows > 0).then(|| RowDiff {
        columns: schema.names().map(str::to_owned).collect(),
        expected_rows: total(expected) as u64,
        actual_rows: total(actual) as u64,
        missing_rows,
        unexpected_rows,
        missing,
        unexpected,
    })
}

impl RowDiff {
    /// The counts, in one line.
    pub fn summary(&self) -> String {
        format!(
            "expected {} row{}, got {}: {} missing (-), {} unexpected (+)",
            self.expected_rows,
            if self.expected_rows == 1 { "" } else { "s" },
            self.actual_rows,
            self.missing_rows,
            self.unexpected_rows
        )
    }

    fn shown_columns(&self) -> Vec<usize> {
        let all = 0..self.columns.len();
        if all.len() <= COLUMNS_SHOWN {
            return all.collect();
        }
        let differs = |column: usize| {
            let [missing, unexpected] = [&self.missing, &self.unexpected].map(|rows| {
                let mut cells: Vec<_> = rows.iter().map(|row| row.cells.get(column)).collect();
                cells.sort_unstable();
                cells
            });
            missing != unexpected
        };
        all.filter(|&column| column == 0 || differs(column)).take(COLUMNS_SHOWN).collect()
    }

    /// One column's name and cells. Long cells are cut around the first place where the sides differ.
    fn column_text(&self, column: usize) -> Vec<String> {
        let cell = |row: &DiffRow| row.cells.get(column).cloned().unwrap_or_default();
        let first_difference = self.missing.iter().zip(&self.unexpected).find_map(|(missing, unexpected)| {
            let (missing, unexpected) = (cell(missing), cell(unexpected));
            let shared = missing.chars().zip(unexpected.chars()).take_while(|(a, b)| a == b).count();
            (missing != unexpected).then_some(shared)
        });
        let start = first_difference.filter(|at| at + 10 > CELL_WIDTH).map_or(0, |at| at - CELL_WIDTH / 2);
        let cells = self.missing.iter().chain(&self.unexpected).map(|row| excerpt(&cell(row), start));
        std::iter::once(excerpt(&self.columns[column], 0)).chain(cells).collect()
    }
}

fn excerpt(text: &str, start: usize) -> String {
    let length = text.chars().count();
    let start = start.min(length.saturating_sub(CELL_WIDTH));
    let mark = |cut: bool| if cut { "…" } else { "" };
    let kept: String = text.chars().skip(start).take(CELL_WIDTH).collect();
    format!("{}{kept}{}", mark(start > 0), mark(start + CELL_WIDTH < length))
}

impl fmt::Display for RowDiff {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let columns: Vec<_> =
            self.shown_columns().into_iter().map(|column| self.column_text(column)).collect();
        let line = |index: usize, count: u64| {
            let pad = |cells: &Vec<String>| {
                let width = cells.iter().map(|cell| cell.chars().count()).max().unwrap_or(0);
                format!("{:width$}  ", cells[index])
            };
            let repeats = if count > 1 { format!("({count} times)") } else { String::new() };
            (columns.iter().map(pad).collect::<String>() + &repeats).trim_end().to_owned()
        };
        write!(f, "{}\n  {}", self.summary(), line(0, 1))?;
        if columns.len() < self.columns.len() {
            write!(f, "  ({} of {} columns)", columns.len(), self.columns.len())?;
        }
        let mut index = 0;
        for (sign, rows, total) in
            [('-', &self.missing, self.missing_rows), ('+', &self.unexpected, self.unexpected_rows)]
        {
            for row in rows {
                index += 1;
                write!(f, "\n{sign} {}", line(index, row.count))?;
            }
            let rest = total.saturating_sub(rows.iter().map(|row| row.count).sum());
            if rest > 0 {
                write!(f, "\n{sign} … and {rest} more")?;
            }
        }
        Ok(())
    }
}
