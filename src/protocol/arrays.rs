//! Values into and out of Arrow arrays of the types that [`DataType::to_arrow`] gives.

use std::sync::Arc;

use arrow::array::*;
use arrow::buffer::{NullBuffer, OffsetBuffer};
use arrow::datatypes::*;
use arrow::error::ArrowError;

use super::{DataType as Delta, Value};

/// Builds an array. A value of another type, or a null where the type has none, is an error.
pub fn from_values(values: &[&Value], data_type: &Delta) -> Result<ArrayRef, ArrowError> {
    macro_rules! cells {
        ($pattern:pat => $cell:expr) => {
            values.iter().map(|value| match value {
                Value::Null => Ok(None),
                $pattern => Ok(Some($cell)),
                other => Err(ArrowError::InvalidArgumentError(format!("{other} is not of type {data_type}"))),
            })
        };
    }
    macro_rules! array {
        ($array:ty, $pattern:pat => $cell:expr) => {
            cells!($pattern => $cell).collect::<Result<$array, ArrowError>>()?
        };
    }
    let nulls = || {
        Some(values.iter().map(|value| !value.is_null()).collect::<NullBuffer>())
            .filter(|nulls| nulls.null_count() > 0)
    };
    Ok(match (data_type, data_type.to_arrow()) {
        (Delta::Void, _) => Arc::new(NullArray::new(values.len())),
        (Delta::Boolean, _) => Arc::new(array!(BooleanArray, Value::Boolean(flag) => *flag)),
        (Delta::Byte, _) => Arc::new(array!(Int8Array, Value::Integer(number) => *number as i8)),
        (Delta::Short, _) => Arc::new(array!(Int16Array, Value::Integer(number) => *number as i16)),
        (Delta::Integer, _) => Arc::new(array!(Int32Array, Value::Integer(number) => *number as i32)),
        (Delta::Long, _) => Arc::new(array!(Int64Array, Value::Integer(number) => *number)),
        (Delta::Float, _) => Arc::new(array!(Float32Array, Value::Float(number) => *number)),
        (Delta::Double, _) => Arc::new(array!(Float64Array, Value::Double(number) => *number)),
        (Delta::Decimal { .. }, arrow) => Arc::new(array!(Decimal128Array, Value::Decimal { unscaled, .. } => *unscaled).with_data_type(arrow)),
        (Delta::String, _) => Arc::new(array!(StringArray, Value::String(text) => text)),
        (Delta::Binary, _) => Arc::new(array!(BinaryArray, Value::Binary(bytes) => bytes)),
        (Delta::Date, _) => Arc::new(array!(Date32Array, Value::Date(days) => *days)),
        (Delta::Timestamp | Delta::TimestampNtz, arrow) => {
            Arc::new(array!(TimestampMicrosecondArray, Value::Timestamp(micros) | Value::TimestampNtz(micros) => *micros).with_data_type(arrow))
        }
        (Delta::Variant, DataType::Struct(fields)) => {
            let metadata = array!(BinaryArray, Value::Variant { metadata, .. } => metadata);
            let value = array!(BinaryArray, Value::Variant { value, .. } => value);
            Arc::new(StructArray::try_new(fields, vec![Arc::new(metadata), Arc::new(value)], nulls())?)
        }
        (Delta::Array { element, .. }, DataType::List(field)) => {
            let lists = array!(Vec<_>, Value::Array(items) => items);
            let items: Vec<&Value> = lists.iter().flatten().flat_map(|items| items.iter()).collect();
            Arc::new(ListArray::try_new(field, offsets(&lists), from_values(&items, element)?, nulls())?)
        }
        (Delta::Map { key, value, .. }, DataType::Map(field, _)) => {
            let maps = array!(Vec<_>, Value::Map(entries) => entries);
            let (keys, items): (Vec<_>, Vec<_>) = maps.iter().flatten().flat_map(|map| map.iter().map(|(k, v)| (k, v))).unzip();
            map_array(field, offsets(&maps), [from_values(&keys, key)?, from_values(&items, value)?], nulls())?
        }
        (Delta::Struct(schema), DataType::Struct(fields)) => {
            let rows = array!(Vec<_>, Value::Struct(members) => members);
            let column = |(index, field): (usize, &super::Field)| {
                let members: Vec<&Value> = rows.iter().map(|row| row.and_then(|row| row.get(index)).unwrap_or(&Value::Null)).collect();
                from_values(&members, &field.data_type)
            };
            let columns = schema.fields.iter().enumerate().map(column).collect::<Result<_, _>>()?;
            Arc::new(StructArray::try_new_with_length(fields, columns, nulls(), values.len())?)
        }
        (_, arrow) => return Err(ArrowError::SchemaError(format!("{data_type} is not held as {arrow}"))),
    })
}

