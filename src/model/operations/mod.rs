//! The operations of a commit. Each turns the table's state into an [`Effect`].

mod insert;
mod maintain;
mod merge;
mod modify;
mod redefine;

use std::sync::Arc;

use super::rows::{BuildError, LazyRows};
use super::{ChangeType, ChangedRows, DataFile, Effect, Extra, LiveFile, Model, Step, partitioning};
use crate::diagnostic::codes::spec as codes;
use crate::protocol::{Value, keys};
use crate::spec::grammar::Operation;
use crate::spec::{Mistake, Span, limits};

fn illegal(span: Span, message: impl Into<String>) -> Mistake {
    Mistake::new(codes::ILLEGAL_COMMIT, span, message)
}

impl Model<'_> {
    /// The operation's name in Spark's history, and its effect.
    pub(super) fn operate(
        &mut self,
        operation: &Operation,
        step: &mut Step,
    ) -> Result<(&'static str, Effect), BuildError> {
        let is_append_only = self.state.definition.enables(keys::APPEND_ONLY);
        let (name, effect) = match operation {
            Operation::Create(()) if step.version > 0 => {
                return Err(illegal(step.span, "only the first commit can be `create`").into());
            }
            Operation::Create(()) => ("CREATE TABLE", Effect::default()),
            Operation::Empty(()) => {
                (if step.version == 0 { "CREATE TABLE" } else { "EMPTY" }, Effect::default())
            }
            Operation::Append(rows) => ("WRITE", self.append(rows.0.source.as_deref(), None, step)?),
            Operation::Overwrite(overwrite) => ("WRITE", self.overwrite(&overwrite.0, step)?),
            Operation::Delete(condition) => ("DELETE", self.delete(condition, step)?),
            Operation::Update(update) => ("UPDATE", self.update(update, step)?),
            Operation::Merge(merge) => ("MERGE", self.merge(merge, step)?),
            Operation::Alter(steps) => ("ALTER TABLE", self.alter(&steps.0, step)?),
            Operation::Optimize(optimize) => ("OPTIMIZE", self.optimize(optimize, step)?),
            Operation::Analyze(()) => ("COMPUTE STATS", self.analyze()),
            Operation::Restore(version) => ("RESTORE", self.restore(version, step)?),
        };
        if is_append_only && !effect.rearranges && !effect.removed.is_empty() {
            let mistake =
                illegal(step.span, "the table is append-only, and this commit would change or delete rows");
            return Err(mistake.help(format!("unset `{}` first", keys::APPEND_ONLY)).into());
        }
        Ok((name, effect))
    }

    pub(super) fn new_file(
        &mut self,
        rows: LazyRows,
        partition: Vec<Value>,
        extra: Extra,
        step: &Step,
    ) -> Result<LiveFile, BuildError> {
        let definition = self.state.definition.clone();
        if self.state.files_made >= limits::DATA_FILES {
            return Err(partitioning::too_many_files(step.span).into());
        }
        // An unknown type stands in as void, and has been reported.
        if let Some(cause) = self.state.rules.unwritable.filter(|_| self.table.sound) {
            return Err(illegal(step.span, format!("no data file can be written while {cause}")).into());
        }
        let file =
            DataFile { id: self.state.files_made, rows, definition, partition, extra, clustered: false };
        self.state.files_made += 1;
        Ok(LiveFile { file: Arc::new(file), vector: None, row_ids: None })
    }

    /// One file for each partition of the rows, or several where `rows_per_file` says so.
    fn files_of(
        &mut self,
        rows: &LazyRows,
        extra: Extra,
        rows_per_file: Option<u32>,
        step: &Step,
    ) -> Result<Vec<LiveFile>, BuildError> {
        let mut files = Vec::new();
        let limit = rows_per_file.unwrap_or(u32::MAX);
        if (rows.len() / limit) as usize > limits::DATA_FILES {
            return Err(partitioning::too_many_files(step.span).into());
        }
        for (partition, rows) in partitioning::split(
            &self.scratch.settle(rows.clone())?,
            &self.state.definition,
            &self.scratch,
            step.span,
        )? {
            for start in (0..rows.len()).step_by(limit as usize) {
                files.push(self.new_file(
                    rows.slice(start..rows.len().min(start.saturating_add(limit))),
                    partition.clone(),
                    extra,
                    step,
                )?);
            }
        }
        Ok(files)
    }

    /// Rows that are copied to a new file take their row ids with them while row tracking is enabled.
    fn extra_of_copies(&self) -> Extra {
        if self.tracks_rows() { Extra::RowTracking } else { Extra::None }
    }

    fn tracks_rows(&self) -> bool {
        self.state.definition.enables(keys::ENABLE_ROW_TRACKING)
    }

    fn changed(&self, change_type: ChangeType, rows: LazyRows) -> ChangedRows {
        ChangedRows { change_type, rows, definition: self.state.definition.clone() }
    }
}
