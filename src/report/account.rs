//! The words for a result, which every form of report shares.

use itertools::Itertools;

use crate::runner::{CheckResult, Outcome, ReadTraffic};
use crate::text::{count, shell_word};
use crate::verdict::{Run, Standing, TestResults};

/// The outcome, and why it does or does not fail the run.
pub(super) fn label(run: &Run, result: &CheckResult) -> String {
    let outcome = result.outcome;
    if run.comparison.is_some() && run.standing(result) != Standing::Fine {
        return match result.facts.before {
            None => format!("{outcome} (a new check)"),
            Some(before) if before == outcome => format!("{outcome} (as before)"),
            Some(before) => format!("{outcome} (was {before})"),
        };
    }
    match (run.standing(result), result.known) {
        (Standing::Fixed, _) => "fixed".to_owned(),
        (Standing::Known, _) => format!("{outcome} (known)"),
        (Standing::Advisory, _) => format!("{outcome} (advisory)"),
        (Standing::Lost, Some(Outcome::Pass)) => format!("{outcome} (expected to pass)"),
        (Standing::Failing | Standing::Lost, Some(known)) => format!("{outcome} (listed as {known})"),
        _ => outcome.to_string(),
    }
}

/// What went wrong, whether Spark fails too, and what to do if it is the list of known failures that disagrees.
pub(super) fn reason(run: &Run, result: &CheckResult) -> String {
    let mut lines = vec![result.explanation()];
    if let Some(note) = &result.facts.note {
        lines.push(format!("note:  {note}"));
    }
    if let Some(spark) = &result.facts.spark {
        lines.push(format!("Spark fails this check too, as `{}`. {}", spark.outcome, spark.note));
    }
    if let Some(advice) = run.standing(result).advice() {
        lines.push(advice.to_owned());
    }
    lines.join("\n").trim().to_owned()
}

/// The spec, the query, what went wrong, and the command that runs the check again.
pub(super) fn account(results: &TestResults, run: &Run, result: &CheckResult) -> String {
    let table = results.table(result);
    let only = only_word(result);
    [
        format!("spec:  {}\n       {}", table.spec, table.description.trim()).trim_end().to_owned(),
        format!("query: {}", result.query),
        reason(run, result),
        format!("rerun: {} --only {only}", run.command),
    ]
    .join("\n")
}

/// What to give `--only` in a shell to run just this check.
pub(super) fn only_word(result: &CheckResult) -> String {
    shell_word(&globset::escape(&result.id()))
}

/// The results that fail the run although they are no failures, and so have no cause: lost and fixed checks.
pub(super) fn surprises(run: &Run) -> Vec<&CheckResult> {
    let standings = [Standing::Failing, Standing::Lost, Standing::Fixed];
    let results = standings.into_iter().flat_map(|standing| run.with_standing(standing));
    results.filter(|result| !result.outcome.is_failure()).collect()
}

/// Which dat ran the checks, and on which suite. Reports of format version 1 do not say.
pub(super) fn provenance(results: &TestResults) -> Option<String> {
    let (versions, suites) =
        (results.dat_versions.iter().join(" and "), results.suites().iter().join(" and "));
    (!versions.is_empty()).then(|| format!("dat {versions}, suite {suites}"))
}

/// A sentence on how many of these checks Spark fails too, if it fails any.
pub(super) fn shared_with_spark<'a>(results: impl IntoIterator<Item = &'a CheckResult>) -> Option<String> {
    let shared = results.into_iter().filter(|result| result.facts.spark.is_some()).count();
    (shared > 0).then(|| format!("Spark fails {shared} of these checks too."))
}

/// The run's score in words, if its reads went through the store.
pub(super) fn traffic(run: &Run) -> Option<String> {
    let ReadTraffic { reads, requests, skippable_files, skipped_files } = run.traffic?;
    let mut text = format!(
        "{} that passed took {}, {:.1} on average.",
        count(reads, "read"),
        count(requests, "request"),
        requests as f64 / reads as f64
    );
    // The share is rounded down, so that 100% means all.
    if let Some(percent) = (100 * skipped_files).checked_div(skippable_files) {
        text += &format!(
            " It skipped {skipped_files} of {} ({percent}%).",
            count(skippable_files, "skippable file")
        );
    }
    Some(text)
}

/// A sentence for each reason to fail that is not a single result.
pub(super) fn shortfalls(results: &TestResults) -> Vec<String> {
    let mut sentences = results.absent_engines();
    for run in &results.runs {
        for shortfall in run.shortfalls() {
            sentences.push(format!("{}: {shortfall}", run.title()));
        }
    }
    sentences
}
