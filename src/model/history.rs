//! What the model makes of a spec: one change for each version.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::rows::{LazyRows, OutputColumn};
use super::{DataFile, Definition, FileId, Keeping, LiveFile, RejectedChange, count_visits};
use crate::protocol::features::Protocol;
use crate::protocol::{DataType, Value};
use crate::spec::grammar::Write;

/// What happened to a row of the change data feed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChangeType {
    Insert,
    Delete,
    UpdatePreimage,
    UpdatePostimage,
}

impl ChangeType {
    /// The value that `_change_type` has for it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Insert => "insert",
            Self::Delete => "delete",
            Self::UpdatePreimage => "update_preimage",
            Self::UpdatePostimage => "update_postimage",
        }
    }

    /// Makes the `_change_type` column of rows that all have this type.
    pub(super) fn column(self) -> OutputColumn {
        OutputColumn::Constant(Value::String(self.name().to_owned()), DataType::String)
    }
}

/// Rows that came or went. They start with the columns of `definition`, and may have row ids after those.
#[derive(Clone, Debug)]
pub struct ChangedRows {
    pub change_type: ChangeType,
    pub rows: LazyRows,
    pub definition: Arc<Definition>,
}

/// What an operation does to the table's files and rows.
#[derive(Clone, Debug, Default)]
pub struct Effect {
    pub removed: Vec<LiveFile>,
    /// New files, files with a new deletion vector, and files that are added again.
    pub added: Vec<LiveFile>,
    pub changed_rows: Vec<ChangedRows>,
    /// Whether the adds and removes alone would not tell a change feed's reader what happened.
    pub needs_change_files: bool,
    /// Whether the rows stay as they were, so that `dataChange` is false.
    pub rearranges: bool,
    /// Whether files that are added again get their statistics worked out anew.
    pub refreshes_stats: bool,
}

/// How many live data files a version has, and how many rows.
#[derive(Clone, Copy, Debug)]
pub struct TableSize {
    pub files: usize,
    pub rows: u64,
}

/// One version of the table: what its commit did, and the definition and protocol that hold after it.
#[derive(Debug)]
pub struct Change {
    pub version: u64,
    /// The commit's time, in milliseconds since 1970.
    pub time: i64,
    /// The commit file's modification time. It can differ from `time` only with in-commit timestamps.
    pub file_time: i64,
    /// The operation as Spark's history names it.
    pub operation: &'static str,
    pub definition: Arc<Definition>,
    pub protocol: Arc<Protocol>,
    /// How the spec wants the files of this commit to be written.
    pub write: Arc<Write>,
    pub effect: Effect,
    /// What the table holds after the commit. A rejected attempt leaves that as it was.
    pub size: TableSize,
    pub change_files: Vec<Arc<DataFile>>,
    /// The domains that the commit sets, each with its configuration, or removes, each with `None`.
    pub domains: Vec<(String, Option<String>)>,
    /// Whether the table is read and written through a catalog from this version on.
    pub has_catalog: bool,
    pub keeping: Keeping,
    /// For each operation under the commit's `refuses`, the rule that it breaks, in words.
    pub refusal_reasons: Vec<String>,
    /// The other attempts at this version.
    pub rejected: Vec<RejectedChange>,
    /// If this is itself such an attempt, its number among them, from 1.
    pub attempt: Option<usize>,
}

impl Change {
    /// Tells the change from every other of its table, for the ids that derive from it.
    pub fn label(&self) -> String {
        match self.attempt {
            Some(number) => format!("{} attempt {number}", self.version),
            None => self.version.to_string(),
        }
    }

    /// The rejected attempts and then the change itself, which is the order in which their files are numbered.
    pub fn with_attempts(&self) -> impl Iterator<Item = &Self> {
        self.rejected.iter().map(|rejected| &rejected.change).chain([self])
    }
}

/// The data files of one version, in the order in which they were made.
pub type LiveFiles = BTreeMap<FileId, LiveFile>;

impl Effect {
    /// Takes the files of one version to those of the next.
    pub fn apply_to(&self, live: &mut LiveFiles) {
        for removed in &self.removed {
            live.remove(&removed.file.id);
        }
        for added in &self.added {
            live.insert(added.file.id, added.clone());
        }
    }
}

/// Gives the files of a version from the changes up to and including it.
///
/// This is not the log replay of `reader`, and must not be merged with it: each is the check on the other.
pub fn live_files(changes: &[Change]) -> LiveFiles {
    count_visits(changes.len());
    let mut live = LiveFiles::new();
    for change in changes {
        change.effect.apply_to(&mut live);
    }
    live
}
