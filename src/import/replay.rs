//! Replays a log as far as it can be. On a sound log this gives what a strict reader does.

use std::sync::Arc;

use super::commit_file::{LineState, read_lines};
use crate::error::Result;
use crate::protocol::actions::{Action, Metadata};
use crate::reader::listing::ListedCheckpoint;
use crate::reader::{ActionsInForce, ReadError, StoredTable, checkpoint};

/// Goes past missing commits, malformed lines and damaged checkpoints, and remembers that it has.
pub struct LenientReplay<'a> {
    table: &'a StoredTable,
    pub state: ActionsInForce,
    /// The first version that is yet to be replayed.
    next_version: u64,
    /// Whether something that the state depends on was missing or malformed.
    has_lost_actions: bool,
    has_malformed_metadata: bool,
}

impl<'a> LenientReplay<'a> {
    /// A replay that stands before version 0.
    pub fn new(table: &'a StoredTable) -> Self {
        let state = ActionsInForce::default();
        Self { table, state, next_version: 0, has_lost_actions: false, has_malformed_metadata: false }
    }

    /// Whether every action that the state depends on was there, and well formed.
    pub fn is_whole(&self) -> bool {
        !self.has_lost_actions && !self.has_malformed_metadata
    }

    /// The `metaData` in force, with blanks for its malformed fields.
    pub fn metadata(&self) -> Option<Arc<Metadata>> {
        self.state.metadata.clone()?.ok()
    }

    /// Replays up to a version that is later than any so far.
    pub fn advance_to(&mut self, version: u64) -> Result<()> {
        self.load_newest_checkpoint(version)?;
        let mut listed = self.table.listing.versions();
        listed.insert(version);
        for number in listed.split_off(&self.next_version).into_iter().take_while(|number| *number <= version)
        {
            let has_commit = self.table.listing.commits.contains_key(&number);
            self.has_lost_actions |= number != self.next_version || !has_commit;
            self.apply_commit(number)?;
            if self.has_lost_actions {
                self.apply_remains_of_checkpoints(number)?;
            }
            self.next_version = number + 1;
        }
        Ok(())
    }

    /// A reader would start from the checkpoint, which may disagree with the commits.
    fn load_newest_checkpoint(&mut self, version: u64) -> Result<()> {
        let ahead = self.table.listing.checkpoints.range(self.next_version..=version);
        for checkpoint in ahead.rev().flat_map(|(_, checkpoints)| checkpoints) {
            let mut loaded = Self { next_version: checkpoint.version + 1, ..Self::new(self.table) };
            let was_read = loaded.apply_checkpoint(checkpoint)?;
            if was_read && loaded.state.protocol.is_some() && loaded.state.metadata.is_some() {
                *self = loaded;
                break;
            }
        }
        Ok(())
    }

    /// A damaged or incomplete checkpoint may still have some of what the lost commits had.
    fn apply_remains_of_checkpoints(&mut self, version: u64) -> Result<()> {
        let listing = &self.table.listing;
        for checkpoint in listing.checkpoints.values().flatten().chain(&listing.incomplete_checkpoints) {
            if checkpoint.version == version {
                self.apply_checkpoint(checkpoint)?;
            }
        }
        Ok(())
    }

    /// Applies what can be read, and says whether that was all of it.
    fn apply_checkpoint(&mut self, checkpoint: &ListedCheckpoint) -> Result<bool> {
        let store = &self.table.store;
        match checkpoint::for_each_action(store, checkpoint, &mut |action| self.state.apply(action, store)) {
            Ok(()) => Ok(true),
            Err(ReadError::Table(_)) => Ok(false),
            Err(ReadError::Other(error)) => Err(error),
        }
    }

    fn apply_commit(&mut self, version: u64) -> Result<()> {
        for line in read_lines(self.table, version)? {
            self.has_lost_actions |= line.state == LineState::Malformed;
            for action in line.actions {
                if let Action::MetaData(_) = action {
                    self.has_malformed_metadata = line.state != LineState::Sound;
                }
                self.state.apply(action, &self.table.store);
            }
        }
        Ok(())
    }
}
