//! Checks a checkpoint's layout, and its content against replay. If replay has lost track, it
//! starts again here.

use std::sync::Arc;

use foldhash::HashSet;

use super::contents::LogContents;
use super::line::LineChecker;
use super::state::ReplayState;
use super::summary::SummaryCheck;
use super::{LogReplay, domains, spelling};
use crate::diagnostic::Location;
use crate::diagnostic::codes::{log, upkeep};
use crate::error::Result;
use crate::protocol::actions::{Action, Sidecar};
use crate::protocol::{features, keys, time};
use crate::reader::checkpoint::open_sidecar;
use crate::reader::lines;
use crate::reader::listing::{ListedCheckpoint, Naming};
use crate::reader::store::Object;
use crate::validate::context::TableContext;
use crate::validate::diagnostics::{DiagnosticSink, Spot};

/// Tombstones are kept for a week, unless a property says otherwise.
const DEFAULT_RETENTION_MILLIS: i64 = 7 * 24 * 3_600_000;

/// Checks a checkpoint. Replay must have reached its version.
pub(super) fn check(replay: &mut LogReplay, checkpoint: &ListedCheckpoint) -> Result<()> {
    let files =
        checkpoint.parts.iter().map(|part| replay.table.store.listed(part)).collect::<Result<Vec<_>>>()?;
    let can_compare = replay.state.is_complete;
    let context = if can_compare { replay.context.clone() } else { own_context(&files) };
    let mut contents = read(replay.line_checker(&context), &files)?;
    for sidecar in contents.sidecars.drain(..) {
        replay.sidecars.insert((checkpoint.version, sidecar));
    }
    let at = checkpoint.location();
    let diagnostics = &mut *replay.diagnostics;
    diagnostics.merge(std::mem::take(&mut contents.diagnostics));
    if let Some(diagnostic) = &contents.schemaless {
        diagnostics.push(diagnostic.clone());
    }
    contents.check_repeats(diagnostics);
    contents.check_defines_table("the checkpoint", &at, diagnostics);
    check_actions(checkpoint, &contents, diagnostics);
    check_layout(checkpoint, &contents, &context, diagnostics);
    if contents.has_lost_lines {
        return Ok(());
    }
    if let Some(hint) = &replay.hint {
        hint.check_counts(checkpoint, &contents, diagnostics);
    }
    if can_compare {
        compare(replay, checkpoint, &contents);
        spelling::take_spellings(&contents.adds, &mut replay.state);
    } else {
        adopt(replay, contents, context, &at);
    }
    Ok(())
}

/// The context that the checkpoint itself gives. This first pass ignores faults, which the full read reports.
fn own_context(files: &[Object]) -> Arc<TableContext> {
    let mut actions = Vec::new();
    for file in files {
        let _ = lines::for_each_action(file, &mut |action| {
            if !matches!(action, Action::Add(_) | Action::Remove(_)) {
                actions.push(action);
            }
        });
    }
    Arc::<TableContext>::default().after(&actions)
}

/// Reads the parts of a checkpoint, and the sidecars that they name.
fn read(checker: LineChecker, files: &[Object]) -> Result<LogContents> {
    let mut contents = LogContents::new(checker.info_limit);
    for file in files {
        checker.read_into(file, &mut contents)?;
    }
    let has_own_files = !contents.adds.is_empty() || !contents.removes.is_empty();
    // These are set aside, so that any other action that turns up is known to come from a sidecar.
    let top_level = std::mem::take(&mut contents.others);
    for (spot, action) in &top_level {
        let Action::Sidecar(sidecar) = action else { continue };
        if has_own_files {
            let message = "the checkpoint has sidecars, and also file actions of its own";
            contents.diagnostics.add(upkeep::CHECKPOINT_LAYOUT, spot.location(), message);
        }
        read_sidecar(checker, sidecar, spot, &mut contents)?;
    }
    for (spot, _) in &contents.others {
        let message = "this action is in a sidecar, which may hold only `add` and `remove`";
        contents.diagnostics.add(log::MISPLACED_ACTION, spot.location(), message);
    }
    contents.others = top_level;
    Ok(contents)
}

fn read_sidecar(
    checker: LineChecker,
    sidecar: &Sidecar,
    spot: &Spot,
    contents: &mut LogContents,
) -> Result<()> {
    let opened = open_sidecar(checker.store, sidecar, spot.field("sidecar.path"));
    let Some(file) = contents.diagnostics.absorb(opened)? else {
        contents.has_lost_lines = true;
        return Ok(());
    };
    contents.sidecars.push(file.name.clone());
    if i64::try_from(file.size) != Ok(sidecar.size_in_bytes) {
        let message =
            format!("sizeInBytes is {}, but the sidecar has {} bytes", sidecar.size_in_bytes, file.size);
        contents.diagnostics.add(upkeep::BAD_SIDECAR, spot.field("sidecar.sizeInBytes"), message);
    }
    checker.read_into(&file, contents)
}

/// Checks that the checkpoint holds only the actions that belong in it.
fn check_actions(checkpoint: &ListedCheckpoint, contents: &LogContents, diagnostics: &mut DiagnosticSink) {
    for (spot, action) in &contents.others {
        match action {
            Action::CheckpointMetadata(found) if u64::try_from(found.version) != Ok(checkpoint.version) => {
                let message = format!(
                    "the version is {}, but the file's name says {}",
                    found.version, checkpoint.version
                );
                diagnostics.add(upkeep::CHECKPOINT_LAYOUT, spot.field("checkpointMetadata.version"), message);
            }
            Action::CommitInfo(_) | Action::Cdc(_) => {
                let message = "`commitInfo` and `cdc` are not allowed in a checkpoint";
                diagnostics.add(log::MISPLACED_ACTION, spot.location(), message);
            }
            Action::DomainMetadata(domain) if domain.removed => {
                diagnostics.add_unproven(
                    log::MISPLACED_ACTION,
                    spot.location(),
                    "the checkpoint holds a removed domain",
                    "the protocol leaves those out of a checkpoint, but does not forbid them",
                );
            }
            _ => {}
        }
    }
}

