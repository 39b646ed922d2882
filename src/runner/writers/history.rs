//! Holds a writer to the table's past. An earlier version reads as it did if the files that it is read from
//! are as they were, so each of those is hashed once, and after a step only its metadata is looked at.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use indexmap::IndexMap;

use super::error::VerifyError;
use super::script::Script;
use super::step::{StepKind, WriterStep};
use crate::model::Definition;
use crate::protocol::actions::{Action, Add};
use crate::protocol::keys::{LOG_CLEANUP, LOG_RETENTION};
use crate::protocol::names::STAGED_FOLDER;
use crate::protocol::time::parse_interval;
use crate::protocol::vector::VectorLocation;
use crate::reader::store::Place;
use crate::reader::{ReadError, Snapshot, StoredTable};
use crate::suite::read::inventory::hash_of;

const MILLIS_PER_DAY: i64 = 86_400_000;
const DEFAULT_LOG_RETENTION_MILLIS: i64 = 30 * MILLIS_PER_DAY;

/// The longest tick of a file system's clock that shows fractions of a second.
const FINE_TICK_MILLIS: u128 = 50;
/// The longest tick of one that shows none, which is that of FAT.
const COARSE_TICK_MILLIS: u128 = 2000;

/// The files that a table's versions are read from.
pub(super) struct PastFiles {
    root: PathBuf,
    /// By their paths from the root, oldest first.
    files: IndexMap<String, PastFile>,
    /// The versions that can be read, each with its time in milliseconds.
    versions: BTreeMap<u64, i64>,
}

/// What a file is to the table.
#[derive(Clone, Copy)]
enum FileRole {
    Commit(u64),
    /// A commit, staged or published, of a table whose catalog may have it published again.
    RatifiedCommit,
    /// Any other staged commit that was there before the writer came.
    Staged,
    /// A part of the checkpoint at which a cleaned log starts. Any other checkpoint only repeats the commits.
    FirstCheckpoint(u64),
    Data,
    DeletionVector,
    Changes,
}

/// A file as it was when a version came to need it.
struct PastFile {
    role: FileRole,
    path: PathBuf,
    hash: u128,
    modified: SystemTime,
    /// While this stays the same, so does the content.
    stamp: Option<ChangeStamp>,
}

/// A file's inode and the time of its last change, which, unlike the modification time, cannot be set back.
#[derive(PartialEq)]
struct ChangeStamp {
    inode: u64,
    changed: SystemTime,
}

/// What has become of a file since then.
enum FileState {
    Intact,
    Gone,
    Rewritten,
    /// Only its modification time has changed.
    Redated,
}

/// What a step may delete.
pub(super) struct Deletable {
    /// A version up to this time has expired, so any writer may clean it from the log.
    expired_until: Option<i64>,
    /// In a vacuum, the files that the latest version needs. All other data may go.
    spared_by_vacuum: Option<HashSet<String>>,
    /// A catalog manages the table. It permits no clean-up of any kind.
    has_catalog: bool,
}

impl Deletable {
    /// What a step that has just ended could delete from the table that it began with.
    pub fn after_step(table: &StoredTable, before: &Snapshot, script: &Script, step: &WriterStep) -> Self {
        if table.catalog.is_some() {
            return Self { expired_until: None, spared_by_vacuum: None, has_catalog: true };
        }
        // The retention is the one that was asked for: a writer cannot excuse itself by setting its own.
        // A step that sets it may be the first to go by it.
        let mut expired_until = expiry(script.definition(step.after));
        if let Some(point) = step.before {
            expired_until = expired_until.max(expiry(script.definition(point)));
        }
        let spared_by_vacuum = (step.kind == StepKind::Vacuum).then(|| live_paths(table, before));
        Self { expired_until, spared_by_vacuum, has_catalog: false }
    }

    /// Whether a commit of this time may be cleaned from the log.
    pub fn has_expired(&self, time: i64) -> bool {
        self.expired_until.is_some_and(|limit| time <= limit)
    }
}

/// Whether the table keeps its log for another time than the usual, which no test outlasts.
#[cfg(feature = "cli")]
pub(super) fn has_own_log_retention(snapshot: &Snapshot) -> bool {
    snapshot.definition.property(LOG_RETENTION).is_some()
}

