//! A test's table, and the subject of an expectation.

use std::ops::Bound::{Included, Unbounded};
use std::path::PathBuf;
use std::time::SystemTime;

use delta_dat::testing::{self, Matcher, TestTable, matchers};
use pyo3::prelude::*;
use pyo3::types::PyCapsule;

use crate::{call, catalog_answer, rows, usage_error};

/// The rows that words stand for in a text.
type Frames = Vec<(String, Py<Subject>)>;

fn borrowed(frames: &Frames) -> Vec<(&str, &testing::Subject)> {
    frames.iter().map(|(word, frame)| (word.as_str(), &frame.get().0)).collect()
}

/// A [`TestTable`] that starts empty. `_table.py` wraps it.
#[pyclass(module = "delta_dat._native")]
pub struct Table(TestTable);

#[pymethods]
impl Table {
    #[staticmethod]
    fn from_yaml(py: Python, spec: &str, frames: Frames) -> PyResult<Self> {
        call(py, || TestTable::stepwise_with_frames(spec, &borrowed(&frames))).map(Self)
    }

    #[staticmethod]
    fn from_file(py: Python, path: PathBuf) -> PyResult<Self> {
        call(py, || TestTable::stepwise_from_file(path)).map(Self)
    }

    fn path(&self) -> PathBuf {
        self.0.path().to_owned()
    }

    fn version(&self) -> Option<u64> {
        self.0.version()
    }

    fn last_version(&self) -> u64 {
        self.0.last_version()
    }

    fn time(&self) -> Option<SystemTime> {
        self.0.time()
    }

    /// The catalog's answer as JSON, which is null for a table without a catalog.
    fn catalog(&self) -> String {
        serde_json::json!(self.0.catalog()).to_string()
    }

    fn advance_to(&mut self, py: Python, version: u64) -> PyResult<()> {
        call(py, || self.0.advance_to(version))
    }
}

/// The rows, or the table, that an expectation is about. `_expect.py` wraps it.
#[pyclass(frozen, module = "delta_dat._native")]
pub struct Subject(pub testing::Subject);

#[pymethods]
impl Subject {
    #[staticmethod]
    fn of_table(py: Python, root: PathBuf, version: Option<u64>, catalog: Option<&str>) -> PyResult<Self> {
        let answer = call(py, || catalog_answer(catalog))?;
        call(py, || testing::Subject::table_in_catalog(root, answer.as_ref(), version)).map(Self)
    }

    #[staticmethod]
    fn of_stream(py: Python, capsule: &Bound<PyCapsule>) -> PyResult<Self> {
        let stream = rows::take(capsule)?;
        call(py, || {
            let rows = rows::read(stream)
                .map_err(|cause| usage_error(format_args!("cannot read the rows: {cause}")))?;
            testing::Subject::batches(&rows).map(Self)
        })
    }

    /// Each column's name, and its type as a spec writes it.
    fn columns(&self) -> Vec<(String, String)> {
        let mut columns = Vec::new();
        for field in &self.0.rows().schema.fields {
            let not_null = if field.nullable { "" } else { " not null" };
            columns.push((field.name.clone(), format!("{}{not_null}", field.data_type)));
        }
        columns
    }

    /// The rows as a capsule for `__arrow_c_stream__`.
    fn stream<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyCapsule>> {
        rows::give(py, self.0.rows().clone().into())
    }

    /// Raises unless all of a whole `expect`, given in YAML, holds.
    fn check(&self, py: Python, text: &str, frames: Frames) -> PyResult<()> {
        call(py, || matchers::with_frames(text, &borrowed(&frames)).check(&self.0))
    }

    fn check_same_rows(
        &self,
        py: Python,
        other: &Self,
        columns: Option<Vec<String>>,
        tolerance: Option<f64>,
        relative_tolerance: Option<f64>,
    ) -> PyResult<()> {
        let mut matcher = matchers::same_rows_as(other.0.clone());
        if let Some(names) = columns {
            matcher = matcher.columns(names);
        }
        if let Some(amount) = tolerance {
            matcher = matcher.tolerance(amount);
        }
        if let Some(share) = relative_tolerance {
            matcher = matcher.relative_tolerance(share);
        }
        call(py, || matcher.check(&self.0))
    }

    /// The table's change feed, as rows.
    fn changes(&self, py: Python, first: u64, last: Option<u64>) -> PyResult<Self> {
        let versions = (Included(first), last.map_or(Unbounded, Included));
        call(py, || self.0.changes(versions)).map(Self)
    }

    fn check_valid(&self, py: Python) -> PyResult<()> {
        call(py, || matchers::valid().check(&self.0))
    }
}
