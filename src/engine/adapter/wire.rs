//! The lines of the adapter protocol. The doc comments of these types become its published JSON Schema.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::Path;

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json, json};

use super::rows::{self, RowFormat};
use crate::compare::Allowance;
use crate::diagnostic::suggest;
use crate::engine::greeting::read_representation;
use crate::engine::{Answer, Failure, Greeting, Request, TableCatalog, TableLocation, WriteRequest};
use crate::error::{Error, ErrorKind, Result};
use crate::suite::format::Query;

/// The newest version of the adapter protocol that dat speaks.
pub(super) const PROTOCOL_VERSION: u64 = 1;

/// The keys of a [`GreetingLine`].
const GREETING_KEYS: [&str; 11] = [
    "protocolVersion",
    "name",
    "version",
    "ops",
    "features",
    "writerFeatures",
    "writeOptions",
    "format",
    "representation",
    "stores",
    "catalogs",
];

/// An adapter's first line.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(super) struct GreetingLine {
    /// The version of the adapter protocol that the adapter speaks.
    #[serde(default = "first_version")]
    protocol_version: u64,
    /// The engine's name, for reports and lists of known failures.
    name: String,
    /// The engine's version, for reports.
    version: String,
    /// The operations that the adapter serves. It is asked no others.
    ops: Vec<String>,
    /// The reader features that the engine claims.
    #[serde(default)]
    features: Vec<String>,
    /// The table features that the engine claims to write.
    #[serde(default)]
    writer_features: Vec<String>,
    /// The optional fields of a writer's requests that the adapter takes. It is sent no others.
    #[serde(default)]
    write_options: Vec<String>,
    /// How the adapter writes rows.
    #[serde(default)]
    format: RowFormat,
    /// The ways in which the engine shows right values differently.
    #[serde(default, deserialize_with = "read_representation")]
    #[schemars(with = "Vec<String>")]
    representation: Vec<Allowance>,
    /// The object stores on which the engine can reach a table.
    #[serde(default)]
    stores: Vec<String>,
    /// The kinds of catalog through which the engine can reach a table. It reads through the first.
    #[serde(default)]
    catalogs: Vec<String>,
}

fn first_version() -> u64 {
    1
}

/// Whether a line is meant as the greeting, even if its `ops` is misspelt. An engine may log JSON too.
pub(super) fn is_greeting(line: &Map<String, Json>) -> bool {
    let known_keys = GREETING_KEYS.into_iter().filter(|key| line.contains_key(*key)).count();
    line.contains_key("ops") || known_keys >= 2
}

/// What the greeting says of the engine, and how the adapter writes rows.
pub(super) fn read_greeting(line: Map<String, Json>) -> Result<(Greeting, RowFormat)> {
    // This comes first, since a later version may have other keys.
    if let Some(version) = line.get("protocolVersion").and_then(Json::as_u64)
        && version > PROTOCOL_VERSION
    {
        return Err(Error::program(format!(
            "it speaks version {version} of the adapter protocol, and this dat speaks up to version \
             {PROTOCOL_VERSION}: use a newer dat"
        )));
    }
    if let Some(key) = line.keys().find(|key| !GREETING_KEYS.contains(&key.as_str())) {
        let help = suggest(key, GREETING_KEYS);
        return Err(Error::program(format!("its greeting has the unknown key `{key}`; {help}")));
    }
    let line: GreetingLine = decode(line)
        .map_err(|cause| Error::caused_by(ErrorKind::Program, "its greeting is malformed", cause))?;
    if line.protocol_version < first_version() {
        return Err(Error::program("its greeting is malformed: `protocolVersion` starts at 1"));
    }
    let GreetingLine {
        name,
        version,
        ops,
        features,
        writer_features,
        write_options,
        representation,
        stores,
        catalogs,
        format,
        ..
    } = line;
    let greeting = Greeting {
        name,
        version,
        ops,
        features,
        writer_features,
        write_options,
        representation,
        stores,
        catalogs,
    };
    greeting.check()?;
    Ok((greeting, format))
}

/// The fields of a request that say where its table is.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct TableFields<'a> {
    /// The absolute path of the table's folder, or the URL of a table that is not local.
    table: Cow<'a, str>,
    /// With a URL: what the engine's storage client needs to reach the table.
    #[serde(skip_serializing_if = "Option::is_none")]
    storage: Option<&'a BTreeMap<String, String>>,
    /// The name of the object that the request opens, closes or goes through.
    #[serde(skip_serializing_if = "Option::is_none")]
    handle: Option<&'a str>,
    /// The catalog through which a catalog-managed table is read and written.
    #[serde(skip_serializing_if = "Option::is_none")]
    catalog: Option<&'a TableCatalog>,
}

