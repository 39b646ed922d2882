//! The rules that hold a commit's actions to each other and to the state, and the step that applies them.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::state::{FileAction, State};
use super::{Commit, Replay, domains, evolution, spelling};
use crate::diagnostic::Location;
use crate::diagnostic::codes::{data, files, log, metadata};
use crate::protocol::actions::{Action, Add};
use crate::protocol::features;
use crate::validate::context::Shape;
use crate::validate::data::{Carry, Claim, Rewrite, Role, Work};
use crate::validate::findings::Findings;

pub(super) fn check(replay: &mut Replay, mut commit: Commit) {
    replay.findings.merge(std::mem::take(&mut commit.contents.findings));
    replay.context = commit.after.clone();
    replay.state.is_complete &= !commit.contents.has_lost_lines;
    check_awaited_schema(replay, &mut commit);
    check_shape(&commit, replay.findings);
    replay.check_table_actions(&commit.contents);
    replay.clock.check(&commit, &replay.table.listing, replay.findings);
    for (_, action) in &commit.contents.others {
        replay.state.apply(action);
    }
    replay.row_ids.check(&commit, &replay.state, replay.findings);
    if replay.state.is_complete {
        check_files(&commit, &replay.state, replay.findings);
        spelling::check_commit(&commit.contents, &replay.state, &replay.table.store, replay.findings);
        check_change_feed(&commit, &replay.state, replay.findings);
        let rows_balance = check_moved_rows(&commit, &replay.state, replay.findings);
        if rows_balance && let Some(work) = &mut replay.work {
            work.rewrites.extend(rewrite(&commit, &replay.state));
        }
    }
    apply_files(&mut commit, &mut replay.state, replay.work.as_mut());
    if replay.state.is_complete && !Arc::ptr_eq(&commit.before, &commit.after) {
        evolution::check(replay, &commit);
        domains::check_clustering(replay, &commit);
    }
}

fn check_awaited_schema(replay: &mut Replay, commit: &mut Commit) {
    if let Some(mut fault) = replay.awaited_schema.take_if(|_| commit.after.metadata.is_some()) {
        (fault.code, fault.severity) = (metadata::LATE_SCHEMA, metadata::LATE_SCHEMA.severity);
        fault.message = format!("the table has no schema until version {}", commit.version);
        replay.findings.push(fault);
    }
    replay.awaited_schema = replay.awaited_schema.take().or(commit.contents.schemaless.clone());
    let has_files = !commit.contents.adds.is_empty() || !replay.state.live.is_empty();
    replay.awaited_schema.take_if(|_| has_files).into_iter().for_each(|fault| replay.findings.push(fault));
}

/// What needs no state.
fn check_shape(commit: &Commit, findings: &mut Findings) {
    let (contents, file) = (&commit.contents, || Location::file(&commit.entry.path));
    contents.check_repeats(findings);
    if commit.version == 0 {
        contents.check_defines_table("the first commit", &file(), findings);
    } else if !contents.has_actions {
        let message = match contents.first_line {
            Some(_) => "no line of the commit holds an action",
            None => "the commit file is empty",
        };
        findings.add(log::EMPTY_COMMIT, file(), message);
    }
    for (spot, action) in &contents.others {
        if matches!(action, Action::Sidecar(_) | Action::CheckpointMetadata(_)) {
            findings.add(
                log::MISPLACED_ACTION,
                spot.location(),
                "this action belongs only in a V2 checkpoint",
            );
        }
    }
    if let Some(cause) = commit.after.shape.as_ref().and_then(|shape| shape.unwritable_void)
        && let Some(add) = contents.adds.iter().find(|add| add.data_change && add.vector.is_none())
    {
        findings.add(
            metadata::VOID_WRITTEN,
            add.spot.location(),
            format!("a data file is added, although {cause}"),
        );
    }
    if commit.before.is_active(&features::APPEND_ONLY) && commit.after.is_active(&features::APPEND_ONLY) {
        for remove in contents.removes.iter().filter(|remove| remove.data_change) {
            let message = format!("the table is append-only, but `{}` is removed", remove.path);
            findings.add(log::APPEND_ONLY, remove.spot.location(), message);
        }
    }
}

