//! The rules that one `add`, `remove` or `cdc` can break by itself. Those for partition values and
//! deletion vectors are in `partition` and `descriptor`.

use std::sync::Arc;

use super::line::LineChecker;
use super::state::{FileAction, KeptAdd};
use super::{descriptor, partition};
use crate::diagnostic::codes::{data, files, log, upkeep};
use crate::protocol::actions::{Add, Cdc, Remove};
use crate::protocol::names::{CHANGE_FOLDER, decode_path};
use crate::protocol::{features, is_enabled, keys};
use crate::reader::SnapshotDefinition;
use crate::reader::lines::Position;
use crate::validate::context::TableContext;
use crate::validate::diagnostics::{DiagnosticSink, Spot};
use crate::validate::stats::LoggedStats;

/// A checkpoint's `stats_parsed` and `partitionValues_parsed`, as JSON.
#[derive(Default)]
pub struct ParsedColumns<'a> {
    pub stats: Option<&'a str>,
    pub partition_values: Option<&'a str>,
}

/// Checks an `add`, and returns what replay keeps of it.
pub fn check_add(
    checker: LineChecker,
    add: Arc<Add>,
    parsed: ParsedColumns,
    spot: &Spot,
    diagnostics: &mut DiagnosticSink,
) -> FileAction {
    let context = checker.context;
    let path: Arc<str> = checker.store.identity(&add.path).into();
    let spot = &spot.about(&path);
    check_file("add", &add.path, Some(add.size), spot, diagnostics);
    if is_in_hidden_folder(&add.path) {
        let message = "the data file is in a folder that starts with `_`";
        diagnostics.add(files::ODD_LOCATION, spot.field("add.path"), message);
    }
    if let Some(table) = context.definition() {
        partition::check_values("add", &add.partition_values, table, spot, diagnostics);
        if matches!(spot.position, Position::Row(_)) {
            check_stats_form(&add, &parsed, table, spot, diagnostics);
            partition::check_parsed_values(
                &add.partition_values,
                parsed.partition_values,
                table,
                spot,
                diagnostics,
            );
        }
    }
    let stats = read_stats(&add, &parsed, context, spot, diagnostics);
    // A checkpoint may leave statistics out, and may hold files from before a feature was on.
    if checker.is_commit
        && let Some(stats) = &stats
    {
        check_needed_stats(&add, stats, context, spot, diagnostics);
    }
    let rows = stats.and_then(|stats| stats.num_records);
    if let Some(vector) = &add.deletion_vector {
        descriptor::check(checker, vector, rows, spot, diagnostics);
    }
    FileAction {
        spelling: spelling(&add.path, &path),
        path,
        spot: spot.clone(),
        size: Some(add.size),
        rows,
        partition: Some(FileAction::pack_partition(&add.partition_values)),
        vector: add.deletion_vector.clone().map(Box::new),
        base_row_id: add.base_row_id,
        commit_version: add.default_row_commit_version,
        deletion_timestamp: None,
        data_change: add.data_change,
        written_under: None,
        kept_add: checker
            .keeps_adds
            .then(|| Box::new(KeptAdd { typed_stats: parsed.stats.map(Arc::from), add })),
    }
}

/// Whether a relative path goes through a folder that vacuum skips. A partition's folder does not count.
fn is_in_hidden_folder(path: &str) -> bool {
    let mut folders = path.rsplit('/').skip(1);
    !path.starts_with('/') && folders.any(|folder| folder.starts_with('_') && !folder.contains('='))
}

/// Checks both forms of the statistics, and returns the JSON form if there is one. Malformed statistics give
/// `None`, so that they are not also reported as missing.
fn read_stats(
    add: &Add,
    parsed: &ParsedColumns,
    context: &TableContext,
    spot: &Spot,
    diagnostics: &mut DiagnosticSink,
) -> Option<LoggedStats> {
    let columns = context.stats_columns();
    match (add.stats.as_deref(), parsed.stats) {
        (None, None) => Some(LoggedStats::default()),
        (Some(text), None) | (None, Some(text)) => LoggedStats::read(text, columns, spot, diagnostics),
        (Some(json), Some(typed)) => {
            let stats = LoggedStats::read(json, columns, spot, diagnostics);
            LoggedStats::read(typed, columns, spot, diagnostics);
            stats
        }
    }
}

/// Checks a `remove`, and returns what replay keeps of it.
pub fn check_remove(
    checker: LineChecker,
    remove: &Remove,
    spot: &Spot,
    diagnostics: &mut DiagnosticSink,
) -> FileAction {
    let path: Arc<str> = checker.store.identity(&remove.path).into();
    let spot = &spot.about(&path);
    check_file("remove", &remove.path, remove.size, spot, diagnostics);
    if remove.extended_file_metadata == Some(true) {
        for (field, is_present) in
            [("partitionValues", remove.partition_values.is_some()), ("size", remove.size.is_some())]
        {
            if !is_present {
                let message = format!(
                    "missing field `{field}`, which a `remove` with extendedFileMetadata: true must have"
                );
                diagnostics.add(log::MISSING_FIELD, spot.field(format!("remove.{field}")), message);
            }
        }
    }
    FileAction {
        spelling: spelling(&remove.path, &path),
        path,
        spot: spot.clone(),
        size: remove.size,
        rows: None,
        partition: remove.partition_values.as_ref().map(FileAction::pack_partition),
        vector: remove.deletion_vector.clone().map(Box::new),
        base_row_id: remove.base_row_id,
        commit_version: remove.default_row_commit_version,
        deletion_timestamp: remove.deletion_timestamp,
        data_change: remove.data_change,
        written_under: None,
        kept_add: None,
    }
}

