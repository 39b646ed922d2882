//! Logical files: rows, a partition, and the positions deleted since. No bytes and no paths.

use std::sync::Arc;

use roaring::RoaringBitmap;

use super::Definition;
use super::definition::same_type;
use super::rows::{BuildError, LazyRows, OutputColumn, evolve};
use crate::protocol::{DataType, Value, arrays};

/// A file's number in its table, in the order that files were made.
pub type FileId = usize;

#[derive(Debug)]
pub struct DataFile {
    pub id: FileId,
    /// The columns of `definition`, partition columns included, then the `extra` ones.
    pub rows: LazyRows,
    pub definition: Arc<Definition>,
    pub partition: Vec<Value>,
    pub extra: Extra,
    pub clustered: bool,
}

/// Columns that a file has beyond the table's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extra {
    None,
    /// The stable row id and row commit version of rows that came from another file.
    RowTracking,
    /// `_change_type`, in a change file.
    ChangeType,
}

#[derive(Debug)]
pub struct Vector {
    /// Its number in the table.
    pub id: usize,
    /// The positions that are left.
    pub kept: Arc<RoaringBitmap>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RowIds {
    pub base: i64,
    pub commit_version: u64,
}

/// A data file as one version of the table has it.
#[derive(Clone, Debug)]
pub struct LiveFile {
    pub file: Arc<DataFile>,
    pub vector: Option<Arc<Vector>>,
    pub row_ids: Option<RowIds>,
}

impl DataFile {
    /// How to make `definition`'s columns of this file's.
    pub fn outputs(&self, definition: &Definition) -> Vec<OutputColumn> {
        evolution(&self.definition, definition)
    }

    /// The partition values in `definition`'s types, which may have been widened.
    pub fn partition_in(&self, definition: &Definition) -> Result<Vec<Value>, BuildError> {
        let columns = self.definition.partition_by.iter().zip(&definition.partition_by);
        let widened = |(value, (old, new)): (&Value, (&usize, &usize))| {
            let (from, to) =
                (&self.definition.schema.fields[*old].data_type, &definition.schema.fields[*new].data_type);
            if from == to {
                return Ok(value.clone());
            }
            Ok(arrays::value_at(
                &evolve(&arrays::from_values(&[value], from)?, from, to, &to.to_arrow())?,
                0,
                to,
            ))
        };
        self.partition.iter().zip(columns).map(widened).collect()
    }
}

/// How to make the columns of `to` from rows written under `from`.
pub fn evolution(from: &Definition, to: &Definition) -> Vec<OutputColumn> {
    if to.has_columns_of(from) {
        return (0..to.width()).map(OutputColumn::Column).collect();
    }
    let old_positions: foldhash::HashMap<&str, usize> = from.stored.names().zip(0..).collect();
    let output = |(stored, logical): (&crate::protocol::Field, &crate::protocol::Field)| {
        let Some(&old) = old_positions.get(stored.name.as_str()) else {
            return OutputColumn::Constant(Value::Null, logical.data_type.clone());
        };
        let old_stored = &from.stored.fields[old].data_type;
        if same_type(old_stored, &stored.data_type)
            && same_type(&from.schema.fields[old].data_type, &logical.data_type)
        {
            return OutputColumn::Column(old);
        }
        OutputColumn::Evolved(
            old,
            Box::new([old_stored, &stored.data_type, &logical.data_type].map(Clone::clone)),
        )
    };
    to.stored.fields.iter().zip(&to.schema.fields).map(output).collect()
}

impl LiveFile {
    /// Every row that is physically in the file, in `definition`'s columns.
    /// With `tracking`, its stable row id and row commit version follow.
    pub fn physical_rows(&self, definition: &Definition, tracking: bool) -> LazyRows {
        let mut outputs = self.file.outputs(definition);
        if tracking {
            let fresh = match self.row_ids {
                Some(ids) => [
                    OutputColumn::Counter { start: ids.base, step: 1 },
                    OutputColumn::Counter { start: ids.commit_version as i64, step: 0 },
                ],
                None => [(); 2].map(|()| OutputColumn::Constant(Value::Null, DataType::Long)),
            };
            let stable = |(fresh, column)| match self.file.extra {
                Extra::RowTracking => OutputColumn::Coalesced(column, Box::new(fresh)),
                _ => fresh,
            };
            outputs.extend(fresh.into_iter().zip(self.file.definition.width()..).map(stable));
        }
        self.file.rows.derived(outputs)
    }

    /// As [`Self::physical_rows`], less the deleted ones.
    pub fn rows(&self, definition: &Definition, tracking: bool) -> LazyRows {
        let rows = self.physical_rows(definition, tracking);
        self.vector.as_ref().map_or_else(|| rows.clone(), |vector| rows.masked(vector.kept.clone()))
    }

    pub fn kept(&self) -> Arc<RoaringBitmap> {
        self.vector.as_ref().map_or_else(|| Arc::new(self.all_positions()), |vector| vector.kept.clone())
    }

    pub fn deleted(&self) -> RoaringBitmap {
        self.all_positions() - self.kept().as_ref()
    }

    fn all_positions(&self) -> RoaringBitmap {
        let mut all = RoaringBitmap::new();
        all.insert_range(0..self.file.rows.len());
        all
    }

    /// What the log identifies it by: the file and its vector.
    pub fn key(&self) -> (FileId, Option<usize>) {
        (self.file.id, self.vector.as_ref().map(|vector| vector.id))
    }
}
