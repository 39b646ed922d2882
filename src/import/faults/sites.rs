//! Turns the places of the real table's faults into places in the spec's table.

use std::collections::BTreeMap;

use serde_json::{Map, Value as Json};

use super::FaultCarrier;
use super::twins::{BuiltLog, FilesSideBySide, TwinFile, numbered};
use crate::diagnostic::{Code, Location};
use crate::encode::json_path;
use crate::error::Result;
use crate::import::commit_file::members_of;
use crate::protocol::actions::FileKey;
use crate::protocol::features::MappingMode;
use crate::protocol::names::{LOG_FOLDER, LogFile};
use crate::reader::lines::Position;
use crate::reader::store::Object;
use crate::reader::{ReadError, StoredTable, checkpoint};

/// A fault of one code is carried over in at most this many places.
const MOST_SITES: usize = 1000;
const ACTION_KINDS: [&str; 9] =
    ["add", "remove", "cdc", "commitInfo", "protocol", "metaData", "txn", "domainMetadata", "sidecar"];
/// The fields of an `add` whose keys are columns.
const KEYED_BY_COLUMN: [&str; 4] =
    ["partitionValues.", "stats.minValues.", "stats.maxValues.", "stats.nullCount."];

/// Where a fault is, in terms of the spec.
#[derive(Default)]
pub struct FaultSite {
    /// The spec's number for the version of the log file that has the fault.
    pub number: Option<u64>,
    /// That log file as a target of `tamper`.
    pub log_file: Option<Json>,
    /// Whether the real file that has the fault is empty.
    pub is_empty: bool,
    pub kind: Option<&'static str>,
    /// The path of the field in the action or the file. It may be the real table's text, so an edit may have it
    /// only if the built table has such a field.
    pub field: String,
    /// The position of the top-level column that the fault is about.
    pub column: Option<usize>,
    /// The value of the field in the real table. A masked import is not told it.
    pub logged_value: Option<Json>,
    /// The data file that the fault is about.
    pub twin: Option<TwinFile>,
}

/// A file of the history, with the position of the last version that has it.
#[derive(Clone, Copy)]
struct FilePlace<'a> {
    version: usize,
    key: &'a FileKey,
}

type LogLines = Vec<(Position, Map<String, Json>)>;

/// Finds the sites of one real table's faults.
pub struct SiteFinder<'a> {
    carrier: &'a FaultCarrier<'a>,
    built: &'a BuiltLog<'a>,
    /// By decoded path.
    places: BTreeMap<String, FilePlace<'a>>,
    /// The real log files that have been read, by path.
    log_lines: BTreeMap<String, LogLines>,
    /// The files of the version that was looked at last.
    files: Option<FilesSideBySide>,
}

impl<'a> SiteFinder<'a> {
    /// Indexes the files of the history.
    pub fn new(carrier: &'a FaultCarrier<'a>, built: &'a BuiltLog<'a>) -> Self {
        let (store, versions) = (&carrier.table.store, &carrier.original.versions);
        let mut places = BTreeMap::new();
        for (index, version) in versions.iter().enumerate() {
            for file in &version.change.removed {
                let place = FilePlace { version: index - 1, key: &file.key };
                places.insert(store.identity(&file.add.path).into_owned(), place);
            }
            // It stays to the end, unless a later version removes it.
            for file in &version.change.added {
                let place = FilePlace { version: versions.len() - 1, key: &file.key };
                places.insert(store.identity(&file.add.path).into_owned(), place);
            }
        }
        Self { carrier, built, places, log_lines: BTreeMap::new(), files: None }
    }

    /// The places that the validator lists for a code, and each file whose reading failed with it.
    pub fn sites(&mut self, code: Code) -> Result<Vec<FaultSite>> {
        let carrier = self.carrier;
        let listed = carrier.report.diagnostics.iter().filter(|diagnostic| diagnostic.code == code);
        let mut locations: Vec<Location> = listed.map(|diagnostic| diagnostic.location.clone()).collect();
        for file in carrier.original.files_at(carrier.original.versions.len() - 1).files() {
            if file.damage.is_some_and(|damage| damage.code == code) {
                locations.push(Location::file(carrier.table.store.identity(&file.add.path)));
            }
        }
        // The files that the import leaves out come last.
        locations.sort_by_key(|at| at.data_file.as_ref().is_some_and(|path| !self.places.contains_key(path)));
        locations.iter().take(MOST_SITES).map(|location| self.site_at(location)).collect()
    }

