//! A spec's table in a temporary folder, whole or revealed one commit at a time.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::TestError;
use crate::build::{on_threads, stage};
use crate::encode::folder::Folder;
use crate::encode::{self, FolderStep};
use crate::error::{Error, OnPath, Result};
use crate::files::ScratchFolder;
use crate::files::set_time;
use crate::protocol::names::LogFile;
use crate::spec::{Mistake, Mistakes, SpecFile, TableSpec};
use crate::suite::format::DELTA_FOLDER;

/// Holds the files of versions that are still to come, beside the table's own folder.
const WAITING: &str = ".waiting";

/// A Delta table that is removed when this is dropped.
#[derive(Debug)]
pub struct TestTable {
    path: PathBuf,
    steps: Vec<FolderStep>,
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
        Self::prepare(&SpecFile::from_text(Path::new("table.yaml"), spec))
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
        let root = folder.path().to_owned();
        let path = root.join(DELTA_FOLDER);
        let steps = on_threads(0, || {
            let mut loaded = file.load();
            // A test may want a table whose edits mislead readers, and it is given no answers that they could spoil.
            for table in &mut loaded.tables {
                table.gives_answers = false;
            }
            match &loaded.tables[..] {
                // Only building a spec shows all its mistakes, those of its `expect`s among them.
                [table] => match stage(table, &root.join(WAITING), &path)?.map(drop) {
                    Ok(()) if loaded.mistakes.is_empty() => write_all(table, &root.join(WAITING), &path),
                    built => Ok(Err([loaded.mistakes, built.err().unwrap_or_default()].concat())),
                },
                _ if !loaded.mistakes.is_empty() => Ok(Err(loaded.mistakes)),
                tables => Err(Error(format!(
                    "{} describes {} tables, and a test's table is one: give its `matrix` one value a list",
                    file.path.display(),
                    tables.len()
                ))),
            }
        })?;
        let steps = steps.map_err(|mistakes| TestError::Invalid(file.diagnostics(mistakes)))?;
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

    /// Applies the next commit and its upkeep, and gives its version, or `None` if there are no more.
    pub fn step(&mut self) -> Result<Option<u64>> {
        let Some(step) = self.steps.get(self.applied) else { return Ok(None) };
        let version = self.applied as u64;
        if self.path.join(LogFile::Commit(version).path()).exists() {
            return Err(Error(format!(
                "another writer has made version {version} of {}, so the spec's own cannot be applied",
                self.path.display()
            )));
        }
        let waiting = self.folder.path().join(WAITING).join(DELTA_FOLDER);
        // A file that is not waiting is one that is added again, or that the spec leaves unwritten.
        for file in step.added.iter().filter(|file| waiting.join(file).exists()) {
            self.place(&waiting.join(file), file)?;
        }
        for (file, content) in &step.changed {
            match content {
                Some((content, modified)) => self.rewrite(file, content, *modified)?,
                None => self.remove(file)?,
            }
        }
        self.applied += 1;
        Ok(Some(version))
    }

    /// Applies the commits up to and including a version.
    pub fn advance_to(&mut self, version: u64) -> Result<()> {
        if version > self.last_version() {
            return Err(Error(format!(
                "the spec has no version {version}: its last is {}",
                self.last_version()
            )));
        }
        if let Some(now) = self.version().filter(|now| *now > version) {
            return Err(Error(format!(
                "the table is at version {now} already, and cannot go back to {version}"
            )));
        }
        (self.applied as u64..=version).try_for_each(|_| self.step().map(drop))
    }

    /// A file appears whole, so a job may run while a step is applied.
    fn place(&self, source: &Path, file: &str) -> Result<()> {
        let target = self.path.join(file);
        let made = target.parent().map_or(Ok(()), fs::create_dir_all);
        made.and_then(|()| fs::rename(source, &target)).on_path("write", &target)
    }

    fn rewrite(&self, file: &str, content: &[u8], modified: Option<i64>) -> Result<()> {
        let draft = self.folder.path().join(WAITING).join("draft");
        let write = |mut draft: File| draft.write_all(content).and_then(|()| set_time(&draft, modified));
        File::create(&draft).and_then(write).on_path("write", &draft)?;
        self.place(&draft, file)
    }

    fn remove(&self, file: &str) -> Result<()> {
        let path = self.path.join(file);
        match fs::remove_file(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
            outcome => outcome.on_path("remove", &path),
        }
    }
}

impl AsRef<Path> for TestTable {
    fn as_ref(&self) -> &Path {
        &self.path
    }
}

/// Writes every file that the table ever has, those that upkeep will remove included.
fn write_all(table: &TableSpec, work: &Path, root: &Path) -> Result<Result<Vec<FolderStep>, Vec<Mistake>>> {
    let (folder, root, mut mistakes) = (Folder::create(work)?, root.to_string_lossy(), Mistakes::default());
    let changes = crate::model::run(table, &mut mistakes)?;
    let delta = encode::TableEncoder::new(table, &changes, &folder, &root);
    let written = crate::model::noted(delta.write(&mut mistakes), &mut mistakes)?.flatten();
    Ok(written.map(|written| written.log.steps()).ok_or_else(|| mistakes.into_vec()))
}
