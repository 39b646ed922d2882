//! The adapters that ship inside the binary, and the Python environments that they run in.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{env, fs};

use super::{Adapter, Launch};
use crate::engine::place::plain_scratch;
use crate::engine::secrets;
use crate::error::{Error, OnPath, Result};

/// An adapter whose source is in the binary.
pub struct Shipped {
    /// What `--engine` calls it.
    pub name: &'static str,
    file: &'static str,
    source: &'static str,
    requirements: &'static str,
    /// A conda-forge package that goes into the environment's `server` folder.
    server: Option<&'static str>,
}

macro_rules! shipped {
    ($name:literal, $file:literal, $server:expr) => {
        Shipped {
            name: $name,
            file: $file,
            source: include_str!(concat!("../../../adapters/", $file)),
            requirements: include_str!(concat!("../../../adapters/requirements/", $name, ".txt")),
            server: $server,
        }
    };
}

/// Every shipped adapter.
pub static ALL: [Shipped; 8] = [
    shipped!("clickhouse", "clickhouse_adapter.py", None),
    shipped!("daft", "daft_adapter.py", None),
    shipped!("delta-rs", "delta_rs_adapter.py", None),
    shipped!("duckdb", "duckdb_adapter.py", None),
    shipped!("polars", "polars_adapter.py", None),
    shipped!("sail", "sail_adapter.py", None),
    shipped!("spark", "spark_adapter.py", None),
    shipped!("trino", "trino_adapter.py", Some("trino-server=434")),
];

/// The modules that the adapters import, each with its source.
const SHARED_MODULES: [(&str, &str); 2] = [
    ("dat_adapter.py", include_str!("../../../adapters/dat_adapter.py")),
    ("dat_contract.py", include_str!("../../../adapters/dat_contract.py")),
];
/// This file is in an environment from the start of its installation to a successful end.
const UNFINISHED: &str = "dat-install-unfinished";
/// A server on a busy machine takes far longer to start than to answer.
const START_TIMEOUT: Duration = Duration::from_secs(300);

/// The shipped adapter of that name.
pub fn find(name: &str) -> Option<&'static Shipped> {
    ALL.iter().find(|shipped| shipped.name == name)
}

/// Where environments live: `$DAT_ENGINES`, or else the user's cache folder.
pub fn environments() -> Result<PathBuf> {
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

fn python_in(environment: &Path) -> PathBuf {
    environment.join(if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" })
}

impl Shipped {
    /// The engine's own pinned package.
    pub fn pin(&self) -> &'static str {
        let first = self.requirements.lines().find(|line| !line.is_empty() && !line.starts_with('#'));
        self.server.or(first).unwrap_or_default()
    }

    /// Whether each job would start a large server of its own.
    pub fn is_server(&self) -> bool {
        self.server.is_some()
    }

    /// The Python of the engine's environment, if it is installed.
    pub fn installed(&self) -> Result<Option<PathBuf>> {
        let environment = environments()?.join(self.name);
        let python = python_in(&environment);
        let is_installed = python.exists() && !environment.join(UNFINISHED).exists();
        Ok(is_installed.then_some(python))
    }

    /// The Python to run it with: the one given (an interpreter, or an environment's folder), or its own.
    pub fn python(&self, given: Option<&Path>) -> Result<PathBuf> {
        match given {
            Some(folder) if folder.is_dir() => std::path::absolute(python_in(folder)).on_path("find", folder),
            Some(command) if command.components().count() == 1 => Ok(command.to_owned()),
            // Following the link would leave a virtual environment.
            Some(path) => std::path::absolute(path).on_path("find", path),
            None => self.installed()?.ok_or_else(|| {
                let name = self.name;
                Error::usage(format!(
                    "{name} is not installed. Run `dat engines install {name}`, or give your own environment with --python"
                ))
            }),
        }
    }

    /// Starts the adapter with that Python. `url` is the Spark Connect server of the `spark` adapter.
    pub fn start(&self, python: &Path, url: Option<&str>, timeout: Duration) -> Result<Adapter> {
        let scratch = plain_scratch()?;
        // One adapter may import another.
        let adapters = ALL.iter().map(|shipped| (shipped.file, shipped.source));
        for (file, source) in adapters.chain(SHARED_MODULES) {
            let path = scratch.path().join(file);
            fs::write(&path, source).on_path("write", &path)?;
        }
        let mut launch = Launch {
            program: python.to_owned(),
            arguments: vec![scratch.path().join(self.file).into()],
            environment: Vec::new(),
            secrets: Vec::new(),
            folder: Some(scratch.path().to_owned()),
            timeout,
            start_timeout: START_TIMEOUT.max(timeout),
        };
        if let Some(url) = url {
            launch.environment.push(("DAT_SPARK_URL".to_owned(), url.into()));
            launch.secrets = secrets::in_url(url);
        }
        Adapter::start_in(launch, scratch)
    }

    /// Makes the pinned environment with that Python, or brings it up to date. The installers print as they go.
    pub fn install(&self, python: &Path) -> Result<PathBuf> {
        let conda = self.server.map(find_conda).transpose()?;
        let too_old = "import sys; sys.exit(sys.version_info < (3, 11) and 'The adapters need Python 3.11 or later: see --python.')";
        run(Command::new(python).args(["-c", too_old]))?;
        let environment = environments()?.join(self.name);
        fs::create_dir_all(&environment).on_path("make", &environment)?;
        let unfinished = environment.join(UNFINISHED);
        let requirements = environment.join("dat-requirements.txt");
        fs::write(&unfinished, "").on_path("write", &unfinished)?;
        fs::write(&requirements, self.requirements).on_path("write", &requirements)?;
        run(Command::new(python).args(["-m", "venv"]).arg(&environment))?;
        let pip = ["-m", "pip", "install", "--disable-pip-version-check", "--requirement"];
        run(Command::new(python_in(&environment)).args(pip).arg(&requirements))?;
        if let (Some(conda), Some(package)) = (conda, self.server) {
            let server = environment.join("server");
            let verb = if server.join("conda-meta").exists() { "install" } else { "create" };
            let options = ["--yes", "--override-channels", "--channel", "conda-forge", package, "--prefix"];
            run(Command::new(conda).arg(verb).args(options).arg(server))?;
        }
        fs::remove_file(&unfinished).on_path("remove", &unfinished)?;
        Ok(environment)
    }
}

fn find_conda(package: &str) -> Result<&'static str> {
    for program in ["micromamba", "mamba", "conda"] {
        if Command::new(program).arg("--version").output().is_ok() {
            return Ok(program);
        }
    }
    Err(Error::program(format!(
        "{package} comes from conda-forge: put micromamba, mamba or conda on the PATH"
    )))
}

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
