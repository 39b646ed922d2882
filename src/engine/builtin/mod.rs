//! The built-in engine: the `deltalake` crate, and the kernel that it is built on.

mod errors;
mod executor;
mod pushdown;
mod runtime;
mod scan;
mod storage;
mod table;
mod worker;

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use self::storage::StorageClients;
use self::table::KernelTable;
use super::catalog::STATIC_CATALOG;
use super::greeting::S3_STORE;
use super::handles::OpenHandles;
use super::{Answer, BUILT_IN, Engine, EngineOp, Failure, Greeting, Request, TableCatalog, TableLocation};
use crate::protocol::features;

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60);

/// What the kernel reads files and evaluates expressions with.
type KernelEngine = Arc<dyn buoyant_kernel::Engine>;

/// The built-in engine, which reads tables in local folders, and on S3 if the location's storage options give
/// `endpoint`, `region`, `accessKeyId` and `secretAccessKey`.
///
/// Snapshots and `txn` come from `deltalake`. It has no query engine here, so rows, the change feed, domains
/// and times come from its kernel, which only skips files: dat's own expressions then filter the rows.
/// Only the kernel takes a catalog's answer, so all of a catalog-managed table comes from that.
pub struct Deltalake {
    greeting: Greeting,
    timeout: Duration,
    clients: StorageClients,
    handles: OpenHandles<Arc<KernelTable>>,
}

impl Deltalake {
    /// The engine, with this limit on each request.
    pub fn with_timeout(timeout: Duration) -> Self {
        let mut claimed = Vec::new();
        for feature in features::ALL {
            // The kernel's default engine says that it lacks shredding.
            if feature.for_readers && *feature.ratified() != features::VARIANT_SHREDDING {
                claimed.push(feature.name.to_owned());
            }
        }
        let greeting = Greeting {
            name: BUILT_IN.to_owned(),
            version: deltalake::crate_version().to_owned(),
            ops: EngineOp::READS.iter().chain(&EngineOp::OF_HANDLES).map(EngineOp::to_string).collect(),
            features: claimed,
            stores: vec![S3_STORE.to_owned()],
            catalogs: vec![STATIC_CATALOG.to_owned()],
            ..Greeting::default()
        };
        Self { greeting, timeout, clients: StorageClients::default(), handles: OpenHandles::default() }
    }

    fn serve(&self, table: Arc<KernelTable>, request: &Request) -> Result<Answer, Failure> {
        let request = request.clone();
        worker::serve_within(self.timeout, move || table.serve(&request))
    }

    fn new_table(&self, location: &TableLocation) -> Result<Arc<KernelTable>, Failure> {
        let answer = match location.catalog() {
            None => None,
            Some(TableCatalog::Static(answer)) => Some(answer.clone()),
            Some(TableCatalog::Unity(_)) => {
                return Err(Failure::Unsupported("it takes only a `static` catalog".to_owned()));
            }
        };
        Ok(Arc::new(KernelTable::new(self.clients.storage_of(location)?, answer)?))
    }
}

impl Default for Deltalake {
    fn default() -> Self {
        Self::with_timeout(DEFAULT_TIMEOUT)
    }
}

impl Engine for Deltalake {
    fn greeting(&self) -> &Greeting {
        &self.greeting
    }

    /// Gives rows whole, as [`Answer::Rows`].
    fn ask(&self, table: &Path, request: &Request) -> Result<Answer, Failure> {
        self.ask_at(&TableLocation::local(table)?, request)?.drained()
    }

    /// Gives rows as an [`Answer::Stream`].
    fn ask_at(&self, table: &TableLocation, request: &Request) -> Result<Answer, Failure> {
        let Some(handle) = table.handle() else {
            return self.serve(self.new_table(table)?, request);
        };
        match request {
            Request::Open => {
                let opened = self.new_table(table)?;
                let answer = self.serve(opened.clone(), request)?;
                self.handles.put(table, handle, opened);
                Ok(answer)
            }
            Request::Close => self.serve(self.handles.take(table, handle)?, request),
            _ => {
                let opened = self.handles.take(table, handle)?;
                self.handles.put(table, handle, opened.clone());
                self.serve(opened, request)
            }
        }
    }

    fn is_read_only(&self) -> bool {
        true
    }
}
