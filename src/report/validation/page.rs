//! The page of `dat validate`: the verdict, and how each table was understood, commit by commit.

use std::collections::BTreeSet;

use itertools::Itertools;
use serde::Serialize;

use super::commit::{CommitView, DiagnosticNote};
use super::{counts_by_severity, describe_impact};
use crate::diagnostic::Severity;
use crate::error::Result;
use crate::markup::html;
use crate::protocol::Field;
use crate::reader::{StoredTable, again_if_changed};
use crate::text::without_credentials;
use crate::validate::{Omitted, Report, ValidateOptions};

/// Older commits are shown only if they have a diagnostic, so that the page of a huge table still opens.
const COMMITS_SHOWN: usize = 100;

/// The part of the page for one table, or for the specs.
#[derive(Serialize)]
struct InputSection<'a> {
    report: &'a Report,
    counts: Vec<(Severity, u64)>,
    notes: Vec<DiagnosticNote<'a>>,
    omitted: Vec<Omitted>,
    /// What the faults mean for readers, in sentences.
    impact: Vec<String>,
    /// Labels and their values.
    facts: Vec<(&'static str, String)>,
    commits: Vec<CommitView>,
    commits_left_out: usize,
}

/// One self-contained page, with a section for each report.
pub(super) fn render(reports: &[Report], options: &ValidateOptions) -> Result<String> {
    let mut inputs = Vec::new();
    for (number, report) in reports.iter().enumerate() {
        inputs.push(again_if_changed(|| InputSection::of(report, number, options))?);
    }
    let context = minijinja::context! { inputs, log_only => options.log_only, quick => options.quick };
    html::render(include_str!("../templates/validation.html"), context)
}

impl<'a> InputSection<'a> {
    /// The section's `number` keeps its anchors apart from those of other sections.
    fn of(report: &'a Report, number: usize, options: &ValidateOptions) -> Result<Self> {
        let (listed, omitted) = report.abridged();
        let mut section = Self {
            report,
            counts: counts_by_severity(report),
            notes: listed.into_iter().map(DiagnosticNote::new).collect(),
            omitted,
            impact: Vec::new(),
            facts: Vec::new(),
            commits: Vec::new(),
            commits_left_out: 0,
        };
        // Specs have no version, and neither has a folder without a log.
        if let Some(last) = report.version {
            let table = StoredTable::open_in_catalog(&report.input, report.catalog.as_ref())?
                .follow_outside(options.follow_outside);
            if let Some(impact) = &report.impact {
                section.impact = describe_impact(impact, last, true);
            }
            section.facts = facts(&table, last);
            section.add_commits(&table, last, number)?;
        }
        Ok(section)
    }

    fn add_commits(&mut self, table: &StoredTable, last: u64, number: usize) -> Result<()> {
        let with_diagnostics: BTreeSet<u64> = self.notes.iter().filter_map(DiagnosticNote::version).collect();
        let mut versions = table.listing.versions();
        versions.extend(&with_diagnostics);
        for (age, version) in versions.range(..=last).rev().enumerate() {
            if age < COMMITS_SHOWN || with_diagnostics.contains(version) {
                let anchor = format!("t{number}-v{version}");
                self.commits.push(CommitView::read(table, *version, anchor, &mut self.notes)?);
            } else {
                self.commits_left_out += 1;
            }
        }
        self.commits.reverse();
        Ok(())
    }
}

/// The table as a strict reader sees it, or why that reader refuses it.
fn facts(table: &StoredTable, version: u64) -> Vec<(&'static str, String)> {
    let snapshot = match table.snapshot(Some(version)) {
        Ok(snapshot) => snapshot,
        Err(error) => return vec![("Unreadable", without_credentials(&error.to_string()))],
    };
    let protocol = &snapshot.definition.protocol;
    let metadata = &snapshot.definition.metadata;
    let properties = metadata.configuration.iter().map(|(key, value)| format!("{key} = {value}")).join("\n");
    let bytes: i128 = snapshot.files.iter().map(|add| i128::from(add.size)).sum();
    let mut facts = vec![
        (
            "Protocol",
            format!("reader {}, writer {}", protocol.min_reader_version, protocol.min_writer_version),
        ),
        ("Features", protocol.features().into_iter().join(", ")),
        ("Columns", snapshot.definition.schema.fields.iter().map(describe_column).join("\n")),
        ("Partitioned by", metadata.partition_columns.join(", ")),
        ("Properties", without_credentials(&properties)),
        ("Live files", format!("{}, with {bytes} bytes", snapshot.files.len())),
    ];
    facts.retain(|(_, text)| !text.is_empty());
    facts
}

fn describe_column(field: &Field) -> String {
    let constraint = if field.nullable { "" } else { " not null" };
    format!("{} {}{constraint}", field.name, field.declared_type())
}
