//! A table's files on S3, Azure or Google Cloud Storage.
//!
//! `s3`, `azure` and `gcs` each make an `object_store` client from their cloud's usual settings. All the rest
//! is the same for every cloud.

mod aws_profile;
mod aws_system;
mod azure;
mod backoff;
mod connection;
mod download;
mod failure;
mod gcs;
mod read_ahead;
mod s3;
mod settings;
mod transport;

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::{ControlFlow, Range};
use std::sync::{Arc, Mutex, PoisonError};

use bytes::Bytes;
use object_store::list::PaginatedListOptions;
use object_store::path::Path;
use object_store::{ListResult, ObjectMeta};

use self::connection::{CloudConnection, block_on};
use self::failure::{CloudFailure, FailureClass};
use self::read_ahead::ReadAhead;
use super::object::{OpenedFile, Revision};
use super::{Children, Entry, FileVisitor, NonFile, NonFileKind};
use crate::error::{Error, ErrorKind, Result};
use crate::protocol::names::LOG_FOLDER;
use crate::text::without_credentials;

/// How many keys are searched for a table that is further down. They are one page of a listing.
const KEYS_SAMPLED: usize = 1000;

/// The connection to each bucket, by its URL, if connections are kept.
static KEPT: Mutex<Option<HashMap<String, Arc<CloudConnection>>>> = Mutex::new(None);

/// Has all the tables of a bucket share one connection from now on, so that credentials are fetched only once.
/// That is for a command. A library's caller may change its settings between two calls.
#[cfg(feature = "cli")]
pub fn keep_connections() {
    *KEPT.lock().unwrap_or_else(PoisonError::into_inner) = Some(HashMap::new());
}

fn connect(url: &str, scheme: &str, name: &str) -> Result<Arc<CloudConnection>, CloudFailure> {
    let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(connection) = kept.as_ref().and_then(|kept| kept.get(url)) {
        return Ok(connection.clone());
    }
    let connection = Arc::new(match scheme {
        "s3" => s3::connect(name)?,
        "gs" => gcs::connect(name)?,
        _ => azure::connect(name)?,
    });
    if let Some(kept) = &mut *kept {
        kept.insert(url.to_owned(), connection.clone());
    }
    Ok(connection)
}

/// The objects under one prefix of a bucket, or on Azure of a container.
#[derive(Clone)]
pub struct Bucket {
    connection: Arc<CloudConnection>,
    /// The URL without its path.
    url: String,
    /// It has no `/` at either end.
    prefix: String,
    read_ahead: Arc<ReadAhead>,
}

impl Bucket {
    /// Makes a client from the environment. It sends no request yet.
    pub fn open(scheme: &str, name: &str, prefix: &str) -> Result<Self> {
        let url = format!("{scheme}://{name}");
        let connection = connect(&url, scheme, name).map_err(|cause| {
            Error::usage(without_credentials(&format!("cannot open {url}/{prefix}: {cause}")))
        })?;
        Ok(Self { connection, url, prefix: prefix.to_owned(), read_ahead: Arc::default() })
    }

    /// The other URLs by which a log may name the prefix.
    pub fn aliases(&self) -> Vec<String> {
        self.connection.aliases.iter().map(|url| format!("{url}/{}", self.prefix)).collect()
    }

    /// The objects directly under a folder, and as folders the prefixes of deeper ones.
    pub fn list(&self, folder: &str) -> Result<Children> {
        let mut children = Children::default();
        let mut folders = HashSet::new();
        self.for_each_page(folder, Some("/"), |page| {
            children.files.extend(page.objects.iter().map(|object| self.entry_of(object)));
            folders.extend(page.common_prefixes.iter().map(|prefix| self.key_of(prefix).to_owned()));
            ControlFlow::Continue(())
        })?;
        // Some clients mark a folder with an empty object of its name.
        children.files.retain(|file| file.path != folder && (file.size > 0 || !folders.contains(&file.path)));
        // One name can be both an object and a prefix, and readers then see the object.
        for file in &children.files {
            folders.remove(&file.path);
        }
        children
            .non_files
            .extend(folders.into_iter().map(|path| NonFile { path, kind: NonFileKind::Folder }));
        Ok(children)
    }

    /// Visits every object under a folder, except those that mark folders which hold others.
    pub fn walk(&self, folder: &str, enters: &dyn Fn(&str) -> bool, visit: &mut FileVisitor) -> Result<()> {
        // Only later keys show whether an empty object marks a folder.
        let mut empty: BTreeMap<String, Entry> = BTreeMap::new();
        let mut flow = ControlFlow::Continue(());
        self.for_each_page(folder, None, |page| {
            for object in &page.objects {
                let file = self.entry_of(object);
                let mut is_entered = file.path != folder;
                for (end, _) in file.path.match_indices('/') {
                    empty.remove(&file.path[..end]);
                    is_entered &= end <= folder.len() || enters(&file.path[..end]);
                }
                // Keys come in order, and `0` follows `/`, so nothing more can come under these.
                while let Some(first) = empty.first_entry()
                    && format!("{}0", first.key()) <= file.path
                {
                    flow = visit(first.remove());
                    flow?;
                }
                if is_entered && file.size == 0 {
                    empty.insert(file.path.clone(), file);
                } else if is_entered {
                    flow = visit(file);
                    flow?;
                }
            }
            ControlFlow::Continue(())
        })?;
        if flow.is_continue() {
            let _stopped = empty.into_values().try_for_each(visit);
        }
        Ok(())
    }

