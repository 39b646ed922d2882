//! Rows that a program hands over beside the text of a spec, where they would be too many to write out.

use super::node::{FloatWidth, NodeKind};
use super::{Node, Span, values};
use crate::compare::Rows;
use crate::protocol::arrays::value_at;
use crate::protocol::time::MICROS_PER_DAY;
use crate::protocol::{DataType, Value};

/// Rows, and the unquoted word that stands for the list of them.
#[derive(Clone)]
pub struct NamedFrame {
    pub word: String,
    pub rows: Rows,
}

/// The document with each frame's rows in the place of its word. A mistake in a row is shown at that word.
pub(super) fn fill_in(node: &Node, frames: &[NamedFrame]) -> Node {
    if frames.is_empty() {
        return node.clone();
    }
    match &node.kind {
        NodeKind::List(items) => {
            Node::list(items.iter().map(|item| fill_in(item, frames)).collect(), node.span)
        }
        NodeKind::Map(entries) => {
            let entries = entries.iter().map(|(key, value)| (key.clone(), fill_in(value, frames)));
            Node::map(entries.collect(), node.span)
        }
        NodeKind::Scalar { .. } => match frames.iter().find(|frame| node.plain_text() == Some(&frame.word)) {
            Some(frame) => rows_node(&frame.rows, node.span),
            None => node.clone(),
        },
    }
}

/// A list with a mapping for each row, so that columns go by their names.
fn rows_node(rows: &Rows, span: Span) -> Node {
    let names: Vec<Node> = rows.schema.names().map(|name| Node::scalar(name, false, span)).collect();
    let mut items = Vec::new();
    for batch in &rows.batches {
        for row in 0..batch.num_rows() {
            let mut entries = Vec::with_capacity(names.len());
            for ((name, column), field) in names.iter().zip(batch.columns()).zip(&rows.schema.fields) {
                let value = value_at(column, row, &field.data_type);
                let node = values::to_node_with(&value, &field.data_type, &scalar_node);
                entries.push((name.clone(), node.placed(span)));
            }
            items.push(Node::map(entries, span));
        }
    }
    Node::list(items, span)
}

/// The node of a value that a dataframe may hold for want of a better type. It is `None` for any other.
fn scalar_node(value: &Value) -> Option<Node> {
    match *value {
        Value::Float(number) if number.is_finite() => Some(float_node(value, FloatWidth::Single)),
        Value::Double(number) if number.is_finite() => Some(float_node(value, FloatWidth::Double)),
        // pandas holds a date as its midnight. Without a time, the text fits both a date and a timestamp.
        Value::TimestampNtz(micros) if micros % MICROS_PER_DAY == 0 => {
            Some(values::to_node(&Value::Date((micros / MICROS_PER_DAY) as i32), &DataType::Date))
        }
        _ => None,
    }
}

fn float_node(value: &Value, width: FloatWidth) -> Node {
    Node { float: Some(width), ..Node::word(&value.to_string()) }
}
