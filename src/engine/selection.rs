//! Which tables and checks a run takes.

use std::str::FromStr;

use globset::{Glob, GlobMatcher};

use super::cases::Case;
use crate::error::{Error, Result};
use crate::suite::read::{BuiltTable, Suite};

/// The default is every check.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    only: Vec<Pattern>,
    tags: Vec<String>,
    shard: Option<Shard>,
}

#[derive(Clone, Debug)]
struct Pattern {
    table: GlobMatcher,
    check: GlobMatcher,
}

impl Pattern {
    fn matches(&self, table: &str, check: &str) -> bool {
        self.table.is_match(table) && self.check.is_match(check)
    }
}

/// The Kth of N even parts, counting from 1.
#[derive(Clone, Copy, Debug)]
pub struct Shard {
    number: usize,
    count: usize,
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parse = |(number, count): (&str, &str)| {
            Some(Self { number: number.parse().ok()?, count: count.parse().ok()? })
        };
        text.split_once('/')
            .and_then(parse)
            .filter(|shard| (1..=shard.count).contains(&shard.number))
            .ok_or_else(|| "expected K/N with K from 1 to N, such as 2/4".to_owned())
    }
}

impl Selection {
    /// Checks that match any glob of `only` (a table's name, or `table/check`), in tables with any of `tags`.
    pub fn new(only: &[String], tags: &[String], shard: Option<Shard>) -> Result<Self> {
        let glob = |text| {
            Glob::new(text).map(|glob| glob.compile_matcher()).map_err(|cause| Error(cause.to_string()))
        };
        let mut patterns = Vec::new();
        for text in only {
            let (table, check) = text.split_once('/').unwrap_or((text, "*"));
            patterns.push(Pattern { table: glob(table)?, check: glob(check)? });
        }
        Ok(Self { only: patterns, tags: tags.to_vec(), shard })
    }

    pub fn is_whole_suite(&self) -> bool {
        self.only.is_empty() && self.tags.is_empty() && self.shard.is_none()
    }

    /// A glob or tag that matches nothing is a mistake, even where another one matches.
    pub(super) fn tables(&self, suite: &Suite) -> Result<Vec<BuiltTable>> {
        let root = suite.root().display();
        let is_idle =
            |pattern: &&Pattern| !suite.manifest.tables.keys().any(|name| pattern.table.is_match(name));
        if let Some(pattern) = self.only.iter().find(is_idle) {
            return Err(Error(format!("no table in {root} matches `{}`", pattern.table.glob())));
        }
        let mut tables = suite
            .tables(|name| self.only.is_empty() || self.only.iter().any(|only| only.table.is_match(name)))?;
        if let Some(tag) =
            self.tags.iter().find(|tag| !tables.iter().any(|table| table.info.tags.contains(tag)))
        {
            return Err(Error(format!("no selected table in {root} has the tag `{tag}`")));
        }
        tables.retain(|table| {
            self.tags.is_empty() || self.tags.iter().any(|tag| table.info.tags.contains(tag))
        });
        Ok(tables)
    }

    pub(super) fn has_check(&self, table: &str, check: &str) -> bool {
        self.only.is_empty() || self.only.iter().any(|only| only.matches(table, check))
    }

    /// Keeps the selected cases of this shard, and the tables that have any.
    pub(super) fn narrow(&self, tables: &mut Vec<(BuiltTable, Vec<Case>)>) -> Result<()> {
        let is_idle = |only: &&Pattern| {
            !tables
                .iter()
                .any(|(table, cases)| cases.iter().any(|case| only.matches(table.name(), &case.name)))
        };
        if let Some(only) = self.only.iter().filter(|only| only.check.glob().glob() != "*").find(is_idle) {
            return Err(Error(format!("no check matches `{}/{}`", only.table.glob(), only.check.glob())));
        }
        let mut is_ours = self.dealer();
        tables.retain_mut(|(table, cases)| {
            cases.retain(|case| self.has_check(table.name(), &case.name) && is_ours());
            !cases.is_empty()
        });
        Ok(())
    }

    /// Deals the items of a run to the shards in turn: the test passes those of this one.
    pub(super) fn dealer(&self) -> impl FnMut() -> bool + use<> {
        let Shard { number, count } = self.shard.unwrap_or(Shard { number: 1, count: 1 });
        let mut turns = (1..=count).cycle();
        move || turns.next() == Some(number)
    }
}
