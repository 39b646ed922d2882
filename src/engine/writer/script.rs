//! A table's operations as the steps that a writer performs, each with the model's table before and after.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde_json::json;

use super::requests::{self, Translation, Unaskable};
use crate::engine::Request;
use crate::error::{Error, Result};
use crate::expr::Expr;
use crate::model::query::Answer;
use crate::model::{self, Change, Definition};
use crate::protocol::features;
use crate::spec::Mistakes;
use crate::spec::decode::Choice;
use crate::spec::grammar::{Operation, UpkeepStep};
use crate::suite::operations::Operations;

/// A moment in a table's history.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Point {
    /// Made, and empty. A spec's first commit creates the table as it writes.
    Created,
    Version(usize),
}

pub(super) struct Step {
    pub name: String,
    pub requests: Result<Vec<Request>, Unaskable>,
    pub input: Option<Answer>,
    /// The rule that it breaks, if the writer must refuse it.
    pub breaks: Option<String>,
    /// Whether a correct engine with another SQL dialect might end with other rows.
    pub depends_on_dialect: bool,
    /// `None` where there is no table yet.
    pub before: Option<Point>,
    pub after: Point,
}

pub(super) struct Script {
    operations: Operations,
    created: Change,
}

impl Script {
    pub fn new(operations: Operations) -> Result<Self> {
        let mut table = operations.table.clone();
        table.spec.commits.value.0.truncate(1);
        for commit in &mut table.spec.commits.value.0 {
            commit.value.operation = None;
            commit.value.refuses.clear();
        }
        let created = model::run(&table, &mut Mistakes::default())?.pop();
        Ok(Self {
            created: created.ok_or_else(|| Error("the model cannot create it".to_owned()))?,
            operations,
        })
    }

    fn change(&self, point: Point) -> &Change {
        match point {
            Point::Created => &self.created,
            Point::Version(version) => &self.operations.changes[version],
        }
    }

    pub fn definition(&self, point: Point) -> &Arc<Definition> {
        &self.change(point).definition
    }

    pub fn rows(&self, point: Point) -> Answer {
        match point {
            Point::Created => Answer { schema: self.created.definition.schema.clone(), parts: Vec::new() },
            Point::Version(version) => self.operations.rows_after(version),
        }
    }

    /// The features that a writer must implement for the step: those that are in use, listed, or implied
    /// by a writer version above 2. What version 2 implies would excuse a refusal of any ordinary table.
    pub fn features(&self, step: &Step) -> BTreeSet<String> {
        let mut names = BTreeSet::new();
        for change in step.before.into_iter().chain([step.after]).map(|point| self.change(point)) {
            let in_use = features::in_use(&change.definition.schema, &change.definition.properties);
            names.extend(in_use.iter().map(|feature| feature.name.to_owned()));
            names.extend(change.protocol.writer_features.iter().flatten().cloned());
            let implied = features::ALL.into_iter().filter(|feature| {
                change.protocol.supports(feature) && feature.legacy.is_some_and(|(_, writer)| writer > 2)
            });
            names.extend(implied.map(|feature| feature.name.to_owned()));
        }
        names
    }

    pub fn versions(&self) -> usize {
        self.operations.changes.len()
    }

    pub fn creation(&self) -> Step {
        let request = requests::create(&self.operations.table.spec, &self.created.definition);
        Step { before: None, ..plain_step("create".to_owned(), request, Point::Created) }
    }

    /// A version's operation, then its upkeep, then the writes that must be refused.
    pub fn steps(&self, version: usize) -> Result<Vec<Step>> {
        let (commit, after) = (self.operations.commit(version), Point::Version(version));
        let before = version.checked_sub(1).map_or(Point::Created, Point::Version);
        let mut steps = Vec::new();
        if let Some(operation) = commit.operation.as_deref() {
            let name = format!("v{version}_{}", operation.encode_entry().0.key_text());
            steps.push(self.step(name, operation, self.operations.input(version)?, before, after)?);
        }
        for upkeep in &commit.then {
            let op = match upkeep.0 {
                UpkeepStep::Checkpoint(_) => "checkpoint",
                UpkeepStep::Vacuum(()) => "vacuum",
                UpkeepStep::Checksum(_) | UpkeepStep::CompactLog(_) | UpkeepStep::CleanLog(()) => continue,
            };
            let name = format!("v{version}_{op}");
            if steps.iter().all(|step| step.name != name) {
                steps.push(plain_step(name, requests::write(op, json!({})), after));
            }
        }
        for (number, forbidden) in (1..).zip(self.operations.forbidden_after(version)?) {
            let step = self.step(
                format!("v{version}_refuses_{number}"),
                &forbidden.operation,
                forbidden.input,
                after,
                after,
            )?;
            steps.push(Step { breaks: Some(forbidden.rule), ..step });
        }
        steps.retain(|step| !step.requests.as_ref().is_ok_and(Vec::is_empty));
        Ok(steps)
    }

    fn step(
        &self,
        name: String,
        operation: &Operation,
        input: Option<Answer>,
        before: Point,
        after: Point,
    ) -> Result<Step> {
        let mut translation = Translation::new(self.definition(before), self.definition(after));
        let mut requests = translation.requests(operation);
        if input.as_ref().is_some_and(|input| input.schema.fields.is_empty()) {
            requests = Err("a Parquet file cannot hold rows without columns".to_owned());
        }
        let mut depends_on_dialect = translation.expressions.iter().any(Expr::depends_on_dialect);
        // Those of an `alter` are bound to the new columns, and change no row.
        if !translation.expressions.is_empty() && !matches!(operation, Operation::Alter(_)) {
            self.rows(before).for_each_batch(|batch| {
                let depends = |sql: &Expr| {
                    sql.depends_on_dialect_for(batch.columns(), batch.num_rows()).unwrap_or(false)
                };
                depends_on_dialect |= translation.expressions.iter().any(depends);
                Ok(())
            })?;
        }
        Ok(Step { name, requests, input, breaks: None, depends_on_dialect, before: Some(before), after })
    }
}

fn plain_step(name: String, request: Request, at: Point) -> Step {
    Step {
        name,
        requests: Ok(vec![request]),
        input: None,
        breaks: None,
        depends_on_dialect: false,
        before: Some(at),
        after: at,
    }
}
