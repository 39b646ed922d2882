//! Puts a suite's checks to an engine, and judges each answer.

mod cases;
#[cfg(feature = "cli")]
pub mod checkup;
mod guarded_table;
mod judge;
mod outcome;
mod run;
mod selection;
mod snapshot;
mod writers;

pub use outcome::{CheckFacts, CheckResult, Outcome};
pub use run::{PlannedCheck, ReaderPlan, run_suite, run_table};
pub use selection::{Selection, Shard};
pub use writers::{WriterPlan, run_writer};
