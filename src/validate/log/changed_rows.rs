//! What a commit says of its rows: that its change files describe them, or that it only moves them.
//!
//! This checks what the log alone can show, and picks out the commits whose rows must be compared.

use std::sync::Arc;

use foldhash::HashSet;

use super::ReplayedCommit;
use super::metrics::number;
use super::state::{FileAction, ReplayState};
use crate::diagnostic::codes::data::{HIDDEN_CHANGE, NO_CHANGE_FILES};
use crate::protocol::actions::{Action, Add};
use crate::protocol::features;
use crate::text::count;
use crate::validate::data::{ClaimRole, ColumnCarry, FileClaim, Rewrite, RewrittenFile};
use crate::validate::diagnostics::DiagnosticSink;

/// The metrics that are all zero in a merge without change files, as Spark and delta-rs name them.
const EXCUSING_METRICS: [&[&str]; 4] = [
    &["numTargetRowsUpdated", "numTargetRowsCopied"],
    &["numTargetRowsUpdated", "numTargetRowsInserted", "numTargetRowsDeleted"],
    &["num_target_rows_updated", "num_target_rows_copied"],
    &["num_target_rows_updated", "num_target_rows_inserted", "num_target_rows_deleted"],
];

/// A file that a commit takes away or brings.
struct TouchedFile<'a> {
    file: &'a FileAction,
    /// The `dataChange` of the commit's action for it.
    data_change: bool,
}

/// The claims of the commit's `cdc` actions. There are none while the table's shape is unknown.
pub(super) fn change_files(commit: &ReplayedCommit) -> Vec<FileClaim> {
    let Some(shape) = &commit.after.shape else { return Vec::new() };
    let mut claims = Vec::new();
    for (spot, action) in &commit.contents.others {
        let Action::Cdc(cdc) = action else { continue };
        let add = Add {
            path: cdc.path.clone(),
            partition_values: cdc.partition_values.clone(),
            size: cdc.size,
            ..Add::default()
        };
        claims.push(FileClaim {
            add: Arc::new(add),
            typed_stats: None,
            spot: spot.clone(),
            shape: shape.clone(),
            role: ClaimRole::Changes,
        });
    }
    claims
}

/// Without change files, a feed shows the rows that a rewrite only copied as deleted and inserted.
pub(super) fn check_has_change_files(
    commit: &ReplayedCommit,
    state: &ReplayState,
    diagnostics: &mut DiagnosticSink,
) {
    let contents = &commit.contents;
    let operation = contents.operation();
    if !commit.after.is_active(&features::CHANGE_DATA_FEED)
        || !matches!(operation, "UPDATE" | "MERGE" | "DELETE")
    {
        return;
    }
    let removes_data = contents.removes.iter().any(|remove| remove.data_change);
    let adds_data = contents.adds.iter().any(|add| add.data_change && !state.live.contains_key(&add.path));
    let has_change_files = contents.others.iter().any(|(_, action)| matches!(action, Action::Cdc(_)));
    if removes_data && adds_data && !has_change_files && !is_excused_by_metrics(commit) {
        let message = format!(
            "this {operation} has no change files, so the change feed shows the rows that it only copied as deleted and inserted"
        );
        diagnostics.add(NO_CHANGE_FILES, commit.location(), message);
    }
}

/// Whether a merge's metrics say that it needs no change files, because it only deletes whole files and
/// inserts, or because it changes no row at all.
fn is_excused_by_metrics(commit: &ReplayedCommit) -> bool {
    let Some((_, info)) = commit.contents.commit_info() else { return false };
    let metrics = &info["operationMetrics"];
    EXCUSING_METRICS.iter().any(|names| names.iter().all(|name| number(&metrics[*name]) == Some(0)))
}