    fn site_at(&mut self, location: &Location) -> Result<FaultSite> {
        let store = &self.carrier.table.store;
        let file = self.open(&location.file)?;
        let mut site = FaultSite {
            is_empty: file.as_ref().is_some_and(|file| file.size == 0),
            field: location.field.clone().unwrap_or_default().replace("_parsed.", "."),
            ..FaultSite::default()
        };
        self.find_log_file(&location.file, &mut site);
        let (first_step, rest) = site.field.split_once('.').unwrap_or((&site.field, ""));
        site.kind = ACTION_KINDS.into_iter().find(|kind| *kind == first_step);
        if site.kind.is_some() {
            site.field = rest.to_owned();
        }

        let mut data_path = location.data_file.as_ref().unwrap_or(&location.file).clone();
        if let Some(file) = &file
            && let Some(line) = self.line_at(file, location)?
        {
            site.kind = site.kind.or_else(|| ACTION_KINDS.into_iter().find(|kind| line.contains_key(*kind)));
            let action = site.kind.and_then(|kind| line.get(kind)).unwrap_or(&Json::Null);
            if let Some(path) = action["path"].as_str() {
                data_path = store.identity(path).into_owned();
            }
            if self.carrier.options.mask.is_none() {
                site.logged_value = json_path::get(action, &site.field);
            }
        }
        if let Some(&place) = self.places.get(&data_path) {
            if self.files.as_ref().is_none_or(|files| files.index != place.version) {
                self.files = self.built.files_at(place.version);
            }
            site.twin =
                self.files.as_ref().and_then(|files| self.built.twin_of(place.key, files, site.number));
            self.find_column(place.version, &mut site);
        }
        Ok(site)
    }

    /// `None` if the real table has no such file that may be opened.
    fn open(&self, path: &str) -> Result<Option<Object>> {
        let StoredTable { store, listing, .. } = self.carrier.table;
        let others = listing.unopenable_others.iter().map(|(_, non_file)| non_file);
        if listing.unopenable_commits.values().chain(others).any(|non_file| non_file.path == path) {
            return Ok(None);
        }
        match store.file_at(&store.resolve_relative(path)) {
            Ok(file) => Ok(file),
            Err(ReadError::Table(_)) => Ok(None),
            Err(ReadError::Other(error)) => Err(error),
        }
    }

    fn find_log_file(&self, path: &str, site: &mut FaultSite) {
        let name = path.strip_prefix(LOG_FOLDER).and_then(|rest| rest.strip_prefix('/'));
        let Some(file) = name.and_then(LogFile::parse) else { return };
        let (kind, version, index) = match file {
            LogFile::Commit(version) => ("commit", version, 0),
            LogFile::Checksum(version) => ("checksum", version, 0),
            LogFile::Compaction { to, .. } => ("compaction", to, 0),
            LogFile::CheckpointPart { version, part, .. } => ("checkpoint", version, part.saturating_sub(1)),
            LogFile::ClassicCheckpoint(version) | LogFile::UuidCheckpoint { version, .. } => {
                ("checkpoint", version, 0)
            }
        };
        site.number = self.built.number_of(version);
        site.log_file = site.number.map(|number| numbered(kind, number, index as usize));
    }

    /// The line or the row of a real log file that a location names, if it can be read.
    fn line_at(&mut self, file: &Object, location: &Location) -> Result<Option<Map<String, Json>>> {
        let position = location.line.map(Position::Line).or(location.row.map(Position::Row));
        let Some(position) = position.filter(|_| location.file.starts_with(LOG_FOLDER)) else {
            return Ok(None);
        };
        if !self.log_lines.contains_key(&location.file) {
            self.log_lines.insert(location.file.clone(), readable_lines(file)?);
        }
        let found = self.log_lines[&location.file].iter().find(|(other, _)| *other == position);
        Ok(found.map(|(_, line)| line.clone()))
    }

    /// Gives the column in the site's field the name that it has in the built table.
    fn find_column(&self, version: usize, site: &mut FaultSite) {
        let original = &self.carrier.original.versions[version];
        let Some(built) = self.built.version_for(original) else { return };
        let prefix = KEYED_BY_COLUMN.into_iter().find(|prefix| site.field.starts_with(prefix)).unwrap_or("");
        for (part, twin) in original.schema().parts().iter().zip(built.schema().parts()) {
            let spellings =
                [original.definition.mapping, MappingMode::None].map(|mode| part.stored_names(mode));
            if spellings.iter().any(|names| names.join(".") == site.field[prefix.len()..]) {
                site.field = prefix.to_owned() + &twin.stored_names(built.definition.mapping).join(".");
                site.column = original.schema().index_of(part.names()[0]);
                return;
            }
        }
    }
}

fn readable_lines(file: &Object) -> Result<LogLines> {
    let mut lines = Vec::new();
    let outcome = checkpoint::map_rows(
        file,
        |position, text| (position, members_of(text)),
        |line| {
            lines.push(line);
            Ok(())
        },
    );
    match outcome {
        Err(ReadError::Other(error)) => Err(error),
        Ok(()) | Err(ReadError::Table(_)) => Ok(lines),
    }
}
