//! Actions as the rows of a Parquet checkpoint.

use std::sync::Arc;

use arrow::array::{Array, AsArray, StructArray};
use arrow::error::ArrowError;
use rayon::prelude::*;

use crate::encode::stats::{self, StatsColumns};
use crate::model::rows::{BATCH_ROWS, LazyRows};
use crate::model::{BuildError, Change};
use crate::protocol::actions::{Action, Add, Remove};
use crate::protocol::{DataType, Field, Schema, Value, arrays, features, keys, partition};

const VECTOR: &str = "deletionVector struct<storageType string, pathOrInlineDv string, offset int, sizeInBytes int, cardinality long>";
const ROW_IDS: &str = "baseRowId long, defaultRowCommitVersion long";
const TEXTS: &str = "map<string, string>";

/// Which actions a file has columns for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Columns {
    V1,
    V2,
    Sidecar,
}

/// The form that a table's properties give its checkpoints.
pub struct CheckpointRows {
    stats_as_json: bool,
    /// `stats_parsed` and `partitionValues_parsed`, where the table asks for them.
    parsed: Vec<Field>,
}

impl CheckpointRows {
    /// A file with a vector must have its row count somewhere, so `has_vectors` can overrule the properties.
    pub fn of(change: &Change, has_vectors: bool) -> Self {
        let definition = &change.definition;
        let as_struct = definition.enables(keys::CHECKPOINT_STATS_AS_STRUCT);
        let as_json = !definition.properties.contains_key(keys::CHECKPOINT_STATS_AS_JSON)
            || definition.enables(keys::CHECKPOINT_STATS_AS_JSON);
        let mut parsed = Vec::new();
        if as_struct {
            parsed.push(Field::new(
                "stats_parsed",
                StatsColumns::of(definition)
                    .parsed_type(change.protocol.supports(&features::DELETION_VECTORS), &change.write),
            ));
            let columns = definition.partition_by.iter().map(|column| &definition.stored.fields[*column]);
            let columns: Vec<Field> =
                columns.map(|field| Field::new(&field.name, field.data_type.clone())).collect();
            parsed.extend(
                (!columns.is_empty())
                    .then(|| Field::new("partitionValues_parsed", DataType::Struct(Schema::new(columns)))),
            );
        }
        Self { stats_as_json: as_json || (has_vectors && !as_struct), parsed }
    }

    pub fn has_parsed_columns(&self) -> bool {
        !self.parsed.is_empty()
    }

    /// A file action as a checkpoint keeps it: it changes no data.
    pub fn restated(&self, action: &Action) -> Action {
        match action {
            Action::Add(add) => {
                let stats = add.stats.clone().filter(|_| self.stats_as_json || self.has_parsed_columns());
                Action::Add(Arc::new(Add { data_change: false, stats, ..add.as_ref().clone() }))
            }
            Action::Remove(remove) => {
                Action::Remove(Arc::new(Remove { data_change: false, ..remove.as_ref().clone() }))
            }
            other => other.clone(),
        }
    }

    /// The schema without the parsed columns. `add` comes first.
    fn plain_schema(&self, columns: Columns) -> Schema {
        let stats = if self.stats_as_json { ", stats string" } else { "" };
        let mut text = format!(
            "add struct<path string, partitionValues {TEXTS}, size long, modificationTime long, dataChange boolean, tags {TEXTS}, {VECTOR}, {ROW_IDS}, clusteringProvider string{stats}>,
            remove struct<path string, deletionTimestamp long, dataChange boolean, extendedFileMetadata boolean, partitionValues {TEXTS}, size long, {VECTOR}, {ROW_IDS}>"
        );
        if columns != Columns::Sidecar {
            text += &format!(
                ", metaData struct<id string, name string, description string, format struct<provider string, options {TEXTS}>, schemaString string,
                    partitionColumns array<string>, configuration {TEXTS}, createdTime long>,
                protocol struct<minReaderVersion int, minWriterVersion int, readerFeatures array<string>, writerFeatures array<string>>,
                txn struct<appId string, version long, lastUpdated long>,
                domainMetadata struct<domain string, configuration string, removed boolean>"
            );
        }
        if columns == Columns::V2 {
            text += &format!(
                ", checkpointMetadata struct<version long, tags {TEXTS}>, sidecar struct<path string, sizeInBytes long, modificationTime long, tags {TEXTS}>"
            );
        }
        match crate::expr::parse_type(&format!("struct<{text}>")) {
            Ok((DataType::Struct(schema), _)) => schema,
            other => unreachable!("the checkpoint's schema is a valid struct: {other:?}"),
        }
    }

    pub fn schema(&self, columns: Columns) -> Schema {
        let mut schema = self.plain_schema(columns);
        schema.fields[0]
            .data_type
            .structs_mut()
            .into_iter()
            .for_each(|add| add.fields.extend(self.parsed.iter().cloned()));
        schema
    }

    pub fn rows(&self, actions: &[Action], columns: Columns) -> Result<LazyRows, BuildError> {
        let plain = self.plain_schema(columns).to_arrow();
        let batch = |actions: &[Action]| {
            let mut decoder = arrow::json::ReaderBuilder::new(plain.clone())
                .with_batch_size(actions.len())
                .build_decoder()?;
            decoder.serialize(actions)?;
            let mut arrays = decoder.flush()?.map(|batch| batch.columns().to_vec()).unwrap_or_default();
            if self.has_parsed_columns() {
                arrays[0] = Arc::new(self.with_parsed(arrays[0].as_struct(), actions)?);
            }
            Ok(LazyRows::from_arrays(arrays, actions.len()))
        };
        Ok(LazyRows::chain(
            actions
                .par_chunks(BATCH_ROWS as usize / 16)
                .map(batch)
                .collect::<Result<Vec<_>, ArrowError>>()?,
        ))
    }

    fn with_parsed(&self, adds: &StructArray, actions: &[Action]) -> Result<StructArray, ArrowError> {
        let (mut fields, mut columns) = (adds.fields().to_vec(), adds.columns().to_vec());
        for (field, is_stats) in self.parsed.iter().zip([true, false]) {
            let parse = |action: &Action| match (action, &field.data_type) {
                (Action::Add(add), data_type) if is_stats => {
                    add.stats.as_deref().map_or(Value::Null, |json| stats::parse(json, data_type))
                }
                (Action::Add(add), DataType::Struct(schema)) => {
                    let value = |column: &Field| {
                        partition::from_text(
                            add.partition_values.get(&column.name).and_then(Option::as_deref),
                            &column.data_type,
                        )
                    };
                    Value::Struct(
                        schema.fields.iter().map(|column| value(column).unwrap_or(Value::Null)).collect(),
                    )
                }
                _ => Value::Null,
            };
            let values: Vec<Value> = actions.iter().map(parse).collect();
            fields.push(Arc::new(field.to_arrow()));
            columns.push(arrays::from_values(&values.iter().collect::<Vec<_>>(), &field.data_type)?);
        }
        StructArray::try_new(fields.into(), columns, adds.nulls().cloned())
    }
}
