//! What a footer and a page index promise of a column, less what Parquet tells readers to ignore.

use parquet::basic::{BoundaryOrder, ColumnOrder, ConvertedType, SortOrder, Type as Physical};
use parquet::file::metadata::{ColumnChunkMetaData, ParquetMetaData};
use parquet::file::page_index::column_index::{ColumnIndexMetaData, PrimitiveColumnIndex};
use parquet::file::statistics::{Statistics, ValueStatistics};
use parquet::schema::types::ColumnDescriptor;

use super::leaves::StoredValue;

/// What is promised of one column in a row group, or in a page.
#[derive(Default)]
pub struct Promise {
    pub min: Option<StoredValue>,
    pub max: Option<StoredValue>,
    pub null_count: Option<u64>,
    pub is_all_null: bool,
}

impl Promise {
    /// Whether both have both bounds, and these are no wider than those of `outer`.
    pub fn has_bounds_within(&self, outer: &Self) -> bool {
        match (&outer.min, &self.min, &self.max, &outer.max) {
            (Some(outer_min), Some(min), Some(max), Some(outer_max)) => outer_min <= min && max <= outer_max,
            _ => false,
        }
    }
}

/// A minimum and a maximum, as they are written.
type WrittenBounds = [Option<StoredValue>; 2];

/// The promise of a column chunk's statistics.
pub fn of_chunk(chunk: &ColumnChunkMetaData, order: ColumnOrder) -> Promise {
    let Some(statistics) = chunk.statistics() else { return Promise::default() };
    let column = chunk.column_descr();
    let bounds = match statistics {
        Statistics::Boolean(typed) => chunk_bounds(typed, integer),
        Statistics::Int32(typed) => chunk_bounds(typed, integer),
        Statistics::Int64(typed) => chunk_bounds(typed, integer),
        Statistics::Float(typed) => chunk_bounds(typed, float),
        Statistics::Double(typed) => chunk_bounds(typed, float),
        // The deprecated `min` and `max` compare bytes as signed, which is the order of no type.
        Statistics::ByteArray(_) | Statistics::FixedLenByteArray(_)
            if !statistics.is_min_max_deprecated() =>
        {
            [statistics.min_bytes_opt(), statistics.max_bytes_opt()].map(|bound| from_bytes(bound?, column))
        }
        _ => [None, None],
    };
    let [min, max] = usable(bounds, column, order);
    let null_count = statistics.null_count_opt();
    let is_all_null = null_count.is_some_and(|nulls| nulls as i64 >= chunk.num_values());
    Promise { min, max, null_count, is_all_null }
}

