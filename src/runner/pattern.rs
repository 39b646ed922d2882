//! A glob that names tables or checks.

use std::fmt;

use globset::{Glob, GlobMatcher};

use crate::error::{Error, Result};

/// `TABLE` or `TABLE/CHECK`, as `--only` and a list of known failures take it.
#[derive(Clone, Debug)]
pub(crate) struct CheckPattern {
    table: GlobMatcher,
    /// `None` takes every check of the table.
    check: Option<GlobMatcher>,
}

impl CheckPattern {
    pub fn new(text: &str) -> Result<Self> {
        let (table, check) = match text.split_once('/') {
            Some((table, check)) => (matcher(table)?, Some(matcher(check)?)),
            None => (matcher(text)?, None),
        };
        Ok(Self { table, check })
    }

    pub fn matches(&self, table: &str, check: &str) -> bool {
        self.matches_table(table) && self.check.as_ref().is_none_or(|glob| glob.is_match(check))
    }

    /// Whether it can match a check of the table.
    pub fn matches_table(&self, table: &str) -> bool {
        self.table.is_match(table)
    }

    /// Whether it matches every check of the table.
    pub fn matches_whole_table(&self, table: &str) -> bool {
        self.matches_table(table) && !self.names_checks()
    }

    /// Whether it tells a table's checks apart.
    pub fn names_checks(&self) -> bool {
        self.check.as_ref().is_some_and(|check| check.glob().glob() != "*")
    }

    /// The part before the slash.
    pub fn table_glob(&self) -> &str {
        self.table.glob().glob()
    }
}

impl PartialEq for CheckPattern {
    fn eq(&self, other: &Self) -> bool {
        self.to_string() == other.to_string()
    }
}

impl fmt::Display for CheckPattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.check {
            Some(check) => write!(f, "{}/{}", self.table_glob(), check.glob()),
            None => f.write_str(self.table_glob()),
        }
    }
}

fn matcher(glob: &str) -> Result<GlobMatcher> {
    Ok(Glob::new(glob).map_err(|cause| Error::usage(cause.to_string()))?.compile_matcher())
}
