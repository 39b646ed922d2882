//! A table's versions with their rows in memory.

use std::collections::BTreeMap;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::commit_file::CommitSummary;
use super::notes::Notes;
use super::values::ValueLoss;
use crate::compare::exact_row_key;
use crate::diagnostic::Code;
use crate::protocol::actions::{Add, FileKey, Txn};
use crate::protocol::features::Protocol;
use crate::protocol::{Schema, Value};
use crate::reader::SnapshotDefinition;

/// The versions that are imported.
pub struct HeldHistory {
    /// Never empty, and the last is not vacuumed.
    pub versions: Vec<HeldVersion>,
    /// What was lost in reading them.
    pub notes: Notes,
}

/// One version, narrowed to the columns and rows that were asked for.
pub struct HeldVersion {
    /// By the table's numbering.
    pub number: u64,
    /// The whole table's, with the columns that are not kept. It is mended if readers must refuse it.
    pub definition: Arc<SnapshotDefinition>,
    /// The protocol before any mending.
    pub logged_protocol: Option<Protocol>,
    /// The columns that are kept.
    pub schema: Schema,
    /// The live files, but for those that are vacuumed.
    pub files: Vec<Arc<HeldDataFile>>,
    /// The previous version's files in this one's columns, if they can be read so.
    pub files_before: Option<Vec<Arc<HeldDataFile>>>,
    pub soundness: Soundness,
    pub has_checkpoint: bool,
    pub transactions: BTreeMap<String, Txn>,
    /// The configuration of each live domain.
    pub domains: BTreeMap<String, String>,
    /// The latest modification time of a live file.
    pub last_written: Option<i64>,
    pub commit: CommitSummary,
}

/// How much of a version could be read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Soundness {
    /// All of it.
    Sound,
    /// Its log, its definition or a file is damaged, and it has what could be made out.
    Salvaged,
    /// It lacks files that the last version does not need, as after a vacuum. The code is that of the first.
    Vacuumed(Code),
}

/// A data file with its live rows. The versions that have it share it.
pub struct HeldDataFile {
    pub add: Arc<Add>,
    pub key: FileKey,
    /// With their values as a spec can write them.
    pub rows: Vec<Arc<KeyedRow>>,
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

/// A row, with bytes by which it can be compared quickly.
pub struct KeyedRow {
    /// Without the nulls at the end, so that a row stays the same when a column is added.
    values: Vec<Value>,
    /// Equal exactly when the rows are.
    pub key: Vec<u8>,
}

impl KeyedRow {
    /// A row of these values, one for each column.
    pub fn new(mut values: Vec<Value>) -> Self {
        while values.pop_if(|last| last.is_null()).is_some() {}
        values.shrink_to_fit();
        Self { key: exact_row_key(&values), values }
    }

    /// The value in one column.
    pub fn value(&self, column: usize) -> &Value {
        self.values.get(column).unwrap_or(&Value::Null)
    }

    /// The values up to the last that is not null.
    pub fn stored_values(&self) -> &[Value] {
        &self.values
    }

    /// A value for each column of the schema.
    pub fn to_values(&self, schema: &Schema) -> Vec<Value> {
        (0..schema.fields.len()).map(|column| self.value(column).clone()).collect()
    }

    /// As `key`, for one column.
    pub fn key_of_column(&self, column: usize) -> Vec<u8> {
        exact_row_key(std::slice::from_ref(self.value(column)))
    }
}

impl PartialEq for KeyedRow {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl Eq for KeyedRow {}

impl Hash for KeyedRow {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.key.hash(hasher);
    }
}

/// The operations of `commitInfo` that decide how a version is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LoggedOperation {
    Delete,
    Update,
    Merge,
    Restore,
    Other,
}

impl LoggedOperation {
    /// Whether it picks out rows, as opposed to whole files or partitions.
    pub fn works_by_row(self) -> bool {
        matches!(self, Self::Delete | Self::Update | Self::Merge)
    }
}

impl HeldHistory {
    /// The version at which the import ends.
    pub fn last(&self) -> &HeldVersion {
        &self.versions[self.versions.len() - 1]
    }
}

impl HeldVersion {
    /// Whether a reader can read it as it stands.
    pub fn is_sound(&self) -> bool {
        self.soundness == Soundness::Sound
    }

    /// Whether it lacks some of its files.
    pub fn is_vacuumed(&self) -> bool {
        matches!(self.soundness, Soundness::Vacuumed(_))
    }

    /// The operation that `commitInfo` names.
    pub fn operation(&self) -> LoggedOperation {
        match self.commit.operation.as_str() {
            "DELETE" => LoggedOperation::Delete,
            "UPDATE" => LoggedOperation::Update,
            "MERGE" => LoggedOperation::Merge,
            "RESTORE" => LoggedOperation::Restore,
            _ => LoggedOperation::Other,
        }
    }
}

/// The rows of the files, in order.
pub fn rows_of(files: &[Arc<HeldDataFile>]) -> Vec<&KeyedRow> {
    files.iter().flat_map(|file| &file.rows).map(Arc::as_ref).collect()
}

/// The files that `others` lacks.
pub fn files_only_in(these: &[Arc<HeldDataFile>], others: &[Arc<HeldDataFile>]) -> Vec<Arc<HeldDataFile>> {
    let keys: HashSet<&FileKey> = others.iter().map(|file| &file.key).collect();
    these.iter().filter(|file| !keys.contains(&file.key)).cloned().collect()
}

/// The rows that `others` lacks, duplicates counted.
pub fn rows_only_in<'a>(these: &[&'a KeyedRow], others: &[&KeyedRow]) -> Vec<&'a KeyedRow> {
    let mut unmatched: HashMap<&[u8], usize> = HashMap::default();
    for row in others {
        *unmatched.entry(&row.key).or_default() += 1;
    }
    let mut only_here = Vec::new();
    for row in these {
        match unmatched.get_mut(row.key.as_slice()) {
            Some(left) if *left > 0 => *left -= 1,
            _ => only_here.push(*row),
        }
    }
    only_here
}

/// Whether a value, or any value inside it, is such.
pub fn has_part(value: &Value, is_such: &impl Fn(&Value) -> bool) -> bool {
    match value {
        Value::Array(items) | Value::Struct(items) => items.iter().any(|item| has_part(item, is_such)),
        Value::Map(entries) => {
            entries.iter().any(|(key, item)| has_part(key, is_such) || has_part(item, is_such))
        }
        _ => is_such(value),
    }
}
