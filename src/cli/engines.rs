//! `dat engines`: lists, installs and checks engines. Also the options that choose engines for a run.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::CommandOutcome;
use super::console::{say, say_styled};
use crate::engine::adapter::shipped::{self, Shipped};
use crate::engine::adapter::{Adapter, Launch};
use crate::engine::{BUILT_IN, Engine, Greeting};
use crate::error::{Error, Result};
use crate::runner::Outcome;
use crate::runner::checkup::{self, Checkup, Observation};
use crate::text::shell_word;
use crate::text::{Styled, count, styles, without_credentials};

const EXAMPLES: &str = "Examples:
  dat engines
  dat engines install duckdb
  dat engines check --engine-cmd \"python my_adapter.py\"

Environments go in $DAT_ENGINES, or else in your cache folder.";

const SPARK: &str = "spark";
/// Each job is a process of the engine, with threads and memory of its own.
const MOST_ADAPTER_JOBS: usize = 4;

/// List the engines that `dat test --engine` takes, install some, or check an adapter.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct EnginesArgs {
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Make a Python environment with the engine's pinned packages.
    #[command(after_help = EXAMPLES)]
    Install {
        #[arg(required = true, value_name = "NAME")]
        names: Vec<String>,
        /// The Python to make it with: 3.11 or later.
        #[arg(long, value_name = "PATH", default_value = if cfg!(windows) { "python" } else { "python3" })]
        python: PathBuf,
    },
    /// Try an adapter on a few tiny tables, and say what it gets wrong.
    #[command(after_help = EXAMPLES)]
    Check {
        #[command(flatten)]
        engines: EngineOptions,
        /// The limit on each request, and on the greeting of an --engine-cmd.
        #[arg(long, value_name = "SECONDS", default_value = "20", value_parser = super::test::seconds)]
        timeout: Duration,
    },
}

/// Lists, installs or checks engines.
pub(super) fn run(args: EnginesArgs) -> Result<CommandOutcome> {
    match args.action {
        Some(Action::Install { names, python }) => install(&names, &python)?,
        Some(Action::Check { engines, timeout }) => return check(&engines, timeout),
        None => list()?,
    }
    Ok(CommandOutcome::Fine)
}

fn install(names: &[String], python: &Path) -> Result<()> {
    // Every name is looked up before the first long installation starts.
    let wanted = names.iter().filter(|name| *name != BUILT_IN).map(|name| find(name));
    for engine in wanted.collect::<Result<Vec<_>>>()? {
        say(format_args!("Installed {} in {}", engine.name, engine.install(python)?.display()));
    }
    if names.iter().any(|name| name == BUILT_IN) {
        say(format_args!("{BUILT_IN} is built in; the Python package of that name is the engine delta-rs"));
    }
    Ok(())
}

fn list() -> Result<()> {
    list_row("ENGINE", "PACKAGE", "STATE");
    if let Ok(engine) = built_in(Duration::MAX) {
        list_row(BUILT_IN, &format!("the Rust crate, {}", engine.greeting().version), "built in");
    }
    for engine in &shipped::ALL {
        let state = match engine.installed()? {
            Some(python) => format!("installed: {}", python.display()),
            None => format!("not installed: dat engines install {}", engine.name),
        };
        list_row(engine.name, engine.pin(), &state);
    }
    Ok(())
}

fn list_row(name: &str, package: &str, state: &str) {
    say(format_args!("{name:12}{package:28}{state}"));
}

fn check(engines: &EngineOptions, timeout: Duration) -> Result<CommandOutcome> {
    let choices = engines.choices(timeout)?;
    let checkup = Checkup::new()?;
    let mut verdict = CommandOutcome::Fine;
    for mut choice in choices {
        if let ChosenEngine::Command { launch, .. } = &mut choice {
            launch.start_timeout = timeout;
        }
        say(format_args!("Checking {}", choice.options().join(" ")));
        let observations = observe(&choice, &checkup)?;
        say_styled(&describe(&observations));
        if observations.iter().any(|observation| observation.outcome.is_failure()) {
            verdict = CommandOutcome::Failed;
        }
    }
    Ok(verdict)
}

