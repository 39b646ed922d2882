//! One table as `deltalake` and its kernel see it, and the answer to each request on it.

use std::collections::BTreeMap;
use std::num::NonZero;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use buoyant_kernel::history_manager::{self, HistoryCommitType};
use buoyant_kernel::table_changes::TableChanges;
use buoyant_kernel::{FileMeta, LogPath, Snapshot, SnapshotRef};
use buoyant_kernel_engine::DefaultEngineBuilder;
use deltalake::logstore::{StorageConfig, default_logstore};
use deltalake::{DeltaTable, DeltaTableBuilder};
use object_store::ObjectStore;
use object_store::path::Path;
use object_store::prefix::PrefixStore;
use serde_json::json;
use url::Url;

use super::errors::EngineResult;
use super::executor::SameThread;
use super::runtime::LentRuntime;
use super::storage::TableStorage;
use super::worker::Served;
use super::{KernelEngine, scan};
use crate::engine::{Answer, Failure, Request};
use crate::protocol::catalog::CatalogAnswer;
use crate::protocol::time;
use crate::suite::format::Query;

/// The kernel would read a thousand log files at once, and each takes about 2 MB while it is read.
const FILES_AT_ONCE: NonZero<usize> = NonZero::new(16).unwrap();

/// A table, and all that the kernel needs to read it. It serves one request, or all those of one handle.
pub(super) struct KernelTable {
    url: Url,
    client: Arc<dyn ObjectStore>,
    kernel: KernelEngine,
    runtime: LentRuntime,
    catalog: Option<CatalogAnswer>,
    /// The latest snapshot that the kernel has made. The next is built on it.
    last_snapshot: Mutex<Option<SnapshotRef>>,
    /// The same for `deltalake`.
    last_table: Mutex<Option<DeltaTable>>,
}

impl KernelTable {
    /// Prepares to read the table, and reads nothing yet.
    pub fn new(
        TableStorage { url, client }: TableStorage,
        catalog: Option<CatalogAnswer>,
    ) -> Result<Self, Failure> {
        let runtime = LentRuntime::take()?;
        let executor = Arc::new(SameThread(runtime.handle().clone()));
        let kernel = DefaultEngineBuilder::new(client.clone()).with_buffer_size(FILES_AT_ONCE);
        let kernel = Arc::new(kernel.with_task_executor(executor).build());
        Ok(Self {
            url,
            client,
            kernel,
            runtime,
            catalog,
            last_snapshot: Mutex::default(),
            last_table: Mutex::default(),
        })
    }

    /// Answers a request, or starts the scan that will.
    pub fn serve(&self, request: &Request) -> Result<Served, Failure> {
        match request {
            Request::Read(query) | Request::RowTracking(query) => {
                scan::rows(self.snapshot(query)?, query, &self.kernel).map(Served::Scan)
            }
            Request::Cdf(query) => scan::changes(self.changes(query)?, query, &self.kernel).map(Served::Scan),
            Request::Count(query) => self.count(query).map(Served::Whole),
            Request::Snapshot(query) => self.protocol_and_metadata(query).map(Served::Whole),
            Request::Txn { query, app_id } => self.transaction(query, app_id).map(Served::Whole),
            Request::Domains { query, domains } => self.domains(query, domains).map(Served::Whole),
            Request::Write(_) => Err(Failure::Unsupported("the built-in engine only reads".to_owned())),
            Request::Open => self.latest().map(|_| Served::Whole(Answer::Done)),
            Request::Close => Ok(Served::Whole(Answer::Done)),
        }
    }

    fn count(&self, query: &Query) -> Result<Answer, Failure> {
        let mut count = 0;
        for batch in scan::rows(self.snapshot(query)?, query, &self.kernel)?.batches {
            count += batch?.num_rows() as u64;
        }
        Ok(Answer::Count(count))
    }

    fn protocol_and_metadata(&self, query: &Query) -> Result<Answer, Failure> {
        let shown = if self.catalog.is_some() {
            let snapshot = self.snapshot(query)?;
            let state = snapshot.table_configuration();
            json!({"version": snapshot.version(), "protocol": state.protocol(), "metadata": state.metadata()})
        } else {
            let table = self.load(query)?;
            let state = table.snapshot().or_refuse()?;
            json!({"version": state.version(), "protocol": state.protocol(), "metadata": state.metadata()})
        };
        Ok(Answer::Snapshot(serde_json::from_value(shown)?))
    }

    fn transaction(&self, query: &Query, app_id: &str) -> Result<Answer, Failure> {
        if self.catalog.is_some() {
            return Ok(Answer::Txn(
                self.snapshot(query)?.get_app_id_version(app_id, &*self.kernel).or_refuse()?,
            ));
        }
        let table = self.load(query)?;
        let state = table.snapshot().or_refuse()?;
        let log = table.log_store();
        let version = self.runtime.block_on(state.transaction_version(&*log, app_id)).or_refuse()?;
        Ok(Answer::Txn(version))
    }

