//! What an engine under test is asked and may answer, and the engines that dat can reach: its built-in one, and
//! any program that speaks the adapter protocol.

pub mod adapter;
#[cfg(feature = "deltalake")]
mod builtin;
pub(crate) mod greeting;
pub(crate) mod place;

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::Path;

use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};

#[cfg(feature = "deltalake")]
pub use builtin::Deltalake;
pub use greeting::Greeting;

use crate::compare::ArrowRows;
use crate::protocol::{DataType, Schema};
use crate::suite::format::Query;

/// The name of the engine that is built in.
pub const BUILT_IN: &str = "deltalake";

/// A Delta reader or writer. It asks its library the way a user would, and never repairs the answer.
pub trait Engine: Sync {
    /// What the engine is, and what it can be asked.
    fn greeting(&self) -> &Greeting;

    /// Serves one request on the table in that folder. It is asked only the operations of its greeting,
    /// from several threads at once. A panic counts as a crash, and so does an error passed on with a bare
    /// `?`. To refuse the table, use [`Failure::refused`].
    fn ask(&self, table: &Path, request: &Request) -> Result<Answer, Failure>;

    /// An engine that certainly changes no file when it reads is given the suite's own tables, not copies.
    fn is_read_only(&self) -> bool {
        false
    }
}

/// One thing that an engine is asked. It serialises to the fields of an adapter's request.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged, rename_all_fields = "camelCase")]
pub enum Request {
    /// Gives [`Answer::Rows`].
    Read(Query),
    /// A read whose columns include `_metadata.row_id` or `_metadata.row_commit_version`. Gives [`Answer::Rows`].
    RowTracking(Query),
    /// The change feed. Gives [`Answer::Rows`].
    Cdf(Query),
    /// A bare `count(*)`. Gives [`Answer::Count`].
    Count(Query),
    /// Gives [`Answer::Snapshot`].
    Snapshot(Query),
    /// Gives [`Answer::Txn`].
    Txn {
        #[serde(flatten)]
        query: Query,
        app_id: String,
    },
    /// Gives [`Answer::Domains`].
    Domains {
        #[serde(flatten)]
        query: Query,
        domains: Vec<String>,
    },
    /// One of the writer's operations of the adapter protocol. Gives [`Answer::Done`].
    Write {
        op: String,
        #[serde(flatten)]
        fields: Map<String, Json>,
    },
}

impl Request {
    /// The name of the operation, as a greeting lists it.
    pub fn op(&self) -> &str {
        match self {
            Self::Read(_) => "read",
            Self::RowTracking(_) => "row_tracking",
            Self::Cdf(_) => "cdf",
            Self::Count(_) => "count",
            Self::Snapshot(_) => "snapshot",
            Self::Txn { .. } => "txn",
            Self::Domains { .. } => "domains",
            Self::Write { op, .. } => op,
        }
    }

    /// The request in one line, for people.
    pub fn describe(&self) -> String {
        let mut parts = vec![self.op().to_owned()];
        if let Json::Object(fields) = serde_json::json!(self) {
            parts.extend(describe_fields(&fields));
        }
        parts.join(", ")
    }
}

fn describe_fields(fields: &Map<String, Json>) -> Vec<String> {
    let mut described = Vec::new();
    for (key, value) in fields {
        // An expression's tree only repeats its SQL.
        let is_tree = value.get("op").is_some();
        if key != "op" && !is_tree {
            described.push(format!("{key}: {}", describe_value(value)));
        }
    }
    described
}

fn describe_value(value: &Json) -> String {
    match value {
        Json::String(text) => text.clone(),
        Json::Array(items) => format!("[{}]", items.iter().map(describe_value).join(", ")),
        Json::Object(fields) => match Schema::from_json(value) {
            Ok(schema) => DataType::Struct(schema).to_string(),
            Err(_) => format!("{{{}}}", describe_fields(fields).join(", ")),
        },
        other => other.to_string(),
    }
}

/// What an engine gives for a [`Request`].
#[derive(Clone, Debug)]
pub enum Answer {
    /// The rows of a read or of the change feed.
    Rows(ArrowRows),
    /// The number of rows.
    Count(u64),
    /// The table's version, protocol and metadata.
    Snapshot(SnapshotAnswer),
    /// The application's last version, if it has one.
    Txn(Option<i64>),
    /// Every domain that was asked for, with its configuration, or with `None` if the table lacks it.
    Domains(BTreeMap<String, Option<String>>),
    /// A write has been made.
    Done,
}

/// As much of a snapshot as the engine shows, which must be something. What is given is compared.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SnapshotAnswer {
    /// The version that was read.
    pub version: Option<u64>,
    /// Fields of the `protocol` action, as the log spells them.
    pub protocol: Option<Map<String, Json>>,
    /// Fields of the `metaData` action, as the log spells them.
    pub metadata: Option<Map<String, Json>>,
}

/// Why there is no answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Failure {
    /// The engine itself turned down the table or the request. This alone counts as a refusal.
    Refused(String),
    /// There is no way to ask this of the engine.
    Unsupported(String),
    /// Anything else went wrong, such as a panic, a lost server or a mistake in the code around the engine.
    Crashed(String),
    /// No answer came in time.
    TimedOut(String),
}

impl Failure {
    /// The engine's own error as a refusal, as in `my_reader::open(table).map_err(Failure::refused)?`.
    pub fn refused(error: impl Display) -> Self {
        Self::Refused(error.to_string())
    }

    pub(crate) fn message_mut(&mut self) -> &mut String {
        match self {
            Self::Refused(message)
            | Self::Unsupported(message)
            | Self::Crashed(message)
            | Self::TimedOut(message) => message,
        }
    }
}

/// An error that `?` passes on is a crash. It may come from any line, and a refusal would pass checks.
impl<E: std::error::Error> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::Crashed(error.to_string())
    }
}

fn no_answer_within(limit: std::time::Duration) -> String {
    format!("no answer within {} s", limit.as_secs_f64())
}

/// Runs the work, and turns a panic into a crash.
pub(crate) fn catching_panics<T>(work: impl FnOnce() -> Result<T, Failure>) -> Result<T, Failure> {
    crate::reader::catch_quietly(work)
        .unwrap_or_else(|message| Err(Failure::Crashed(format!("panicked: {message}"))))
}
