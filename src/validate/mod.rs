//! Any Delta table to diagnostics. `log` replays the log and checks each action as it goes; `data`
//! then holds the files to what the log said of them. Each has one file a family of rules.

mod context;
mod data;
mod findings;
mod footer;
mod levels;
mod log;
mod stats;

use std::ffi::OsStr;

use serde::Serialize;

pub use levels::Levels;

use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::error::Result;
use crate::reader::store::is_url;
use crate::reader::{ReadError, StoredTable};
use crate::text::without_credentials;
use findings::Findings;

#[derive(Clone, Debug, Default)]
pub struct ValidateOptions {
    /// Open no data file and no vector file.
    pub log_only: bool,
    /// Judge this version as if it were the latest.
    pub at_version: Option<u64>,
    /// Open files that the log places outside the table's root.
    pub follow_outside: bool,
    pub levels: Levels,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Validity {
    Valid,
    /// There are warnings, and no errors.
    Undecided,
    Invalid,
}

impl Validity {
    pub fn name(self) -> &'static str {
        match self {
            Self::Valid => "valid",
            Self::Undecided => "undecided",
            Self::Invalid => "invalid",
        }
    }
}

/// What was found in one table, or in one set of specs.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    /// The path or URL as given, without any credentials.
    pub input: String,
    pub verdict: Validity,
    /// The last version that was checked. Specs have none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub version: Option<u64>,
    /// The first few of each code. A table's files are named from its root.
    pub diagnostics: Vec<Diagnostic>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub omitted: Vec<Omitted>,
}

/// How many more diagnostics of a code there were than are listed.
#[derive(Clone, Debug, Serialize)]
pub struct Omitted {
    pub severity: Severity,
    pub code: Code,
    pub count: u64,
}

impl Report {
    /// The report on diagnostics that came from elsewhere, such as a spec.
    pub fn of(input: String, diagnostics: Vec<Diagnostic>, levels: &Levels) -> Self {
        let mut findings = Findings::default();
        diagnostics.into_iter().for_each(|diagnostic| findings.push(diagnostic));
        findings.into_report(input, None, levels)
    }

    /// How many diagnostics have a severity, the omitted ones included.
    pub fn count(&self, severity: Severity) -> u64 {
        let omitted = self.omitted.iter().filter(|omitted| omitted.severity == severity);
        let listed = self.diagnostics.iter().filter(|diagnostic| diagnostic.severity == severity);
        listed.count() as u64 + omitted.map(|omitted| omitted.count).sum::<u64>()
    }

    /// The codes of the warnings and errors, in order, each once.
    pub fn codes(&self) -> Vec<Code> {
        let serious = self.diagnostics.iter().filter(|diagnostic| diagnostic.severity > Severity::Info);
        serious
            .map(|diagnostic| diagnostic.code)
            .collect::<std::collections::BTreeSet<_>>()
            .into_iter()
            .collect()
    }
}

/// Validates the table in a folder or at an `s3://` URL. It fails only if storage does, if nothing is at
/// `root`, or if `at_version` does not exist or has expired; whatever is wrong with the table is in the report.
pub fn table(root: impl AsRef<OsStr>, options: &ValidateOptions) -> Result<Report> {
    let mut input = root.as_ref().to_string_lossy().into_owned();
    if is_url(&input) {
        input = without_credentials(&input);
    }
    let mut findings = Findings::default();
    let Some(table) = findings.absorb(StoredTable::open(root))? else {
        return Ok(findings.into_report(input, None, &options.levels));
    };
    let mut table = table.follow_outside(options.follow_outside);
    let true_latest = table.latest_version();
    if let Some(version) = options.at_version {
        table.end_at(version)?;
        log::forget_later_hint(&mut table, true_latest)?;
    }
    let version = table.latest_version();
    if let Some(work) = log::check(&table, !options.log_only, &mut findings)? {
        data::check(&table, version < true_latest, work, &mut findings)?;
    }
    Ok(findings.into_report(input, Some(version), &options.levels))
}

/// Lets `?` stop a check at a fault of the table, which is then reported like any other.
fn stopping_at_fault(
    findings: &mut Findings,
    check: impl FnOnce(&mut Findings) -> Result<(), ReadError>,
) -> Result<bool> {
    let outcome = check(findings);
    Ok(findings.absorb(outcome)?.is_some())
}
