//! Reads a Parquet file that may be malformed, one row group at a time.
//!
//! The decoder trusts the lengths in a file, and panics on some. So every length is checked before the
//! decoder sees it, and every call to the decoder is guarded.

use std::fmt::Display;
use std::ops::Range;
use std::sync::Arc;

use arrow::array::RecordBatch;
use arrow::datatypes::{Fields, SchemaRef};
use bytes::{Buf, Bytes};
use parquet::arrow::arrow_reader::{
    ArrowReaderMetadata, ArrowReaderOptions, ParquetRecordBatchReader, ParquetRecordBatchReaderBuilder,
};
use parquet::errors::ParquetError;
use parquet::file::metadata::{
    ColumnChunkMetaData, ParquetMetaData, ParquetMetaDataReader, RowGroupMetaData,
};
use parquet::file::reader::{ChunkReader, Length};

use super::calendar::HybridCalendar;
use super::scan::until_error;
use super::store::Object;
use super::{Batches, ReadError, catch_panic, delta_pages, thrift, two_level_lists};
use crate::diagnostic::Code;
use crate::protocol::int96;

const BATCH_ROWS: usize = 8192;
/// A batch has fewer rows where that many would take more than about this much memory.
const BATCH_BYTES: u64 = 64 << 20;
/// A batch that the decoder refuses is tried again with this many times fewer rows.
const BATCH_DIVISOR: usize = 16;
/// A file ends with the length of its footer in four bytes, and then with `PAR1`.
const TRAILER_BYTES: u64 = 8;

/// Where the Arrow types of a file's columns come from.
#[derive(Clone, Copy, Debug)]
pub enum ColumnTypes {
    /// From Parquet's own types, as in a Delta table. INT96 is read as microseconds, and the hybrid calendar
    /// as the proleptic one.
    ParquetOnly,
    /// From the Arrow schema that the writer embedded, if it did.
    AsWritten,
}

/// A Parquet file whose footer has been read and checked.
#[derive(Clone)]
pub struct ParquetFile {
    /// The file's bytes.
    pub object: Object,
    metadata: ArrowReaderMetadata,
    /// The Parquet schema as the file has it.
    #[cfg(feature = "cli")]
    pub declared_schema: parquet::schema::types::SchemaDescPtr,
    /// This is set if the file has values in Spark's hybrid calendar, and they are to be converted.
    pub calendar: Option<HybridCalendar>,
    /// The code under which a fault in this file is reported.
    code: Code,
}

impl ParquetFile {
    /// Opens a file of a Delta table. A fault in it, found now or later, is reported under `code`.
    pub fn open(object: Object, code: Code) -> Result<Self, ReadError> {
        Self::open_as(object, code, ColumnTypes::ParquetOnly)
    }

    /// Opens any file, with a choice of where its columns' types come from.
    pub(super) fn open_as(object: Object, code: Code, types: ColumnTypes) -> Result<Self, ReadError> {
        let footer = read_footer(&object, code)?;
        if !thrift::is_plausible_footer(&footer) {
            return Err(not_parquet(&object, code, "its footer is damaged"));
        }
        let footer = catch_panic(|| ParquetMetaDataReader::decode_metadata(&footer))
            .map_err(|cause| not_parquet(&object, code, cause))?;
        #[cfg(feature = "cli")]
        let declared_schema = footer.file_metadata().schema_descr_ptr();
        let calendar = match types {
            ColumnTypes::ParquetOnly => HybridCalendar::of(footer.file_metadata()),
            ColumnTypes::AsWritten => None,
        };
        let metadata = catch_panic(|| reader_metadata(footer, types))
            .map_err(|cause| not_parquet(&object, code, cause))?;
        if !row_groups_add_up(metadata.metadata()) {
            return Err(not_parquet(&object, code, "its row groups do not add up to its row count"));
        }
        Ok(Self {
            object,
            metadata,
            #[cfg(feature = "cli")]
            declared_schema,
            calendar,
            code,
        })
    }

    /// The file's columns.
    pub fn fields(&self) -> &Fields {
        self.metadata.schema().fields()
    }

    /// The file's columns, with the metadata of the whole file.
    pub(super) fn schema(&self) -> SchemaRef {
        self.metadata.schema().clone()
    }

    /// The decoded footer, without the page index. Its schema is the one that the file is read with.
    pub fn footer(&self) -> &ParquetMetaData {
        self.metadata.metadata()
    }

    /// How many rows the footer counts.
    pub fn rows(&self) -> u64 {
        self.footer().file_metadata().num_rows() as u64
    }

    /// The rows, in order, in batches that each lie in one row group. An error is the last item.
    pub fn batches(&self) -> Batches {
        let file = self.clone();
        until_error(self.stored_batches().map(move |stored| file.in_proleptic_calendar(stored?)))
    }