/// Checks that the checkpoint's name, its actions and the protocol agree on what kind it is.
fn check_layout(
    checkpoint: &ListedCheckpoint,
    contents: &LogContents,
    context: &TableContext,
    diagnostics: &mut DiagnosticSink,
) {
    let is_v2 = contents.others.iter().any(|(_, action)| matches!(action, Action::CheckpointMetadata(_)));
    let must_be_v2 = contents.count_sidecars() > 0 || checkpoint.naming == Naming::Uuid;
    let mut faults = Vec::new();
    if must_be_v2 && !is_v2 && !contents.has_lost_lines {
        faults.push("this is a V2 checkpoint, but it has no `checkpointMetadata`");
    }
    if is_v2 && context.lacks(&features::V2_CHECKPOINT) {
        faults.push("this is a V2 checkpoint, but the protocol does not list `v2Checkpoint`");
    }
    if let Naming::MultiPart { parts } = checkpoint.naming {
        if context.supports(&features::V2_CHECKPOINT) {
            faults.push("this is a multi-part checkpoint, which a table with `v2Checkpoint` may not have");
        }
        if parts == 1 {
            faults.push("this is named as a multi-part checkpoint, but it has only one part");
        }
    }
    for message in faults {
        diagnostics.add(upkeep::CHECKPOINT_LAYOUT, checkpoint.location(), message);
    }
}

/// Checks the checkpoint against the state that the commits give.
fn compare(replay: &mut LogReplay, checkpoint: &ListedCheckpoint, contents: &LogContents) {
    let (state, context) = (&replay.state, &*replay.context);
    let mut summary = SummaryCheck {
        code: upkeep::CHECKPOINT_DIFFERS,
        at: checkpoint.location(),
        state,
        context,
        diagnostics: replay.diagnostics,
    };
    let mut transactions = Vec::new();
    let mut domains = Vec::new();
    for (spot, action) in &contents.others {
        match action {
            Action::Protocol(protocol) => summary.protocol(protocol, spot.field("protocol")),
            Action::MetaData(metadata) => summary.metadata(metadata, spot.field("metaData")),
            Action::Txn(txn) => transactions.push(txn),
            Action::DomainMetadata(domain) if !domain.removed => domains.push(domain),
            _ => {}
        }
    }
    summary.transactions(transactions);
    summary.domains(domains);
    summary.files(&contents.adds);
    for remove in contents.removes.iter().filter(|remove| state.target(remove).is_some()) {
        let message = format!(
            "the checkpoint lists `{}` as removed, but by the commits it is in the table",
            remove.path
        );
        replay.diagnostics.add(upkeep::CHECKPOINT_DIFFERS, remove.spot.location(), message);
    }
    if let Some(path) = dropped_tombstone(checkpoint, contents, state, context) {
        let message = format!(
            "the checkpoint leaves out the `remove` of `{path}`, although its retention has not run out"
        );
        replay.diagnostics.add(upkeep::CHECKPOINT_HABIT, checkpoint.location(), message);
    }
    replay.claim_restated(&contents.adds);
}

/// The path of a tombstone that the checkpoint lacks, although it had not expired when that was written.
fn dropped_tombstone<'a>(
    checkpoint: &ListedCheckpoint,
    contents: &LogContents,
    state: &'a ReplayState,
    context: &TableContext,
) -> Option<&'a str> {
    let retention = match context.definition().and_then(|table| table.property(keys::TOMBSTONE_RETENTION)) {
        Some(text) => time::parse_interval(text)?,
        None => DEFAULT_RETENTION_MILLIS,
    };
    let expired_until = checkpoint.parts[0].modified.saturating_sub(retention);
    let first_unexpired = (expired_until.saturating_add(1), Arc::from(""));
    let kept: HashSet<_> = contents.removes.iter().chain(&contents.adds).map(|file| &file.path).collect();
    let (_, path) = state.tombstones.range(first_unexpired..).find(|(_, path)| !kept.contains(path))?;
    Some(path)
}

/// Starts replay again from the checkpoint, because the commits before it are missing or unreadable.
fn adopt(replay: &mut LogReplay, contents: LogContents, context: Arc<TableContext>, at: &Location) {
    replay.context = context;
    replay.check_table_actions(&contents);

    replay.state = ReplayState { is_complete: true, ..ReplayState::default() };
    for (_, action) in &contents.others {
        replay.state.apply(action);
    }
    for add in contents.adds {
        if let (Some(work), Some(claim)) = (&mut replay.work, add.claim(&replay.context)) {
            work.claim(claim);
        }
        replay.state.add(add);
    }
    spelling::check_tombstones(&contents.removes, &replay.state, replay.diagnostics);
    for remove in contents.removes {
        if let Some(deletion_timestamp) = remove.deletion_timestamp {
            replay.state.tombstones.insert((deletion_timestamp, remove.path));
        }
    }
    domains::check_clustering_columns(&replay.context, &replay.state, at, replay.diagnostics);
    replay.row_ids.restart(&replay.state, &replay.context, at, replay.diagnostics);
}
