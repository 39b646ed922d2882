//! A report as Markdown, short enough for a pull request or a CI job's summary.

use super::page::Matrix;
use super::terminal::{account, label};
use super::{Report, Standing};
use crate::engine::Outcome;

const FAILURES_SHOWN: usize = 20;

pub(super) fn render(report: &Report) -> String {
    let mut text = String::from("# Delta acceptance tests\n\n");
    let outcomes = || Outcome::ALL.into_iter().rev();
    text += &header(
        ["Engine", "Result"]
            .map(String::from)
            .into_iter()
            .chain(outcomes().map(|outcome| outcome.to_string())),
    );
    for run in &report.runs {
        let cells = [escape(&run.title()), if run.fails() { "**failed**" } else { "ok" }.to_owned()];
        text += &row(cells.into_iter().chain(outcomes().map(|outcome| run.count(outcome).to_string())));
    }

    text += "\n## Checks passed, by area\n\n";
    text +=
        &header(std::iter::once("Area".to_owned()).chain(report.runs.iter().map(|run| escape(&run.title()))));
    for (area, tallies) in Matrix::of(report).areas {
        let cells = tallies.iter().map(|tally| match (tally.total, tally.wrong) {
            (0, _) => String::new(),
            (total, 0) => format!("{}/{total}", tally.pass),
            (total, wrong) => format!("{}/{total}, **{wrong} wrong**", tally.pass),
        });
        text += &row(std::iter::once(escape(area)).chain(cells));
    }

    for run in &report.runs {
        let standings = [Standing::Failing, Standing::Fixed, Standing::Known, Standing::Advisory];
        let failures = standings.map(|standing| run.with_standing(standing)).concat();
        if !failures.is_empty() {
            text += &format!("\n## {}\n", escape(&run.title()));
        }
        for result in failures.iter().take(FAILURES_SHOWN) {
            let account = fenced("diff", &account(report, run, result));
            text += &format!("\n**{}** {}\n\n{account}\n", label(run, result), escape(&result.id()));
        }
        if failures.len() > FAILURES_SHOWN {
            text += &format!("\n… and {} more.\n", failures.len() - FAILURES_SHOWN);
        }
    }
    text
}

/// At least `fewest` backticks, and more than any run of them in the text.
pub(crate) fn backticks_around(text: &str, fewest: usize) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(fewest.max(longest + 1))
}

pub(crate) fn fenced(language: &str, text: &str) -> String {
    let fence = backticks_around(text, 3);
    format!("{fence}{language}\n{text}\n{fence}")
}

fn row(cells: impl Iterator<Item = String>) -> String {
    format!("| {} |\n", cells.collect::<Vec<_>>().join(" | "))
}

fn header(cells: impl Iterator<Item = String> + Clone) -> String {
    row(cells.clone()) + &row(cells.map(|_| "---".to_owned()))
}

pub(crate) fn escape(text: &str) -> String {
    let escaped = |c: char| match c {
        '\n' | '\r' => " ".to_owned(),
        '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '|' | '&' | '~' | '#' | '$' => format!("\\{c}"),
        _ => c.to_string(),
    };
    text.chars().map(escaped).collect()
}
