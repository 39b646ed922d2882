//! Statistics as the struct that a checkpoint calls `stats_parsed`.

use std::collections::HashMap;

use serde_json::value::RawValue;

use super::StatsColumns;
use crate::protocol::{DataType, Field, Schema, Value};
use crate::spec::grammar::Write;

/// Gives the type of `stats_parsed`.
pub fn struct_type(columns: &StatsColumns, with_tight_bounds: bool, write: &Write) -> DataType {
    let mut fields = vec![Field::new("numRecords", DataType::Long)];
    if let Some(bounds) = map_leaves(&columns.schema, &|data_type| type_of_bound(data_type, write)) {
        fields.push(Field::new("minValues", bounds.clone()));
        fields.push(Field::new("maxValues", bounds));
    }
    if let Some(counts) = map_leaves(&columns.schema, &|_| Some(DataType::Long)) {
        fields.push(Field::new("nullCount", counts));
    }
    if with_tight_bounds {
        fields.push(Field::new("tightBounds", DataType::Boolean));
    }
    DataType::Struct(Schema::new(fields))
}

/// A bound has the type of its leaf, but not every type has bounds.
fn type_of_bound(data_type: &DataType, write: &Write) -> Option<DataType> {
    let has_bounds = data_type.is_comparable()
        && *data_type != DataType::Binary
        && (*data_type != DataType::Boolean || write.boolean_stats);
    has_bounds.then(|| data_type.clone())
}

/// Gives each leaf a new type. A leaf that gets none is left out, and so is a struct that is left empty.
fn map_leaves(schema: &Schema, new_type: &dyn Fn(&DataType) -> Option<DataType>) -> Option<DataType> {
    let mut fields = Vec::new();
    for field in &schema.fields {
        let data_type = if let DataType::Struct(inner) = &field.data_type {
            map_leaves(inner, new_type)
        } else {
            new_type(&field.data_type)
        };
        if let Some(data_type) = data_type {
            fields.push(Field::new(&field.name, data_type));
        }
    }
    if fields.is_empty() { None } else { Some(DataType::Struct(Schema::new(fields))) }
}

/// Reads the JSON of statistics as a value of the checkpoint's type, which may be wider than it was when they
/// were made. Whatever is missing or does not fit becomes null.
pub fn from_json(json: &str, data_type: &DataType) -> Value {
    if let DataType::Struct(schema) = data_type {
        return struct_from_json(json, schema);
    }
    let unquoted = serde_json::from_str::<String>(json);
    Value::parse(unquoted.as_deref().unwrap_or(json), data_type).unwrap_or(Value::Null)
}

fn struct_from_json(json: &str, schema: &Schema) -> Value {
    // The members stay text, so that a decimal never passes through a float.
    let Ok(members) = serde_json::from_str::<HashMap<String, &RawValue>>(json) else { return Value::Null };
    let mut values = Vec::with_capacity(schema.fields.len());
    for field in &schema.fields {
        values.push(match members.get(&field.name) {
            Some(member) => from_json(member.get(), &field.data_type),
            None => Value::Null,
        });
    }
    Value::Struct(values)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::time;

    #[test]
    fn a_widened_column_reads_its_old_statistics() {
        let wide = DataType::Struct(Schema::new(vec![
            Field::new("d", DataType::TimestampNtz),
            Field::new("gone", DataType::Long),
        ]));
        assert_eq!(
            from_json(r#"{"d":"1970-01-02"}"#, &wide),
            Value::Struct(vec![Value::TimestampNtz(time::MICROS_PER_DAY), Value::Null])
        );
    }
}
