//! Temporary folders that go away even if dat is killed, and the copies of tables that engines are given.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::SystemTime;

use tempfile::TempDir;
use walkdir::WalkDir;

use crate::error::{Context, Error, Result};
use crate::suite::format::DELTA_FOLDER;

/// A shell that runs a script when this value is dropped or dat dies, however it dies: either closes
/// the pipe that the shell is waiting on. It leads a process group of its own, so Ctrl-C does not reach it.
pub(super) struct Watchdog(Child);

impl Watchdog {
    /// The script sees `argument` as `$1`. Only Unix has watchdogs.
    pub fn start(script: &str, argument: &OsStr) -> Result<Option<Self>> {
        if !cfg!(unix) {
            return Ok(None);
        }
        let mut shell = Command::new("/bin/sh");
        shell
            .arg("-c")
            .arg(format!("trap '' HUP INT TERM; read -r line; {script}"))
            .arg("dat-watchdog")
            .arg(argument);
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut shell, 0);
        Ok(Some(Self(shell.spawn().on_path("start", Path::new("/bin/sh"))?)))
    }

    /// Makes the command start in the watchdog's process group.
    pub fn enlist(&self, command: &mut Command) {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, self.0.id() as i32);
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        // Waiting closes the pipe first.
        let _ = self.0.wait();
    }
}

pub(crate) struct Scratch {
    path: PathBuf,
    _folder: TempDir,
    _janitor: Option<Watchdog>,
}

impl Scratch {
    pub fn new() -> Result<Self> {
        let parent = std::env::temp_dir();
        let folder =
            tempfile::Builder::new().prefix("dat-").tempdir().on_path("make a folder in", &parent)?;
        let path = folder.path().canonicalize().on_path("open", folder.path())?;
        let janitor = Watchdog::start(r#"rm -rf -- "$1""#, path.as_os_str())?;
        Ok(Self { path, _folder: folder, _janitor: janitor })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// A new folder inside, removed when the value is dropped.
    pub fn folder(&self) -> Result<TempDir> {
        tempfile::Builder::new().prefix("t").tempdir_in(&self.path).on_path("make a folder in", &self.path)
    }
}

/// The size and modification time of each file under a folder.
#[derive(PartialEq)]
struct Listing(BTreeMap<PathBuf, (u64, Option<SystemTime>)>);

impl Listing {
    /// What cannot be listed counts as missing.
    fn of(root: &Path) -> Self {
        let describe = |entry: walkdir::DirEntry| {
            let metadata = entry.metadata().ok().filter(|metadata| !metadata.is_dir())?;
            Some((entry.into_path(), (metadata.len(), metadata.modified().ok())))
        };
        Self(WalkDir::new(root).into_iter().flatten().filter_map(describe).collect())
    }
}

/// A table that is put back as it was whenever an engine has changed it.
pub(super) struct GuardedTable {
    exposed: PathBuf,
    pristine: PathBuf,
    listing: Listing,
    _folder: TempDir,
}

impl GuardedTable {
    /// The engine gets a copy. A table with absolute paths reads only in its own place, so with
    /// `in_place` the engine gets the original and the copy is the spare.
    pub fn new(original: &Path, name: &str, in_place: bool, scratch: &Scratch) -> Result<Self> {
        let folder = scratch.folder()?;
        let copy = folder.path().join(name).join(DELTA_FOLDER);
        copy_tree(original, &copy)?;
        let (exposed, pristine) =
            if in_place { (original.to_owned(), copy) } else { (copy, original.to_owned()) };
        Ok(Self { listing: Listing::of(&exposed), exposed, pristine, _folder: folder })
    }

    pub fn path(&self) -> &Path {
        &self.exposed
    }

    /// Undoes any change. Returns a file that was altered or removed; a new file alone is no damage.
    pub fn restore(&mut self) -> Result<Option<PathBuf>> {
        let now = Listing::of(&self.exposed);
        if now == self.listing {
            return Ok(None);
        }
        let damaged = self.listing.0.iter().find(|(path, before)| now.0.get(*path) != Some(before));
        let damaged = damaged.and_then(|(path, _)| Some(path.strip_prefix(&self.exposed).ok()?.to_owned()));
        if self.exposed.exists() {
            fs::remove_dir_all(&self.exposed).on_path("remove", &self.exposed)?;
        }
        copy_tree(&self.pristine, &self.exposed)?;
        self.listing = Listing::of(&self.exposed);
        Ok(damaged)
    }
}

/// Keeps modification times, which are the times of commits.
pub(super) fn copy_tree(from: &Path, to: &Path) -> Result<()> {
    for entry in WalkDir::new(from) {
        let entry = entry.on_path("list", from)?;
        let target = to.join(entry.path().strip_prefix(from).map_err(|cause| Error(cause.to_string()))?);
        let copy = || {
            if entry.file_type().is_dir() {
                return fs::create_dir_all(&target);
            }
            let (mut source, mut copy) = (File::open(entry.path())?, File::create_new(&target)?);
            std::io::copy(&mut source, &mut copy)?;
            copy.set_modified(source.metadata()?.modified()?)
        };
        copy().on_path(&format!("copy {} to", entry.path().display()), &target)?;
    }
    Ok(())
}
