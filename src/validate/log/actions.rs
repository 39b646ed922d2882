//! The rules that one `add`, `remove` or `cdc` can break by itself: path, size, partition values,
//! statistics and vector descriptor.

use std::sync::Arc;

use super::contents::Reading;
use super::state::{FileAction, Whole};
use crate::diagnostic::codes::{data, files, log, metadata, upkeep};
use crate::protocol::actions::{Add, Cdc, PartitionValues, Remove};
use crate::protocol::names::{CHANGE_FOLDER, decode_path};
use crate::protocol::vector::{VectorDescriptor, VectorLocation};
use crate::protocol::{DataType, features, is_enabled, keys};
use crate::reader::lines::Position;
use crate::reader::{ReadError, SnapshotDefinition, vectors};
use crate::validate::context::TableContext;
use crate::validate::findings::{Findings, Spot};
use crate::validate::stats::{Stats, has_far_year};

/// A checkpoint's typed columns, as JSON.
#[derive(Default)]
pub struct Parsed<'a> {
    pub stats: Option<&'a str>,
    pub partition_values: Option<&'a str>,
}

pub fn check_add(
    reading: Reading,
    add: Arc<Add>,
    parsed: Parsed,
    spot: &Spot,
    findings: &mut Findings,
) -> FileAction {
    let context = reading.context;
    check_file("add", &add.path, Some(add.size), spot, findings);
    if !add.path.starts_with('/')
        && add.path.rsplit('/').skip(1).any(|folder| folder.starts_with('_') && !folder.contains('='))
    {
        findings.add(
            files::ODD_LOCATION,
            spot.field("add.path"),
            "the data file is in a folder that starts with `_`",
        );
    }
    if let Some(definition) = context.definition() {
        check_partition("add", &add.partition_values, definition, spot, findings);
        if matches!(spot.position, Position::Row(_)) {
            check_parsed(&add, &parsed, definition, spot, findings);
        }
    }
    let columns = context.shape.as_ref().map(|shape| &shape.stats_columns);
    let mut read = |text: Option<&str>| text.map(|text| Stats::read(text, columns, spot, findings));
    let (json, typed) = (read(add.stats.as_deref()), read(parsed.stats));
    // Malformed statistics have been reported, and are not also missing.
    let stats = json.or(typed).unwrap_or_else(|| Some(Stats::default()));
    // A checkpoint may leave statistics out, and may hold files from before a feature was on.
    if let Some(stats) = stats.as_ref().filter(|_| reading.is_commit) {
        check_needed_stats(&add, stats, context, spot, findings);
    }
    let rows = stats.and_then(|stats| stats.rows);
    if let Some(vector) = &add.deletion_vector {
        check_vector(reading, vector, rows, spot, findings);
    }
    let path: Arc<str> = reading.store.identity(&add.path).into();
    FileAction {
        spelling: spelling(&add.path, &path),
        path,
        spot: spot.clone(),
        size: Some(add.size),
        rows,
        partition: Some(FileAction::pack(&add.partition_values)),
        vector: add.deletion_vector.clone().map(Box::new),
        base_row_id: add.base_row_id,
        commit_version: add.default_row_commit_version,
        deleted_at: None,
        data_change: add.data_change,
        written_under: None,
        whole: reading.keeps_adds.then(|| Box::new(Whole { typed_stats: parsed.stats.map(Arc::from), add })),
    }
}

pub fn check_remove(reading: Reading, remove: &Remove, spot: &Spot, findings: &mut Findings) -> FileAction {
    check_file("remove", &remove.path, remove.size, spot, findings);
    let promised = [("partitionValues", remove.partition_values.is_some()), ("size", remove.size.is_some())];
    for (field, _) in
        promised.iter().filter(|(_, present)| !present && remove.extended_file_metadata == Some(true))
    {
        let message = format!("missing field `{field}`, which extendedFileMetadata promises");
        findings.add(log::MISSING_FIELD, spot.field(format!("remove.{field}")), message);
    }
    let path: Arc<str> = reading.store.identity(&remove.path).into();
    FileAction {
        spelling: spelling(&remove.path, &path),
        path,
        spot: spot.clone(),
        size: remove.size,
        rows: None,
        partition: remove.partition_values.as_ref().map(FileAction::pack),
        vector: remove.deletion_vector.clone().map(Box::new),
        base_row_id: remove.base_row_id,
        commit_version: remove.default_row_commit_version,
        deleted_at: remove.deletion_timestamp,
        data_change: remove.data_change,
        written_under: None,
        whole: None,
    }
}

/// Most URIs are their own identity, and are then not kept twice.
fn spelling(uri: &str, identity: &str) -> Option<Box<str>> {
    (uri != identity).then(|| uri.into())
}

