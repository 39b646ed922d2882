//! The spec files of a build, and which of their tables it is to make.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use foldhash::HashMap;
use globset::{Glob, GlobMatcher};
use rayon::prelude::*;

use super::records::read_manifest;
use crate::diagnostic::codes::spec as codes;
use crate::diagnostic::{Diagnostic, nearest};
use crate::error::{Error, Result};
use crate::spec::{self, Mistake, ReadableFolders, SpecFile, TableSpec};

/// The parsed specs of a build, with the mistakes found in them so far.
pub struct BuildPlan {
    /// The spec files, in order.
    pub files: Vec<SpecFile>,
    /// Every table of every file, in order.
    pub tables: Vec<PlannedTable>,
    /// For each file, its mistakes so far, each with the names of the tables that are known to have it.
    mistakes: Vec<BTreeMap<Mistake, Vec<String>>>,
    only: Vec<GlobMatcher>,
}

/// One table that a spec file describes.
pub struct PlannedTable {
    /// The position of its spec in [`BuildPlan::files`].
    pub file: usize,
    /// The table's own spec, with any matrix expanded.
    pub table: TableSpec,
    /// Whether the globs of `--only` select it.
    pub selected: bool,
}

impl BuildPlan {
    /// The spec files under some paths. `out` is not searched, nor is any other built suite.
    pub fn find(paths: &[PathBuf], out: Option<&Path>) -> Result<Vec<PathBuf>> {
        let out = out.and_then(|out| out.canonicalize().ok());
        spec::find(paths, &|path: &Path| is_output_folder(path, out.as_deref()))
    }

    /// Reads the specs under some paths, and selects the tables that the globs of `only` match.
    pub fn load(paths: &[PathBuf], out: Option<&Path>, only: &[String]) -> Result<Self> {
        Self::load_within(paths, out, only, &ReadableFolders::of(paths))
    }

    /// As [`load`](Self::load), with the folders that `from` may read.
    pub fn load_within(
        paths: &[PathBuf],
        out: Option<&Path>,
        only: &[String],
        readable: &ReadableFolders,
    ) -> Result<Self> {
        let found = Self::find(paths, out)?;
        let files = found.par_iter().map(|path| Ok(SpecFile::read(path)?.within(readable)));
        Self::of_files(files.collect::<Result<_>>()?, only)
    }

    /// Parses spec files, and selects the tables that the globs of `only` match.
    pub fn of_files(files: Vec<SpecFile>, only: &[String]) -> Result<Self> {
        let only = only.iter().map(|glob| compile_glob(glob)).collect::<Result<_>>()?;
        let loaded: Vec<_> = files.par_iter().map(SpecFile::load).collect();
        let mut plan = Self { files, tables: Vec::new(), mistakes: Vec::new(), only };
        for (file, loaded) in loaded.into_iter().enumerate() {
            plan.mistakes.push(loaded.mistakes.into_iter().map(|mistake| (mistake, Vec::new())).collect());
            for table in loaded.tables {
                plan.tables.push(PlannedTable { file, selected: plan.selects(&table.name), table });
            }
        }
        plan.refuse_shared_names();
        plan.check_selection()?;
        Ok(plan)
    }

    /// Whether the globs of `--only` select a table of this name.
    pub fn selects(&self, name: &str) -> bool {
        self.only.is_empty() || self.only.iter().any(|glob| glob.is_match(name))
    }

    /// The tables that are to be built, in order.
    pub fn selected(&self) -> Vec<&PlannedTable> {
        self.tables.iter().filter(|planned| planned.selected).collect()
    }

    /// The name of every table, selected or not.
    pub fn table_names(&self) -> impl Iterator<Item = &str> {
        self.tables.iter().map(|planned| planned.table.name.as_str())
    }

    /// The first glob of `--only` that matches no table.
    fn unmatched_glob(&self) -> Option<&str> {
        let unmatched = self.only.iter().find(|glob| !self.table_names().any(|name| glob.is_match(name)))?;
        Some(unmatched.glob().glob())
    }

