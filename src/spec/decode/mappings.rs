//! The mappings that are not records: those with free keys, ordered steps, or keys that override others.

use std::marker::PhantomData;

use serde_json::{Value as Json, json};

use super::keys::{SPLIT_AT_COMMA_HELP, check_keys, entries_of, is_split_at_comma};
use super::{Choice, Decode, object_schema, or_template};
use crate::diagnostic::codes::spec as codes;
use crate::spec::{At, Mistake, Mistakes, Node, Span};

/// A mapping whose keys the author chooses, such as column names, in the order written.
#[derive(Clone, Debug)]
pub struct Entries<T>(pub Vec<(At<String>, T)>);

impl<T> Default for Entries<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> std::ops::Deref for Entries<T> {
    type Target = [(At<String>, T)];

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<T: Decode> Decode for Entries<T> {
    fn decode(node: &Node, mistakes: &mut Mistakes) -> Option<Self> {
        let mut entries = Vec::new();
        for (key, value) in entries_of(node, mistakes)? {
            if is_split_at_comma(key, value) {
                let message = format!("`{}` is taken for a key", key.key_text());
                mistakes.add(Mistake::new(codes::SYNTAX, key.span, message).help(SPLIT_AT_COMMA_HELP));
            } else if let Some(value) = T::decode(value, mistakes) {
                entries.push((At { value: key.key_text().to_owned(), span: key.span }, value));
            }
        }
        Some(Self(entries))
    }

    fn encode(&self) -> Node {
        Node::map(self.iter().map(|(key, value)| (key.encode(), value.encode())).collect(), Span::default())
    }

    fn is_absent(&self) -> bool {
        self.is_empty()
    }

    fn json_schema() -> Json {
        json!({"type": ["object", "null"], "additionalProperties": or_template(T::json_schema())})
    }

    fn absent() -> Option<Self> {
        Some(Self(Vec::new()))
    }
}

/// A mapping that holds any number of a choice's keys, in the order written.
#[derive(Clone, Debug)]
pub struct Steps<T>(pub Vec<At<T>>);

impl<T: Choice> Decode for Steps<T> {
    fn decode(node: &Node, mistakes: &mut Mistakes) -> Option<Self> {
        let entries = entries_of(node, mistakes)?;
        check_keys(entries, &[T::KEYS], mistakes);
        let mut steps = Vec::new();
        for (key, value) in entries {
            if let Some(step) = T::decode_entry(key.key_text(), value, mistakes) {
                steps.push(At { value: step, span: key.span });
            }
        }
        Some(Self(steps))
    }

    fn encode(&self) -> Node {
        Node::map(self.0.iter().map(|step| step.encode_entry()).collect(), Span::default())
    }

    fn json_schema() -> Json {
        object_schema(&[T::KEYS])
    }
}

/// Some keys of a record `T`, which override those of another overlay. A commit's `write` is one.
#[derive(Clone, Debug)]
pub struct Overlay<T>(Vec<(Node, Node)>, PhantomData<T>);

impl<T> Default for Overlay<T> {
    fn default() -> Self {
        Self(Vec::new(), PhantomData)
    }
}

impl<T: Decode> Overlay<T> {
    /// Whether it gives no key.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Removes every key.
    #[cfg(feature = "live")]
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// The record that has this overlay's keys, and those of `base` that this one does not give.
    pub fn over(&self, base: &Self) -> T {
        // Where a key is there twice, the decoder takes the first.
        let merged = Node::map(self.0.iter().chain(&base.0).cloned().collect(), Span::default());
        // Both overlays were checked when they were decoded, so their mistakes are not reported again.
        T::decode(&merged, &mut Mistakes::default()).expect("every key of an overlay is optional")
    }
}

impl<T: Decode> Decode for Overlay<T> {
    fn decode(node: &Node, mistakes: &mut Mistakes) -> Option<Self> {
        T::decode(node, mistakes)?;
        Some(Self(node.entries().unwrap_or_default().to_vec(), PhantomData))
    }

    fn encode(&self) -> Node {
        Node::map(self.0.clone(), Span::default())
    }

    fn is_absent(&self) -> bool {
        self.is_empty()
    }

    fn json_schema() -> Json {
        T::json_schema()
    }

    fn absent() -> Option<Self> {
        Some(Self::default())
    }
}
