//! Groups a run's failures by their likely cause.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::TestResults;
use crate::runner::Outcome;

/// Failures that probably have one fault behind them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cause {
    /// How the checks fail, in one line.
    pub title: String,
    /// The worst outcome among them.
    pub outcome: Outcome,
    /// What the failing checks and their tables have, and few that pass do.
    pub traits: Vec<String>,
    /// The id of the protocol's rule that is most likely broken.
    pub rule: Option<String>,
    /// The smallest of the failing checks, as `TABLE/CHECK`.
    pub example: String,
    /// All of them.
    pub checks: Vec<String>,
}

impl Cause {
    /// The title with the traits.
    pub fn headline(&self) -> String {
        if self.traits.is_empty() {
            self.title.clone()
        } else {
            format!("{} (with {})", self.title, self.traits.join(", "))
        }
    }
}

impl TestResults {
    /// Brings each run's causes up to date with its results.
    pub fn find_causes(&mut self) {
        for run in &mut self.runs {
            let mut by_message: BTreeMap<_, Vec<String>> = BTreeMap::new();
            for result in run.results.iter().filter(|result| result.outcome.is_failure()) {
                let title = result.message.lines().next().unwrap_or("other rows").to_owned();
                by_message.entry((result.outcome, title)).or_default().push(result.id());
            }
            run.causes.clear();
            for ((outcome, title), checks) in by_message {
                let example = checks[0].clone();
                let table = example.split('/').next().and_then(|name| self.tables.get(name));
                let rule = table.and_then(|table| table.covers.first().cloned());
                let traits = table.map(|table| table.features.clone()).unwrap_or_default();
                run.causes.push(Cause { title, outcome, traits, rule, example, checks });
            }
        }
    }
}
