//! What replay keeps of a commit or a checkpoint, and the rules for its actions taken together.

use foldhash::HashSet;

use super::line::CheckedLine;
use super::state::FileAction;
use crate::diagnostic::codes::log;
use crate::diagnostic::{Diagnostic, Location};
use crate::protocol::actions::Action;
use crate::reader::lines::Position;
use crate::validate::diagnostics::{DiagnosticSink, InfoLimit, Spot};

/// The actions of a commit, or of the files of a checkpoint.
#[derive(Default)]
pub struct LogContents {
    pub adds: Vec<FileAction>,
    pub removes: Vec<FileAction>,
    /// Every action but `add` and `remove`, in order.
    pub others: Vec<(Spot, Action)>,
    /// The paths of the sidecars that were opened.
    pub sidecars: Vec<String>,
    /// Whether some line could not be read, so that an action may be missing.
    pub has_lost_lines: bool,
    /// The diagnostic for a `metaData` without `schemaString`. It is held back, since what follows decides it.
    pub schemaless: Option<Diagnostic>,
    pub first_line: Option<Position>,
    /// Whether some line is more than an object with nothing in it.
    pub has_actions: bool,
    /// What the checks of single lines have reported.
    pub diagnostics: DiagnosticSink,
}

/// One thing that a line holds.
pub enum LineItem {
    Add(FileAction),
    Remove(FileAction),
    Other(Spot, Action),
    /// An action that dat does not know.
    Unknown,
    /// The line could not be read, for this reason.
    Lost(Box<Diagnostic>),
}

impl LogContents {
    /// The contents before the first line.
    pub fn new(limit: InfoLimit) -> Self {
        Self { diagnostics: DiagnosticSink::new(limit), ..Self::default() }
    }

    /// Takes the next line of the file.
    pub fn take_line(&mut self, line: CheckedLine) {
        self.first_line.get_or_insert(line.position);
        self.diagnostics.merge(line.diagnostics);
        for item in line.items {
            self.has_actions = true;
            match item {
                LineItem::Unknown => {}
                LineItem::Add(add) => self.adds.push(add),
                LineItem::Remove(remove) => self.removes.push(remove),
                LineItem::Other(spot, action) => self.others.push((spot, action)),
                LineItem::Lost(diagnostic) if is_missing_schema(&diagnostic) => {
                    self.schemaless = Some(*diagnostic)
                }
                LineItem::Lost(diagnostic) => {
                    self.has_lost_lines = true;
                    self.diagnostics.push(*diagnostic);
                }
            }
        }
    }

    fn metadata_spot(&self) -> Option<&Spot> {
        let (spot, _) = self.others.iter().rfind(|(_, action)| matches!(action, Action::MetaData(_)))?;
        Some(spot)
    }

    fn protocol_spot(&self) -> Option<&Spot> {
        let (spot, _) = self.others.iter().rfind(|(_, action)| matches!(action, Action::Protocol(_)))?;
        Some(spot)
    }

    /// Where the definition changes: at `metaData`, or else at `protocol`.
    pub fn definition_spot(&self) -> Option<&Spot> {
        self.metadata_spot().or_else(|| self.protocol_spot())
    }

    /// How many `sidecar` actions there are.
    pub fn count_sidecars(&self) -> usize {
        self.others.iter().filter(|(_, action)| matches!(action, Action::Sidecar(_))).count()
    }

    /// The first `commitInfo`, and where it is.
    pub fn commit_info(&self) -> Option<(&Spot, &serde_json::Value)> {
        self.others.iter().find_map(|(spot, action)| match action {
            Action::CommitInfo(info) => Some((spot, info)),
            _ => None,
        })
    }

    /// The operation that the writer says it did, or an empty string. The protocol gives it no meaning.
    pub fn operation(&self) -> &str {
        self.commit_info().and_then(|(_, info)| info["operation"].as_str()).unwrap_or_default()
    }

    /// Reports whatever occurs twice where the protocol allows it once.
    pub fn check_repeats(&self, diagnostics: &mut DiagnosticSink) {
        let mut seen = HashSet::default();
        for (spot, action) in &self.others {
            let (name, subject) = match action {
                Action::Protocol(_) => ("protocol", ""),
                Action::MetaData(_) => ("metaData", ""),
                Action::CheckpointMetadata(_) => ("checkpointMetadata", ""),
                Action::Txn(txn) => ("txn", txn.app_id.as_str()),
                Action::DomainMetadata(domain) => ("domainMetadata", domain.domain.as_str()),
                _ => continue,
            };
            if !seen.insert((name, subject)) {
                let message = if subject.is_empty() {
                    format!("this is a second `{name}`, and only one is allowed")
                } else {
                    format!("this is a second `{name}` for `{subject}`, and only one is allowed")
                };
                diagnostics.add(log::DUPLICATE_ACTION, spot.field(name), message);
            }
        }
        let mut paths = HashSet::default();
        for add in &self.adds {
            if !paths.insert(&*add.path) {
                let message = format!("this is a second `add` of `{}`, and only one is allowed", add.path);
                diagnostics.add(log::DUPLICATE_ACTION, add.spot.field("add.path"), message);
            }
        }
    }

    /// Checks that a file which must define the table by itself does so. `what` names it in messages.
    pub fn check_defines_table(&self, what: &str, at: &Location, diagnostics: &mut DiagnosticSink) {
        if self.has_lost_lines {
            return;
        }
        if self.protocol_spot().is_none() {
            diagnostics.add(log::NO_PROTOCOL, at.clone(), format!("{what} has no `protocol` action"));
        }
        if self.metadata_spot().is_none() && self.schemaless.is_none() {
            diagnostics.add(log::NO_METADATA, at.clone(), format!("{what} has no `metaData` action"));
        }
    }
}

fn is_missing_schema(diagnostic: &Diagnostic) -> bool {
    diagnostic.code == log::MISSING_FIELD
        && diagnostic.location.field.as_deref() == Some("metaData.schemaString")
}
