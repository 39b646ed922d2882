//! The edits that may give the spec's table a fault of a given code at a given site. The nearest come first.
//!
//! Their text comes from this file, from the built table and from the history that the spec tells. The one
//! exception is a site's `logged_value`, which a masked import does not have.

use serde_json::{Value as Json, json};

use super::carried::FaultEdit;
use super::sites::FaultSite;
use super::twins::{BuiltAction, BuiltLog, numbered};
use crate::diagnostic::Code;
use crate::diagnostic::codes::{data, features, files, log, metadata, upkeep};
use crate::encode::json_path;
use crate::expr::Expr;
use crate::import::commit_file::blank_action;
use crate::import::mend::refused_features;
use crate::protocol::keys;
use crate::protocol::names::LAST_CHECKPOINT;
use crate::protocol::properties::{KNOWN, choices};

/// Edits that are made together.
type Way = Vec<FaultEdit>;

/// Every kind of file is longer than this, and none is whole when it is cut here.
const CUT_LENGTH: u64 = 20;
/// The byte of a vector file at which its first bitmap starts.
const START_OF_BITMAP: u64 = 9;
/// A UUID in Z85, which names no vector file that dat writes.
const UNKNOWN_VECTOR: &str = "00000000000000000000";

/// The ways to put a fault at a site. There are none for a fault that a spec cannot say.
pub fn at(code: Code, site: &FaultSite, built: &BuiltLog) -> Vec<Way> {
    let ways = match code {
        log::NO_START => return lost_start(built),
        metadata::FEATURE_NOT_LISTED => {
            return [in_protocol(site, built), with_left_out_properties(site, built)].concat();
        }
        _ if is_under(code, log::LOG) => in_commit(code, site, built),
        _ if is_under(code, metadata::PROTOCOL) || code == features::NEEDS_CATALOG => {
            return in_protocol(site, built);
        }
        _ if is_under(code, metadata::METADATA) || is_under(code, data::CONSTRAINTS) => {
            in_metadata(code, site, built)
        }
        _ if is_under(code, files::VECTORS) => in_vector(code, site),
        _ if is_under(code, upkeep::UPKEEP) => in_upkeep(code, site, built),
        _ if is_under(code, features::TIMESTAMPS) => in_commit_info(code, site, built),
        data::MISSING_FILE | data::UNREADABLE_FILE => in_data_file(code, site),
        data::FIELD_ID => Some(vec![
            FaultEdit::Write("column_names", "display"),
            FaultEdit::Write("field_ids", "shifted"),
            FaultEdit::Write("field_ids", "none"),
        ]),
        data::CUT_MAXIMUM => Some(vec![FaultEdit::Write("string_stats", "prefix")]),
        data::NAN_LEFT_OUT => Some(vec![FaultEdit::Write("nan_stats", "ignore")]),
        _ => in_file_action(code, site, built),
    };
    ways.unwrap_or_default().into_iter().map(|edit| vec![edit]).collect()
}

fn is_under(code: Code, group: Code) -> bool {
    code.parent().is_some_and(|parent| parent == group || is_under(parent, group))
}

