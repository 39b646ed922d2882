//! Encodes the data files and change files of a table's whole history.

use std::sync::Arc;

use parquet::file::metadata::ParquetMetaData;
use rayon::prelude::*;

use super::TableEncoder;
use super::bounds::BoundsCollector;
use super::file_format::{DataFileFormat, FormatCache};
use super::parquet::{EncodingPlan, ParquetWriter, ReusableFile};
use super::paths::{data_file_path, data_file_uri, in_delta};
use crate::diagnostic::codes::spec as codes;
use crate::model::rows::{BATCH_ROWS, LazyRows};
use crate::model::{BuildError, Change, DataFile, FileId};
use crate::protocol::actions::PartitionValues;
use crate::protocol::partition;
use crate::spec::Mistake;
use crate::spec::grammar::{NullPartitions, TimestampPartitions};

/// Files with fewer rows are encoded again for the expected rows, which then have fewer, larger row groups.
const REUSABLE_ROWS: u32 = 16_384;
/// The size that the log gives a file that `data_files: false` leaves unwritten.
const NOMINAL_BYTES: u64 = 1024;
/// Files wait to be encoded until their formats have this many leaves, each of which takes about 1 KB.
const MOST_LEAVES_HELD: usize = 16_384;

/// What the log needs to know of a data file or a change file.
#[derive(Debug)]
pub struct EncodedFile {
    /// The path from the table's root, as it is on disk.
    pub path: String,
    /// The path as the log has it.
    pub uri: String,
    pub partition_values: PartitionValues,
    pub size: u64,
    /// The modification time, in milliseconds since 1970.
    pub time: i64,
    /// The statistics as JSON, without `tightBounds`.
    pub stats: Option<String>,
    /// This is set if an expected file can copy the file's column chunks.
    pub reusable: Option<Box<ReusableFile>>,
}

/// Encodes every file that the history makes. The result is indexed by file id.
pub fn encode_all(table: &TableEncoder) -> Result<Vec<EncodedFile>, BuildError> {
    let mut files = Vec::new();
    let mut jobs: Vec<DataFileJob> = Vec::new();
    let mut formats = FormatCache::default();
    let mut leaves_held = 0;
    for change in table.changes.iter().flat_map(Change::with_attempts) {
        for (index, file) in new_files(change, files.len() + jobs.len()).into_iter().enumerate() {
            let format = formats.get(change, file.extra, table.span_of(change))?;
            if !jobs.last().is_some_and(|job| Arc::ptr_eq(&job.format, &format)) {
                leaves_held += format.layout.leaf_count();
            }
            jobs.push(DataFileJob { table, file, change, index, format });
        }
        if leaves_held > MOST_LEAVES_HELD {
            run(&std::mem::take(&mut jobs), &mut files)?;
            leaves_held = 0;
        }
    }
    run(&jobs, &mut files)?;
    Ok(files)
}

/// Encodes the file of each job, and adds it to `files`.
fn run(jobs: &[DataFileJob], files: &mut Vec<EncodedFile>) -> Result<(), BuildError> {
    // Small files are encoded side by side. A large file shares the cores among its own row groups, so large
    // files go one at a time, which keeps few row groups in memory at once.
    let small: Vec<_> = jobs.par_iter().map(DataFileJob::encode_if_small).collect();
    files.reserve(jobs.len());
    for (job, outcome) in jobs.iter().zip(small) {
        match outcome? {
            Some(file) => files.push(file),
            None => files.push(job.encode_large()?),
        }
    }
    Ok(())
}

/// Lists the files that a change makes. It may also add older files again, such as with a new vector.
fn new_files(change: &Change, first_new_id: FileId) -> Vec<&DataFile> {
    let data_files = change.effect.added.iter().map(|live| &live.file);
    let mut files: Vec<&DataFile> = data_files.chain(&change.change_files).map(Arc::as_ref).collect();
    files.retain(|file| file.id >= first_new_id);
    files.sort_by_key(|file| file.id);
    files
}

/// One file that is to be encoded.
struct DataFileJob<'a> {
    table: &'a TableEncoder<'a>,
    file: &'a DataFile,
    /// The change that makes the file.
    change: &'a Change,
    /// The file's position among those of its commit.
    index: usize,
    format: Arc<DataFileFormat>,
}

impl DataFileJob<'_> {
    /// Encodes the file, unless it has several large row groups.
    fn encode_if_small(&self) -> Result<Option<EncodedFile>, BuildError> {
        let rows = self.format.rows_of(self.file);
        let plan = EncodingPlan::choose(&rows, &self.format.layout)?;
        if rows.len() > plan.row_group_rows.max(BATCH_ROWS) {
            return Ok(None);
        }
        Ok(Some(self.encode(&rows, &plan)?))
    }

    fn encode_large(&self) -> Result<EncodedFile, BuildError> {
        let rows = self.format.rows_of(self.file);
        self.encode(&rows, &EncodingPlan::choose(&rows, &self.format.layout)?)
    }

    fn encode(&self, rows: &LazyRows, plan: &EncodingPlan) -> Result<EncodedFile, BuildError> {
        let (write, format) = (&self.change.write, &self.format);
        let partition_values = self.partition_values()?;
        let compression = format.layout.style.compression;
        let path = data_file_path(self.table, self.file, self.index, &partition_values, compression, write);
        let mut encoded = EncodedFile {
            uri: data_file_uri(self.table, &path, write),
            path,
            partition_values,
            size: NOMINAL_BYTES,
            time: self.change.time,
            stats: None,
            reusable: None,
        };
        if write.data_files == Some(false) {
            encoded.stats = format.stats.measure(rows, rows.len(), write)?;
            return Ok(encoded);
        }

        let path = in_delta(&encoded.path);
        let mut collector = BoundsCollector::new(&format.stats.leaves);
        let (size, metadata) = self.table.folder.stream(&path, Some(self.change.time), |stream| {
            let mut writer = ParquetWriter::start(stream, &format.layout)?;
            for row_group in writer.append(rows, plan, || BoundsCollector::new(&format.stats.leaves))? {
                collector.include(row_group);
            }
            writer.finish()
        })?;
        encoded.size = size;
        encoded.stats = format.stats.to_json(rows.len(), &collector.bounds, write);
        if rows.len() >= REUSABLE_ROWS && format.is_reusable(self.file) {
            encoded.reusable = Some(Box::new(self.reusable_file(&path, metadata)));
        }
        Ok(encoded)
    }

    fn reusable_file(&self, path: &str, metadata: ParquetMetaData) -> ReusableFile {
        // Page indexes are never copied, so they need not stay in memory.
        let metadata = metadata.into_builder().set_column_index(None).set_offset_index(None).build();
        ReusableFile { path: self.table.folder.path(path), metadata, layout: self.format.layout.clone() }
    }

    fn partition_values(&self) -> Result<PartitionValues, Mistake> {
        let (write, definition) = (&self.change.write, &self.file.definition);
        let is_local = write.timestamp_partitions == TimestampPartitions::Local;
        let mut values = PartitionValues::with_capacity(definition.partition_by.len());
        for (column, value) in definition.partition_by.iter().zip(&self.file.partition) {
            let mut text = partition::to_text(value, is_local)
                .map_err(|cause| Mistake::new(codes::BAD_VALUE, self.table.span_of(self.change), cause))?;
            if text.is_none() && write.null_partitions == NullPartitions::Empty {
                text = Some(String::new());
            }
            values.insert(definition.stored.fields[*column].name.clone(), text);
        }
        Ok(values)
    }
}
