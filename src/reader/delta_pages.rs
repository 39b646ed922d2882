//! Checks the counts inside `DELTA_LENGTH_BYTE_ARRAY` and `DELTA_BYTE_ARRAY` pages, by which the
//! decoder allocates. Whatever else is wrong with a page is for the decoder to say.

use std::sync::Arc;

use parquet::basic::Encoding;
use parquet::column::page::Page;
use parquet::errors::ParquetError;
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::file::reader::ChunkReader;
use parquet::file::serialized_reader::SerializedPageReader;

use super::thrift::Walker;

pub fn check(file: impl ChunkReader, chunk: &ColumnChunkMetaData) -> Result<(), ParquetError> {
    // The row count matters only beside a page index.
    for page in SerializedPageReader::new(Arc::new(file), chunk, 0, None)? {
        let page = page?;
        let lists = match page.encoding() {
            Encoding::DELTA_LENGTH_BYTE_ARRAY => 1,
            // The prefixes' lengths, then the suffixes'.
            Encoding::DELTA_BYTE_ARRAY => 2,
            _ => 0,
        };
        let (mut body, mut longest) = (Walker::new(page.buffer()), 0);
        skip_levels(&mut body, &page, chunk)
            .and_then(|()| (0..lists).try_for_each(|_| skip_list(&mut body, &mut longest)));
        if longest > page.num_values().into() {
            let column = chunk.column_path();
            return Err(ParquetError::General(format!(
                "a page of column {column} counts more lengths than values"
            )));
        }
    }
    Ok(())
}

fn skip_levels(body: &mut Walker, page: &Page, chunk: &ColumnChunkMetaData) -> Option<()> {
    match *page {
        Page::DataPage { rep_level_encoding, def_level_encoding, num_values, .. } => {
            let column = chunk.column_descr();
            let levels =
                [(column.max_rep_level(), rep_level_encoding), (column.max_def_level(), def_level_encoding)];
            levels.into_iter().filter(|(most, _)| *most > 0).try_for_each(|(most, encoding)| {
                let length = match encoding {
                    Encoding::RLE => 4 + u64::from(u32::from_le_bytes(*body.rest.first_chunk()?)),
                    _ => (u64::from(num_values) * u64::from(most.ilog2() + 1)).div_ceil(8),
                };
                body.skip(length)
            })
        }
        Page::DataPageV2 { rep_levels_byte_len, def_levels_byte_len, .. } => {
            body.skip(u64::from(rep_levels_byte_len) + u64::from(def_levels_byte_len))
        }
        Page::DictionaryPage { .. } => None,
    }
}

/// Passes one `DELTA_BINARY_PACKED` list, and notes its count.
fn skip_list(body: &mut Walker, longest: &mut u64) -> Option<()> {
    let (block_values, miniblocks, count) = (body.unsigned()?, body.unsigned()?, body.unsigned()?);
    *longest = count.max(*longest);
    let miniblock_values = block_values.checked_div(miniblocks)?;
    let _first_value = body.unsigned()?;
    let mut left = count.saturating_sub(1);
    while left > 0 {
        let _least_delta = body.unsigned()?;
        for width in body.rest.split_off(..usize::try_from(miniblocks).ok()?)? {
            if left > 0 {
                body.skip(miniblock_values.checked_mul((*width).into())? / 8)?;
            }
            left = left.saturating_sub(miniblock_values);
        }
    }
    Some(())
}
