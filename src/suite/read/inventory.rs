//! The list of the files that dat made in a table's folder. It is written last and moves with the table.
//!
//! A path in the list is only ever compared with those that [`entries_of`] finds, so a forged one cannot
//! lead out of the folder.

use std::collections::BTreeMap;
use std::fs::{self, File, Metadata};
use std::io::Read;
use std::path::Path;
use std::time::UNIX_EPOCH;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use walkdir::WalkDir;
use xxhash_rust::xxh3::Xxh3;

use crate::error::{OnPath, Result};
use crate::suite::format::{INVENTORY_FILE, SHORT_INVENTORY_FILE};
use crate::suite::records::FileRecords;

/// The largest hidden file whose content an inventory holds.
const LARGEST_SPARE_BYTES: u64 = 1 << 20;
/// How much of a file is hashed at a time.
const HASH_BUFFER_BYTES: usize = 1 << 16;

/// What a build put in one table's folder.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Inventory {
    table: String,
    /// The digest that the manifest has for the table.
    pub digest: String,
    /// Whether the table is of the standard suite. That of a table from dat 0.1.0 does not say.
    pub standard: Option<bool>,
    /// The files by their paths from the table's folder, with `/` on every system.
    pub files: BTreeMap<String, ListedFile>,
}

/// One file of an [`Inventory`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ListedFile {
    /// The size in bytes.
    pub size: u64,
    /// XXH3-128 of the content, in hexadecimal. A short inventory has none.
    pub hash: Option<String>,
    /// Milliseconds since 1970, for a file whose time is part of the table.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub modified: Option<i64>,
    /// The content of a hidden file, in hexadecimal. Uploads of CI artifacts leave such files out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spare: Option<String>,
}

/// The inventory as dat 0.1.0 wrote it, with each file's size and time alone.
#[derive(Deserialize)]
struct ShortInventory {
    table: String,
    digest: String,
    files: BTreeMap<String, (u64, Option<i64>)>,
}

impl From<ShortInventory> for Inventory {
    fn from(short: ShortInventory) -> Self {
        let mut files = BTreeMap::new();
        for (path, (size, modified)) in short.files {
            files.insert(path, ListedFile { size, hash: None, modified, spare: None });
        }
        Self { table: short.table, digest: short.digest, standard: None, files }
    }
}

impl Inventory {
    /// Lists `records`, which are the files in `folder`.
    pub fn of(table: &str, digest: &str, folder: &Path, records: &FileRecords) -> Result<Self> {
        let mut files = BTreeMap::new();
        for (path, record) in records {
            let mut spare = None;
            if is_hidden(path) && record.size <= LARGEST_SPARE_BYTES {
                let file = folder.join(path);
                spare = Some(hex::encode(fs::read(&file).on_path("read", &file)?));
            }
            let hash = Some(in_hexadecimal(record.hash));
            files.insert(
                path.clone(),
                ListedFile { size: record.size, hash, modified: record.modified, spare },
            );
        }
        Ok(Self { table: table.to_owned(), digest: digest.to_owned(), standard: None, files })
    }

    /// Reads the inventory in a table's folder. `None` if there is none, or if it is that of another table:
    /// a copy of a table under another name is the user's own.
    pub fn read(folder: &Path, table: &str) -> Option<Self> {
        if !folder.symlink_metadata().ok()?.is_dir() {
            return None;
        }
        let inventory: Self = match read_plain_file(&folder.join(INVENTORY_FILE)) {
            Some(bytes) => serde_json::from_slice(&bytes).ok()?,
            None => {
                let bytes = read_plain_file(&folder.join(SHORT_INVENTORY_FILE))?;
                serde_json::from_slice::<ShortInventory>(&bytes).ok()?.into()
            }
        };
        if inventory.table.to_lowercase() == table.to_lowercase() { Some(inventory) } else { None }
    }

    /// Whether it lacks the files' hashes, as that of dat 0.1.0 does.
    #[cfg(feature = "cli")]
    pub fn is_short(&self) -> bool {
        self.files.values().any(|file| file.hash.is_none())
    }

    /// The content of its file.
    pub fn to_json(&self) -> Vec<u8> {
        serde_json::to_vec(self).expect("an inventory has only string keys")
    }
}

/// Reads a regular file, and follows no link.
fn read_plain_file(path: &Path) -> Option<Vec<u8>> {
    if path.symlink_metadata().ok()?.is_file() { fs::read(path).ok() } else { None }
}

/// Everything under a table's folder but the inventory, by its path from there. Links are not followed.
pub fn entries_of(folder: &Path) -> Result<BTreeMap<String, Metadata>> {
    let mut entries = BTreeMap::new();
    for entry in WalkDir::new(folder).min_depth(1) {
        let entry = entry.on_path("read", folder)?;
        let path = with_slashes(entry.path().strip_prefix(folder).on_path("read", entry.path())?);
        let is_inventory = path == INVENTORY_FILE || path == SHORT_INVENTORY_FILE;
        if !(is_inventory && entry.file_type().is_file()) {
            entries.insert(path, entry.metadata().on_path("read", entry.path())?);
        }
    }
    Ok(entries)
}

/// A relative path as inventories, digests and manifests spell it on every system.
pub fn with_slashes(path: &Path) -> String {
    path.iter().map(|name| name.to_string_lossy()).join("/")
}

/// Whether a file is one that macOS or Windows leaves in folders that it shows, copies or archives.
pub fn is_litter(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path);
    name.starts_with("._") || matches!(name, ".DS_Store" | "Thumbs.db" | "desktop.ini")
}

/// Whether the name of a file, or of a folder on the way to it, starts with a dot.
pub fn is_hidden(path: &str) -> bool {
    path.split('/').any(|name| name.starts_with('.'))
}

/// A file's modification time, in milliseconds since 1970.
pub fn modified_at(metadata: &Metadata) -> Option<i64> {
    let since_1970 = metadata.modified().ok()?.duration_since(UNIX_EPOCH).ok()?;
    since_1970.as_millis().try_into().ok()
}

/// XXH3-128 of a file's content.
pub fn hash_of(path: &Path) -> Result<u128> {
    let mut file = File::open(path).on_path("read", path)?;
    let mut hash = Xxh3::new();
    let mut buffer = [0; HASH_BUFFER_BYTES];
    loop {
        match file.read(&mut buffer).on_path("read", path)? {
            0 => return Ok(hash.digest128()),
            length => hash.update(&buffer[..length]),
        }
    }
}

/// The digest that the manifest has for a table of these files.
pub fn digest_of(files: &FileRecords) -> String {
    let mut hash = Xxh3::new();
    for (path, record) in files {
        hash.update(path.as_bytes());
        hash.update(&[0]);
        hash.update(&record.hash.to_le_bytes());
        hash.update(&record.modified.unwrap_or(-1).to_le_bytes());
    }
    in_hexadecimal(hash.digest128())
}

/// A hash as dat's files spell it.
pub fn in_hexadecimal(hash: u128) -> String {
    format!("{hash:032x}")
}
