//! The state of a table at one version, by strict replay from the newest checkpoint.
//!
//! This replay shares no code with the builder's, on purpose. Every built table is read back through it,
//! and that check is only worth something if one bug cannot be on both sides.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::lines::{self, Line};
use super::readable::readable_definition;
use super::store::Store;
use super::{ReadError, SnapshotDefinition, StoredTable, checkpoint};
use crate::diagnostic::Diagnostic;
use crate::protocol::actions::{Action, Add, FileKey, Metadata, Txn};
use crate::protocol::features::{self, Protocol};

/// A table at one version.
#[derive(Clone)]
pub struct Snapshot {
    /// The version of the last commit that it includes.
    pub version: u64,
    /// The protocol, the metadata and the parsed schema.
    pub definition: Arc<SnapshotDefinition>,
    /// The live files, ordered by path.
    pub files: Vec<Arc<Add>>,
    /// The last `txn` of each application.
    pub transactions: BTreeMap<String, Txn>,
    /// The configuration of each live domain.
    pub domains: BTreeMap<String, String>,
    /// Where the files are read from.
    pub(super) store: Store,
}

impl Snapshot {
    /// Replays the newest checkpoint at or before `version`, and then the commits after it.
    pub(super) fn load(table: &StoredTable, version: u64) -> Result<Self, ReadError> {
        let mut replay = StrictReplay::new(table);
        let mut first_commit = 0;
        if let Some(checkpoint) = table.listing.newest_checkpoint(version) {
            checkpoint::for_each_action(&table.store, checkpoint, &mut |action| replay.apply(action))?;
            first_commit = checkpoint.version + 1;
        }
        for commit in first_commit..=version {
            replay.apply_commit(commit)?;
        }
        replay.into_snapshot(version)
    }

    /// The version after this one, without replaying the commits up to here again.
    pub fn next(&self, table: &StoredTable) -> Result<Self, ReadError> {
        let version = self.version + 1;
        // A reader would start from the checkpoint, which may disagree with the commits.
        if table.listing.checkpoints.contains_key(&version) {
            return Self::load(table, version);
        }
        let mut replay = StrictReplay::resume(table, self);
        replay.apply_commit(version)?;
        replay.into_snapshot(version)
    }
}

/// Replays one version after another, and holds only some of the live files. So a step costs no more than its
/// commit, however large the table is.
pub struct VersionWalk<'a>(StrictReplay<'a>);

impl<'a> VersionWalk<'a> {
    /// A walk that holds the files which pass a test.
    pub fn new(table: &'a StoredTable, holds: &'a dyn Fn(&Add) -> bool) -> Self {
        Self(StrictReplay { holds, ..StrictReplay::new(table) })
    }

    /// Goes to the next version. Only the first may have a checkpoint, and it must unless it is version 0.
    pub fn advance_to(&mut self, version: u64) -> Result<(), ReadError> {
        let table = self.0.table;
        match table.listing.checkpoints.get(&version).and_then(|checkpoints| checkpoints.first()) {
            Some(found) => {
                checkpoint::for_each_action(&table.store, found, &mut |action| self.0.apply(action))
            }
            None => self.0.apply_commit(version),
        }
    }

    /// The version's definition, unless a correct reader must refuse it.
    pub fn definition(&self) -> Result<SnapshotDefinition, ReadError> {
        self.0.definition()
    }

    /// The live files that it holds.
    pub fn files(&self) -> impl Iterator<Item = &Arc<Add>> {
        self.0.state.files.values()
    }
}

/// The actions that are in force, as far as the log has been replayed.
#[derive(Default)]
pub(crate) struct ActionsInForce {
    pub protocol: Option<Protocol>,
    /// One that is malformed matters only if no later one replaces it.
    pub metadata: Option<Result<Arc<Metadata>, ReadError>>,
    pub files: BTreeMap<FileKey, Arc<Add>>,
    pub transactions: BTreeMap<String, Txn>,
    pub domains: BTreeMap<String, String>,
}