fn check_files(commit: &Commit, state: &State, findings: &mut Findings) {
    let mut removes: HashMap<&str, &FileAction> = HashMap::default();
    for remove in &commit.contents.removes {
        let (path, at) = (&remove.path, |field| remove.spot.field(field));
        if removes.insert(path, remove).is_some() {
            findings.add(log::DUPLICATE_ACTION, at("remove.path"), format!("a second `remove` of `{path}`"));
        }
        let Some(target) = state.target(remove) else {
            let why =
                if state.live.contains_key(path) { "has another deletion vector" } else { "is not live" };
            findings.add(log::REMOVES_NOTHING, at("remove.path"), format!("`{path}` {why}"));
            continue;
        };
        // Spark long wrote 0 for a size that it did not know.
        if let Some((size, added)) =
            remove.size.zip(target.size).filter(|(size, added)| size != added && *size != 0)
        {
            findings.add(
                log::REMOVE_DIFFERS,
                at("remove.size"),
                format!("the size is {size}, but was added as {added}"),
            );
        }
        if remove.partition_differs(target, commit.before.definition()) {
            let message =
                format!("the file was added with {}", target.partition.as_deref().unwrap_or_default());
            findings.add(log::REMOVE_DIFFERS, at("remove.partitionValues"), message);
        }
    }
    let vectors_are_off = commit.after.supports(&features::DELETION_VECTORS)
        && !commit.after.is_active(&features::DELETION_VECTORS)
        && !commit.before.is_active(&features::DELETION_VECTORS)
        // These bring back vectors that were written earlier, or elsewhere.
        && !matches!(commit.contents.operation(), "RESTORE" | "CLONE");
    for add in &commit.contents.adds {
        let (path, remove) = (&add.path, removes.get(&*add.path));
        if let Some(remove) = remove.filter(|remove| remove.has_vector_of(add)) {
            spelling::report_added_and_removed(add, remove, add.spot.field("add.path"), findings);
        } else if let Some(live) = state.live.get(path).filter(|live| !live.has_vector_of(add))
            && !remove.is_some_and(|remove| remove.has_vector_of(live))
        {
            let message = format!("`{path}` is still live with its earlier deletion vector, or without one");
            findings.add(log::LIVE_TWICE, add.spot.field("add.path"), message);
        }
        if vectors_are_off
            && add.vector.is_some()
            && !state.last_add(path).is_some_and(|last| last.has_vector_of(add))
        {
            let message = "a new deletion vector is written while delta.enableDeletionVectors is not true";
            findings.add(files::VECTORS_OFF, add.spot.field("add.deletionVector"), message);
        }
    }
}

fn change_files<'a>(commit: &'a Commit) -> impl Iterator<Item = Claim> + 'a {
    commit.contents.others.iter().filter_map(|(spot, action)| {
        let Action::Cdc(cdc) = action else { return None };
        let (path, partition_values) = (cdc.path.clone(), cdc.partition_values.clone());
        Some(Claim {
            add: Arc::new(Add { path, partition_values, size: cdc.size, ..Add::default() }),
            typed_stats: None,
            spot: spot.clone(),
            shape: commit.after.shape.clone()?,
            role: Role::Changes,
        })
    })
}

fn check_change_feed(commit: &Commit, state: &State, findings: &mut Findings) {
    let (contents, operation) = (&commit.contents, commit.contents.operation());
    if commit.after.is_active(&features::CHANGE_DATA_FEED)
        && matches!(operation, "UPDATE" | "MERGE" | "DELETE")
        && contents.removes.iter().any(|remove| remove.data_change)
        && contents.adds.iter().any(|add| add.data_change && !state.live.contains_key(&add.path))
        && change_files(commit).next().is_none()
        && !only_deletes_and_inserts(commit)
    {
        let message = format!("this {operation} rewrites files, but has no change files");
        findings.add(data::NO_CHANGE_FILES, Location::file(&commit.entry.path), message);
    }
}

/// Whether a merge's metrics say that it updated and copied no row. It then needs no change files.
fn only_deletes_and_inserts(commit: &Commit) -> bool {
    let Some((_, info)) = commit.contents.commit_info() else { return false };
    let is_zero = |name: &&str| {
        let count = &info["operationMetrics"][*name];
        count.as_u64() == Some(0) || count.as_str() == Some("0")
    };
    // Spark's names, and those of delta-rs.
    [["numTargetRowsUpdated", "numTargetRowsCopied"], ["num_target_rows_updated", "num_target_rows_copied"]]
        .iter()
        .any(|names| names.iter().all(is_zero))
}

