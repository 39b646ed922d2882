//! Encodes actions as the lines of a JSON log file.

use serde_json::Value as Json;

use crate::protocol::actions::Action;

/// Gives one line for each action. With `null_fields`, an optional field that is absent is spelled out as
/// null.
pub fn encode<'a>(actions: impl IntoIterator<Item = &'a Action>, null_fields: bool) -> Vec<u8> {
    let mut bytes = Vec::new();
    for action in actions {
        append(&mut bytes, action, null_fields).expect("an action has only string keys");
    }
    bytes
}

fn append(bytes: &mut Vec<u8>, action: &Action, null_fields: bool) -> serde_json::Result<()> {
    if null_fields {
        serde_json::to_writer(&mut *bytes, &with_null_fields(action)?)?;
    } else {
        serde_json::to_writer(&mut *bytes, action)?;
    }
    bytes.push(b'\n');
    Ok(())
}

fn with_null_fields(action: &Action) -> serde_json::Result<Json> {
    let mut json = serde_json::to_value(action)?;
    // A line is an object with one member, which is named for the action and holds its fields.
    if let Json::Object(line) = &mut json
        && let Some(Json::Object(fields)) = line.values_mut().next()
    {
        for name in optional_fields(action) {
            fields.entry(*name).or_insert(Json::Null);
        }
    }
    Ok(json)
}

/// Lists the optional fields that `null_fields` spells out, as delta-rs does.
fn optional_fields(action: &Action) -> &'static [&'static str] {
    match action {
        Action::Add(_) => {
            &["stats", "tags", "deletionVector", "baseRowId", "defaultRowCommitVersion", "clusteringProvider"]
        }
        Action::Remove(_) => &[
            "deletionTimestamp",
            "extendedFileMetadata",
            "partitionValues",
            "size",
            "stats",
            "tags",
            "deletionVector",
            "baseRowId",
            "defaultRowCommitVersion",
        ],
        Action::MetaData(_) => &["name", "description"],
        Action::Txn(_) => &["lastUpdated"],
        Action::Cdc(_) => &["tags"],
        _ => &[],
    }
}
