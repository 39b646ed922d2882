//! What is in force at a version: the protocol, the metadata and the clustering columns.

use std::sync::{Arc, OnceLock};

use serde::Deserialize;

use super::data::RowRules;
use super::stats::Columns;
use crate::protocol::actions::{Action, Metadata};
use crate::protocol::features::{Feature, Protocol};
use crate::protocol::{DataType, Schema, keys};
use crate::reader::SnapshotDefinition;

/// Each part is `None` while it is unknown, and the rules that need it are then skipped.
#[derive(Clone, Default)]
pub struct TableContext {
    pub protocol: Option<Protocol>,
    pub metadata: Option<Arc<Metadata>>,
    /// Paths of stored names.
    pub clustering: Vec<Vec<String>>,
    pub shape: Option<Arc<Shape>>,
}

/// A definition that parsed, and what the rules derive from it.
pub struct Shape {
    pub definition: SnapshotDefinition,
    pub stats_columns: Columns,
    pub unwritable_void: Option<&'static str>,
    relaxed: OnceLock<Arc<SnapshotDefinition>>,
    row_rules: OnceLock<RowRules>,
}

impl TableContext {
    /// The context after some actions. It is the same `Arc` if they change nothing.
    pub fn after<'a>(self: &Arc<Self>, actions: impl IntoIterator<Item = &'a Action>) -> Arc<Self> {
        let mut next = self.clone();
        for action in actions {
            match action {
                Action::Protocol(protocol) => Arc::make_mut(&mut next).protocol = Some(protocol.clone()),
                Action::MetaData(metadata) => Arc::make_mut(&mut next).metadata = Some(metadata.clone()),
                Action::DomainMetadata(domain) if domain.domain == keys::CLUSTERING_DOMAIN => {
                    let columns = clustering_columns(&domain.configuration).filter(|_| !domain.removed);
                    Arc::make_mut(&mut next).clustering = columns.unwrap_or_default();
                }
                _ => {}
            }
        }
        if !Arc::ptr_eq(self, &next) && (self.protocol != next.protocol || self.metadata != next.metadata) {
            let parts = next.protocol.clone().zip(next.metadata.clone());
            let definition =
                parts.and_then(|(protocol, metadata)| SnapshotDefinition::new(protocol, metadata).ok());
            Arc::make_mut(&mut next).shape = definition.map(|definition| Arc::new(Shape::new(definition)));
        }
        next
    }

    pub fn definition(&self) -> Option<&SnapshotDefinition> {
        self.shape.as_ref().map(|shape| &shape.definition)
    }

    pub fn supports(&self, feature: &Feature) -> bool {
        self.definition().is_some_and(|definition| definition.supports(feature))
    }

    /// Whether the feature is known not to be supported.
    pub fn lacks(&self, feature: &Feature) -> bool {
        self.definition().is_some_and(|definition| !definition.supports(feature))
    }

    pub fn is_active(&self, feature: &Feature) -> bool {
        self.definition().is_some_and(|definition| definition.is_active(feature))
    }
}

impl Shape {
    fn new(definition: SnapshotDefinition) -> Self {
        Self {
            stats_columns: Columns::of(&definition),
            unwritable_void: definition.schema.unwritable_void(),
            definition,
            relaxed: OnceLock::new(),
            row_rules: OnceLock::new(),
        }
    }

    /// The definition with everything nullable, under which rows that break `not null` can be read.
    pub fn relaxed(&self) -> &Arc<SnapshotDefinition> {
        fn relax(data_type: &mut DataType) {
            match data_type {
                DataType::Array { element, contains_null } => {
                    *contains_null = true;
                    relax(element);
                }
                DataType::Map { key, value, value_contains_null } => {
                    *value_contains_null = true;
                    relax(key);
                    relax(value);
                }
                _ => {}
            }
        }
        self.relaxed.get_or_init(|| {
            let mut definition = self.definition.clone();
            definition.schema.for_each_field_mut(&mut |field| {
                field.nullable = true;
                relax(&mut field.data_type);
            });
            Arc::new(definition)
        })
    }

    pub fn row_rules(&self) -> &RowRules {
        self.row_rules.get_or_init(|| RowRules::of(self))
    }
}

/// The protocol's example lists names; real tables list paths.
pub fn clustering_columns(configuration: &str) -> Option<Vec<Vec<String>>> {
    #[derive(Deserialize)]
    #[serde(untagged)]
    enum Column {
        Name(String),
        Path(Vec<String>),
    }
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Clustering {
        clustering_columns: Vec<Column>,
    }
    let path = |column| match column {
        Column::Name(name) => vec![name],
        Column::Path(path) => path,
    };
    Some(
        serde_json::from_str::<Clustering>(configuration)
            .ok()?
            .clustering_columns
            .into_iter()
            .map(path)
            .collect(),
    )
}

/// A field, or an element, key or value, at any depth.
pub struct Part<'a> {
    /// Display names, dotted.
    pub name: String,
    /// Stored names, from the root.
    pub stored: Vec<&'a str>,
    pub data_type: &'a DataType,
    /// The field that this is, or else the nearest one around it.
    pub field: &'a crate::protocol::Field,
    /// How many steps into arrays and maps it is from `field`.
    pub depth: usize,
}

/// Every part of the schema, parents first.
pub fn parts(definition: &SnapshotDefinition) -> Vec<Part<'_>> {
    fn fields<'a>(
        schema: &'a Schema,
        parent: Option<&Part<'a>>,
        table: &'a SnapshotDefinition,
        all: &mut Vec<Part<'a>>,
    ) {
        for field in &schema.fields {
            let name = parent.map_or(field.name.clone(), |parent| format!("{}.{}", parent.name, field.name));
            let stored =
                [parent.map_or(&[][..], |parent| &parent.stored), &[table.stored_name(field)]].concat();
            descend(Part { name, stored, data_type: &field.data_type, field, depth: 0 }, table, all);
        }
    }
    fn descend<'a>(part: Part<'a>, table: &'a SnapshotDefinition, all: &mut Vec<Part<'a>>) {
        let mut inside = Vec::new();
        match part.data_type {
            DataType::Struct(schema) => fields(schema, Some(&part), table, &mut inside),
            container => {
                for (step, data_type) in container.children() {
                    let (name, stored) =
                        (format!("{}.{step}", part.name), [&part.stored[..], &[step]].concat());
                    let child = Part { name, stored, data_type, field: part.field, depth: part.depth + 1 };
                    descend(child, table, &mut inside);
                }
            }
        }
        all.push(part);
        all.append(&mut inside);
    }
    let mut all = Vec::new();
    fields(&definition.schema, None, definition, &mut all);
    all
}

impl Part<'_> {
    /// The id that `delta.columnMapping.nested.ids` gives an element, key or value.
    pub fn nested_id(&self) -> Option<i64> {
        let key = self.stored[self.stored.len() - self.depth - 1..].join(".");
        self.field.metadata.get(keys::MAPPING_NESTED_IDS)?.get(key)?.as_i64()
    }

    /// The `fieldPath` that a type change of this part has.
    pub fn field_path(&self) -> String {
        self.stored[self.stored.len() - self.depth..].join(".")
    }
}
