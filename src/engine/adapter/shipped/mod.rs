//! The adapters that ship inside the binary, and the environments that they are installed in.

mod jars;
mod jdk;
mod kernel_java;
mod python;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{env, fs};

pub use self::jars::Jars;
use self::jdk::Jdk;
use self::python::PythonAdapter;
use super::{Adapter, Launch, set_variables};
use crate::engine::place::plain_scratch;
use crate::engine::secrets;
use crate::error::{Error, OnPath, Result};

/// The name of Delta on Spark, which runs in a local session or on a server.
pub const SPARK: &str = "spark";
/// The name of Delta Kernel Java.
pub const KERNEL_JAVA: &str = "kernel-java";

/// This file is in an environment from the start of its installation to a successful end.
const UNFINISHED: &str = "dat-install-unfinished";
/// A server on a busy machine takes far longer to start than to answer.
const START_TIMEOUT: Duration = Duration::from_secs(300);
/// Each job is a process of the engine, with threads and memory of its own.
pub const MOST_ADAPTER_JOBS: usize = 4;
/// Tells the `spark` adapter its server.
const SPARK_URL_VARIABLE: &str = "DAT_SPARK_URL";

/// An adapter whose source is in the binary.
pub struct Shipped {
    /// What `--engine` calls it.
    pub name: &'static str,
    source: AdapterSource,
}

enum AdapterSource {
    Python(PythonAdapter),
    KernelJava,
}

macro_rules! in_python {
    ($name:literal, $file:literal, $server:expr) => {
        Shipped {
            name: $name,
            source: AdapterSource::Python(PythonAdapter {
                file: $file,
                requirements: include_str!(concat!("../../../../adapters/requirements/", $name, ".txt")),
                server: $server,
            }),
        }
    };
}

/// Every shipped adapter.
pub static ALL: [Shipped; 9] = [
    in_python!("clickhouse", "clickhouse_adapter.py", None),
    in_python!("daft", "daft_adapter.py", None),
    in_python!("delta-rs", "delta_rs_adapter.py", None),
    in_python!("duckdb", "duckdb_adapter.py", None),
    Shipped { name: KERNEL_JAVA, source: AdapterSource::KernelJava },
    in_python!("polars", "polars_adapter.py", None),
    in_python!("sail", "sail_adapter.py", None),
    in_python!("spark", "spark_adapter.py", None),
    in_python!("trino", "trino_adapter.py", Some("trino-server=434")),
];

/// The shipped adapter of that name.
pub fn find(name: &str) -> Option<&'static Shipped> {
    ALL.iter().find(|shipped| shipped.name == name)
}

/// Where environments live: `$DAT_ENGINES`, or else the user's cache folder.
fn environments() -> Result<PathBuf> {
    let folder = match env::var_os("DAT_ENGINES") {
        Some(chosen) if !chosen.is_empty() => PathBuf::from(chosen),
        _ => {
            let Some(cache) = dirs::cache_dir() else {
                return Err(Error::usage("there is no home folder for the engines: set DAT_ENGINES"));
            };
            cache.join("dat/engines")
        }
    };
    std::path::absolute(&folder).on_path("find", &folder)
}

/// What the user has named for an engine to run on, in place of what `dat engines install` provides.
#[derive(Default)]
pub struct OwnParts {
    /// An interpreter, or an environment's folder.
    pub python: Option<PathBuf>,
    /// Delta's jars.
    pub jars: Option<Jars>,
    /// A Spark Connect server.
    pub url: Option<String>,
}

/// A shipped adapter for which all that it runs on has been found.
pub struct ReadyAdapter {
    /// What `--engine` calls it.
    pub name: &'static str,
    /// The parts that are the user's own.
    pub own: OwnParts,
    runtime: AdapterRuntime,
    has_cloud_settings: bool,
}

enum AdapterRuntime {
    Python { adapter: &'static PythonAdapter, interpreter: PathBuf },
    Java { jdk: Jdk, jars: Jars },
}

impl Shipped {
    /// The engine's own pinned package.
    pub fn pin(&self) -> String {
        match &self.source {
            AdapterSource::Python(adapter) => adapter.pin().to_owned(),
            AdapterSource::KernelJava => kernel_java::pin(),
        }
    }

    /// Whether the adapter is a Python program.
    pub fn runs_in_python(&self) -> bool {
        matches!(self.source, AdapterSource::Python(_))
    }

    /// What an installed engine runs on: the Python of its environment, or its folder of jars.
    pub fn installed(&self) -> Result<Option<PathBuf>> {
        let environment = environments()?.join(self.name);
        let path = match self.source {
            AdapterSource::Python(_) => python::interpreter_in(&environment),
            AdapterSource::KernelJava => kernel_java::jars_in(&environment),
        };
        let is_installed = path.exists() && !environment.join(UNFINISHED).exists();
        Ok(is_installed.then_some(path))
    }

    /// Finds all that the adapter runs on, and starts nothing.
    pub fn make_ready(&'static self, mut own: OwnParts) -> Result<ReadyAdapter> {
        own.python = own.python.as_deref().map(python::interpreter_at).transpose()?;
        let runtime = match &self.source {
            AdapterSource::Python(adapter) => {
                let interpreter = match &own.python {
                    Some(given) => given.clone(),
                    None => self.installed_or("give your own environment with --python")?,
                };
                if is_local_spark(self.name, &own) {
                    Jdk::find(self.name)?;
                }
                AdapterRuntime::Python { adapter, interpreter }
            }
            AdapterSource::KernelJava => {
                let jars = match &own.jars {
                    Some(given) => given.clone(),
                    None => Jars::at(&[self.installed_or("name your own jars with --jars")?])?,
                };
                AdapterRuntime::Java { jdk: Jdk::find(self.name)?, jars }
            }
        };
        Ok(ReadyAdapter { name: self.name, own, runtime, has_cloud_settings: true })
    }

