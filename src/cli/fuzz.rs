//! `dat fuzz`: searches for tables on which an engine is wrong.

use std::hash::{BuildHasher, RandomState};
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::engines::{Choice, EngineOptions};
use super::test::seconds;
use super::{Verdict, complain, count, say};
use crate::error::{Error, Result};
use crate::fuzz::{Event, Features, Limits, Notebook, Search, Subject, Tally};
use crate::report::Role;

const EXAMPLES: &str = "Examples:
  dat fuzz --time 30s
  dat fuzz --engine duckdb --time 10m
  dat fuzz --engine-cmd 'python my_adapter.py' --features deletionVectors,columnMapping
  dat fuzz --engine delta-rs --writer --seed 7 --cases 500

It exits with 1 if it finds a fault that no spec in --out or --known shows already.";

const USUAL_TIME: Duration = Duration::from_secs(60);
/// Where there is no terminal to draw on, progress is a line this often.
const LINE_INTERVAL: Duration = Duration::from_secs(30);

/// Invent tables until an engine is wrong, and shrink each fault to a spec and a bug report.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    engines: EngineOptions,
    /// Have the engine write the tables, rather than read them.
    #[arg(long)]
    writer: bool,
    /// Repeat the run that printed this seed [default: a new one].
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Stop after this many tables.
    #[arg(long, value_name = "N")]
    cases: Option<NonZeroU64>,
    /// Stop after this long, such as 30s, 5m or 2h [default: 1m, without --cases].
    #[arg(long, value_name = "TIME", value_parser = length_of_time)]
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
    #[arg(long, value_name = "SECONDS", default_value = "20", value_parser = seconds)]
    timeout: Duration,
}

fn length_of_time(text: &str) -> Result<Duration, &'static str> {
    let in_unit = |(unit, factor)| seconds(text.strip_suffix(unit)?).ok()?.checked_mul(factor);
    let length = [("m", 60), ("h", 3600), ("", 1)].into_iter().find_map(in_unit);
    length.ok_or("expected a length of time such as 30s, 5m or 2h")
}

/// The first Ctrl-C ends the search in good order, and the second at once.
fn interruption() -> &'static AtomicBool {
    static INTERRUPTED: AtomicBool = AtomicBool::new(false);
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| {
        // Without a handler Ctrl-C just kills dat. Faults are saved as they are found, so none is lost even then.
        let _ = ctrlc::set_handler(|| {
            if INTERRUPTED.swap(true, Ordering::Relaxed) {
                std::process::exit(130);
            }
        });
    });
    INTERRUPTED.store(false, Ordering::Relaxed);
    &INTERRUPTED
}

pub(super) fn run(args: Args) -> Result<Verdict> {
    let choices = args.engines.choices(args.timeout)?;
    let features = match args.features.as_slice() {
        [] => None,
        [only] if only == "none" => Some(Features::all().such_that(|_| false)),
        names => Some(Features::named(names)?),
    };
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000);
    let interrupted = interruption();
    let limits = Limits {
        cases: args.cases.map(u64::from),
        time: args.time.or(args.cases.is_none().then_some(USUAL_TIME)),
        interrupted: Some(interrupted),
    };
    let mut verdict = Verdict::Fine;
    for choice in choices.iter().take_while(|_| !interrupted.load(Ordering::Relaxed)) {
        if search(&args, choice, seed, features.as_ref(), limits)? == Verdict::Failed {
            verdict = Verdict::Failed;
        }
    }
    Ok(verdict)
}

