//! `append` and `overwrite`.

use std::collections::HashSet;

use super::{illegal_commit, newly_added};
use crate::diagnostic::codes::spec as codes;
use crate::model::input::{InputGroup, RowLoader};
use crate::model::merge_clauses::columns_to_merge;
use crate::model::merged_schema::steps_to_merge;
use crate::model::partitioning::key_of;
use crate::model::rows::{Formula, LazyRows};
use crate::model::rules::rows_that_fail;
use crate::model::{BuildError, ChangeType, Effect, Extra, LiveFile, Model, OpenCommit, show_row};
use crate::protocol::Value;
use crate::spec::grammar::{GivenRows, Operation, Overwrite};
use crate::spec::{At, Mistake, Mistakes, Steps};

impl Model<'_> {
    /// What loads rows under the present definition. See [`RowLoader::will_be_stored`].
    pub(super) fn loader<'a>(&'a self, will_be_stored: bool, mistakes: &'a mut Mistakes) -> RowLoader<'a> {
        RowLoader {
            definition: &self.state.definition,
            rules: &self.state.rules,
            folder: &self.table.folder,
            will_be_stored,
            mistakes,
        }
    }

    /// Gives the table the columns that only the operation's rows have, if it has `merge_schema`.
    pub(super) fn merge_schema(
        &mut self,
        operation: &Operation,
        commit: &mut OpenCommit,
    ) -> Result<(), BuildError> {
        let Some(given) = operation.given_rows().filter(|given| given.merge_schema) else { return Ok(()) };
        let mut loader = self.loader(true, commit.mistakes);
        let schema = match operation {
            Operation::Merge(merge) => {
                loader.own_source(given)?.map(|own| columns_to_merge(merge, &own.schema))
            }
            _ => loader.own_rows(given)?.map(|own| own.schema),
        };
        let steps = steps_to_merge(&self.state.definition, &schema.unwrap_or_default(), commit.span)?;
        if steps.is_empty() {
            return Ok(());
        }
        self.evolve(&At { value: Steps(steps), span: commit.span }, commit)
    }

    /// Adds rows in new files. Every row must match `replace_where`, if an overwrite gives that.
    pub(super) fn append(
        &mut self,
        given: Option<GivenRows>,
        replace_where: Option<&Formula>,
        commit: &mut OpenCommit,
    ) -> Result<Effect, BuildError> {
        let Some(given) = given else { return Ok(Effect::default()) };
        let input = self.loader(true, commit.mistakes).load(given)?;
        let mut effect = Effect::default();
        for group in &input.groups {
            let rows = self.fill_identities(&group.rows, &input.given, commit)?;
            let rows = self.scratch.settle(rows)?;
            self.check_new_rows(&rows, group, replace_where, commit)?;
            if rows.is_empty() && group.is_a_file {
                effect.added.push(self.empty_file(rows.clone(), commit)?);
            }
            effect.added.extend(self.new_files(&rows, Extra::None, input.rows_per_file, commit)?);
            effect.changed_rows.push(self.changed(ChangeType::Insert, rows));
        }
        Ok(effect)
    }

    /// Reports the rows of a group that break a rule of the table or do not match `replace_where`.
    fn check_new_rows(
        &self,
        rows: &LazyRows,
        group: &InputGroup,
        replace_where: Option<&Formula>,
        commit: &mut OpenCommit,
    ) -> Result<(), BuildError> {
        let schema = &self.state.definition.schema;
        let operation_span = commit.span;
        self.state.rules.enforce(rows, schema, &|row| group.span_of(row, operation_span), commit.mistakes)?;
        let Some(condition) = replace_where else { return Ok(()) };
        for position in rows_that_fail(rows, condition)? {
            let row = show_row(rows, position, schema)?;
            let message = format!("the row {row} does not match the overwrite's `where`");
            commit.mistakes.add(Mistake::new(
                codes::CONSTRAINT,
                group.span_of(position, operation_span),
                message,
            ));
        }
        Ok(())
    }

    /// A file without rows has nothing to take its partition values from, so they are all null.
    fn empty_file(&mut self, no_rows: LazyRows, commit: &OpenCommit) -> Result<LiveFile, Mistake> {
        let mut partition = Vec::new();
        for field in self.state.definition.partition_fields() {
            if !field.nullable {
                let message =
                    format!("an empty file is in the null partition, but `{}` is `not null`", field.name);
                return Err(illegal_commit(commit.span, message));
            }
            partition.push(Value::Null);
        }
        Ok(newly_added(self.new_file(no_rows, partition, Extra::None, commit)?))
    }

    /// Deletes the rows that match the overwrite's `where`, or all rows if it has none, and appends others.
    pub(super) fn overwrite(
        &mut self,
        overwrite: &Overwrite,
        commit: &mut OpenCommit,
    ) -> Result<Effect, BuildError> {
        let restructures = overwrite.schema.is_some() || overwrite.partition_by.is_some();
        if overwrite.dynamic && (restructures || overwrite.r#where.is_some()) {
            let message = "`dynamic` cannot stand beside `where`, or a new `schema` or `partition_by`";
            return Err(Mistake::new(codes::CONFLICTING_KEYS, commit.span, message).into());
        }
        if overwrite.merge_schema && restructures {
            let message = "`merge_schema` cannot stand beside a new `schema` or `partition_by`";
            return Err(Mistake::new(codes::CONFLICTING_KEYS, commit.span, message).into());
        }
        if overwrite.dynamic {
            return self.overwrite_partitions(overwrite, commit);
        }
        let mut condition = None;
        if let Some(sql) = &overwrite.r#where {
            if restructures {
                let message = "`where` cannot stand beside a new `schema` or `partition_by`";
                return Err(Mistake::new(codes::CONFLICTING_KEYS, sql.span, message).into());
            }
            condition = Some(Formula::predicate(sql, &self.state.definition.schema)?);
        }
        let mut effect = match &condition {
            Some(condition) => self.delete_where(condition, commit)?,
            None => self.remove_files(self.all_files()),
        };
        if restructures {
            self.restructure(overwrite, commit)?;
        }
        let appended = self.append(overwrite.given_rows(), condition.as_ref(), commit)?;
        effect.added.extend(appended.added);
        effect.changed_rows.extend(appended.changed_rows);
        Ok(effect)
    }

    /// Appends rows, and removes the files of the partitions that they go into.
    fn overwrite_partitions(
        &mut self,
        overwrite: &Overwrite,
        commit: &mut OpenCommit,
    ) -> Result<Effect, BuildError> {
        let appended = self.append(overwrite.given_rows(), None, commit)?;
        let mut written = HashSet::new();
        for live in appended.added.iter().filter(|live| !live.file.rows.is_empty()) {
            written.insert(key_of(&live.file.partition, commit.span)?);
        }
        let mut replaced = Vec::new();
        for live in self.files_that_may_share_partitions(&appended.added)? {
            if written.contains(&key_of(&live.file.partition_in(&self.state.definition)?, commit.span)?) {
                replaced.push(live);
            }
        }
        let mut effect = Effect { added: appended.added, ..self.remove_files(replaced) };
        effect.changed_rows.extend(appended.changed_rows);
        Ok(effect)
    }

    /// Deletes whole files.
    pub(super) fn remove_files(&self, files: Vec<LiveFile>) -> Effect {
        let rows = LazyRows::chain(files.iter().map(|live| live.rows(&self.state.definition, false)));
        Effect {
            removed: files,
            changed_rows: vec![self.changed(ChangeType::Delete, rows)],
            ..Effect::default()
        }
    }
}
