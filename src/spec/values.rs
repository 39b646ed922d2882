//! Nodes to values and rows. The column's type decides what a scalar means, from the text as typed.

use std::collections::HashSet;

use super::grammar::UNKNOWN_TYPE;
use super::{Mistake, Mistakes, Node, Span, scalars};
use crate::diagnostic::codes::spec as codes;
use crate::diagnostic::suggest;
use crate::protocol::{DataType, Field, Schema, Value, variant};

/// A row's nodes in schema order; `None` where a mapping leaves a column out.
pub fn cells<'a>(row: &'a Node, schema: &Schema, mistakes: &mut Mistakes) -> Option<Vec<Option<&'a Node>>> {
    let width = schema.fields.len();
    if let Some(items) = row.items() {
        if items.len() == width {
            return Some(items.iter().map(Some).collect());
        }
        let message =
            format!("expected {width} value{}, found {}", if width == 1 { "" } else { "s" }, items.len());
        let help = format!(
            "the columns are {}; a mapping may leave some out",
            schema.names().collect::<Vec<_>>().join(", ")
        );
        mistakes.add(Mistake::new(codes::ROW_LENGTH, row.span, message).help(help));
        return None;
    }
    let Some(entries) = row.entries() else {
        if width > 1 {
            let message = format!("expected a list of {width} values or a mapping, found {}", row.describe());
            mistakes.add(
                Mistake::new(codes::ROW_LENGTH, row.span, message)
                    .help("rows are a list of lists: [[1, a], [2, b]]"),
            );
        }
        return (width == 1).then(|| vec![Some(row)]);
    };
    let mut cells = vec![None; width];
    for (key, value) in entries {
        let index = mistakes.keep(column_index(schema, key.key_text(), key.span));
        if index.is_some_and(|index| cells[index].replace(value).is_some()) {
            mistakes.add(Mistake::new(
                codes::DUPLICATE_KEY,
                key.span,
                format!("`{}` is given twice; names ignore case", key.key_text()),
            ));
        }
    }
    Some(cells)
}

pub fn column_index(schema: &Schema, name: &str, span: Span) -> Result<usize, Mistake> {
    let unknown = || {
        Mistake::new(codes::UNKNOWN_COLUMN, span, format!("unknown column `{name}`"))
            .help(suggest(name, schema.names()))
    };
    schema.index_of(name).ok_or_else(unknown)
}

/// The value of a column or struct field. After a mistake it is null.
pub fn of_field(node: &Node, field: &Field, mistakes: &mut Mistakes) -> Value {
    if field.metadata.contains_key(UNKNOWN_TYPE) {
        return Value::Null;
    }
    value(node, &field.data_type, field.nullable, &field.name, mistakes)
}

pub fn null_in_not_null(name: &str, span: Span) -> Mistake {
    Mistake::new(
        codes::NULL_IN_NOT_NULL,
        span,
        format!("`{name}` is `not null`, but this row has no value for it"),
    )
    .help("give a value, or drop `not null`")
}