impl<'a> TableFields<'a> {
    fn of(location: &'a TableLocation) -> Self {
        let (handle, catalog) = (location.handle(), location.catalog());
        match location.local_path() {
            Some(path) => Self { table: path.to_string_lossy(), storage: None, handle, catalog },
            None => Self {
                table: location.url().into(),
                storage: Some(location.storage_options()),
                handle,
                catalog,
            },
        }
    }
}

/// A request to read a table. A field that does not apply is left out.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct ReaderLine<'a> {
    #[serde(flatten)]
    query: &'a Query,
    /// For `txn`: the application.
    #[serde(skip_serializing_if = "Option::is_none")]
    app_id: Option<&'a str>,
    /// For `domains`: the names of the domains.
    #[serde(skip_serializing_if = "Option::is_none")]
    domains: Option<&'a [String]>,
    /// The operation.
    op: &'a str,
    #[serde(flatten)]
    table: TableFields<'a>,
    /// For `read`, `cdf` and `row_tracking`: the path of the file to write the rows to.
    #[serde(skip_serializing_if = "Option::is_none")]
    output: Option<Cow<'a, str>>,
}

/// A request to change a table.
#[derive(Serialize, JsonSchema)]
pub(super) struct WriterLine<'a> {
    #[serde(flatten)]
    request: &'a WriteRequest,
    #[serde(flatten)]
    table: TableFields<'a>,
}

/// A request to open or to close a handle.
#[derive(Serialize, JsonSchema)]
pub(super) struct HandleLine<'a> {
    /// The operation.
    op: &'a str,
    #[serde(flatten)]
    table: TableFields<'a>,
}

impl<'a> ReaderLine<'a> {
    fn new(op: &'a str, table: TableFields<'a>, query: &'a Query) -> Self {
        Self { op, table, query, output: None, app_id: None, domains: None }
    }
}

/// The request as an adapter gets it. Any rows are to come in the file `output`.
pub(crate) fn request_line(request: &Request, table: &TableLocation, output: &Path) -> Json {
    let op = request.op();
    let table = TableFields::of(table);
    let line = match request {
        Request::Read(query) | Request::RowTracking(query) | Request::Cdf(query) => {
            ReaderLine { output: Some(output.to_string_lossy()), ..ReaderLine::new(op, table, query) }
        }
        Request::Count(query) | Request::Snapshot(query) => ReaderLine::new(op, table, query),
        Request::Txn { query, app_id } => {
            ReaderLine { app_id: Some(app_id), ..ReaderLine::new(op, table, query) }
        }
        Request::Domains { query, domains } => {
            ReaderLine { domains: Some(domains), ..ReaderLine::new(op, table, query) }
        }
        Request::Write(request) => return json!(WriterLine { request, table }),
        Request::Open | Request::Close => return json!(HandleLine { op, table }),
    };
    json!(line)
}

/// An adapter's one line in reply to a request.
#[derive(Deserialize, JsonSchema)]
#[serde(tag = "status", rename_all = "lowercase")]
pub(super) enum ReplyLine {
    /// Done. The operation's own fields sit beside `status`.
    Ok {
        #[serde(flatten)]
        fields: Map<String, Json>,
    },
    /// The engine itself turned down the table or the request. This alone counts as a refusal.
    Error {
        /// What the engine said.
        message: Option<String>,
    },
    /// The adapter has no way to ask this of its engine.
    Unsupported {
        /// What it cannot ask.
        message: Option<String>,
    },
    /// Anything else went wrong, such as a panic, a lost server or a bug in the adapter.
    Crash {
        /// What went wrong.
        message: Option<String>,
        /// Whether the adapter is fit for the next request. If not, it is ended and started again.
        #[serde(default)]
        recovered: bool,
    },
}

/// The fields of an `ok` reply to `count`.
#[derive(Deserialize, JsonSchema)]
pub(super) struct CountFields {
    /// The result of a bare `count(*)`.
    count: u64,
}

/// The fields of an `ok` reply to `txn`.
#[derive(Deserialize, JsonSchema)]
#[schemars(extend("required" = ["version"]))]
pub(super) struct TxnFields {
    /// The application's last version, or null if it has none.
    // Naming the function makes the key required, though its value may be null.
    #[serde(deserialize_with = "Option::deserialize")]
    version: Option<i64>,
}

