//! Reads a table back that its author has changed behind the model's back, and refuses the spec if a correct
//! reader would not give a check's answer. The reader only vetoes: it never supplies an expected row.

mod feed;
mod row_tracking;
mod selection;
mod snapshots;
mod statistics;
mod tally;
#[cfg(test)]
mod tests;
mod times;

use std::collections::BTreeMap;
use std::path::Path;

use rayon::prelude::*;

use super::checks::AnsweredCheck;
use crate::diagnostic::codes::{data as data_codes, files as file_codes, spec as codes};
use crate::encode::Log;
use crate::error::{Error, Result};
use crate::model::Change;
use crate::model::query::ModelAnswer;
use crate::reader::{self, FilePart, RowChoice, Snapshot, StoredTable};
use crate::spec::{Mistake, Span};
use crate::suite::format::{Check, CheckKind, Expected, Query};
#[cfg(feature = "live")]
pub use row_tracking::tracked_rows;
use selection::RowSelection;
use statistics::FileStatistics;
use tally::RowTally;
use times::CommitTimes;

/// Why a correct reader may not give the expected answer.
enum ReadBackError {
    /// It fails, which a check may allow.
    Refuses(String),
    /// It answers something else.
    Differs(String),
    /// The machine failed, which says nothing of the table.
    Machine(Error),
}

impl From<reader::ReadError> for ReadBackError {
    fn from(error: reader::ReadError) -> Self {
        match &error {
            // Another reader would open the file, and nobody knows what it holds.
            reader::ReadError::Table(diagnostic) if diagnostic.code == file_codes::OUTSIDE => {
                Self::Differs(error.to_string())
            }
            // Another reader would give the row, with a null for its kind of change.
            reader::ReadError::Table(diagnostic) if diagnostic.code == data_codes::BAD_CHANGE_TYPE => {
                Self::Differs(error.to_string())
            }
            reader::ReadError::Table(_) => Self::Refuses(error.to_string()),
            reader::ReadError::Other(error) => Self::Machine(error.clone()),
        }
    }
}

impl From<arrow::error::ArrowError> for ReadBackError {
    fn from(error: arrow::error::ArrowError) -> Self {
        Self::Refuses(error.to_string())
    }
}

/// A built table, as a reader finds it.
pub(super) struct ReadBack<'a> {
    /// The error is why it cannot even be opened.
    table: Result<StoredTable, reader::ReadError>,
    log: &'a Log<'a>,
    changes: &'a [Change],
}

impl<'a> ReadBack<'a> {
    /// Opens the finished Delta table in `root`. If that fails, every check counts as refused.
    pub fn open(root: &Path, log: &'a Log<'a>, changes: &'a [Change]) -> Self {
        Self { table: StoredTable::open_in_catalog(root, log.catalog_answer().as_ref()), log, changes }
    }

    /// The mistake, shown at `span`, for the first check whose answer a correct reader would not give.
    pub fn first_wrong_answer(&self, checks: &[AnsweredCheck], span: Span) -> Result<Option<Mistake>> {
        let answered = checks.par_iter().filter(|planned| planned.check.expected.is_some());
        let first = answered.find_map_first(|planned| Some((planned, self.confirm(planned).err()?)));
        let (planned, cause, help) = match first {
            None => return Ok(None),
            Some((_, ReadBackError::Machine(error))) => return Err(error),
            Some((planned, ReadBackError::Refuses(cause))) => (
                planned,
                format!("a correct reader may refuse it: {cause}"),
                "say `invalid: CODE` if readers must refuse the table, or `may_refuse: true` if they may",
            ),
            Some((planned, ReadBackError::Differs(cause))) => (
                planned,
                cause,
                "expected answers come from the commits alone: make the edit leave them as they are, or say `invalid: CODE`",
            ),
        };
        let message =
            format!("the table as edited does not answer `{}` as its commits do: {cause}", planned.name);
        Ok(Some(Mistake::new(codes::EDIT_CHANGES_ANSWER, span, message).help(help)))
    }

    /// Whether the check must fail, though every row of the version that it asks for can be read.
    pub fn is_answerable_refusal(&self, check: &Check) -> bool {
        if check.error.is_none()
            || check.by_path
            || check.kind != CheckKind::Read
            || check.query.timestamp.is_some()
        {
            return false;
        }
        let snapshot = self.table.as_ref().ok().and_then(|table| table.snapshot(check.query.version).ok());
        snapshot.is_some_and(|snapshot| snapshot.scan().all(|batch| batch.is_ok()))
    }

