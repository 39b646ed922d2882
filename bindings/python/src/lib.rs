//! `delta_dat._native`: the library's calls, for the typed package around it. Records cross as JSON.

mod acceptance;
mod engine;
mod rows;
mod testing;

use std::ffi::OsString;
use std::path::PathBuf;

use delta_dat::testing::TestError;
use delta_dat::{BuildOptions, Diagnostic, Error, Severity, ValidateOptions};
use include_dir::{Dir, include_dir};
use pyo3::prelude::*;
use serde_json::{Value as Json, json};

static STANDARD: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../specs");
// Cargo sees a change to an embedded file, but not a new file. The manifest lists them all.
const _: &[u8] = include_bytes!("../../../out/manifest.json");

/// Runs work without holding the interpreter, and raises its error as the package's own exception.
fn call<T: Send, E: Into<TestError> + Send>(
    py: Python,
    work: impl FnOnce() -> Result<T, E> + Send,
) -> PyResult<T> {
    py.detach(work).or_else(|error| {
        let error = error.into();
        let class = match error {
            TestError::Mismatch(_) => "MismatchError",
            TestError::Invalid(_) => "InvalidError",
            TestError::Other(_) => "DatError",
        };
        let class = py.import("delta_dat._diagnostics")?.getattr(class)?;
        let details = (error.to_string(), describe(error.diagnostics()).to_string());
        Err(PyErr::from_value(class.call_method1("from_native", details)?))
    })
}

fn describe(diagnostics: &[Diagnostic]) -> Json {
    let with_text = |diagnostic: &Diagnostic| {
        let mut fields = json!(diagnostic);
        fields["text"] = diagnostic.to_string().into();
        fields
    };
    diagnostics.iter().map(with_text).collect()
}

/// A value of one of the library's enums, by its name in JSON.
fn named<T: serde::de::DeserializeOwned>(name: &str) -> Result<T, Error> {
    serde_json::from_value(name.into()).map_err(|cause| Error(cause.to_string()))
}

#[pyfunction]
fn run(py: Python, arguments: Vec<OsString>) -> u8 {
    py.detach(|| delta_dat::cli::run(arguments, &STANDARD))
}

/// No paths stands for the standard suite.
#[pyfunction]
fn build(py: Python, paths: Option<Vec<PathBuf>>, out: PathBuf, only: Vec<String>) -> PyResult<[usize; 4]> {
    let specs =
        paths.map_or_else(|| BuildOptions::embedded(&STANDARD, &out), |paths| BuildOptions::new(paths, &out));
    let summary = call(py, || delta_dat::build(&BuildOptions { only, ..specs })?.into_result())?;
    Ok([summary.built, summary.unchanged, summary.removed, summary.checks])
}

#[pyfunction]
fn validate(
    py: Python,
    table: PathBuf,
    at_version: Option<u64>,
    log_only: bool,
    follow_outside: bool,
    levels: Vec<(String, String, String)>,
) -> PyResult<String> {
    let report = call(py, || {
        let mut options =
            ValidateOptions { log_only, at_version, follow_outside, ..ValidateOptions::default() };
        for (code, lowest, highest) in &levels {
            options.levels.set(code.parse().map_err(Error)?, named::<Severity>(lowest)?, named(highest)?)?;
        }
        delta_dat::validate(table, &options)
    })?;
    let omitted: u64 = report.omitted.iter().map(|omitted| omitted.count).sum();
    let diagnostics = describe(&report.diagnostics);
    Ok(json!({"verdict": report.verdict, "version": report.version, "diagnostics": diagnostics, "omitted": omitted}).to_string())
}

#[pymodule(name = "_native")]
mod native {
    #[pymodule_export]
    use super::acceptance::{Case, cases};
    #[pymodule_export]
    use super::testing::{Subject, Table};
    #[pymodule_export]
    use super::{build, run, validate};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// The code that `delta_dat.Engine` shares with the adapters. `_contract.py` runs it.
    #[pymodule_export]
    const CONTRACT_SOURCE: &str = include_str!("../../../adapters/dat_contract.py");
}
