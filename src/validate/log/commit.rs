//! Checks a commit's actions against each other and against the state, and then applies them.

use foldhash::HashMap;

use super::state::{FileAction, ReplayState};
use super::{LogReplay, ReplayedCommit, changed_rows, domains, evolution, metrics, protection, spelling};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::codes::{files, log, metadata};
use crate::protocol::actions::Action;
use crate::protocol::features;
use crate::validate::data::{ClaimRole, DataWork};
use crate::validate::diagnostics::DiagnosticSink;

/// The `remove` actions of a commit, by path.
type RemovesByPath<'a> = HashMap<&'a str, &'a FileAction>;

/// Checks a commit and applies it. The order matters: some rules need the files before it, and some need
/// those after it.
pub(super) fn check(replay: &mut LogReplay, mut commit: ReplayedCommit) {
    replay.diagnostics.merge(std::mem::take(&mut commit.contents.diagnostics));
    replay.context = commit.after.clone();
    replay.state.is_complete &= !commit.contents.has_lost_lines;
    check_awaited_schema(replay, &commit);
    check_form(&commit, replay.diagnostics);
    metrics::check(&commit.contents, replay.diagnostics);
    check_allowed_by_table(&commit, replay.diagnostics);
    replay.check_table_actions(&commit.contents);
    replay.timestamps.check(&commit, &replay.table.listing, replay.diagnostics);
    for (_, action) in &commit.contents.others {
        replay.state.apply(action);
    }
    replay.row_ids.check(&commit, &replay.state, replay.diagnostics);
    if replay.state.is_complete {
        check_against_live_files(replay, &commit);
    }
    apply_files(&mut commit, &mut replay.state, replay.work.as_mut());
    if replay.state.is_complete && commit.changes_context() {
        evolution::check(replay, &commit);
        protection::check(replay, &commit);
        domains::check_clustering(replay, &commit);
    }
}

/// A `metaData` without a schema is an error only if the table gets a file before it gets a schema.
fn check_awaited_schema(replay: &mut LogReplay, commit: &ReplayedCommit) {
    if commit.after.metadata.is_some()
        && let Some(awaited) = replay.awaited_schema.take()
    {
        let message = format!("the table has no schema until version {}", commit.version);
        replay.diagnostics.push(Diagnostic::new(metadata::LATE_SCHEMA, message, awaited.location));
    }
    if replay.awaited_schema.is_none() {
        replay.awaited_schema.clone_from(&commit.contents.schemaless);
    }
    let has_files = !commit.contents.adds.is_empty() || !replay.state.live.is_empty();
    if has_files && let Some(awaited) = replay.awaited_schema.take() {
        replay.diagnostics.push(awaited);
    }
}

/// Checks which actions the commit holds, and how many of each.
fn check_form(commit: &ReplayedCommit, diagnostics: &mut DiagnosticSink) {
    let contents = &commit.contents;
    contents.check_repeats(diagnostics);
    if commit.version == 0 {
        contents.check_defines_table("the first commit", &commit.location(), diagnostics);
    } else if !contents.has_actions {
        let message = match contents.first_line {
            Some(_) => "no line of the commit holds an action",
            None => "the commit file is empty",
        };
        diagnostics.add(log::EMPTY_COMMIT, commit.location(), message);
    }
    for (spot, action) in &contents.others {
        if matches!(action, Action::Sidecar(_) | Action::CheckpointMetadata(_)) {
            let message = "this action belongs only in a V2 checkpoint";
            diagnostics.add(log::MISPLACED_ACTION, spot.location(), message);
        }
    }
}

/// Checks that the table's definition lets the commit add and remove data at all.
fn check_allowed_by_table(commit: &ReplayedCommit, diagnostics: &mut DiagnosticSink) {
    let contents = &commit.contents;
    if let Some(cause) = commit.after.shape.as_ref().and_then(|shape| shape.unwritable_void)
        && let Some(add) = contents.adds.iter().find(|add| add.data_change && add.vector.is_none())
    {
        let message = format!("a data file is added, although {cause}");
        diagnostics.add(metadata::VOID_WRITTEN, add.spot.location(), message);
    }
    if commit.before.is_active(&features::APPEND_ONLY) && commit.after.is_active(&features::APPEND_ONLY) {
        for remove in contents.removes.iter().filter(|remove| remove.data_change) {
            let message = format!("the table is append-only, but `{}` is removed", remove.path);
            diagnostics.add(log::APPEND_ONLY, remove.spot.location(), message);
        }
    }
}

/// The rules that need to know which files are live before the commit.
fn check_against_live_files(replay: &mut LogReplay, commit: &ReplayedCommit) {
    let state = &replay.state;
    let diagnostics = &mut *replay.diagnostics;
    let mut removes = RemovesByPath::default();
    for remove in &commit.contents.removes {
        if removes.insert(&remove.path, remove).is_some() {
            let message = format!("this is a second `remove` of `{}`, and only one is allowed", remove.path);
            diagnostics.add(log::DUPLICATE_ACTION, remove.spot.field("remove.path"), message);
        }
        check_remove(remove, commit, state, diagnostics);
        spelling::check_remove(remove, state, &replay.table.store, diagnostics);
    }
    check_adds(commit, &removes, state, diagnostics);
    check_new_vectors(commit, state, diagnostics);
    changed_rows::check_has_change_files(commit, state, diagnostics);
    let counts_agree = changed_rows::check_moved_rows(commit, state, diagnostics);
    if counts_agree
        && let Some(work) = &mut replay.work
        && let Some(rewrite) = changed_rows::rewrite(commit, state)
    {
        work.rewrites.push(rewrite);
    }
}

