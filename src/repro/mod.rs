//! `dat repro`: shrinks a failed check, and writes a folder for the engine's tracker. `dat fuzz` saves its
//! faults through the same code.

mod bench;
mod expectation;
mod folder;
mod fuzzed;
mod readme;
mod script;
mod smaller;
mod witness;

pub use bench::{CheckBench, CheckCase, ReproEngine};
pub use folder::BugFolder;
pub use fuzzed::FaultFolder;
pub use readme::BugStory;
pub use script::ScriptSource;
pub use smaller::smallest_case;
