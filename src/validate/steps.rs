//! The three steps of a validation: the log, the files, and the conclusion from both.
//!
//! The second step gives only plain data, so it can be shared out among machines.

use std::ffi::OsStr;

use super::advice::advise;
use super::data::{FileFindings, FilePass, SpanningEvidence};
use super::diagnostics::DiagnosticSink;
use super::impact::{Assessment, Impact, ReadJudge};
use super::log::{self, CheckedLog};
use super::{Report, ValidateOptions, ValidationStage, Validity};
use crate::diagnostic::codes::{features, metadata};
use crate::error::Result;
use crate::protocol::catalog::CatalogAnswer;
use crate::reader::store::is_url;
use crate::reader::{ReadError, StoredTable};
use crate::shard::Shard;
use crate::text::without_credentials;

/// What is at a table's root.
pub(super) enum Opened<T> {
    Table(T),
    /// There is no log to check, so the report is whole already.
    NoLog(Box<Report>),
}

impl Opened<StoredTable> {
    /// Lists the log.
    pub fn open(root: &OsStr, answer: Option<&CatalogAnswer>, options: &ValidateOptions) -> Result<Self> {
        options.progress.begin(ValidationStage::Opening, 0);
        Self::of(StoredTable::open_in_catalog(root, answer), root, options)
    }

    /// Takes what came of opening the table.
    pub fn of(
        opened: Result<StoredTable, ReadError>,
        root: &OsStr,
        options: &ValidateOptions,
    ) -> Result<Self> {
        let mut diagnostics = DiagnosticSink::default();
        Ok(match diagnostics.absorb(opened)? {
            Some(table) => Self::Table(table),
            None => {
                let report = diagnostics.into_report(input_name(root), None, &options.levels);
                Self::NoLog(Box::new(Report { impact: Some(Impact::of_no_table()), ..report }))
            }
        })
    }
}

/// The path or URL, without any credentials.
pub(super) fn input_name(root: &OsStr) -> String {
    let name = root.to_string_lossy();
    if is_url(&name) { without_credentials(&name) } else { name.into_owned() }
}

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
    /// Whether the table's folder is searched for files that no commit names, which gives only infos.
    pub seeks_unnamed_files: bool,
}

impl<'a> CheckedTable<'a> {
    /// The first step: fixes the version that is judged, and checks the log up to it.
    pub fn check_log(input: String, table: StoredTable, options: &'a ValidateOptions) -> Result<Self> {
        Self::check_log_up_to(input, table, options.at_version, options)
    }

    /// The first step for a version that is not the one in the options.
    pub fn check_log_up_to(
        input: String,
        table: StoredTable,
        at_version: Option<u64>,
        options: &'a ValidateOptions,
    ) -> Result<Self> {
        let mut table = table.follow_outside(options.follow_outside);
        let true_latest = table.latest_version();
        if let Some(version) = at_version {
            table.end_at(version)?;
        }
        if at_version.is_some() || table.catalog.is_some() {
            log::forget_later_hint(&mut table, true_latest)?;
        }
        let mut diagnostics = DiagnosticSink::new(options.info_limit());
        let log = log::check(&table, options, &mut diagnostics)?;
        let has_later_versions = table.latest_version() < true_latest;
        let seeks_unnamed_files =
            !has_later_versions && log.work.as_ref().is_some_and(|work| work.has_every_commit);
        Ok(Self { input, table, has_later_versions, options, log, diagnostics, seeks_unnamed_files })
    }

    /// The second step: checks the files against what the log says of them.
    pub fn check_files(&self) -> Result<FileFindings> {
        let mut findings = FileFindings::new(self.options.info_limit());
        let evidence = self.check_share(Shard::default(), &mut findings)?;
        self.judge_across_files(evidence, &mut findings)?;
        Ok(findings)
    }

    /// The part of the second step that one shard does.
    pub fn check_share(&self, shard: Shard, findings: &mut FileFindings) -> Result<SpanningEvidence> {
        let Some(work) = &self.log.work else { return Ok(SpanningEvidence::default()) };
        let pass = FilePass {
            table: &self.table,
            work,
            options: self.options,
            shard,
            has_later_versions: self.has_later_versions,
            seeks_unnamed_files: self.seeks_unnamed_files && shard.number == 1,
        };
        pass.run(findings)
    }

    /// The rest of the second step, which needs the evidence of every shard.
    pub fn judge_across_files(&self, evidence: SpanningEvidence, findings: &mut FileFindings) -> Result<()> {
        match &self.log.work {
            Some(work) => evidence.judge(&self.table.store, work, findings),
            None => Ok(()),
        }
    }

    /// The third step: the whole report.
    pub fn conclude(mut self, findings: FileFindings) -> Result<Report> {
        // This goes by the codes' own severities, since the user's limits make no file more readable.
        let has_faults = self.diagnostics.faults().chain(findings.diagnostics.faults()).next().is_some();
        let is_partly_known =
            self.diagnostics.has(features::PARTLY_CHECKED) || self.diagnostics.has(metadata::LATE_SCHEMA);
        let mut report = self.list(findings.diagnostics);
        let judge = ReadJudge::new(&self, &findings.obstacles, &report.diagnostics);
        if !has_faults && !is_partly_known && report.verdict == Validity::Valid {
            report.impact = Some(Impact::of_sound_table(self.table.latest_version(), judge.at_best()));
            return Ok(report);
        }
        let assessment = Assessment::new(&self, judge, &report.diagnostics)?;
        let (impact, advice) = (assessment.impact(), advise(&assessment)?);
        Ok(Report { impact: Some(impact), advice, ..report })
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
