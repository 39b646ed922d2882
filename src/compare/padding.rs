//! Sets aside the spaces with which Spark pads a `char(n)`.
//!
//! Spark stores such a string as it was given, pads it when it reads it, and so stores it padded when it
//! rewrites the file. Other engines see a plain string.

use std::sync::Arc;

use arrow::array::{Array, ArrayRef, AsArray, ListArray, RecordBatch, StringArray, StructArray};
use arrow::datatypes::DataType as Arrow;

use crate::protocol::Schema;
use crate::protocol::arrays::map_array;
use crate::protocol::lengths::{LengthLimits, find_string};

const SAME_SHAPE: &str = "trimming strings changes no type, length or null";

/// The `char` strings of a schema.
pub(crate) struct CharPadding(LengthLimits);

impl CharPadding {
    /// Finds every `char` of a schema, at any depth.
    pub fn of(schema: &Schema) -> Self {
        let mut limits = schema.length_limits();
        limits.retain(|_, limit| limit.is_char());
        Self(limits)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Keeps each `char` of which these rows have every value at exactly its full length. An engine that pads
    /// only some values, or too far, or that trims them, is then compared as it stands.
    pub(super) fn shown_by(mut self, batches: &[RecordBatch]) -> Self {
        self.0.retain(|path, limit| batches.iter().all(|batch| is_padded(batch, path, limit.length())));
        self
    }

    /// The rows with no trailing spaces in a `char`. They must be in dat's own types.
    pub fn trim(&self, batch: &RecordBatch) -> RecordBatch {
        if self.is_empty() {
            return batch.clone();
        }
        let mut columns = batch.columns().to_vec();
        for path in self.0.keys() {
            columns[path[0]] = trimmed(&columns[path[0]], &path[1..]);
        }
        RecordBatch::try_new(batch.schema(), columns).expect(SAME_SHAPE)
    }

    /// Applies [`Self::trim`] to each batch.
    pub fn trim_all(&self, batches: &[RecordBatch]) -> Vec<RecordBatch> {
        batches.iter().map(|batch| self.trim(batch)).collect()
    }
}

fn is_padded(batch: &RecordBatch, path: &[usize], length: usize) -> bool {
    let column = batch.column(path[0]);
    (0..column.len())
        .all(|row| find_string(column, row, &path[1..], &|text| text.chars().count() != length).is_none())
}

fn trimmed(array: &ArrayRef, path: &[usize]) -> ArrayRef {
    let Some((position, rest)) = path.split_first() else {
        let texts = array.as_string::<i32>().iter();
        return Arc::new(texts.map(|text| Some(text?.trim_end_matches(' '))).collect::<StringArray>());
    };
    let nulls = array.nulls().cloned();
    match array.data_type() {
        Arrow::List(element) => {
            let lists = array.as_list::<i32>();
            Arc::new(ListArray::new(
                element.clone(),
                lists.offsets().clone(),
                trimmed(lists.values(), rest),
                nulls,
            ))
        }
        Arrow::Map(entry, _) => {
            let maps = array.as_map();
            let mut parts = [maps.keys().clone(), maps.values().clone()];
            parts[*position] = trimmed(&parts[*position], rest);
            map_array(entry.clone(), maps.offsets().clone(), parts, nulls).expect(SAME_SHAPE)
        }
        _ => {
            let (fields, mut columns, _) = array.as_struct().clone().into_parts();
            columns[*position] = trimmed(&columns[*position], rest);
            Arc::new(StructArray::new(fields, columns, nulls))
        }
    }
}