impl ActionsInForce {
    /// Applies the next action of the log of the table in `store`.
    pub fn apply(&mut self, action: Action, store: &Store) {
        match action {
            Action::Protocol(protocol) => self.protocol = Some(protocol),
            Action::MetaData(metadata) => self.metadata = Some(Ok(metadata)),
            Action::Add(add) => {
                self.files.insert(resolved(add.key(), store), add);
            }
            Action::Remove(remove) => {
                self.files.remove(&resolved(remove.key(), store));
            }
            Action::Txn(txn) => {
                self.transactions.insert(txn.app_id.clone(), txn);
            }
            Action::DomainMetadata(domain) if domain.removed => {
                self.domains.remove(&domain.domain);
            }
            Action::DomainMetadata(domain) => {
                self.domains.insert(domain.domain, domain.configuration);
            }
            Action::CommitInfo(_) | Action::Cdc(_) | Action::CheckpointMetadata(_) | Action::Sidecar(_) => {}
        }
    }
}

/// An `add` and its `remove` may spell the path of one file differently.
fn resolved((path, vector_id): FileKey, store: &Store) -> FileKey {
    (store.identity(&path).into_owned(), vector_id)
}

/// A replay that stops at the first fault.
struct StrictReplay<'a> {
    table: &'a StoredTable,
    state: ActionsInForce,
    /// Which live files are kept in the state.
    holds: &'a dyn Fn(&Add) -> bool,
}

impl<'a> StrictReplay<'a> {
    fn new(table: &'a StoredTable) -> Self {
        Self { table, state: ActionsInForce::default(), holds: &|_| true }
    }

    fn resume(table: &'a StoredTable, snapshot: &Snapshot) -> Self {
        let state = ActionsInForce {
            protocol: Some(snapshot.definition.protocol.clone()),
            metadata: Some(Ok(snapshot.definition.metadata.clone())),
            files: BTreeMap::new(),
            transactions: snapshot.transactions.clone(),
            domains: snapshot.domains.clone(),
        };
        let mut replay = Self { state, ..Self::new(table) };
        for add in &snapshot.files {
            replay.apply(Action::Add(add.clone()));
        }
        replay
    }

    fn apply_commit(&mut self, version: u64) -> Result<(), ReadError> {
        let file = self.table.open_commit(version)?;
        lines::map_lines(
            &file,
            |position, text| lines::parse::<Line>(text, || position.in_file(&file.name)),
            |line| self.apply_line(line),
        )
    }

    fn apply_line(&mut self, line: Result<Line, Box<Diagnostic>>) -> Result<(), ReadError> {
        match line {
            Ok(line) => {
                for action in line.actions {
                    self.apply(action);
                }
            }
            Err(diagnostic) if is_inside_metadata(&diagnostic) => {
                self.state.metadata = Some(Err(ReadError::Table(diagnostic)));
            }
            Err(diagnostic) => return Err(ReadError::Table(diagnostic)),
        }
        Ok(())
    }

    fn apply(&mut self, action: Action) {
        let store = &self.table.store;
        match action {
            Action::Add(add) if !(self.holds)(&add) => {
                self.state.files.remove(&resolved(add.key(), store));
            }
            action => self.state.apply(action, store),
        }
    }

    fn definition(&self) -> Result<SnapshotDefinition, ReadError> {
        readable_definition(
            self.state.protocol.clone(),
            self.state.metadata.clone().transpose()?,
            self.table.catalog.is_some(),
        )
    }

    fn into_snapshot(self, version: u64) -> Result<Snapshot, ReadError> {
        let definition = self.definition()?;
        Ok(Snapshot {
            version,
            definition: Arc::new(definition),
            files: self.state.files.into_values().collect(),
            transactions: self.state.transactions,
            domains: self.state.domains,
            store: self.table.store.clone(),
        })
    }
}

fn is_inside_metadata(diagnostic: &Diagnostic) -> bool {
    diagnostic.location.field.as_ref().is_some_and(|field| field.starts_with("metaData."))
}

/// The time of a commit in milliseconds, by the definition that it leaves. `None` if the log does not say.
pub(super) fn commit_timestamp(
    table: &StoredTable,
    version: u64,
    definition: &SnapshotDefinition,
) -> Result<Option<i64>, ReadError> {
    let Some(commit) = table.listing.commits.get(&version) else { return Ok(None) };
    if !definition.is_active(&features::IN_COMMIT_TIMESTAMP) {
        return Ok(Some(commit.modified));
    }
    for action in table.commit(version)? {
        if let Action::CommitInfo(info) = action
            && let Some(timestamp) = info["inCommitTimestamp"].as_i64()
        {
            return Ok(Some(timestamp));
        }
    }
    Ok(None)
}
