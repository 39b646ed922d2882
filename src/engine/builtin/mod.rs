//! The built-in engine: the `deltalake` crate, and the kernel that it is built on.

mod errors;
mod executor;
mod pushdown;
mod scan;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, LazyLock, mpsc};
use std::time::Duration;

use buoyant_kernel::history_manager::{self, HistoryCommitType};
use buoyant_kernel::table_changes::TableChanges;
use buoyant_kernel::{Snapshot, SnapshotRef};
use buoyant_kernel_engine::DefaultEngineBuilder;
use deltalake::logstore::object_store::local::LocalFileSystem;
use deltalake::{DeltaTable, DeltaTableBuilder};
use serde_json::json;
use tokio::runtime::Runtime;
use url::Url;

use self::errors::EngineResult;
use super::greeting::READER_OPS;
use super::{Answer, BUILT_IN, Engine, Failure, Greeting, Request, catching_panics, no_answer_within};
use crate::protocol::{features, time};
use crate::suite::format::Query;

/// The kernel needs a catalog for the one, and its default engine says that it lacks the other.
const UNCLAIMED: [&features::Feature; 2] = [&features::CATALOG_MANAGED, &features::VARIANT_SHREDDING];

type Kernel = Arc<dyn buoyant_kernel::Engine>;

/// Snapshots and `txn` come from `deltalake`. It has no query engine here, so rows, the change feed, domains
/// and times come from its kernel, which only skips files: dat's own expressions then filter the rows.
pub struct Deltalake {
    greeting: Greeting,
    timeout: Duration,
}

impl Deltalake {
    /// The engine, with this limit on each request.
    pub fn with_timeout(timeout: Duration) -> Self {
        let features =
            features::ALL.into_iter().filter(|feature| feature.for_readers && !UNCLAIMED.contains(feature));
        let greeting = Greeting {
            name: BUILT_IN.to_owned(),
            version: deltalake::crate_version().to_owned(),
            ops: READER_OPS.map(str::to_owned).into(),
            features: features.map(|feature| feature.name.to_owned()).collect(),
            ..Greeting::default()
        };
        Self { greeting, timeout }
    }
}

impl Default for Deltalake {
    fn default() -> Self {
        Self::with_timeout(Duration::from_secs(60))
    }
}

impl Engine for Deltalake {
    fn greeting(&self) -> &Greeting {
        &self.greeting
    }

    /// Each request has a thread of its own, which is left behind if it hangs.
    fn ask(&self, table: &Path, request: &Request) -> Result<Answer, Failure> {
        let (table, request) = (table.to_owned(), request.clone());
        let (sender, receiver) = mpsc::channel();
        let thread = std::thread::Builder::new().name(BUILT_IN.to_owned()).stack_size(STACK_BYTES);
        let started = thread.spawn(move || {
            let answer = catching_panics(|| KernelTable::at(&table)?.serve(&request));
            // Nobody waits for an answer that comes too late.
            let _ = sender.send(answer);
        });
        started.map_err(|cause| Failure::Crashed(format!("cannot start a thread: {cause}")))?;
        receiver
            .recv_timeout(self.timeout)
            .unwrap_or_else(|_| Err(Failure::TimedOut(no_answer_within(self.timeout))))
    }

    fn is_read_only(&self) -> bool {
        true
    }
}

/// Room for deeply nested schemas: a stack overflow cannot be caught.
const STACK_BYTES: usize = 16 << 20;

/// A table, and all that the kernel needs to read it.
struct KernelTable {
    url: Url,
    kernel: Kernel,
    runtime: &'static Runtime,
}

impl KernelTable {
    fn at(folder: &Path) -> Result<Self, Failure> {
        static RUNTIME: LazyLock<std::io::Result<Runtime>> = LazyLock::new(|| {
            let mut builder = tokio::runtime::Builder::new_multi_thread();
            builder.thread_name(BUILT_IN).thread_stack_size(STACK_BYTES).enable_all().build()
        });
        let runtime =
            RUNTIME.as_ref().map_err(|cause| Failure::Crashed(format!("cannot start tokio: {cause}")))?;
        let url = Url::from_directory_path(std::path::absolute(folder)?)
            .map_err(|()| Failure::Crashed(format!("{} has no URL", folder.display())))?;
        let executor = Arc::new(executor::SameThread(runtime.handle().clone()));
        let kernel =
            DefaultEngineBuilder::new(Arc::new(LocalFileSystem::new())).with_task_executor(executor).build();
        Ok(Self { url, kernel: Arc::new(kernel), runtime })
    }

