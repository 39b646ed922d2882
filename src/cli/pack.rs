//! `dat pack`.

use std::path::PathBuf;

use include_dir::Dir;

use super::CommandOutcome;
use super::console::say;
use super::suite::require_current;
use crate::error::{Error, Result};
use crate::pack::{ArchiveLayout, LeftOut, PackChoice, Packed, check_output, pack};
use crate::runner::{Selection, Selectors};
use crate::suite::format::{ABSOLUTE_PATHS_TAG, NOT_FOR_WINDOWS_TAG};
use crate::suite::read::Suite;
use crate::text::count;
use crate::verdict::KnownFailures;

const EXAMPLES: &str = "Examples:
  dat pack out --layout reader-tests --output deltalake-dat.tar.gz
  dat pack --layout workloads --feature deletionVectors --output dv.tar.gz
  dat pack --layout workloads --known-failures known.yaml --output green.tar.gz";

const NAMES_SHOWN: usize = 5;

/// Pack a built suite as a reproducible archive
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct PackArgs {
    /// The folder that `dat build` wrote
    #[arg(value_name = "DIR", default_value = "out")]
    suite: PathBuf,
    /// The harness to lay the tables out for
    #[arg(long, value_enum)]
    layout: ArchiveLayout,
    /// The archive to write
    #[arg(long, short, value_name = "FILE.tar.gz")]
    output: PathBuf,
    /// Also pack the tables with this tag, which do not work everywhere (repeatable)
    #[arg(long, value_name = "TAG", value_parser = [ABSOLUTE_PATHS_TAG, NOT_FOR_WINDOWS_TAG])]
    include: Vec<String>,
    /// Leave out the checks that this list names as failing or unsupported
    #[arg(long, value_name = "FILE")]
    known_failures: Option<PathBuf>,
    /// The reader whose known failures to leave out, if the list has several
    #[arg(long, value_name = "NAME", requires = "known_failures")]
    engine: Option<String>,
    #[command(flatten)]
    selectors: Selectors,
}

/// Packs the suite, and says what was left out and why.
pub(super) fn run(args: PackArgs, standard: &Dir) -> Result<CommandOutcome> {
    let selection = Selection::new(args.selectors, None)?;
    let is_listed = match &args.known_failures {
        Some(path) => Some(KnownFailures::read(path)?.failing_checks(args.engine.as_deref())?),
        None => None,
    };
    let suite = Suite::open(&args.suite)?;
    check_output(&suite, &args.output)?;
    require_current(&suite, &|table| selection.has_table(table), standard)?;
    let choice = PackChoice {
        selection: &selection,
        is_known_failure: &|table, check| is_listed.as_ref().is_some_and(|is_listed| is_listed(table, check)),
        included_tags: &args.include,
    };
    let packed = pack(&suite, args.layout, &choice, &args.output)?;
    if packed.tables == 0 {
        let root = suite.root().display();
        return Err(Error::usage(format!(
            "no selected table of {root} fits this layout{}",
            omissions(&packed)
        )));
    }
    say(format_args!(
        "Packed {} with {} into {}{}",
        count(packed.tables, "table"),
        count(packed.checks, "check"),
        args.output.display(),
        omissions(&packed)
    ));
    Ok(CommandOutcome::Fine)
}

/// A line for each reason why something was left out. Each starts with a line break.
fn omissions(packed: &Packed) -> String {
    let mut lines = String::new();
    for (reason, names) in &packed.tables_left_out {
        let reason = match reason {
            LeftOut::Tagged(tag) => format!("tagged {tag} (`--include {tag}` packs them)"),
            LeftOut::Unfit(reason) => (*reason).to_owned(),
            LeftOut::LatestUnwanted(reason) => {
                format!("the harness needs read_latest and snapshot_latest, and one is {reason}")
            }
            LeftOut::PartUnwanted(reason) => {
                format!("this layout holds only whole tables, and a check is {reason}")
            }
        };
        lines += &format!("\n  left out {}, {reason}: {}", count(names.len(), "table"), first_names(names));
    }
    for (reason, checks) in &packed.checks_left_out {
        lines += &format!("\n  left out {} of packed tables: {reason}", count(*checks, "check"));
    }
    lines
}

fn first_names(names: &[String]) -> String {
    if names.len() > NAMES_SHOWN {
        format!("{}, ...", names[..NAMES_SHOWN].join(", "))
    } else {
        names.join(", ")
    }
}
