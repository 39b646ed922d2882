//! Makes one commit: runs its operation, and then adds what the table's features call for.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::define::protocol::{Requests, default_protocol};
use super::rows::{LazyRows, OutputColumn};
use super::{
    BuildError, Change, DataFile, Effect, Extra, Keeping, Model, OpenCommit, RowIds, noted, partitioning,
    times,
};
use crate::diagnostic::codes::spec as codes;
use crate::error::Error;
use crate::protocol::features::{self, Protocol};
use crate::protocol::keys;
use crate::spec::grammar::{ChangeFiles, CommitSpec, Operation, Overwrite, UpkeepStep};
use crate::spec::{At, Mistake, Mistakes};

/// From a higher `first_row_id`, the ids of a table's rows could overflow a long.
const HIGHEST_FIRST_ROW_ID: u64 = 1 << 62;

impl Model<'_> {
    /// Makes the next version. It breaks off the run after a change of schema that has a mistake, because
    /// later commits would only report that mistake again in other words.
    pub(super) fn commit(
        &mut self,
        spec: &At<CommitSpec>,
        mistakes: &mut Mistakes,
    ) -> Result<ControlFlow<()>, Error> {
        let rejected = self.reject(spec, mistakes)?;
        let Some((mut change, flow)) = self.attempt(spec, mistakes)? else {
            return Ok(ControlFlow::Break(()));
        };
        self.files.apply(&change);
        change.size = self.files.size();
        self.changes.push(Change { rejected, ..change });

        for attempt in &spec.refuses {
            // An attempt can only be judged against a table that is as its author meant it.
            if let Some(operation) = &attempt.operation
                && mistakes.is_empty()
            {
                self.check_refused(operation, mistakes)?;
            }
        }
        Ok(flow)
    }

    /// Works out the next version, if `evolve` has no mistake, and says whether the run can go on after it.
    /// This changes the state, but neither the files nor the history.
    pub(super) fn attempt(
        &mut self,
        spec: &At<CommitSpec>,
        mistakes: &mut Mistakes,
    ) -> Result<Option<(Change, ControlFlow<()>)>, Error> {
        let mut commit = self.open(spec, mistakes);
        if commit.version == 0 {
            self.create(&mut commit);
        }

        let mistakes_before = commit.mistakes.count();
        if let Some(alterations) = &spec.evolve {
            let evolved = match whole_overwrite(spec) {
                Some(overwrite) => self.evolve_before_overwrite(alterations, overwrite, &mut commit),
                None => self.evolve(alterations, &mut commit),
            };
            noted(evolved, commit.mistakes)?;
        }
        if commit.mistakes.count() > mistakes_before {
            return Ok(None);
        }

        let mut outcome = None;
        let mut schema_is_in_doubt = false;
        if let Some(operation) = &spec.operation {
            outcome = noted(self.operate(operation, &mut commit), commit.mistakes)?;
            schema_is_in_doubt = commit.mistakes.count() > mistakes_before && operation.may_change_schema();
        }
        // After a mistake the version is made all the same, so that later ones keep their numbers.
        let (operation_name, effect) = outcome.unwrap_or_default();
        let change = self.close(spec, commit, operation_name, effect)?;
        let flow = if schema_is_in_doubt { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
        Ok(Some((change, flow)))
    }

    fn last_commit_time(&self) -> Option<i64> {
        self.changes.last().map(|change| change.time)
    }

    fn open<'m>(&self, spec: &At<CommitSpec>, mistakes: &'m mut Mistakes) -> OpenCommit<'m> {
        let previous_time = self.last_commit_time();
        let time = mistakes.keep(times::commit_time(spec, previous_time));
        let write = if spec.write.is_empty() {
            self.write.clone()
        } else {
            Arc::new(spec.write.over(&self.table.spec.write))
        };
        OpenCommit {
            version: self.changes.len() as u64,
            time: time.or(previous_time).unwrap_or(0),
            span: spec.operation.as_ref().map_or(spec.span, |operation| operation.span),
            write,
            requests: Requests::default(),
            waiting_steps: Vec::new(),
            mistakes,
        }
    }

    /// Adds the protocol, row ids, domains and change files to an operation's effect.
    fn close(
        &mut self,
        spec: &CommitSpec,
        mut commit: OpenCommit,
        operation_name: &'static str,
        mut effect: Effect,
    ) -> Result<Change, Error> {
        // The order matters: a user's domain needs a feature, and row tracking's domain holds the last row id.
        let mut domains = self.update_user_domains(spec, &mut commit);
        let protocol = self.settle_protocol(spec, &mut commit);
        self.assign_row_ids(&mut effect, &protocol, &mut commit);
        domains.extend(self.update_system_domains(&protocol));
        self.check_domains_are_supported(&protocol, &mut commit);

        let change_files = noted(self.change_files(&effect, &commit), commit.mistakes)?;
        let file_time = commit.mistakes.keep(times::file_time(spec, commit.time, &self.state.definition));
        let keeping = commit.mistakes.keep(self.keeping(spec, &protocol));
        Ok(Change {
            version: commit.version,
            time: commit.time,
            file_time: file_time.unwrap_or(commit.time),
            operation: operation_name,
            definition: self.state.definition.clone(),
            has_catalog: self.has_catalog(&protocol),
            keeping: keeping.unwrap_or(Keeping::ONLY_PUBLISHED),
            rejected: Vec::new(),
            attempt: None,
            refusal_reasons: Vec::new(),
            protocol,
            write: commit.write,
            effect,
            size: self.files.size(),
            change_files: change_files.unwrap_or_default(),
            domains,
        })
    }

    /// An operation under `refuses` must break a rule of the table, and have no other mistake.
    fn check_refused(&mut self, operation: &At<Operation>, mistakes: &mut Mistakes) -> Result<(), Error> {
        let found = self.try_out(operation)?;
        if found.is_empty() {
            let message = "the table's rules allow this operation, so a writer need not refuse it";
            mistakes.add(Mistake::new(codes::EXPECT_FAILED, operation.span, message));
        }
        let mut reason = None;
        for mistake in found.into_vec() {
            if is_broken_rule(&mistake) || is_misfit_of_input(&mistake, operation) {
                reason.get_or_insert(mistake.message);
            } else {
                mistakes.add(mistake);
            }
        }
        if let Some(change) = self.changes.last_mut() {
            change.refusal_reasons.extend(reason);
        }
        Ok(())
    }

    /// Runs an operation as if it were the next commit, undoes it, and gives its mistakes.
    fn try_out(&mut self, operation: &At<Operation>) -> Result<Mistakes, Error> {
        let mut found = Mistakes::default();
        let mut commit = OpenCommit {
            version: self.changes.len() as u64,
            time: self.last_commit_time().unwrap_or(0) + 1,
            span: operation.span,
            write: self.write.clone(),
            requests: Requests::default(),
            waiting_steps: Vec::new(),
            mistakes: &mut found,
        };
        let saved = self.state.clone();
        let outcome = self.operate(operation, &mut commit);
        if commit.mistakes.is_empty() {
            let protocol =
                commit.requests.serve(&self.state.definition, saved.protocol.as_deref(), commit.span);
            commit.mistakes.keep(protocol);
        }
        self.state = saved;
        noted(outcome, &mut found)?;
        Ok(found)
    }

    /// Works out the protocol after this commit, and makes it the table's.
    fn settle_protocol(&mut self, spec: &CommitSpec, commit: &mut OpenCommit) -> Arc<Protocol> {
        if writes_v2_checkpoint(spec) {
            commit.requests.add(&features::V2_CHECKPOINT);
        }
        let current = self.state.protocol.clone();
        let keeps_definition =
            self.changes.last().is_some_and(|change| Arc::ptr_eq(&change.definition, &self.state.definition));
        if let Some(current) = &current
            && keeps_definition
            && commit.requests.is_empty()
        {
            return current.clone();
        }
        let requests = std::mem::take(&mut commit.requests);
        let served = requests.serve(&self.state.definition, current.as_deref(), commit.span);
        let protocol = match commit.mistakes.keep(served) {
            Some(served) => Arc::new(served),
            None => current.unwrap_or_else(|| Arc::new(default_protocol())),
        };
        self.state.protocol = Some(protocol.clone());
        protocol
    }

    /// Gives row ids to added files. A file keeps those that it was first given, however often it is added.
    fn assign_row_ids(&mut self, effect: &mut Effect, protocol: &Protocol, commit: &mut OpenCommit) {
        if let Some(first) = &commit.write.first_row_id {
            if first.value > HIGHEST_FIRST_ROW_ID {
                let message = "row ids from here could overflow a long";
                commit
                    .mistakes
                    .add(Mistake::new(codes::BAD_VALUE, first.span, message).help("stay below 2^62"));
            } else if !effect.added.is_empty() {
                self.state.next_row_id = self.state.next_row_id.max(first.value as i64);
            }
        }
        let assigns = protocol.supports(&features::ROW_TRACKING)
            && !self.state.definition.enables(keys::ROW_TRACKING_SUSPENDED);
        for added in &mut effect.added {
            added.row_ids = self.files.row_ids(added.file.id);
            if assigns && added.row_ids.is_none() {
                let ids = RowIds { base: self.state.next_row_id, commit_version: commit.version };
                self.state.next_row_id += i64::from(added.file.rows.len());
                added.row_ids = Some(ids);
            }
        }
    }

    /// Makes one change file for each partition that has changed rows, if the commit is to have any.
    fn change_files(
        &mut self,
        effect: &Effect,
        commit: &OpenCommit,
    ) -> Result<Vec<Arc<DataFile>>, BuildError> {
        let definition = self.state.definition.clone();
        let is_wanted = effect.needs_change_files || commit.write.change_files == ChangeFiles::Always;
        if !is_wanted || !definition.enables(keys::ENABLE_CHANGE_FEED) {
            return Ok(Vec::new());
        }
        let mut parts = Vec::new();
        for changed in &effect.changed_rows {
            // A change file has the table's new columns, so it cannot hold rows that had others.
            if !definition.has_columns_of(&changed.definition) {
                return Ok(Vec::new());
            }
            let mut outputs = OutputColumn::copies(definition.width());
            outputs.push(changed.change_type.column());
            parts.push(changed.rows.derived(outputs));
        }
        let rows = LazyRows::chain(parts);
        let mut files = Vec::new();
        for (partition, rows) in partitioning::split(&rows, &definition, &self.scratch, commit.span)? {
            files.push(Arc::new(self.new_file(rows, partition, Extra::ChangeType, commit)?));
        }
        Ok(files)
    }
}