/// The time up to which commits have expired by now. `None` if the table forbids cleaning its log.
fn expiry(definition: &Definition) -> Option<i64> {
    if definition.properties.get(LOG_CLEANUP).is_some_and(|value| value.eq_ignore_ascii_case("false")) {
        return None;
    }
    let retention = definition.properties.get(LOG_RETENTION).and_then(|text| parse_interval(text));
    Some(now_in_millis() - retention.unwrap_or(DEFAULT_LOG_RETENTION_MILLIS))
}

/// The present, as the log gives times.
pub(in crate::runner) fn now_in_millis() -> i64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_millis() as i64)
}

impl PastFiles {
    /// Holds all that the table's versions are read from, as far as it is still there.
    pub fn of(root: &Path, table: &StoredTable) -> Result<Self, ReadError> {
        let mut held = Self { root: root.to_owned(), files: IndexMap::new(), versions: BTreeMap::new() };
        held.hold_versions(table, 0)?;
        // A writer may tidy up after its own attempts, but another's may be about to be proposed.
        if table.catalog.is_some() {
            for file in table.store.list(STAGED_FOLDER)?.files {
                held.hold(file.path, FileRole::Staged);
            }
        }
        Ok(held)
    }

    /// The same files, as they must be in a copy of the table.
    pub fn in_copy(&self, root: &Path) -> Self {
        let mut files = IndexMap::new();
        for (name, file) in &self.files {
            files.insert(name.clone(), PastFile { path: root.join(name), stamp: None, ..*file });
        }
        Self { root: root.to_owned(), files, versions: self.versions.clone() }
    }

    /// Also holds what the versions from `first` on are read from.
    pub fn hold_versions(&mut self, table: &StoredTable, first: u64) -> Result<(), ReadError> {
        let readable = table.versions();
        if let Some(&oldest) = readable.first() {
            self.hold_start_of_log(table, oldest)?;
        }
        for version in readable.into_iter().filter(|version| *version >= first) {
            let time = self.hold_commit(table, version)?;
            self.versions.insert(version, time);
        }
        // An earlier version may have been published only now.
        for commit in table.catalog.iter().flat_map(|sources| sources.published.commits.values()) {
            self.hold(commit.path.clone(), FileRole::RatifiedCommit);
        }
        Ok(())
    }

    fn hold_start_of_log(&mut self, table: &StoredTable, version: u64) -> Result<(), ReadError> {
        if version == 0 && table.listing.commits.contains_key(&0) {
            return Ok(());
        }
        // A writer that is asked for a checkpoint may write that of the latest version again.
        if version < table.latest_version() {
            for checkpoint in table.listing.checkpoints.get(&version).into_iter().flatten() {
                for part in &checkpoint.parts {
                    self.hold(part.path.clone(), FileRole::FirstCheckpoint(version));
                }
            }
        }
        if !self.versions.contains_key(&version) {
            for add in &table.snapshot(Some(version))?.files {
                self.hold_data(table, add);
            }
        }
        Ok(())
    }

    /// Returns the commit's time: the earlier of its two, since a writer may clean the log by either.
    fn hold_commit(&mut self, table: &StoredTable, version: u64) -> Result<i64, ReadError> {
        let Some(commit) = table.listing.commits.get(&version) else { return Ok(i64::MIN) };
        let role = if table.catalog.is_some() { FileRole::RatifiedCommit } else { FileRole::Commit(version) };
        self.hold(commit.path.clone(), role);
        let mut time = commit.modified;
        for action in table.commit(version)? {
            match action {
                Action::Add(add) => self.hold_data(table, &add),
                Action::Cdc(cdc) => {
                    if let Some(Place::Inside(path)) = table.store.resolve(&cdc.path) {
                        self.hold(path, FileRole::Changes);
                    }
                }
                Action::CommitInfo(info) => {
                    time = time.min(info["inCommitTimestamp"].as_i64().unwrap_or(time))
                }
                _ => {}
            }
        }
        Ok(time)
    }

    fn hold_data(&mut self, table: &StoredTable, add: &Add) {
        for (path, role) in paths_of(table, add) {
            self.hold(path, role);
        }
    }

