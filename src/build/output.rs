//! The output folder: its lock, its work folder, and changes to it that happen at once or not at all.

use std::fs::{self, File, TryLockError};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::inventory::{check_ours, not_ours};
use super::{BuildMode, BuildProgress, Staged};
use crate::error::{Error, OnPath, Result};
use crate::files::{self, ScratchFolder};
use crate::suite::format::{INVENTORY_FILE, TableKind};
use crate::suite::read::inventory::Inventory;

/// Holds what is not part of the suite: work in progress, and what the last build knew.
pub const PRIVATE_FOLDER: &str = ".dat-build";
const WORK_FOLDER: &str = ".dat-build/work";
/// Holds the JSON Schemas.
pub const SCHEMAS_FOLDER: &str = "schemas";

/// An output folder that no other build is using.
pub struct OutputFolder {
    /// The path as the user gave it, for messages.
    pub path: PathBuf,
    /// The absolute path, which tables with absolute paths name.
    pub absolute: PathBuf,
    mode: BuildMode,
    /// The system releases the lock when the process ends, however it ends.
    _lock: Option<File>,
}

/// Whether something is there. A link is an error: following it could lead out of the output folder.
pub fn exists(path: &Path) -> Result<bool> {
    match path.symlink_metadata() {
        Ok(metadata) if metadata.is_symlink() => Err(Error::usage(format!(
            "{} is a symbolic link, which dat does not follow or replace",
            path.display()
        ))),
        Ok(_) => Ok(true),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(false),
        Err(error) => Err(error).on_path("read", path),
    }
}

/// Puts `new` where `old` is, in one step where the system can swap two folders.
fn exchange(new: &Path, old: &Path) -> std::io::Result<()> {
    #[cfg(any(target_os = "linux", target_vendor = "apple"))]
    {
        use rustix::fs::{CWD, RenameFlags, renameat_with};
        use rustix::io::Errno;

        match renameat_with(CWD, new, CWD, old, RenameFlags::EXCHANGE) {
            // A file system such as NFS cannot swap, and takes the two steps below.
            Err(Errno::INVAL | Errno::NOTSUP | Errno::NOSYS) => {}
            swapped => return Ok(swapped?),
        }
    }
    let aside = new.with_added_extension("old");
    fs::rename(old, &aside)?;
    if let Err(error) = fs::rename(new, old) {
        fs::rename(&aside, old)?;
        return Err(error);
    }
    Ok(())
}

/// The file that builds of a folder lock. It is not under the folder, which `--check` must leave as it is.
fn open_lock(folder: &Path) -> Result<File> {
    if cfg!(unix) {
        return File::open(folder).on_path("open", folder);
    }
    // Windows cannot lock a folder.
    let hash = xxhash_rust::xxh3::xxh3_64(folder.as_os_str().as_encoded_bytes());
    let path = std::env::temp_dir().join(format!("dat-{hash:016x}.lock"));
    File::options().create(true).write(true).truncate(false).open(&path).on_path("open", &path)
}

/// A table's folder, from the output folder.
pub fn place_of(mode: BuildMode, kind: TableKind, name: &str) -> PathBuf {
    if mode == BuildMode::TablesOnly { name.into() } else { Path::new(kind.folder()).join(name) }
}

impl OutputFolder {
    /// Waits for any other build of the folder. Under [`BuildMode::Check`] nothing is made.
    pub fn open(path: &Path, mode: BuildMode, progress: &dyn Fn(BuildProgress)) -> Result<Self> {
        if mode == BuildMode::Check && !path.exists() {
            let absolute = std::path::absolute(path).on_path("read", path)?;
            return Ok(Self { path: path.to_owned(), absolute, mode, _lock: None });
        }
        fs::create_dir_all(path).on_path("make", path)?;
        let absolute = dunce::canonicalize(path).on_path("read", path)?;
        let lock = open_lock(&absolute)?;
        match lock.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => {
                progress(BuildProgress::Waiting);
                lock.lock().on_path("lock", path)?;
            }
            Err(TryLockError::Error(error)) => return Err(error).on_path("lock", path),
        }

        let mut folders = vec![PRIVATE_FOLDER, WORK_FOLDER];
        if mode != BuildMode::TablesOnly {
            folders.extend([
                "tables",
                TableKind::Generated.folder(),
                TableKind::Invalid.folder(),
                SCHEMAS_FOLDER,
            ]);
        }
        for folder in folders {
            let folder = path.join(folder);
            if exists(&folder)? && !folder.is_dir() {
                return Err(not_ours(&folder));
            }
        }
        Ok(Self { path: path.to_owned(), absolute, mode, _lock: Some(lock) })
    }

    /// An empty folder to build tables in, which goes away even if dat is interrupted.
    pub fn begin_work(&self) -> Result<ScratchFolder> {
        // A build that lost power, say, has left its work behind.
        self.end_work()?;
        let work = self.path.join(WORK_FOLDER);
        fs::create_dir_all(&work).on_path("make", &work)?;
        ScratchFolder::within(&work)
    }

    /// Removes the work folder.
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
        place_of(self.mode, kind, name)
    }

    /// Moves a built table into place in one step. `is_listed` says that the manifest has a table of this name.
    pub fn install(
        &self,
        kind: TableKind,
        name: &str,
        staged: &Staged,
        inventory: &Inventory,
        is_listed: bool,
    ) -> Result<()> {
        let inventory_file = staged.path().join(INVENTORY_FILE);
        fs::write(&inventory_file, inventory.to_json()).on_path("write", &inventory_file)?;

        let target = self.path.join(self.place_of(kind, name));
        if exists(&target)? {
            check_ours(&target, name, is_listed.then_some(staged))?;
            exchange(staged.path(), &target).on_path("replace", &target)?;
        } else {
            move_to(staged.path(), &target).on_path("write", &target)?;
        }
        if self.mode == BuildMode::Suite {
            // The table may have been of the other kind until now.
            for other in TableKind::ALL {
                let folder = self.path.join(self.place_of(other, name));
                if other != kind && Inventory::read(&folder, name).is_some() {
                    self.remove(other, name)?;
                }
            }
        }
        Ok(())
    }

    /// Takes a table away in one step, if it is there and all of it is dat's own.
    pub fn remove(&self, kind: TableKind, name: &str) -> Result<()> {
        let folder = self.path.join(self.place_of(kind, name));
        if exists(&folder)? {
            check_ours(&folder, name, None)?;
            let gone = self.path.join(WORK_FOLDER).join(format!("{name}.gone"));
            fs::rename(&folder, &gone).on_path("remove", &folder)?;
            fs::remove_dir_all(&gone).on_path("remove", &gone)?;
        }
        Ok(())
    }

    /// Whether a file has this content, whichever line endings git has given it.
    pub fn has(&self, file: &str, content: &[u8]) -> Result<bool> {
        let path = self.path.join(file);
        if !exists(&path)? {
            return Ok(false);
        }
        let mut found = fs::read(&path).on_path("read", &path)?;
        found.retain(|byte| *byte != b'\r');
        Ok(found == content)
    }

    /// Replaces a file in one step, unless it has this content already.
    pub fn replace(&self, file: &str, content: &[u8]) -> Result<()> {
        if self.has(file, content)? {
            return Ok(());
        }
        files::replace(&self.path.join(file), content)
    }
}

fn move_to(folder: &Path, target: &Path) -> std::io::Result<()> {
    if let Some(parent) = target.parent() {
        fs::create_dir_all(parent)?;
    }
    fs::rename(folder, target)
}
