//! Checkpoints: their layout, and their content against replay. Where replay has no state, they give it.

use std::sync::Arc;

use foldhash::HashSet;

use super::contents::Contents;
use super::state::State;
use super::summary::Summary;
use super::{Replay, domains, spelling};
use crate::diagnostic::Location;
use crate::diagnostic::codes::{log, upkeep};
use crate::error::Result;
use crate::protocol::actions::Action;
use crate::protocol::{features, keys, time};
use crate::reader::checkpoint::open_sidecar;
use crate::reader::lines;
use crate::reader::listing::{ListedCheckpoint, Naming};
use crate::reader::store::Object;
use crate::validate::context::TableContext;
use crate::validate::findings::Findings;

const DEFAULT_RETENTION_MILLIS: i64 = 7 * 24 * 3_600_000;

pub(super) fn check(replay: &mut Replay, checkpoint: &ListedCheckpoint) -> Result<()> {
    let files =
        checkpoint.parts.iter().map(|part| replay.table.store.listed(part)).collect::<Result<Vec<_>>>()?;
    let can_compare = replay.state.is_complete;
    let context = if can_compare { replay.context.clone() } else { own_context(&files) };
    let mut contents = read(replay, &files, &context)?;
    let (at, findings) = (checkpoint.location(), &mut *replay.findings);
    findings.merge(std::mem::take(&mut contents.findings));
    contents.schemaless.iter().for_each(|fault| findings.push(fault.clone()));
    contents.check_repeats(findings);
    contents.check_defines_table("the checkpoint", &at, findings);
    check_layout(checkpoint, &contents, &context, findings);
    if contents.has_lost_lines {
        return Ok(());
    }
    replay.hint.iter().for_each(|hint| hint.check_counts(checkpoint, &contents, findings));
    if can_compare {
        compare(replay, checkpoint, &contents);
        spelling::take_spellings(&contents.adds, &mut replay.state);
    } else {
        adopt(replay, contents, context, &at);
    }
    Ok(())
}

/// A first pass, for the actions that the rules for the other rows need. It leaves faults to the second.
fn own_context(files: &[Object]) -> Arc<TableContext> {
    let mut actions = Vec::new();
    for file in files {
        let _ = lines::for_each_action(file, &mut |action| {
            actions
                .extend(Some(action).filter(|action| !matches!(action, Action::Add(_) | Action::Remove(_))));
        });
    }
    Arc::<TableContext>::default().after(&actions)
}

fn read(replay: &Replay, files: &[Object], context: &TableContext) -> Result<Contents> {
    let (mut contents, reading) = (Contents::default(), replay.reading(context));
    files.iter().try_for_each(|file| reading.append(file, &mut contents))?;
    let has_inline_files = !contents.adds.is_empty() || !contents.removes.is_empty();
    let top_level = contents.others.len();
    for index in 0..top_level {
        let (spot, Action::Sidecar(sidecar)) = contents.others[index].clone() else { continue };
        if has_inline_files {
            let message = "the checkpoint has sidecars, and also file actions of its own";
            contents.findings.add(upkeep::CHECKPOINT_LAYOUT, spot.location(), message);
        }
        let Some(file) =
            contents.findings.absorb(open_sidecar(reading.store, &sidecar, spot.field("sidecar.path")))?
        else {
            contents.has_lost_lines = true;
            continue;
        };
        if i64::try_from(file.size) != Ok(sidecar.size_in_bytes) {
            let message =
                format!("sizeInBytes is {}, but the sidecar has {} bytes", sidecar.size_in_bytes, file.size);
            contents.findings.add(upkeep::BAD_SIDECAR, spot.field("sidecar.sizeInBytes"), message);
        }
        reading.append(&file, &mut contents)?;
    }
    for (spot, _) in contents.others.split_off(top_level) {
        contents.findings.add(
            log::MISPLACED_ACTION,
            spot.location(),
            "a sidecar holds only `add` and `remove`",
        );
    }
    Ok(contents)
}

