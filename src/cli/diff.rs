//! `dat diff`.

use std::path::{Path, PathBuf};

use super::CommandOutcome;
use super::console::print_diagnostics;
use super::document::DocumentOutput;
use crate::build::BuildPlan;
use crate::error::Result;
use crate::review::{self, Checkout, DisplayLimits, Document, SpecFolder};

const EXAMPLES: &str = "The exit code is 0 whatever has changed, and 1 if a new spec has a mistake.

Examples:
  dat diff
  dat diff origin/main --format markdown
  dat diff old-specs/ specs/";

/// Show what a change to specs means: tables, answers, history, bytes and cover
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct DiffArgs {
    /// A git revision to compare the working tree with; or, before NEW, a folder of specs
    #[arg(value_name = "GIT_REF|OLD", default_value = "HEAD")]
    old: String,
    /// The folder of specs to compare OLD with
    new: Option<PathBuf>,
    /// The working tree's folder of specs
    #[arg(long, value_name = "DIR", default_value = "specs", conflicts_with = "new")]
    specs: PathBuf,
    /// Cut nothing short: every change, row and value
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    output: DocumentOutput,
}

/// Compares two folders of specs, or one folder with a git revision of it.
pub(super) fn run(args: DiffArgs) -> Result<CommandOutcome> {
    let folders = match &args.new {
        Some(new) => vec![PathBuf::from(&args.old), new.clone()],
        None => vec![args.specs.clone()],
    };
    let output = args.output.checked(&BuildPlan::find(&folders, None)?)?;
    let limits = if args.all { DisplayLimits::WHOLE } else { DisplayLimits::USUAL };
    let title = format!("Tables compared with {}", args.old);
    let compared = if let Some(new) = &args.new {
        review::diff(&SpecFolder::named(Path::new(&args.old)), &SpecFolder::named(new), &title, &limits)?
    } else {
        let checkout = Checkout::of(&args.old, &args.specs)?;
        review::diff(&checkout.specs(), &SpecFolder::named(&args.specs), &title, &limits)?
    };
    output.emit(&compared.document, Document::to_comment)?;
    print_diagnostics(&compared.diagnostics);
    Ok(CommandOutcome::failed_if(!compared.diagnostics.is_empty()))
}
