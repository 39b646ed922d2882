//! Tries an engine's claim to reach tables on S3, on dat's own store.

use super::state::TableState;
use super::{Checkup, Elsewhere, Observation};
use crate::engine::{Engine, EngineOp, Request, WriteRequest};
use crate::error::Result;
use crate::runner::Outcome;
use crate::runner::guarded_table::copy_tree;
use crate::store::ObjectStore;

const READING: &str = "s3_read";
const APPENDING: &str = "s3_append";

/// The table `plain` after an append of [`Checkup::four_rows`].
const APPENDED: TableState = TableState { version: 2, rows: 7, app_version: Some(7) };

impl Checkup {
    /// Reads a table in the store and appends to it, as far as the engine declares those operations.
    pub fn try_store(&self, engine: &dyn Engine) -> Result<Vec<Observation>> {
        let folder = self.scratch.folder()?;
        let root = folder.path().join("table");
        copy_tree(&self.table("plain")?.delta(), &root)?;
        let store = ObjectStore::start()?;
        let mount = store.mount("plain", &root)?;
        let location = mount.location();

        let mut observations = Vec::new();
        if engine.greeting().serves(EngineOp::Read) {
            let result = self.latest_read_of("plain")?.run(&Elsewhere { engine, location: &location })?;
            observations.push(Observation::of_result(READING, &result));
        }
        if engine.greeting().serves(EngineOp::Append) {
            let request = Request::Write(WriteRequest::Append {
                by_name: false,
                merge_schema: false,
                input: self.four_rows()?,
            });
            observations.push(APPENDED.expect_after(APPENDING, engine, &location, &root, &request));
        }
        if observations.is_empty() {
            observations.push(Observation::new(READING, Outcome::Skipped, "this needs `read` or `append`"));
        } else if observations.iter().all(|observation| observation.outcome == Outcome::Unsupported) {
            let explanation = "it declares the store `s3`, but can be asked nothing there";
            observations.push(Observation::new("stores", Outcome::Wrong, explanation));
        }
        Ok(observations)
    }
}
