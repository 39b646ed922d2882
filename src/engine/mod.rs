//! What an engine under test is asked and may answer, and the engines that dat can reach: its built-in one, and
//! any program that speaks the adapter protocol.

pub mod adapter;
mod alteration;
mod answer;
#[cfg(feature = "deltalake")]
mod builtin;
pub(crate) mod catalog;
mod describe;
pub(crate) mod greeting;
mod handles;
mod location;
pub(crate) mod place;
mod request;
mod secrets;
mod write;
pub(crate) mod write_options;

use std::path::Path;
use std::time::Duration;

pub use alteration::{
    NewColumnName, NewColumnPlace, NewColumnType, NewComment, NewConstraint, NewDefault, TableAlteration,
};
pub use answer::{Answer, Failure, RowStream, SnapshotAnswer};
#[cfg(feature = "deltalake")]
pub use builtin::Deltalake;
pub use catalog::{TableCatalog, UnityAddress};
pub use greeting::Greeting;
pub use location::TableLocation;
pub(crate) use request::EngineOp;
pub use request::Request;
pub use write::{
    MatchedAction, NewValue, SqlExpression, UnmatchedAction, WhenAction, WhenClause, WriteCondition,
    WriteRequest,
};

/// The name of the engine that is built in.
#[cfg(any(feature = "cli", feature = "deltalake"))]
pub const BUILT_IN: &str = "deltalake";

/// A Delta reader or writer. It asks its library the way a user would, and never repairs the answer.
///
/// It is asked only the operations of its greeting, from several threads at once. A panic counts as a crash,
/// and so does an error passed on with a bare `?`. To refuse the table, use [`Failure::refused`].
pub trait Engine: Sync {
    /// What the engine is, and what it can be asked.
    fn greeting(&self) -> &Greeting;

    /// Serves one request on the table in a local folder.
    fn ask(&self, table: &Path, request: &Request) -> Result<Answer, Failure>;

    /// Serves one request on a table at any location. dat calls only this method.
    ///
    /// By default, a local table goes to [`ask`](Self::ask) and any other is unsupported. An engine that takes
    /// URLs or a catalog overrides this, and its `ask` is then `self.ask_at(&TableLocation::local(table)?, request)`.
    fn ask_at(&self, table: &TableLocation, request: &Request) -> Result<Answer, Failure> {
        self.ask(local_folder(table)?, request)
    }

    /// An engine that certainly changes no file when it reads is given the suite's own tables, not copies.
    fn is_read_only(&self) -> bool {
        false
    }

    /// Hears the name of each step of a writer's test, before that step's requests.
    #[doc(hidden)]
    fn note_step(&self, _name: &str) {}
}

/// The table's folder, for an engine that can reach no other kind of table.
pub(crate) fn local_folder(table: &TableLocation) -> Result<&Path, Failure> {
    if table.catalog().is_some() {
        return Err(Failure::Unsupported("it takes only tables without a catalog".to_owned()));
    }
    table.local_path().ok_or_else(|| Failure::Unsupported("it takes only tables in local folders".to_owned()))
}

fn no_answer_within(limit: Duration) -> String {
    format!("no answer within {} s", limit.as_secs_f64())
}

/// Runs the work, and turns a panic into a failure.
pub(crate) fn catching_panics<T>(work: impl FnOnce() -> Result<T, Failure>) -> Result<T, Failure> {
    match crate::reader::catch_quietly(work) {
        Ok(result) => result,
        Err(message) => Err(Failure::Panicked(format!("panicked: {message}"))),
    }
}
