//! The commits of one step: what they say of `dataChange`, and what a reader sees between them.

use std::collections::HashSet;
use std::sync::Arc;

use super::counts::{ModelChanges, RowChanges, RowCounts};
use super::error::VerifyError;
use super::step::StepKind;
use crate::model::same_shape;
use crate::protocol::actions::{Action, Add};
use crate::reader::{ReadError, Snapshot, StoredTable};

/// A commit that a writer has just made.
pub(super) struct NewCommit {
    pub before: Arc<Snapshot>,
    pub after: Arc<Snapshot>,
    pub actions: Vec<Action>,
}

impl NewCommit {
    /// Every commit after a snapshot.
    pub fn all_after(start: &Arc<Snapshot>, table: &StoredTable) -> Result<Vec<Self>, ReadError> {
        let mut commits = Vec::new();
        let mut before = start.clone();
        while before.version < table.latest_version() {
            let after = Arc::new(before.next(table)?);
            commits.push(Self { before, after: after.clone(), actions: table.commit(after.version)? });
            before = after;
        }
        Ok(commits)
    }

    /// Whether rows have the same columns before and after it.
    pub fn keeps_columns(&self) -> bool {
        have_same_columns(&self.before, &self.after)
    }

    /// Whether it has a `cdc` action.
    pub fn has_change_files(&self) -> bool {
        self.actions.iter().any(|action| matches!(action, Action::Cdc(_)))
    }

    /// Whether it does more than to leave a note, such as a `commitInfo` or a `txn`.
    pub fn changes_table(&self) -> bool {
        self.has_file_actions()
            || self.actions.iter().any(|action| matches!(action, Action::MetaData(_) | Action::Protocol(_)))
    }

    fn has_file_actions(&self) -> bool {
        self.actions.iter().any(|action| matches!(action, Action::Add(_) | Action::Remove(_)))
    }

    /// The path of a file that it adds or removes with `dataChange: true`.
    pub fn changed_file(&self) -> Option<&str> {
        self.actions.iter().find_map(|action| match action {
            Action::Add(add) if add.data_change => Some(add.path.as_str()),
            Action::Remove(remove) if remove.data_change => Some(remove.path.as_str()),
            _ => None,
        })
    }
}

/// Whether the rows of two versions can be compared as they are.
pub(super) fn have_same_columns(left: &Snapshot, right: &Snapshot) -> bool {
    same_shape(&left.definition.schema, &right.definition.schema)
}

/// The rows of the files that came and went between two versions with the same columns. A row that was only
/// copied is on both sides. The files that stayed are not read.
pub(super) fn rows_moved(before: &Snapshot, after: &Snapshot) -> Result<RowChanges, ReadError> {
    Ok(RowChanges {
        deleted: RowCounts::of_files(before, files_only_in(before, after))?,
        inserted: RowCounts::of_files(after, files_only_in(after, before))?,
        ..RowChanges::default()
    })
}

/// [`Snapshot::next`] shares the `add` of each file that stays. Where it cannot, the file counts on both sides.
pub(super) fn files_only_in<'a>(these: &'a Snapshot, others: &Snapshot) -> Vec<&'a Arc<Add>> {
    let shared: HashSet<_> = others.files.iter().map(Arc::as_ptr).collect();
    these.files.iter().filter(|add| !shared.contains(&Arc::as_ptr(add))).collect()
}

/// Describes the first commit that says that it changes data. In upkeep, a streaming reader would take its rows
/// a second time. The opposite, a change of data that passes for upkeep, is an error of `dat validate`.
pub(super) fn claimed_change(commits: &[NewCommit]) -> Option<String> {
    for commit in commits {
        if let Some(path) = commit.changed_file()
            && commit.keeps_columns()
        {
            return Some(format!(
                "the step changes no row, but version {} has `dataChange: true` for `{path}`",
                commit.after.version
            ));
        }
    }
    None
}

/// The versions before the step's last change of rows or columns, which readers can see too.
pub(super) fn intermediate_versions(commits: &[NewCommit]) -> Vec<&Snapshot> {
    let mut versions = Vec::new();
    for commit in commits {
        if commit.has_file_actions() || !commit.keeps_columns() {
            versions.push(&*commit.after);
        }
    }
    versions.pop();
    versions
}

/// A version on the way to replacing rows holds none but those from before and after the step.
/// Returns an advisory unless it is just one of those two tables.
pub(super) fn check_is_between(
    version: &Snapshot,
    ends: [&Snapshot; 2],
) -> Result<Option<String>, VerifyError> {
    let rows = RowCounts::of_snapshot(version)?;
    let mut strays = rows.clone();
    for end in ends {
        if have_same_columns(version, end) {
            let rows_of_end = RowCounts::of_snapshot(end)?;
            if rows.matches(&rows_of_end) {
                return Ok(None);
            }
            strays = strays.minus(&rows_of_end);
        }
    }
    if !strays.is_empty() {
        return Err(exposed(version, &format!("holds rows that the step does not write: {strays}")));
    }
    Ok(Some(on_the_way(version, "holds neither the rows from before the step nor those after it")))
}

/// Rows may be added, deleted or updated a few at a time, but a version on the way shows only such progress.
/// `ignored` are the columns in which the writer's values may differ from the model's.
/// Returns an advisory if the version shows half of an updated row's change.
pub(super) fn check_is_progress(
    version: &Snapshot,
    before: &Snapshot,
    model: &ModelChanges,
    ignored: &[usize],
) -> Result<Option<String>, VerifyError> {
    if !have_same_columns(version, before) {
        return Err(exposed(version, "has other columns"));
    }
    let moved = rows_moved(before, version)?.ignoring(ignored);
    let gained = moved.inserted.minus(&moved.deleted);
    let lost = moved.deleted.minus(&moved.inserted);
    let strays = gained.minus(&model.rows.arrivals());
    if !strays.is_empty() {
        return Err(exposed(version, &format!("holds rows that the step does not write: {strays}")));
    }
    let missing = lost.minus(&model.rows.departures());
    if !missing.is_empty() {
        return Err(exposed(version, &format!("lacks rows that the step does not touch: {missing}")));
    }
    // An update leaves the number of rows as it is.
    if lost.len() > gained.len() + model.rows.deleted.len() {
        return Ok(Some(on_the_way(version, &format!("lacks rows that are being updated: {lost}"))));
    }
    if gained.len() > lost.len() + model.rows.inserted.len() {
        let fault = format!("holds updated rows beside their old values: {gained}");
        return Ok(Some(on_the_way(version, &fault)));
    }
    Ok(None)
}

fn exposed(version: &Snapshot, fault: &str) -> VerifyError {
    VerifyError::wrong(on_the_way(version, fault))
}

fn on_the_way(version: &Snapshot, fault: &str) -> String {
    format!("version {}, which it committed on the way, {fault}", version.version)
}

/// Whether the model's changes call for a commit that changes data, even if the table ends with equal rows.
pub(super) fn should_change_data(kind: StepKind, model: &ModelChanges) -> bool {
    // Which rows a restore moves depends on how the writer has laid out its files.
    matches!(kind, StepKind::EditRows | StepKind::Overwrite) && model.alters_rows()
}
