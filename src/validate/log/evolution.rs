//! Checks a change of protocol or metadata against the files that stay live through it.
//!
//! The builder has its own rules for which changes a spec may make, in `model`. Do not share code with them:
//! these are what checks them.

use std::collections::BTreeSet;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::state::{FileAction, ReplayState};
use super::{LogReplay, ReplayedCommit, at_schema, iceberg};
use crate::diagnostic::codes::features::ICEBERG_SCHEMA;
use crate::diagnostic::codes::metadata;
use crate::protocol::features::{Feature, MappingMode};
use crate::protocol::parts::SchemaPart;
use crate::protocol::{DataType, features, keys, widening};
use crate::reader::SnapshotDefinition;
use crate::validate::context::{TableShape, dotted_name, field_path, is_small_integer_widening};
use crate::validate::diagnostics::{DiagnosticSink, Spot};

/// One commit's change of the table's definition.
struct DefinitionChange<'a> {
    before: &'a SnapshotDefinition,
    after: &'a SnapshotDefinition,
    /// The action that makes the change.
    spot: &'a Spot,
    is_restore: bool,
    state: &'a ReplayState,
    diagnostics: &'a mut DiagnosticSink,
}

/// A live file, and the definition that it was written under.
struct WrittenFile<'a> {
    path: &'a str,
    under: &'a SnapshotDefinition,
    is_older_than_log: bool,
}

/// What a new definition can do to a file that stays live, with the worst first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stranding {
    Unreadable,
    ReadsAsNull,
    SmallInteger,
}

/// Checks a commit that changes the context. The state already has the commit's files.
pub(super) fn check(replay: &mut LogReplay, commit: &ReplayedCommit) {
    let (Some(old), Some(new)) = (&commit.before.shape, &commit.after.shape) else { return };
    let Some(spot) = commit.contents.definition_spot() else { return };
    if lacks_unmapped_part(&new.definition, &old.definition).is_some() {
        replay.state.has_lost_unmapped_column = true;
    }
    replay.state.let_transactions_expire |= old.definition.property(keys::TXN_RETENTION).is_some();
    let mut change = DefinitionChange {
        before: &old.definition,
        after: &new.definition,
        spot,
        is_restore: commit.is_restore(),
        state: &replay.state,
        diagnostics: replay.diagnostics,
    };
    change.check_id();
    change.check_iceberg_partitions();
    change.check_dropped_features();
    change.check_first_mapping();
    change.check_files_stay_readable(old);
    change.check_replaced_columns(old);
    // A restore goes back to a definition that was reached legally.
    if !change.is_restore {
        change.check_widening_is_on();
        change.check_new_defaults();
    }
    // Rows that are in the table already must satisfy a new constraint too.
    if let Some(work) = &mut replay.work
        && new.row_rules().is_stricter_than(old.row_rules())
    {
        for claim in replay.state.live.values().filter_map(|file| file.claim(&commit.after)) {
            work.claim(claim);
        }
    }
}

