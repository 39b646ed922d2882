//! A run as the terminal shows it, and the account of a failure that other forms share.

use super::{Report, Role, Run, Standing};
use crate::engine::{CheckResult, Outcome};

/// Failures beyond these take one line each, so that a new engine's first run stays readable.
const IN_FULL: usize = 20;
const IN_BRIEF: usize = 40;

/// The failures of a run, the worst first, and what was skipped. `all` lifts the limits, and adds
/// whatever else did not pass.
pub fn findings(report: &Report, run: &Run, all: bool, colour: bool) -> String {
    let mut shown = [Standing::Failing, Standing::Fixed].map(|standing| run.with_standing(standing)).concat();
    if all {
        let rest =
            [Standing::Known, Standing::Advisory, Standing::Fine].map(|standing| run.with_standing(standing));
        shown.extend(rest.concat().into_iter().filter(|result| result.outcome != Outcome::Pass));
    }
    let (in_full, listed) = if all { (usize::MAX, usize::MAX) } else { (IN_FULL, IN_FULL + IN_BRIEF) };
    let mut text = String::new();
    for (index, result) in shown.iter().enumerate().take(listed) {
        let style = if run.standing(result).fails_run() { "1;31" } else { "1;33" };
        text += &format!("{} {}: {}\n", paint(&label(run, result), style, colour), run.engine, result.id());
        if index < in_full {
            for line in account(report, run, result).lines() {
                let style = match line.get(..2) {
                    Some("- ") => "31",
                    Some("+ ") => "32",
                    _ => "",
                };
                text += &format!("    {}\n", paint(line, style, colour));
            }
            text += "\n";
        }
    }
    if shown.len() > listed {
        text += &format!("… and {} more: add --verbose, or --report report.html\n", shown.len() - listed);
    }
    let mut skipped: Vec<_> =
        run.results.iter().filter(|result| result.outcome == Outcome::Skipped && !all).collect();
    skipped.dedup_by_key(|result| &result.table);
    // A writer skips steps as a matter of course, and the summary counts them.
    for result in skipped.into_iter().filter(|_| run.role == Role::Reader) {
        text += &format!("{} {}: {}\n", paint("skipped", "1;33", colour), result.table, result.message);
    }
    text
}

/// The run in one line.
pub fn summary(run: &Run, colour: bool) -> String {
    let outcomes =
        Outcome::ALL.into_iter().rev().filter(|outcome| *outcome == Outcome::Pass || run.count(*outcome) > 0);
    let outcomes: Vec<_> = outcomes.map(|outcome| format!("{} {outcome}", run.count(outcome))).collect();
    let notes = [(Standing::Known, "known"), (Standing::Advisory, "advisory"), (Standing::Fixed, "fixed")];
    let notes = notes.map(|(standing, name)| (run.with_standing(standing).len(), name));
    let notes: Vec<_> =
        notes.iter().filter(|(count, _)| *count > 0).map(|(count, name)| format!("{count} {name}")).collect();
    let notes = if notes.is_empty() { String::new() } else { format!(" ({})", notes.join(", ")) };
    let verdict = if run.fails() { paint("FAILED", "1;31", colour) } else { paint("ok", "1;32", colour) };
    format!("{verdict} {}: {}{notes}", run.title(), outcomes.join(", "))
}

/// The outcome, and why it does or does not fail the run.
pub(super) fn label(run: &Run, result: &CheckResult) -> String {
    let outcome = result.outcome;
    match (run.standing(result), result.known) {
        (Standing::Fixed, _) if outcome == Outcome::Pass => "fixed".to_owned(),
        (Standing::Known, _) => format!("{outcome} (known)"),
        (Standing::Advisory, _) => format!("{outcome} (advisory)"),
        (_, Some(known)) => format!("{outcome} (listed as {known})"),
        _ => outcome.to_string(),
    }
}

/// The spec, the query, what went wrong, and the command that runs the check again.
pub(super) fn account(report: &Report, run: &Run, result: &CheckResult) -> String {
    let table = report.table(result);
    let explanation = match run.standing(result) {
        Standing::Fixed => {
            "It is listed as a known failure but no longer fails. Run with --update to drop the entry."
                .to_owned()
        }
        _ => result.explanation(),
    };
    format!(
        "spec:  {}\n       {}\nquery: {}\n{explanation}\nrerun: {}",
        table.spec,
        table.description.trim(),
        result.query,
        run.rerun(result)
    )
}

fn paint(text: &str, style: &str, colour: bool) -> String {
    if colour && !style.is_empty() { format!("\x1b[{style}m{text}\x1b[0m") } else { text.to_owned() }
}
