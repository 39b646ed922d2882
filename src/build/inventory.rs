//! The list of files that dat made in a table's folder. It is written last and moves with the table,
//! so it tells both whose the folder is and whether anything in it has been touched since.

use std::collections::BTreeMap;
use std::fs::{self, Metadata};
use std::io::Read;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use walkdir::WalkDir;
use xxhash_rust::xxh3::Xxh3;

use super::Staged;
use crate::error::{Context, Error, Result};
use crate::suite::format::INVENTORY_FILE;

#[derive(Debug, Serialize, Deserialize)]
pub struct Inventory {
    table: String,
    pub digest: String,
    /// Each file's size, and its modification time where that is part of the table.
    files: BTreeMap<String, (u64, Option<i64>)>,
}

/// What is in a folder, by relative path. Links are not followed, and a folder is listed only if it is empty.
fn contents(folder: &Path) -> Result<Vec<(String, Metadata)>> {
    let mut found: Vec<(String, Metadata)> = Vec::new();
    for entry in WalkDir::new(folder).min_depth(1) {
        let entry = entry.on_path("read", folder)?;
        let path = entry.path().strip_prefix(folder).unwrap_or(entry.path()).to_string_lossy().into_owned();
        found.pop_if(|(parent, metadata)| {
            metadata.is_dir() && path.strip_prefix(parent.as_str()).is_some_and(|rest| rest.starts_with('/'))
        });
        if path != INVENTORY_FILE {
            found.push((path, entry.metadata().on_path("read", entry.path())?));
        }
    }
    Ok(found)
}

fn changed_at(metadata: &Metadata) -> (i64, i64) {
    (metadata.ctime(), metadata.ctime_nsec())
}

fn modified_at(metadata: &Metadata) -> i64 {
    metadata.mtime() * 1000 + metadata.mtime_nsec() / 1_000_000
}

pub fn not_ours(path: &Path) -> Error {
    Error(format!(
        "{} was not made by dat, so it will not be replaced or removed; move it away and build again",
        path.display()
    ))
}

impl Inventory {
    pub fn write(table: &str, staged: &Staged) -> Result<()> {
        let files = staged
            .files
            .iter()
            .map(|(path, record)| (path.clone(), (record.size, record.modified)))
            .collect();
        let path = staged.path().join(INVENTORY_FILE);
        let inventory = Self { table: table.to_owned(), digest: staged.digest.clone(), files };
        fs::write(&path, serde_json::to_vec(&inventory).on_path("write", &path)?).on_path("write", &path)
    }

    /// `None` unless the folder has the inventory of a table of this name: a copy under another is the user's.
    pub fn read(folder: &Path, table: &str) -> Option<Self> {
        let path = folder.join(INVENTORY_FILE);
        let bytes = (folder.symlink_metadata().ok()?.is_dir() && path.symlink_metadata().ok()?.is_file())
            .then(|| fs::read(&path).ok())??;
        serde_json::from_slice::<Self>(&bytes)
            .ok()
            .filter(|inventory| inventory.table.to_lowercase() == table.to_lowercase())
    }

    /// Whether every file is as it was made, going by sizes and change times.
    pub fn is_untouched(&self, folder: &Path) -> bool {
        let (Ok(own), Ok(contents)) = (folder.join(INVENTORY_FILE).symlink_metadata(), contents(folder))
        else {
            return false;
        };
        // A copy's change times are those of the copying, and say nothing of what happened before it.
        let is_original = changed_at(&own) == (own.mtime(), own.mtime_nsec());
        let is_as_made = |(path, metadata): &(String, Metadata)| {
            let listed = self
                .files
                .get(path)
                .filter(|_| metadata.is_file() && changed_at(metadata) <= changed_at(&own));
            listed.is_some_and(|(size, modified)| {
                *size == metadata.len() && modified.is_none_or(|modified| modified == modified_at(metadata))
            })
        };
        is_original && contents.len() == self.files.len() && contents.iter().all(is_as_made)
    }
}

/// Fails, naming the file, unless everything in an existing table's folder is dat's own.
/// Without an inventory that is so only of the files of `rebuilt`, which is given if the manifest lists the table.
pub fn check_ours(folder: &Path, table: &str, rebuilt: Option<&Staged>) -> Result<()> {
    if !folder.symlink_metadata().on_path("read", folder)?.is_dir() {
        return Err(not_ours(folder));
    }
    let inventory = Inventory::read(folder, table);
    let listed: Vec<&String> = match (&inventory, rebuilt) {
        (Some(inventory), _) => inventory.files.keys().collect(),
        (None, Some(staged)) => staged.files.keys().collect(),
        (None, None) => Vec::new(),
    };
    let is_ours = |(path, metadata): &(String, Metadata)| {
        let inside = format!("{path}/");
        let holds_ours = || {
            listed
                .get(listed.partition_point(|known| **known < inside))
                .is_some_and(|known| known.starts_with(&inside))
        };
        if metadata.is_dir() {
            holds_ours()
        } else {
            metadata.is_file() && listed.binary_search(&path).is_ok()
        }
    };
    contents(folder)?
        .iter()
        .find(|entry| !is_ours(entry))
        .map_or(Ok(()), |(path, _)| Err(not_ours(&folder.join(path))))
}

/// The first file in which a table's folder differs from a fresh build, by content.
pub fn first_difference(folder: &Path, staged: &Staged) -> Result<Option<PathBuf>> {
    let contents: BTreeMap<String, Metadata> = contents(folder)?.into_iter().collect();
    for (path, record) in &staged.files {
        let is_alike = contents.get(path).is_some_and(|found| {
            found.is_file()
                && found.len() == record.size
                && record.modified.is_none_or(|time| time == modified_at(found))
        });
        if !is_alike || hash_of(&folder.join(path))? != record.hash {
            return Ok(Some(folder.join(path)));
        }
    }
    Ok(contents.keys().find(|path| !staged.files.contains_key(*path)).map(|path| folder.join(path)))
}

pub fn hash_of(path: &Path) -> Result<u128> {
    let mut file = fs::File::open(path).on_path("read", path)?;
    let (mut hash, mut buffer) = (Xxh3::new(), [0; 1 << 16]);
    loop {
        match file.read(&mut buffer).on_path("read", path)? {
            0 => return Ok(hash.digest128()),
            length => hash.update(&buffer[..length]),
        }
    }
}