impl<'a> DefinitionChange<'a> {
    /// Some live file that this commit did not add.
    fn an_earlier_file(&self) -> Option<&'a FileAction> {
        self.state.live.values().find(|file| file.spot.file != self.spot.file)
    }

    fn check_id(&mut self) {
        if self.before.metadata.id != self.after.metadata.id {
            let message = format!("the table's id changes from `{}`", self.before.metadata.id);
            self.diagnostics.add(metadata::ODD_ID, self.spot.field("metaData.id"), message);
        }
    }

    fn check_iceberg_partitions(&mut self) {
        let Self { before, after, .. } = *self;
        if !iceberg::is_on(before) || !iceberg::is_on(after) || before.partition_columns.is_empty() {
            return;
        }
        // A renamed column keeps its stored name, and is the same column.
        if before.metadata.partition_columns != after.metadata.partition_columns
            && partition_keys(before) != partition_keys(after)
        {
            let message = "the partition columns change under Iceberg compatibility";
            self.diagnostics.add(ICEBERG_SCHEMA, self.spot.field("metaData.partitionColumns"), message);
        }
    }

    fn check_dropped_features(&mut self) {
        if self.state.totals.vectors > 0 {
            self.check_not_dropped(&features::DELETION_VECTORS);
        }
        if self.after.property(keys::ENABLE_TYPE_WIDENING).is_some() || count_type_changes(self.after) > 0 {
            self.check_not_dropped(&features::TYPE_WIDENING);
        }
    }

    fn check_not_dropped(&mut self, feature: &Feature) {
        if self.before.supports(feature) && !self.after.supports(feature) {
            let message = format!("`{}` is dropped while the table still uses it", feature.name);
            self.diagnostics.add(metadata::DROPPED_IN_USE, self.spot.location(), message);
        }
    }

    /// When column mapping is switched on, each column's name becomes its physical name. One fresh physical
    /// name is a column that is dropped and added again, but it is hardly meant if all are fresh.
    fn check_first_mapping(&mut self) {
        if self.before.mapping != MappingMode::None || self.after.mapping == MappingMode::None {
            return;
        }
        let old_names: HashSet<_> = self.before.schema.names().collect();
        let are_all_fresh = self.after.schema.fields.iter().all(|field| {
            old_names.contains(field.name.as_str()) && !old_names.contains(field.physical_name())
        });
        if are_all_fresh && let Some(file) = self.an_earlier_file() {
            let message = format!(
                "column mapping is switched on with a new physical name for every column, so the older file `{}` reads as all null",
                file.path
            );
            self.diagnostics.add(metadata::FRESH_PHYSICAL_NAMES, at_schema(self.spot), message);
        }
    }

    /// One live file for each shape that live files were written under.
    fn written_shapes(&self, shape_before: &'a Arc<TableShape>) -> Vec<WrittenFile<'a>> {
        let mut seen = HashSet::default();
        let mut files = Vec::new();
        for file in self.state.live.values() {
            let is_older_than_log = file.written_under.is_none();
            // What a restore brings back from before the log's start is of the restored shape.
            if self.is_restore && is_older_than_log && file.spot.file == self.spot.file {
                continue;
            }
            // For a file that is older than the log, the shape before this commit is the best guess.
            let shape = file.written_under.as_ref().unwrap_or(shape_before);
            if seen.insert((Arc::as_ptr(shape), is_older_than_log)) {
                files.push(WrittenFile { path: &file.path, under: &shape.definition, is_older_than_log });
            }
        }
        files
    }

    /// Reports the live files that the new definition strands, as far as the first that proves it invalid.
    fn check_files_stay_readable(&mut self, shape_before: &'a Arc<TableShape>) {
        // Most changes are safe for any file, and then the files are not looked at.
        let forgets_type_changes = count_type_changes(self.after) < count_type_changes(self.before);
        if !forgets_type_changes && stranding(self.before, self.after, false).is_none() {
            return;
        }
        for file in self.written_shapes(shape_before) {
            let Some((kind, cause)) = stranding(file.under, self.after, file.is_older_than_log) else {
                continue;
            };
            let message = format!("{cause}, but the older file `{}` stays in the table", file.path);
            let at = self.spot.location();
            match kind {
                Stranding::SmallInteger => self.diagnostics.add(metadata::SMALL_INTEGER_WIDENED, at, message),
                Stranding::ReadsAsNull => {
                    let doubt = "a file may lack a column, which then reads as null";
                    self.diagnostics.add_unproven(metadata::ILLEGAL_CHANGE, at, message, doubt);
                }
                Stranding::Unreadable => {
                    self.diagnostics.add(metadata::ILLEGAL_CHANGE, at, message);
                    return;
                }
            }
        }
    }

    /// Without column mapping, a file that has lost one column and lacks another looks like a failed rename.
    fn check_replaced_columns(&mut self, shape_before: &'a Arc<TableShape>) {
        if !self.state.has_lost_unmapped_column || self.before.schema == self.after.schema {
            return;
        }
        for file in self.written_shapes(shape_before) {
            if let Some(old) = lacks_unmapped_part(self.after, file.under)
                && let Some(new) = lacks_unmapped_part(file.under, self.after)
            {
                let message = format!(
                    "`{old}` is replaced by `{new}` without column mapping, so `{new}` reads as null in the older file `{}`",
                    file.path
                );
                self.diagnostics.add(metadata::REPLACED_COLUMN, at_schema(self.spot), message);
                return;
            }
        }
    }

    fn check_widening_is_on(&mut self) {
        let is_on =
            self.before.is_active(&features::TYPE_WIDENING) || self.after.is_active(&features::TYPE_WIDENING);
        if !is_on && count_type_changes(self.after) > count_type_changes(self.before) {
            let message = format!("a type is widened while {} is not true", keys::ENABLE_TYPE_WIDENING);
            self.diagnostics.add(metadata::ILLEGAL_CHANGE, at_schema(self.spot), message);
        }
    }

    /// Old rows read as null in a new column, so it cannot come with a default while there are any.
    fn check_new_defaults(&mut self) {
        let Self { before, after, .. } = *self;
        // When the mapping mode changes, stored names do not show which columns are new.
        if !after.supports(&features::COLUMN_DEFAULTS) || before.mapping != after.mapping {
            return;
        }
        let old_names: HashSet<_> =
            before.schema.fields.iter().map(|field| before.stored_name(field)).collect();
        for field in &after.schema.fields {
            let is_new = !old_names.contains(after.stored_name(field));
            if is_new && field.metadata.contains_key(keys::DEFAULT) && self.an_earlier_file().is_some() {
                let message = format!(
                    "the column `{}` is added together with a default, which the table's older rows do not get",
                    field.name
                );
                self.diagnostics.add(metadata::BAD_COLUMN_METADATA, at_schema(self.spot), message);
            }
        }
    }
}

