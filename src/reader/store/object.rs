//! An open file, from which any range of bytes can be read.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{fs, io};

use bytes::Bytes;

use super::local;
use super::root::StoreRoot;
use crate::diagnostic::Location;
use crate::error::Result;

/// A file up to this size is fetched once, whole.
pub(super) const SMALL_FILE_BYTES: u64 = 4 << 20;

/// What tells a file from an earlier or later one of the same name.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Revision {
    pub size: u64,
    pub etag: Option<String>,
    pub modified: Option<SystemTime>,
}

/// What opening a file gives.
pub(super) enum OpenedFile {
    /// All of a small file.
    Whole(Bytes),
    /// The revision from which every range of a large file must come.
    InRanges(Revision),
}

/// An open file. All that is read of it is from one revision.
#[derive(Clone)]
pub struct Object {
    /// What diagnostics call it.
    pub name: String,
    /// The size in bytes.
    pub size: u64,
    content: ObjectContent,
}

#[derive(Clone)]
enum ObjectContent {
    /// All of a small file.
    Fetched(Bytes),
    /// Where a large file of a table is.
    Stored { root: StoreRoot, key: String, revision: Revision },
    /// Where a large file that belongs to no table is.
    Local(PathBuf, Revision),
}

impl Object {
    /// Opens the file that has this key under a root. `None` if there is no such file.
    pub(super) fn open(name: &str, root: &StoreRoot, key: &str) -> Result<Option<Self>> {
        let name = name.to_owned();
        Ok(match root.open(key)? {
            Some(OpenedFile::Whole(bytes)) => Some(Self::whole(name, bytes)),
            Some(OpenedFile::InRanges(revision)) => {
                let size = revision.size;
                let content = ObjectContent::Stored { root: root.clone(), key: key.to_owned(), revision };
                Some(Self { name, size, content })
            }
            None => None,
        })
    }

    /// Opens a local file that belongs to no table.
    pub(in crate::reader) fn local(path: &Path) -> io::Result<Self> {
        let metadata = fs::metadata(path)?;
        // Opening a pipe could block for ever.
        if !metadata.is_file() {
            return Err(io::Error::other("it is not a file"));
        }
        let name = path.display().to_string();
        if metadata.len() > SMALL_FILE_BYTES {
            let content = ObjectContent::Local(path.to_owned(), local::revision_of(&metadata));
            return Ok(Self { name, size: metadata.len(), content });
        }
        Ok(Self::whole(name, fs::read(path)?.into()))
    }

    fn whole(name: String, bytes: Bytes) -> Self {
        Self { name, size: bytes.len() as u64, content: ObjectContent::Fetched(bytes) }
    }

    /// The bytes of a range, as far as the file has them.
    pub fn read(&self, range: Range<u64>) -> Result<Bytes> {
        let end = range.end.min(self.size);
        let start = range.start.min(end);
        match &self.content {
            // An object store refuses an empty range.
            _ if start == end => Ok(Bytes::new()),
            ObjectContent::Fetched(bytes) => Ok(bytes.slice(start as usize..end as usize)),
            ObjectContent::Stored { root, key, revision } => root.read(key, revision, start..end),
            ObjectContent::Local(path, revision) => local::read(path, revision, start..end),
        }
    }

    /// All the bytes.
    pub fn read_all(&self) -> Result<Bytes> {
        self.read(0..self.size)
    }

    /// The location of the whole file.
    pub fn location(&self) -> Location {
        Location::file(&self.name)
    }
}
