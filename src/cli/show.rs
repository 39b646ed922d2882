//! `dat show`.

use include_dir::Dir;

use super::document::DocumentOutput;
use super::specs::{FoundSpecs, SpecArgs};
use super::{CommandOutcome, report_mistakes};
use crate::build::on_threads;
use crate::error::{Error, Result};
use crate::review::{self, DisplayLimits, Document};

const EXAMPLES: &str = "Examples:
  dat show deletion_vectors
  dat show specs/classic/cdf.yaml --format markdown
  dat show specs/classic --only 'basic_*' --out-file basic.html";

/// Tell the story of a spec's table: its versions, rows, log entries and checks
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct ShowArgs {
    #[command(flatten)]
    specs: SpecArgs,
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
pub(super) fn run(args: ShowArgs, standard: &Dir) -> Result<CommandOutcome> {
    if args.specs.is_empty() && args.only.is_empty() {
        return Err(Error::usage("name a table or a spec to show; `dat list` lists them"));
    }
    let FoundSpecs { mut plan, names_tables } = on_threads(0, || args.specs.load(&args.only, standard))?;
    if plan.files.is_empty() {
        return Err(Error::usage("there is no spec to show: specs end in .yaml, .yml or .json"));
    }
    let inputs: Vec<_> = plan.files.iter().map(|file| file.path.clone()).collect();
    let output = args.output.checked(&inputs)?;
    let mut limits = if args.all { DisplayLimits::WHOLE } else { DisplayLimits::USUAL };
    if let Some(rows) = args.rows {
        limits.rows = rows;
    }
    let tells_every_variant = args.all || names_tables || !args.only.is_empty();
    let document = on_threads(0, || review::show(&mut plan, &limits, tells_every_variant))?;
    let outcome = report_mistakes(&plan);
    if outcome == CommandOutcome::Fine {
        output.emit(&document, Document::to_markdown)?;
    }
    Ok(outcome)
}