fn observe(choice: &ChosenEngine, checkup: &Checkup) -> Result<Vec<Observation>> {
    let adapter = match choice.launch() {
        Ok(Running::Adapter(adapter)) => *adapter,
        Ok(Running::BuiltIn(engine)) => return checkup.try_requests(&*engine),
        Err(cause) => return Ok(vec![Observation::new("greeting", Outcome::Crash, &cause.to_string())]),
    };
    let mut observations = vec![Observation::pass("greeting")];
    observations.extend(checkup.try_requests(&adapter)?);
    observations.extend(checkup::try_ending(adapter));
    Ok(observations)
}

/// A line for each observation, with its explanation under it, and then the verdict.
fn describe(observations: &[Observation]) -> Styled {
    let mut text = Styled::default();
    let mut problems = 0;
    for Observation { subject, outcome, explanation } in observations {
        let style = if outcome.is_failure() {
            problems += 1;
            styles::FAILED
        } else if *outcome == Outcome::Pass {
            styles::PASSED
        } else {
            styles::WARNING
        };
        text.push(&format!("  {subject:14}"));
        text.push_in(style, &outcome.to_string());
        text.push("\n");
        for line in explanation.lines() {
            text.push(&format!("      {line}\n"));
        }
    }
    if problems == 0 {
        text.push_in(styles::PASSED, "ok");
        text.push(": no problem found\n");
    } else {
        text.push_in(styles::FAILED, "FAILED");
        text.push(&format!(": {} in the adapter or its engine\n", count(problems, "problem")));
    }
    text
}

fn find(name: &str) -> Result<&'static Shipped> {
    shipped::find(name).ok_or_else(|| {
        let names: Vec<_> = shipped::ALL.iter().map(|engine| engine.name).collect();
        Error(format!("there is no engine `{name}`. The engines are {BUILT_IN}, {}", names.join(", ")))
    })
}

#[cfg(feature = "deltalake")]
fn built_in(timeout: Duration) -> Result<Box<dyn Engine>> {
    Ok(Box::new(crate::engine::Deltalake::with_timeout(timeout)))
}

#[cfg(not(feature = "deltalake"))]
fn built_in(_: Duration) -> Result<Box<dyn Engine>> {
    Err(Error(format!("this dat was built without the feature `{BUILT_IN}`: choose an engine with --engine")))
}

/// The options that choose the engines of a run.
#[derive(clap::Args)]
pub(super) struct EngineOptions {
    /// An engine that `dat engines` lists. May be repeated [default: deltalake, which is built in].
    #[arg(long = "engine", value_name = "NAME", value_delimiter = ',', help_heading = "Engines")]
    names: Vec<String>,
    /// An adapter of your own. May be repeated.
    #[arg(long = "engine-cmd", value_name = "PROGRAM ARGS", help_heading = "Engines")]
    commands: Vec<String>,
    /// Run the --engine adapters with this Python or environment, such as that of your development build.
    #[arg(long, value_name = "PATH", help_heading = "Engines")]
    python: Option<PathBuf>,
    /// The Spark Connect server of `--engine spark`, such as sc://localhost:15002.
    #[arg(long, help_heading = "Engines")]
    url: Option<String>,
}

/// An engine that was asked for and is not yet started.
pub(super) enum ChosenEngine {
    BuiltIn {
        timeout: Duration,
    },
    Shipped {
        engine: &'static Shipped,
        python: PathBuf,
        own_python: bool,
        url: Option<String>,
        timeout: Duration,
    },
    Command {
        /// The command as it may be shown, without the password of any URL in it.
        line: String,
        launch: Launch,
    },
}

