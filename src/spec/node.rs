//! YAML as it was typed: text, quoting and position, with no meaning given yet.

use std::sync::Arc;

use itertools::Itertools;

use super::scalars;

/// A place in a spec file. Lines and columns count from 1, in characters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub line: u32,
    pub column: u32,
    /// Characters to underline; it may run past the end of the line.
    pub width: u32,
}

/// A value, and where it was written.
#[derive(Clone, Debug, PartialEq)]
pub struct At<T> {
    pub value: T,
    pub span: Span,
}

impl<T> At<T> {
    /// A value that no file holds.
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

/// Cloning shares the content, so an alias costs nothing until it is read.
#[derive(Clone, Debug)]
pub struct Node {
    pub kind: Kind,
    pub span: Span,
    /// The size with aliases expanded: one for each node, and one for every 16 bytes of text.
    pub weight: u64,
    /// The levels of nesting below this node, with aliases expanded.
    pub depth: usize,
}

#[derive(Clone, Debug)]
pub enum Kind {
    /// `plain` is false for quoted and block text, which is never null or a number.
    Scalar {
        text: Arc<str>,
        plain: bool,
    },
    List(Arc<[Node]>),
    Map(Arc<[(Node, Node)]>),
}

impl Node {
    pub fn scalar(text: &str, plain: bool, span: Span) -> Self {
        Self {
            kind: Kind::Scalar { text: text.into(), plain },
            span,
            weight: 1 + text.len() as u64 / 16,
            depth: 0,
        }
    }

    /// An unquoted scalar that no file holds.
    pub fn word(text: &str) -> Self {
        Self::scalar(text, true, Span::default())
    }

    /// Text that no file holds.
    pub fn quoted(text: &str) -> Self {
        Self::scalar(text, false, Span::default())
    }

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

    pub fn list(items: Vec<Node>, span: Span) -> Self {
        let (weight, depth) = Self::measure(items.iter());
        Self { kind: Kind::List(items.into()), span, weight, depth }
    }

    pub fn map(entries: Vec<(Node, Node)>, span: Span) -> Self {
        let (weight, depth) = Self::measure(entries.iter().flat_map(|(key, value)| [key, value]));
        Self { kind: Kind::Map(entries.into()), span, weight, depth }
    }

    fn measure<'a>(children: impl Iterator<Item = &'a Node>) -> (u64, usize) {
        children.fold((1, 1), |(weight, depth), child| {
            (child.weight.saturating_add(weight), depth.max(child.depth + 1))
        })
    }

    /// Whether it is one of YAML's unquoted spellings of null.
    pub fn is_null(&self) -> bool {
        self.plain_text().is_some_and(scalars::is_null)
    }

    /// The first node for which `test` holds, of this one and those inside it, keys included.
    pub fn find(&self, test: &dyn Fn(&Node) -> bool) -> Option<&Node> {
        if test(self) {
            return Some(self);
        }
        match &self.kind {
            Kind::Scalar { .. } => None,
            Kind::List(items) => items.iter().find_map(|item| item.find(test)),
            Kind::Map(entries) => {
                entries.iter().find_map(|(key, value)| key.find(test).or_else(|| value.find(test)))
            }
        }
    }

    /// The text of a scalar that is not null.
    pub fn text(&self) -> Option<&str> {
        match &self.kind {
            Kind::Scalar { text, .. } if !self.is_null() => Some(text),
            _ => None,
        }
    }

    /// The text of a scalar that was typed without quotes.
    pub fn plain_text(&self) -> Option<&str> {
        match &self.kind {
            Kind::Scalar { text, plain: true } => Some(text),
            _ => None,
        }
    }

    /// The text of a scalar as a mapping's key, where `null` is just a name.
    pub fn key_text(&self) -> &str {
        match &self.kind {
            Kind::Scalar { text, .. } => text,
            _ => "",
        }
    }

    pub fn items(&self) -> Option<&[Node]> {
        match &self.kind {
            Kind::List(items) => Some(items),
            _ => None,
        }
    }

    pub fn entries(&self) -> Option<&[(Node, Node)]> {
        match &self.kind {
            Kind::Map(entries) => Some(entries),
            _ => None,
        }
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        self.entries()?.iter().find(|(name, _)| name.key_text() == key).map(|(_, value)| value)
    }

    /// What this is, for a message that says what was found instead.
    pub fn describe(&self) -> String {
        const SHOWN: usize = 60;
        match (&self.kind, self.text()) {
            (Kind::List(items), _) if items.is_empty() => "an empty list".to_owned(),
            (Kind::List(_), _) => "a list".to_owned(),
            (Kind::Map(_), _) => "a mapping".to_owned(),
            (_, None) => "no value".to_owned(),
            (_, Some(text)) if text.chars().count() > SHOWN => {
                format!("`{}...`", text.chars().take(SHOWN).collect::<String>())
            }
            (_, Some(text)) => format!("`{text}`"),
        }
    }

    /// The node as JSON text, with every digit of its numbers as typed.
    /// A plain scalar that JSON has no literal for, such as `007`, is a string.
    pub fn to_json(&self) -> String {
        match &self.kind {
            _ if self.is_null() => "null".to_owned(),
            Kind::Scalar { text, plain: true } => {
                scalars::json_literal(text).map_or_else(|| json_string(text), String::from)
            }
            Kind::Scalar { text, plain: false } => json_string(text),
            Kind::List(items) => format!("[{}]", items.iter().map(Node::to_json).join(",")),
            Kind::Map(entries) => {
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
