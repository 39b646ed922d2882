//! `dat fuzz`: random valid specs are built and put to an engine, and each new failure is shrunk to a small spec.
//!
//! The project's own property tests use the same generator and shrinker.

mod bench;
pub mod document;
mod faults;
mod generate;
mod search;
mod shrink;
mod symptom;
mod target;
#[cfg(test)]
mod tests;
pub mod traits;

pub use faults::FoundFault;
pub use generate::FeatureSet;
#[cfg(test)]
pub use generate::generate;
pub use search::{FaultSearch, SearchEvent, SearchLimits, SearchTally};
pub use shrink::shrink;
pub use symptom::Symptom;
pub use target::{Blame, FuzzTarget};
