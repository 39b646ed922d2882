//! `dat engines`: lists and installs the ready engines. Also the options that choose engines for a run.

use std::path::PathBuf;
use std::time::Duration;

use super::{Verdict, say};
use crate::engine::adapter::shipped::{self, Shipped};
use crate::engine::adapter::{Adapter, Launch};
use crate::engine::{BUILT_IN, Engine, Greeting};
use crate::error::{Error, Result};
use crate::report::shell_word;

const EXAMPLES: &str = "Examples:
  dat engines
  dat engines install duckdb

Environments go in $DAT_ENGINES, or else in your cache folder.";

const SPARK: &str = "spark";
/// Each job is a process of the engine, with threads and memory of its own.
const MOST_ADAPTER_JOBS: usize = 4;

/// List the engines that `dat test --engine` takes, or install some.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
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
}

pub(super) fn run(args: Args) -> Result<Verdict> {
    match args.action {
        Some(Action::Install { names, python }) => {
            let wanted = names.iter().filter(|name| *name != BUILT_IN).map(|name| find(name));
            for engine in wanted.collect::<Result<Vec<_>>>()? {
                say(format_args!("Installed {} in {}", engine.name, engine.install(&python)?.display()));
            }
            if names.iter().any(|name| name == BUILT_IN) {
                say(format_args!(
                    "{BUILT_IN} is built in; the Python package of that name is the engine delta-rs"
                ));
            }
        }
        None => list()?,
    }
    Ok(Verdict::Fine)
}

fn list() -> Result<()> {
    let line = |name: &str, package: &str, state: &str| say(format_args!("{name:12}{package:28}{state}"));
    line("ENGINE", "PACKAGE", "STATE");
    if let Ok(engine) = built_in(Duration::MAX) {
        line(BUILT_IN, &format!("the Rust crate, {}", engine.greeting().version), "built in");
    }
    for engine in &shipped::ALL {
        let state = match engine.installed()? {
            Some(python) => format!("installed: {}", python.display()),
            None => format!("not installed: dat engines install {}", engine.name),
        };
        line(engine.name, engine.pin(), &state);
    }
    Ok(())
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
pub(super) enum Choice {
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
        line: String,
        launch: Launch,
    },
}

impl EngineOptions {
    /// Finds every mistake that can be found before the first engine runs.
    pub fn choices(&self, timeout: Duration) -> Result<Vec<Choice>> {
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
                Choice::BuiltIn { timeout }
            } else {
                let engine = find(name)?;
                let (python, url) =
                    (engine.python(self.python.as_deref())?, self.url.clone().filter(|_| name == SPARK));
                Choice::Shipped { engine, python, own_python: self.python.is_some(), url, timeout }
            });
        }
        for line in &self.commands {
            choices.push(Choice::Command {
                line: line.clone(),
                launch: Launch::of_command_line(line, timeout)?,
            });
        }
        if choices.is_empty() {
            choices.push(Choice::BuiltIn { timeout });
        }
        Ok(choices)
    }
}

impl Choice {
    pub fn start(&self) -> Result<Box<dyn Engine>> {
        let adapter = match self {
            Self::BuiltIn { timeout } => return built_in(*timeout),
            Self::Shipped { engine, python, url, timeout, .. } => {
                let name = engine.name;
                engine.start(python, url.as_deref(), *timeout).map_err(|cause| {
                    Error(format!("cannot start {name}: {cause}\nIf a package is missing, `dat engines install {name}` makes an environment with all of them."))
                })
            }
            Self::Command { line, launch } => Adapter::start(launch.clone())
                .map_err(|cause| Error(format!("cannot start `{line}`: {cause}"))),
        };
        Ok(Box::new(adapter?))
    }

    /// The name in reports and in lists of known failures.
    pub fn name<'a>(&self, greeting: &'a Greeting) -> &'a str {
        match self {
            Self::Shipped { engine, .. } => engine.name,
            Self::BuiltIn { .. } | Self::Command { .. } => &greeting.name,
        }
    }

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
                let python =
                    own_python.then(|| format!("--python {}", shell_word(&python.to_string_lossy())));
                let url = url.as_ref().map(|_| "--url URL".to_owned());
                [Some(format!("--engine {}", engine.name)), python, url].into_iter().flatten().collect()
            }
            Self::Command { line, .. } => vec![format!("--engine-cmd {}", shell_word(line))],
        }
    }
}
