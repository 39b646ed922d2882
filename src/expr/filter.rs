//! An expression as a JSON tree, for adapters that parse no SQL.

use serde_json::{Value as Json, json};

use super::tree::{Node, Op};
use crate::protocol::{DataType, Value};

pub fn to_json(node: &Node) -> Json {
    let data_type = node.data_type.to_string();
    let args = |node: &Node| node.args.iter().map(to_json).collect::<Json>();
    if let Some(path) = node.path() {
        return json!({"op": "column", "type": data_type, "path": path});
    }
    if let Some(value) = node.value() {
        return constant(&value, &node.data_type);
    }
    let op = match &node.op {
        Op::Not if matches!(node.args[0].op, Op::IsNull) => {
            return operator("is_not_null", &node.data_type, args(&node.args[0]));
        }
        Op::Field { name, .. } => {
            let args = vec![to_json(&node.args[0]), name_of(name)];
            return call("get_field", &node.data_type, args.into());
        }
        Op::Coalesce => return call("coalesce", &node.data_type, args(node)),
        Op::Call(function) if function.name == "negative" => "negate",
        Op::Call(function) => return call(function.name, &node.data_type, args(node)),
        Op::Column { .. } => "column",
        Op::Literal { .. } => "literal",
        Op::And => "and",
        Op::Or => "or",
        Op::Not => "not",
        Op::IsNull => "is_null",
        Op::Compare(comparison) => comparison.symbol(),
        Op::In(_) => "in",
        Op::Like => "like",
        Op::Arithmetic(operator) if operator.symbol() == "pmod" => {
            return call("pmod", &node.data_type, args(node));
        }
        Op::Arithmetic(operator) => operator.symbol(),
        Op::Cast(_) => "cast",
        Op::Case => "case",
    };
    operator(op, &node.data_type, args(node))
}

fn operator(op: &str, data_type: &DataType, args: Json) -> Json {
    let mut node = json!({"op": op, "type": data_type.to_string()});
    node["args"] = args;
    node
}

fn call(name: &str, data_type: &DataType, args: Json) -> Json {
    let mut node = operator("call", data_type, args);
    node["name"] = name.into();
    node
}

fn name_of(field: &str) -> Json {
    constant(&Value::String(field.to_owned()), &DataType::String)
}

/// A nested constant is the call that makes it, so that an adapter reads only scalars.
fn constant(value: &Value, data_type: &DataType) -> Json {
    let text = match (value, data_type) {
        (Value::Array(items), DataType::Array { element, .. }) => {
            return call("array", data_type, items.iter().map(|item| constant(item, element)).collect());
        }
        (Value::Map(entries), DataType::Map { key, value, .. }) => {
            let args = entries.iter().flat_map(|entry| [constant(&entry.0, key), constant(&entry.1, value)]);
            return call("map", data_type, args.collect());
        }
        (Value::Struct(members), DataType::Struct(schema)) => {
            let args =
                members.iter().zip(&schema.fields).map(|(member, field)| constant(member, &field.data_type));
            return call("struct", data_type, args.collect());
        }
        (Value::Null, _) => None,
        (Value::String(text), _) => Some(text.clone()),
        (Value::Binary(bytes), _) => Some(hex::encode(bytes)),
        (other, _) => Some(other.to_string()),
    };
    json!({"op": "literal", "type": data_type.to_string(), "value": text})
}
