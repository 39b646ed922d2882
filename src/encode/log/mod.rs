//! The Delta log of a table: its commits, its upkeep, and what can still be read of it afterwards.

mod checkpoint;
mod checkpoint_rows;
mod checksum;
mod commit;
mod lines;
mod readable;
mod state;
mod steps;
mod upkeep;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

pub use state::State;
pub use steps::FolderStep;

use super::data::WrittenFile;
use super::{TableEncoder, in_delta};
use crate::error::Result;
use crate::model::{BuildError, FileId};
use crate::protocol::actions::{Action, Add, FileKey};
use crate::protocol::names::LogFile;
use crate::spec::Mistakes;

/// Commit files wait until they are this many bytes, and are then written side by side.
const PENDING_BYTES: usize = 8 << 20;

/// The last `add` of a logical file, and the path of its vector's file.
type LastAdd = (Arc<Add>, Option<String>);

pub struct Log<'a> {
    pub(super) table: &'a TableEncoder<'a>,
    pub(super) files: Vec<WrittenFile>,
    pub commits: Vec<LoggedCommit>,
    pub checkpoints: Vec<Checkpoint>,
    /// After the last commit.
    pub state: State,
    pub(super) checksums: Vec<u64>,
    /// First and last version.
    pub(super) compactions: Vec<(u64, u64)>,
    /// What `clean_log` and `vacuum` remove.
    pub(super) removed: BTreeSet<String>,
    /// The content that `tamper` gives a file, or none if it removes it.
    pub(super) tampered: BTreeMap<String, Option<Vec<u8>>>,
    /// Files that no reader can use: removed, damaged or never written.
    pub(super) lost: HashSet<String>,
    /// By [`crate::model::LiveFile::key`].
    adds: HashMap<(FileId, Option<usize>), LastAdd>,
    /// Logical files that raw actions have made live or dead against the model.
    disputed: HashSet<FileKey>,
    /// A raw action has changed the metadata, or is a file action that cannot be understood.
    is_overridden: bool,
    pending: Vec<(String, Vec<u8>, i64)>,
}

#[derive(Debug, Default)]
pub struct LoggedCommit {
    /// Those that are well formed.
    pub actions: Vec<Action>,
    pub line_count: usize,
    /// False where raw actions have made the log say something else than the model.
    pub follows_model: bool,
    pub(super) data_files: Vec<String>,
    pub(super) change_files: Vec<String>,
    pub(super) vector_files: Vec<String>,
    /// What its upkeep removes.
    discarded: Vec<String>,
    /// What its upkeep leaves in `_last_checkpoint`.
    hint: Option<String>,
}

#[derive(Debug)]
pub struct Checkpoint {
    pub version: u64,
    pub files: Vec<String>,
    pub sidecars: Vec<String>,
}

impl<'a> Log<'a> {
    pub(super) fn write(
        table: &'a TableEncoder<'a>,
        files: Vec<WrittenFile>,
        mistakes: &mut Mistakes,
    ) -> Result<Self, BuildError> {
        let mut log = Self {
            table,
            files,
            commits: Vec::new(),
            checkpoints: Vec::new(),
            state: State::default(),
            checksums: Vec::new(),
            compactions: Vec::new(),
            removed: BTreeSet::new(),
            tampered: BTreeMap::new(),
            lost: HashSet::default(),
            adds: HashMap::default(),
            disputed: HashSet::default(),
            is_overridden: false,
            pending: Vec::new(),
        };
        let mut pending_bytes = 0;
        for (change, commit) in table.changes.iter().zip(&table.spec.spec.commits.0) {
            let bytes = log.commit(change, commit, mistakes)?;
            pending_bytes += bytes.len();
            log.pending.push((LogFile::Commit(change.version).path(), bytes, change.file_time));
            if pending_bytes > PENDING_BYTES {
                pending_bytes = 0;
                log.flush()?;
            }
            log.upkeep(change, commit, mistakes)?;
        }
        log.flush()?;
        Ok(log)
    }

    fn flush(&mut self) -> Result<()> {
        let folder = self.table.folder;
        self.pending
            .par_drain(..)
            .with_min_len(16)
            .try_for_each(|(path, bytes, time)| folder.write(&in_delta(&path), &bytes, Some(time)))
    }

    /// A commit file as a reader will find it, or as it was if it is to be removed.
    pub fn commit_bytes(&self, version: u64) -> Result<Vec<u8>> {
        self.table.folder.read(&in_delta(&LogFile::Commit(version).path()))
    }

    /// The protocol, metadata, transactions and domains of a version.
    pub fn state_without_files(&self, version: u64) -> State {
        let actions = self.commits[..=version as usize].iter().flat_map(|commit| &commit.actions);
        State::of(actions.filter(|action| !matches!(action, Action::Add(_) | Action::Remove(_))))
    }

    pub fn has_absolute_paths(&self) -> bool {
        self.adds.values().any(|(add, _)| {
            add.path.starts_with("file://")
                || add.path.starts_with('/')
                || add.deletion_vector.as_ref().is_some_and(|vector| vector.storage_type == "p")
        })
    }
}
