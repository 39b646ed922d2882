//! What is recorded of each file of a built table. The table's digest is made from it.

use std::collections::BTreeMap;

/// One file's size, content and time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FileRecord {
    /// The size in bytes.
    pub size: u64,
    /// XXH3-128 of the content.
    pub hash: u128,
    /// Milliseconds since 1970, for a file whose time is part of the table.
    pub modified: Option<i64>,
}

/// The files of a table, by their paths from its folder.
pub type FileRecords = BTreeMap<String, FileRecord>;
