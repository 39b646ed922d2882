//! Which tables and checks a run takes.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::CheckPattern;
use super::cases::ReaderCheck;
use crate::diagnostic::suggest;
use crate::error::{Error, Result};
use crate::shard::Shard;
use crate::suite::read::{BuiltTable, Suite};

/// The checks that the selectors and a shard choose. The default is every check.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    selectors: Selectors,
    only: Vec<CheckPattern>,
    excluded: Vec<CheckPattern>,
    shard: Shard,
}

/// What a user says to narrow a suite. A check must fit each kind of selector that is given.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "cli", command(next_help_heading = "Selection"))]
pub struct Selectors {
    /// Take only tables, or `TABLE/CHECK`s, that match. May be repeated.
    #[cfg_attr(feature = "cli", arg(long, value_name = "GLOB"))]
    pub only: Vec<String>,
    /// Leave out tables, or `TABLE/CHECK`s, that match. May be repeated.
    #[cfg_attr(feature = "cli", arg(long, value_name = "GLOB"))]
    pub exclude: Vec<String>,
    /// Take only tables with this tag. May be repeated.
    #[cfg_attr(feature = "cli", arg(long = "tag", value_name = "TAG"))]
    pub tags: Vec<String>,
    /// Take only tables with this table feature, such as deletionVectors. May be repeated.
    #[cfg_attr(feature = "cli", arg(long = "feature", value_name = "NAME"))]
    pub features: Vec<String>,
}

#[cfg(feature = "cli")]
impl Selectors {
    /// Whether they take every check of any suite.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// As the options of a command.
    pub fn options(&self) -> Vec<String> {
        let mut options = Vec::new();
        for (name, values) in [
            ("only", &self.only),
            ("exclude", &self.exclude),
            ("tag", &self.tags),
            ("feature", &self.features),
        ] {
            options.extend(values.iter().map(|value| format!("--{name} {value}")));
        }
        options
    }
}

impl Selection {
    /// Fails if a glob cannot be read.
    pub fn new(mut selectors: Selectors, shard: Option<Shard>) -> Result<Self> {
        let Selectors { only, exclude, tags, features } = &mut selectors;
        for values in [only, exclude, tags, features] {
            values.sort();
            values.dedup();
        }
        Ok(Self {
            only: selectors.only.iter().map(|text| CheckPattern::new(text)).collect::<Result<_>>()?,
            excluded: selectors.exclude.iter().map(|text| CheckPattern::new(text)).collect::<Result<_>>()?,
            selectors,
            shard: shard.unwrap_or_default(),
        })
    }

    /// Its selectors, sorted and each once, so that equal selections compare as equal.
    #[cfg(feature = "cli")]
    pub fn selectors(&self) -> &Selectors {
        &self.selectors
    }

    /// The part of the matching checks that it takes.
    #[cfg(feature = "cli")]
    pub fn shard(&self) -> Shard {
        self.shard
    }

    /// Whether it takes every check of any suite.
    #[cfg(feature = "cli")]
    pub fn is_whole_suite(&self) -> bool {
        self.selectors.is_empty() && self.shard.count == 1
    }

    /// Whether the globs take any check of a table of this name.
    pub fn has_table(&self, name: &str) -> bool {
        let is_taken = self.only.is_empty() || self.only.iter().any(|pattern| pattern.matches_table(name));
        is_taken && !self.excluded.iter().any(|pattern| pattern.matches_whole_table(name))
    }

    /// Whether the globs take this check.
    pub(crate) fn has_check(&self, table: &str, check: &str) -> bool {
        let is_taken = self.only.is_empty() || self.only.iter().any(|pattern| pattern.matches(table, check));
        is_taken && !self.excluded.iter().any(|pattern| pattern.matches(table, check))
    }

    /// The selected tables, ready for an engine.
    pub(super) fn tables(&self, suite: &Suite) -> Result<Vec<BuiltTable>> {
        self.tables_opened_by(suite, |is_wanted| suite.tables(is_wanted))
    }