fn value(node: &Node, data_type: &DataType, nullable: bool, name: &str, mistakes: &mut Mistakes) -> Value {
    if node.is_null() {
        if !nullable {
            mistakes.add(null_in_not_null(name, node.span));
        }
        return Value::Null;
    }
    let misfit = |expected: String| {
        let message = format!("{} does not fit `{name}`, which is {data_type}", node.describe());
        Mistake::new(codes::BAD_VALUE, node.span, message).help(format!("expected {expected}"))
    };
    let sole = |key| {
        node.get(key)
            .filter(|_| node.entries().is_some_and(|entries| entries.len() == 1))
            .and_then(Node::text)
    };
    let parsed = match (data_type, node.text()) {
        (DataType::Variant, _) if node.find(&is_not_finite).is_some() => {
            Err("JSON, which has no NaN and no infinity; quote it if it is text".to_owned())
        }
        (DataType::Variant, _) => {
            let json = sole("json").map_or_else(|| node.to_json(), str::to_owned);
            variant::from_json(&json).map_err(|cause| format!("JSON: {cause}"))
        }
        (_, Some(text)) => Value::parse(text, data_type),
        (DataType::Binary, _) => {
            let bytes = sole("hex").and_then(|digits| hex::decode(digits).ok());
            bytes
                .map(Value::Binary)
                .ok_or_else(|| r#"text, or pairs of hex digits as in {hex: "00ff"}"#.to_owned())
        }
        (DataType::Array { element, contains_null }, _) => {
            let name = format!("{name}.element");
            let item = |item| value(item, element, *contains_null, &name, mistakes);
            node.items()
                .map(|items| Value::Array(items.iter().map(item).collect()))
                .ok_or_else(|| "a list".to_owned())
        }
        (DataType::Map { key, value, value_contains_null }, _) => {
            map(node, key, value, *value_contains_null, name, mistakes)
        }
        (DataType::Struct(schema), _) => Ok(structure(node, schema, mistakes)),
        _ => Err("a single value; quote text that starts with a bracket".to_owned()),
    };
    mistakes.keep(parsed.map_err(misfit)).unwrap_or(Value::Null)
}

fn is_not_finite(node: &Node) -> bool {
    node.plain_text().is_some_and(scalars::is_not_finite)
}

fn structure(node: &Node, schema: &Schema, mistakes: &mut Mistakes) -> Value {
    let Some(cells) = cells(node, schema, mistakes) else { return Value::Null };
    let left_out = Node::scalar("", true, node.span);
    Value::Struct(
        cells
            .iter()
            .zip(&schema.fields)
            .map(|(cell, field)| of_field(cell.unwrap_or(&left_out), field, mistakes))
            .collect(),
    )
}

fn map(
    node: &Node,
    key_type: &DataType,
    value_type: &DataType,
    value_nullable: bool,
    name: &str,
    mistakes: &mut Mistakes,
) -> Result<Value, String> {
    let pairs: Option<Vec<(&Node, &Node)>> = match node.entries() {
        Some(entries) => Some(entries.iter().map(|(key, value)| (key, value)).collect()),
        None => node
            .items()
            .unwrap_or_default()
            .iter()
            .map(|pair| pair.items()?.as_array().map(|[key, value]| (key, value)))
            .collect(),
    };
    let (key_name, value_name) = (format!("{name}.key"), format!("{name}.value"));
    let mut seen = HashSet::new();
    let mut entries = Vec::new();
    for (key_node, value_node) in pairs.ok_or("a mapping, or a list of [key, value] pairs")? {
        let key = value(key_node, key_type, false, &key_name, mistakes);
        if !key.is_null() && !seen.insert(key.to_string()) {
            mistakes.add(Mistake::new(
                codes::DUPLICATE_KEY,
                key_node.span,
                format!("the map has the key {key} twice"),
            ));
        }
        entries.push((key, value(value_node, value_type, value_nullable, &value_name, mistakes)));
    }
    Ok(Value::Map(entries))
}

/// A node as JSON, for the parts of a spec that go into the log as given.
pub fn json(node: &Node) -> Result<serde_json::Value, Mistake> {
    serde_json::from_str(&node.to_json())
        .map_err(|error| Mistake::new(codes::BAD_VALUE, node.span, format!("JSON cannot hold this: {error}")))
}

/// A row as a spec writes it: a list, or a mapping if it leaves a column out.
pub fn row_to_node(row: &[Option<Value>], schema: &Schema) -> Node {
    let given = row
        .iter()
        .zip(&schema.fields)
        .filter_map(|(value, field)| Some((field, to_node(value.as_ref()?, &field.data_type))));
    if row.iter().all(Option::is_some) {
        return Node::list(given.map(|(_, node)| node).collect(), Span::default());
    }
    Node::map(given.map(|(field, node)| (Node::quoted(&field.name), node)).collect(), Span::default())
}

/// The node that reads back as this value.
pub fn to_node(value: &Value, data_type: &DataType) -> Node {
    let nowhere = Span::default();
    let tagged = |tag, text: &str| Node::map(vec![(Node::word(tag), Node::quoted(text))], nowhere);
    match (value, data_type) {
        (Value::String(text), _) => Node::quoted(text),
        (Value::Binary(bytes), _) => match std::str::from_utf8(bytes) {
            Ok(text) if !text.contains(char::is_control) => Node::quoted(text),
            _ => tagged("hex", &hex::encode(bytes)),
        },
        (Value::Variant { metadata, value }, _) => {
            tagged("json", &variant::to_json(metadata, value).unwrap_or_default())
        }
        (Value::Array(items), DataType::Array { element, .. }) => {
            Node::list(items.iter().map(|item| to_node(item, element)).collect(), nowhere)
        }
        (Value::Map(entries), DataType::Map { key, value, .. }) => {
            let pairs: Vec<_> =
                entries.iter().map(|entry| (to_node(&entry.0, key), to_node(&entry.1, value))).collect();
            if pairs.iter().all(|(key, _)| key.depth == 0) {
                return Node::map(pairs, nowhere);
            }
            Node::list(
                pairs.into_iter().map(|pair| Node::list(<[_; 2]>::from(pair).into(), nowhere)).collect(),
                nowhere,
            )
        }
        (Value::Struct(members), DataType::Struct(schema)) => {
            let member = |(value, field): (&Value, &Field)| {
                (Node::quoted(&field.name), to_node(value, &field.data_type))
            };
            Node::map(members.iter().zip(&schema.fields).map(member).collect(), nowhere)
        }
        (other, _) => Node::word(&other.to_string()),
    }
}
