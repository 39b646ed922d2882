//! Whether a table's folder holds what was built, and nothing else.

use std::collections::BTreeMap;
use std::fs::Metadata;
use std::path::Path;

use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_128;

use super::inventory::{
    Inventory, ListedFile, digest_of, entries_of, hash_of, in_hexadecimal, is_hidden, is_litter, modified_at,
};
use super::read_json;
use crate::error::{Error, Result};
use crate::suite::format::{DELTA_FOLDER, TABLE_INFO_FILE, TableInfo};
use crate::suite::records::{FileRecord, FileRecords};

const REMEDY: &str =
    "Run `dat build` (for the standard suite, `dat build --standard`), or copy the suite again";

/// The files of a table that was found whole, and the harmless ways in which its folder differs from them.
#[derive(Clone, Debug, Default)]
pub struct WholeFiles {
    /// Every file that was built, with the time that it was given.
    pub records: FileRecords,
    /// The content of the hidden files that the folder lacks, from the inventory.
    pub recovered: BTreeMap<String, Vec<u8>>,
    /// The files that have another time in the folder.
    pub mistimed: Vec<String>,
    /// Whether the Delta table has a file such as `.DS_Store` in it.
    pub is_littered: bool,
    /// The folder's inventory, if it has one.
    pub inventory: Option<Inventory>,
}

/// Checks that a table's folder gives its `digest` in the manifest.
/// The inventory supplies the files' times, and lets an error name the file that is wrong.
pub fn find_whole(folder: &Path, table: &str, digest: &str) -> Result<WholeFiles> {
    let found = plain_files_of(folder)?;
    let mut whole = match Inventory::read(folder, table) {
        Some(inventory) if inventory.digest != digest => {
            return Err(not_whole(folder, "is from another build than the manifest"));
        }
        Some(inventory) => compare_with(inventory, folder, &found)?,
        None => take_as_found(folder, &found)?,
    };
    if digest_of(&whole.records) != digest {
        check_digest_may_differ(folder, &whole)?;
    }
    for (path, metadata) in &found {
        match whole.records.get(path) {
            Some(record) if record.modified.is_some() && record.modified != modified_at(metadata) => {
                whole.mistimed.push(path.clone());
            }
            Some(_) => {}
            None => whole.is_littered |= path_in_delta(path).is_some(),
        }
    }
    Ok(whole)
}

/// For a file of the Delta table itself, its path from that table's root.
pub fn path_in_delta(path: &str) -> Option<&str> {
    path.strip_prefix(DELTA_FOLDER)?.strip_prefix('/')
}

fn not_whole(path: &Path, what: &str) -> Error {
    Error::malformed(format!("{} {what}. {REMEDY}", path.display()))
}

/// The files under a folder, which must all be regular ones.
/// A link could lead a read, a write or an archive out of the table, and a pipe could block for ever.
fn plain_files_of(folder: &Path) -> Result<BTreeMap<String, Metadata>> {
    let mut entries = entries_of(folder)?;
    entries.retain(|_, metadata| !metadata.is_dir());
    for (path, metadata) in &entries {
        if !metadata.is_file() {
            let kind = if metadata.is_symlink() { "a symbolic link" } else { "a special file" };
            return Err(not_whole(
                &folder.join(path),
                &format!("is {kind}, which no built table has: remove it"),
            ));
        }
    }
    Ok(entries)
}

fn compare_with(
    inventory: Inventory,
    folder: &Path,
    found: &BTreeMap<String, Metadata>,
) -> Result<WholeFiles> {
    let mut whole = WholeFiles::default();
    let present = inventory.files.par_iter().filter(|(path, _)| found.contains_key(*path));
    let hashes: BTreeMap<&String, Result<u128>> =
        present.map(|(path, _)| (path, hash_of(&folder.join(path)))).collect();

    for (path, listed) in &inventory.files {
        let (size, hash) = match hashes.get(path) {
            Some(hash) => (found[path].len(), hash.clone()?),
            None => {
                let content = spare_of(path, listed).ok_or_else(|| lost(folder, path))?;
                let size_and_hash = (content.len() as u64, xxh3_128(&content));
                whole.recovered.insert(path.clone(), content);
                size_and_hash
            }
        };
        if size != listed.size || listed.hash.as_ref().is_some_and(|built| *built != in_hexadecimal(hash)) {
            return Err(not_whole(&folder.join(path), "has changed since its table was built"));
        }
        whole.records.insert(path.clone(), FileRecord { size, hash, modified: listed.modified });
    }
    for path in found.keys() {
        if !inventory.files.contains_key(path) && !is_litter(path) {
            let file = folder.join(path);
            return Err(Error::malformed(format!(
                "{} was added after its table was built. Move it away",
                file.display()
            )));
        }
    }
    whole.inventory = Some(inventory);
    Ok(whole)
}

/// The content that the inventory holds for a hidden file that the folder lacks.
/// Its path comes from the inventory alone, so it is checked to stay inside the table.
fn spare_of(path: &str, listed: &ListedFile) -> Option<Vec<u8>> {
    let stays_inside = path_in_delta(path)?.split('/').all(super::is_one_name);
    if stays_inside && is_hidden(path) { hex::decode(listed.spare.as_ref()?).ok() } else { None }
}

fn lost(folder: &Path, path: &str) -> Error {
    let what = if is_hidden(path) {
        "is missing from its table: a copy must keep hidden files"
    } else {
        "is missing from its table"
    };
    not_whole(&folder.join(path), what)
}

/// Records the files of a folder that has no inventory, as in the archives of dat 0.1.0.
/// The files themselves, with the times that they have, must then give the digest.
fn take_as_found(folder: &Path, found: &BTreeMap<String, Metadata>) -> Result<WholeFiles> {
    let mut whole = WholeFiles::default();
    for (path, metadata) in found {
        if !is_litter(path) {
            let modified = if path_in_delta(path).is_some() { modified_at(metadata) } else { None };
            let hash = hash_of(&folder.join(path))?;
            whole.records.insert(path.clone(), FileRecord { size: metadata.len(), hash, modified });
        }
    }
    Ok(whole)
}

/// Fails unless it is in order that the files do not give the digest. That is so for a table with absolute
/// paths, whose digest is taken with a stand-in for its place.
fn check_digest_may_differ(folder: &Path, whole: &WholeFiles) -> Result<()> {
    let info = read_json::<TableInfo>(&folder.join(TABLE_INFO_FILE));
    let absolute_root = info.ok().and_then(|info| info.absolute_root);
    match (absolute_root, &whole.inventory) {
        (Some(_), Some(_)) => Ok(()),
        (None, Some(_)) => Err(not_whole(folder, "has a file that has changed since the table was built")),
        // No engine is asked to read a table that has left its place.
        (Some(root), None) if !super::is_same_folder(Path::new(&root), &folder.join(DELTA_FOLDER)) => Ok(()),
        (Some(_), None) => {
            Err(not_whole(folder, "has lost its inventory, without which it cannot be found whole"))
        }
        (None, None) => Err(not_whole(
            folder,
            "is not as it was built, and has no inventory to tell how: a file was lost, added or changed, \
             or a copy did not keep modification times and hidden files, as `cp -a` and `tar` do",
        )),
    }
}
