//! `dat fuzz`: searches for tables on which an engine is wrong.

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use indicatif::ProgressBar;

use super::chosen_engine::{ChosenEngine, EngineOptions};
use super::console::{say, say_on_stderr};
use super::repro::tested;
use super::{CommandOutcome, parse_timeout};
use crate::error::{Error, Result};
use crate::fuzz::{FaultSearch, FeatureSet, FoundFault, FuzzTarget, SearchEvent, SearchLimits, SearchTally};
use crate::repro::{CheckBench, FaultFolder};
use crate::session::Entrant;
use crate::text::{count, parse_duration, progress};
use crate::verdict::{Role, TableStore};

const EXAMPLES: &str = "Examples:
  dat fuzz --time 30s
  dat fuzz --engine duckdb --time 10m
  dat fuzz --engine-cmd 'python my_adapter.py' --features deletionVectors,columnMapping
  dat fuzz --engine delta-rs --writer --seed 7 --cases 500
  dat fuzz --engine sail --live

It exits with 1 if it finds a fault that no spec in --out or --known shows already.";

/// Shells give this exit code to a program that Ctrl-C has ended.
const EXIT_INTERRUPTED: i32 = 130;
/// A new seed is below this, so that it is easy to type again.
const SEED_LIMIT: u64 = 1_000_000_000;
const USUAL_TIME: Duration = Duration::from_secs(60);
/// Where there is no terminal to draw on, progress is a line this often.
const LINE_INTERVAL: Duration = Duration::from_secs(30);

/// Invent tables until an engine is wrong, and shrink each fault to a spec and a bug report.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct FuzzArgs {
    #[command(flatten)]
    engines: EngineOptions,
    /// Have the engine write the tables, rather than read them.
    #[arg(long)]
    writer: bool,
    /// Invent live scenarios: a rival's commits and faults of the store, for reads and writes.
    #[arg(long, conflicts_with = "writer")]
    live: bool,
    /// Repeat the run that printed this seed [default: a new one].
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Stop after this many tables.
    #[arg(long, value_name = "N")]
    cases: Option<NonZeroU64>,
    /// Stop after this long, such as 30s, 5m or 2h [default: 1m, without --cases].
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    time: Option<Duration>,
    /// Use only these table features, or `none` [default: all that the engine claims].
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    features: Vec<String>,
    /// Save faults here, in a folder for each engine.
    #[arg(long, value_name = "DIR", default_value = "fuzz-findings")]
    out: PathBuf,
    /// A spec, or a folder of them, whose faults are not new. May be repeated.
    #[arg(long, value_name = "PATH")]
    known: Vec<PathBuf>,
    /// Tables tried at once [default: the cores, at most 4 for an adapter and 1 for trino].
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// The limit on each request to an engine.
    #[arg(long, value_name = "SECONDS", default_value = "20", value_parser = parse_timeout)]
    timeout: Duration,
}

/// Reads the value of a `--time`.
pub(super) fn parse_time(text: &str) -> Result<Duration> {
    parse_duration(text).ok_or_else(|| Error::usage("expected a length of time such as 30s, 5m or 2h"))
}

/// The flag that Ctrl-C sets. The first Ctrl-C ends the search in good order, and the second at once.
fn interruption() -> &'static AtomicBool {
    static INTERRUPTED: AtomicBool = AtomicBool::new(false);
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| {
        // Without a handler Ctrl-C just kills dat. Faults are saved as they are found, so none is lost even then.
        let _ = ctrlc::set_handler(|| {
            if INTERRUPTED.swap(true, Ordering::Relaxed) {
                std::process::exit(EXIT_INTERRUPTED);
            }
        });
    });
    INTERRUPTED.store(false, Ordering::Relaxed);
    &INTERRUPTED
}

/// Fuzzes each chosen engine in turn.
pub(super) fn run(args: FuzzArgs) -> Result<CommandOutcome> {
    let mut choices = args.engines.choices(args.timeout)?;
    if args.live {
        choices = choices.into_iter().map(ChosenEngine::without_cloud_settings).collect();
    }
    let features = match args.features.as_slice() {
        [] => None,
        [only] if only == "none" => Some(FeatureSet::default()),
        names => Some(FeatureSet::named(names)?),
    };
    let seed = args.seed.unwrap_or_else(|| fastrand::u64(..SEED_LIMIT));
    let interrupted = interruption();
    let limits = SearchLimits {
        cases: args.cases.map(u64::from),
        time: args.time_limit(),
        interrupted: Some(interrupted),
    };
    let mut outcome = CommandOutcome::Fine;
    for choice in &choices {
        if interrupted.load(Ordering::Relaxed) {
            break;
        }
        if search(&args, choice, seed, features.as_ref(), limits)? == CommandOutcome::Failed {
            outcome = CommandOutcome::Failed;
        }
    }
    Ok(outcome)
}

