//! A table's operations as the steps that a writer performs, each with the model's table before and after.

#[cfg(feature = "cli")]
mod further_steps;
#[cfg(feature = "cli")]
mod steps;

use std::collections::BTreeSet;
use std::sync::Arc;

use super::counts::ModelChanges;
use super::requests::{Translation, Unaskable};
use super::step::{Point, StepKind, WriterStep};
use super::support;
use crate::answers::operations::Operations;
use crate::compare::row_key;
use crate::engine::WriteRequest;
use crate::error::{Error, Result};
use crate::expr::Expr;
use crate::model::query::ModelAnswer;
use crate::model::writes::WriterInput;
use crate::model::{self, BuildError, Change, ChangeType, ChangedRows, Definition, same_shape};
use crate::protocol::arrays::row_at;
use crate::protocol::{Value, features};
use crate::spec::decode::Choice;
use crate::spec::grammar::{Alteration, CommitSpec, Operation};
use crate::spec::{At, Mistakes};

/// The writer version of a table that asks for no feature.
const ORDINARY_WRITER_VERSION: i32 = 2;

/// A table's operations, and the model's table at each point.
pub(super) struct Script {
    operations: Operations,
    /// The table before it has any rows, as a history of one commit.
    created: Operations,
}

impl Script {
    /// Also works out the empty table that the first commit starts from.
    pub fn new(operations: Operations) -> Result<Self> {
        let mut table = operations.table.clone();
        table.spec.commits.value.0.truncate(1);
        for commit in &mut table.spec.commits.value.0 {
            let CommitSpec { at, write, .. } = commit.value.clone();
            commit.value = CommitSpec { at, write, ..CommitSpec::of(None) };
        }
        let changes = model::run(&table, &mut Mistakes::default())?;
        if changes.is_empty() {
            return Err(Error::malformed("the model cannot create it"));
        }
        Ok(Self { operations, created: Operations { table, changes } })
    }

    /// The end of the table's history.
    pub fn end(&self) -> Point {
        Point::Version(self.operations.changes.len() - 1)
    }

    fn change(&self, point: Point) -> &Change {
        match point {
            Point::Created => &self.created.changes[0],
            Point::Version(version) => &self.operations.changes[version],
        }
    }

    /// The model's columns, partitioning and properties.
    pub fn definition(&self, point: Point) -> &Arc<Definition> {
        &self.change(point).definition
    }

    /// The spec and the changes that lead to a point, with at most so many steps of the last commit's upkeep.
    #[cfg(feature = "cli")]
    pub fn history_until(&self, point: Point, upkeep: Option<usize>) -> (crate::spec::TableSpec, &[Change]) {
        let Point::Version(version) = point else {
            return (self.created.table.clone(), &self.created.changes);
        };
        let mut table = self.operations.table.clone();
        let commits = &mut table.spec.commits.value.0;
        commits.truncate(version + 1);
        commits[version].value.then.truncate(upkeep.unwrap_or(usize::MAX));
        (table, &self.operations.changes[..=version])
    }

    /// Whether the table is written through a catalog at a point.
    pub fn has_catalog(&self, point: Point) -> bool {
        self.change(point).has_catalog
    }

    /// Whether the spec has the catalog hold the commit that leads to a point.
    #[cfg(feature = "cli")]
    pub fn is_in_catalog(&self, point: Point) -> bool {
        self.change(point).keeping.is_in_catalog
    }

    /// The model's rows.
    pub fn rows(&self, point: Point) -> ModelAnswer {
        match point {
            Point::Created => {
                ModelAnswer { schema: self.definition(point).schema.clone(), parts: Vec::new() }
            }
            Point::Version(version) => self.operations.rows_after(version),
        }
    }

    /// Whether the model has the same columns before and after the step.
    pub fn keeps_columns(&self, step: &WriterStep) -> bool {
        let after = &self.definition(step.after).schema;
        step.before.is_some_and(|before| same_shape(&self.definition(before).schema, after))
    }

    /// The rows that come and go in the step, by the model.
    pub fn changes(&self, step: &WriterStep) -> Result<ModelChanges, BuildError> {
        let mut changes = ModelChanges::default();
        if step.changes_nothing() {
            return Ok(changes);
        }
        let mut preimages = Vec::new();
        let mut postimages = Vec::new();
        for changed in &self.change(step.race.map_or(step.after, |race| race.own)).effect.changed_rows {
            for row in values_of(changed)? {
                match changed.change_type {
                    ChangeType::UpdatePreimage => preimages.push(row.clone()),
                    ChangeType::UpdatePostimage => postimages.push(row_key(&row)),
                    ChangeType::Insert | ChangeType::Delete => {}
                }
                changes.rows.of_type_mut(changed.change_type).add_row(row, 1);
            }
        }
        // The model gives the two images of the updated rows in the same order.
        for (preimage, postimage) in preimages.into_iter().zip(postimages) {
            if row_key(&preimage) == postimage {
                changes.unaltered.add_row(preimage, 1);
            }
        }
        Ok(changes)
    }

