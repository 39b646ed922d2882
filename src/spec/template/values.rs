//! Converts nodes to MiniJinja's values and back.

use std::sync::Arc;

use minijinja::Value;
use minijinja::value::{Enumerator, Object, ObjectRepr, ValueKind};

use crate::diagnostic::codes::spec as codes;
use crate::spec::node::NodeKind;
use crate::spec::{Mistake, Node, Span, limits};

/// How an unquoted number or boolean looks to a template.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NumberForm {
    /// As a number, to compute with. `007` and `1.10` lose their spelling.
    Computed,
    /// As an object that keeps its spelling, but that nothing can compute with.
    Spelt,
}

/// A node as a MiniJinja object. It comes out of a template with its order, spelling and position intact.
#[derive(Debug)]
struct NodeObject {
    node: Node,
    numbers: NumberForm,
}

impl Object for NodeObject {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        match self.node.kind {
            NodeKind::Scalar { .. } => ObjectRepr::Plain,
            NodeKind::List(_) => ObjectRepr::Seq,
            NodeKind::Map(_) => ObjectRepr::Map,
        }
    }

    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        let child = match self.node.items() {
            Some(items) => items.get(key.as_usize()?)?,
            None => self.node.get(&key.to_string())?,
        };
        Some(to_value(child, self.numbers))
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        match &self.node.kind {
            NodeKind::Scalar { .. } => Enumerator::NonEnumerable,
            NodeKind::List(items) => Enumerator::Seq(items.len()),
            NodeKind::Map(entries) => {
                Enumerator::Values(entries.iter().map(|(key, _)| key.key_text().into()).collect())
            }
        }
    }
}

/// The value that a template sees for a node.
pub fn to_value(node: &Node, numbers: NumberForm) -> Value {
    if node.is_null() {
        return Value::from(());
    }
    let NodeKind::Scalar { text, .. } = &node.kind else { return to_object(node, numbers) };
    let Some(value) = node.plain_text().and_then(boolean_or_number) else { return Value::from(text.clone()) };
    if numbers == NumberForm::Spelt && !prints_as_typed(&value, text) {
        return to_object(node, numbers);
    }
    value
}

fn to_object(node: &Node, numbers: NumberForm) -> Value {
    Value::from_object(NodeObject { node: node.clone(), numbers })
}

/// Whether the value would come out of a template as the unquoted text that it was made from.
fn prints_as_typed(value: &Value, typed: &str) -> bool {
    // A number that had to stay a string would come out in quotes.
    value.as_str().is_none() && text_of(value) == typed
}

/// The value to compute with, if the unquoted text is a boolean or a number.
fn boolean_or_number(text: &str) -> Option<Value> {
    if let Ok(flag) = text.to_ascii_lowercase().parse::<bool>() {
        return Some(Value::from(flag));
    }
    if let Ok(number) = text.parse::<i64>() {
        return Some(Value::from(number));
    }
    if let Ok(number) = text.parse::<i128>() {
        return Some(Value::from(number));
    }
    // Rust would also parse words such as `inf` and `nan`.
    if !text.contains(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let number = text.parse::<f64>().ok()?;
    if significant_digits(text) != significant_digits(&format!("{number:e}")) {
        // A number that a double would round stays a string, so that computing with it is an error.
        return Some(Value::from(text));
    }
    Some(Value::from(number))
}

fn significant_digits(number: &str) -> String {
    let mantissa = number.split(['e', 'E']).next().unwrap_or_default();
    mantissa.replace(['.', '-', '+'], "").trim_matches('0').to_owned()
}

/// A scalar as YAML and SQL spell it. MiniJinja itself would print `True` and `None`.
pub fn text_of(value: &Value) -> String {
    match value.kind() {
        ValueKind::None => "null".to_owned(),
        ValueKind::Bool => value.is_true().to_string(),
        _ => value.to_string(),
    }
}

/// The node for the result of the template at `span`.
pub fn to_node(value: &Value, span: Span) -> Result<Node, Mistake> {
    ResultConverter { span, size_left: limits::TEMPLATE_OUTPUT_BYTES }.convert(value, 0)
}

/// Converts a template's result within the limits. It counts as it goes, since a lazy list can be endless.
struct ResultConverter {
    span: Span,
    size_left: usize,
}

impl ResultConverter {
    fn convert(&mut self, value: &Value, depth: usize) -> Result<Node, Mistake> {
        if let Some(NodeObject { node, .. }) = value.downcast_object_ref() {
            return Ok(node.clone());
        }
        let size = 1 + value.as_str().unwrap_or_default().len();
        if size > self.size_left || depth > limits::NESTING {
            return Err(limits::too_large(self.span));
        }
        self.size_left -= size;
        match value.kind() {
            ValueKind::Undefined | ValueKind::Invalid => {
                Err(Mistake::new(codes::TEMPLATE, self.span, "the template's value is undefined"))
            }
            ValueKind::Seq | ValueKind::Iterable => {
                let mut items = Vec::new();
                for item in items_or_keys(value) {
                    items.push(self.convert(&item, depth + 1)?);
                }
                Ok(Node::list(items, self.span))
            }
            ValueKind::Map => {
                let mut entries = Vec::new();
                for key in items_or_keys(value) {
                    let member = value.get_item(&key).unwrap_or_default();
                    entries.push((self.convert(&key, depth + 1)?, self.convert(&member, depth + 1)?));
                }
                Ok(Node::map(entries, self.span))
            }
            ValueKind::String => Ok(Node::scalar(&text_of(value), false, self.span)),
            _ => Ok(Node::scalar(&text_of(value), true, self.span)),
        }
    }
}

/// The items of a list or the keys of a map. An object that cannot be iterated has none.
fn items_or_keys(value: &Value) -> impl Iterator<Item = Value> {
    value.try_iter().into_iter().flatten()
}
