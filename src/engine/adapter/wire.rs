//! Requests and replies as the adapter protocol spells them, and the files of rows that come with them.

use std::fs::File;
use std::io::{BufReader, Cursor, Read};
use std::path::Path;
use std::sync::Arc;

use arrow::datatypes::{DataType, FieldRef, Schema};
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

/// An engine with one type for text and bytes labels any bytes as UTF-8, which Arrow refuses to read.
/// The two have one layout, so its stream is read under a schema that calls them all bytes.
fn read_stream(path: &Path, text_as_bytes: bool) -> Result<ArrowRows, ArrowError> {
    let collect = |stream: &mut dyn Read| {
        let reader = StreamReader::try_new(stream, None)?;
        Ok(ArrowRows { schema: reader.schema(), batches: reader.collect::<Result<_, _>>()? })
    };
    let mut file = BufReader::new(File::open(path)?);
    if !text_as_bytes {
        return collect(&mut file);
    }
    let declared = StreamReader::try_new(&mut file, None)?.schema();
    let schema = Schema::new(declared.fields().iter().map(as_bytes).collect::<Vec<_>>());
    let header = StreamWriter::try_new(Vec::new(), &schema)?.get_ref().clone();
    collect(&mut Cursor::new(header).chain(file))
}

fn as_bytes(field: &FieldRef) -> FieldRef {
    let data_type = match field.data_type() {
        DataType::Utf8 => DataType::Binary,
        DataType::LargeUtf8 => DataType::LargeBinary,
        DataType::Utf8View => DataType::BinaryView,
        DataType::List(item) => DataType::List(as_bytes(item)),
        DataType::LargeList(item) => DataType::LargeList(as_bytes(item)),
        DataType::Map(entry, sorted) => DataType::Map(as_bytes(entry), *sorted),
        DataType::Struct(fields) => DataType::Struct(fields.iter().map(as_bytes).collect()),
        other => other.clone(),
    };
    Arc::new(field.as_ref().clone().with_data_type(data_type))
}

#[cfg(test)]
mod tests {
    use arrow::array::{ArrayRef, BinaryArray, RecordBatch};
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
}
