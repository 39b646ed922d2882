//! Rows in memory, which files and versions share.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use foldhash::HashMap;
use roaring::RoaringBitmap;

use crate::compare::exact_row_key;
use crate::protocol::{Schema, Value};

/// A row, with bytes by which it can be compared quickly.
#[derive(Clone)]
pub struct KeyedRow {
    /// Without the nulls at the end, so that a row stays the same when a column is added.
    values: Vec<Value>,
    /// Equal exactly when the rows are.
    pub key: Vec<u8>,
}

impl KeyedRow {
    /// A row of these values, one for each column.
    pub fn new(mut values: Vec<Value>) -> Self {
        while values.pop_if(|last| last.is_null()).is_some() {}
        values.shrink_to_fit();
        Self { key: exact_row_key(&values), values }
    }

    /// The value in one column.
    pub fn value(&self, column: usize) -> &Value {
        self.values.get(column).unwrap_or(&Value::Null)
    }

    /// The values up to the last that is not null.
    pub fn stored_values(&self) -> &[Value] {
        &self.values
    }

    /// A value for each column of the schema.
    pub fn to_values(&self, schema: &Schema) -> Vec<Value> {
        (0..schema.fields.len()).map(|column| self.value(column).clone()).collect()
    }

    /// As `key`, for one column.
    pub fn key_of_column(&self, column: usize) -> Vec<u8> {
        exact_row_key(std::slice::from_ref(self.value(column)))
    }
}

impl PartialEq for KeyedRow {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl Eq for KeyedRow {}

impl Hash for KeyedRow {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.key.hash(hasher);
    }
}

/// The rows of a data file that its deletion vector leaves.
#[derive(Clone, Default)]
pub struct HeldLiveRows {
    /// The rows as they were first read. The file has the same list under each of its later vectors.
    pub listed: Arc<[Arc<KeyedRow>]>,
    /// The positions in that list of the rows that have been deleted since.
    pub deleted: RoaringBitmap,
}

impl HeldLiveRows {
    /// All of these rows.
    pub fn new(rows: Vec<Arc<KeyedRow>>) -> Self {
        Self { listed: rows.into(), deleted: RoaringBitmap::new() }
    }

    /// How many there are.
    pub fn len(&self) -> usize {
        self.listed.len() - self.deleted.len() as usize
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The rows in the file's order.
    pub fn iter(&self) -> impl Iterator<Item = &KeyedRow> {
        self.positions().map(|position| &*self.listed[position as usize])
    }

    /// Deletes all but so many of the first rows.
    pub fn truncate(&mut self, kept: usize) {
        let first_to_go = self.positions().nth(kept);
        if let Some(position) = first_to_go {
            self.deleted.insert_range(position..self.listed.len() as u32);
        }
    }

    /// The rows that `other`, which shares the list, has deleted and these have not.
    pub fn deleted_only_in(&self, other: &Self) -> Vec<&KeyedRow> {
        (&other.deleted - &self.deleted).iter().map(|position| &*self.listed[position as usize]).collect()
    }

    fn positions(&self) -> impl Iterator<Item = u32> {
        (0..self.listed.len() as u32).filter(|position| !self.deleted.contains(*position))
    }
}

/// The rows that `others` lacks, duplicates counted.
pub fn rows_only_in<'a>(these: &[&'a KeyedRow], others: &[&KeyedRow]) -> Vec<&'a KeyedRow> {
    let mut unmatched: HashMap<&[u8], usize> = HashMap::default();
    for row in others {
        *unmatched.entry(&row.key).or_default() += 1;
    }
    let mut only_here = Vec::new();
    for row in these {
        match unmatched.get_mut(row.key.as_slice()) {
            Some(left) if *left > 0 => *left -= 1,
            _ => only_here.push(*row),
        }
    }
    only_here
}

/// Whether a value, or any value inside it, is such.
pub fn has_part(value: &Value, is_such: &impl Fn(&Value) -> bool) -> bool {
    match value {
        Value::Array(items) | Value::Struct(items) => items.iter().any(|item| has_part(item, is_such)),
        Value::Map(entries) => {
            entries.iter().any(|(key, item)| has_part(key, is_such) || has_part(item, is_such))
        }
        _ => is_such(value),
    }
}
