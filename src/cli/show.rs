//! `dat show`.

use std::path::PathBuf;

use super::document::DocumentOutput;
use super::{CommandOutcome, report_mistakes};
use crate::build::{BuildPlan, on_threads};
use crate::error::{Error, Result};
use crate::review::{self, DisplayLimits, Document};

const EXAMPLES: &str = "Examples:
  dat show specs/classic/deletion_vectors.yaml
  dat show specs/classic/cdf.yaml --format markdown
  dat show specs/classic --only 'basic_*' --out-file basic.html";

/// Tell the story of a spec's table: its versions, rows, log entries and checks
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct ShowArgs {
    /// Spec files, or folders to search for them
    #[arg(value_name = "SPEC", required = true)]
    paths: Vec<PathBuf>,
    /// Tell the tables whose names match (repeatable) [default: the first of each matrix]
    #[arg(long, value_name = "GLOB")]
    only: Vec<String>,
    /// Cut nothing short: every variant, version, row, log entry and check
    #[arg(long)]
    all: bool,
    /// The rows to show of each change and each answer
    #[arg(long, value_name = "N")]
    rows: Option<usize>,
    #[command(flatten)]
    output: DocumentOutput,
}

/// Prints or writes the story of the tables, unless a spec has a mistake.
pub(super) fn run(args: ShowArgs) -> Result<CommandOutcome> {
    let output = args.output.checked(&BuildPlan::find(&args.paths, None)?)?;
    let mut limits = if args.all { DisplayLimits::WHOLE } else { DisplayLimits::USUAL };
    if let Some(rows) = args.rows {
        limits.rows = rows;
    }
    let tells_every_variant = args.all || !args.only.is_empty();
    let (document, plan) = on_threads(0, || {
        let mut plan = BuildPlan::load(&args.paths, None, &args.only)?;
        Ok((review::show(&mut plan, &limits, tells_every_variant)?, plan))
    })?;
    if plan.files.is_empty() {
        return Err(Error::usage("there is no spec to show: specs end in .yaml, .yml or .json"));
    }
    let outcome = report_mistakes(&plan);
    if outcome == CommandOutcome::Fine {
        output.emit(&document, Document::to_markdown)?;
    }
    Ok(outcome)
}
