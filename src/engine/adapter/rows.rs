//! The file in which an adapter hands over rows.

use std::fs::File;
use std::io::{BufReader, Cursor, Read, Seek};
use std::path::Path;
use std::sync::Arc;

use arrow::datatypes::{DataType, FieldRef, Fields, Schema};
use arrow::error::ArrowError;
use arrow::ipc::reader::StreamReader;
use arrow::ipc::writer::StreamWriter;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::engine::{Failure, RowStream};
use crate::error::{Error, ErrorKind, Result};
use crate::reader::{ColumnTypes, LocalParquet};

/// How an adapter writes rows.
#[derive(Clone, Copy, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(super) enum RowFormat {
    /// An Arrow IPC stream.
    #[default]
    Arrow,
    /// A Parquet file.
    Parquet,
}

/// Starts to read the file at a request's `output`. `text_as_bytes` is for an engine that has one type for both.
pub(super) fn read(output: &Path, format: RowFormat, text_as_bytes: bool) -> Result<RowStream> {
    if !output.exists() {
        return Err(Error::program("it wrote no file at `output`"));
    }
    match format {
        RowFormat::Parquet => {
            let file = LocalParquet::open(output, ColumnTypes::AsWritten)?;
            Ok(RowStream::new(file.schema(), file.batches().map(|batch| batch.map_err(malformed_reply))))
        }
        RowFormat::Arrow => read_stream(output, text_as_bytes).map_err(not_a_stream),
    }
}

/// The failure of an adapter whose reply breaks the protocol.
pub(super) fn malformed_reply(cause: Error) -> Failure {
    Failure::Crashed(format!("the adapter's reply is malformed: {cause}"))
}

fn not_a_stream(cause: ArrowError) -> Error {
    Error::caused_by(ErrorKind::Program, "`output` is not an Arrow IPC stream", cause)
}

/// Reads the stream under a schema of the same layout that Arrow is less strict about, where there is one.
fn read_stream(path: &Path, text_as_bytes: bool) -> Result<RowStream, ArrowError> {
    let mut file = BufReader::new(File::open(path)?);
    let declared = StreamReader::try_new(&mut file, None)?.schema();
    let fields: Fields = declared.fields().iter().map(|field| relaxed(field, text_as_bytes)).collect();
    if fields == declared.fields {
        file.rewind()?;
        return read_batches(file);
    }
    // The file stands just after its own header, so the relaxed one takes that one's place.
    let header = StreamWriter::try_new(Vec::new(), &Schema::new(fields))?.get_ref().clone();
    read_batches(Cursor::new(header).chain(file))
}

fn read_batches(stream: impl Read + Send + 'static) -> Result<RowStream, ArrowError> {
    let reader = StreamReader::try_new(stream, None)?;
    let schema = reader.schema();
    Ok(RowStream::new(schema, reader.map(|batch| batch.map_err(not_a_stream).map_err(malformed_reply))))
}

/// Arrow refuses bytes that are labelled as UTF-8, as an engine with one type for both labels them. It also
/// refuses a null in a struct's required field that only a null further up accounts for.
fn relaxed(field: &FieldRef, text_as_bytes: bool) -> FieldRef {
    let data_type = match field.data_type() {
        DataType::Utf8 if text_as_bytes => DataType::Binary,
        DataType::LargeUtf8 if text_as_bytes => DataType::LargeBinary,
        DataType::Utf8View if text_as_bytes => DataType::BinaryView,
        DataType::List(item) => DataType::List(relaxed(item, text_as_bytes)),
        DataType::LargeList(item) => DataType::LargeList(relaxed(item, text_as_bytes)),
        // A map's key stays required.
        DataType::Map(entry, sorted) if let DataType::Struct(pair) = entry.data_type() => {
            let pair = pair.iter().map(|part| relaxed(part, text_as_bytes)).collect();
            DataType::Map(with_type(entry, DataType::Struct(pair)), *sorted)
        }
        DataType::Struct(members) => {
            let mut optional = Vec::new();
            for member in members {
                optional.push(Arc::unwrap_or_clone(relaxed(member, text_as_bytes)).with_nullable(true));
            }
            DataType::Struct(optional.into())
        }
        other => other.clone(),
    };
    with_type(field, data_type)
}

fn with_type(field: &FieldRef, data_type: DataType) -> FieldRef {
    Arc::new(field.as_ref().clone().with_data_type(data_type))
}

#[cfg(test)]
mod tests {
    use arrow::array::{ArrayRef, BinaryArray, RecordBatch, new_null_array};
    use arrow::datatypes::Field;

    use super::*;

    #[test]
    fn bytes_labelled_as_text_are_read_only_where_that_is_declared() {
        let bytes: ArrayRef = Arc::new(BinaryArray::from_vec(vec![b"\xff"]));
        let batch = RecordBatch::try_from_iter([("c", bytes)]).unwrap();
        let text = Schema::new(vec![Field::new("c", DataType::Utf8, false)]);
        let file = tempfile::NamedTempFile::new().unwrap();
        let mut stream = StreamWriter::try_new(file.as_file(), &text).unwrap();
        stream.write(&batch).unwrap();
        stream.finish().unwrap();
        assert_eq!(Vec::from_iter(read_stream(file.path(), true).unwrap()), [Ok(batch)]);
        assert!(matches!(read_stream(file.path(), false).unwrap().next(), Some(Err(_))));
    }

    #[test]
    fn a_required_field_may_be_null_two_levels_under_a_null() {
        let nested = |is_nullable| {
            let leaf = Field::new("a", DataType::Int32, is_nullable);
            Field::new_struct("c", vec![Field::new_struct("s", vec![leaf], is_nullable)], true)
        };
        let leaf = ("a", new_null_array(&DataType::Int32, 1));
        let middle: ArrayRef = Arc::new(arrow::array::StructArray::try_from(vec![leaf]).unwrap());
        let DataType::Struct(fields) = nested(true).data_type().clone() else { unreachable!() };
        let outer = arrow::array::StructArray::new(fields, vec![middle], Some(vec![false].into()));
        let batch = RecordBatch::try_from_iter([("c", Arc::new(outer) as ArrayRef)]).unwrap();
        let file = tempfile::NamedTempFile::new().unwrap();
        let mut stream = StreamWriter::try_new(file.as_file(), &Schema::new(vec![nested(false)])).unwrap();
        stream.write(&batch).unwrap();
        stream.finish().unwrap();
        assert_eq!(Vec::from_iter(read_stream(file.path(), false).unwrap()), [Ok(batch)]);
    }
}
