//! Finds the columns of a data file whose timestamps are finer than Delta's microseconds.
//! The table's reader rounds those down, so only the file's own values can tell.

use std::io::{self, BufReader, Read};

use arrow::datatypes::{DataType as Arrow, TimeUnit};
use bytes::Bytes;
use parquet::column::reader::{ColumnReader, ColumnReaderImpl};
use parquet::data_type::{DataType as ParquetType, Int96};
use parquet::errors::{ParquetError, Result as ParquetResult};
use parquet::file::reader::{ChunkReader, FileReader, Length};
use parquet::file::serialized_reader::SerializedFileReader;

use crate::error::Error;
use crate::protocol::DataType;
use crate::protocol::int96::INT96_ZONE;
use crate::reader::columns::locate;
use crate::reader::store::Object;
use crate::reader::{ReadError, SnapshotDefinition, StoredTable, catch_panic, open_data_file};

const RECORDS_AT_ONCE: usize = 8192;

/// Those of `columns`, which are positions in the schema, in which the file at `path` has nanoseconds.
pub fn columns_with_nanoseconds(
    table: &StoredTable,
    definition: &SnapshotDefinition,
    path: &str,
    columns: &[usize],
) -> Result<Vec<usize>, ReadError> {
    let mut with_timestamps = columns.to_vec();
    with_timestamps.retain(|column| {
        let data_type = &definition.schema.fields[*column].data_type;
        data_type.contains(&|inner| matches!(inner, DataType::Timestamp | DataType::TimestampNtz))
            && !definition.partition_columns.contains(column)
    });
    if with_timestamps.is_empty() {
        return Ok(Vec::new());
    }

    let file = open_data_file(&table.store, path)?;
    let mut fine_leaves = Vec::new();
    file.fields().filter_leaves(|leaf, field| {
        if can_hold_nanoseconds(field.data_type()) {
            fine_leaves.push(leaf);
        }
        false
    });
    if fine_leaves.is_empty() {
        return Ok(Vec::new());
    }
    let stored_columns = catch_panic(|| stored_columns_with_nanoseconds(&file.object, &fine_leaves))
        .map_err(|cause| Error::malformed(format!("cannot read the timestamps of {path}: {cause}")))?;
    let positions = locate(file.fields(), &definition.schema, definition.mapping);
    with_timestamps
        .retain(|column| positions[*column].is_some_and(|stored| stored_columns.contains(&stored)));
    Ok(with_timestamps)
}

fn can_hold_nanoseconds(data_type: &Arrow) -> bool {
    let Arrow::Timestamp(unit, zone) = data_type else { return false };
    *unit == TimeUnit::Nanosecond || zone.as_deref() == Some(INT96_ZONE)
}

/// The positions of the file's own columns that have nanoseconds in one of these Parquet leaves.
fn stored_columns_with_nanoseconds(object: &Object, leaves: &[usize]) -> ParquetResult<Vec<usize>> {
    let file = SerializedFileReader::new(ObjectStream { object: object.clone(), position: 0 })?;
    let mut columns = Vec::new();
    for &leaf in leaves {
        for group in 0..file.num_row_groups() {
            let has_nanoseconds = match file.get_row_group(group)?.get_column_reader(leaf)? {
                ColumnReader::Int64ColumnReader(reader) => any_value(reader, |nanos| nanos % 1000 != 0)?,
                ColumnReader::Int96ColumnReader(reader) => {
                    any_value(reader, |time| nanos_of_day(time) % 1000 != 0)?
                }
                _ => false,
            };
            if has_nanoseconds {
                columns.push(file.metadata().file_metadata().schema_descr().get_column_root_idx(leaf));
                break;
            }
        }
    }
    Ok(columns)
}

/// An INT96 is the nanoseconds of the day in two words, the low one first, and then the day.
fn nanos_of_day(time: &Int96) -> i64 {
    (i64::from(time.data()[1]) << 32) | i64::from(time.data()[0])
}

fn any_value<T: ParquetType>(
    mut reader: ColumnReaderImpl<T>,
    test: fn(&T::T) -> bool,
) -> ParquetResult<bool> {
    loop {
        let (mut definitions, mut repetitions, mut values) = (Vec::new(), Vec::new(), Vec::new());
        let (records, ..) = reader.read_records(
            RECORDS_AT_ONCE,
            Some(&mut definitions),
            Some(&mut repetitions),
            &mut values,
        )?;
        if values.iter().any(test) {
            return Ok(true);
        }
        if records == 0 {
            return Ok(false);
        }
    }
}

/// A file that is read in ranges, from a position on, so that a large one is never all in memory.
struct ObjectStream {
    object: Object,
    position: u64,
}

impl Read for ObjectStream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let end = self.position.saturating_add(buffer.len() as u64);
        let bytes = self.object.read(self.position..end).map_err(io::Error::other)?;
        buffer[..bytes.len()].copy_from_slice(&bytes);
        self.position += bytes.len() as u64;
        Ok(bytes.len())
    }
}

impl Length for ObjectStream {
    fn len(&self) -> u64 {
        self.object.size
    }
}

impl ChunkReader for ObjectStream {
    type T = BufReader<Self>;

    fn get_read(&self, start: u64) -> ParquetResult<Self::T> {
        Ok(BufReader::new(Self { object: self.object.clone(), position: start }))
    }

    fn get_bytes(&self, start: u64, length: usize) -> ParquetResult<Bytes> {
        let end = start.saturating_add(length as u64);
        self.object.read(start..end).map_err(|cause| ParquetError::External(Box::new(cause)))
    }
}