/// Checks that a `remove` names a live file, and describes it as its `add` did.
fn check_remove(
    remove: &FileAction,
    commit: &ReplayedCommit,
    state: &ReplayState,
    diagnostics: &mut DiagnosticSink,
) {
    let FileAction { path, spot, .. } = remove;
    let Some(target) = state.target(remove) else {
        let why = if state.live.contains_key(path) {
            "is in the table with another deletion vector"
        } else {
            "is not in the table"
        };
        diagnostics.add(
            log::REMOVES_NOTHING,
            spot.field("remove.path"),
            format!("this `remove` does nothing: `{path}` {why}"),
        );
        return;
    };
    // Spark long wrote 0 for a size that it did not know.
    if let (Some(size), Some(added)) = (remove.size, target.size)
        && size != added
        && size != 0
    {
        let message =
            format!("this `remove` gives a size of {size} bytes, but the file was added with {added}");
        diagnostics.add(log::REMOVE_DIFFERS, spot.field("remove.size"), message);
    }
    if remove.partition_differs(target, commit.before.definition()) {
        let message = format!(
            "this `remove` gives other partition values than the file was added with, {}",
            target.partition.as_deref().unwrap_or_default()
        );
        diagnostics.add(log::REMOVE_DIFFERS, spot.field("remove.partitionValues"), message);
    }
}

/// Checks that no `add` is undone by the same commit, or leaves its path live with two deletion vectors.
fn check_adds(
    commit: &ReplayedCommit,
    removes: &RemovesByPath,
    state: &ReplayState,
    diagnostics: &mut DiagnosticSink,
) {
    for add in &commit.contents.adds {
        let remove = removes.get(&*add.path).copied();
        let live = state.live.get(&add.path);
        if let Some(remove) = remove
            && remove.has_vector_of(add)
        {
            spelling::report_added_and_removed(add, remove, add.spot.field("add.path"), diagnostics);
        } else if let Some(live) = live
            && !live.has_vector_of(add)
            && !remove.is_some_and(|remove| remove.has_vector_of(live))
        {
            let message = format!(
                "`{}` is added with a new deletion vector, but its earlier `add` is not removed, so its rows are read twice",
                add.path
            );
            diagnostics.add(log::LIVE_TWICE, add.spot.field("add.path"), message);
        }
        if let Some(live) = live {
            spelling::check_add(add, live, remove, diagnostics);
        }
    }
}

/// While deletion vectors are supported but switched off, the old ones may stay and no new one may come.
fn check_new_vectors(commit: &ReplayedCommit, state: &ReplayState, diagnostics: &mut DiagnosticSink) {
    let feature = &features::DELETION_VECTORS;
    if !commit.after.supports(feature) || commit.after.is_active(feature) || commit.before.is_active(feature)
    {
        return;
    }
    // These bring back vectors that were written earlier, or elsewhere.
    if matches!(commit.contents.operation(), "RESTORE" | "CLONE") {
        return;
    }
    for add in &commit.contents.adds {
        if add.vector.is_some() && !state.last_add(&add.path).is_some_and(|last| last.has_vector_of(add)) {
            let message = "a new deletion vector is written while delta.enableDeletionVectors is not true";
            diagnostics.add(files::VECTORS_OFF, add.spot.field("add.deletionVector"), message);
        }
    }
}

/// Moves the commit's adds into the state, and notes what they claim of their files.
fn apply_files(commit: &mut ReplayedCommit, state: &mut ReplayState, mut work: Option<&mut DataWork>) {
    // Once the log has been cleaned, a path that is new to it may be an old file coming back.
    let knows_every_path = state.has_all_history && state.is_complete;
    // A clone's files were written under whatever definitions their source has had.
    let may_be_old = (!knows_every_path && commit.is_restore()) || commit.contents.operation() == "CLONE";
    for remove in &commit.contents.removes {
        state.remove(remove);
    }
    if state.layout.is_none() || commit.changes_context() {
        state.update_layout(commit.after.shape.as_ref());
    }
    state.live.reserve(commit.contents.adds.len());
    for mut add in std::mem::take(&mut commit.contents.adds) {
        let mut role = ClaimRole::Kept;
        if let Some(last) = state.last_add(&add.path) {
            add.written_under.clone_from(&last.written_under);
        } else if !may_be_old {
            add.written_under.clone_from(&state.layout);
            role = ClaimRole::Written;
        }
        if let Some(work) = &mut work
            && let Some(mut claim) = add.claim(&commit.after)
        {
            claim.role = role;
            work.claim(claim);
        }
        state.add(add);
    }
    if let Some(work) = work {
        for claim in changed_rows::change_files(commit) {
            work.claim(claim);
        }
    }
}
