//! A YAML document as it was typed. A node keeps its text, quoting and position, and has no meaning yet.

use std::num::NonZeroU32;
use std::sync::Arc;

use itertools::Itertools;

use super::scalars;

/// The bytes of text that weigh as much as one node.
const BYTES_PER_WEIGHT: u64 = 16;

/// A place in a spec file. Lines and columns count from 1, in characters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub line: u32,
    pub column: u32,
    /// How many characters to underline. It may run past the end of the line.
    pub width: u32,
    /// The part of the scalar that is meant, if not all of it.
    pub part: Option<TextPart>,
}

/// A part of a scalar's text. It is counted without white space, which YAML folds and indents.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TextPart {
    /// The number of characters before it.
    pub skipped: u32,
    pub length: NonZeroU32,
}

/// A value, and where it was written.
#[derive(Clone, Debug, PartialEq)]
pub struct At<T> {
    pub value: T,
    pub span: Span,
}

impl<T> At<T> {
    /// A value that was not read from a file, and so has no position.
    pub fn nowhere(value: T) -> Self {
        Self { value, span: Span::default() }
    }
}

impl<T> std::ops::Deref for At<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

/// One value of a YAML document. Clones share their content, so an alias costs nothing until it is read.
#[derive(Clone, Debug)]
pub struct Node {
    pub kind: NodeKind,
    pub span: Span,
    /// The size with aliases expanded: one for each node, and one for every 16 bytes of text.
    pub weight: u64,
    /// The levels of nesting below this node, with aliases expanded.
    pub depth: usize,
    /// Set if a program had the scalar as a binary float, whose text may not be the number that was meant.
    pub float: Option<FloatWidth>,
}

/// The two kinds of binary float.
#[derive(Clone, Copy, Debug)]
pub enum FloatWidth {
    Single,
    Double,
}

impl FloatWidth {
    /// From this size on, several whole numbers become the same float.
    pub(super) fn first_inexact(self) -> f64 {
        match self {
            Self::Single => 2_f64.powi(f32::MANTISSA_DIGITS as i32),
            Self::Double => 2_f64.powi(f64::MANTISSA_DIGITS as i32),
        }
    }
}

/// The three things that a node can be.
#[derive(Clone, Debug)]
pub enum NodeKind {
    /// `plain` is false for quoted and block text, which is never null, a boolean or a number.
    Scalar {
        text: Arc<str>,
        plain: bool,
    },
    List(Arc<[Node]>),
    Map(Arc<[(Node, Node)]>),
}

impl Node {
    /// A scalar, which is `plain` if it was typed without quotes.
    pub fn scalar(text: &str, plain: bool, span: Span) -> Self {
        Self {
            kind: NodeKind::Scalar { text: text.into(), plain },
            span,
            weight: 1 + text.len() as u64 / BYTES_PER_WEIGHT,
            depth: 0,
            float: None,
        }
    }

    /// An unquoted scalar with no position, such as a number or a keyword.
    pub fn word(text: &str) -> Self {
        Self::scalar(text, true, Span::default())
    }

    /// A quoted scalar with no position. It is always text.
    pub fn quoted(text: &str) -> Self {
        Self::scalar(text, false, Span::default())
    }

    /// The null of a key that is written with no value.
    pub(super) fn no_value(span: Span) -> Self {
        Self::scalar("", true, span)
    }

    /// The node that has the same meaning as a JSON value.
    pub fn of_json(json: &serde_json::Value) -> Self {
        match json {
            serde_json::Value::String(text) => Self::quoted(text),
            serde_json::Value::Array(items) => {
                Self::list(items.iter().map(Self::of_json).collect(), Span::default())
            }
            serde_json::Value::Object(members) => Self::map(
                members.iter().map(|(key, value)| (Self::quoted(key), Self::of_json(value))).collect(),
                Span::default(),
            ),
            literal => Self::word(&literal.to_string()),
        }
    }

    /// A list of these items.
    pub fn list(items: Vec<Node>, span: Span) -> Self {
        let (weight, depth) = Self::measure(items.iter());
        Self { kind: NodeKind::List(items.into()), span, weight, depth, float: None }
    }

    /// A mapping of these keys and values, in this order.
    pub fn map(entries: Vec<(Node, Node)>, span: Span) -> Self {
        let (weight, depth) = Self::measure(entries.iter().flat_map(|(key, value)| [key, value]));
        Self { kind: NodeKind::Map(entries.into()), span, weight, depth, float: None }
    }

    /// The same node, with every part of it at one place.
    pub(super) fn placed(&self, span: Span) -> Self {
        match &self.kind {
            NodeKind::Scalar { .. } => Self { span, ..self.clone() },
            NodeKind::List(items) => Self::list(items.iter().map(|item| item.placed(span)).collect(), span),
            NodeKind::Map(entries) => Self::map(
                entries.iter().map(|(key, value)| (key.placed(span), value.placed(span))).collect(),
                span,
            ),
        }
    }

