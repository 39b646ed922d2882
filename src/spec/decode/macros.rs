//! The macros with which the grammar declares its types. One declaration gives the type, its decoder, its
//! encoder and its JSON Schema, in which a key's doc comment is the description that editors show.

/// Declares a struct that is written as a mapping, with one key for each field.
///
/// A first line `one_of field: Type;` adds the keys of a `choice!`, of which exactly one must be given. A first
/// line `with field: Type;` adds all the keys of another record, which has neither of these lines itself.
/// With `as "name"` after its name, a large record's JSON Schema only refers to the definition of that name.
macro_rules! record {
    (
        $(#[doc = $about:literal])*
        pub struct $name:ident $(as $definition:literal)? {
            $(one_of $choice:ident: $choice_type:ty;)?
            $(with $part:ident: $part_type:ty;)?
            $($(#[doc = $doc:literal])* pub $field:ident: $type:ty,)*
        }
    ) => {
        $(#[doc = $about])*
        #[derive(Clone, Debug)]
        pub struct $name {
            $(
                /// The one alternative that was given. It is `None` only in a spec that has a mistake.
                pub $choice: Option<$crate::spec::At<$choice_type>>,
            )?
            $(
                /// The keys that this record shares with others.
                pub $part: $part_type,
            )?
            $($(#[doc = $doc])* pub $field: $type,)*
        }

        impl $name {
            const KEYS: &'static [&'static [$crate::spec::decode::Key]] = &[
                $(<$choice_type as $crate::spec::decode::Choice>::KEYS,)?
                $(<$part_type>::KEYS[0],)?
                &[$($crate::spec::decode::Key::new::<$type>(stringify!($field), &[$($doc),*])),*],
            ];

            fn decode_keys(
                record: &$crate::spec::decode::RecordDecoder,
                mistakes: &mut $crate::spec::Mistakes,
            ) -> Option<Self> {
                // Every key is decoded before any `?`, so that the mistakes of all of them are noted.
                $(let $choice = record.one_of::<$choice_type>(mistakes);)?
                $(let $part = <$part_type>::decode_keys(record, mistakes);)?
                $(let $field = record.field::<$type>(stringify!($field), mistakes);)*
                Some(Self { $($choice,)? $($part: $part?,)? $($field: $field?,)* })
            }
        }

        impl $crate::spec::decode::Decode for $name {
            fn decode(node: &$crate::spec::Node, mistakes: &mut $crate::spec::Mistakes) -> Option<Self> {
                let record = $crate::spec::decode::RecordDecoder::new(node, Self::KEYS, mistakes)?;
                Self::decode_keys(&record, mistakes)
            }

            fn encode(&self) -> $crate::spec::Node {
                let mut entries = Vec::new();
                $(entries.extend(self.$choice.as_deref().map($crate::spec::decode::Choice::encode_entry));)?
                $(entries.extend_from_slice(self.$part.encode().entries().unwrap_or_default());)?
                $(entries.extend($crate::spec::decode::encode_field(stringify!($field), &self.$field));)*
                $crate::spec::Node::map(entries, Default::default())
            }

            fn json_schema() -> serde_json::Value {
                let definition: Option<&str> = None $(.or(Some($definition)))?;
                match definition {
                    Some(name) => serde_json::json!({"$ref": format!("#/definitions/{name}")}),
                    None => $crate::spec::decode::object_schema(Self::KEYS),
                }
            }
        }
    };
}

/// Declares an enum in which each variant is written as a key with a value, such as `delete: id = 1`.
///
/// `or "where"` after a variant lets its value also be written as `{where: VALUE}`. A last line
/// `; "sql" => read` adds a key whose text the function `read` turns into any of the variants.
macro_rules! choice {
    (
        $(#[doc = $about:literal])*
        pub enum $name:ident {
            $($(#[doc = $doc:literal])* $key:literal => $variant:ident($type:ty) $(or $inner_key:literal)?,)*
            $(; $(#[doc = $text_doc:literal])* $text_key:literal => $read:path,)?
        }
    ) => {
        $(#[doc = $about])*
        #[derive(Clone, Debug)]
        pub enum $name { $($(#[doc = $doc])* $variant($type),)* }

        impl $crate::spec::decode::Choice for $name {
            const KEYS: &'static [$crate::spec::decode::Key] = &[$(
                $crate::spec::decode::Key::alternative::<$type>($key, &[$($doc),*])$(.or_under($inner_key))?,
            )* $($crate::spec::decode::Key::alternative::<String>($text_key, &[$($text_doc),*]))?];

            fn decode_entry(
                key: &str,
                value: &$crate::spec::Node,
                mistakes: &mut $crate::spec::Mistakes,
            ) -> Option<Self> {
                match key {
                    $($key => {
                        $(let value = $crate::spec::decode::unwrapped(value, $inner_key, mistakes)?;)?
                        $crate::spec::decode::with_example::<$type>(key, value, &[Self::KEYS], mistakes)
                            .map(Self::$variant)
                    })*
                    $($text_key => {
                        let text = $crate::spec::decode::with_example(key, value, &[Self::KEYS], mistakes)?;
                        mistakes.keep($read(&text))
                    })?
                    _ => None,
                }
            }

            fn encode_entry(&self) -> ($crate::spec::Node, $crate::spec::Node) {
                use $crate::spec::decode::Decode;
                match self {
                    $(Self::$variant(value) => ($crate::spec::Node::word($key), value.encode()),)*
                }
            }
        }
    };
}

/// Declares an enum in which each variant is written as one word. The first variant is the default.
///
/// The form `words!(impl Type { .. })` gives words to an enum that is declared elsewhere.
macro_rules! words {
    (
        $(#[doc = $about:literal])*
        pub enum $name:ident { $first_word:literal => $first:ident, $($word:literal => $variant:ident,)* }
    ) => {
        $(#[doc = $about])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub enum $name { #[default] $first, $($variant,)* }

        $crate::spec::decode::words!(impl $name { $first_word => $first, $($word => $variant,)* });
    };
    (impl $name:ty { $($word:literal => $variant:ident,)* }) => {
        impl $crate::spec::decode::Decode for $name {
            fn decode(node: &$crate::spec::Node, mistakes: &mut $crate::spec::Mistakes) -> Option<Self> {
                $crate::spec::decode::decode_word(node, &[$(($word, Self::$variant)),*], mistakes)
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

pub(in crate::spec) use {choice, record, words};
