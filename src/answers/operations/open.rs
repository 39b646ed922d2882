//! Reads a built table's operations back, for a writer test.

use std::path::{Component, Path};

use super::{OPERATIONS_FILE, Operations};
use crate::error::{Error, OnPath, Result};
use crate::model::writes::{WriterInput, writer_input};
use crate::spec::grammar::CommitSpec;
use crate::spec::{Mistakes, SpecFile, TableSpec};

impl Operations {
    /// Reads the operations in a built table's folder, or gives `None` if the table carries none.
    pub fn open(folder: &Path) -> Result<Option<Self>> {
        Self::read(&folder.join(OPERATIONS_FILE))
    }

    /// Reads a built table's file of operations or of scenarios, or gives `None` if there is no such file.
    pub fn read(path: &Path) -> Result<Option<Self>> {
        if !path.exists() {
            return Ok(None);
        }
        let loaded = SpecFile::read(path)?.load();
        let mut mistakes = Mistakes::default();
        let mut operations = None;
        if let Some(table) = loaded.tables.into_iter().next() {
            check_inputs_are_inside(&table).on_path("read", path)?;
            operations = Self::run(table, &mut mistakes)?;
        }
        match loaded.mistakes.into_iter().chain(mistakes.into_vec()).next() {
            Some(mistake) => Err(Error::malformed(mistake.message)).on_path("read", path),
            None => Ok(operations),
        }
    }

    /// Gives the spec's commit of a version.
    pub fn commit(&self, version: usize) -> &CommitSpec {
        &self.table.spec.commits.0[version]
    }

    /// Gives the rows that a version's operation takes, less the columns that the writer must fill itself.
    pub fn input(&self, version: usize) -> Result<Option<WriterInput>> {
        let Some(operation) = &self.commit(version).operation else { return Ok(None) };
        Ok(writer_input(&self.table, &self.changes[version].definition, operation)?)
    }

    /// The same commits at the usual times, in files of the usual form.
    pub fn in_plain_files(&self) -> Result<Option<Self>> {
        let mut table = self.table.clone();
        table.spec.write.clear();
        for commit in &mut table.spec.commits.value.0 {
            commit.value.clear_times();
            commit.value.write.clear();
        }
        Self::run(table, &mut Mistakes::default())
    }
}

/// A suite may come from anywhere, so its operations read no file outside their table's folder.
fn check_inputs_are_inside(table: &TableSpec) -> Result<()> {
    for input in table.input_files() {
        let is_inside = input
            .strip_prefix(&table.folder)
            .is_ok_and(|inside| inside.components().all(|part| matches!(part, Component::Normal(_))));
        if !is_inside {
            return Err(Error::malformed(format!("`{}` is not a file inside the table", input.display())));
        }
    }
    Ok(())
}
