//! Temporary folders that go away even if dat is interrupted or killed.

use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::Watchdog;
use crate::error::{OnPath, Result};

/// A temporary folder. It is removed when the value is dropped and, on Unix, when the process dies.
#[derive(Debug)]
pub struct ScratchFolder {
    path: PathBuf,
    _folder: TempDir,
    _watchdog: Watchdog,
}

impl ScratchFolder {
    /// Makes one in the system's folder for temporary files.
    pub fn new() -> Result<Self> {
        Self::within(&std::env::temp_dir())
    }

    /// Makes one in `parent`, so that what is built in it can be moved to its place on the same file system.
    pub fn within(parent: &Path) -> Result<Self> {
        let folder = new_folder("dat-", parent)?;
        let path = dunce::canonicalize(folder.path()).on_path("open", folder.path())?;
        let watchdog = Watchdog::removing(&path)?;
        Ok(Self { path, _folder: folder, _watchdog: watchdog })
    }

    /// The folder's absolute path, without links.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// A new folder inside this one, which is removed when the value is dropped.
    pub fn folder(&self) -> Result<TempDir> {
        new_folder("t", &self.path)
    }
}

fn new_folder(prefix: &str, parent: &Path) -> Result<TempDir> {
    tempfile::Builder::new().prefix(prefix).tempdir_in(parent).on_path("make a folder in", parent)
}