    /// Fails if nothing is under the prefix, or if a table is further down.
    pub fn check_prefix(&self) -> Result<()> {
        let mut objects = Vec::new();
        self.for_each_page("", None, |page| {
            objects.extend(page.objects);
            if objects.len() < KEYS_SAMPLED { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        let url = self.url_of("");
        if objects.is_empty() {
            return Err(Error::usage(format!("cannot open {url}: no object has this prefix")));
        }
        let log_folder = format!("/{LOG_FOLDER}/");
        for object in &objects {
            if let Some((table, _)) = self.key_of(&object.location).split_once(&log_folder) {
                let table = self.url_of(table);
                return Err(Error::usage(format!("{url} is not a table's folder; {table} is one")));
            }
        }
        Ok(())
    }

    fn for_each_page(
        &self,
        folder: &str,
        delimiter: Option<&'static str>,
        mut visit: impl FnMut(ListResult) -> ControlFlow<()>,
    ) -> Result<()> {
        let path = self.path_of(folder)?;
        let prefix = if path.as_ref().is_empty() { None } else { Some(format!("{path}/")) };
        let mut options = PaginatedListOptions { delimiter: delimiter.map(Cow::from), ..Default::default() };
        loop {
            let page =
                self.wait(folder, self.connection.clone().list_page(prefix.clone(), options.clone()))?;
            options.page_token = page.page_token.filter(|token| !token.is_empty());
            if visit(page.result).is_break() || options.page_token.is_none() {
                return Ok(());
            }
        }
    }

    /// The size of an object. `None` if there is no such object.
    pub fn size(&self, key: &str) -> Result<Option<u64>> {
        let revision = self.wait(key, self.connection.clone().revision(self.path_of(key)?))?;
        Ok(revision.map(|revision| revision.size))
    }

    /// Notes the objects that are about to be opened, with their likely sizes, in place of any earlier ones.
    pub fn expect(&self, files: &mut dyn Iterator<Item = (String, u64)>) {
        // A key that makes no path gets its error when it is opened.
        self.read_ahead.plan(files.filter_map(|(key, size)| Some((self.path_of(&key).ok()?, size))));
    }

    /// Opens an object. `None` if there is no such object.
    pub fn open_file(&self, key: &str) -> Result<Option<OpenedFile>> {
        self.wait(key, self.read_ahead.clone().open(self.connection.clone(), self.path_of(key)?))
    }

    /// Reads a range of an object, which must still be at this revision.
    pub fn read(&self, key: &str, revision: &Revision, range: Range<u64>) -> Result<Bytes> {
        self.wait(key, download::range(self.connection.clone(), self.path_of(key)?, revision.clone(), range))
    }

    /// Waits for requests about one key.
    fn wait<T: Send + 'static>(
        &self,
        key: &str,
        requests: impl Future<Output = Result<T, CloudFailure>> + Send + 'static,
    ) -> Result<T> {
        block_on(requests).map_err(|failure| {
            let kind =
                if failure.class == FailureClass::Changed { ErrorKind::Changed } else { ErrorKind::Io };
            self.failed(kind, key, self.connection.explain(&failure))
        })
    }

    fn path_of(&self, key: &str) -> Result<Path> {
        Path::parse(format!("{}/{key}", self.prefix)).map_err(|cause| self.failed(ErrorKind::Io, key, cause))
    }

    fn key_of<'a>(&self, location: &'a Path) -> &'a str {
        let location = location.as_ref();
        location.strip_prefix(&self.prefix).unwrap_or(location).trim_start_matches('/')
    }

    fn entry_of(&self, object: &ObjectMeta) -> Entry {
        let path = self.key_of(&object.location).to_owned();
        Entry { path, size: object.size, modified: object.last_modified.timestamp_millis() }
    }

    /// The URL of a key, as messages show it.
    fn url_of(&self, key: &str) -> String {
        let parts: Vec<&str> =
            [&self.url, &self.prefix, key].into_iter().filter(|part| !part.is_empty()).collect();
        without_credentials(&parts.join("/"))
    }

    fn failed(&self, kind: ErrorKind, key: &str, cause: impl std::fmt::Display) -> Error {
        // The cause may quote a URL that holds a password, so it is not kept as the source.
        Error::new(
            kind,
            format!("cannot read {}: {}", self.url_of(key), without_credentials(&cause.to_string())),
        )
    }
}