    /// The features that a writer must implement for the step: those that are in use, listed, or implied
    /// by a writer version above 2. What version 2 implies would excuse a refusal of any ordinary table.
    pub fn features(&self, step: &WriterStep) -> BTreeSet<String> {
        let mut names = BTreeSet::new();
        for point in step.before.into_iter().chain([step.after]) {
            let change = self.change(point);
            let in_use = features::in_use(&change.definition.schema, &change.definition.properties);
            // A feature that is in use may be listed under its preview name alone.
            for feature in in_use {
                if change.protocol.supports(feature) {
                    names.insert(feature.name.to_owned());
                }
            }
            names.extend(change.protocol.writer_features.iter().flatten().cloned());
            for feature in features::ALL {
                if change.protocol.supports(feature)
                    && feature.legacy.is_some_and(|(_, writer)| writer > ORDINARY_WRITER_VERSION)
                {
                    names.insert(feature.name.to_owned());
                }
            }
        }
        if !step.domains().is_empty() {
            names.insert(features::DOMAIN_METADATA.name.to_owned());
        }
        names
    }

    /// Finds the steps that a writer may decline. A row that it may decline can be copied by any later rewrite.
    pub fn mark_declinable(&self, steps: &mut [WriterStep]) -> Result<()> {
        let mut has_doubtful_row = false;
        for step in steps.iter_mut().filter(|step| step.breaks.is_none()) {
            let definition = self.definition(step.after);
            if let Some(input) = &step.input {
                has_doubtful_row |= support::has_null_around_required_field(&input.rows, &definition.schema)?;
            }
            let writes_rows = step.kind.may_change_rows() || step.kind == StepKind::Optimize;
            step.may_decline |= (has_doubtful_row && writes_rows)
                || support::is_declinable_table(definition)
                // The version may be unpublished, and a writer need not publish it for a checkpoint's sake.
                || (matches!(step.requests(), [WriteRequest::Checkpoint | WriteRequest::Checksum]) && self.has_catalog(step.after))
                || step.requests().iter().any(support::is_declinable_change);
        }
        Ok(())
    }

    /// The step of a version's own operation.
    pub fn step_of_operation(&self, version: usize) -> Result<Option<WriterStep>> {
        let commit = self.operations.commit(version);
        let Some(operation) = commit.operation.as_deref() else { return Ok(None) };
        let evolve = commit.evolve.as_ref().map_or(&[][..], |steps| &steps.0);
        let (key, _) = operation.encode_entry();
        let name = format!("v{version}_{}", key.key_text());
        let input = self.operations.input(version)?;
        self.step(name, operation, evolve, input, Point::before(version), Point::Version(version)).map(Some)
    }

    fn step(
        &self,
        name: String,
        operation: &Operation,
        evolve: &[At<Alteration>],
        input: Option<WriterInput>,
        before: Point,
        after: Point,
    ) -> Result<WriterStep> {
        let kind = StepKind::of(operation);
        let mut translation =
            Translation::new(self.definition(before), self.definition(after), input.as_ref());
        let mut requests = translation.requests(operation, evolve);
        if input.as_ref().is_some_and(|input| input.rows.schema.fields.is_empty()) {
            requests = Err(Unaskable::RowsWithoutColumns);
        }
        let depends_on_dialect = translation.depends_on_dialect
            || self.depends_on_dialect(&translation.expressions, kind, before)?;
        let may_decline = translation.may_decline;
        Ok(WriterStep {
            name,
            kind,
            requests,
            input,
            breaks: None,
            depends_on_dialect,
            may_decline,
            before: Some(before),
            after,
            race: None,
            #[cfg(feature = "cli")]
            by_path: false,
            #[cfg(feature = "cli")]
            upkeep_before: None,
        })
    }

    /// Whether SQL dialects differ on a step's expressions, in general or on one of the rows before it.
    fn depends_on_dialect(&self, expressions: &[Expr], kind: StepKind, before: Point) -> Result<bool> {
        let mut depends = expressions.iter().any(Expr::depends_on_dialect);
        // The expressions of an `alter` are bound to the new columns, and change no row.
        if expressions.is_empty() || kind == StepKind::Alter {
            return Ok(depends);
        }
        self.rows(before).for_each_batch(|batch| {
            for expression in expressions {
                depends |=
                    expression.depends_on_dialect_for(batch.columns(), batch.num_rows()).unwrap_or(false);
            }
            Ok(())
        })?;
        Ok(depends)
    }
}

/// A step of one request, which takes no rows and leaves the model's table as it is.
pub(super) fn plain_step(name: String, kind: StepKind, request: WriteRequest, at: Point) -> WriterStep {
    WriterStep {
        name,
        kind,
        requests: Ok(vec![request]),
        input: None,
        breaks: None,
        depends_on_dialect: false,
        may_decline: false,
        before: Some(at),
        after: at,
        race: None,
        #[cfg(feature = "cli")]
        by_path: false,
        #[cfg(feature = "cli")]
        upkeep_before: None,
    }
}

/// The rows in the table's columns, without the row tracking that may follow those.
fn values_of(changed: &ChangedRows) -> Result<Vec<Vec<Value>>, BuildError> {
    let mut rows = Vec::new();
    if changed.rows.is_empty() {
        return Ok(rows);
    }
    let schema = &changed.definition.schema;
    let columns: Vec<usize> = (0..schema.fields.len()).collect();
    let answer = ModelAnswer::of_rows(schema.clone(), changed.rows.clone());
    answer.projected(&columns).for_each_batch(|batch| {
        for row in 0..batch.num_rows() {
            rows.push(row_at(batch.columns(), row, schema));
        }
        Ok(())
    })?;
    Ok(rows)
}
