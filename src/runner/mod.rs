//! Puts a suite's checks to an engine, and judges each answer.

mod cases;
mod catalog;
#[cfg(feature = "cli")]
pub mod checkup;
#[cfg(feature = "live")]
mod encoding;
mod guarded_table;
mod judge;
#[cfg(feature = "live")]
mod live;
#[cfg(feature = "cli")]
mod on_store;
mod outcome;
mod pattern;
mod plan;
mod rows;
#[cfg(feature = "cli")]
mod run;
mod selection;
mod snapshot;
mod visit;
#[cfg(feature = "live")]
mod writers;

#[cfg(feature = "cli")]
pub(crate) use cases::names_of_checks;
#[cfg(feature = "cli")]
pub use guarded_table::copy_tree;
#[cfg(feature = "cli")]
pub(crate) use judge::ROW_COUNT;
#[cfg(feature = "live")]
pub use live::LivePlan;
#[cfg(feature = "cli")]
pub use live::run_scenarios;
#[cfg(feature = "cli")]
pub use on_store::ThroughStore;
pub use outcome::{
    CheckFacts, CheckResult, Outcome, ReadTraffic, SparkFailure, TimelineEvent, TimelineEventKind,
};
pub(crate) use pattern::CheckPattern;
pub use plan::{PlannedCheck, ReaderPlan};
#[cfg(feature = "cli")]
pub use run::{run_suite, run_table};
pub use selection::{Selection, Selectors};
#[cfg(feature = "cli")]
pub use writers::{ON_DAT, WriterPlan, run_writer};