    /// A glob that selects nothing is an error, unless a broken spec may hold the table that it names.
    fn check_selection(&self) -> Result<()> {
        let Some(glob) = self.unmatched_glob() else { return Ok(()) };
        if self.mistakes.iter().any(|of_file| !of_file.is_empty()) {
            return Ok(());
        }
        let mut message = format!("no table matches `{glob}`");
        if let Some(name) = nearest(glob, self.table_names()) {
            message += &format!("; did you mean `{name}`?");
        }
        Err(Error::usage(message))
    }

    /// Neither of two tables with one name is built: there is no telling which is meant.
    fn refuse_shared_names(&mut self) {
        let mut first_with: HashMap<String, usize> = HashMap::default();
        for second in 0..self.tables.len() {
            let first = *first_with.entry(self.tables[second].table.name.to_lowercase()).or_insert(second);
            if first != second {
                let other = self.files[self.tables[first].file].path.clone();
                self.refuse_name(second, &other);
                self.tables[first].table.sound = false;
            }
        }
    }

    /// Keeps one of [`Self::tables`] from being built, since the spec at `other` has its name too.
    pub fn refuse_name(&mut self, table: usize, other: &Path) {
        let planned = &mut self.tables[table];
        let name = &planned.table.name;
        let message =
            format!("two tables have the name `{}`; the other is in {}", name.value, other.display());
        let mistake = Mistake::new(codes::DUPLICATE_NAME, name.span, message)
            .help("names ignore case; give one of them another `name`");
        self.mistakes[planned.file].entry(mistake).or_default();
        planned.table.sound = false;
    }

    /// Notes the mistakes found in building a table.
    pub fn note(&mut self, file: usize, table: &str, mistakes: Vec<Mistake>) {
        for mistake in mistakes {
            self.mistakes[file].entry(mistake).or_default().push(table.to_owned());
        }
    }

    /// Whether a mistake has been found in a spec file.
    pub fn is_broken(&self, file: usize) -> bool {
        !self.mistakes[file].is_empty()
    }

    /// Each mistake of the selected specs once, however many of a matrix's tables have it.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        let mut tables_in = vec![0; self.files.len()];
        let mut has_selected_table = vec![false; self.files.len()];
        for planned in &self.tables {
            tables_in[planned.file] += 1;
            has_selected_table[planned.file] |= planned.selected;
        }
        // While a glob has found no table, any broken file may hold it.
        let wants_every_file = self.unmatched_glob().is_some();

        let mut diagnostics = Vec::new();
        for (number, file) in self.files.iter().enumerate() {
            if wants_every_file || has_selected_table[number] || self.selects(&file.default_name()) {
                let mistakes = self.mistakes[number].iter();
                let named =
                    mistakes.map(|(mistake, tables)| naming_tables(mistake, tables, tables_in[number]));
                diagnostics.extend(file.diagnostics(named));
            }
        }
        diagnostics
    }
}

/// Says in a mistake's message which tables have it, if only some of those in its file do.
fn naming_tables(mistake: &Mistake, tables: &[String], tables_in_file: usize) -> Mistake {
    let mut named = mistake.clone();
    if tables.len() < tables_in_file {
        match tables {
            [] => {}
            [only] => named.message += &format!(" (in `{only}`)"),
            [first, others @ ..] => named.message += &format!(" (in `{first}` and {} more)", others.len()),
        }
    }
    named
}

/// Whether a path is this build's output folder, or holds some other built suite. `out` has no links in it.
fn is_output_folder(path: &Path, out: Option<&Path>) -> bool {
    path.is_dir()
        && (path.canonicalize().ok().as_deref() == out || matches!(read_manifest(path), Ok(Some(_))))
}

fn compile_glob(text: &str) -> Result<GlobMatcher> {
    match Glob::new(text) {
        Ok(glob) => Ok(glob.compile_matcher()),
        Err(cause) => Err(Error::usage(cause.to_string())),
    }
}
