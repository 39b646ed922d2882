//! Reads a table's history into memory, narrowed as asked, within the limits, and as far as it can be read.

mod blanks;
mod data_files;
mod decoder;
mod definitions;
mod nanoseconds;
mod salvage;
mod tracker;

use std::collections::BTreeMap;

use super::commit_file::CommitSummary;
use super::held_files::FileTurnover;
use super::history::{ChangedEntries, HeldHistory, HeldVersion, Soundness, apply_entries};
use super::notes::Notes;
use super::replay::LenientReplay;
use super::{ImportOptions, MAX_VERSIONS, too_big};
use crate::diagnostic::codes::data::NULL_IN_NOT_NULL;
use crate::error::{Error, Result};
use crate::protocol::actions::Txn;
use crate::protocol::keys;
use crate::reader::{ReadError, StoredTable};
use data_files::DataFileReader;
use definitions::{Mending, UsableDefinition};
use tracker::FileTracker;

/// Reads the versions that are asked for. It fails as soon as a limit is passed.
///
/// The notes that it makes quote nothing of the table, so a masked history can keep them.
pub fn read_history(table: &StoredTable, options: &ImportOptions) -> Result<HeldHistory> {
    let mut reader = HistoryReader::new(table, options)?;
    let mut versions = Vec::new();
    while let Some(version) = reader.next_version()? {
        versions.push(HeldVersion { commit: CommitSummary::read(table, version.number)?, ..version });
    }
    Ok(HeldHistory { versions, notes: reader.notes })
}

/// Gives a table's versions one after another, without the summaries of their commits.
pub struct HistoryReader<'a> {
    table: &'a StoredTable,
    /// The versions that are yet to be read.
    numbers: std::vec::IntoIter<u64>,
    replay: LenientReplay<'a>,
    mending: Mending,
    data_files: DataFileReader<'a>,
    /// The files, transactions and domains of the version that was given last.
    tracker: FileTracker,
    transactions: BTreeMap<String, Txn>,
    domains: BTreeMap<String, String>,
    notes: Notes,
}

impl<'a> HistoryReader<'a> {
    /// The last version is the likeliest to be too big, and decides what must be mended, so this tries it first.
    pub fn new(table: &'a StoredTable, options: &'a ImportOptions) -> Result<Self> {
        let last = table.existing(options.to)?;
        let numbers = versions_between(table, options.from.unwrap_or(0), last)?;
        let mut notes = Notes::default();
        let mut replay = LenientReplay::new(table);
        replay.advance_to(last)?;
        let mut mending = Mending::for_last_version(table, &replay, last, &mut notes)?;
        let mut data_files = read_last_version(table, options, &replay, &mut mending, last)?;
        if data_files.has_met(NULL_IN_NOT_NULL) {
            mending.allow_nulls();
            notes
                .of_table("rows have nulls where the schema forbids them, so the commits have no `not null`");
            data_files = read_last_version(table, options, &replay, &mut mending, last)?;
        }
        data_files.forget_damaged_files();
        Ok(Self {
            table,
            numbers: numbers.into_iter(),
            replay: LenientReplay::new(table),
            mending,
            data_files,
            tracker: FileTracker::default(),
            transactions: BTreeMap::new(),
            domains: BTreeMap::new(),
            notes,
        })
    }

    /// The next version that has a definition, or `None` after the last.
    pub fn next_version(&mut self) -> Result<Option<HeldVersion>> {
        while let Some(number) = self.numbers.next() {
            self.replay.advance_to(number)?;
            match self.mending.definition(&self.replay) {
                Ok(definition) => {
                    let version = self.read_version(number, definition)?;
                    note_losses(&version, &mut self.notes);
                    return Ok(Some(version));
                }
                Err(ReadError::Table(found)) if self.numbers.len() > 0 => {
                    let note = format!("left out, as no reader can open it ({})", found.code.title);
                    self.notes.at(number, note);
                }
                Err(error) => return Err(unreadable(number, &error)),
            }
        }
        Ok(None)
    }