    fn confirm(&self, planned: &AnsweredCheck) -> Result<(), ReadBackError> {
        let check = &planned.check;
        let table = match &self.table {
            Ok(table) => table,
            Err(error) => return allowed(check, Err(error.clone().into())),
        };
        if let (CheckKind::Cdf, Some(answer)) = (check.kind, &planned.answer) {
            return allowed(check, feed::confirm(table, self.changes, &check.query, answer));
        }
        let version = match self.version_asked(table, &check.query) {
            Ok(version) => version,
            Err(error) => return allowed(check, Err(error)),
        };
        for snapshot in snapshots::every_way(table, self.log, version) {
            let outcome = snapshot.map_err(ReadBackError::from).and_then(|snapshot| match &planned.answer {
                Some(answer) => confirm_rows(table, &snapshot, &check.query, answer),
                None => confirm_snapshot(&snapshot, check),
            });
            allowed(check, outcome)?;
        }
        Ok(())
    }

    fn version_asked(&self, table: &StoredTable, query: &Query) -> Result<u64, ReadBackError> {
        let latest = table.latest_version();
        if let Some(time) = &query.timestamp {
            return CommitTimes::read(table, self.changes).last_at_or_before(time);
        }
        match query.version {
            Some(version) if version > latest => {
                Err(ReadBackError::Refuses(format!("there is no version {version}")))
            }
            Some(version) => Ok(version),
            None if latest + 1 == self.changes.len() as u64 => Ok(latest),
            None => Err(ReadBackError::Differs(format!("its latest version is {latest}"))),
        }
    }
}

/// Lets a refusal pass where the check does.
fn allowed(check: &Check, outcome: Result<(), ReadBackError>) -> Result<(), ReadBackError> {
    match outcome {
        Err(ReadBackError::Refuses(_)) if check.may_refuse => Ok(()),
        other => other,
    }
}

fn confirm_rows(
    table: &StoredTable,
    snapshot: &Snapshot,
    query: &Query,
    answer: &ModelAnswer,
) -> Result<(), ReadBackError> {
    let definition = &snapshot.definition;
    let selection = RowSelection::of_table(definition, query)?;
    let mut found = RowTally::new(selection.output_schema());
    let mut refusal = None;
    for add in &snapshot.files {
        let statistics = FileStatistics::of(add, definition, selection.filtered_paths());
        let (mut has_match, mut is_kept) = (false, false);
        let part = FilePart::of_add(table, definition, add);
        let outcome = RowChoice::live(table, add).map_err(ReadBackError::from).and_then(|choice| {
            part.read(&choice, &mut |rows| {
                statistics.check_row_count(rows.rows_in_file)?;
                let mut columns = rows.columns.clone();
                if selection.wants_row_tracking() {
                    columns.extend(row_tracking::columns(&rows, definition, add)?);
                }
                let matching = selection.filter(columns, rows.len())?;
                has_match |= matching.num_rows() > 0;
                is_kept = is_kept || statistics.admit_any(&matching);
                found.add(selection.project(&matching)?);
                Ok(())
            })
        });
        match outcome {
            // Another file may still show a difference, which no check allows.
            Err(refused @ ReadBackError::Refuses(_)) => refusal = refusal.or(Some(refused)),
            other => other?,
        }
        if has_match && !is_kept {
            let cause =
                format!("the statistics of `{}` let a reader skip rows that match the filter", add.path);
            return Err(ReadBackError::Differs(cause));
        }
    }
    match refusal {
        Some(refusal) => Err(refusal),
        None => found.compare_with(answer),
    }
}

fn confirm_snapshot(snapshot: &Snapshot, check: &Check) -> Result<(), ReadBackError> {
    let Some(Expected::Snapshot { protocol, metadata }) = &check.expected else { return Ok(()) };
    let transactions: BTreeMap<String, i64> =
        snapshot.transactions.values().map(|txn| (txn.app_id.clone(), txn.version)).collect();
    let domains = snapshot.domains.iter().filter(|(domain, _)| !domain.starts_with("delta."));
    let expected_domains =
        check.domains.iter().filter_map(|(domain, configuration)| Some((domain, configuration.as_ref()?)));
    let found = &snapshot.definition.protocol;
    let part = if (found.min_reader_version, found.min_writer_version, found.features())
        != (protocol.min_reader_version, protocol.min_writer_version, protocol.features())
    {
        "another protocol"
    } else if *snapshot.definition.metadata != **metadata {
        "other metadata"
    } else if transactions != check.transactions {
        "other transactions"
    } else if !domains.eq(expected_domains) {
        "other domains"
    } else {
        return Ok(());
    };
    Err(ReadBackError::Differs(format!("a correct reader finds {part}")))
}
