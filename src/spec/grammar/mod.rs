//! The keys of the spec language. Each doc comment here is also the editor's help for its key.

mod columns;
mod commits;
mod reads;
mod tamper;
mod upkeep;
mod write;

use std::num::NonZeroU32;

use serde_json::{Value as Json, json};

pub use columns::*;
pub use commits::*;
pub use reads::*;
pub use tamper::*;
pub use upkeep::*;
pub use write::*;

use super::decode::{Decode, Entries, Overlay, record, words, wrong_kind};
use super::{At, Mistake, Mistakes, Node, scalars};
use crate::diagnostic::codes::spec as codes;
use crate::suite::format::Level;

record! {
    /// One table, with its templates expanded.
    pub struct Spec {
        /// The table's folder: letters, digits, `_` and `-`. Default: the file's stem.
        pub name: Option<At<String>>,
        /// One sentence: what a correct reader does here.
        pub description: Option<String>,
        /// The ids of the protocol requirements that the table exercises.
        pub covers: Vec<At<String>>,
        /// Free labels, for selecting tables.
        pub tags: Vec<String>,
        /// The URL of the bug report that inspired the table.
        pub source: Option<String>,
        /// The columns, in order: `name: type`.
        pub schema: At<ColumnSpecs>,
        /// The partition columns.
        pub partition_by: Vec<At<String>>,
        /// The clustering columns.
        pub cluster_by: Vec<At<String>>,
        /// Table properties, written as given.
        pub properties: PropertyEntries,
        /// Table features beyond those that the types, properties and steps imply.
        pub features: Vec<At<FeatureName>>,
        /// The protocol of version 0. Default: the lowest that serves, and at least (1, 2).
        pub protocol: Option<At<ProtocolVersions>>,
        /// How the bytes look. These options never change the rows.
        pub write: Overlay<Write>,
        /// The history. The Nth commit is version N, counting from 0.
        pub commits: At<Commits>,
        /// Edits to the table's files, made after the last commit.
        pub tamper: Vec<At<Tamper>>,
        /// The error that a read of the latest version must give.
        pub invalid: Option<At<String>>,
        /// The warning and error codes that `dat validate` must give.
        pub diagnostics: Vec<At<String>>,
        /// How firmly the protocol demands the answers: the default for the table's checks.
        pub level: Option<Level>,
        /// An error is as good as the right rows: the default for the table's checks.
        pub may_refuse: bool,
        /// Further questions for readers.
        pub reads: Vec<At<Read>>,
        /// Columns to filter on at the edges of each data file's bounds.
        pub probes: Vec<At<String>>,
        /// The versions that get a full read: `all` (the default up to 20 commits), `latest` or a list.
        pub versions: Option<Versions>,
        /// One table for each combination of these lists of values.
        pub matrix: Entries<Vec<Node>>,
        /// Values for templates.
        pub vars: Entries<Node>,
    }
}

impl Spec {
    /// The spec as a document again, less what it need not say.
    pub fn to_node(&self) -> Node {
        self.encode()
    }
}

record! {
    pub struct ProtocolVersions {
        /// `minReaderVersion`.
        pub reader: Option<NonZeroU32>,
        /// `minWriterVersion`.
        pub writer: Option<NonZeroU32>,
    }
}

words! {
    pub enum FeatureKind { "reader" => Reader, "writer" => Writer, }
}

record! {
    pub struct UnknownFeature {
        /// The name of a feature that the protocol does not define.
        pub name: String,
        /// Whether readers must implement it too, or only writers.
        pub kind: FeatureKind,
    }
}

/// A feature by name. One that the protocol does not define says whom it binds.
#[derive(Clone, Debug)]
pub struct FeatureName {
    pub name: String,
    pub kind: Option<FeatureKind>,
}

impl Decode for FeatureName {
    fn decode(node: &Node, mistakes: &mut Mistakes) -> Option<Self> {
        match node.text() {
            Some(name) => Some(Self { name: name.to_owned(), kind: None }),
            None => UnknownFeature::decode(node, mistakes)
                .map(|feature| Self { name: feature.name, kind: Some(feature.kind) }),
        }
    }

    fn encode(&self) -> Node {
        self.kind.map_or_else(
            || self.name.encode(),
            |kind| UnknownFeature { name: self.name.clone(), kind }.encode(),
        )
    }

    fn json_schema() -> Json {
        let known = crate::protocol::features::ALL.map(|feature| feature.name);
        json!({"anyOf": [{"enum": known}, {"type": "string"}, UnknownFeature::json_schema()]})
    }
}

/// Table properties. A boolean is in lower case however YAML spelt it, as not every reader takes `True`.
#[derive(Clone, Debug)]
pub struct PropertyEntries(Entries<At<String>>);

impl std::ops::Deref for PropertyEntries {
    type Target = [(At<String>, At<String>)];

    fn deref(&self) -> &Self::Target {
        &self.0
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
        Entries::<At<String>>::json_schema()
    }

    fn absent() -> Option<Self> {
        Some(Self(Entries(Vec::new())))
    }
}

/// An expression in the SQL subset.
#[derive(Clone, Debug)]
pub struct Sql(pub String);

impl Decode for Sql {
    fn decode(node: &Node, mistakes: &mut Mistakes) -> Option<Self> {
        match (node.text(), node.plain_text()) {
            (Some(sql), _) => Some(Self(sql.to_owned())),
            (None, Some("null" | "Null" | "NULL")) => Some(Self("NULL".to_owned())),
            _ => wrong_kind("an expression", node, mistakes),
        }
    }

    fn encode(&self) -> Node {
        self.0.encode()
    }

    fn json_schema() -> Json {
        json!({"type": ["string", "number", "boolean", "null"]})
    }
}

/// A time, as milliseconds since 1970.
#[derive(Clone, Copy, Debug)]
pub struct Time(pub i64);

impl Decode for Time {
    fn decode(node: &Node, mistakes: &mut Mistakes) -> Option<Self> {
        let micros = crate::protocol::time::parse_timestamp(node.key_text()).map(|clock| clock.instant());
        let micros = micros.or_else(|| wrong_kind("a time such as 2024-01-31T09:30:00Z", node, mistakes))?;
        if micros % 1000 != 0 {
            mistakes.add(Mistake::new(
                codes::COMMIT_TIME,
                node.span,
                "the Delta log keeps times in whole milliseconds",
            ));
        }
        Some(Self(micros.div_euclid(1000)))
    }

    fn encode(&self) -> Node {
        Node::word(&crate::protocol::Value::Timestamp(self.0 * 1000).to_string())
    }

    fn json_schema() -> Json {
        json!({"type": "string", "pattern": "^[0-9]{4}-[0-9]{2}-[0-9]{2}"})
    }
}

/// The JSON Schema that lets an editor complete and check a spec.
pub fn json_schema() -> Json {
    let mut schema = json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "Spec",
        "description": "The story of one Delta table: its columns, its commits, and what a reader is asked.",
    });
    for (key, value) in Spec::json_schema().as_object().into_iter().flatten() {
        schema[key] = value.clone();
    }
    schema["patternProperties"] = json!({"^x-": {"description": "Ignored: a home for anchors."}});
    schema["definitions"] = json!({
        "template": {"type": "string", "pattern": "\\{[{%]"},
        "commits": Commits::definition(),
    });
    schema
}
