//! One table, built in a work folder from which it can be moved into place or thrown away.

use std::fs;
use std::path::{Path, PathBuf};

use crate::answers::table::{self, Built};
use crate::encode::folder::Folder;
use crate::error::Result;
use crate::spec::{Mistake, Mistakes, TableSpec};
use crate::suite::read::inventory::digest_of;
use crate::suite::records::FileRecords;

/// What a table with absolute paths is digested with, so that the manifest is the same on every machine.
const STAND_IN_ROOT: &str = "/table";

/// The folder is removed when this is dropped, unless it has been moved away.
pub struct Staged {
    folder: WorkFolder,
    pub files: FileRecords,
    pub digest: String,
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
    pub fn path(&self) -> &Path {
        &self.folder.0
    }
}

/// Builds a table in `work`, which must not exist. `root` is where its `delta` folder will be in the end.
pub fn stage(spec: &TableSpec, work: &Path, root: &Path) -> Result<Result<Staged, Vec<Mistake>>> {
    let mut staged = match build_in(spec, work, &root.to_string_lossy())? {
        Ok(staged) if staged.built.has_absolute_paths => staged,
        other => return Ok(other),
    };
    Ok(build_in(spec, &work.with_added_extension("stand-in"), STAND_IN_ROOT)?.map(|twin| {
        staged.digest = twin.digest;
        staged
    }))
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
