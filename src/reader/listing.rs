//! The files of `_delta_log`, sorted by what their names say.

use std::collections::{BTreeMap, BTreeSet};

use super::store::{Entry, NonFile, NonFileKind, Store};
use crate::diagnostic::codes::log;
use crate::diagnostic::{Diagnostic, Location};
use crate::error::Result;
use crate::protocol::names::{LAST_CHECKPOINT, LOG_FOLDER, LogFile};

/// The files of a log, by kind and version. None of them has been opened.
#[derive(Clone, Debug, Default)]
pub struct LogListing {
    /// The last version that has a commit, even one that cannot be opened, or a complete checkpoint.
    pub latest: u64,
    /// The commit of each version.
    pub commits: BTreeMap<u64, Entry>,
    /// The complete checkpoints of each version.
    pub checkpoints: BTreeMap<u64, Vec<ListedCheckpoint>>,
    /// The multi-part checkpoints that lack a part.
    pub incomplete_checkpoints: Vec<ListedCheckpoint>,
    /// The version checksum (`.crc`) file of each version.
    pub checksums: BTreeMap<u64, Entry>,
    /// The log compaction files, by their first and last versions.
    pub compactions: BTreeMap<(u64, u64), Entry>,
    /// The file `_last_checkpoint`.
    pub last_checkpoint: Option<Entry>,
    /// The files whose names the protocol does not define.
    pub others: Vec<Entry>,
    /// What has the name of a commit, and is not a file.
    pub unopenable_commits: BTreeMap<u64, NonFile>,
    /// What has the name of another log file, and is not a file. Each comes with the last version that
    /// it is about, except for `_last_checkpoint`, whose name has none.
    pub unopenable_others: Vec<(Option<u64>, NonFile)>,
}

/// The files of one checkpoint, without its sidecars.
#[derive(Clone, Debug)]
pub struct ListedCheckpoint {
    /// The version whose state it holds.
    pub version: u64,
    /// How its files are named.
    pub naming: Naming,
    /// Its files, in order. There is at least one.
    pub parts: Vec<Entry>,
}

/// The protocol's three ways to name a checkpoint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Naming {
    /// One file, named by its version alone.
    Classic,
    /// So many files, each named by its version and its number.
    MultiPart { parts: u32 },
    /// One file, named by its version and a UUID.
    Uuid,
}

/// The kind of log file that a path from the table's root names.
fn log_file(path: &str) -> Option<LogFile> {
    let file = LogFile::parse(&path[LOG_FOLDER.len() + 1..])?;
    // A version is a long, so a name with a larger number is not that of a log file.
    if i64::try_from(file.version()).is_ok() { Some(file) } else { None }
}

impl LogListing {
    /// Lists the log, which may be empty.
    pub fn read(store: &Store) -> Result<Self> {
        let mut children = store.list(LOG_FOLDER)?;
        children.files.sort_unstable_by(|a, b| a.path.cmp(&b.path));
        children.non_files.sort_unstable_by(|a, b| a.path.cmp(&b.path));
        let mut listing = Self::default();
        listing.add_files(children.files);
        for non_file in children.non_files {
            listing.add_non_file(non_file);
        }
        let last_unopenable = listing.unopenable_commits.keys().next_back().copied();
        listing.latest = listing.versions().last().copied().max(last_unopenable).unwrap_or(0);
        Ok(listing)
    }

    /// Whether there is no commit and no checkpoint.
    pub fn is_empty(&self) -> bool {
        self.commits.is_empty() && self.checkpoints.is_empty() && self.unopenable_commits.is_empty()
    }

    /// The files whose names the protocol defines, one kind after another, and each kind in order.
    pub fn files(&self) -> impl Iterator<Item = &Entry> {
        let checkpoints = self.checkpoints.values().flatten().chain(&self.incomplete_checkpoints);
        self.last_checkpoint
            .iter()
            .chain(self.commits.values())
            .chain(self.checksums.values())
            .chain(checkpoints.flat_map(|checkpoint| &checkpoint.parts))
            .chain(self.compactions.values())
    }

