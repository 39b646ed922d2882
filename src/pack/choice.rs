//! Which tables and checks the user wants in an archive.

use crate::error::Result;
use crate::runner::{Selection, names_of_checks};
use crate::suite::read::{BuiltTable, Suite};

pub(super) const KNOWN_TO_FAIL: &str = "known to fail";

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
            Some(KNOWN_TO_FAIL)
        } else {
            None
        }
    }

    /// Whether a check is known to fail that `dat test` derives from one of the table's own, such as a count.
    pub(super) fn has_failing_follower(&self, table: &BuiltTable) -> bool {
        names_of_checks(table).iter().any(|check| (self.is_known_failure)(table.name(), check))
    }

    /// The tables that have a selected check. A selector that matches nothing is an error. Unlike a test's
    /// tables, they are opened as they are found, so that packing changes nothing.
    pub(super) fn tables(&self, suite: &Suite) -> Result<Vec<BuiltTable>> {
        let mut tables =
            self.selection.tables_opened_by(suite, |is_wanted| suite.tables_as_found(is_wanted))?;
        let mut ids = Vec::new();
        for table in &tables {
            ids.extend(table.checks.keys().map(|check| (table.name(), check.as_str())));
        }
        self.selection.require_each_named_check(&ids)?;
        tables.retain(|table| table.checks.keys().any(|check| self.selection.has_check(table.name(), check)));
        Ok(tables)
    }
}
