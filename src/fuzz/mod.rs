//! `dat fuzz`: random valid specs are built and put to an engine, and each new failure is shrunk to a small spec.
//!
//! The project's own property tests use the same generator and shrinker.

mod bench;
mod document;
mod faults;
mod generate;
mod report;
mod search;
mod shrink;
mod subject;
mod symptom;
#[cfg(test)]
mod tests;
mod traits;

pub use faults::Fault;
pub use generate::{Features, generate};
pub use report::Notebook;
pub use search::{Event, Limits, Search, Tally};
pub use subject::{Blame, Subject};
