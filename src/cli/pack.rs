//! `dat pack`.

use std::path::PathBuf;

use include_dir::Dir;

use super::CommandOutcome;
use super::console::say;
use super::suite::require_current;
use crate::error::Result;
use crate::pack::{ArchiveLayout, LeftOut, check_output, pack};
use crate::suite::format::{ABSOLUTE_PATHS_TAG, NOT_FOR_WINDOWS_TAG};
use crate::suite::read::Suite;
use crate::text::count;

const NAMES_SHOWN: usize = 5;

/// Pack a built suite as a reproducible archive
#[derive(clap::Args)]
#[command(after_help = "Example:\n  dat pack out --layout reader-tests --output deltalake-dat.tar.gz")]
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
}

/// Packs the suite, and says what was left out and why.
pub(super) fn run(args: PackArgs, standard: &Dir) -> Result<CommandOutcome> {
    let suite = Suite::open(&args.suite)?;
    check_output(&suite, &args.output)?;
    require_current(&suite, &|_| true, standard)?;
    let included_tags: Vec<&str> = args.include.iter().map(String::as_str).collect();
    let packed = pack(&suite, args.layout, &included_tags, &args.output)?;
    say(format_args!(
        "Packed {} with {} into {}",
        count(packed.tables, "table"),
        count(packed.checks, "check"),
        args.output.display()
    ));
    for (reason, names) in &packed.tables_left_out {
        let reason = match reason {
            LeftOut::Tagged(tag) => format!("tagged {tag} (`--include {tag}` packs them)"),
            LeftOut::Unfit(reason) => (*reason).to_owned(),
        };
        say(format_args!("  left out {}, {reason}: {}", count(names.len(), "table"), first_names(names)));
    }
    for (reason, checks) in &packed.checks_left_out {
        say(format_args!("  left out {} of packed tables: {reason}", count(*checks, "check")));
    }
    Ok(CommandOutcome::Fine)
}

fn first_names(names: &[String]) -> String {
    if names.len() > NAMES_SHOWN {
        format!("{}, ...", names[..NAMES_SHOWN].join(", "))
    } else {
        names.join(", ")
    }
}
