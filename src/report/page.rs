//! A report as one HTML page: engines against protocol areas, then the checks, which a script filters.

use indexmap::{IndexMap, IndexSet};
use serde_json::{Value as Json, json};

use super::account::{label, reason, shortfalls};
use super::matrix::AreaMatrix;
use crate::error::Result;
use crate::markup::html;
use crate::verdict::{Role, Run, TestResults};

pub(super) fn render(results: &TestResults) -> Result<String> {
    // Each text, and each outcome with its reason, is stored once: most of 80,000 results are alike.
    let mut texts = IndexSet::new();
    let mut findings = IndexSet::new();
    let mut tables = IndexMap::new();
    // For each check, the index of each run's finding.
    let mut checks: IndexMap<_, Vec<Option<usize>>> = IndexMap::new();
    for (column, run) in results.runs.iter().enumerate() {
        for result in &run.results {
            let (table, _) = tables.insert_full(&result.table, results.table(result));
            let (finding, _) = findings.insert_full((
                result.outcome,
                index_of(&mut texts, label(run, result)),
                // A check of several questions gives the one at which each engine stopped.
                index_of(&mut texts, result.query.clone()),
                index_of(&mut texts, reason(run, result)),
                run.standing(result).fails_run(),
            ));
            let check = (table, index_of(&mut texts, result.check.clone()), result.level);
            checks.entry(check).or_insert_with(|| vec![None; results.runs.len()])[column] = Some(finding);
        }
    }
    let tables: Vec<_> =
        tables.iter().map(|(name, table)| (name, table.area(), &table.spec, &table.description)).collect();
    let context = minijinja::context! {
        matrix => AreaMatrix::of(results),
        runs => Vec::from_iter(results.runs.iter().map(describe_run)),
        shortfalls => shortfalls(results),
        table_count => tables.len(),
        check_count => checks.len(),
        data => json!({
            "tables": tables,
            "texts": texts,
            "findings": findings,
            "checks": Vec::from_iter(checks),
            "specs": results.specs,
        }),
    };
    let template =
        include_str!("templates/report.html").replace("/* report.js */", include_str!("templates/report.js"));
    html::render(&template, context)
}

fn index_of(texts: &mut IndexSet<String>, text: String) -> usize {
    texts.insert_full(text).0
}

fn describe_run(run: &Run) -> Json {
    json!({
        "title": run.title(),
        "engine": run.engine,
        "version": run.version,
        "writer": run.role == Role::Writer,
        "command": run.command,
        "fails": run.fails(),
    })
}
