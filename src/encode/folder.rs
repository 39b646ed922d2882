//! The folder that one table is built in. It knows every file in it, and lets none be written outside it.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use xxhash_rust::xxh3::{Xxh3, xxh3_128};

use crate::error::{Error, OnPath, Result};
use crate::files::set_time;
use crate::suite::format::pretty_json;
use crate::suite::records::{FileRecord, FileRecords};

/// The longest file name that common file systems take.
pub const NAME_BYTES: usize = 255;
const STREAM_BUFFER_BYTES: usize = 256 << 10;

/// A table's folder while it is built. Paths are relative to it and use `/`.
///
/// Files may be written from several threads. Modification times are in milliseconds since 1970, and a file
/// that is given none has the present time.
#[derive(Debug)]
pub struct Folder {
    root: PathBuf,
    files: Mutex<FileRecords>,
    /// The folders inside this one.
    folders: Mutex<HashSet<String>>,
}

/// Whether a path stays inside the folder that it starts from, and has only names that a file can have.
pub fn is_inside(path: &str) -> bool {
    path.split('/').all(is_file_name)
}

fn is_file_name(name: &str) -> bool {
    !matches!(name, "" | "." | "..") && !name.contains('\0') && name.len() <= NAME_BYTES
}

/// Lists the folders on the way to a file, outermost first: `a` and `a/b` for `a/b/c`.
pub(super) fn parents(path: &str) -> impl DoubleEndedIterator<Item = &str> {
    path.match_indices('/').map(|(end, _)| &path[..end])
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Folder {
    /// Makes the folder, which must not exist yet.
    pub fn create(root: &Path) -> Result<Self> {
        fs::create_dir(root).on_path("make", root)?;
        Ok(Self { root: root.to_owned(), files: Mutex::default(), folders: Mutex::default() })
    }

    /// Gives the place on disk of a path in this folder.
    pub fn path(&self, path: &str) -> PathBuf {
        self.root.join(path)
    }

    /// Makes the folders of a new file, and gives its place on disk.
    fn prepare(&self, path: &str) -> Result<PathBuf> {
        if !is_inside(path) {
            return Err(Error::usage(format!("cannot write `{path}`: it is not a path inside the table")));
        }
        for parent in parents(path) {
            let mut made = locked(&self.folders);
            if !made.contains(parent) {
                let folder = self.path(parent);
                fs::create_dir(&folder).on_path("make", &folder)?;
                made.insert(parent.to_owned());
            }
        }
        Ok(self.path(path))
    }

    /// Writes a whole file.
    pub fn write(&self, path: &str, bytes: &[u8], modified: Option<i64>) -> Result<()> {
        let target = self.prepare(path)?;
        let mut file = File::create(&target).on_path("write", &target)?;
        file.write_all(bytes).on_path("write", &target)?;
        set_time(&file, modified).on_path("write", &target)?;
        let record = FileRecord { size: bytes.len() as u64, hash: xxh3_128(bytes), modified };
        locked(&self.files).insert(path.to_owned(), record);
        Ok(())
    }

    /// Writes one of a suite's JSON files.
    pub fn write_json(&self, path: &str, value: &impl serde::Serialize) -> Result<()> {
        self.write(path, &pretty_json(value), None)
    }

    /// Writes a file that may be too large to hold in memory, and gives its size with what `fill` returns.
    pub fn stream<T, E: From<Error>>(
        &self,
        path: &str,
        modified: Option<i64>,
        fill: impl FnOnce(&mut FileStream) -> Result<T, E>,
    ) -> Result<(u64, T), E> {
        let target = self.prepare(path)?;
        let file = File::create(&target).on_path("write", &target)?;
        let file = BufWriter::with_capacity(STREAM_BUFFER_BYTES, file);
        let mut stream = FileStream { path: target, file, hash: Xxh3::new(), size: 0 };
        let result = fill(&mut stream)?;
        stream.file.flush().on_path("write", &stream.path)?;
        set_time(stream.file.get_ref(), modified).on_path("write", &stream.path)?;
        let record = FileRecord { size: stream.size, hash: stream.hash.digest128(), modified };
        locked(&self.files).insert(path.to_owned(), record);
        Ok((stream.size, result))
    }

    /// Gives a file a second name, or copies it on a file system that has no links.
    pub fn link(&self, from: &str, to: &str) -> Result<()> {
        let source = self.path(from);
        let target = self.prepare(to)?;
        if fs::hard_link(&source, &target).is_err() {
            fs::copy(&source, &target).on_path("write", &target)?;
        }
        if let Some(record) = self.record(from) {
            locked(&self.files).insert(to.to_owned(), record);
        }
        Ok(())
    }

    /// Reads a whole file.
    pub fn read(&self, path: &str) -> Result<Vec<u8>> {
        let source = self.path(path);
        fs::read(&source).on_path("read", &source)
    }

    /// Removes a file if it is there, and the folders that this leaves empty. The folders at the top, such as
    /// `delta`, always stay, and so does `_delta_log`.
    pub fn remove(&self, path: &str) -> Result<()> {
        if locked(&self.files).remove(path).is_none() {
            return Ok(());
        }
        let file = self.path(path);
        fs::remove_file(&file).on_path("remove", &file)?;
        for parent in parents(path).rev() {
            let stays = !parent.contains('/') || parent.ends_with("/_delta_log");
            // Removing a folder fails unless it is empty.
            if !stays && fs::remove_dir(self.path(parent)).is_ok() {
                locked(&self.folders).remove(parent);
            }
        }
        Ok(())
    }

    /// Gives the size, hash and time of a file, or `None` if there is no such file.
    pub fn record(&self, path: &str) -> Option<FileRecord> {
        locked(&self.files).get(path).copied()
    }

    /// Whether a file can go here: the path is not a folder, and none of its parents is a file.
    pub fn has_room_for(&self, path: &str) -> bool {
        let is_folder = locked(&self.folders).contains(path);
        !is_folder && parents(path).all(|parent| self.record(parent).is_none())
    }

    /// Whether the path of any file passes the test.
    pub fn any_path(&self, test: impl Fn(&str) -> bool) -> bool {
        locked(&self.files).keys().any(|path| test(path))
    }

    /// Gives the record of every file, once nothing more is to be written.
    pub fn into_records(self) -> FileRecords {
        self.files.into_inner().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A file that is being written. It counts and hashes the bytes as they pass.
pub struct FileStream {
    /// The file's place on disk, for error messages.
    pub path: PathBuf,
    file: BufWriter<File>,
    hash: Xxh3,
    size: u64,
}

impl Write for FileStream {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.file.write_all(bytes)?;
        self.hash.update(bytes);
        self.size += bytes.len() as u64;
        Ok(bytes.len())
    }

    /// Does nothing, because [`Folder::stream`] flushes the file once, when it is whole.
    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}
