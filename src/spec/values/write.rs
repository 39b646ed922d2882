//! Makes the nodes that read back as given rows and values.

use crate::protocol::{DataType, Schema, Value, variant};
use crate::spec::{Node, Span};

/// A row as a spec writes it: a list, or a mapping if it leaves a column out.
pub fn row_to_node(row: &[Option<Value>], schema: &Schema) -> Node {
    let mut given = Vec::with_capacity(row.len());
    for (value, field) in row.iter().zip(&schema.fields) {
        if let Some(value) = value {
            given.push((&field.name, to_node(value, &field.data_type)));
        }
    }
    if row.iter().all(Option::is_some) {
        Node::list(given.into_iter().map(|(_, node)| node).collect(), Span::default())
    } else {
        Node::map(given.into_iter().map(|(name, node)| (Node::quoted(name), node)).collect(), Span::default())
    }
}

/// The node that reads back as this value in a column of this type.
pub fn to_node(value: &Value, data_type: &DataType) -> Node {
    to_node_with(value, data_type, &|_| None)
}

/// Gives the node of a value that is to be written in a way of its own, and `None` for any other.
type SpecialNode<'a> = &'a dyn Fn(&Value) -> Option<Node>;

/// As [`to_node`], but `special` is asked first about each value, at any depth.
pub fn to_node_with(value: &Value, data_type: &DataType, special: SpecialNode) -> Node {
    if let Some(node) = special(value) {
        return node;
    }
    match value {
        Value::String(text) => Node::quoted(text),
        Value::Binary(bytes) => binary_node(bytes),
        Value::Variant { metadata, value } => {
            single_entry("json", &variant::to_json(metadata, value).unwrap_or_default())
        }
        Value::Interval { .. } => Node::quoted(&value.to_string()),
        _ => nested_node(value, data_type.sql_type(), special)
            .unwrap_or_else(|| Node::word(&value.to_string())),
    }
}

/// The node of an array, a map or a struct, or `None` for any other value.
fn nested_node(value: &Value, data_type: &DataType, special: SpecialNode) -> Option<Node> {
    if let (Value::Array(items), DataType::Array { element, .. }) = (value, data_type) {
        Some(Node::list(
            items.iter().map(|item| to_node_with(item, element, special)).collect(),
            Span::default(),
        ))
    } else if let (Value::Map(entries), DataType::Map { key, value, .. }) = (value, data_type) {
        Some(map_node(entries, key, value, special))
    } else if let (Value::Struct(members), DataType::Struct(schema)) = (value, data_type) {
        Some(struct_node(members, schema, special))
    } else {
        None
    }
}

fn binary_node(bytes: &[u8]) -> Node {
    match std::str::from_utf8(bytes) {
        Ok(text) if !text.contains(char::is_control) => Node::quoted(text),
        _ => single_entry("hex", &hex::encode(bytes)),
    }
}

fn single_entry(key: &str, text: &str) -> Node {
    Node::map(vec![(Node::word(key), Node::quoted(text))], Span::default())
}

fn map_node(
    entries: &[(Value, Value)],
    key_type: &DataType,
    value_type: &DataType,
    special: SpecialNode,
) -> Node {
    let pairs: Vec<(Node, Node)> = entries
        .iter()
        .map(|(key, value)| (to_node_with(key, key_type, special), to_node_with(value, value_type, special)))
        .collect();
    if pairs.iter().all(|(key, _)| key.is_scalar()) {
        return Node::map(pairs, Span::default());
    }
    // A mapping's keys must be scalars, so any other map is a list of pairs.
    let pairs = pairs.into_iter().map(|(key, value)| Node::list(vec![key, value], Span::default()));
    Node::list(pairs.collect(), Span::default())
}

fn struct_node(members: &[Value], schema: &Schema, special: SpecialNode) -> Node {
    let mut entries = Vec::with_capacity(members.len());
    for (member, field) in members.iter().zip(&schema.fields) {
        entries.push((Node::quoted(&field.name), to_node_with(member, &field.data_type, special)));
    }
    Node::map(entries, Span::default())
}
