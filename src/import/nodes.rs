//! Short ways to make the nodes of a spec.

use crate::spec::{Node, Span};

/// The entries of a mapping whose keys are the spec language's own, in order.
pub type SpecKeys = Vec<(&'static str, Node)>;

/// A mapping whose keys are text.
pub fn mapping<K: AsRef<str>>(entries: impl IntoIterator<Item = (K, Node)>) -> Node {
    let entries = entries.into_iter().map(|(key, value)| (Node::quoted(key.as_ref()), value));
    Node::map(entries.collect(), Span::default())
}

/// A list of any nodes.
pub fn list(items: impl IntoIterator<Item = Node>) -> Node {
    Node::list(items.into_iter().collect(), Span::default())
}

/// A list whose items are text, whatever they look like.
pub fn texts<T: AsRef<str>>(items: impl IntoIterator<Item = T>) -> Node {
    list(items.into_iter().map(|text| Node::quoted(text.as_ref())))
}

/// A number, a keyword or an expression, which is quoted only where YAML needs it. Never the table's own text.
pub fn word(value: impl ToString) -> Node {
    Node::word(&value.to_string())
}

/// Leaves out the keys whose lists and mappings are empty.
pub fn without_empty(keys: impl IntoIterator<Item = (&'static str, Node)>) -> SpecKeys {
    keys.into_iter().filter(|(_, value)| !is_empty(value)).collect()
}

fn is_empty(node: &Node) -> bool {
    node.items().is_some_and(<[_]>::is_empty) || node.entries().is_some_and(<[_]>::is_empty)
}
