//! Spark's `hash` and `xxhash64`: each argument that is not null is hashed with the hash so far as its seed.

use arrow::array::ArrayRef;

use super::Param::Scalar;
use super::Returns::Always;
use super::{Call, Function, function};
use crate::expr::error::Result;
use crate::expr::kernel::{self, broadcast};
use crate::expr::{compare, decimal};
use crate::protocol::DataType;

const SEED: i64 = 42;

pub static ALL: &[Function] = &[
    function("hash", &[Scalar], Always(DataType::Integer), |call| {
        hash(call, |bytes, seed| murmur3(bytes, seed as u32).cast_signed().into())
    })
    .last_repeats(),
    function("xxhash64", &[Scalar], Always(DataType::Long), |call| {
        hash(call, |bytes, seed| twox_hash::XxHash64::oneshot(seed.cast_unsigned(), bytes).cast_signed())
    })
    .last_repeats(),
];

fn hash(call: &Call, mix: impl Fn(&[u8], i64) -> i64) -> Result<ArrayRef> {
    let mut hashes = vec![SEED; call.rows];
    for (index, operand) in call.operands.iter().enumerate() {
        let operand = compare::canonical(&broadcast(operand.clone(), call.rows)?)?;
        let nulls = operand.logical_nulls();
        let rows = hashes.iter_mut().enumerate().filter(|(row, _)| !kernel::is_null(nulls.as_ref(), *row));
        macro_rules! each {
            ($values:expr, |$value:ident| $bytes:expr) => {{
                let values = $values;
                for (row, hash) in rows {
                    let $value = values.value(row);
                    *hash = mix($bytes, *hash);
                }
            }};
        }
        match *call.type_of(index) {
            DataType::Void => {}
            DataType::String | DataType::Binary => each!(kernel::byte_strings(&operand), |bytes| bytes),
            DataType::Float => each!(kernel::doubles(&operand), |x| &(x as f32).to_le_bytes()),
            DataType::Double => each!(kernel::doubles(&operand), |x| &x.to_le_bytes()),
            DataType::Decimal { precision: ..=18, .. } => {
                each!(decimal::unscaled(&operand), |n| &(n as i64).to_le_bytes())
            }
            DataType::Decimal { .. } => {
                each!(decimal::unscaled(&operand), |n| &n.to_be_bytes()[spare_bytes(n)..])
            }
            DataType::Long | DataType::Timestamp | DataType::TimestampNtz => {
                each!(kernel::longs(&operand), |n| &n.to_le_bytes())
            }
            _ => each!(kernel::longs(&operand), |n| &(n as i32).to_le_bytes()),
        }
    }
    kernel::from_longs(hashes.into(), call.result_type()).map_err(|row| call.out_of_range(row))
}

/// The leading bytes that only repeat the sign, which Java's `BigInteger` leaves out.
fn spare_bytes(number: i128) -> usize {
    ((number ^ (number >> 127)).leading_zeros() as usize - 1) / 8
}

/// Spark's Murmur3, which unlike the standard one mixes each trailing byte, signed, as a whole block.
fn murmur3(bytes: &[u8], seed: u32) -> u32 {
    let (blocks, tail) = bytes.as_chunks::<4>();
    let blocks = blocks
        .iter()
        .map(|block| u32::from_le_bytes(*block))
        .chain(tail.iter().map(|byte| byte.cast_signed() as u32));
    let mixed = blocks.fold(seed, |hash, block| {
        let block = block.wrapping_mul(0xcc9e_2d51).rotate_left(15).wrapping_mul(0x1b87_3593);
        (hash ^ block).rotate_left(13).wrapping_mul(5).wrapping_add(0xe654_6b64)
    });
    let hash = mixed ^ bytes.len() as u32;
    let hash = (hash ^ (hash >> 16)).wrapping_mul(0x85eb_ca6b);
    let hash = (hash ^ (hash >> 13)).wrapping_mul(0xc2b2_ae35);
    hash ^ (hash >> 16)
}
