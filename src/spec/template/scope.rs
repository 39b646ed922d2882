//! The names that templates see, and nodes as MiniJinja values and back.

use std::sync::Arc;

use minijinja::Value;
use minijinja::value::{Enumerator, Object, ObjectRepr, ValueKind};

use crate::spec::node::Kind;
use crate::spec::{Mistake, Node, Span, limits, yaml};

/// Names and their values, innermost first.
#[derive(Clone, Debug, Default)]
pub struct Scope(Option<Arc<(String, Node, Scope)>>);

/// How a plain number or boolean looks to a template.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Numbers {
    /// As a number, to compute with. `007` and `1.10` lose their spelling.
    Computed,
    /// As an object that keeps its spelling, but that nothing can compute with.
    Spelt,
}

impl Scope {
    pub fn with(&self, name: &str, value: &Node) -> Self {
        Self(Some(Arc::new((name.to_owned(), value.clone(), self.clone()))))
    }

    pub fn bindings(&self) -> impl Iterator<Item = (&str, &Node)> {
        std::iter::successors(self.0.as_deref(), |(_, _, outer)| outer.0.as_deref())
            .map(|(name, value, _)| (name.as_str(), value))
    }

    pub fn context(&self, numbers: Numbers) -> Value {
        Value::from_object(Context(self.clone(), numbers))
    }
}

#[derive(Debug)]
struct Context(Scope, Numbers);

impl Object for Context {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        self.0
            .bindings()
            .find(|(name, _)| Some(*name) == key.as_str())
            .map(|(_, node)| to_value(node, self.1))
    }
}

/// A node that passes through a template whole, so it keeps its order, spelling and position.
#[derive(Debug)]
struct Whole(Node, Numbers);

impl Object for Whole {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        match self.0.kind {
            Kind::Scalar { .. } => ObjectRepr::Plain,
            Kind::List(_) => ObjectRepr::Seq,
            Kind::Map(_) => ObjectRepr::Map,
        }
    }

    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        let child = match self.0.items() {
            Some(items) => items.get(key.as_usize()?),
            None => self.0.get(&key.to_string()),
        };
        child.map(|child| to_value(child, self.1))
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        match &self.0.kind {
            Kind::Scalar { .. } => Enumerator::NonEnumerable,
            Kind::List(items) => Enumerator::Seq(items.len()),
            Kind::Map(entries) => {
                Enumerator::Values(entries.iter().map(|(key, _)| key.key_text().into()).collect())
            }
        }
    }
}

pub fn to_value(node: &Node, numbers: Numbers) -> Value {
    let whole = || Value::from_object(Whole(node.clone(), numbers));
    let Kind::Scalar { text, .. } = &node.kind else { return whole() };
    match node.plain_text().and_then(computed) {
        _ if node.is_null() => Value::from(()),
        Some(value)
            if numbers == Numbers::Spelt && (value.as_str().is_some() || text_of(&value) != **text) =>
        {
            whole()
        }
        Some(value) => value,
        None => Value::from(text.clone()),
    }
}

/// A number that a double would round stays text, so that computing with it is an error.
fn computed(text: &str) -> Option<Value> {
    let float = || {
        let number = text.parse::<f64>().ok().filter(|_| text.contains(|c: char| c.is_ascii_digit()))?;
        let significant = |text: &str| {
            text.split(['e', 'E'])
                .next()
                .unwrap_or_default()
                .replace(['.', '-', '+'], "")
                .trim_matches('0')
                .to_owned()
        };
        Some(if significant(text) == significant(&format!("{number:e}")) {
            Value::from(number)
        } else {
            Value::from(text)
        })
    };
    let integer = || text.parse::<i64>().map(Value::from).or(text.parse::<i128>().map(Value::from)).ok();
    text.to_ascii_lowercase().parse::<bool>().ok().map(Value::from).or_else(integer).or_else(float)
}

/// A scalar as YAML and SQL spell it, where MiniJinja would print `True` and `None`.
pub fn text_of(value: &Value) -> String {
    match value.kind() {
        ValueKind::None => "null".to_owned(),
        ValueKind::Bool => value.is_true().to_string(),
        _ => value.to_string(),
    }
}

/// The node for a template's result. `budget` counts down, since a lazy list can be endless.
pub fn to_node(value: &Value, span: Span, depth: usize, budget: &mut usize) -> Result<Node, Mistake> {
    if let Some(Whole(node, _)) = value.downcast_object_ref() {
        return Ok(node.clone());
    }
    *budget = budget
        .checked_sub(1 + value.as_str().map_or(0, str::len))
        .filter(|_| depth <= limits::NESTING)
        .ok_or_else(|| yaml::too_large(span))?;
    let children = value.try_iter().into_iter().flatten();
    let mut child = |value: &Value| to_node(value, span, depth + 1, budget);
    Ok(match value.kind() {
        ValueKind::Undefined | ValueKind::Invalid => {
            return Err(Mistake::new(
                crate::diagnostic::codes::spec::TEMPLATE,
                span,
                "the template's value is undefined",
            ));
        }
        ValueKind::Seq | ValueKind::Iterable => {
            Node::list(children.map(|item| child(&item)).collect::<Result<_, _>>()?, span)
        }
        ValueKind::Map => {
            let entry = |key: Value| Ok((child(&key)?, child(&value.get_item(&key).unwrap_or_default())?));
            Node::map(children.map(entry).collect::<Result<_, Mistake>>()?, span)
        }
        kind => Node::scalar(&text_of(value), kind != ValueKind::String, span),
    })
}
