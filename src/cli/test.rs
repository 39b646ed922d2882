//! `dat test`: puts a built suite to engines.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use include_dir::Dir;
use itertools::Itertools;

use super::chosen_engine::{ChosenEngine, EngineOptions};
use super::console::{say, say_on_stderr};
use super::report::ResultsOutput;
use super::role::RoleOptions;
use super::suite::{provide_suite, require_current};
use super::{CommandOutcome, built_in_failures, parse_timeout};
use crate::error::{Error, Result};
use crate::files;
use crate::runner::{Selection, Selectors};
use crate::session::{SessionRecord, TestSession};
use crate::shard::Shard;
use crate::suite::format::Level;
use crate::suite::read::Suite;
use crate::text::count;
use crate::verdict::{KnownFailures, TableStore, mark_failures_of_spark};

const EXAMPLES: &str = "Examples:
  dat test
  dat test --engine duckdb --engine polars --report report.html
  dat test --engine-cmd 'python my_adapter.py' --only 'dv_*'
  dat test --engine delta-rs --known-failures known.yaml --update
  dat test --writer --engine delta-rs --engine sail
  dat test --store s3 --engine duckdb
  dat test --live --engine delta-rs";

/// Run the checks of a built suite on Delta readers or writers.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct TestArgs {
    /// The folder that `dat build` wrote [default: out]. With no suite in out/ and no specs/, the standard suite is built there first.
    dir: Option<PathBuf>,
    #[command(flatten)]
    engines: EngineOptions,
    #[command(flatten)]
    tested_as: RoleOptions,
    /// Tables tested at once [default: the cores, at most 4 for an adapter and 1 for trino; with --live, four
    /// times as many].
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// The limit on each request to an engine.
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = parse_timeout)]
    timeout: Duration,
    /// The weakest level whose failures fail the run: must, should or may. Checks of every level run.
    #[arg(long, default_value = "must", value_parser = parse_level)]
    level: Level,
    /// Hold each check to this file: what it lists as failing or unsupported must be so, and all else must pass
    /// [default: for the built-in engine, its known failures on the standard suite].
    #[arg(long, value_name = "FILE")]
    known_failures: Option<PathBuf>,
    /// Write this run's failures and unsupported checks to the --known-failures file. Other entries, notes and comments stay.
    #[arg(long, requires = "known_failures")]
    update: bool,
    /// With --update, list the new failures under their causes, with one note for each, and not under their tables.
    #[arg(long, requires = "update")]
    by_cause: bool,
    #[command(flatten)]
    selectors: Selectors,
    /// Take the Kth of N even parts of the selection.
    #[arg(long, value_name = "K/N", help_heading = "Selection")]
    shard: Option<Shard>,
    #[command(flatten)]
    output: ResultsOutput,
}

impl TestArgs {
    fn dir(&self) -> &Path {
        self.dir.as_deref().unwrap_or(Path::new("out"))
    }
}

fn parse_level(text: &str) -> Result<Level> {
    serde_json::from_value(text.into()).map_err(|_| Error::usage("expected must, should or may"))
}

/// Puts the selected checks to each engine, and prints and writes the results.
pub(super) fn run(args: TestArgs, standard: &Dir) -> Result<CommandOutcome> {
    let mut choices = args.engines.choices(args.timeout)?;
    if args.tested_as.store() == TableStore::S3 {
        choices = choices.into_iter().map(ChosenEngine::without_cloud_settings).collect();
    }
    let selection = Selection::new(args.selectors.clone(), args.shard)?;
    check_files(&args)?;
    // A folder that was named and holds no suite is more likely mistyped than meant as the place for one.
    if args.dir.is_none() && provide_suite(args.dir(), standard)? == CommandOutcome::Failed {
        return Ok(CommandOutcome::Failed);
    }
    let started = Instant::now();
    let suite = Suite::open(args.dir())?;
    require_current(&suite, &|table| selection.has_table(table), standard)?;
    let session = TestSession {
        suite: &suite,
        folder: args.dir(),
        selection: &selection,
        role: args.tested_as.role(),
        store: args.tested_as.store(),
        level: args.level,
        jobs: args.jobs,
    };
    let mut record = session.run(&choices)?;
    mark_failures_of_spark(&mut record.results);
    record.results.find_causes();
    record.results.quote_standard_specs(standard);

    let mut warnings = Vec::new();
    let mut known_of_built_in = 0;
    match &args.known_failures {
        Some(path) if args.update => {
            warnings = session.update_list(path, &mut record.results, args.by_cause)?
        }
        Some(path) => warnings = session.hold_to_list(path, &mut record.results)?,
        None => known_of_built_in = built_in_failures::mark(&choices, &mut record.results)?,
    }
    for warning in warnings {
        say_on_stderr(format_args!("warning: {warning}"));
    }

    let outcome = args.output.show(&record.results)?;
    print_totals(&record, known_of_built_in, started.elapsed());
    if record.start_errors.is_empty() {
        Ok(outcome)
    } else {
        Err(Error::program(record.start_errors.iter().join("\nerror: ")))
    }
}

/// Looks at the list and the names of the reports first, so that an error in one does not cost a whole run.
fn check_files(args: &TestArgs) -> Result<()> {
    match &args.known_failures {
        Some(path) if args.update => {
            files::check_destination(path, &[] as &[&Path])?;
            KnownFailures::read_for_update(path)?;
        }
        Some(path) if path.exists() => {
            KnownFailures::read(path)?;
        }
        Some(path) => {
            return Err(Error::usage(format!(
                "there is no file {}: add --update to write it",
                path.display()
            )));
        }
        None => {}
    }
    args.output.check_destinations(args.known_failures.as_slice())
}

fn print_totals(record: &SessionRecord, known_of_built_in: usize, elapsed: Duration) {
    let results = &record.results;
    if results.runs.is_empty() {
        return;
    }
    if known_of_built_in > 0 {
        say(format_args!(
            "The built-in engine has {} on the standard suite: see each with --verbose or --report report.html",
            count(known_of_built_in, "known failure")
        ));
    }
    let checks = count(results.runs.iter().map(|run| run.results.len()).sum(), "check");
    let tables = count(results.tables.len(), "table");
    say(format_args!("{checks} on {tables} in {:.1} s", elapsed.as_secs_f64()));
}
