//! The id and the commit version that row tracking gives each row of a data file.

use std::sync::Arc;

use arrow::array::{Array, ArrayRef, AsArray, Int64Array};
use arrow::datatypes::{DataType as Arrow, Int64Type};

use super::ReadBackError;
use crate::protocol::actions::Add;
use crate::protocol::keys;
use crate::reader::{ChosenRows, SnapshotDefinition};
#[cfg(feature = "live")]
use crate::reader::{FilePart, RowChoice, StoredTable};

/// Each row's id, and the version of its last change.
pub(super) fn columns(
    rows: &ChosenRows,
    definition: &SnapshotDefinition,
    add: &Add,
) -> Result<[ArrayRef; 2], ReadBackError> {
    let (Some(base), Some(version)) = (add.base_row_id, add.default_row_commit_version) else {
        return Err(ReadBackError::Refuses(format!("`{}` has no row ids", add.path)));
    };
    let fresh_ids = rows.positions.iter().map(|position| base.wrapping_add(*position)).collect();
    Ok([
        materialized_or(rows, definition.property(keys::ROW_ID_COLUMN), fresh_ids)?,
        materialized_or(
            rows,
            definition.property(keys::ROW_COMMIT_VERSION_COLUMN),
            vec![version; rows.len()],
        )?,
    ])
}

/// The values of a hidden column where it has them, and elsewhere those given.
fn materialized_or(
    rows: &ChosenRows,
    column: Option<&str>,
    mut values: Vec<i64>,
) -> Result<ArrayRef, ReadBackError> {
    if let Some(name) = column
        && let Some(stored) = rows.hidden(name, &Arrow::Int64)?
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
    FilePart::of_add(table, definition, add).read::<ReadBackError>(
        &RowChoice::live(table, add)?,
        &mut |rows| {
            let [ids, versions] = columns(&rows, definition, add)?;
            let (ids, versions) = (ids.as_primitive::<Int64Type>(), versions.as_primitive::<Int64Type>());
            tracked.extend(ids.values().iter().copied().zip(versions.values().iter().copied()));
            Ok(())
        },
    )?;
    Ok(tracked)
}
