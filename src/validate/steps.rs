//! The three steps of a validation: the log, the files, and the conclusion from both.
//!
//! The second step gives only plain data, so it can be shared out among machines.

use super::data::{self, FileFindings};
use super::diagnostics::DiagnosticSink;
use super::log::{self, CheckedLog};
use super::{Report, ValidateOptions};
use crate::error::Result;
use crate::reader::StoredTable;

/// A table whose log has been checked.
pub(super) struct CheckedTable<'a> {
    /// The path or URL, without any credentials.
    pub input: String,
    /// The table, which ends at the version that is judged.
    pub table: StoredTable,
    /// Whether the log goes on after that version.
    pub has_later_versions: bool,
    pub options: &'a ValidateOptions,
    pub log: CheckedLog,
    /// The diagnostics of the log.
    pub diagnostics: DiagnosticSink,
}

impl<'a> CheckedTable<'a> {
    /// The first step: fixes the version that is judged, and checks the log up to it.
    pub fn check_log(input: String, table: StoredTable, options: &'a ValidateOptions) -> Result<Self> {
        let mut table = table.follow_outside(options.follow_outside);
        let true_latest = table.latest_version();
        if let Some(version) = options.at_version {
            table.end_at(version)?;
        }
        if options.at_version.is_some() || table.catalog.is_some() {
            log::forget_later_hint(&mut table, true_latest)?;
        }
        let mut diagnostics = DiagnosticSink::new(options.info_limit());
        let log = log::check(&table, !options.log_only, &mut diagnostics)?;
        let has_later_versions = table.latest_version() < true_latest;
        Ok(Self { input, table, has_later_versions, options, log, diagnostics })
    }

    /// The second step: checks the files against what the log says of them.
    pub fn check_files(&self) -> Result<FileFindings> {
        let mut findings = FileFindings::new(self.options.info_limit());
        if let Some(work) = &self.log.work {
            data::check(&self.table, self.has_later_versions, work, &mut findings)?;
        }
        Ok(findings)
    }

    /// The third step: the whole report.
    pub fn conclude(mut self, findings: FileFindings) -> Result<Report> {
        Ok(self.list(findings.diagnostics))
    }

    /// The report with just the verdict and the diagnostics, given those of the files.
    pub fn list(&mut self, of_files: DiagnosticSink) -> Report {
        let levels = &self.options.levels;
        let mut diagnostics = std::mem::take(&mut self.diagnostics);
        diagnostics.merge(of_files);
        diagnostics.cast_doubt(|code| self.log.unknown.doubt_about(code, levels));
        let mut report =
            diagnostics.into_report(self.input.clone(), Some(self.table.latest_version()), levels);
        report.catalog = self.table.catalog.as_ref().map(|sources| sources.answer.clone());
        report
    }
}
