//! The model's short cuts, held to the long way round and to the work that they are meant to save.

mod growth;
mod pruning;

use std::path::Path;

use crate::spec::{SpecFile, TableSpec};

fn tables_of(text: &str) -> Vec<TableSpec> {
    let loaded = SpecFile::from_text(Path::new("test.yaml"), text).load();
    assert!(loaded.mistakes.is_empty(), "{:?}\n{text}", loaded.mistakes);
    loaded.tables
}

/// Gives what some work comes to, and how many files and commits it goes through on this thread.
fn with_visits<T>(work: impl FnOnce() -> T) -> (T, usize) {
    super::visits::VISITS.set(0);
    (work(), super::visits::VISITS.get())
}
