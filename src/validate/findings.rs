//! Collects diagnostics, keeping the first few of each code and counting the rest.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Levels, Omitted, Report, Validity};
use crate::diagnostic::{Code, Diagnostic, Location, Severity};
use crate::error::Result;
use crate::reader::ReadError;
use crate::reader::lines::Position;
use crate::text::without_credentials;

const KEPT_OF_A_CODE: usize = 10;
/// A message quotes the table, which can hold text of any length.
const LONGEST_MESSAGE: usize = 600;

/// Where an action is.
#[derive(Clone, Debug)]
pub struct Spot {
    pub file: Arc<str>,
    pub position: Position,
}

impl Spot {
    pub fn location(&self) -> Location {
        self.position.in_file(&self.file)
    }

    pub fn field(&self, field: impl Into<String>) -> Location {
        Location { field: Some(field.into()), ..self.location() }
    }
}

#[derive(Default)]
pub struct Findings(BTreeMap<u16, Tally>);

#[derive(Default)]
struct Tally {
    kept: Vec<Diagnostic>,
    omitted: u64,
}

impl Findings {
    pub fn add(&mut self, code: Code, location: Location, message: impl Into<String>) {
        self.push(Diagnostic::new(code, message, location));
    }

    pub fn push(&mut self, mut diagnostic: Diagnostic) {
        // Hadoop lets a URL hold credentials, so a path in the log may.
        diagnostic.message = without_credentials(&diagnostic.message);
        diagnostic.location.file = without_credentials(&diagnostic.location.file);
        if let Some((end, _)) = diagnostic.message.char_indices().nth(LONGEST_MESSAGE) {
            diagnostic.message.replace_range(end.., "...");
        }
        let tally = self.0.entry(diagnostic.code.number).or_default();
        if tally.kept.contains(&diagnostic) {
            return;
        }
        if tally.kept.len() < KEPT_OF_A_CODE {
            tally.kept.push(diagnostic);
        } else {
            tally.omitted += 1;
        }
    }

    pub fn merge(&mut self, other: Self) {
        for (number, tally) in other.0 {
            tally.kept.into_iter().for_each(|diagnostic| self.push(diagnostic));
            self.0.entry(number).or_default().omitted += tally.omitted;
        }
    }

    /// Reports a fault of the table and gives `None`. A failure of storage stays an error.
    pub fn absorb<T>(&mut self, result: Result<T, ReadError>) -> Result<Option<T>> {
        match result {
            Ok(value) => return Ok(Some(value)),
            Err(ReadError::Other(error)) => return Err(error),
            Err(ReadError::Table(diagnostic)) => self.push(*diagnostic),
        }
        Ok(None)
    }

    pub fn into_report(self, input: String, version: Option<u64>, levels: &Levels) -> Report {
        let (mut diagnostics, mut omitted) = (Vec::new(), Vec::new());
        for Tally { mut kept, omitted: count } in self.0.into_values() {
            kept.iter_mut().for_each(|found| found.severity = levels.clamp(found.code, found.severity));
            let last = kept.last().filter(|_| count > 0);
            omitted.extend(last.map(|last| Omitted { severity: last.severity, code: last.code, count }));
            diagnostics.extend(kept);
        }
        diagnostics.sort_by(|a, b| (b.severity, &a.location).cmp(&(a.severity, &b.location)));
        let verdict = match diagnostics.first().map(|worst| worst.severity) {
            Some(Severity::Error) => Validity::Invalid,
            Some(Severity::Warning) => Validity::Undecided,
            _ => Validity::Valid,
        };
        Report { input, verdict, version, diagnostics, omitted }
    }
}
