//! Makes a table's files anew, from the operations that its suite carries.

use std::path::Path;

use crate::encode::folder::Folder;
use crate::encode::{EncodedTable, TableEncoder};
use crate::error::{Error, Result};
use crate::model::{Change, noted};
use crate::spec::{Mistakes, TableSpec};

/// Encodes a table into the `delta` of a new folder, and shows it to `look` before upkeep has removed any file.
/// `root` is where the table will be when it is read.
pub(super) fn encode_anew<T>(
    table: &TableSpec,
    changes: &[Change],
    folder: &Path,
    root: &str,
    look: impl FnOnce(&EncodedTable) -> Result<T>,
) -> Result<T> {
    let folder = Folder::create(folder)?;
    let encoder = TableEncoder::new(table, changes, &folder, root);
    let mut mistakes = Mistakes::default();
    let encoded = noted(encoder.encode(&mut mistakes), &mut mistakes)?.flatten();
    match (encoded, mistakes.into_vec().into_iter().next()) {
        (Some(encoded), None) => look(&encoded),
        (_, mistake) => Err(Error::malformed(mistake.map(|first| first.message).unwrap_or_default())),
    }
}
