//! Nodes to typed values and back. A type declared with the macros here gets its decoder, its
//! unknown-key errors and its JSON Schema from one declaration, and decoding goes on past a mistake.

use std::marker::PhantomData;

use serde_json::{Map, Value as Json, json};

use super::{At, Mistake, Mistakes, Node, Span, scalars};
use crate::diagnostic::codes::spec as codes;
use crate::diagnostic::suggest;

pub trait Decode: Sized {
    /// `None` once the mistake has been noted.
    fn decode(node: &Node, mistakes: &mut Mistakes) -> Option<Self>;

    fn encode(&self) -> Node;

    /// Whether leaving the key out says the same.
    fn is_absent(&self) -> bool {
        false
    }

    fn json_schema() -> Json;

    /// The value of a key that is left out. A type that has none makes its key required.
    fn absent() -> Option<Self> {
        None
    }
}

/// One key of a mapping.
pub struct Key {
    field: &'static str,
    doc: &'static [&'static str],
    schema: fn() -> Json,
    required: fn() -> bool,
}

impl Key {
    pub const fn new<T: Decode>(field: &'static str, doc: &'static [&'static str]) -> Self {
        Self { field, doc, schema: T::json_schema, required: || T::absent().is_none() }
    }

    /// One of several keys that are alternatives.
    pub const fn alternative<T: Decode>(field: &'static str, doc: &'static [&'static str]) -> Self {
        Self { required: || false, ..Self::new::<T>(field, doc) }
    }

    pub fn name(&self) -> &'static str {
        self.field.trim_start_matches("r#")
    }
}

/// An enum whose variants are keys of a mapping.
pub trait Choice: Sized {
    const KEYS: &'static [Key];

    /// `None` for a key that is not one of `KEYS`, or once a mistake has been noted.
    fn decode_entry(key: &str, value: &Node, mistakes: &mut Mistakes) -> Option<Self>;

