//! A suite's cases, for a Python engine to answer.

use std::path::PathBuf;

use delta_dat::Error;
use delta_dat::testing::{self, Acceptance, Verdict};
use pyo3::prelude::*;
use serde_json::{Value as Json, json};

use crate::engine::{self, with_op};
use crate::testing::Subject;
use crate::{call, named};

#[pyfunction]
pub fn cases(
    py: Python,
    suite: PathBuf,
    only: Vec<String>,
    level: &str,
    known_failures: Option<PathBuf>,
) -> PyResult<Vec<Case>> {
    call(py, || {
        let acceptance = Acceptance::open(suite)?.only(only).level(named(level)?);
        let acceptance = known_failures.into_iter().fold(acceptance, Acceptance::known_failures);
        Ok::<_, Error>(acceptance.cases()?.into_iter().map(Case).collect())
    })
}

#[pyclass(frozen, module = "delta_dat._native")]
pub struct Case(testing::Case);

#[pymethods]
impl Case {
    fn describe(&self) -> String {
        let (check, table) = (self.0.check(), self.0.check().table());
        let fields = json!({
            "table": table.name(),
            "name": check.name(),
            "level": check.level(),
            "tags": table.info.tags,
            "features": table.info.reader_features,
            "must_refuse": check.must_refuse(),
            "may_refuse": check.may_refuse(),
            "requests": check.requests().map(with_op).collect::<Json>(),
        });
        fields.to_string()
    }

    fn path(&self) -> PathBuf {
        self.0.check().table().delta()
    }

    fn expected_rows(&self, py: Python) -> PyResult<Option<Subject>> {
        let subject = |rows: delta_dat::Rows| testing::Subject::batches(&rows.into()).map(Subject);
        call(py, || self.0.check().expected_rows()?.map(subject).transpose())
    }

    /// Puts the case to the engine; see [`engine::run_with`].
    fn run(&self, py: Python, greeting: &str, ask: Py<PyAny>) -> PyResult<(&'static str, String)> {
        let verdict = engine::run_with(py, greeting, ask, |engine| self.0.run(engine));
        Ok(match verdict? {
            Verdict::Passed => ("passed", String::new()),
            Verdict::Skipped(why) => ("skipped", why),
            Verdict::Tolerated(why) => ("tolerated", why),
            Verdict::Failed(why) => ("failed", why),
        })
    }
}
