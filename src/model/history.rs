//! What the model makes of a spec: one change a version.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::rows::LazyRows;
use super::{DataFile, Definition, FileId, LiveFile};
use crate::protocol::features::Protocol;
use crate::spec::grammar::Write;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChangeType {
    Insert,
    Delete,
    UpdatePreimage,
    UpdatePostimage,
}

impl ChangeType {
    pub fn name(self) -> &'static str {
        match self {
            Self::Insert => "insert",
            Self::Delete => "delete",
            Self::UpdatePreimage => "update_preimage",
            Self::UpdatePostimage => "update_postimage",
        }
    }
}

/// Rows that came or went. They start with the columns of `definition`.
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
    /// New files, files with a new vector, and files that are added again.
    pub added: Vec<LiveFile>,
    pub changed_rows: Vec<ChangedRows>,
    /// The adds and removes alone would not tell a change feed's reader what happened.
    pub needs_change_files: bool,
    /// The rows stay as they were: `dataChange` is false.
    pub rearranges: bool,
    /// Files that are added again get their statistics worked out anew.
    pub refreshes_stats: bool,
}

#[derive(Debug)]
pub struct Change {
    pub version: u64,
    /// Milliseconds since 1970.
    pub time: i64,
    /// The commit file's modification time: `time`, unless in-commit timestamps leave it free.
    pub file_time: i64,
    /// The operation as Spark's history names it.
    pub operation: &'static str,
    pub definition: Arc<Definition>,
    pub protocol: Arc<Protocol>,
    pub write: Arc<Write>,
    pub effect: Effect,
    pub change_files: Vec<Arc<DataFile>>,
    /// Domains set, or removed where there is no configuration.
    pub domains: Vec<(String, Option<String>)>,
}

pub type LiveFiles = BTreeMap<FileId, LiveFile>;

impl Effect {
    pub fn apply_to(&self, live: &mut LiveFiles) {
        for removed in &self.removed {
            live.remove(&removed.file.id);
        }
        live.extend(self.added.iter().map(|added| (added.file.id, added.clone())));
    }
}

/// The files of a version, given the changes up to and including it.
pub fn live_files(changes: &[Change]) -> LiveFiles {
    let mut live = LiveFiles::new();
    changes.iter().for_each(|change| change.effect.apply_to(&mut live));
    live
}
