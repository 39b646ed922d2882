//! Reads a table's history into memory, narrowed as asked, within the limits, and as far as it can be read.

use std::sync::Arc;

use super::commit_file::CommitSummary;
use super::data_files::DataFileReader;
use super::history::{HeldDataFile, HeldHistory, HeldVersion, Soundness};
use super::mend::{
    allowing_nulls, has_schema, keeps_commits_elsewhere, mended_definition, stand_in_metadata,
    strict_definition,
};
use super::notes::Notes;
use super::replay::LenientReplay;
use super::{ImportOptions, MAX_VERSIONS, too_big};
use crate::diagnostic::codes::data::NULL_IN_NOT_NULL;
use crate::error::{Error, Result};
use crate::protocol::actions::{Add, Metadata};
use crate::protocol::features::Protocol;
use crate::reader::{ReadError, SnapshotDefinition, StoredTable};

/// Reads the versions that are asked for. It fails as soon as a limit is passed.
///
/// The notes that it makes quote nothing of the table, so a masked history can keep them.
pub fn read_history(table: &StoredTable, options: &ImportOptions) -> Result<HeldHistory> {
    let last = table.existing(options.to)?;
    let numbers = versions_between(table, options.from.unwrap_or(0), last)?;
    let mut notes = Notes::default();

    // The last version is the likeliest to be too big, and decides what must be mended, so it is tried first.
    let mut replay = LenientReplay::new(table);
    replay.advance_to(last)?;
    let mut mending = Mending::for_last_version(table, &replay, last, &mut notes)?;
    let mut reader = reader_of_last_version(table, options, &replay, &mending, last)?;
    if reader.has_met(NULL_IN_NOT_NULL) {
        mending.allows_nulls = true;
        notes.of_table("rows have nulls where the schema forbids them, so the commits have no `not null`");
        reader = reader_of_last_version(table, options, &replay, &mending, last)?;
    }
    reader.forget_damaged_files();

    let mut versions: Vec<HeldVersion> = Vec::new();
    let mut replay = LenientReplay::new(table);
    for number in numbers {
        replay.advance_to(number)?;
        match mending.definition(&replay) {
            Ok(definition) => {
                let version = read_version(&mut reader, &replay, definition, number, versions.last())?;
                note_losses(&version, &mut notes);
                versions.push(version);
            }
            Err(ReadError::Table(found)) if number < last => {
                notes.at(number, format!("left out, as no reader can open it ({})", found.code.title));
            }
            Err(error) => return Err(unreadable(number, &error)),
        }
    }
    Ok(HeldHistory { versions, notes })
}

/// How the definitions of a history are changed so that its rows can be read.
struct Mending {
    /// It is there if a reader must refuse the last version's definition. Otherwise none is mended.
    stand_in: Option<Metadata>,
    allows_nulls: bool,
}

/// A definition under which files can be read.
struct UsableDefinition {
    definition: Arc<SnapshotDefinition>,
    is_mended: bool,
}

impl Mending {
    fn for_last_version(
        table: &StoredTable,
        replay: &LenientReplay,
        last: u64,
        notes: &mut Notes,
    ) -> Result<Self> {
        let Err(ReadError::Table(found)) = strict_definition(replay) else {
            return Ok(Self { stand_in: None, allows_nulls: false });
        };
        notes.of_table(format!(
            "readers must refuse the table's protocol or metadata ({}); the commits have the nearest sound ones",
            found.code.title
        ));
        let mut features = replay.state.protocol.iter().flat_map(Protocol::features_for_readers);
        if features.any(|name| keeps_commits_elsewhere(&name)) {
            notes.of_table(
                "the table is read without its catalog, so commits that only that holds are left out",
            );
        }
        if !replay.metadata().is_some_and(|metadata| has_schema(&metadata)) {
            notes.of_table(
                "the schema is lost, so the columns are those of an earlier version or a data file",
            );
        }
        Ok(Self { stand_in: Some(stand_in_metadata(table, replay, last)?), allows_nulls: false })
    }

    fn definition(&self, replay: &LenientReplay) -> Result<UsableDefinition, ReadError> {
        let (mut definition, is_mended) = match (strict_definition(replay), &self.stand_in) {
            (Err(_), Some(stand_in)) => (mended_definition(replay, stand_in)?, true),
            (strict, _) => (strict?, false),
        };
        if self.allows_nulls {
            definition = allowing_nulls(&definition);
        }
        Ok(UsableDefinition { definition: Arc::new(definition), is_mended: is_mended || self.allows_nulls })
    }
}

/// A reader that has read the files of the last version, at which `replay` stands.
fn reader_of_last_version<'a>(
    table: &'a StoredTable,
    options: &'a ImportOptions,
    replay: &LenientReplay,
    mending: &Mending,
    last: u64,
) -> Result<DataFileReader<'a>> {
    let definition = mending.definition(replay).map_err(|error| unreadable(last, &error))?.definition;
    let adds = live_adds(replay);
    let mut reader = DataFileReader::new(table, options, &definition, &adds)?;
    reader.adopt(&definition, last)?;
    reader.files(&adds)?;
    Ok(reader)
}

fn live_adds(replay: &LenientReplay) -> Vec<Arc<Add>> {
    replay.state.files.values().cloned().collect()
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

fn read_version(
    reader: &mut DataFileReader,
    replay: &LenientReplay,
    UsableDefinition { definition, is_mended }: UsableDefinition,
    number: u64,
    previous: Option<&HeldVersion>,
) -> Result<HeldVersion> {
    reader.adopt(&definition, number)?;
    // First, so that a file whose new deletion vector is lost can start from the rows that it had.
    let files_before = files_before(reader, previous)?;
    let adds = live_adds(replay);
    let read = reader.files(&adds)?;
    let soundness = match read.first_loss {
        Some(code) => Soundness::Vacuumed(code),
        None if is_mended || !replay.is_whole() || read.has_damage => Soundness::Salvaged,
        None => Soundness::Sound,
    };
    Ok(HeldVersion {
        number,
        schema: reader.kept_columns(),
        definition,
        logged_protocol: replay.state.protocol.clone(),
        files: read.files,
        files_before,
        soundness,
        has_checkpoint: reader.table.listing.checkpoints.contains_key(&number),
        transactions: replay.state.transactions.clone(),
        domains: replay.state.domains.clone(),
        last_written: adds.iter().map(|add| add.modification_time).max(),
        commit: CommitSummary::read(reader.table, number)?,
    })
}

/// The previous version's files in the current columns, if they can all be read so.
fn files_before(
    reader: &mut DataFileReader,
    previous: Option<&HeldVersion>,
) -> Result<Option<Vec<Arc<HeldDataFile>>>> {
    let Some(previous) = previous else { return Ok(Some(Vec::new())) };
    if reader.reads_as(&previous.definition) {
        return Ok(Some(previous.files.clone()));
    }
    let adds: Vec<Arc<Add>> = previous.files.iter().map(|file| file.add.clone()).collect();
    let read_again = reader.files(&adds)?;
    Ok(if read_again.first_loss.is_none() { Some(read_again.files) } else { None })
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
    for damage in version.files.iter().filter_map(|file| file.damage) {
        notes.of_table(damage.to_string());
    }
}
