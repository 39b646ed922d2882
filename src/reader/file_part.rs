//! Chosen rows of one data or change file, with the hidden columns that a plain scan leaves out.

use arrow::array::{ArrayRef, RecordBatch};
use arrow::compute::{cast, filter_record_batch, not};
use arrow::datatypes::DataType as Arrow;
use arrow::error::ArrowError;
use roaring::RoaringTreemap;

use super::{ReadError, SnapshotDefinition, StoredTable, columns, live_rows, open_data_file, vectors};
use crate::diagnostic::Location;
use crate::diagnostic::codes::data;
use crate::protocol::actions::{Add, PartitionValues};
use crate::protocol::vector::VectorDescriptor;

/// Rows of a file, by position.
pub enum RowChoice {
    AllBut(RoaringTreemap),
    Only(RoaringTreemap),
}

impl RowChoice {
    /// The rows that a file's deletion vector leaves.
    pub fn live(table: &StoredTable, add: &Add) -> Result<Self, ReadError> {
        Ok(Self::AllBut(deleted_rows(table, &add.path, add.deletion_vector.as_ref())?))
    }
}

/// The positions in a file's deletion vector; none if it has no vector.
pub(super) fn deleted_rows(
    table: &StoredTable,
    path: &str,
    vector: Option<&VectorDescriptor>,
) -> Result<RoaringTreemap, ReadError> {
    match vector {
        Some(vector) => vectors::load(&table.store, vector, &Location::file(path)),
        None => Ok(RoaringTreemap::new()),
    }
}

/// A file as an action names it, to be read under a definition.
pub struct FilePart<'a> {
    pub table: &'a StoredTable,
    pub definition: &'a SnapshotDefinition,
    pub path: &'a str,
    pub partition_values: &'a PartitionValues,
    /// The size that the action states, if it does.
    pub size: Option<i64>,
}

/// One batch of the chosen rows.
pub struct ChosenRows {
    /// The table's columns.
    pub columns: Vec<ArrayRef>,
    /// Deleted rows included.
    pub rows_in_file: u64,
    /// Where each row is in the file.
    pub positions: Vec<i64>,
    /// The columns as the file has them.
    stored: RecordBatch,
}

impl<'a> FilePart<'a> {
    /// Prepares to read the data file that an `add` names.
    pub fn of_add(table: &'a StoredTable, definition: &'a SnapshotDefinition, add: &'a Add) -> Self {
        Self {
            table,
            definition,
            path: &add.path,
            partition_values: &add.partition_values,
            size: Some(add.size),
        }
    }

    /// Gives `visit` the chosen rows, batch by batch.
    pub fn read<E: From<ReadError>>(
        &self,
        choice: &RowChoice,
        visit: &mut dyn FnMut(ChosenRows) -> Result<(), E>,
    ) -> Result<(), E> {
        let file = open_data_file(&self.table.store, self.path)?;
        let at = file.object.location();
        let (RowChoice::AllBut(listed) | RowChoice::Only(listed)) = choice;
        vectors::check_range(listed, file.rows(), &at)?;
        // Readers find the footer by the size in the log.
        if let Some(size) = self.size.filter(|size| *size as u64 != file.object.size) {
            let cause = format!("the file has {} bytes, and the log says {size}", file.object.size);
            return Err(ReadError::new(data::WRONG_SIZE, cause, at).into());
        }
        let mut first_row = 0;
        for batch in file.batches() {
            let batch = batch?;
            let mut mask = live_rows(listed, first_row, batch.num_rows());
            if matches!(choice, RowChoice::Only(_)) {
                mask = not(&mask).map_err(|cause| self.unreadable(&cause))?;
            }
            let positions = mask.values().set_indices().map(|row| first_row as i64 + row as i64).collect();
            first_row += batch.num_rows() as u64;
            let stored = filter_record_batch(&batch, &mask).map_err(|cause| self.unreadable(&cause))?;
            let columns =
                columns::conform(&stored, self.definition, self.partition_values, &at)?.columns().to_vec();
            visit(ChosenRows { columns, rows_in_file: file.rows(), stored, positions })?;
        }
        Ok(())
    }

    /// The error for rows of this file that Arrow cannot work with.
    pub(super) fn unreadable(&self, cause: &ArrowError) -> ReadError {
        ReadError::new(data::UNREADABLE_FILE, cause.to_string(), Location::file(self.path))
    }
}

impl ChosenRows {
    /// Counts the chosen rows of this batch.
    pub fn len(&self) -> usize {
        self.positions.len()
    }

    /// A column that the file has, and the schema does not.
    pub fn hidden(&self, name: &str, data_type: &Arrow) -> Result<Option<ArrayRef>, ArrowError> {
        self.stored.column_by_name(name).map(|column| cast(column, data_type)).transpose()
    }
}
