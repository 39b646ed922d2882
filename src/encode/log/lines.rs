//! Actions as the lines of a JSON log file.

use serde_json::Value as Json;

use crate::protocol::actions::Action;

/// The optional fields that `null_fields` spells out, as delta-rs does.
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

pub fn append(bytes: &mut Vec<u8>, action: &Action, null_fields: bool) {
    let written = if null_fields {
        serde_json::to_value(action).and_then(|mut json| {
            for fields in json
                .as_object_mut()
                .into_iter()
                .flat_map(|line| line.values_mut())
                .filter_map(Json::as_object_mut)
            {
                for name in optional_fields(action) {
                    fields.entry(*name).or_insert(Json::Null);
                }
            }
            serde_json::to_writer(&mut *bytes, &json)
        })
    } else {
        serde_json::to_writer(&mut *bytes, action)
    };
    written.expect("an action has only string keys");
    bytes.push(b'\n');
}

pub fn of<'a>(actions: impl IntoIterator<Item = &'a Action>, null_fields: bool) -> Vec<u8> {
    let mut bytes = Vec::new();
    actions.into_iter().for_each(|action| append(&mut bytes, action, null_fields));
    bytes
}
