//! Checks log compaction files against the commits that they stand for.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry as Slot;
use std::fmt;

use rayon::prelude::*;

use super::LogReplay;
use super::contents::LogContents;
use super::summary::{first_differing, metadata_differences, same_protocol};
use crate::diagnostic::Location;
use crate::diagnostic::codes::log::TWO_SPELLINGS;
use crate::diagnostic::codes::upkeep::{COMPACTION_DIFFERS, UNRECONCILED};
use crate::error::Result;
use crate::protocol::actions::{Action, Add};
use crate::reader::store::{Entry, Store};
use crate::reader::{ReadError, StoredTable, lines};
use crate::validate::diagnostics::DiagnosticSink;
use crate::validate::stopping_at_fault;

/// The last action for each subject.
#[derive(Default)]
struct Reconciled {
    last: BTreeMap<ActionSubject, LastAction>,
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

struct LastAction {
    action: Action,
    /// Whether the range starts by adding the file. If it also removes it, a compaction may leave both out.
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
                slot.insert(LastAction { is_new: matches!(action, Action::Add(_)), action });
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
    let (what, differs) = match (a, b) {
        (Action::Add(a), Action::Add(b)) => return add_difference(a, b),
        (Action::Remove(_), Action::Remove(_)) => return None,
        (Action::MetaData(a), Action::MetaData(b)) => return metadata_differences(a, b).first().copied(),
        (Action::Protocol(a), Action::Protocol(b)) => ("versions or features", !same_protocol(a, b)),
        (Action::Txn(a), Action::Txn(b)) => ("version", a.version != b.version),
        (Action::DomainMetadata(a), Action::DomainMetadata(b)) => {
            ("configuration", a != b && !(a.removed && b.removed))
        }
        // One is an `add`, and the other is a `remove`.
        _ => return Some("last action"),
    };
    differs.then_some(what)
}

fn add_difference(a: &Add, b: &Add) -> Option<&'static str> {
    first_differing(&[
        ("size", a.size != b.size),
        ("partitionValues", a.partition_values != b.partition_values),
        ("deletionVector", a.deletion_vector != b.deletion_vector),
        ("baseRowId", a.base_row_id != b.base_row_id),
        ("defaultRowCommitVersion", a.default_row_commit_version != b.default_row_commit_version),
        ("stats", stats_differ(a, b)),
    ])
}

/// Statistics may be left out, or written again with other spacing or another order of keys.
fn stats_differ(a: &Add, b: &Add) -> bool {
    let (Some(a), Some(b)) = (&a.stats, &b.stats) else { return false };
    a != b && serde_json::from_str::<serde_json::Value>(a).ok() != serde_json::from_str(b).ok()
}

/// Has the statistics of the compactions that end at a version checked against the data, since their commits
/// may have none or be gone. Replay must have reached that version.
pub(super) fn claim_statistics(replay: &mut LogReplay, version: u64) -> Result<()> {
    if replay.work.is_none() {
        return Ok(());
    }
    for entry in replay.compactions_by_end.remove(&version).unwrap_or_default() {
        let mut contents = LogContents::default();
        replay.line_checker(&replay.context).read_into(&replay.table.store.listed(entry)?, &mut contents)?;
        replay.claim_restated(&contents.adds);
    }
    Ok(())
}

/// The compaction files of the log, by the last version that each covers.
pub(super) fn by_end(table: &StoredTable) -> BTreeMap<u64, Vec<&Entry>> {
    let mut files: BTreeMap<u64, Vec<&Entry>> = BTreeMap::new();
    for ((_, to), entry) in &table.listing.compactions {
        files.entry(*to).or_default().push(entry);
    }
    files
}

/// Checks every compaction file of the log.
pub fn check(table: &StoredTable, diagnostics: &mut DiagnosticSink) -> Result<()> {
    let of_each_file = table.listing.compactions.par_iter().map(|((from, to), entry)| {
        let mut of_file = DiagnosticSink::default();
        stopping_at_fault(&mut of_file, |of_file| check_file(table, *from, *to, entry, of_file))?;
        Ok(of_file)
    });
    for of_file in of_each_file.collect::<Result<Vec<_>>>()? {
        diagnostics.merge(of_file);
    }
    Ok(())
}

fn check_file(
    table: &StoredTable,
    from: u64,
    to: u64,
    entry: &Entry,
    diagnostics: &mut DiagnosticSink,
) -> Result<(), ReadError> {
    let at = Location::file(&entry.path);
    if from >= to || to > table.latest_version() {
        let message = format!(
            "the compaction is named for versions {from} to {to}, which is not a range of this log's commits"
        );
        return Err(ReadError::new(COMPACTION_DIFFERS, message, at));
    }
    let mut compacted = Reconciled::default();
    compacted.read(table, entry)?;
    if compacted.had_extras {
        diagnostics.add(
            UNRECONCILED,
            at.clone(),
            "the compaction has several actions for one file, application or domain, or actions that readers ignore",
        );
    }
    let mut replayed = Reconciled::default();
    for version in from..=to {
        // A commit that is missing or malformed is reported by itself.
        let Some(commit) = table.listing.commits.get(&version) else { return Ok(()) };
        match replayed.read(table, commit) {
            Ok(()) => {}
            Err(ReadError::Table(_)) => return Ok(()),
            Err(error) => return Err(error),
        }
    }
    compare(&compacted, &replayed, &format!("commits {from} to {to}"), &at, diagnostics);
    Ok(())
}

/// Reports each subject on which the file and the commits disagree. `commits` names those in messages.
fn compare(
    compacted: &Reconciled,
    replayed: &Reconciled,
    commits: &str,
    at: &Location,
    diagnostics: &mut DiagnosticSink,
) {
    for (subject, last) in &replayed.last {
        let Some(here) = compacted.last.get(subject) else {
            let came_and_went = last.is_new && matches!(last.action, Action::Remove(_));
            if !came_and_went {
                let message =
                    format!("the compaction has no action for {subject}, although {commits} have one");
                diagnostics.add(COMPACTION_DIFFERS, at.clone(), message);
            }
            continue;
        };
        if let (Some(uri_here), Some(uri)) = (uri_of(&here.action), uri_of(&last.action))
            && uri_here != uri
        {
            diagnostics.add(TWO_SPELLINGS, at.clone(), format!("`{uri_here}` is spelt `{uri}` in {commits}"));
        }
        if let Some(field) = difference(&here.action, &last.action) {
            let message = format!("the compaction and {commits} disagree on the {field} of {subject}");
            diagnostics.add(COMPACTION_DIFFERS, at.clone(), message);
        }
    }
    for subject in compacted.last.keys() {
        if !replayed.last.contains_key(subject) {
            let message = format!("the compaction has an action for {subject}, although {commits} have none");
            diagnostics.add(COMPACTION_DIFFERS, at.clone(), message);
        }
    }
}
