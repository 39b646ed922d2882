//! Groups a run's failures by their likely cause, from nothing but the run itself.
//!
//! Failures start in groups by their [`symptom`]. Groups are then joined where the [`traits`] that they share, and
//! that passing checks lack, describe them together much more briefly than apart.

mod contrast;
mod group;
mod joining;
mod symptom;
mod traits;

use std::cmp::Reverse;
use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use self::contrast::PassingChecks;
use self::group::{FailedCheck, FailureGroup};
pub use self::symptom::gist;
use self::symptom::{DiffShape, FailureSymptom};
pub(super) use self::traits::traits_of_table;
use self::traits::{RULE, traits_of_check};
use super::{Role, Run, TestResults};
use crate::coverage::requirements::{self, Binds};
use crate::runner::{CheckResult, Outcome};
use crate::text::cut;

const TITLE_CHARACTERS: usize = 160;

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
    /// All of them, the best example first.
    pub checks: Vec<String>,
}

impl Cause {
    /// The title with the traits and the rule.
    pub fn headline(&self) -> String {
        let details = self.traits.iter().chain(&self.rule).join(", ");
        if details.is_empty() { self.title.clone() } else { format!("{} ({details})", self.title) }
    }
}

impl TestResults {
    /// Brings each run's causes up to date with its results.
    pub fn find_causes(&mut self) {
        let causes = Vec::from_iter(self.runs.iter().map(|run| self.causes_of(run)));
        for (run, causes) in self.runs.iter_mut().zip(causes) {
            run.causes = causes;
        }
    }

    fn causes_of(&self, run: &Run) -> Vec<Cause> {
        let mut failures = Vec::new();
        for result in run.results.iter().filter(|result| result.outcome.is_failure()) {
            let table = self.table(result);
            failures.push(FailedCheck {
                result,
                table,
                symptom: FailureSymptom::of(result),
                traits: traits_of_check(table, result),
                is_advisory: result.level_of_outcome() > run.level,
            });
        }
        if failures.is_empty() {
            return Vec::new();
        }
        let mut passing = PassingChecks::of(self, run);
        let groups = joining::join_groups(FailureGroup::by_symptom(&failures), &mut passing);
        let mut groups = join_lookalikes(groups, run.role, &mut passing);
        groups.sort_by_cached_key(|group| {
            let worst =
                group.failures.iter().map(|failure| (failure.is_advisory, failure.result.outcome)).min();
            (worst, Reverse(group.failures.len()), group.failures[0].result.id())
        });
        groups.into_iter().map(|group| describe(group, run.role, &mut passing)).collect()
    }
}

/// Joins the groups that a report would describe in the very same words.
fn join_lookalikes<'a>(
    groups: Vec<FailureGroup<'a>>,
    role: Role,
    passing: &mut PassingChecks,
) -> Vec<FailureGroup<'a>> {
    let mut by_headline: BTreeMap<String, FailureGroup> = BTreeMap::new();
    for group in groups {
        match by_headline.entry(describe(group.clone(), role, passing).headline()) {
            Entry::Occupied(mut earlier) => earlier.get_mut().add(group),
            Entry::Vacant(place) => _ = place.insert(group),
        }
    }
    by_headline.into_values().collect()
}

fn describe(mut group: FailureGroup, role: Role, passing: &mut PassingChecks) -> Cause {
    let rule = likely_rule(&group, role, passing);
    let by_symptom = group.failures.iter().map(|failure| &failure.symptom).counts();
    group.failures.sort_by_cached_key(|failure| {
        let result = failure.result;
        let is_plain_count = result.diff.is_none() && failure.symptom == FailureSymptom::OtherRows;
        let lacks_rule = rule.as_ref().is_some_and(|rule| !failure.table.covers.contains(rule));
        let order = (failure.is_advisory, lacks_rule, Reverse(by_symptom[&failure.symptom]), is_plain_count);
        (order, failure.table.bytes, result.facts.needs.len(), result.check.len(), result.id())
    });
    // With one spec, hardly any trait would be worth its cost.
    let traits = passing.best_description(&group.shared_traits, group.specs.len().max(2)).traits;
    let checks = Vec::from_iter(group.failures.iter().map(|failure| failure.result.id()));
    Cause {
        title: title_of_failures(&Vec::from_iter(group.failures.iter().map(|failure| failure.result))),
        outcome: group.failures.iter().map(|failure| failure.result.outcome).min().unwrap_or(Outcome::Wrong),
        rule,
        traits: traits.into_iter().filter(|name| !name.starts_with(RULE)).collect(),
        example: checks[0].clone(),
        checks,
    }
}

/// Tells in one line how the first of these failures fails. There must be one.
pub fn title_of_failures(failures: &[&CheckResult]) -> String {
    let example = failures[0];
    if example.diff.is_some() {
        let diffs = failures.iter().filter_map(|result| result.diff.as_ref());
        return DiffShape::describe(&diffs.map(DiffShape::of).collect()).to_owned();
    }
    cut(example.message.lines().next().unwrap_or_default(), TITLE_CHARACTERS, "…")
}

/// The rule that most of the failing specs cover and fewest of the passing ones. It must bind the engine's role.
/// Advisory failures have a say only where there are no others.
fn likely_rule(group: &FailureGroup, role: Role, passing: &mut PassingChecks) -> Option<String> {
    let is_advisory = group.failures.iter().all(|failure| failure.is_advisory);
    let mut failures =
        Vec::from_iter(group.failures.iter().filter(|failure| failure.is_advisory == is_advisory));
    let specs = failures.iter().unique_by(|failure| &failure.table.spec).count();
    // A sweep or a refresh may be on any table, whatever rules that was written for.
    failures.retain(|failure| role != Role::Live || failure.result.check.starts_with("live_"));
    let mut covered = BTreeSet::new();
    for failure in failures {
        covered.extend(failure.table.covers.iter().map(|rule| (rule, &failure.table.spec)));
    }
    let mut best = None;
    for (failing_specs, rule) in covered.into_iter().map(|(rule, _)| rule).dedup_with_count() {
        let binds = requirements::find(rule).and_then(|requirement| requirement.binds);
        let binds_another = matches!(
            (role, binds),
            (Role::Reader, Some(Binds::Writers)) | (Role::Writer, Some(Binds::Readers))
        );
        // A rule that few of the specs have is beside the point.
        if binds_another || failing_specs * 3 < specs {
            continue;
        }
        let passing_specs = passing.specs_with(&[format!("{RULE}{rule}")]);
        let share = failing_specs as f64 / (failing_specs + passing_specs) as f64;
        let score = failing_specs as f64 * share.sqrt();
        if best.is_none_or(|(best_score, _)| score > best_score) {
            best = Some((score, rule));
        }
    }
    best.map(|(_, rule)| rule.clone())
}
