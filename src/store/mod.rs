//! An S3 endpoint on 127.0.0.1 whose objects are the files of local folders. It logs every request, and lets its
//! user fail one or change the folder just before it. It knows nothing of Delta's rules.

mod connection;
mod download;
mod draft;
mod listener;
mod listing;
mod mount;
mod multipart;
mod objects;
mod requests;
mod service;

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

pub use self::listener::Listener;
pub use self::mount::Mount;
use self::mount::{FolderAccess, Mounts};
pub use self::requests::{
    Interference, Reaction, ServedRequest, StoreEffect, StoreFault, StoreMethod, StoreRequest,
};
use crate::engine::TableLocation;
use crate::error::{Error, ErrorKind, Result};

/// The store's only bucket.
pub const BUCKET: &str = "dat";
/// The region that clients sign for.
pub const REGION: &str = "us-east-1";
/// A dummy key. It guards nothing, since the store also serves requests that are not signed.
pub const ACCESS_KEY_ID: &str = "dat-dummy-access-key";
/// The dummy key's secret.
pub const SECRET_ACCESS_KEY: &str = "dat-dummy-secret-key";

const WORKER_THREADS: usize = 2;

/// A running store. It stops when it is dropped.
pub struct ObjectStore {
    listener: Listener,
    mounts: Arc<Mounts>,
    next_number: AtomicU64,
}

impl ObjectStore {
    /// Starts a store on a free port.
    pub fn start() -> Result<Self> {
        Self::start_on(0)
    }

    /// Starts a store on this port of 127.0.0.1, where 0 stands for a free one.
    pub fn start_on(port: u16) -> Result<Self> {
        Self::listen(port).map_err(|cause| {
            Error::caused_by(ErrorKind::Io, format_args!("cannot start a store on 127.0.0.1:{port}"), cause)
        })
    }

    fn listen(port: u16) -> std::io::Result<Self> {
        let mounts = Arc::new(Mounts::default());
        let service = service::of_mounts(mounts.clone());
        let listener = Listener::start(port, "dat-store", WORKER_THREADS, move |stream| {
            connection::serve(stream, service.clone())
        })?;
        Ok(Self { listener, mounts, next_number: AtomicU64::new(1) })
    }

    /// The URL that clients send their requests to.
    pub fn endpoint(&self) -> String {
        self.listener.url()
    }

    /// Serves a folder, for reading and writing, under a prefix that no other mount of this store has had.
    /// The folder need not exist yet.
    pub fn mount(&self, name: &str, folder: &Path) -> Result<Mount> {
        self.mount_at(&self.new_prefix(name), folder)
    }

    /// Serves a folder, for reading and writing, under a prefix that is not in use.
    pub fn mount_at(&self, prefix: &str, folder: &Path) -> Result<Mount> {
        self.mounts.add(prefix, folder, FolderAccess::ReadWrite, self.location_of(prefix)?)
    }

    /// Serves a folder under a prefix that is not in use, and answers every write with 403.
    #[cfg(feature = "cli")]
    pub fn mount_read_only_at(&self, prefix: &str, folder: &Path) -> Result<Mount> {
        self.mounts.add(prefix, folder, FolderAccess::ReadOnly, self.location_of(prefix)?)
    }

    /// A prefix that this store has not given out before. It resembles the name, and needs no escaping.
    pub fn new_prefix(&self, name: &str) -> String {
        // With the number in front, no prefix is the start of another.
        let number = self.next_number.fetch_add(1, Ordering::Relaxed);
        let plain_name = name.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
        format!("t{number}-{plain_name}")
    }

    fn location_of(&self, prefix: &str) -> Result<TableLocation> {
        Ok(TableLocation::of_url(&format!("s3://{BUCKET}/{prefix}"))?
            .with_storage_option("endpoint", self.endpoint())
            .with_storage_option("region", REGION)
            .with_storage_option("accessKeyId", ACCESS_KEY_ID)
            .with_storage_option("secretAccessKey", SECRET_ACCESS_KEY))
    }
}
