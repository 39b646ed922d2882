//! What a table or a check has, in words that can describe a cause.

use std::collections::BTreeSet;

use crate::protocol::DataType;
use crate::protocol::names::{CHANGE_FOLDER, LOG_FOLDER, LogFile, SIDECAR_FOLDER};
use crate::protocol::schema::quote_name;
use crate::runner::CheckResult;
use crate::suite::read::BuiltTable;
use crate::suite::read::whole::path_in_delta;
use crate::verdict::TableSummary;

/// Begins the trait of a table that covers a rule.
pub(super) const RULE: &str = "rule ";

/// The traits of a table's latest version and of its files.
pub fn traits_of_table(table: &BuiltTable) -> BTreeSet<String> {
    let info = &table.info;
    let mut traits = BTreeSet::from_iter(info.reader_features.iter().cloned());
    traits.extend(info.tags.iter().map(|tag| format!("the tag {tag}")));
    for field in info.schema.all_fields() {
        add_types(&field.data_type, &mut traits);
        if quote_name(&field.name) != field.name {
            traits.insert("a name that SQL must quote".to_owned());
        }
    }
    for (key, value) in &info.properties {
        // Numbers and names differ from table to table, and other keys are the user's own.
        if key.starts_with("delta.") && value.bytes().all(|byte| byte.is_ascii_lowercase()) {
            traits.insert(format!("{key}={value}"));
        }
    }
    for (is_present, name) in [
        (info.data_layout.num_partition_columns > 0, "partitions"),
        (info.log_info.num_remove_files > 0, "removed files"),
        (info.log_info.num_commits > 1, "several commits"),
        (info.log_info.num_add_files > 1, "several data files"),
    ] {
        traits.extend(is_present.then(|| name.to_owned()));
    }
    for path in table.files.records.keys().filter_map(|path| path_in_delta(path)) {
        traits.extend(traits_of_file(path).iter().map(|name| name.to_string()));
    }
    traits
}

fn add_types(data_type: &DataType, traits: &mut BTreeSet<String>) {
    let text = data_type.to_string();
    let name = text.split(['(', '<', ' ']).next().unwrap_or_default();
    traits.insert(format!("the type {name}"));
    // A struct's fields come up by themselves.
    if !matches!(data_type, DataType::Struct(_)) {
        for (_, child) in data_type.children() {
            add_types(child, traits);
        }
    }
}

fn traits_of_file(path: &str) -> &'static [&'static str] {
    let in_log = path.strip_prefix(LOG_FOLDER).and_then(|rest| rest.strip_prefix('/'));
    match in_log.and_then(LogFile::parse) {
        Some(LogFile::Commit(_)) => &[],
        Some(LogFile::Checksum(_)) => &["a checksum"],
        Some(LogFile::ClassicCheckpoint(_)) => &["a checkpoint"],
        Some(LogFile::CheckpointPart { .. }) => &["a checkpoint", "a multi-part checkpoint"],
        Some(LogFile::UuidCheckpoint { .. }) => &["a checkpoint", "a checkpoint named by a UUID"],
        Some(LogFile::Compaction { .. }) => &["a log compaction"],
        None if path.starts_with(SIDECAR_FOLDER) => &["sidecars"],
        None if path.starts_with(CHANGE_FOLDER) => &["change files"],
        None if path.ends_with(".bin") => &["a deletion vector file"],
        None => &[],
    }
}

/// Those of its table, the rules that the table covers, and what the check asks for.
pub(super) fn traits_of_check(table: &TableSummary, result: &CheckResult) -> BTreeSet<String> {
    let mut traits = table.traits.clone();
    traits.extend(table.covers.iter().map(|rule| format!("{RULE}{rule}")));
    for need in &result.facts.needs {
        let is_feature = table.traits.contains(need) || table.features.contains(need);
        traits.insert(if is_feature { need.clone() } else { format!("`{need}` in the request") });
    }
    // Such as `on_dat`, or the request and the fault of a sweep.
    let variants = result.check.split('.').skip(1).filter(|part| !result.facts.needs.contains(*part));
    traits.extend(variants.map(|part| format!("`.{part}` in the check's name")));
    traits
}