    fn installed_or(&self, other_way: &str) -> Result<PathBuf> {
        let name = self.name;
        self.installed()?.ok_or_else(|| {
            Error::usage(format!("{name} is not installed. Run `dat engines install {name}`, or {other_way}"))
        })
    }

    /// Makes the pinned environment, or brings it up to date. The installers print as they go.
    pub fn install(&self, python: &Path) -> Result<PathBuf> {
        // A missing tool must not cost the user an environment that works.
        match &self.source {
            AdapterSource::Python(adapter) => adapter.check_installers(python)?,
            AdapterSource::KernelJava => kernel_java::check_installers()?,
        }
        let environment = environments()?.join(self.name);
        fs::create_dir_all(&environment).on_path("make", &environment)?;
        let unfinished = environment.join(UNFINISHED);
        fs::write(&unfinished, "").on_path("write", &unfinished)?;
        match &self.source {
            AdapterSource::Python(adapter) => adapter.install(python, &environment)?,
            AdapterSource::KernelJava => kernel_java::install(&environment)?,
        }
        fs::remove_file(&unfinished).on_path("remove", &unfinished)?;
        Ok(environment)
    }
}

fn is_local_spark(name: &str, own: &OwnParts) -> bool {
    name == SPARK && own.url.is_none()
}

impl ReadyAdapter {
    /// As [`Launch::without_cloud_settings`].
    pub fn without_cloud_settings(self) -> Self {
        Self { has_cloud_settings: false, ..self }
    }

    /// How many tables to test at once on a machine with so many cores.
    pub fn default_jobs(&self, cores: usize) -> usize {
        match self.runtime {
            // Each job would start a large server of its own.
            AdapterRuntime::Python { adapter, .. } if adapter.server.is_some() => 1,
            // A session is as large, and keeps more than one core busy.
            _ if is_local_spark(self.name, &self.own) => 1,
            _ => cores.min(MOST_ADAPTER_JOBS),
        }
    }

    /// Starts the adapter, and waits for its greeting.
    pub fn start(&self, timeout: Duration) -> Result<Adapter> {
        let scratch = plain_scratch()?;
        let folder = scratch.path();
        let (program, arguments) = match &self.runtime {
            AdapterRuntime::Python { adapter, interpreter } => {
                (interpreter.clone(), vec![adapter.unpack(folder)?.into()])
            }
            AdapterRuntime::Java { jdk, jars } => (jdk.java(), kernel_java::compile(jdk, jars, folder)?),
        };
        let launch = Launch {
            program,
            arguments,
            environment: self.variables()?,
            has_cloud_settings: self.has_cloud_settings,
            secrets: self.own.url.as_deref().map(secrets::in_url).unwrap_or_default(),
            folder: Some(folder.to_owned()),
            timeout,
            start_timeout: START_TIMEOUT.max(timeout),
        };
        Adapter::start_in(launch, scratch)
    }

    /// The command that writes the scripts of `dat repro`, which works in this folder. Only Python has one.
    pub fn script_writer(&self, folder: &Path) -> Result<Option<Command>> {
        let AdapterRuntime::Python { adapter, interpreter } = &self.runtime else { return Ok(None) };
        adapter.unpack(folder)?;
        let mut command = Command::new(interpreter);
        command.arg(folder.join(python::SCRIPT_WRITER)).current_dir(folder).env("TMPDIR", folder);
        set_variables(&mut command, &self.variables()?);
        Ok(Some(command))
    }

    /// The environment variables to set, or to take away if they have no value.
    fn variables(&self) -> Result<Vec<(&'static str, Option<OsString>)>> {
        let OwnParts { jars, url, .. } = &self.own;
        // The options decide, and not what the user's shell happens to hold.
        let mut environment = vec![
            (SPARK_URL_VARIABLE, url.as_ref().map(Into::into)),
            (Jars::VARIABLE, jars.as_ref().map(Jars::joined).transpose()?),
        ];
        if matches!(self.runtime, AdapterRuntime::Java { .. }) || is_local_spark(self.name, &self.own) {
            // Java encodes the names of files by the locale, and the suite has names outside ASCII.
            environment.push(("LC_ALL", Some("C.UTF-8".into())));
        }
        Ok(environment)
    }
}

/// Writes each file, given by its name and its text, into the folder.
fn write_files(files: &[(&str, &str)], folder: &Path) -> Result<()> {
    for (name, text) in files {
        let path = folder.join(name);
        fs::write(&path, text).on_path("write", &path)?;
    }
    Ok(())
}

/// Whether a program of this name starts.
fn is_on_path(program: &str) -> bool {
    Command::new(program).arg("--version").output().is_ok()
}

/// Runs an installer, which prints to the terminal.
fn run(command: &mut Command) -> Result<()> {
    let program = PathBuf::from(command.get_program());
    let status = command.status().on_path("run", &program)?;
    if !status.success() {
        return Err(Error::program(format!(
            "{} failed ({status}); its own message is above",
            program.display()
        )));
    }
    Ok(())
}
