//! The client of one bucket, and the runtime on which its requests are sent.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::Instant;

use object_store::list::{PaginatedListOptions, PaginatedListResult, PaginatedListStore};
use object_store::path::Path;
use object_store::{ObjectMeta, ObjectStore, ObjectStoreExt};
use tokio::runtime::{Builder, Runtime};

use super::backoff::Backoff;
use super::failure::{CloudFailure, FailureClass};
use crate::reader::store::object::Revision;

const RUNTIME_THREADS: usize = 2;

static RUNTIME: LazyLock<std::io::Result<Runtime>> =
    LazyLock::new(|| Builder::new_multi_thread().worker_threads(RUNTIME_THREADS).enable_all().build());

/// Runs requests and waits for them. They run on dat's own runtime, since the caller may be inside another.
pub(super) fn block_on<T: Send + 'static>(
    requests: impl Future<Output = Result<T, CloudFailure>> + Send + 'static,
) -> Result<T, CloudFailure> {
    let runtime = RUNTIME.as_ref().map_err(CloudFailure::lasting)?;
    futures::executor::block_on(runtime.spawn(requests)).map_err(CloudFailure::lasting)?
}

/// What dat needs of a cloud's client. Listing by pages lets it ask again for just the page that failed.
pub(super) trait CloudClient: ObjectStore + PaginatedListStore {}

impl<T: ObjectStore + PaginatedListStore> CloudClient for T {}

/// What came of looking for credentials in the settings. If there are none, it has the advice on giving some.
#[derive(Clone, Copy)]
pub(super) enum CredentialSearch {
    /// The settings give some, or ask for none.
    Settled,
    /// Requests go without any.
    SendsNone(&'static str),
    /// The machine that dat runs on is asked for its own.
    AsksMachine(&'static str),
}

/// A client, and what is known of its server.
pub(super) struct CloudConnection {
    pub client: Box<dyn CloudClient>,
    /// The other URLs of the bucket.
    pub aliases: Vec<String>,
    search: CredentialSearch,
    has_succeeded: AtomicBool,
}

impl CloudConnection {
    pub fn new(client: impl CloudClient, search: CredentialSearch) -> Self {
        Self { client: Box::new(client), aliases: Vec::new(), search, has_succeeded: AtomicBool::new(false) }
    }

    /// Notes that the endpoint and the credentials are right, so that later failures are likely to pass.
    pub fn note_success(&self) {
        self.has_succeeded.store(true, Ordering::Relaxed);
    }

    /// The text of a failure, with advice if a lack of credentials may be its cause.
    pub fn explain(&self, failure: &CloudFailure) -> String {
        if self.has_succeeded.load(Ordering::Relaxed) {
            return failure.to_string();
        }
        match (self.search, failure.class) {
            (CredentialSearch::SendsNone(advice), FailureClass::Lasting) => {
                format!("{failure}; dat found no credentials, and sent none: {advice}")
            }
            (CredentialSearch::AsksMachine(advice), FailureClass::Lasting | FailureClass::Broken) => {
                format!(
                    "{failure}; no variable gives credentials, so dat looked for this machine's own: {advice}"
                )
            }
            _ => failure.to_string(),
        }
    }

    /// Waits until a request that has failed may be sent again, or gives up.
    pub async fn recover(&self, backoff: &mut Backoff, failure: CloudFailure) -> Result<(), CloudFailure> {
        let pause =
            backoff.pause_after(failure, self.has_succeeded.load(Ordering::Relaxed), Instant::now())?;
        tokio::time::sleep(pause).await;
        Ok(())
    }

    /// Sends a request until it succeeds, or until that is no longer worth waiting for.
    async fn persist<T, F>(&self, send: impl Fn() -> F) -> Result<T, CloudFailure>
    where
        F: Future<Output = object_store::Result<T>>,
    {
        let mut backoff = Backoff::new();
        loop {
            match send().await {
                Ok(answer) => {
                    self.note_success();
                    return Ok(answer);
                }
                Err(error) => self.recover(&mut backoff, error.into()).await?,
            }
        }
    }

    /// One page of a listing.
    pub async fn list_page(
        self: Arc<Self>,
        prefix: Option<String>,
        options: PaginatedListOptions,
    ) -> Result<PaginatedListResult, CloudFailure> {
        self.persist(|| self.client.list_paginated(prefix.as_deref(), options.clone())).await
    }

    /// The revision at which an object is. `None` if there is no such object.
    pub async fn revision(self: Arc<Self>, path: Path) -> Result<Option<Revision>, CloudFailure> {
        match self.persist(|| self.client.head(&path)).await {
            Ok(object) => Ok(Some(revision_of(&object))),
            Err(failure) if failure.class == FailureClass::Absent => Ok(None),
            Err(failure) => Err(failure),
        }
    }
}

/// An object's time stands in for its ETag only where the server gives none.
pub(super) fn revision_of(object: &ObjectMeta) -> Revision {
    let modified = if object.e_tag.is_none() { Some(object.last_modified.into()) } else { None };
    Revision { size: object.size, etag: object.e_tag.clone(), modified }
}
