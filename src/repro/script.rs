//! Has `adapters/repro_script.py` write `repro.py` and try it, in the engine's own environment.

use std::fs::{self, File};
use std::path::Path;
use std::process::Stdio;

use arrow::datatypes::SchemaRef;
use arrow::ipc::writer::StreamWriter;
use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::CheckBench;
use super::folder::SCRIPT_FILE;
use super::witness::Testimony;
use crate::compare::Rows;
use crate::engine::adapter::shipped::ReadyAdapter;
use crate::engine::{Failure, Request};
use crate::error::{OnPath, Result};
use crate::files::{self, Watchdog};
use crate::protocol::lengths::DECLARED_TYPE_KEY;
use crate::protocol::{DataType, Field};
use crate::runner::{CheckResult, Outcome};
use crate::suite::format::{Check, Expected, pretty_json};
use crate::suite::read::{BuiltTable, read_json};

/// What knows an engine's API well enough to write a script for it.
#[derive(Clone, Copy)]
pub enum ScriptSource<'a> {
    Shipped(&'a ReadyAdapter),
    /// Nothing does, for this reason.
    None(&'static str),
}

/// The reply of the program that writes scripts.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum ScriptOutcome {
    /// It is in the folder, and has ended as the check did.
    Script {
        python: String,
        /// What it was run with, as pip takes them.
        packages: Vec<String>,
        /// The environment variables that it needs.
        variables: Vec<String>,
    },
    /// The end of the sentence "There is no script, because".
    None(String),
}

/// A check as it has just been run, with the folder that its script is for.
pub(super) struct ScriptJob<'a> {
    pub bench: &'a CheckBench<'a>,
    pub table: &'a BuiltTable,
    pub result: &'a CheckResult,
    pub testimony: &'a Testimony,
    pub expected: Option<&'a Rows>,
    pub folder: &'a Path,
}

