//! Decides which versions can be read.
//!
//! A version can be read if a strict reader can replay its log, and every live file is there at its logged size
//! and gives its rows in that version's schema. The log is replayed by the reader and not by the validator,
//! because the reader starts from a checkpoint, as engines do. What the files' check has found is not found
//! again: a file is read here only if its findings do not settle the matter for the version in question.

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use crate::diagnostic::codes::{data, features, files, metadata};
use crate::diagnostic::{Code, Diagnostic};
use crate::error::Result;
use crate::protocol::actions::{Add, FileKey};
use crate::reader::{ReadError, SnapshotDefinition, VersionWalk, scan_file};
use crate::validate::data::Obstacle;
use crate::validate::steps::CheckedTable;

/// The reader refuses a table for these because of what dat lacks, and not because of a fault.
const LIMITS_OF_DAT: [Code; 6] = [
    metadata::UNKNOWN_VERSION,
    metadata::UNKNOWN_FEATURE,
    metadata::BAD_FORMAT,
    metadata::TOO_DEEP,
    files::OUTSIDE,
    features::NEEDS_CATALOG,
];

/// The faults of an `add` that can keep its file from being read, and that the files' check does not repeat.
const OF_UNREADABLE_ADDS: [Code; 4] =
    [files::PATHS, files::PARTITIONS, files::VECTORS, data::NULL_IN_NOT_NULL];

/// Whether a file or a version can be read, from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Readability {
    No,
    /// Nothing that was checked stands in the way, but not everything was checked.
    Unknown,
    Yes,
}

impl Readability {
    /// The answer, if there is one.
    pub fn known(self) -> Option<bool> {
        (self != Self::Unknown).then_some(self == Self::Yes)
    }
}

/// Judges files and versions by what a validation has found.
pub struct ReadJudge<'a> {
    checked: &'a CheckedTable<'a>,
    obstacles: &'a BTreeMap<String, BTreeSet<Obstacle>>,
    /// The files that some faulty `add` names.
    badly_added: HashSet<String>,
    /// Whether a file that can be read under one version's schema may be unreadable under another's.
    has_unsafe_schema_change: bool,
    has_malformed_schema: bool,
}

/// What reading has shown of some files under one definition.
#[derive(Default)]
struct FileReadings {
    definition: Option<Arc<SnapshotDefinition>>,
    outcomes: HashMap<FileKey, Readability>,
}

impl<'a> ReadJudge<'a> {
    /// `diagnostics` are all that were found, whatever the user has made of their severities.
    pub fn new(
        checked: &'a CheckedTable<'a>,
        obstacles: &'a BTreeMap<String, BTreeSet<Obstacle>>,
        diagnostics: &[Diagnostic],
    ) -> Self {
        let mut badly_added = HashSet::default();
        for diagnostic in diagnostics {
            if diagnostic.code.is_under_any(&OF_UNREADABLE_ADDS) {
                badly_added.extend(diagnostic.location.data_file.clone());
            }
        }
        let codes: BTreeSet<Code> = diagnostics.iter().map(|diagnostic| diagnostic.code).collect();
        let changes_lookup = checked.log.work.as_ref().is_some_and(|work| work.changes_lookup_of_columns());
        Self {
            checked,
            obstacles,
            badly_added,
            has_unsafe_schema_change: changes_lookup || codes.contains(&metadata::ILLEGAL_CHANGE),
            has_malformed_schema: codes.contains(&metadata::BAD_SCHEMA),
        }
    }

    /// The best that can be said of a version, given how much was checked.
    pub fn at_best(&self) -> Readability {
        if self.checked.options.decodes_files() { Readability::Yes } else { Readability::Unknown }
    }

    /// What the reader's refusal says of the table. An error of storage stays an error.
    pub fn of_refusal(&self, refusal: ReadError) -> Result<Readability> {
        let code = match refusal {
            ReadError::Table(diagnostic) => diagnostic.code,
            ReadError::Other(error) => return Err(error),
        };
        // The reader calls a schema malformed also for a type that it knows only by name.
        let is_limit =
            LIMITS_OF_DAT.contains(&code) || (code == metadata::BAD_SCHEMA && !self.has_malformed_schema);
        let is_in_doubt = self.checked.log.unknown.doubt_about(code, &self.checked.options.levels).is_some();
        Ok(if is_limit || is_in_doubt { Readability::Unknown } else { Readability::No })
    }

