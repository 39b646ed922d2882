//! Engines under test, and the runner that puts a suite's checks to them.
//!
//! An engine is anything that implements [`Engine`]. [`run_table`] and [`run_suite`] ask it and judge
//! its answers.

pub mod adapter;
#[cfg(feature = "deltalake")]
mod builtin;
mod cases;
mod judge;
mod outcome;
mod run;
mod scratch;
mod selection;
mod writer;

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};

#[cfg(feature = "deltalake")]
pub use builtin::Deltalake;
pub use outcome::{CheckResult, Outcome};
pub use run::{Plan, PlannedCheck, run_suite, run_table};
pub(crate) use scratch::Scratch;
pub use selection::{Selection, Shard};
pub use writer::{READ_FROM, WriterPlan, run_writer};

use crate::compare::{Allowance, ArrowRows};
use crate::protocol::{DataType, Schema};
use crate::suite::format::Query;

/// The name of the engine that is built in.
pub const BUILT_IN: &str = "deltalake";

/// A Delta reader or writer. It asks its library the way a user would, and never repairs the answer.
pub trait Engine: Sync {
    fn greeting(&self) -> &Greeting;

    /// Serves one request on the table in that folder. It is asked only the operations of its greeting,
    /// from several threads at once. A panic counts as a crash.
    fn ask(&self, table: &Path, request: &Request) -> Result<Answer, Failure>;

    /// An engine that certainly changes no file when it reads is given the suite's own tables, not copies.
    fn is_read_only(&self) -> bool {
        false
    }
}

/// What an engine says of itself.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Greeting {
    pub name: String,
    pub version: String,
    /// The operations that it serves, by the names of [`Request::op`].
    pub ops: Vec<String>,
    /// The reader features that it claims.
    #[serde(default)]
    pub features: Vec<String>,
    /// The table features that it claims to write.
    #[serde(default)]
    pub writer_features: Vec<String>,
    #[serde(default)]
    pub representation: Vec<Allowance>,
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
        fn show(value: &Json) -> String {
            match value {
                Json::String(text) => text.clone(),
                Json::Array(items) => format!("[{}]", items.iter().map(show).collect::<Vec<_>>().join(", ")),
                Json::Object(fields) => match Schema::from_json(value) {
                    Ok(schema) => DataType::Struct(schema).to_string(),
                    Err(_) => format!("{{{}}}", show_fields(fields).join(", ")),
                },
                other => other.to_string(),
            }
        }
        /// An expression's tree only repeats its SQL.
        fn show_fields(fields: &Map<String, Json>) -> Vec<String> {
            let shown = fields.iter().filter(|(key, value)| *key != "op" && value.get("op").is_none());
            shown.map(|(key, value)| format!("{key}: {}", show(value))).collect()
        }
        let fields = serde_json::json!(self).as_object().map(show_fields).unwrap_or_default();
        [vec![self.op().to_owned()], fields].concat().join(", ")
    }
}

#[derive(Clone, Debug)]
pub enum Answer {
    Rows(ArrowRows),
    Count(u64),
    Snapshot(SnapshotAnswer),
    /// The application's last version, if it has one.
    Txn(Option<i64>),
    /// Each domain's configuration, or `None` for one that is absent.
    Domains(BTreeMap<String, Option<String>>),
    Done,
}

/// As much of a snapshot as the engine shows, in the log's JSON shape. What is given is compared.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct SnapshotAnswer {
    pub version: Option<u64>,
    pub protocol: Option<Map<String, Json>>,
    pub metadata: Option<Map<String, Json>>,
}

/// Why there is no answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Failure {
    /// The engine gave an error. This alone counts as refusing a table.
    Refused(String),
    /// There is no way to ask this of the engine.
    Unsupported(String),
    Crashed(String),
    TimedOut(String),
}

/// Any error of a library is a refusal, so that an engine can use `?`.
impl<E: std::error::Error> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::Refused(error.to_string())
    }
}

fn no_answer_within(limit: std::time::Duration) -> String {
    format!("no answer within {} s", limit.as_secs_f64())
}

/// Runs the work, and turns a panic into a crash.
fn catching_panics<T>(work: impl FnOnce() -> Result<T, Failure>) -> Result<T, Failure> {
    crate::reader::catch_quietly(work)
        .unwrap_or_else(|message| Err(Failure::Crashed(format!("panicked: {message}"))))
}
