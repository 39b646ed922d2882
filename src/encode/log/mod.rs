//! Encodes a table's Delta log: its commits and their upkeep. It also knows what can still be read
//! afterwards.

mod adds;
mod checkpoint;
mod checkpoint_form;
mod checkpoint_parts;
mod checkpoint_rows;
mod checksum;
mod commit;
mod lines;
mod raw;
mod readable;
mod staged;
mod state;
mod steps;
mod upkeep;
mod vacuum;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

pub(super) use checksum::deleted_rows;
pub use state::EncodedState;
pub use steps::FolderStep;

use self::staged::RejectedFiles;
use super::TableEncoder;
use super::data::EncodedFile;
use super::folder::Folder;
use super::paths::in_delta;
use crate::error::Result;
use crate::model::{BuildError, FileId, count_visits};
use crate::protocol::actions::{Action, Add, FileKey};
use crate::spec::Mistakes;

/// Commit files wait until they add up to this many bytes, and are then written side by side.
const PENDING_BYTES: usize = 8 << 20;
/// Fewer commit files than this are not worth handing to another thread.
const COMMIT_FILES_PER_TASK: usize = 16;

/// The log of an encoded table. Its paths start at the table's root.
pub struct Log<'a> {
    pub(super) table: &'a TableEncoder<'a>,
    /// The data files and change files, indexed by file id.
    pub(super) files: Vec<EncodedFile>,
    /// The commits, indexed by version.
    pub commits: Vec<LoggedCommit>,
    /// The checkpoints in the order that they were made, including those that were removed since.
    pub checkpoints: Vec<EncodedCheckpoint>,
    /// The state after the last commit.
    pub state: EncodedState,
    /// The versions that were given a checksum file.
    pub(super) checksums: Vec<u64>,
    /// The first and the last version of each compaction file.
    pub(super) compactions: Vec<(u64, u64)>,
    /// The files that `clean_log` and `vacuum` remove.
    pub(super) removed: BTreeSet<String>,
    /// The content that `tamper` gives a file, or `None` if it removes the file.
    pub(super) tampered: BTreeMap<String, Option<Vec<u8>>>,
    /// The files that no reader can use, because they were removed, broken by `tamper` or never written.
    pub(super) lost: HashSet<String>,
    /// What the commits past the catalog's latest version do to the folder.
    pub(super) past_catalog: Vec<FolderStep>,
    /// The last `add` of each logical file, by [`crate::model::LiveFile::key`].
    last_adds: HashMap<(FileId, Option<usize>), LastAdd>,
    /// The logical files that raw actions have made live where the model has them removed, or the reverse.
    disputed: HashSet<FileKey>,
    /// Whether a raw action has changed the metadata, or bears on the rows and cannot be understood.
    is_overridden: bool,
    vacuumed: vacuum::Vacuumed,
}

/// The last `add` of a logical file.
#[derive(Clone)]
struct LastAdd {
    action: Arc<Add>,
    /// The file that holds its deletion vector, if it has one that is not inline.
    vector_file: Option<String>,
}

/// What one commit has put in the table.
#[derive(Debug, Default)]
pub struct LoggedCommit {
    /// The actions that are well formed.
    pub actions: Vec<Action>,
    /// The number of actions, well formed or not.
    pub line_count: usize,
    /// This is false where raw or edited actions have made the log say something other than the model does.
    pub follows_model: bool,
    pub(super) data_files: Vec<String>,
    pub(super) change_files: Vec<String>,
    pub(super) vector_files: Vec<String>,
    /// The size of its file in bytes.
    size: usize,
    rejected: RejectedFiles,
    /// The files that the commit's upkeep removes.
    discarded: Vec<String>,
    /// What the commit's upkeep leaves in `_last_checkpoint`, if it changes that.
    last_checkpoint: Option<String>,
}

impl LoggedCommit {
    /// Lists the files outside the log that the commit brought.
    fn new_files(&self) -> impl Iterator<Item = &String> {
        self.data_files.iter().chain(&self.change_files).chain(&self.vector_files)
    }
}

/// The files of one checkpoint.
#[derive(Debug)]
pub struct EncodedCheckpoint {
    pub version: u64,
    /// There is one file, unless the checkpoint is multi-part.
    pub files: Vec<String>,
    pub sidecars: Vec<String>,
}

impl EncodedCheckpoint {
    fn all_files(&self) -> impl Iterator<Item = &String> {
        self.files.iter().chain(&self.sidecars)
    }
}

/// A commit file that is encoded but not yet written.
struct PendingCommit {
    /// A commit may be both staged and published.
    paths: Vec<String>,
    bytes: Vec<u8>,
    file_time: i64,
}

impl<'a> Log<'a> {
    /// Encodes every commit and its upkeep. `files` are the table's data files and change files.
    pub(super) fn encode(
        table: &'a TableEncoder<'a>,
        files: Vec<EncodedFile>,
        mistakes: &mut Mistakes,
    ) -> Result<Self, BuildError> {
        let mut log = Self {
            table,
            files,
            commits: Vec::new(),
            checkpoints: Vec::new(),
            state: EncodedState::default(),
            checksums: Vec::new(),
            compactions: Vec::new(),
            removed: BTreeSet::new(),
            tampered: BTreeMap::new(),
            lost: HashSet::default(),
            past_catalog: Vec::new(),
            last_adds: HashMap::default(),
            disputed: HashSet::default(),
            is_overridden: false,
            vacuumed: vacuum::Vacuumed::default(),
        };
        let mut pending = Vec::new();
        let mut pending_bytes = 0;
        for (change, commit) in table.changes.iter().zip(&table.spec.spec.commits.0) {
            let bytes = log.commit(change, commit, mistakes)?;
            pending_bytes += bytes.len();
            pending.push(PendingCommit { paths: log.copies_of(change), bytes, file_time: change.file_time });
            if pending_bytes > PENDING_BYTES {
                write_commit_files(table.folder, &pending)?;
                pending.clear();
                pending_bytes = 0;
            }
            log.upkeep(change, commit, mistakes)?;
        }
        write_commit_files(table.folder, &pending)?;
        Ok(log)
    }

    /// Reads a commit file as it was encoded. Call this before the table is finished, which may change or
    /// remove it.
    pub fn commit_bytes(&self, version: u64) -> Result<Vec<u8>> {
        self.table.folder.read(&in_delta(&self.commit_path(version)))
    }

    /// Replays the protocol, metadata, transactions and domains of a version.
    pub fn state_without_files(&self, version: u64) -> EncodedState {
        count_visits(version as usize);
        let actions = self.commits[..=version as usize].iter().flat_map(|commit| &commit.actions);
        EncodedState::of(actions.filter(|action| !matches!(action, Action::Add(_) | Action::Remove(_))))
    }

    /// Whether the log names a data file or a vector's file by its absolute path.
    pub fn has_absolute_paths(&self) -> bool {
        self.last_adds.values().any(|last| has_absolute_path(&last.action))
    }
}

fn has_absolute_path(add: &Add) -> bool {
    add.path.starts_with("file://")
        || add.path.starts_with('/')
        || add.deletion_vector.as_ref().is_some_and(|vector| vector.storage_type == "p")
}

fn write_commit_files(folder: &Folder, commits: &[PendingCommit]) -> Result<()> {
    commits.par_iter().with_min_len(COMMIT_FILES_PER_TASK).map(|commit| commit.write(folder)).collect()
}

impl PendingCommit {
    fn write(&self, folder: &Folder) -> Result<()> {
        for path in &self.paths {
            folder.write(&in_delta(path), &self.bytes, Some(self.file_time))?;
        }
        Ok(())
    }
}
