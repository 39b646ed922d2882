//! `then`: the steps after a commit that make no version.

use foldhash::HashSet;

use super::{Log, State, lines};
use crate::diagnostic::codes::spec as codes;
use crate::encode::in_delta;
use crate::model::{BuildError, Change, live_files};
use crate::protocol::names::LogFile;
use crate::protocol::{features, keys};
use crate::spec::grammar::{self, CheckpointSpec, UpkeepStep};
use crate::spec::{Mistake, Mistakes, Span};

pub(super) fn impossible(span: Span, message: impl Into<String>) -> BuildError {
    Mistake::new(codes::UPKEEP, span, message).into()
}

impl Log<'_> {
    pub(super) fn upkeep(
        &mut self,
        change: &Change,
        commit: &grammar::CommitSpec,
        mistakes: &mut Mistakes,
    ) -> Result<(), BuildError> {
        let has_own_checkpoint = commit.then.iter().any(|step| matches!(step.0, UpkeepStep::Checkpoint(_)));
        if !has_own_checkpoint && self.checkpoint_is_due(change) {
            self.checkpoint(change, &CheckpointSpec::PLAIN, self.table.span_of(change))?;
        }
        for step in &commit.then {
            let outcome = match &step.0 {
                UpkeepStep::Checkpoint(options) => self.checkpoint(change, options, step.span),
                UpkeepStep::Checksum(options) => self.checksum(change, options),
                UpkeepStep::CompactLog(options) => self.compact(change, options.from.unwrap_or(0), step.span),
                UpkeepStep::CleanLog(()) => self.clean_log(step.span),
                UpkeepStep::Vacuum(()) => {
                    self.vacuum(change);
                    Ok(())
                }
            };
            match outcome {
                Err(BuildError::Spec(mistake)) => mistakes.add(mistake),
                other => other?,
            }
        }
        Ok(())
    }

    /// By the table's interval, or because readers may no longer be shown its v2 checkpoints.
    fn checkpoint_is_due(&self, change: &Change) -> bool {
        let Some(previous) =
            change.version.checked_sub(1).map(|version| &self.table.changes[version as usize])
        else {
            return false;
        };
        let interval = change
            .definition
            .properties
            .get(keys::CHECKPOINT_INTERVAL)
            .and_then(|interval| interval.parse::<u64>().ok());
        interval.is_some_and(|interval| change.version.is_multiple_of(interval))
            || (previous.protocol.supports(&features::V2_CHECKPOINT)
                && !change.protocol.supports(&features::V2_CHECKPOINT))
    }

    fn compact(&mut self, change: &Change, from: u64, span: Span) -> Result<(), BuildError> {
        if from >= change.version {
            return Err(impossible(
                span,
                format!(
                    "a compaction covers two commits or more, and this one would run from {from} to {}",
                    change.version
                ),
            ));
        }
        if self.removed.contains(&LogFile::Commit(from).path()) {
            return Err(impossible(span, format!("`clean_log` has removed commit {from}")));
        }
        let state = State::of(self.commits[from as usize..].iter().flat_map(|commit| &commit.actions));
        let bytes =
            lines::of(state.other_actions(true).iter().chain(state.file_actions()), change.write.null_fields);
        self.compactions.push((from, change.version));
        Ok(self.table.folder.write(
            &in_delta(&LogFile::Compaction { from, to: change.version }.path()),
            &bytes,
            Some(change.file_time),
        )?)
    }

    fn clean_log(&mut self, span: Span) -> Result<(), BuildError> {
        let newest = self
            .checkpoints
            .last()
            .ok_or_else(|| {
                impossible(span, "`clean_log` removes what precedes the newest checkpoint, and there is none")
            })?
            .version;
        let commits = (0..newest)
            .rev()
            .map(|version| LogFile::Commit(version).path())
            .take_while(|path| !self.removed.contains(path));
        let checksums = self
            .checksums
            .iter()
            .filter(|version| **version < newest)
            .map(|version| LogFile::Checksum(*version).path());
        let compactions = self
            .compactions
            .iter()
            .filter(|(from, _)| *from <= newest)
            .map(|&(from, to)| LogFile::Compaction { from, to }.path());
        let checkpoints = self
            .checkpoints
            .iter()
            .filter(|checkpoint| checkpoint.version < newest)
            .flat_map(|old| old.files.iter().chain(&old.sidecars).cloned());
        self.discard(commits.chain(checksums).chain(compactions).chain(checkpoints).collect());
        Ok(())
    }

    fn vacuum(&mut self, change: &Change) {
        let live = live_files(&self.table.changes[..=change.version as usize]);
        let own_changes =
            self.commits.last().into_iter().flat_map(|commit| &commit.change_files).map(String::as_str);
        let used: HashSet<&str> =
            live.values().flat_map(|live| self.paths_of(live)).chain(own_changes).collect();
        let written = self.commits.iter().flat_map(|commit| {
            commit.data_files.iter().chain(&commit.change_files).chain(&commit.vector_files)
        });
        self.discard(written.filter(|path| !used.contains(path.as_str())).cloned().collect());
    }

    fn discard(&mut self, paths: Vec<String>) {
        self.lost.extend(paths.iter().cloned());
        let new = paths.into_iter().filter(|path| self.removed.insert(path.clone())).collect::<Vec<_>>();
        if let Some(commit) = self.commits.last_mut() {
            commit.discarded.extend(new);
        }
    }
}
