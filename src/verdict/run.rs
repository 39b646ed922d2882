//! One engine's results, and whether they pass.

use serde::{Deserialize, Serialize};

use super::{Cause, Comparison, Evidence, Role, Shortfall, Standing, TableStore};
use crate::engine::Greeting;
use crate::runner::{CheckResult, Outcome, ReadTraffic, Selectors};
use crate::shard::Shard;
use crate::suite::format::Level;

/// One engine's results.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Run {
    pub engine: String,
    pub version: String,
    pub role: Role,
    #[serde(default)]
    pub store: TableStore,
    /// The weakest level whose failures fail the run.
    pub level: Level,
    /// The command that runs one check again, once `--only` is added.
    pub command: String,
    /// What each `dat test` behind the results selected. Format version 1 does not record it.
    #[serde(default)]
    pub parts: Vec<RunPart>,
    /// The sum of the results' traffic, if any has some.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub traffic: Option<ReadTraffic>,
    /// What the engine said that it can do. Format version 1 does not record it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub greeting: Option<Greeting>,
    /// The failures by their likely cause, the worst first.
    #[serde(default)]
    pub causes: Vec<Cause>,
    /// What changed since a baseline, if the run is held to one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub comparison: Option<Comparison>,
    pub results: Vec<CheckResult>,
    /// Found when reports are merged. One shard by itself passes the `dat test` that ran it.
    #[serde(skip)]
    pub missing_shards: Vec<Shortfall>,
}

/// The checks that one `dat test` selected.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RunPart {
    /// A digest of the suite's tables. Shards of different suites are dealt different checks.
    pub suite: String,
    #[serde(flatten)]
    pub selectors: Selectors,
    pub shard: Shard,
}

impl Run {
    /// The engine, its version, and what sets the run apart from a reader's on local tables.
    pub fn title(&self) -> String {
        match self.manner() {
            Some(manner) => format!("{} {} ({manner})", self.engine, self.version),
            None => format!("{} {}", self.engine, self.version),
        }
    }

    /// Its role and its store in words, unless it is a reader's run on local tables.
    pub fn manner(&self) -> Option<&'static str> {
        match (self.role, self.store) {
            (Role::Reader, TableStore::Local) => None,
            (Role::Reader, TableStore::S3) => Some("on S3"),
            (Role::Writer, TableStore::Local) => Some("writer"),
            (Role::Writer, TableStore::S3) => Some("writer on S3"),
            (Role::Live, _) => Some("live"),
        }
    }

    /// Brings [`Self::traffic`] up to date with the results.
    pub fn add_up_traffic(&mut self) {
        self.traffic = None;
        for traffic in self.results.iter().filter_map(|result| result.facts.traffic) {
            *self.traffic.get_or_insert_default() += traffic;
        }
    }

    /// What one of its results means for it.
    pub fn standing(&self, result: &CheckResult) -> Standing {
        match self.comparison {
            Some(_) => Standing::against_baseline(result, self.level),
            None => Standing::of(result, self.level),
        }
    }

    /// The results of one standing, the worst outcome first.
    pub fn with_standing(&self, standing: Standing) -> Vec<&CheckResult> {
        let mut results: Vec<_> =
            self.results.iter().filter(|result| self.standing(result) == standing).collect();
        results.sort_by_key(|result| result.outcome);
        results
    }

    /// The number of results with this outcome.
    pub fn count(&self, outcome: Outcome) -> usize {
        self.results.iter().filter(|result| result.outcome == outcome).count()
    }

    /// Why the results do not show that the engine works at all, if they do not.
    pub fn lack_of_evidence(&self) -> Option<Shortfall> {
        // Reading other engines' tables shows nothing of a writer. It is all there is for one that only reads.
        let (own, of_others): (Vec<_>, Vec<_>) =
            self.results.iter().partition(|result| result.facts.written_by.is_none());
        let telling = if own.is_empty() { of_others } else { own };
        Shortfall::of_evidence(telling.into_iter().map(Evidence::of))
    }

    /// The reasons for it to fail that its single results do not show.
    pub fn shortfalls(&self) -> Vec<Shortfall> {
        let mut shortfalls = self.missing_shards.clone();
        // Beside a check that fails the run by itself, as when one is run again, this would only distract.
        if !self.has_failing_result() {
            shortfalls.extend(self.lack_of_evidence());
        }
        shortfalls
    }

    /// The verdict.
    pub fn fails(&self) -> bool {
        self.has_failing_result() || !self.shortfalls().is_empty()
    }

    fn has_failing_result(&self) -> bool {
        self.results.iter().any(|result| self.standing(result).fails_run())
    }
}