pub fn check_cdc(reading: Reading, cdc: &Cdc, spot: &Spot, findings: &mut Findings) {
    check_file("cdc", &cdc.path, Some(cdc.size), spot, findings);
    if !cdc.path.split('/').any(|folder| folder == CHANGE_FOLDER) {
        findings.add(
            files::ODD_LOCATION,
            spot.field("cdc.path"),
            format!("the change file is not under {CHANGE_FOLDER}"),
        );
    }
    if cdc.data_change {
        findings.add(
            data::CHANGE_FILE_FLAG,
            spot.field("cdc.dataChange"),
            "a change file has dataChange: true",
        );
    }
    if let Some(definition) = reading.context.definition() {
        check_partition("cdc", &cdc.partition_values, definition, spot, findings);
    }
}

fn check_file(action: &str, path: &str, size: Option<i64>, spot: &Spot, findings: &mut Findings) {
    if let Some(cause) = why_no_uri(path) {
        findings.add(
            files::BAD_PATH,
            spot.field(format!("{action}.path")),
            format!("the path `{path}` {cause}"),
        );
    }
    if let Some(size) = size.filter(|size| *size < 0) {
        findings.add(log::BAD_FIELD, spot.field(format!("{action}.size")), format!("the size is {size}"));
    }
}

fn why_no_uri(path: &str) -> Option<String> {
    let is_barred = |byte: &u8| matches!(byte, 0..=b' ' | 0x7f | b'"' | b'#' | b'<' | b'>' | b'?' | b'['..=b'^' | b'`' | b'{'..=b'}');
    let is_escape =
        |rest: &str| rest.as_bytes().get(..2).is_some_and(|digits| digits.iter().all(u8::is_ascii_hexdigit));
    if let Some(barred) = path.bytes().find(is_barred) {
        Some(format!("holds {:?}, which a URI writes as %{barred:02X}", char::from(barred)))
    } else if !path.contains('%') {
        path.is_empty().then(|| "is empty".to_owned())
    } else if !path.split('%').skip(1).all(is_escape) {
        Some("holds a `%` that starts no escape".to_owned())
    } else {
        decode_path(path).is_none().then(|| "does not decode to UTF-8".to_owned())
    }
}

fn check_partition(
    action: &str,
    values: &PartitionValues,
    table: &SnapshotDefinition,
    spot: &Spot,
    findings: &mut Findings,
) {
    let at = |key: &str| spot.field(format!("{action}.partitionValues.{key}"));
    let mut matched = 0;
    for field in table.partition_fields().filter(|field| field.data_type.is_comparable()) {
        let key = table.stored_name(field);
        let Some(text) = table.partition_text(field, values) else {
            findings.add(
                files::PARTITION_KEYS,
                at(key),
                format!("partition column `{}` has no value", field.name),
            );
            continue;
        };
        matched += 1;
        if !values.contains_key(key) {
            let message = format!("the value of `{key}` is under a key that differs from it in case");
            findings.add(files::PARTITION_KEY_CASE, at(key), message);
        }
        let is_time =
            matches!(field.data_type, DataType::Date | DataType::Timestamp | DataType::TimestampNtz);
        match table.partition_value(field, values) {
            Err(_) if is_time && text.is_some_and(has_far_year) => {}
            Err(cause) => findings.add(files::BAD_PARTITION_VALUE, at(key), cause),
            Ok(value) if value.is_null() && !field.nullable => {
                findings.add(
                    data::NULL_IN_NOT_NULL,
                    at(key),
                    format!("`{}` is `not null`, but is null here", field.name),
                );
            }
            Ok(_) => {}
        }
    }
    // A partition column that the schema lacks has been reported once, at the metadata.
    if matched < values.len() && table.partition_columns.len() == table.metadata.partition_columns.len() {
        let is_known = |key: &str| {
            table.partition_fields().any(|field| table.stored_name(field).eq_ignore_ascii_case(key))
        };
        for key in values.keys().filter(|key| !is_known(key)) {
            findings.add(files::PARTITION_KEYS, at(key), format!("no partition column is stored as `{key}`"));
        }
    }
}

