//! Puts the reports of shards and engines together, and finds the shards that are missing.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::PathBuf;

use super::{Role, Run, RunPart, Shortfall, TestResults};
use crate::error::{Error, OnPath, Result};
use crate::runner::Selectors;

/// A message names this many missing shards, and counts the rest.
const SHARDS_NAMED: usize = 20;

impl TestResults {
    /// Reads and merges JSON reports. Two outcomes for one check, or two builds of one table, are refused.
    pub fn merge_files(paths: &[PathBuf]) -> Result<Self> {
        let mut merged = Self { merged: true, ..Self::empty() };
        for path in paths {
            merged.add(Self::read(path)?).on_path("merge", path)?;
        }
        for run in &mut merged.runs {
            run.missing_shards = missing_shards(&run.parts);
            run.add_up_traffic();
            run.forget_baseline();
        }
        Ok(merged)
    }

    /// Whether there is a result here for each check and engine of `other`.
    pub fn includes(&self, other: &Self) -> bool {
        other.runs.iter().all(|theirs| {
            let Some(ours) = self.runs.iter().find(|ours| is_same_engine(ours, theirs)) else { return false };
            let ids: HashSet<_> = ours.results.iter().map(|result| result.id()).collect();
            theirs.results.iter().all(|result| ids.contains(&result.id()))
        })
    }

    fn add(&mut self, other: Self) -> Result<()> {
        if other.runs.is_empty() && other.not_started.is_empty() {
            return Err(Error::malformed("it has no runs"));
        }
        for (name, table) in other.tables {
            if self.tables.get(&name).is_some_and(|ours| ours.digest != table.digest) {
                return Err(Error::usage(format!(
                    "its table {name} differs from that of an earlier report: test one build of the suite"
                )));
            }
            self.tables.entry(name).or_insert(table);
        }
        self.dat_versions.extend(other.dat_versions);
        self.specs.extend(other.specs);
        self.not_started.extend(other.not_started);
        for run in other.runs {
            // `dat test` writes no such run, and once merged it would pass for a shard that was tested.
            if run.results.is_empty() {
                return Err(Error::malformed(format!("its run of {} has no results", run.title())));
            }
            match self.runs.iter_mut().find(|ours| is_same_engine(ours, &run)) {
                Some(ours) => merge_runs(ours, run)?,
                None => self.runs.push(run),
            }
        }
        Ok(())
    }
}

fn is_same_engine(one: &Run, other: &Run) -> bool {
    (&one.engine, &one.version, one.role, one.store)
        == (&other.engine, &other.version, other.role, other.store)
}

fn merge_runs(ours: &mut Run, theirs: Run) -> Result<()> {
    let title = theirs.title();
    if ours.level != theirs.level {
        return Err(Error::usage(format!("{title} was run with another --level in an earlier report")));
    }
    for part in theirs.parts {
        if !ours.parts.contains(&part) {
            ours.parts.push(part);
        }
    }
    let positions: HashMap<_, _> =
        ours.results.iter().enumerate().map(|(position, result)| (result.id(), position)).collect();
    for result in theirs.results {
        let Some(&position) = positions.get(&result.id()) else {
            ours.results.push(result);
            continue;
        };
        let (outcome, earlier) = (result.outcome, ours.results[position].outcome);
        if outcome != earlier {
            let id = result.id();
            return Err(Error::usage(format!(
                "{title} gives {outcome} for {id}, but {earlier} in an earlier report"
            )));
        }
        // The two may have been held to different lists. What failed one run fails the merged one.
        if ours.standing(&result).fails_run() {
            ours.results[position] = result;
        }
    }
    match ours.role {
        Role::Reader => ours.results.sort_by(|a, b| (&a.table, &a.check).cmp(&(&b.table, &b.check))),
        // A writer's steps keep their order.
        Role::Writer | Role::Live => ours.results.sort_by(|a, b| a.table.cmp(&b.table)),
    }
    Ok(())
}

/// Shards add up to a whole only if they agree in all of this.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct ShardSet<'a> {
    suite: &'a str,
    selectors: &'a Selectors,
    count: usize,
}

impl ShardSet<'_> {
    /// Whether its shards together have every check that the other's have.
    fn covers(&self, other: &Self) -> bool {
        self.suite == other.suite && (self.selectors.is_empty() || self.selectors == other.selectors)
    }

    fn describe(&self, with_suite: bool) -> String {
        let mut text = if self.selectors.is_empty() {
            "the whole suite".to_owned()
        } else {
            format!("`{}`", self.selectors.options().join(" "))
        };
        if with_suite {
            text += &format!(" (build {}; the reports are of different builds)", self.suite);
        }
        text
    }
}

fn missing_shards(parts: &[RunPart]) -> Vec<Shortfall> {
    let mut sets: BTreeMap<ShardSet, BTreeSet<usize>> = BTreeMap::new();
    for part in parts {
        let set = ShardSet { suite: &part.suite, selectors: &part.selectors, count: part.shard.count };
        sets.entry(set).or_default().insert(part.shard.number);
    }
    let mut shortfalls = Vec::new();
    for (set, present) in &sets {
        if sets.iter().any(|(other, numbers)| numbers.len() == other.count && other.covers(set)) {
            continue;
        }
        let has_other_builds = sets.keys().any(|other| other.suite != set.suite);
        shortfalls.push(Shortfall::MissingShards {
            first: (1..=set.count).filter(|number| !present.contains(number)).take(SHARDS_NAMED).collect(),
            missing: set.count - present.len(),
            count: set.count,
            selection: set.describe(has_other_builds),
        });
    }
    shortfalls
}
