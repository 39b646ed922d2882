//! Delta Acceptance Testing: YAML specs in, Delta Lake reference tables and their right answers out.

pub mod build;
pub mod catalog;
#[cfg(feature = "cli")]
pub mod cli;
pub mod compare;
pub mod diagnostic;
pub mod engine;
pub mod error;
pub mod expr;
pub mod import;
pub mod model;
pub mod protocol;
pub mod reader;
pub mod report;
pub mod review;
pub mod spec;
pub mod suite;
pub mod testing;
pub mod validate;
pub mod writer;

pub use arrow;
pub use build::{Mode as BuildMode, Options as BuildOptions, Summary as BuildSummary};
pub use compare::{Allowance, ArrowRows, DiffRow, Mismatch, RowDiff, Rows, compare};
pub use diagnostic::{Code, Diagnostic, Location, Severity};
pub use error::{Error, Result};
pub use suite::format::{Check, CheckKind, Expected, ExpectedError, Level, Query, TableInfo};
pub use suite::read::{BuiltTable, Suite};
pub use validate::{Levels, Omitted, Options as ValidateOptions, Report, Validity, table as validate};

/// Builds specs into a suite, as `dat build` does. Mistakes in specs are in the summary, and do not stop other specs.
pub fn build(options: &BuildOptions) -> Result<BuildSummary> {
    build::build(options, &|_| ())
}

#[cfg(doctest)]
#[doc = include_str!("../docs/rust.md")]
struct Manual;