fn check_layout(
    checkpoint: &ListedCheckpoint,
    contents: &Contents,
    context: &TableContext,
    findings: &mut Findings,
) {
    let (mut is_v2, mut has_sidecars) = (false, false);
    for (spot, action) in &contents.others {
        match action {
            Action::CheckpointMetadata(found) => {
                is_v2 = true;
                if u64::try_from(found.version) != Ok(checkpoint.version) {
                    let message = format!(
                        "the version is {}, but the file's name says {}",
                        found.version, checkpoint.version
                    );
                    findings.add(
                        upkeep::CHECKPOINT_LAYOUT,
                        spot.field("checkpointMetadata.version"),
                        message,
                    );
                }
            }
            Action::Sidecar(_) => has_sidecars = true,
            Action::CommitInfo(_) | Action::Cdc(_) => {
                findings.add(
                    log::MISPLACED_ACTION,
                    spot.location(),
                    "a checkpoint holds no `commitInfo` and no `cdc`",
                );
            }
            Action::DomainMetadata(domain) if domain.removed => {
                findings.add(log::MISPLACED_ACTION, spot.location(), "a checkpoint holds no removed domain");
            }
            _ => {}
        }
    }
    let is_multi_part = matches!(checkpoint.naming, Naming::MultiPart { .. });
    let lacks_marker = !is_v2 && !contents.has_lost_lines;
    for (is_wrong, message) in [
        (
            lacks_marker && (has_sidecars || checkpoint.naming == Naming::Uuid),
            "a V2 checkpoint has no `checkpointMetadata`",
        ),
        (
            is_v2 && context.lacks(&features::V2_CHECKPOINT),
            "a V2 checkpoint needs the feature `v2Checkpoint`",
        ),
        (
            is_multi_part && context.supports(&features::V2_CHECKPOINT),
            "`v2Checkpoint` bars multi-part checkpoints",
        ),
        (
            checkpoint.naming == Naming::MultiPart { parts: 1 },
            "a multi-part checkpoint has more than one part",
        ),
    ] {
        if is_wrong {
            findings.add(upkeep::CHECKPOINT_LAYOUT, checkpoint.location(), message);
        }
    }
}

fn compare(replay: &mut Replay, checkpoint: &ListedCheckpoint, contents: &Contents) {
    let (state, context) = (&replay.state, &*replay.context);
    let mut summary = Summary {
        code: upkeep::CHECKPOINT_DIFFERS,
        at: checkpoint.location(),
        state,
        context,
        findings: replay.findings,
    };
    let (mut transactions, mut domains) = (Vec::new(), Vec::new());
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
        let message = format!("`{}` is a tombstone here, but the commits leave it live", remove.path);
        replay.findings.add(upkeep::CHECKPOINT_DIFFERS, remove.spot.location(), message);
    }
    let retention = context.definition().and_then(|table| table.property(keys::TOMBSTONE_RETENTION));
    if let Some(retention) = retention.map_or(Some(DEFAULT_RETENTION_MILLIS), time::parse_interval) {
        let kept: HashSet<_> = contents.removes.iter().chain(&contents.adds).map(|file| &file.path).collect();
        let oldest = checkpoint.parts[0].modified.saturating_sub(retention).saturating_add(1);
        if let Some((_, path)) =
            state.tombstones.range((oldest, "".into())..).find(|(_, path)| !kept.contains(path))
        {
            let message = format!("the tombstone of `{path}` is left out before it has expired");
            replay.findings.add(upkeep::CHECKPOINT_HABIT, checkpoint.location(), message);
        }
    }
    // A reader that starts here goes by the checkpoint's statistics, so they are held to the data too.
    if let Some(work) = &mut replay.work {
        let live = contents.adds.iter().filter(|add| state.target(add).is_some());
        live.filter_map(|add| add.claim(context)).for_each(|claim| work.claim(claim));
    }
}

fn adopt(replay: &mut Replay, contents: Contents, context: Arc<TableContext>, at: &Location) {
    replay.context = context;
    replay.check_table_actions(&contents);

    replay.state = State { is_complete: true, ..State::default() };
    for (_, action) in &contents.others {
        replay.state.apply(action);
    }
    for add in contents.adds {
        if let (Some(work), Some(claim)) = (&mut replay.work, add.claim(&replay.context)) {
            work.claim(claim);
        }
        replay.state.add(add);
    }
    spelling::check_tombstones(&contents.removes, &replay.state, replay.findings);
    for remove in contents.removes {
        if let Some(deleted_at) = remove.deleted_at {
            replay.state.tombstones.insert((deleted_at, remove.path));
        }
    }
    domains::check_clustering_columns(&replay.context, &replay.state, at, replay.findings);
    replay.row_ids.restart(&replay.state, &replay.context, at, replay.findings);
}
