//! `dat diff`: two folders of specs, compared by the tables that they build.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::document::Document;
use super::table::{Reach, TableBuild, TablePair};
use super::{DisplayLimits, story, summary};
use crate::build::{BuildPlan, PlannedTable, on_threads, stage};
use crate::diagnostic::Diagnostic;
use crate::error::Result;
use crate::files::ScratchFolder;
use crate::spec::{Mistake, ReadableFolders, TableSpec};
use crate::suite::format::DELTA_FOLDER;

/// The new specs whose first table is told in full, unless nothing is to be cut.
pub(super) const STORIES: usize = 10;

/// A folder of specs, and the folders in which they may read.
pub struct SpecFolder {
    pub(super) path: PathBuf,
    pub(super) readable: ReadableFolders,
}

impl SpecFolder {
    /// A folder that the user has named.
    pub fn named(path: &Path) -> Self {
        Self { path: path.to_owned(), readable: ReadableFolders::of(&[path.to_owned()]) }
    }

    /// Reads the specs, without building them.
    pub(super) fn load(&self) -> Result<LoadedSpecs<'_>> {
        let plan = BuildPlan::load_within(std::slice::from_ref(&self.path), None, &[], &self.readable)?;
        Ok(LoadedSpecs { plan, folder: &self.path })
    }
}

/// The result of `dat diff`.
pub struct Compared {
    pub document: Document,
    /// Mistakes in the new specs. Those in the old ones are no longer anyone's to mend.
    pub diagnostics: Vec<Diagnostic>,
}

/// What has become of one table of the new specs.
pub(super) enum TableFate {
    Same,
    /// It has its story, if it is among those that are told.
    Added(Option<Document>),
    /// Its old spec has a mistake.
    Mended,
    Changed(Reach, Document),
    /// Its new spec has these mistakes.
    Broken(Vec<Mistake>),
}

/// The specs of one side.
pub(super) struct LoadedSpecs<'a> {
    pub plan: BuildPlan,
    folder: &'a Path,
}

impl LoadedSpecs<'_> {
    /// The tables by name, which is how the two sides are paired.
    pub fn by_name(&self) -> BTreeMap<&str, &PlannedTable> {
        self.plan.tables.iter().map(|planned| (planned.table.name.as_str(), planned)).collect()
    }

    /// A spec's path from its folder, which is the same on both sides.
    pub fn path_of(&self, file: usize) -> &Path {
        let path = &self.plan.files[file].path;
        path.strip_prefix(self.folder).unwrap_or(path)
    }

    /// The specs that have a mistake.
    pub fn broken_paths(&self) -> BTreeSet<&Path> {
        let broken = (0..self.plan.files.len()).filter(|file| self.plan.is_broken(*file));
        broken.map(|file| self.path_of(file)).collect()
    }

    fn text_of(&self, planned: &PlannedTable) -> &str {
        &self.plan.files[planned.file].text
    }
}

/// Compares two folders of specs. Only the tables whose specs may differ are built, in a temporary folder.
pub fn diff(old: &SpecFolder, new: &SpecFolder, title: &str, limits: &DisplayLimits) -> Result<Compared> {
    on_threads(0, || {
        let old = old.load()?;
        let mut new = new.load()?;
        let fates = fates_of_tables(&old, &new, limits)?;
        for (number, fate) in fates.iter().enumerate() {
            if let TableFate::Broken(mistakes) = fate {
                let planned = &new.plan.tables[number];
                let (file, name) = (planned.file, planned.table.name.value.clone());
                new.plan.note(file, &name, mistakes.clone());
            }
        }
        let diagnostics = new.plan.diagnostics();
        let mut document = Document::titled(title, limits);
        summary::write(&mut document, &old, &new, &fates, &diagnostics, limits);
        Ok(Compared { document, diagnostics })
    })
}

/// The fate of each of the new tables, in their order.
fn fates_of_tables(old: &LoadedSpecs, new: &LoadedSpecs, limits: &DisplayLimits) -> Result<Vec<TableFate>> {
    let work = ScratchFolder::new()?;
    let old_tables = old.by_name();
    let with_story = tables_with_a_story(new, &old_tables, limits);
    let tables = new.plan.tables.par_iter().with_max_len(1).enumerate();
    tables
        .map(|(number, planned)| {
            let table = &planned.table;
            let earlier = old_tables.get(table.name.as_str());
            // The same text gives the same table, unless it takes rows from another file.
            let has_same_text = earlier.is_some_and(|earlier| old.text_of(earlier) == new.text_of(planned));
            if has_same_text && table.sound && table.input_files().is_empty() {
                return Ok(TableFate::Same);
            }
            let has_story = with_story.contains(table.name.as_str());
            let work = work.path().join(number.to_string());
            fate_of(earlier.map(|earlier| &earlier.table), table, has_story, &work, limits)
        })
        .collect()
}

/// The first new table of each of the first few specs that have one.
fn tables_with_a_story<'a>(
    new: &'a LoadedSpecs,
    old_tables: &BTreeMap<&str, &PlannedTable>,
    limits: &DisplayLimits,
) -> BTreeSet<&'a str> {
    let added: Vec<&PlannedTable> = new
        .plan
        .tables
        .iter()
        .filter(|planned| !old_tables.contains_key(planned.table.name.as_str()))
        .collect();
    if limits.is_whole() {
        return added.iter().map(|planned| planned.table.name.as_str()).collect();
    }
    let of_each_spec = added.chunk_by(|a, b| a.file == b.file);
    of_each_spec.take(STORIES).map(|tables| tables[0].table.name.as_str()).collect()
}

fn fate_of(
    old: Option<&TableSpec>,
    new: &TableSpec,
    has_story: bool,
    work: &Path,
    limits: &DisplayLimits,
) -> Result<TableFate> {
    // Both sides pretend to be in one place, so that absolute paths in their logs agree.
    let root = Path::new("/").join(new.name.as_str()).join(DELTA_FOLDER);
    let staged = match stage(new, &work.with_extension("new"), &root)? {
        Ok(staged) => staged,
        Err(mistakes) => return Ok(TableFate::Broken(mistakes)),
    };
    let Some(old) = old else {
        if !has_story {
            return Ok(TableFate::Added(None));
        }
        let brief = if limits.is_whole() { *limits } else { DisplayLimits { rows: 6, items: 12, ..*limits } };
        let mut document = Document::part(limits);
        document.heading(3, &new.name);
        story::tell(&mut document, 4, &TableBuild::open(new, &staged)?, &brief)?;
        return Ok(TableFate::Added(Some(document)));
    };
    let Ok(old_staged) = stage(old, &work.with_extension("old"), &root)? else {
        return Ok(TableFate::Mended);
    };
    let (old, new) = (TableBuild::open(old, &old_staged)?, TableBuild::open(new, &staged)?);
    let pair = TablePair { old: &old, new: &new, limits };
    Ok(match pair.compare()? {
        Some((reach, document)) => TableFate::Changed(reach, document),
        None => TableFate::Same,
    })
}