    fn add_files(&mut self, entries: Vec<Entry>) {
        let mut multi_part: BTreeMap<(u64, u32), Vec<Entry>> = BTreeMap::new();
        for entry in entries {
            match log_file(&entry.path) {
                Some(LogFile::Commit(version)) => {
                    self.commits.insert(version, entry);
                }
                Some(LogFile::Checksum(version)) => {
                    self.checksums.insert(version, entry);
                }
                Some(LogFile::Compaction { from, to }) => {
                    self.compactions.insert((from, to), entry);
                }
                Some(LogFile::ClassicCheckpoint(version)) => {
                    self.add_checkpoint(version, Naming::Classic, vec![entry])
                }
                Some(LogFile::UuidCheckpoint { version, .. }) => {
                    self.add_checkpoint(version, Naming::Uuid, vec![entry])
                }
                Some(LogFile::CheckpointPart { version, part, parts }) if (1..=parts).contains(&part) => {
                    multi_part.entry((version, parts)).or_default().push(entry);
                }
                _ if entry.path == LAST_CHECKPOINT => self.last_checkpoint = Some(entry),
                _ => self.others.push(entry),
            }
        }
        for ((version, parts), found) in multi_part {
            self.add_checkpoint(version, Naming::MultiPart { parts }, found);
        }
    }

    fn add_non_file(&mut self, non_file: NonFile) {
        match log_file(&non_file.path) {
            Some(LogFile::Commit(version)) => {
                self.unopenable_commits.insert(version, non_file);
            }
            Some(LogFile::Compaction { to, .. }) => self.unopenable_others.push((Some(to), non_file)),
            Some(file) => self.unopenable_others.push((Some(file.version()), non_file)),
            None if non_file.path == LAST_CHECKPOINT => self.unopenable_others.push((None, non_file)),
            // A log may have folders, such as that of the sidecars.
            None if non_file.kind == NonFileKind::Folder => {}
            None => self.others.push(Entry { path: non_file.path, size: 0, modified: 0 }),
        }
    }

    /// Forgets the files of later versions, so that `version` is the latest. `_last_checkpoint` stays if it
    /// is a file, since only its content says which version it is about.
    pub fn end_at(&mut self, version: u64) {
        let was_latest = version == self.latest;
        self.latest = version;
        self.commits.retain(|found, _| *found <= version);
        self.checkpoints.retain(|found, _| *found <= version);
        self.incomplete_checkpoints.retain(|checkpoint| checkpoint.version <= version);
        self.checksums.retain(|found, _| *found <= version);
        self.compactions.retain(|(_, to), _| *to <= version);
        self.unopenable_commits.retain(|found, _| *found <= version);
        self.unopenable_others.retain(|(found, _)| match found {
            Some(found) => *found <= version,
            None => was_latest,
        });
    }

    /// The oldest version that log cleanup has left readable. `None` if the log has lost its start.
    pub fn oldest_kept(&self) -> Option<u64> {
        if self.commits.contains_key(&0) || self.unopenable_commits.contains_key(&0) {
            return Some(0);
        }
        self.checkpoints.keys().next().copied()
    }

    /// The diagnostic for a commit that is listed, but is not a file.
    pub fn unopenable_commit(&self, version: u64) -> Option<Diagnostic> {
        let non_file = self.unopenable_commits.get(&version)?;
        let message = format!("commit {version} cannot be opened: it is {}", non_file.kind.description());
        Some(Diagnostic::new(log::UNOPENABLE_COMMIT, message, Location::file(&non_file.path)))
    }

    fn add_checkpoint(&mut self, version: u64, naming: Naming, parts: Vec<Entry>) {
        let checkpoint = ListedCheckpoint { version, naming, parts };
        if checkpoint.is_complete() {
            self.checkpoints.entry(version).or_default().push(checkpoint);
        } else {
            self.incomplete_checkpoints.push(checkpoint);
        }
    }

    /// A complete checkpoint of `version`, or else of the last version before it that has one.
    pub fn newest_checkpoint(&self, version: u64) -> Option<&ListedCheckpoint> {
        let (_, checkpoints) = self.checkpoints.range(..=version).next_back()?;
        checkpoints.first()
    }

    /// The versions that have a commit or a complete checkpoint.
    pub fn versions(&self) -> BTreeSet<u64> {
        self.commits.keys().chain(self.checkpoints.keys()).copied().collect()
    }
}

impl ListedCheckpoint {
    fn is_complete(&self) -> bool {
        match self.naming {
            Naming::Classic | Naming::Uuid => true,
            Naming::MultiPart { parts } => self.parts.len() == parts as usize,
        }
    }

    /// The location of its first file.
    pub fn location(&self) -> Location {
        Location::file(&self.parts[0].path)
    }
}
