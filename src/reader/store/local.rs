//! A table's files in a folder on this machine.

use std::fs;
use std::io::{self, ErrorKind, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::Path;
use std::time::UNIX_EPOCH;

use bytes::Bytes;

use super::{Children, Entry, FileVisitor, NonFile, NonFileKind, path_in};
use crate::error::{OnPath, Result};

/// A path from a log may also be one that no file could have, such as one that is too long.
fn is_absent(error: &io::Error) -> bool {
    matches!(
        error.kind(),
        ErrorKind::NotFound | ErrorKind::NotADirectory | ErrorKind::InvalidFilename | ErrorKind::InvalidInput
    )
}

/// The size of a regular file. Anything else counts as no file, since a pipe could block a read for ever.
pub fn size(path: &Path) -> Result<Option<u64>> {
    match fs::metadata(path) {
        Ok(metadata) if metadata.is_file() => Ok(Some(metadata.len())),
        Ok(_) => Ok(None),
        Err(error) if is_absent(&error) => Ok(None),
        Err(error) => Err(error).on_path("read", path),
    }
}

/// What is directly in a folder under `root`. A folder that is not there is empty.
pub fn list(root: &Path, folder: &str) -> Result<Children> {
    let mut children = Children::default();
    let folder_path = root.join(folder);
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

/// Reads a range of a file, which must have all of it.
pub fn read(path: &Path, range: Range<u64>) -> Result<Bytes> {
    let mut bytes = vec![0; (range.end - range.start) as usize];
    let mut file = fs::File::open(path).on_path("read", path)?;
    file.seek(SeekFrom::Start(range.start)).on_path("read", path)?;
    file.read_exact(&mut bytes).on_path("read", path)?;
    Ok(bytes.into())
}
