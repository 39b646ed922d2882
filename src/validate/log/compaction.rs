//! Log compaction files against the commits that they stand for.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry as Slot;
use std::fmt;

use rayon::prelude::*;

use super::summary::{metadata_differences, same_protocol};
use crate::diagnostic::Location;
use crate::diagnostic::codes::log::TWO_SPELLINGS;
use crate::diagnostic::codes::upkeep::{COMPACTION_DIFFERS, UNRECONCILED};
use crate::error::Result;
use crate::protocol::actions::Action;
use crate::reader::store::{Entry, Store};
use crate::reader::{ReadError, StoredTable, lines};
use crate::validate::findings::Findings;
use crate::validate::stopping_at_fault;

/// The last action for each subject.
#[derive(Default)]
struct Reconciled {
    last: BTreeMap<ActionSubject, Last>,
    /// Whether some action was left out: a repeat, or one that replay ignores.
    had_extras: bool,
}

/// What an action is about. A later action replaces an earlier one about the same.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum ActionSubject {
    File { path: String, vector: Option<String> },
    Protocol,
    Metadata,
    Transaction(String),
    Domain(String),
}

impl ActionSubject {
    /// `None` for an action that replay ignores.
    fn of(action: &Action, store: &Store) -> Option<Self> {
        let (uri, vector) = match action {
            Action::Add(add) => add.key(),
            Action::Remove(remove) => remove.key(),
            Action::Protocol(_) => return Some(Self::Protocol),
            Action::MetaData(_) => return Some(Self::Metadata),
            Action::Txn(txn) => return Some(Self::Transaction(txn.app_id.clone())),
            Action::DomainMetadata(domain) => return Some(Self::Domain(domain.domain.clone())),
            _ => return None,
        };
        Some(Self::File { path: store.identity(&uri).into_owned(), vector })
    }
}

impl fmt::Display for ActionSubject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File { path, vector: None } => write!(f, "the file `{path}`"),
            Self::File { path, vector: Some(id) } => write!(f, "the file `{path}` with the vector `{id}`"),
            Self::Protocol => f.write_str("the protocol"),
            Self::Metadata => f.write_str("the metadata"),
            Self::Transaction(application) => write!(f, "the transaction of `{application}`"),
            Self::Domain(name) => write!(f, "the domain `{name}`"),
        }
    }
}

struct Last {
    action: Action,
    /// Whether the range starts by adding the file, so that its tombstone is all that it leaves.
    is_new: bool,
}

impl Reconciled {
    fn read(&mut self, table: &StoredTable, entry: &Entry) -> Result<(), ReadError> {
        lines::for_each_action(&table.store.listed(entry)?, &mut |action| self.take(action, &table.store))
    }

    fn take(&mut self, action: Action, store: &Store) {
        let Some(subject) = ActionSubject::of(&action, store) else {
            self.had_extras |= !matches!(action, Action::Cdc(_));
            return;
        };
        match self.last.entry(subject) {
            Slot::Vacant(slot) => {
                slot.insert(Last { is_new: matches!(action, Action::Add(_)), action });
            }
            Slot::Occupied(mut slot) => {
                slot.get_mut().action = action;
                self.had_extras = true;
            }
        }
    }
}

fn uri_of(action: &Action) -> Option<&str> {
    match action {
        Action::Add(add) => Some(&add.path),
        Action::Remove(remove) => Some(&remove.path),
        _ => None,
    }
}

/// The first thing in which two actions for one subject differ in effect.
fn difference(a: &Action, b: &Action) -> Option<&'static str> {
    let differences = match (a, b) {
        (Action::Add(a), Action::Add(b)) => {
            let stats = |text: &str| serde_json::from_str::<serde_json::Value>(text).ok();
            vec![
                ("size", a.size != b.size),
                ("partitionValues", a.partition_values != b.partition_values),
                ("deletionVector", a.deletion_vector != b.deletion_vector),
                ("baseRowId", a.base_row_id != b.base_row_id),
                ("defaultRowCommitVersion", a.default_row_commit_version != b.default_row_commit_version),
                (
                    "stats",
                    a.stats
                        .as_ref()
                        .zip(b.stats.as_ref())
                        .is_some_and(|(a, b)| a != b && stats(a) != stats(b)),
                ),
            ]
        }
        (Action::Remove(_), Action::Remove(_)) => return None,
        (Action::MetaData(a), Action::MetaData(b)) => return metadata_differences(a, b).first().copied(),
        (Action::Protocol(a), Action::Protocol(b)) => vec![("versions or features", !same_protocol(a, b))],
        (Action::Txn(a), Action::Txn(b)) => vec![("version", a.version != b.version)],
        (Action::DomainMetadata(a), Action::DomainMetadata(b)) => {
            vec![("configuration", a != b && !(a.removed && b.removed))]
        }
        _ => return Some("last action"),
    };
    differences.into_iter().find(|(_, differs)| *differs).map(|(field, _)| field)
}

/// Checks every compaction file of the log.
pub fn check(table: &StoredTable, findings: &mut Findings) -> Result<()> {
    let each = table.listing.compactions.par_iter().map(|(range, entry)| {
        let mut found = Findings::default();
        stopping_at_fault(&mut found, |found| check_one(table, *range, entry, found))?;
        Ok(found)
    });
    for found in each.collect::<Result<Vec<_>>>()? {
        findings.merge(found);
    }
    Ok(())
}

fn check_one(
    table: &StoredTable,
    (from, to): (u64, u64),
    entry: &Entry,
    findings: &mut Findings,
) -> Result<(), ReadError> {
    let at = || Location::file(&entry.path);
    if from >= to || to > table.latest_version() {
        return Err(ReadError::new(
            COMPACTION_DIFFERS,
            format!("versions {from} to {to} are not a range of this log"),
            at(),
        ));
    }
    let mut found = Reconciled::default();
    found.read(table, entry)?;
    if found.had_extras {
        findings.add(UNRECONCILED, at(), "the file repeats a key, or holds actions that replay ignores");
    }
    let mut replayed = Reconciled::default();
    for version in from..=to {
        // A commit that is missing or malformed is reported by itself.
        match table.listing.commits.get(&version).map(|commit| replayed.read(table, commit)) {
            Some(Ok(())) => {}
            Some(Err(ReadError::Other(error))) => return Err(error.into()),
            _ => return Ok(()),
        }
    }
    for (subject, Last { action, is_new }) in &replayed.last {
        let here = found.last.remove(subject);
        if let Some(here) = &here
            && let (Some(uri_here), Some(uri)) = (uri_of(&here.action), uri_of(action))
            && uri_here != uri
        {
            let message = format!("`{uri_here}` is spelt `{uri}` in commits {from} to {to}");
            findings.add(TWO_SPELLINGS, at(), message);
        }
        let cause = match here {
            None if *is_new && matches!(action, Action::Remove(_)) => continue,
            None => "has no action here".to_owned(),
            Some(here) => match difference(&here.action, action) {
                Some(field) => format!("differs here in its {field}"),
                None => continue,
            },
        };
        findings.add(
            COMPACTION_DIFFERS,
            at(),
            format!("{subject}, which commits {from} to {to} touch, {cause}"),
        );
    }
    for subject in found.last.keys() {
        findings.add(
            COMPACTION_DIFFERS,
            at(),
            format!("{subject} has an action here, but none in commits {from} to {to}"),
        );
    }
    Ok(())
}
