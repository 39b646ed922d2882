//! Validates any Delta table, and reports diagnostics.
//!
//! `log` replays the log and checks each action as it goes. `data` then checks the files against what the
//! log said of them, and `footer` checks each Parquet file against its own statistics. In each folder, one
//! file holds one family of rules. `impact` then works out what can still be read, and `advice` what to do.
//!
//! Replay, the bounds of statistics and the rules for what is legal all exist in the builder too. They are
//! written again here on purpose: every built table is validated, and code that the two shared would agree
//! with its own bugs. Only the plain facts in `protocol` are common to both.

mod advice;
mod context;
mod data;
mod diagnostics;
mod footer;
mod impact;
mod levels;
mod log;
mod progress;
mod recheck;
mod rounding;
mod shards;
mod stats;
mod steps;
mod unknown;

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;

use serde::Serialize;

pub use advice::{Advice, Remedy, RemedyAction};
pub use impact::{Affected, AffectedPartition, FaultyFile, Impact, Partition};
pub use levels::Levels;
#[cfg(feature = "live")]
pub(crate) use log::is_same_commit;
pub use progress::{Progress, StageProgress, ValidationStage};
pub(crate) use recheck::Recheck;
pub use shards::{ShardPlan, ShardReport, merge_shards};

use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::error::Result;
use crate::protocol::catalog::CatalogAnswer;
use crate::reader::listing::LogListing;
use crate::reader::store::Store;
use crate::reader::{ReadError, StoredTable, again_if_changed};
use diagnostics::{DiagnosticSink, InfoLimit, LISTED_OF_A_CODE};
use steps::{CheckedTable, Opened, input_name};

/// What to validate, and how severely. The default checks the whole table at its latest version.
#[derive(Clone, Debug, Default)]
pub struct ValidateOptions {
    /// Open no data file and no vector file.
    pub log_only: bool,
    /// Check only that the data and vector files are there and have the right sizes, and open none.
    pub quick: bool,
    /// Judge this version as if it were the latest.
    pub at_version: Option<u64>,
    /// Open files that the log places outside the table's root.
    pub follow_outside: bool,
    /// Limits on the severity of each code.
    pub levels: Levels,
    /// List every info. Otherwise those past the first ten of a code are only counted, because a valid table
    /// can have one for each column of each file. Warnings and errors are always all listed.
    pub every_info: bool,
    /// Where the validation counts its work as it goes.
    pub progress: Progress,
}

impl ValidateOptions {
    /// Whether the rows of the data files are read.
    fn decodes_files(&self) -> bool {
        !self.log_only && !self.quick
    }

    fn info_limit(&self) -> InfoLimit {
        if self.every_info || self.levels.raises_any() { InfoLimit::None } else { InfoLimit::FirstFew }
    }
}

/// The verdict on a table or a spec, from best to worst. It follows from the most severe diagnostic, so there
/// are only these three.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Validity {
    /// There are no warnings and no errors.
    Valid,
    /// There are warnings, and no errors.
    Undecided,
    /// There is at least one error.
    Invalid,
}

impl Validity {
    /// The verdict as reports spell it.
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
#[non_exhaustive]
pub struct Report {
    /// The path or URL as given, without any credentials.
    pub input: String,
    pub verdict: Validity,
    /// The last version that was checked. Specs have none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub version: Option<u64>,
    /// What can still be read. Specs have none.
    #[serde(flatten)]
    pub impact: Option<Impact>,
    /// What to do, in the order in which to do it. Validate again after each step, since the next may change.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub advice: Vec<Advice>,
    /// Every warning and error, and then the infos. A table's files are named from its root.
    pub diagnostics: Vec<Diagnostic>,
    /// The codes that have more infos than are listed.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub omitted: Vec<Omitted>,
    /// The catalog's answer that the table was checked with.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub catalog: Option<CatalogAnswer>,
}

/// How many more diagnostics of a code there were than are listed.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Omitted {
    pub severity: Severity,
    pub code: Code,
    pub count: u64,
}

impl Report {
    /// The report on diagnostics that came from elsewhere, such as a spec.
    pub fn of(input: String, diagnostics: Vec<Diagnostic>, levels: &Levels) -> Self {
        let mut sink = DiagnosticSink::default();
        for diagnostic in diagnostics {
            sink.push(diagnostic);
        }
        sink.into_report(input, None, levels)
    }

