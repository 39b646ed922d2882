//! Keeps shards that update one list side by side from losing each other's entries.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use same_file::Handle;

use crate::error::{OnPath, Result};

/// The right to update a list, until it is dropped. The list itself gets replaced, so the lock is on a file
/// beside it.
pub struct ListLock {
    path: PathBuf,
    _locked: Handle,
}

impl ListLock {
    /// Waits until no other process is updating the list.
    pub fn acquire(list: &Path) -> Result<Self> {
        Self::beside(list).on_path("lock", list)
    }

    fn beside(list: &Path) -> io::Result<Self> {
        let list = if list.exists() { list.canonicalize()? } else { std::path::absolute(list)? };
        let path = list.with_added_extension("dat-lock");
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder)?;
        }
        loop {
            let file = File::options().read(true).write(true).create(true).truncate(false).open(&path)?;
            file.lock()?;
            let locked = Handle::from_file(file)?;
            // The last holder removed its file, and a lock on that one would keep nobody out.
            if Handle::from_path(&path).is_ok_and(|current| current == locked) {
                return Ok(Self { path, _locked: locked });
            }
        }
    }
}

impl Drop for ListLock {
    fn drop(&mut self) {
        // A file that stays behind does no harm: the next update locks it.
        let _ = fs::remove_file(&self.path);
    }
}
