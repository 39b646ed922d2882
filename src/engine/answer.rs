//! What an engine gives for a request: an answer, or the reason why it has none.

use std::collections::BTreeMap;
use std::fmt;

use arrow::array::RecordBatch;
use arrow::datatypes::SchemaRef;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value as Json};

use super::catching_panics;
use crate::compare::{ArrowRows, LARGE_ROWS};

/// What an engine gives for a [`Request`](super::Request).
#[derive(Debug)]
#[non_exhaustive]
pub enum Answer {
    /// The rows of a read or of the change feed, all in memory.
    Rows(ArrowRows),
    /// The same, one batch at a time. It is a right form wherever [`Rows`](Self::Rows) is.
    Stream(RowStream),
    /// The number of rows.
    Count(u64),
    /// The table's version, protocol and metadata.
    Snapshot(SnapshotAnswer),
    /// The application's last version, if it has one.
    Txn(Option<i64>),
    /// Every domain that was asked for, with its configuration, or with `None` if the table lacks it.
    Domains(BTreeMap<String, Option<String>>),
    /// A write has been made.
    Done,
}

impl Answer {
    /// Reads a [`Stream`](Self::Stream) to its end and gives [`Rows`](Self::Rows), or the stream's first
    /// failure. Any other answer stays as it is.
    pub fn drained(self) -> Result<Self, Failure> {
        self.drained_up_to(usize::MAX)
    }

    /// As [`Self::drained`], but a stream with more rows than should be held in memory stays a stream.
    pub(crate) fn drained_if_small(self) -> Result<Self, Failure> {
        self.drained_up_to(LARGE_ROWS)
    }

    fn drained_up_to(self, most_rows: usize) -> Result<Self, Failure> {
        let Self::Stream(mut stream) = self else { return Ok(self) };
        let schema = stream.schema();
        let (mut batches, mut rows) = (Vec::new(), 0);
        while let Some(batch) = stream.next().transpose()? {
            rows += batch.num_rows();
            batches.push(batch);
            if rows > most_rows {
                return Ok(Self::Stream(RowStream::new(schema, batches.into_iter().map(Ok).chain(stream))));
            }
        }
        Ok(Self::Rows(ArrowRows { schema, batches }))
    }

    /// Keeps something that a stream reads from until the stream is dropped. Any other answer drops it now.
    pub(crate) fn holding(self, needed: impl Send + 'static) -> Self {
        let Self::Stream(stream) = self else { return self };
        Self::Stream(RowStream::new(stream.schema(), HoldingStream { stream, _needed: needed }))
    }

    /// Makes a panic in a stream a failure, and hides these secrets in its failures.
    pub(crate) fn guarded(self, secrets: Vec<String>) -> Self {
        let Self::Stream(mut stream) = self else { return self };
        let schema = stream.schema();
        let batches = std::iter::from_fn(move || {
            let batch = catching_panics(|| stream.next().transpose());
            batch.map_err(|failure| failure.hiding(&secrets)).transpose()
        });
        Self::Stream(RowStream::new(schema, batches))
    }
}

/// Rows that an engine reads only as they are asked for. A failure among them is the failure of the request.
pub struct RowStream {
    schema: SchemaRef,
    batches: Box<dyn Iterator<Item = Result<RecordBatch, Failure>> + Send>,
}

impl RowStream {
    /// A stream of batches that have this schema.
    pub fn new(
        schema: SchemaRef,
        batches: impl Iterator<Item = Result<RecordBatch, Failure>> + Send + 'static,
    ) -> Self {
        Self { schema, batches: Box::new(batches) }
    }

    /// The columns, which a stream has even without a batch.
    pub fn schema(&self) -> SchemaRef {
        self.schema.clone()
    }
}

impl Iterator for RowStream {
    type Item = Result<RecordBatch, Failure>;

    fn next(&mut self) -> Option<Self::Item> {
        self.batches.next()
    }
}

impl fmt::Debug for RowStream {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RowStream").field("schema", &self.schema).finish_non_exhaustive()
    }
}

struct HoldingStream<T> {
    stream: RowStream,
    _needed: T,
}

impl<T> Iterator for HoldingStream<T> {
    type Item = Result<RecordBatch, Failure>;

    fn next(&mut self) -> Option<Self::Item> {
        self.stream.next()
    }
}

/// As much of a snapshot as the engine shows, which must be something. What is given is compared.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct SnapshotAnswer {
    /// The version that was read.
    pub version: Option<u64>,
    /// Fields of the `protocol` action, as the log spells them.
    pub protocol: Option<Map<String, Json>>,
    /// Fields of the `metaData` action, as the log spells them.
    pub metadata: Option<Map<String, Json>>,
}

/// Why there is no answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Failure {
    /// The engine itself turned down the table or the request. This alone counts as a refusal.
    Refused(String),
    /// There is no way to ask this of the engine.
    Unsupported(String),
    /// Anything else went wrong, such as a lost server or a bug in the code around the engine.
    Crashed(String),
    /// The engine panicked in this process. That is a crash too, but nothing has to be started again.
    Panicked(String),
    /// No answer came in time.
    TimedOut(String),
}

impl Failure {
    /// The engine's own error as a refusal, as in `my_reader::open(table).map_err(Failure::refused)?`.
    pub fn refused(error: impl fmt::Display) -> Self {
        Self::Refused(error.to_string())
    }

    /// The text that says what happened.
    pub(crate) fn message_mut(&mut self) -> &mut String {
        match self {
            Self::Refused(message)
            | Self::Unsupported(message)
            | Self::Crashed(message)
            | Self::Panicked(message)
            | Self::TimedOut(message) => message,
        }
    }

    /// The same failure, with `***` in place of these secrets and of the credentials of any URL.
    pub(crate) fn hiding(mut self, secrets: &[String]) -> Self {
        let message = self.message_mut();
        *message = super::secrets::hide(message, secrets);
        self
    }
}

/// An error that `?` passes on is a crash. It may come from any line, and a refusal would pass checks.
impl<E: std::error::Error> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::Crashed(error.to_string())
    }
}
