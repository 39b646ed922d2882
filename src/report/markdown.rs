//! A report as Markdown, short enough for a pull request or a CI job's summary.

use super::account::{account, label, provenance, shared_with_spark, shortfalls, surprises, traffic};
use super::causes::{comparison_summary, count_of_causes, describe_change, shown_causes};
use super::matrix::{AreaMatrix, CellTally};
use crate::markup::markdown::{escape, fenced, table_header, table_row};
use crate::runner::{CheckResult, Outcome};
use crate::verdict::{ChangedCheck, Run, Standing, TestResults};

const MOST_CAUSES: usize = 30;
const MOST_CHECKS: usize = 20;

/// The totals, the checks passed in each area, and the causes of each run's failures.
pub(super) fn render(results: &TestResults) -> String {
    let mut text = String::from("# Delta acceptance tests\n\n");
    for shortfall in shortfalls(results) {
        text += &format!("**Failed:** {}\n\n", escape(&shortfall));
    }
    text += &totals(results);
    for run in &results.runs {
        if let Some(score) = traffic(run) {
            text += &format!("\n**{}:** {score}\n", escape(&run.title()));
        }
    }
    text += "\n## Checks passed, by area\n\n";
    text += &areas(results);
    for run in &results.runs {
        text += &details(results, run);
    }
    if let Some(provenance) = provenance(results) {
        text += &format!("\nTested with {}.\n", escape(&provenance));
    }
    text
}

fn totals(results: &TestResults) -> String {
    let mut titles = vec!["Engine".to_owned(), "Result".to_owned()];
    titles.extend(Outcome::ALL.iter().rev().map(Outcome::to_string));
    let mut table = table_header(&titles);
    for run in &results.runs {
        let verdict = if run.fails() { "**failed**" } else { "ok" };
        let mut cells = vec![escape(&run.title()), verdict.to_owned()];
        cells.extend(Outcome::ALL.iter().rev().map(|outcome| run.count(*outcome).to_string()));
        table += &table_row(&cells);
    }
    table
}

fn areas(results: &TestResults) -> String {
    let mut titles = vec!["Area".to_owned()];
    titles.extend(results.runs.iter().map(|run| escape(&run.title())));
    let mut table = table_header(&titles);
    for (area, tallies) in AreaMatrix::of(results).areas {
        let mut cells = vec![escape(area)];
        cells.extend(tallies.iter().map(area_cell));
        table += &table_row(&cells);
    }
    table
}

fn area_cell(tally: &CellTally) -> String {
    match (tally.asked(), tally.wrong) {
        (0, _) => String::new(),
        (total, 0) => format!("{}/{total}", tally.pass),
        (total, wrong) => format!("{}/{total}, **{wrong} wrong**", tally.pass),
    }
}

/// The causes of the run's failures, then what else fails it, and what changed since its baseline.
fn details(results: &TestResults, run: &Run) -> String {
    let mut text = String::new();
    for sentence in run.comparison.iter().flat_map(comparison_summary).chain(shared_with_spark(&run.results))
    {
        text += &format!("\n{}\n", escape(&sentence));
    }
    let causes = shown_causes(run, &[Standing::Failing, Standing::Known, Standing::Advisory]);
    if !causes.is_empty() {
        text += &format!("\n{}.\n", count_of_causes(run, &causes));
    }
    for (number, shown) in (1..).zip(&causes).take(MOST_CAUSES) {
        text += &format!("\n### Cause {number}: {}\n\n{}\n", escape(&shown.title()), shown.extent());
        let details = shown.details(results);
        if !details.is_empty() {
            text += &format!("\n{}\n", fenced("", &details.join("\n")));
        }
        text += &check(results, run, shown.failures[0]);
    }
    text += &remainder(causes.len(), MOST_CAUSES);

    let surprises = surprises(run);
    if !surprises.is_empty() {
        text += "\n### Other checks that fail the run\n";
    }
    for result in surprises.iter().take(MOST_CHECKS) {
        text += &check(results, run, result);
    }
    text += &remainder(surprises.len(), MOST_CHECKS);
    if let Some(comparison) = &run.comparison {
        text += &changes("Fixed", &comparison.fixed);
        text += &changes("Otherwise changed", &comparison.changed);
    }
    if text.is_empty() { text } else { format!("\n## {}\n{text}", escape(&run.title())) }
}

fn check(results: &TestResults, run: &Run, result: &CheckResult) -> String {
    let account = fenced("", &account(results, run, result));
    format!("\n**{}** {}\n\n{account}\n", label(run, result), escape(&result.id()))
}

fn changes(heading: &str, changes: &[ChangedCheck]) -> String {
    if changes.is_empty() {
        return String::new();
    }
    let mut text = format!("\n### {heading}\n\n");
    for change in changes.iter().take(MOST_CHECKS) {
        text += &format!("- {}\n", escape(&describe_change(change)));
    }
    text + &remainder(changes.len(), MOST_CHECKS)
}

fn remainder(length: usize, shown: usize) -> String {
    if length > shown { format!("\n… and {} more.\n", length - shown) } else { String::new() }
}
