//! Sends each request for a file to the kind of storage that has it.

use std::ops::Range;
use std::path::PathBuf;

use bytes::Bytes;

#[cfg(feature = "s3")]
use super::s3::Bucket;
use super::uri::refuse_credentials;
use super::{Children, FileVisitor, local};
use crate::error::{Error, Result};
use crate::text::without_credentials;

/// A folder or a prefix. A file's key is its path from there.
#[derive(Clone)]
pub(super) enum StoreRoot {
    /// A folder on this machine, by a path that has no link in it.
    Folder(PathBuf),
    /// A prefix on S3.
    #[cfg(feature = "s3")]
    Bucket(Bucket),
}

impl StoreRoot {
    /// The root that a URL names. It sends no request yet.
    pub fn at_url(url: &str) -> Result<Self> {
        refuse_credentials(url)?;
        let why = match url.strip_prefix("s3://") {
            #[cfg(feature = "s3")]
            Some(bucket_and_prefix) => return Bucket::open(bucket_and_prefix).map(Self::Bucket),
            #[cfg(not(feature = "s3"))]
            Some(_) => "this dat was built without the `s3` feature",
            None => "dat reads local folders and s3:// URLs",
        };
        Err(Error::unsupported(format!("cannot open {}: {why}", without_credentials(url))))
    }

    /// Fails if nothing is at the root, or if it was most likely mistyped.
    pub fn check_exists(&self) -> Result<()> {
        match self {
            // It could not have been opened if it were not there.
            Self::Folder(_) => Ok(()),
            #[cfg(feature = "s3")]
            Self::Bucket(bucket) => bucket.check_prefix(),
        }
    }

    /// Whether a symbolic link puts the file with this key outside the root.
    pub fn links_outside(&self, key: &str) -> bool {
        match self {
            Self::Folder(root) => root.join(key).canonicalize().is_ok_and(|real| !real.starts_with(root)),
            #[cfg(feature = "s3")]
            Self::Bucket(_) => false,
        }
    }

    /// What is directly in a folder. A folder that is not there is empty.
    pub fn list(&self, folder: &str) -> Result<Children> {
        match self {
            Self::Folder(root) => local::list(root, folder),
            #[cfg(feature = "s3")]
            Self::Bucket(bucket) => bucket.list(folder),
        }
    }

    /// Visits every file under a folder.
    pub fn walk(&self, folder: &str, enters: &dyn Fn(&str) -> bool, visit: &mut FileVisitor) -> Result<()> {
        match self {
            Self::Folder(root) => local::walk(root, folder, enters, visit),
            #[cfg(feature = "s3")]
            Self::Bucket(bucket) => bucket.walk(folder, enters, visit),
        }
    }

    /// The size of a file. `None` if there is no such file.
    pub fn size(&self, key: &str) -> Result<Option<u64>> {
        match self {
            Self::Folder(root) => local::size(&root.join(key)),
            #[cfg(feature = "s3")]
            Self::Bucket(bucket) => bucket.size(key),
        }
    }

    /// Reads a range of a file, which must have all of it.
    pub fn read(&self, key: &str, range: Range<u64>) -> Result<Bytes> {
        // S3 refuses an empty range.
        if range.is_empty() {
            return Ok(Bytes::new());
        }
        match self {
            Self::Folder(root) => local::read(&root.join(key), range),
            #[cfg(feature = "s3")]
            Self::Bucket(bucket) => bucket.read(key, range),
        }
    }
}
