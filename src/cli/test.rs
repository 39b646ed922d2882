//! `dat test`: puts a built suite to engines.

use std::fs::File;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use include_dir::Dir;
use indicatif::{ProgressBar, ProgressStyle};

use super::engines::{Choice, EngineOptions};
use super::report::Output;
use super::{Verdict, built_in_failures, complain, count, say};
use crate::engine::{BUILT_IN, Engine, Plan, READ_FROM, Selection, Shard, WriterPlan};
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
    /// The folder that `dat build` wrote [default: out]. With no suite in out/ and no specs/, the standard suite is built there first.
    dir: Option<PathBuf>,
    #[command(flatten)]
    engines: EngineOptions,
    /// Have the engines write each table themselves; several engines also read what each wrote.
    #[arg(long)]
    writer: bool,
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
    /// Let the failures listed in this file pass, and fail on an entry that no longer fails
    /// [default: for the built-in engine, its known failures on the standard suite].
    #[arg(long, value_name = "FILE")]
    known_failures: Option<PathBuf>,
    /// Write this run's failures to the --known-failures file. Other entries, notes and comments stay.
    #[arg(long, requires = "known_failures")]
    update: bool,
    #[command(flatten)]
    output: Output,
}

impl Args {
    fn dir(&self) -> &Path {
        self.dir.as_deref().unwrap_or(Path::new("out"))
    }
}

pub(super) fn seconds(text: &str) -> Result<Duration, &'static str> {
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

pub(super) fn run(args: Args, standard: &Dir) -> Result<Verdict> {
    let choices = args.engines.choices(args.timeout)?;
    // A mistake in the list should not cost a whole run.
    args.known_failures.as_deref().map(|path| read_known(path, args.update)).transpose()?;
    let selection = Selection::new(&args.only, &args.tag, args.shard)?;
    // A folder that was named and holds no suite is more likely a slip than a place for one.
    if args.dir.is_none() && super::build::provide_suite(args.dir(), standard)? == Verdict::Failed {
        return Ok(Verdict::Failed);
    }
    let started = Instant::now();
    let suite = Suite::open(args.dir())?;
    let mut session = Session { args: &args, runs: Vec::new(), could_not_run: None };
    let test = if args.writer { Session::test_writers } else { Session::test_readers };
    let mut report = test(&mut session, &choices, &suite, &selection)?;
    report.runs = session.runs.into_iter().filter(|run| !run.results.is_empty()).collect();
    if report.runs.is_empty() {
        return Err(session.could_not_run.unwrap_or_else(|| Error("no check is selected".to_owned())));
    }
    let mut built_in_faults = 0;
    if let Some(path) = &args.known_failures {
        apply_known(path, &mut report, &selection, args.update)?;
    } else if choices.iter().any(|choice| matches!(choice, Choice::BuiltIn { .. }))
        && let Some(run) = report.runs.iter_mut().find(|run| run.engine == BUILT_IN)
    {
        built_in_faults = built_in_failures::mark(run, &report.tables)?;
    }
    // The manifest names specs from the folder in which `dat build` ran, or from the suite's parent.
    report.quote_specs(Path::new("."));
    report.quote_specs(&args.dir().join(".."));
    let verdict = args.output.show(&report)?;
    if built_in_faults > 0 {
        say(format_args!(
            "The built-in engine has {} on the standard suite: see each with --verbose or --report report.html",
            count(built_in_faults, "known failure")
        ));
    }
    let checks = report.runs.iter().map(|run| run.results.len()).sum();
    let seconds = started.elapsed().as_secs_f64();
    say(format_args!(
        "{} on {} in {seconds:.1} s",
        count(checks, "check"),
        count(report.tables.len(), "table")
    ));
    session.could_not_run.map_or(Ok(verdict), Err)
}

struct Session<'a> {
    args: &'a Args,
    runs: Vec<Run>,
    /// Why some engines did not run. That does not cost the results of the others.
    could_not_run: Option<Error>,
}

