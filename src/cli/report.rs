//! `dat report`: merges the JSON reports of shards and engines. Also the output that `dat test` shares.

use std::io::IsTerminal;
use std::path::PathBuf;

use super::{Verdict, say};
use crate::error::{Context, Error, Result};
use crate::report::{Report, ReportFile, terminal};

const EXAMPLES: &str = "Example:
  dat report shard-1.json shard-2.json duckdb.json --report all.html";

/// Merge JSON reports of `dat test`, and show or write the result.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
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
    pub fn show(&self, report: &Report) -> Result<Verdict> {
        let colour = std::io::stdout().is_terminal() && std::env::var_os("NO_COLOR").is_none();
        for run in &report.runs {
            let findings = terminal::findings(report, run, self.verbose, colour);
            if !findings.is_empty() {
                say(format_args!("{}\n", findings.trim_end()));
            }
        }
        report.runs.iter().for_each(|run| say(terminal::summary(run, colour)));
        // A report that cannot be written does not cost the others.
        let written: Vec<_> = self.files.iter().map(|file| report.write(file)).collect();
        written.into_iter().collect::<Result<()>>()?;
        Ok(if report.fails() { Verdict::Failed } else { Verdict::Fine })
    }
}

pub(super) fn run(args: Args) -> Result<Verdict> {
    let (first, others) = args.inputs.split_first().ok_or_else(|| Error("no report is given".to_owned()))?;
    let mut report = Report::read(first)?;
    for path in others {
        report.merge(Report::read(path)?).on_path("merge", path)?;
    }
    args.output.show(&report)
}
