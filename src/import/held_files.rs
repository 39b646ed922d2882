//! Data files in memory, and how the set of live ones changes.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use foldhash::HashMap;

use super::held_rows::{HeldLiveRows, KeyedRow, rows_only_in};
use super::values::ValueLoss;
use crate::diagnostic::Code;
use crate::protocol::actions::{Add, FileKey};

/// A data file with its live rows. The versions that have it share it.
pub struct HeldDataFile {
    pub add: Arc<Add>,
    pub key: FileKey,
    /// With their values as a spec can write them.
    pub rows: HeldLiveRows,
    /// What that has lost, with the name of the column.
    pub losses: Vec<(String, ValueLoss)>,
    pub damage: Option<FileDamage>,
}

/// Why a file cannot be read as it stands, and what was made of it.
#[derive(Clone, Copy)]
pub struct FileDamage {
    pub code: Code,
    pub repair: FileRepair,
}

/// What the rows of a damaged file are.
#[derive(Clone, Copy)]
pub enum FileRepair {
    GuessedDeletions,
    BlankPartitionValue,
    StandIn,
}

impl fmt::Display for FileDamage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let repair = match self.repair {
            FileRepair::GuessedDeletions => "its last rows are taken for the deleted ones",
            FileRepair::BlankPartitionValue => "its rows have a blank for that value",
            FileRepair::StandIn => "one blank row stands in for its rows",
        };
        write!(f, "where a file cannot be read ({}), {repair}", self.code.title)
    }
}

/// The rows of the files, in order.
pub fn rows_of(files: &[Arc<HeldDataFile>]) -> Vec<&KeyedRow> {
    files.iter().flat_map(|file| file.rows.iter()).collect()
}

/// Files that stop being live, and files that start to be. One that gets another deletion vector is in both lists.
#[derive(Default)]
pub struct FileTurnover {
    pub removed: Vec<Arc<HeldDataFile>>,
    pub added: Vec<Arc<HeldDataFile>>,
}

/// The rows that leave a table and those that enter it. A row that only moves to another file is in neither list.
pub struct RowTurnover<'a> {
    pub went: Vec<&'a KeyedRow>,
    pub came: Vec<&'a KeyedRow>,
}

impl FileTurnover {
    /// Whether no file goes or comes.
    pub fn is_empty(&self) -> bool {
        self.removed.is_empty() && self.added.is_empty()
    }

    /// What it does to the rows. For a new deletion vector, only the rows in which the vectors differ are looked at.
    pub fn rows(&self) -> RowTurnover<'_> {
        let mut unpaired: HashMap<_, &HeldLiveRows> = HashMap::default();
        for file in &self.removed {
            unpaired.insert(Arc::as_ptr(&file.rows.listed), &file.rows);
        }
        let mut successors: HashMap<*const HeldLiveRows, &HeldLiveRows> = HashMap::default();
        let (mut old, mut new) = (Vec::new(), Vec::new());
        for file in &self.added {
            match unpaired.remove(&Arc::as_ptr(&file.rows.listed)) {
                Some(earlier) => {
                    new.extend(file.rows.deleted_only_in(earlier));
                    successors.insert(earlier, &file.rows);
                }
                None => new.extend(file.rows.iter()),
            }
        }
        for file in &self.removed {
            match successors.get(&std::ptr::from_ref(&file.rows)) {
                Some(later) => old.extend(file.rows.deleted_only_in(later)),
                None => old.extend(file.rows.iter()),
            }
        }
        RowTurnover { went: rows_only_in(&old, &new), came: rows_only_in(&new, &old) }
    }
}

/// The live files at one point of a walk through a history.
#[derive(Clone, Default)]
pub struct HeldLiveFiles<'a>(BTreeMap<&'a FileKey, &'a Arc<HeldDataFile>>);

impl<'a> HeldLiveFiles<'a> {
    /// Takes the next step.
    pub fn apply(&mut self, turnover: &'a FileTurnover) {
        for file in &turnover.removed {
            self.0.remove(&file.key);
        }
        for file in &turnover.added {
            self.0.insert(&file.key, file);
        }
    }

    /// How many there are.
    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// The files in the order of their paths.
    pub fn files(&self) -> Vec<Arc<HeldDataFile>> {
        self.0.values().map(|file| Arc::clone(file)).collect()
    }

    /// The files that the next step would leave.
    pub fn files_after(&self, turnover: &'a FileTurnover) -> Vec<Arc<HeldDataFile>> {
        let mut after = self.clone();
        after.apply(turnover);
        after.files()
    }

    /// The rows of all the files.
    pub fn rows(&self) -> Vec<&'a KeyedRow> {
        self.0.values().copied().flat_map(|file| file.rows.iter()).collect()
    }
}
