//! Carries out a commit's upkeep: the steps under `then`, which make no new version.

use super::{EncodedState, Log, lines};
use crate::diagnostic::codes::spec as codes;
use crate::encode::paths::in_delta;
use crate::model::{BuildError, Change, noted};
use crate::protocol::names::LogFile;
use crate::protocol::{features, keys};
use crate::spec::grammar::{CheckpointSpec, CommitSpec, UpkeepStep};
use crate::spec::{Mistake, Mistakes, Span};

/// Makes the mistake for a step of upkeep that cannot be carried out.
pub(super) fn impossible(span: Span, message: impl Into<String>) -> BuildError {
    Mistake::new(codes::UPKEEP, span, message).into()
}

fn protected_before(change: &Change) -> u64 {
    change.protocol.protected_before(&change.definition.properties)
}

fn drops_reader_feature(previous: &Change, change: &Change) -> bool {
    let kept = change.protocol.features();
    previous.protocol.features_for_readers().iter().any(|name| !kept.contains(name))
}

impl Log<'_> {
    /// Carries out the upkeep of the latest commit. A step with a mistake is noted, and the others still run.
    pub(super) fn upkeep(
        &mut self,
        change: &Change,
        commit: &CommitSpec,
        mistakes: &mut Mistakes,
    ) -> Result<(), BuildError> {
        noted(self.check_protection_may_end(change), mistakes)?;
        let has_own_checkpoint = commit.then.iter().any(|step| matches!(step.0, UpkeepStep::Checkpoint(_)));
        if !has_own_checkpoint && self.checkpoint_is_due(change) {
            self.checkpoint(change, &CheckpointSpec::PLAIN, self.table.span_of(change))?;
        }
        for step in &commit.then {
            let outcome = match &step.0 {
                UpkeepStep::Checkpoint(options) => self.checkpoint(change, options, step.span),
                UpkeepStep::Checksum(options) => self.checksum(change, options),
                UpkeepStep::CompactLog(options) => self.compact(change, options.from.unwrap_or(0), step.span),
                UpkeepStep::CleanLog(()) => self.clean_log(change, step.span),
                UpkeepStep::Vacuum(()) => {
                    let unused = self.unused_files(change);
                    self.discard(unused);
                    Ok(())
                }
            };
            noted(outcome, mistakes)?;
        }
        Ok(())
    }

    /// Checkpoint protection can be dropped only once the history that it protects is gone.
    fn check_protection_may_end(&self, change: &Change) -> Result<(), BuildError> {
        let boundary = self.table.change_before(change).map_or(0, protected_before);
        if boundary == 0
            || change.protocol.supports(&features::CHECKPOINT_PROTECTION)
            || self.removed.contains(&LogFile::Commit(boundary - 1).path())
        {
            return Ok(());
        }
        let message = format!(
            "`checkpointProtection` cannot be dropped until `clean_log` has removed the commits before version {boundary}"
        );
        Err(impossible(self.table.span_of(change), message))
    }

    /// Whether the version gets a checkpoint that the spec does not list.
    fn checkpoint_is_due(&self, change: &Change) -> bool {
        let Some(previous) = self.table.change_before(change) else { return false };
        // Once the feature is dropped, a reader must be able to do without the table's v2 checkpoints.
        if previous.protocol.supports(&features::V2_CHECKPOINT)
            && !change.protocol.supports(&features::V2_CHECKPOINT)
        {
            return true;
        }
        // This checkpoint spares a reader the commits that need the dropped feature.
        if protected_before(change) == change.version && drops_reader_feature(previous, change) {
            return true;
        }
        let Some(interval) = change.definition.properties.get(keys::CHECKPOINT_INTERVAL) else {
            return false;
        };
        change.keeping.is_published
            && interval.parse().is_ok_and(|interval| change.version.is_multiple_of(interval))
    }

    /// Writes a compaction file of the commits from `from` to the latest.
    fn compact(&mut self, change: &Change, from: u64, span: Span) -> Result<(), BuildError> {
        let to = change.version;
        if from >= to {
            let message = format!(
                "a compaction covers two commits or more, and this one would run from {from} to {to}"
            );
            return Err(impossible(span, message));
        }
        if self.removed.contains(&LogFile::Commit(from).path()) {
            return Err(impossible(span, format!("`clean_log` has removed commit {from}")));
        }
        let state = EncodedState::of(self.commits[from as usize..].iter().flat_map(|commit| &commit.actions));
        let non_file = state.non_file_actions();
        let bytes = lines::encode(non_file.iter().chain(state.file_actions()), change.write.null_fields);
        let path = LogFile::Compaction { from, to }.path();
        self.table.folder.write(&in_delta(&path), &bytes, Some(change.file_time))?;
        self.compactions.push((from, to));
        Ok(())
    }

    /// Removes the log files that precede the newest checkpoint, but for checkpoints that are still protected.
    fn clean_log(&mut self, change: &Change, span: Span) -> Result<(), BuildError> {
        let Some(newest) = self.checkpoints.last().map(|checkpoint| checkpoint.version) else {
            return Err(impossible(
                span,
                "`clean_log` removes what precedes the newest checkpoint, and there is none",
            ));
        };
        let mut paths = self.cleanable_staged_files(newest);
        for version in (0..newest).rev() {
            let path = LogFile::Commit(version).path();
            // An earlier `clean_log` has removed this commit, and so all before it.
            if self.removed.contains(&path) {
                break;
            }
            paths.push(path);
            paths.extend(self.cleanable_staged_files(version));
        }
        for &version in &self.checksums {
            if version < newest {
                paths.push(LogFile::Checksum(version).path());
            }
        }
        for &(from, to) in &self.compactions {
            if from <= newest {
                paths.push(LogFile::Compaction { from, to }.path());
            }
        }
        // Protected checkpoints go only together with all the history that they protect.
        let ends_protection = newest >= protected_before(change);
        for checkpoint in &self.checkpoints {
            if checkpoint.version < newest && ends_protection {
                paths.extend(checkpoint.all_files().cloned());
            }
        }
        self.discard(paths);
        Ok(())
    }

    /// Notes that the latest commit's upkeep removes these files. They stay on disk until the table is
    /// finished.
    fn discard(&mut self, paths: Vec<String>) {
        for path in paths {
            self.lost.insert(path.clone());
            let is_new = self.removed.insert(path.clone());
            if is_new && let Some(commit) = self.commits.last_mut() {
                commit.discarded.push(path);
            }
        }
    }
}
