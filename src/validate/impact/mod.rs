//! What a table's faults mean for those who read it: which versions can be read, and which rows are affected.
//!
//! It all follows from the diagnostics, the findings of the files and the log.

mod age;
mod readable;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

pub use age::{HARMFUL_CHANGES, blamed_data_file, commit_of, log_file_at};
pub use readable::{ReadJudge, Readability};

use super::steps::CheckedTable;
use crate::diagnostic::codes::{data, log};
use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::error::Result;
use crate::protocol::actions::Add;
use crate::reader::{Snapshot, SnapshotDefinition};
use crate::text::without_credentials;
use age::FaultAges;

/// The faults of a commit after which the table may lack rows that it should have, though it can be read.
pub const ROWS_IN_DOUBT: [Code; 4] =
    [log::EMPTY_COMMIT, log::APPEND_ONLY, data::FEED_DIFFERS, data::HIDDEN_CHANGE];

/// The value of each partition column, as the log spells it.
pub type Partition = BTreeMap<String, Option<String>>;

/// What the faults mean for readers of the table. The latest version is the one that was judged.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Impact {
    /// Whether a strict reader gets every row of the latest version. `None` if what was checked does not show.
    pub readable: Option<bool>,
    /// The newest version that can be read. `None` if none can, or if a newer one may be readable too.
    pub last_readable_version: Option<u64>,
    /// The newest version in which nothing was found that stops a read, where not everything was checked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_possibly_readable_version: Option<u64>,
    /// Whether there are faults, and the latest version has none of them.
    pub history_only: bool,
    /// The latest version's files that have a fault. `None` if its log cannot be replayed.
    pub affected: Option<Affected>,
    /// Every file that has a warning or an error, or that keeps the latest version from being read.
    pub files: Vec<FaultyFile>,
}

/// How much of the latest version is in faulty files. Rows are counted from the log's statistics, without deleted
/// rows, and are `None` if some file has no count or a wrong one.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Affected {
    pub files: u64,
    pub rows: Option<u64>,
    /// How many of the files are known to be unreadable.
    pub unreadable_files: u64,
    pub unreadable_rows: Option<u64>,
    /// The partitions that the files are in, in order. It is empty if the table is not partitioned.
    pub partitions: Vec<AffectedPartition>,
}

/// The faulty files of one partition.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct AffectedPartition {
    pub values: Partition,
    pub files: u64,
    pub rows: Option<u64>,
}

/// A data file, a change file or a file of the log that has a fault.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct FaultyFile {
    /// The decoded path, from the table's root unless the file is outside it.
    pub path: String,
    /// The codes of its warnings and errors.
    pub codes: BTreeSet<Code>,
    /// Whether the latest version has one of those faults.
    pub affects_latest: bool,
    /// Whether it can be read, if it is a data file that affects the latest version and that is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub readable: Option<bool>,
    /// Its rows, on the same terms.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rows: Option<u64>,
    /// Its partition, on the same terms.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub partition: Option<Partition>,
}

impl Impact {
    /// The impact where nothing is wrong, and `readability` says how much was checked.
    pub(super) fn of_sound_table(version: u64, readability: Readability) -> Self {
        let affected = Affected {
            files: 0,
            rows: Some(0),
            unreadable_files: 0,
            unreadable_rows: Some(0),
            partitions: Vec::new(),
        };
        Self { readable: readability.known(), affected: Some(affected), ..Self::default() }
            .with_last(Some((version, readability)))
    }

    /// The impact where there is no log.
    pub(super) fn of_no_table() -> Self {
        Self { readable: Some(false), ..Self::default() }
    }

    fn with_last(mut self, last: Option<(u64, Readability)>) -> Self {
        match last {
            Some((version, Readability::Yes)) => self.last_readable_version = Some(version),
            Some((version, _)) => self.last_possibly_readable_version = Some(version),
            None => {}
        }
        self
    }
}

/// A file of the latest version that has a fault or cannot be read.
pub struct FaultyLiveFile {
    pub add: Arc<Add>,
    /// Its path, as diagnostics give it.
    pub path: String,
    pub readability: Readability,
    /// The codes of the faults that it has in the latest version.
    pub codes: BTreeSet<Code>,
}

