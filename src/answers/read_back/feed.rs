//! The change feed as the log tells it: from change files, or else from the files added and removed.

use std::ops::RangeInclusive;

use arrow::datatypes::DataType as Arrow;
use foldhash::HashMap;
use roaring::RoaringTreemap;

use super::ReadBackError;
use super::files::{FilePart, RowChoice, deleted_rows};
use super::selection::RowSelection;
use super::tally::RowTally;
use super::times::CommitTimes;
use crate::model::query::ModelAnswer;
use crate::model::{Change, ChangeType};
use crate::protocol::actions::{Action, Add, Cdc, Remove};
use crate::protocol::{DataType, Value, arrays, is_enabled, keys};
use crate::reader::{SnapshotDefinition, StoredTable};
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
            definition: &definition,
            selection: &selection,
            version,
            time,
            found: &mut found,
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

/// Adds the changes of one commit to those found.
struct CommitChanges<'a> {
    table: &'a StoredTable,
    definition: &'a SnapshotDefinition,
    selection: &'a RowSelection,
    version: u64,
    time: i64,
    found: &'a mut RowTally,
}

impl CommitChanges<'_> {
    fn read(&mut self, actions: &[Action]) -> Result<(), ReadBackError> {
        let (mut change_files, mut adds, mut removes) = (Vec::new(), Vec::new(), Vec::new());
        for action in actions {
            match action {
                Action::Cdc(cdc) => change_files.push(cdc),
                Action::Add(add) if add.data_change => adds.push(add.as_ref()),
                Action::Remove(remove) if remove.data_change => removes.push(remove.as_ref()),
                _ => {}
            }
        }
        if !change_files.is_empty() {
            for cdc in change_files {
                self.read_change_file(cdc)?;
            }
            return Ok(());
        }
        let mut added: HashMap<&str, usize> =
            adds.iter().zip(0..).map(|(add, index)| (add.path.as_str(), index)).collect();
        let mut is_new = vec![true; adds.len()];
        for remove in removes {
            match added.remove(remove.path.as_str()) {
                Some(index) => {
                    is_new[index] = false;
                    self.read_change_of_vector(remove, adds[index])?;
                }
                None => self.read_removed(remove)?,
            }
        }
        for (add, is_new) in adds.into_iter().zip(is_new) {
            if is_new {
                let part = FilePart::of_add(self.table, self.definition, add);
                self.take(&part, &RowChoice::live(self.table, add)?, Some(ChangeType::Insert))?;
            }
        }
        Ok(())
    }

    fn read_change_file(&mut self, cdc: &Cdc) -> Result<(), ReadBackError> {
        let part = FilePart {
            table: self.table,
            definition: self.definition,
            path: &cdc.path,
            partition_values: &cdc.partition_values,
            size: Some(cdc.size),
        };
        self.take(&part, &RowChoice::AllBut(RoaringTreemap::new()), None)
    }

    /// A file that is removed and added again loses the rows that only its new vector has, and regains the
    /// others.
    fn read_change_of_vector(&mut self, remove: &Remove, add: &Add) -> Result<(), ReadBackError> {
        let before = deleted_rows(self.table, &remove.path, remove.deletion_vector.as_ref())?;
        let after = deleted_rows(self.table, &add.path, add.deletion_vector.as_ref())?;
        let part = FilePart::of_add(self.table, self.definition, add);
        self.take(&part, &RowChoice::Only(&after - &before), Some(ChangeType::Delete))?;
        self.take(&part, &RowChoice::Only(&before - &after), Some(ChangeType::Insert))
    }

    fn read_removed(&mut self, remove: &Remove) -> Result<(), ReadBackError> {
        let partition_values = match &remove.partition_values {
            Some(values) => values.clone(),
            None if self.definition.partition_columns.is_empty() => Default::default(),
            None => {
                return Err(ReadBackError::Refuses(format!(
                    "the `remove` of `{}` has no partition values",
                    remove.path
                )));
            }
        };
        let deleted = deleted_rows(self.table, &remove.path, remove.deletion_vector.as_ref())?;
        let part = FilePart {
            table: self.table,
            definition: self.definition,
            path: &remove.path,
            partition_values: &partition_values,
            size: remove.size,
        };
        self.take(&part, &RowChoice::AllBut(deleted), Some(ChangeType::Delete))
    }

    /// Without a `change_type`, each row has its own in the file.
    fn take(
        &mut self,
        part: &FilePart,
        choice: &RowChoice,
        change_type: Option<ChangeType>,
    ) -> Result<(), ReadBackError> {
        part.read(choice, &mut |rows| {
            let len = rows.len();
            let change_types = match change_type {
                Some(change_type) => {
                    arrays::repeat(&Value::String(change_type.name().to_owned()), &DataType::String, len)?
                }
                None => rows.hidden(keys::CHANGE_TYPE, &Arrow::Utf8)?.ok_or_else(|| {
                    ReadBackError::Differs(format!("`{}` has no {}", part.path, keys::CHANGE_TYPE))
                })?,
            };
            let mut columns = rows.columns;
            columns.extend([
                change_types,
                arrays::repeat(&Value::Integer(self.version as i64), &DataType::Long, len)?,
                arrays::repeat(&Value::Timestamp(self.time.saturating_mul(1000)), &DataType::Timestamp, len)?,
            ]);
            let matching = self.selection.filter(columns, len)?;
            self.found.add(self.selection.project(&matching)?);
            Ok(())
        })
    }
}
