//! Reads a log file past its faults, checks each line, and keeps only what replay needs.

use std::sync::{Arc, LazyLock};

use regex::bytes::Regex;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::actions::{self, Parsed};
use super::state::FileAction;
use crate::diagnostic::codes::{log, upkeep};
use crate::diagnostic::{Diagnostic, Location};
use crate::error::Result;
use crate::protocol::actions::Action;
use crate::reader::ReadError;
use crate::reader::checkpoint::{map_batches, open_parquet};
use crate::reader::lines::{self, Line, Position};
use crate::reader::store::{Object, Store};
use crate::validate::context::TableContext;
use crate::validate::findings::{Findings, Spot};
use crate::validate::footer::CheckedBatches;
use crate::validate::stopping_at_fault;

/// The actions of a commit, or of the files of a checkpoint.
#[derive(Default)]
pub struct Contents {
    pub adds: Vec<FileAction>,
    pub removes: Vec<FileAction>,
    pub others: Vec<(Spot, Action)>,
    /// Whether some line could not be read, so that an action may be missing.
    pub has_lost_lines: bool,
    /// A `metaData` without `schemaString`, which is judged by what follows it.
    pub schemaless: Option<Diagnostic>,
    pub first_line: Option<Position>,
    /// Whether some line is more than an object with nothing in it.
    pub has_actions: bool,
    pub findings: Findings,
}

/// What a commit changes in the context.
#[derive(Default)]
pub struct Changes {
    actions: Vec<Action>,
    loses_protocol: bool,
    loses_metadata: bool,
}

/// Finds the lines that change the context, which may come after the files that they govern.
pub fn skim(file: &Object) -> Result<Changes> {
    // The last alternative is a letter or a dot spelt as an escape.
    static CLUE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#""protocol"|"metaData"|delta\.clustering|\\u00[2-7]"#).expect("the pattern is valid")
    });
    let mut changes = Changes::default();
    lines::for_each_block(file, |block| {
        let mut end = 0;
        while let Some(clue) = CLUE.find_at(&block, end) {
            let start = block[..clue.start()].iter().rposition(|byte| *byte == b'\n').map_or(0, |at| at + 1);
            end = block[start..].iter().position(|byte| *byte == b'\n').map_or(block.len(), |at| start + at);
            match lines::parse::<Line>(&block[start..end], Location::default) {
                Ok(line) => {
                    changes.actions.extend(line.actions.into_iter().filter(|found| !is_file_action(found)))
                }
                Err(fault) => {
                    let is_in = |action: &str| match &fault.location.field {
                        Some(field) => field.starts_with(action),
                        None => clue.as_bytes()[1..].starts_with(action.as_bytes()),
                    };
                    changes.loses_protocol |= is_in("protocol");
                    changes.loses_metadata |= is_in("metaData");
                }
            }
        }
        Ok(())
    })?;
    Ok(changes)
}

fn is_file_action(action: &Action) -> bool {
    matches!(action, Action::Add(_) | Action::Remove(_) | Action::Cdc(_))
}

impl Changes {
    pub fn applied_to(&self, context: &Arc<TableContext>) -> Arc<TableContext> {
        let mut context = context.clone();
        if self.loses_protocol || self.loses_metadata {
            let rest = Arc::make_mut(&mut context);
            rest.protocol.take_if(|_| self.loses_protocol);
            rest.metadata.take_if(|_| self.loses_metadata);
            rest.shape = None;
        }
        context.after(&self.actions)
    }
}

/// What the checks of single lines need.
#[derive(Clone, Copy)]
pub struct Reading<'a> {
    pub store: &'a Store,
    pub context: &'a TableContext,
    /// Whether each `add` is kept whole, for the checks of the data.
    pub keeps_adds: bool,
    pub is_commit: bool,
}

enum Item {
    Add(FileAction),
    Remove(FileAction),
    Other(Spot, Action),
    Unknown,
    Lost(Box<Diagnostic>),
}

