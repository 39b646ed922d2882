//! Requests and replies as the adapter protocol spells them, and the files of rows that come with them.

use std::fs::File;
use std::io::{BufReader, Cursor, Read, Seek};
use std::path::Path;
use std::sync::Arc;

use arrow::datatypes::{DataType, FieldRef, Fields, Schema};
use arrow::error::ArrowError;
use arrow::ipc::reader::StreamReader;
use arrow::ipc::writer::StreamWriter;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value as Json, json};

use crate::compare::{Allowance, ArrowRows};
use crate::engine::{Answer, Failure, Greeting, Request};
use crate::suite::read::read_parquet;

/// An adapter's first line.
#[derive(Deserialize)]
pub(super) struct Hello {
    #[serde(flatten)]
    pub greeting: Greeting,
    #[serde(default)]
    format: RowFormat,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum RowFormat {
    #[default]
    Arrow,
    Parquet,
}

pub(super) fn request_line(request: &Request, table: &Path, output: &Path) -> Json {
    let mut line = json!(request);
    line["op"] = request.op().into();
    line["table"] = table.to_string_lossy().into();
    if matches!(request, Request::Read(_) | Request::RowTracking(_) | Request::Cdf(_)) {
        line["output"] = output.to_string_lossy().into();
    }
    line
}

impl Hello {
    /// A reply that breaks the protocol is a crash, never a refusal.
    pub fn answer(&self, request: &Request, reply: &Json, output: &Path) -> Result<Answer, Failure> {
        let message = || reply["message"].as_str().unwrap_or("no message").to_owned();
        let answer = match reply["status"].as_str() {
            Some("ok") => self.content(request, reply, output),
            Some("error") => return Err(Failure::Refused(message())),
            Some("unsupported") => return Err(Failure::Unsupported(message())),
            _ => Err(format!("`status` is {}, not ok, error or unsupported", reply["status"])),
        };
        answer.map_err(|cause| Failure::Crashed(format!("the adapter's reply is malformed: {cause}")))
    }

    fn content(&self, request: &Request, reply: &Json, output: &Path) -> Result<Answer, String> {
        match request {
            Request::Read(_) | Request::RowTracking(_) | Request::Cdf(_) => {
                self.rows(output).map(Answer::Rows)
            }
            Request::Count(_) => field(reply, "count").map(Answer::Count),
            Request::Snapshot(_) => {
                Deserialize::deserialize(reply).map(Answer::Snapshot).map_err(|cause| cause.to_string())
            }
            Request::Txn { .. } => field(reply, "version").map(Answer::Txn),
            Request::Domains { .. } => field(reply, "domains").map(Answer::Domains),
            Request::Write { .. } => Ok(Answer::Done),
        }
    }

    fn rows(&self, output: &Path) -> Result<ArrowRows, String> {
        if !output.exists() {
            return Err("it wrote no file at `output`".to_owned());
        }
        match self.format {
            RowFormat::Parquet => read_parquet(output).map_err(|error| error.0),
            RowFormat::Arrow => {
                read_stream(output, self.greeting.representation.contains(&Allowance::BinaryAsString))
                    .map_err(|cause| format!("`output` is not an Arrow IPC stream: {cause}"))
            }
        }
    }
}

fn field<T: DeserializeOwned>(reply: &Json, key: &str) -> Result<T, String> {
    T::deserialize(reply.get(key).ok_or_else(|| format!("`{key}` is missing"))?)
        .map_err(|cause| format!("`{key}`: {cause}"))
}

/// Reads the stream under a schema of the same layout that Arrow is less strict about, where there is one.
fn read_stream(path: &Path, text_as_bytes: bool) -> Result<ArrowRows, ArrowError> {
    let collect = |stream: &mut dyn Read| {
        let reader = StreamReader::try_new(stream, None)?;
        Ok(ArrowRows { schema: reader.schema(), batches: reader.collect::<Result<_, _>>()? })
    };
    let mut file = BufReader::new(File::open(path)?);
    let declared = StreamReader::try_new(&mut file, None)?.schema();
    let fields: Fields = declared.fields().iter().map(|field| relaxed(field, text_as_bytes)).collect();
    if fields == declared.fields {
        file.rewind()?;
        return collect(&mut file);
    }
    let header = StreamWriter::try_new(Vec::new(), &Schema::new(fields))?.get_ref().clone();
    collect(&mut Cursor::new(header).chain(file))
}

/// Arrow refuses bytes that are labelled as UTF-8, as an engine with one type for both labels them. It also
/// refuses a null in a struct's required field that only a null further up accounts for.
fn relaxed(field: &FieldRef, text_as_bytes: bool) -> FieldRef {
    let inner = |field| relaxed(field, text_as_bytes);
    let optional = |field| Arc::unwrap_or_clone(inner(field)).with_nullable(true);
    let retyped = |field: &FieldRef, data_type| Arc::new(field.as_ref().clone().with_data_type(data_type));
    let data_type = match field.data_type() {
        DataType::Utf8 if text_as_bytes => DataType::Binary,
        DataType::LargeUtf8 if text_as_bytes => DataType::LargeBinary,
        DataType::Utf8View if text_as_bytes => DataType::BinaryView,
        DataType::List(item) => DataType::List(inner(item)),
        DataType::LargeList(item) => DataType::LargeList(inner(item)),
        // A map's key stays required.
        DataType::Map(entry, sorted) if let DataType::Struct(pair) = entry.data_type() => {
            DataType::Map(retyped(entry, DataType::Struct(pair.iter().map(inner).collect())), *sorted)
        }
        DataType::Struct(fields) => DataType::Struct(fields.iter().map(optional).collect()),
        other => other.clone(),
    };
    retyped(field, data_type)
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
        assert_eq!(read_stream(file.path(), true).unwrap().batches, [batch]);
        assert!(read_stream(file.path(), false).is_err());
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
        assert_eq!(read_stream(file.path(), false).unwrap().batches, [batch]);
    }
}
