//! `delta_dat._native`: the library's calls, for the typed package around it. Records cross as JSON.

mod acceptance;
mod engine;
mod rows;
mod testing;
mod validation;

use std::ffi::OsString;
use std::fmt::Display;
use std::path::PathBuf;

use delta_dat::testing::TestError;
use delta_dat::{BuildOptions, Diagnostic, Error, ErrorKind};
use include_dir::{Dir, include_dir};
use pyo3::prelude::*;
use serde_json::{Value as Json, json};

/// The specs of the standard suite.
static STANDARD: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../specs");
// Cargo sees a change to an embedded file, but not a new file. The manifest lists them all.
const _: &[u8] = include_bytes!("../../../out/manifest.json");

/// Runs work without holding the interpreter, and raises its error as the package's own exception.
fn call<T: Send, E: Into<TestError> + Send>(
    py: Python,
    work: impl FnOnce() -> Result<T, E> + Send,
) -> PyResult<T> {
    match py.detach(work) {
        Ok(value) => Ok(value),
        Err(error) => Err(exception_for(py, &error.into())?),
    }
}

fn exception_for(py: Python, error: &TestError) -> PyResult<PyErr> {
    let class = match error {
        TestError::Mismatch(_) => "MismatchError",
        TestError::Invalid(_) => "InvalidError",
        _ => "DatError",
    };
    let class = py.import("delta_dat._diagnostics")?.getattr(class)?;
    let arguments = (error.to_string(), describe(error.diagnostics()).to_string());
    Ok(PyErr::from_value(class.call_method1("from_native", arguments)?))
}

/// The diagnostics as JSON, each with the text that the command would print for it.
fn describe(diagnostics: &[Diagnostic]) -> Json {
    let mut records = Vec::new();
    for diagnostic in diagnostics {
        let mut fields = json!(diagnostic);
        fields["text"] = diagnostic.to_string().into();
        records.push(fields);
    }
    records.into()
}

fn usage_error(cause: impl Display) -> Error {
    Error::new(ErrorKind::Usage, cause.to_string())
}

/// A value of one of the library's enums, by its name in JSON.
fn named<T: serde::de::DeserializeOwned>(name: &str) -> Result<T, Error> {
    serde_json::from_value(name.into()).map_err(usage_error)
}

/// A catalog's answer from its JSON, if one is given.
fn catalog_answer(json: Option<&str>) -> Result<Option<delta_dat::CatalogAnswer>, Error> {
    let answer = json.map(serde_json::from_str).transpose();
    answer.map_err(|cause| usage_error(format_args!("the catalog's answer is malformed: {cause}")))
}

/// Runs the `dat` command, and returns its exit code.
#[pyfunction]
fn run(py: Python, arguments: Vec<OsString>) -> u8 {
    py.detach(|| delta_dat::cli::run(arguments, &STANDARD))
}

/// Builds the specs at the paths, or without any the standard suite. Returns the counts as JSON.
#[pyfunction]
fn build(py: Python, paths: Option<Vec<PathBuf>>, out: PathBuf, only: Vec<String>) -> PyResult<String> {
    let mut options = match paths {
        Some(paths) => BuildOptions::new(paths, &out),
        None => BuildOptions::embedded(&STANDARD, &out),
    };
    options.only = only;
    let summary = call(py, || delta_dat::build(&options)?.into_result())?;
    let counts = json!({
        "built": summary.built,
        "unchanged": summary.unchanged,
        "removed": summary.removed,
        "checks": summary.checks,
    });
    Ok(counts.to_string())
}

#[pymodule(name = "_native")]
mod native {
    #[pymodule_export]
    use super::acceptance::{Case, cases};
    #[pymodule_export]
    use super::testing::{Subject, Table};
    #[pymodule_export]
    use super::validation::{check_shard, merge_shards, plan_shards, validate};
    #[pymodule_export]
    use super::{build, run};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// The code that `delta_dat.Engine` shares with the adapters. `_contract.py` runs it.
    #[pymodule_export]
    const CONTRACT_SOURCE: &str = include_str!("../../../adapters/dat_contract.py");
}