impl Reading<'_> {
    pub fn commit(self, file: &Object) -> Result<Contents> {
        let mut contents = Contents::default();
        Self { is_commit: true, ..self }.append(file, &mut contents)?;
        Ok(contents)
    }

    /// Adds the actions of a JSON or Parquet log file to `contents`.
    pub fn append(self, file: &Object, contents: &mut Contents) -> Result<()> {
        let mut of_the_file = Findings::default();
        let finished = stopping_at_fault(&mut of_the_file, |findings| self.read(file, contents, findings))?;
        contents.findings.merge(of_the_file);
        contents.has_lost_lines |= !finished;
        Ok(())
    }

    fn read(self, file: &Object, contents: &mut Contents, findings: &mut Findings) -> Result<(), ReadError> {
        let name: Arc<str> = file.name.as_str().into();
        let check = |position, text: &[u8]| {
            let mut findings = Findings::default();
            let items = self.line(text, Spot { file: name.clone(), position }, &mut findings);
            (position, items, findings)
        };
        let take = |(position, items, findings): (Position, Vec<Item>, Findings)| {
            contents.first_line.get_or_insert(position);
            contents.findings.merge(findings);
            for item in items {
                contents.take(item);
            }
            Ok(())
        };
        let Some(parquet) = open_parquet(file)? else { return lines::map_lines(file, check, take) };
        let mut batches = CheckedBatches::new(&parquet)?;
        map_batches(&mut batches, check, take)?;
        findings.merge(batches.finish());
        Ok(())
    }

    fn line(self, text: &[u8], spot: Spot, findings: &mut Findings) -> Vec<Item> {
        let line = match lines::parse::<Line>(text, || spot.location()) {
            Ok(line) => line,
            Err(fault) => return vec![Item::Lost(fault)],
        };
        let mut items = Vec::new();
        for key in line.unknown {
            findings.add(
                log::UNKNOWN_ACTION,
                spot.field(&key),
                format!("`{key}` is not an action that dat knows"),
            );
            items.push(Item::Unknown);
        }
        if line.actions.len() > 1 {
            findings.add(
                log::SEVERAL_ACTIONS,
                spot.location(),
                format!("{} actions are here", line.actions.len()),
            );
        }
        for action in line.actions {
            items.push(self.action(action, text, &spot, findings));
        }
        items
    }

    fn action(self, action: Action, text: &[u8], spot: &Spot, findings: &mut Findings) -> Item {
        match action {
            Action::Add(add) => {
                Item::Add(actions::check_add(self, add, parsed_columns(text, spot), spot, findings))
            }
            Action::Remove(remove) => {
                if !self.is_commit {
                    check_tombstone(text, spot, findings);
                }
                Item::Remove(actions::check_remove(self, &remove, spot, findings))
            }
            other => {
                if let Action::Cdc(cdc) = &other {
                    actions::check_cdc(self, cdc, spot, findings);
                }
                Item::Other(spot.clone(), other)
            }
        }
    }
}

fn check_tombstone(text: &[u8], spot: &Spot, findings: &mut Findings) {
    let line: serde_json::Value = serde_json::from_slice(text).unwrap_or_default();
    for field in ["stats", "tags"].into_iter().filter(|field| !line["remove"][field].is_null()) {
        let message = format!("a checkpoint's tombstone keeps its `{field}`");
        findings.add(upkeep::CHECKPOINT_HABIT, spot.field(format!("remove.{field}")), message);
    }
}

