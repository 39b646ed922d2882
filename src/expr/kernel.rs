//! Loops over Arrow arrays. An operand holds a value for every row, or one value for them all.

use std::sync::Arc;

use arrow::array::*;
use arrow::buffer::{BooleanBuffer, NullBuffer, OffsetBuffer};
use arrow::datatypes::{DataType as Arrow, *};

use super::error::{ExprError, Result, excerpt};
use super::limits::MAX_BATCH_BYTES;
use crate::protocol::{DataType, arrays, time};

/// A result, or the first row that has none.
pub type Attempt<T> = std::result::Result<T, usize>;

/// Where an operand keeps a row's value.
#[inline]
pub fn position(length: usize, row: usize) -> usize {
    if length == 1 { 0 } else { row }
}

pub fn row_count(operands: &[ArrayRef]) -> usize {
    operands.iter().map(|operand| operand.len()).max().unwrap_or(1)
}

/// The rows in which any operand is null.
pub fn any_null<'a>(operands: impl IntoIterator<Item = &'a dyn Array>, rows: usize) -> Option<NullBuffer> {
    let mut all = None;
    for nulls in operands.into_iter().filter_map(Array::logical_nulls).filter(|nulls| nulls.null_count() > 0)
    {
        if nulls.len() != rows {
            return Some(NullBuffer::new_null(rows));
        }
        all = NullBuffer::union(all.as_ref(), Some(&nulls));
    }
    all
}

#[inline]
pub fn is_null(nulls: Option<&NullBuffer>, row: usize) -> bool {
    nulls.is_some_and(|nulls| nulls.is_null(row))
}

/// The rows that are not null and hold `truth`.
pub fn rows_that_are(flags: &BooleanArray, truth: bool) -> BooleanBuffer {
    let values = if truth { flags.values().clone() } else { !flags.values() };
    flags.nulls().map(|nulls| &values & nulls.inner()).unwrap_or(values)
}

/// A row's value, for a message.
pub fn show(array: &dyn Array, row: usize, data_type: &DataType) -> String {
    excerpt(arrays::value_at(array, position(array.len(), row), data_type))
}

pub fn check_type(array: &ArrayRef, data_type: &DataType) -> Result<()> {
    if array.data_type().equals_datatype(&data_type.to_arrow()) {
        return Ok(());
    }
    Err(ExprError::ill_typed(format!(
        "a column of type {data_type} is held as Arrow's {}",
        array.data_type()
    )))
}

pub fn bytes(array: &ArrayRef) -> usize {
    array.to_data().get_slice_memory_size().unwrap_or_else(|_| array.get_buffer_memory_size())
}

/// The bytes that an operand takes once it is spread over `rows`, if its values vary in size.
pub fn spread_bytes(array: &ArrayRef, rows: usize) -> usize {
    match array.len() {
        _ if array.data_type().is_primitive()
            || matches!(array.data_type(), Arrow::Boolean | Arrow::Null) =>
        {
            0
        }
        1 => bytes(array).saturating_mul(rows),
        _ => bytes(array),
    }
}

pub fn check_bytes(bytes: usize) -> Result<()> {
    if bytes > MAX_BATCH_BYTES {
        return Err(ExprError::limit(
            "the expression's result for one batch of rows",
            MAX_BATCH_BYTES,
            "bytes",
        ));
    }
    Ok(())
}

/// An operand with a value for every row.
pub fn broadcast(array: ArrayRef, rows: usize) -> Result<ArrayRef> {
    if array.len() == rows {
        return Ok(array);
    }
    check_bytes(spread_bytes(&array, rows))?;
    Ok(arrow::compute::take(&array, &UInt32Array::from_value(0, rows), None)?)
}

/// Gathers results without branching on them. Only if one is missing are the nulls looked at.
#[inline]
pub fn collect<O: ArrowPrimitiveType>(
    results: impl Iterator<Item = Option<O::Native>> + Clone,
    nulls: Option<NullBuffer>,
) -> Attempt<PrimitiveArray<O>> {
    let mut missing = false;
    let note = |result: Option<O::Native>| {
        missing |= result.is_none();
        result.unwrap_or_default()
    };
    let values: Vec<O::Native> = results.clone().map(note).collect();
    let fails = |(row, result): (usize, Option<O::Native>)| result.is_none() && !is_null(nulls.as_ref(), row);
    match missing.then(|| results.enumerate().position(fails)).flatten() {
        Some(row) => Err(row),
        None => Ok(PrimitiveArray::new(values.into(), nulls)),
    }
}

/// Applies `f`, which also sees whatever lies under a null.
pub fn unary<I: ArrowPrimitiveType, O: ArrowPrimitiveType>(
    array: &PrimitiveArray<I>,
    f: impl Fn(I::Native) -> Option<O::Native>,
) -> Attempt<PrimitiveArray<O>> {
    collect(array.values().iter().map(|value| f(*value)), array.nulls().cloned())
}

