//! Finds the rows that an operation touches, file by file.

use std::sync::Arc;

use rayon::prelude::*;
use roaring::RoaringBitmap;

use crate::expr::{Demand, Expr};
use crate::model::rows::{Batch, Formula, LazyRows, select};
use crate::model::{BuildError, Definition, LiveFile, Model};
use crate::protocol::{Value, arrays};

/// Fewer files with fewer rows than these are searched on one thread, which is quicker for them.
const FEW_FILES: usize = 64;
const FEW_ROWS: u64 = 10_000;

/// The rows of one file that an operation touches.
pub struct FileMatch {
    pub live: LiveFile,
    /// These are physical positions, so they count deleted rows too.
    pub positions: Arc<RoaringBitmap>,
    /// In a `merge`, the position of the source row that each of the rows matches. Otherwise it is empty.
    pub partners: Vec<u32>,
}

/// The rows of one batch that an operation touches.
#[derive(Default)]
pub struct BatchMatch {
    /// These count from the start of the batch, and ascend.
    pub rows: Vec<usize>,
    /// See [`FileMatch::partners`].
    pub partners: Vec<u32>,
}

impl Model<'_> {
    /// Shows the `wanted` columns of the live rows of some files to `find`, and gives those in which it finds any.
    pub(super) fn search(
        &self,
        files: &[LiveFile],
        wanted: &[usize],
        find: impl Fn(&Batch) -> Result<BatchMatch, BuildError> + Sync,
    ) -> Result<Vec<FileMatch>, BuildError> {
        let definition = &self.state.definition;
        let rows: u64 = files.iter().map(|live| u64::from(live.file.rows.len())).sum();
        // All results are collected, so that the mistake reported is the first file's, whichever thread is first.
        let results: Vec<_> = if files.len() < FEW_FILES && rows < FEW_ROWS {
            files.iter().map(|live| search_file(live, definition, wanted, &find)).collect()
        } else {
            files.par_iter().map(|live| search_file(live, definition, wanted, &find)).collect()
        };
        let mut matches = Vec::new();
        for result in results {
            matches.extend(result?);
        }
        Ok(matches)
    }

    /// Finds the rows of which the condition is true.
    pub(super) fn rows_where(&mut self, condition: &Formula) -> Result<Vec<FileMatch>, BuildError> {
        let files = self.files_that_may_match(condition);
        self.search(&files, condition.expr.inputs(), |batch| {
            let matches = condition.matches(&batch.columns, batch.len)?;
            Ok(BatchMatch { rows: matches.values().set_indices().collect(), partners: Vec::new() })
        })
    }

    /// Gives the live files, less some in which the condition is sure to be true of no row and to fail on none.
    pub(super) fn files_that_may_match(&mut self, condition: &Formula) -> Vec<LiveFile> {
        self.files_that_may_meet(0, |search| Some(search.demand_of(&condition.expr)))
    }

    /// Gives the live files of the partitions that some files are in, and perhaps others.
    pub(super) fn files_that_may_share_partitions(
        &mut self,
        files: &[LiveFile],
    ) -> Result<Vec<LiveFile>, BuildError> {
        let definition = self.state.definition.clone();
        let mut partitions = Vec::with_capacity(files.len());
        for live in files {
            partitions.push(live.file.partition_in(&definition)?);
        }
        let mut columns = Vec::new();
        for (position, field) in definition.partition_fields().enumerate() {
            let values: Vec<&Value> = partitions.iter().map(|partition| &partition[position]).collect();
            columns.push(arrays::from_values(&values, &field.data_type)?);
        }
        let found = self.files_that_may_meet(0, |search| {
            let mut demands = Vec::new();
            for (column, values) in definition.partition_by.iter().zip(&columns) {
                if let Some(index) = search.index_of(&Expr::column(&definition.schema, *column).ok()?) {
                    demands.push(Demand::one_of(index, values).ok()?);
                }
            }
            Some(Demand::All(demands))
        });
        Ok(self.files.and_those_without_rows(found))
    }

    /// Gives the matched rows as they are, with their row ids where those are tracked.
    pub(super) fn rows_of(&self, matched: &FileMatch) -> LazyRows {
        matched
            .live
            .physical_rows(&self.state.definition, self.tracks_rows())
            .masked(matched.positions.clone())
    }
}

/// Finds every live row of some files, as an operation without a condition does.
pub fn every_row_of(files: Vec<LiveFile>) -> Vec<FileMatch> {
    let mut matches = Vec::new();
    for live in files {
        let positions = live.kept();
        if !positions.is_empty() {
            matches.push(FileMatch { live, positions, partners: Vec::new() });
        }
    }
    matches
}

fn search_file(
    live: &LiveFile,
    definition: &Definition,
    wanted: &[usize],
    find: &(impl Fn(&Batch) -> Result<BatchMatch, BuildError> + Sync),
) -> Result<Option<FileMatch>, BuildError> {
    let mut positions = RoaringBitmap::new();
    let mut partners = Vec::new();
    live.rows(definition, false).scan(
        wanted,
        |batch| {
            let found = find(&batch)?;
            Ok((physical_positions(live, batch.start, &found.rows), found.partners))
        },
        |(more_positions, more_partners)| {
            positions.extend(more_positions);
            partners.extend(more_partners);
            Ok(())
        },
    )?;
    if positions.is_empty() {
        return Ok(None);
    }
    Ok(Some(FileMatch { live: live.clone(), positions: Arc::new(positions), partners }))
}

/// Finds where some rows of a batch are in their file. The batch has only rows that are not deleted.
fn physical_positions(live: &LiveFile, batch_start: u32, rows: &[usize]) -> Vec<u32> {
    let ranks: Vec<u32> = rows.iter().map(|row| batch_start + *row as u32).collect();
    match &live.vector {
        Some(vector) => select(&vector.kept, &ranks),
        None => ranks,
    }
}