/// The live files that the commit removes, or replaces by adding them again.
fn outgoing<'a>(commit: &ReplayedCommit, state: &'a ReplayState) -> Vec<TouchedFile<'a>> {
    let mut seen = HashSet::default();
    let mut files = Vec::new();
    for action in commit.contents.removes.iter().chain(&commit.contents.adds) {
        if let Some(file) = state.target(action)
            && seen.insert(&file.path)
        {
            files.push(TouchedFile { file, data_change: action.data_change });
        }
    }
    files
}

fn incoming<'a>(commit: &'a ReplayedCommit) -> Vec<TouchedFile<'a>> {
    commit.contents.adds.iter().map(|file| TouchedFile { file, data_change: file.data_change }).collect()
}

/// Checks that no more rows are said to move than the other side of the commit has. Returns whether that
/// holds.
pub(super) fn check_moved_rows(
    commit: &ReplayedCommit,
    state: &ReplayState,
    diagnostics: &mut DiagnosticSink,
) -> bool {
    let contents = &commit.contents;
    let Some(first_move) = contents.adds.iter().chain(&contents.removes).find(|action| !action.data_change)
    else {
        return true;
    };
    // A file that is only added again keeps its rows, whatever its two actions count.
    let restated: HashSet<_> =
        contents.adds.iter().filter(|add| state.target(add).is_some()).map(|add| &add.path).collect();
    let mut added = incoming(commit);
    let mut removed = outgoing(commit, state);
    added.retain(|touched| !restated.contains(&touched.file.path));
    removed.retain(|touched| !restated.contains(&touched.file.path));

    let message = if let Some((moved, all)) = too_many_moved(&added, &removed) {
        format!(
            "the commit says that it only moves rows (dataChange: false), but it adds {} and removes {all}",
            count(moved as usize, "row")
        )
    } else if let Some((moved, all)) = too_many_moved(&removed, &added) {
        format!(
            "the commit says that it only moves rows (dataChange: false), but it removes {} and adds {all}",
            count(moved as usize, "row")
        )
    } else {
        return true;
    };
    diagnostics.add(HIDDEN_CHANGE, first_move.spot.location(), message);
    false
}

/// Counts the rows that move on one side and all the rows on the other. Returns both counts if the log has
/// them and the first is greater.
fn too_many_moved(side: &[TouchedFile], other_side: &[TouchedFile]) -> Option<(i128, i128)> {
    let moved = count_rows(side.iter().filter(|touched| !touched.data_change))?;
    let all = count_rows(other_side.iter())?;
    (moved > all).then_some((moved, all))
}

fn count_rows<'a>(files: impl Iterator<Item = &'a TouchedFile<'a>>) -> Option<i128> {
    files.map(|touched| touched.file.live_rows()).sum()
}

/// The commit's files before and after, if it says something of their rows that the data can contradict.
pub(super) fn rewrite(commit: &ReplayedCommit, state: &ReplayState) -> Option<Rewrite> {
    let contents = &commit.contents;
    let change_files: Vec<_> = change_files(commit).into_iter().map(|claim| claim.add).collect();
    let moves_rows = contents.removes.iter().any(|remove| !remove.data_change)
        || contents.adds.iter().any(|add| !add.data_change && state.target(add).is_none());
    if change_files.is_empty() && !moves_rows {
        return None;
    }
    let after = commit.after.shape.clone()?;
    let before = commit.before.shape.clone().unwrap_or(after.clone());
    Some(Rewrite {
        commit: commit.entry.path.clone(),
        carry: ColumnCarry::between(before.relaxed(), after.relaxed())?,
        before,
        after,
        old_files: rewritten_files(outgoing(commit, state))?,
        new_files: rewritten_files(incoming(commit))?,
        change_files,
    })
}

fn rewritten_files(touched: Vec<TouchedFile>) -> Option<Vec<RewrittenFile>> {
    let mut files = Vec::new();
    for TouchedFile { file, data_change } in touched {
        files.push(RewrittenFile { add: file.kept_add.as_ref()?.add.clone(), data_change });
    }
    Some(files)
}