fn search(
    args: &Args,
    choice: &Choice,
    seed: u64,
    features: Option<&Features>,
    limits: Limits,
) -> Result<Verdict> {
    let engine = choice.start()?;
    let subject = Subject::new(&*engine, if args.writer { Role::Writer } else { Role::Reader })?;
    let name = choice.name(engine.greeting());
    let mut search = Search::new(&subject, seed, subject.features(features)?, limits);

    // An adapter chooses its own name, which must not lead out of --out.
    let plain_name = name.replace(|c: char| !c.is_alphanumeric() && c != '-', "_");
    let folder = args.out.join(plain_name + if args.writer { "-writer" } else { "" });
    let engine_options = [choice.options(), args.writer.then(|| "--writer".to_owned()).into_iter().collect()];
    let chosen =
        if features.is_some() { format!(" --features {}", args.features.join(",")) } else { String::new() };
    let mut notebook = Notebook::new(
        &subject,
        folder.clone(),
        engine_options.concat().join(" "),
        format!("--seed {seed}{chosen}"),
    );

    say(format_args!("Fuzzing {name} {} with --seed {seed}", engine.greeting().version));
    search.learn(&args.known.iter().cloned().chain(folder.exists().then_some(folder)).collect::<Vec<_>>())?;
    let (started, mut display) = (Instant::now(), Display::new());
    search.run(args.jobs.map_or(choice.default_jobs(), usize::from), &mut |event| {
        match event {
            Event::Progress(tally) => display.progress(tally),
            Event::Shrinking => display.bar.set_message("shrinking a failure"),
            Event::Found(index, fault) => {
                let word = if notebook.path_of(index).is_some() { "smaller" } else { "new" };
                notebook.save(index, fault)?;
                let path = notebook.path_of(index).map(|path| path.display().to_string()).unwrap_or_default();
                display.bar.suspend(|| say(format_args!("{word}: {}\n  {path}", fault.title())));
            }
        }
        Ok(())
    })?;
    display.bar.finish_and_clear();
    summarise(&search, &notebook, started.elapsed());
    match search.faults.iter().any(|fault| fault.case.is_some()) {
        true => Ok(Verdict::Failed),
        false if search.tally.tables > 0 && search.tally.checks == 0 && search.faults.is_empty() => {
            Err(Error(format!("{name} answered no check: it calls them all unsupported")))
        }
        false => Ok(Verdict::Fine),
    }
}

fn summarise(search: &Search, notebook: &Notebook, elapsed: Duration) {
    let met: Vec<_> = search.faults.iter().enumerate().filter(|(_, fault)| fault.hits > 0).collect();
    for (index, fault) in &met {
        let name = fault.spec.get("name").map_or("", |name| name.key_text());
        let place = notebook
            .path_of(*index)
            .map_or(format!("known: {name}"), |path| path.with_extension("md").display().to_string());
        say(format_args!("{:>6}x  {} ({place})", fault.hits, fault.title()));
    }
    let Tally { tables, checks, avoided, passed_over, shrinking } = search.tally;
    let notes = [
        (avoided, "table", "left out, for having all that a crash or timeout above needs"),
        (passed_over, "failure", "not shrunk, for lack of time or for looking like one above"),
    ];
    for (number, noun, why) in notes.into_iter().filter(|(number, ..)| *number > 0) {
        say(format_args!("{} {why}", count(number as usize, noun)));
    }
    let new = met.iter().filter(|(_, fault)| fault.case.is_some()).count();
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

struct Display {
    bar: ProgressBar,
    last_line: Instant,
}

impl Display {
    fn new() -> Self {
        let style = ProgressStyle::with_template("{spinner} {elapsed} {prefix} {msg}");
        let bar =
            ProgressBar::new_spinner().with_style(style.unwrap_or_else(|_| ProgressStyle::default_spinner()));
        bar.enable_steady_tick(Duration::from_millis(200));
        Self { bar, last_line: Instant::now() }
    }

    fn progress(&mut self, tally: &Tally) {
        let line =
            format!("{}, {}", count(tally.tables as usize, "table"), count(tally.checks as usize, "check"));
        if self.bar.is_hidden() && self.last_line.elapsed() >= LINE_INTERVAL {
            complain(format_args!("{line} so far"));
            self.last_line = Instant::now();
        }
        self.bar.set_prefix(line);
        self.bar.set_message("");
    }
}
