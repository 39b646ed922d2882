//! Sends each request for a file to the kind of storage that has it.

use std::ops::Range;
use std::path::PathBuf;

use bytes::Bytes;

#[cfg(feature = "cloud")]
use super::cloud::Bucket;
use super::object::{OpenedFile, Revision};
use super::uri::{refuse_credentials, split_url};
use super::{Children, FileVisitor, local};
use crate::error::{Error, Result};
use crate::text::without_credentials;

/// A folder or a prefix. A file's key is its path from there.
#[derive(Clone)]
pub(super) enum StoreRoot {
    /// A folder on this machine, by a path that has no link in it.
    Folder(PathBuf),
    /// A prefix on an object store.
    #[cfg(feature = "cloud")]
    Bucket(Bucket),
}

impl StoreRoot {
    /// The root that a URL in its normal spelling names. It sends no request yet.
    pub fn at_url(url: &str) -> Result<Self> {
        refuse_credentials(url)?;
        let why = match split_url(url) {
            #[cfg(feature = "cloud")]
            Some((scheme @ ("s3" | "gs" | "az" | "abfss"), bucket, prefix)) => {
                return Bucket::open(scheme, bucket, prefix).map(Self::Bucket);
            }
            #[cfg(not(feature = "cloud"))]
            Some(("s3" | "gs" | "az" | "abfss", _, _)) => "this dat was built without the `cloud` feature",
            _ => "dat reads local folders, and s3://, gs://, abfss:// and az:// URLs",
        };
        Err(Error::unsupported(format!("cannot open {}: {why}", without_credentials(url))))
    }

    /// The other URLs by which a log may name the root.
    pub fn aliases(&self) -> Vec<String> {
        match self {
            Self::Folder(_) => Vec::new(),
            #[cfg(feature = "cloud")]
            Self::Bucket(bucket) => bucket.aliases(),
        }
    }

    /// Fails if nothing is at the root, or if it was most likely mistyped.
    pub fn check_exists(&self) -> Result<()> {
        match self {
            // It could not have been opened if it were not there.
            Self::Folder(_) => Ok(()),
            #[cfg(feature = "cloud")]
            Self::Bucket(bucket) => bucket.check_prefix(),
        }
    }

    /// Whether a symbolic link puts the file with this key outside the root.
    pub fn links_outside(&self, key: &str) -> bool {
        match self {
            Self::Folder(root) => root.join(key).canonicalize().is_ok_and(|real| !real.starts_with(root)),
            #[cfg(feature = "cloud")]
            Self::Bucket(_) => false,
        }
    }

    /// What is directly in a folder. A folder that is not there is empty.
    pub fn list(&self, folder: &str) -> Result<Children> {
        match self {
            Self::Folder(root) => local::list(root, folder),
            #[cfg(feature = "cloud")]
            Self::Bucket(bucket) => bucket.list(folder),
        }
    }

    /// Visits every file under a folder.
    pub fn walk(&self, folder: &str, enters: &dyn Fn(&str) -> bool, visit: &mut FileVisitor) -> Result<()> {
        match self {
            Self::Folder(root) => local::walk(root, folder, enters, visit),
            #[cfg(feature = "cloud")]
            Self::Bucket(bucket) => bucket.walk(folder, enters, visit),
        }
    }

    /// The size of a file. `None` if there is no such file.
    pub fn size(&self, key: &str) -> Result<Option<u64>> {
        match self {
            Self::Folder(root) => local::size(&root.join(key)),
            #[cfg(feature = "cloud")]
            Self::Bucket(bucket) => bucket.size(key),
        }
    }

    /// Notes the keys and likely sizes of the files that are about to be opened.
    #[cfg_attr(not(feature = "cloud"), expect(unused_variables))]
    pub fn expect(&self, files: &mut dyn Iterator<Item = (String, u64)>) {
        match self {
            Self::Folder(_) => {}
            #[cfg(feature = "cloud")]
            Self::Bucket(bucket) => bucket.expect(files),
        }
    }

    /// Opens a file. `None` if there is no such file.
    pub fn open(&self, key: &str) -> Result<Option<OpenedFile>> {
        match self {
            Self::Folder(root) => local::open(&root.join(key)),
            #[cfg(feature = "cloud")]
            Self::Bucket(bucket) => bucket.open_file(key),
        }
    }

    /// Reads a range of a file, which must still be at this revision.
    pub fn read(&self, key: &str, revision: &Revision, range: Range<u64>) -> Result<Bytes> {
        match self {
            Self::Folder(root) => local::read(&root.join(key), revision, range),
            #[cfg(feature = "cloud")]
            Self::Bucket(bucket) => bucket.read(key, revision, range),
        }
    }
}
