//! `dat test`: puts a built suite to engines.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::engines::{Choice, EngineOptions};
use super::report::Output;
use super::{Verdict, complain, count, say};
use crate::engine::{Plan, Selection, Shard};
use crate::error::{Error, Result};
use crate::report::known::KnownFailures;
use crate::report::{Report, Role, Run, shell_word};
use crate::suite::format::Level;
use crate::suite::read::Suite;

const EXAMPLES: &str = "Examples:
  dat test
  dat test --engine duckdb --engine polars --report report.html
  dat test --engine-cmd 'python my_adapter.py' --only 'dv_*'
  dat test --engine delta-rs --known-failures known.yaml --update
  dat test --writer --engine delta-rs --engine sail";

/// Run the checks of a built suite on Delta readers or writers.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The folder that `dat build` wrote.
    #[arg(default_value = "out")]
    dir: PathBuf,
    #[command(flatten)]
    engines: EngineOptions,
    /// Take only tables, or `TABLE/CHECK`s, that match. May be repeated.
    #[arg(long, value_name = "GLOB", help_heading = "Selection")]
    only: Vec<String>,
    /// Take only tables with this tag. May be repeated.
    #[arg(long, help_heading = "Selection")]
    tag: Vec<String>,
    /// Take the Kth of N even parts of the selection.
    #[arg(long, value_name = "K/N", help_heading = "Selection")]
    shard: Option<Shard>,
    /// Tables tested at once [default: the cores, at most 4 for an adapter and 1 for trino].
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// The limit on each request to an engine.
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    timeout: Duration,
    /// The weakest level whose failures fail the run: must, should or may. Checks of every level run.
    #[arg(long, default_value = "must", value_parser = level)]
    level: Level,
    /// Let the failures listed in this file pass, and fail on an entry that no longer fails.
    #[arg(long, value_name = "FILE")]
    known_failures: Option<PathBuf>,
    /// Write this run's failures to the --known-failures file. Other entries, notes and comments stay.
    #[arg(long, requires = "known_failures")]
    update: bool,
    #[command(flatten)]
    output: Output,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let limit = text
        .strip_suffix('s')
        .unwrap_or(text)
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    limit.filter(|limit| !limit.is_zero()).ok_or("expected a number of seconds above zero")
}

fn level(text: &str) -> Result<Level, &'static str> {
    serde_json::from_value(text.into()).map_err(|_| "expected must, should or may")
}

pub(super) fn run(args: Args) -> Result<Verdict> {
    let started = Instant::now();
    let choices = args.engines.choices(args.timeout)?;
    let mut known = args.known_failures.as_deref().map(|path| read_known(path, args.update)).transpose()?;
    let suite = Suite::open(&args.dir)?;
    let selection = Selection::new(&args.only, &args.tag, args.shard)?;
    let mut report = test_readers(&args, &choices, &suite, &selection)?;
    if let Some(known) = &mut known {
        apply_known(known, &mut report, &selection, args.update)?;
    }
    report.quote_specs(args.dir.parent().unwrap_or(&args.dir));
    let verdict = args.output.show(&report)?;
    let checks = report.runs.iter().map(|run| run.results.len()).sum();
    let seconds = started.elapsed().as_secs_f64();
    say(format_args!(
        "{} on {} in {seconds:.1} s",
        count(checks, "check"),
        count(report.tables.len(), "table")
    ));
    Ok(verdict)
}

fn test_readers(args: &Args, choices: &[Choice], suite: &Suite, selection: &Selection) -> Result<Report> {
    let plan = Plan::new(suite, selection)?;
    let mut report = Report::new(suite, plan.tables());
    let mut names = Vec::new();
    // One engine at a time: some take gigabytes.
    for choice in choices {
        let engine = choice.start()?;
        let name = new_name(&mut names, choice.name(engine.greeting()))?;
        let bar = progress_bar(&name, plan.check_count());
        let results =
            plan.run(&*engine, args.jobs.map_or(choice.default_jobs(), usize::from), &|_| bar.inc(1))?;
        report.runs.push(Run {
            engine: name,
            version: engine.greeting().version.clone(),
            role: Role::Reader,
            level: args.level,
            command: format!("dat test {}{}", shell_word(&args.dir.to_string_lossy()), choice.options()),
            results,
        });
    }
    Ok(report)
}

/// Reports and known failures go by an engine's name.
fn new_name(taken: &mut Vec<String>, name: &str) -> Result<String> {
    if taken.iter().any(|taken| taken == name) {
        return Err(Error(format!(
            "two engines are both called {name}: give each its own name in its greeting"
        )));
    }
    taken.push(name.to_owned());
    Ok(name.to_owned())
}

/// It draws only on a terminal, and clears itself when dropped.
fn progress_bar(label: &str, length: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(length as u64).with_style(style).with_message(label.to_owned())
}

fn read_known(path: &Path, update: bool) -> Result<KnownFailures> {
    match (path.exists(), update) {
        (true, _) => KnownFailures::read(path),
        (false, true) => Ok(KnownFailures::empty(path)),
        (false, false) => {
            Err(Error(format!("there is no file {}: add --update to write it", path.display())))
        }
    }
}

fn apply_known(
    known: &mut KnownFailures,
    report: &mut Report,
    selection: &Selection,
    update: bool,
) -> Result<()> {
    for run in &mut report.runs {
        // Only a whole run shows that a check has left the suite.
        let gone = if selection.is_whole_suite() { known.unmatched(run) } else { Vec::new() };
        if update {
            known.update(run, &gone);
        } else if let Some((table, check)) = gone.first() {
            complain(format_args!(
                "warning: the known failures of {} name {} that the suite lacks, such as {table}/{check}; --update drops them",
                run.engine,
                count(gone.len(), "check"),
            ));
        }
        known.mark(run);
    }
    if update { known.save() } else { Ok(()) }
}