pub fn binary<I: ArrowPrimitiveType, O: ArrowPrimitiveType>(
    left: &PrimitiveArray<I>,
    right: &PrimitiveArray<I>,
    f: impl Fn(I::Native, I::Native) -> Option<O::Native>,
) -> Attempt<PrimitiveArray<O>> {
    let nulls = any_null([left as &dyn Array, right], left.len().max(right.len()));
    match (&left.values()[..], &right.values()[..]) {
        (left, &[b]) => collect(left.iter().map(|a| f(*a, b)), nulls),
        (&[a], right) => collect(right.iter().map(|b| f(a, *b)), nulls),
        (left, right) => collect(left.iter().zip(right).map(|(a, b)| f(*a, *b)), nulls),
    }
}

/// Booleans, integers, days or microseconds as longs.
pub fn longs(array: &dyn Array) -> Int64Array {
    match array.data_type() {
        Arrow::Boolean => array.as_boolean().iter().map(|flag| flag.map(i64::from)).collect(),
        Arrow::Int8 => array.as_primitive::<Int8Type>().unary(i64::from),
        Arrow::Int16 => array.as_primitive::<Int16Type>().unary(i64::from),
        Arrow::Int32 => array.as_primitive::<Int32Type>().unary(i64::from),
        Arrow::Date32 => array.as_primitive::<Date32Type>().unary(i64::from),
        Arrow::Timestamp(..) => array.as_primitive::<TimestampMicrosecondType>().reinterpret_cast(),
        _ => array.as_primitive::<Int64Type>().clone(),
    }
}

/// Longs as an integer type, dates or timestamps, each within its range.
pub fn from_longs(longs: Int64Array, data_type: &DataType) -> Attempt<ArrayRef> {
    Ok(match data_type {
        DataType::Byte => Arc::new(unary::<_, Int8Type>(&longs, |n| n.try_into().ok())?),
        DataType::Short => Arc::new(unary::<_, Int16Type>(&longs, |n| n.try_into().ok())?),
        DataType::Integer => Arc::new(unary::<_, Int32Type>(&longs, |n| n.try_into().ok())?),
        DataType::Date => Arc::new(unary::<_, Date32Type>(&longs, |n| {
            n.try_into().ok().filter(|days| time::DAYS.contains(days))
        })?),
        DataType::Timestamp | DataType::TimestampNtz => {
            let micros =
                unary::<_, TimestampMicrosecondType>(&longs, |n| time::MICROS.contains(&n).then_some(n))?;
            Arc::new(micros.with_data_type(data_type.to_arrow()))
        }
        _ => Arc::new(longs),
    })
}

pub fn doubles(array: &dyn Array) -> Float64Array {
    match array.data_type() {
        Arrow::Float32 => array.as_primitive::<Float32Type>().unary(f64::from),
        _ => array.as_primitive::<Float64Type>().clone(),
    }
}

/// Doubles as a floating type. Every NaN gets one bit pattern, whatever the processor made.
pub fn from_doubles(doubles: &Float64Array, data_type: &DataType) -> ArrayRef {
    match data_type {
        DataType::Float => {
            Arc::new(doubles.unary::<_, Float32Type>(|x| if x.is_nan() { f32::NAN } else { x as f32 }))
        }
        _ => Arc::new(doubles.unary::<_, Float64Type>(|x| if x.is_nan() { f64::NAN } else { x })),
    }
}

/// Strings or binary values as bytes.
pub fn byte_strings(array: &dyn Array) -> BinaryArray {
    array.as_string_opt::<i32>().map_or_else(|| array.as_binary::<i32>().clone(), |text| text.clone().into())
}

/// Builds strings or binary values: `write` appends each row that is not null.
pub fn build_bytes(
    rows: usize,
    nulls: Option<NullBuffer>,
    data_type: &DataType,
    mut write: impl FnMut(usize, &mut Vec<u8>) -> Result<()>,
) -> Result<ArrayRef> {
    let mut bytes = Vec::with_capacity(rows * 8);
    let mut offsets = Vec::with_capacity(rows + 1);
    offsets.push(0);
    for row in 0..rows {
        if !is_null(nulls.as_ref(), row) {
            write(row, &mut bytes)?;
            if bytes.len() > MAX_BATCH_BYTES {
                check_bytes(bytes.len())?;
            }
        }
        offsets.push(bytes.len() as i32);
    }
    let offsets = OffsetBuffer::new(offsets.into());
    Ok(match data_type {
        DataType::Binary => Arc::new(BinaryArray::try_new(offsets, bytes.into(), nulls)?),
        _ => Arc::new(StringArray::try_new(offsets, bytes.into(), nulls)?),
    })
}
