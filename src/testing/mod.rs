//! For tests of code that reads or writes Delta tables: declare the input, run the code, state what comes out.
//!
//! - [`TestTable`] makes a table from a spec, whole or one commit at a time.
//! - [`expect`] holds any table, or Arrow batches, to [`matchers`].
//! - [`Acceptance`] puts a suite's checks to an [`Engine`], one test case a check.

mod acceptance;
mod error;
#[cfg(feature = "harness")]
mod harness;
pub mod matchers;
mod rows_matcher;
mod stated;
mod subject;
mod table;

pub use acceptance::{Acceptance, Case, Verdict};
pub use error::TestError;
pub use matchers::Matcher;
pub use subject::{IntoSubject, Subject, expect};
pub use table::TestTable;

#[cfg(feature = "deltalake")]
pub use crate::engine::Deltalake;
pub use crate::engine::adapter::{Adapter, Launch};
pub use crate::engine::{
    Answer, Engine, Failure, Greeting, MatchedAction, NewColumnName, NewColumnPlace, NewColumnType,
    NewComment, NewConstraint, NewDefault, NewValue, Request, RowStream, SnapshotAnswer, SqlExpression,
    TableAlteration, TableCatalog, TableLocation, UnityAddress, UnmatchedAction, WhenAction, WhenClause,
    WriteCondition, WriteRequest,
};
pub use crate::expr::{ExpressionTree, TreeOperator};
pub use crate::protocol::{DataType, Field, Schema};
pub use crate::runner::{
    CheckFacts, CheckResult, Outcome, PlannedCheck, ReadTraffic, SparkFailure, TimelineEvent,
    TimelineEventKind,
};
pub use crate::verdict::{Evidence, Shortfall};
