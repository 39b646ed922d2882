//! The lines of a log file, streamed in blocks, and the actions on them.

use std::borrow::Cow;
use std::fmt;

use bytes::Bytes;
use rayon::prelude::*;
use serde::Deserialize;
use serde::de::{Deserializer, IgnoredAny, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::ReadError;
use super::store::Object;
use crate::diagnostic::codes::log;
use crate::diagnostic::{Diagnostic, Location};
use crate::error::Result;
use crate::protocol::actions::Action;

const BLOCK_BYTES: u64 = 4 << 20;
/// Fewer lines than this are not worth handing to another thread.
pub const LINES_A_TASK: usize = 128;

/// A line of a JSON file, or a row of a Parquet checkpoint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Position {
    Line(u64),
    Row(u64),
}

impl Position {
    pub fn in_file(self, file: &str) -> Location {
        match self {
            Self::Line(line) => Location { line: Some(line), ..Location::file(file) },
            Self::Row(row) => Location { row: Some(row), ..Location::file(file) },
        }
    }
}

/// What one line holds. A sound line has one action.
#[derive(Debug, Default)]
pub struct Line {
    pub actions: Vec<Action>,
    /// The keys that name no action that dat knows.
    pub unknown: Vec<String>,
}

/// Calls `visit` with runs of whole lines, so that a huge commit is never in memory at once.
pub fn for_each_block(
    file: &Object,
    mut visit: impl FnMut(Bytes) -> Result<(), ReadError>,
) -> Result<(), ReadError> {
    let (mut start, mut length) = (0, BLOCK_BYTES);
    while start < file.size {
        let block = file.read(start..start + length)?;
        let is_last = start + length >= file.size;
        match if is_last { Some(block.len() - 1) } else { block.iter().rposition(|byte| *byte == b'\n') } {
            Some(last) => {
                visit(block.slice(..=last))?;
                (start, length) = (start + last as u64 + 1, BLOCK_BYTES);
            }
            None => length *= 2,
        }
    }
    Ok(())
}

/// Maps the lines that are not blank in parallel, and gives the results to `take` in order.
pub fn map_lines<T: Send>(
    file: &Object,
    map: impl Fn(Position, &[u8]) -> T + Sync,
    mut take: impl FnMut(T) -> Result<(), ReadError>,
) -> Result<(), ReadError> {
    let mut number = 0;
    for_each_block(file, |block| {
        let (mut lines, mut rest) = (Vec::new(), &block[..]);
        while !rest.is_empty() {
            let start = rest;
            let length = std::io::BufRead::skip_until(&mut rest, b'\n').unwrap_or(start.len());
            number += 1;
            lines.push((Position::Line(number), start[..length].trim_ascii_end()));
        }
        lines.retain(|(_, text)| !text.is_empty());
        let mapped = lines.par_iter().with_min_len(LINES_A_TASK).map(|(position, text)| map(*position, text));
        mapped.collect::<Vec<_>>().into_iter().try_for_each(&mut take)
    })
}

/// Every action of a JSON or Parquet log file. Stops at the first fault.
pub fn for_each_action(file: &Object, visit: &mut dyn FnMut(Action)) -> Result<(), ReadError> {
    super::checkpoint::map_rows(
        file,
        |position, text| parse::<Line>(text, || position.in_file(&file.name)),
        |line| {
            line.map_err(ReadError::Table)?.actions.into_iter().for_each(&mut *visit);
            Ok(())
        },
    )
}

/// Reads typed JSON. Only text that fails is read again, to find the field at fault.
pub fn parse<'a, T: Deserialize<'a>>(
    text: &'a [u8],
    at: impl Fn() -> Location,
) -> Result<T, Box<Diagnostic>> {
    let text = std::str::from_utf8(text)
        .map_err(|_| Diagnostic::new(log::BAD_JSON, "the text is not UTF-8", at()))?;
    serde_json::from_str(text).map_err(|error| {
        if let Err(error) = serde_json::from_str::<IgnoredAny>(text) {
            let location = Location { column: at().line.map(|_| error.column() as u64), ..at() };
            return Box::new(Diagnostic::new(
                log::BAD_JSON,
                format!("not JSON: {}", cause(&error)),
                location,
            ));
        }
        let traced = serde_path_to_error::deserialize::<_, T>(&mut serde_json::Deserializer::from_str(text));
        let mut path: Vec<String> =
            traced.err().iter().flat_map(|traced| traced.path()).map(ToString::to_string).collect();
        let message = cause(&error);
        let code = match message.strip_prefix("missing field `") {
            Some(name) => {
                path.push(name.trim_end_matches('`').to_owned());
                log::MISSING_FIELD
            }
            None if !text.trim_start().starts_with('{') => log::BAD_JSON,
            None => log::BAD_FIELD,
        };
        let field = Some(path.join(".")).filter(|field| !field.is_empty());
        Box::new(Diagnostic::new(code, message, Location { field, ..at() }))
    })
}

/// serde_json's message without its position, which counts from the start of the line.
pub fn cause(error: &serde_json::Error) -> String {
    let message = error.to_string();
    message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause).to_owned()
}

/// A JSON string, borrowed unless it has escapes.
#[derive(Deserialize)]
#[serde(transparent)]
pub struct Text<'a>(#[serde(borrow)] pub Cow<'a, str>);

impl<'de> Deserialize<'de> for Line {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Line::default())
    }
}

impl<'de> Visitor<'de> for Line {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object that holds an action")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(Text(key)) = map.next_key()? {
            self.actions.extend(match key.as_ref() {
                "add" => map.next_value::<Option<_>>()?.map(Action::Add),
                "remove" => map.next_value::<Option<_>>()?.map(Action::Remove),
                "cdc" => map.next_value::<Option<_>>()?.map(Action::Cdc),
                "commitInfo" => map.next_value::<Option<_>>()?.map(Action::CommitInfo),
                "protocol" => map.next_value::<Option<_>>()?.map(Action::Protocol),
                "metaData" => map.next_value::<Option<_>>()?.map(Action::MetaData),
                "txn" => map.next_value::<Option<_>>()?.map(Action::Txn),
                "domainMetadata" => map.next_value::<Option<_>>()?.map(Action::DomainMetadata),
                "checkpointMetadata" => map.next_value::<Option<_>>()?.map(Action::CheckpointMetadata),
                "sidecar" => map.next_value::<Option<_>>()?.map(Action::Sidecar),
                _ => {
                    map.next_value::<IgnoredAny>()?;
                    self.unknown.push(key.into_owned());
                    None
                }
            });
        }
        Ok(self)
    }
}

/// The members of a JSON object, borrowed and unparsed.
#[derive(Default)]
pub struct Members<'a>(pub Vec<(Cow<'a, str>, &'a RawValue)>);

impl<'de: 'a, 'a> Deserialize<'de> for Members<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Members::default())
    }
}

impl<'de: 'a, 'a> Visitor<'de> for Members<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((Text(key), value)) = map.next_entry()? {
            self.0.push((key, value));
        }
        Ok(self)
    }
}
