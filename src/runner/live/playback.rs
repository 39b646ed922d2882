//! A table's history as files, which are linked into a served folder one commit at a time.

use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::answers::operations::Operations;
use crate::encode::FolderStep;
use crate::error::Result;
use crate::files::ScratchFolder;
use crate::protocol::catalog::CatalogAnswer;
use crate::runner::encoding::encode_anew;
use crate::runner::guarded_table::copy_with_time;
use crate::runner::writers::TablePlace;
use crate::suite::format::DELTA_FOLDER;

/// Every file that a table ever has, and what each version does with them.
pub(super) struct Playback {
    steps: Vec<FolderStep>,
    /// What each commit does, in a few words.
    titles: Vec<String>,
    waiting: PathBuf,
    _folder: TempDir,
}

impl Playback {
    /// Encodes the table.
    pub fn of(operations: &Operations, scratch: &ScratchFolder) -> Result<Self> {
        let temporary = scratch.folder()?;
        let waiting = temporary.path().join("waiting");
        // Only a table with absolute paths would use its root, and none is served.
        let steps = encode_anew(&operations.table, &operations.changes, &waiting, "/table", |encoded| {
            Ok(encoded.log.steps())
        })?;
        let titles = operations.table.spec.commits.0.iter().map(|commit| commit.title()).collect();
        Ok(Self { steps, titles, waiting, _folder: temporary })
    }

    /// The number of versions.
    pub fn len(&self) -> usize {
        self.steps.len()
    }

    /// Applies some commits and their upkeep to a table. Tables can share files, since the store writes into none.
    pub fn play(&self, versions: Range<usize>, table: &Path) -> Result<()> {
        for step in &self.steps[versions] {
            step.apply(&self.waiting, table, |file, link| fs::hard_link(file, link))?;
        }
        Ok(())
    }

    /// Makes a table with its first few commits in a folder, and in its catalog if it has one by then.
    pub fn start(&self, commits: usize, folder: &Path) -> Result<TablePlace> {
        let answer = self.catalog_answer(commits);
        match answer {
            Some(_) => self.copy(0..commits, folder)?,
            None => self.play(0..commits, folder)?,
        }
        Ok(TablePlace::new(folder, answer.as_ref()))
    }

    /// Applies further commits to a table that [`Self::start`] has made.
    pub fn go_on(&self, versions: Range<usize>, place: &TablePlace) -> Result<()> {
        let Some(catalog) = &place.catalog else { return self.play(versions, &place.folder) };
        self.copy(versions.clone(), &place.folder)?;
        for version in versions {
            catalog.land(version as u64, self.steps[version].held_by_catalog.clone());
        }
        Ok(())
    }

    /// What the catalog says after the first few commits, if the table has one by then.
    pub fn catalog_answer(&self, commits: usize) -> Option<CatalogAnswer> {
        FolderStep::catalog_answer(&self.steps[..commits])
    }

    /// An engine may be handed the folder of a catalog-managed table, so that shares no file with another.
    fn copy(&self, versions: Range<usize>, table: &Path) -> Result<()> {
        for step in &self.steps[versions] {
            step.apply(&self.waiting, table, copy_with_time)?;
        }
        Ok(())
    }

    /// Whether a file, named from the table's root, is one that dat wrote.
    pub fn has_file(&self, path: &str) -> bool {
        self.waiting.join(DELTA_FOLDER).join(path).is_file()
    }

    /// Whether a folder, named from the table's root, is one that dat made.
    pub fn has_folder(&self, path: &str) -> bool {
        self.waiting.join(DELTA_FOLDER).join(path).is_dir()
    }

    /// Some commits for people, as in `version 2 (optimize)`.
    pub fn describe(&self, versions: Range<usize>) -> String {
        const MOST_TITLES: usize = 3;
        if versions.len() > MOST_TITLES {
            return format!("versions {} to {}", versions.start, versions.end - 1);
        }
        let commits: Vec<_> =
            versions.map(|version| format!("version {version} ({})", self.titles[version])).collect();
        commits.join(" and ")
    }
}
