//! Row tracking in the log: fresh ids, the high water mark, and the materialised columns' names.

use std::collections::BTreeMap;

use foldhash::HashSet;

use super::state::{FileAction, ReplayState};
use super::{ReplayedCommit, at_property};
use crate::diagnostic::Location;
use crate::diagnostic::codes::features::{
    HIGH_WATER_MARK, NO_ROW_ID, ROW_ID_CHANGED, ROW_ID_COLUMNS, ROW_ID_REUSED,
};
use crate::protocol::schema::same_name;
use crate::protocol::{features, is_enabled, keys};
use crate::reader::SnapshotDefinition;
use crate::validate::context::TableContext;
use crate::validate::diagnostics::{DiagnosticSink, Spot};

/// The high water mark of a table that has given out no id.
const NO_IDS_YET: i64 = -1;

/// The row ids that the table has given out.
#[derive(Default)]
pub struct RowIdHistory {
    /// Every range of ids that has been assigned, from its first id to its last.
    assigned: BTreeMap<i64, i64>,
    /// The high water mark after the last commit.
    mark: Option<i64>,
}

/// Reads the mark from the row tracking domain's configuration. Returns `None` if that is malformed.
pub fn high_water_mark(configuration: &str) -> Option<i64> {
    serde_json::from_str::<serde_json::Value>(configuration).ok()?["rowIdHighWaterMark"].as_i64()
}

fn assigns_ids(context: &TableContext) -> bool {
    context.definition().is_some_and(|table| {
        table.supports(&features::ROW_TRACKING)
            && !is_enabled(&table.metadata.configuration, keys::ROW_TRACKING_SUSPENDED)
    })
}