    fn encode_entry(&self) -> (Node, Node);
}

/// Declares a struct that is a mapping. `one_of` adds a field for keys of which exactly one is given.
macro_rules! record {
    (
        $(#[doc = $about:literal])*
        pub struct $name:ident {
            $(one_of $choice:ident: $choice_type:ty;)?
            $($(#[doc = $doc:literal])* pub $field:ident: $type:ty,)*
        }
    ) => {
        $(#[doc = $about])*
        #[derive(Clone, Debug)]
        pub struct $name {
            $(
                /// `None` only in a spec that has a mistake.
                pub $choice: Option<$crate::spec::At<$choice_type>>,
            )?
            $($(#[doc = $doc])* pub $field: $type,)*
        }

        impl $name {
            const KEYS: &'static [&'static [$crate::spec::decode::Key]] = &[
                $(<$choice_type as $crate::spec::decode::Choice>::KEYS,)?
                &[$($crate::spec::decode::Key::new::<$type>(stringify!($field), &[$($doc),*])),*],
            ];
        }

        impl $crate::spec::decode::Decode for $name {
            fn decode(node: &$crate::spec::Node, mistakes: &mut $crate::spec::Mistakes) -> Option<Self> {
                let _all_known = $crate::spec::decode::check_keys(node, Self::KEYS, mistakes)?;
                $(let $choice = $crate::spec::decode::one_of::<$choice_type>(node, _all_known, mistakes);)?
                $(let $field = $crate::spec::decode::field::<$type>(node, stringify!($field), _all_known, mistakes);)*
                Some(Self { $($choice: $choice as Option<$crate::spec::At<$choice_type>>,)? $($field: $field?,)* })
            }

            fn encode(&self) -> $crate::spec::Node {
                let mut entries = Vec::new();
                $(entries.extend(self.$choice.as_deref().map($crate::spec::decode::Choice::encode_entry));)?
                $(entries.extend($crate::spec::decode::entry(stringify!($field), &self.$field));)*
                $crate::spec::Node::map(entries, Default::default())
            }

            fn json_schema() -> serde_json::Value {
                $crate::spec::decode::object_schema(Self::KEYS)
            }
        }
    };
}

/// Declares an enum whose variants are keys, each with a value.
macro_rules! choice {
    (
        $(#[doc = $about:literal])*
        pub enum $name:ident { $($(#[doc = $doc:literal])* $key:literal => $variant:ident($type:ty),)* }
    ) => {
        $(#[doc = $about])*
        #[derive(Clone, Debug)]
        pub enum $name { $($(#[doc = $doc])* $variant($type),)* }

        impl $crate::spec::decode::Choice for $name {
            const KEYS: &'static [$crate::spec::decode::Key] =
                &[$($crate::spec::decode::Key::alternative::<$type>($key, &[$($doc),*])),*];

            fn decode_entry(key: &str, value: &$crate::spec::Node, mistakes: &mut $crate::spec::Mistakes) -> Option<Self> {
                match key {
                    $($key => <$type as $crate::spec::decode::Decode>::decode(value, mistakes).map(Self::$variant),)*
                    _ => None,
                }
            }

            fn encode_entry(&self) -> ($crate::spec::Node, $crate::spec::Node) {
                match self {
                    $(Self::$variant(value) => ($crate::spec::Node::word($key), $crate::spec::decode::Decode::encode(value)),)*
                }
            }
        }
    };
}

/// Declares an enum that is one of a few words. The first is the default.
macro_rules! words {
    ($(#[doc = $about:literal])* pub enum $name:ident { $first_word:literal => $first:ident, $($word:literal => $variant:ident,)* }) => {
        $(#[doc = $about])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub enum $name { #[default] $first, $($variant,)* }

        $crate::spec::decode::words!(impl $name { $first_word => $first, $($word => $variant,)* });
    };
    (impl $name:ty { $($word:literal => $variant:ident,)* }) => {
        impl $crate::spec::decode::Decode for $name {
            fn decode(node: &$crate::spec::Node, mistakes: &mut $crate::spec::Mistakes) -> Option<Self> {
                $crate::spec::decode::word(node, &[$(($word, Self::$variant)),*], mistakes)
            }

            fn encode(&self) -> $crate::spec::Node {
                $crate::spec::Node::word(match self { $(Self::$variant => $word,)* })
            }

            fn is_absent(&self) -> bool {
                *self == Self::default()
            }

            fn json_schema() -> serde_json::Value {
                serde_json::json!({"enum": [$($word),*]})
            }

            fn absent() -> Option<Self> {
                Some(Self::default())
            }
        }
    };
}

pub(super) use {choice, record, words};

pub fn wrong_kind<T>(expected: &str, node: &Node, mistakes: &mut Mistakes) -> Option<T> {
    mistakes.add(Mistake::new(
        codes::WRONG_KIND,
        node.span,
        format!("expected {expected}, found {}", node.describe()),
    ));
    None
}

/// A mapping's entries. A key with no value stands for an empty mapping.
fn entries_of<'a>(node: &'a Node, mistakes: &mut Mistakes) -> Option<&'a [(Node, Node)]> {
    node.entries().or(node.is_null().then_some(&[])).or_else(|| wrong_kind("a mapping", node, mistakes))
}

/// Whether every key is known; `None` if the node is no mapping.
pub fn check_keys(node: &Node, known: &[&[Key]], mistakes: &mut Mistakes) -> Option<bool> {
    let names = || known.iter().copied().flatten().map(Key::name);
    let before = mistakes.count();
    for (key, value) in entries_of(node, mistakes)? {
        let typed = key.key_text();
        if !names().any(|name| name == typed) {
            mistakes.add(
                Mistake::new(codes::UNKNOWN_KEY, key.span, format!("unknown key `{typed}`"))
                    .help(split_at_comma(key, value).unwrap_or_else(|| suggest(typed, names()))),
            );
        }
    }
    Some(mistakes.count() == before)
}

/// Inside braces YAML ends a value at a comma, and takes the rest for a key with no value.
pub fn split_at_comma(key: &Node, value: &Node) -> Option<String> {
    let is_a_tail = value.is_null() && key.key_text().ends_with([')', '>']);
    is_a_tail.then(|| {
        r#"YAML split the value before it at a comma; quote that value, as in "decimal(10,2)""#.to_owned()
    })
}

/// A key that is missing beside an unknown one was misspelt, and that has been reported.
pub fn field<T: Decode>(node: &Node, field: &str, all_known: bool, mistakes: &mut Mistakes) -> Option<T> {
    let key = field.trim_start_matches("r#");
    let given = node.get(key);
    let value = given.and_then(|value| T::decode(value, mistakes)).or_else(T::absent);
    if given.is_none() && value.is_none() && all_known {
        mistakes.add(Mistake::new(codes::MISSING_KEY, node.span, format!("missing key `{key}`")));
    }
    value
}

pub fn entry<T: Decode>(field: &str, value: &T) -> Option<(Node, Node)> {
    (!value.is_absent()).then(|| (Node::word(field.trim_start_matches("r#")), value.encode()))
}

pub fn one_of<T: Choice>(node: &Node, all_known: bool, mistakes: &mut Mistakes) -> Option<At<T>> {
    let names = || T::KEYS.iter().map(Key::name).collect::<Vec<_>>().join(", ");
    let mut given = node
        .entries()
        .unwrap_or_default()
        .iter()
        .filter(|(key, _)| T::KEYS.iter().any(|known| known.name() == key.key_text()));
    let Some((key, value)) = given.next() else {
        if all_known {
            mistakes.add(Mistake::new(
                codes::MISSING_KEY,
                node.span,
                format!("expected one of these keys: {}", names()),
            ));
        }
        return None;
    };
    for (other, _) in given {
        let message = format!("`{}` cannot stand beside `{}`", other.key_text(), key.key_text());
        mistakes.add(
            Mistake::new(codes::CONFLICTING_KEYS, other.span, message)
                .help(format!("give only one of: {}", names())),
        );
    }
    Some(At { value: T::decode_entry(key.key_text(), value, mistakes)?, span: key.span })
}

pub fn word<T: Copy>(node: &Node, words: &[(&str, T)], mistakes: &mut Mistakes) -> Option<T> {
    let names = || words.iter().map(|(word, _)| *word);
    let found =
        words.iter().find(|(word, _)| word.eq_ignore_ascii_case(node.key_text())).map(|(_, value)| *value);
    if found.is_none() {
        let message =
            format!("expected one of {}, found {}", names().collect::<Vec<_>>().join(", "), node.describe());
        let help = crate::diagnostic::nearest(node.key_text(), names())
            .map(|word| format!("did you mean `{word}`?"));
        mistakes.add(Mistake { help, ..Mistake::new(codes::WRONG_KIND, node.span, message) });
    }
    found
}

/// Any value may be a template, which an editor cannot expand.
pub fn or_template(schema: Json) -> Json {
    json!({"anyOf": [schema, {"$ref": "#/definitions/template"}]})
}

pub fn object_schema(keys: &[&[Key]]) -> Json {
    let keys = || keys.iter().copied().flatten();
    let property = |key: &Key| {
        let mut schema = or_template((key.schema)());
        schema["description"] = key.doc.concat().trim().into();
        (key.name().to_owned(), schema)
    };
    let required: Vec<_> = keys().filter(|key| (key.required)()).map(Key::name).collect();
    let mut schema = json!({"type": ["object", "null"], "properties": keys().map(property).collect::<Map<_, _>>(), "additionalProperties": false});
    if !required.is_empty() {
        schema["type"] = "object".into();
        schema["required"] = required.into();
    }
    schema
}

impl Decode for String {
    fn decode(node: &Node, mistakes: &mut Mistakes) -> Option<Self> {
        node.text().map(str::to_owned).or_else(|| wrong_kind("text", node, mistakes))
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
        word(node, &[("true", true), ("false", false)], mistakes)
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

macro_rules! whole_number {
    ($($type:ty: $expected:literal, $minimum:expr;)*) => {$(
        impl Decode for $type {
            fn decode(node: &Node, mistakes: &mut Mistakes) -> Option<Self> {
                node.key_text().replace('_', "").parse().ok().or_else(|| wrong_kind($expected, node, mistakes))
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
}

/// Anything: its meaning depends on a column's type.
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

/// A key that takes no value.
impl Decode for () {
    fn decode(node: &Node, mistakes: &mut Mistakes) -> Option<Self> {
        let empty = node.is_null()
            || node.plain_text().and_then(scalars::boolean) == Some(true)
            || node.entries().is_some_and(<[_]>::is_empty);
        empty.then_some(()).or_else(|| wrong_kind("no value", node, mistakes))
    }

    fn encode(&self) -> Node {
        Node::word("null")
    }

    fn json_schema() -> Json {
        json!({"enum": [null, true, {}]})
    }
}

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
        self.as_ref().map_or_else(|| Node::word("null"), T::encode)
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

/// A list; one item may stand alone.
impl<T: Decode> Decode for Vec<T> {
    fn decode(node: &Node, mistakes: &mut Mistakes) -> Option<Self> {
        let items = node.items().or(node.is_null().then_some(&[])).unwrap_or(std::slice::from_ref(node));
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

/// A mapping whose keys are the author's own, in the order written.
#[derive(Clone, Debug)]
pub struct Entries<T>(pub Vec<(At<String>, T)>);

impl<T> std::ops::Deref for Entries<T> {
    type Target = [(At<String>, T)];

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<T: Decode> Decode for Entries<T> {
    fn decode(node: &Node, mistakes: &mut Mistakes) -> Option<Self> {
        let entries = entries_of(node, mistakes)?;
        let entry = |(key, value): &(Node, Node)| {
            if let Some(help) = split_at_comma(key, value) {
                mistakes.add(
                    Mistake::new(codes::SYNTAX, key.span, format!("`{}` is taken for a key", key.key_text()))
                        .help(help),
                );
                return None;
            }
            Some((At { value: key.key_text().to_owned(), span: key.span }, T::decode(value, mistakes)?))
        };
        Some(Self(entries.iter().filter_map(entry).collect()))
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

/// A mapping of any of a choice's keys, in the order written.
#[derive(Clone, Debug)]
pub struct Steps<T>(pub Vec<At<T>>);

impl<T: Choice> Decode for Steps<T> {
    fn decode(node: &Node, mistakes: &mut Mistakes) -> Option<Self> {
        check_keys(node, &[T::KEYS], mistakes)?;
        let step = |(key, value): &(Node, Node)| {
            Some(At { value: T::decode_entry(key.key_text(), value, mistakes)?, span: key.span })
        };
        Some(Self(node.entries().unwrap_or_default().iter().filter_map(step).collect()))
    }

    fn encode(&self) -> Node {
        Node::map(self.0.iter().map(|step| step.encode_entry()).collect(), Span::default())
    }

    fn json_schema() -> Json {
        object_schema(&[T::KEYS])
    }
}

/// Keys of a `T` that are laid over others before they are read.
#[derive(Clone, Debug)]
pub struct Overlay<T>(Vec<(Node, Node)>, PhantomData<T>);

impl<T: Decode> Overlay<T> {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Both overlays were checked when they were decoded, so their mistakes are not reported again.
    pub fn over(&self, base: &Self) -> T {
        let merged = Node::map(self.0.iter().chain(&base.0).cloned().collect(), Span::default());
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
        Some(Self(Vec::new(), PhantomData))
    }
}