impl ScriptJob<'_> {
    /// Leaves a script in the folder, or says why it cannot.
    pub fn run(&self) -> Result<ScriptOutcome> {
        let adapter = match self.bench.tested.scripts {
            ScriptSource::Shipped(adapter) => adapter,
            ScriptSource::None(reason) => return Ok(ScriptOutcome::None(reason.to_owned())),
        };
        let scratch = self.bench.scratch.folder()?;
        let work = scratch.path();
        let Some(mut command) = adapter.script_writer(work)? else {
            return Ok(ScriptOutcome::None("the engine has no Python API".to_owned()));
        };
        if self.testimony.has_catalog {
            return Ok(ScriptOutcome::None("the table is read through a catalog that dat serves".to_owned()));
        }
        if self.testimony.reply.is_err() && self.result.outcome == Outcome::Wrong {
            let reason = "it takes dat's validator to see what the failed write has left behind";
            return Ok(ScriptOutcome::None(reason.to_owned()));
        }

        let (job, reply, errors) = (work.join("job.json"), work.join("reply.json"), work.join("errors.txt"));
        files::create_new(&job, pretty_json(&self.to_json(work)?))?;
        // It ends whatever server the script leaves running.
        let watchdog = Watchdog::killing()?;
        watchdog.enlist(&mut command);
        command.args([&job, &reply]).stdin(Stdio::null()).stdout(Stdio::null());
        command.stderr(File::create_new(&errors).on_path("write", &errors)?);
        command.status().on_path("run", Path::new(command.get_program()))?;

        let outcome = if reply.exists() {
            read_json(&reply)?
        } else {
            let printed = fs::read(&errors).on_path("read", &errors)?;
            let printed = String::from_utf8_lossy(&printed);
            ScriptOutcome::None(format!("dat failed to write one: {}", printed.lines().last().unwrap_or("")))
        };
        let script = self.folder.join(SCRIPT_FILE);
        if matches!(outcome, ScriptOutcome::None(_)) && script.exists() {
            fs::remove_file(&script).on_path("remove", &script)?;
        }
        Ok(outcome)
    }

    fn to_json(&self, work: &Path) -> Result<Json> {
        let Self { result, testimony, .. } = self;
        let tested = &self.bench.tested;
        let (reply, message) = match &testimony.reply {
            Ok(_) => ("answer", ""),
            Err(Failure::Refused(message) | Failure::Unsupported(message)) => ("error", message.as_str()),
            Err(Failure::Crashed(message) | Failure::Panicked(message)) => ("crash", message.as_str()),
            Err(Failure::TimedOut(message)) => ("timeout", message.as_str()),
        };
        let answer_schema = work.join("answer.arrow");
        if let Ok(Some(schema)) = &testimony.reply {
            write_schema(schema, &answer_schema)?;
        }
        Ok(json!({
            "engine": tested.name,
            "representation": tested.engine.greeting().representation,
            "timeout": tested.timeout.as_secs_f64(),
            "folder": self.folder.to_string_lossy(),
            "scratch": work.to_string_lossy(),
            "absoluteRoot": self.table.info.absolute_root.as_ref().map(|_| testimony.root.to_string_lossy()),
            "requests": testimony.requests,
            "expected": self.expected_json(),
            "mayRefuse": self.may_refuse(),
            "reply": reply,
            "replyMessage": message,
            "answerSchema": answer_schema.exists().then(|| answer_schema.to_string_lossy()),
            "outcome": result.outcome,
            "message": result.message,
            "diff": result.diff,
        }))
    }

    /// The suite's check that a reader's result is, or follows from.
    fn check(&self) -> Option<&Check> {
        self.table.checks.get(self.result.facts.source_check.as_ref()?)
    }

    /// Whether a refusal would end the fault. It would for a table whose features the engine does not claim.
    fn may_refuse(&self) -> bool {
        let claimed = &self.bench.tested.engine.greeting().features;
        let lacks_feature = self.table.info.reader_features.iter().any(|name| !claimed.contains(name));
        self.result.facts.refusal_passes || (self.check().is_some() && lacks_feature)
    }

    /// What the script is to hold the answer to. An empty object stands for any answer.
    fn expected_json(&self) -> Json {
        if must_refuse(self.result, self.table) {
            return json!({"refusal": true});
        }
        let check = self.check();
        match (&self.testimony.last_request, check.and_then(|check| check.expected.as_ref())) {
            (Request::Count(_), Some(Expected::Rows { row_count, .. })) => json!({"value": row_count}),
            (Request::Txn { app_id, .. }, _) => {
                json!({"value": check.map(|check| check.transactions[app_id])})
            }
            (Request::Snapshot(query), Some(Expected::Snapshot { protocol, metadata })) => {
                let is_latest = query.version.is_none() && query.timestamp.is_none();
                let version = if is_latest { self.table.latest_version } else { query.version };
                json!({"snapshot": {"version": version, "protocol": protocol, "metadata": metadata}})
            }
            // To read the table back would hold a writer that raises to its reader's faults too.
            (Request::Write(_), _) if self.result.outcome != Outcome::Pass && self.result.diff.is_none() => {
                json!({})
            }
            _ => self.expected.map_or(json!({}), rows_json),
        }
    }
}

/// Whether only a refusal passes the check.
pub(super) fn must_refuse(result: &CheckResult, table: &BuiltTable) -> bool {
    match &result.facts.source_check {
        Some(name) => table.checks.get(name).is_some_and(|check| check.error.is_some()),
        None => {
            let is_forbidden = result.check.contains("_refuses_") || result.check.contains("_by_path");
            result.facts.refusal_passes && (is_forbidden || result.message.starts_with("it accepted"))
        }
    }
}

fn rows_json(rows: &Rows) -> Json {
    let comparable = rows.schema.fields.iter().filter(|field| has_one_python_value(field));
    json!({
        "columns": Vec::from_iter(comparable.map(|field| &field.name)),
        "hasVariant": rows.schema.contains(&|kind| *kind == DataType::Variant),
    })
}

/// Whether all right answers give Python the same values. A variant has many encodings, an interval has many
/// Arrow types, and a `char` may be padded.
fn has_one_python_value(field: &Field) -> bool {
    let is_char =
        field.metadata_text(DECLARED_TYPE_KEY).is_some_and(|declared| !declared.starts_with("varchar"));
    !is_char && !field.data_type.contains(&|kind| matches!(kind, DataType::Variant | DataType::Interval(_)))
}

fn write_schema(schema: &SchemaRef, path: &Path) -> Result<()> {
    let file = File::create_new(path).on_path("write", path)?;
    StreamWriter::try_new(file, schema).and_then(|mut stream| stream.finish()).on_path("write", path)
}