    /// A file that is not there was vacuumed earlier, or is found missing when the table is read.
    fn hold(&mut self, name: String, role: FileRole) {
        if !self.files.contains_key(&name)
            && let Some(file) = PastFile::open(self.root.join(&name), role)
        {
            self.files.insert(name, file);
        }
    }

    /// Fails if a step has changed a held file, or deleted what it may not. Lets go of what it rightly deleted.
    pub fn check(&mut self, table: &StoredTable, deletable: &Deletable) -> Result<(), VerifyError> {
        let mut deleted = HashSet::new();
        for (name, file) in &mut self.files {
            let what = file.role.noun();
            match file.state() {
                FileState::Rewritten => {
                    return Err(VerifyError::wrong(format!("it rewrote {what} `{name}`")));
                }
                FileState::Redated if matches!(file.role, FileRole::Commit(_)) => {
                    return Err(VerifyError::wrong(format!(
                        "it changed the modification time of {what} `{name}`, by which readers travel in time"
                    )));
                }
                FileState::Intact | FileState::Redated => {}
                FileState::Gone => {
                    if let Some(reason) = reason_to_keep(name, file.role, &self.versions, deletable) {
                        return Err(VerifyError::wrong(format!("it deleted {what} `{name}`, {reason}")));
                    }
                    deleted.insert(name.clone());
                }
            }
        }
        if !deleted.is_empty() {
            self.files.retain(|name, _| !deleted.contains(name));
        }
        self.check_versions(table, deletable)
    }

    /// Cleaning the log must not take the checkpoint or commits that a version is rebuilt from.
    fn check_versions(&mut self, table: &StoredTable, deletable: &Deletable) -> Result<(), VerifyError> {
        let readable = table.versions();
        let latest = self.versions.keys().next_back().copied();
        let is_rewound = latest.is_some_and(|latest| table.latest_version() < latest);
        for (version, time) in &self.versions {
            if readable.binary_search(version).is_err() && (is_rewound || !deletable.has_expired(*time)) {
                return Err(VerifyError::wrong(format!("version {version} can no longer be read")));
            }
        }
        self.versions.retain(|version, _| readable.binary_search(version).is_ok());
        Ok(())
    }

    /// Whether a version can still be read: it has been neither cleaned from the log nor vacuumed.
    #[cfg(feature = "cli")]
    pub fn has_version(&self, table: &StoredTable, version: u64) -> bool {
        table.snapshot(Some(version)).is_ok_and(|snapshot| {
            live_paths(table, &snapshot).iter().all(|path| self.files.contains_key(path))
        })
    }

    /// Counts the commits before the last checkpoint that has expired. Spark cleans up by whole days, so that
    /// must have been more than a day ago.
    #[cfg(feature = "cli")]
    pub fn expired_commits(&self, table: &StoredTable, definition: &Definition) -> usize {
        let Some(limit) = expiry(definition) else { return 0 };
        let mut checkpoints = table.listing.checkpoints.keys();
        let last = checkpoints
            .rfind(|version| self.versions.get(version).is_some_and(|time| *time < limit - MILLIS_PER_DAY));
        last.map_or(0, |version| table.listing.commits.range(..version).count())
    }

    /// The data files that are still there, although the snapshot does not need them.
    pub fn unused_data_files(&self, table: &StoredTable, snapshot: &Snapshot) -> HashSet<String> {
        let live = live_paths(table, snapshot);
        let mut unused = HashSet::new();
        for (name, file) in &self.files {
            if matches!(file.role, FileRole::Data) && !live.contains(name) {
                unused.insert(name.clone());
            }
        }
        unused
    }
}

/// Why a file should still be there, if it should.
fn reason_to_keep(
    name: &str,
    role: FileRole,
    versions: &BTreeMap<u64, i64>,
    deletable: &Deletable,
) -> Option<&'static str> {
    match (role, &deletable.spared_by_vacuum) {
        _ if deletable.has_catalog => Some("although the catalog permits no clean-up"),
        (FileRole::Commit(version) | FileRole::FirstCheckpoint(version), _) => {
            let has_expired = versions.get(&version).is_none_or(|time| deletable.has_expired(*time));
            let reason = match deletable.expired_until {
                Some(_) => "which has not expired",
                None => "which has not expired, since the table keeps its whole log",
            };
            (!has_expired).then_some(reason)
        }
        (_, Some(spared)) => spared.contains(name).then_some("which the latest version needs"),
        (_, None) => Some("although no vacuum was asked for"),
    }
}

