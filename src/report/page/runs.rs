//! What the page says of each run as a whole: its names, its causes and its baseline.

use itertools::Itertools;
use serde::Serialize;

use crate::coverage::requirements;
use crate::report::account::traffic;
use crate::runner::Outcome;
use crate::verdict::{Cause, Run, TestResults};

/// A run, for the template and the script.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct PageRun<'a> {
    /// Its name in the page's address.
    pub key: String,
    pub title: String,
    engine: &'a str,
    version: &'a str,
    manner: Option<&'static str>,
    traffic: Option<String>,
    command: &'a str,
    fails: bool,
    causes: Vec<PageCause<'a>>,
    baseline: Option<PageBaseline<'a>>,
}

/// A cause without its checks, each of which names its cause instead.
#[derive(Serialize)]
struct PageCause<'a> {
    title: &'a str,
    outcome: Outcome,
    traits: &'a [String],
    example: &'a str,
    rule: Option<PageRule>,
}

#[derive(Serialize)]
struct PageRule {
    id: &'static str,
    statement: &'static str,
    basis: String,
    link: Option<String>,
}

/// What a comparison says beside the checks that changed.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PageBaseline<'a> {
    title: &'a str,
    added: usize,
    dropped: usize,
    on_changed_tables: usize,
}

impl<'a> PageRun<'a> {
    pub fn of(results: &'a TestResults) -> Vec<Self> {
        let mut runs = Vec::new();
        for (run, key) in results.runs.iter().zip(keys(&results.runs)) {
            runs.push(Self {
                key,
                title: run.title(),
                engine: &run.engine,
                version: &run.version,
                manner: run.manner(),
                traffic: traffic(run),
                command: &run.command,
                fails: run.fails(),
                causes: run.causes.iter().map(PageCause::of).collect(),
                baseline: run.comparison.as_ref().map(|comparison| PageBaseline {
                    title: &comparison.baseline,
                    added: comparison.added,
                    dropped: comparison.dropped,
                    on_changed_tables: comparison.on_changed_tables,
                }),
            });
        }
        runs
    }
}

impl<'a> PageCause<'a> {
    fn of(cause: &'a Cause) -> Self {
        let rule = cause.rule.as_deref().and_then(requirements::find).map(|rule| PageRule {
            id: &rule.id,
            statement: &rule.statement,
            basis: rule.basis(),
            link: rule.link(),
        });
        let Cause { title, outcome, traits, example, .. } = cause;
        Self { title, outcome: *outcome, traits, example, rule }
    }
}

/// A different name for each run. It has the version only if it must, so that a link outlives a release.
fn keys(runs: &[Run]) -> Vec<String> {
    let mut keys = Vec::new();
    for run in runs {
        let mut name = short_name(run);
        if runs.iter().filter(|other| short_name(other) == name).count() > 1 {
            name += &format!("-{}", run.version);
        }
        let mut key = name.clone();
        let mut number = 1;
        while keys.contains(&key) {
            number += 1;
            key = format!("{name}-{number}");
        }
        keys.push(key);
    }
    keys
}

/// Such as `duckdb` or `duckdb-writer-on-s3`.
fn short_name(run: &Run) -> String {
    match run.manner() {
        Some(manner) => format!("{}-{}", run.engine, manner.to_lowercase().split(' ').join("-")),
        None => run.engine.clone(),
    }
}
