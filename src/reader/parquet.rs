//! A Parquet file that may be damaged, streamed a row group at a time.

use arrow::array::RecordBatch;
use arrow::datatypes::Fields;
use bytes::{Buf, Bytes};
use parquet::arrow::arrow_reader::{
    ArrowReaderMetadata, ParquetRecordBatchReader, ParquetRecordBatchReaderBuilder,
};

use parquet::errors::ParquetError;
use parquet::file::metadata::{ParquetMetaData, ParquetMetaDataReader};
use parquet::file::reader::{ChunkReader, Length};

use super::store::Object;
use super::{Batches, ReadError, catch_panic, delta_pages, thrift};
use crate::diagnostic::Code;
use crate::protocol::int96;

const BATCH_ROWS: usize = 8192;

#[derive(Clone)]
pub struct ParquetFile {
    pub object: Object,
    metadata: ArrowReaderMetadata,
    /// What damage to this file is reported as.
    code: Code,
}

fn damaged(object: &Object, code: Code, cause: &str) -> ReadError {
    ReadError::new(code, format!("not readable as Parquet: {cause}"), object.location())
}

impl ParquetFile {
    pub fn open(object: Object, code: Code) -> Result<Self, ReadError> {
        let damaged = |cause: &str| damaged(&object, code, cause);
        let end = object.size.saturating_sub(8);
        let length = match object.read(end..object.size)?[..] {
            [a, b, c, d, b'P', b'A', b'R', b'1'] => u32::from_le_bytes([a, b, c, d]),
            _ => return Err(damaged("it does not end in `PAR1`")),
        };
        let start =
            end.checked_sub(length.into()).ok_or_else(|| damaged("its footer is longer than the file"))?;
        let footer = object.read(start..end)?;
        thrift::check_footer(&footer).map_err(|cause| damaged(&cause))?;
        let metadata = catch_panic(|| decode_footer(&footer)).map_err(|cause| damaged(&cause))?;
        let groups = metadata.metadata().row_groups();
        let rows = groups.iter().try_fold(0_i64, |rows, group| rows.checked_add(group.num_rows()));
        if rows != Some(metadata.metadata().file_metadata().num_rows())
            || groups.iter().any(|group| group.num_rows() < 0 || group.columns().is_empty())
        {
            return Err(damaged("its row groups do not add up to its row count"));
        }
        Ok(Self { object, metadata, code })
    }

    /// The columns as Parquet's own types give them; an embedded Arrow schema is ignored.
    pub fn fields(&self) -> &Fields {
        self.metadata.schema().fields()
    }

    /// The decoded footer, without the page index.
    pub fn footer(&self) -> &ParquetMetaData {
        self.metadata.metadata()
    }

    pub fn rows(&self) -> u64 {
        self.metadata.metadata().file_metadata().num_rows() as u64
    }

    /// The rows, in order, in batches that each lie in one row group. A fault is the last item.
    pub fn batches(&self) -> Batches {
        let file = self.clone();
        let mut groups = 0..self.metadata.metadata().num_row_groups();
        let mut current: Option<(ParquetRecordBatchReader, i64)> = None;
        let mut next = move || -> Result<Option<RecordBatch>, ReadError> {
            loop {
                if let Some((reader, unread)) = &mut current {
                    let batch =
                        catch_panic(|| reader.next().transpose()).map_err(|cause| file.damaged(&cause))?;
                    *unread -= batch.as_ref().map_or(0, RecordBatch::num_rows) as i64;
                    if *unread < 0 || (batch.is_none() && *unread > 0) {
                        return Err(file.damaged("a row group does not hold the rows that the footer counts"));
                    } else if batch.is_some() {
                        return Ok(batch);
                    }
                }
                let Some(group) = groups.next() else { return Ok(None) };
                current =
                    Some((file.row_group(group)?, file.metadata.metadata().row_group(group).num_rows()));
            }
        };
        super::scan::until_fault(std::iter::from_fn(move || next().transpose()))
    }

    fn row_group(&self, index: usize) -> Result<ParquetRecordBatchReader, ReadError> {
        let group = self.metadata.metadata().row_group(index);
        let mut chunks = Vec::new();
        for chunk in group.columns() {
            let start =
                u64::try_from(chunk.dictionary_page_offset().unwrap_or(chunk.data_page_offset())).ok();
            let range =
                start.zip(u64::try_from(chunk.compressed_size()).ok()).map(|(at, size)| at..at + size);
            let range = range.filter(|range| range.end <= self.object.size);
            chunks.push((range.ok_or_else(|| self.damaged("a column lies outside the file"))?, chunk));
        }
        let start = chunks.iter().map(|(range, _)| range.start).min().unwrap_or(0);
        let end = chunks.iter().map(|(range, _)| range.end).max().unwrap_or(0);
        let window = Window { start, bytes: self.object.read(start..end)? };
        for (range, chunk) in chunks {
            let pages = &window.bytes[(range.start - start) as usize..(range.end - start) as usize];
            if thrift::check_pages(pages, chunk).map_err(|cause| self.damaged(&cause))? {
                catch_panic(|| delta_pages::check(window.clone(), chunk))
                    .map_err(|cause| self.damaged(&cause))?;
            }
        }
        let builder = ParquetRecordBatchReaderBuilder::new_with_metadata(window, self.metadata.clone());
        catch_panic(|| builder.with_row_groups(vec![index]).with_batch_size(BATCH_ROWS).build())
            .map_err(|cause| self.damaged(&cause))
    }

    fn damaged(&self, cause: &str) -> ReadError {
        damaged(&self.object, self.code, cause)
    }
}

fn decode_footer(footer: &[u8]) -> Result<ArrowReaderMetadata, ParquetError> {
    int96::reader_metadata(ParquetMetaDataReader::decode_metadata(footer)?)
}

/// The bytes of one row group, at their place in the file.
#[derive(Clone)]
struct Window {
    start: u64,
    bytes: Bytes,
}

impl Window {
    fn tail(&self, start: u64, at_least: usize) -> Result<Bytes, ParquetError> {
        let offset =
            start.checked_sub(self.start).filter(|_| start.saturating_add(at_least as u64) <= self.len());
        let outside = || ParquetError::EOF("a page lies outside its row group".to_owned());
        Ok(self.bytes.slice(offset.ok_or_else(outside)? as usize..))
    }
}

impl Length for Window {
    fn len(&self) -> u64 {
        self.start + self.bytes.len() as u64
    }
}

impl ChunkReader for Window {
    type T = bytes::buf::Reader<Bytes>;

    fn get_read(&self, start: u64) -> Result<Self::T, ParquetError> {
        self.tail(start, 0).map(Buf::reader)
    }

    fn get_bytes(&self, start: u64, length: usize) -> Result<Bytes, ParquetError> {
        Ok(self.tail(start, length)?.slice(..length))
    }
}
