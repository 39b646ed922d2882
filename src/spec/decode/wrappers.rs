//! The standard types that wrap another: a position, a box, an option and a list.

use serde_json::{Value as Json, json};

use super::{Decode, or_template};
use crate::spec::{At, Mistakes, Node, Span};

impl<T: Decode> Decode for At<T> {
    fn decode(node: &Node, mistakes: &mut Mistakes) -> Option<Self> {
        Some(At { value: T::decode(node, mistakes)?, span: node.span })
    }

    fn encode(&self) -> Node {
        self.value.encode()
    }

    fn json_schema() -> Json {
        T::json_schema()
    }
}

impl<T: Decode> Decode for Box<T> {
    fn decode(node: &Node, mistakes: &mut Mistakes) -> Option<Self> {
        T::decode(node, mistakes).map(Box::new)
    }

    fn encode(&self) -> Node {
        self.as_ref().encode()
    }

    fn json_schema() -> Json {
        T::json_schema()
    }
}

impl<T: Decode> Decode for Option<T> {
    fn decode(node: &Node, mistakes: &mut Mistakes) -> Option<Self> {
        T::decode(node, mistakes).map(Some)
    }

    fn encode(&self) -> Node {
        match self {
            Some(value) => value.encode(),
            None => Node::word("null"),
        }
    }

    fn is_absent(&self) -> bool {
        self.is_none()
    }

    fn json_schema() -> Json {
        T::json_schema()
    }

    fn absent() -> Option<Self> {
        Some(None)
    }
}

/// A single item needs no brackets, and a key with no value is an empty list.
impl<T: Decode> Decode for Vec<T> {
    fn decode(node: &Node, mistakes: &mut Mistakes) -> Option<Self> {
        let items = match node.items() {
            Some(items) => items,
            None if node.is_null() => &[],
            None => std::slice::from_ref(node),
        };
        Some(items.iter().filter_map(|item| T::decode(item, mistakes)).collect())
    }

    fn encode(&self) -> Node {
        Node::list(self.iter().map(T::encode).collect(), Span::default())
    }

    fn is_absent(&self) -> bool {
        self.is_empty()
    }

    fn json_schema() -> Json {
        let item = T::json_schema();
        json!({"anyOf": [{"type": ["array", "null"], "items": or_template(item.clone())}, item]})
    }

    fn absent() -> Option<Self> {
        Some(Vec::new())
    }
}
