//! The changes of one commit as the log tells them: from change files, or else from the files added and removed.

use arrow::array::{ArrayRef, RecordBatch};
use arrow::datatypes::DataType as Arrow;
use arrow::error::ArrowError;
use foldhash::HashMap;
use roaring::RoaringTreemap;

use super::file_part::{ChosenRows, FilePart, RowChoice, deleted_rows};
use super::{ReadError, SnapshotDefinition, StoredTable};
use crate::diagnostic::Location;
use crate::diagnostic::codes::{data, files};
use crate::protocol::actions::{Action, Add, Cdc, Remove};
use crate::protocol::{DataType, Field, Schema, Value, arrays, keys};

const INSERT: &str = "insert";
const DELETE: &str = "delete";

/// The columns of a table's change feed: the table's own, and three that say how and when a row changed.
pub fn feed_schema(table: &Schema) -> Schema {
    let mut schema = table.clone();
    for (name, data_type) in [
        (keys::CHANGE_TYPE, DataType::String),
        (keys::COMMIT_VERSION, DataType::Long),
        (keys::COMMIT_TIMESTAMP, DataType::Timestamp),
    ] {
        schema.fields.push(Field { nullable: false, ..Field::new(name, data_type) });
    }
    schema
}

/// Reads the changes of one commit, and gives them to `visit` in batches of [`feed_schema`].
pub struct CommitChanges<'a, E> {
    pub table: &'a StoredTable,
    /// How to read the files that the commit brings.
    pub of_added: &'a SnapshotDefinition,
    /// How to read the files that it removes. The schema is the same, but the partition columns may differ.
    pub of_removed: &'a SnapshotDefinition,
    pub version: u64,
    /// The time of the commit, in milliseconds.
    pub time: i64,
    pub visit: &'a mut dyn FnMut(RecordBatch) -> Result<(), E>,
}

impl<E: From<ReadError>> CommitChanges<'_, E> {
    /// Reads the changes that these, the commit's actions, make.
    pub fn read(&mut self, actions: &[Action]) -> Result<(), E> {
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
        let store = &self.table.store;
        let mut added: HashMap<_, usize> =
            adds.iter().zip(0..).map(|(add, index)| (store.identity(&add.path), index)).collect();
        let mut is_new = vec![true; adds.len()];
        for remove in removes {
            match added.remove(&store.identity(&remove.path)) {
                Some(index) => {
                    is_new[index] = false;
                    self.read_change_of_vector(remove, adds[index])?;
                }
                None => self.read_removed(remove)?,
            }
        }
        for (add, is_new) in adds.into_iter().zip(is_new) {
            if is_new {
                let part = FilePart::of_add(self.table, self.of_added, add);
                self.take(&part, &RowChoice::live(self.table, add)?, Some(INSERT))?;
            }
        }
        Ok(())
    }

    fn read_change_file(&mut self, cdc: &Cdc) -> Result<(), E> {
        let part = FilePart {
            table: self.table,
            definition: self.of_added,
            path: &cdc.path,
            partition_values: &cdc.partition_values,
            size: Some(cdc.size),
        };
        self.take(&part, &RowChoice::AllBut(RoaringTreemap::new()), None)
    }

    /// A file that is removed and added again loses the rows that only its new vector has, and regains the
    /// others.
    fn read_change_of_vector(&mut self, remove: &Remove, add: &Add) -> Result<(), E> {
        let before = deleted_rows(self.table, &remove.path, remove.deletion_vector.as_ref())?;
        let after = deleted_rows(self.table, &add.path, add.deletion_vector.as_ref())?;
        let part = FilePart::of_add(self.table, self.of_added, add);
        self.take(&part, &RowChoice::Only(&after - &before), Some(DELETE))?;
        self.take(&part, &RowChoice::Only(&before - &after), Some(INSERT))
    }

    fn read_removed(&mut self, remove: &Remove) -> Result<(), E> {
        let partition_values = match &remove.partition_values {
            Some(values) => values.clone(),
            None if self.of_removed.partition_columns.is_empty() => Default::default(),
            None => {
                let message = "the `remove` of this file has no partition values";
                return Err(
                    ReadError::new(files::PARTITION_KEYS, message, Location::file(&remove.path)).into()
                );
            }
        };
        let deleted = deleted_rows(self.table, &remove.path, remove.deletion_vector.as_ref())?;
        let part = FilePart {
            table: self.table,
            definition: self.of_removed,
            path: &remove.path,
            partition_values: &partition_values,
            size: remove.size,
        };
        self.take(&part, &RowChoice::AllBut(deleted), Some(DELETE))
    }

    /// Without a `change_type`, each row has its own in the file.
    fn take(&mut self, part: &FilePart, choice: &RowChoice, change_type: Option<&str>) -> Result<(), E> {
        part.read(choice, &mut |rows| {
            let change_types = match change_type {
                Some(name) => arrays::repeat(&Value::String(name.to_owned()), &DataType::String, rows.len())
                    .map_err(|cause| part.unreadable(&cause))?,
                None => stored_change_types(part, &rows)?,
            };
            let batch = self.batch(rows, change_types).map_err(|cause| part.unreadable(&cause))?;
            (self.visit)(batch)
        })
    }

    fn batch(&self, rows: ChosenRows, change_types: ArrayRef) -> Result<RecordBatch, ArrowError> {
        let len = rows.len();
        let mut columns = rows.columns;
        columns.extend([
            change_types,
            arrays::repeat(&Value::Integer(self.version as i64), &DataType::Long, len)?,
            arrays::repeat(&Value::Timestamp(self.time.saturating_mul(1000)), &DataType::Timestamp, len)?,
        ]);
        RecordBatch::try_new(feed_schema(&self.of_added.schema).to_arrow(), columns)
    }
}

fn stored_change_types(part: &FilePart, rows: &ChosenRows) -> Result<ArrayRef, ReadError> {
    match rows.hidden(keys::CHANGE_TYPE, &Arrow::Utf8).map_err(|cause| part.unreadable(&cause))? {
        Some(change_types) if change_types.null_count() == 0 => Ok(change_types),
        _ => {
            let message = format!("a row of this change file has no {}", keys::CHANGE_TYPE);
            Err(ReadError::new(data::BAD_CHANGE_TYPE, message, Location::file(part.path)))
        }
    }
}
