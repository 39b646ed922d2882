//! The lines of a log file, streamed in blocks, and the actions on them.

use std::fmt;
use std::io::BufRead;

use bytes::Bytes;
use rayon::prelude::*;
use serde::Deserialize;
use serde::de::{Deserializer, IgnoredAny, MapAccess, Visitor};

use super::ReadError;
pub use super::json::{Members, Text, cause, parse};
use super::store::Object;
use crate::diagnostic::Location;
use crate::protocol::actions::Action;

const BLOCK_BYTES: u64 = 4 << 20;
/// Fewer lines than this are not worth handing to another thread.
pub const LINES_PER_TASK: usize = 128;

/// A line of a JSON file, or a row of a Parquet checkpoint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Position {
    /// Lines count from 1.
    Line(u64),
    /// Rows count from 0.
    Row(u64),
}

impl Position {
    /// The location of this line or row in a file.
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
    /// The actions, in the order of their keys.
    pub actions: Vec<Action>,
    /// The keys that name no action that dat knows.
    pub unknown: Vec<String>,
}

/// Calls `visit` with runs of whole lines, so that a huge commit is never in memory at once.
pub fn for_each_block(
    file: &Object,
    mut visit: impl FnMut(Bytes) -> Result<(), ReadError>,
) -> Result<(), ReadError> {
    let mut start = 0;
    while start < file.size {
        let block = read_whole_lines(file, start)?;
        start += block.len() as u64;
        visit(block)?;
    }
    Ok(())
}

/// Reads about one block from `start`, up to the end of a line or of the file.
fn read_whole_lines(file: &Object, start: u64) -> Result<Bytes, ReadError> {
    let mut length = BLOCK_BYTES;
    loop {
        let block = file.read(start..start + length)?;
        if start + length >= file.size {
            return Ok(block);
        }
        if let Some(line_end) = block.iter().rposition(|byte| *byte == b'\n') {
            return Ok(block.slice(..=line_end));
        }
        // One line is longer than the block.
        length *= 2;
    }
}

/// Maps the lines that are not blank in parallel, and gives the results to `take` in order.
pub fn map_lines<T: Send>(
    file: &Object,
    map: impl Fn(Position, &[u8]) -> T + Sync,
    mut take: impl FnMut(T) -> Result<(), ReadError>,
) -> Result<(), ReadError> {
    let mut number = 0;
    for_each_block(file, |block| {
        let mut lines = Vec::new();
        let mut rest = &block[..];
        while !rest.is_empty() {
            number += 1;
            let text = split_off_line(&mut rest).trim_ascii_end();
            if !text.is_empty() {
                lines.push((Position::Line(number), text));
            }
        }
        let mapped =
            lines.par_iter().with_min_len(LINES_PER_TASK).map(|(position, text)| map(*position, text));
        for item in mapped.collect::<Vec<T>>() {
            take(item)?;
        }
        Ok(())
    })
}

/// Takes the first line, with its line break, off some bytes.
fn split_off_line<'a>(bytes: &mut &'a [u8]) -> &'a [u8] {
    let whole = *bytes;
    // `skip_until` searches many bytes at a time, where `split` would look at each.
    let length = bytes.skip_until(b'\n').expect("reading from a slice cannot fail");
    &whole[..length]
}

/// Visits every action of a JSON or Parquet log file. It stops at the first error.
pub fn for_each_action(file: &Object, visit: &mut dyn FnMut(Action)) -> Result<(), ReadError> {
    super::checkpoint::map_rows(
        file,
        |position, text| parse::<Line>(text, || position.in_file(&file.name)),
        |line| {
            for action in line.map_err(ReadError::Table)?.actions {
                visit(action);
            }
            Ok(())
        },
    )
}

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
            // A key whose value is null holds no action.
            let action = match key.as_ref() {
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
            };
            self.actions.extend(action);
        }
        Ok(self)
    }
}
