//! The table's files version by version, so that its history can be played back.

use super::Log;
use crate::encode::in_delta;
use crate::protocol::names::{LAST_CHECKPOINT, LogFile};

/// A file's bytes, and its modification time in milliseconds.
type Content = (Vec<u8>, Option<i64>);

/// What one commit and its upkeep do to the table's folder, in this order. Paths start at the table's root.
#[derive(Clone, Debug)]
pub struct FolderStep {
    /// The commit's time, in milliseconds.
    pub time: i64,
    /// New files, each after those that it names.
    pub added: Vec<String>,
    /// Files that get this content or, with none, are removed.
    pub changed: Vec<(String, Option<Content>)>,
}

impl Log<'_> {
    /// One step a version. Tampering is part of the last.
    pub fn steps(&self) -> Vec<FolderStep> {
        let step = |(commit, change): (&super::LoggedCommit, &crate::model::Change)| {
            let data = commit.data_files.iter().chain(&commit.change_files).chain(&commit.vector_files);
            let hint = commit.hint.iter().map(|hint| {
                (LAST_CHECKPOINT.to_owned(), Some((hint.clone().into_bytes(), Some(change.file_time))))
            });
            FolderStep {
                time: change.time,
                added: data.cloned().chain([LogFile::Commit(change.version).path()]).collect(),
                changed: hint.chain(commit.discarded.iter().map(|path| (path.clone(), None))).collect(),
            }
        };
        let mut steps: Vec<FolderStep> = self.commits.iter().zip(self.table.changes).map(step).collect();
        for checkpoint in &self.checkpoints {
            steps[checkpoint.version as usize]
                .added
                .extend(checkpoint.sidecars.iter().chain(&checkpoint.files).cloned());
        }
        for version in &self.checksums {
            steps[*version as usize].added.push(LogFile::Checksum(*version).path());
        }
        for &(from, to) in &self.compactions {
            steps[to as usize].added.push(LogFile::Compaction { from, to }.path());
        }
        if let Some(last) = steps.last_mut() {
            let timed = |(path, content): (&String, &Option<Vec<u8>>)| {
                (path.clone(), content.clone().map(|bytes| (bytes, self.time_of_tampered(path))))
            };
            last.changed.extend(self.tampered.iter().map(timed));
        }
        steps
    }

    /// A file that is tampered with keeps its time, and one that tampering makes has that of the last commit.
    pub(in crate::encode) fn time_of_tampered(&self, path: &str) -> Option<i64> {
        let record = self.table.folder.record(&in_delta(path)).filter(|_| !self.removed.contains(path));
        record.and_then(|record| record.modified).or(self.table.changes.last().map(|change| change.file_time))
    }
}
