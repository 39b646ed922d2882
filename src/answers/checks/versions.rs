//! Which version a time means, and why a version or a range of changes can no longer be read.

use std::ops::RangeInclusive;

use super::Planner;
use crate::model::define::protocol::refusal;
use crate::protocol::{Value, keys};
use crate::spec::grammar::{FeedRange, Removes};
use crate::suite::format::Level;

/// What a read comes to, before any filter.
pub struct Resolved {
    /// The versions whose changes are read, or the one version that is. It may be empty.
    pub versions: RangeInclusive<u64>,
    pub level: Level,
    /// Engines differ on whether this is an error, and the protocol does not say.
    pub may_refuse: bool,
}

/// Why a read must fail, and how firmly the protocol says so.
pub type Refusal = (String, Level);

fn shown(millis: i64) -> Value {
    Value::Timestamp(millis.saturating_mul(1000))
}

impl Planner<'_> {
    pub(super) fn no_such_version(&self, version: u64) -> String {
        format!("there is no version {version}: the latest is {}", self.latest())
    }

    fn why_no_snapshot(&self, version: u64) -> Option<String> {
        if version > self.latest() {
            return Some(self.no_such_version(version));
        }
        let log = self.log?;
        if !log.can_replay(version) {
            return Some(format!("the log no longer gives version {version}"));
        }
        if !log.commits[version as usize].follows_model {
            return Some(format!("raw or edited actions change what version {version} holds"));
        }
        let state = log.state_without_files(version);
        match state.protocol.filter(|_| state.metadata.is_some()) {
            Some(protocol) => {
                refusal(&protocol).map(|reason| format!("version {version} must be refused, as {reason}"))
            }
            None => Some(format!("version {version} lacks a well-formed protocol or metadata")),
        }
    }

    pub(super) fn why_unreadable(&self, version: u64) -> Option<String> {
        let files_are_gone = || {
            (!self.log?.has_rows_of(version))
                .then(|| format!("files of version {version} are gone or damaged"))
        };
        self.why_no_snapshot(version).or_else(files_are_gone)
    }

    /// The versions with a `file_time` that readers may go by, since in-commit timestamps were later switched off.
    fn doubtfully_timed(&self) -> impl Iterator<Item = u64> {
        let last_without = self
            .changes
            .iter()
            .rposition(|change| !change.definition.enables(keys::ENABLE_IN_COMMIT_TIMESTAMPS));
        self.changes[..last_without.unwrap_or(0)]
            .iter()
            .filter(|change| change.file_time != change.time)
            .map(|change| change.version)
    }

    /// The last version committed at or before a time.
    fn version_at(&self, time: i64) -> Result<u64, Refusal> {
        let later = self.changes.partition_point(|change| change.time <= time) as u64;
        match later.checked_sub(1) {
            None => Err((format!("{} is before the first commit", shown(time)), Level::Must)),
            Some(version) if self.log.is_some_and(|log| !log.has_commit(version)) => {
                Err((format!("the commit of {} is gone", shown(time)), Level::Must))
            }
            Some(version) => Ok(version),
        }
    }

    pub(super) fn resolve_version(
        &self,
        version: Option<u64>,
        time: Option<i64>,
    ) -> Result<Resolved, Refusal> {
        let version =
            time.map(|time| self.version_at(time)).transpose()?.or(version).unwrap_or(self.latest());
        if let Some(reason) = self.why_unreadable(version) {
            return Err((reason, Level::Must));
        }
        let may_refuse = time.is_some_and(|time| time > self.changes[self.latest() as usize].time);
        let level = if time.is_some() && self.doubtfully_timed().next().is_some() {
            Level::May
        } else {
            self.level_of_rows(version)
        };
        Ok(Resolved { versions: version..=version, level, may_refuse })
    }

    pub(super) fn resolve_changes(&self, range: &FeedRange) -> Result<Resolved, Refusal> {
        let must = |reason: String| (reason, Level::Must);
        let latest = self.latest();
        let from = range
            .from_timestamp
            .map(|time| self.changes.partition_point(|change| change.time < time.0) as u64)
            .or(range.from)
            .unwrap_or(0);
        let asked_to = range
            .to_timestamp
            .map(|time| self.version_at(time.0))
            .transpose()?
            .or(range.to)
            .unwrap_or(latest);
        let is_between_commits =
            range.from_timestamp.zip(range.to_timestamp).is_some_and(|(start, end)| start.0 <= end.0)
                && from > asked_to;
        if from > latest {
            return Err((format!("the changes start after the latest version, {latest}"), Level::Should));
        }
        if from > asked_to && !is_between_commits {
            return Err((format!("the changes start at version {from}, after they end"), Level::Should));
        }
        let to = asked_to.min(latest);
        let changes = &self.changes[from as usize..=to as usize];
        if let Some(reason) = self.why_no_snapshot(from).or_else(|| self.why_no_snapshot(to)) {
            return Err(must(reason));
        }
        if let Some(change) =
            changes.iter().find(|change| !change.definition.enables(keys::ENABLE_CHANGE_FEED))
        {
            return Err((
                format!("the change feed is not enabled at version {}", change.version),
                Level::Should,
            ));
        }
        if let Some(change) =
            changes.iter().find(|change| self.log.is_some_and(|log| !log.has_changes_of(change.version)))
        {
            return Err(must(format!(
                "files that tell the changes of version {} are gone or damaged",
                change.version
            )));
        }

        let ends_late = asked_to > latest
            || range.to_timestamp.is_some_and(|time| time.0 > self.changes[latest as usize].time);
        let mut resolved = Resolved {
            versions: from..=to,
            level: self.level_of_rows(to),
            may_refuse: is_between_commits || ends_late,
        };
        for change in changes.iter().filter(|change| {
            change.change_files.is_empty() && !change.effect.rearranges && !change.effect.removed.is_empty()
        }) {
            // The protocol's fallback says nothing of comparing a file's old vector with its new one.
            let removed: foldhash::HashSet<_> =
                change.effect.removed.iter().map(|live| live.file.id).collect();
            if change.effect.added.iter().any(|live| removed.contains(&live.file.id)) {
                resolved.level = resolved.level.max(Level::Should);
            }
            resolved.may_refuse |= change.write.removes == Removes::Minimal;
        }
        let goes_by_time = range.from_timestamp.or(range.to_timestamp).is_some();
        if self.doubtfully_timed().any(|version| goes_by_time || resolved.versions.contains(&version)) {
            resolved.level = Level::May;
        }
        // Nor does it say which schema a feed has: that of its last version, or the table's latest.
        let last = &self.changes[to as usize].definition;
        let differs = |change: &crate::model::Change| {
            !last.has_columns_of(&change.definition) || last.partition_by != change.definition.partition_by
        };
        for (range, level) in [(changes, Level::Should), (&self.changes[to as usize..], Level::May)] {
            if range.iter().any(differs) {
                (resolved.level, resolved.may_refuse) = (resolved.level.max(level), true);
            }
        }
        Ok(resolved)
    }
}
