//! The change feed that a check asks for, as a reader finds it in the log.

use std::ops::RangeInclusive;

use super::ReadBackError;
use super::selection::RowSelection;
use super::tally::RowTally;
use super::times::CommitTimes;
use crate::model::Change;
use crate::model::query::ModelAnswer;
use crate::protocol::{is_enabled, keys};
use crate::reader::{CommitChanges, StoredTable};
use crate::suite::format::Query;

/// Objects unless the changes that the query asks for are the model's.
pub(super) fn confirm(
    table: &StoredTable,
    changes: &[Change],
    query: &Query,
    answer: &ModelAnswer,
) -> Result<(), ReadBackError> {
    let times = CommitTimes::read(table, changes);
    let versions = versions_asked(table, &times, query)?;
    check_enabled(table, &versions)?;
    let definition = table.snapshot(Some(*versions.end()))?.definition;
    let selection = RowSelection::of_feed(&definition, query)?;
    let mut found = RowTally::new(selection.output_schema());
    for version in versions {
        let time = times.of_version(version)?;
        let mut commit = CommitChanges {
            table,
            of_added: &definition,
            of_removed: &definition,
            version,
            time,
            visit: &mut |batch| {
                let matching = selection.filter(batch.columns().to_vec(), batch.num_rows())?;
                found.add(selection.project(&matching)?);
                Ok::<(), ReadBackError>(())
            },
        };
        commit.read(&table.commit(version)?)?;
    }
    found.compare_with(answer)
}

fn versions_asked(
    table: &StoredTable,
    times: &CommitTimes,
    query: &Query,
) -> Result<RangeInclusive<u64>, ReadBackError> {
    let latest = table.latest_version();
    let from = match &query.start_timestamp {
        Some(time) => times.first_at_or_after(time)?,
        None => query.start_version.unwrap_or(0),
    };
    let to = match &query.end_timestamp {
        Some(time) => times.last_at_or_before(time)?,
        None => query.end_version.unwrap_or(latest).min(latest),
    };
    if from > latest {
        return Err(ReadBackError::Refuses(format!("there is no version {from}")));
    }
    Ok(from..=to)
}

fn check_enabled(table: &StoredTable, versions: &RangeInclusive<u64>) -> Result<(), ReadBackError> {
    let mut snapshot = table.snapshot(Some(*versions.start()))?;
    loop {
        if !is_enabled(&snapshot.definition.metadata.configuration, keys::ENABLE_CHANGE_FEED) {
            return Err(ReadBackError::Refuses(format!(
                "the change feed is off at version {}",
                snapshot.version
            )));
        }
        if snapshot.version >= *versions.end() {
            return Ok(());
        }
        snapshot = snapshot.next(table)?;
    }
}