/// The live files that the commit removes or adds anew, each with the `dataChange` of the action that does it.
fn outgoing<'a>(commit: &'a Commit, state: &'a State) -> Vec<(&'a FileAction, bool)> {
    let actions = commit.contents.removes.iter().chain(&commit.contents.adds);
    let mut seen = HashSet::default();
    let found = actions.filter_map(|action| Some((state.target(action)?, action.data_change)));
    found.filter(|(file, _)| seen.insert(&file.path)).collect()
}

/// Whether the row counts allow what `dataChange: false` claims.
fn check_moved_rows(commit: &Commit, state: &State, findings: &mut Findings) -> bool {
    let contents = &commit.contents;
    let Some(first) = contents.adds.iter().chain(&contents.removes).find(|action| !action.data_change) else {
        return true;
    };
    let (old, new) =
        (outgoing(commit, state), contents.adds.iter().map(|add| (add, add.data_change)).collect::<Vec<_>>());
    // A file that is only added again keeps its rows, whatever its two actions count.
    let restated: HashSet<_> =
        contents.adds.iter().filter_map(|add| Some(&state.target(add)?.path)).collect();
    let count = |files: &[(&FileAction, bool)], only_moved: bool| -> Option<i128> {
        files
            .iter()
            .filter(|(file, _)| !restated.contains(&file.path))
            .filter(|(_, changes)| !(only_moved && *changes))
            .map(|(file, _)| file.live_rows())
            .sum()
    };
    for (moved, all, verbs) in [(&new, &old, ["added", "removed"]), (&old, &new, ["removed", "added"])] {
        if let Some((moved, all)) =
            count(moved, true).zip(count(all, false)).filter(|(moved, all)| moved > all)
        {
            let message =
                format!("rows {} with dataChange: false: {moved}; rows {}: {all}", verbs[0], verbs[1]);
            findings.add(data::HIDDEN_CHANGE, first.spot.location(), message);
            return false;
        }
    }
    true
}

/// The commit's rows before and after, if it says something of them that the data can contradict.
fn rewrite(commit: &Commit, state: &State) -> Option<Rewrite> {
    let contents = &commit.contents;
    let changes: Vec<_> = change_files(commit).map(|claim| claim.add).collect();
    let is_move = |action: &FileAction| !action.data_change;
    let moves_rows = contents.removes.iter().any(is_move)
        || contents.adds.iter().any(|add| is_move(add) && state.target(add).is_none());
    if changes.is_empty() && !moves_rows {
        return None;
    }
    let whole = |(file, changes): (&FileAction, bool)| Some((file.whole.as_ref()?.add.clone(), changes));
    let after = commit.after.shape.clone()?;
    let before = commit.before.shape.clone().unwrap_or(after.clone());
    Some(Rewrite {
        commit: commit.entry.path.clone(),
        carry: Carry::between(before.relaxed(), after.relaxed())?,
        before,
        after,
        old: outgoing(commit, state).into_iter().map(whole).collect::<Option<_>>()?,
        new: contents.adds.iter().map(|add| whole((add, add.data_change))).collect::<Option<_>>()?,
        changes,
    })
}

fn apply_files(commit: &mut Commit, state: &mut State, mut work: Option<&mut Work>) {
    // Once the log has been cleaned, a path that is new to it may be an old file coming back.
    let may_be_old =
        !(state.has_all_history && state.is_complete) && commit.contents.operation() == "RESTORE";
    commit.contents.removes.iter().for_each(|remove| state.remove(remove));
    state.live.reserve(commit.contents.adds.len());
    if state.layout.is_none() || !Arc::ptr_eq(&commit.before, &commit.after) {
        let is_same = |old: &Arc<Shape>| {
            commit.after.shape.as_ref().is_some_and(|new| new.row_rules().reads_the_same_as(old.row_rules()))
        };
        state.layout = state.layout.take().filter(is_same).or(commit.after.shape.clone());
    }
    for mut add in std::mem::take(&mut commit.contents.adds) {
        let last = state.last_add(&add.path);
        let is_new = last.is_none() && !may_be_old;
        add.written_under =
            if is_new { state.layout.clone() } else { last.and_then(|last| last.written_under.clone()) };
        if let Some((work, claim)) = work.as_deref_mut().zip(add.claim(&commit.after)) {
            work.claim(Claim { role: if is_new { Role::Written } else { Role::Kept }, ..claim });
        }
        state.add(add);
    }
    if let Some(work) = work {
        change_files(commit).for_each(|claim| work.claim(claim));
    }
}
