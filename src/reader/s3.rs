//! A table's files on S3, through `object_store` and the `AWS_*` variables.

use std::ops::Range;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use bytes::Bytes;
use object_store::aws::{AmazonS3, AmazonS3Builder};
use object_store::path::Path;
use object_store::{ObjectStore, ObjectStoreExt, RetryConfig};
use tokio::runtime::{Builder, Runtime};

use super::store::Entry;
use crate::error::{Error, Result};

static RUNTIME: LazyLock<std::io::Result<Runtime>> =
    LazyLock::new(|| Builder::new_multi_thread().worker_threads(2).enable_all().build());

#[derive(Clone)]
pub struct Bucket {
    client: Arc<AmazonS3>,
    name: String,
    prefix: String,
}

impl Bucket {
    pub fn open(bucket_and_prefix: &str) -> Result<Self> {
        let (name, prefix) = bucket_and_prefix.split_once('/').unwrap_or((bucket_and_prefix, ""));
        let retry =
            RetryConfig { max_retries: 4, retry_timeout: Duration::from_secs(30), ..Default::default() };
        let client = AmazonS3Builder::from_env().with_bucket_name(name).with_retry(retry).build();
        let client =
            client.map_err(|cause| Error(format!("cannot open s3://{bucket_and_prefix}: {cause}")))?;
        Ok(Self { client: Arc::new(client), name: name.to_owned(), prefix: prefix.to_owned() })
    }

    pub fn list(&self, folder: &str) -> Result<Vec<Entry>> {
        let listed = self
            .request(folder, |client, path| async move { client.list_with_delimiter(Some(&path)).await })?;
        let entries = listed.objects.into_iter().filter(|object| !object.location.as_ref().ends_with(folder));
        Ok(entries
            .map(|object| Entry {
                path: format!("{folder}/{}", object.location.filename().unwrap_or_default()),
                size: object.size,
                modified: object.last_modified.timestamp_millis(),
            })
            .collect())
    }

    pub fn size(&self, key: &str) -> Result<Option<u64>> {
        self.request(key, |client, path| async move {
            match client.head(&path).await {
                Err(object_store::Error::NotFound { .. }) => Ok(None),
                found => found.map(|object| Some(object.size)),
            }
        })
    }

    pub fn read(&self, key: &str, range: Range<u64>) -> Result<Bytes> {
        let wanted = range.end - range.start;
        let bytes = self.request(key, |client, path| async move { client.get_range(&path, range).await })?;
        if bytes.len() as u64 == wanted {
            Ok(bytes)
        } else {
            Err(self.failed(key, "it changed while being read"))
        }
    }

    /// Runs on dat's own runtime, so that a caller may be inside another.
    fn request<T: Send + 'static, F>(
        &self,
        key: &str,
        send: impl FnOnce(Arc<AmazonS3>, Path) -> F,
    ) -> Result<T>
    where
        F: Future<Output = object_store::Result<T>> + Send + 'static,
    {
        let path = Path::parse(format!("{}/{key}", self.prefix)).map_err(|cause| self.failed(key, cause))?;
        let runtime = RUNTIME.as_ref().map_err(|cause| self.failed(key, cause))?;
        let answer = futures::executor::block_on(runtime.spawn(send(self.client.clone(), path)));
        answer.map_err(|cause| self.failed(key, cause))?.map_err(|cause| self.failed(key, cause))
    }

    fn failed(&self, key: &str, cause: impl std::fmt::Display) -> Error {
        Error(format!("cannot read s3://{}/{}/{key}: {cause}", self.name, self.prefix))
    }
}
