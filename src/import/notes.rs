//! What a spec does not say of its table, each thing once, with the versions that it is about.

use std::collections::BTreeSet;

use indexmap::IndexMap;

use crate::text::one_line;

#[derive(Clone, Debug, Default)]
pub struct Notes(IndexMap<String, BTreeSet<u64>>);

impl Notes {
    pub fn of_table(&mut self, note: impl Into<String>) {
        self.0.entry(note.into()).or_default();
    }

    pub fn at(&mut self, version: u64, note: impl Into<String>) {
        self.0.entry(note.into()).or_default().insert(version);
    }

    /// One line a note, whatever the names in it hold.
    pub fn lines(&self) -> Vec<String> {
        let line = |(note, versions): (&String, &BTreeSet<u64>)| match versions.len() {
            0 => one_line(note),
            1 => format!("version {}: {}", ranges(versions), one_line(note)),
            _ => format!("versions {}: {}", ranges(versions), one_line(note)),
        };
        self.0.iter().map(line).collect()
    }
}

fn ranges(versions: &BTreeSet<u64>) -> String {
    let versions: Vec<u64> = versions.iter().copied().collect();
    let range = |run: &[u64]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    versions.chunk_by(|a, b| a + 1 == *b).map(range).collect::<Vec<_>>().join(", ")
}
