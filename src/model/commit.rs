//! One commit: its time, its operation, and what the table's features add to it.

use std::sync::Arc;

use serde_json::json;

use super::define::needs_property;
use super::define::protocol::Requests;
use super::rows::{BuildError, LazyRows, OutputColumn};
use super::{Change, DataFile, Effect, Extra, Model, RowIds, Step, noted, partitioning};
use crate::diagnostic::codes::spec as codes;
use crate::error::Error;
use crate::protocol::features::{self, Protocol};
use crate::protocol::{DataType, Value, keys, time};
use crate::spec::grammar::{ChangeFiles, CommitSpec, Operation, RefusedWrite, UpkeepStep};
use crate::spec::{At, Mistake, Mistakes};

/// 2024-01-01T00:00:00Z.
const FIRST_COMMIT_TIME: i64 = 1_704_067_200_000;
const USUAL_GAP: i64 = 1000;
const HIGHEST_FIRST_ROW_ID: u64 = 1 << 62;

impl Model<'_> {
    /// Whether later commits can be judged: after a failed change of schema they would only repeat it.
    pub(super) fn commit(&mut self, commit: &At<CommitSpec>, mistakes: &mut Mistakes) -> Result<bool, Error> {
        let previous_time = self.changes.last().map(|change| change.time);
        let time = mistakes.keep(commit_time(commit, previous_time)).unwrap_or(previous_time.unwrap_or(0));
        let write = if commit.write.is_empty() {
            self.write.clone()
        } else {
            Arc::new(commit.write.over(&self.table.spec.write))
        };
        let span = commit.operation.as_ref().map_or(commit.span, |operation| operation.span);
        let mut step = Step {
            version: self.changes.len() as u64,
            time,
            span,
            write,
            requests: Requests::default(),
            mistakes,
        };
        if step.version == 0 {
            self.create(&mut step);
        }

        let before = step.mistakes.count();
        let evolved = commit.evolve.as_ref().map(|steps| self.evolve(steps, &mut step)).transpose();
        noted(evolved, step.mistakes)?;
        if step.mistakes.count() > before {
            return Ok(false);
        }
        let outcome =
            commit.operation.as_deref().map(|operation| self.operate(operation, &mut step)).transpose();
        let (operation, mut effect) = noted(outcome, step.mistakes)?.flatten().unwrap_or_default();
        let schema_is_in_doubt = step.mistakes.count() > before
            && commit.operation.as_deref().is_some_and(Operation::may_change_schema);

        let mut domains = self.user_domains(commit, &mut step);
        let protocol = self.settle_protocol(commit, &mut step);
        self.assign_row_ids(&mut effect, &protocol, &mut step);
        domains.extend(self.system_domains(&protocol));
        if !self.state.domains.is_empty()
            && !protocol.supports(&features::DOMAIN_METADATA)
            && step.mistakes.is_empty()
        {
            step.mistakes.add(Mistake::new(
                codes::FEATURE,
                span,
                "`domainMetadata` cannot be dropped: the table still has domains",
            ));
        }
        let change_files = self.change_files(&effect, &step);
        let change_files = noted(change_files, step.mistakes)?.unwrap_or_default();
        let file_time = step.mistakes.keep(self.file_time(commit, time)).unwrap_or(time);
        effect.apply_to(&mut self.state.live);

        let definition = self.state.definition.clone();
        let Step { version, write, mistakes, .. } = step;
        self.changes.push(Change {
            version,
            time,
            file_time,
            operation,
            definition,
            protocol,
            write,
            effect,
            change_files,
            domains,
        });
        for attempt in &commit.refuses {
            self.check_refused(attempt, mistakes)?;
        }
        Ok(!schema_is_in_doubt)
    }

    /// An operation under `refuses` must break a rule of the table, and have no other mistake.
    fn check_refused(&mut self, attempt: &RefusedWrite, mistakes: &mut Mistakes) -> Result<(), Error> {
        let Some(operation) = attempt.operation.as_ref().filter(|_| mistakes.is_empty()) else {
            return Ok(());
        };
        let mut found = Mistakes::default();
        let (version, time) =
            (self.changes.len() as u64, self.changes.last().map_or(0, |change| change.time) + 1);
        let mut step = Step {
            version,
            time,
            span: operation.span,
            write: self.write.clone(),
            requests: Requests::default(),
            mistakes: &mut found,
        };
        let saved = self.state.clone();
        let outcome = self.operate(operation, &mut step);
        if step.mistakes.is_empty() {
            step.mistakes.keep(step.requests.serve(
                &self.state.definition,
                saved.protocol.as_deref(),
                step.span,
            ));
        }
        self.state = saved;
        noted(outcome, &mut found)?;
        if found.is_empty() {
            mistakes.add(Mistake::new(
                codes::EXPECT_FAILED,
                operation.span,
                "the table's rules allow this operation, so a writer need not refuse it",
            ));
        }
        let rules = [
            codes::CONSTRAINT,
            codes::NULL_IN_NOT_NULL,
            codes::ILLEGAL_COMMIT,
            codes::ILLEGAL_SCHEMA,
            codes::FEATURE,
        ];
        found
            .into_vec()
            .into_iter()
            .filter(|mistake| !rules.contains(&mistake.code))
            .for_each(|mistake| mistakes.add(mistake));
        Ok(())
    }

    fn file_time(&self, commit: &At<CommitSpec>, time: i64) -> Result<i64, Mistake> {
        let is_enabled = self.state.definition.enables(keys::ENABLE_IN_COMMIT_TIMESTAMPS);
        match &commit.file_time {
            None => Ok(time),
            Some(given) if given.0 < 0 => {
                Err(Mistake::new(codes::COMMIT_TIME, given.span, "a file's time cannot be before 1970"))
            }
            Some(given) if is_enabled => Ok(given.0),
            Some(given) => {
                Err(needs_property("`file_time`", keys::ENABLE_IN_COMMIT_TIMESTAMPS, "true", given.span))
            }
        }
    }

    fn settle_protocol(&mut self, commit: &CommitSpec, step: &mut Step) -> Arc<Protocol> {
        if commit
            .then
            .iter()
            .any(|upkeep| matches!(&upkeep.0, UpkeepStep::Checkpoint(checkpoint) if checkpoint.asks_for_v2()))
        {
            step.requests.add(&features::V2_CHECKPOINT);
        }
        let is_redefined =
            self.changes.last().is_none_or(|change| !Arc::ptr_eq(&change.definition, &self.state.definition));
        let current = self.state.protocol.clone();
        if let Some(current) = current.as_ref().filter(|_| !is_redefined && step.requests.is_empty()) {
            return current.clone();
        }
        let served = step.mistakes.keep(std::mem::take(&mut step.requests).serve(
            &self.state.definition,
            current.as_deref(),
            step.span,
        ));
        let lowest = Protocol {
            min_reader_version: 1,
            min_writer_version: 2,
            reader_features: None,
            writer_features: None,
        };
        self.state
            .protocol
            .insert(served.map(Arc::new).or(current).unwrap_or_else(|| Arc::new(lowest)))
            .clone()
    }

    fn user_domains(&mut self, commit: &CommitSpec, step: &mut Step) -> Vec<(String, Option<String>)> {
        let mut changed = Vec::new();
        for (domain, node) in commit.domains.iter() {
            let configuration =
                (!node.is_null()).then(|| node.text().map_or_else(|| node.to_json(), str::to_owned));
            let illegal = |message: String| Mistake::new(codes::ILLEGAL_COMMIT, domain.span, message);
            if domain.starts_with("delta.") {
                step.mistakes
                    .add(illegal("domains that start with `delta.` belong to table features".to_owned()));
            } else if configuration.is_none() && !self.state.domains.contains_key(domain.as_str()) {
                step.mistakes.add(illegal(format!("the table has no domain `{}` to remove", domain.value)));
            } else {
                step.requests.add(&features::DOMAIN_METADATA);
                changed.push(self.set_domain(domain, configuration));
            }
        }
        changed
    }

    fn set_domain(&mut self, domain: &str, configuration: Option<String>) -> (String, Option<String>) {
        match &configuration {
            Some(configuration) => self.state.domains.insert(domain.to_owned(), configuration.clone()),
            None => self.state.domains.remove(domain),
        };
        (domain.to_owned(), configuration)
    }

    /// The domains of row tracking and clustering, where they have changed.
    fn system_domains(&mut self, protocol: &Protocol) -> Vec<(String, Option<String>)> {
        let tracks_rows = protocol.supports(&features::ROW_TRACKING) && self.state.next_row_id > 0;
        let clustering = protocol
            .supports(&features::CLUSTERING)
            .then(|| self.state.definition.cluster_by.clone().unwrap_or_default());
        let wanted = [
            (
                keys::ROW_TRACKING_DOMAIN,
                tracks_rows.then(|| json!({"rowIdHighWaterMark": self.state.next_row_id - 1}).to_string()),
            ),
            (
                keys::CLUSTERING_DOMAIN,
                clustering.map(|columns| json!({"clusteringColumns": columns}).to_string()),
            ),
        ];
        let changed: Vec<_> = wanted
            .into_iter()
            .filter(|(domain, wanted)| self.state.domains.get(*domain) != wanted.as_ref())
            .collect();
        changed.into_iter().map(|(domain, configuration)| self.set_domain(domain, configuration)).collect()
    }

    /// A file keeps the row ids that it was first given, however often it is added again.
    fn assign_row_ids(&mut self, effect: &mut Effect, protocol: &Protocol, step: &mut Step) {
        match &step.write.first_row_id {
            Some(first) if first.value > HIGHEST_FIRST_ROW_ID => {
                step.mistakes.add(
                    Mistake::new(codes::BAD_VALUE, first.span, "row ids from here could overflow a long")
                        .help("stay below 2^62"),
                );
            }
            Some(first) if !effect.added.is_empty() => {
                self.state.next_row_id = self.state.next_row_id.max(first.value as i64)
            }
            _ => {}
        }
        let assigns = protocol.supports(&features::ROW_TRACKING)
            && !self.state.definition.enables(keys::ROW_TRACKING_SUSPENDED);
        for added in &mut effect.added {
            added.row_ids = self.state.row_ids.get(&added.file.id).copied();
            if assigns && added.row_ids.is_none() {
                let ids = RowIds { base: self.state.next_row_id, commit_version: step.version };
                self.state.next_row_id += i64::from(added.file.rows.len());
                self.state.row_ids.insert(added.file.id, ids);
                added.row_ids = Some(ids);
            }
        }
    }

    fn change_files(&mut self, effect: &Effect, step: &Step) -> Result<Vec<Arc<DataFile>>, BuildError> {
        let definition = self.state.definition.clone();
        let wanted = effect.needs_change_files || step.write.change_files == ChangeFiles::Always;
        let possible =
            || effect.changed_rows.iter().all(|changed| definition.has_columns_of(&changed.definition));
        if !wanted || !definition.enables(keys::ENABLE_CHANGE_FEED) || !possible() {
            return Ok(Vec::new());
        }
        let rows = LazyRows::chain(effect.changed_rows.iter().map(|changed| {
            let label = OutputColumn::Constant(
                Value::String(changed.change_type.name().to_owned()),
                DataType::String,
            );
            changed.rows.derived((0..definition.width()).map(OutputColumn::Column).chain([label]).collect())
        }));
        let partitions = partitioning::split(&rows, &definition, &self.scratch, step.span)?;
        partitions
            .into_iter()
            .map(|(partition, rows)| Ok(self.new_file(rows, partition, Extra::ChangeType, step)?.file))
            .collect()
    }
}

fn commit_time(commit: &At<CommitSpec>, previous: Option<i64>) -> Result<i64, Mistake> {
    let (time, span) = match (&commit.at, &commit.after) {
        (Some(_), Some(after)) => {
            return Err(Mistake::new(
                codes::CONFLICTING_KEYS,
                after.span,
                "`after` cannot stand beside `at`",
            ));
        }
        (Some(at), None) => (at.0, at.span),
        (None, Some(after)) => (previous.unwrap_or(FIRST_COMMIT_TIME).saturating_add(after.0), after.span),
        (None, None) => (previous.map_or(FIRST_COMMIT_TIME, |previous| previous + USUAL_GAP), commit.span),
    };
    if !(0..=time::MICROS.end() / 1000).contains(&time) {
        return Err(Mistake::new(
            codes::COMMIT_TIME,
            span,
            "a commit's time lies between 1970 and the year 9999",
        ));
    }
    match previous.filter(|previous| time <= *previous) {
        Some(previous) => {
            let message = format!(
                "this commit is not later than the one before it, at {}",
                Value::Timestamp(previous * 1000)
            );
            Err(Mistake::new(codes::COMMIT_TIME, span, message))
        }
        None => Ok(time),
    }
}
