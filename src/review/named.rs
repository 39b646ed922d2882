//! Finds tables by the names that people know them by.

use std::collections::BTreeSet;
use std::path::Path;

use globset::Glob;

use crate::build::BuildPlan;
use crate::error::{Error, Result};

/// The specs and tables of a plan that some names stand for.
#[derive(Default)]
pub struct NamedSpecs {
    /// The positions of the specs that were named, each of which stands for all its tables.
    specs: BTreeSet<usize>,
    /// The tables that were named themselves.
    tables: BTreeSet<String>,
    /// The names that stand for nothing.
    pub unknown: Vec<String>,
}

impl NamedSpecs {
    /// Each name is a glob on tables' names. If no table has it, it is one on specs' names, or the path of a
    /// spec or of a folder within `specs/`.
    pub fn find(plan: &BuildPlan, names: &[String]) -> Result<Self> {
        let mut found = Self::default();
        for name in names {
            let glob = Glob::new(name).map_err(|cause| Error::usage(cause.to_string()))?.compile_matcher();
            let mut tables = Vec::new();
            for planned in &plan.tables {
                if glob.is_match(planned.table.name.as_str()) {
                    tables.push(planned.table.name.value.clone());
                }
            }
            if !tables.is_empty() {
                found.tables.extend(tables);
                continue;
            }
            // Who names `specs` itself means a folder of their own, and must hear that it is missing.
            let is_inner_path = Path::new(name).components().count() > 1;
            let mut specs = Vec::new();
            for (number, file) in plan.files.iter().enumerate() {
                if glob.is_match(file.default_name()) || (is_inner_path && file.path.starts_with(name)) {
                    specs.push(number);
                }
            }
            if specs.is_empty() {
                found.unknown.push(name.clone());
            }
            found.specs.extend(specs);
        }
        Ok(found)
    }

    /// Whether a table was named itself, and not only through its spec.
    pub fn has_tables(&self) -> bool {
        !self.tables.is_empty()
    }

    /// A plan of the named specs alone. It selects the named tables that the globs of `only` match.
    pub fn narrow(&self, plan: BuildPlan, only: &[String]) -> Result<BuildPlan> {
        let mut tables = BTreeSet::new();
        let mut specs = self.specs.clone();
        for planned in &plan.tables {
            let name = &planned.table.name.value;
            if self.specs.contains(&planned.file) || self.tables.contains(name) {
                tables.insert(name.clone());
                specs.insert(planned.file);
            }
        }
        let mut files = Vec::new();
        for (number, file) in plan.files.into_iter().enumerate() {
            if specs.contains(&number) {
                files.push(file);
            }
        }
        let mut narrowed = BuildPlan::of_files(files, only)?;
        for planned in &mut narrowed.tables {
            planned.selected &= tables.contains(&planned.table.name.value);
        }
        if narrowed.selected().is_empty() && narrowed.diagnostics().is_empty() {
            return Err(Error::usage("--only matches none of the tables that were named"));
        }
        Ok(narrowed)
    }
}
