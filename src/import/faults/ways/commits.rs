//! Faults in the commit files, and in what a commit says of its changes.

use serde_json::json;

use super::edits::{edit, remove, set, truncate, unset, value_at};
use super::{CUT_LENGTH, Way};
use crate::diagnostic::Code;
use crate::diagnostic::codes::{data, features, log};
use crate::import::commit_file::blank_action;
use crate::import::faults::carried::FaultEdit;
use crate::import::faults::sites::FaultSite;
use crate::import::faults::twins::{BuiltAction, BuiltLog, numbered};
use crate::protocol::keys;
use crate::protocol::names::LAST_CHECKPOINT;

/// The spec's log starts with commit 0, or with a checkpoint that it has only for that purpose.
pub fn lost_start(built: &BuiltLog) -> Vec<Way> {
    let listing = &built.table.listing;
    let mut way = Vec::new();
    for number in listing.commits.keys().take_while(|number| **number < built.history.versions[0].number) {
        way.push(remove(json!({"commit": number})));
    }
    for number in listing.checkpoints.keys() {
        way.push(remove(json!({"checkpoint": number})));
    }
    if listing.last_checkpoint.is_some() {
        way.push(remove(LAST_CHECKPOINT.into()));
    }
    vec![way]
}

/// For the codes of the log's files, lines and commits.
pub fn in_commit(code: Code, site: &FaultSite, built: &BuiltLog) -> Option<Vec<FaultEdit>> {
    let (number, file) = (site.number?, site.log_file.clone()?);
    Some(match code {
        log::GAP => vec![remove(file)],
        log::EMPTY_COMMIT => vec![truncate(file, 0)],
        log::BAD_JSON => {
            let size = built.table.listing.commits.get(&number)?.size;
            vec![
                truncate(file, size.saturating_sub(CUT_LENGTH)),
                FaultEdit::Action(number, "{\"add\":".into()),
            ]
        }
        log::NO_PROTOCOL => vec![edit(&built.in_force(number, "protocol")?, json!({}))],
        log::NO_METADATA => vec![edit(&built.in_force(number, "metaData")?, json!({}))],
        log::MISPLACED_ACTION => {
            vec![FaultEdit::Action(number, json!({"checkpointMetadata": {"version": number}}))]
        }
        log::DUPLICATE_ACTION => {
            let action = action_at(site, built)?;
            vec![FaultEdit::Action(action.commit, json!({action.kind: action.fields}))]
        }
        log::ADDED_AND_REMOVED => {
            let add = built.actions(number, "add").into_iter().next()?;
            vec![FaultEdit::Action(
                number,
                json!({"remove": {"path": add.fields["path"], "dataChange": true}}),
            )]
        }
        log::APPEND_ONLY => {
            let path = format!("configuration.{}", keys::APPEND_ONLY);
            vec![set(&built.in_force(number, "metaData")?, &path, json!("true"))]
        }
        log::MISSING_FIELD => without_field(site, built)?,
        log::BAD_FIELD => {
            let action = action_at(site, built)?;
            let wrong_type = if value_at(&action, &site.field)?.is_string() { json!(1) } else { json!("1") };
            vec![set(&action, &site.field, wrong_type)]
        }
        _ => return None,
    })
}

/// The built action that answers to the one at the site.
pub fn action_at(site: &FaultSite, built: &BuiltLog) -> Option<BuiltAction> {
    // A fault inside a data file is about the action that adds it.
    match site.kind.unwrap_or("add") {
        "add" => site.twin.as_ref()?.add.clone(),
        kind @ ("protocol" | "metaData") => built.in_force(site.number?, kind),
        kind => built.actions(site.number?, kind).into_iter().next(),
    }
}

/// An action that could not be made out has no twin, so a blank one takes its place.
fn without_field(site: &FaultSite, built: &BuiltLog) -> Option<Vec<FaultEdit>> {
    if let Some(action) = action_at(site, built) {
        return Some(vec![unset(&action, &site.field)?]);
    }
    let kind = site.kind?;
    let mut fields = blank_action(kind)?;
    fields.as_object_mut()?.shift_remove(&site.field)?;
    Some(vec![FaultEdit::Action(site.number?, json!({kind: fields}))])
}

/// For the codes of in-commit timestamps.
pub fn in_commit_info(code: Code, site: &FaultSite, built: &BuiltLog) -> Option<Vec<FaultEdit>> {
    const TIME: &str = "inCommitTimestamp";
    let number = site.number?;
    let action = built.actions(number, "commitInfo").into_iter().next()?;
    Some(match code {
        features::NO_TIMESTAMP => vec![unset(&action, TIME)?],
        features::ENABLEMENT => {
            let metadata = built.in_force(number, "metaData")?;
            value_at(&metadata, &site.field)?;
            vec![set(&metadata, &site.field, json!("1"))]
        }
        features::TIMESTAMP_ORDER => {
            let earlier = built.in_force(number.checked_sub(1)?, "commitInfo")?;
            vec![set(&action, TIME, value_at(&earlier, TIME)?)]
        }
        _ => return None,
    })
}

/// For the codes that hold a commit's change files or its `dataChange` against the rows.
pub fn in_changes(code: Code, site: &FaultSite, built: &BuiltLog) -> Option<Way> {
    const COPY: &str = "_change_data/copy.parquet";
    let number = site.number?;
    let change_files = built.actions(number, "cdc");
    Some(match code {
        data::FEED_DIFFERS => {
            let mut twice = change_files.first()?.fields.clone();
            twice["path"] = json!(COPY);
            vec![
                FaultEdit::Tamper(json!({"copy": numbered("change", number, 0), "to": COPY})),
                FaultEdit::Action(number, json!({"cdc": twice})),
            ]
        }
        // The last goes first, so that the others keep their positions.
        data::NO_CHANGE_FILES => change_files.iter().rev().map(|action| edit(action, json!({}))).collect(),
        data::HIDDEN_CHANGE => {
            let actions = [built.actions(number, "add"), built.actions(number, "remove")].concat();
            actions.iter().map(|action| set(action, "dataChange", json!(false))).collect()
        }
        _ => return None,
    })
}
