//! Short ways to make the nodes of a spec.

use crate::spec::{Node, Span};

/// The keys of a mapping, in order.
pub type Keys = Vec<(&'static str, Node)>;

pub fn mapping<K: AsRef<str>>(entries: impl IntoIterator<Item = (K, Node)>) -> Node {
    let entries = entries.into_iter().map(|(key, value)| (Node::quoted(key.as_ref()), value));
    Node::map(entries.collect(), Span::default())
}

pub fn list(items: impl IntoIterator<Item = Node>) -> Node {
    Node::list(items.into_iter().collect(), Span::default())
}

pub fn texts<T: AsRef<str>>(items: impl IntoIterator<Item = T>) -> Node {
    list(items.into_iter().map(|text| Node::quoted(text.as_ref())))
}

pub fn word(value: impl ToString) -> Node {
    Node::word(&value.to_string())
}

/// Leaves out the keys whose lists and mappings are empty.
pub fn filled(keys: impl IntoIterator<Item = (&'static str, Node)>) -> Keys {
    keys.into_iter().filter(|(_, value)| value.depth == 0 || value.weight > 1).collect()
}