/// All that the impact and the advice are worked out from.
pub struct Assessment<'a> {
    pub checked: &'a CheckedTable<'a>,
    pub judge: ReadJudge<'a>,
    /// The latest version, if its log can be replayed.
    pub latest: Option<Snapshot>,
    pub readability: Readability,
    /// The newest version that is not known to be unreadable.
    pub last_readable: Option<(u64, Readability)>,
    /// The warnings and errors that the latest version has.
    pub current: Vec<&'a Diagnostic>,
    /// The other warnings and errors.
    pub history: Vec<&'a Diagnostic>,
    pub live_files: Vec<FaultyLiveFile>,
    /// The files whose `numRecords` is wrong.
    miscounted: HashSet<&'a str>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct RowCount {
    num_records: i64,
}

impl<'a> Assessment<'a> {
    /// Assesses a table, given the diagnostics of its report.
    pub fn new(
        checked: &'a CheckedTable<'a>,
        judge: ReadJudge<'a>,
        diagnostics: &'a [Diagnostic],
    ) -> Result<Self> {
        let (latest, readability) = match checked.table.snapshot(None) {
            Ok(snapshot) => (Some(snapshot), judge.at_best()),
            Err(refusal) => (None, judge.of_refusal(refusal)?),
        };
        let faults: Vec<_> = diagnostics.iter().filter(|found| found.severity > Severity::Info).collect();
        let (current, history) = if readability == Readability::No {
            // Nothing shows then what the latest version is made of.
            (faults, Vec::new())
        } else {
            let ages = FaultAges::new(checked, latest.as_ref(), &faults)?;
            faults.iter().partition(|fault| ages.is_current(fault))
        };
        let mut miscounted = HashSet::default();
        for diagnostic in diagnostics {
            if diagnostic.code == data::WRONG_COUNT {
                miscounted.extend(diagnostic.location.data_file.as_deref());
            }
        }
        let mut assessment = Self {
            checked,
            judge,
            latest,
            readability,
            last_readable: None,
            current,
            history,
            live_files: Vec::new(),
            miscounted,
        };
        assessment.judge_live_files()?;
        assessment.last_readable = assessment.find_last_readable()?;
        Ok(assessment)
    }

    fn judge_live_files(&mut self) -> Result<()> {
        let Some(latest) = &self.latest else { return Ok(()) };
        let mut codes: HashMap<&str, BTreeSet<Code>> = HashMap::default();
        for fault in &self.current {
            if let Some(path) = blamed_data_file(fault) {
                codes.entry(path).or_default().insert(fault.code);
            }
        }
        let judge = &self.judge;
        let judged: Vec<Readability> = latest
            .files
            .par_iter()
            .map(|add| judge.of_file(add, &latest.definition))
            .collect::<Result<_>>()?;
        for (add, readability) in latest.files.iter().zip(judged) {
            self.readability = self.readability.min(readability);
            let path = without_credentials(&self.checked.table.store.identity(&add.path));
            let codes = codes.get(&*path).cloned().unwrap_or_default();
            if readability == Readability::No || !codes.is_empty() {
                self.live_files.push(FaultyLiveFile { add: add.clone(), path, readability, codes });
            }
        }
        Ok(())
    }

    fn find_last_readable(&self) -> Result<Option<(u64, Readability)>> {
        let version = self.checked.table.latest_version();
        if self.readability != Readability::No {
            return Ok(Some((version, self.readability)));
        }
        self.last_readable_before(version)
    }

    /// The newest version before this one that is not known to be unreadable.
    pub fn last_readable_before(&self, version: u64) -> Result<Option<(u64, Readability)>> {
        match version.checked_sub(1) {
            Some(before) => self.judge.last_not_unreadable(before),
            None => Ok(None),
        }
    }

