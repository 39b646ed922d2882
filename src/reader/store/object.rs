//! An open file, from which any range of bytes can be read.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::{fs, io};

use bytes::Bytes;

use super::local;
use super::root::StoreRoot;
use crate::diagnostic::Location;
use crate::error::Result;

/// A file up to this size is fetched once, whole.
const SMALL_FILE_BYTES: u64 = 4 << 20;

/// An open file.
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
    Stored { root: StoreRoot, key: String },
    /// Where a large file that belongs to no table is.
    Local(PathBuf),
}

impl Object {
    /// Opens the file that has this key and this size under a root.
    pub(super) fn open(name: &str, root: &StoreRoot, key: &str, size: u64) -> Result<Self> {
        let content = if size <= SMALL_FILE_BYTES {
            ObjectContent::Fetched(root.read(key, 0..size)?)
        } else {
            ObjectContent::Stored { root: root.clone(), key: key.to_owned() }
        };
        Ok(Self { name: name.to_owned(), size, content })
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
            return Ok(Self { name, size: metadata.len(), content: ObjectContent::Local(path.to_owned()) });
        }
        let bytes = fs::read(path)?;
        Ok(Self { name, size: bytes.len() as u64, content: ObjectContent::Fetched(bytes.into()) })
    }

    /// The bytes of a range, as far as the file has them.
    pub fn read(&self, range: Range<u64>) -> Result<Bytes> {
        let end = range.end.min(self.size);
        let start = range.start.min(end);
        match &self.content {
            ObjectContent::Fetched(bytes) => Ok(bytes.slice(start as usize..end as usize)),
            ObjectContent::Stored { root, key } => root.read(key, start..end),
            ObjectContent::Local(path) => local::read(path, start..end),
        }
    }

    /// The location of the whole file.
    pub fn location(&self) -> Location {
        Location::file(&self.name)
    }
}
