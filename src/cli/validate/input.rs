//! Tells whether each path given to `dat validate` is a table, holds tables or holds specs.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::warehouse::{self, WarehouseContents, is_table_folder};
use crate::error::{Error, OnPath, Result};
use crate::files::outside_built_suites;
use crate::protocol::catalog::CatalogAnswer;
use crate::protocol::names::LOG_FOLDER;
use crate::reader::store::is_url;
use crate::unity::client::UnityClient;

/// What a path is taken for.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub(super) enum InputType {
    Table,
    Warehouse,
    Spec,
}

/// A table that is to be validated.
pub(super) enum TableInput {
    /// Its folder or URL, and its catalog's answer if that was given.
    At(PathBuf, Option<CatalogAnswer>),
    /// Its name in a Unity Catalog. That is asked only when the table's turn comes, so that its answer is fresh.
    Named(Rc<UnityClient>, String),
}

impl TableInput {
    /// The path, the URL or the name, as it was given.
    pub fn name(&self) -> String {
        match self {
            Self::At(root, _) => root.display().to_string(),
            Self::Named(_, name) => name.clone(),
        }
    }

    /// The table's root, and its catalog's answer if it has one.
    pub fn resolve(&self) -> Result<(PathBuf, Option<CatalogAnswer>)> {
        match self {
            Self::At(root, answer) => Ok((root.clone(), answer.clone())),
            Self::Named(client, name) => {
                let table = client.resolve(name)?;
                Ok((table.location.into(), table.answer))
            }
        }
    }
}

/// The paths of a command line, by their type.
#[derive(Default)]
pub(super) struct ValidateInputs {
    pub tables: Vec<TableInput>,
    /// Spec files, and folders to search for them.
    pub specs: Vec<PathBuf>,
    /// Whether any path is a warehouse, whose tables are among [`Self::tables`].
    pub has_warehouse: bool,
    /// The folders and URLs that may be tables or have some, and that could not be listed.
    pub unlisted: Vec<(PathBuf, Error)>,
    /// The folders that were taken for specs, and that have tables too.
    pub ambiguous: Vec<PathBuf>,
}

impl ValidateInputs {
    /// Takes every path as the `stated` type or, without one, goes by what is there.
    pub fn sort(paths: &[PathBuf], stated: Option<InputType>) -> Result<Self> {
        let mut inputs = Self::default();
        for path in paths {
            match stated {
                Some(InputType::Table) => inputs.add_table(path),
                Some(InputType::Warehouse) => inputs.add_warehouse(path, warehouse::search(path)?)?,
                Some(InputType::Spec) => inputs.specs.push(path.clone()),
                None if path.to_str().is_some_and(is_url) => inputs.add_url(path)?,
                None => inputs.add_local(path)?,
            }
        }
        Ok(inputs)
    }

    fn add_table(&mut self, root: &Path) {
        self.tables.push(TableInput::At(root.to_owned(), None));
    }

    fn add_warehouse(&mut self, root: &Path, contents: WarehouseContents) -> Result<()> {
        if contents.tables.is_empty() && contents.unlisted.is_empty() {
            return Err(Error::usage(format!("there is no table under {}", root.display())));
        }
        let unlisted = contents.unlisted.iter().map(|(folder, _)| folder);
        self.has_warehouse |= contents.tables.iter().chain(unlisted).any(|found| found != root);
        for table in &contents.tables {
            self.add_table(table);
        }
        self.unlisted.extend(contents.unlisted);
        Ok(())
    }

    fn add_url(&mut self, url: &Path) -> Result<()> {
        let contents = warehouse::search(url)?;
        if contents.tables.is_empty() && contents.unlisted.is_empty() {
            // The validator then reports that the log is missing, or that nothing is there.
            self.add_table(url);
            return Ok(());
        }
        self.add_warehouse(url, contents)
    }

    fn add_local(&mut self, path: &Path) -> Result<()> {
        if is_table_folder(path) {
            self.add_table(path);
            return Ok(());
        }
        let is_folder = path.metadata().on_path("open", path)?.is_dir();
        if let Some(table) = table_whose_log_holds(path) {
            return Err(not_a_table(path, table));
        }
        let mut contents = warehouse::search(path)?;
        let first_table = contents.tables.first().cloned();
        // Many tables of a built suite are invalid on purpose.
        contents.tables = outside_built_suites(contents.tables);
        if contents.has_yaml {
            if !contents.tables.is_empty() {
                self.ambiguous.push(path.to_owned());
            }
            self.specs.push(path.to_owned());
        } else if !contents.tables.is_empty() {
            // JSON beside a table is more likely to describe it than to be a spec.
            self.add_warehouse(path, contents)?;
        } else if let Some(table) = first_table {
            return Err(not_a_table(path, &table));
        } else if contents.has_json {
            self.specs.push(path.to_owned());
        } else if !contents.unlisted.is_empty() {
            self.add_warehouse(path, contents)?;
        } else if is_folder {
            // The validator then reports that the log is missing.
            self.add_table(path);
        } else {
            return Err(Error::usage(format!(
                "{} is neither a table's folder nor a .yaml, .yml or .json spec; --in-type spec reads it as a spec",
                path.display()
            )));
        }
        Ok(())
    }
}

fn not_a_table(path: &Path, table: &Path) -> Error {
    Error::usage(format!("{} is not a table's folder; {} is one", path.display(), table.display()))
}

/// The table's folder, if the path is its `_delta_log` or lies in it.
fn table_whose_log_holds(path: &Path) -> Option<&Path> {
    let log = path.ancestors().find(|folder| folder.ends_with(LOG_FOLDER))?;
    let table = log.parent()?;
    Some(if table == "" { Path::new(".") } else { table })
}