/// The fields of an `ok` reply to `domains`.
#[derive(Deserialize, JsonSchema)]
pub(super) struct DomainsFields {
    /// Every name that was asked for, with its configuration, or with null if the table lacks the domain.
    domains: BTreeMap<String, Option<String>>,
}

/// Whether a line is a reply. An engine may log JSON too.
pub(super) fn is_reply(line: &Map<String, Json>) -> bool {
    line.contains_key("status")
}

/// What a reply says, and whether its process may serve another request.
pub(super) struct Received {
    pub answer: Result<Answer, Failure>,
    pub is_process_fit: bool,
}

/// Where a reply's rows are, and how to read them.
pub(super) struct RowFile<'a> {
    pub path: &'a Path,
    pub format: RowFormat,
    /// Whether the engine has one type for text and bytes.
    pub text_as_bytes: bool,
}

/// Reads the reply to a request. One that breaks the protocol is a crash, never a refusal.
pub(super) fn read_reply(line: Map<String, Json>, request: &Request, rows: &RowFile) -> Received {
    let reply = match decode(line) {
        Ok(reply) => reply,
        Err(cause) => return malformed(cause),
    };
    match reply {
        ReplyLine::Ok { fields } => match read_answer(fields, request, rows) {
            Ok(answer) => {
                let answer = answer.drained_if_small();
                Received { is_process_fit: answer.is_ok(), answer }
            }
            Err(cause) => malformed(cause),
        },
        // Copies of 0.1.0's dat_adapter.py report a panic as an error, and only its text tells them apart.
        ReplyLine::Error { message: Some(message) } if message.starts_with("PanicException: ") => {
            Received { answer: Err(Failure::Crashed(message)), is_process_fit: false }
        }
        ReplyLine::Error { message } => {
            Received { answer: Err(Failure::Refused(message.unwrap_or_default())), is_process_fit: true }
        }
        ReplyLine::Unsupported { message } => {
            Received { answer: Err(Failure::Unsupported(message.unwrap_or_default())), is_process_fit: true }
        }
        // An engine that a panic has left broken could refuse every later table, and so pass checks.
        ReplyLine::Crash { message, recovered } => {
            Received { answer: Err(Failure::Crashed(message.unwrap_or_default())), is_process_fit: recovered }
        }
    }
}

/// After a malformed reply, the process may be out of step with its requests.
fn malformed(cause: Error) -> Received {
    Received { answer: Err(rows::malformed_reply(cause)), is_process_fit: false }
}

fn read_answer(fields: Map<String, Json>, request: &Request, rows: &RowFile) -> Result<Answer> {
    Ok(match request {
        Request::Read(_) | Request::RowTracking(_) | Request::Cdf(_) => {
            Answer::Stream(rows::read(rows.path, rows.format, rows.text_as_bytes)?)
        }
        Request::Count(_) => Answer::Count(decode::<CountFields>(fields)?.count),
        Request::Snapshot(_) => Answer::Snapshot(decode(fields)?),
        Request::Txn { .. } => Answer::Txn(decode::<TxnFields>(fields)?.version),
        Request::Domains { .. } => Answer::Domains(decode::<DomainsFields>(fields)?.domains),
        Request::Write(_) | Request::Open | Request::Close => Answer::Done,
    })
}

/// The error names the key whose value is wrong.
fn decode<T: DeserializeOwned>(fields: Map<String, Json>) -> Result<T> {
    serde_path_to_error::deserialize(Json::Object(fields)).map_err(|cause| Error::program(cause.to_string()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn line_for(table: &TableLocation, request: &Request) -> String {
        request_line(request, table, Path::new("rows")).to_string()
    }

    #[test]
    fn a_table_that_is_not_local_goes_as_a_url_with_its_options() {
        let table =
            TableLocation::of_url("s3://bucket/sales").unwrap().with_storage_option("region", "north");
        let fields = r#""table":"s3://bucket/sales","storage":{"region":"north"}"#;
        let count = Request::Count(Query::at_version(1));
        assert_eq!(line_for(&table, &count), format!(r#"{{"version":1,"op":"count",{fields}}}"#));
        assert_eq!(
            line_for(&table, &Request::Write(WriteRequest::Vacuum)),
            format!(r#"{{"op":"vacuum",{fields}}}"#)
        );
    }

    #[test]
    fn a_local_table_goes_as_a_path_alone() {
        let folder = std::env::temp_dir().join("sales");
        let table = TableLocation::local(&folder).unwrap().with_storage_option("region", "north");
        let expected = json!({"op": "vacuum", "table": folder}).to_string();
        assert_eq!(line_for(&table, &Request::Write(WriteRequest::Vacuum)), expected);
    }
}
