//! Compares rows whose floats may be off by a tolerance, at any depth.
//!
//! A row is split into its finite floats, which make a point, and the rest. Only rows whose rest is equal can
//! match, so they form a group, and each group is a question about points.

use arrow::array::RecordBatch;
use foldhash::HashMap;

use super::diff::{ROWS_KEPT, RowMatcher, each_row, row_count};
use super::key::{Strictness, row_key};
use super::pairing::pair_off;
use super::point_tree::PointTree;
use super::{RowDiff, Tolerance, diff_rows};
use crate::protocol::arrays::row_at;
use crate::protocol::{Schema, Value};

/// As [`diff_rows`], where floats may be off by the tolerance if there is one. The diff has the
/// rows that are left when as many as possible are paired.
pub(crate) fn diff_rows_within(
    tolerance: Option<Tolerance>,
    schema: &Schema,
    expected: &[RecordBatch],
    actual: &[RecordBatch],
) -> Option<RowDiff> {
    let Some(tolerance) = tolerance else { return diff_rows(schema, expected, actual) };
    let mut groups = RowGroups::default();
    for (batch, row) in each_row(expected) {
        groups.add_expected(row_at(batch.columns(), row, schema));
    }
    for (batch, row) in each_row(actual) {
        groups.add_actual(row_at(batch.columns(), row, schema));
    }
    let [lone_expected, lone_actual] = groups.lone_rows(tolerance);
    let exactly = RowMatcher { schema, strictness: Strictness::Usual };
    // No two of these are equal, or they would have been paired.
    let diff = exactly.diff_of(marked(expected, &lone_expected), marked(actual, &lone_actual), ROWS_KEPT)?;
    Some(RowDiff { expected_rows: row_count(expected) as u64, actual_rows: row_count(actual) as u64, ..diff })
}

fn marked<'a>(batches: &'a [RecordBatch], marks: &[bool]) -> Vec<(&'a RecordBatch, usize)> {
    each_row(batches).zip(marks).filter(|(_, is_marked)| **is_marked).map(|(row, _)| row).collect()
}

/// Expected and actual rows, grouped by all but their finite floats. The expected ones must be added first.
#[derive(Default)]
pub(crate) struct RowGroups {
    /// The number of each group, by the key of what its rows have in common.
    numbers: HashMap<Vec<u8>, usize>,
    expected: GroupedRows,
    actual: GroupedRows,
}

/// The rows of one side.
#[derive(Default)]
struct GroupedRows {
    /// How many were added, with those that are in no group.
    count: usize,
    members: Vec<GroupedRow>,
}

struct GroupedRow {
    group: usize,
    /// How many rows of its side were added before it.
    position: usize,
    floats: Vec<f64>,
}

impl RowGroups {
    /// Adds an expected row, which starts a group if it is the first of its kind.
    pub fn add_expected(&mut self, row: Vec<Value>) {
        let (key, floats) = split(row);
        let next = self.numbers.len();
        self.expected.add(Some(*self.numbers.entry(key).or_insert(next)), floats);
    }

    /// Adds an actual row. It is only counted if no expected row is of its kind.
    pub fn add_actual(&mut self, row: Vec<Value>) {
        let (key, floats) = split(row);
        self.actual.add(self.numbers.get(&key).copied(), floats);
    }

    /// For each expected row, whether some actual row is within the tolerance of it.
    pub fn found_rows(mut self, tolerance: Tolerance) -> Vec<bool> {
        let mut is_found = vec![false; self.expected.count];
        self.for_each_group(|expected, actual| {
            let points = points_of(actual);
            let tree = PointTree::new(&points, (0..points.len()).collect(), tolerance);
            for row in expected {
                is_found[row.position] = tree.has_near(&row.floats, tolerance);
            }
        });
        is_found
    }

    /// For each expected row, and for each actual one, whether it is left without a partner.
    fn lone_rows(mut self, tolerance: Tolerance) -> [Vec<bool>; 2] {
        let mut lone_expected = vec![true; self.expected.count];
        let mut lone_actual = vec![true; self.actual.count];
        self.for_each_group(|expected, actual| {
            let partners = pair_off(&points_of(expected), &points_of(actual), tolerance);
            for (row, partner) in expected.iter().zip(partners.of_expected) {
                if let Some(partner) = partner {
                    lone_expected[row.position] = false;
                    lone_actual[actual[partner].position] = false;
                }
            }
        });
        [lone_expected, lone_actual]
    }

    /// Gives `visit` the expected and the actual rows of each group that has both, sorted by their floats.
    fn for_each_group(&mut self, mut visit: impl FnMut(&[GroupedRow], &[GroupedRow])) {
        let expected: Vec<&[GroupedRow]> = self.expected.groups().collect();
        for actual in self.actual.groups() {
            // Every group has an expected row, so its number is its place among these.
            visit(expected[actual[0].group], actual);
        }
    }
}

impl GroupedRows {
    fn add(&mut self, group: Option<usize>, floats: Vec<f64>) {
        if let Some(group) = group {
            self.members.push(GroupedRow { group, position: self.count, floats });
        }
        self.count += 1;
    }

    fn groups(&mut self) -> impl Iterator<Item = &[GroupedRow]> {
        self.members.sort_by(|a, b| {
            (a.group, &a.floats).partial_cmp(&(b.group, &b.floats)).expect("finite floats have an order")
        });
        self.members.chunk_by(|a, b| a.group == b.group)
    }
}

fn points_of(rows: &[GroupedRow]) -> Vec<&[f64]> {
    rows.iter().map(|row| row.floats.as_slice()).collect()
}

/// Gives the key of all of a row but its finite floats, and those floats.
fn split(mut row: Vec<Value>) -> (Vec<u8>, Vec<f64>) {
    let mut floats = Vec::new();
    for value in &mut row {
        take_floats(value, &mut floats);
    }
    (row_key(&row), floats)
}

/// Moves the finite floats out of a value, and leaves zeros. The keys of a map name its entries, and so stay.
fn take_floats(value: &mut Value, floats: &mut Vec<f64>) {
    match value {
        Value::Float(number) if number.is_finite() => floats.push(f64::from(std::mem::take(number))),
        Value::Double(number) if number.is_finite() => floats.push(std::mem::take(number)),
        Value::Array(members) | Value::Struct(members) => {
            for member in members {
                take_floats(member, floats);
            }
        }
        Value::Map(entries) => {
            entries.sort_by_cached_key(|(key, _)| row_key(std::slice::from_ref(key)));
            for (_, member) in entries {
                take_floats(member, floats);
            }
        }
        _ => {}
    }
}

/// As [`row_key`], but `-0.0` is `0.0`, as it is where SQL groups or joins rows.
pub(crate) fn grouping_key(row: Vec<Value>) -> Vec<u8> {
    let (mut key, floats) = split(row);
    for float in floats {
        // The sum of the two zeros is the positive one.
        key.extend((float + 0.0).to_le_bytes());
    }
    key
}