    fn serve(&self, request: &Request) -> Result<Answer, Failure> {
        Ok(match request {
            Request::Read(query) | Request::RowTracking(query) => {
                Answer::Rows(scan::rows(self.snapshot(query)?, query, &self.kernel)?)
            }
            Request::Count(query) => {
                let rows = scan::rows(self.snapshot(query)?, query, &self.kernel)?;
                Answer::Count(rows.batches.iter().map(|batch| batch.num_rows() as u64).sum())
            }
            Request::Cdf(query) => Answer::Rows(scan::changes(self.changes(query)?, query, &self.kernel)?),
            Request::Snapshot(query) => {
                let table = self.load(query)?;
                let state = table.snapshot().or_refuse()?;
                let (protocol, metadata) = (state.protocol(), state.metadata());
                let shown = json!({"version": state.version(), "protocol": protocol, "metadata": metadata});
                Answer::Snapshot(serde_json::from_value(shown)?)
            }
            Request::Txn { query, app_id } => {
                let table = self.load(query)?;
                let (state, log) = (table.snapshot().or_refuse()?, table.log_store());
                Answer::Txn(self.runtime.block_on(state.transaction_version(&*log, app_id)).or_refuse()?)
            }
            Request::Domains { query, domains } => {
                let snapshot = self.snapshot(query)?;
                let mut configurations = BTreeMap::new();
                for name in domains {
                    let found = snapshot.get_domain_metadata_internal(name, &*self.kernel).or_refuse()?;
                    configurations.insert(name.clone(), found);
                }
                Answer::Domains(configurations)
            }
            Request::Write { .. } => {
                return Err(Failure::Unsupported("the built-in engine only reads".to_owned()));
            }
        })
    }

    fn latest(&self) -> Result<SnapshotRef, Failure> {
        Snapshot::builder_for(&self.url).build(&*self.kernel).or_refuse()
    }

    /// The version that a query names, itself or by a time. `None` is the latest.
    fn version(&self, version: Option<u64>, time: Option<&String>) -> Result<Option<u64>, Failure> {
        let Some(time) = time else { return Ok(version) };
        let (latest, kind) = (self.latest()?, HistoryCommitType::Published);
        let commit = history_manager::latest_version_as_of(&latest, &*self.kernel, millis(time)?, kind);
        Ok(Some(commit.or_refuse()?.version))
    }

    fn snapshot(&self, query: &Query) -> Result<SnapshotRef, Failure> {
        match self.version(query.version, query.timestamp.as_ref())? {
            Some(version) => {
                Snapshot::builder_for(&self.url).at_version(version).build(&*self.kernel).or_refuse()
            }
            None => self.latest(),
        }
    }

    fn load(&self, query: &Query) -> Result<DeltaTable, Failure> {
        let mut builder = DeltaTableBuilder::from_url(self.url.clone())?;
        if let Some(version) = self.version(query.version, query.timestamp.as_ref())? {
            builder = builder.with_version(version);
        }
        self.runtime.block_on(builder.load()).or_refuse()
    }

    fn changes(&self, query: &Query) -> Result<TableChanges, Failure> {
        let start = match &query.start_timestamp {
            Some(time) => {
                let (latest, kind) = (self.latest()?, HistoryCommitType::Published);
                let commit =
                    history_manager::first_version_after(&latest, &*self.kernel, millis(time)?, kind);
                commit.or_refuse()?.version
            }
            None => query.start_version.unwrap_or(0),
        };
        let end = self.version(query.end_version, query.end_timestamp.as_ref())?;
        TableChanges::try_new(self.url.clone(), &*self.kernel, start, end).or_refuse()
    }
}

fn millis(text: &str) -> Result<i64, Failure> {
    let time =
        time::parse_timestamp(text).ok_or_else(|| Failure::Unsupported(format!("`{text}` is not a time")))?;
    Ok(time.instant().div_euclid(1000))
}
