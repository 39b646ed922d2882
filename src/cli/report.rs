//! `dat report`: merges the JSON reports of shards and engines. Also the output that `dat test` shares.

use std::path::PathBuf;

use super::CommandOutcome;
use super::console::{complain, say_styled};
use crate::error::{Error, Result};
use crate::report::{ReportFile, terminal};
use crate::verdict::TestResults;

const EXAMPLES: &str = "Example:
  dat report shard-1.json shard-2.json duckdb.json --report all.html";

/// Merge JSON reports of `dat test`, and show or write the result.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct ReportArgs {
    /// JSON reports of shards or of engines.
    #[arg(required = true, value_name = "JSON")]
    inputs: Vec<PathBuf>,
    #[command(flatten)]
    output: Output,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub(super) struct Output {
    /// Write a report: .json, .xml (JUnit), .md or .html. May be repeated.
    #[arg(long = "report", value_name = "FILE")]
    files: Vec<ReportFile>,
    /// Show in full every check that did not pass, not only the first of those that fail the run.
    #[arg(long, short)]
    verbose: bool,
}

impl Output {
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
            say_styled(&terminal::findings(results, run, self.verbose));
        }
        for run in &results.runs {
            say_styled(&terminal::summary(run));
        }
        // A report that cannot be written does not cost the others.
        let written: Vec<_> = self.files.iter().map(|file| file.write(results)).collect();
        written.into_iter().collect::<Result<()>>()?;
        Ok(if results.fails() { CommandOutcome::Failed } else { CommandOutcome::Fine })
    }
}

pub(super) fn run(args: ReportArgs) -> Result<CommandOutcome> {
    args.output.check_destinations(&args.inputs)?;
    let results = TestResults::merge_files(&args.inputs)?;
    for file in &args.output.files {
        file.check_loses_no_results(&results)?;
    }
    for run in results.runs.iter().filter(|run| run.parts.is_empty()) {
        complain(format_args!(
            "warning: the reports of {} are from format version 1, which cannot show that a shard is missing",
            run.title()
        ));
    }
    let verdict = args.output.show(&results)?;
    if results.not_started.is_empty() {
        Ok(verdict)
    } else {
        Err(Error(results.absent_engines().join("\nerror: ")))
    }
}
