//! Values that were written under one schema, as a later schema shows them. Struct fields pair up by their
//! stored names. A field that is new is null, and a type that was widened is converted.

use std::sync::Arc;

use arrow::array::{Array, ArrayRef, AsArray, ListArray, StructArray, new_null_array};
use arrow::compute::{CastOptions, cast_with_options};
use arrow::datatypes::{DataType as Arrow, Fields};
use arrow::error::ArrowError;

use crate::protocol::schema::unnested_type;
use crate::protocol::{DataType, Field, Schema, arrays, widening};

/// Converts an array from one stored type to another. Their fields have physical names, and `target` is
/// the Arrow type of `to` with display names.
pub fn evolve(
    array: &ArrayRef,
    from: &DataType,
    to: &DataType,
    target: &Arrow,
) -> Result<ArrayRef, ArrowError> {
    if *from == DataType::Void {
        return Ok(new_null_array(target, array.len()));
    }
    match (from, to, target) {
        (DataType::Struct(old), DataType::Struct(new), Arrow::Struct(fields)) => {
            evolve_struct(array.as_struct(), old, new, fields)
        }
        (DataType::Array { element: old, .. }, DataType::Array { element: new, .. }, Arrow::List(field)) => {
            let list = array.as_list::<i32>();
            let elements = evolve(list.values(), old, new, field.data_type())?;
            let list =
                ListArray::try_new(field.clone(), list.offsets().clone(), elements, list.nulls().cloned())?;
            Ok(Arc::new(list))
        }
        (
            DataType::Map { key: old_key, value: old_value, .. },
            DataType::Map { key: new_key, value: new_value, .. },
            Arrow::Map(entry, _),
        ) => {
            let Arrow::Struct(pair) = entry.data_type() else {
                return Err(ArrowError::SchemaError("a map's entry is a struct".to_owned()));
            };
            let map = array.as_map();
            let keys = evolve(map.keys(), old_key, new_key, pair[0].data_type())?;
            let values = evolve(map.values(), old_value, new_value, pair[1].data_type())?;
            arrays::map_array(entry.clone(), map.offsets().clone(), [keys, values], map.nulls().cloned())
        }
        (unnested_type!() | DataType::Struct(_) | DataType::Array { .. } | DataType::Map { .. }, ..) => {
            // A "safe" cast would turn a value that does not fit into null.
            cast_with_options(array, target, &CastOptions { safe: false, ..CastOptions::default() })
        }
    }
}

fn evolve_struct(
    array: &StructArray,
    old: &Schema,
    new: &Schema,
    targets: &Fields,
) -> Result<ArrayRef, ArrowError> {
    let mut children = Vec::with_capacity(targets.len());
    for (field, target) in new.fields.iter().zip(targets) {
        let target = target.data_type();
        children.push(match old.names().position(|name| name == field.name) {
            Some(index) => {
                evolve(array.column(index), &old.fields[index].data_type, &field.data_type, target)?
            }
            None => new_null_array(target, array.len()),
        });
    }
    Ok(Arc::new(StructArray::try_new(targets.clone(), children, array.nulls().cloned())?))
}

/// Whether [`evolve`] can take one stored type to the other without losing anything but dropped fields.
pub fn can_evolve(from: &DataType, to: &DataType) -> bool {
    match (from, to) {
        (DataType::Struct(old), DataType::Struct(new)) => new.fields.iter().all(|field| can_fill(field, old)),
        (
            DataType::Array { element: old, contains_null: was_nullable },
            DataType::Array { element: new, contains_null: is_nullable },
        ) => (*is_nullable || !was_nullable) && can_evolve(old, new),
        (
            DataType::Map { key: old_key, value: old_value, value_contains_null: was_nullable },
            DataType::Map { key: new_key, value: new_value, value_contains_null: is_nullable },
        ) => {
            (*is_nullable || !was_nullable)
                && can_evolve(old_key, new_key)
                && can_evolve(old_value, new_value)
        }
        (DataType::Struct(_) | DataType::Array { .. } | DataType::Map { .. }, _) => false,
        (unnested_type!(), _) => from == to || *from == DataType::Void || widening::is_widening(from, to),
    }
}

/// Whether every row of an older struct has a value for this field.
fn can_fill(field: &Field, old: &Schema) -> bool {
    match old.fields.iter().find(|before| before.name == field.name) {
        Some(before) => {
            (field.nullable || !before.nullable) && can_evolve(&before.data_type, &field.data_type)
        }
        None => field.nullable,
    }
}
