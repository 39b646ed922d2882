//! A table's versions in memory. Each holds what it changes, and shares the rest with the one before it.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::commit_file::CommitSummary;
use super::held_files::{FileTurnover, HeldLiveFiles};
use super::notes::Notes;
use crate::diagnostic::Code;
use crate::protocol::Schema;
use crate::protocol::actions::Txn;
use crate::protocol::features::Protocol;
use crate::reader::SnapshotDefinition;

/// The versions that are imported.
pub struct HeldHistory {
    /// Never empty, and the last is not vacuumed.
    pub versions: Vec<HeldVersion>,
    /// What was lost in reading them.
    pub notes: Notes,
}

/// One version, narrowed to the columns and rows that were asked for.
pub struct HeldVersion {
    /// By the table's numbering.
    pub number: u64,
    /// The whole table's, with the columns that are not kept. It is mended if readers must refuse it.
    pub definition: Arc<SnapshotDefinition>,
    /// The protocol before any mending.
    pub logged_protocol: Option<Protocol>,
    /// The columns that are kept, unless they all are.
    pub narrowed_schema: Option<Arc<Schema>>,
    /// If this version's columns change the rows of the previous one's files: those files as they were, and as
    /// they are in these columns.
    pub reread: FileTurnover,
    /// False if one of the previous version's files cannot be read in this one's columns.
    pub fits_previous_files: bool,
    /// The files that go and come after that. Vacuumed files are in neither list.
    pub change: FileTurnover,
    /// How many files are then live, and how many rows they have.
    pub file_count: usize,
    pub row_count: usize,
    pub soundness: Soundness,
    pub has_checkpoint: bool,
    pub transactions: ChangedEntries<Txn>,
    /// The configurations, by the names of their domains.
    pub domains: ChangedEntries<String>,
    /// The configuration of the clustering domain, whether or not it has changed.
    pub clustering: Option<String>,
    /// The latest modification time of a live file.
    pub last_written: Option<i64>,
    pub commit: CommitSummary,
}

/// The entries of a map that a version sets, and with `None` those that it removes.
pub type ChangedEntries<V> = BTreeMap<String, Option<V>>;

/// Makes the changes to a map.
pub fn apply_entries<V: Clone>(changed: &ChangedEntries<V>, map: &mut BTreeMap<String, V>) {
    for (key, value) in changed {
        match value {
            Some(value) => map.insert(key.clone(), value.clone()),
            None => map.remove(key),
        };
    }
}

/// How much of a version could be read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Soundness {
    /// All of it.
    Sound,
    /// Its log, its definition or a file is damaged, and it has what could be made out.
    Salvaged,
    /// It lacks files that the last version does not need, as after a vacuum. The code is that of the first.
    Vacuumed(Code),
}

/// The operations of `commitInfo` that decide how a version is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LoggedOperation {
    Delete,
    Update,
    Merge,
    Restore,
    Other,
}

impl LoggedOperation {
    /// Whether it picks out rows, as opposed to whole files or partitions.
    pub fn works_by_row(self) -> bool {
        matches!(self, Self::Delete | Self::Update | Self::Merge)
    }
}

impl HeldHistory {
    /// The version at which the import ends.
    pub fn last(&self) -> &HeldVersion {
        &self.versions[self.versions.len() - 1]
    }

    /// The live files of the version at a position.
    pub fn files_at(&self, index: usize) -> HeldLiveFiles<'_> {
        let mut live = HeldLiveFiles::default();
        for version in &self.versions[..=index] {
            live.apply(&version.reread);
            live.apply(&version.change);
        }
        live
    }
}

impl HeldVersion {
    /// The columns that are kept.
    pub fn schema(&self) -> &Schema {
        self.narrowed_schema.as_deref().unwrap_or(&self.definition.schema)
    }

    /// Whether a reader can read it as it stands.
    pub fn is_sound(&self) -> bool {
        self.soundness == Soundness::Sound
    }

    /// Whether it lacks some of its files.
    pub fn is_vacuumed(&self) -> bool {
        matches!(self.soundness, Soundness::Vacuumed(_))
    }

    /// The operation that `commitInfo` names.
    pub fn operation(&self) -> LoggedOperation {
        match self.commit.operation.as_str() {
            "DELETE" => LoggedOperation::Delete,
            "UPDATE" => LoggedOperation::Update,
            "MERGE" => LoggedOperation::Merge,
            "RESTORE" => LoggedOperation::Restore,
            _ => LoggedOperation::Other,
        }
    }
}
