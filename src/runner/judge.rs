//! Holds an engine's answer to the expected one, and names the outcome.

use std::collections::BTreeMap;
use std::sync::LazyLock;
use std::time::Instant;

use regex::Regex;
use serde::Serialize;
use serde_json::{Value as Json, json};

use super::cases::Expectation;
use super::{CheckFacts, CheckResult, Outcome, rows, snapshot};
use crate::compare::{Mismatch, RowDiff};
use crate::engine::{
    Answer, Engine, EngineOp, Failure, Greeting, Request, TableLocation, WriteRequest, catching_panics,
};
use crate::error::Result;
use crate::suite::format::{ExpectedError, Level};
use crate::suite::read::BuiltTable;
use crate::text::{cut, printable, without_credentials};

/// Engines put whole stack traces and query plans in their errors.
const MESSAGE_CHARACTERS: usize = 1500;

/// Begins the message of a wrong count.
pub(crate) const ROW_COUNT: &str = "count(*)";

/// An outcome and its reason.
#[derive(Clone, Debug)]
pub(super) struct Judgement {
    pub outcome: Outcome,
    pub message: String,
    pub diff: Option<Box<RowDiff>>,
    /// Whether the crash was a panic in this process.
    pub panicked: bool,
}

impl Judgement {
    /// The judgement of a right answer.
    pub const PASS: Self =
        Self { outcome: Outcome::Pass, message: String::new(), diff: None, panicked: false };

    /// A judgement without a diff.
    pub fn new(outcome: Outcome, message: impl Into<String>) -> Self {
        Self { outcome, message: message.into(), diff: None, panicked: false }
    }

    /// For an answer that does not fit its request, such as a count where rows were asked for.
    pub fn of_another_kind() -> Self {
        Self::new(Outcome::Crash, "the answer is of another kind than the request")
    }

    /// The judgement of a comparison of rows.
    pub fn of_mismatch(mismatch: Option<Mismatch>) -> Self {
        match mismatch {
            None => Self::PASS,
            Some(Mismatch::Schema(message)) => Self::new(Outcome::Wrong, message),
            Some(Mismatch::Rows(diff)) => {
                Self { diff: Some(Box::new(diff)), ..Self::new(Outcome::Wrong, "") }
            }
        }
    }

    /// The judgement of a failure where an answer was due. A refusal is excused if the table needs a
    /// feature that is not claimed.
    pub fn of_failure<'a>(
        mut failure: Failure,
        needed: impl IntoIterator<Item = &'a String>,
        claimed: &[String],
    ) -> Self {
        let message = failure.message_mut();
        if message.is_empty() {
            *message = "no message".to_owned();
        }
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
            Failure::Panicked(message) => Self { panicked: true, ..Self::new(Outcome::Crash, message) },
            Failure::TimedOut(message) => Self::new(Outcome::Timeout, message),
        }
    }

    /// The line of a report. Its texts are made safe to show and to store.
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
            facts: CheckFacts { panicked: self.panicked, ..CheckFacts::default() },
        }
    }
}

