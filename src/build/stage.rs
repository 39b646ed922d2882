//! One table, built in a work folder from which it can be moved into place or thrown away.

use std::fs;
use std::path::{Path, PathBuf};

use crate::answers::table::{self, Built};
use crate::encode::folder::Folder;
use crate::error::Result;
use crate::spec::{Mistake, Mistakes, TableSpec};
use crate::suite::format::{ManifestEntry, TableKind};
use crate::suite::read::inventory::digest_of;
use crate::suite::records::FileRecords;

/// A table with absolute paths takes its digest from a second build that names this root, so that the
/// manifest is the same on every machine.
const STAND_IN_ROOT: &str = "/table";

/// A table that has just been built. Its folder is removed when this is dropped, unless it has been moved away.
pub struct Staged {
    folder: WorkFolder,
    /// Every file in the folder.
    pub files: FileRecords,
    /// The digest that the manifest will have.
    pub digest: String,
    /// What the builder says of the table.
    pub built: Built,
}

struct WorkFolder(PathBuf);

impl Drop for WorkFolder {
    fn drop(&mut self) {
        // The next build clears whatever this leaves.
        let _ = fs::remove_dir_all(&self.0);
    }
}

impl Staged {
    /// The work folder that holds the table.
    pub fn path(&self) -> &Path {
        &self.folder.0
    }

    /// What the manifest says of the table. `spec` is its spec's path as the manifest spells it.
    pub(super) fn manifest_entry(&self, spec: String, kind: TableKind) -> ManifestEntry {
        ManifestEntry { spec, kind, features: self.built.features.clone(), digest: self.digest.clone() }
    }
}

/// Builds a table in `work`, which must not exist. `root` is where its `delta` folder will be in the end.
/// The inner error holds the mistakes in the spec.
pub fn stage(spec: &TableSpec, work: &Path, root: &Path) -> Result<Result<Staged, Vec<Mistake>>> {
    let mut staged = match build_in(spec, work, &root.to_string_lossy())? {
        Ok(staged) => staged,
        Err(mistakes) => return Ok(Err(mistakes)),
    };
    if staged.built.has_absolute_paths {
        match build_in(spec, &work.with_added_extension("stand-in"), STAND_IN_ROOT)? {
            Ok(stand_in) => staged.digest = stand_in.digest,
            Err(mistakes) => return Ok(Err(mistakes)),
        }
    }
    Ok(Ok(staged))
}

fn build_in(spec: &TableSpec, work: &Path, root: &str) -> Result<Result<Staged, Vec<Mistake>>> {
    let folder = Folder::create(work)?;
    let cleanup = WorkFolder(work.to_owned());
    let mut mistakes = Mistakes::default();
    let Some(built) = table::build(spec, &folder, root, &mut mistakes)? else {
        return Ok(Err(mistakes.into_vec()));
    };
    let files = folder.into_records();
    Ok(Ok(Staged { folder: cleanup, digest: digest_of(&files), files, built }))
}
