//! `dat report`: merges the JSON reports of shards and engines. Also the output that `dat test` shares.

use std::path::PathBuf;

use super::CommandOutcome;
use super::console::{say_on_stderr, say_styled};
use crate::error::{Error, Result};
use crate::report::{ReportFile, terminal};
use crate::verdict::TestResults;

const EXAMPLES: &str = "Examples:
  dat report shard-1.json shard-2.json duckdb.json --report all.html
  dat report new.json --baseline old.json";

/// Merge JSON reports of `dat test` or compare them with earlier ones, and show or write the result.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct ReportArgs {
    /// JSON reports of shards or of engines.
    #[arg(required = true, value_name = "JSON")]
    inputs: Vec<PathBuf>,
    /// Show what changed since this JSON report, and fail only on a regression. Repeat it for shards.
    #[arg(long, value_name = "JSON")]
    baseline: Vec<PathBuf>,
    #[command(flatten)]
    output: ResultsOutput,
}

/// The options that say how `dat test` and `dat report` show and write their results.
#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub(super) struct ResultsOutput {
    /// Write a report: .json, .xml (JUnit), .md or .html. May be repeated.
    #[arg(long = "report", value_name = "FILE")]
    files: Vec<ReportFile>,
    /// Show in full every check that did not pass, not only the first of those that fail the run.
    #[arg(long, short)]
    verbose: bool,
}

impl ResultsOutput {
    /// Fails if a report would replace one of the command's inputs, or another file that must stay.
    pub fn check_destinations(&self, inputs: &[PathBuf]) -> Result<()> {
        for file in &self.files {
            file.check_destination(inputs)?;
        }
        Ok(())
    }

    /// Prints the results, and writes the reports.
    pub fn show(&self, results: &TestResults) -> Result<CommandOutcome> {
        for run in &results.runs {
            say_styled(&terminal::failures(results, run, self.verbose));
        }
        for run in &results.runs {
            say_styled(&terminal::summary(run));
        }
        // Every report is tried before the first error is returned, so that one does not cost the others.
        let written: Vec<_> = self.files.iter().map(|file| file.write(results)).collect();
        for result in written {
            result?;
        }
        Ok(CommandOutcome::failed_if(results.fails()))
    }
}

/// Merges the reports, and fails as one `dat test` of them all would have.
pub(super) fn run(args: ReportArgs) -> Result<CommandOutcome> {
    args.output.check_destinations(&[args.inputs.as_slice(), &args.baseline].concat())?;
    let mut results = TestResults::merge_files(&args.inputs)?;
    results.find_causes();
    if !args.baseline.is_empty() {
        compare(&mut results, &TestResults::merge_files(&args.baseline)?)?;
    }
    for file in &args.output.files {
        file.check_loses_no_results(&results)?;
    }
    for run in results.runs.iter().filter(|run| run.parts.is_empty()) {
        say_on_stderr(format_args!(
            "warning: the reports of {} are from format version 1, which cannot show that a shard is missing",
            run.title()
        ));
    }
    let outcome = args.output.show(&results)?;
    if results.not_started.is_empty() {
        Ok(outcome)
    } else {
        Err(Error::program(results.absent_engines().join("\nerror: ")))
    }
}

fn compare(results: &mut TestResults, baseline: &TestResults) -> Result<()> {
    results.compare_with(baseline)?;
    for run in results.runs_missing_from(baseline) {
        say_on_stderr(format_args!(
            "warning: the baseline lacks {}, so each of its failures counts",
            run.title()
        ));
    }
    for run in baseline.runs_missing_from(results) {
        say_on_stderr(format_args!("warning: only the baseline has {}, so it is not compared", run.title()));
    }
    Ok(())
}
