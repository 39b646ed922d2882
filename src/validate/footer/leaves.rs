//! A batch taken apart into Parquet's leaf columns, with each value as its statistics see it.

use std::fmt;
use std::ops::Range;

use arrow::array::{
    Array, ArrayRef, AsArray, BinaryArray, Decimal128Array, Float64Array, Int64Array, RecordBatch,
};
use arrow::buffer::NullBuffer;
use arrow::compute::cast;
use arrow::datatypes::DataType as Arrow;

/// A stored value or bound. Booleans, dates, timestamps and unscaled decimals are all integers.
#[derive(Clone, Debug, PartialEq, PartialOrd)]
pub enum StoredValue {
    Integer(i128),
    Float(f64),
    Bytes(Vec<u8>),
}

impl fmt::Display for StoredValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer(number) => write!(f, "{number}"),
            Self::Float(number) => write!(f, "{number:?}"),
            Self::Bytes(bytes) => match std::str::from_utf8(bytes) {
                Ok(text) => write!(f, "{text:?}"),
                Err(_) => write!(f, "0x{}", hex::encode(bytes)),
            },
        }
    }
}

/// One leaf column of a batch. A slot is a place for a value: a row, or an item of a list or map.
pub struct LeafColumn {
    pub values: LeafValues,
    /// The slots that are null, or under a null struct.
    nulls: Option<NullBuffer>,
    /// Inside a list or map, each row's first slot, and then the end of the last row.
    row_starts: Option<Vec<usize>>,
    pub rows: usize,
}

/// The values of a leaf, in the widest array of their kind. What a null slot holds means nothing.
pub enum LeafValues {
    Integers(Int64Array),
    Decimals(Decimal128Array),
    Floats(Float64Array),
    Bytes(BinaryArray),
    /// A type that Delta does not have.
    Other,
}

/// The leaves in the order of the file's columns.
pub fn of(batch: &RecordBatch) -> Vec<LeafColumn> {
    let mut leaves = Vec::new();
    for column in batch.columns() {
        descend(column, None, None, &mut leaves);
    }
    leaves
}

fn descend(
    array: &ArrayRef,
    outer_nulls: Option<&NullBuffer>,
    row_starts: Option<&[usize]>,
    leaves: &mut Vec<LeafColumn>,
) {
    let nulls = NullBuffer::union(outer_nulls, array.logical_nulls().as_ref());
    match array.data_type() {
        Arrow::Struct(_) => {
            for child in array.as_struct().columns() {
                descend(child, nulls.as_ref(), row_starts, leaves);
            }
        }
        // A null list or map from Parquet has no items, so its nulls go no further.
        Arrow::List(_) => {
            let list = array.as_list::<i32>();
            descend(list.values(), None, Some(&item_starts(list.value_offsets(), row_starts)), leaves);
        }
        Arrow::Map(..) => {
            let map = array.as_map();
            let starts = item_starts(map.value_offsets(), row_starts);
            descend(map.keys(), None, Some(&starts), leaves);
            descend(map.values(), None, Some(&starts), leaves);
        }
        _ => leaves.push(LeafColumn {
            values: widened(array).unwrap_or(LeafValues::Other),
            nulls,
            row_starts: row_starts.map(<[usize]>::to_vec),
            rows: row_starts.map_or(array.len(), |starts| starts.len() - 1),
        }),
    }
}

/// Each row's first item, given each row's first list.
fn item_starts(offsets: &[i32], row_starts: Option<&[usize]>) -> Vec<usize> {
    match row_starts {
        Some(starts) => starts.iter().map(|list| offsets[*list] as usize).collect(),
        None => offsets.iter().map(|offset| *offset as usize).collect(),
    }
}

fn widened(array: &ArrayRef) -> Option<LeafValues> {
    use Arrow::*;
    Some(match array.data_type() {
        Boolean | Int8 | Int16 | Int32 | Int64 | Date32 | Timestamp(..) => {
            LeafValues::Integers(cast(array, &Int64).ok()?.as_primitive().clone())
        }
        Decimal128(..) => LeafValues::Decimals(array.as_primitive().clone()),
        Float32 | Float64 => LeafValues::Floats(cast(array, &Float64).ok()?.as_primitive().clone()),
        Utf8 | Binary | FixedSizeBinary(_) => {
            LeafValues::Bytes(cast(array, &Binary).ok()?.as_binary().clone())
        }
        _ => return None,
    })
}

