//! Action reconciliation over the commits that dat itself wrote.

use std::collections::BTreeMap;
use std::sync::Arc;

use indexmap::IndexMap;

use crate::protocol::actions::{Action, Add, DomainMetadata, FileKey, Metadata, Remove, Txn};
use crate::protocol::features::Protocol;

#[derive(Clone, Debug, Default)]
pub struct State {
    pub protocol: Option<Protocol>,
    pub metadata: Option<Arc<Metadata>>,
    pub transactions: BTreeMap<String, Txn>,
    /// Removed domains too.
    pub domains: BTreeMap<String, DomainMetadata>,
    /// The newest `add` or `remove` of each logical file, in the order that files first appeared.
    files: IndexMap<FileKey, Action, foldhash::fast::FixedState>,
}

impl State {
    pub fn of<'a>(actions: impl IntoIterator<Item = &'a Action>) -> Self {
        let mut state = Self::default();
        actions.into_iter().for_each(|action| state.apply(action));
        state
    }

    pub fn apply(&mut self, action: &Action) {
        match action {
            Action::Protocol(protocol) => self.protocol = Some(protocol.clone()),
            Action::MetaData(metadata) => self.metadata = Some(metadata.clone()),
            Action::Txn(txn) => drop(self.transactions.insert(txn.app_id.clone(), txn.clone())),
            Action::DomainMetadata(domain) => {
                drop(self.domains.insert(domain.domain.clone(), domain.clone()))
            }
            Action::Add(add) => drop(self.files.insert(add.key(), action.clone())),
            Action::Remove(remove) => drop(self.files.insert(remove.key(), action.clone())),
            Action::CommitInfo(_) | Action::Cdc(_) | Action::CheckpointMetadata(_) | Action::Sidecar(_) => {}
        }
    }

    pub fn is_live(&self, key: &FileKey) -> bool {
        matches!(self.files.get(key), Some(Action::Add(_)))
    }

    pub fn file_actions(&self) -> impl Iterator<Item = &Action> {
        self.files.values()
    }

    pub fn adds(&self) -> impl Iterator<Item = &Arc<Add>> {
        self.files.values().filter_map(|action| if let Action::Add(add) = action { Some(add) } else { None })
    }

    pub fn tombstones(&self) -> impl Iterator<Item = &Arc<Remove>> {
        self.files
            .values()
            .filter_map(|action| if let Action::Remove(remove) = action { Some(remove) } else { None })
    }

    pub fn live_domains(&self) -> impl Iterator<Item = &DomainMetadata> {
        self.domains.values().filter(|domain| !domain.removed)
    }

    /// Everything but files. A compaction needs the removed domains; a checkpoint must not have them.
    pub fn other_actions(&self, with_removed_domains: bool) -> Vec<Action> {
        let domains = self
            .domains
            .values()
            .filter(|domain| with_removed_domains || !domain.removed)
            .cloned()
            .map(Action::DomainMetadata);
        let single = self
            .protocol
            .clone()
            .map(Action::Protocol)
            .into_iter()
            .chain(self.metadata.clone().map(Action::MetaData));
        single.chain(self.transactions.values().cloned().map(Action::Txn)).chain(domains).collect()
    }
}