    /// What stands in the way of this `add`, and not just of another for the same file.
    pub fn obstacles_of(&self, add: &Add) -> Vec<&'a Obstacle> {
        let path = self.checked.table.store.identity(&add.path);
        let mut found = Vec::new();
        for obstacle in self.obstacles.get(&*path).into_iter().flatten() {
            let applies = match obstacle {
                Obstacle::WrongSize(size) => add.size == *size,
                Obstacle::VectorGone(id) => add.key().1.as_ref() == Some(id),
                Obstacle::Gone | Obstacle::Undecodable | Obstacle::NotOpened | Obstacle::Doubtful => true,
            };
            if applies {
                found.push(obstacle);
            }
        }
        found
    }

    /// Whether nothing has been found against a file.
    fn is_unblamed(&self, add: &Add) -> bool {
        add.size >= 0
            && self.obstacles_of(add).is_empty()
            && !self.badly_added.contains(&*self.checked.table.store.identity(&add.path))
    }

    /// Whether the files' check has read a file as a version with this definition would. Without a definition,
    /// it says whether that holds for every version.
    fn was_read(&self, add: &Add, definition: Option<&SnapshotDefinition>) -> bool {
        let Some(work) = &self.checked.log.work else { return false };
        work.checked_under(add).any(|checked| !self.has_unsafe_schema_change || Some(checked) == definition)
    }

    /// What the findings say of a file, if they settle it.
    fn by_findings(&self, add: &Add, definition: &SnapshotDefinition) -> Option<Readability> {
        let obstacles = self.obstacles_of(add);
        let is_proven =
            obstacles.iter().any(|found| !matches!(found, Obstacle::NotOpened | Obstacle::Doubtful));
        if is_proven || add.size < 0 {
            Some(Readability::No)
        } else if obstacles.contains(&&Obstacle::NotOpened) || self.at_best() == Readability::Unknown {
            Some(Readability::Unknown)
        } else if self.is_unblamed(add) && self.was_read(add, Some(definition)) {
            Some(Readability::Yes)
        } else {
            None
        }
    }

    fn by_reading(&self, add: &Add, definition: &Arc<SnapshotDefinition>) -> Result<Readability> {
        let store = &self.checked.table.store;
        match store.file(&add.path) {
            Ok(Some(file)) if i64::try_from(file.size) == Ok(add.size) => {}
            Ok(_) => return Ok(Readability::No),
            Err(refusal) => return self.of_refusal(refusal),
        }
        for batch in scan_file(store, definition, add) {
            if let Err(refusal) = batch {
                return self.of_refusal(refusal);
            }
        }
        Ok(Readability::Yes)
    }

    /// Whether a live file can be read under its version's definition.
    pub fn of_file(&self, add: &Add, definition: &Arc<SnapshotDefinition>) -> Result<Readability> {
        match self.by_findings(add, definition) {
            Some(readability) => Ok(readability),
            None => self.by_reading(add, definition),
        }
    }

    /// The newest version up to `newest` that is not known to be unreadable, and what is known of it.
    pub fn last_not_unreadable(&self, newest: u64) -> Result<Option<(u64, Readability)>> {
        let is_decoded = self.at_best() == Readability::Yes;
        self.search(newest, &|add| !self.is_unblamed(add) || (is_decoded && !self.was_read(add, None)))
    }

    /// The newest version up to `newest` whose log can be replayed, whatever has become of its files.
    pub fn last_with_sound_log(&self, newest: u64) -> Result<Option<u64>> {
        Ok(self.search(newest, &|_| false)?.map(|(version, _)| version))
    }

    /// Goes back one checkpoint at a time. Only the files that are `suspect` are judged, and held in memory.
    fn search(&self, newest: u64, suspect: &dyn Fn(&Add) -> bool) -> Result<Option<(u64, Readability)>> {
        let table = &self.checked.table;
        let mut end = Some(newest);
        while let Some(last) = end {
            let first = table.listing.newest_checkpoint(last).map_or(0, |checkpoint| checkpoint.version);
            let mut walk = VersionWalk::new(table, suspect);
            let mut read = FileReadings::default();
            let mut found = None;
            for version in first..=last {
                if let Err(refusal) = walk.advance_to(version) {
                    // The rest of this stretch builds on what could not be replayed.
                    if self.of_refusal(refusal)? == Readability::Unknown {
                        found = Some((last, Readability::Unknown));
                    }
                    break;
                }
                let readability = self.of_version(&walk, &mut read)?;
                if readability != Readability::No {
                    found = Some((version, readability));
                }
            }
            if found.is_some() {
                return Ok(found);
            }
            end = first.checked_sub(1);
        }
        Ok(None)
    }

    fn of_version(&self, walk: &VersionWalk, read: &mut FileReadings) -> Result<Readability> {
        let definition = match walk.definition() {
            Ok(definition) => Arc::new(definition),
            Err(refusal) => return self.of_refusal(refusal),
        };
        if read.definition.as_ref() != Some(&definition) {
            *read = FileReadings { definition: Some(definition.clone()), outcomes: HashMap::default() };
        }
        let mut worst = self.at_best();
        for add in walk.files() {
            let readability = match self.by_findings(add, &definition) {
                Some(found) => found,
                None => match read.outcomes.entry(add.key()) {
                    Entry::Occupied(known) => *known.get(),
                    Entry::Vacant(new) => *new.insert(self.by_reading(add, &definition)?),
                },
            };
            worst = worst.min(readability);
            if worst == Readability::No {
                break;
            }
        }
        Ok(worst)
    }
}