    fn domains(&self, query: &Query, names: &[String]) -> Result<Answer, Failure> {
        let snapshot = self.snapshot(query)?;
        let mut configurations = BTreeMap::new();
        for name in names {
            let configuration = snapshot.get_domain_metadata_internal(name, &*self.kernel).or_refuse()?;
            configurations.insert(name.clone(), configuration);
        }
        Ok(Answer::Domains(configurations))
    }

    /// The snapshot of a version, or of the latest, that the kernel makes from a catalog's answer.
    fn snapshot_in_catalog(
        &self,
        answer: &CatalogAnswer,
        version: Option<u64>,
    ) -> Result<SnapshotRef, Failure> {
        let mut log_tail = Vec::new();
        for commit in &answer.log_tail {
            let location = self.url.join(&commit.path)?;
            let file = FileMeta { location, last_modified: commit.modification_time, size: commit.size };
            log_tail.push(LogPath::try_new(file).or_refuse()?);
        }
        let mut builder = Snapshot::builder_for(&self.url)
            .with_log_tail(log_tail)
            .with_max_catalog_version(answer.max_version);
        if let Some(version) = version {
            builder = builder.at_version(version);
        }
        builder.build(&*self.kernel).or_refuse()
    }

    fn latest(&self) -> Result<SnapshotRef, Failure> {
        if let Some(answer) = &self.catalog {
            return self.snapshot_in_catalog(answer, None);
        }
        let last = locked(&self.last_snapshot).clone();
        let builder = match last {
            Some(last) => Snapshot::builder_from(last),
            None => Snapshot::builder_for(&self.url),
        };
        let latest = builder.build(&*self.kernel).or_refuse()?;
        *locked(&self.last_snapshot) = Some(latest.clone());
        Ok(latest)
    }

    /// The version that a query names, itself or by a time. `None` is the latest.
    fn version(&self, version: Option<u64>, time: Option<&str>) -> Result<Option<u64>, Failure> {
        let Some(time) = time else { return Ok(version) };
        let latest = self.latest()?;
        let kind = HistoryCommitType::Published;
        let commit = history_manager::latest_version_as_of(&latest, &*self.kernel, millis(time)?, kind);
        Ok(Some(commit.or_refuse()?.version))
    }

    /// The first version of the change feed that a query asks for.
    fn start_version(&self, query: &Query) -> Result<u64, Failure> {
        let Some(time) = &query.start_timestamp else { return Ok(query.start_version.unwrap_or(0)) };
        let latest = self.latest()?;
        let kind = HistoryCommitType::Published;
        let commit = history_manager::first_version_after(&latest, &*self.kernel, millis(time)?, kind);
        Ok(commit.or_refuse()?.version)
    }

    fn snapshot(&self, query: &Query) -> Result<SnapshotRef, Failure> {
        let Some(version) = self.version(query.version, query.timestamp.as_deref())? else {
            return self.latest();
        };
        match &self.catalog {
            Some(answer) => self.snapshot_in_catalog(answer, Some(version)),
            None => Snapshot::builder_for(&self.url).at_version(version).build(&*self.kernel).or_refuse(),
        }
    }

    fn load(&self, query: &Query) -> Result<DeltaTable, Failure> {
        if let Some(version) = self.version(query.version, query.timestamp.as_deref())? {
            let mut table = self.unloaded()?;
            self.runtime.block_on(table.load_version(version)).or_refuse()?;
            return Ok(table);
        }
        let last = locked(&self.last_table).clone();
        let mut table = match last {
            Some(last) => last,
            None => self.unloaded()?,
        };
        self.runtime.block_on(table.update_state()).or_refuse()?;
        *locked(&self.last_table) = Some(table.clone());
        Ok(table)
    }

    fn unloaded(&self) -> Result<DeltaTable, Failure> {
        if self.url.scheme() == "file" {
            return DeltaTableBuilder::from_url(self.url.clone())?.build().or_refuse();
        }
        // The builder knows S3 only through `deltalake-aws`, which takes settings from the environment.
        let within = Arc::new(PrefixStore::new(self.client.clone(), Path::from_url_path(self.url.path())?));
        Ok(DeltaTable::new(default_logstore(
            within,
            self.client.clone(),
            &self.url,
            &StorageConfig::default(),
        )))
    }

    fn changes(&self, query: &Query) -> Result<TableChanges, Failure> {
        if self.catalog.is_some() {
            return Err(Failure::Unsupported(
                "the kernel's change feed takes no catalog's answer".to_owned(),
            ));
        }
        let start = self.start_version(query)?;
        let end = self.version(query.end_version, query.end_timestamp.as_deref())?;
        TableChanges::try_new(self.url.clone(), &*self.kernel, start, end).or_refuse()
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A query's time in milliseconds, which is how the kernel takes it.
fn millis(text: &str) -> Result<i64, Failure> {
    const MICROS_PER_MILLI: i64 = 1000;
    let Some(time) = time::parse_timestamp(text) else {
        return Err(Failure::Unsupported(format!("`{text}` is not a time")));
    };
    Ok(time.instant().div_euclid(MICROS_PER_MILLI))
}