fn check_parsed(
    add: &Add,
    parsed: &Parsed,
    table: &SnapshotDefinition,
    spot: &Spot,
    findings: &mut Findings,
) {
    let properties = &table.metadata.configuration;
    let wants_struct = is_enabled(properties, keys::CHECKPOINT_STATS_AS_STRUCT);
    let declines = |key| table.property(key).is_some_and(|value| value.eq_ignore_ascii_case("false"));
    for (key, field, is_amiss) in [
        (
            keys::CHECKPOINT_STATS_AS_JSON,
            "stats",
            add.stats.is_some() && declines(keys::CHECKPOINT_STATS_AS_JSON),
        ),
        (
            keys::CHECKPOINT_STATS_AS_STRUCT,
            "stats_parsed",
            add.stats.is_some() && parsed.stats.is_none() && wants_struct,
        ),
    ] {
        if is_amiss {
            let message = format!("`{field}` does not follow {key}");
            findings.add(upkeep::CHECKPOINT_HABIT, spot.field(format!("add.{field}")), message);
        }
    }
    let at = || spot.field("add.partitionValues_parsed");
    let Some(text) = parsed.partition_values else {
        if wants_struct && !table.partition_columns.is_empty() {
            findings.add(upkeep::CHECKPOINT_COLUMNS, at(), "the typed partition values are missing");
        }
        return;
    };
    let typed: serde_json::Map<_, _> = serde_json::from_str(text).unwrap_or_default();
    let as_text = |value: &serde_json::Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let typed: PartitionValues =
        typed.iter().map(|(key, value)| (key.clone(), Some(as_text(value)))).collect();
    // The text of a timestamp may be in a zone that nothing records.
    for field in table.partition_fields().filter(|field| field.data_type != DataType::Timestamp) {
        if let [Ok(written), Ok(typed)] =
            [&add.partition_values, &typed].map(|values| table.partition_value(field, values))
            && written.to_string() != typed.to_string()
        {
            let message = format!("`{}` is {typed} here, but {written} in partitionValues", field.name);
            findings.add(upkeep::CHECKPOINT_COLUMNS, at(), message);
        }
    }
}

fn check_needed_stats(
    add: &Add,
    stats: &Stats,
    context: &TableContext,
    spot: &Spot,
    findings: &mut Findings,
) {
    let is_iceberg = || context.is_active(&features::ICEBERG_V1) || context.is_active(&features::ICEBERG_V2);
    if stats.rows.is_none() && (add.deletion_vector.is_some() || is_iceberg()) {
        let reason =
            if add.deletion_vector.is_some() { "a deletion vector" } else { "Iceberg compatibility" };
        findings.add(
            files::MISSING_STATS,
            spot.field("add.stats.numRecords"),
            format!("{reason} needs numRecords"),
        );
    }
    check_clustering_stats(stats, context, spot, findings);
}

pub fn check_clustering_stats(stats: &Stats, context: &TableContext, spot: &Spot, findings: &mut Findings) {
    let Some(columns) = context.shape.as_ref().map(|shape| &shape.stats_columns) else { return };
    let clustering = context.clustering.iter().filter_map(|path| columns.find(path));
    for index in clustering.filter(|index| stats.rows != Some(0) && !stats.mentions(*index)) {
        let message = format!("clustering column `{}` has no statistics", columns.all[index].name);
        findings.add(files::MISSING_STATS, spot.field("add.stats"), message);
    }
}

fn check_vector(
    reading: Reading,
    vector: &VectorDescriptor,
    rows: Option<i64>,
    spot: &Spot,
    findings: &mut Findings,
) {
    let at = || spot.field("add.deletionVector");
    if reading.context.lacks(&features::DELETION_VECTORS) {
        findings.add(
            metadata::FEATURE_NOT_LISTED,
            at(),
            "a deletion vector needs the feature `deletionVectors`",
        );
    }
    let is_negative =
        vector.size_in_bytes < 0 || vector.cardinality < 0 || vector.offset.is_some_and(i32::is_negative);
    match vector.storage() {
        Err(cause) => findings.add(files::BAD_DESCRIPTOR, at(), cause),
        Ok(_) if is_negative => {
            findings.add(files::BAD_DESCRIPTOR, at(), "a size, offset or count is negative")
        }
        Ok(VectorLocation::Inline(_)) if vector.offset.is_some() => {
            findings.add(files::BAD_DESCRIPTOR, at(), "an inline vector has an offset");
        }
        Ok(VectorLocation::Inline(_)) => {
            let deleted = vectors::load(reading.store, vector, &at());
            let in_range =
                |deleted| vectors::check_range(&deleted, rows.map_or(u64::MAX, |rows| rows as u64), &at());
            if let Err(ReadError::Table(fault)) = deleted.and_then(in_range) {
                findings.push(*fault);
            }
        }
        Ok(VectorLocation::Absolute(uri))
            if why_no_uri(&uri).is_some() || !(uri.starts_with('/') || uri.contains(":/")) =>
        {
            findings.add(files::BAD_DESCRIPTOR, at(), format!("`{uri}` is not an absolute URI"));
        }
        Ok(_) => {
            if let Some(rows) = rows.filter(|rows| vector.cardinality > *rows) {
                let message = format!("the vector deletes {} rows of a file with {rows}", vector.cardinality);
                findings.add(files::VECTOR_RANGE, at(), message);
            }
        }
    }
}
