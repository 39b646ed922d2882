//! Encodes rows as a Parquet file, a row group at a time, in any of the layouts that real writers use.

mod calendar;
mod conversion;
mod copy;
mod fields;
mod layout;
mod sample;
mod schema;
mod shred;
mod style;
mod wide;

use std::ops::Range;
use std::path::{Path, PathBuf};

use parquet::arrow::arrow_writer::{ArrowColumnChunk, ArrowRowGroupWriterFactory, compute_leaves};
use parquet::errors::ParquetError;
use parquet::file::metadata::{ColumnChunkMetaData, ParquetMetaData};
use parquet::file::writer::{SerializedFileWriter, SerializedRowGroupWriter};
use parquet::schema::types::ColumnDescPtr;
use rayon::prelude::*;

#[cfg(feature = "cli")]
pub use calendar::SKIPPED_DAYS;
pub use calendar::hybrid_moves;
pub use copy::ReusableFile;
pub use fields::SHRED_AS;
pub use layout::{LayoutColumn, ParquetLayout};
pub use sample::EncodingPlan;
pub use shred::shredded_type;
pub use style::ParquetStyle;

use super::folder::FileStream;
use crate::error::{Error, ErrorKind};
use crate::model::BuildError;
use crate::model::rows::{BATCH_ROWS, Batch, LazyRows};

/// Sees every batch of a row group as it is encoded, so that statistics need no second pass over the rows.
pub trait BatchObserver: Send {
    /// Takes in the next batch.
    fn observe(&mut self, batch: &Batch) -> Result<(), BuildError>;
}

/// The observer for a file that has no statistics.
struct NoObserver;

impl BatchObserver for NoObserver {
    fn observe(&mut self, _: &Batch) -> Result<(), BuildError> {
        Ok(())
    }
}

/// Writes a whole Parquet file: first the rows that can be copied from data files, and then `rows`.
pub fn write_rows(
    stream: &mut FileStream,
    layout: &ParquetLayout,
    copied: &[(&LazyRows, &ReusableFile)],
    rows: &LazyRows,
) -> Result<(), BuildError> {
    let mut writer = ParquetWriter::start(stream, layout)?;
    writer.append_copies(copied)?;
    writer.append(rows, &EncodingPlan::choose(rows, layout)?, || NoObserver)?;
    writer.finish()?;
    Ok(())
}

/// A Parquet file that is being written.
pub struct ParquetWriter<'a> {
    layout: &'a ParquetLayout,
    path: PathBuf,
    writer: SerializedFileWriter<&'a mut FileStream>,
}

impl<'a> ParquetWriter<'a> {
    /// Starts a file that has no row groups yet.
    pub fn start(stream: &'a mut FileStream, layout: &'a ParquetLayout) -> Result<Self, Error> {
        let path = stream.path.clone();
        let writer =
            SerializedFileWriter::new(stream, layout.declared.root_schema_ptr(), layout.properties.clone())
                .map_err(|error| cannot_write(&path, error))?;
        Ok(Self { layout, path, writer })
    }

    /// Appends the rows. Each row group gets a new observer, and these are returned in order.
    pub fn append<O: BatchObserver>(
        &mut self,
        rows: &LazyRows,
        plan: &EncodingPlan,
        new_observer: impl Fn() -> O + Sync,
    ) -> Result<Vec<O>, BuildError> {
        if !self.layout.is_wide() {
            return self.append_by_batch(rows, plan, new_observer);
        }
        let properties = self.layout.properties_with_plain(&plan.plain_leaves);
        let mut observers = Vec::new();
        for range in plan.row_groups(rows.len()) {
            let mut observer = new_observer();
            self.append_by_leaf(rows, range, &properties, &mut observer)?;
            observers.push(observer);
        }
        Ok(observers)
    }

    /// Encodes as many row groups at once as there are cores, and holds only one batch of each.
    fn append_by_batch<O: BatchObserver>(
        &mut self,
        rows: &LazyRows,
        plan: &EncodingPlan,
        new_observer: impl Fn() -> O + Sync,
    ) -> Result<Vec<O>, BuildError> {
        let (layout, path) = (self.layout, self.path.clone());
        let factory =
            layout.factory_with_plain(&plan.plain_leaves).map_err(|error| cannot_write(&path, error))?;
        let encoder = ChunkEncoder { layout, factory: &factory, path: &path };

        let mut observers = Vec::new();
        for wave in plan.row_groups(rows.len()).chunks(rayon::current_num_threads()) {
            // Handing work to other threads costs more than encoding a few rows.
            let encoded: Vec<_> = if wave.len() == 1 || rows.len() <= BATCH_ROWS {
                wave.iter().map(|range| encoder.row_group(rows, range, new_observer())).collect()
            } else {
                wave.par_iter().map(|range| encoder.row_group(rows, range, new_observer())).collect()
            };
            for row_group in encoded {
                let (chunks, observer) = row_group?;
                self.write_row_group(chunks).map_err(|error| cannot_write(&path, error))?;
                observers.push(observer);
            }
        }
        Ok(observers)
    }

