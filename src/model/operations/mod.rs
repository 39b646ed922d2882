//! The operations of a commit. Each turns the table's state into an [`Effect`].

mod alter;
mod delete;
mod identity;
mod insert;
mod join;
mod join_keys;
mod maintain;
mod merge;
mod redefine;
mod restore;
mod search;
mod update;

use std::sync::Arc;

use super::rows::LazyRows;
use super::{
    BuildError, ChangeType, ChangedRows, DataFile, Definition, Effect, Extra, LiveFile, Model, OpenCommit,
    partitioning,
};
use crate::diagnostic::codes::spec as codes;
use crate::protocol::{Value, keys};
use crate::spec::grammar::Operation;
use crate::spec::{Mistake, Span, limits};

fn illegal_commit(span: Span, message: impl Into<String>) -> Mistake {
    Mistake::new(codes::ILLEGAL_COMMIT, span, message)
}

impl Model<'_> {
    /// Carries out an operation, and gives its name in Spark's history and its effect.
    pub(super) fn operate(
        &mut self,
        operation: &Operation,
        commit: &mut OpenCommit,
    ) -> Result<(&'static str, Effect), BuildError> {
        // The property counts as it was before the operation, which may change it.
        let before = self.state.definition.clone();
        let is_append_only = before.enables(keys::APPEND_ONLY);
        self.merge_schema(operation, commit)?;
        let (name, effect) = match operation {
            Operation::Create(()) | Operation::Empty(()) if commit.version == 0 => {
                ("CREATE TABLE", Effect::default())
            }
            Operation::Create(()) => {
                return Err(illegal_commit(commit.span, "only the first commit can be `create`").into());
            }
            Operation::Empty(()) => ("EMPTY", Effect::default()),
            Operation::Append(_) => ("WRITE", self.append(operation.given_rows(), None, commit)?),
            Operation::Overwrite(overwrite) => ("WRITE", self.overwrite(&overwrite.0, commit)?),
            Operation::Delete(condition) => ("DELETE", self.delete(condition, commit)?),
            Operation::Truncate(()) => ("TRUNCATE", self.remove_files(self.all_files())),
            Operation::Update(update) => ("UPDATE", self.update(update, commit)?),
            Operation::Merge(merge) => ("MERGE", self.merge(merge, &before, commit)?),
            Operation::Alter(alterations) => ("ALTER TABLE", self.alter(&alterations.0, commit)?),
            Operation::Optimize(optimize) => ("OPTIMIZE", self.optimize(optimize, commit)?),
            Operation::Analyze(()) => ("COMPUTE STATS", self.analyze()),
            Operation::Restore(version) => ("RESTORE", self.restore(version, commit)?),
        };
        if is_append_only && !effect.rearranges && !effect.removed.is_empty() {
            let message = "the table is append-only, and this commit would change or delete rows";
            let help = format!("unset `{}` first", keys::APPEND_ONLY);
            return Err(illegal_commit(commit.span, message).help(help).into());
        }
        Ok((name, effect))
    }

    /// Makes the table's next file, of rows that are all in one partition.
    pub(super) fn new_file(
        &mut self,
        rows: LazyRows,
        partition: Vec<Value>,
        extra: Extra,
        commit: &OpenCommit,
    ) -> Result<DataFile, Mistake> {
        if self.state.files_made >= limits::DATA_FILES {
            return Err(partitioning::too_many_files(commit.span));
        }
        // In a spec that is not sound, void may only stand in for an unknown type, which has been reported.
        if self.table.sound
            && let Some(cause) = self.state.rules.unwritable
        {
            return Err(illegal_commit(commit.span, format!("no data file can be written while {cause}")));
        }
        let id = self.state.files_made;
        self.state.files_made += 1;
        let definition = self.state.definition.clone();
        Ok(DataFile { id, rows, definition, partition, extra, clustered: false })
    }

    /// Makes one file for each partition of the rows, or several where `rows_per_file` says so.
    fn new_files(
        &mut self,
        rows: &LazyRows,
        extra: Extra,
        rows_per_file: Option<u32>,
        commit: &OpenCommit,
    ) -> Result<Vec<LiveFile>, BuildError> {
        let rows_per_file = rows_per_file.unwrap_or(u32::MAX);
        // `new_file` would notice this too, but only after the work of partitioning.
        if (rows.len() / rows_per_file) as usize > limits::DATA_FILES {
            return Err(partitioning::too_many_files(commit.span).into());
        }
        let rows = self.scratch.settle(rows.clone())?;
        let mut files = Vec::new();
        for (partition, rows) in
            partitioning::split(&rows, &self.state.definition, &self.scratch, commit.span)?
        {
            for start in (0..rows.len()).step_by(rows_per_file as usize) {
                let end = rows.len().min(start.saturating_add(rows_per_file));
                let file = self.new_file(rows.slice(start..end), partition.clone(), extra, commit)?;
                files.push(newly_added(file));
            }
        }
        Ok(files)
    }

    /// Makes files of rows that come from other files.
    fn rewrite(&mut self, rows: &LazyRows, commit: &OpenCommit) -> Result<Vec<LiveFile>, BuildError> {
        self.new_files(rows, self.extra_of_copies(), None, commit)
    }

    /// Rows that are copied to a new file take their row ids with them while row tracking is enabled.
    fn extra_of_copies(&self) -> Extra {
        if self.tracks_rows() { Extra::RowTracking } else { Extra::None }
    }

    fn tracks_rows(&self) -> bool {
        self.state.definition.enables(keys::ENABLE_ROW_TRACKING)
    }

    pub(super) fn all_files(&self) -> Vec<LiveFile> {
        self.files.all().cloned().collect()
    }

    /// Gives every row of the table, in the columns of `definition`.
    fn all_rows(&self, definition: &Definition) -> LazyRows {
        LazyRows::chain(self.files.all().map(|live| live.rows(definition, false)))
    }

    /// Reports the rows that break a rule of the table. They were not listed, so the operation gets the blame.
    fn enforce_rules(&self, rows: &LazyRows, commit: &mut OpenCommit) -> Result<(), BuildError> {
        let span = commit.span;
        self.state.rules.enforce(rows, &self.state.definition.schema, &|_| span, commit.mistakes)
    }

    fn changed(&self, change_type: ChangeType, rows: LazyRows) -> ChangedRows {
        ChangedRows { change_type, rows, definition: self.state.definition.clone() }
    }
}

/// A new file has no deletion vector, and gets its row ids when the commit closes.
fn newly_added(file: DataFile) -> LiveFile {
    LiveFile { file: Arc::new(file), vector: None, row_ids: None }
}
