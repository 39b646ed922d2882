//! Compares a table's folder with its inventory or a fresh build, before a build replaces, removes or keeps it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::Staged;
use crate::error::{Error, OnPath, Result};
use crate::suite::format::INVENTORY_FILE;
use crate::suite::read::inventory::{Inventory, entries_of, hash_of, is_litter, modified_at};

/// The error for something that stands where a build would write.
pub fn not_ours(path: &Path) -> Error {
    Error::usage(format!(
        "{} was not made by dat, so it will not be replaced or removed; move it away and build again",
        path.display()
    ))
}

/// Fails, naming the file, unless every file in an existing table's folder is dat's own.
///
/// The inventory says which files those are. If it is lost, they are the files of `rebuilt`, the fresh build,
/// which the caller gives only for a table that the manifest lists.
pub fn check_ours(folder: &Path, table: &str, rebuilt: Option<&Staged>) -> Result<()> {
    if !folder.symlink_metadata().on_path("read", folder)?.is_dir() {
        return Err(not_ours(folder));
    }
    let inventory = Inventory::read(folder, table);
    let ours: BTreeSet<&String> = match (&inventory, rebuilt) {
        (Some(inventory), _) => inventory.files.keys().collect(),
        (None, Some(staged)) => staged.files.keys().collect(),
        (None, None) => BTreeSet::new(),
    };
    for (path, metadata) in entries_of(folder)? {
        let is_our_file = metadata.is_file() && (ours.contains(&path) || is_litter(&path));
        if !is_our_file && !metadata.is_dir() {
            return Err(not_ours(&folder.join(path)));
        }
    }
    let inventory_file = folder.join(INVENTORY_FILE);
    if ours.is_empty() && inventory_file.exists() {
        return Err(not_ours(&inventory_file));
    }
    Ok(())
}

/// The first file in which a table's folder differs from a fresh build, by content or by time.
pub fn first_difference(folder: &Path, staged: &Staged) -> Result<Option<PathBuf>> {
    let entries = entries_of(folder)?;
    for (path, record) in &staged.files {
        let file = folder.join(path);
        let Some(found) = entries.get(path) else { return Ok(Some(file)) };
        let has_its_time = record.modified.is_none() || record.modified == modified_at(found);
        if !found.is_file() || found.len() != record.size || !has_its_time || hash_of(&file)? != record.hash {
            return Ok(Some(file));
        }
    }
    for (path, metadata) in &entries {
        if !metadata.is_dir() && !staged.files.contains_key(path) && !is_litter(path) {
            return Ok(Some(folder.join(path)));
        }
    }
    Ok(None)
}
