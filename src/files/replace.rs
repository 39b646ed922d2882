//! Writes a file whole or not at all, so that nothing ever takes half a file for a finished one.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

#[cfg(feature = "cli")]
use super::Watchdog;
#[cfg(feature = "cli")]
use crate::error::Error;
use crate::error::{OnPath, Result};

/// Puts `content` at `path`, making the folders on the way. A file that was there keeps its permissions.
pub fn replace(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    let mut draft = Draft::for_path(path).on_path("write", path)?;
    draft.file.write_all(content.as_ref()).on_path("write", path)?;
    draft.put_in_place().on_path("write", path)
}

/// As [`replace`], for content that takes long to write: an interruption leaves no draft behind.
#[cfg(feature = "cli")]
pub fn replace_with<T>(path: &Path, write: impl FnOnce(&mut File) -> Result<T>) -> Result<T> {
    let mut draft = Draft::for_path(path).on_path("write", path)?;
    let _watchdog = Watchdog::removing(draft.file.path())?;
    let written = write(draft.file.as_file_mut())?;
    draft.put_in_place().on_path("write", path)?;
    Ok(written)
}

/// As [`replace`], but a file that is there already is an error.
#[cfg(feature = "cli")]
pub fn create_new(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    if path.exists() {
        return Err(Error::usage(format!(
            "{} exists already. Remove it, or choose another name",
            path.display()
        )));
    }
    let mut draft = Draft::for_path(path).on_path("write", path)?;
    draft.file.write_all(content.as_ref()).on_path("write", path)?;
    draft.file.persist_noclobber(path).map_err(|failure| failure.error).on_path("write", path)?;
    Ok(())
}

/// A temporary file beside the one that it is to become.
struct Draft {
    file: NamedTempFile,
    target: PathBuf,
}

impl Draft {
    fn for_path(path: &Path) -> std::io::Result<Self> {
        // Through a link, the file that it names is the one to replace.
        let target = if path.exists() { path.canonicalize()? } else { std::path::absolute(path)? };
        let folder = target.parent().unwrap_or(&target);
        fs::create_dir_all(folder)?;
        // `tempfile` by itself would make a file that only its owner can read.
        let file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        if let Ok(existing) = target.metadata() {
            // A rename would put a plain file in the place of a device or a pipe.
            if !existing.is_file() {
                return Err(std::io::Error::other("it is there already, and is not a file"));
            }
            file.as_file().set_permissions(existing.permissions())?;
        }
        Ok(Self { file, target })
    }

    fn put_in_place(self) -> std::io::Result<()> {
        self.file.persist(&self.target)?;
        Ok(())
    }
}
