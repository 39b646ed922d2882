//! The spec files of a build, and which of their tables it is to make.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use foldhash::HashMap;
use globset::Glob;
use rayon::prelude::*;

use super::records::read_manifest;
use crate::diagnostic::codes::spec as codes;
use crate::diagnostic::{Diagnostic, nearest};
use crate::error::{Error, Result};
use crate::spec::{self, Mistake, ReadableFolders, SpecFile, TableSpec};

pub struct BuildPlan {
    pub files: Vec<SpecFile>,
    /// Every table of every file, in order.
    pub tables: Vec<PlannedTable>,
    /// For each file, its mistakes so far, each with the table that it is in where that is known.
    mistakes: Vec<BTreeMap<Mistake, Vec<String>>>,
    only: Vec<globset::GlobMatcher>,
}

pub struct PlannedTable {
    /// Its place in [`Plan::files`].
    pub file: usize,
    pub table: TableSpec,
    pub selected: bool,
}

impl BuildPlan {
    /// The spec files under some paths. `out` is not searched, nor is any other built suite.
    pub fn find(paths: &[PathBuf], out: Option<&Path>) -> Result<Vec<PathBuf>> {
        let out = out.and_then(|out| out.canonicalize().ok());
        let is_output = |path: &Path| {
            path.is_dir() && (path.canonicalize().ok() == out || matches!(read_manifest(path), Ok(Some(_))))
        };
        spec::find(paths, &is_output)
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

    pub fn of_files(files: Vec<SpecFile>, only: &[String]) -> Result<Self> {
        let glob = |text: &String| {
            Glob::new(text).map(|glob| glob.compile_matcher()).map_err(|cause| Error(cause.to_string()))
        };
        let loaded: Vec<spec::Loaded> = files.par_iter().map(SpecFile::load).collect();
        let mut plan = Self {
            files,
            tables: Vec::new(),
            mistakes: Vec::new(),
            only: only.iter().map(glob).collect::<Result<_>>()?,
        };
        for (file, loaded) in loaded.into_iter().enumerate() {
            plan.mistakes.push(loaded.mistakes.into_iter().map(|mistake| (mistake, Vec::new())).collect());
            for table in loaded.tables {
                plan.tables.push(PlannedTable { file, selected: plan.selects(&table.name), table });
            }
        }
        plan.refuse_shared_names();
        plan.check_selection().map(|()| plan)
    }

    pub fn selects(&self, name: &str) -> bool {
        self.only.is_empty() || self.only.iter().any(|glob| glob.is_match(name))
    }

    pub fn selected(&self) -> Vec<&PlannedTable> {
        self.tables.iter().filter(|planned| planned.selected).collect()
    }

    /// A glob that selects nothing is a slip, unless a broken spec may hold what it names.
    fn check_selection(&self) -> Result<()> {
        let names = || self.tables.iter().map(|planned| planned.table.name.as_str());
        let idle = self.only.iter().find(|glob| {
            !names().any(|name| glob.is_match(name))
                && (0..self.files.len()).all(|file| !self.is_broken(file))
        });
        idle.map_or(Ok(()), |glob| {
            let hint = nearest(glob.glob().glob(), names())
                .map(|name| format!("; did you mean `{name}`?"))
                .unwrap_or_default();
            Err(Error(format!("no table matches `{}`{hint}", glob.glob())))
        })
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
        mistakes
            .into_iter()
            .for_each(|mistake| self.mistakes[file].entry(mistake).or_default().push(table.to_owned()));
    }

    pub fn is_broken(&self, file: usize) -> bool {
        !self.mistakes[file].is_empty()
    }

    /// Each mistake of the selected specs once, however many of a matrix's tables have it.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        let mut tables_in = vec![0; self.files.len()];
        // While a glob has found no table, any broken file may hold it.
        let is_settled = self
            .only
            .iter()
            .all(|glob| self.tables.iter().any(|planned| glob.is_match(&*planned.table.name)));
        let mut is_wanted: Vec<bool> =
            self.files.iter().map(|file| !is_settled || self.selects(&file.default_name())).collect();
        for planned in &self.tables {
            tables_in[planned.file] += 1;
            is_wanted[planned.file] |= planned.selected;
        }
        let of_file = |((file, mistakes), tables): ((&SpecFile, &BTreeMap<Mistake, Vec<String>>), usize)| {
            let named = |(mistake, names): (&Mistake, &Vec<String>)| match names.as_slice() {
                [name, others @ ..] if names.len() < tables => {
                    let more =
                        if others.is_empty() { String::new() } else { format!(" and {} more", others.len()) };
                    Mistake { message: format!("{} (in `{name}`{more})", mistake.message), ..mistake.clone() }
                }
                _ => mistake.clone(),
            };
            file.diagnostics(mistakes.iter().map(named))
        };
        let files = self.files.iter().zip(&self.mistakes).zip(tables_in).zip(is_wanted);
        files.filter_map(|(file, is_wanted)| is_wanted.then_some(file)).flat_map(of_file).collect()
    }
}
