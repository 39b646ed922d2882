//! What stands in for values that cannot be read.

use crate::protocol::actions::Add;
use crate::protocol::{DataType, Field, Value, partition, variant};
use crate::reader::SnapshotDefinition;

/// Null, or else a value that says nothing.
fn blank_value(field: &Field) -> Value {
    if field.nullable {
        return Value::Null;
    }
    match field.data_type.sql_type() {
        DataType::Boolean => Value::Boolean(false),
        DataType::Byte | DataType::Short | DataType::Integer | DataType::Long => Value::Integer(0),
        DataType::Float => Value::Float(0.0),
        DataType::Double => Value::Double(0.0),
        DataType::Decimal { scale, .. } => Value::Decimal { unscaled: 0, scale: *scale },
        // As a partition value, the empty string would be null.
        DataType::String => Value::String("?".to_owned()),
        DataType::Binary => Value::Binary(b"?".to_vec()),
        DataType::Date => Value::Date(0),
        DataType::Timestamp => Value::Timestamp(0),
        DataType::TimestampNtz => Value::TimestampNtz(0),
        DataType::Interval(interval) => interval.value(0),
        DataType::Variant => variant::from_json("null").expect("null is JSON"),
        DataType::Array { .. } => Value::Array(Vec::new()),
        DataType::Map { .. } => Value::Map(Vec::new()),
        DataType::Struct(schema) => Value::Struct(schema.fields.iter().map(blank_value).collect()),
        DataType::Void | DataType::UserDefined(_) | DataType::Opaque(_) => Value::Null,
    }
}

/// The same action with a blank for each partition value that does not fit its column.
pub fn with_sound_partition_values(add: &Add, definition: &SnapshotDefinition) -> Add {
    let mut mended = add.clone();
    for field in definition.partition_fields() {
        if definition.partition_value(field, &add.partition_values).is_err() {
            let text = partition::to_text(&blank_value(field), false).unwrap_or_default();
            mended.partition_values.insert(definition.stored_name(field).to_owned(), text);
        }
    }
    mended
}

/// The one row of a file that cannot be read: its partition values, and blanks.
pub fn stand_in_row(add: &Add, definition: &SnapshotDefinition) -> Vec<Value> {
    let mut row: Vec<Value> = definition.schema.fields.iter().map(blank_value).collect();
    for &column in &definition.partition_columns {
        if let Ok(value) =
            definition.partition_value(&definition.schema.fields[column], &add.partition_values)
            && !value.is_null()
        {
            row[column] = value;
        }
    }
    row
}
