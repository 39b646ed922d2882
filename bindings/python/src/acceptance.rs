//! A suite's cases, and a Python object as the engine that answers them.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use delta_dat::Error;
use delta_dat::testing::{
    self, Acceptance, Answer, Engine, Evidence, Failure, Greeting, Request, Shortfall, Verdict,
};
use pyo3::prelude::*;
use pyo3::types::PyCapsule;
use serde_json::{Value as Json, json};

use crate::testing::Subject;
use crate::{call, named, rows};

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

    /// `ask(table, request)` gives `ok`, `error`, `unsupported` or `crash`, and a capsule of rows or else text.
    /// Returns the verdict, its reason, and the evidence that `shortfall` takes.
    fn run(&self, py: Python, greeting: &str, ask: Py<PyAny>) -> PyResult<(&'static str, String, String)> {
        let greeting = call(py, || {
            serde_json::from_str(greeting)
                .map_err(|cause| Error(format!("the engine is ill described: {cause}")))
        })?;
        let engine = PythonEngine { greeting, ask, raised: OnceLock::new() };
        let judged = call(py, || self.0.run_with_evidence(&engine));
        if let Some(exception) = engine.raised.into_inner() {
            return Err(exception);
        }
        let (verdict, evidence) = judged?;
        let (outcome, reason) = match verdict {
            Verdict::Passed => ("passed", String::new()),
            Verdict::Skipped(why) => ("skipped", why),
            Verdict::Tolerated(why) => ("tolerated", why),
            Verdict::Failed(why) => ("failed", why),
        };
        Ok((outcome, reason, json!(evidence).as_str().unwrap_or_default().to_owned()))
    }

    /// Why a run of cases that gave this evidence fails as a whole, if it does.
    #[staticmethod]
    fn shortfall(py: Python, evidence: Vec<String>) -> PyResult<Option<String>> {
        call(py, || {
            let evidence = evidence.iter().map(|name| named(name)).collect::<Result<Vec<Evidence>, _>>()?;
            Ok::<_, Error>(Shortfall::of_evidence(evidence).map(|shortfall| shortfall.to_string()))
        })
    }
}

fn with_op(request: &Request) -> Json {
    let mut fields = json!(request);
    fields["op"] = request.op().into();
    fields
}

struct PythonEngine {
    greeting: Greeting,
    ask: Py<PyAny>,
    /// What is no answer and no refusal, such as Ctrl-C, is raised again once the library has returned.
    raised: OnceLock<PyErr>,
}

impl Engine for PythonEngine {
    fn greeting(&self) -> &Greeting {
        &self.greeting
    }

    fn ask(&self, table: &Path, request: &Request) -> Result<Answer, Failure> {
        Python::attach(|py| self.reply(py, table, request)).unwrap_or_else(|error| {
            let _ = self.raised.set(error);
            Err(Failure::Crashed("an exception was raised".to_owned()))
        })
    }
}

impl PythonEngine {
    fn reply(&self, py: Python, table: &Path, request: &Request) -> PyResult<Result<Answer, Failure>> {
        let (status, content): (String, Bound<PyAny>) =
            self.ask.bind(py).call1((table, with_op(request).to_string()))?.extract()?;
        if let Ok(capsule) = content.cast::<PyCapsule>() {
            let stream = rows::take(capsule)?;
            // A lazy reader meets a damaged file only now, so its error is a refusal too.
            return Ok(py.detach(|| rows::read(stream)).map(Answer::Rows).map_err(Failure::from));
        }
        let text: String = content.extract()?;
        let answer = match (status.as_str(), request) {
            ("error", _) => return Ok(Err(Failure::Refused(text))),
            ("crash", _) => return Ok(Err(Failure::Crashed(text))),
            ("unsupported", _) => return Ok(Err(Failure::Unsupported(text))),
            (_, Request::Count(_)) => serde_json::from_str(&text).map(Answer::Count),
            (_, Request::Txn { .. }) => serde_json::from_str(&text).map(Answer::Txn),
            (_, Request::Domains { .. }) => serde_json::from_str(&text).map(Answer::Domains),
            _ => serde_json::from_str(&text).map(Answer::Snapshot),
        };
        Ok(answer.map_err(|cause| Failure::Crashed(format!("`{}` returned {text}: {cause}", request.op()))))
    }
}
