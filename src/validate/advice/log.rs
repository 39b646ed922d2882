//! Advice on the log's own files: the summaries that can be done without, and the commits that cannot.

use std::collections::BTreeSet;

use foldhash::HashSet;

use super::scripts::ASIDE_FOLDER;
use super::{Advice, Adviser, FileChanges, Remedy, RemedyAction, unless_refused, versions};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::codes::{features, log, metadata, upkeep};
use crate::error::Result;
use crate::protocol::names::{LAST_CHECKPOINT, LogFile, SIDECAR_FOLDER};
use crate::reader::StoredTable;
use crate::text::count;
use crate::validate::impact::{blamed_data_file, log_file_at};

/// The checkpoints, compactions and checksums that have a fault of their own, and `_last_checkpoint`.
#[derive(Default)]
struct FaultySummaries<'a> {
    faults: Vec<&'a Diagnostic>,
    /// The versions of the checkpoints.
    checkpoints: BTreeSet<u64>,
    /// The paths of the other files.
    others: BTreeSet<String>,
}

impl<'a> Adviser<'a> {
    fn faulty_summaries(&self) -> FaultySummaries<'a> {
        let mut faulty = FaultySummaries::default();
        for fault in self.found.current.iter().chain(&self.found.history) {
            let file = &fault.location.file;
            // A checkpoint only repeats these, or they are not about a file that could be moved.
            let is_of_table = fault.code.is_under_any(&[metadata::METADATA, features::FEATURES, log::FILES]);
            if is_of_table || blamed_data_file(fault).is_some() {
                continue;
            }
            match log_file_at(&fault.location) {
                Some(LogFile::Commit(_)) => continue,
                Some(LogFile::Checksum(_) | LogFile::Compaction { .. }) => {
                    faulty.others.insert(file.clone());
                }
                Some(checkpoint) => {
                    faulty.checkpoints.insert(checkpoint.version());
                }
                None if file == LAST_CHECKPOINT => {
                    faulty.others.insert(file.clone());
                }
                None if file.starts_with(SIDECAR_FOLDER) => {
                    let owners =
                        self.found.checked.log.sidecars.iter().filter(|(_, sidecar)| sidecar == file);
                    faulty.checkpoints.extend(owners.map(|(version, _)| version));
                }
                None => continue,
            }
            faulty.faults.push(fault);
        }
        faulty
    }

    /// The advice to do without the faulty summaries, if the latest version can be rebuilt without them.
    pub(super) fn about_summaries(&mut self) -> Result<Option<Advice>> {
        let FaultySummaries { faults, checkpoints, others: mut paths } = self.faulty_summaries();
        if faults.is_empty() {
            return Ok(None);
        }
        let mut without: StoredTable = self.found.checked.table.clone();
        for version in &checkpoints {
            for checkpoint in without.listing.checkpoints.remove(version).unwrap_or_default() {
                paths.extend(checkpoint.parts.into_iter().map(|part| part.path));
            }
            // It may name one of them, and readers do without it.
            paths.extend(without.listing.last_checkpoint.take().map(|entry| entry.path));
        }
        let Some(rebuilt) = unless_refused(without.snapshot(None))? else { return Ok(None) };
        let covered: HashSet<&Diagnostic> = faults.iter().copied().collect();
        self.current.retain(|fault| !covered.contains(fault));
        // The pointer goes before what it points to.
        let paths: Vec<String> = paths.into_iter().rev().collect();
        let summary = format!(
            "Move {} from the log to `{ASIDE_FOLDER}`. Readers then use the commits.",
            count(paths.len(), "file")
        );
        let mut remedy =
            Remedy::new(RemedyAction::SetAside, summary, "No rows are lost, and nothing is deleted.");
        let mut keeps_summary = None;
        if let Some(latest) = &self.found.latest {
            let changes = FileChanges::between(latest, &rebuilt);
            if !changes.leaving.is_empty() || !changes.returning.is_empty() {
                remedy.cost =
                    format!("Readers have been going by the checkpoint. {}", self.describe(&changes));
                remedy.loses_data = true;
                remedy.rows_removed = self.found.total_rows(changes.leaving);
                keeps_summary =
                    Some(self.clean_up_log("If the checkpoint is right and a commit was changed, write"));
            }
        }
        let disagreements =
            [upkeep::CHECKPOINT_DIFFERS, upkeep::COMPACTION_DIFFERS, upkeep::CHECKSUM_DIFFERS];
        let mut problem =
            "A checkpoint or another summary of the log is faulty. The commits can do without it.".to_owned();
        if faults.iter().any(|fault| disagreements.contains(&fault.code)) {
            problem = "A checkpoint or another summary of the log disagrees with the commits. Either may be wrong: \
                       if a commit was cut short or edited, put its original back instead of what follows."
                .to_owned();
        }
        let options =
            [self.with_script(remedy, self.scripts.set_aside(&paths))].into_iter().chain(keeps_summary);
        Ok(Some(Advice::new(problem, &faults, options.collect())))
    }

    /// The advice for a log that does not give the latest version.
    pub(super) fn about_broken_log(&self) -> Result<Advice> {
        let latest = self.latest_version();
        let mut problem =
            format!("The log does not give version {latest}, so `RESTORE` and `repair` cannot run either.");
        let mut options = vec![Remedy::put_back("a sound copy of each faulty file of the log")];
        match self.found.judge.last_with_sound_log(latest)? {
            Some(version) => options.push(self.cut_log(version)),
            None => {
                problem = "The log gives no version of the table, so only a backup of it helps.".to_owned()
            }
        }
        Ok(Advice::new(problem, &self.found.current, options))
    }

    /// The remedy of making an older version the latest, by moving all that the log has of later ones.
    fn cut_log(&self, version: u64) -> Remedy {
        let listing = &self.found.checked.table.listing;
        let mut later: Vec<(u64, &String)> = Vec::new();
        for (found, entry) in listing.commits.iter().chain(&listing.checksums) {
            later.push((*found, &entry.path));
        }
        for ((_, to), entry) in &listing.compactions {
            later.push((*to, &entry.path));
        }
        for checkpoint in listing.checkpoints.values().flatten().chain(&listing.incomplete_checkpoints) {
            later.extend(checkpoint.parts.iter().map(|part| (checkpoint.version, &part.path)));
        }
        later.retain(|(found, _)| *found > version);
        // The newest go first, so that the log has no gap if the script stops half way.
        later.sort_by(|a, b| b.cmp(a));
        let mut paths: Vec<String> = listing.last_checkpoint.iter().map(|entry| entry.path.clone()).collect();
        paths.extend(later.into_iter().map(|(_, path)| path.clone()));

        let undone = versions(version + 1, listing.latest);
        let summary = format!(
            "Stop every writer, and move the log's files of {undone} to `{ASIDE_FOLDER}`. Version {version} is then the latest."
        );
        let cost = format!(
            "It undoes {undone}, and the table loses every change since version {version}. Those data files stay \
             until the next vacuum. New commits take the same numbers, so restart streams and drop caches."
        );
        let remedy = Remedy {
            loses_data: true,
            versions_undone: Some(listing.latest - version),
            ..Remedy::new(RemedyAction::CutLog, summary, cost)
        };
        // What is not a file cannot be moved as one.
        if listing.unopenable_commits.range(version + 1..).next().is_some() {
            return remedy;
        }
        self.with_script(remedy, self.scripts.set_aside(&paths))
    }
}
