//! Holds an engine's answer to the expected one, and names the outcome.

use std::path::Path;
use std::time::Instant;

use serde_json::{Map, Value as Json, json};

use super::cases::Expectation;
use super::{
    Answer, CheckResult, Engine, Failure, Greeting, Outcome, Request, SnapshotAnswer, catching_panics,
};
use crate::compare::{Mismatch, RowDiff, compare};
use crate::error::Result;
use crate::protocol::Schema;
use crate::suite::format::{Check, CheckKind, Level};
use crate::suite::read::BuiltTable;

/// Engines put whole stack traces and query plans in their errors.
const MESSAGE_CHARACTERS: usize = 1500;

/// An outcome and its reason.
#[derive(Debug)]
pub(super) struct Finding {
    pub outcome: Outcome,
    pub message: String,
    pub diff: Option<Box<RowDiff>>,
}

impl Finding {
    pub const PASS: Self = Self { outcome: Outcome::Pass, message: String::new(), diff: None };

    pub fn new(outcome: Outcome, message: impl Into<String>) -> Self {
        Self { outcome, message: message.into(), diff: None }
    }

    pub fn of_another_kind() -> Self {
        Self::new(Outcome::Crash, "the answer is of another kind than the request")
    }

    pub fn of_mismatch(mismatch: Option<Mismatch>) -> Self {
        match mismatch {
            None => Self::PASS,
            Some(Mismatch::Schema(message)) => Self::new(Outcome::Wrong, message),
            Some(Mismatch::Rows(diff)) => {
                Self { diff: Some(Box::new(diff)), ..Self::new(Outcome::Wrong, "") }
            }
        }
    }

    /// Where an answer was due. A refusal is excused if the table needs a feature that is not claimed.
    pub fn of_failure<'a>(
        failure: Failure,
        needed: impl IntoIterator<Item = &'a String>,
        claimed: &[String],
    ) -> Self {
        let unclaimed: Vec<_> =
            needed.into_iter().filter(|name| !claimed.contains(name)).map(String::as_str).collect();
        match failure {
            Failure::Refused(message) if unclaimed.is_empty() => Self::new(Outcome::Error, message),
            Failure::Refused(message) => Self::new(
                Outcome::Unsupported,
                format!("it does not claim {}: {message}", unclaimed.join(", ")),
            ),
            Failure::Unsupported(message) => Self::new(Outcome::Unsupported, message),
            Failure::Crashed(message) => Self::new(Outcome::Crash, message),
            Failure::TimedOut(message) => Self::new(Outcome::Timeout, message),
        }
    }

    pub fn into_result(
        self,
        table: &str,
        check: &str,
        level: Level,
        query: &str,
        started: Instant,
    ) -> CheckResult {
        CheckResult {
            table: table.to_owned(),
            check: check.to_owned(),
            level,
            query: tidy(query),
            outcome: self.outcome,
            message: tidy(&self.message),
            diff: self.diff.map(|diff| *diff),
            micros: started.elapsed().as_micros() as u64,
            known: None,
            facts: Default::default(),
        }
    }
}

/// Text that is short, and safe to print on a terminal.
fn tidy(text: &str) -> String {
    static CONTROLS: std::sync::LazyLock<regex::Regex> = std::sync::LazyLock::new(|| {
        regex::Regex::new(r"\x1b\[[0-9;]*m|[\p{Cc}--[\n\t]]").expect("a valid pattern")
    });
    let text = CONTROLS.replace_all(text.trim(), "");
    match text.char_indices().nth(MESSAGE_CHARACTERS) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text.into_owned(),
    }
}

pub(super) fn offered(engine: &dyn Engine, request: &Request) -> Result<(), Failure> {
    let is_offered = engine.greeting().ops.iter().any(|op| op == request.op());
    is_offered
        .then_some(())
        .ok_or_else(|| Failure::Unsupported(format!("it has no `{}` operation", request.op())))
}

/// Asks only what the engine offers, and survives its panic.
pub(super) fn ask(engine: &dyn Engine, table: &Path, request: &Request) -> Result<Answer, Failure> {
    offered(engine, request)?;
    catching_panics(|| engine.ask(table, request))
}

