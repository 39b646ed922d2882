//! A change of protocol or metadata, against the files that stay live through it.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::state::State;
use super::{Commit, Replay, at_schema, iceberg};
use crate::diagnostic::codes::{features as feature_codes, metadata};
use crate::protocol::features::MappingMode;
use crate::protocol::{DataType, Field, features, keys, widening};
use crate::reader::SnapshotDefinition;
use crate::validate::context::{Part, parts};
use crate::validate::findings::{Findings, Spot};

/// The state already has the commit's files.
pub(super) fn check(replay: &mut Replay, commit: &Commit) {
    let (Some(old), Some(new)) = (&commit.before.shape, &commit.after.shape) else { return };
    let Some(spot) = commit.contents.definition_spot() else { return };
    let (before, after, findings) = (&old.definition, &new.definition, &mut *replay.findings);
    if before.metadata.id != after.metadata.id {
        let message = format!("the table's id changes from `{}`", before.metadata.id);
        findings.add(metadata::ODD_ID, spot.field("metaData.id"), message);
    }
    if iceberg::is_on(before) && iceberg::is_on(after) && !before.partition_columns.is_empty() {
        let (names, new_names) = (&before.metadata.partition_columns, &after.metadata.partition_columns);
        if names != new_names && partition_keys(before) != partition_keys(after) {
            let message = "the partition columns change under Iceberg compatibility";
            findings.add(feature_codes::ICEBERG_SCHEMA, spot.field("metaData.partitionColumns"), message);
        }
    }
    check_dropped_features(before, after, &replay.state, spot, findings);
    check_first_mapping(before, after, &replay.state, spot, findings);
    // Most changes strand nothing, whatever the files, and then the files are not looked at.
    let forgets_changes = count_type_changes(after) < count_type_changes(before);
    if forgets_changes || stranding(before, after, false).is_some() {
        let mut seen = HashSet::default();
        // What a restore brings back from before the log's start is of the restored shape.
        let is_restore = commit.contents.operation() == "RESTORE";
        for file in replay.state.live.values() {
            if is_restore && file.written_under.is_none() && file.spot.file == spot.file {
                continue;
            }
            // For a file that is older than the log, the shape before this commit is the best guess.
            let (written, is_guess) = file.written_under.as_ref().map_or((old, true), |shape| (shape, false));
            let is_first = seen.insert((Arc::as_ptr(written), is_guess));
            if let Some(cause) = is_first.then(|| stranding(&written.definition, after, is_guess)).flatten() {
                findings.add(
                    metadata::ILLEGAL_CHANGE,
                    spot.location(),
                    format!("{cause}, while `{}` stays live", file.path),
                );
                break;
            }
        }
    }
    let may_widen = before.is_active(&features::TYPE_WIDENING) || after.is_active(&features::TYPE_WIDENING);
    if count_type_changes(after) > count_type_changes(before)
        && !may_widen
        && commit.contents.operation() != "RESTORE"
    {
        let message = format!("a type is widened while {} is not true", keys::ENABLE_TYPE_WIDENING);
        findings.add(metadata::ILLEGAL_CHANGE, at_schema(spot), message);
    }
    if after.supports(&features::COLUMN_DEFAULTS) && commit.contents.operation() != "RESTORE" {
        check_new_defaults(before, after, &replay.state, spot, findings);
    }
    if let Some(work) = replay.work.as_mut().filter(|_| new.row_rules().is_stricter_than(old.row_rules())) {
        replay
            .state
            .live
            .values()
            .filter_map(|file| file.claim(&commit.after))
            .for_each(|claim| work.claim(claim));
    }
}

/// One fresh physical name is a column dropped and added again. If all are fresh, that is hardly meant.
fn check_first_mapping(
    before: &SnapshotDefinition,
    after: &SnapshotDefinition,
    state: &State,
    spot: &Spot,
    findings: &mut Findings,
) {
    if before.mapping != MappingMode::None || after.mapping == MappingMode::None {
        return;
    }
    let (old, fields): (HashSet<_>, _) = (before.schema.names().collect(), &after.schema.fields);
    if fields.iter().all(|field| old.contains(field.name.as_str()) && !old.contains(field.physical_name()))
        && let Some(file) = state.live.values().find(|file| file.spot.file != spot.file)
    {
        let message = format!("every column gets a new physical name, while `{}` stays live", file.path);
        findings.add(metadata::FRESH_PHYSICAL_NAMES, at_schema(spot), message);
    }
}

