//! A run's causes and its comparison in words, for the terminal and for Markdown.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use super::account::shared_with_spark;
use crate::coverage::requirements;
use crate::runner::CheckResult;
use crate::text::count;
use crate::verdict::{Cause, ChangedCheck, Comparison, Run, Standing, TestResults, title_of_failures};

const TABLES_NAMED: usize = 4;

/// A cause, with those of its failures that a report shows.
pub(super) struct ShownCause<'a> {
    pub cause: &'a Cause,
    /// The best example comes first. There is at least one.
    pub failures: Vec<&'a CheckResult>,
}

/// The causes that have failures of these standings. A cause with an earlier standing comes first.
pub(super) fn shown_causes<'a>(run: &'a Run, standings: &[Standing]) -> Vec<ShownCause<'a>> {
    let failures = run.results.iter().filter(|result| result.outcome.is_failure());
    let by_id: HashMap<_, _> = failures.map(|result| (result.id(), result)).collect();
    let mut shown = Vec::new();
    for cause in &run.causes {
        let mut failures = Vec::new();
        for standing in standings {
            let results = cause.checks.iter().filter_map(|id| by_id.get(id).copied());
            failures.extend(results.filter(|result| run.standing(result) == *standing));
        }
        if !failures.is_empty() {
            shown.push(ShownCause { cause, failures });
        }
    }
    shown.sort_by_key(|shown| {
        standings.iter().position(|standing| *standing == run.standing(shown.failures[0]))
    });
    shown
}

/// Such as `217 failures have 21 likely causes`.
pub(super) fn count_of_causes(run: &Run, causes: &[ShownCause]) -> String {
    let failures = causes.iter().map(|shown| shown.failures.len()).sum();
    let verb = if failures == 1 { "has" } else { "have" };
    let mut shown = causes.iter().flat_map(|shown| &shown.failures);
    let has_excused = shown.any(|result| !run.standing(result).fails_run());
    let aside = if has_excused { ", with those that do not fail the run," } else { "" };
    format!("{}{aside} {verb} {}", count(failures, "failure"), count(causes.len(), "likely cause"))
}

impl ShownCause<'_> {
    /// How the shown failures fail. The cause's own title may tell of others, such as known ones.
    pub fn title(&self) -> String {
        title_of_failures(&self.failures)
    }

    /// Its size and its worst outcome.
    pub fn extent(&self) -> String {
        let outcomes = self.failures.iter().map(|result| result.outcome).sorted().dedup_with_count();
        let outcomes = outcomes.map(|(number, outcome)| format!("{number} {outcome}")).join(", ");
        let tables: HashSet<_> = self.failures.iter().map(|result| &result.table).collect();
        format!("{outcomes}, on {}", count(tables.len(), "table"))
    }

    /// Lines on its traits, its rule, its other tables and what Spark shares of it.
    pub fn details(&self, results: &TestResults) -> Vec<String> {
        let mut lines = Vec::new();
        if !self.cause.traits.is_empty() {
            lines.push(format!("with:  {}", self.cause.traits.join(", ")));
        }
        if let Some(rule) = self.cause.rule.as_deref().and_then(requirements::find)
            && results.table(self.failures[0]).covers.contains(&rule.id)
        {
            lines.push(format!("rule:  {}: {}", rule.id, rule.statement));
            lines.extend(rule.link().map(|link| format!("       {link}")));
        }
        let others = Vec::from_iter(self.failures.iter().map(|result| &result.table).unique().skip(1));
        if !others.is_empty() {
            let mut line = format!("also:  {}", others.iter().take(TABLES_NAMED).join(", "));
            if others.len() > TABLES_NAMED {
                line += &format!(" and {} more", others.len() - TABLES_NAMED);
            }
            lines.push(line);
        }
        if self.failures.len() > 1 {
            lines.extend(shared_with_spark(self.failures.iter().copied()));
        }
        lines
    }
}

/// Sentences on how much changed since the baseline, and on what could not be compared.
pub(super) fn comparison_summary(comparison: &Comparison) -> Vec<String> {
    let Comparison { baseline, regressed, fixed, changed, added, dropped, on_changed_tables, added_failures } =
        comparison;
    let mut sentences = vec![format!(
        "Since {baseline} in the baseline: {} regressed, {} fixed, {} otherwise changed.",
        regressed.len(),
        fixed.len(),
        changed.len()
    )];
    if *added > 0 {
        sentences.push(format!(
            "The baseline lacks {}, which cannot regress. Of those, {added_failures} fail.",
            count(*added, "check")
        ));
    }
    if *dropped > 0 {
        sentences.push(format!("This run lacks {} of the baseline.", count(*dropped, "check")));
    }
    if *on_changed_tables > 0 {
        let checks = count(*on_changed_tables, "check");
        sentences.push(format!("The suite has changed the tables of {checks}, which may explain a change."));
    }
    sentences
}

/// Such as `table/check: wrong → pass`.
pub(super) fn describe_change(change: &ChangedCheck) -> String {
    format!("{}: {} → {}", change.check, change.before, change.after)
}
