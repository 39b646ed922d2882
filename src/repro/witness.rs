//! Stands between the runner and an engine, and keeps what one check asked of the engine and what came back.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use arrow::datatypes::SchemaRef;
use serde_json::{Value as Json, json};

use crate::engine::adapter::request_line;
use crate::engine::{Answer, Engine, Failure, Greeting, Request, TableLocation};
use crate::error::{OnPath, Result};
use crate::runner::{ON_DAT, copy_tree};

/// The table in a bug report's folder.
pub(super) const TABLE_FOLDER: &str = "table";
/// The rows that a writer was given, in that folder.
pub(super) const INPUT_FILE: &str = "input.parquet";

/// An engine that is watched through one check.
pub(super) struct Witness<'a> {
    engine: &'a dyn Engine,
    /// The name of the check's step, if it is a writer's.
    step: &'a str,
    /// It gets the table as it was before the check, and a writer's rows.
    folder: &'a Path,
    state: Mutex<WitnessState>,
}

#[derive(Default)]
struct WitnessState {
    /// Whether the writes that come now are those of the check's step.
    is_at_step: bool,
    testimony: Option<Testimony>,
}

/// What a check asked, and how the engine replied.
pub(super) struct Testimony {
    /// The requests, as an adapter gets them. A reader's check ends with its first wrong answer, which is
    /// the only one that is kept.
    pub requests: Vec<Json>,
    pub last_request: Request,
    /// Where the engine found the table.
    pub root: PathBuf,
    pub has_catalog: bool,
    /// The reply to the last request. An answer with rows has their columns.
    pub reply: Result<Option<SchemaRef>, Failure>,
}

impl<'a> Witness<'a> {
    pub fn new(engine: &'a dyn Engine, check: &'a str, folder: &'a Path) -> Self {
        Self { engine, step: check.strip_suffix(ON_DAT).unwrap_or(check), folder, state: Mutex::default() }
    }

    /// It is `None` if the check was never put to the engine.
    pub fn into_testimony(self) -> Option<Testimony> {
        self.state().testimony.take()
    }

    fn state(&self) -> MutexGuard<'_, WitnessState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn keep_table(&self, root: &Path) -> Result<()> {
        let copy = self.folder.join(TABLE_FOLDER);
        if copy.exists() {
            fs::remove_dir_all(&copy).on_path("remove", &copy)?;
        }
        // A writer creates its table in an empty folder.
        if fs::read_dir(root).on_path("list", root)?.next().is_some() {
            copy_tree(root, &copy)?;
        }
        Ok(())
    }

    /// The request as JSON, with its input in the folder.
    fn keep_request(&self, table: &TableLocation, request: &Request) -> Result<Json> {
        let mut line = request_line(request, table, Path::new(""));
        if let Some(input) = line["input"].as_str() {
            let copy = self.folder.join(INPUT_FILE);
            fs::copy(input, &copy).on_path("write", &copy)?;
            line["input"] = json!(copy.to_string_lossy());
        }
        Ok(line)
    }
}

impl Engine for Witness<'_> {
    fn greeting(&self) -> &Greeting {
        self.engine.greeting()
    }

    fn ask(&self, table: &Path, request: &Request) -> Result<Answer, Failure> {
        self.ask_at(&TableLocation::local(table)?, request)
    }

    fn ask_at(&self, table: &TableLocation, request: &Request) -> Result<Answer, Failure> {
        let mut state = self.state();
        let is_write = matches!(request, Request::Write(_));
        let root = match table.local_path() {
            Some(root) if state.is_at_step || !is_write => root,
            _ => return self.engine.ask_at(table, request),
        };
        let mut requests = match state.testimony.take() {
            Some(earlier) if is_write => earlier.requests,
            _ => Vec::new(),
        };
        if requests.is_empty() {
            self.keep_table(root)?;
        }
        requests.push(self.keep_request(table, request)?);
        let answer = self.engine.ask_at(table, request).and_then(Answer::drained);
        let reply = match &answer {
            Ok(Answer::Rows(rows)) => Ok(Some(rows.schema.clone())),
            Ok(_) => Ok(None),
            Err(failure) => Err(failure.clone()),
        };
        state.testimony = Some(Testimony {
            requests,
            last_request: request.clone(),
            root: root.to_owned(),
            has_catalog: table.catalog().is_some(),
            reply,
        });
        answer
    }

    fn note_step(&self, name: &str) {
        let mut state = self.state();
        state.is_at_step = name == self.step;
        // A step may be performed again, and its last time is the one that is judged.
        if state.is_at_step {
            state.testimony = None;
        }
    }
}
