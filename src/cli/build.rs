//! `dat build`, and `dat write-generated-reference-tables`, the original DAT's name for it.

use std::num::NonZeroU16;
use std::path::{Path, PathBuf};
use std::time::Instant;

use include_dir::Dir;
use indicatif::{ProgressBar, ProgressStyle};
use itertools::Itertools;

use super::{CommandOutcome, complain, count, print_diagnostics, say};
use crate::build::{self, BuildMode, BuildOptions, BuildProgress, BuildSummary, Watched, standard};
use crate::error::{Error, Result};
use crate::suite::format::{MANIFEST_FILE, TableKind};
use crate::suite::read::Suite;

const STALE_TABLES_SHOWN: usize = 5;

const EXAMPLES: &str = "Examples:
  dat build specs/
  dat build --standard
  dat build specs/classic --only 'basic_*' --out /tmp/suite
  dat build --check";

/// Build Delta tables and their expected answers from specs
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct BuildArgs {
    /// Spec files, or folders to search for them
    #[arg(value_name = "PATH", default_value = standard::FOLDER)]
    paths: Vec<PathBuf>,
    /// Build the standard suite, whose specs are inside dat
    #[arg(long, conflicts_with_all = ["paths", "watch"])]
    standard: bool,
    /// The folder to write the suite to
    #[arg(long, value_name = "DIR", default_value = "out")]
    out: PathBuf,
    /// Build only the tables whose names match (repeatable)
    #[arg(long, value_name = "GLOB")]
    only: Vec<String>,
    /// Threads to use [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroU16>,
    /// Write nothing; fail if the manifest, the schemas or a built table is stale
    #[arg(long)]
    check: bool,
    /// Keep running, and rebuild what changed whenever a spec is saved
    #[arg(long, conflicts_with = "check")]
    watch: bool,
}

/// Build the tables of specs/, or without one the standard suite, with the original DAT's options
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  dat write-generated-reference-tables --table-names reference_table_1,reference_table_2"
)]
pub struct ReferenceArgs {
    /// The tables to build, separated by commas, or `all`
    #[arg(long, value_name = "NAMES", value_delimiter = ',', default_value = "all")]
    table_names: Vec<String>,
    /// The folder that gets a folder for each table
    #[arg(long, value_name = "DIR", default_value = "out/tables/generated")]
    output_path: PathBuf,
}

pub fn run(args: BuildArgs, embedded: &Dir) -> Result<CommandOutcome> {
    let mode = if args.check { BuildMode::Check } else { BuildMode::Suite };
    if !args.standard && args.paths == [Path::new(standard::FOLDER)] && !args.paths[0].exists() {
        return Err(Error(format!(
            "there is no {}/ here: name a spec or a folder of specs, or build the standard suite with --standard",
            standard::FOLDER
        )));
    }
    let specs = if args.standard {
        BuildOptions::embedded(embedded, args.out)
    } else {
        BuildOptions::new(args.paths, args.out)
    };
    let options =
        BuildOptions { only: args.only, jobs: args.jobs.map_or(0, |jobs| jobs.get().into()), mode, ..specs };
    if !args.watch {
        return build_and_report(&options);
    }
    // A path that is wrong from the start is wrong usage; later it may only be a save in progress.
    build::BuildPlan::find(&options.paths, None)?;
    loop {
        let watched = Watched::now(&options);
        if let Err(error) = build_and_report(&options) {
            complain(format_args!("error: {error}"));
        }
        say("Watching for changes; Ctrl-C stops.");
        watched.wait_for_change(&options);
    }
}

pub fn run_reference(args: ReferenceArgs, embedded: &Dir) -> Result<CommandOutcome> {
    let names = args.table_names.iter().map(|name| name.trim()).filter(|name| *name != "all");
    let only = names.map(globset::escape).collect();
    // In its usual place the folder is part of a suite, which is then kept whole.
    let (out, mode) = match args.output_path.ancestors().nth(2) {
        Some(suite) if args.output_path.ends_with(TableKind::Generated.folder()) => {
            (if suite == "" { Path::new(".") } else { suite }, BuildMode::Suite)
        }
        _ => (args.output_path.as_path(), BuildMode::TablesOnly),
    };
    let specs = if has_own_specs()? {
        BuildOptions::new([standard::FOLDER], out)
    } else {
        BuildOptions::embedded(embedded, out)
    };
    build_and_report(&BuildOptions { only, mode, ..specs })
}

