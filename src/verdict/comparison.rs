//! Holds runs to those of an earlier report: what was fixed, and what regressed.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::{Run, Standing, TestResults};
use crate::error::{Error, Result};
use crate::runner::Outcome;

/// How a run differs from its baseline.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    /// The title of the baseline's run.
    pub baseline: String,
    /// The checks that came out worse, at a level that fails the run.
    pub regressed: Vec<ChangedCheck>,
    /// Those that pass, and failed or were unsupported.
    pub fixed: Vec<ChangedCheck>,
    /// All others whose outcome differs.
    pub changed: Vec<ChangedCheck>,
    /// The number of checks that the baseline lacks.
    pub added: usize,
    /// How many of those fail.
    #[serde(default)]
    pub added_failures: usize,
    /// The number of checks that only the baseline has.
    pub dropped: usize,
    /// The number of compared checks whose table has other bytes than the baseline's.
    pub on_changed_tables: usize,
}

/// A check with another outcome than in the baseline.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ChangedCheck {
    /// `TABLE/CHECK`.
    pub check: String,
    pub before: Outcome,
    pub after: Outcome,
}

impl TestResults {
    /// Holds each run to the baseline's run of the same engine, role and store, whatever its version.
    /// A run that the baseline lacks keeps its own verdict.
    pub fn compare_with(&mut self, baseline: &Self) -> Result<()> {
        for run in &mut self.runs {
            let Some(earlier) = baseline.counterpart_of(run)? else { continue };
            if let Some(shortfall) = earlier.missing_shards.first() {
                return Err(Error::usage(format!(
                    "the baseline of {} is not whole: {shortfall}",
                    earlier.title()
                )));
            }
            let mut comparison = run.compare_with(earlier)?;
            for result in run.results.iter().filter(|result| result.facts.before.is_some()) {
                let digest = self.tables.get(&result.table).map(|table| &table.digest);
                comparison.on_changed_tables += usize::from(digest != Some(&baseline.table(result).digest));
            }
            run.comparison = Some(comparison);
        }
        if self.runs.iter().all(|run| run.comparison.is_none()) {
            let theirs = Vec::from_iter(baseline.runs.iter().map(Run::title)).join(", ");
            return Err(Error::usage(format!(
                "the baseline has no run of the same engine, role and store to compare with; it has: {theirs}"
            )));
        }
        Ok(())
    }

    /// The runs here for whose engine, role and store `other` has none.
    pub fn runs_missing_from(&self, other: &Self) -> Vec<&Run> {
        self.runs
            .iter()
            .filter(|run| !other.runs.iter().any(|theirs| theirs.is_counterpart_of(run)))
            .collect()
    }

    fn counterpart_of(&self, run: &Run) -> Result<Option<&Run>> {
        let mut candidates = self.runs.iter().filter(|earlier| earlier.is_counterpart_of(run));
        match (candidates.next(), candidates.next()) {
            (Some(one), Some(other)) => Err(Error::usage(format!(
                "the baseline has both {} and {}: give the reports of only one of them",
                one.title(),
                other.title()
            ))),
            (only, _) => Ok(only),
        }
    }
}

impl Run {
    fn is_counterpart_of(&self, other: &Self) -> bool {
        (&self.engine, self.role, self.store) == (&other.engine, other.role, other.store)
    }

    fn compare_with(&mut self, earlier: &Self) -> Result<Comparison> {
        let mut outcomes: HashMap<_, _> =
            earlier.results.iter().map(|result| (result.id(), result.outcome)).collect();
        let mut comparison = Comparison { baseline: earlier.title(), ..Comparison::default() };
        for result in &mut self.results {
            result.facts.before = outcomes.remove(&result.id());
            let Some(before) = result.facts.before else {
                comparison.added += 1;
                comparison.added_failures += usize::from(result.outcome.is_failure());
                continue;
            };
            if before == result.outcome {
                continue;
            }
            let change = ChangedCheck { check: result.id(), before, after: result.outcome };
            if Standing::against_baseline(result, self.level) == Standing::Failing {
                comparison.regressed.push(change);
            } else if result.outcome == Outcome::Pass && before != Outcome::Skipped {
                comparison.fixed.push(change);
            } else {
                comparison.changed.push(change);
            }
        }
        if comparison.added == self.results.len() {
            return Err(Error::usage(format!("{} has no check in common with the baseline", self.title())));
        }
        comparison.dropped = outcomes.len();
        Ok(comparison)
    }

    /// Gives the run its own verdict again.
    pub(super) fn forget_baseline(&mut self) {
        self.comparison = None;
        for result in &mut self.results {
            result.facts.before = None;
        }
    }
}
