//! Where tables are put for an engine, so that it is never blamed for the name of a folder.
//!
//! Many engines fail under a path that has a space, `%`, `#` or `?`, and some take `a=b` for a partition.
//! That says nothing about how they read Delta tables.

use std::path::{Component, Path};

use crate::error::Result;
use crate::files::ScratchFolder;
use crate::suite::read::BuiltTable;

/// Whether the path means the same in a URL, in a glob and on disk.
pub(crate) fn is_plain(path: &Path) -> bool {
    odd_character(path).is_none()
}

fn odd_character(path: &Path) -> Option<char> {
    for component in path.components() {
        let Component::Normal(name) = component else { continue };
        for character in name.to_string_lossy().chars() {
            if !character.is_ascii_alphanumeric() && !"-_.~@".contains(character) {
                return Some(character);
            }
        }
    }
    None
}

/// A scratch folder for the tables that an engine gets. It is in `/tmp` if `TMPDIR` has no plain path.
pub(crate) fn plain_scratch() -> Result<ScratchFolder> {
    let usual = ScratchFolder::new()?;
    if is_plain(usual.path()) || !cfg!(unix) {
        return Ok(usual);
    }
    ScratchFolder::within(Path::new("/tmp"))
}

/// Why the table cannot be put to an engine: it reads only in its own place, whose path is not plain.
pub(crate) fn why_unfair(table: &BuiltTable) -> Option<String> {
    let built_at = table.info.absolute_root.as_ref()?;
    let character = odd_character(&table.delta())?;
    Some(format!(
        "the table has absolute paths into {built_at}, and many engines fail on a path with {character:?}: \
         build the suite in another folder"
    ))
}
