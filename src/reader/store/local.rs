//! A table's files in a folder on this machine.

use std::fs;
use std::io::{self, ErrorKind, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::Path;
use std::time::UNIX_EPOCH;

use bytes::Bytes;

use super::object::{OpenedFile, Revision, SMALL_FILE_BYTES};
use super::{CHANGED_WHILE_READ, Children, Entry, FileVisitor, NonFile, NonFileKind, path_in};
use crate::error::{self, Error, OnPath, Result};

/// For this project's tests, which change a table between any two requests. It is called before each, with its path.
#[cfg(feature = "cli")]
pub static BEFORE_LOCAL_REQUEST: std::sync::OnceLock<fn(&Path)> = std::sync::OnceLock::new();

#[cfg_attr(not(feature = "cli"), expect(unused_variables))]
fn before_request(path: &Path) {
    #[cfg(feature = "cli")]
    if let Some(call) = BEFORE_LOCAL_REQUEST.get() {
        call(path);
    }
}

/// A path from a log may also be one that no file could have, such as one that is too long.
fn is_absent(error: &io::Error) -> bool {
    matches!(
        error.kind(),
        ErrorKind::NotFound | ErrorKind::NotADirectory | ErrorKind::InvalidFilename | ErrorKind::InvalidInput
    )
}

/// The revision of a regular file. Anything else counts as no file, since a pipe could block a read for ever.
fn revision(path: &Path) -> Result<Option<Revision>> {
    before_request(path);
    match fs::metadata(path) {
        Ok(metadata) if metadata.is_file() => Ok(Some(revision_of(&metadata))),
        Ok(_) => Ok(None),
        Err(error) if is_absent(&error) => Ok(None),
        Err(error) => Err(error).on_path("read", path),
    }
}

pub(super) fn revision_of(metadata: &fs::Metadata) -> Revision {
    Revision { size: metadata.len(), etag: None, modified: metadata.modified().ok() }
}

/// The size of a file. `None` if there is no such file.
pub fn size(path: &Path) -> Result<Option<u64>> {
    Ok(revision(path)?.map(|revision| revision.size))
}

/// Opens a file. `None` if there is no such file.
pub(super) fn open(path: &Path) -> Result<Option<OpenedFile>> {
    let Some(revision) = revision(path)? else { return Ok(None) };
    if revision.size > SMALL_FILE_BYTES {
        return Ok(Some(OpenedFile::InRanges(revision)));
    }
    before_request(path);
    match fs::read(path) {
        Ok(bytes) => Ok(Some(OpenedFile::Whole(bytes.into()))),
        Err(error) if is_absent(&error) => Ok(None),
        Err(error) => Err(error).on_path("read", path),
    }
}

/// What is directly in a folder under `root`. A folder that is not there is empty.
pub fn list(root: &Path, folder: &str) -> Result<Children> {
    let mut children = Children::default();
    let folder_path = root.join(folder);
    before_request(&folder_path);
    let listed = match fs::read_dir(&folder_path) {
        Err(error) if is_absent(&error) => return Ok(children),
        listed => listed.on_path("list", &folder_path)?,
    };
    for child in listed {
        let child = child.on_path("list", &folder_path)?;
        let path = path_in(folder, &child.file_name().to_string_lossy());
        let kind = match fs::metadata(child.path()) {
            Ok(metadata) if metadata.is_file() => {
                let modified = metadata.modified().on_path("read", &child.path())?;
                let modified = modified.duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as i64;
                children.files.push(Entry { path, size: metadata.len(), modified });
                continue;
            }
            Ok(metadata) if metadata.is_dir() => NonFileKind::Folder,
            Ok(_) => NonFileKind::Special,
            Err(error) if error.kind() != ErrorKind::PermissionDenied && child.path().is_symlink() => {
                NonFileKind::BrokenLink
            }
            // A writer has renamed its temporary file, or cleaned the log, since the name was listed.
            Err(error) if error.kind() == ErrorKind::NotFound => continue,
            Err(error) => return Err(error).on_path("read", &child.path()),
        };
        children.non_files.push(NonFile { path, kind });
    }
    Ok(children)
}

/// Visits every file under a folder of `root`.
pub fn walk(root: &Path, folder: &str, enters: &dyn Fn(&str) -> bool, visit: &mut FileVisitor) -> Result<()> {
    let mut folders = vec![folder.to_owned()];
    while let Some(folder) = folders.pop() {
        let children = list(root, &folder)?;
        for file in children.files {
            if visit(file).is_break() {
                return Ok(());
            }
        }
        for child in children.non_files {
            // A link may lead to a folder above itself.
            if child.kind == NonFileKind::Folder
                && enters(&child.path)
                && !root.join(&child.path).is_symlink()
            {
                folders.push(child.path);
            }
        }
    }
    Ok(())
}

/// Reads a range of a file, which must still be at this revision.
pub(super) fn read(path: &Path, revision: &Revision, range: Range<u64>) -> Result<Bytes> {
    before_request(path);
    let mut file = match fs::File::open(path) {
        Err(error) if is_absent(&error) => return Err(changed(path)),
        opened => opened.on_path("read", path)?,
    };
    let mut bytes = vec![0; (range.end - range.start) as usize];
    file.seek(SeekFrom::Start(range.start)).on_path("read", path)?;
    let outcome = file.read_exact(&mut bytes);
    // This comes after the read, so that it also sees a file that was rewritten in place meanwhile.
    if revision_of(&file.metadata().on_path("read", path)?) != *revision {
        return Err(changed(path));
    }
    outcome.on_path("read", path)?;
    Ok(bytes.into())
}

fn changed(path: &Path) -> Error {
    Error::new(error::ErrorKind::Changed, format!("cannot read {}: {CHANGED_WHILE_READ}", path.display()))
}
