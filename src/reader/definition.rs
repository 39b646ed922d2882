//! What the `protocol` and `metaData` in force say about how to read a table.

use std::sync::Arc;

use crate::protocol::actions::{Metadata, PartitionValues};
use crate::protocol::features::{self, Feature, MappingMode, Protocol};
use crate::protocol::schema::same_name;
use crate::protocol::{DataType, Field, Schema, Value, is_enabled, keys, partition, widening};

#[derive(Clone, Debug, PartialEq)]
pub struct SnapshotDefinition {
    pub protocol: Protocol,
    pub metadata: Arc<Metadata>,
    pub schema: Schema,
    /// `None` unless the protocol supports column mapping, whatever the property says.
    pub mapping: MappingMode,
    /// The positions in the schema of the partition columns.
    pub partition_columns: Vec<usize>,
    supported: Vec<&'static Feature>,
}

/// The name under which a preview feature was ratified unchanged. Any other name stays as it is.
pub fn ratified_name(name: &str) -> &str {
    let previewed = [&features::TYPE_WIDENING, &features::VARIANT_TYPE, &features::VARIANT_SHREDDING];
    name.strip_suffix("-preview")
        .filter(|stem| previewed.iter().any(|known| known.name == *stem))
        .unwrap_or(name)
}

/// An entry of `delta.typeChanges`.
pub struct TypeChange {
    pub from: DataType,
    pub to: DataType,
    /// `element`, `key` and `value` steps, dotted; empty for the field itself.
    pub path: String,
}

impl SnapshotDefinition {
    /// Fails if the schema does not parse.
    pub fn new(protocol: Protocol, metadata: Arc<Metadata>) -> Result<Self, String> {
        let schema = Schema::parse(&metadata.schema_string)?;
        let mut names = protocol.features();
        names.extend(protocol.features_for_readers());
        let supported: Vec<_> = names.iter().filter_map(|name| features::find(ratified_name(name))).collect();
        let mapping = MappingMode::of(&metadata.configuration)
            .filter(|_| supported.contains(&&features::COLUMN_MAPPING))
            .unwrap_or(MappingMode::None);
        let partition_columns =
            metadata.partition_columns.iter().filter_map(|name| schema.index_of(name)).collect();
        Ok(Self { protocol, metadata, schema, mapping, partition_columns, supported })
    }

    /// Whether the protocol lists or implies the feature, under its ratified or its preview name.
    pub fn supports(&self, feature: &Feature) -> bool {
        self.supported.iter().any(|supported| supported.name == feature.name)
    }

    /// Whether the feature is supported, and switched on if it has a property.
    pub fn is_active(&self, feature: &Feature) -> bool {
        self.supports(feature)
            && feature.property.is_none_or(|key| is_enabled(&self.metadata.configuration, key))
    }

    pub fn property(&self, key: &str) -> Option<&str> {
        self.metadata.configuration.get(key).map(String::as_str)
    }

    /// The name that data files, statistics and partition values use for a field.
    pub fn stored_name<'a>(&self, field: &'a Field) -> &'a str {
        if self.mapping == MappingMode::None { &field.name } else { field.physical_name() }
    }

    pub fn partition_fields(&self) -> impl Iterator<Item = &Field> {
        self.partition_columns.iter().map(|index| &self.schema.fields[*index])
    }

    /// A file's entry for a partition column, if it has one.
    pub(crate) fn partition_text<'a>(
        &self,
        field: &Field,
        values: &'a PartitionValues,
    ) -> Option<Option<&'a str>> {
        let name = self.stored_name(field);
        let ignoring_case = || values.iter().find(|(key, _)| same_name(key, name)).map(|(_, text)| text);
        values.get(name).or_else(ignoring_case).map(Option::as_deref)
    }

    /// A file's value for a partition column. A timestamp without a zone is taken as UTC.
    pub fn partition_value(&self, field: &Field, values: &PartitionValues) -> Result<Value, String> {
        let text = self.partition_text(field, values).flatten();
        partition::from_text(text, &field.data_type).map_err(|expected| {
            format!(
                "the partition value `{}` of `{}` is not {expected}",
                text.unwrap_or_default(),
                field.name
            )
        })
    }

    /// The names that occur again in their struct, ignoring case.
    pub(crate) fn repeated_names(&self) -> Vec<&str> {
        let structs = self.schema.all_fields().into_iter().flat_map(|field| field.data_type.structs());
        let mut repeated = Vec::new();
        for schema in structs.chain([&self.schema]) {
            let mut seen = foldhash::HashSet::default();
            repeated.extend(schema.names().filter(|name| !seen.insert(name.to_lowercase())));
        }
        repeated
    }

    /// Whether type widening, as the protocol lists it, lets one type become another.
    pub(crate) fn widens(&self, from: &DataType, to: &DataType) -> bool {
        let is_preview =
            self.protocol.writer_features.iter().flatten().any(|name| name == "typeWidening-preview");
        if is_preview { widening::is_preview_widening(from, to) } else { widening::is_widening(from, to) }
    }

    /// The type changes that a field records. Fails on one that type widening does not allow.
    pub(crate) fn type_changes(&self, field: &Field) -> Result<Vec<TypeChange>, String> {
        let Some(changes) = field.metadata.get(keys::TYPE_CHANGES) else { return Ok(Vec::new()) };
        let read = |change: &serde_json::Value| {
            let named = |key| {
                DataType::from_name(change[key].as_str().ok_or(format!("a change lacks `{key}`"))?)
                    .map_err(String::from)
            };
            let (from, to) = (named("fromType")?, named("toType")?);
            if !self.widens(&from, &to) {
                return Err(format!("{from} to {to} is not a widening"));
            }
            Ok(TypeChange { from, to, path: change["fieldPath"].as_str().unwrap_or_default().to_owned() })
        };
        changes.as_array().ok_or("it is not a list")?.iter().map(read).collect()
    }
}