    /// The rows that a file's deletion vector leaves, if the log has a count that is not known to be wrong.
    pub fn rows_of(&self, add: &Add) -> Option<u64> {
        let path = self.checked.table.store.identity(&add.path);
        if self.miscounted.contains(&*path) {
            return None;
        }
        // Replay has also seen the statistics that a checkpoint keeps only as a struct.
        let stored = match self.checked.log.live.get(&*path).and_then(|live| live.rows) {
            Some(rows) => rows,
            None => serde_json::from_str::<RowCount>(add.stats.as_deref()?).ok()?.num_records,
        };
        let deleted = add.deletion_vector.as_ref().map_or(0, |vector| vector.cardinality);
        u64::try_from(stored.checked_sub(deleted)?).ok()
    }

    /// The rows of some files, if all are known.
    pub fn total_rows<'b>(&self, files: impl IntoIterator<Item = &'b Arc<Add>>) -> Option<u64> {
        let mut total = Some(0);
        for add in files {
            total = plus(total, self.rows_of(add));
        }
        total
    }

    /// The live files that are known to be unreadable.
    pub fn unreadable_files(&self) -> Vec<&FaultyLiveFile> {
        self.live_files.iter().filter(|file| file.readability == Readability::No).collect()
    }

    /// What the report says.
    pub fn impact(&self) -> Impact {
        let doubts_rows = self.history.iter().any(|fault| ROWS_IN_DOUBT.contains(&fault.code));
        let is_latest_sound = self.current.is_empty() && self.readability != Readability::No && !doubts_rows;
        let impact = Impact {
            readable: self.readability.known(),
            history_only: is_latest_sound && !self.history.is_empty(),
            affected: self.latest.as_ref().map(|latest| self.affected(&latest.definition)),
            files: self.faulty_files(),
            ..Impact::default()
        };
        impact.with_last(self.last_readable)
    }

    fn affected(&self, definition: &SnapshotDefinition) -> Affected {
        let mut partitions = BTreeMap::new();
        for file in &self.live_files {
            let Some(values) = partition_of(&file.add, definition) else { continue };
            let partition = partitions.entry(values.clone()).or_insert(AffectedPartition {
                values,
                files: 0,
                rows: Some(0),
            });
            partition.files += 1;
            partition.rows = plus(partition.rows, self.rows_of(&file.add));
        }
        let unreadable = self.unreadable_files();
        Affected {
            files: self.live_files.len() as u64,
            rows: self.total_rows(self.live_files.iter().map(|file| &file.add)),
            unreadable_files: unreadable.len() as u64,
            unreadable_rows: self.total_rows(unreadable.iter().map(|file| &file.add)),
            partitions: partitions.into_values().collect(),
        }
    }

    fn faulty_files(&self) -> Vec<FaultyFile> {
        let mut files: BTreeMap<&str, FaultyFile> = BTreeMap::new();
        for (faults, affects_latest) in [(&self.history, false), (&self.current, true)] {
            for fault in faults {
                let file = files.entry(blamed_data_file(fault).unwrap_or(&fault.location.file)).or_default();
                file.codes.insert(fault.code);
                file.affects_latest = affects_latest;
            }
        }
        for live in &self.live_files {
            let file = files.entry(&live.path).or_default();
            file.affects_latest = true;
            file.readable = live.readability.known();
            file.rows = self.rows_of(&live.add);
            file.partition =
                self.latest.as_ref().and_then(|latest| partition_of(&live.add, &latest.definition));
        }
        files.into_iter().map(|(path, file)| FaultyFile { path: path.to_owned(), ..file }).collect()
    }
}

fn plus(a: Option<u64>, b: Option<u64>) -> Option<u64> {
    a?.checked_add(b?)
}

/// A file's partition under the columns' display names. `None` if the table is not partitioned.
fn partition_of(add: &Add, definition: &SnapshotDefinition) -> Option<Partition> {
    let mut values = Partition::new();
    for field in definition.partition_fields() {
        // An empty string stands for null too.
        let text =
            definition.partition_text(field, &add.partition_values).flatten().filter(|text| !text.is_empty());
        values.insert(field.name.clone(), text.map(str::to_owned));
    }
    (!values.is_empty()).then_some(values)
}
