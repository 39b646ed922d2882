//! The time of each commit as a reader finds it, and the version that a time means.

use std::collections::BTreeMap;

use super::ReadBackError;
use crate::model::Change;
use crate::protocol::actions::Action;
use crate::protocol::{features, keys, time};
use crate::reader::{SnapshotDefinition, StoredTable};

/// The time of each commit, as a reader finds it in the table.
pub(super) struct CommitTimes {
    /// Milliseconds since 1970, by version. `None` where an in-commit timestamp is missing.
    times: BTreeMap<u64, Option<i64>>,
    /// Where in-commit timestamps start, if they are enabled.
    enablement: Option<Enablement>,
}

struct Enablement {
    version: u64,
    time: i64,
}

impl Enablement {
    fn of(definition: &SnapshotDefinition) -> Option<Self> {
        if !definition.is_active(&features::IN_COMMIT_TIMESTAMP) {
            return None;
        }
        // A table that has had them from the start says nothing.
        let version = definition.property(keys::ICT_ENABLEMENT_VERSION).and_then(|text| text.parse().ok());
        let time = definition.property(keys::ICT_ENABLEMENT_TIMESTAMP).and_then(|text| text.parse().ok());
        Some(Self { version: version.unwrap_or(0), time: time.unwrap_or(i64::MIN) })
    }
}

impl CommitTimes {
    /// Takes each commit's in-commit timestamp, or else the modification time of its file.
    pub fn read(table: &StoredTable, changes: &[Change]) -> Self {
        let newest =
            table.versions().into_iter().rev().find_map(|version| table.snapshot(Some(version)).ok());
        let enablement = newest.and_then(|snapshot| Enablement::of(&snapshot.definition));
        let mut times = BTreeMap::new();
        for (&version, file) in &table.listing.commits {
            let is_enabled = enablement.as_ref().is_some_and(|start| version >= start.version);
            // Once in-commit timestamps are switched off, checks that a `file_time` could sway are only
            // `may`.
            let has_file_time =
                changes.get(version as usize).is_some_and(|change| change.file_time != change.time);
            let time = if is_enabled || has_file_time {
                in_commit_timestamp(table, version)
            } else {
                Some(file.modified)
            };
            times.insert(version, time);
        }
        Self { times, enablement }
    }

    /// Gives the time of a version's commit, in milliseconds.
    pub fn of_version(&self, version: u64) -> Result<i64, ReadBackError> {
        let time = self.times.get(&version).copied().flatten();
        time.ok_or_else(|| ReadBackError::Refuses(format!("version {version} has no commit time")))
    }

    /// The version that time travel comes to. `text` is a time as a check has it.
    pub fn last_at_or_before(&self, text: &str) -> Result<u64, ReadBackError> {
        let time = millis(text);
        let mut commits = self.in_order()?;
        // Readers search only the commits on the time's side of the enablement.
        if let Some(start) = &self.enablement {
            commits.retain(|(version, _)| (*version >= start.version) == (time >= start.time));
        }
        let last = commits.into_iter().rfind(|(_, committed)| *committed <= time);
        last.map(|(version, _)| version)
            .ok_or_else(|| ReadBackError::Refuses(format!("no commit is as early as {text}")))
    }

    /// The version at which changes from a time start.
    pub fn first_at_or_after(&self, text: &str) -> Result<u64, ReadBackError> {
        let time = millis(text);
        let first = self.in_order()?.into_iter().find(|(_, committed)| *committed >= time);
        first
            .map(|(version, _)| version)
            .ok_or_else(|| ReadBackError::Refuses(format!("no commit is as late as {text}")))
    }

    /// Each version with its time. Where times do not increase, what a reader finds depends on how it
    /// searches.
    fn in_order(&self) -> Result<Vec<(u64, i64)>, ReadBackError> {
        let mut commits: Vec<(u64, i64)> = Vec::new();
        for &version in self.times.keys() {
            let time = self.of_version(version)?;
            if commits.last().is_some_and(|(_, previous)| time <= *previous) {
                return Err(ReadBackError::Differs(format!(
                    "version {version} is not later than the one before it"
                )));
            }
            commits.push((version, time));
        }
        Ok(commits)
    }
}

fn in_commit_timestamp(table: &StoredTable, version: u64) -> Option<i64> {
    table.commit(version).ok()?.iter().find_map(|action| match action {
        Action::CommitInfo(info) => info["inCommitTimestamp"].as_i64(),
        _ => None,
    })
}

fn millis(text: &str) -> i64 {
    time::parse_timestamp(text).expect("dat wrote the time itself").instant().div_euclid(1000)
}
