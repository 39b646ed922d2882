//! Opens a built suite: its manifest, its tables, their checks and their expected rows.

mod as_built;
pub mod inventory;
mod rows;
pub mod whole;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;
use rayon::prelude::*;
use serde::de::DeserializeOwned;

use self::as_built::{CopyFolder, TableCopy};
pub(crate) use self::rows::BuiltRows;
use self::whole::{WholeFiles, find_whole};
use super::format::{self, Check, Manifest, ManifestEntry, TableInfo, TableKind, TableMetadata};
use crate::compare::Rows;
use crate::error::{Error, OnPath, Result};
use crate::protocol::arrow_types::VariantStructs;
use crate::protocol::catalog::CatalogAnswer;
use crate::protocol::features;
use crate::text::count;

/// How many tables a message names.
const NAMES_SHOWN: usize = 5;

/// The folder that `dat build` wrote.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Suite {
    root: PathBuf,
    /// What the suite lists.
    pub manifest: Manifest,
}

/// One built table with its checks.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BuiltTable {
    /// The absolute path of the folder that holds `delta/`.
    pub folder: PathBuf,
    /// Its `table_info.json`.
    pub info: TableInfo,
    /// The latest version. A table that readers must refuse has none.
    pub latest_version: Option<u64>,
    /// The checks by name.
    pub checks: BTreeMap<String, Check>,
    /// For a catalog-managed table, its `catalog.json`. Every check but one that is `by_path` is read through it.
    pub catalog: Option<CatalogAnswer>,
    /// The files that were found whole. It is empty unless the table came from a [`Suite`].
    pub(crate) files: Arc<WholeFiles>,
    copy: Option<TableCopy>,
}

impl Suite {
    /// Reads the manifest. [`Self::tables`] opens the tables.
    pub fn open(root: &Path) -> Result<Self> {
        let path = root.join(format::MANIFEST_FILE);
        if !path.exists() {
            let root = root.display();
            let manifest = format::MANIFEST_FILE;
            return Err(Error::usage(format!(
                "{root} is not a built suite: it has no {manifest}. `dat build specs/` or `dat build --standard` makes one in out/"
            )));
        }
        let manifest: Manifest = read_versioned(&path, format::FORMAT_VERSION)?;
        if let Some(name) = manifest.tables.keys().find(|name| !is_one_name(name)) {
            return Err(format!("`{name}` is not the name of a table")).on_path("read", &path);
        }
        Ok(Self { root: root.to_owned(), manifest })
    }

    /// The suite's folder, as it was given.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Opens the tables whose names pass the test. One that is not built, or has lost, gained or changed a file,
    /// is an error. Files that a copy has left with other modification times get their own back.
    pub fn tables(&self, wanted: impl Fn(&str) -> bool) -> Result<Vec<BuiltTable>> {
        let copies = CopyFolder::default();
        self.open_each(wanted, |name, entry| {
            let mut table = self.open_whole(name, entry)?;
            table.copy = as_built::restore(&table, &copies)?;
            Ok(table)
        })
    }

    /// The wanted tables, for a caller that takes the files and their times from [`BuiltTable::files`]. It changes nothing.
    #[cfg(feature = "cli")]
    pub(crate) fn tables_as_found(&self, wanted: impl Fn(&str) -> bool) -> Result<Vec<BuiltTable>> {
        self.open_each(wanted, |name, entry| self.open_whole(name, entry))
    }

    fn open_each(
        &self,
        wanted: impl Fn(&str) -> bool,
        open: impl Fn(&str, &ManifestEntry) -> Result<BuiltTable> + Sync,
    ) -> Result<Vec<BuiltTable>> {
        let listed: Vec<_> = self.manifest.tables.iter().filter(|(name, _)| wanted(name)).collect();
        self.check_built(&listed)?;
        // Rayon's global threads would be missing in a fork of the process, such as Python makes.
        let threads = rayon::ThreadPoolBuilder::new().build().on_path("start threads to open", &self.root)?;
        let opened: Vec<_> =
            threads.install(|| listed.par_iter().map(|(name, entry)| open(name, entry)).collect());

        let (tables, mut errors): (Vec<BuiltTable>, Vec<Error>) = opened.into_iter().partition_result();
        match errors.len() {
            0 => Ok(tables),
            1 => Err(errors.remove(0)),
            unopened => {
                let first = &errors[0];
                let others = count(unopened - 1, "other table");
                Err(Error::new(first.kind(), format!("{first}. {others} cannot be opened either")))
            }
        }
    }

    /// The folder of a table that the manifest lists, whether or not it is built.
    pub(crate) fn folder_of(&self, name: &str, entry: &ManifestEntry) -> PathBuf {
        self.root.join(entry.kind.folder()).join(name)
    }

    fn check_built(&self, listed: &[(&String, &ManifestEntry)]) -> Result<()> {
        let mut unbuilt = Vec::new();
        for (name, entry) in listed {
            if !self.folder_of(name, entry).is_dir() {
                unbuilt.push(name.as_str());
            }
        }
        if unbuilt.is_empty() {
            return Ok(());
        }
        let mut names = unbuilt[..unbuilt.len().min(NAMES_SHOWN)].join(", ");
        if unbuilt.len() > NAMES_SHOWN {
            names += &format!(" and {} more", unbuilt.len() - NAMES_SHOWN);
        }
        Err(Error::usage(format!(
            "the manifest of {} lists tables that are not built: {names}. Run `dat build`, or choose others with --only",
            self.root.display(),
        )))
    }

