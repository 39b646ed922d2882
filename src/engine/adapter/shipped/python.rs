//! The adapters that are Python programs, and their virtual environments.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::{is_on_path, run, write_files};
use crate::error::{Error, OnPath, Result};

macro_rules! modules {
    ($($file:literal,)*) => {
        &[$(($file, include_str!(concat!("../../../../adapters/", $file)))),*]
    };
}

/// Every module with its source. All are unpacked together, since one adapter may import another.
const MODULES: &[(&str, &str)] = modules![
    "clickhouse_adapter.py",
    "daft_adapter.py",
    "dat_adapter.py",
    "dat_contract.py",
    "delta_rs_adapter.py",
    "duckdb_adapter.py",
    "polars_adapter.py",
    "repro_code.py",
    "repro_engines.py",
    "repro_script.py",
    "repro_verdict.py",
    "sail_adapter.py",
    "spark_adapter.py",
    "spark_connect.py",
    "spark_errors.py",
    "spark_local.py",
    "spark_operations.py",
    "spark_sql.py",
    "trino_adapter.py",
    "trino_rows.py",
    "trino_server.py",
    "trino_sql.py",
];

/// The one of the [`MODULES`] that writes the scripts of `dat repro`.
pub(super) const SCRIPT_WRITER: &str = "repro_script.py";

/// An adapter in Python, and its pins.
pub(super) struct PythonAdapter {
    /// The one of the [`MODULES`] that is run.
    pub file: &'static str,
    /// The text of its requirements file, which names the engine first.
    pub requirements: &'static str,
    /// A conda-forge package that goes into the environment's `server` folder.
    pub server: Option<&'static str>,
}

/// The Python of a virtual environment.
pub(super) fn interpreter_in(environment: &Path) -> PathBuf {
    environment.join(if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" })
}

/// The Python that the user means by a command, a path or an environment's folder.
pub(super) fn interpreter_at(given: &Path) -> Result<PathBuf> {
    if given.is_dir() {
        return std::path::absolute(interpreter_in(given)).on_path("find", given);
    }
    if given.components().count() == 1 {
        return Ok(given.to_owned());
    }
    // Following the link would leave a virtual environment.
    std::path::absolute(given).on_path("find", given)
}

impl PythonAdapter {
    /// The engine's own pinned package.
    pub fn pin(&self) -> &'static str {
        let first = self.requirements.lines().find(|line| !line.is_empty() && !line.starts_with('#'));
        self.server.or(first).unwrap_or_default()
    }

    /// Writes the modules into the folder, and gives the path of the one to run.
    pub fn unpack(&self, folder: &Path) -> Result<PathBuf> {
        write_files(MODULES, folder)?;
        Ok(folder.join(self.file))
    }

    /// Fails if a program that [`Self::install`] runs is missing or too old.
    pub fn check_installers(&self, python: &Path) -> Result<()> {
        if let Some(package) = self.server {
            find_conda(package)?;
        }
        let too_old = "import sys; sys.exit(sys.version_info < (3, 11) and 'The adapters need Python 3.11 or later: see --python.')";
        run(Command::new(python).args(["-c", too_old]))
    }

    /// Makes the folder a virtual environment of that Python, with the pinned packages.
    pub fn install(&self, python: &Path, environment: &Path) -> Result<()> {
        let requirements = environment.join("dat-requirements.txt");
        fs::write(&requirements, self.requirements).on_path("write", &requirements)?;
        run(Command::new(python).args(["-m", "venv"]).arg(environment))?;
        let pip = ["-m", "pip", "install", "--disable-pip-version-check", "--requirement"];
        run(Command::new(interpreter_in(environment)).args(pip).arg(&requirements))?;
        if let Some(package) = self.server {
            let server = environment.join("server");
            let verb = if server.join("conda-meta").exists() { "install" } else { "create" };
            let options = ["--yes", "--override-channels", "--channel", "conda-forge", package, "--prefix"];
            run(Command::new(find_conda(package)?).arg(verb).args(options).arg(server))?;
        }
        Ok(())
    }
}

fn find_conda(package: &str) -> Result<&'static str> {
    ["micromamba", "mamba", "conda"].into_iter().find(|program| is_on_path(program)).ok_or_else(|| {
        Error::program(format!(
            "{package} comes from conda-forge: put micromamba, mamba or conda on the PATH"
        ))
    })
}
