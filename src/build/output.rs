//! The output folder: its lock, its work folder, and changes to it that happen at once or not at all.

use std::fs::{self, File, TryLockError};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use rustix::fs::{CWD, RenameFlags, renameat_with};

use rustix::io::Errno;

use super::inventory::{self, Inventory, not_ours};
use super::{Mode, Progress, Staged};
use crate::error::{Context, Error, Result};
use crate::suite::format::TableKind;

/// Holds what is not part of the suite: work in progress, and what the last build knew.
pub const PRIVATE_FOLDER: &str = ".dat-build";
const WORK_FOLDER: &str = ".dat-build/work";
pub const SCHEMAS_FOLDER: &str = "schemas";

pub struct Output {
    /// As the user gave it, for messages.
    pub path: PathBuf,
    pub absolute: PathBuf,
    mode: Mode,
    /// The lock is on the folder itself, so it needs no file and dies with the process.
    _lock: Option<File>,
}

/// Whether something is there. A link is an error: following it could lead out of the output folder.
pub fn exists(path: &Path) -> Result<bool> {
    match path.symlink_metadata() {
        Ok(metadata) if metadata.is_symlink() => {
            Err(Error(format!("{} is a symbolic link, which dat does not follow or replace", path.display())))
        }
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(false),
        other => other.map(|_| true).on_path("read", path),
    }
}

/// Puts `new` where `old` is. On a file system that cannot swap them, such as NFS, there is briefly neither.
fn exchange(new: &Path, old: &Path) -> std::io::Result<()> {
    match renameat_with(CWD, new, CWD, old, RenameFlags::EXCHANGE) {
        Err(Errno::INVAL | Errno::NOTSUP | Errno::NOSYS) => {
            let aside = new.with_added_extension("old");
            fs::rename(old, &aside)?;
            fs::rename(new, old).or_else(|error| fs::rename(&aside, old).and(Err(error)))
        }
        other => Ok(other?),
    }
}

impl Output {
    /// Waits for any other build of the folder. Under [`Mode::Check`] nothing is made.
    pub fn open(path: &Path, mode: Mode, progress: &dyn Fn(Progress)) -> Result<Self> {
        if mode == Mode::Check && !path.exists() {
            return Ok(Self {
                path: path.to_owned(),
                absolute: std::path::absolute(path).on_path("read", path)?,
                mode,
                _lock: None,
            });
        }
        fs::create_dir_all(path).on_path("make", path)?;
        let lock = File::open(path).on_path("open", path)?;
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            progress(Progress::Waiting);
        }
        lock.lock().on_path("lock", path)?;
        let output = Self {
            path: path.to_owned(),
            absolute: path.canonicalize().on_path("read", path)?,
            mode,
            _lock: Some(lock),
        };
        let of_a_suite =
            ["tables", TableKind::Generated.folder(), TableKind::Invalid.folder(), SCHEMAS_FOLDER];
        for folder in [PRIVATE_FOLDER, WORK_FOLDER]
            .into_iter()
            .chain(of_a_suite.into_iter().filter(|_| mode != Mode::TablesOnly))
        {
            if exists(&path.join(folder))? && !path.join(folder).is_dir() {
                return Err(not_ours(&path.join(folder)));
            }
        }
        Ok(output)
    }

    /// An empty work folder. Whatever is in it was left by a build that was killed.
    pub fn begin_work(&self) -> Result<PathBuf> {
        self.end_work()?;
        let work = self.path.join(WORK_FOLDER);
        fs::create_dir_all(&work).on_path("make", &work).map(|()| work)
    }

    pub fn end_work(&self) -> Result<()> {
        let work = self.path.join(WORK_FOLDER);
        if exists(&work)? {
            fs::remove_dir_all(&work).on_path("remove", &work)?;
            // It stays if it holds anything else.
            let _ = fs::remove_dir(self.path.join(PRIVATE_FOLDER));
        }
        Ok(())
    }

    /// A table's folder, from the output folder.
    pub fn place_of(&self, kind: TableKind, name: &str) -> PathBuf {
        Path::new(if self.mode == Mode::TablesOnly { "" } else { kind.folder() }).join(name)
    }

    /// Moves a built table into place in one step. `is_listed` says that the manifest has a table of this name.
    pub fn install(&self, kind: TableKind, name: &str, staged: &Staged, is_listed: bool) -> Result<()> {
        let target = self.path.join(self.place_of(kind, name));
        Inventory::write(name, staged)?;
        if exists(&target)? {
            inventory::check_ours(&target, name, is_listed.then_some(staged))?;
            exchange(staged.path(), &target).on_path("replace", &target)?;
        } else {
            target
                .parent()
                .map_or(Ok(()), fs::create_dir_all)
                .and_then(|()| fs::rename(staged.path(), &target))
                .on_path("write", &target)?;
        }
        let other_kinds =
            TableKind::ALL.into_iter().filter(|other| *other != kind && self.mode == Mode::Suite);
        other_kinds
            .filter(|other| Inventory::read(&self.path.join(self.place_of(*other, name)), name).is_some())
            .try_for_each(|other| self.remove(other, name))
    }

    /// Takes a table away in one step, if it is there and all of it is dat's own.
    pub fn remove(&self, kind: TableKind, name: &str) -> Result<()> {
        let folder = self.path.join(self.place_of(kind, name));
        if exists(&folder)? {
            inventory::check_ours(&folder, name, None)?;
            fs::rename(&folder, self.path.join(WORK_FOLDER).join(format!("{name}.gone")))
                .on_path("remove", &folder)?;
        }
        Ok(())
    }

    /// Whether a file has this content, whichever line endings git has given it.
    pub fn has(&self, file: &str, content: &[u8]) -> Result<bool> {
        let path = self.path.join(file);
        Ok(exists(&path)?
            && fs::read(&path).on_path("read", &path)?.iter().filter(|byte| **byte != b'\r').eq(content))
    }

    /// Replaces a file in one step, unless it has this content already.
    pub fn replace(&self, file: &str, content: &[u8]) -> Result<()> {
        if self.has(file, content)? {
            return Ok(());
        }
        let (path, draft) = (self.path.join(file), self.path.join(WORK_FOLDER).join("file.draft"));
        let write = || {
            fs::write(&draft, content)
                .and_then(|()| path.parent().map_or(Ok(()), fs::create_dir_all))
                .and_then(|()| fs::rename(&draft, &path))
        };
        write().on_path("write", &path)
    }
}
