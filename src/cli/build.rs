//! `dat build`, and `dat write-generated-reference-tables`, the original DAT's name for it.

use std::num::NonZeroU16;
use std::path::{Path, PathBuf};
use std::time::Instant;

use include_dir::Dir;

use super::CommandOutcome;
use super::console::{print_diagnostics, say, say_on_stderr};
use crate::build::{
    self, BuildMode, BuildOptions, BuildPlan, BuildProgress, BuildSummary, Watched, standard,
};
use crate::error::{Error, ErrorKind, Result};
use crate::suite::format::TableKind;
use crate::text::{count, progress};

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

/// Builds or checks the specs, once or whenever they change.
pub(super) fn run(args: BuildArgs, embedded: &Dir) -> Result<CommandOutcome> {
    let uses_default_folder = !args.standard && args.paths == [Path::new(standard::FOLDER)];
    if uses_default_folder && !Path::new(standard::FOLDER).exists() {
        return Err(Error::usage(format!(
            "there is no {}/ here: name a spec or a folder of specs, or build the standard suite with --standard",
            standard::FOLDER
        )));
    }
    let mut options = if args.standard {
        BuildOptions::embedded(embedded, args.out)
    } else {
        BuildOptions::new(args.paths, args.out)
    };
    options.only = args.only;
    options.mode = if args.check { BuildMode::Check } else { BuildMode::Suite };
    if let Some(jobs) = args.jobs {
        options.jobs = jobs.get().into();
    }
    if args.watch { watch(&options) } else { build_and_report(&options) }
}

/// Builds again whenever a spec is saved, until the process is ended.
fn watch(options: &BuildOptions) -> Result<CommandOutcome> {
    // A path that is wrong from the start is wrong usage; later it may only be a save in progress.
    BuildPlan::find(&options.paths, None)?;
    loop {
        let watched = Watched::now(options);
        if let Err(error) = build_and_report(options) {
            say_on_stderr(format_args!("error: {error}"));
        }
        say("Watching for changes; Ctrl-C stops.");
        watched.wait_for_change(options);
    }
}

/// Builds what the original DAT's options ask for.
pub(super) fn run_reference(args: ReferenceArgs, embedded: &Dir) -> Result<CommandOutcome> {
    // In its usual place the folder is part of a suite, which is then kept whole.
    let (out, mode) = match suite_around(&args.output_path) {
        Some(suite) => (suite, BuildMode::Suite),
        None => (args.output_path.as_path(), BuildMode::TablesOnly),
    };
    let mut options = if has_own_specs()? {
        BuildOptions::new([standard::FOLDER], out)
    } else {
        BuildOptions::embedded(embedded, out)
    };
    options.mode = mode;
    for name in &args.table_names {
        if name.trim() != "all" {
            options.only.push(globset::escape(name.trim()));
        }
    }
    build_and_report(&options)
}

/// The folder `SUITE`, if the path is `SUITE/tables/generated`.
fn suite_around(tables: &Path) -> Option<&Path> {
    if !tables.ends_with(TableKind::Generated.folder()) {
        return None;
    }
    let suite = tables.parent()?.parent()?;
    Some(if suite == "" { Path::new(".") } else { suite })
}

/// Whether the working folder has a `specs/` with at least one spec in it.
pub(super) fn has_own_specs() -> Result<bool> {
    let folder = PathBuf::from(standard::FOLDER);
    Ok(folder.is_dir() && !BuildPlan::find(&[folder], None)?.is_empty())
}

/// Builds with a progress bar, and then prints the mistakes and a summary.
pub(super) fn build_and_report(options: &BuildOptions) -> Result<CommandOutcome> {
    let started = Instant::now();
    let summary = build_with_progress(options)?;
    print_diagnostics(&summary.diagnostics);
    for stale in &summary.stale {
        say_on_stderr(format_args!("stale: {stale}"));
    }
    for error in &summary.errors {
        say_on_stderr(format_args!("error: {error}"));
    }
    say(format_args!("{} in {:.2} s", summarise(&summary, options), started.elapsed().as_secs_f64()));

    if !summary.errors.is_empty() {
        let writes = count(summary.errors.len(), "write");
        return Err(Error::new(
            ErrorKind::Io,
            format!("{writes} failed; what was there before is as it was"),
        ));
    }
    Ok(CommandOutcome::failed_if(!summary.diagnostics.is_empty() || !summary.stale.is_empty()))
}

fn build_with_progress(options: &BuildOptions) -> Result<BuildSummary> {
    let bar = progress::table_bar("");
    let summary = build::build(options, &|progress| match progress {
        BuildProgress::Waiting => {
            say_on_stderr(format_args!("waiting for another build of {}", options.out.display()));
        }
        BuildProgress::Started { tables } => bar.set_length(tables as u64),
        BuildProgress::TableDone => bar.inc(1),
    });
    bar.finish_and_clear();
    summary
}

fn summarise(summary: &BuildSummary, options: &BuildOptions) -> String {
    let tables = count(summary.built + summary.unchanged, "table");
    let out = options.out.display();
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
