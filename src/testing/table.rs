//! A spec's table in a temporary folder, whole or revealed one commit at a time.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::subject::named_frames;
use super::{Subject, TestError};
use crate::build::{on_threads, stage};
use crate::encode::folder::Folder;
use crate::encode::{self, FolderStep};
use crate::error::{Error, OnPath, Result};
use crate::files::ScratchFolder;
use crate::model;
use crate::protocol::catalog::CatalogAnswer;
use crate::protocol::names::LogFile;
use crate::spec::{Mistakes, SpecFile, TableSpec};
use crate::suite::format::DELTA_FOLDER;

/// Holds the files of versions that are still to come, beside the table's own folder.
const WAITING: &str = ".waiting";

/// A Delta table that is removed when this is dropped.
#[derive(Debug)]
pub struct TestTable {
    path: PathBuf,
    /// What each version does to the folder.
    steps: Vec<FolderStep>,
    /// How many of the steps have been applied.
    applied: usize,
    folder: ScratchFolder,
}

impl TestTable {
    /// The table of a spec's text, with every commit applied.
    pub fn from_yaml(spec: &str) -> Result<Self, TestError> {
        Self::stepwise(spec)?.completed()
    }

    /// The table of a spec file, with every commit applied.
    pub fn from_file(path: impl AsRef<Path>) -> Result<Self, TestError> {
        Self::stepwise_from_file(path)?.completed()
    }

    /// An empty folder, to which each [`step`](Self::step) applies one commit of the spec.
    pub fn stepwise(spec: &str) -> Result<Self, TestError> {
        Self::stepwise_with_frames(spec, &[])
    }

    /// As [`stepwise`](Self::stepwise). In the spec, each of these unquoted words stands for a list of rows: those
    /// of its subject, as mappings.
    pub fn stepwise_with_frames(spec: &str, frames: &[(&str, &Subject)]) -> Result<Self, TestError> {
        Self::prepare(&SpecFile::from_text(Path::new("table.yaml"), spec).with_frames(named_frames(frames)))
    }

    /// As [`stepwise`](Self::stepwise), from a spec file.
    pub fn stepwise_from_file(path: impl AsRef<Path>) -> Result<Self, TestError> {
        Self::prepare(&SpecFile::read(path.as_ref())?)
    }

    fn completed(mut self) -> Result<Self, TestError> {
        self.advance_to(self.last_version())?;
        Ok(self)
    }

    fn prepare(file: &SpecFile) -> Result<Self, TestError> {
        let folder = ScratchFolder::new()?;
        let path = folder.path().join(DELTA_FOLDER);
        let waiting = folder.path().join(WAITING);
        let written = on_threads(0, || Ok(write_steps(file, &waiting, &path)))?;
        let steps = written?;
        fs::create_dir(&path).on_path("make", &path)?;
        Ok(Self { path, steps, applied: 0, folder })
    }

    /// The folder that holds `_delta_log`.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The last version applied, or `None` before the first.
    pub fn version(&self) -> Option<u64> {
        (self.applied as u64).checked_sub(1)
    }

    /// The last version that the spec describes.
    pub fn last_version(&self) -> u64 {
        self.steps.len().saturating_sub(1) as u64
    }

    /// The stated time of the last version applied: the clock to give a job that runs now.
    pub fn time(&self) -> Option<SystemTime> {
        let step = self.steps[..self.applied].last()?;
        Some(SystemTime::UNIX_EPOCH + Duration::from_millis(step.time as u64))
    }

    /// What the table's catalog says after the last version applied, if the table is catalog-managed by then.
    pub fn catalog(&self) -> Option<CatalogAnswer> {
        FolderStep::catalog_answer(&self.steps[..self.applied])
    }

    /// Applies the next commit and its upkeep, and gives its version, or `None` if there are no more.
    pub fn step(&mut self) -> Result<Option<u64>> {
        let Some(step) = self.steps.get(self.applied) else { return Ok(None) };
        let version = self.applied as u64;
        if self.path.join(LogFile::Commit(version).path()).exists() {
            return Err(Error::usage(format!(
                "another writer has made version {version} of {}, so the spec's own cannot be applied",
                self.path.display()
            )));
        }
        // A file that is moved appears whole, so a job may run while a step is applied.
        step.apply(&self.folder.path().join(WAITING), &self.path, |from, to| fs::rename(from, to))?;
        self.applied += 1;
        Ok(Some(version))
    }

    /// Applies the commits up to and including a version.
    pub fn advance_to(&mut self, version: u64) -> Result<()> {
        if version > self.last_version() {
            return Err(Error::usage(format!(
                "the spec has no version {version}: its last is {}",
                self.last_version()
            )));
        }
        if let Some(now) = self.version()
            && now > version
        {
            return Err(Error::usage(format!(
                "the table is at version {now} already, and cannot go back to {version}"
            )));
        }
        for _ in self.applied as u64..=version {
            self.step()?;
        }
        Ok(())
    }
}

impl AsRef<Path> for TestTable {
    fn as_ref(&self) -> &Path {
        &self.path
    }
}

/// Writes the files of the spec's one table in `waiting`, and returns the steps that move them to `root`.
fn write_steps(file: &SpecFile, waiting: &Path, root: &Path) -> Result<Vec<FolderStep>, TestError> {
    let mut loaded = file.load();
    // A test may want a table whose edits mislead readers, and it is given no answers that they could spoil.
    for table in &mut loaded.tables {
        table.gives_answers = false;
    }
    let mut mistakes = loaded.mistakes;
    // Only building a spec shows all its mistakes, those of its `expect`s among them.
    if let [table] = loaded.tables.as_slice()
        && let Err(more) = stage(table, waiting, root)?
    {
        mistakes.extend(more);
    }
    if !mistakes.is_empty() {
        return Err(TestError::Invalid(file.diagnostics(mistakes)));
    }
    let [table] = loaded.tables.as_slice() else {
        return Err(TestError::Other(Error::usage(format!(
            "{} describes {} tables, and a test's table is one: give its `matrix` one value a list",
            file.path.display(),
            loaded.tables.len()
        ))));
    };
    write_every_file(file, table, waiting, root)
}

/// Unlike a build, this keeps the files that upkeep will remove, since earlier steps need them.
fn write_every_file(
    file: &SpecFile,
    table: &TableSpec,
    waiting: &Path,
    root: &Path,
) -> Result<Vec<FolderStep>, TestError> {
    let folder = Folder::create(waiting)?;
    let root = root.to_string_lossy();
    let mut mistakes = Mistakes::default();
    let changes = model::run(table, &mut mistakes)?;
    let encoder = encode::TableEncoder::new(table, &changes, &folder, &root);
    match model::noted(encoder.encode(&mut mistakes), &mut mistakes)?.flatten() {
        Some(encoded) => Ok(encoded.log.steps()),
        None => Err(TestError::Invalid(file.diagnostics(mistakes.into_vec()))),
    }
}
