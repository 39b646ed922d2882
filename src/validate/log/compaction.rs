//! Log compaction files against the commits that they stand for.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry as Slot;

use rayon::prelude::*;

use super::summary::{metadata_differences, same_protocol};
use crate::diagnostic::Location;
use crate::diagnostic::codes::upkeep::{COMPACTION_DIFFERS, UNRECONCILED};
use crate::error::Result;
use crate::protocol::actions::Action;
use crate::reader::store::Entry;
use crate::reader::{Fault, Table, lines};
use crate::validate::findings::Findings;
use crate::validate::stopping_at_fault;

/// The last action for each thing, by a description of the thing.
#[derive(Default)]
struct Reconciled {
    last: BTreeMap<String, Last>,
    /// Whether some action was left out: a repeat, or one that replay ignores.
    had_extras: bool,
}

struct Last {
    action: Action,
    /// Whether the range starts by adding the file, so that its tombstone is all that it leaves.
    is_new: bool,
}

impl Reconciled {
    fn read(&mut self, table: &Table, entry: &Entry) -> Result<(), Fault> {
        lines::for_each_action(&table.store.listed(entry)?, &mut |action| {
            let file = |(path, vector): (String, Option<String>)| {
                format!(
                    "the file `{}`{}",
                    table.store.identity(&path),
                    vector.map(|id| format!(" with the vector `{id}`")).unwrap_or_default()
                )
            };
            let subject = match &action {
                Action::Add(add) => file(add.key()),
                Action::Remove(remove) => file(remove.key()),
                Action::Protocol(_) => "the protocol".to_owned(),
                Action::MetaData(_) => "the metadata".to_owned(),
                Action::Txn(txn) => format!("the transaction of `{}`", txn.app_id),
                Action::DomainMetadata(domain) => format!("the domain `{}`", domain.domain),
                _ => return self.had_extras |= !matches!(action, Action::Cdc(_)),
            };
            match self.last.entry(subject) {
                Slot::Vacant(slot) => {
                    _ = slot.insert(Last { is_new: matches!(action, Action::Add(_)), action })
                }
                Slot::Occupied(mut slot) => (slot.get_mut().action, self.had_extras) = (action, true),
            }
        })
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

pub fn check(table: &Table, last: u64, findings: &mut Findings) -> Result<()> {
    let in_range = |(_, to): &(u64, u64)| *to <= last || last == table.latest_version();
    let each =
        table.listing.compactions.par_iter().filter(|(range, _)| in_range(range)).map(|(range, entry)| {
            let mut findings = Findings::default();
            stopping_at_fault(&mut findings, |findings| check_one(table, *range, entry, findings))
                .map(|_| findings)
        });
    each.collect::<Result<Vec<_>>>()?.into_iter().for_each(|found| findings.merge(found));
    Ok(())
}

fn check_one(
    table: &Table,
    (from, to): (u64, u64),
    entry: &Entry,
    findings: &mut Findings,
) -> Result<(), Fault> {
    let at = || Location::file(&entry.path);
    if from >= to || to > table.latest_version() {
        return Err(Fault::new(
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
            Some(Err(Fault::Other(error))) => return Err(error.into()),
            _ => return Ok(()),
        }
    }
    for (subject, Last { action, is_new }) in &replayed.last {
        let cause = match found.last.remove(subject) {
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