fn search(
    args: &FuzzArgs,
    choice: &ChosenEngine,
    seed: u64,
    features: Option<&FeatureSet>,
    limits: SearchLimits,
) -> Result<CommandOutcome> {
    let engine = choice.start()?;
    let target = FuzzTarget::new(&*engine, args.role())?;
    let name = choice.name(engine.greeting());
    let mut search = FaultSearch::new(&target, seed, target.features(features)?, limits);
    let folder = args.folder_of(name);
    let bench = CheckBench::new(tested(choice, &*engine, args.role(), TableStore::Local, args.timeout))?;
    let mut fault_folder = FaultFolder::new(bench, folder.clone(), args.search_options(seed));

    say(format_args!("Fuzzing {name} {} with --seed {seed}", engine.greeting().version));
    let mut known = args.known.clone();
    if folder.exists() {
        known.push(folder);
    }
    search.learn(&known)?;

    let started = Instant::now();
    let mut progress = SearchProgress::new();
    let jobs = args.jobs.map_or(choice.default_jobs(), usize::from);
    search.run(jobs, &mut |event| observe(event, &mut progress, &mut fault_folder))?;
    progress.bar.finish_and_clear();
    list_faults(&search, &fault_folder);
    print_totals(&search, started.elapsed());

    if search.faults.iter().any(FoundFault::is_new) {
        return Ok(CommandOutcome::Failed);
    }
    if search.tally.tables > 0 && search.tally.checks == 0 && search.faults.is_empty() {
        return Err(Error::unsupported(format!("{name} answered no check: it calls them all unsupported")));
    }
    Ok(CommandOutcome::Fine)
}

impl FuzzArgs {
    fn role(&self) -> Role {
        Role::of_flags(self.writer, self.live)
    }

    /// The word of the option that chooses the role, unless that is a reader's.
    fn role_word(&self) -> Option<&'static str> {
        match self.role() {
            Role::Reader => None,
            Role::Writer => Some("writer"),
            Role::Live => Some("live"),
        }
    }

    /// A search with neither `--time` nor `--cases` must still end.
    fn time_limit(&self) -> Option<Duration> {
        if self.time.is_none() && self.cases.is_none() { Some(USUAL_TIME) } else { self.time }
    }

    /// The folder for the faults of the engine with this name.
    fn folder_of(&self, name: &str) -> PathBuf {
        // An adapter chooses its own name, which must not lead out of --out.
        let plain_name = name.replace(|c: char| !c.is_alphanumeric() && c != '-', "_");
        self.out.join(plain_name + &self.role_word().map(|word| format!("-{word}")).unwrap_or_default())
    }

    /// The options that repeat this search, for a bug report.
    fn search_options(&self, seed: u64) -> String {
        if self.features.is_empty() {
            format!("--seed {seed}")
        } else {
            format!("--seed {seed} --features {}", self.features.join(","))
        }
    }
}

/// Shows the search's progress, and saves each fault as soon as it is found.
fn observe(event: SearchEvent, progress: &mut SearchProgress, fault_folder: &mut FaultFolder) -> Result<()> {
    match event {
        SearchEvent::Progress(tally) => progress.show(tally),
        SearchEvent::Shrinking => progress.bar.set_message("shrinking a failure"),
        SearchEvent::Found(index, fault) => {
            let word = if fault_folder.path_of(index).is_some() { "smaller" } else { "new" };
            fault_folder.save(index, fault)?;
            let path = fault_folder.path_of(index).map(|path| path.display().to_string()).unwrap_or_default();
            progress.bar.suspend(|| say(format_args!("{word}: {}\n  {path}", fault.title())));
        }
    }
    Ok(())
}

/// Prints a line for each fault that the search met, with how often it did.
fn list_faults(search: &FaultSearch, fault_folder: &FaultFolder) {
    for (index, fault) in search.faults.iter().enumerate() {
        if fault.hits == 0 {
            continue;
        }
        let place = match fault_folder.path_of(index) {
            Some(spec) => spec.with_extension("md").display().to_string(),
            None => format!("known: {}", fault.spec.get("name").map_or("", |name| name.key_text())),
        };
        say(format_args!("{:>6}x  {} ({place})", fault.hits, fault.title()));
    }
}

fn print_totals(search: &FaultSearch, elapsed: Duration) {
    let SearchTally { tables, checks, avoided, passed_over, shrinking } = search.tally;

    if avoided > 0 {
        let tables = count(avoided as usize, "table");
        say(format_args!("{tables} left out, for having all that a crash or timeout above needs"));
    }
    if passed_over > 0 {
        let failures = count(passed_over as usize, "failure");
        say(format_args!("{failures} not shrunk, for lack of time or for looking like one above"));
    }
    let met: Vec<_> = search.faults.iter().filter(|fault| fault.hits > 0).collect();
    let new = met.iter().filter(|fault| fault.is_new()).count();
    say(format_args!(
        "{} and {} in {:.1} s ({:.1} tables a second, and {:.1} s of shrinking): {}, {} known",
        count(tables as usize, "table"),
        count(checks as usize, "check"),
        elapsed.as_secs_f64(),
        tables as f64 / elapsed.saturating_sub(shrinking).as_secs_f64(),
        shrinking.as_secs_f64(),
        count(new, "new fault"),
        met.len() - new,
    ));
}

/// A spinner on a terminal, or else a line now and then.
struct SearchProgress {
    bar: ProgressBar,
    last_line: Instant,
}

impl SearchProgress {
    fn new() -> Self {
        Self { bar: progress::spinner(), last_line: Instant::now() }
    }

    fn show(&mut self, tally: &SearchTally) {
        let line =
            format!("{}, {}", count(tally.tables as usize, "table"), count(tally.checks as usize, "check"));
        if self.bar.is_hidden() && self.last_line.elapsed() >= LINE_INTERVAL {
            say_on_stderr(format_args!("{line} so far"));
            self.last_line = Instant::now();
        }
        self.bar.set_prefix(line);
        self.bar.set_message("");
    }
}
