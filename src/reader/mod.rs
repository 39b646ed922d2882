//! Reads any Delta table, in a folder or on an object store: its log, its snapshots and its rows.
//!
//! [`StoredTable`] and [`Snapshot`] are strict: they return a [`ReadError`] where a correct reader must refuse.
//! The validator uses the parts below them, so that it can report a fault and go on.
//!
//! Nothing here uses the builder's model, its replay or its rules, and that is on purpose. Every built table
//! is read back through this module, which only checks the builder if the two cannot share a bug.

mod byte_cursor;
pub(crate) mod calendar;
pub(crate) mod catalog;
mod changes;
pub(crate) mod checkpoint;
pub(crate) mod columns;
mod commit_changes;
mod definition;
mod delta_pages;
mod feed;
mod file_part;
mod guard;
mod json;
pub(crate) mod lines;
pub(crate) mod listing;
mod local_parquet;
pub(crate) mod parquet;
mod parquet_indexes;
mod readable;
mod row_json;
mod scan;
mod snapshot;
pub(crate) mod store;
mod thrift;
mod two_level_lists;
pub(crate) mod variants;
pub(crate) mod vectors;

use std::ffi::OsStr;
use std::sync::Arc;

pub(crate) use changes::again_if_changed;
pub(crate) use commit_changes::{CommitChanges, feed_schema};
pub use definition::SnapshotDefinition;
pub(crate) use definition::ratified_name;
pub(crate) use file_part::{ChosenRows, FilePart, RowChoice};
#[cfg(feature = "cli")]
pub(crate) use guard::silence_caught_panics;
pub(crate) use guard::{catch_panic, catch_quietly};
pub(crate) use local_parquet::LocalParquet;
pub(crate) use parquet::ColumnTypes;
#[cfg(feature = "cli")]
pub(crate) use readable::readable_definition;
pub use scan::Batches;
pub(crate) use scan::{live_rows, open_data_file, scan_file};
#[cfg(feature = "cli")]
pub(crate) use snapshot::ActionsInForce;
pub use snapshot::Snapshot;
pub(crate) use snapshot::VersionWalk;

use crate::diagnostic::codes::log;
use crate::diagnostic::{Code, Diagnostic, Location};
use crate::error::Error;
use crate::protocol::actions::Action;
use crate::protocol::catalog::CatalogAnswer;
use crate::protocol::names::{LOG_FOLDER, LogFile};
use catalog::CatalogSources;
use listing::LogListing;
use store::Store;

/// Why a table could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReadError {
    /// The table is invalid, or needs something that dat does not implement.
    #[error("{}: {} [{}]", .0.location, .0.message, .0.code)]
    Table(Box<Diagnostic>),
    /// Storage failed or the request was wrong, which says nothing about the table.
    #[error(transparent)]
    Other(#[from] Error),
}

impl ReadError {
    /// The error for a fault in the table.
    pub(crate) fn new(code: Code, message: impl Into<String>, location: Location) -> Self {
        Self::Table(Box::new(Diagnostic::new(code, message, location)))
    }
}

impl From<ReadError> for Error {
    fn from(error: ReadError) -> Self {
        match error {
            ReadError::Table(_) => Self::malformed(error.to_string()),
            ReadError::Other(error) => error,
        }
    }
}

/// A table, with its log as it was listed when it was opened.
#[derive(Clone)]
pub struct StoredTable {
    /// Where the files are read from.
    pub(crate) store: Store,
    /// The files of the log.
    pub(crate) listing: LogListing,
    /// What the listing was made from, if the table was opened through its catalog.
    pub(crate) catalog: Option<Arc<CatalogSources>>,
}

impl StoredTable {
    /// Opens a folder, or the URL of a table on an object store.
    #[cfg(feature = "live")]
    pub fn open(root: impl AsRef<OsStr>) -> Result<Self, ReadError> {
        Self::open_in_catalog(root, None)
    }