fn count_type_changes(table: &SnapshotDefinition) -> usize {
    let mut count = 0;
    for field in table.schema.all_fields() {
        if let Ok(changes) = table.type_changes(field) {
            count += changes.len();
        }
    }
    count
}

fn partition_keys(table: &SnapshotDefinition) -> BTreeSet<&str> {
    table.partition_fields().map(|field| table.stored_name(field)).collect()
}

/// The name of a column or field that `other` has and `table` lacks, if neither maps its columns.
fn lacks_unmapped_part(table: &SnapshotDefinition, other: &SnapshotDefinition) -> Option<String> {
    if table.mapping != MappingMode::None || other.mapping != MappingMode::None {
        return None;
    }
    let names: HashSet<_> =
        table.schema.parts().iter().map(|part| dotted_name(part).to_lowercase()).collect();
    other.schema.parts().iter().map(dotted_name).find(|name| !names.contains(&name.to_lowercase()))
}

/// The worst that a definition does to a file that was written under another, and its cause. With
/// `may_be_older`, the file may have narrower types than `written` has.
fn stranding(
    written: &SnapshotDefinition,
    now: &SnapshotDefinition,
    may_be_older: bool,
) -> Option<(Stranding, String)> {
    if partition_keys(written) != partition_keys(now) {
        return Some((Stranding::Unreadable, "the partition columns change".to_owned()));
    }
    let mut old_types = HashMap::default();
    let mut old_names = HashSet::default();
    for part in written.schema.parts() {
        old_types.insert(part.stored_names(written.mapping), part.data_type);
        old_names.insert(dotted_name(&part));
    }
    let ends_mapping = written.mapping != MappingMode::None && now.mapping == MappingMode::None;
    let mut found = Vec::new();
    for part in now.schema.parts() {
        let name = dotted_name(&part);
        let Some(&from) = old_types.get(&part.stored_names(now.mapping)) else {
            // While columns are mapped, a new physical name is simply a new column.
            if ends_mapping && old_names.contains(&name) {
                let cause =
                    format!("the column mapping mode changes the name under which `{name}` is stored");
                found.push((Stranding::ReadsAsNull, cause));
            }
            continue;
        };
        let to = part.data_type;
        if reads_as(from, &part, now) || (may_be_older && may_have_preceded(to, from)) {
            continue;
        }
        // Where type widening is supported, a writer must record every change.
        let is_habit = is_small_integer_widening(from, to) && !now.supports(&features::TYPE_WIDENING);
        let kind = if is_habit { Stranding::SmallInteger } else { Stranding::Unreadable };
        let unrecorded = if widening::is_widening(from, to) { " with no type change recorded" } else { "" };
        found.push((kind, format!("`{name}` changes from {from} to {to}{unrecorded}")));
    }
    found.into_iter().min_by_key(|(kind, _)| *kind)
}

/// Whether a column can legally have gone from one type to another.
fn may_have_preceded(older: &DataType, newer: &DataType) -> bool {
    *older == DataType::Void || widening::is_widening(older, newer)
}

/// Whether values that were written as `from` can be read as a part of the table's schema.
fn reads_as(from: &DataType, part: &SchemaPart, table: &SnapshotDefinition) -> bool {
    let to = part.data_type;
    if from.is_nested() {
        // The parts inside are compared by themselves.
        return std::mem::discriminant(from) == std::mem::discriminant(to);
    }
    *from == DataType::Void || from == to || (table.widens(from, to) && has_type_change(part, table))
}

fn has_type_change(part: &SchemaPart, table: &SnapshotDefinition) -> bool {
    // A record that is malformed has been reported already.
    let Ok(changes) = table.type_changes(part.field) else { return true };
    let path = field_path(part);
    changes.iter().any(|change| change.path == path)
}
