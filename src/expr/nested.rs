//! Conversions of arrays, maps and structs, and the rules that their parts obey.

use std::ops::Range;
use std::sync::Arc;

use arrow::array::{Array, ArrayRef, AsArray, ListArray, StructArray, UInt32Array, new_null_array};
use arrow::buffer::{NullBuffer, OffsetBuffer};
use arrow::datatypes::DataType as ArrowType;

use super::cast::{self, Conversion};
use super::error::{ExprError, ExprResult};
use super::{coerce, compare, kernel};
use crate::diagnostic::codes::spec;
use crate::diagnostic::suggest;
use crate::protocol::{DataType, Schema, arrays};

/// Finds, for each field of `target`, the position of the field of `source` that fills it, if one does.
pub fn field_sources(
    source: &Schema,
    target: &Schema,
    conversion: Conversion,
) -> ExprResult<Vec<Option<usize>>> {
    if conversion.goes_by_name() {
        let Some(unmatched) = source.names().find(|name| target.index_of(name).is_none()) else {
            return Ok(target.names().map(|name| source.index_of(name)).collect());
        };
        // `struct(1, 2)` has no names of its own, so it goes by position.
        if conversion != Conversion::Store || !coerce::is_positional(source) {
            let message = format!("the column has no place for the field `{unmatched}`");
            return Err(ExprError::ill_typed(message).with_help(suggest(unmatched, target.names())));
        }
    }
    let (given, wanted) = (source.fields.len(), target.fields.len());
    if given != wanted {
        let from = DataType::Struct(source.clone());
        return Err(ExprError::ill_typed(format!("{from} has {given} fields, but {wanted} are needed")));
    }
    Ok((0..wanted).map(Some).collect())
}

/// Converts arrays, maps or structs part by part, and enforces each `not null` inside `to`.
pub fn convert(
    array: &ArrayRef,
    from: &DataType,
    to: &DataType,
    conversion: Conversion,
) -> ExprResult<ArrayRef> {
    let nulls = array.nulls().cloned();
    if let DataType::Array { element: from_element, .. } = from
        && let DataType::Array { element, contains_null } = to
    {
        let list = array.as_list::<i32>();
        let (offsets, items) = live_items(list.offsets(), nulls.as_ref(), list.values())?;
        let items = cast::convert(&items, from_element, element, conversion)?;
        if !contains_null {
            check_no_nulls(&items, "the element", to)?;
        }
        return list_array(to, offsets, items, nulls);
    }
    if let DataType::Map { key: from_key, value: from_value, .. } = from
        && let DataType::Map { key, value, value_contains_null } = to
    {
        let map = array.as_map();
        let (offsets, entries) = live_items(map.offsets(), nulls.as_ref(), map.entries())?;
        let keys = cast::convert(entries.as_struct().column(0), from_key, key, conversion)?;
        check_no_nulls(&keys, "the key", to)?;
        let values = cast::convert(entries.as_struct().column(1), from_value, value, conversion)?;
        if !value_contains_null {
            check_no_nulls(&values, "the value", to)?;
        }
        return map_array(to, offsets, keys, values, nulls);
    }
    if let (DataType::Struct(source), DataType::Struct(target)) = (from, to) {
        return convert_structs(array.as_struct(), source, target, conversion);
    }
    Err(ExprError::ill_typed(format!("cannot convert {from} to {to}")))
}

fn convert_structs(
    structs: &StructArray,
    source: &Schema,
    target: &Schema,
    conversion: Conversion,
) -> ExprResult<ArrayRef> {
    let mut columns = Vec::new();
    for (position, field) in field_sources(source, target, conversion)?.into_iter().zip(&target.fields) {
        let column = match position {
            Some(position) => {
                let values = arrays::struct_child(structs, position)?;
                cast::convert(&values, &source.fields[position].data_type, &field.data_type, conversion)?
            }
            None => new_null_array(&field.data_type.to_arrow(), structs.len()),
        };
        // Even a `not null` field is null wherever its whole struct is.
        if !field.nullable && column.logical_null_count() != structs.null_count() {
            return Err(null_part(&format!("the field `{}`", field.name), &DataType::Struct(target.clone())));
        }
        columns.push(column);
    }
    let nulls = structs.nulls().cloned();
    Ok(Arc::new(StructArray::try_new_with_length(target.arrow_fields(), columns, nulls, structs.len())?))
}

