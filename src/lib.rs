//! Delta Acceptance Testing: YAML specs in, Delta Lake reference tables and their right answers out.
//!
//! - [`build()`] makes a suite from specs, and [`Suite`] reads its checks and their answers.
//! - [`validate()`] says whether any Delta table is valid, and [`compare()`] whether two sets of rows are the same.
//! - [`testing`] has tables for your own tests, matchers, and the suite as `cargo test` cases.
//!
//! `docs/rust.md` is the manual, with examples.

mod answers;
mod build;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod compare;
mod coverage;
mod diagnostic;
mod encode;
mod engine;
mod error;
mod expr;
mod files;
#[cfg(feature = "cli")]
mod fuzz;
#[cfg(feature = "cli")]
mod import;
mod markup;
mod model;
#[cfg(feature = "cli")]
mod pack;
mod protocol;
mod reader;
#[cfg(feature = "cli")]
mod report;
#[cfg(feature = "cli")]
mod repro;
#[cfg(feature = "cli")]
mod review;
mod runner;
#[cfg(feature = "cli")]
mod session;
mod shard;
mod spec;
#[cfg(feature = "live")]
mod store;
mod suite;
pub mod testing;
mod text;
#[cfg(feature = "live")]
mod unity;
mod validate;
mod verdict;

pub use arrow;
pub use build::{BuildMode, BuildOptions, BuildSummary};
pub use compare::{Allowance, ArrowRows, DiffRow, Mismatch, RowDiff, Rows, compare};
pub use diagnostic::{Code, Diagnostic, Location, Severity};
pub use error::{Error, ErrorKind, Result};
pub use protocol::catalog::{CatalogAnswer, RatifiedCommit};
pub use shard::Shard;
pub use suite::format::{Check, CheckKind, Expected, ExpectedError, Level, Query, TableInfo};
pub use suite::read::{BuiltTable, Suite};
pub use validate::{
    Advice, Affected, AffectedPartition, FaultyFile, Impact, Levels, Omitted, Partition, Progress, Remedy,
    RemedyAction, Report, ShardPlan, ShardReport, StageProgress, ValidateOptions, ValidationStage, Validity,
    merge_shards, table as validate, table_in_catalog as validate_in_catalog,
};

/// Builds specs into a suite, as `dat build` does. Mistakes in specs are in the summary, and do not stop other specs.
pub fn build(options: &BuildOptions) -> Result<BuildSummary> {
    build::build(options, &|_| ())
}

/// For this project's own tests. It is not API, and may change in any release.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod internals {
    pub use crate::build::{BuildPlan, on_threads};
    pub use crate::compare::diff_rows;
    pub use crate::model::same_shape;
    pub use crate::protocol::{Value, arrays, features};
    pub use crate::reader::store::BEFORE_LOCAL_REQUEST;
    pub use crate::reader::{ReadError, StoredTable};
    pub use crate::review::starters;
    pub use crate::runner::{Selection, WriterPlan, run_suite};
    pub use crate::spec::grammar::json_schema;
    pub use crate::spec::{Mistakes, SpecFile, find};
    pub use crate::store::{
        Interference, Mount, ObjectStore, Reaction, ServedRequest, StoreEffect, StoreFault, StoreMethod,
        StoreRequest,
    };
    pub use crate::suite::format::{DELTA_FOLDER, TABLE_CONTENT_FILE, TABLE_INFO_FILE, TableKind};
    pub use crate::suite::read::read_json;
    pub use crate::unity::{CatalogAccess, ManagedTable, UnityServer};
    pub use crate::verdict::TestResults;
}

#[cfg(doctest)]
#[doc = include_str!("../docs/rust.md")]
struct Manual;
