//! Rows to a Parquet file, a row group at a time, in any of the layouts that real writers use.

mod layout;
mod sample;
mod schema;
mod shred;

use std::fs::File;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use parquet::arrow::arrow_writer::{ArrowColumnChunk, ArrowRowGroupWriterFactory, compute_leaves};
use parquet::column::writer::ColumnCloseResult;
use parquet::errors::ParquetError;
use parquet::file::metadata::{ColumnChunkMetaData, ParquetMetaData, RowGroupMetaData};
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::types::ColumnDescPtr;
use rayon::prelude::*;

pub use layout::{Column, ParquetLayout, ParquetStyle, SHRED_AS};
pub use sample::Encoding;
pub use shred::shredded_type;

use super::folder::Stream;
use crate::error::{Error, OnPath};
use crate::model::BuildError;
use crate::model::rows::{BATCH_ROWS, Batch, LazyRows};

/// Sees every batch of a row group as it is encoded.
pub trait Observer: Send {
    fn observe(&mut self, batch: &Batch) -> Result<(), BuildError>;
}

impl Observer for () {
    fn observe(&mut self, _: &Batch) -> Result<(), BuildError> {
        Ok(())
    }
}

/// A data file whose column chunks can be copied into another file of the same rows.
#[derive(Debug)]
pub struct Reusable {
    pub path: PathBuf,
    pub metadata: ParquetMetaData,
    pub layout: Arc<ParquetLayout>,
}

pub struct ParquetWriter<'a> {
    layout: &'a ParquetLayout,
    path: PathBuf,
    writer: SerializedFileWriter<&'a mut Stream>,
}

fn failed(path: &Path) -> impl Fn(ParquetError) -> Error {
    move |error| {
        let cause =
            if let ParquetError::External(cause) = &error { cause.to_string() } else { error.to_string() };
        Error(format!("cannot write {}: {cause}", path.display()))
    }
}

impl<'a> ParquetWriter<'a> {
    pub fn start(stream: &'a mut Stream, layout: &'a ParquetLayout) -> Result<Self, Error> {
        let path = stream.path.clone();
        let writer =
            SerializedFileWriter::new(stream, layout.descriptor.root_schema_ptr(), layout.properties.clone())
                .map_err(failed(&path))?;
        Ok(Self { layout, path, writer })
    }

    /// Encodes the row groups, as many at once as there are cores, and gives the observer of each.
    pub fn append<O: Observer>(
        &mut self,
        rows: &LazyRows,
        encoding: &Encoding,
        observer: impl Fn() -> O + Sync,
    ) -> Result<Vec<O>, BuildError> {
        let (layout, path) = (self.layout, self.path.clone());
        let factory = layout.factory_with_plain(&encoding.plain_leaves).map_err(failed(&path))?;
        let size = encoding.row_group_rows;
        let groups: Vec<_> = (0..rows.len())
            .step_by(size as usize)
            .map(|start| start..rows.len().min(start.saturating_add(size)))
            .collect();
        let all: Vec<usize> = (0..layout.sources.len()).collect();
        let encode = |range: &Range<u32>| {
            let mut observer = observer();
            Ok((encode(layout, &factory, rows, range.clone(), &all, &mut observer, &path)?, observer))
        };
        let mut observers = Vec::new();
        for wave in groups.chunks(rayon::current_num_threads()) {
            let is_small = wave.len() == 1 || rows.len() <= BATCH_ROWS;
            let encoded: Vec<Result<_, BuildError>> = if is_small {
                wave.iter().map(encode).collect()
            } else {
                wave.par_iter().map(encode).collect()
            };
            for group in encoded {
                let (chunks, observer) = group?;
                let mut writer = self.writer.next_row_group().map_err(failed(&path))?;
                chunks
                    .into_iter()
                    .try_for_each(|chunk| chunk.append_to_row_group(&mut writer))
                    .and_then(|()| writer.close())
                    .map_err(failed(&path))?;
                observers.push(observer);
            }
        }
        Ok(observers)
    }

