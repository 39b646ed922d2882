//! Looks a column's values up in its bloom filter, which hashes their plain encoding.

use parquet::basic::Type as Physical;
use parquet::bloom_filter::Sbbf;
use parquet::schema::types::ColumnDescriptor;

use super::leaves::{LeafColumn, LeafValues};

/// The first slot whose value the filter rules out.
pub fn first_missing(filter: &Sbbf, leaf: &LeafColumn, column: &ColumnDescriptor) -> Option<usize> {
    let slots = leaf.slots(0..leaf.rows);
    match &leaf.values {
        LeafValues::Integers(values) => {
            leaf.find(slots, |slot| !may_hold_integer(filter, values.value(slot).into(), column))
        }
        LeafValues::Decimals(values) => {
            leaf.find(slots, |slot| !may_hold_integer(filter, values.value(slot), column))
        }
        LeafValues::Floats(values) => {
            leaf.find(slots, |slot| !may_hold_float(filter, values.value(slot), column))
        }
        LeafValues::Bytes(values) => leaf.find(slots, |slot| !filter.check(values.value(slot))),
        LeafValues::Other => None,
    }
}

fn may_hold_integer(filter: &Sbbf, value: i128, column: &ColumnDescriptor) -> bool {
    match column.physical_type() {
        Physical::INT32 => filter.check(&(value as i32)),
        Physical::INT64 => filter.check(&(value as i64)),
        Physical::FIXED_LEN_BYTE_ARRAY => {
            let bytes = value.to_be_bytes();
            match bytes.len().checked_sub(column.type_length() as usize) {
                Some(padding) => filter.check(&bytes[padding..]),
                None => true,
            }
        }
        // The value does not show which bytes were stored.
        _ => true,
    }
}

fn may_hold_float(filter: &Sbbf, value: f64, column: &ColumnDescriptor) -> bool {
    // Each has several encodings, of which a writer may have hashed any.
    if value.is_nan() || value == 0.0 {
        return true;
    }
    match column.physical_type() {
        Physical::FLOAT => filter.check(&(value as f32)),
        _ => filter.check(&value),
    }
}
