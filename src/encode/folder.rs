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

/// Paths are relative and use `/`. Files may be written from several threads.
#[derive(Debug)]
pub struct Folder {
    root: PathBuf,
    files: Mutex<FileRecords>,
    folders: Mutex<HashSet<String>>,
}

/// Whether a path stays inside the folder that it starts from.
pub fn is_inside(path: &str) -> bool {
    path.split('/')
        .all(|name| !matches!(name, "" | "." | "..") && !name.contains('\0') && name.len() <= NAME_BYTES)
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Folder {
    /// `root` must not exist yet.
    pub fn create(root: &Path) -> Result<Self> {
        fs::create_dir(root).on_path("make", root)?;
        Ok(Self { root: root.to_owned(), files: Mutex::default(), folders: Mutex::default() })
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.root.join(path)
    }

    /// The full path of a new file, with its folders made.
    fn prepare(&self, path: &str) -> Result<PathBuf> {
        if !is_inside(path) {
            return Err(Error(format!("cannot write `{path}`: it is not a path inside the table")));
        }
        for (end, _) in path.match_indices('/') {
            let mut made = locked(&self.folders);
            if !made.contains(&path[..end]) {
                let folder = self.path(&path[..end]);
                fs::create_dir(&folder).on_path("make", &folder)?;
                made.insert(path[..end].to_owned());
            }
        }
        Ok(self.path(path))
    }

    pub fn write(&self, path: &str, bytes: &[u8], modified: Option<i64>) -> Result<()> {
        let full = self.prepare(path)?;
        let write = |mut file: File| file.write_all(bytes).and_then(|()| set_time(&file, modified));
        File::create(&full).and_then(write).on_path("write", &full)?;
        locked(&self.files).insert(
            path.to_owned(),
            FileRecord { size: bytes.len() as u64, hash: xxh3_128(bytes), modified },
        );
        Ok(())
    }

    pub fn write_json(&self, path: &str, value: &impl serde::Serialize) -> Result<()> {
        self.write(path, &pretty_json(value), None)
    }

    /// Writes a file that may be too large to hold, and gives its size with what `fill` returns.
    pub fn stream<T, E: From<Error>>(
        &self,
        path: &str,
        modified: Option<i64>,
        fill: impl FnOnce(&mut Stream) -> Result<T, E>,
    ) -> Result<(u64, T), E> {
        let full = self.prepare(path)?;
        let file = BufWriter::with_capacity(256 << 10, File::create(&full).on_path("write", &full)?);
        let mut stream = Stream { path: full, file, hash: Xxh3::new(), size: 0 };
        let result = fill(&mut stream)?;
        stream
            .file
            .flush()
            .and_then(|()| set_time(stream.file.get_ref(), modified))
            .on_path("write", &stream.path)?;
        locked(&self.files).insert(
            path.to_owned(),
            FileRecord { size: stream.size, hash: stream.hash.digest128(), modified },
        );
        Ok((stream.size, result))
    }

    /// Gives a file a second name, on a file system that has links, and otherwise a copy.
    pub fn link(&self, from: &str, to: &str) -> Result<()> {
        let (source, target) = (self.path(from), self.prepare(to)?);
        fs::hard_link(&source, &target)
            .or_else(|_| fs::copy(&source, &target).map(drop))
            .on_path("write", &target)?;
        let mut files = locked(&self.files);
        files.get(from).copied().map(|record| files.insert(to.to_owned(), record));
        Ok(())
    }

    pub fn read(&self, path: &str) -> Result<Vec<u8>> {
        fs::read(self.path(path)).on_path("read", &self.path(path))
    }

    /// Removes a file, and the folders that this leaves empty, up to a depth of two.
    pub fn remove(&self, path: &str) -> Result<()> {
        if locked(&self.files).remove(path).is_some() {
            fs::remove_file(self.path(path)).on_path("remove", &self.path(path))?;
            for (end, _) in path
                .rmatch_indices('/')
                .filter(|(end, _)| path[..*end].contains('/') && !path[..*end].ends_with("/_delta_log"))
            {
                if fs::remove_dir(self.path(&path[..end])).is_ok() {
                    locked(&self.folders).remove(&path[..end]);
                }
            }
        }
        Ok(())
    }

    pub fn record(&self, path: &str) -> Option<FileRecord> {
        locked(&self.files).get(path).copied()
    }

    /// Whether a new file can go here: the path is no folder, and no file stands in for one of its folders.
    pub fn has_room_for(&self, path: &str) -> bool {
        !locked(&self.folders).contains(path)
            && path.match_indices('/').all(|(end, _)| self.record(&path[..end]).is_none())
    }

    pub fn any_path(&self, test: impl Fn(&str) -> bool) -> bool {
        locked(&self.files).keys().any(|path| test(path))
    }

    pub fn into_records(self) -> FileRecords {
        std::mem::take(&mut locked(&self.files))
    }
}

pub struct Stream {
    pub path: PathBuf,
    file: BufWriter<File>,
    hash: Xxh3,
    size: u64,
}

impl Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.file.write_all(bytes)?;
        self.hash.update(bytes);
        self.size += bytes.len() as u64;
        Ok(bytes.len())
    }

    /// The file is flushed once, when it is whole.
    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}
