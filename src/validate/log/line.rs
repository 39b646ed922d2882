//! Reads a log file past its faults, and checks each line or row by itself.

use std::sync::Arc;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::actions::{self, ParsedColumns};
use super::contents::{LineItem, LogContents};
use crate::diagnostic::codes::{log, upkeep};
use crate::error::Result;
use crate::protocol::actions::Action;
use crate::reader::ReadError;
use crate::reader::checkpoint::{map_batches, open_parquet};
use crate::reader::lines::{self, Line, Position};
use crate::reader::store::{Object, Store};
use crate::validate::context::TableContext;
use crate::validate::diagnostics::{DiagnosticSink, InfoLimit, Spot};
use crate::validate::footer::CheckedBatches;
use crate::validate::stopping_at_fault;

/// Checks single lines. It needs no replayed state, so it can run on any core.
#[derive(Clone, Copy)]
pub struct LineChecker<'a> {
    pub store: &'a Store,
    pub context: &'a TableContext,
    /// Whether each `add` is kept whole, for the checks of the data.
    pub keeps_adds: bool,
    /// Whether the lines are those of a commit, and not of a checkpoint or a checksum.
    pub is_commit: bool,
    pub info_limit: InfoLimit,
}

/// What the check of one line or row gives.
pub struct CheckedLine {
    pub position: Position,
    pub items: Vec<LineItem>,
    pub diagnostics: DiagnosticSink,
}

impl LineChecker<'_> {
    /// Reads a commit file.
    pub fn read_commit(self, file: &Object) -> Result<LogContents> {
        let mut contents = LogContents::new(self.info_limit);
        Self { is_commit: true, ..self }.read_into(file, &mut contents)?;
        Ok(contents)
    }

    /// Adds the actions of a JSON or Parquet log file to `contents`.
    pub fn read_into(self, file: &Object, contents: &mut LogContents) -> Result<()> {
        let mut of_the_file = DiagnosticSink::default();
        let is_finished =
            stopping_at_fault(&mut of_the_file, |diagnostics| self.read(file, contents, diagnostics))?;
        contents.diagnostics.merge(of_the_file);
        contents.has_lost_lines |= !is_finished;
        Ok(())
    }

    fn read(
        self,
        file: &Object,
        contents: &mut LogContents,
        diagnostics: &mut DiagnosticSink,
    ) -> Result<(), ReadError> {
        let name: Arc<str> = file.name.as_str().into();
        let Some(parquet) = open_parquet(file)? else {
            return lines::map_lines(
                file,
                |position, text| self.check_line(text, &name, position),
                |line| {
                    contents.take_line(line);
                    Ok(())
                },
            );
        };
        let mut batches = CheckedBatches::new(&parquet)?;
        map_batches(
            &mut batches,
            |position, text| self.check_line(text, &name, position),
            |line| {
                contents.take_line(line);
                Ok(())
            },
        )?;
        diagnostics.merge(batches.finish());
        Ok(())
    }

    /// Checks a line of JSON, or a Parquet row that has been turned into one.
    fn check_line(self, text: &[u8], file: &Arc<str>, position: Position) -> CheckedLine {
        let spot = Spot::new(file.clone(), position);
        let mut diagnostics = DiagnosticSink::default();
        let line = match lines::parse::<Line>(text, || spot.location()) {
            Ok(line) => line,
            Err(diagnostic) => {
                return CheckedLine { position, items: vec![LineItem::Lost(diagnostic)], diagnostics };
            }
        };
        let mut items = Vec::new();
        for key in line.unknown {
            let message = format!("`{key}` is not an action that dat knows");
            diagnostics.add(log::UNKNOWN_ACTION, spot.field(&key), message);
            items.push(LineItem::Unknown);
        }
        if line.actions.len() > 1 {
            let message =
                format!("this line or row has {} actions, and only one is allowed", line.actions.len());
            diagnostics.add(log::SEVERAL_ACTIONS, spot.location(), message);
        }
        for action in line.actions {
            items.push(self.check_action(action, text, &spot, &mut diagnostics));
        }
        CheckedLine { position, items, diagnostics }
    }

    fn check_action(
        self,
        action: Action,
        text: &[u8],
        spot: &Spot,
        diagnostics: &mut DiagnosticSink,
    ) -> LineItem {
        match action {
            Action::Add(add) => {
                let parsed = parsed_columns(text, spot);
                LineItem::Add(actions::check_add(self, add, parsed, spot, diagnostics))
            }
            Action::Remove(remove) => {
                if !self.is_commit {
                    check_tombstone(text, spot, diagnostics);
                }
                LineItem::Remove(actions::check_remove(self, &remove, spot, diagnostics))
            }
            other => {
                if let Action::Cdc(cdc) = &other {
                    actions::check_cdc(self, cdc, spot, diagnostics);
                }
                LineItem::Other(spot.clone(), other)
            }
        }
    }
}

/// A checkpoint keeps a `remove` only for vacuum, which needs neither statistics nor tags.
fn check_tombstone(text: &[u8], spot: &Spot, diagnostics: &mut DiagnosticSink) {
    let line: serde_json::Value = serde_json::from_slice(text).unwrap_or_default();
    for field in ["stats", "tags"] {
        if !line["remove"][field].is_null() {
            let message = format!("a checkpoint's tombstone keeps its `{field}`");
            diagnostics.add(upkeep::CHECKPOINT_HABIT, spot.field(format!("remove.{field}")), message);
        }
    }
}

#[derive(Deserialize)]
struct RawAddRow<'a> {
    #[serde(borrow)]
    add: RawParsedColumns<'a>,
}

#[derive(Deserialize)]
struct RawParsedColumns<'a> {
    #[serde(borrow)]
    stats_parsed: Option<&'a RawValue>,
    #[serde(rename = "partitionValues_parsed")]
    partition_values: Option<&'a RawValue>,
}

/// The typed columns of an `add`, which only a Parquet row has.
fn parsed_columns<'a>(text: &'a [u8], spot: &Spot) -> ParsedColumns<'a> {
    if !matches!(spot.position, Position::Row(_)) {
        return ParsedColumns::default();
    }
    let Ok(RawAddRow { add }) = serde_json::from_slice(text) else { return ParsedColumns::default() };
    ParsedColumns {
        // A struct whose fields are all null says as little as no struct.
        stats: add.stats_parsed.map(RawValue::get).filter(|text| *text != "{}"),
        partition_values: add.partition_values.map(RawValue::get),
    }
}
