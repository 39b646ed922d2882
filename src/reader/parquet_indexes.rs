//! The parts of a Parquet file that only serve to skip rows: its page index and its bloom filters.

use std::fmt::Display;
use std::ops::Range;

use bytes::Bytes;
use parquet::DecodeResult;
use parquet::bloom_filter::Sbbf;
use parquet::file::metadata::{
    ColumnChunkMetaData, PageIndexPolicy, ParquetMetaData, ParquetMetaDataPushDecoder,
};

use super::parquet::ParquetFile;
use super::{ReadError, catch_panic, thrift};
use crate::diagnostic::codes::data::UNREADABLE_INDEX;

const PAGE_INDEX: &str = "the page index";
const BLOOM_FILTER: &str = "a bloom filter";
/// Enough for the header of a bloom filter, which has four small fields.
const BLOOM_HEADER_BYTES: u64 = 64;

impl ParquetFile {
    /// The footer with the page index in it. `None` if the file has no page index.
    pub fn footer_with_page_index(&self) -> Result<Option<ParquetMetaData>, ReadError> {
        let mut chunks = self.footer().row_groups().iter().flat_map(|group| group.columns());
        if !chunks.any(|chunk| chunk.column_index_offset().is_some()) {
            return Ok(None);
        }
        let mut decoder =
            ParquetMetaDataPushDecoder::try_new_with_metadata(self.object.size, self.footer().clone())
                .map_err(|cause| self.unreadable(PAGE_INDEX, cause))?
                .with_page_index_policy(PageIndexPolicy::Optional);
        loop {
            let step =
                catch_panic(|| decoder.try_decode()).map_err(|cause| self.unreadable(PAGE_INDEX, cause))?;
            match step {
                DecodeResult::Data(footer) => return Ok(Some(footer)),
                DecodeResult::Finished => return Ok(None),
                DecodeResult::NeedsData(ranges) => {
                    for range in ranges {
                        let bytes = self.read_index(PAGE_INDEX, range.clone())?;
                        catch_panic(|| decoder.push_range(range, bytes))
                            .map_err(|cause| self.unreadable(PAGE_INDEX, cause))?;
                    }
                }
            }
        }
    }

    /// The bloom filter of a column chunk, if it has one.
    pub fn bloom_filter(&self, chunk: &ColumnChunkMetaData) -> Result<Option<Sbbf>, ReadError> {
        let Some(offset) = chunk.bloom_filter_offset() else { return Ok(None) };
        let start =
            u64::try_from(offset).map_err(|_| self.unreadable(BLOOM_FILTER, "its offset is negative"))?;
        // Older footers do not give the length, and the header always does.
        let header = self.object.read(start..start + BLOOM_HEADER_BYTES)?;
        let length = thrift::bloom_filter_length(&header)
            .ok_or_else(|| self.unreadable(BLOOM_FILTER, "its header is damaged"))?;
        let bytes = self.read_index(BLOOM_FILTER, start..start.saturating_add(length))?;
        let filter =
            catch_panic(|| Sbbf::from_bytes(&bytes)).map_err(|cause| self.unreadable(BLOOM_FILTER, cause))?;
        if filter.num_blocks() == 0 {
            return Err(self.unreadable(BLOOM_FILTER, "it has no blocks"));
        }
        Ok(Some(filter))
    }

    fn read_index(&self, index: &str, range: Range<u64>) -> Result<Bytes, ReadError> {
        if range.end > self.object.size {
            return Err(self.unreadable(index, "it lies outside the file"));
        }
        Ok(self.object.read(range)?)
    }

    fn unreadable(&self, index: &str, cause: impl Display) -> ReadError {
        ReadError::new(
            UNREADABLE_INDEX,
            format!("{index} cannot be decoded: {cause}"),
            self.object.location(),
        )
    }
}
