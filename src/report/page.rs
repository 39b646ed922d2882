//! A report as one HTML page: engines against protocol areas, then the checks, which a script filters.

use std::collections::BTreeMap;

use indexmap::{IndexMap, IndexSet};
use serde::Serialize;
use serde_json::json;

use super::terminal::label;
use super::{Report, Role, Standing, html};
use crate::engine::Outcome;
use crate::error::Result;

#[derive(Clone, Copy, Default, Serialize)]
pub(super) struct Tally {
    pub total: usize,
    pub pass: usize,
    pub wrong: usize,
    /// Errors, crashes and timeouts.
    pub failed: usize,
    /// Failures at a level that does not fail the run. They are counted as neither of the above.
    pub advisory: usize,
}

/// A tally for each run, in each area and over all of them.
#[derive(Serialize)]
pub(super) struct Matrix<'a> {
    pub areas: BTreeMap<&'a str, Vec<Tally>>,
    all: Vec<Tally>,
}

impl<'a> Matrix<'a> {
    pub fn of(report: &'a Report) -> Self {
        let empty = || vec![Tally::default(); report.runs.len()];
        let mut matrix = Self { areas: BTreeMap::new(), all: empty() };
        for (index, run) in report.runs.iter().enumerate() {
            for result in &run.results {
                let area = matrix.areas.entry(report.table(result).area()).or_insert_with(empty);
                for tally in [&mut area[index], &mut matrix.all[index]] {
                    tally.total += 1;
                    match result.outcome {
                        Outcome::Pass => tally.pass += 1,
                        outcome if outcome.is_failure() && result.level > run.level => tally.advisory += 1,
                        Outcome::Wrong => tally.wrong += 1,
                        Outcome::Crash | Outcome::Timeout | Outcome::Error => tally.failed += 1,
                        Outcome::Unsupported | Outcome::Skipped => {}
                    }
                }
            }
        }
        matrix
    }
}

pub(super) fn render(report: &Report) -> Result<String> {
    // Each text, and each outcome with its reason, is stored once: most of 80,000 results are alike.
    let mut texts = IndexSet::new();
    let mut text = |text: String| texts.insert_full(text).0;
    let mut findings = IndexSet::new();
    let mut tables = IndexMap::new();
    let mut checks: IndexMap<_, Vec<Option<usize>>> = IndexMap::new();
    for (index, run) in report.runs.iter().enumerate() {
        for result in &run.results {
            let table = tables.insert_full(&result.table, report.table(result)).0;
            let is_new = run.standing(result) == Standing::Failing;
            // A check of several questions gives the one at which each engine stopped.
            let query = text(result.query.clone());
            let finding =
                (result.outcome, text(label(run, result)), query, text(result.explanation()), is_new);
            let check = (table, text(result.check.clone()), result.level);
            checks.entry(check).or_insert_with(|| vec![None; report.runs.len()])[index] =
                Some(findings.insert_full(finding).0);
        }
    }
    let runs: Vec<_> = (report.runs.iter())
        .map(|run| {
            let writer = run.role == Role::Writer;
            json!({"title": run.title(), "engine": run.engine, "version": run.version, "writer": writer, "command": run.command})
        })
        .collect();
    let tables: Vec<_> =
        tables.iter().map(|(name, table)| (name, table.area(), &table.spec, &table.description)).collect();
    let context = minijinja::context! {
        matrix => Matrix::of(report),
        runs,
        table_count => tables.len(),
        check_count => checks.len(),
        data => json!({"tables": tables, "texts": texts, "findings": findings, "checks": Vec::from_iter(checks), "specs": report.specs}),
    };
    let template =
        include_str!("templates/report.html").replace("/* report.js */", include_str!("templates/report.js"));
    html::render(&template, context)
}
