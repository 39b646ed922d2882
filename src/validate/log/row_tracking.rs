//! Row tracking in the log: fresh ids, the high water mark, and the materialised columns' names.

use std::collections::BTreeMap;

use super::state::{FileAction, State};
use super::{Commit, at_property};
use crate::diagnostic::Location;
use crate::diagnostic::codes::features::{
    HIGH_WATER_MARK, NO_ROW_ID, ROW_ID_CHANGED, ROW_ID_COLUMNS, ROW_ID_REUSED,
};
use crate::protocol::schema::same_name;
use crate::protocol::{features, is_enabled, keys};
use crate::reader::SnapshotDefinition;
use crate::validate::context::TableContext;
use crate::validate::findings::{Findings, Spot};

#[derive(Default)]
pub struct History {
    /// Every range of ids that has been assigned, from its first id to its last.
    assigned: BTreeMap<i64, i64>,
    mark: Option<i64>,
}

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

fn require_fields(file: &FileAction, findings: &mut Findings) {
    for (name, _) in fields(file).iter().filter(|(_, value)| value.is_none()) {
        findings.add(
            NO_ROW_ID,
            file.spot.field(format!("add.{name}")),
            format!("`{}` has no {name}", file.path),
        );
    }
}

/// Reports each field that does not repeat the one of the path's last `add`.
fn require_repeat(action: &str, file: &FileAction, last: &FileAction, findings: &mut Findings) {
    for ((name, value), (_, earlier)) in fields(file).into_iter().zip(fields(last)) {
        if let Some(earlier) = earlier.filter(|_| value != earlier && (value.is_some() || action == "remove"))
        {
            let value = value.map_or("missing".to_owned(), |value| value.to_string());
            let message = format!("{name} is {value}, but `{}` was added with {earlier}", file.path);
            findings.add(ROW_ID_CHANGED, file.spot.field(format!("{action}.{name}")), message);
        }
    }
}

impl History {
    /// The state has the commit's domains, but not yet its files.
    pub(super) fn check(&mut self, commit: &Commit, state: &State, findings: &mut Findings) {
        if !assigns_ids(&commit.after) {
            return *self = Self::default();
        }
        let contents = &commit.contents;
        contents.adds.iter().for_each(|add| require_fields(add, findings));
        if !state.is_complete {
            return;
        }
        self.read_mark(state, &Location::file(&commit.entry.path), findings);
        for remove in &contents.removes {
            state.target(remove).iter().for_each(|last| require_repeat("remove", remove, last, findings));
        }
        for add in &contents.adds {
            if let Some(last) = state.last_add(&add.path).filter(|last| last.base_row_id.is_some()) {
                require_repeat("add", add, last, findings);
                continue;
            }
            self.assign(add, findings);
            // Once the log has been cleaned, an earlier version may be that of a file that is restored.
            let fits = |version: &i64| {
                u64::try_from(*version).is_ok_and(|version| {
                    version == commit.version || (version < commit.version && !state.has_all_history)
                })
            };
            if let Some(version) = add.commit_version.filter(|version| !fits(version)) {
                let message = format!(
                    "defaultRowCommitVersion is {version} in a file that version {} adds",
                    commit.version
                );
                findings.add(ROW_ID_CHANGED, add.spot.field("add.defaultRowCommitVersion"), message);
            }
        }
        if commit.after.is_active(&features::ROW_TRACKING)
            && !commit.before.is_active(&features::ROW_TRACKING)
        {
            let replaced: foldhash::HashSet<_> =
                contents.adds.iter().chain(&contents.removes).map(|file| &file.path).collect();
            state
                .live
                .values()
                .filter(|file| !replaced.contains(&file.path))
                .for_each(|file| require_fields(file, findings));
        }
    }

    /// Starts again from a state that a checkpoint gave.
    pub fn restart(&mut self, state: &State, context: &TableContext, at: &Location, findings: &mut Findings) {
        *self = Self::default();
        if assigns_ids(context) {
            self.read_mark(state, at, findings);
            for file in state.live.values() {
                self.assign(file, findings);
                if context.is_active(&features::ROW_TRACKING) {
                    require_fields(file, findings);
                }
            }
        }
    }

    /// The greatest id that a row may have, if the table assigns ids.
    pub fn last_allowed(&self, context: &TableContext) -> Option<i64> {
        assigns_ids(context).then(|| self.mark.unwrap_or(-1))
    }

    fn read_mark(&mut self, state: &State, at: &Location, findings: &mut Findings) {
        let mark = state.domains.get(keys::ROW_TRACKING_DOMAIN).and_then(|text| high_water_mark(text));
        if let Some((earlier, now)) = self.mark.zip(mark).filter(|(earlier, now)| now < earlier) {
            findings.add(
                HIGH_WATER_MARK,
                at.clone(),
                format!("the high water mark falls from {earlier} to {now}"),
            );
        }
        self.mark = mark;
    }

    /// Ids at or below the earlier mark are no fault by themselves: a writer may reserve them beforehand.
    fn assign(&mut self, add: &FileAction, findings: &mut Findings) {
        let Some(first) = add.base_row_id.filter(|_| add.rows != Some(0)) else { return };
        // A file whose rows are not counted may be empty, and then takes no id.
        let (last, at) =
            (first.saturating_add(add.rows.unwrap_or(0) - 1), || add.spot.field("add.baseRowId"));
        if self.mark.unwrap_or(-1) < last {
            let mark = self.mark.map_or("there is no high water mark".to_owned(), |mark| {
                format!("the high water mark is {mark}")
            });
            findings.add(HIGH_WATER_MARK, at(), format!("row ids reach {last}, but {mark}"));
        }
        if add.rows.is_none() {
            return;
        }
        match self.assigned.range(..=last).next_back().filter(|(_, end)| **end >= first) {
            Some((start, end)) => {
                let message = format!(
                    "row ids {first} to {last} overlap {start} to {end}, which another file was given"
                );
                findings.add(ROW_ID_REUSED, at(), message);
            }
            None => drop(self.assigned.insert(first, last)),
        }
    }
}

pub fn check_definition(table: &SnapshotDefinition, spot: &Spot, findings: &mut Findings) {
    if !table.is_active(&features::ROW_TRACKING) {
        return;
    }
    let is_column = |name: &str| {
        table
            .schema
            .fields
            .iter()
            .any(|field| same_name(&field.name, name) || same_name(table.stored_name(field), name))
    };
    for key in [keys::ROW_ID_COLUMN, keys::ROW_COMMIT_VERSION_COLUMN] {
        let cause = match table.property(key) {
            None => "is missing",
            Some(name) if is_column(name) => "names a column of the table",
            name if key != keys::ROW_ID_COLUMN && name == table.property(keys::ROW_ID_COLUMN) => {
                "names the row id column"
            }
            Some(_) => continue,
        };
        findings.add(ROW_ID_COLUMNS, at_property(spot, key), format!("{key} {cause}"));
    }
}