    /// Turns a batch of [`Self::stored_batches`] into one of [`Self::batches`].
    pub fn in_proleptic_calendar(&self, stored: RecordBatch) -> Result<RecordBatch, ReadError> {
        let Some(calendar) = self.calendar else { return Ok(stored) };
        calendar.to_proleptic(&stored).map_err(|cause| self.malformed(cause))
    }

    /// The batches with dates and timestamps in the file's own calendar, as its own statistics have them.
    pub fn stored_batches(&self) -> Batches {
        let unopened = 0..self.footer().num_row_groups();
        let mut cursor = RowGroupCursor { file: self.clone(), unopened, current: None };
        until_error(std::iter::from_fn(move || cursor.next_batch().transpose()))
    }

    /// Fetches a row group, and checks its pages.
    fn open_row_group(&self, index: usize) -> Result<OpenRowGroup, ReadError> {
        let group = self.footer().row_group(index);
        let mut ranges = Vec::new();
        for chunk in group.columns() {
            match byte_range(chunk) {
                Some(range) if range.end <= self.object.size => ranges.push(range),
                _ => return Err(self.malformed("a column lies outside the file")),
            }
        }
        let start = ranges.iter().map(|range| range.start).min().unwrap_or(0);
        let end = ranges.iter().map(|range| range.end).max().unwrap_or(0);
        let fetched = RowGroupBytes { start, bytes: self.object.read(start..end)? };
        for (chunk, range) in group.columns().iter().zip(ranges) {
            self.check_pages(&fetched, chunk, range)?;
        }

        let batch_rows = first_batch_rows(group);
        let reader = self.decoder(&fetched, index, 0, batch_rows)?;
        Ok(OpenRowGroup { index, fetched, reader, batch_rows, read_rows: 0 })
    }

    /// Starts to decode a row group, after some of its rows.
    fn decoder(
        &self,
        fetched: &RowGroupBytes,
        index: usize,
        skipped_rows: usize,
        batch_rows: usize,
    ) -> Result<ParquetRecordBatchReader, ReadError> {
        let mut builder =
            ParquetRecordBatchReaderBuilder::new_with_metadata(fetched.clone(), self.metadata.clone())
                .with_row_groups(vec![index])
                .with_batch_size(batch_rows);
        if skipped_rows > 0 {
            builder = builder.with_offset(skipped_rows);
        }
        catch_panic(|| builder.build()).map_err(|cause| self.malformed(cause))
    }

    fn check_pages(
        &self,
        fetched: &RowGroupBytes,
        chunk: &ColumnChunkMetaData,
        range: Range<u64>,
    ) -> Result<(), ReadError> {
        let start = (range.start - fetched.start) as usize;
        let end = (range.end - fetched.start) as usize;
        match thrift::check_page_headers(&fetched.bytes[start..end], chunk) {
            thrift::PageHeaders::Plausible => Ok(()),
            thrift::PageHeaders::CountsInBodies => catch_panic(|| delta_pages::check(fetched.clone(), chunk))
                .map_err(|cause| self.malformed(cause)),
            thrift::PageHeaders::Malformed => {
                Err(self.malformed(format!("a page header of column {} is damaged", chunk.column_path())))
            }
        }
    }

    fn malformed(&self, cause: impl Display) -> ReadError {
        not_parquet(&self.object, self.code, cause)
    }
}

fn not_parquet(object: &Object, code: Code, cause: impl Display) -> ReadError {
    ReadError::new(code, format!("not readable as Parquet: {cause}"), object.location())
}

fn read_footer(object: &Object, code: Code) -> Result<Bytes, ReadError> {
    let end = object.size.saturating_sub(TRAILER_BYTES);
    let trailer = object.read(end..object.size)?;
    let Some((length, b"PAR1")) = trailer.split_first_chunk() else {
        return Err(not_parquet(
            object,
            code,
            "it does not end in `PAR1`, so it is cut short or is not Parquet",
        ));
    };
    let Some(start) = end.checked_sub(u32::from_le_bytes(*length).into()) else {
        return Err(not_parquet(object, code, "its footer is longer than the file"));
    };
    Ok(object.read(start..end)?)
}

fn reader_metadata(footer: ParquetMetaData, types: ColumnTypes) -> Result<ArrowReaderMetadata, ParquetError> {
    match types {
        ColumnTypes::ParquetOnly => int96::reader_metadata(two_level_lists::with_three_levels(footer)?),
        ColumnTypes::AsWritten => ArrowReaderMetadata::try_new(Arc::new(footer), ArrowReaderOptions::new()),
    }
}

