//! A 128-bit hash of each row, and a digest of many rows that does not depend on their order.

use arrow::array::{Array, ArrayRef, AsArray, RecordBatch};
use arrow::datatypes::{
    ArrowPrimitiveType, Date32Type, Decimal128Type, Float32Type, Float64Type, Int8Type, Int16Type, Int32Type,
    Int64Type, TimestampMicrosecondType,
};
use xxhash_rust::xxh3::xxh3_128;

use super::diff::RowMatcher;
use super::key;
use crate::protocol::DataType;
use crate::protocol::arrays::value_at;

/// The word of a null. It is larger than any decimal, and so is the word of no number.
const NULL_WORD: u128 = 0x7c15_9e37_79b9_7f4a_d1b5_4a32_d192_ed03;
/// It is odd, so multiplying by it loses no bit.
const MULTIPLIER: u128 = 0x2360_ed05_1fc6_5da4_4385_df64_9fcc_f645;

/// How many rows there are, and the sum of their hashes. A sum counts duplicates, as an exclusive or would not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct RowDigest {
    pub rows: u64,
    sum: u128,
}

impl RowDigest {
    pub fn add(&mut self, hashes: &[u128]) {
        self.rows += hashes.len() as u64;
        for hash in hashes {
            self.sum = self.sum.wrapping_add(*hash);
        }
    }
}

impl RowMatcher<'_> {
    pub fn digest(&self, batches: &[RecordBatch]) -> RowDigest {
        let mut digest = RowDigest::default();
        for batch in batches {
            digest.add(&self.hashes(batch));
        }
        digest
    }

    /// Two rows have the same hash when their keys are equal. It is made a column at a time, since making each
    /// row's key takes several times as long.
    pub fn hashes(&self, batch: &RecordBatch) -> Vec<u128> {
        let mut hashes = vec![0; batch.num_rows()];
        for (column, field) in batch.columns().iter().zip(&self.schema.fields) {
            self.mix_column(&mut hashes, column, &field.data_type);
        }
        // Without this, rows that had swapped the values of their last column could have the same sum.
        for hash in &mut hashes {
            *hash = xxh3_128(&hash.to_le_bytes());
        }
        hashes
    }

    fn mix_column(&self, hashes: &mut [u128], column: &ArrayRef, data_type: &DataType) {
        match data_type {
            DataType::Byte => mix_numbers::<Int8Type>(hashes, column, word_of_integer),
            DataType::Short => mix_numbers::<Int16Type>(hashes, column, word_of_integer),
            DataType::Integer => mix_numbers::<Int32Type>(hashes, column, word_of_integer),
            DataType::Long => mix_numbers::<Int64Type>(hashes, column, word_of_integer),
            DataType::Date => mix_numbers::<Date32Type>(hashes, column, word_of_integer),
            DataType::Decimal { .. } => mix_numbers::<Decimal128Type>(hashes, column, word_of_integer),
            DataType::Timestamp | DataType::TimestampNtz => {
                mix_numbers::<TimestampMicrosecondType>(hashes, column, word_of_integer);
            }
            DataType::Float => mix_numbers::<Float32Type>(hashes, column, word_of_float),
            DataType::Double => mix_numbers::<Float64Type>(hashes, column, word_of_float),
            DataType::Boolean => mix(hashes, column.as_boolean().iter(), u128::from),
            DataType::String => {
                mix(hashes, column.as_string::<i32>().iter(), |text| xxh3_128(text.as_bytes()))
            }
            DataType::Binary => mix(hashes, column.as_binary::<i32>().iter(), xxh3_128),
            DataType::Array { .. }
            | DataType::Map { .. }
            | DataType::Struct(_)
            | DataType::Variant
            | DataType::Interval(_)
            | DataType::UserDefined(_)
            | DataType::Void
            | DataType::Opaque(_) => {
                let mut key = Vec::new();
                mix(hashes, (0..column.len()).map(Some), |row| {
                    key.clear();
                    key::write(&mut key, &value_at(column, row, data_type), self.strictness);
                    xxh3_128(&key)
                });
            }
        }
    }
}

fn mix_numbers<T: ArrowPrimitiveType>(
    hashes: &mut [u128],
    column: &ArrayRef,
    word_of: impl Fn(T::Native) -> u128,
) {
    mix(hashes, column.as_primitive::<T>().iter(), word_of);
}

/// Each step can be undone, so rows that differ in just one word never have the same hash.
fn mix<T>(hashes: &mut [u128], values: impl Iterator<Item = Option<T>>, mut word_of: impl FnMut(T) -> u128) {
    for (hash, value) in hashes.iter_mut().zip(values) {
        let product = (*hash ^ value.map_or(NULL_WORD, &mut word_of)).wrapping_mul(MULTIPLIER);
        *hash = product ^ (product >> 64);
    }
}

fn word_of_integer(number: impl Into<i128>) -> u128 {
    number.into().cast_unsigned()
}

/// Every NaN is one value, and `-0.0` is not `0.0`.
fn word_of_float(number: impl Into<f64>) -> u128 {
    let number = number.into();
    if number.is_nan() { f64::NAN.to_bits().into() } else { number.to_bits().into() }
}
