//! Values written under one schema, as a later schema shows them. Struct fields pair up by their
//! stored names; a field that is new is null, and a type that was widened is converted.

use std::sync::Arc;

use arrow::array::{ArrayRef, AsArray, ListArray, StructArray, new_null_array};
use arrow::compute::{CastOptions, cast_with_options};
use arrow::datatypes::DataType as Arrow;
use arrow::error::ArrowError;

use crate::protocol::{DataType, arrays, widening};

/// `from` and `to` are stored types, whose fields have their physical names. `target` is `to` with display names.
pub fn evolve(
    array: &ArrayRef,
    from: &DataType,
    to: &DataType,
    target: &Arrow,
) -> Result<ArrayRef, ArrowError> {
    Ok(match (from, to, target) {
        (DataType::Void, ..) => new_null_array(target, array.len()),
        (DataType::Struct(old), DataType::Struct(new), Arrow::Struct(fields)) => {
            let array = array.as_struct();
            let child = |(field, target): (&crate::protocol::Field, &arrow::datatypes::FieldRef)| match old
                .names()
                .position(|name| name == field.name)
            {
                Some(index) => evolve(
                    array.column(index),
                    &old.fields[index].data_type,
                    &field.data_type,
                    target.data_type(),
                ),
                None => Ok(new_null_array(target.data_type(), arrow::array::Array::len(array))),
            };
            let children = new.fields.iter().zip(fields).map(child).collect::<Result<_, _>>()?;
            Arc::new(StructArray::try_new(
                fields.clone(),
                children,
                arrow::array::Array::nulls(array).cloned(),
            )?)
        }
        (DataType::Array { element: old, .. }, DataType::Array { element: new, .. }, Arrow::List(field)) => {
            let list = array.as_list::<i32>();
            let items = evolve(list.values(), old, new, field.data_type())?;
            Arc::new(ListArray::try_new(
                field.clone(),
                list.offsets().clone(),
                items,
                array.nulls().cloned(),
            )?)
        }
        (
            DataType::Map { key: old_key, value: old, .. },
            DataType::Map { key: new_key, value: new, .. },
            Arrow::Map(entry, _),
        ) => {
            let (map, Arrow::Struct(pair)) = (array.as_map(), entry.data_type()) else {
                return Err(ArrowError::SchemaError("a map's entry is a struct".to_owned()));
            };
            let children = [
                evolve(map.keys(), old_key, new_key, pair[0].data_type())?,
                evolve(map.values(), old, new, pair[1].data_type())?,
            ];
            arrays::map_array(entry.clone(), map.offsets().clone(), children, array.nulls().cloned())?
        }
        _ => cast_with_options(array, target, &CastOptions { safe: false, ..CastOptions::default() })?,
    })
}

/// Whether [`evolve`] can take one stored type to the other without losing anything but dropped fields.
pub fn can_evolve(from: &DataType, to: &DataType) -> bool {
    match (from, to) {
        (DataType::Struct(old), DataType::Struct(new)) => new.fields.iter().all(|field| {
            let before = old.fields.iter().find(|before| before.name == field.name);
            before.map_or(field.nullable, |before| {
                (field.nullable || !before.nullable) && can_evolve(&before.data_type, &field.data_type)
            })
        }),
        (
            DataType::Array { element: old, contains_null: had },
            DataType::Array { element: new, contains_null: has },
        ) => has >= had && can_evolve(old, new),
        (
            DataType::Map { key: old_key, value: old, value_contains_null: had },
            DataType::Map { key: new_key, value: new, value_contains_null: has },
        ) => has >= had && can_evolve(old_key, new_key) && can_evolve(old, new),
        _ => from == to || *from == DataType::Void || widening::is_widening(from, to),
    }
}
