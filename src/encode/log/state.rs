//! Action reconciliation over the commits that dat itself has encoded.
//!
//! The reader and the validator each replay a log too. Do not merge this replay with theirs: checkpoints,
//! compactions and checksums are made from this state, and the validator could not see a wrong one if it
//! replayed the log with the same code.

use std::collections::BTreeMap;
use std::sync::Arc;

use indexmap::IndexMap;

use super::checksum::FileTotals;
use crate::model::count_visits;
use crate::protocol::actions::{Action, Add, DomainMetadata, FileKey, Metadata, Remove, Txn};
use crate::protocol::features::Protocol;

/// What a run of actions comes to.
#[derive(Clone, Debug, Default)]
pub struct EncodedState {
    pub protocol: Option<Protocol>,
    pub metadata: Option<Arc<Metadata>>,
    /// The newest `txn` of each application.
    pub transactions: BTreeMap<String, Txn>,
    /// The newest action of each domain, even if that removes it.
    pub domains: BTreeMap<String, DomainMetadata>,
    /// The newest `add` or `remove` of each logical file, in the order that the files first appeared.
    files: IndexMap<FileKey, Action, foldhash::fast::FixedState>,
    /// What the live files add up to.
    pub(super) totals: FileTotals,
}

impl EncodedState {
    /// Replays actions, oldest first.
    pub fn of<'a>(actions: impl IntoIterator<Item = &'a Action>) -> Self {
        let mut state = Self::default();
        for action in actions {
            state.apply(action);
        }
        state
    }

    /// Replays the next action.
    pub fn apply(&mut self, action: &Action) {
        match action {
            Action::Protocol(protocol) => self.protocol = Some(protocol.clone()),
            Action::MetaData(metadata) => self.metadata = Some(metadata.clone()),
            Action::Txn(txn) => {
                self.transactions.insert(txn.app_id.clone(), txn.clone());
            }
            Action::DomainMetadata(domain) => {
                self.domains.insert(domain.domain.clone(), domain.clone());
            }
            Action::Add(add) => {
                self.totals.count(add, 1);
                self.replace(add.key(), action);
            }
            Action::Remove(remove) => {
                self.replace(remove.key(), action);
            }
            Action::CommitInfo(_) | Action::Cdc(_) | Action::CheckpointMetadata(_) | Action::Sidecar(_) => {}
        }
    }

    fn replace(&mut self, key: FileKey, action: &Action) {
        if let Some(Action::Add(earlier)) = self.files.insert(key, action.clone()) {
            self.totals.count(&earlier, -1);
        }
    }

    /// Whether the newest action of a logical file is an `add`.
    pub fn is_live(&self, key: &FileKey) -> bool {
        matches!(self.files.get(key), Some(Action::Add(_)))
    }

    /// Lists the newest `add` or `remove` of each logical file.
    pub fn file_actions(&self) -> impl Iterator<Item = &Action> {
        self.files.values()
    }

    /// Lists the live files.
    pub fn adds(&self) -> impl Iterator<Item = &Arc<Add>> {
        count_visits(self.files.len());
        self.files.values().filter_map(|action| match action {
            Action::Add(add) => Some(add),
            _ => None,
        })
    }

    /// Lists the files that were removed, however long ago.
    pub fn tombstones(&self) -> impl Iterator<Item = &Arc<Remove>> {
        self.files.values().filter_map(|action| match action {
            Action::Remove(remove) => Some(remove),
            _ => None,
        })
    }

    /// Lists the domains that have not been removed.
    pub fn live_domains(&self) -> impl Iterator<Item = &DomainMetadata> {
        self.domains.values().filter(|domain| !domain.removed)
    }

    /// Lists every action but those of files. Removed domains are among them, as a compaction needs.
    pub fn non_file_actions(&self) -> Vec<Action> {
        let mut actions = Vec::new();
        if let Some(protocol) = &self.protocol {
            actions.push(Action::Protocol(protocol.clone()));
        }
        if let Some(metadata) = &self.metadata {
            actions.push(Action::MetaData(metadata.clone()));
        }
        actions.extend(self.transactions.values().cloned().map(Action::Txn));
        actions.extend(self.domains.values().cloned().map(Action::DomainMetadata));
        actions
    }
}
