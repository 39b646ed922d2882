//! The steps of a whole table, from its creation to the writes that it must refuse.

use super::{Script, plain_step};
use crate::engine::{EngineOp, WriteRequest};
use crate::error::Result;
use crate::runner::writers::requests::{self, Unaskable};
use crate::runner::writers::step::{Point, StepKind, WriterStep};
use crate::spec::grammar::{Operation, UpkeepStep};

impl Script {
    /// Every step, in order, from the creation on.
    pub fn steps(&self) -> Result<Vec<WriterStep>> {
        let create = requests::create(&self.operations.table.spec, self.definition(Point::Created));
        let creation = plain_step("create".to_owned(), StepKind::Create, create, Point::Created);
        let mut steps = vec![WriterStep { before: None, ..creation }];
        for version in 0..self.operations.changes.len() {
            steps.extend(self.steps_of_version(version)?);
        }
        for step in &mut steps {
            self.apply_rules_of_catalog(step);
        }
        steps.extend(self.steps_by_path()?);
        self.mark_declinable(&mut steps)?;
        Ok(steps)
    }

    pub(super) fn apply_rules_of_catalog(&self, step: &mut WriterStep) {
        if !self.has_catalog(step.after) {
            return;
        }
        let Some(before) = step.before.filter(|before| self.has_catalog(*before)) else {
            step.requests = Err(Unaskable::Enrolment);
            return;
        };
        if step.kind.is_maintenance() {
            step.breaks = Some("the catalog has not permitted it".to_owned());
            step.after = before;
        }
    }

    /// For a catalog-managed table: an append, a checkpoint and a vacuum with no catalog, which must be refused.
    fn steps_by_path(&self) -> Result<Vec<WriterStep>> {
        let (end, last) = (self.end(), self.operations.changes.len() - 1);
        if !self.has_catalog(end) {
            return Ok(Vec::new());
        }
        let mut steps = Vec::from_iter(self.last_append_again()?);
        steps.push(plain_step(String::new(), StepKind::Checkpoint, WriteRequest::Checkpoint, end));
        steps.push(plain_step(String::new(), StepKind::Vacuum, WriteRequest::Vacuum, end));
        for step in &mut steps {
            let operation = step.requests().first().map_or(EngineOp::Append, WriteRequest::operation);
            step.name = format!("v{last}_{operation}_by_path");
            step.breaks = Some("the table may be opened only through its catalog".to_owned());
            step.by_path = true;
        }
        Ok(steps)
    }

    /// The last of the spec's appends whose rows fit the finished table, as a step on that table.
    fn last_append_again(&self) -> Result<Option<WriterStep>> {
        let end = self.end();
        for version in (0..self.operations.changes.len()).rev() {
            if let Some(append @ Operation::Append(_)) = self.operations.commit(version).operation.as_deref()
                && !append.given_rows().is_some_and(|given| given.columns.is_some() || given.merge_schema)
                && self.definition(Point::Version(version)).has_columns_of(self.definition(end))
            {
                return self
                    .step(String::new(), append, &[], self.operations.input(version)?, end, end)
                    .map(Some);
            }
        }
        Ok(None)
    }

    /// A version's operation, then its upkeep, then the writes that must be refused.
    fn steps_of_version(&self, version: usize) -> Result<Vec<WriterStep>> {
        let commit = self.operations.commit(version);
        let after = Point::Version(version);
        let mut steps = Vec::new();
        steps.extend(self.step_of_operation(version)?);
        for (position, upkeep) in commit.then.iter().enumerate() {
            let (request, kind) = match upkeep.0 {
                UpkeepStep::Checkpoint(_) => (WriteRequest::Checkpoint, StepKind::Checkpoint),
                UpkeepStep::Vacuum(()) => (WriteRequest::Vacuum, StepKind::Vacuum),
                UpkeepStep::Checksum(_) => (WriteRequest::Checksum, StepKind::Note),
                UpkeepStep::CleanLog(()) => (WriteRequest::CleanLog, StepKind::CleanLog),
                UpkeepStep::CompactLog(_) => continue,
            };
            // A spec may write several checkpoints of a version, in forms that a writer cannot be asked for.
            if steps.iter().all(|step| step.kind != kind) {
                let name = format!("v{version}_{}", request.operation());
                steps.push(WriterStep {
                    upkeep_before: Some(position),
                    ..plain_step(name, kind, request, after)
                });
            }
        }
        for (number, forbidden) in (1..).zip(self.operations.forbidden_after(version)?) {
            let name = format!("v{version}_refuses_{number}");
            let lacks_rows = forbidden.operation.row_source().is_some() && forbidden.input.is_none();
            let mut step = self.step(name, &forbidden.operation, &[], forbidden.input, after, after)?;
            if lacks_rows {
                step.requests = Err(Unaskable::RefusedSchema);
            }
            steps.push(WriterStep { breaks: Some(forbidden.rule), ..step });
        }
        // A step that cannot be asked stays, to be reported as skipped. One with nothing to ask goes.
        steps.retain(|step| !step.requests.as_ref().is_ok_and(Vec::is_empty));
        Ok(steps)
    }
}
