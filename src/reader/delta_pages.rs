//! Checks the counts inside `DELTA_LENGTH_BYTE_ARRAY` and `DELTA_BYTE_ARRAY` pages, by which the
//! decoder allocates. Whatever else is wrong with a page is for the decoder to say.

use std::sync::Arc;

use parquet::basic::Encoding;
use parquet::column::page::Page;
use parquet::errors::ParquetError;
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::file::reader::ChunkReader;
use parquet::file::serialized_reader::SerializedPageReader;

use super::byte_cursor::ByteCursor;

const BITS_PER_BYTE: u64 = 8;

/// Fails if a page of the column chunk counts more lengths in its body than values in its header.
pub fn check(file: impl ChunkReader, chunk: &ColumnChunkMetaData) -> Result<(), ParquetError> {
    // The page reader needs the row count only when it is given a page index.
    for page in SerializedPageReader::new(Arc::new(file), chunk, 0, None)? {
        let page = page?;
        if most_lengths(&page, chunk) > page.num_values().into() {
            let column = chunk.column_path();
            return Err(ParquetError::General(format!(
                "a page of column {column} counts more lengths than values"
            )));
        }
    }
    Ok(())
}

/// The largest count among a page's lists of lengths, as far as the page can be followed.
fn most_lengths(page: &Page, chunk: &ColumnChunkMetaData) -> u64 {
    let lists = match page.encoding() {
        Encoding::DELTA_LENGTH_BYTE_ARRAY => 1,
        // It has the lengths of the prefixes, and then those of the suffixes.
        Encoding::DELTA_BYTE_ARRAY => 2,
        _ => return 0,
    };
    let mut body = ByteCursor { rest: page.buffer() };
    if skip_levels(&mut body, page, chunk).is_none() {
        return 0;
    }
    let mut most = 0;
    for _ in 0..lists {
        let Some(list) = PackedList::read_header(&mut body) else { break };
        most = most.max(list.count);
        if list.skip_values(&mut body).is_none() {
            break;
        }
    }
    most
}

/// Passes over the repetition and definition levels, which come before the values of a data page.
fn skip_levels(body: &mut ByteCursor, page: &Page, chunk: &ColumnChunkMetaData) -> Option<()> {
    match *page {
        Page::DataPage { rep_level_encoding, def_level_encoding, num_values, .. } => {
            let column = chunk.column_descr();
            skip_v1_levels(body, column.max_rep_level(), rep_level_encoding, num_values)?;
            skip_v1_levels(body, column.max_def_level(), def_level_encoding, num_values)
        }
        Page::DataPageV2 { rep_levels_byte_len, def_levels_byte_len, .. } => {
            body.skip(u64::from(rep_levels_byte_len) + u64::from(def_levels_byte_len))
        }
        Page::DictionaryPage { .. } => None,
    }
}

fn skip_v1_levels(body: &mut ByteCursor, max_level: i16, encoding: Encoding, values: u32) -> Option<()> {
    // Levels that can only be zero are not stored.
    if max_level <= 0 {
        return Some(());
    }
    if encoding == Encoding::RLE {
        let length = body.take(size_of::<u32>() as u64)?;
        return body.skip(u32::from_le_bytes(length.try_into().ok()?).into());
    }
    let bits_per_level = u64::from(max_level.ilog2() + 1);
    body.skip((u64::from(values) * bits_per_level).div_ceil(BITS_PER_BYTE))
}

/// The header of a `DELTA_BINARY_PACKED` list of integers.
struct PackedList {
    values_per_block: u64,
    miniblocks_per_block: u64,
    count: u64,
}

impl PackedList {
    fn read_header(body: &mut ByteCursor) -> Option<Self> {
        Some(Self {
            values_per_block: body.unsigned()?,
            miniblocks_per_block: body.unsigned()?,
            count: body.unsigned()?,
        })
    }

    fn skip_values(&self, body: &mut ByteCursor) -> Option<()> {
        let values_per_miniblock = self.values_per_block.checked_div(self.miniblocks_per_block)?;
        let _first_value = body.unsigned()?;
        let mut values_left = self.count.saturating_sub(1);
        while values_left > 0 {
            let _least_delta = body.unsigned()?;
            let bit_widths = body.take(self.miniblocks_per_block)?;
            for bit_width in bit_widths {
                // The last block has a width for every miniblock, but no bytes for those it does not need.
                if values_left > 0 {
                    body.skip(values_per_miniblock.checked_mul((*bit_width).into())? / BITS_PER_BYTE)?;
                }
                values_left = values_left.saturating_sub(values_per_miniblock);
            }
        }
        Some(())
    }
}
