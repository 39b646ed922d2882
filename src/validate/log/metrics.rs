//! Holds a commit to the files that its own `commitInfo` counts.
//!
//! A commit that was cut at the end of a line is still well formed, and only these counts show that it had
//! more. The protocol gives them no meaning, so a shortfall is an alarm and proves nothing. A surplus is
//! none: Spark often leaves out of its counts the files that it removes only to give them a deletion vector.

use foldhash::HashSet;
use serde_json::Value as Json;

use super::contents::LogContents;
use crate::diagnostic::Diagnostic;
use crate::diagnostic::codes::log::FEWER_THAN_COUNTED;
use crate::protocol::actions::Action;
use crate::text::count;
use crate::validate::diagnostics::DiagnosticSink;

/// The actions that a metric counts.
#[derive(Clone, Copy)]
enum CountedActions {
    Adds,
    /// The adds of files that the commit does not remove too, as it does to give one a deletion vector.
    NewFiles,
    AddsWithVectors,
    Removes,
    ChangeFiles,
    /// What Spark's tasks wrote. That may be one file without rows, which is then left out of the commit.
    TaskOutput,
    /// delta-rs counts change files with the adds.
    AddsAndChangeFiles,
    /// In a merge, it also counts a new `metaData`.
    MergeOutput,
}

const METRICS: [(&str, CountedActions); 19] = [
    // Spark
    ("numFiles", CountedActions::TaskOutput),
    ("numAddedFiles", CountedActions::NewFiles),
    ("numTargetFilesAdded", CountedActions::NewFiles),
    ("numDeletionVectorsAdded", CountedActions::AddsWithVectors),
    ("numTargetDeletionVectorsAdded", CountedActions::AddsWithVectors),
    ("numRestoredFiles", CountedActions::Adds),
    ("numConvertedFiles", CountedActions::Adds),
    ("numRemovedFiles", CountedActions::Removes),
    ("numTargetFilesRemoved", CountedActions::Removes),
    ("numAddedChangeFiles", CountedActions::ChangeFiles),
    ("numTargetChangeFilesAdded", CountedActions::ChangeFiles),
    // delta-rs
    ("num_added_files", CountedActions::AddsAndChangeFiles),
    ("num_target_files_added", CountedActions::MergeOutput),
    ("numFilesAdded", CountedActions::Adds),
    ("numRestoredFile", CountedActions::Adds),
    ("num_removed_files", CountedActions::Removes),
    ("num_target_files_removed", CountedActions::Removes),
    ("numFilesRemoved", CountedActions::Removes),
    ("numRemovedFile", CountedActions::Removes),
];

/// Reports the first metric that counts more files than the commit has.
pub(super) fn check(contents: &LogContents, diagnostics: &mut DiagnosticSink) {
    // A line that cannot be read has been reported, and explains any shortfall.
    if contents.has_lost_lines {
        return;
    }
    let Some((spot, info)) = contents.commit_info() else { return };
    let metrics = &info["operationMetrics"];
    for (name, counted) in METRICS {
        let Some(stated) = number(&metrics[name]) else { continue };
        let found = counted.number_in(contents);
        if stated <= found as u64 {
            continue;
        }
        if matches!(counted, CountedActions::TaskOutput) && lacks_no_rows(contents, metrics, stated) {
            continue;
        }
        let message = format!(
            "`commitInfo` has {name} = {stated}, but the commit has {}",
            count(found, counted.noun())
        );
        let at = spot.field(format!("commitInfo.operationMetrics.{name}"));
        let help = "the commit may have lost its last lines; compare it with a backup before a vacuum deletes \
                    the files that it no longer names";
        diagnostics.push(Diagnostic::alarm(FEWER_THAN_COUNTED, message, at, help));
        return;
    }
}

/// Whether the files that `numFiles` counts beyond the commit's can all have been empty.
fn lacks_no_rows(contents: &LogContents, metrics: &Json, stated_files: u64) -> bool {
    let logged_rows: Option<i128> = contents.adds.iter().map(|add| add.rows.map(i128::from)).sum();
    match (number(&metrics["numOutputRows"]), logged_rows) {
        (Some(written), Some(logged)) => i128::from(written) <= logged,
        // Only a job's first task writes a file when it has no rows.
        _ => stated_files - CountedActions::TaskOutput.number_in(contents) as u64 == 1,
    }
}

/// Spark writes a metric as a string, and delta-rs as a number.
pub(super) fn number(metric: &Json) -> Option<u64> {
    metric.as_u64().or_else(|| metric.as_str()?.parse().ok())
}

impl CountedActions {
    fn number_in(self, contents: &LogContents) -> usize {
        let mut change_files = 0;
        let mut definitions = 0;
        for (_, action) in &contents.others {
            match action {
                Action::Cdc(_) => change_files += 1,
                Action::MetaData(_) => definitions += 1,
                _ => {}
            }
        }
        match self {
            Self::Adds => contents.adds.len(),
            Self::NewFiles => {
                let removed: HashSet<_> = contents.removes.iter().map(|remove| &remove.path).collect();
                contents.adds.iter().filter(|add| !removed.contains(&add.path)).count()
            }
            Self::AddsWithVectors => contents.adds.iter().filter(|add| add.vector.is_some()).count(),
            Self::Removes => contents.removes.len(),
            Self::ChangeFiles => change_files,
            Self::TaskOutput | Self::AddsAndChangeFiles => contents.adds.len() + change_files,
            Self::MergeOutput => contents.adds.len() + change_files + definitions,
        }
    }

    fn noun(self) -> &'static str {
        match self {
            Self::Adds | Self::TaskOutput | Self::AddsAndChangeFiles | Self::MergeOutput => "added file",
            Self::NewFiles => "new file",
            Self::AddsWithVectors => "added deletion vector",
            Self::Removes => "removed file",
            Self::ChangeFiles => "change file",
        }
    }
}