impl Session<'_> {
    fn test_readers(&mut self, choices: &[Choice], suite: &Suite, selection: &Selection) -> Result<Report> {
        let plan = Plan::new(suite, selection)?;
        // One engine at a time: some take gigabytes.
        for choice in choices {
            let Some((engine, mut run)) = self.start(choice, Role::Reader) else { continue };
            let bar = progress_bar(&run.engine, plan.check_count());
            run.results = plan.run(&*engine, self.jobs(choice), &|_| bar.inc(1))?;
            self.runs.push(run);
        }
        Ok(Report::new(suite, plan.tables()))
    }

    fn test_writers(&mut self, choices: &[Choice], suite: &Suite, selection: &Selection) -> Result<Report> {
        let mut plan = WriterPlan::new(suite, selection)?;
        let (mut started, mut any_can_write) = (Vec::new(), false);
        for choice in choices {
            let Some((engine, mut run)) = self.start(choice, Role::Writer) else { continue };
            // A check may read what any of the engines wrote.
            run.command = self.command(choices) + " --writer";
            if engine.greeting().can_write() {
                let bar = progress_bar(&format!("{} writes", run.engine), plan.tables().len());
                let keep_as = (choices.len() > 1).then_some(run.engine.as_str());
                run.results = plan.write(&*engine, keep_as, self.jobs(choice), &|| bar.inc(1))?;
                any_can_write = true;
            }
            self.runs.push(run);
            started.push(choice);
        }
        if !any_can_write && self.could_not_run.is_none() {
            return Err(Error(
                "none of the engines can write: add one that can, such as --engine delta-rs".to_owned(),
            ));
        }
        for (index, choice) in started.into_iter().enumerate().filter(|_| plan.written_count() > 0) {
            let Ok(engine) = choice.start().map_err(|error| self.note(error)) else { continue };
            let bar = progress_bar(&format!("{} reads", self.runs[index].engine), plan.written_count());
            let results = plan.read(&*engine, self.jobs(choice), &|| bar.inc(1))?;
            self.runs[index].results.extend(results);
        }
        if plan.without_operations > 0 {
            say(format_args!(
                "Left out: {} that no writer can be asked to make",
                count(plan.without_operations, "table")
            ));
        }
        Ok(Report::new(suite, plan.tables()))
    }

    fn command(&self, choices: &[Choice]) -> String {
        let options: indexmap::IndexSet<_> = choices.iter().flat_map(Choice::options).collect();
        format!(
            "dat test {} {}",
            shell_word(&self.args.dir().to_string_lossy()),
            Vec::from_iter(options).join(" ")
        )
    }

    fn jobs(&self, choice: &Choice) -> usize {
        self.args.jobs.map_or(choice.default_jobs(), usize::from)
    }

    /// The engine, and its run without results.
    fn start(&mut self, choice: &Choice, role: Role) -> Option<(Box<dyn Engine>, Run)> {
        let start = || {
            let engine = choice.start()?;
            let name = choice.name(engine.greeting()).to_owned();
            // Reports and known failures go by the name.
            if self.runs.iter().any(|run| run.engine == name) {
                return Err(Error(format!(
                    "two engines are both called {name}: give each its own name in its greeting"
                )));
            }
            let command = self.command(std::slice::from_ref(choice));
            let version = engine.greeting().version.clone();
            Ok((
                engine,
                Run { engine: name, version, role, level: self.args.level, command, results: Vec::new() },
            ))
        };
        start().map_err(|error| self.note(error)).ok()
    }

    fn note(&mut self, error: Error) {
        let earlier = self.could_not_run.take().map(|earlier| format!("{earlier}\nerror: "));
        self.could_not_run = Some(Error(earlier.unwrap_or_default() + &error.0));
    }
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

fn apply_known(path: &Path, report: &mut Report, selection: &Selection, update: bool) -> Result<()> {
    // Shards may update one file side by side. It is replaced, so the lock is on its folder.
    let folder = std::path::absolute(path).ok().and_then(|path| File::open(path.parent()?).ok());
    let _lock = folder.filter(|folder| update && folder.lock().is_ok());
    let mut known = read_known(path, update)?;
    for run in &mut report.runs {
        // Only a whole run shows that a check has left the suite.
        let mut gone = if selection.is_whole_suite() { known.unmatched(run) } else { Vec::new() };
        gone.retain(|(_, check)| run.role == Role::Reader || !check.starts_with(READ_FROM));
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
