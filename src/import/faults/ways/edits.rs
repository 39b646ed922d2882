//! Short ways to write the items of `tamper`.

use serde_json::{Value as Json, json};

use crate::encode::json_path;
use crate::import::faults::carried::FaultEdit;
use crate::import::faults::twins::BuiltAction;

/// The field of an action at a dotted path.
pub fn value_at(action: &BuiltAction, path: &str) -> Option<Json> {
    json_path::get(&action.fields, path)
}

/// An `edit` with the keys of `change`. With none, it removes the action.
pub fn edit(action: &BuiltAction, change: Json) -> FaultEdit {
    let mut tamper = json!({"edit": {"commit": action.commit}, "action": action.kind});
    if action.index > 0 {
        tamper["index"] = json!(action.index);
    }
    for (key, value) in change.as_object().into_iter().flatten() {
        tamper[key] = value.clone();
    }
    FaultEdit::Tamper(tamper)
}

/// Gives a field of an action a new value.
pub fn set(action: &BuiltAction, path: &str, value: Json) -> FaultEdit {
    edit(action, json!({"set": {path: value}}))
}

/// `None` if the action has no such field.
pub fn unset(action: &BuiltAction, path: &str) -> Option<FaultEdit> {
    value_at(action, path)?;
    Some(edit(action, json!({"unset": [path]})))
}

/// Deletes a file.
pub fn remove(file: Json) -> FaultEdit {
    FaultEdit::Tamper(json!({"remove": file}))
}

/// Keeps so many bytes of a file.
pub fn truncate(file: Json, bytes: u64) -> FaultEdit {
    FaultEdit::Tamper(json!({"truncate": file, "bytes": bytes}))
}

/// Inverts the byte that is so far into a file.
pub fn flip(file: Json, bytes: u64) -> FaultEdit {
    FaultEdit::Tamper(json!({"flip": file, "bytes": bytes}))
}

/// Gives a file new content.
pub fn replace(file: Json, text: &str) -> FaultEdit {
    FaultEdit::Tamper(json!({"replace": file, "text": text}))
}
