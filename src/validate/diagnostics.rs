//! Collects diagnostics, each once.

use std::cmp::Ordering;
use std::sync::Arc;

use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

use super::{Levels, Omitted, Report, Validity};
use crate::diagnostic::{Code, Diagnostic, Location, Severity};
use crate::error::Result;
use crate::reader::ReadError;
use crate::reader::lines::Position;
use crate::text::{cut, without_credentials};

/// How many diagnostics of each code are listed, wherever not all are.
pub const LISTED_OF_A_CODE: usize = 10;
/// Messages are cut to this many characters, because they quote the table, which can hold text of any length.
const LONGEST_MESSAGE: usize = 600;

/// The place of an action: a line or a row of a log file.
#[derive(Clone, Debug)]
pub struct Spot {
    pub file: Arc<str>,
    pub position: Position,
    /// The file that the action is about, as replay knows it.
    pub data_file: Option<Arc<str>>,
}

impl Spot {
    /// The place of an action that is not known to be about a file.
    pub fn new(file: Arc<str>, position: Position) -> Self {
        Self { file, position, data_file: None }
    }

    /// The same place, for an action that is about a data file or a change file.
    pub fn about(&self, data_file: &Arc<str>) -> Self {
        Self { file: self.file.clone(), position: self.position, data_file: Some(data_file.clone()) }
    }

    /// The location of the whole action.
    pub fn location(&self) -> Location {
        let data_file = self.data_file.as_deref().map(str::to_owned);
        Location { data_file, ..self.position.in_file(&self.file) }
    }

    /// Whether a location is this action, or a field of it.
    pub fn is_at(&self, location: &Location) -> bool {
        let is_at_position = match self.position {
            Position::Line(line) => location.line == Some(line),
            Position::Row(row) => location.row == Some(row),
        };
        is_at_position && *self.file == location.file
    }

    /// The location of one field of the action, given as a dotted path such as `add.size`.
    pub fn field(&self, field: impl Into<String>) -> Location {
        Location { field: Some(field.into()), ..self.location() }
    }
}

/// The location of a column or a field in a file, on no particular line or row.
pub fn at_field(file: &str, field: &str) -> Location {
    Location { field: Some(field.to_owned()), ..Location::file(file) }
}

/// Lowers an error to a warning, for a table that breaks a rule without being proven invalid. The code stays,
/// so that a writer under test is still held to the rule. `doubt` says what stands in the way of a proof.
pub fn unproven(mut diagnostic: Diagnostic, doubt: &str) -> Diagnostic {
    if diagnostic.severity == Severity::Error {
        diagnostic.severity = Severity::Warning;
        let reason = format!("this is only a warning, because {doubt}");
        diagnostic.help = Some(match diagnostic.help {
            Some(help) => format!("{help}; {reason}"),
            None => reason,
        });
    }
    diagnostic
}

/// How many infos of each code a sink keeps.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum InfoLimit {
    #[default]
    None,
    /// Those that come first by location, so that the order of the checks does not matter. The rest are counted.
    FirstFew,
}

/// Collects diagnostics. With a limit on infos, its size is in proportion to the faults.
#[derive(Default, Serialize, Deserialize)]
pub struct DiagnosticSink {
    limit: InfoLimit,
    /// One for each severity of each code that has occurred.
    tallies: Vec<CodeTally>,
}

#[derive(Serialize, Deserialize)]
struct CodeTally {
    code: Code,
    severity: Severity,
    kept: IndexSet<Diagnostic>,
    omitted: u64,
}

impl DiagnosticSink {
    /// An empty sink. The default one has no limit, and suits the checks of one line or one file.
    pub fn new(limit: InfoLimit) -> Self {
        Self { limit, tallies: Vec::new() }
    }

    /// The limit that it was made with.
    pub fn limit(&self) -> InfoLimit {
        self.limit
    }

    fn tally(&mut self, code: Code, severity: Severity) -> &mut CodeTally {
        let key = (code.number, severity);
        let index = self.tallies.partition_point(|tally| (tally.code.number, tally.severity) < key);
        if self.tallies.get(index).is_none_or(|tally| (tally.code.number, tally.severity) != key) {
            self.tallies.insert(index, CodeTally { code, severity, kept: IndexSet::new(), omitted: 0 });
        }
        &mut self.tallies[index]
    }

    /// Reports a diagnostic with its code's own severity.
    pub fn add(&mut self, code: Code, location: Location, message: impl Into<String>) {
        self.push(Diagnostic::new(code, message, location));
    }

    /// Reports a diagnostic that is [`unproven`].
    pub fn add_unproven(&mut self, code: Code, location: Location, message: impl Into<String>, doubt: &str) {
        self.push(unproven(Diagnostic::new(code, message, location), doubt));
    }