    fn write_row_group(&mut self, chunks: Vec<ArrowColumnChunk>) -> Result<(), ParquetError> {
        let mut row_group = self.writer.next_row_group()?;
        for (leaf, chunk) in chunks.into_iter().enumerate() {
            self.layout.append_chunk(chunk, leaf, &mut row_group)?;
        }
        row_group.close()?;
        Ok(())
    }

    /// Writes the footer, and gives what it holds.
    pub fn finish(self) -> Result<ParquetMetaData, BuildError> {
        Ok(self.writer.close().map_err(|error| cannot_write(&self.path, error))?)
    }
}

/// Encodes the column chunks of one file in memory. Several threads may share it.
struct ChunkEncoder<'a> {
    layout: &'a ParquetLayout,
    factory: &'a ArrowRowGroupWriterFactory,
    /// The file's place on disk, for error messages.
    path: &'a Path,
}

impl ChunkEncoder<'_> {
    /// Encodes every column of one row group, and gives the observer back.
    fn row_group<O: BatchObserver>(
        &self,
        rows: &LazyRows,
        range: &Range<u32>,
        mut observer: O,
    ) -> Result<(Vec<ArrowColumnChunk>, O), BuildError> {
        let layout = self.layout;
        // The number of the row group matters only to encryption.
        let mut writers =
            self.factory.create_column_writers(0).map_err(|error| cannot_write(self.path, error))?;
        for batch in rows.batches(range.clone(), &layout.sources) {
            let batch = batch?;
            observer.observe(&batch)?;
            for column in 0..layout.fields.len() {
                let array = layout.convert(column, &batch.columns)?;
                let leaves = compute_leaves(&layout.fields[column], &array)
                    .map_err(|error| cannot_write(self.path, error))?;
                for (writer, leaf) in writers[layout.leaves[column].clone()].iter_mut().zip(&leaves) {
                    writer.write(leaf).map_err(|error| cannot_write(self.path, error))?;
                }
            }
        }
        let chunks: Result<_, _> = writers.into_iter().map(|writer| writer.close()).collect();
        Ok((chunks.map_err(|error| cannot_write(self.path, error))?, observer))
    }
}

impl ParquetLayout {
    /// Appends the chunk of a leaf to a row group.
    fn append_chunk(
        &self,
        mut chunk: ArrowColumnChunk,
        leaf: usize,
        row_group: &mut SerializedRowGroupWriter<&mut FileStream>,
    ) -> Result<(), ParquetError> {
        // INT96 is encoded as another type than the one that the file declares.
        let declared = self.declared.column(leaf);
        if *chunk.close().metadata.column_descr() != *declared {
            chunk.close_mut().metadata = described_as(&chunk.close().metadata, declared)?;
        }
        chunk.append_to_row_group(row_group)
    }
}

/// Describes the pages of a chunk as those of another column, without statistics.
fn described_as(
    chunk: &ColumnChunkMetaData,
    column: ColumnDescPtr,
) -> Result<ColumnChunkMetaData, ParquetError> {
    ColumnChunkMetaData::builder(column)
        .set_compression(chunk.compression())
        .set_encodings_mask(*chunk.encodings_mask())
        .set_total_compressed_size(chunk.compressed_size())
        .set_total_uncompressed_size(chunk.uncompressed_size())
        .set_num_values(chunk.num_values())
        .set_data_page_offset(chunk.data_page_offset())
        .set_dictionary_page_offset(chunk.dictionary_page_offset())
        .build()
}

fn cannot_write(path: &Path, error: ParquetError) -> Error {
    let what = format!("cannot write {}", path.display());
    match error {
        // This is how the library wraps an error of the system, such as a full disk.
        ParquetError::External(cause) => Error::caused_by(ErrorKind::Io, what, cause),
        other => Error::caused_by(ErrorKind::Internal, what, other),
    }
}