/// Text that is short, has no password, and is safe to print on a terminal.
pub(super) fn tidy(text: &str) -> String {
    // Engines colour their errors. Escaped, the codes would only be noise.
    static COLOUR_CODE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\x1b\[[0-9;]*m").expect("a valid pattern"));
    // Passwords go before the cut, which could leave a part of a URL that no longer looks like one.
    let text = without_credentials(&COLOUR_CODE.replace_all(text.trim(), ""));
    printable(&cut(&text, MESSAGE_CHARACTERS, "…").replace("\r\n", "\n"))
}

/// Fails as unsupported if the engine's greeting lacks the operation.
pub(super) fn offered(engine: &dyn Engine, operation: EngineOp) -> Result<(), Failure> {
    if engine.greeting().serves(operation) {
        Ok(())
    } else {
        Err(Failure::Unsupported(format!("it has no `{operation}` operation")))
    }
}

/// Fails as unsupported if the engine's greeting lacks the operation of a write, or an option that it uses.
pub(super) fn write_is_offered(engine: &dyn Engine, write: &WriteRequest) -> Result<(), Failure> {
    offered(engine, write.operation())?;
    let listed = &engine.greeting().write_options;
    match write.options().into_iter().find(|option| !listed.iter().any(|other| other == option)) {
        Some(option) => {
            Err(Failure::Unsupported(format!("the `writeOptions` of its greeting lack `{option}`")))
        }
        None => Ok(()),
    }
}

/// As [`ask_lazily`], but the answer is never a stream.
#[cfg(feature = "live")]
pub(super) fn ask(engine: &dyn Engine, table: &TableLocation, request: &Request) -> Result<Answer, Failure> {
    ask_lazily(engine, table, request)?.drained()
}

/// Asks only what the engine offers, and survives its panic. A large answer may be a stream.
pub(super) fn ask_lazily(
    engine: &dyn Engine,
    table: &TableLocation,
    request: &Request,
) -> Result<Answer, Failure> {
    match request {
        Request::Write(write) => write_is_offered(engine, write)?,
        _ => offered(engine, request.operation())?,
    }
    let reply = catching_panics(|| engine.ask_at(table, request)?.drained_if_small());
    // A lazy reader does its work, and so refuses or panics, only as its rows are taken.
    Ok(reply.map_err(|failure| failure.hiding(&table.secrets()))?.guarded(table.secrets()))
}

/// Holds an answer to what is expected. It fails if the suite's own files cannot be read, and gives the engine's
/// failure if a stream of rows ends in one. `ask_again` is for finding how a large answer is wrong.
pub(super) fn judge_answer(
    table: &BuiltTable,
    greeting: &Greeting,
    expectation: &Expectation,
    answer: Answer,
    ask_again: &dyn Fn() -> Result<Answer, Failure>,
) -> Result<Result<Judgement, Failure>> {
    Ok(Ok(match (expectation, answer) {
        (Expectation::Refusal(error), answer) => return Ok(missed_refusal(error, answer)),
        (Expectation::Rows(check), answer) => return rows::judge(table, check, greeting, answer, ask_again),
        (Expectation::Count(expected), Answer::Count(actual)) => {
            differences([ComparedValue::new(ROW_COUNT, expected, actual)])
        }
        (Expectation::Txn(expected), Answer::Txn(actual)) => {
            differences([ComparedValue::new("the application's version", expected, actual)])
        }
        (Expectation::Domains(expected), Answer::Domains(actual)) => judge_domains(expected, &actual),
        (Expectation::Snapshot { version, protocol, metadata }, Answer::Snapshot(actual)) => {
            snapshot::judge(*version, &json!(protocol), &json!(metadata), &actual)
        }
        _ => Judgement::of_another_kind(),
    }))
}

fn missed_refusal(error: &ExpectedError, answer: Answer) -> Result<Judgement, Failure> {
    let given = match rows::stream_of(answer) {
        Some(stream) => {
            let count = stream.map(|batch| Ok(batch?.num_rows())).sum::<Result<usize, Failure>>()?;
            format!("returned rows ({count})")
        }
        None => "answered".to_owned(),
    };
    let (code, why) = (&error.error_code, &error.error_message);
    Ok(Judgement::new(Outcome::Wrong, format!("it {given} where it must refuse ({code}: {why})")))
}

fn judge_domains(
    expected: &BTreeMap<String, Option<String>>,
    actual: &BTreeMap<String, Option<String>>,
) -> Judgement {
    let mut compared = Vec::new();
    for (name, expected) in expected {
        // Silence is not the same as saying that the domain is absent.
        let Some(actual) = actual.get(name) else {
            let message =
                format!("the answer leaves out the domain {name}: give null for one that is absent");
            return Judgement::new(Outcome::Crash, message);
        };
        compared.push(ComparedValue::new(format!("domain {name}"), expected, actual));
    }
    differences(compared)
}

/// Something that is compared, with the value that it should have and the one that it has.
pub(super) struct ComparedValue {
    what: String,
    expected: Json,
    actual: Json,
}

impl ComparedValue {
    /// `what` names the value in a message.
    pub fn new(what: impl Into<String>, expected: impl Serialize, actual: impl Serialize) -> Self {
        Self { what: what.into(), expected: json!(expected), actual: json!(actual) }
    }
}

/// A pass if every value is as expected, and else a line for each one that differs.
pub(super) fn differences(values: impl IntoIterator<Item = ComparedValue>) -> Judgement {
    let mut lines = Vec::new();
    for ComparedValue { what, expected, actual } in values {
        if expected != actual {
            lines.push(first_difference(&what, &expected, &actual));
        }
    }
    if lines.is_empty() { Judgement::PASS } else { Judgement::new(Outcome::Wrong, lines.join("\n")) }
}

/// Goes down to the first part in which two values differ, so that a long schema is not printed twice.
fn first_difference(what: &str, expected: &Json, actual: &Json) -> String {
    match (expected, actual) {
        (Json::Object(left), Json::Object(right)) => {
            for key in left.keys().chain(right.keys()) {
                if expected[key] != actual[key] {
                    return first_difference(&format!("{what}.{key}"), &expected[key], &actual[key]);
                }
            }
        }
        (Json::Array(left), Json::Array(right)) if left.len() == right.len() => {
            for (index, (left, right)) in left.iter().zip(right).enumerate() {
                if left != right {
                    return first_difference(&format!("{what}[{index}]"), left, right);
                }
            }
        }
        _ => {}
    }
    format!("{what}: expected {expected}, got {actual}")
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::suite::format::Query;

    /// Refuses every table, and quotes all that it was given.
    struct Echoing(Greeting);

    impl Engine for Echoing {
        fn greeting(&self) -> &Greeting {
            &self.0
        }

        fn ask(&self, table: &Path, request: &Request) -> Result<Answer, Failure> {
            self.ask_at(&TableLocation::local(table)?, request)
        }

        fn ask_at(&self, table: &TableLocation, _: &Request) -> Result<Answer, Failure> {
            Err(Failure::Refused(format!(
                "3 tries with {:?}",
                Vec::from_iter(table.storage_options().values())
            )))
        }
    }

    #[test]
    fn storage_options_that_an_engine_quotes_are_hidden() {
        let table = TableLocation::of_url("s3://bucket/sales")
            .unwrap()
            .with_storage_option("access_key", "abc")
            .with_storage_option("retries", "3")
            .with_storage_option("sas", "abc-signature");
        let engine = Echoing(Greeting { ops: vec!["read".to_owned()], ..Greeting::default() });
        let failure = ask(&engine, &table, &Request::Read(Query::default())).unwrap_err();
        assert_eq!(failure, Failure::Refused(r#"3 tries with ["***", "3", "***"]"#.to_owned()));
    }
}
