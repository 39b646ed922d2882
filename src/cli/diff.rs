//! `dat diff`.

use std::path::{Path, PathBuf};

use super::document::Output;
use super::{Verdict, print_diagnostics};
use crate::error::Result;
use crate::review::{self, Checkout, Document};

const EXAMPLES: &str = "The exit code is 0 whatever has changed, and 1 if a new spec has a mistake.

Examples:
  dat diff
  dat diff origin/main --format markdown
  dat diff old-specs/ specs/";

/// Show what a change to specs means: tables, answers, bytes and cover
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A git revision to compare the working tree with; or, before NEW, a folder of specs
    #[arg(value_name = "GIT_REF|OLD", default_value = "HEAD")]
    old: String,
    /// The folder of specs to compare OLD with
    new: Option<PathBuf>,
    /// The working tree's folder of specs
    #[arg(long, value_name = "DIR", default_value = "specs", conflicts_with = "new")]
    specs: PathBuf,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: Args) -> Result<Verdict> {
    let output = args.output.checked()?;
    let title = format!("Tables compared with {}", args.old);
    let compared = match &args.new {
        Some(new) => review::diff(Path::new(&args.old), new, &title)?,
        None => review::diff(&Checkout::of(&args.old, &args.specs)?.specs(), &args.specs, &title)?,
    };
    output.emit(&compared.document, Document::to_comment)?;
    print_diagnostics(&compared.diagnostics);
    Ok(if compared.diagnostics.is_empty() { Verdict::Fine } else { Verdict::Failed })
}
