//! Which checks the harnesses of other projects can run.

use super::{ArchiveLayout, predicate};
use crate::protocol::{DataType, Schema};
use crate::suite::format::{Check, CheckKind, Expected, LATEST_READ, Level};
use crate::suite::read::BuiltTable;

/// delta-kernel-rs passes over every path that holds one of these.
const SKIPPED_WORDS: [&str; 4] = ["_cdf", "_txn", "_domain_metadata", "cdc_err_"];

/// Why the harness of a layout cannot run a check, if it cannot.
pub fn why_left_out(layout: ArchiveLayout, table: &BuiltTable, name: &str) -> Option<&'static str> {
    let check = &table.checks[name];
    match layout {
        ArchiveLayout::Full => None,
        _ if table.catalog.is_some() => Some("the harness asks no catalog"),
        ArchiveLayout::ReaderTests => {
            why_no_harness_runs(check).or_else(|| why_no_reader_test(table, name, check))
        }
        ArchiveLayout::Workloads => {
            why_no_harness_runs(check).or_else(|| why_no_workload(table, name, check))
        }
    }
}

fn why_no_harness_runs(check: &Check) -> Option<&'static str> {
    if check.level != Level::Must || check.may_refuse {
        Some("the protocol leaves the answer open")
    } else if check.kind == CheckKind::Cdf {
        Some("the harness does not read the change feed")
    } else if check.query.timestamp.is_some() {
        Some("the harness does not travel by timestamp")
    } else if check.support != Level::Must {
        Some("the harness cannot excuse a refusal")
    } else {
        None
    }
}

/// What the snapshot check of a version expects, which is that version's protocol and metadata.
pub fn snapshot_of(table: &BuiltTable, version: Option<u64>) -> Option<&Expected> {
    let mut checks = table.checks.values();
    let snapshot =
        checks.find(|check| check.kind == CheckKind::Snapshot && check.query.version == version)?;
    snapshot.expected.as_ref()
}

fn schema_of(table: &BuiltTable, version: Option<u64>) -> Schema {
    match snapshot_of(table, version) {
        Some(Expected::Snapshot { metadata, .. }) => {
            Schema::parse(&metadata.schema_string).unwrap_or_default()
        }
        _ => table.info.schema.clone(),
    }
}

fn why_no_reader_test(table: &BuiltTable, name: &str, check: &Check) -> Option<&'static str> {
    let version = check.query.version;
    let Some(expected) = &check.expected else { return Some("the harness cannot expect an error") };
    let whole_read = match version {
        Some(version) => format!("read_v{version}"),
        None => LATEST_READ.to_owned(),
    };
    // The harness checks a version's snapshot together with its rows, or not at all.
    if matches!(expected, Expected::Snapshot { .. }) && table.checks.contains_key(&whole_read) {
        return why_left_out(ArchiveLayout::ReaderTests, table, &whole_read);
    }
    if name != whole_read || snapshot_of(table, version).is_none() {
        return Some("the harness reads only whole versions");
    }
    if matches!(expected, Expected::Rows { row_count: 0, .. }) {
        return Some("the harness cannot expect an empty table");
    }
    let schema = schema_of(table, version);
    if !schema.fields.iter().any(|field| field.data_type.is_comparable()) {
        return Some("the harness needs a column to sort on");
    }
    if schema.contains(&|data_type| *data_type == DataType::Void) {
        return Some("the harness cannot sort a void column");
    }
    None
}

fn why_no_workload(table: &BuiltTable, name: &str, check: &Check) -> Option<&'static str> {
    let path = format!("{}/{name}", table.name());
    if SKIPPED_WORDS.iter().any(|word| path.contains(word)) {
        return Some("the harness passes over this name");
    }
    if check.kind == CheckKind::Read && name.contains("snapshot") {
        return Some("a harness would take it for a snapshot check");
    }
    let schema = schema_of(table, check.query.version);
    let columns = check.query.columns.as_ref();
    // The only columns that a check can ask for outside the schema are those of row tracking.
    if let Some(columns) = columns
        && columns.iter().any(|column| schema.field(column).is_none())
    {
        return Some("the harness does not read row ids");
    }
    check.query.predicate.as_ref()?;
    let Some(filter) = &check.query.filter else { return Some(predicate::CANNOT_EVALUATE) };
    if let Err(reason) = predicate::spell(filter) {
        return Some(reason);
    }
    if let Some(returned) = columns
        && predicate::columns_of(filter).iter().any(|column| !returned.contains(column))
    {
        return Some("the harness filters after projecting");
    }
    None
}