/// The spec's log starts with commit 0, or with a checkpoint that it has only for that purpose.
fn lost_start(built: &BuiltLog) -> Vec<Way> {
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

fn in_commit(code: Code, site: &FaultSite, built: &BuiltLog) -> Option<Vec<FaultEdit>> {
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
fn action_at(site: &FaultSite, built: &BuiltLog) -> Option<BuiltAction> {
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

/// The protocol is put back as it was before it was mended.
fn in_protocol(site: &FaultSite, built: &BuiltLog) -> Vec<Way> {
    let number = site.number.unwrap_or(u64::MAX);
    let mut versions = built.told.versions.iter().rev();
    let version = versions.find(|version| built.number_of(version.number).is_some_and(|own| own <= number));
    let Some(protocol) = version.and_then(|version| version.logged_protocol.as_ref()) else {
        return Vec::new();
    };
    let mut ways = Vec::new();
    let fields = json!(protocol);
    if built.table.listing.commits.contains_key(&number) && built.actions(number, "protocol").is_empty() {
        ways.push(vec![FaultEdit::Action(number, json!({"protocol": fields}))]);
    }
    if let Some(action) = built.in_force(number, "protocol") {
        let mut change = json!({"set": fields});
        let names = action.fields.as_object().into_iter().flat_map(|built_fields| built_fields.keys());
        let surplus: Vec<&String> = names.filter(|name| fields.get(name).is_none()).collect();
        if !surplus.is_empty() {
            change["unset"] = json!(surplus);
        }
        ways.push(vec![edit(&action, change)]);
    }
    // No edit reaches a protocol inside a checkpoint.
    ways.push(refused_features(protocol).into_iter().map(FaultEdit::Feature).collect());
    ways.retain(|way| !way.is_empty());
    ways
}

/// Each of Delta's own properties that the spec has left out, as it does one that the protocol does not support.
fn with_left_out_properties(site: &FaultSite, built: &BuiltLog) -> Vec<Way> {
    let Some(action) = built.in_force(site.number.unwrap_or(u64::MAX), "metaData") else { return Vec::new() };
    let mut ways = Vec::new();
    for (key, value) in &built.told.last().definition.metadata.configuration {
        if !choices(key).is_empty() && action.fields["configuration"].get(key).is_none() {
            ways.push(vec![set(&action, &format!("configuration.{key}"), json!(value))]);
        }
    }
    ways
}

fn in_metadata(code: Code, site: &FaultSite, built: &BuiltLog) -> Option<Vec<FaultEdit>> {
    let is_in_metadata = site.kind == Some("metaData");
    let action = built.in_force(if is_in_metadata { site.number? } else { u64::MAX }, "metaData")?;
    let columns = value_at(&action, "schemaString.fields")?;
    let (path, value) = match code {
        metadata::BAD_FORMAT => ("format.provider".to_owned(), json!("other")),
        metadata::BAD_PROPERTY => {
            let name = site.field.strip_prefix("configuration.delta.")?;
            (
                format!("configuration.delta.{}", KNOWN.into_iter().find(|known| *known == name)?),
                json!("other"),
            )
        }
        metadata::MAX_COLUMN_ID => (format!("configuration.{}", keys::MAPPING_MAX_ID), json!("0")),
        metadata::BAD_PARTITION_COLUMN => (
            format!("partitionColumns.{}", action.fields["partitionColumns"].as_array()?.len()),
            json!("other"),
        ),
        metadata::BAD_SCHEMA => ("schemaString.fields.0.type".to_owned(), json!("other")),
        metadata::DUPLICATE_COLUMN => {
            (format!("schemaString.fields.{}", columns.as_array()?.len()), columns[0].clone())
        }
        metadata::BAD_TYPE_CHANGE => (
            format!("schemaString.fields.0.metadata.{}", keys::TYPE_CHANGES),
            json!([{"fromType": "long", "toType": "integer"}]),
        ),
        metadata::UNMAPPED_FIELD => {
            return Some(vec![unset(
                &action,
                &format!("schemaString.fields.0.metadata.{}", keys::MAPPING_ID),
            )?]);
        }
        data::NULL_IN_NOT_NULL => (format!("schemaString.fields.{}.nullable", site.column?), json!(false)),
        data::BROKEN_CONSTRAINT => return Some(broken_constraints(&action, built)),
        _ => return None,
    };
    Some(vec![set(&action, &path, value)])
}

/// The table's own constraints one by one, and then one that no row keeps.
fn broken_constraints(action: &BuiltAction, built: &BuiltLog) -> Vec<FaultEdit> {
    let last = built.told.last();
    let mut edits = Vec::new();
    for (key, sql) in &last.definition.metadata.configuration {
        if key.starts_with(keys::CONSTRAINT_PREFIX) && Expr::predicate(sql, &last.schema).is_ok() {
            edits.push(set(action, &format!("configuration.{key}"), json!(sql)));
        }
    }
    edits.push(set(action, &format!("configuration.{}broken", keys::CONSTRAINT_PREFIX), json!("1 = 0")));
    edits
}

fn in_commit_info(code: Code, site: &FaultSite, built: &BuiltLog) -> Option<Vec<FaultEdit>> {
    const TIME: &str = "inCommitTimestamp";
    let number = site.number?;
    let action = built.actions(number, "commitInfo").into_iter().next()?;
    Some(match code {
        features::NO_TIMESTAMP => vec![unset(&action, TIME)?],
        features::TIMESTAMP_ORDER => {
            let earlier = built.in_force(number.checked_sub(1)?, "commitInfo")?;
            vec![set(&action, TIME, value_at(&earlier, TIME)?)]
        }
        _ => return None,
    })
}

fn in_upkeep(code: Code, site: &FaultSite, built: &BuiltLog) -> Option<Vec<FaultEdit>> {
    let hint = Json::from(LAST_CHECKPOINT);
    let kept = if site.is_empty { 0 } else { CUT_LENGTH };
    let cut_json = if site.is_empty { "" } else { "{" };
    Some(match code {
        upkeep::BAD_HINT => match site.field.as_str() {
            "version" => vec![replace(hint, r#"{"size":1}"#)],
            "checksum" => vec![FaultEdit::Tamper(json!({"edit": hint, "set": {"checksum": "0".repeat(32)}}))],
            _ => vec![replace(hint, cut_json)],
        },
        upkeep::DANGLING_HINT => {
            let checkpoints = &built.table.listing.checkpoints;
            let after_newest = checkpoints.keys().next_back().map_or(0, |newest| newest + 1);
            vec![replace(hint, &json!({"version": after_newest, "size": 1}).to_string())]
        }
        upkeep::UNREADABLE_CHECKPOINT | upkeep::COMPACTION_DIFFERS => {
            vec![truncate(site.log_file.clone()?, kept)]
        }
        upkeep::BAD_SIDECAR => {
            let sidecar = numbered("sidecar", site.number?, 0);
            vec![if site.field == "path" { remove(sidecar) } else { truncate(sidecar, CUT_LENGTH) }]
        }
        upkeep::BAD_CHECKSUM => vec![replace(site.log_file.clone()?, cut_json)],
        upkeep::CHECKSUM_DIFFERS => {
            let checksum = built.checksums.get(&site.number?)?;
            let field = if checksum.get(&site.field).is_some_and(Json::is_i64) {
                site.field.as_str()
            } else {
                "numFiles"
            };
            let wrong = checksum.get(field)?.as_i64()? + 1;
            vec![FaultEdit::Tamper(json!({"edit": site.log_file, "set": {field: wrong}}))]
        }
        _ => return None,
    })
}

fn in_data_file(code: Code, site: &FaultSite) -> Option<Vec<FaultEdit>> {
    if site.kind == Some("cdc") && code == data::MISSING_FILE {
        return Some(vec![remove(numbered("change", site.number?, 0))]);
    }
    let twin = site.twin.as_ref()?;
    let (file, size) = (twin.target.clone()?, u64::try_from(twin.size).ok()?);
    if code == data::MISSING_FILE {
        return Some(vec![remove(file)]);
    }
    // A file that is cut short has the wrong size too, and one whose last byte is wrong does not.
    Some(vec![truncate(file.clone(), if site.is_empty { 0 } else { size / 2 }), flip(file, size - 1)])
}

fn in_vector(code: Code, site: &FaultSite) -> Option<Vec<FaultEdit>> {
    let add = site.twin.as_ref()?.add.as_ref()?;
    let file = numbered("vector", add.commit, 0);
    Some(match code {
        files::MISSING_VECTOR => {
            vec![remove(file), set(add, "deletionVector", descriptor("u", UNKNOWN_VECTOR))]
        }
        files::BAD_FRAME => vec![flip(file, START_OF_BITMAP)],
        files::BAD_DESCRIPTOR => vec![set(add, "deletionVector", descriptor("x", UNKNOWN_VECTOR))],
        files::BAD_BITMAP => {
            vec![set(add, "deletionVector", descriptor("i", UNKNOWN_VECTOR))]
        }
        files::CARDINALITY => moved_by_one(add, "deletionVector.cardinality")?,
        _ => return None,
    })
}

fn descriptor(storage_type: &str, text: &str) -> Json {
    // Z85 takes five characters for four bytes.
    let mut descriptor = json!({"storageType": storage_type, "pathOrInlineDv": text, "sizeInBytes": text.len() / 5 * 4, "cardinality": 1});
    if storage_type != "i" {
        descriptor["offset"] = json!(1);
    }
    descriptor
}

fn in_file_action(code: Code, site: &FaultSite, built: &BuiltLog) -> Option<Vec<FaultEdit>> {
    let add = &action_at(site, built)?;
    let field = site.field.as_str();
    Some(match code {
        data::WRONG_SIZE => moved_by_one(add, "size")?,
        data::WRONG_COUNT => moved_by_one(add, "stats.numRecords")?,
        data::WRONG_NULL_COUNT => moved_by_one(add, field)?,
        data::WRONG_BOUND => wrong_bounds(add, field)?,
        data::NOT_TIGHT => {
            let step = if field.starts_with("stats.minValues") { -1 } else { 1 };
            let wider = value_at(add, field)?.as_i64()?.checked_add(step)?;
            vec![edit(add, json!({"set": {field: wider, "stats.tightBounds": true}}))]
        }
        files::BAD_STATS => vec![set(add, "stats", json!("{"))],
        files::MISSING_STATS | features::NO_ROW_ID => vec![unset(add, field)?],
        files::BAD_PARTITION_VALUE => {
            value_at(add, field)?;
            vec![set(add, field, site.logged_value.clone().unwrap_or(json!("other")))]
        }
        files::PARTITION_KEYS => {
            vec![unset(add, field).unwrap_or_else(|| set(add, "partitionValues.other", json!("other")))]
        }
        _ => return None,
    })
}

fn moved_by_one(action: &BuiltAction, field: &str) -> Option<Vec<FaultEdit>> {
    let number = value_at(action, field)?.as_i64()?;
    Some(vec![set(action, field, json!(number + 1)), set(action, field, json!(number - 1))])
}

/// Bounds that leave a row out: the file's other bound, and then ones beyond its values for each kind of type.
fn wrong_bounds(add: &BuiltAction, field: &str) -> Option<Vec<FaultEdit>> {
    let bound = value_at(add, field)?;
    let (other_side, step, texts) = match field.strip_prefix("stats.maxValues") {
        Some(column) => {
            (format!("stats.minValues{column}"), -1, ["0001-01-01", "0001-01-01T00:00:00.000Z", ""])
        }
        None => (
            field.replacen("minValues", "maxValues", 1),
            1,
            ["9999-12-31", "9999-12-31T23:59:59.000Z", "\u{10ffff}"],
        ),
    };
    let mut bounds: Vec<Json> =
        value_at(add, &other_side).into_iter().filter(|other| *other != bound).collect();
    match bound.as_f64() {
        Some(number) => bounds.push(json!(bound.as_i64().unwrap_or(number as i64).saturating_add(step))),
        None => bounds.extend(texts.map(Json::from)),
    }
    Some(bounds.into_iter().map(|wrong| set(add, field, wrong)).collect())
}

fn value_at(action: &BuiltAction, path: &str) -> Option<Json> {
    json_path::get(&action.fields, path)
}

/// An `edit` with the keys of `change`. With none, it removes the action.
fn edit(action: &BuiltAction, change: Json) -> FaultEdit {
    let mut tamper = json!({"edit": {"commit": action.commit}, "action": action.kind});
    if action.index > 0 {
        tamper["index"] = json!(action.index);
    }
    for (key, value) in change.as_object().into_iter().flatten() {
        tamper[key] = value.clone();
    }
    FaultEdit::Tamper(tamper)
}

fn set(action: &BuiltAction, path: &str, value: Json) -> FaultEdit {
    edit(action, json!({"set": {path: value}}))
}

/// `None` if the action has no such field.
fn unset(action: &BuiltAction, path: &str) -> Option<FaultEdit> {
    value_at(action, path)?;
    Some(edit(action, json!({"unset": [path]})))
}

fn remove(file: Json) -> FaultEdit {
    FaultEdit::Tamper(json!({"remove": file}))
}

fn truncate(file: Json, bytes: u64) -> FaultEdit {
    FaultEdit::Tamper(json!({"truncate": file, "bytes": bytes}))
}

fn flip(file: Json, bytes: u64) -> FaultEdit {
    FaultEdit::Tamper(json!({"flip": file, "bytes": bytes}))
}

fn replace(file: Json, text: &str) -> FaultEdit {
    FaultEdit::Tamper(json!({"replace": file, "text": text}))
}
