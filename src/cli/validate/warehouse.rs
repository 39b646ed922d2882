//! Finds the tables under a folder or a URL's prefix. It never lists the folder of a table that it has found.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use walkdir::WalkDir;

use crate::error::{Error, ErrorKind, Result};
use crate::protocol::names::LOG_FOLDER;
use crate::reader::store::{NonFileKind, Store, is_url};
use crate::spec::is_spec_name;

/// What is under a folder or a prefix, outside any table.
#[derive(Default)]
pub(super) struct WarehouseContents {
    /// The tables, in order. A folder that is itself a table has only that.
    pub tables: Vec<PathBuf>,
    /// The folders that could not be listed, and that may have more.
    pub unlisted: Vec<(PathBuf, Error)>,
    pub has_yaml: bool,
    pub has_json: bool,
}

/// What one folder of an object store turns out to be.
enum FolderKind {
    Table,
    Parent(Vec<String>),
}

/// Searches a folder or a URL.
pub(super) fn search(root: &Path) -> Result<WarehouseContents> {
    let Some(url) = root.to_str().filter(|text| is_url(text)) else { return Ok(search_folder(root)) };
    let store = Store::open(root.as_os_str())?;
    match store.local_folder() {
        Some(folder) if is_table_folder(folder) => {
            Ok(WarehouseContents { tables: vec![root.to_owned()], ..WarehouseContents::default() })
        }
        Some(folder) => Ok(search_folder(folder)),
        None => Ok(search_store(&store, url)),
    }
}

/// Whether a local folder has a log, even one that cannot be read.
pub(super) fn is_table_folder(folder: &Path) -> bool {
    folder.join(LOG_FOLDER).symlink_metadata().is_ok()
}

/// Folders such as `.Trash` and `.snapshot` hold old copies. One that starts with `_` may hold real tables.
fn is_hidden(name: &str) -> bool {
    name.starts_with('.')
}

/// A link to a table is taken, and no other link is followed.
fn search_folder(root: &Path) -> WarehouseContents {
    let mut contents = WarehouseContents::default();
    let mut walk = WalkDir::new(root).sort_by_file_name().into_iter();
    while let Some(entry) = walk.next() {
        let entry = match entry {
            Ok(entry) => entry,
            Err(cause) => {
                let folder = cause.path().unwrap_or(root).to_owned();
                contents.unlisted.push((folder, Error::new(ErrorKind::Io, cause.to_string())));
                continue;
            }
        };
        let path = entry.path();
        let is_skipped = entry.depth() > 0 && is_hidden(&entry.file_name().to_string_lossy());
        let is_table = !is_skipped && !entry.file_type().is_file() && is_table_folder(path);
        if is_table {
            contents.tables.push(path.to_owned());
        } else if !is_skipped && is_spec_name(path) {
            let is_json = super::extension(path) == "json";
            contents.has_json |= is_json;
            contents.has_yaml |= !is_json;
        }
        if (is_table || is_skipped) && (entry.file_type().is_dir() || entry.depth() == 0) {
            walk.skip_current_dir();
        }
    }
    contents
}

/// Goes down one level at a time, with the folders of a level side by side.
fn search_store(store: &Store, url: &str) -> WarehouseContents {
    let mut contents = WarehouseContents::default();
    let mut level = vec![String::new()];
    while !level.is_empty() {
        let kinds: Vec<_> = level.par_iter().map(|folder| look_at(store, folder)).collect();
        let mut next_level = Vec::new();
        for (folder, kind) in level.iter().zip(kinds) {
            let place = match folder.as_str() {
                "" => PathBuf::from(url),
                _ => PathBuf::from(format!("{}/{folder}", url.trim_end_matches('/'))),
            };
            match kind {
                Ok(FolderKind::Table) => contents.tables.push(place),
                Ok(FolderKind::Parent(children)) => next_level.extend(children),
                Err(error) => contents.unlisted.push((place, error)),
            }
        }
        level = next_level;
    }
    contents.tables.sort();
    contents
}

/// Asks for the log first, because the folder of a table may have millions of files.
fn look_at(store: &Store, folder: &str) -> Result<FolderKind> {
    let log = if folder.is_empty() { LOG_FOLDER.to_owned() } else { format!("{folder}/{LOG_FOLDER}") };
    let mut has_log = false;
    store.walk(&log, &|_| true, &mut |_| {
        has_log = true;
        ControlFlow::Break(())
    })?;
    if has_log {
        return Ok(FolderKind::Table);
    }
    let mut children = Vec::new();
    for child in store.list(folder)?.non_files {
        let name = child.path.rsplit('/').next().unwrap_or_default();
        // An empty name would lead back to this folder.
        if child.kind == NonFileKind::Folder && !name.is_empty() && !is_hidden(name) {
            children.push(child.path);
        }
    }
    Ok(FolderKind::Parent(children))
}
