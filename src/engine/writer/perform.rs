//! Has an engine perform one table's steps, and judges the table after each.

use std::fs::File;
use std::path::Path;
use std::time::Instant;

use arrow::array::RecordBatch;
use arrow::compute::cast;
use parquet::arrow::ArrowWriter;

use super::script::{Script, Step};
use super::stage::Stage;
use super::verify::verify;
use crate::engine::judge::{Finding, ask, offered};
use crate::engine::scratch::Scratch;
use crate::engine::{CheckResult, Engine, Failure, Outcome, Request};
use crate::error::{Context, Result};
use crate::model::query::Answer;
use crate::protocol::{Field, Schema};
use crate::suite::format::Level;
use crate::suite::read::BuiltTable;

pub(super) struct Performance<'a> {
    table: &'a BuiltTable,
    script: &'a Script,
    engine: &'a dyn Engine,
    scratch: &'a Scratch,
    /// The table as the last step left it, if that is the model's.
    stage: Option<Stage>,
    /// The last sound table that the engine wrote to and then had to leave.
    left: Option<Stage>,
}

/// The level of a table's checks, and whether it may be refused: those of its plain read.
pub(super) fn strictness(table: &BuiltTable) -> (Level, bool) {
    table.checks.get("read_latest").map_or((Level::Must, false), |check| (check.level, check.may_refuse))
}

/// The result of each step, and the last sound table that the engine wrote to.
pub(super) fn perform(
    table: &BuiltTable,
    script: &Script,
    engine: &dyn Engine,
    scratch: &Scratch,
) -> Result<(Vec<CheckResult>, Option<Stage>)> {
    let mut performance = Performance { table, script, engine, scratch, stage: None, left: None };
    let mut results = vec![performance.check(&script.creation())?];
    for version in 0..script.versions() {
        for step in script.steps(version)? {
            results.push(performance.check(&step)?);
        }
        if let Some(stage) = &mut performance.stage {
            stage.versions.extend(stage.latest.map(|latest| (version as u64, latest)));
        }
    }
    Ok((results, performance.stage.filter(|stage| stage.is_written).or(performance.left)))
}

impl Performance<'_> {
    fn check(&mut self, step: &Step) -> Result<CheckResult> {
        let started = Instant::now();
        let describe =
            |requests: &Vec<Request>| requests.iter().map(Request::describe).collect::<Vec<_>>().join("; ");
        let mut query = step.requests.as_ref().map_or_else(|_| step.name.clone(), describe);
        query.extend(step.input.as_ref().map(|input| format!(", rows: {}", input.len())));
        let (mut finding, is_in_step) = self.attempt(step)?;
        if let Some(stage) = &self.stage {
            query += if stage.is_adopted { " (on a table that dat began)" } else { "" };
            finding.message = finding.message.replace(&*stage.table.to_string_lossy(), "<table>");
        }
        if !is_in_step {
            let is_sound =
                |stage: &Stage| stage.is_written && finding.outcome >= Outcome::Error && stage.is_unchanged();
            self.left = self.stage.take().filter(is_sound).or(self.left.take());
        }
        let level = if step.depends_on_dialect { Level::May } else { strictness(self.table).0 };
        Ok(finding.into_result(self.table.name(), &step.name, level, &query, started))
    }

    /// The finding, and whether the table is now the one that the next step expects.
    fn attempt(&mut self, step: &Step) -> Result<(Finding, bool)> {
        let changes_nothing = step.before == Some(step.after);
        let requests = match &step.requests {
            Ok(requests) => requests,
            Err(cause) => return Ok((Finding::new(Outcome::Skipped, cause), changes_nothing)),
        };
        let (needed, claimed) = (self.script.features(step), &self.engine.greeting().writer_features);
        if let Err(failure) = requests.iter().try_for_each(|request| offered(self.engine, request)) {
            return Ok((Finding::of_failure(failure, &needed, claimed), changes_nothing));
        }
        if self.stage.is_none() {
            self.stage = match step.before {
                None => Some(Stage::empty(self.table.name(), self.scratch)?),
                Some(point) => Stage::adopt(self.table, self.script, point, self.scratch)?,
            };
        }
        let Some(stage) = &mut self.stage else {
            let cause =
                "it did not perform an earlier step, and dat's own table cannot be taken back to this one";
            return Ok((Finding::new(Outcome::Skipped, cause), false));
        };
        if let Some(input) = &step.input {
            // Rows that break `not null` need a file that allows them.
            let declared = step.breaks.is_none().then(|| &self.script.definition(step.after).schema);
            write_input(input, declared, &stage.input)?;
        }
        let reply = requests.iter().try_for_each(|request| {
            ask(self.engine, &stage.table, &for_stage(request, step, stage)).map(drop)
        });
        let wrong = |message: String| Ok((Finding::new(Outcome::Wrong, message), false));
        let performed = match (reply, &step.breaks) {
            (Ok(()), None) => requests.as_slice(),
            (Ok(()), Some(rule)) => return wrong(format!("it accepted a write that it must refuse: {rule}")),
            (Err(Failure::Refused(message)), Some(_)) if !stage.is_unchanged() => {
                return wrong(format!("it refused the write, but only after committing: {message}"));
            }
            (Err(Failure::Refused(_)), Some(_)) => &[],
            (Err(Failure::Refused(_)), None) if strictness(self.table).1 => {
                return Ok((Finding::PASS, false));
            }
            (Err(failure), _) => {
                let finding = Finding::of_failure(failure, &needed, claimed);
                let is_in_step =
                    changes_nothing && finding.outcome == Outcome::Unsupported && stage.is_unchanged();
                return Ok((finding, is_in_step));
            }
        };
        Ok(match verify(&stage.table, self.script, (step.before, step.after), performed)? {
            Ok(verified) => {
                stage.latest = Some(verified.version);
                stage.is_written |= !performed.is_empty();
                (Finding::PASS, !verified.has_own_identities)
            }
            Err(finding) => (finding, false),
        })
    }
}

/// Adds the input file, and puts a version in the table's own numbering.
fn for_stage(request: &Request, step: &Step, stage: &Stage) -> Request {
    let mut request = request.clone();
    if let Request::Write { fields, .. } = &mut request {
        if step.input.is_some() {
            fields.insert("input".to_owned(), stage.input.to_string_lossy().into());
        }
        if let Some(own) = fields.get("version").and_then(|version| stage.versions.get(&version.as_u64()?)) {
            fields.insert("version".to_owned(), (*own).into());
        }
    }
    request
}

/// The input allows nulls everywhere. In the file, its columns are as strict as those of `declared`.
fn write_input(input: &Answer, declared: Option<&Schema>, path: &Path) -> Result<()> {
    let column =
        |field: &Field| declared.and_then(|schema| schema.field(&field.name)).unwrap_or(field).clone();
    let schema = Schema::new(input.schema.fields.iter().map(column).collect()).to_arrow();
    let file = File::create(path).on_path("write", path)?;
    let mut writer = ArrowWriter::try_new(file, schema.clone(), None).on_path("write", path)?;
    input.for_each_batch(|batch| {
        let columns = batch
            .columns()
            .iter()
            .zip(schema.fields())
            .map(|(column, field)| cast(column, field.data_type()));
        let batch = RecordBatch::try_new(schema.clone(), columns.collect::<Result<_, _>>()?)?;
        Ok(writer.write(&batch).on_path("write", path)?)
    })?;
    writer.close().map(drop).on_path("write", path)
}