    /// Opens a folder or a URL, with the catalog's answer if the table has a catalog.
    pub fn open_in_catalog(
        root: impl AsRef<OsStr>,
        answer: Option<&CatalogAnswer>,
    ) -> Result<Self, ReadError> {
        let store = Store::open(root.as_ref())?;
        let published = LogListing::read(&store)?;
        Self::from_listing(store, published, answer)
    }

    /// Opens a table whose `_delta_log` has been listed.
    pub(crate) fn from_listing(
        store: Store,
        published: LogListing,
        answer: Option<&CatalogAnswer>,
    ) -> Result<Self, ReadError> {
        let (listing, catalog) = match answer {
            Some(answer) => {
                let sources = CatalogSources { answer: answer.clone(), published };
                (sources.merged(&store)?, Some(Arc::new(sources)))
            }
            None => (published, None),
        };
        if listing.is_empty() {
            store.check_root()?;
            let message = "this is not a Delta table: `_delta_log` has no commit and no checkpoint";
            return Err(ReadError::new(log::NO_LOG, message, Location::file(LOG_FOLDER)));
        }
        Ok(Self { store, listing, catalog })
    }

    /// Lets reads follow paths that lead out of the table's root. They are refused otherwise.
    pub fn follow_outside(mut self, follow: bool) -> Self {
        self.store.follow_outside = follow;
        self
    }

    /// The last version that has a commit or a complete checkpoint.
    pub fn latest_version(&self) -> u64 {
        self.listing.latest
    }

    /// The versions that the log can still rebuild, in order. Their data may have been vacuumed.
    pub fn versions(&self) -> Vec<u64> {
        let mut versions: Vec<u64> = Vec::new();
        for version in self.listing.versions() {
            // Version 0 follows an empty list, since both sides are then `None`.
            let follows = version.checked_sub(1) == versions.last().copied();
            if follows || self.listing.checkpoints.contains_key(&version) {
                versions.push(version);
            }
        }
        versions
    }

    /// The actions of one commit in the file's order, without those of unknown kinds.
    pub fn commit(&self, version: u64) -> Result<Vec<Action>, ReadError> {
        let mut actions = Vec::new();
        lines::for_each_action(&self.open_commit(version)?, &mut |action| actions.push(action))?;
        Ok(actions)
    }

    /// The content of one commit's file.
    pub fn commit_bytes(&self, version: u64) -> Result<bytes::Bytes, ReadError> {
        Ok(self.open_commit(version)?.read_all()?)
    }

    /// The table at a version, or at the latest.
    pub fn snapshot(&self, version: Option<u64>) -> Result<Snapshot, ReadError> {
        Snapshot::load(self, self.existing(version)?)
    }

    fn open_commit(&self, version: u64) -> Result<store::Object, ReadError> {
        if let Some(entry) = self.listing.commits.get(&version) {
            return Ok(self.store.listed(entry)?);
        }
        if let Some(diagnostic) = self.listing.unopenable_commit(version) {
            return Err(ReadError::Table(Box::new(diagnostic)));
        }
        let at = Location::file(LogFile::Commit(version).path());
        Err(ReadError::new(log::GAP, format!("commit {version} is missing"), at))
    }

    /// Makes `version` the latest. Fails if there is no such version, or if it has expired.
    pub(crate) fn end_at(&mut self, version: u64) -> Result<(), Error> {
        self.existing(Some(version))?;
        if let Some(oldest) = self.listing.oldest_kept()
            && version < oldest
        {
            return Err(Error::usage(format!(
                "version {version} has expired: the oldest that the log can still rebuild is {oldest}"
            )));
        }
        self.listing.end_at(version);
        Ok(())
    }

    /// The version asked for, or the latest.
    pub(crate) fn existing(&self, version: Option<u64>) -> Result<u64, Error> {
        let latest = self.latest_version();
        match version {
            Some(version) if version > latest => {
                Err(Error::usage(format!("there is no version {version}: the latest is {latest}")))
            }
            _ => Ok(version.unwrap_or(latest)),
        }
    }
}