impl EngineOptions {
    /// Finds every mistake that can be found before the first engine runs.
    pub fn choices(&self, timeout: Duration) -> Result<Vec<ChosenEngine>> {
        if self.url.is_some() != self.names.iter().any(|name| name == SPARK) {
            return Err(Error(
                "--engine spark and --url go together, as in: --engine spark --url sc://localhost:15002"
                    .to_owned(),
            ));
        }
        if self.python.is_some() && self.names.iter().all(|name| name == BUILT_IN) {
            return Err(Error("--python needs an --engine that runs in Python, such as delta-rs".to_owned()));
        }
        let mut choices = Vec::new();
        for name in self.names.iter().collect::<indexmap::IndexSet<_>>() {
            choices.push(if name == BUILT_IN {
                ChosenEngine::BuiltIn { timeout }
            } else {
                let engine = find(name)?;
                let python = engine.python(self.python.as_deref())?;
                let url = if name == SPARK { self.url.clone() } else { None };
                ChosenEngine::Shipped { engine, python, own_python: self.python.is_some(), url, timeout }
            });
        }
        for line in &self.commands {
            choices.push(ChosenEngine::Command {
                line: without_credentials(line),
                launch: Launch::of_command_line(line, timeout)?,
            });
        }
        if choices.is_empty() {
            choices.push(ChosenEngine::BuiltIn { timeout });
        }
        Ok(choices)
    }
}

/// An engine that has started. Only an adapter has a process to look at.
enum Running {
    BuiltIn(Box<dyn Engine>),
    Adapter(Box<Adapter>),
}

impl ChosenEngine {
    /// Starts the engine. An adapter's greeting must be sound.
    pub fn start(&self) -> Result<Box<dyn Engine>> {
        match self.launch()? {
            Running::BuiltIn(engine) => Ok(engine),
            Running::Adapter(adapter) => Ok(adapter),
        }
    }

    fn launch(&self) -> Result<Running> {
        let adapter = match self {
            Self::BuiltIn { timeout } => return Ok(Running::BuiltIn(built_in(*timeout)?)),
            Self::Shipped { engine, python, url, timeout, .. } => {
                let name = engine.name;
                engine.start(python, url.as_deref(), *timeout).map_err(|cause| {
                    Error(format!(
                        "cannot start {name}: {cause}\nIf a package is missing, `dat engines install {name}` \
                         makes an environment with all of them."
                    ))
                })?
            }
            Self::Command { line, launch } => Adapter::start(launch.clone())
                .map_err(|cause| Error(format!("cannot start `{line}`: {cause}")))?,
        };
        Ok(Running::Adapter(Box::new(adapter)))
    }

    /// The name in reports and in lists of known failures.
    pub fn name<'a>(&self, greeting: &'a Greeting) -> &'a str {
        match self {
            Self::Shipped { engine, .. } => engine.name,
            Self::BuiltIn { .. } | Self::Command { .. } => &greeting.name,
        }
    }

    /// How many tables are tested at once, unless `--jobs` says.
    pub fn default_jobs(&self) -> usize {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        match self {
            Self::BuiltIn { .. } => cores,
            Self::Shipped { engine, .. } if engine.is_server() => 1,
            Self::Shipped { .. } | Self::Command { .. } => cores.min(MOST_ADAPTER_JOBS),
        }
    }

    /// The options that choose it again. A URL can hold a token, so it stays out of reports.
    pub fn options(&self) -> Vec<String> {
        match self {
            Self::BuiltIn { .. } => vec![format!("--engine {BUILT_IN}")],
            Self::Shipped { engine, python, own_python, url, .. } => {
                let mut options = vec![format!("--engine {}", engine.name)];
                if *own_python {
                    options.push(format!("--python {}", shell_word(&python.to_string_lossy())));
                }
                if url.is_some() {
                    options.push("--url URL".to_owned());
                }
                options
            }
            Self::Command { line, .. } => vec![format!("--engine-cmd {}", shell_word(line))],
        }
    }
}