/// Old rows read as null in a new column, so it cannot come with a default while there are any.
fn check_new_defaults(
    before: &SnapshotDefinition,
    after: &SnapshotDefinition,
    state: &State,
    spot: &Spot,
    findings: &mut Findings,
) {
    let old: HashSet<_> = before.schema.fields.iter().map(|field| before.stored_name(field)).collect();
    let is_new = |field: &&Field| !old.contains(after.stored_name(field)) && before.mapping == after.mapping;
    for field in
        after.schema.fields.iter().filter(is_new).filter(|field| field.metadata.contains_key(keys::DEFAULT))
    {
        if state.live.values().any(|file| file.spot.file != spot.file) {
            let message = format!("`{}` is added together with its default", field.name);
            findings.add(metadata::BAD_COLUMN_METADATA, at_schema(spot), message);
        }
    }
}

fn check_dropped_features(
    before: &SnapshotDefinition,
    after: &SnapshotDefinition,
    state: &State,
    spot: &Spot,
    findings: &mut Findings,
) {
    let is_dropped = |feature| before.supports(feature) && !after.supports(feature);
    for (feature, remains) in [
        (&features::DELETION_VECTORS, state.totals.vectors > 0),
        (&features::TYPE_WIDENING, after.property(keys::ENABLE_TYPE_WIDENING).is_some()),
    ] {
        if is_dropped(feature) && remains {
            let message = format!("`{}` is dropped while the table still uses it", feature.name);
            findings.add(metadata::DROPPED_IN_USE, spot.location(), message);
        }
    }
}

fn count_type_changes(table: &SnapshotDefinition) -> usize {
    table
        .schema
        .all_fields()
        .iter()
        .map(|field| table.type_changes(field).map_or(0, |changes| changes.len()))
        .sum()
}

fn partition_keys(table: &SnapshotDefinition) -> std::collections::BTreeSet<&str> {
    table.partition_fields().map(|field| table.stored_name(field)).collect()
}

/// Why a file that was written under one definition cannot be read under another.
fn stranding(written: &SnapshotDefinition, now: &SnapshotDefinition, may_be_older: bool) -> Option<String> {
    if partition_keys(written) != partition_keys(now) {
        return Some("the partition columns change".to_owned());
    }
    let old_parts = parts(written);
    let by_path: HashMap<_, _> = old_parts.iter().map(|part| (&part.stored, part.data_type)).collect();
    let names: HashSet<_> = old_parts.iter().map(|part| &part.name).collect();
    let misread = |part: &Part| match by_path.get(&part.stored) {
        // While columns are mapped, a new physical name is a new column.
        None if written.mapping != now.mapping
            && now.mapping == MappingMode::None
            && names.contains(&part.name) =>
        {
            Some(format!("the column mapping mode changes the name under which `{}` is stored", part.name))
        }
        Some(from)
            if !(reads_as(from, part, now) || (may_be_older && is_older_type(part.data_type, from))) =>
        {
            let unrecorded = if widening::is_widening(from, part.data_type) {
                " with no type change recorded"
            } else {
                ""
            };
            Some(format!("`{}` changes from {from} to {}{unrecorded}", part.name, part.data_type))
        }
        _ => None,
    };
    parts(now).iter().find_map(misread)
}

fn is_older_type(older: &DataType, newer: &DataType) -> bool {
    *older == DataType::Void || widening::is_widening(older, newer)
}

fn reads_as(from: &DataType, part: &Part, table: &SnapshotDefinition) -> bool {
    // A record that is malformed has been reported already.
    let is_recorded = || {
        table
            .type_changes(part.field)
            .map_or(true, |changes| changes.iter().any(|found| found.path == part.field_path()))
    };
    match (from, part.data_type) {
        (DataType::Void, _) => true,
        (from, to) if from.is_nested() => std::mem::discriminant(from) == std::mem::discriminant(to),
        (from, to) => from == to || (table.widens(from, to) && is_recorded()),
    }
}
