//! The values that hold no others: text, booleans, numbers and words.

use itertools::Itertools;
use serde_json::{Value as Json, json};

use super::{Decode, wrong_kind};
use crate::diagnostic::codes::spec as codes;
use crate::diagnostic::nearest;
use crate::spec::{Mistake, Mistakes, Node, scalars};

/// Decodes one of a fixed set of words, in any letter case.
pub fn decode_word<T: Copy>(node: &Node, words: &[(&str, T)], mistakes: &mut Mistakes) -> Option<T> {
    let typed = node.key_text();
    if let Some((_, value)) = words.iter().find(|(word, _)| word.eq_ignore_ascii_case(typed)) {
        return Some(*value);
    }
    let known = words.iter().map(|(word, _)| *word);
    let message = format!("expected one of {}, found {}", known.clone().join(", "), node.describe());
    let mut mistake = Mistake::new(codes::WRONG_KIND, node.span, message);
    if let Some(word) = nearest(typed, known) {
        mistake = mistake.help(format!("did you mean `{word}`?"));
    }
    mistakes.add(mistake);
    None
}

impl Decode for String {
    fn decode(node: &Node, mistakes: &mut Mistakes) -> Option<Self> {
        match node.text() {
            Some(text) => Some(text.to_owned()),
            None => wrong_kind("text", node, mistakes),
        }
    }

    fn encode(&self) -> Node {
        Node::quoted(self)
    }

    fn json_schema() -> Json {
        json!({"type": ["string", "number", "boolean"]})
    }
}

impl Decode for bool {
    fn decode(node: &Node, mistakes: &mut Mistakes) -> Option<Self> {
        decode_word(node, &[("true", true), ("false", false)], mistakes)
    }

    fn encode(&self) -> Node {
        Node::word(&self.to_string())
    }

    fn is_absent(&self) -> bool {
        !self
    }

    fn json_schema() -> Json {
        json!({"type": "boolean"})
    }

    fn absent() -> Option<Self> {
        Some(false)
    }
}

/// Implements [`Decode`] for integer types. A `_` may group the digits, as in `1_000`.
macro_rules! whole_number {
    ($($type:ty: $expected:literal, $minimum:expr;)*) => {$(
        impl Decode for $type {
            fn decode(node: &Node, mistakes: &mut Mistakes) -> Option<Self> {
                match node.key_text().replace('_', "").parse() {
                    Ok(number) => Some(number),
                    Err(_) => wrong_kind($expected, node, mistakes),
                }
            }

            fn encode(&self) -> Node {
                Node::word(&self.to_string())
            }

            fn json_schema() -> Json {
                json!({"type": "integer", "minimum": $minimum})
            }
        }
    )*};
}

whole_number! {
    i64: "a whole number of up to 64 bits", i64::MIN;
    u64: "a whole number, 0 or more, of up to 64 bits", 0;
    std::num::NonZeroU32: "a whole number from 1 to 4294967295", 1;
    std::num::NonZeroU64: "a whole number from 1", 1;
}

impl Decode for f64 {
    fn decode(node: &Node, mistakes: &mut Mistakes) -> Option<Self> {
        node.key_text().parse().ok().or_else(|| wrong_kind("a number", node, mistakes))
    }

    fn encode(&self) -> Node {
        Node::word(&format!("{self:?}"))
    }

    fn json_schema() -> Json {
        json!({"type": "number"})
    }
}

/// Any value is kept as it was typed, since its meaning depends on a column's type.
impl Decode for Node {
    fn decode(node: &Node, _: &mut Mistakes) -> Option<Self> {
        Some(node.clone())
    }

    fn encode(&self) -> Node {
        self.clone()
    }

    fn json_schema() -> Json {
        json!({})
    }
}

/// A key that takes no value. `true` and `{}` are accepted too.
impl Decode for () {
    fn decode(node: &Node, mistakes: &mut Mistakes) -> Option<Self> {
        let says_nothing = node.is_null()
            || node.plain_text().and_then(scalars::boolean) == Some(true)
            || node.is_empty_mapping();
        if says_nothing { Some(()) } else { wrong_kind("no value", node, mistakes) }
    }

    fn encode(&self) -> Node {
        Node::word("null")
    }

    fn json_schema() -> Json {
        json!({"enum": [null, true, {}]})
    }
}
