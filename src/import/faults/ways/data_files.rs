//! Faults in data files and deletion vectors, and in what an `add` says of them.

use roaring::RoaringTreemap;
use serde_json::{Value as Json, json};

use super::Way;
use super::commits::action_at;
use super::edits::{edit, flip, remove, set, truncate, unset, value_at};
use crate::diagnostic::Code;
use crate::diagnostic::codes::{data, features, files};
use crate::import::faults::carried::FaultEdit;
use crate::import::faults::sites::FaultSite;
use crate::import::faults::twins::{BuiltAction, BuiltLog, numbered};
use crate::protocol::vector;

/// The byte of a vector file at which its first bitmap starts.
const START_OF_BITMAP: u64 = 9;
/// A UUID in Z85, which names no vector file that dat writes.
const UNKNOWN_VECTOR: &str = "00000000000000000000";

/// For a data file or a change file that is missing or damaged.
pub fn in_data_file(code: Code, site: &FaultSite) -> Option<Vec<FaultEdit>> {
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

/// For the codes of deletion vectors.
pub fn in_vector(code: Code, site: &FaultSite) -> Option<Vec<FaultEdit>> {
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
        files::VECTOR_RANGE => {
            let bytes = vector::serialize(&RoaringTreemap::from_iter([u64::from(u32::MAX)]));
            let mut inline = descriptor("i", &vector::encode_z85(&bytes));
            inline["sizeInBytes"] = json!(bytes.len());
            vec![set(add, "deletionVector", inline)]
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

/// For a field of an `add` that is malformed, or that the file contradicts.
pub fn in_file_action(code: Code, site: &FaultSite, built: &BuiltLog) -> Option<Vec<FaultEdit>> {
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
        files::BAD_STATS => {
            // A minimum above its maximum is malformed too, and leaves the file's other faults to be seen.
            let is_bound = field.starts_with("stats.minValues.");
            let crossed = if is_bound { wrong_bounds(add, field) } else { None };
            [crossed.unwrap_or_default(), vec![set(add, "stats", json!("{"))]].concat()
        }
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
    let mut edits: Vec<FaultEdit> = bounds.iter().map(|wrong| set(add, field, wrong.clone())).collect();
    // In a file with one value, a wrong bound would cross the other, so they move together.
    for wrong in bounds {
        let both = json!({field: wrong, other_side.as_str(): wrong, "stats.tightBounds": false});
        edits.push(edit(add, json!({"set": both})));
    }
    Some(edits)
}

/// The file is copied to a name with a space, which its `add` does not escape.
pub fn with_unescaped_path(site: &FaultSite) -> Option<Way> {
    let twin = site.twin.as_ref()?;
    let add = twin.add.as_ref()?;
    let path = format!("file {} of commit {}.parquet", add.index, add.commit);
    let copy = FaultEdit::Tamper(json!({"copy": twin.target.as_ref()?, "to": path}));
    Some(vec![copy, set(add, "path", json!(path))])
}
