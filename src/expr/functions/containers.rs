//! Functions that make arrays, maps, structs and variants, or look inside them.

use std::ops::Range;
use std::sync::Arc;

use arrow::array::*;
use arrow::buffer::OffsetBuffer;
use arrow::compute::{interleave, take};

use super::Param::{Container, Text};
use super::Returns::Always;
use super::{Call, Function, form, function};
use crate::expr::cast::{self, Mode};
use crate::expr::compare::comparator;
use crate::expr::error::Result;
use crate::expr::kernel::{self, position};
use crate::expr::nested;
use crate::protocol::{DataType, Value, arrays, variant};

pub static ALL: &[Function] = &[
    function("size", &[Container], Always(DataType::Integer), |call| {
        let items = Items::of(call);
        call.whole_results(|row| Some(items.span(row).len() as i64))
    }),
    function("parse_json", &[Text], Always(DataType::Variant), parse_json),
];

pub static ARRAY: Function = form("array", |call| {
    let (offsets, items) = row_by_row(call, 0, 1)?;
    nested::list_array(call.result_type(), offsets, items, None)
});

pub static MAP: Function = form("map", |call| {
    let (offsets, keys) = row_by_row(call, 0, 2)?;
    nested::map_array(call.result_type(), offsets, [keys, row_by_row(call, 1, 2)?.1], None)
});

pub static STRUCT: Function = form("struct", |call| {
    check_size(call, 0)?;
    let columns = call.operands.iter().map(|operand| kernel::broadcast(operand.clone(), call.rows));
    let fields = call.result_type().structs()[0].arrow_fields();
    Ok(Arc::new(StructArray::try_new(fields, columns.collect::<Result<_>>()?, None)?))
});

/// `array[index]`, which counts from 0.
pub static SUBSCRIPT: Function = form("subscript", |call| by_position(call, |index, _| index));

/// Counts from 1, or back from -1.
pub static ELEMENT_AT: Function = form("element_at", |call| {
    by_position(call, |index, length| if index < 0 { length + index } else { index - 1 })
});

pub static MAP_VALUE: Function = form("element_at", |call| {
    let (items, find) = (Items::of(call), finder(call)?);
    pick(call, call.operands[0].as_map().values(), |row| Ok(find(items.span(row), row)))
});

pub static ARRAY_CONTAINS: Function = form("array_contains", |call| {
    let (items, find, nulls) = (Items::of(call), finder(call)?, call.nulls());
    let missing = items.keys.logical_nulls();
    let contains = |row| match find(items.span(row), row) {
        _ if kernel::is_null(nulls.as_ref(), row) => None,
        Some(_) => Some(true),
        None => items.span(row).all(|item| !kernel::is_null(missing.as_ref(), item)).then_some(false),
    };
    Ok(Arc::new((0..call.rows).map(contains).collect::<BooleanArray>()))
});

/// The first operand's elements, or its keys if it is a map.
struct Items<'a> {
    offsets: &'a [i32],
    keys: &'a ArrayRef,
}

impl<'a> Items<'a> {
    fn of(call: &Call<'a>) -> Self {
        let container = &call.operands[0];
        match container.as_map_opt() {
            Some(map) => Self { offsets: map.offsets(), keys: map.keys() },
            None => Self {
                offsets: container.as_list::<i32>().offsets(),
                keys: container.as_list::<i32>().values(),
            },
        }
    }

    fn span(&self, row: usize) -> Range<usize> {
        nested::span(self.offsets, position(self.offsets.len() - 1, row))
    }
}

/// Finds, among some items, the one that equals a row's second operand.
fn finder(call: &Call) -> Result<impl Fn(Range<usize>, usize) -> Option<usize>> {
    let keys =
        cast::convert(Items::of(call).keys, call.type_of(0).children()[0].1, call.type_of(1), Mode::Cast)?;
    let (order, length) = (comparator(&keys, &call.operands[1])?, call.operands[1].len());
    Ok(move |mut items: Range<usize>, row| items.find(|item| order(*item, position(length, row)).is_eq()))
}

fn pick(call: &Call, values: &ArrayRef, item: impl Fn(usize) -> Result<Option<usize>>) -> Result<ArrayRef> {
    let nulls = call.nulls();
    let item = |row| {
        Ok(if kernel::is_null(nulls.as_ref(), row) { None } else { item(row)?.map(|item| item as u32) })
    };
    let items: UInt32Array = (0..call.rows).map(item).collect::<Result<_>>()?;
    if call.operands[0].len() < call.rows && !values.data_type().is_primitive() {
        let sizes: Vec<usize> = (0..values.len()).map(|item| kernel::bytes(&values.slice(item, 1))).collect();
        kernel::check_bytes(items.iter().flatten().map(|item| sizes[item as usize]).sum())?;
    }
    Ok(if values.is_empty() {
        new_null_array(values.data_type(), call.rows)
    } else {
        take(values, &items, None)?
    })
}

fn by_position(call: &Call, from_zero: fn(i64, i64) -> i64) -> Result<ArrayRef> {
    let (items, indexes) = (Items::of(call), call.longs(1));
    pick(call, items.keys, |row| {
        let mut span = items.span(row);
        let index = usize::try_from(from_zero(indexes.at(row), span.len() as i64)).ok();
        index
            .and_then(|index| span.nth(index))
            .map(Some)
            .ok_or_else(|| call.failure(row, "is outside the array"))
    })
}

/// Refuses a result that would be too large, counting `overhead` more bytes for each operand in each row.
fn check_size(call: &Call, overhead: usize) -> Result<()> {
    let size = |operand| kernel::spread_bytes(operand, call.rows).saturating_add(overhead * call.rows);
    kernel::check_bytes(call.operands.iter().map(size).fold(0, usize::saturating_add))
}

/// Every `step`th operand from `first`, as the items of one list a row.
fn row_by_row(call: &Call, first: usize, step: usize) -> Result<(OffsetBuffer<i32>, ArrayRef)> {
    check_size(call, size_of::<(usize, usize)>())?;
    let parts: Vec<&dyn Array> = call.operands.iter().skip(first).step_by(step).map(AsRef::as_ref).collect();
    let offsets = OffsetBuffer::from_lengths(std::iter::repeat_n(parts.len(), call.rows));
    if parts.is_empty() {
        return Ok((offsets, Arc::new(NullArray::new(0))));
    }
    let in_row = |row| parts.iter().enumerate().map(move |(index, part)| (index, position(part.len(), row)));
    Ok((offsets, interleave(&parts, &(0..call.rows).flat_map(in_row).collect::<Vec<_>>())?))
}

fn parse_json(call: &Call) -> Result<ArrayRef> {
    let mut bytes = 0;
    let parse = |(row, text): (usize, Option<&str>)| {
        let parsed = text.map_or(Ok(Value::Null), variant::from_json);
        if let Ok(Value::Variant { metadata, value }) = &parsed {
            bytes += metadata.len() + value.len();
            kernel::check_bytes(bytes)?;
        }
        parsed.map_err(|cause| call.failure(row, &format!("is not JSON: {cause}")))
    };
    let values =
        call.operands[0].as_string::<i32>().iter().enumerate().map(parse).collect::<Result<Vec<_>>>()?;
    Ok(arrays::from_values(&values.iter().collect::<Vec<_>>(), &DataType::Variant)?)
}