    /// The weight and the depth of a list or a mapping that has these children.
    fn measure<'a>(children: impl Iterator<Item = &'a Node>) -> (u64, usize) {
        let mut weight = 1_u64;
        let mut depth = 1;
        for child in children {
            weight = weight.saturating_add(child.weight);
            depth = depth.max(child.depth + 1);
        }
        (weight, depth)
    }

    /// Whether it is one of YAML's unquoted spellings of null.
    pub fn is_null(&self) -> bool {
        self.plain_text().is_some_and(scalars::is_null)
    }

    /// Whether it is neither a list nor a mapping.
    pub(super) fn is_scalar(&self) -> bool {
        matches!(self.kind, NodeKind::Scalar { .. })
    }

    /// Whether it is `{}`.
    pub(super) fn is_empty_mapping(&self) -> bool {
        matches!(self.entries(), Some([]))
    }

    /// The first node for which `test` holds. It tries this one, then those inside it, keys included.
    pub fn find(&self, test: &dyn Fn(&Node) -> bool) -> Option<&Node> {
        if test(self) {
            return Some(self);
        }
        match &self.kind {
            NodeKind::Scalar { .. } => None,
            NodeKind::List(items) => items.iter().find_map(|item| item.find(test)),
            NodeKind::Map(entries) => {
                entries.iter().find_map(|(key, value)| key.find(test).or_else(|| value.find(test)))
            }
        }
    }

    /// The text of a scalar that is not null.
    pub fn text(&self) -> Option<&str> {
        match &self.kind {
            NodeKind::Scalar { text, .. } if !self.is_null() => Some(text),
            _ => None,
        }
    }

    /// The text of a scalar that was typed without quotes.
    pub fn plain_text(&self) -> Option<&str> {
        match &self.kind {
            NodeKind::Scalar { text, plain: true } => Some(text),
            _ => None,
        }
    }

    /// The text of a scalar as a mapping's key, where `null` is just a name. A list or a mapping gives `""`.
    pub fn key_text(&self) -> &str {
        match &self.kind {
            NodeKind::Scalar { text, .. } => text,
            _ => "",
        }
    }

    /// The items, if this is a list.
    pub fn items(&self) -> Option<&[Node]> {
        match &self.kind {
            NodeKind::List(items) => Some(items),
            _ => None,
        }
    }

    /// The keys and values, if this is a mapping.
    pub fn entries(&self) -> Option<&[(Node, Node)]> {
        match &self.kind {
            NodeKind::Map(entries) => Some(entries),
            _ => None,
        }
    }

    /// The value of a key, if this is a mapping that has it.
    pub fn get(&self, key: &str) -> Option<&Node> {
        self.entries()?.iter().find(|(name, _)| name.key_text() == key).map(|(_, value)| value)
    }

    /// The value of a key, if this is a mapping that has that key and no other.
    pub(super) fn get_only(&self, key: &str) -> Option<&Node> {
        match self.entries()? {
            [(name, value)] if name.key_text() == key => Some(value),
            _ => None,
        }
    }

    /// What this is, in the words of a message such as "expected text, found a list".
    pub fn describe(&self) -> String {
        const CHARACTERS_SHOWN: usize = 60;
        match &self.kind {
            NodeKind::List(items) if items.is_empty() => "an empty list".to_owned(),
            NodeKind::List(_) => "a list".to_owned(),
            NodeKind::Map(_) => "a mapping".to_owned(),
            NodeKind::Scalar { .. } if self.is_null() => "no value".to_owned(),
            NodeKind::Scalar { text, .. } => format!("`{}`", crate::text::cut(text, CHARACTERS_SHOWN, "...")),
        }
    }

    /// The node as JSON text, with every digit of its numbers as typed.
    /// A plain scalar that JSON has no literal for, such as `007`, is a string.
    pub fn to_json(&self) -> String {
        match &self.kind {
            NodeKind::Scalar { .. } if self.is_null() => "null".to_owned(),
            NodeKind::Scalar { text, plain: true } => match scalars::json_literal(text) {
                Some(literal) => literal.into_owned(),
                None => json_string(text),
            },
            NodeKind::Scalar { text, plain: false } => json_string(text),
            NodeKind::List(items) => format!("[{}]", items.iter().map(Node::to_json).join(",")),
            NodeKind::Map(entries) => {
                let mut members = entries
                    .iter()
                    .map(|(key, value)| format!("{}:{}", json_string(key.key_text()), value.to_json()));
                format!("{{{}}}", members.join(","))
            }
        }
    }
}

fn json_string(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
