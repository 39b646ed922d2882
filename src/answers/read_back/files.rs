//! Chosen rows of one data or change file, with the hidden columns that a plain scan leaves out.

use std::sync::Arc;

use arrow::array::{Array, ArrayRef, AsArray, Int64Array, RecordBatch};
use arrow::compute::{cast, filter_record_batch, not};
use arrow::datatypes::{DataType as Arrow, Int64Type};
use roaring::RoaringTreemap;

use super::ReadBackError;
use crate::diagnostic::Location;
use crate::protocol::actions::{Add, PartitionValues};
use crate::protocol::keys;
use crate::protocol::vector::VectorDescriptor;
use crate::reader::{SnapshotDefinition, StoredTable, columns, live_rows, open_data_file, vectors};

/// Rows of a file, by position.
pub(super) enum RowChoice {
    AllBut(RoaringTreemap),
    Only(RoaringTreemap),
}

impl RowChoice {
    /// The rows that a file's deletion vector leaves.
    pub fn live(table: &StoredTable, add: &Add) -> Result<Self, ReadBackError> {
        Ok(Self::AllBut(deleted_rows(table, &add.path, add.deletion_vector.as_ref())?))
    }
}

/// The positions in a file's deletion vector; none if it has no vector.
pub(super) fn deleted_rows(
    table: &StoredTable,
    path: &str,
    vector: Option<&VectorDescriptor>,
) -> Result<RoaringTreemap, ReadBackError> {
    match vector {
        Some(vector) => Ok(vectors::load(&table.store, vector, &Location::file(path))?),
        None => Ok(RoaringTreemap::new()),
    }
}

/// A file as an action names it, to be read under a definition.
pub(super) struct FilePart<'a> {
    pub table: &'a StoredTable,
    pub definition: &'a SnapshotDefinition,
    pub path: &'a str,
    pub partition_values: &'a PartitionValues,
    /// The size that the action states, if it does.
    pub size: Option<i64>,
}

/// One batch of the chosen rows.
pub(super) struct ChosenRows {
    /// The table's columns.
    pub columns: Vec<ArrayRef>,
    /// Deleted rows included.
    pub rows_in_file: u64,
    /// The columns as the file has them.
    stored: RecordBatch,
    positions: Vec<i64>,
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
    pub fn read(
        &self,
        choice: &RowChoice,
        visit: &mut dyn FnMut(ChosenRows) -> Result<(), ReadBackError>,
    ) -> Result<(), ReadBackError> {
        let file = open_data_file(&self.table.store, self.path)?;
        let at = file.object.location();
        let (RowChoice::AllBut(listed) | RowChoice::Only(listed)) = choice;
        vectors::check_range(listed, file.rows(), &at)?;
        // Readers find the footer by the size in the log.
        if let Some(size) = self.size.filter(|size| *size as u64 != file.object.size) {
            let cause = format!("`{}` has {} bytes, and the log says {size}", self.path, file.object.size);
            return Err(ReadBackError::Refuses(cause));
        }
        let mut first_row = 0;
        for batch in file.batches() {
            let batch = batch?;
            let mut mask = live_rows(listed, first_row, batch.num_rows());
            if matches!(choice, RowChoice::Only(_)) {
                mask = not(&mask)?;
            }
            let positions = mask.values().set_indices().map(|row| first_row as i64 + row as i64).collect();
            first_row += batch.num_rows() as u64;
            let stored = filter_record_batch(&batch, &mask)?;
            let columns =
                columns::conform(&stored, self.definition, self.partition_values, &at)?.columns().to_vec();
            visit(ChosenRows { columns, rows_in_file: file.rows(), stored, positions })?;
        }
        Ok(())
    }
}

impl ChosenRows {
    /// Counts the chosen rows of this batch.
    pub fn len(&self) -> usize {
        self.positions.len()
    }

    /// A column that the file has, and the schema does not.
    pub fn hidden(&self, name: &str, data_type: &Arrow) -> Result<Option<ArrayRef>, ReadBackError> {
        Ok(self.stored.column_by_name(name).map(|column| cast(column, data_type)).transpose()?)
    }

    /// Each row's id, and the version of its last change.
    pub fn row_tracking(
        &self,
        definition: &SnapshotDefinition,
        add: &Add,
    ) -> Result<[ArrayRef; 2], ReadBackError> {
        let (Some(base), Some(version)) = (add.base_row_id, add.default_row_commit_version) else {
            return Err(ReadBackError::Refuses(format!("`{}` has no row ids", add.path)));
        };
        let fresh_ids = self.positions.iter().map(|position| base.wrapping_add(*position)).collect();
        Ok([
            self.materialized_or(definition.property(keys::ROW_ID_COLUMN), fresh_ids)?,
            self.materialized_or(
                definition.property(keys::ROW_COMMIT_VERSION_COLUMN),
                vec![version; self.len()],
            )?,
        ])
    }

    /// The values of a hidden column where it has them, and elsewhere those given.
    fn materialized_or(&self, column: Option<&str>, mut values: Vec<i64>) -> Result<ArrayRef, ReadBackError> {
        if let Some(name) = column
            && let Some(stored) = self.hidden(name, &Arrow::Int64)?
        {
            let stored = stored.as_primitive::<Int64Type>();
            for (row, value) in values.iter_mut().enumerate() {
                if stored.is_valid(row) {
                    *value = stored.value(row);
                }
            }
        }
        Ok(Arc::new(Int64Array::from(values)))
    }
}

/// The id and the commit version of each live row of a data file, or why the table does not give them.
/// The outer error is the machine's.
#[cfg(feature = "live")]
pub fn tracked_rows(
    table: &StoredTable,
    definition: &SnapshotDefinition,
    add: &Add,
) -> crate::error::Result<Result<Vec<(i64, i64)>, String>> {
    match read_tracked_rows(table, definition, add) {
        Ok(tracked) => Ok(Ok(tracked)),
        Err(ReadBackError::Refuses(cause) | ReadBackError::Differs(cause)) => Ok(Err(cause)),
        Err(ReadBackError::Machine(error)) => Err(error),
    }
}

#[cfg(feature = "live")]
fn read_tracked_rows(
    table: &StoredTable,
    definition: &SnapshotDefinition,
    add: &Add,
) -> Result<Vec<(i64, i64)>, ReadBackError> {
    let mut tracked = Vec::new();
    FilePart::of_add(table, definition, add).read(&RowChoice::live(table, add)?, &mut |rows| {
        let [ids, versions] = rows.row_tracking(definition, add)?;
        let (ids, versions) = (ids.as_primitive::<Int64Type>(), versions.as_primitive::<Int64Type>());
        tracked.extend(ids.values().iter().copied().zip(versions.values().iter().copied()));
        Ok(())
    })?;
    Ok(tracked)
}
