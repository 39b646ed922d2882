//! Puts checks to an engine through dat's object store, and measures what its reads ask of the store.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::run::in_parallel;
use super::visit::{TableVisit, prepare};
use super::{CheckResult, Outcome, ReadTraffic, ReaderPlan};
use crate::engine::catalog::STATIC_CATALOG;
use crate::engine::{Answer, Engine, Failure, Greeting, Request, TableCatalog, TableLocation};
use crate::error::{Error, Result};
use crate::store::{Mount, ObjectStore, ServedRequest, StoreMethod};
use crate::suite::format::{Check, CheckKind};

pub(super) const ABSOLUTE_PATHS: &str = "its log names local files by absolute paths, which no store serves";
/// An engine that Unity Catalog sends to an `s3://` location might turn to AWS.
const NO_ENDPOINT: &str =
    "Unity Catalog's credentials name no endpoint, so dat serves only local tables through it";

/// An engine that is handed local folders, and reaches each through the store. The folder is served only while
/// a request lasts.
pub struct ThroughStore<'a> {
    engine: &'a dyn Engine,
    /// The engine's own, with a `static` catalog first if it has one.
    greeting: Greeting,
    store: &'a ObjectStore,
    /// A table keeps its prefix from one write to the next, as it keeps its folder.
    prefixes_of_writes: Mutex<HashMap<PathBuf, String>>,
    latest_requests: Arc<Mutex<Vec<ServedRequest>>>,
}

/// A table that is served until this is dropped, when its requests become the latest.
struct ServedTable {
    mount: Mount,
    latest_requests: Arc<Mutex<Vec<ServedRequest>>>,
}

impl Drop for ServedTable {
    fn drop(&mut self) {
        *self.latest_requests.lock().unwrap_or_else(PoisonError::into_inner) = self.mount.take_requests();
    }
}

impl<'a> ThroughStore<'a> {
    /// The engine must be able to use S3.
    pub fn new(engine: &'a dyn Engine, store: &'a ObjectStore) -> Self {
        let mut greeting = engine.greeting().clone();
        greeting.catalogs.sort_by_key(|catalog| catalog != STATIC_CATALOG);
        Self {
            engine,
            greeting,
            store,
            prefixes_of_writes: Mutex::default(),
            latest_requests: Arc::default(),
        }
    }

    /// Each read gets a new prefix, so that no cache of the engine hides what it fetches.
    fn prefix_for(&self, folder: &Path, request: &Request) -> String {
        let fresh = self.store.new_prefix("table");
        if !matches!(request, Request::Write(_)) {
            return fresh;
        }
        let mut prefixes = self.prefixes_of_writes.lock().unwrap_or_else(PoisonError::into_inner);
        prefixes.entry(folder.to_owned()).or_insert(fresh).clone()
    }

    /// What the store served for the latest request that the engine was asked.
    fn take_requests(&self) -> Vec<ServedRequest> {
        std::mem::take(&mut self.latest_requests.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

impl Engine for ThroughStore<'_> {
    fn greeting(&self) -> &Greeting {
        &self.greeting
    }

    fn ask(&self, table: &Path, request: &Request) -> Result<Answer, Failure> {
        self.ask_at(&TableLocation::local(table)?, request)
    }

    fn ask_at(&self, location: &TableLocation, request: &Request) -> Result<Answer, Failure> {
        let table =
            location.local_path().ok_or_else(|| Error::internal("only a local table can be served"))?;
        if let Some(TableCatalog::Unity(_)) = location.catalog() {
            return Err(Failure::Unsupported(NO_ENDPOINT.to_owned()));
        }
        let prefix = self.prefix_for(table, request);
        let mount = if self.is_read_only() {
            self.store.mount_read_only_at(&prefix, table)?
        } else {
            self.store.mount_at(&prefix, table)?
        };
        let on_store = mount.location().with_catalog(location.catalog().cloned());
        let served = ServedTable { mount, latest_requests: self.latest_requests.clone() };
        Ok(self.engine.ask_at(&on_store, request)?.holding(served))
    }

    fn is_read_only(&self) -> bool {
        self.engine.is_read_only()
    }
}

impl ReaderPlan {
    /// As [`Self::run`], through the store. Each read that gave the right rows has its traffic.
    pub fn run_on_store(
        &self,
        engine: &dyn Engine,
        store: &ObjectStore,
        jobs: usize,
        progress: &(dyn Fn() + Sync),
    ) -> Result<Vec<CheckResult>> {
        let scratch = prepare(engine, self.tables())?;
        in_parallel(&self.tables, jobs, |(table, cases)| {
            let engine = ThroughStore::new(engine, store);
            let mut visit = TableVisit::new(table, &engine, scratch.as_ref())?;
            if table.info.absolute_root.is_some() {
                visit.reason_to_skip = Some(ABSOLUTE_PATHS.to_owned());
            }
            let mut results = Vec::new();
            for case in cases {
                let mut result = visit.run(case)?;
                if let Some(check) = table.checks.get(&case.name)
                    && check.kind == CheckKind::Read
                    && result.outcome == Outcome::Pass
                    && !result.facts.refused
                {
                    result.facts.traffic = Some(traffic_of(check, &engine.take_requests()));
                }
                results.push(result);
            }
            progress();
            Ok(results)
        })
    }
}

/// A file counts as fetched if any of its bytes were, even the footer alone. A `HEAD` fetches none.
fn traffic_of(check: &Check, requests: &[ServedRequest]) -> ReadTraffic {
    let mut fetched = HashSet::new();
    for served in requests {
        if served.request.method == StoreMethod::Get && (200..300).contains(&served.status) {
            fetched.extend(&served.request.keys);
        }
    }
    ReadTraffic {
        reads: 1,
        requests: requests.len(),
        skippable_files: check.skippable_files.len(),
        skipped_files: check.skippable_files.iter().filter(|path| !fetched.contains(path)).count(),
    }
}