    /// How many diagnostics have a severity, the omitted ones included.
    pub fn count(&self, severity: Severity) -> u64 {
        let omitted = self.omitted.iter().filter(|omitted| omitted.severity == severity);
        let listed = self.diagnostics.iter().filter(|diagnostic| diagnostic.severity == severity);
        listed.count() as u64 + omitted.map(|omitted| omitted.count).sum::<u64>()
    }

    /// The infos that people must see although they leave the verdict as it is, since rows may have been lost.
    pub fn alarms(&self) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics.iter().filter(|diagnostic| diagnostic.alarm)
    }

    /// The first ten diagnostics of each code and severity, and how many more there are. It is what a
    /// person can be shown.
    pub fn abridged(&self) -> (Vec<&Diagnostic>, Vec<Omitted>) {
        let mut listed = Vec::new();
        let mut counts: BTreeMap<(Code, Severity), u64> = BTreeMap::new();
        for diagnostic in &self.diagnostics {
            let count = counts.entry((diagnostic.code, diagnostic.severity)).or_default();
            *count += 1;
            if *count <= LISTED_OF_A_CODE as u64 {
                listed.push(diagnostic);
            }
        }
        for omitted in &self.omitted {
            *counts.entry((omitted.code, omitted.severity)).or_default() += omitted.count;
        }
        let mut omitted = Vec::new();
        for ((code, severity), count) in counts {
            if count > LISTED_OF_A_CODE as u64 {
                omitted.push(Omitted { severity, code, count: count - LISTED_OF_A_CODE as u64 });
            }
        }
        (listed, omitted)
    }

    /// The codes of the warnings and errors, in order, each once.
    pub fn codes(&self) -> Vec<Code> {
        let serious = self.diagnostics.iter().filter(|diagnostic| diagnostic.severity > Severity::Info);
        let codes: BTreeSet<Code> = serious.map(|diagnostic| diagnostic.code).collect();
        codes.into_iter().collect()
    }
}

/// Validates the table in a folder or on an object store. Whatever is wrong with the table is in the report.
/// It returns an error only if storage does, if nothing is at `root`, or if `at_version` does not exist or
/// has expired.
pub fn table(root: impl AsRef<OsStr>, options: &ValidateOptions) -> Result<Report> {
    table_in_catalog(root, None, options)
}

/// Validates a table with its catalog's answer, if it has a catalog. The staged commits that the answer names are
/// then checked too, and so is their publishing.
pub fn table_in_catalog(
    root: impl AsRef<OsStr>,
    answer: Option<&CatalogAnswer>,
    options: &ValidateOptions,
) -> Result<Report> {
    validate_with(root.as_ref(), answer, options, |checked| {
        let findings = checked.check_files()?;
        checked.conclude(findings)
    })
}

/// Gives just the verdict and the diagnostics, for callers that have no use for the impact or the advice.
pub(crate) fn diagnose(
    root: impl AsRef<OsStr>,
    answer: Option<&CatalogAnswer>,
    options: &ValidateOptions,
) -> Result<Report> {
    validate_with(root.as_ref(), answer, options, |mut checked| {
        checked.seeks_unnamed_files = false;
        let findings = checked.check_files()?;
        Ok(checked.list(findings.diagnostics))
    })
}

/// Checks the log, and leaves the other steps to `finish`. A folder without a log needs no other steps.
/// It starts over if the table changes in a way that matters.
fn validate_with(
    root: &OsStr,
    answer: Option<&CatalogAnswer>,
    options: &ValidateOptions,
    finish: impl Fn(CheckedTable) -> Result<Report>,
) -> Result<Report> {
    let store = Store::open(root)?;
    let mut recheck = Recheck::default();
    again_if_changed(|| {
        options.progress.begin(ValidationStage::Opening, 0);
        let listed = LogListing::read(&store)?;
        let opened = StoredTable::from_listing(store.clone(), listed.clone(), answer);
        let report = match Opened::of(opened, root, options)? {
            Opened::Table(table) => finish(CheckedTable::check_log(input_name(root), table, options)?)?,
            Opened::NoLog(report) => *report,
        };
        recheck.against_log(&report, &store, &listed)?;
        Ok(report)
    })
}

/// Runs a check in which `?` stops at a fault of the table, and reports that fault like any other. Returns
/// whether the check ran to its end.
fn stopping_at_fault(
    diagnostics: &mut DiagnosticSink,
    check: impl FnOnce(&mut DiagnosticSink) -> Result<(), ReadError>,
) -> Result<bool> {
    let outcome = check(diagnostics);
    Ok(diagnostics.absorb(outcome)?.is_some())
}