/// Most URIs are their own identity, and are then not kept twice.
fn spelling(uri: &str, identity: &str) -> Option<Box<str>> {
    (uri != identity).then(|| uri.into())
}

/// Checks the action of a change file.
pub fn check_cdc(checker: LineChecker, cdc: &Cdc, spot: &Spot, diagnostics: &mut DiagnosticSink) {
    let spot = &spot.about(&checker.store.identity(&cdc.path).into());
    check_file("cdc", &cdc.path, Some(cdc.size), spot, diagnostics);
    if !cdc.path.split('/').any(|folder| folder == CHANGE_FOLDER) {
        diagnostics.add(
            files::ODD_LOCATION,
            spot.field("cdc.path"),
            format!("the change file is not under {CHANGE_FOLDER}"),
        );
    }
    if cdc.data_change {
        diagnostics.add(
            data::CHANGE_FILE_FLAG,
            spot.field("cdc.dataChange"),
            "a change file has dataChange: true",
        );
    }
    if let Some(definition) = checker.context.definition() {
        partition::check_values("cdc", &cdc.partition_values, definition, spot, diagnostics);
    }
}

fn check_file(action: &str, path: &str, size: Option<i64>, spot: &Spot, diagnostics: &mut DiagnosticSink) {
    if let Some(cause) = why_no_uri(path) {
        diagnostics.add(
            files::BAD_PATH,
            spot.field(format!("{action}.path")),
            format!("the path `{path}` {cause}"),
        );
    }
    if let Some(size) = size
        && size < 0
    {
        diagnostics.add(
            log::BAD_FIELD,
            spot.field(format!("{action}.size")),
            format!("the file's size is negative: {size}"),
        );
    }
}

/// Why a path is not a URI as RFC 2396 has it, as the end of a message.
pub fn why_no_uri(path: &str) -> Option<String> {
    if path.is_empty() {
        return Some("is empty".to_owned());
    }
    if let Some(byte) = path.bytes().find(|byte| must_be_escaped(*byte)) {
        return Some(format!("holds {:?}, which a URI writes as %{byte:02X}", char::from(byte)));
    }
    if !path.contains('%') {
        return None;
    }
    if !path.split('%').skip(1).all(starts_with_hex_pair) {
        return Some("holds a `%` that starts no escape".to_owned());
    }
    if decode_path(path).is_none() {
        return Some("does not decode to UTF-8".to_owned());
    }
    None
}

fn must_be_escaped(byte: u8) -> bool {
    byte.is_ascii_control()
        || matches!(
            byte,
            b' ' | b'"' | b'#' | b'<' | b'>' | b'?' | b'[' | b'\\' | b']' | b'^' | b'`' | b'{' | b'|' | b'}'
        )
}

fn starts_with_hex_pair(text: &str) -> bool {
    matches!(text.as_bytes(), [high, low, ..] if high.is_ascii_hexdigit() && low.is_ascii_hexdigit())
}

/// Checks that a checkpoint's row has its statistics in the forms that the table's properties ask for.
fn check_stats_form(
    add: &Add,
    parsed: &ParsedColumns,
    table: &SnapshotDefinition,
    spot: &Spot,
    diagnostics: &mut DiagnosticSink,
) {
    if add.stats.is_none() {
        return;
    }
    if table.property(keys::CHECKPOINT_STATS_AS_JSON).is_some_and(|value| value.eq_ignore_ascii_case("false"))
    {
        let message =
            format!("the checkpoint has `stats`, although {} is false", keys::CHECKPOINT_STATS_AS_JSON);
        diagnostics.add(upkeep::CHECKPOINT_HABIT, spot.field("add.stats"), message);
    }
    if parsed.stats.is_none() && is_enabled(&table.metadata.configuration, keys::CHECKPOINT_STATS_AS_STRUCT) {
        let message = format!(
            "the checkpoint lacks `stats_parsed`, although {} is true",
            keys::CHECKPOINT_STATS_AS_STRUCT
        );
        diagnostics.add(upkeep::CHECKPOINT_HABIT, spot.field("add.stats_parsed"), message);
    }
}

/// Statistics are optional, but some features need certain ones.
fn check_needed_stats(
    add: &Add,
    stats: &LoggedStats,
    context: &TableContext,
    spot: &Spot,
    diagnostics: &mut DiagnosticSink,
) {
    if stats.num_records.is_none()
        && let Some(reason) = what_needs_num_records(add, context)
    {
        diagnostics.add(
            files::MISSING_STATS,
            spot.field("add.stats.numRecords"),
            format!("the file's statistics have no numRecords, which {reason} needs"),
        );
    }
    check_clustering_stats(stats, context, spot, diagnostics);
}

fn what_needs_num_records(add: &Add, context: &TableContext) -> Option<&'static str> {
    if add.deletion_vector.is_some() {
        Some("a deletion vector")
    } else if context.is_active(&features::ICEBERG_V1) || context.is_active(&features::ICEBERG_V2) {
        Some("Iceberg compatibility")
    } else {
        None
    }
}

/// Checks that a file with rows has statistics for each clustering column.
pub fn check_clustering_stats(
    stats: &LoggedStats,
    context: &TableContext,
    spot: &Spot,
    diagnostics: &mut DiagnosticSink,
) {
    let Some(columns) = context.stats_columns() else { return };
    if stats.num_records == Some(0) {
        return;
    }
    for path in &context.clustering {
        if let Some(index) = columns.find(path)
            && !stats.mentions(index)
        {
            let message =
                format!("the file has no statistics for the clustering column `{}`", columns.all[index].name);
            diagnostics.add(files::MISSING_STATS, spot.field("add.stats"), message);
        }
    }
}