fn row_groups_add_up(footer: &ParquetMetaData) -> bool {
    let mut rows = 0_i128;
    for group in footer.row_groups() {
        // Without a column, no bytes would bound the rows that a group may claim.
        if group.num_rows() < 0 || group.columns().is_empty() {
            return false;
        }
        rows += i128::from(group.num_rows());
    }
    rows == i128::from(footer.file_metadata().num_rows())
}

/// Where the footer says a column chunk is. `None` if its offset or its size is negative.
fn byte_range(chunk: &ColumnChunkMetaData) -> Option<Range<u64>> {
    let start = u64::try_from(chunk.dictionary_page_offset().unwrap_or(chunk.data_page_offset())).ok()?;
    let size = u64::try_from(chunk.compressed_size()).ok()?;
    Some(start..start + size)
}

/// How far the reading of a file has come.
struct RowGroupCursor {
    file: ParquetFile,
    unopened: Range<usize>,
    current: Option<OpenRowGroup>,
}

impl RowGroupCursor {
    fn next_batch(&mut self) -> Result<Option<RecordBatch>, ReadError> {
        loop {
            if let Some(group) = &mut self.current
                && let Some(batch) = group.next_batch(&self.file)?
            {
                return Ok(Some(batch));
            }
            let Some(index) = self.unopened.next() else { return Ok(None) };
            self.current = Some(self.file.open_row_group(index)?);
        }
    }
}

/// How many of a row group's rows fill a batch, by what the footer says of their size.
fn first_batch_rows(group: &RowGroupMetaData) -> usize {
    let mut bytes = 0_u64;
    for chunk in group.columns() {
        let decoded = chunk.uncompressed_size().max(chunk.unencoded_byte_array_data_bytes().unwrap_or(0));
        bytes = bytes.saturating_add(decoded.max(0) as u64);
    }
    let row_bytes = bytes / group.num_rows().max(1) as u64;
    ((BATCH_BYTES / row_bytes.max(1)) as usize).clamp(1, BATCH_ROWS)
}

struct OpenRowGroup {
    index: usize,
    fetched: RowGroupBytes,
    reader: ParquetRecordBatchReader,
    batch_rows: usize,
    read_rows: usize,
}

impl OpenRowGroup {
    fn next_batch(&mut self, file: &ParquetFile) -> Result<Option<RecordBatch>, ReadError> {
        let batch = self.decode(file)?;
        self.read_rows += batch.as_ref().map_or(0, RecordBatch::num_rows);
        let promised = file.footer().row_group(self.index).num_rows() as usize;
        let ended_early = batch.is_none() && self.read_rows < promised;
        if ended_early || self.read_rows > promised {
            return Err(file.malformed("a row group does not hold the rows that the footer counts"));
        }
        Ok(batch)
    }

    /// An Arrow array holds at most 2 GiB, and a footer need not show that a batch would have more. So the
    /// file is at fault only if the decoder refuses a single row.
    fn decode(&mut self, file: &ParquetFile) -> Result<Option<RecordBatch>, ReadError> {
        loop {
            match catch_panic(|| self.reader.next().transpose()) {
                Ok(batch) => return Ok(batch),
                Err(cause) if self.batch_rows == 1 => return Err(file.malformed(cause)),
                Err(_) => {
                    self.batch_rows = self.batch_rows.div_ceil(BATCH_DIVISOR);
                    self.reader = file.decoder(&self.fetched, self.index, self.read_rows, self.batch_rows)?;
                }
            }
        }
    }
}

/// The bytes of one row group, which the decoder asks for by their offsets in the whole file.
#[derive(Clone)]
struct RowGroupBytes {
    start: u64,
    bytes: Bytes,
}

impl RowGroupBytes {
    /// The bytes from an offset in the file to the end of the row group.
    fn tail(&self, offset: u64, at_least: usize) -> Result<Bytes, ParquetError> {
        if offset < self.start || offset.saturating_add(at_least as u64) > self.len() {
            return Err(ParquetError::EOF("a page lies outside its row group".to_owned()));
        }
        Ok(self.bytes.slice((offset - self.start) as usize..))
    }
}

impl Length for RowGroupBytes {
    fn len(&self) -> u64 {
        self.start + self.bytes.len() as u64
    }
}

impl ChunkReader for RowGroupBytes {
    type T = bytes::buf::Reader<Bytes>;

    fn get_read(&self, start: u64) -> Result<Self::T, ParquetError> {
        self.tail(start, 0).map(Buf::reader)
    }

    fn get_bytes(&self, start: u64, length: usize) -> Result<Bytes, ParquetError> {
        Ok(self.tail(start, length)?.slice(..length))
    }
}
