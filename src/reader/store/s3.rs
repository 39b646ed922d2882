//! A table's files on S3, through `object_store` and the `AWS_*` variables.

use std::ops::Range;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use bytes::Bytes;
use futures::{StreamExt, TryStreamExt};
use object_store::aws::{AmazonS3, AmazonS3Builder};
use object_store::path::Path;
use object_store::{ObjectStore, ObjectStoreExt, RetryConfig};
use tokio::runtime::{Builder, Runtime};

use super::{Children, Entry, FileVisitor, NonFile, NonFileKind, path_in};
use crate::error::{Error, ErrorKind, Result};
use crate::protocol::names::LOG_FOLDER;
use crate::text::without_credentials;

/// How many keys are searched for a table that is further down. They are one page of a listing.
const KEYS_SAMPLED: usize = 1000;

const RUNTIME_THREADS: usize = 2;
const MOST_RETRIES: usize = 4;
const RETRY_TIMEOUT: Duration = Duration::from_secs(30);

static RUNTIME: LazyLock<std::io::Result<Runtime>> =
    LazyLock::new(|| Builder::new_multi_thread().worker_threads(RUNTIME_THREADS).enable_all().build());

/// The objects under one prefix of a bucket.
#[derive(Clone)]
pub struct Bucket {
    client: Arc<AmazonS3>,
    name: String,
    prefix: String,
}

/// A password that is not escaped cannot be told from the rest of its URL. Part of it would be taken for
/// the host or the path, and be sent and printed as such.
fn check_endpoints() -> Result<()> {
    for (name, value) in std::env::vars_os() {
        let (name, value) = (name.to_string_lossy(), value.to_string_lossy());
        let holds_url = name.contains("ENDPOINT") || name.ends_with("_URL") || name.ends_with("_URI");
        if name.starts_with("AWS_") && holds_url && has_unescaped_credentials(&value) {
            return Err(Error::usage(format!(
                "{name} is not a valid URL: it needs a scheme, and a user and password that are percent-encoded"
            )));
        }
    }
    Ok(())
}

fn has_unescaped_credentials(url: &str) -> bool {
    let Some((before_host, _)) = url.rsplit_once('@') else { return false };
    let Some((_, credentials)) = before_host.split_once("://") else { return true };
    !credentials.chars().all(|c| c.is_ascii_alphanumeric() || "-._~%!$&'()*+,;=:@".contains(c))
}

impl Bucket {
    /// Makes a client from the environment. It sends no request yet.
    pub fn open(bucket_and_prefix: &str) -> Result<Self> {
        check_endpoints()?;
        let (name, prefix) = bucket_and_prefix.split_once('/').unwrap_or((bucket_and_prefix, ""));
        let retry =
            RetryConfig { max_retries: MOST_RETRIES, retry_timeout: RETRY_TIMEOUT, ..Default::default() };
        match AmazonS3Builder::from_env().with_bucket_name(name).with_retry(retry).build() {
            Ok(client) => {
                Ok(Self { client: Arc::new(client), name: name.to_owned(), prefix: prefix.to_owned() })
            }
            Err(cause) => Err(Error::usage(without_credentials(&format!(
                "cannot open s3://{bucket_and_prefix}: {cause}"
            )))),
        }
    }

    /// The objects directly under a folder of the table, and as folders the prefixes of deeper ones.
    pub fn list(&self, folder: &str) -> Result<Children> {
        let listed = self
            .request(folder, |client, path| async move { client.list_with_delimiter(Some(&path)).await })?;
        let mut children = Children::default();
        for object in listed.objects {
            // Some clients mark a folder with an empty object of its name.
            if self.key_of(&object.location) == folder {
                continue;
            }
            children.files.push(Entry {
                path: self.key_of(&object.location).to_owned(),
                size: object.size,
                modified: object.last_modified.timestamp_millis(),
            });
        }
        for prefix in listed.common_prefixes {
            let path = path_in(folder, prefix.filename().unwrap_or_default());
            // One name can be both an object and a prefix, and readers then see the object.
            if !children.files.iter().any(|file| file.path == path) {
                children.non_files.push(NonFile { path, kind: NonFileKind::Folder });
            }
        }
        Ok(children)
    }

    /// Visits every object under a folder of the table.
    pub fn walk(&self, folder: &str, enters: &dyn Fn(&str) -> bool, visit: &mut FileVisitor) -> Result<()> {
        let objects: Vec<_> =
            self.request(folder, |client, path| async move { client.list(Some(&path)).try_collect().await })?;
        for object in objects {
            let path = self.key_of(&object.location).to_owned();
            let is_entered =
                path.match_indices('/').all(|(end, _)| end <= folder.len() || enters(&path[..end]));
            let modified = object.last_modified.timestamp_millis();
            if is_entered && visit(Entry { path, size: object.size, modified }).is_break() {
                break;
            }
        }
        Ok(())
    }

    fn key_of<'a>(&self, location: &'a Path) -> &'a str {
        location.as_ref()[self.prefix.len()..].trim_start_matches('/')
    }

    /// Fails if nothing is under the prefix, or if a table is further down.
    pub fn check_prefix(&self) -> Result<()> {
        let objects: Vec<_> = self.request("", |client, path| async move {
            client.list(Some(&path)).take(KEYS_SAMPLED).try_collect().await
        })?;
        let url = without_credentials(&format!("s3://{}/{}", self.name, self.prefix));
        if objects.is_empty() {
            return Err(Error::usage(format!("cannot open {url}: no object has this prefix")));
        }
        let log_folder = format!("/{LOG_FOLDER}/");
        for object in &objects {
            if let Some((table, _)) = object.location.as_ref().split_once(&log_folder)
                && table != self.prefix
            {
                let table = without_credentials(&format!("s3://{}/{table}", self.name));
                return Err(Error::usage(format!("{url} is not a table's folder; {table} is one")));
            }
        }
        Ok(())
    }

    /// The size of an object. `None` if there is no such object.
    pub fn size(&self, key: &str) -> Result<Option<u64>> {
        self.request(key, |client, path| async move {
            match client.head(&path).await {
                Err(object_store::Error::NotFound { .. }) => Ok(None),
                found => found.map(|object| Some(object.size)),
            }
        })
    }

    /// Reads a range of an object, which must have all of it.
    pub fn read(&self, key: &str, range: Range<u64>) -> Result<Bytes> {
        let wanted = range.end - range.start;
        let bytes = self.request(key, |client, path| async move { client.get_range(&path, range).await })?;
        if bytes.len() as u64 == wanted {
            Ok(bytes)
        } else {
            Err(self.failed(key, "it changed while being read"))
        }
    }

    /// Sends a request and waits for it. It runs on dat's own runtime, since the caller may be inside another.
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
        let task = runtime.spawn(send(self.client.clone(), path));
        let answer = futures::executor::block_on(task).map_err(|cause| self.failed(key, cause))?;
        answer.map_err(|cause| self.failed(key, cause))
    }

    fn failed(&self, key: &str, cause: impl std::fmt::Display) -> Error {
        // The cause quotes the endpoint's URL, which may hold a password, so it is not kept as the source.
        let message = format!("cannot read s3://{}/{}/{key}: {cause}", self.name, self.prefix);
        Error::new(ErrorKind::Io, without_credentials(&message))
    }
}