    /// Appends the rows of data files by copying their column chunks. Only the columns that a file
    /// lacks, such as partition columns, are encoded.
    pub fn append_copies(&mut self, files: &[(&LazyRows, &Reusable)]) -> Result<(), BuildError> {
        let (layout, path) = (self.layout, self.path.clone());
        let groups = files.iter().flat_map(|(rows, file)| {
            file.metadata.row_groups().iter().scan(0, move |start, group| {
                let range = *start..*start + group.num_rows() as u32;
                *start = range.end;
                Some((*rows, *file, group, range))
            })
        });
        for wave in groups.collect::<Vec<_>>().chunks(4 * rayon::current_num_threads()) {
            let encode_missing = |(rows, file, _, range): &(&LazyRows, &Reusable, _, Range<u32>)| {
                let missing: Vec<usize> = (0..layout.sources.len())
                    .filter(|column| !file.layout.sources.contains(&layout.sources[*column]))
                    .collect();
                encode(layout, &layout.factory, rows, range.clone(), &missing, &mut (), &path)
            };
            for ((_, file, group, _), fresh) in
                wave.iter().zip(wave.par_iter().map(encode_missing).collect::<Vec<_>>())
            {
                let source = File::open(&file.path).on_path("read", &file.path)?;
                self.copy_row_group(&source, &file.layout, group, fresh?).map_err(failed(&path))?;
            }
        }
        Ok(())
    }

    fn copy_row_group(
        &mut self,
        source: &File,
        theirs: &ParquetLayout,
        group: &RowGroupMetaData,
        fresh: Vec<ArrowColumnChunk>,
    ) -> Result<(), ParquetError> {
        let ours = &self.layout.descriptor;
        let mut fresh = fresh.into_iter();
        let mut writer = self.writer.next_row_group()?;
        for (column, leaves) in self.layout.sources.iter().zip(&self.layout.leaves) {
            let Some(position) = theirs.sources.iter().position(|source| source == column) else {
                fresh
                    .by_ref()
                    .take(leaves.len())
                    .try_for_each(|chunk| chunk.append_to_row_group(&mut writer))?;
                continue;
            };
            for (leaf, chunk) in leaves.clone().zip(&group.columns()[theirs.leaves[position].clone()]) {
                let (bytes_written, rows_written) = (chunk.compressed_size() as u64, group.num_rows() as u64);
                let metadata = described_as(chunk, ours.column(leaf))?;
                writer.append_column(
                    source,
                    ColumnCloseResult {
                        bytes_written,
                        rows_written,
                        metadata,
                        bloom_filter: None,
                        column_index: None,
                        offset_index: None,
                    },
                )?;
            }
        }
        writer.close().map(drop)
    }

    pub fn finish(self) -> Result<ParquetMetaData, Error> {
        self.writer.close().map_err(failed(&self.path))
    }
}

/// The chunks of some of the layout's columns, for one row group.
fn encode(
    layout: &ParquetLayout,
    factory: &ArrowRowGroupWriterFactory,
    rows: &LazyRows,
    range: Range<u32>,
    columns: &[usize],
    observer: &mut impl Observer,
    path: &Path,
) -> Result<Vec<ArrowColumnChunk>, BuildError> {
    let mut writers = factory.create_column_writers(0).map_err(failed(path))?;
    for batch in
        rows.batches(range, &columns.iter().map(|column| layout.sources[*column]).collect::<Vec<_>>())
    {
        let batch = batch?;
        observer.observe(&batch)?;
        for &column in columns {
            let leaves = compute_leaves(&layout.fields[column], &layout.convert(column, &batch.columns)?)
                .map_err(failed(path))?;
            writers[layout.leaves[column].clone()]
                .iter_mut()
                .zip(&leaves)
                .try_for_each(|(writer, leaf)| writer.write(leaf))
                .map_err(failed(path))?;
        }
    }
    let mut is_encoded = vec![false; writers.len()];
    columns.iter().for_each(|column| is_encoded[layout.leaves[*column].clone()].fill(true));
    let close = |(leaf, writer): (usize, parquet::arrow::arrow_writer::ArrowColumnWriter)| {
        let mut chunk = writer.close()?;
        if *chunk.close().metadata.column_descr() != *layout.descriptor.column(leaf) {
            chunk.close_mut().metadata =
                described_as(&chunk.close().metadata, layout.descriptor.column(leaf))?;
        }
        Ok(chunk)
    };
    Ok(writers
        .into_iter()
        .enumerate()
        .filter(|(leaf, _)| is_encoded[*leaf])
        .map(close)
        .collect::<Result<_, ParquetError>>()
        .map_err(failed(path))?)
}

/// The same pages as a chunk of another column, without statistics.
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

/// Writes a whole file of rows.
pub fn write_rows(stream: &mut Stream, layout: &ParquetLayout, rows: &LazyRows) -> Result<(), BuildError> {
    let mut file = ParquetWriter::start(stream, layout)?;
    file.append(rows, &Encoding::choose(rows, layout)?, || ())?;
    Ok(file.finish().map(drop)?)
}
