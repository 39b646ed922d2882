//! Finds the specs that `dat show`, `dat list` and `dat coverage` are asked about.

use std::path::{Path, PathBuf};

use include_dir::Dir;

use super::build::has_own_specs;
use super::console::{print_diagnostics, say_on_stderr};
use crate::build::{BuildOptions, BuildPlan, standard};
use crate::diagnostic::nearest;
use crate::error::{Error, Result};
use crate::review::NamedSpecs;

/// The arguments that the three commands share.
#[derive(clap::Args)]
pub struct SpecArgs {
    /// Spec files, folders to search for them, or the names of tables or of specs [default: specs/, or
    /// without one the standard suite]
    #[arg(value_name = "PATH|NAME")]
    targets: Vec<PathBuf>,
    /// Look only in the standard suite, whose specs are inside dat
    #[arg(long)]
    standard: bool,
}

/// The specs that were asked about.
pub struct FoundSpecs {
    pub plan: BuildPlan,
    /// Whether tables were asked for by their own names.
    pub names_tables: bool,
}

impl SpecArgs {
    /// Whether no path or name was given.
    pub fn is_empty(&self) -> bool {
        self.targets.is_empty()
    }

    /// Reads the specs, and selects the tables that the globs of `only` match.
    pub fn load(&self, only: &[String], embedded: &Dir) -> Result<FoundSpecs> {
        let plan = if !self.standard && self.targets.iter().any(|path| path.exists()) {
            BuildPlan::load(&self.targets, None, only)?
        } else if !self.targets.is_empty() {
            return self.load_named(only, embedded);
        } else if self.looks_in_own_specs()? {
            own_plan(only)?
        } else {
            self.note_standard();
            standard_plan(only, embedded)?
        };
        Ok(FoundSpecs { plan, names_tables: false })
    }

    /// Finds the table or the spec of one name, even if a file has that name too.
    pub fn load_name(name: &str, embedded: &Dir) -> Result<FoundSpecs> {
        Self { targets: vec![name.into()], standard: false }.load_named(&[], embedded)
    }

    /// Looks for the names in `specs/`, and then in the standard suite, whose tables can share a suite with
    /// the user's own.
    fn load_named(&self, only: &[String], embedded: &Dir) -> Result<FoundSpecs> {
        let names: Vec<String> =
            self.targets.iter().map(|name| name.to_string_lossy().into_owned()).collect();
        if !self.looks_in_own_specs()? {
            return self.load_standard(&names, &[], only, embedded);
        }
        let plan = own_plan(&[])?;
        let named = NamedSpecs::find(&plan, &names)?;
        let Some(unknown) = named.unknown.first() else {
            return Ok(FoundSpecs { names_tables: named.has_tables(), plan: named.narrow(plan, only)? });
        };
        // A spec with a mistake may be the one that has the table.
        print_diagnostics(&plan.diagnostics());
        let own_names = table_names(&plan);
        // A standard spec must not pass for one of the user's that has its name, or once had its path.
        if named.unknown.len() < names.len() || Path::new(unknown).starts_with(standard::FOLDER) {
            return Err(not_found(unknown, "specs/", own_names));
        }
        self.load_standard(&names, &own_names, only, embedded)
    }

    /// `own_names` are those of the user's tables, which an error may suggest.
    fn load_standard(
        &self,
        names: &[String],
        own_names: &[&str],
        only: &[String],
        embedded: &Dir,
    ) -> Result<FoundSpecs> {
        let plan = standard_plan(&[], embedded)?;
        let named = NamedSpecs::find(&plan, names)?;
        if let Some(unknown) = named.unknown.first() {
            let place =
                if own_names.is_empty() { "the standard suite" } else { "specs/ or the standard suite" };
            return Err(not_found(unknown, place, [own_names, &table_names(&plan)].concat()));
        }
        self.note_standard();
        Ok(FoundSpecs { names_tables: named.has_tables(), plan: named.narrow(plan, only)? })
    }

    fn looks_in_own_specs(&self) -> Result<bool> {
        Ok(!self.standard && has_own_specs()?)
    }

    fn note_standard(&self) {
        if !self.standard {
            say_on_stderr("Using the standard suite, whose specs are inside dat.");
        }
    }
}

fn own_plan(only: &[String]) -> Result<BuildPlan> {
    BuildPlan::load(&[standard::FOLDER.into()], None, only)
}

fn standard_plan(only: &[String], embedded: &Dir) -> Result<BuildPlan> {
    BuildOptions { only: only.to_vec(), ..BuildOptions::embedded(embedded, "") }.plan()
}

fn table_names(plan: &BuildPlan) -> Vec<&str> {
    plan.table_names().collect()
}

fn not_found(name: &str, place: &str, tables: Vec<&str>) -> Error {
    let mut message = format!("`{name}` is no file or folder, and no table or spec in {place}");
    // A report names a check as `TABLE/CHECK`.
    let table = name.split_once('/').map_or(name, |(table, _)| table);
    if let Some(meant) = nearest(table, tables) {
        message += &format!("; did you mean `{meant}`?");
    }
    Error::usage(message)
}
