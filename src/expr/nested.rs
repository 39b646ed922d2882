//! Conversions of arrays, maps and structs, and the rules that their parts obey.

use std::ops::Range;
use std::sync::Arc;

use arrow::array::*;
use arrow::buffer::{NullBuffer, OffsetBuffer};
use arrow::datatypes::DataType as Arrow;

use super::cast::{self, Mode};
use super::error::{ExprError, Result};
use super::{coerce, compare, kernel};
use crate::diagnostic::codes::spec;
use crate::diagnostic::suggest;
use crate::protocol::{DataType, Schema, arrays};

/// For each field of `target`, the position of the field of the struct `from` that fills it.
pub fn field_sources(from: &DataType, target: &Schema, mode: Mode) -> Result<Vec<Option<usize>>> {
    let source = from.structs()[0];
    let stray = source.names().find(|name| target.index_of(name).is_none());
    if mode == Mode::Cast || (stray.is_some() && coerce::is_positional(from)) {
        let (given, wanted) = (source.fields.len(), target.fields.len());
        if given != wanted {
            return Err(ExprError::ill_typed(format!("{from} has {given} fields, but {wanted} are needed")));
        }
        return Ok((0..wanted).map(Some).collect());
    }
    match stray {
        Some(name) => Err(ExprError::ill_typed(format!("the column has no place for the field `{name}`"))
            .with_help(suggest(name, target.names()))),
        None => Ok(target.names().map(|name| source.index_of(name)).collect()),
    }
}

pub fn convert(array: &ArrayRef, from: &DataType, to: &DataType, mode: Mode) -> Result<ArrayRef> {
    let (inner, nulls, whole) = (from.children(), array.nulls().cloned(), to);
    let part = |values: &ArrayRef, index: usize, to: &DataType, nullable: bool| {
        let converted = cast::convert(values, inner[index].1, to, mode)?;
        require(nullable || converted.logical_null_count() == 0, &format!("the {}", inner[index].0), whole)?;
        Ok::<_, ExprError>(converted)
    };
    match to {
        DataType::Array { element, contains_null } => {
            let list = array.as_list::<i32>();
            let (offsets, items) = live_items(list.offsets(), nulls.as_ref(), list.values())?;
            list_array(to, offsets, part(&items, 0, element, *contains_null)?, nulls)
        }
        DataType::Map { key, value, value_contains_null } => {
            let map = array.as_map();
            let (offsets, entries) = live_items(map.offsets(), nulls.as_ref(), map.entries())?;
            let entries = entries.as_struct();
            let parts = [
                part(entries.column(0), 0, key, false)?,
                part(entries.column(1), 1, value, *value_contains_null)?,
            ];
            map_array(to, offsets, parts, nulls)
        }
        DataType::Struct(target) => {
            let mut columns = Vec::new();
            for (source, field) in field_sources(from, target, mode)?.into_iter().zip(&target.fields) {
                let column = match source {
                    Some(index) => {
                        part(&arrays::struct_child(array.as_struct(), index)?, index, &field.data_type, true)?
                    }
                    None => new_null_array(&field.data_type.to_arrow(), array.len()),
                };
                let filled = field.nullable || column.logical_null_count() == array.null_count();
                require(filled, &format!("the field `{}`", field.name), to)?;
                columns.push(column);
            }
            Ok(Arc::new(StructArray::try_new_with_length(
                target.arrow_fields(),
                columns,
                nulls,
                array.len(),
            )?))
        }
        _ => Err(ExprError::ill_typed(format!("cannot convert {from} to {to}"))),
    }
}

fn require(filled: bool, part: &str, whole: &DataType) -> Result<()> {
    if filled {
        Ok(())
    } else {
        Err(ExprError::new(spec::NULL_IN_NOT_NULL, format!("{part} of {whole} cannot be null")))
    }
}

/// The positions of one row's items.
pub fn span(offsets: &[i32], row: usize) -> Range<usize> {
    offsets[row] as usize..offsets[row + 1] as usize
}

/// The items of the rows that are not null. Arrow may hold others, which must not make a conversion fail.
fn live_items(
    offsets: &OffsetBuffer<i32>,
    nulls: Option<&NullBuffer>,
    items: &dyn Array,
) -> Result<(OffsetBuffer<i32>, ArrayRef)> {
    let spans =
        (0..offsets.len() - 1).map(|row| if kernel::is_null(nulls, row) { 0..0 } else { span(offsets, row) });
    let live = OffsetBuffer::from_lengths(spans.clone().map(|span| span.len()));
    if live[live.len() - 1] as usize == items.len() {
        return Ok((live, items.slice(0, items.len())));
    }
    let positions = UInt32Array::from_iter_values(spans.flatten().map(|item| item as u32));
    Ok((live, arrow::compute::take(items, &positions, None)?))
}

pub fn list_array(
    data_type: &DataType,
    offsets: OffsetBuffer<i32>,
    items: ArrayRef,
    nulls: Option<NullBuffer>,
) -> Result<ArrayRef> {
    let Arrow::List(element) = data_type.to_arrow() else {
        return Err(ExprError::ill_typed(format!("{data_type} is not an array")));
    };
    Ok(Arc::new(ListArray::try_new(element, offsets, items, nulls)?))
}

/// Builds maps, whose keys must be distinct and not null.
pub fn map_array(
    data_type: &DataType,
    offsets: OffsetBuffer<i32>,
    parts: [ArrayRef; 2],
    nulls: Option<NullBuffer>,
) -> Result<ArrayRef> {
    let (DataType::Map { key, .. }, Arrow::Map(entry, _)) = (data_type, data_type.to_arrow()) else {
        return Err(ExprError::ill_typed(format!("{data_type} is not a map")));
    };
    let keys = &parts[0];
    require(keys.logical_null_count() == 0, "a key", data_type)?;
    let order = compare::comparator(keys, keys)?;
    let mut sorted = Vec::new();
    for row in 0..offsets.len() - 1 {
        sorted.clear();
        sorted.extend(span(&offsets, row));
        sorted.sort_unstable_by(|a, b| order(*a, *b));
        if let Some(pair) = sorted.windows(2).find(|pair| order(pair[0], pair[1]).is_eq()) {
            return Err(ExprError::new(
                spec::BAD_VALUE,
                format!("a map has the key {} twice", kernel::show(keys, pair[0], key)),
            ));
        }
    }
    Ok(arrays::map_array(entry, offsets, parts, nulls)?)
}