/// The typed columns of an `add`, which only a Parquet row has.
fn parsed_columns<'a>(text: &'a [u8], spot: &Spot) -> Parsed<'a> {
    #[derive(Deserialize)]
    struct Row<'a> {
        #[serde(borrow)]
        add: Columns<'a>,
    }
    #[derive(Deserialize)]
    struct Columns<'a> {
        #[serde(borrow)]
        stats_parsed: Option<&'a RawValue>,
        #[serde(rename = "partitionValues_parsed")]
        partition_values: Option<&'a RawValue>,
    }
    let row =
        matches!(spot.position, Position::Row(_)).then(|| serde_json::from_slice::<Row>(text).ok()).flatten();
    row.map_or_else(Parsed::default, |Row { add }| Parsed {
        stats: add.stats_parsed.map(RawValue::get).filter(|text| *text != "{}"),
        partition_values: add.partition_values.map(RawValue::get),
    })
}

impl Contents {
    fn take(&mut self, item: Item) {
        self.has_actions = true;
        match item {
            Item::Unknown => {}
            Item::Add(add) => self.adds.push(add),
            Item::Remove(remove) => self.removes.push(remove),
            Item::Other(spot, action) => self.others.push((spot, action)),
            Item::Lost(fault)
                if fault.code == log::MISSING_FIELD
                    && fault.location.field.as_deref() == Some("metaData.schemaString") =>
            {
                self.schemaless = Some(*fault);
            }
            Item::Lost(fault) => {
                self.has_lost_lines = true;
                self.findings.push(*fault);
            }
        }
    }

    /// Where the definition changes: at `metaData`, or else at `protocol`.
    pub fn definition_spot(&self) -> Option<&Spot> {
        let find = |test: fn(&Action) -> bool| self.others.iter().rfind(|(_, action)| test(action));
        let found = find(|action| matches!(action, Action::MetaData(_)));
        found.or_else(|| find(|action| matches!(action, Action::Protocol(_)))).map(|(spot, _)| spot)
    }

    pub fn commit_info(&self) -> Option<(&Spot, &serde_json::Value)> {
        self.others.iter().find_map(|(spot, action)| match action {
            Action::CommitInfo(info) => Some((spot, info)),
            _ => None,
        })
    }

    /// What the writer says it did, which binds no one.
    pub fn operation(&self) -> &str {
        self.commit_info().and_then(|(_, info)| info["operation"].as_str()).unwrap_or_default()
    }

    /// Reports whatever occurs twice where the protocol allows it once.
    pub fn check_repeats(&self, findings: &mut Findings) {
        let mut seen = foldhash::HashSet::default();
        for (spot, action) in &self.others {
            let key = match action {
                Action::Protocol(_) => ("protocol", ""),
                Action::MetaData(_) => ("metaData", ""),
                Action::CheckpointMetadata(_) => ("checkpointMetadata", ""),
                Action::Txn(txn) => ("txn", txn.app_id.as_str()),
                Action::DomainMetadata(domain) => ("domainMetadata", domain.domain.as_str()),
                _ => continue,
            };
            if !seen.insert(key) {
                let subject = if key.1.is_empty() { String::new() } else { format!(" for `{}`", key.1) };
                findings.add(
                    log::DUPLICATE_ACTION,
                    spot.field(key.0),
                    format!("a second `{}`{subject}", key.0),
                );
            }
        }
        let mut seen = foldhash::HashSet::default();
        for add in self.adds.iter().filter(|add| !seen.insert(&*add.path)) {
            findings.add(
                log::DUPLICATE_ACTION,
                add.spot.field("add.path"),
                format!("a second `add` of `{}`", add.path),
            );
        }
    }

    /// For a file that must define the table by itself.
    pub fn check_defines_table(&self, what: &str, at: &Location, findings: &mut Findings) {
        let lacks = |test: fn(&Action) -> bool| {
            !self.has_lost_lines && !self.others.iter().any(|(_, found)| test(found))
        };
        if lacks(|action| matches!(action, Action::Protocol(_))) {
            findings.add(log::NO_PROTOCOL, at.clone(), format!("{what} has no `protocol` action"));
        }
        if lacks(|action| matches!(action, Action::MetaData(_))) && self.schemaless.is_none() {
            findings.add(log::NO_METADATA, at.clone(), format!("{what} has no `metaData` action"));
        }
    }
}