/// The commit's operation, if that replaces every row.
fn whole_overwrite(spec: &CommitSpec) -> Option<&Overwrite> {
    match &spec.operation.as_ref()?.value {
        Operation::Overwrite(overwrite) if overwrite.0.r#where.is_none() && !overwrite.0.dynamic => {
            Some(&overwrite.0)
        }
        _ => None,
    }
}

fn writes_v2_checkpoint(spec: &CommitSpec) -> bool {
    spec.then
        .iter()
        .any(|upkeep| matches!(&upkeep.0, UpkeepStep::Checkpoint(checkpoint) if checkpoint.asks_for_v2()))
}

/// Whether a mistake is one that a writer must refuse too, as opposed to one in how the spec is written.
fn is_broken_rule(mistake: &Mistake) -> bool {
    let rules = [
        codes::CONSTRAINT,
        codes::NULL_IN_NOT_NULL,
        codes::ILLEGAL_COMMIT,
        codes::ILLEGAL_SCHEMA,
        codes::DUPLICATE_COLUMN,
        codes::FEATURE,
    ];
    rules.contains(&mistake.code)
}

/// Whether a mistake says that the rows of an append or an overwrite are not of the table's columns and types.
fn is_misfit_of_input(mistake: &Mistake, operation: &Operation) -> bool {
    matches!(operation, Operation::Append(_) | Operation::Overwrite(_))
        && [codes::INPUT_MISMATCH, codes::BAD_VALUE].contains(&mistake.code)
}