/// A way in which a page index contradicts itself. Each message continues "the page index ...".
#[derive(Debug, thiserror::Error)]
pub enum PageIndexError {
    #[error("has pages whose first rows do not ascend from 0 within the {rows} rows")]
    PageStarts { rows: i64 },
    #[error("has {pages} pages, but bounds for {bounds}")]
    PageCount { pages: usize, bounds: u64 },
    #[error("says that its bounds {direction}, and they do not")]
    BoundaryOrder { direction: &'static str },
}

/// The promise for each page of a column chunk, after the row of the group at which the page starts.
pub fn of_pages(
    footer: &ParquetMetaData,
    group: usize,
    column: usize,
) -> Result<Vec<(u64, Promise)>, PageIndexError> {
    let (Some(indexes), Some(offsets)) = (footer.column_index(), footer.offset_index()) else {
        return Ok(Vec::new());
    };
    let (index, locations) = (&indexes[group][column], offsets[group][column].page_locations());
    let starts: Vec<i64> = locations.iter().map(|page| page.first_row_index).collect();
    let rows = footer.row_group(group).num_rows();
    if starts.first() != Some(&0) || !starts.is_sorted() || starts.last() > Some(&rows) {
        return Err(PageIndexError::PageStarts { rows });
    }
    if matches!(index, ColumnIndexMetaData::NONE) {
        return Ok(Vec::new());
    }
    if index.num_pages() != starts.len() as u64 {
        return Err(PageIndexError::PageCount { pages: starts.len(), bounds: index.num_pages() });
    }
    let descriptor = footer.row_group(group).column(column).column_descr();
    let order = footer.file_metadata().column_order(column);
    let mut pages = Vec::new();
    for (page, start) in starts.into_iter().enumerate() {
        let [min, max] = usable(page_bounds(index, page, descriptor), descriptor, order);
        let null_count = index.null_count(page).and_then(|count| u64::try_from(count).ok());
        pages.push((start as u64, Promise { min, max, null_count, is_all_null: index.is_null_page(page) }));
    }
    check_boundary_order(&pages, index.get_boundary_order())?;
    Ok(pages)
}

/// Only integers are held to it. Writers settle the order before they shorten strings, and differ on NaN.
fn check_boundary_order(
    pages: &[(u64, Promise)],
    order: Option<BoundaryOrder>,
) -> Result<(), PageIndexError> {
    let (mut minima, mut maxima) = (Vec::new(), Vec::new());
    for (_, page) in pages {
        minima.extend(page.min.as_ref().and_then(StoredValue::as_integer));
        maxima.extend(page.max.as_ref().and_then(StoredValue::as_integer));
    }
    let direction = match order {
        Some(BoundaryOrder::ASCENDING) => "ascend",
        Some(BoundaryOrder::DESCENDING) => {
            minima.reverse();
            maxima.reverse();
            "descend"
        }
        _ => return Ok(()),
    };
    if minima.is_sorted() && maxima.is_sorted() {
        return Ok(());
    }
    Err(PageIndexError::BoundaryOrder { direction })
}

fn page_bounds(index: &ColumnIndexMetaData, page: usize, column: &ColumnDescriptor) -> WrittenBounds {
    match index {
        ColumnIndexMetaData::BOOLEAN(typed) => number_bounds(typed, page, integer),
        ColumnIndexMetaData::INT32(typed) => number_bounds(typed, page, integer),
        ColumnIndexMetaData::INT64(typed) => number_bounds(typed, page, integer),
        ColumnIndexMetaData::FLOAT(typed) => number_bounds(typed, page, float),
        ColumnIndexMetaData::DOUBLE(typed) => number_bounds(typed, page, float),
        ColumnIndexMetaData::BYTE_ARRAY(typed) | ColumnIndexMetaData::FIXED_LEN_BYTE_ARRAY(typed) => {
            [typed.min_value(page), typed.max_value(page)].map(|bound| from_bytes(bound?, column))
        }
        ColumnIndexMetaData::INT96(_) | ColumnIndexMetaData::NONE => [None, None],
    }
}

fn chunk_bounds<T>(statistics: &ValueStatistics<T>, convert: fn(&T) -> StoredValue) -> WrittenBounds {
    [statistics.min_opt().map(convert), statistics.max_opt().map(convert)]
}

fn number_bounds<T>(
    index: &PrimitiveColumnIndex<T>,
    page: usize,
    convert: fn(&T) -> StoredValue,
) -> WrittenBounds {
    [index.min_value(page).map(convert), index.max_value(page).map(convert)]
}

fn integer<T: Copy + Into<i128>>(number: &T) -> StoredValue {
    StoredValue::Integer((*number).into())
}

fn float<T: Copy + Into<f64>>(number: &T) -> StoredValue {
    StoredValue::Float((*number).into())
}

/// A decimal is big-endian two's complement, of any length.
fn from_bytes(bytes: &[u8], column: &ColumnDescriptor) -> Option<StoredValue> {
    if column.converted_type() != ConvertedType::DECIMAL {
        return Some(StoredValue::Bytes(bytes.to_vec()));
    }
    let is_negative = *bytes.first()? >= 0x80;
    let mut extended = [if is_negative { 0xff } else { 0 }; 16];
    let start = extended.len().checked_sub(bytes.len())?;
    extended[start..].copy_from_slice(bytes);
    Some(StoredValue::Integer(i128::from_be_bytes(extended)))
}

/// No bounds, if the column has no order that dat knows, or if a writer let NaN into its comparisons.
fn usable(bounds: WrittenBounds, column: &ColumnDescriptor, order: ColumnOrder) -> WrittenBounds {
    let is_ordered = order != ColumnOrder::UNKNOWN
        && column.sort_order() != SortOrder::UNDEFINED
        && column.physical_type() != Physical::INT96;
    let has_nan = bounds.iter().flatten().any(|bound| bound.as_float().is_some_and(f64::is_nan));
    if is_ordered && !has_nan { bounds } else { [None, None] }
}
