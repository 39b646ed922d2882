//! The model's changes as a Delta table on disk: data files, commits, upkeep, and tampering.

pub mod bounds;
mod data;
pub mod folder;
mod log;
mod options;
pub mod parquet;
mod stats;
mod tamper;
mod vectors;

pub use log::{FolderStep, Log};
pub use options::check as check_options;
pub use tamper::json_path;

use crate::model::{BuildError, Change, FileId};
use crate::protocol::ids::DerivedId;
use crate::protocol::names::encode_path;
use crate::spec::{Mistakes, Span, TableSpec};
use crate::suite::format::DELTA_FOLDER;
use folder::Folder;

/// The table being written.
pub struct TableEncoder<'a> {
    spec: &'a TableSpec,
    changes: &'a [Change],
    folder: &'a Folder,
    /// The absolute path that the `delta` folder will have.
    root: &'a str,
    ids: DerivedId,
}

/// A table whose files are all still there: upkeep's removals and tampering wait for [`Written::finish`],
/// so that expected files can first copy from data files that are to go.
pub struct EncodedTable<'a> {
    pub log: Log<'a>,
}

fn in_delta(path: &str) -> String {
    format!("{DELTA_FOLDER}/{path}")
}

impl<'a> TableEncoder<'a> {
    pub fn new(spec: &'a TableSpec, changes: &'a [Change], folder: &'a Folder, root: &'a str) -> Self {
        Self { spec, changes, folder, root, ids: DerivedId::of_table(&spec.name) }
    }

    /// `None` if an option is a mistake. Mistakes in upkeep and tampering are noted, and leave a table to judge the rest by.
    pub fn write(&'a self, mistakes: &mut Mistakes) -> Result<Option<EncodedTable<'a>>, BuildError> {
        let before = mistakes.count();
        for change in self.changes {
            mistakes.keep(options::check(change, self.span_of(change)));
        }
        if mistakes.count() > before {
            return Ok(None);
        }
        let mut log = Log::write(self, data::write_all(self)?, mistakes)?;
        tamper::foresee(&mut log, mistakes)?;
        Ok(Some(EncodedTable { log }))
    }

    fn span_of(&self, change: &Change) -> Span {
        let commit = &self.spec.spec.commits.0[change.version as usize];
        commit.operation.as_ref().map_or(commit.span, |operation| operation.span)
    }

    /// A relative URI made absolute.
    fn absolute(&self, uri: &str) -> String {
        format!("file://{}/{uri}", encode_path(self.root))
    }
}

impl EncodedTable<'_> {
    pub fn reusable(&self, file: FileId) -> Option<&parquet::Reusable> {
        self.log.files[file].reusable.as_deref()
    }

    pub fn finish(&self) -> Result<(), BuildError> {
        let folder = self.log.table.folder;
        self.log.removed.iter().try_for_each(|path| folder.remove(&in_delta(path)))?;
        for (path, content) in &self.log.tampered {
            match content {
                Some(bytes) => folder.write(&in_delta(path), bytes, self.log.time_of_tampered(path))?,
                None => folder.remove(&in_delta(path))?,
            }
        }
        Ok(())
    }
}
