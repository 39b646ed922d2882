//! Prints a report of `dat validate` for people.

use std::path::Path;

use crate::cli::console::{print_diagnostics, say_on_stderr};
use crate::diagnostic::{Diagnostic, Severity};
use crate::reader::store::is_url;
use crate::report::validation::{counts_by_severity, describe_impact};
use crate::text::count;
use crate::validate::{Advice, Report, Validity};

/// A script of more bytes is printed only with `--all`. It may list thousands of files or partitions.
const LONGEST_SCRIPT: usize = 2000;

/// Prints the diagnostics and the verdict on standard error. Infos that are not alarms, and the verdict on
/// input that has only those, are printed only if `verbose`.
/// The report's file names are relative to `root`.
pub(super) fn print_report(report: &Report, root: &Path, verbose: bool, lists_all: bool) {
    let lowest = if verbose { Severity::Info } else { Severity::Warning };
    let (listed, omitted) =
        if lists_all { (report.diagnostics.iter().collect(), Vec::new()) } else { report.abridged() };
    let mut shown = Vec::new();
    for diagnostic in listed {
        if diagnostic.severity >= lowest || diagnostic.alarm {
            shown.push(placed_under(root, diagnostic));
        }
    }
    print_diagnostics(&shown);
    for omitted in omitted {
        if omitted.severity >= lowest || report.alarms().any(|alarm| alarm.code == omitted.code) {
            let severity = omitted.severity.name();
            let code = omitted.code;
            say_on_stderr(format_args!(
                "{severity}[{code}]: {} more of this kind: {} (--all lists them)\n",
                omitted.count, code.title
            ));
        }
    }

    if let Some(first) = shown.first() {
        let verdict = verdict_with_totals(report, lowest);
        say_on_stderr(format_args!("{}: {verdict} (see `dat explain {}`)", report.input, first.code));
    } else if verbose {
        say_on_stderr(format_args!("{}: valid", report.input));
    }
    if report.verdict != Validity::Valid {
        print_next_steps(report, lists_all);
    }
}

/// Prints what can still be read, and what to do.
fn print_next_steps(report: &Report, lists_all: bool) {
    if let (Some(impact), Some(version)) = (&report.impact, report.version) {
        for sentence in describe_impact(impact, version, lists_all) {
            say_on_stderr(sentence);
        }
    }
    for advice in &report.advice {
        print_advice(advice, lists_all);
    }
    if !report.advice.is_empty() {
        say_on_stderr(
            "\ndat has changed nothing. Take one option at a time, and validate again after each.\n",
        );
    }
}

fn print_advice(advice: &Advice, lists_all: bool) {
    say_on_stderr(format_args!("\nProblem: {}", advice.problem));
    for (index, remedy) in advice.options.iter().enumerate() {
        say_on_stderr(format_args!("\nOption {}: {}", index + 1, remedy.summary));
        say_on_stderr(format_args!(
            "{}: {}",
            if remedy.loses_data { "LOSES DATA" } else { "Cost" },
            remedy.cost
        ));
        for (engine, script) in [("PySpark", &remedy.spark), ("deltalake", &remedy.deltalake)] {
            let Some(script) = script else { continue };
            // It is not indented, so that it can be pasted into Python as it is.
            if lists_all || script.len() <= LONGEST_SCRIPT {
                say_on_stderr(format_args!("\n# {engine}\n{}", script.trim_end()));
            } else {
                say_on_stderr(format_args!(
                    "\n# {engine}: --all prints this long script, and --format json has it"
                ));
            }
        }
    }
}

/// The diagnostic with a path that the user can open from the working folder.
fn placed_under(root: &Path, diagnostic: &Diagnostic) -> Diagnostic {
    let mut placed = diagnostic.clone();
    if !is_url(&placed.location.file) {
        placed.location.file = root.join(&placed.location.file).display().to_string();
    }
    placed
}

/// Such as `invalid, 2 errors, 1 warning`.
fn verdict_with_totals(report: &Report, lowest: Severity) -> String {
    let mut text = report.verdict.name().to_owned();
    for (severity, number) in counts_by_severity(report) {
        if severity >= lowest {
            text += &format!(", {}", count(number as usize, severity.name()));
        }
    }
    let alarms = report.alarms().count();
    if alarms > 0 {
        text += &format!(", {}", count(alarms, "alarm"));
    }
    text
}
