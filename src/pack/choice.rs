//! Which tables and checks the user wants in an archive.

use std::collections::BTreeSet;

use crate::diagnostic::suggest;
use crate::error::{Error, Result};
use crate::runner::{CheckPattern, Selection};
use crate::suite::read::{BuiltTable, Suite};

/// What to pack of a suite. No archive holds a check that is not wanted.
pub struct PackChoice<'a> {
    /// The selectors, as `dat test` takes them.
    pub selection: &'a Selection,
    /// Says of a table and a check whether it is a known failure.
    pub is_known_failure: &'a dyn Fn(&str, &str) -> bool,
    /// The tags of tables that do not work everywhere, and are to be packed all the same.
    pub included_tags: &'a [String],
}

impl PackChoice<'_> {
    /// Why a check is not wanted, if it is not.
    pub(super) fn why_unwanted(&self, table: &str, check: &str) -> Option<&'static str> {
        if !self.selection.has_check(table, check) {
            Some("not selected")
        } else if (self.is_known_failure)(table, check) {
            Some("known to fail")
        } else {
            None
        }
    }

    /// The tables that have a selected check. A selector that matches nothing is an error. Unlike a test's
    /// tables, they are opened as they are found, so that packing changes nothing.
    pub(super) fn tables(&self, suite: &Suite) -> Result<Vec<BuiltTable>> {
        let selectors = self.selection.selectors();
        for glob in selectors.only.iter().chain(&selectors.exclude) {
            let pattern = CheckPattern::new(glob)?;
            if !suite.manifest.tables.keys().any(|name| pattern.matches_table(name)) {
                let root = suite.root().display();
                return Err(Error::usage(format!("no table in {root} matches `{}`", pattern.table_glob())));
            }
        }
        let features = suite.manifest.tables.values().flat_map(|entry| &entry.features);
        require_each("feature", &selectors.features, features)?;

        let mut narrowed = suite.clone();
        narrowed.manifest.tables.retain(|name, entry| {
            self.selection.has_table(name) && fits(&selectors.features, &entry.features)
        });
        let mut tables = narrowed.tables_as_found()?;
        require_each("tag", &selectors.tags, tables.iter().flat_map(|table| &table.info.tags))?;
        tables.retain(|table| fits(&selectors.tags, &table.info.tags));

        let mut ids = Vec::new();
        for table in &tables {
            ids.extend(table.checks.keys().map(|check| (table.name(), check.as_str())));
        }
        self.selection.require_each_named_check(&ids)?;
        tables.retain(|table| table.checks.keys().any(|check| self.selection.has_check(table.name(), check)));
        Ok(tables)
    }
}

/// Whether a table has one of the wanted tags or features, if any is wanted.
fn fits(wanted: &[String], own: &[String]) -> bool {
    wanted.is_empty() || own.iter().any(|name| wanted.contains(name))
}

fn require_each<'a>(kind: &str, wanted: &[String], present: impl Iterator<Item = &'a String>) -> Result<()> {
    let present: BTreeSet<&str> = present.map(String::as_str).collect();
    match wanted.iter().find(|name| !present.contains(name.as_str())) {
        Some(name) => {
            let advice = suggest(name, present);
            Err(Error::usage(format!("no selected table has the {kind} `{name}`; {advice}")))
        }
        None => Ok(()),
    }
}