impl LeafColumn {
    /// The slots of some rows of the batch.
    pub fn slots(&self, rows: Range<usize>) -> Range<usize> {
        match &self.row_starts {
            Some(starts) => starts[rows.start]..starts[rows.end],
            None => rows,
        }
    }

    /// The row of the batch that a slot is in.
    pub fn row_of(&self, slot: usize) -> usize {
        match &self.row_starts {
            Some(starts) => starts.partition_point(|start| *start <= slot) - 1,
            None => slot,
        }
    }

    /// How many of some slots have no value.
    pub fn null_count(&self, slots: Range<usize>) -> usize {
        self.nulls.as_ref().map_or(0, |nulls| nulls.slice(slots.start, slots.len()).null_count())
    }

    /// The first of some slots that has a value, and passes a test.
    pub fn find(&self, mut slots: Range<usize>, test: impl Fn(usize) -> bool) -> Option<usize> {
        match &self.nulls {
            Some(nulls) => slots.find(|slot| nulls.is_valid(*slot) && test(*slot)),
            None => slots.find(|slot| test(*slot)),
        }
    }

    /// The value in a slot that is not null.
    pub fn value(&self, slot: usize) -> Option<StoredValue> {
        Some(match &self.values {
            LeafValues::Integers(values) => StoredValue::Integer(values.value(slot).into()),
            LeafValues::Decimals(values) => StoredValue::Integer(values.value(slot)),
            LeafValues::Floats(values) => StoredValue::Float(values.value(slot)),
            LeafValues::Bytes(values) => StoredValue::Bytes(values.value(slot).to_vec()),
            LeafValues::Other => return None,
        })
    }

    /// The first of some slots whose value is below `min` or above `max`.
    pub fn first_outside(
        &self,
        slots: Range<usize>,
        min: Option<&StoredValue>,
        max: Option<&StoredValue>,
    ) -> Option<usize> {
        if min.is_none() && max.is_none() {
            return None;
        }
        match &self.values {
            LeafValues::Integers(array) => {
                let (values, allowed): (&[i64], _) = (array.values(), integer_range(min, max));
                self.find(slots, |slot| !allowed.contains(&i128::from(values[slot])))
            }
            LeafValues::Decimals(array) => {
                let (values, allowed): (&[i128], _) = (array.values(), integer_range(min, max));
                self.find(slots, |slot| !allowed.contains(&values[slot]))
            }
            // As Parquet asks, NaN is outside no bounds, and either zero stands for both.
            LeafValues::Floats(array) => {
                let values: &[f64] = array.values();
                let min = min.and_then(StoredValue::as_float).unwrap_or(f64::NEG_INFINITY);
                let max = max.and_then(StoredValue::as_float).unwrap_or(f64::INFINITY);
                self.find(slots, |slot| values[slot] < min || values[slot] > max)
            }
            LeafValues::Bytes(array) => {
                let (min, max) = (min.and_then(StoredValue::as_bytes), max.and_then(StoredValue::as_bytes));
                self.find(slots, |slot| {
                    let value = array.value(slot);
                    min.is_some_and(|min| value < min) || max.is_some_and(|max| value > max)
                })
            }
            LeafValues::Other => None,
        }
    }
}

fn integer_range(min: Option<&StoredValue>, max: Option<&StoredValue>) -> std::ops::RangeInclusive<i128> {
    let min = min.and_then(StoredValue::as_integer).unwrap_or(i128::MIN);
    let max = max.and_then(StoredValue::as_integer).unwrap_or(i128::MAX);
    min..=max
}

impl StoredValue {
    /// The number, if this is an integer.
    pub fn as_integer(&self) -> Option<i128> {
        if let Self::Integer(number) = self { Some(*number) } else { None }
    }

    /// The number, if this is a float.
    pub fn as_float(&self) -> Option<f64> {
        if let Self::Float(number) = self { Some(*number) } else { None }
    }

    fn as_bytes(&self) -> Option<&[u8]> {
        if let Self::Bytes(bytes) = self { Some(bytes) } else { None }
    }
}
