//! The reports of `dat validate` as JSON, as YAML or as a page.

mod commit;
mod impact;
mod page;
mod tree;

use serde::Serialize;

pub use impact::describe_impact;

use crate::diagnostic::Severity;
use crate::error::{Error, ErrorKind, Result};
use crate::validate::{Report, ValidateOptions, Validity};

/// The forms in which the reports can be written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ValidationFormat {
    Json,
    Yaml,
    Html,
}

/// All that one `dat validate` found.
#[derive(Serialize)]
pub struct ValidationReports {
    /// The worst verdict of any report. It is not `valid` while anything is unchecked.
    pub verdict: Validity,
    pub reports: Vec<Report>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unchecked: Vec<UncheckedInput>,
}

/// A table that dat could not check, or a folder that it could not search for tables.
#[derive(Serialize)]
pub struct UncheckedInput {
    pub input: String,
    pub error: String,
}

impl ValidationReports {
    /// Gathers the reports under one verdict.
    pub fn new(reports: Vec<Report>, unchecked: Vec<UncheckedInput>) -> Self {
        let best = if unchecked.is_empty() { Validity::Valid } else { Validity::Undecided };
        let verdict = reports.iter().map(|report| report.verdict).fold(best, Validity::max);
        Self { verdict, reports, unchecked }
    }

    /// The text of a report file. The page reads each table's log again, with the same `options`.
    pub fn render(&self, format: ValidationFormat, options: &ValidateOptions) -> Result<String> {
        match format {
            ValidationFormat::Json => Ok(serde_json::to_string_pretty(self).map_err(unwritable)? + "\n"),
            ValidationFormat::Yaml => serde_yaml::to_string(self).map_err(unwritable),
            ValidationFormat::Html => page::render(&self.reports, options),
        }
    }
}

fn unwritable(cause: impl std::error::Error + Send + Sync + 'static) -> Error {
    Error::caused_by(ErrorKind::Internal, "cannot write the report", cause)
}

/// How many diagnostics the report has of each severity that occurs in it, the worst first.
pub fn counts_by_severity(report: &Report) -> Vec<(Severity, u64)> {
    let mut counts = Vec::new();
    for severity in [Severity::Error, Severity::Warning, Severity::Info] {
        let count = report.count(severity);
        if count > 0 {
            counts.push((severity, count));
        }
    }
    counts
}
