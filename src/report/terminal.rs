//! A run as the terminal shows it.

use anstyle::Style;
use itertools::Itertools;

use super::account::{account, label, shared_with_spark, surprises, traffic};
use super::causes::{comparison_summary, count_of_causes, describe_change, shown_causes};
use crate::runner::{CheckResult, Outcome};
use crate::text::{Styled, one_line, styles};
use crate::verdict::{ChangedCheck, Role, Run, Standing, TestResults};

/// Causes beyond these take one line each, so that a new engine's first run stays readable.
const CAUSES_IN_FULL: usize = 30;
/// Of the lost and fixed checks, this many are shown in full. Of those and of any other list, more take one line.
const CHECKS_IN_FULL: usize = 3;
const MOST_LINES: usize = 20;

/// The causes of a run's failures, the worst first and each with an example, then what else fails the run, what
/// changed since its baseline, and what was skipped. `verbose` shows in full every check that did not pass.
pub fn failures(results: &TestResults, run: &Run, verbose: bool) -> Styled {
    let mut printer = RunPrinter { results, run, verbose, text: Styled::default() };
    printer.causes();
    let mut others = surprises(run);
    if verbose {
        let unanswered = run.results.iter().filter(|result| {
            matches!(result.outcome, Outcome::Unsupported | Outcome::Skipped)
                && !run.standing(result).fails_run()
        });
        others.extend(unanswered);
    }
    printer.checks(&others);
    if let Some(comparison) = &run.comparison {
        printer.changes("fixed", styles::PASSED, &comparison.fixed);
        printer.changes("changed", styles::WARNING, &comparison.changed);
    }
    // A writer skips steps as a matter of course, and the summary counts them.
    if !verbose && run.role == Role::Reader {
        push_skipped_tables(&mut printer.text, run);
    }
    printer.text
}

struct RunPrinter<'a> {
    results: &'a TestResults,
    run: &'a Run,
    verbose: bool,
    text: Styled,
}

impl RunPrinter<'_> {
    fn limit(&self, unless_verbose: usize) -> usize {
        if self.verbose { usize::MAX } else { unless_verbose }
    }

    fn causes(&mut self) {
        let standings = [Standing::Failing, Standing::Known, Standing::Advisory];
        let causes = shown_causes(self.run, if self.verbose { &standings } else { &standings[..1] });
        if causes.is_empty() {
            return;
        }
        self.text.push(&one_line(&format!("{}: {}.", self.run.title(), count_of_causes(self.run, &causes))));
        self.text.push("\n\n");
        let in_full = self.limit(CAUSES_IN_FULL);
        let listed = in_full.saturating_add(MOST_LINES);
        for (number, shown) in (1..).zip(&causes).take(listed) {
            self.text.push_in(styles::HEADING, &one_line(&format!("Cause {number}: {}", shown.title())));
            self.text.push(&format!(" ({})\n", shown.extent()));
            if number > in_full {
                continue;
            }
            for line in shown.details(self.results) {
                self.text.push(&format!("    {}\n", one_line(&line)));
            }
            for result in shown.failures.iter().take(self.limit(1)) {
                self.check(result, true);
            }
        }
        self.end_list(causes.len(), in_full, listed);
        self.text.push_in(
            styles::ASIDE,
            "`dat repro TABLE/CHECK`, with the same engine, makes a bug report of a failure.",
        );
        self.text.push("\n\n");
    }

    fn checks(&mut self, results: &[&CheckResult]) {
        let (in_full, listed) = (self.limit(CHECKS_IN_FULL), self.limit(MOST_LINES));
        for (index, result) in results.iter().enumerate().take(listed) {
            self.check(result, index < in_full);
        }
        self.end_list(results.len(), in_full, listed);
    }

    fn check(&mut self, result: &CheckResult, is_in_full: bool) {
        let run = self.run;
        let style = if run.standing(result).fails_run() { styles::FAILED } else { styles::WARNING };
        self.text.push_in(style, &label(run, result));
        self.text.push(&one_line(&format!(" {}: {}", run.engine, result.id())));
        if result.facts.spark.is_some() {
            self.text.push(" (Spark fails it too)");
        }
        self.text.push("\n");
        if is_in_full {
            push_account(&mut self.text, &account(self.results, run, result));
        }
    }

    fn changes(&mut self, word: &str, style: Style, changes: &[ChangedCheck]) {
        let listed = self.limit(MOST_LINES);
        for change in changes.iter().take(listed) {
            self.text.push_in(style, word);
            self.text.push(&one_line(&format!(" {}: {}", self.run.engine, describe_change(change))));
            self.text.push("\n");
        }
        self.end_list(changes.len(), 0, listed);
    }

    fn end_list(&mut self, length: usize, in_full: usize, listed: usize) {
        if length > listed {
            self.text
                .push(&format!("… and {} more: add --verbose, or --report report.html\n", length - listed));
        }
        if length > in_full {
            self.text.push("\n");
        }
    }
}

fn push_account(text: &mut Styled, account: &str) {
    for line in account.lines() {
        let style = match line.get(..2) {
            Some("- ") => styles::EXPECTED,
            Some("+ ") => styles::GOT,
            _ => styles::PLAIN,
        };
        text.push("    ");
        text.push_in(style, line);
        text.push("\n");
    }
    text.push("\n");
}

fn push_skipped_tables(text: &mut Styled, run: &Run) {
    let skipped = run.results.iter().filter(|result| result.outcome == Outcome::Skipped);
    for result in skipped.unique_by(|result| &result.table) {
        text.push_in(styles::WARNING, "skipped");
        text.push(&one_line(&format!(" {}: {}", result.table, result.message)));
        text.push("\n");
    }
}

/// The run in one line. Under it stand the failures that Spark shares, its traffic, and any reason to fail that the counts
/// do not show.
pub fn summary(run: &Run) -> Styled {
    let mut outcomes = Vec::new();
    for outcome in Outcome::ALL.into_iter().rev() {
        let count = run.count(outcome);
        if count > 0 || outcome == Outcome::Pass {
            outcomes.push(format!("{count} {outcome}"));
        }
    }
    let mut standings = Vec::new();
    for (standing, name) in [
        (Standing::Known, if run.comparison.is_some() { "not regressed" } else { "known" }),
        (Standing::Advisory, "advisory"),
        (Standing::Lost, "newly unsupported"),
        (Standing::Fixed, "fixed"),
    ] {
        let count = run.with_standing(standing).len();
        if count > 0 {
            standings.push(format!("{count} {name}"));
        }
    }

    let mut text = Styled::default();
    if run.fails() {
        text.push_in(styles::FAILED, "FAILED");
    } else {
        text.push_in(styles::PASSED, "ok");
    }
    text.push(&format!(" {}: {}", one_line(&run.title()), outcomes.join(", ")));
    if !standings.is_empty() {
        text.push(&format!(" ({})", standings.join(", ")));
    }
    text.push("\n");
    for sentence in run.comparison.iter().flat_map(comparison_summary) {
        text.push(&format!("    {}\n", one_line(&sentence)));
    }
    for sentence in [shared_with_spark(&run.results), traffic(run)].into_iter().flatten() {
        text.push(&format!("    {sentence}\n"));
    }
    for shortfall in run.shortfalls() {
        text.push(&format!("    {}\n", one_line(&shortfall.to_string())));
    }
    text
}
