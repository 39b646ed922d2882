//! What a spec does not say of its table.

use std::collections::BTreeSet;

use indexmap::IndexMap;

use crate::text::one_line;

/// Each note once, with the versions that it is about.
#[derive(Clone, Debug, Default)]
pub struct Notes(IndexMap<String, BTreeSet<u64>>);

impl Notes {
    /// Adds a note that is about no one version.
    pub fn of_table(&mut self, note: impl Into<String>) {
        self.0.entry(note.into()).or_default();
    }

    /// Adds a note about a version, by the table's numbering.
    pub fn at(&mut self, version: u64, note: impl Into<String>) {
        self.0.entry(note.into()).or_default().insert(version);
    }

    /// One line a note, whatever the names in it hold.
    pub fn lines(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for (note, versions) in &self.0 {
            let note = one_line(note);
            lines.push(match versions.len() {
                0 => note,
                1 => format!("version {}: {note}", ranges(versions)),
                _ => format!("versions {}: {note}", ranges(versions)),
            });
        }
        lines
    }
}

/// For example `1-3, 7`.
fn ranges(versions: &BTreeSet<u64>) -> String {
    let versions: Vec<u64> = versions.iter().copied().collect();
    let mut ranges = Vec::new();
    for run in versions.chunk_by(|a, b| a + 1 == *b) {
        ranges.push(match run {
            [first, .., last] => format!("{first}-{last}"),
            _ => run[0].to_string(),
        });
    }
    ranges.join(", ")
}