    /// The selected tables, as `open` gives those whose names pass a test. A selector that matches nothing is an
    /// error, even where another one matches.
    pub(crate) fn tables_opened_by(
        &self,
        suite: &Suite,
        open: impl FnOnce(&dyn Fn(&str) -> bool) -> Result<Vec<BuiltTable>>,
    ) -> Result<Vec<BuiltTable>> {
        let root = suite.root().display();
        for pattern in self.only.iter().chain(&self.excluded) {
            if !suite.manifest.tables.keys().any(|name| pattern.matches_table(name)) {
                return Err(Error::usage(format!("no table in {root} matches `{}`", pattern.table_glob())));
            }
        }
        self.require_each_feature(suite)?;
        let mut tables = open(&|name| self.has_table(name) && self.has_features_of(suite, name))?;
        let tags = &self.selectors.tags;
        let present: BTreeSet<&str> =
            tables.iter().flat_map(|table| &table.info.tags).map(String::as_str).collect();
        require_each(tags, &present, &format!("no selected table in {root} has the tag"))?;
        if !tags.is_empty() {
            tables.retain(|table| table.info.tags.iter().any(|tag| tags.contains(tag)));
        }
        Ok(tables)
    }

    fn has_features_of(&self, suite: &Suite, table: &str) -> bool {
        let wanted = &self.selectors.features;
        wanted.is_empty() || suite.manifest.tables[table].features.iter().any(|name| wanted.contains(name))
    }

    fn require_each_feature(&self, suite: &Suite) -> Result<()> {
        let entries = suite.manifest.tables.values();
        let present: BTreeSet<&str> = entries.flat_map(|entry| &entry.features).map(String::as_str).collect();
        let root = suite.root().display();
        require_each(&self.selectors.features, &present, &format!("no table in {root} has the feature"))
    }

    /// Fails if a glob of `--only` that names checks matches none of these, each of which is a table and a check.
    pub(crate) fn require_each_named_check(&self, ids: &[(&str, &str)]) -> Result<()> {
        for pattern in &self.only {
            if pattern.names_checks() && !ids.iter().any(|(table, check)| pattern.matches(table, check)) {
                return Err(Error::usage(format!("no check matches `{pattern}`")));
            }
        }
        Ok(())
    }

    /// Keeps the selected cases of this shard, and the tables that have any.
    pub(super) fn narrow(&self, tables: &mut Vec<(BuiltTable, Vec<ReaderCheck>)>) -> Result<()> {
        let mut ids = Vec::new();
        for (table, cases) in tables.iter() {
            ids.extend(cases.iter().map(|case| (table.name(), case.name.as_str())));
        }
        self.require_each_named_check(&ids)?;
        for (table, cases) in tables.iter_mut() {
            cases.retain(|case| self.has_check(table.name(), &case.name));
        }
        if self.shard.count > 1 {
            self.keep_own_share(tables);
        }
        tables.retain(|(_, cases)| !cases.is_empty());
        Ok(())
    }

    /// Deals the checks out kind by kind. In the suite's own order reads, counts and snapshots take turns, so
    /// a shard could get none of the kind that its engine answers, and would fail for that.
    fn keep_own_share(&self, tables: &mut [(BuiltTable, Vec<ReaderCheck>)]) {
        let mut by_kind = Vec::new();
        for (number, (table, cases)) in tables.iter_mut().enumerate() {
            for case in std::mem::take(cases) {
                by_kind.push((number, case.needs(table), case));
            }
        }
        by_kind.sort_by_cached_key(|(_, needs, case)| (case.refusal_passes(), needs.clone()));
        let mut is_ours = self.dealer();
        for (number, _, case) in by_kind {
            if is_ours() {
                tables[number].1.push(case);
            }
        }
        for (_, cases) in tables {
            cases.sort_by(|a, b| a.name.cmp(&b.name));
        }
    }

    /// Deals the items of a run to the shards in turn. Each call says whether the next item goes to this one.
    pub(super) fn dealer(&self) -> impl FnMut() -> bool + use<> {
        let Shard { number, count } = self.shard;
        let mut turns = (1..=count).cycle();
        move || turns.next() == Some(number)
    }
}

/// Fails at the first name that is not present, with the complaint, that name and a suggestion.
fn require_each(names: &[String], present: &BTreeSet<&str>, complaint: &str) -> Result<()> {
    for name in names {
        if !present.contains(name.as_str()) {
            let advice = suggest(name, present.iter().copied());
            return Err(Error::usage(format!("{complaint} `{name}`; {advice}")));
        }
    }
    Ok(())
}