/// The data file and the deletion vector's file of an `add`, from the table's root.
fn paths_of(table: &StoredTable, add: &Add) -> Vec<(String, FileRole)> {
    let store = &table.store;
    let vector = match add.deletion_vector.as_ref().map(|vector| vector.storage()) {
        Some(Ok(VectorLocation::Relative(path))) => Some(store.resolve_relative(&path)),
        Some(Ok(VectorLocation::Absolute(uri))) => store.resolve(&uri),
        _ => None,
    };
    let mut paths = Vec::new();
    for (place, role) in [(store.resolve(&add.path), FileRole::Data), (vector, FileRole::DeletionVector)] {
        if let Some(Place::Inside(path)) = place {
            paths.push((path, role));
        }
    }
    paths
}

/// The data files, vector files and change files that a commit brings, from the table's root.
pub(in crate::runner) fn files_of_commit(
    table: &StoredTable,
    version: u64,
) -> Result<Vec<String>, ReadError> {
    let mut files = Vec::new();
    for action in table.commit(version)? {
        if let Action::Add(add) = &action {
            files.extend(paths_of(table, add).into_iter().map(|(path, _)| path));
        } else if let Action::Cdc(cdc) = &action
            && let Some(Place::Inside(path)) = table.store.resolve(&cdc.path)
        {
            files.push(path);
        }
    }
    Ok(files)
}

fn live_paths(table: &StoredTable, snapshot: &Snapshot) -> HashSet<String> {
    snapshot.files.iter().flat_map(|add| paths_of(table, add)).map(|(path, _)| path).collect()
}

impl FileRole {
    fn noun(self) -> &'static str {
        match self {
            Self::Commit(_) | Self::RatifiedCommit => "the commit",
            Self::Staged => "the staged commit",
            Self::FirstCheckpoint(_) => "the log's first checkpoint",
            Self::Data => "the data file",
            Self::DeletionVector => "the deletion vector",
            Self::Changes => "the change file",
        }
    }
}

impl PastFile {
    /// This is `None` if the file cannot be read.
    fn open(path: PathBuf, role: FileRole) -> Option<Self> {
        let metadata = fs::metadata(&path).ok()?;
        let stamp = ChangeStamp::if_settled(&metadata);
        Some(Self { role, hash: hash_of(&path).ok()?, modified: metadata.modified().ok()?, stamp, path })
    }

    /// A file that cannot be opened is as good as gone.
    fn state(&mut self) -> FileState {
        if self.stamp.is_some()
            && self.stamp == fs::metadata(&self.path).ok().as_ref().and_then(ChangeStamp::of)
        {
            return FileState::Intact;
        }
        let Some(now) = Self::open(self.path.clone(), self.role) else { return FileState::Gone };
        if now.hash != self.hash {
            return FileState::Rewritten;
        }
        self.stamp = now.stamp;
        if now.modified == self.modified { FileState::Intact } else { FileState::Redated }
    }
}

impl ChangeStamp {
    #[cfg(unix)]
    fn of(metadata: &fs::Metadata) -> Option<Self> {
        use std::os::unix::fs::MetadataExt;
        let since = std::time::Duration::new(
            metadata.ctime().try_into().ok()?,
            metadata.ctime_nsec().try_into().ok()?,
        );
        Some(Self { inode: metadata.ino(), changed: UNIX_EPOCH + since })
    }

    /// Other systems show no such time, so there every file is hashed after every step.
    #[cfg(not(unix))]
    fn of(_: &fs::Metadata) -> Option<Self> {
        None
    }

    /// A file system's clock moves in ticks, and a second change within one tick would leave the stamp as it is.
    /// So a stamp counts only once its tick is over. A time without a fraction may come from a very slow clock.
    fn if_settled(metadata: &fs::Metadata) -> Option<Self> {
        let stamp = Self::of(metadata)?;
        let has_fraction = stamp.changed.duration_since(UNIX_EPOCH).ok()?.subsec_nanos() > 0;
        let tick_millis = if has_fraction { FINE_TICK_MILLIS } else { COARSE_TICK_MILLIS };
        (stamp.changed.elapsed().ok()?.as_millis() > tick_millis).then_some(stamp)
    }
}
