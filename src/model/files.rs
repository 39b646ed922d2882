//! Logical files. Each has rows, a partition, and the positions deleted since, but no bytes and no path.

use std::sync::Arc;

use roaring::RoaringBitmap;

use super::definition::same_type;
use super::rows::{LazyRows, OutputColumn, TypeEvolution, all_positions, evolve};
use super::{BuildError, Definition};
use crate::protocol::{DataType, Value, arrays};

/// A file's number in its table, in the order in which files were made.
pub type FileId = usize;

/// A data file or a change file. It never changes once it is made.
#[derive(Debug)]
pub struct DataFile {
    pub id: FileId,
    /// The rows have the columns of `definition`, partition columns included, and then the `extra` ones.
    pub rows: LazyRows,
    /// The definition that the file was written under.
    pub definition: Arc<Definition>,
    /// The value of each partition column.
    pub partition: Vec<Value>,
    pub extra: Extra,
    /// Whether `optimize` wrote the file while the table had clustering columns.
    pub clustered: bool,
}

/// The columns that a file has beyond the table's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extra {
    None,
    /// The stable row id and row commit version of rows that came from another file.
    RowTracking,
    /// `_change_type`, in a change file.
    ChangeType,
}

/// A deletion vector, held as the rows that it does not delete.
#[derive(Debug)]
pub struct LogicalVector {
    /// Its number in the table.
    pub id: usize,
    /// The positions that are left.
    pub kept: Arc<RoaringBitmap>,
}

/// The `baseRowId` and `defaultRowCommitVersion` of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RowIds {
    pub base: i64,
    pub commit_version: u64,
}

/// A data file as one version of the table has it.
#[derive(Clone, Debug)]
pub struct LiveFile {
    pub file: Arc<DataFile>,
    pub vector: Option<Arc<LogicalVector>>,
    pub row_ids: Option<RowIds>,
}

impl DataFile {
    /// Says how to compute the columns of `definition` from this file's.
    pub fn outputs(&self, definition: &Definition) -> Vec<OutputColumn> {
        evolution(&self.definition, definition)
    }

    /// Gives the partition values in the types of `definition`, which may have been widened since.
    pub fn partition_in(&self, definition: &Definition) -> Result<Vec<Value>, BuildError> {
        let fields = self.definition.partition_fields().zip(definition.partition_fields());
        let mut values = Vec::with_capacity(self.partition.len());
        for (value, (old, new)) in self.partition.iter().zip(fields) {
            values.push(widen(value, &old.data_type, &new.data_type)?);
        }
        Ok(values)
    }
}

fn widen(value: &Value, from: &DataType, to: &DataType) -> Result<Value, BuildError> {
    if from == to {
        return Ok(value.clone());
    }
    let narrow = arrays::from_values(&[value], from)?;
    let wide = evolve(&narrow, from, to, &to.to_arrow())?;
    Ok(arrays::value_at(&wide, 0, to))
}

/// Says how to compute the columns of `to` from rows that were written under `from`.
pub fn evolution(from: &Definition, to: &Definition) -> Vec<OutputColumn> {
    if to.has_columns_of(from) {
        return OutputColumn::copies(to.width());
    }
    let old_columns: foldhash::HashMap<&str, usize> = from.stored.names().zip(0..).collect();
    let mut outputs = Vec::with_capacity(to.width());
    for (stored, display) in to.stored.fields.iter().zip(&to.schema.fields) {
        let Some(&old_column) = old_columns.get(stored.name.as_str()) else {
            outputs.push(OutputColumn::Constant(Value::Null, display.data_type.clone()));
            continue;
        };
        let old_stored = &from.stored.fields[old_column].data_type;
        let old_display = &from.schema.fields[old_column].data_type;
        if same_type(old_stored, &stored.data_type) && same_type(old_display, &display.data_type) {
            outputs.push(OutputColumn::Column(old_column));
        } else {
            let types = TypeEvolution {
                old_stored: old_stored.clone(),
                new_stored: stored.data_type.clone(),
                new_display: display.data_type.clone(),
            };
            outputs.push(OutputColumn::Evolved(old_column, Box::new(types)));
        }
    }
    outputs
}

impl LiveFile {
    /// Gives every row that is physically in the file, in the columns of `definition`.
    /// With `tracking`, each row's stable row id and row commit version follow those.
    pub fn physical_rows(&self, definition: &Definition, tracking: bool) -> LazyRows {
        let mut outputs = self.file.outputs(definition);
        if tracking {
            outputs.extend(self.row_tracking_columns());
        }
        self.file.rows.derived(outputs)
    }

    /// Says how to compute the stable row id and the stable row commit version.
    fn row_tracking_columns(&self) -> [OutputColumn; 2] {
        let [fresh_id, fresh_version] = match self.row_ids {
            Some(ids) => [
                OutputColumn::Counter { start: ids.base, step: 1 },
                OutputColumn::Counter { start: ids.commit_version as i64, step: 0 },
            ],
            None => [OutputColumn::null_long(), OutputColumn::null_long()],
        };
        if self.file.extra != Extra::RowTracking {
            return [fresh_id, fresh_version];
        }
        // A value that is materialized in the file goes before the fresh one.
        let id_column = self.file.definition.width();
        [
            OutputColumn::Coalesced(id_column, Box::new(fresh_id)),
            OutputColumn::Coalesced(id_column + 1, Box::new(fresh_version)),
        ]
    }

    /// Gives those of the [`Self::physical_rows`] that the deletion vector leaves.
    pub fn rows(&self, definition: &Definition, tracking: bool) -> LazyRows {
        let rows = self.physical_rows(definition, tracking);
        match &self.vector {
            Some(vector) => rows.masked(vector.kept.clone()),
            None => rows,
        }
    }

    /// Counts the rows that are not deleted.
    pub fn row_count(&self) -> u64 {
        self.vector.as_ref().map_or(self.file.rows.len().into(), |vector| vector.kept.len())
    }

    /// The positions of the rows that are not deleted.
    pub fn kept(&self) -> Arc<RoaringBitmap> {
        match &self.vector {
            Some(vector) => vector.kept.clone(),
            None => Arc::new(all_positions(self.file.rows.len())),
        }
    }

    /// The positions of the rows that the deletion vector deletes.
    pub fn deleted(&self) -> RoaringBitmap {
        all_positions(self.file.rows.len()) - self.kept().as_ref()
    }

    /// The numbers of the file and of its deletion vector, which together identify it in the log.
    pub fn key(&self) -> (FileId, Option<usize>) {
        (self.file.id, self.vector.as_ref().map(|vector| vector.id))
    }
}
