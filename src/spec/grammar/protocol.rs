//! `protocol`, `features` and `properties`.

use std::num::NonZeroU32;

use serde_json::{Value as Json, json};

use crate::protocol::properties;
use crate::spec::decode::{Decode, Entries, record, words};
use crate::spec::{At, Mistakes, Node, scalars};

record! {
    /// The protocol versions that a spec asks for.
    pub struct ProtocolVersions {
        /// The table's `minReaderVersion`.
        pub reader: Option<NonZeroU32>,
        /// The table's `minWriterVersion`.
        pub writer: Option<NonZeroU32>,
    }
}

words! {
    /// Whether a table feature binds both readers and writers, or only writers.
    pub enum FeatureKind { "reader" => Reader, "writer" => Writer, }
}

record! {
    /// The long form of a table feature, for one that dat does not know.
    pub struct UnknownFeature {
        /// The name of a feature that the protocol does not define.
        pub name: String,
        /// `reader` (the default) if both readers and writers must support the feature, and `writer` if only
        /// writers must.
        pub kind: FeatureKind,
    }
}

/// A table feature that a spec names.
#[derive(Clone, Debug)]
pub struct FeatureName {
    pub name: String,
    /// It is given only in the long form, for a feature that the protocol does not define.
    pub kind: Option<FeatureKind>,
}

impl Decode for FeatureName {
    fn decode(node: &Node, mistakes: &mut Mistakes) -> Option<Self> {
        if let Some(name) = node.text() {
            return Some(Self { name: name.to_owned(), kind: None });
        }
        let UnknownFeature { name, kind } = UnknownFeature::decode(node, mistakes)?;
        Some(Self { name, kind: Some(kind) })
    }

    fn encode(&self) -> Node {
        match self.kind {
            Some(kind) => UnknownFeature { name: self.name.clone(), kind }.encode(),
            None => self.name.encode(),
        }
    }

    fn json_schema() -> Json {
        let known = crate::protocol::features::ALL.map(|feature| feature.name);
        json!({"anyOf": [{"enum": known}, {"type": "string"}, UnknownFeature::json_schema()]})
    }
}

/// Table properties. A boolean is put in lower case, since not every reader accepts `True`.
#[derive(Clone, Debug)]
pub struct PropertyEntries(Entries<At<String>>);

impl std::ops::Deref for PropertyEntries {
    type Target = [(At<String>, At<String>)];

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl PropertyEntries {
    /// The JSON Schema that `json_schema` refers to. It names Delta's properties, for an editor to offer.
    pub(super) fn definition() -> Json {
        let mut schema = Entries::<At<String>>::json_schema();
        for name in properties::KNOWN {
            let key = format!("delta.{name}");
            let choices = properties::choices(&key)
                .iter()
                .map(|word| scalars::boolean(word).map_or(json!(word), Json::Bool));
            schema["properties"][&key] =
                json!({"type": ["string", "number", "boolean"], "examples": Json::from_iter(choices)});
        }
        schema
    }
}

impl Decode for PropertyEntries {
    fn decode(node: &Node, mistakes: &mut Mistakes) -> Option<Self> {
        let mut properties = Vec::new();
        for (key, value) in Entries::<Node>::decode(node, mistakes)?.0 {
            let Some(mut text) = At::<String>::decode(&value, mistakes) else { continue };
            if let Some(flag) = value.plain_text().and_then(scalars::boolean) {
                text.value = flag.to_string();
            }
            properties.push((key, text));
        }
        Some(Self(Entries(properties)))
    }

    fn encode(&self) -> Node {
        self.0.encode()
    }

    fn is_absent(&self) -> bool {
        self.is_empty()
    }

    fn json_schema() -> Json {
        json!({"$ref": "#/definitions/properties"})
    }

    fn absent() -> Option<Self> {
        Some(Self(Entries(Vec::new())))
    }
}
