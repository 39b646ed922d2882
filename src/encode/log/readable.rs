//! What a reader can still get from the table once upkeep and tampering have had their way.

use super::Log;
use crate::model::{LiveFile, live_files};
use crate::protocol::names::LogFile;

impl Log<'_> {
    /// The data file, and the vector's file if it has one.
    pub(super) fn paths_of(&self, live: &LiveFile) -> impl Iterator<Item = &str> {
        let vector = self.adds.get(&live.key()).and_then(|(_, path)| path.as_deref());
        [self.files[live.file.id].path.as_str()].into_iter().chain(vector)
    }

    pub fn has(&self, path: &str) -> bool {
        !self.lost.contains(path)
    }

    /// Whether `tamper` has made, changed or removed the file.
    pub fn is_tampered(&self, path: &str) -> bool {
        self.tampered.contains_key(path)
    }

    /// The path and content of each file that `tamper` has made or changed.
    pub fn tampered_files(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.tampered.iter().filter_map(|(path, content)| Some((path.as_str(), content.as_deref()?)))
    }

    pub fn has_commit(&self, version: u64) -> bool {
        self.lost.is_empty() || self.has(&LogFile::Commit(version).path())
    }

    pub fn whole_checkpoints(&self) -> impl Iterator<Item = &super::Checkpoint> {
        self.checkpoints.iter().filter(|checkpoint| {
            checkpoint.files.iter().chain(&checkpoint.sidecars).all(|path| self.has(path))
        })
    }

    pub fn last_checksum(&self) -> Option<u64> {
        self.checksums.iter().copied().rfind(|version| self.has(&LogFile::Checksum(*version).path()))
    }

    /// Whether the log still gives the version's snapshot.
    pub fn can_replay(&self, version: u64) -> bool {
        let start = self
            .whole_checkpoints()
            .filter(|checkpoint| checkpoint.version <= version)
            .last()
            .map_or(0, |checkpoint| checkpoint.version + 1);
        (start..=version).rev().all(|version| self.has_commit(version))
    }

    /// Whether the files that hold the version's rows are still there.
    pub fn has_rows_of(&self, version: u64) -> bool {
        self.lost.is_empty()
            || live_files(&self.table.changes[..=version as usize])
                .values()
                .all(|live| self.paths_of(live).all(|path| self.has(path)))
    }

    /// Whether the files that tell the version's changes are still there.
    pub fn has_changes_of(&self, version: u64) -> bool {
        let (change_files, effect) =
            (&self.commits[version as usize].change_files, &self.table.changes[version as usize].effect);
        let mut added_and_removed =
            effect.added.iter().chain(&effect.removed).flat_map(|live| self.paths_of(live));
        self.has_commit(version)
            && if change_files.is_empty() {
                effect.rearranges || added_and_removed.all(|path| self.has(path))
            } else {
                change_files.iter().all(|path| self.has(path))
            }
    }
}