    fn open_whole(&self, name: &str, entry: &ManifestEntry) -> Result<BuiltTable> {
        let folder = self.folder_of(name, entry);
        for place in folder.ancestors().take_while(|place| *place != self.root) {
            if place.is_symlink() {
                return Err("it is a symbolic link, which could lead out of the suite")
                    .on_path("open", place);
            }
        }
        let files = find_whole(&folder, name, &entry.digest)?;
        let table = BuiltTable::open(&folder, entry.kind)?;
        if table.name() != name {
            let cause = format!("it names the table `{}`, and the manifest `{name}`", table.name());
            return Err(cause).on_path("read", &folder.join(format::TABLE_INFO_FILE));
        }
        Ok(BuiltTable { files: Arc::new(files), ..table })
    }
}

impl BuiltTable {
    /// Opens a table that has just been built, and so needs no comparing with a manifest.
    pub(crate) fn open(folder: &Path, kind: TableKind) -> Result<Self> {
        let folder = dunce::canonicalize(folder).on_path("open", folder)?;
        let latest_version = match kind {
            TableKind::Generated => {
                Some(read_json::<TableMetadata>(&folder.join(format::TABLE_METADATA_FILE))?.version)
            }
            TableKind::Invalid => None,
        };
        let catalog_file = folder.join(format::CATALOG_FILE);
        Ok(Self {
            catalog: if catalog_file.exists() { Some(read_json(&catalog_file)?) } else { None },
            info: read_json(&folder.join(format::TABLE_INFO_FILE))?,
            checks: read_checks(&folder.join(format::CHECKS_FOLDER))?,
            latest_version,
            folder,
            files: Arc::default(),
            copy: None,
        })
    }

    /// The table's name, which is also that of its folder.
    pub fn name(&self) -> &str {
        &self.info.name
    }

    /// The Delta table itself, exactly as it was built. Where the suite's own folder cannot be made so, as when
    /// it is read-only and has lost its times, this is a temporary copy that lasts as long as this value.
    pub fn delta(&self) -> PathBuf {
        match &self.copy {
            Some(copy) => copy.delta.clone(),
            None => self.folder.join(format::DELTA_FOLDER),
        }
    }

    /// Why the table cannot be read here, if its log names files by a place where it no longer is.
    pub fn misplaced(&self) -> Option<String> {
        let built_at = self.info.absolute_root.as_ref()?;
        let here = self.delta();
        if is_same_folder(Path::new(built_at), &here) {
            return None;
        }
        Some(format!(
            "the table has absolute paths into {built_at} but was moved to {}: build it again in this place",
            here.display()
        ))
    }

    /// The right answer of a `read` or `cdf` check.
    pub fn expected_rows(&self, check: &str) -> Result<Rows> {
        self.rows_in(&format::expected_file(check))
    }

    /// The rows of one of the Parquet files that the build put in the table's folder.
    pub fn rows_in(&self, file: &str) -> Result<Rows> {
        self.first_rows_in(file, usize::MAX)
    }

    /// As [`Self::rows_in`], but at most so many rows.
    pub fn first_rows_in(&self, file: &str, most: usize) -> Result<Rows> {
        self.open_rows(file)?.read_first(most)
    }

    /// Opens one of those files, and reads no row yet.
    pub(crate) fn open_rows(&self, file: &str) -> Result<BuiltRows> {
        let has_variants =
            self.info.reader_features.iter().any(|name| name.starts_with(features::VARIANT_TYPE.name));
        // Arrow alone does not tell a variant from a struct of its shape.
        let variants = if has_variants { VariantStructs::ByShape } else { VariantStructs::None };
        BuiltRows::open(self.folder.join(file), variants)
    }
}

/// Whether a text is the name of one file or folder, and so leads nowhere else when it is joined to a path.
fn is_one_name(name: &str) -> bool {
    Path::new(name).components().eq([Component::Normal(name.as_ref())])
}

fn is_same_folder(one: &Path, other: &Path) -> bool {
    match (one.canonicalize(), other.canonicalize()) {
        (Ok(one), Ok(other)) => one == other,
        _ => false,
    }
}

fn read_checks(folder: &Path) -> Result<BTreeMap<String, Check>> {
    let mut checks = BTreeMap::new();
    if !folder.exists() {
        return Ok(checks);
    }
    for entry in fs::read_dir(folder).on_path("list", folder)? {
        let entry = entry.on_path("list", folder)?;
        let file_name = entry.file_name().to_string_lossy().into_owned();
        let Some(name) = file_name.strip_suffix(".json") else { continue };
        // Archivers and editors leave hidden files beside the real ones.
        if name.starts_with('.') {
            continue;
        }
        let check: Check = read_json(&entry.path())?;
        if check.expected.is_some() == check.error.is_some() {
            return Err("a check has either `expected` or `error`").on_path("read", &entry.path());
        }
        checks.insert(name.to_owned(), check);
    }
    Ok(checks)
}

/// Reads a JSON file. The error names the file.
pub fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T> {
    serde_json::from_slice(&fs::read(path).on_path("read", path)?).on_path("read", path)
}

/// Reads a JSON file after checking its `format_version`, so that another version is named as the cause.
pub fn read_versioned<T: DeserializeOwned>(path: &Path, version: u32) -> Result<T> {
    #[derive(serde::Deserialize)]
    struct Versioned {
        format_version: u32,
    }
    let found = read_json::<Versioned>(path)?.format_version;
    if found != version {
        let cause =
            Error::unsupported(format!("its format is version {found}, and this dat reads {version}"));
        return Err(cause).on_path("read", path);
    }
    read_json(path)
}