    fn read_version(&mut self, number: u64, usable: UsableDefinition) -> Result<HeldVersion> {
        let state = &self.replay.state;
        let mut reread = FileTurnover::default();
        let mut fits_previous_files = true;
        // First, so that a file whose new deletion vector is lost can start from the rows that it had.
        if !self.data_files.adopt(&usable.definition, number)? {
            reread = self.tracker.read_again(&mut self.data_files)?;
            fits_previous_files = self.tracker.totals().first_loss.is_none();
        }
        let change = self.tracker.follow(&state.files, &mut self.data_files)?;
        let totals = self.tracker.totals();
        let soundness = match totals.first_loss {
            Some(code) => Soundness::Vacuumed(code),
            None if usable.is_mended || !self.replay.is_whole() || totals.has_damage => Soundness::Salvaged,
            None => Soundness::Sound,
        };
        Ok(HeldVersion {
            number,
            definition: usable.definition,
            logged_protocol: usable.logged_protocol,
            narrowed_schema: self.data_files.decoder.narrowed_schema.clone(),
            reread,
            fits_previous_files,
            change,
            file_count: totals.files,
            row_count: totals.rows,
            soundness,
            has_checkpoint: self.table.listing.checkpoints.contains_key(&number),
            transactions: catch_up(&mut self.transactions, &state.transactions),
            domains: catch_up(&mut self.domains, &state.domains),
            clustering: state.domains.get(keys::CLUSTERING_DOMAIN).cloned(),
            last_written: state.files.values().map(|add| add.modification_time).max(),
            commit: CommitSummary::default(),
        })
    }
}

/// Makes `known` equal to `current`, and gives the changes that this took.
fn catch_up<V: Clone + PartialEq>(
    known: &mut BTreeMap<String, V>,
    current: &BTreeMap<String, V>,
) -> ChangedEntries<V> {
    let mut changed = ChangedEntries::new();
    for (key, value) in current {
        if known.get(key) != Some(value) {
            changed.insert(key.clone(), Some(value.clone()));
        }
    }
    for key in known.keys().filter(|key| !current.contains_key(*key)) {
        changed.insert(key.clone(), None);
    }
    apply_entries(&changed, known);
    changed
}

/// A reader that has read the files of the last version, at which `replay` stands.
fn read_last_version<'a>(
    table: &'a StoredTable,
    options: &'a ImportOptions,
    replay: &LenientReplay,
    mending: &mut Mending,
    last: u64,
) -> Result<DataFileReader<'a>> {
    let definition = mending.definition(replay).map_err(|error| unreadable(last, &error))?.definition;
    let adds = &replay.state.files;
    let mut reader = DataFileReader::new(table, options, &definition, last, adds.values())?;
    FileTracker::default().follow(adds, &mut reader)?;
    Ok(reader)
}

/// The listed versions from the first that the log can rebuild, both ends included. If the log has lost its
/// start, they begin with the first that is listed.
fn versions_between(table: &StoredTable, from: u64, last: u64) -> Result<Vec<u64>> {
    if from > last {
        return Err(Error::usage(format!("--from {from} is after version {last}")));
    }
    let oldest = table.listing.oldest_kept().unwrap_or(0);
    if last < oldest {
        return Err(Error::usage(format!(
            "version {last} has expired: the oldest that the log can still rebuild is {oldest}"
        )));
    }
    let mut listed = table.listing.versions();
    listed.insert(last);
    let numbers: Vec<u64> = listed.range(from.max(oldest)..=last).copied().collect();
    if numbers.len() > MAX_VERSIONS {
        return Err(too_big(format_args!(
            "it has {} versions, and the limit is {MAX_VERSIONS}",
            numbers.len()
        )));
    }
    Ok(numbers)
}

fn unreadable(version: u64, error: &ReadError) -> Error {
    match error {
        ReadError::Other(error) => error.clone(),
        ReadError::Table(_) => Error::malformed(format!(
            "version {version} cannot be read: {error}\n\
             Import an earlier version with --to; `dat validate` says all that is wrong with the table"
        )),
    }
}

fn note_losses(version: &HeldVersion, notes: &mut Notes) {
    match version.soundness {
        Soundness::Sound => {}
        Soundness::Salvaged => {
            notes.at(version.number, "not readable as it stands; the spec has what could be made out");
        }
        Soundness::Vacuumed(code) => notes.at(
            version.number,
            format!(
                "not readable ({}); the spec has the rows that are left, and no check reads them",
                code.title
            ),
        ),
    }
    for damage in version.reread.added.iter().chain(&version.change.added).filter_map(|file| file.damage) {
        notes.of_table(damage.to_string());
    }
}
