//! Masks a version's protocol, schema and clustering columns.

use std::sync::Arc;

use serde_json::{Map, Value as Json, json};

use super::TableMask;
use super::columns::NumberedVersion;
use super::rules::RuleKind;
use crate::error::{Error, Result};
use crate::import::trim::{OWN_NAME_LEFT_OUT, stored_clustering_paths};
use crate::protocol::actions::{Format, Metadata};
use crate::protocol::features::{self, Protocol, named};
use crate::protocol::lengths::DECLARED_TYPE_KEY;
use crate::protocol::user_defined::CLASS_KEYS;
use crate::protocol::{DataType, Field, Properties, Schema, UserDefinedType, keys};
use crate::reader::SnapshotDefinition;

impl TableMask {
    /// The masked definition. It has only the columns that are kept.
    pub(super) fn definition(&mut self, numbered: NumberedVersion) -> Result<SnapshotDefinition> {
        let version = numbered.version;
        let logged = &version.definition.metadata;
        if logged.name.is_some() || logged.description.is_some() || !logged.format.options.is_empty() {
            self.notes.of_table(OWN_NAME_LEFT_OUT);
        }
        let mut schema = self.fields(version.schema());
        for (position, masked) in schema.fields.iter_mut().enumerate() {
            self.add_rules(position, numbered, masked);
        }
        let metadata = Metadata {
            id: String::new(),
            name: None,
            description: None,
            format: Format { provider: "parquet".to_owned(), options: Properties::new() },
            // Nothing reads this text, and for a wide table it is slow to write and to parse.
            schema_string: Schema::default().to_json().to_string(),
            partition_columns: version
                .definition
                .partition_fields()
                .map(|field| self.name(&field.name))
                .collect(),
            configuration: self.properties(numbered),
            created_time: None,
        };
        let mut masked =
            SnapshotDefinition::new(self.protocol(&version.definition.protocol), Arc::new(metadata))
                .map_err(|cause| Error::internal(format!("the masked schema is malformed: {cause}")))?;
        for field in version.definition.partition_fields() {
            masked.partition_columns.extend(version.schema().index_of(&field.name));
        }
        masked.schema = schema;
        Ok(masked)
    }

    /// A feature that dat has never heard of may be named after its maker.
    pub(super) fn protocol(&mut self, protocol: &Protocol) -> Protocol {
        Protocol {
            min_reader_version: protocol.min_reader_version,
            min_writer_version: protocol.min_writer_version,
            reader_features: protocol.reader_features.as_deref().map(|names| self.features(names)),
            writer_features: protocol.writer_features.as_deref().map(|names| self.features(names)),
        }
    }

    fn features(&mut self, names: &[String]) -> Vec<String> {
        let mut masked = Vec::new();
        for name in names {
            let is_known = features::find(name).is_some() || named::find(name).is_some();
            masked.push(if is_known { name.clone() } else { self.labels.replace(name) });
        }
        masked
    }

    /// The configuration of the clustering domain, which names columns as data files do.
    pub(super) fn clustering(&mut self, configuration: &str) -> String {
        let Some(mut paths) = stored_clustering_paths(configuration) else { return String::new() };
        for name in paths.iter_mut().flatten() {
            *name = self.name(name);
        }
        json!({"clusteringColumns": paths}).to_string()
    }

    fn fields(&mut self, schema: &Schema) -> Schema {
        let mut fields = Vec::with_capacity(schema.fields.len());
        for field in &schema.fields {
            let mut masked = Field {
                name: self.name(&field.name),
                data_type: self.data_type(&field.data_type),
                nullable: field.nullable,
                metadata: self.column_metadata(field),
            };
            masked.set_length_limits(&field.length_limits());
            fields.push(masked);
        }
        Schema::new(fields)
    }

    fn data_type(&mut self, data_type: &DataType) -> DataType {
        match data_type {
            DataType::Struct(schema) => DataType::Struct(self.fields(schema)),
            DataType::Array { element, contains_null } => {
                DataType::Array { element: self.data_type(element).into(), contains_null: *contains_null }
            }
            DataType::Map { key, value, value_contains_null } => DataType::Map {
                key: self.data_type(key).into(),
                value: self.data_type(value).into(),
                value_contains_null: *value_contains_null,
            },
            DataType::UserDefined(defined) if **defined != UserDefinedType::vector() => {
                let mut classes = Map::new();
                for key in CLASS_KEYS {
                    if let Some(class) = defined.classes.get(key) {
                        classes.insert(key.to_owned(), self.free_json(class));
                    }
                }
                let sql_type = self.data_type(&defined.sql_type);
                DataType::UserDefined(Box::new(UserDefinedType { classes, sql_type }))
            }
            DataType::Opaque(name) => DataType::Opaque(self.labels.replace(name)),
            other => other.clone(),
        }
    }

    /// All but the rules, which only a column can have, and the limits of strings.
    fn column_metadata(&mut self, field: &Field) -> Map<String, Json> {
        let mut metadata = Map::new();
        for (key, value) in &field.metadata {
            let masked = match key.as_str() {
                keys::GENERATION_EXPRESSION | keys::DEFAULT | keys::INVARIANTS => continue,
                keys::MAPPING_NESTED_IDS | DECLARED_TYPE_KEY => continue,
                keys::COMMENT => self.free_json(value),
                keys::MAPPING_PHYSICAL_NAME => json!(self.name(field.physical_name())),
                keys::MAPPING_ID => json!(field.mapping_id()),
                keys::TYPE_CHANGES => json!([]),
                // The rows list their own values, which are no longer on the column's steps.
                keys::IDENTITY_START | keys::IDENTITY_STEP | keys::IDENTITY_HIGH_WATER_MARK => json!(1),
                keys::IDENTITY_ALLOW_EXPLICIT => json!(value.as_bool()),
                _ => {
                    metadata.insert(self.labels.replace(key), self.free_json(value));
                    continue;
                }
            };
            metadata.insert(key.clone(), masked);
        }
        metadata
    }

    fn add_rules(&mut self, position: usize, version: NumberedVersion, masked: &mut Field) {
        let column = &version.version.schema().fields[position];
        for (key, kind) in
            [(keys::GENERATION_EXPRESSION, RuleKind::Generated), (keys::DEFAULT, RuleKind::Default)]
        {
            if let Some(sql) = column.metadata_text(key)
                && let Some(sql) = self.rule(sql, kind, Some(version.column(position)), version)
            {
                masked.metadata.insert(key.to_owned(), json!(sql));
            }
        }
        if let Some(invariant) = column.invariant()
            && let Some(sql) = self.rule(&invariant.unwrap_or_default(), RuleKind::Condition, None, version)
        {
            let wrapped = json!({"expression": {"expression": sql}}).to_string();
            masked.metadata.insert(keys::INVARIANTS.to_owned(), json!(wrapped));
        }
    }

    /// JSON that means nothing to Delta, with its keys, strings and numbers replaced.
    fn free_json(&mut self, json: &Json) -> Json {
        match json {
            Json::Null | Json::Bool(_) => json.clone(),
            Json::Number(number) => json!(number.as_i64().map_or(0, |whole| self.loose_values.long(whole))),
            Json::String(text) => json!(self.labels.replace(text)),
            Json::Array(items) => items.iter().map(|item| self.free_json(item)).collect(),
            Json::Object(members) => members
                .iter()
                .map(|(key, member)| (self.labels.replace(key), self.free_json(member)))
                .collect(),
        }
    }
}
