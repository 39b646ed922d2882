//! Reading Parquet files whose timestamps are INT96, as Spark writes them.

use std::sync::Arc;

use arrow::datatypes::{DataType, FieldRef, Fields, Schema, TimeUnit};
use parquet::arrow::arrow_reader::{ArrowReaderMetadata, ArrowReaderOptions};
use parquet::basic::Type as Physical;
use parquet::file::metadata::ParquetMetaData;

/// An INT96 column does not say whether it has a time zone, so it is marked with this one. Other timestamp
/// columns have `UTC` or none.
pub const INT96_ZONE: &str = "+00:00";

/// Prepares to read a file by its Parquet schema alone, with INT96 as microseconds.
pub fn reader_metadata(metadata: ParquetMetaData) -> parquet::errors::Result<ArrowReaderMetadata> {
    let metadata = Arc::new(metadata);
    let options = ArrowReaderOptions::new().with_skip_arrow_metadata(true);
    let plain = ArrowReaderMetadata::try_new(metadata.clone(), options.clone())?;
    let leaves = plain.parquet_schema().columns();
    let mut is_int96 = leaves.iter().map(|leaf| leaf.physical_type() == Physical::INT96);
    if !is_int96.clone().any(|is_int96| is_int96) {
        return Ok(plain);
    }
    let fields: Fields =
        plain.schema().fields().iter().map(|field| int96_as_micros(field, &mut is_int96)).collect();
    ArrowReaderMetadata::try_new(metadata, options.with_schema(Arc::new(Schema::new(fields))))
}

/// Asks for microseconds, because the default of nanoseconds overflows outside the years 1677 to 2262.
/// `is_int96` has one item for each leaf column of the file, and every leaf of the field takes the next.
fn int96_as_micros(field: &FieldRef, is_int96: &mut dyn Iterator<Item = bool>) -> FieldRef {
    let data_type = match field.data_type() {
        DataType::Struct(fields) => {
            DataType::Struct(fields.iter().map(|field| int96_as_micros(field, is_int96)).collect())
        }
        DataType::List(element) => DataType::List(int96_as_micros(element, is_int96)),
        DataType::Map(entry, sorted) => DataType::Map(int96_as_micros(entry, is_int96), *sorted),
        _ if is_int96.next() == Some(true) => {
            DataType::Timestamp(TimeUnit::Microsecond, Some(INT96_ZONE.into()))
        }
        other => other.clone(),
    };
    Arc::new(field.as_ref().clone().with_data_type(data_type))
}
