//! Copies the column chunks of large data files into an expected file, which saves encoding their rows twice.

use std::fs::File;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use parquet::arrow::arrow_writer::ArrowColumnChunk;
use parquet::column::writer::ColumnCloseResult;
use parquet::errors::ParquetError;
use parquet::file::metadata::{ParquetMetaData, RowGroupMetaData};
use rayon::prelude::*;

use super::wide::Strand;
use super::{ParquetLayout, ParquetWriter, cannot_write, described_as};
use crate::error::OnPath;
use crate::model::BuildError;
use crate::model::rows::LazyRows;

/// Only a few columns of a copied row group are encoded, so each core can hold several.
const ROW_GROUPS_PER_CORE: usize = 4;

/// A data file whose column chunks can be copied into another file of the same rows.
#[derive(Debug)]
pub struct ReusableFile {
    /// The file's place on disk.
    pub path: PathBuf,
    pub metadata: ParquetMetaData,
    pub layout: Arc<ParquetLayout>,
}

/// One row group that is to be copied.
struct CopiedRowGroup<'a> {
    file: &'a ReusableFile,
    metadata: &'a RowGroupMetaData,
    /// The rows of the whole file, of which this row group holds `range`.
    rows: &'a LazyRows,
    range: Range<u32>,
}

impl ParquetWriter<'_> {
    /// Appends the rows of data files by copying their column chunks. Only the columns that a file lacks,
    /// such as partition columns, are encoded.
    pub(super) fn append_copies(&mut self, files: &[(&LazyRows, &ReusableFile)]) -> Result<(), BuildError> {
        let (layout, path) = (self.layout, self.path.clone());
        for wave in row_groups_of(files).chunks(ROW_GROUPS_PER_CORE * rayon::current_num_threads()) {
            let encoded: Vec<_> =
                wave.par_iter().map(|group| encode_missing_columns(layout, group, &path)).collect();
            for (group, missing) in wave.iter().zip(encoded) {
                let source = File::open(&group.file.path).on_path("read", &group.file.path)?;
                self.copy_row_group(&source, group, missing?).map_err(|error| cannot_write(&path, error))?;
            }
        }
        Ok(())
    }

    /// Writes one row group. `missing` has the chunks, in order, of the columns that `source` lacks.
    fn copy_row_group(
        &mut self,
        source: &File,
        group: &CopiedRowGroup,
        missing: Vec<ArrowColumnChunk>,
    ) -> Result<(), ParquetError> {
        let (ours, theirs) = (self.layout, &group.file.layout);
        let mut missing = missing.into_iter();
        let mut row_group = self.writer.next_row_group()?;
        let their_columns = columns_by_source(theirs);
        for (column, leaves) in ours.sources.iter().zip(&ours.leaves) {
            let Some(&their_column) = their_columns.get(column) else {
                for (leaf, chunk) in leaves.clone().zip(&mut missing) {
                    ours.append_chunk(chunk, leaf, &mut row_group)?;
                }
                continue;
            };
            let their_chunks = &group.metadata.columns()[theirs.leaves[their_column].clone()];
            for (leaf, chunk) in leaves.clone().zip(their_chunks) {
                let copy = ColumnCloseResult {
                    bytes_written: chunk.compressed_size() as u64,
                    rows_written: group.metadata.num_rows() as u64,
                    metadata: described_as(chunk, ours.declared.column(leaf))?,
                    bloom_filter: None,
                    column_index: None,
                    offset_index: None,
                };
                row_group.append_column(source, copy)?;
            }
        }
        row_group.close()?;
        Ok(())
    }
}

fn row_groups_of<'a>(files: &[(&'a LazyRows, &'a ReusableFile)]) -> Vec<CopiedRowGroup<'a>> {
    let mut groups = Vec::new();
    for &(rows, file) in files {
        let mut start = 0;
        for metadata in file.metadata.row_groups() {
            let end = start + metadata.num_rows() as u32;
            groups.push(CopiedRowGroup { file, metadata, rows, range: start..end });
            start = end;
        }
    }
    groups
}

/// Gives the position in the file of each column of the rows that it has.
fn columns_by_source(layout: &ParquetLayout) -> foldhash::HashMap<usize, usize> {
    layout.sources.iter().copied().zip(0..).collect()
}

fn encode_missing_columns(
    layout: &ParquetLayout,
    group: &CopiedRowGroup,
    path: &Path,
) -> Result<Vec<ArrowColumnChunk>, BuildError> {
    let their_columns = columns_by_source(&group.file.layout);
    let mut chunks = Vec::new();
    for (column, source) in layout.sources.iter().enumerate() {
        if !their_columns.contains_key(source) {
            let batches = group.rows.batches(group.range.clone(), &[*source]);
            let arrays = batches.map(|batch| layout.convert(column, &batch?.columns));
            let strand = Strand::whole(column);
            chunks.extend(
                strand
                    .encode(layout, &layout.properties, arrays, |error| cannot_write(path, error).into())?,
            );
        }
    }
    Ok(chunks)
}