fn offsets<T>(lists: &[Option<&Vec<T>>]) -> OffsetBuffer<i32> {
    OffsetBuffer::from_lengths(lists.iter().map(|list| list.map_or(0, Vec::len)))
}

/// A map array from its keys and values. `entry` is the field inside the Arrow map type.
pub fn map_array(
    entry: FieldRef,
    offsets: OffsetBuffer<i32>,
    keys_and_values: [ArrayRef; 2],
    nulls: Option<NullBuffer>,
) -> Result<ArrayRef, ArrowError> {
    let DataType::Struct(fields) = entry.data_type() else {
        return Err(ArrowError::SchemaError("a map's entry is a struct".to_owned()));
    };
    let entries = StructArray::try_new(fields.clone(), keys_and_values.into(), None)?;
    Ok(Arc::new(MapArray::try_new(entry, offsets, entries, nulls, false)?))
}

/// An array that holds one value `count` times.
pub fn repeat(value: &Value, data_type: &Delta, count: usize) -> Result<ArrayRef, ArrowError> {
    if value.is_null() {
        return Ok(new_null_array(&data_type.to_arrow(), count));
    }
    arrow::compute::take(&from_values(&[value], data_type)?, &UInt32Array::from_value(0, count), None)
}

/// The value in one row. The array must be of `data_type`'s Arrow type, field names and nullability aside.
pub fn value_at(array: &dyn Array, row: usize, data_type: &Delta) -> Value {
    if array.is_null(row) {
        return Value::Null;
    }
    let all = |array: &dyn Array, data_type| -> Vec<Value> {
        (0..array.len()).map(|row| value_at(array, row, data_type)).collect()
    };
    let bytes = |array: &dyn Array| array.as_binary::<i32>().value(row).to_vec();
    let micros = || array.as_primitive::<TimestampMicrosecondType>().value(row);
    match data_type {
        Delta::Void => Value::Null,
        Delta::Boolean => Value::Boolean(array.as_boolean().value(row)),
        Delta::Byte => Value::Integer(array.as_primitive::<Int8Type>().value(row).into()),
        Delta::Short => Value::Integer(array.as_primitive::<Int16Type>().value(row).into()),
        Delta::Integer => Value::Integer(array.as_primitive::<Int32Type>().value(row).into()),
        Delta::Long => Value::Integer(array.as_primitive::<Int64Type>().value(row)),
        Delta::Float => Value::Float(array.as_primitive::<Float32Type>().value(row)),
        Delta::Double => Value::Double(array.as_primitive::<Float64Type>().value(row)),
        &Delta::Decimal { scale, .. } => {
            Value::Decimal { unscaled: array.as_primitive::<Decimal128Type>().value(row), scale }
        }
        Delta::String => Value::String(array.as_string::<i32>().value(row).to_owned()),
        Delta::Binary => Value::Binary(bytes(array)),
        Delta::Date => Value::Date(array.as_primitive::<Date32Type>().value(row)),
        Delta::Timestamp => Value::Timestamp(micros()),
        Delta::TimestampNtz => Value::TimestampNtz(micros()),
        Delta::Variant => Value::Variant {
            metadata: bytes(array.as_struct().column(0)),
            value: bytes(array.as_struct().column(1)),
        },
        Delta::Array { element, .. } => Value::Array(all(&array.as_list::<i32>().value(row), element)),
        Delta::Map { key, value, .. } => {
            let entries = array.as_map().value(row);
            Value::Map(all(entries.column(0), key).into_iter().zip(all(entries.column(1), value)).collect())
        }
        Delta::Struct(schema) => Value::Struct(row_at(array.as_struct().columns(), row, schema)),
    }
}

/// One row of columns that are in `schema`'s order.
pub fn row_at(columns: &[ArrayRef], row: usize, schema: &super::Schema) -> Vec<Value> {
    columns
        .iter()
        .zip(&schema.fields)
        .map(|(column, field)| value_at(column, row, &field.data_type))
        .collect()
}

/// A struct's child with the struct's own nulls applied: what SQL's `parent.child` gives.
pub fn struct_child(parent: &StructArray, index: usize) -> Result<ArrayRef, ArrowError> {
    let child = parent.column(index);
    match parent.nulls() {
        Some(nulls) if nulls.null_count() > 0 && *child.data_type() != DataType::Null => {
            arrow::compute::nullif(child, &BooleanArray::new(!nulls.inner(), None))
        }
        _ => Ok(child.clone()),
    }
}