/// Builds the standard suite in `out`, unless that is a suite already or this folder has specs of its own.
pub(super) fn provide_suite(out: &Path, embedded: &Dir) -> Result<CommandOutcome> {
    if out.join(MANIFEST_FILE).exists() || has_own_specs()? {
        return Ok(CommandOutcome::Fine);
    }
    say(format_args!("There is no suite in {}; building the standard one.", out.display()));
    build_and_report(&BuildOptions::embedded(embedded, out))
}

/// Fails if a wanted table is not what its spec builds now, or if a spec has come or gone since the build.
pub(super) fn require_current(suite: &Suite, wanted: &dyn Fn(&str) -> bool, embedded: &Dir) -> Result<()> {
    let stale = build::find_stale(suite, wanted, &BuildOptions::embedded(embedded, suite.root()))?;
    if stale.is_empty() {
        return Ok(());
    }
    let mut message = format!("{} is out of date:\n", suite.root().display());
    for table in stale.iter().take(STALE_TABLES_SHOWN) {
        message += &format!("  {}\n", table.cause);
    }
    if stale.len() > STALE_TABLES_SHOWN {
        message += &format!("  and {} more\n", stale.len() - STALE_TABLES_SHOWN);
    }
    let commands = stale.iter().map(|table| &table.command).unique();
    message += &format!("Run {}", commands.map(|command| format!("`{command}`")).join(" and "));
    Err(Error(message))
}

fn has_own_specs() -> Result<bool> {
    let folder = PathBuf::from(standard::FOLDER);
    Ok(folder.is_dir() && !build::BuildPlan::find(&[folder], None)?.is_empty())
}

fn build_and_report(options: &BuildOptions) -> Result<CommandOutcome> {
    let started = Instant::now();
    // Hidden unless standard error is a terminal.
    let bar = ProgressBar::no_length().with_style(
        ProgressStyle::with_template("{bar:40} {pos}/{len} tables")
            .unwrap_or_else(|_| ProgressStyle::default_bar()),
    );
    let outcome = build::build(options, &|progress| match progress {
        BuildProgress::Waiting => {
            complain(format_args!("waiting for another build of {}", options.out.display()))
        }
        BuildProgress::Started { tables } => bar.set_length(tables as u64),
        BuildProgress::TableDone => bar.inc(1),
    });
    bar.finish_and_clear();
    let summary = outcome?;
    print_diagnostics(&summary.diagnostics);
    for stale in &summary.stale {
        complain(format_args!("stale: {stale}"));
    }
    for error in &summary.errors {
        complain(format_args!("error: {error}"));
    }
    say(format_args!("{} in {:.2} s", summarise(&summary, options), started.elapsed().as_secs_f64()));

    match summary.errors.len() {
        0 if summary.diagnostics.is_empty() && summary.stale.is_empty() => Ok(CommandOutcome::Fine),
        0 => Ok(CommandOutcome::Failed),
        errors => {
            Err(Error(format!("{} failed; what was there before is as it was", count(errors, "write"))))
        }
    }
}

fn summarise(summary: &BuildSummary, options: &BuildOptions) -> String {
    let (tables, out) = (count(summary.built + summary.unchanged, "table"), options.out.display());
    let opening = match options.mode {
        BuildMode::Check if summary.stale.is_empty() => format!("Checked {tables} against {out}"),
        BuildMode::Check => format!("Checked {tables}: {out} is stale, and `dat build` brings it up to date"),
        _ => format!("Built {tables} with {} into {out}", count(summary.checks, "check")),
    };
    let mut asides = Vec::new();
    if summary.unchanged > 0 {
        asides.push(format!("{} unchanged", summary.unchanged));
    }
    if summary.removed > 0 {
        asides.push(format!("{} removed", summary.removed));
    }
    if !summary.diagnostics.is_empty() {
        asides.push(format!("{} in specs", count(summary.diagnostics.len(), "mistake")));
    }
    if asides.is_empty() { opening } else { format!("{opening} ({})", asides.join(", ")) }
}
