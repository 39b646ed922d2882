//! Says what a request to the store is for, and names it so that the same one can be found in another run.

use std::collections::HashMap;

use super::playback::Playback;
use crate::protocol::names::{LAST_CHECKPOINT, LOG_FOLDER, LogFile, SIDECAR_FOLDER, staged_version};
use crate::spec::grammar::RequestKind;
use crate::store::{StoreMethod, StoreRequest};
use crate::unity::CatalogRequest;

/// The file of the log that a key names, if it is one whose name the protocol defines.
pub(super) fn log_file(key: &str) -> Option<LogFile> {
    LogFile::parse(key.strip_prefix(LOG_FOLDER)?.strip_prefix('/')?)
}

/// Whether the request can change the table.
pub(super) fn is_write(method: StoreMethod) -> bool {
    matches!(method, StoreMethod::Put | StoreMethod::Upload | StoreMethod::Delete)
}

/// The kind of a request. One for a lock, a folder marker or a temporary file has none.
pub(super) fn kind_of(request: &StoreRequest) -> Option<RequestKind> {
    if request.method == StoreMethod::List {
        return Some(RequestKind::Listing);
    }
    request.keys.iter().find_map(|key| kind_of_file(key, request.method))
}

fn kind_of_file(key: &str, method: StoreMethod) -> Option<RequestKind> {
    match log_file(key) {
        Some(LogFile::Commit(_)) if matches!(method, StoreMethod::Put | StoreMethod::Upload) => {
            Some(RequestKind::Commit)
        }
        Some(LogFile::Commit(_) | LogFile::Compaction { .. }) => Some(RequestKind::Log),
        Some(LogFile::Checksum(_)) => Some(RequestKind::Checksum),
        Some(
            LogFile::ClassicCheckpoint(_) | LogFile::CheckpointPart { .. } | LogFile::UuidCheckpoint { .. },
        ) => Some(RequestKind::Checkpoint),
        None if key == LAST_CHECKPOINT || key.starts_with(SIDECAR_FOLDER) => Some(RequestKind::Checkpoint),
        None if staged_version(key).is_some() => Some(RequestKind::Log),
        None if key.starts_with(LOG_FOLDER) => None,
        None if key.ends_with(".bin") => Some(RequestKind::Vector),
        None if could_be_data_file(key) => Some(RequestKind::Data),
        None => None,
    }
}

/// A data file needs no ending. Some clients also look for folders, and for hidden files of their own.
fn could_be_data_file(key: &str) -> bool {
    let name = key.rsplit('/').next().unwrap_or(key);
    name.ends_with(".parquet") || !(name.is_empty() || name.starts_with(['_', '.']) || name.contains('='))
}

/// What a request is about, in terms that do not depend on the order in which parallel requests arrive.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum RequestObject {
    /// A key or a prefix that is the same in every run.
    Key(String),
    /// A new file or prefix, whose name may be random, by its position among those of its kind.
    NewFile(usize),
    /// A bulk delete lists its keys in any order.
    Deleted,
    /// The table's record in its catalog.
    Catalog,
}

/// One request of a run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct RequestName {
    pub kind: RequestKind,
    pub method: StoreMethod,
    pub object: RequestObject,
    /// How many requests that are otherwise the same have come before it.
    pub repeats: usize,
}

impl RequestName {
    /// The name of a request to the catalog. No sweep takes those, so it tells only their kind.
    pub fn to_catalog(request: CatalogRequest) -> Self {
        let (kind, method) = match request {
            CatalogRequest::Lookup | CatalogRequest::Commits => (RequestKind::Catalog, StoreMethod::Get),
            CatalogRequest::ReportPublished(_) => (RequestKind::Catalog, StoreMethod::Put),
            CatalogRequest::Propose(_) => (RequestKind::Commit, StoreMethod::Put),
        };
        Self { kind, method, object: RequestObject::Catalog, repeats: 0 }
    }

    /// Whether a fault at this kind of request counts it. A proposal is both a commit and a request to the catalog.
    pub fn is_of(&self, kind: RequestKind) -> bool {
        self.kind == kind || (kind == RequestKind::Catalog && self.object == RequestObject::Catalog)
    }

    /// Whether the other is the same request, or a later one that only repeats it.
    pub fn is_repeated_by(&self, other: &Self) -> bool {
        (self.kind, self.method, &self.object) == (other.kind, other.method, &other.object)
            && self.repeats <= other.repeats
    }
}

/// Names the requests of one run, in the order in which they arrive.
#[derive(Default)]
pub(super) struct RequestNamer {
    new_files: Vec<(RequestKind, String)>,
    seen: HashMap<(StoreMethod, RequestObject, usize), usize>,
}

impl RequestNamer {
    /// The name of the next request, unless it is of no kind.
    pub fn name(&mut self, request: &StoreRequest, playback: &Playback) -> Option<RequestName> {
        let kind = kind_of(request)?;
        let object = self.object_of(request, kind, playback);
        let seen = self.seen.entry((request.method, object.clone(), kind as usize)).or_default();
        let repeats = std::mem::replace(seen, *seen + 1);
        Some(RequestName { kind, method: request.method, object, repeats })
    }

    fn object_of(&mut self, request: &StoreRequest, kind: RequestKind, playback: &Playback) -> RequestObject {
        let key = match request.keys.as_slice() {
            [key] if request.method != StoreMethod::Delete => key,
            _ => return RequestObject::Deleted,
        };
        // A client may list any name as a folder, and some list locks whose names are random.
        let name = key.trim_end_matches('/');
        let has_fixed_name = match log_file(name) {
            Some(file) => !matches!(file, LogFile::UuidCheckpoint { .. }),
            None => name == LAST_CHECKPOINT || (kind == RequestKind::Listing && playback.has_folder(name)),
        };
        if has_fixed_name || playback.has_file(name) {
            return RequestObject::Key(key.clone());
        }
        let mut position = 0;
        for (_, earlier) in self.new_files.iter().filter(|(other, _)| *other == kind) {
            if earlier == key {
                return RequestObject::NewFile(position);
            }
            position += 1;
        }
        self.new_files.push((kind, key.clone()));
        RequestObject::NewFile(position)
    }
}