/// Fails only if the suite's own files cannot be read.
pub(super) fn judge(
    table: &BuiltTable,
    greeting: &Greeting,
    expectation: &Expectation,
    may_refuse: bool,
    reply: Result<Answer, Failure>,
) -> Result<Finding> {
    let answer = match reply {
        Ok(answer) => answer,
        Err(Failure::Refused(_)) if may_refuse || matches!(expectation, Expectation::Refusal(_)) => {
            return Ok(Finding::PASS);
        }
        Err(failure) => {
            return Ok(Finding::of_failure(failure, &table.info.reader_features, &greeting.features));
        }
    };
    Ok(match (expectation, answer) {
        (Expectation::Refusal(error), answer) => {
            let given = match answer {
                Answer::Rows(rows) => {
                    format!(
                        "returned rows ({})",
                        rows.batches.iter().map(|batch| batch.num_rows()).sum::<usize>()
                    )
                }
                _ => "answered".to_owned(),
            };
            let (code, why) = (&error.error_code, &error.error_message);
            Finding::new(Outcome::Wrong, format!("it {given} where it must refuse ({code}: {why})"))
        }
        (Expectation::Rows(check), Answer::Rows(rows)) => {
            let expected = table.expected_rows(check)?;
            // The protocol gives the change feed's columns no order.
            let is_whole_feed = |check: &Check| check.kind == CheckKind::Cdf && check.query.columns.is_none();
            let rows = match table.checks.get(check).is_some_and(is_whole_feed) {
                true => rows.in_order_of(&expected.schema).unwrap_or(rows),
                false => rows,
            };
            Finding::of_mismatch(compare(&expected, &rows, &greeting.representation))
        }
        (Expectation::Count(expected), Answer::Count(actual)) => {
            differences([("count(*)".to_owned(), json!(expected), json!(actual))])
        }
        (Expectation::Txn(expected), Answer::Txn(actual)) => {
            differences([("the application's version".to_owned(), json!(expected), json!(actual))])
        }
        (Expectation::Domains(expected), Answer::Domains(actual)) => differences(
            expected
                .iter()
                .map(|(name, expected)| (format!("domain {name}"), json!(expected), json!(actual.get(name)))),
        ),
        (Expectation::Snapshot { version, protocol, metadata }, Answer::Snapshot(actual)) => {
            let pairs = snapshot_pairs(*version, &json!(protocol), &json!(metadata), &actual);
            if pairs.is_empty() {
                Finding::new(Outcome::Unsupported, "it shows nothing of this snapshot that can be compared")
            } else {
                differences(pairs)
            }
        }
        _ => Finding::of_another_kind(),
    })
}

/// What is compared, its expected value and its actual one.
pub(super) type Pair = (String, Json, Json);

pub(super) fn differences(pairs: impl IntoIterator<Item = Pair>) -> Finding {
    let lines: Vec<_> = pairs
        .into_iter()
        .filter(|(_, expected, actual)| expected != actual)
        .map(|(what, expected, actual)| first_difference(what, &expected, &actual))
        .collect();
    if lines.is_empty() { Finding::PASS } else { Finding::new(Outcome::Wrong, lines.join("\n")) }
}

/// Goes down to the first part in which two values differ, so that a long schema is not printed twice.
fn first_difference(what: String, expected: &Json, actual: &Json) -> String {
    let inner = match (expected, actual) {
        (Json::Object(left), Json::Object(right)) => (left.keys().chain(right.keys()))
            .map(|key| (format!("{what}.{key}"), &expected[key], &actual[key]))
            .find(|(_, left, right)| left != right),
        (Json::Array(left), Json::Array(right)) if left.len() == right.len() => {
            (left.iter().zip(right).enumerate())
                .map(|(index, (left, right))| (format!("{what}[{index}]"), left, right))
                .find(|(_, left, right)| left != right)
        }
        _ => None,
    };
    match inner {
        Some((what, expected, actual)) => first_difference(what, expected, actual),
        None => format!("{what}: expected {expected}, got {actual}"),
    }
}

fn snapshot_pairs(
    version: Option<u64>,
    protocol: &Json,
    metadata: &Json,
    actual: &SnapshotAnswer,
) -> Vec<Pair> {
    let mut pairs = Vec::new();
    pairs.extend(
        version
            .zip(actual.version)
            .map(|(expected, actual)| ("version".to_owned(), json!(expected), json!(actual))),
    );
    let mut add = |action: &str, keys: &[&str], expected: &Json, actual: Option<&Map<String, Json>>| {
        for (key, actual) in actual.into_iter().flatten().filter(|(key, _)| keys.contains(&key.as_str())) {
            pairs.push((
                format!("{action}.{key}"),
                normal_form(key, &expected[key]),
                normal_form(key, actual),
            ));
        }
    };
    let keys = ["minReaderVersion", "minWriterVersion", "readerFeatures", "writerFeatures"];
    add("protocol", &keys, protocol, actual.protocol.as_ref());
    let keys =
        ["id", "name", "description", "schemaString", "partitionColumns", "configuration", "createdTime"];
    add("metadata", &keys, metadata, actual.metadata.as_ref());
    let format = actual.metadata.as_ref().and_then(|metadata| metadata.get("format")?.as_object());
    add("metadata.format", &["provider", "options"], &metadata["format"], format);
    pairs
}

/// A list of features is a set, and a schema is its meaning, not its text.
fn normal_form(key: &str, value: &Json) -> Json {
    match (key, value) {
        ("readerFeatures" | "writerFeatures", Json::Null) => json!([]),
        ("readerFeatures" | "writerFeatures", Json::Array(names)) => {
            let mut names = names.clone();
            names.sort_by_key(Json::to_string);
            names.dedup();
            names.into()
        }
        ("schemaString", Json::String(text)) => {
            Schema::parse(text).map_or(value.clone(), |schema| schema.to_json())
        }
        _ => value.clone(),
    }
}
