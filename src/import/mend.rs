//! Makes a definition under which rows can be read out of a protocol and metadata that readers must refuse.

use std::sync::Arc;

use super::commit_file::read_lines;
use super::replay::LenientReplay;
use crate::error::Result;
use crate::protocol::actions::{Action, Format, Metadata};
use crate::protocol::arrow_types::{VariantStructs, delta_schema_of};
use crate::protocol::features::named::FeatureReach;
use crate::protocol::features::{self, LISTING_READER, LISTING_WRITER, MappingMode, Protocol, named};
use crate::protocol::schema::same_name;
use crate::protocol::{DataType, Field, Properties, Schema, keys};
use crate::reader::{ReadError, SnapshotDefinition, StoredTable, open_data_file, readable_definition};

/// The definition as the log has it, unless a reader must refuse that.
pub fn strict_definition(replay: &LenientReplay) -> Result<SnapshotDefinition, ReadError> {
    readable_definition(replay.state.protocol.clone(), replay.metadata(), false)
}

/// The nearest definition that can be read. `stand_in` takes the place of metadata that has no schema.
///
/// It still fails where the table is sound and it is dat that falls short, as with a geometry column.
pub fn mended_definition(
    replay: &LenientReplay,
    stand_in: &Metadata,
) -> Result<SnapshotDefinition, ReadError> {
    let mut metadata = replay.metadata().map_or_else(|| stand_in.clone(), Arc::unwrap_or_clone);
    let mut schema = match Schema::parse(&metadata.schema_string) {
        Ok(schema) => schema,
        Err(_) => Schema::parse(&stand_in.schema_string).unwrap_or_default(),
    };
    drop_repeated_fields(&mut schema);
    metadata.format.provider = "parquet".to_owned();
    metadata.partition_columns.retain(|name| schema.field(name).is_some());
    if MappingMode::of(&metadata.configuration).is_none() {
        metadata.configuration.remove(keys::MAPPING_MODE);
    }
    let is_mapped = MappingMode::of(&metadata.configuration) != Some(MappingMode::None);
    let mut unused_id = schema.all_fields().into_iter().filter_map(Field::mapping_id).max().unwrap_or(0);
    schema.for_each_field_mut(&mut |field| {
        field.metadata.shift_remove(keys::TYPE_CHANGES);
        if is_mapped {
            unused_id = unused_id.saturating_add(1);
            field
                .metadata
                .insert(keys::MAPPING_ID.to_owned(), field.mapping_id().unwrap_or(unused_id).into());
            field.metadata.insert(keys::MAPPING_PHYSICAL_NAME.to_owned(), field.physical_name().into());
        }
    });
    metadata.schema_string = schema.to_json().to_string();

    let protocol = match &replay.state.protocol {
        Some(protocol) => mended_protocol(protocol),
        None if is_mapped => legacy_protocol(2, 5),
        None => legacy_protocol(1, 2),
    };
    readable_definition(Some(protocol), Some(Arc::new(metadata)), false)
}

fn drop_repeated_fields(schema: &mut Schema) {
    for mut field in std::mem::take(&mut schema.fields) {
        if !schema.names().any(|name| same_name(name, &field.name)) {
            for inner in field.data_type.structs_mut() {
                drop_repeated_fields(inner);
            }
            schema.fields.push(field);
        }
    }
}

fn legacy_protocol(min_reader_version: i32, min_writer_version: i32) -> Protocol {
    Protocol { min_reader_version, min_writer_version, reader_features: None, writer_features: None }
}

/// The features for whose sake alone a reader that is given the table's path must refuse it.
pub fn refused_features(protocol: &Protocol) -> Vec<String> {
    let mut refused = Vec::new();
    for name in protocol.features_for_readers() {
        let is_unknown = features::find(&name).is_none() && named::find(&name).is_none();
        if is_unknown || keeps_commits_elsewhere(&name) {
            refused.push(name);
        }
    }
    refused
}

/// Whether a feature lets a catalog or a coordinator hold the latest commits.
pub fn keeps_commits_elsewhere(feature: &str) -> bool {
    feature == features::CATALOG_MANAGED.name
        || named::find(feature).is_some_and(|named| named.reach == FeatureReach::Commits)
}

fn mended_protocol(logged: &Protocol) -> Protocol {
    let mut protocol = logged.clone();
    let refused = refused_features(logged);
    for names in [&mut protocol.reader_features, &mut protocol.writer_features].into_iter().flatten() {
        names.retain(|name| !refused.contains(name));
    }
    protocol.min_reader_version = protocol.min_reader_version.clamp(1, LISTING_READER);
    if protocol.min_reader_version == LISTING_READER {
        protocol.min_writer_version = LISTING_WRITER;
        protocol.reader_features.get_or_insert_default();
        protocol.writer_features.get_or_insert_default();
    }
    protocol
}

/// The same definition without any `not null`, under which files that break one can be read.
pub fn allowing_nulls(definition: &SnapshotDefinition) -> SnapshotDefinition {
    let mut loose = definition.clone();
    loose.schema.for_each_field_mut(&mut |field| {
        field.nullable = true;
        allow_null_items(&mut field.data_type);
    });
    loose
}

fn allow_null_items(data_type: &mut DataType) {
    if let DataType::Array { element: item, contains_null: allows_null }
    | DataType::Map { value: item, value_contains_null: allows_null, .. } = data_type
    {
        *allows_null = true;
        allow_null_items(item);
    }
}

/// Metadata for a version that may have no schema: the latest that has one, or else what a data file shows.
pub fn stand_in_metadata(table: &StoredTable, replay: &LenientReplay, version: u64) -> Result<Metadata> {
    if let Some(metadata) = replay.metadata().filter(|metadata| has_schema(metadata)) {
        return Ok(Arc::unwrap_or_clone(metadata));
    }
    for (number, _) in table.listing.commits.range(..=version).rev() {
        for action in read_lines(table, *number)?.into_iter().flat_map(|line| line.actions) {
            if let Action::MetaData(metadata) = action
                && has_schema(&metadata)
            {
                return Ok(Arc::unwrap_or_clone(metadata));
            }
        }
    }

    let mut schema = schema_of_a_data_file(table, replay)?;
    let mut partition_columns = Vec::new();
    if let Some(add) = replay.state.files.values().next() {
        partition_columns.extend(add.partition_values.keys().cloned());
    }
    for name in &partition_columns {
        if schema.field(name).is_none() {
            schema.fields.push(Field::new(name, DataType::String));
        }
    }
    Ok(Metadata {
        id: String::new(),
        name: None,
        description: None,
        format: Format { provider: "parquet".to_owned(), options: Properties::new() },
        schema_string: schema.to_json().to_string(),
        partition_columns,
        configuration: Properties::new(),
        created_time: None,
    })
}

/// Whether the metadata has a schema that can be parsed.
pub fn has_schema(metadata: &Metadata) -> bool {
    Schema::parse(&metadata.schema_string).is_ok()
}

/// The columns of the first live file that can be opened. If there is none, one column stands in.
fn schema_of_a_data_file(table: &StoredTable, replay: &LenientReplay) -> Result<Schema> {
    for add in replay.state.files.values() {
        match open_data_file(&table.store, &add.path) {
            Ok(file) => {
                if let Ok(schema) = delta_schema_of(file.fields(), VariantStructs::ByShape) {
                    return Ok(schema);
                }
            }
            Err(ReadError::Table(_)) => {}
            Err(ReadError::Other(error)) => return Err(error),
        }
    }
    Ok(Schema::new(vec![Field::new("unknown", DataType::Long)]))
}