fn check_no_nulls(values: &ArrayRef, part: &str, whole: &DataType) -> ExprResult<()> {
    if values.logical_null_count() > 0 {
        return Err(null_part(part, whole));
    }
    Ok(())
}

fn null_part(part: &str, whole: &DataType) -> ExprError {
    ExprError::new(spec::NULL_IN_NOT_NULL, format!("{part} of {whole} cannot be null"))
}

/// Returns the positions of one row's items in a list or map array.
pub fn item_range(offsets: &[i32], row: usize) -> Range<usize> {
    offsets[row] as usize..offsets[row + 1] as usize
}

/// Keeps the items of the rows that are not null, and returns them with their new offsets. Arrow may hold
/// other items, under a null or outside a slice, which must not make a conversion fail.
fn live_items(
    offsets: &OffsetBuffer<i32>,
    nulls: Option<&NullBuffer>,
    items: &dyn Array,
) -> ExprResult<(OffsetBuffer<i32>, ArrayRef)> {
    let rows = offsets.len() - 1;
    let ranges =
        (0..rows).map(|row| if kernel::is_null(nulls, row) { 0..0 } else { item_range(offsets, row) });
    let live_offsets = OffsetBuffer::from_lengths(ranges.clone().map(|range| range.len()));
    let are_all_live = live_offsets[rows] as usize == items.len();
    if are_all_live {
        return Ok((live_offsets, items.slice(0, items.len())));
    }
    let positions = UInt32Array::from_iter_values(ranges.flatten().map(|item| item as u32));
    Ok((live_offsets, arrow::compute::take(items, &positions, None)?))
}

/// Builds values of an array type.
pub fn list_array(
    data_type: &DataType,
    offsets: OffsetBuffer<i32>,
    items: ArrayRef,
    nulls: Option<NullBuffer>,
) -> ExprResult<ArrayRef> {
    let ArrowType::List(element) = data_type.to_arrow() else {
        return Err(ExprError::ill_typed(format!("{data_type} is not an array")));
    };
    Ok(Arc::new(ListArray::try_new(element, offsets, items, nulls)?))
}

/// Builds values of a map type. The keys of each map must be distinct and not null.
pub fn map_array(
    data_type: &DataType,
    offsets: OffsetBuffer<i32>,
    keys: ArrayRef,
    values: ArrayRef,
    nulls: Option<NullBuffer>,
) -> ExprResult<ArrayRef> {
    let (DataType::Map { key: key_type, .. }, ArrowType::Map(entry, _)) = (data_type, data_type.to_arrow())
    else {
        return Err(ExprError::ill_typed(format!("{data_type} is not a map")));
    };
    check_no_nulls(&keys, "a key", data_type)?;
    check_distinct(&keys, key_type, &offsets)?;
    Ok(arrays::map_array(entry, offsets, [keys, values], nulls)?)
}

fn check_distinct(keys: &ArrayRef, key_type: &DataType, offsets: &[i32]) -> ExprResult<()> {
    let order = compare::comparator(keys, keys)?;
    let mut sorted = Vec::new();
    for row in 0..offsets.len() - 1 {
        sorted.clear();
        sorted.extend(item_range(offsets, row));
        sorted.sort_unstable_by(|a, b| order(*a, *b));
        if let Some(pair) = sorted.windows(2).find(|pair| order(pair[0], pair[1]).is_eq()) {
            let key = kernel::show(keys, pair[0], key_type);
            return Err(ExprError::new(spec::BAD_VALUE, format!("a map has the key {key} twice")));
        }
    }
    Ok(())
}