    /// Makes every diagnostic so far [`unproven`] whose code `doubt_about` gives a doubt for.
    pub fn cast_doubt(&mut self, doubt_about: impl Fn(Code) -> Option<String>) {
        for tally in
            self.tallies.extract_if(.., |tally| tally.severity == Severity::Error).collect::<Vec<_>>()
        {
            let doubt = doubt_about(tally.code);
            for diagnostic in tally.kept {
                self.keep(match &doubt {
                    Some(doubt) => unproven(diagnostic, doubt),
                    None => diagnostic,
                });
            }
        }
    }

    /// Reports a diagnostic, unless the same one is listed already.
    pub fn push(&mut self, mut diagnostic: Diagnostic) {
        // Hadoop lets a URL hold credentials, so a path in the log may.
        let location = &mut diagnostic.location;
        location.file = without_credentials(&location.file);
        location.data_file = location.data_file.as_deref().map(without_credentials);
        diagnostic.message = cut(&without_credentials(&diagnostic.message), LONGEST_MESSAGE, "...");
        self.keep(diagnostic);
    }

    fn keep(&mut self, diagnostic: Diagnostic) {
        let is_limited =
            self.limit == InfoLimit::FirstFew && diagnostic.severity == Severity::Info && !diagnostic.alarm;
        let tally = self.tally(diagnostic.code, diagnostic.severity);
        tally.kept.insert(diagnostic);
        if is_limited && tally.kept.len() > LISTED_OF_A_CODE {
            tally.kept.sort_by(by_place);
            tally.kept.pop();
            tally.omitted += 1;
        }
    }

    /// Takes over what another sink has collected, such as that of a check on another thread.
    pub fn merge(&mut self, other: Self) {
        for tally in other.tallies {
            for diagnostic in tally.kept {
                self.keep(diagnostic);
            }
            self.tally(tally.code, tally.severity).omitted += tally.omitted;
        }
    }

    /// The warnings and errors.
    pub fn faults(&self) -> impl Iterator<Item = &Diagnostic> {
        self.tallies.iter().filter(|tally| tally.severity > Severity::Info).flat_map(|tally| &tally.kept)
    }

    /// Whether there is a diagnostic with this code.
    pub fn has(&self, code: Code) -> bool {
        self.tallies.iter().any(|tally| tally.code == code)
    }

    /// The diagnostics that were kept, by code.
    pub fn into_diagnostics(self) -> impl Iterator<Item = Diagnostic> {
        self.tallies.into_iter().flat_map(|tally| tally.kept)
    }

    /// Gives the value of a read. A fault of the table is reported and gives `None`, while an error of
    /// storage stays an error.
    pub fn absorb<T>(&mut self, result: Result<T, ReadError>) -> Result<Option<T>> {
        match result {
            Ok(value) => Ok(Some(value)),
            Err(ReadError::Table(diagnostic)) => {
                self.push(*diagnostic);
                Ok(None)
            }
            Err(ReadError::Other(error)) => Err(error),
        }
    }

    /// Applies the user's levels, puts the most severe diagnostics first, and gives the verdict.
    pub fn into_report(self, input: String, version: Option<u64>, levels: &Levels) -> Report {
        let mut diagnostics = Vec::new();
        let mut omitted = Vec::new();
        for CodeTally { code, severity, kept, omitted: count } in self.tallies {
            let severity = levels.clamp(code, severity);
            // A user who keeps a code at `info` has seen its alarm, and a higher severity needs none.
            let may_alarm =
                severity == Severity::Info && levels.clamp(code, Severity::Error) > Severity::Info;
            for diagnostic in kept {
                diagnostics.push(Diagnostic { severity, alarm: diagnostic.alarm && may_alarm, ..diagnostic });
            }
            if count > 0 {
                omitted.push(Omitted { severity, code, count });
            }
        }
        diagnostics.sort_by(|a, b| b.severity.cmp(&a.severity).then_with(|| by_place(a, b)));
        let verdict = match diagnostics.first().map(|worst| worst.severity) {
            Some(Severity::Error) => Validity::Invalid,
            Some(Severity::Warning) => Validity::Undecided,
            Some(Severity::Info) | None => Validity::Valid,
        };
        Report {
            input,
            verdict,
            version,
            impact: None,
            advice: Vec::new(),
            diagnostics,
            omitted,
            catalog: None,
        }
    }
}

/// An order that does not depend on which diagnostic was found first, or by which shard.
fn by_place(a: &Diagnostic, b: &Diagnostic) -> Ordering {
    (&a.location, a.code.number, &a.message, &a.help).cmp(&(&b.location, b.code.number, &b.message, &b.help))
}