fn fields(file: &FileAction) -> [(&'static str, Option<i64>); 2] {
    [("baseRowId", file.base_row_id), ("defaultRowCommitVersion", file.commit_version)]
}

fn require_fields(file: &FileAction, diagnostics: &mut DiagnosticSink) {
    for (name, value) in fields(file) {
        if value.is_none() {
            let message = format!("the table has row tracking, but `{}` has no {name}", file.path);
            diagnostics.add(NO_ROW_ID, file.spot.field(format!("add.{name}")), message);
        }
    }
}

/// Reports each field that does not repeat the one of the path's last `add`.
fn require_repeat(action: &str, file: &FileAction, last: &FileAction, diagnostics: &mut DiagnosticSink) {
    for ((name, value), (_, earlier)) in fields(file).into_iter().zip(fields(last)) {
        let Some(earlier) = earlier else { continue };
        let value = match value {
            Some(value) if value == earlier => continue,
            Some(value) => value.to_string(),
            // `require_fields` has reported that.
            None if action == "add" => continue,
            None => "missing".to_owned(),
        };
        let message = format!("{name} is {value}, but `{}` was added with {earlier}", file.path);
        diagnostics.add(ROW_ID_CHANGED, file.spot.field(format!("{action}.{name}")), message);
    }
}

/// A file that gets fresh ids has the version that adds it as its default commit version.
fn check_commit_version(
    add: &FileAction,
    version: u64,
    state: &ReplayState,
    diagnostics: &mut DiagnosticSink,
) {
    let Some(written) = add.commit_version else { return };
    // Once the log has been cleaned, an earlier version may be that of a file that is restored.
    let earliest = if state.has_all_history { version } else { 0 };
    if !u64::try_from(written).is_ok_and(|written| (earliest..=version).contains(&written)) {
        let message = format!(
            "defaultRowCommitVersion is {written} for a new file, but must be the commit's version, {version}"
        );
        diagnostics.add(ROW_ID_CHANGED, add.spot.field("add.defaultRowCommitVersion"), message);
    }
}

/// When row tracking is switched on, the files that the commit leaves alone must have ids already.
fn check_backfill(commit: &ReplayedCommit, state: &ReplayState, diagnostics: &mut DiagnosticSink) {
    let contents = &commit.contents;
    let touched: HashSet<_> = contents.adds.iter().chain(&contents.removes).map(|file| &file.path).collect();
    for file in state.live.values() {
        if !touched.contains(&file.path) {
            require_fields(file, diagnostics);
        }
    }
}

impl RowIdHistory {
    /// Checks a commit's row ids. The state has the commit's domains, but not yet its files.
    pub(super) fn check(
        &mut self,
        commit: &ReplayedCommit,
        state: &ReplayState,
        diagnostics: &mut DiagnosticSink,
    ) {
        if !assigns_ids(&commit.after) {
            *self = Self::default();
            return;
        }
        for add in &commit.contents.adds {
            require_fields(add, diagnostics);
        }
        if !state.is_complete {
            return;
        }
        self.read_mark(state, &commit.location(), diagnostics);
        for remove in &commit.contents.removes {
            if let Some(last) = state.target(remove) {
                require_repeat("remove", remove, last, diagnostics);
            }
        }
        for add in &commit.contents.adds {
            if let Some(last) = state.last_add(&add.path)
                && last.base_row_id.is_some()
            {
                require_repeat("add", add, last, diagnostics);
            } else {
                self.assign(add, diagnostics);
                check_commit_version(add, commit.version, state, diagnostics);
            }
        }
        if commit.after.is_active(&features::ROW_TRACKING)
            && !commit.before.is_active(&features::ROW_TRACKING)
        {
            check_backfill(commit, state, diagnostics);
        }
    }

    /// Starts again from a state that a checkpoint gave.
    pub fn restart(
        &mut self,
        state: &ReplayState,
        context: &TableContext,
        at: &Location,
        diagnostics: &mut DiagnosticSink,
    ) {
        *self = Self::default();
        if assigns_ids(context) {
            self.read_mark(state, at, diagnostics);
            for file in state.live.values() {
                self.assign(file, diagnostics);
                if context.is_active(&features::ROW_TRACKING) {
                    require_fields(file, diagnostics);
                }
            }
        }
    }

    /// The greatest id that a row may have, if the table assigns ids.
    pub fn last_allowed(&self, context: &TableContext) -> Option<i64> {
        assigns_ids(context).then(|| self.mark.unwrap_or(NO_IDS_YET))
    }

    fn read_mark(&mut self, state: &ReplayState, at: &Location, diagnostics: &mut DiagnosticSink) {
        let mark = state.domains.get(keys::ROW_TRACKING_DOMAIN).and_then(|text| high_water_mark(text));
        if let (Some(earlier), Some(now)) = (self.mark, mark)
            && now < earlier
        {
            diagnostics.add(
                HIGH_WATER_MARK,
                at.clone(),
                format!("rowIdHighWaterMark falls from {earlier} to {now}"),
            );
        }
        self.mark = mark;
    }

    /// Records a file's ids. They need not lie above the previous mark, since a writer may reserve them first.
    fn assign(&mut self, add: &FileAction, diagnostics: &mut DiagnosticSink) {
        let Some(first) = add.base_row_id else { return };
        if add.rows == Some(0) {
            return;
        }
        // A file whose rows are not counted may be empty, and then takes no id.
        let last = first.saturating_add(add.rows.unwrap_or(0) - 1);
        if last > self.mark.unwrap_or(NO_IDS_YET) {
            let message = match self.mark {
                Some(mark) => {
                    format!("row ids reach {last}, but the table's rowIdHighWaterMark is only {mark}")
                }
                None => format!("row ids reach {last}, but the table has no rowIdHighWaterMark"),
            };
            diagnostics.add(HIGH_WATER_MARK, add.spot.field("add.baseRowId"), message);
        }
        if add.rows.is_none() {
            return;
        }
        if let Some((start, end)) = self.assigned.range(..=last).next_back()
            && *end >= first
        {
            let message = format!(
                "the file's row ids, {first} to {last}, overlap those of another file, {start} to {end}"
            );
            diagnostics.add(ROW_ID_REUSED, add.spot.field("add.baseRowId"), message);
        } else {
            self.assigned.insert(first, last);
        }
    }
}

/// Checks the names of the columns in which rewritten files keep their rows' ids and commit versions.
pub fn check_definition(table: &SnapshotDefinition, spot: &Spot, diagnostics: &mut DiagnosticSink) {
    if !table.is_active(&features::ROW_TRACKING) {
        return;
    }
    let row_id_column = table.property(keys::ROW_ID_COLUMN);
    for key in [keys::ROW_ID_COLUMN, keys::ROW_COMMIT_VERSION_COLUMN] {
        let cause = match table.property(key) {
            None => "is missing",
            Some(name) if is_column(name, table) => "names a column of the table",
            Some(name) if key == keys::ROW_COMMIT_VERSION_COLUMN && Some(name) == row_id_column => {
                "names the row id column"
            }
            Some(_) => continue,
        };
        diagnostics.add(ROW_ID_COLUMNS, at_property(spot, key), format!("{key} {cause}"));
    }
}

fn is_column(name: &str, table: &SnapshotDefinition) -> bool {
    let mut fields = table.schema.fields.iter();
    fields.any(|field| same_name(&field.name, name) || same_name(table.stored_name(field), name))
}
