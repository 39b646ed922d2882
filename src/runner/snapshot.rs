//! Holds as much of a snapshot as an engine shows to the expected one.

use serde_json::{Map, Value as Json, json};

use super::Outcome;
use super::judge::{ComparedValue, Judgement, differences};
use crate::engine::SnapshotAnswer;
use crate::protocol::Schema;

const PROTOCOL_KEYS: [&str; 4] = ["minReaderVersion", "minWriterVersion", "readerFeatures", "writerFeatures"];
const METADATA_KEYS: [&str; 7] =
    ["id", "name", "description", "schemaString", "partitionColumns", "configuration", "createdTime"];
const FORMAT_KEYS: [&str; 2] = ["provider", "options"];

/// Compares what is given. The expected `version` is unknown for a snapshot at a time.
pub(super) fn judge(
    version: Option<u64>,
    protocol: &Json,
    metadata: &Json,
    actual: &SnapshotAnswer,
) -> Judgement {
    let mut compared = Vec::new();
    if let (Some(expected), Some(actual)) = (version, actual.version) {
        compared.push(ComparedValue::new("version", expected, actual));
    }
    let format = actual.metadata.as_ref().and_then(|metadata| metadata.get("format")?.as_object());
    let parts = [
        SnapshotPart {
            name: "protocol",
            keys: &PROTOCOL_KEYS,
            expected: protocol,
            given: actual.protocol.as_ref(),
        },
        SnapshotPart {
            name: "metadata",
            keys: &METADATA_KEYS,
            expected: metadata,
            given: actual.metadata.as_ref(),
        },
        SnapshotPart {
            name: "metadata.format",
            keys: &FORMAT_KEYS,
            expected: &metadata["format"],
            given: format,
        },
    ];
    for SnapshotPart { name, keys, expected, given } in parts {
        let Some(given) = given else { continue };
        for (key, value) in given {
            if keys.contains(&key.as_str()) {
                let what = format!("{name}.{key}");
                compared.push(ComparedValue::new(
                    what,
                    normal_form(key, &expected[key]),
                    normal_form(key, value),
                ));
            } else if let Some(meant) = misspelt_key(key, keys, given) {
                let message =
                    format!("the answer has the unknown key `{name}.{key}`; did you mean `{meant}`?");
                return Judgement::new(Outcome::Crash, message);
            }
        }
    }

    if !compared.is_empty() {
        differences(compared)
    } else if actual.version.is_some() {
        Judgement::new(Outcome::Unsupported, "it shows nothing of this snapshot that can be compared")
    } else {
        Judgement::new(
            Outcome::Crash,
            "the answer has no `version`, and no field of `protocol` or `metadata`",
        )
    }
}

/// An object of the log, as it should be and as the engine shows it.
struct SnapshotPart<'a> {
    name: &'static str,
    /// The keys that are compared.
    keys: &'static [&'static str],
    expected: &'a Json,
    given: Option<&'a Map<String, Json>>,
}

/// The absent key that an unknown one stands for, whose value would otherwise go unchecked. Other unknown keys
/// are allowed: an action may have fields that the protocol does not name, and an engine may pass them on.
fn misspelt_key<'a>(key: &str, known: &[&'a str], given: &Map<String, Json>) -> Option<&'a str> {
    let squashed = key.replace('_', "").to_lowercase();
    let mut absent = known.iter().copied().filter(|name| !given.contains_key(*name));
    absent.find(|name| strsim::damerau_levenshtein(&squashed, &name.to_lowercase()) <= 1)
}

/// A list of features is a set, and a schema is its meaning, not its text.
fn normal_form(key: &str, value: &Json) -> Json {
    match (key, value) {
        ("readerFeatures" | "writerFeatures", Json::Null) => json!([]),
        ("readerFeatures" | "writerFeatures", Json::Array(names)) => {
            let mut names = names.clone();
            names.sort_by_key(Json::to_string);
            names.dedup();
            names.into()
        }
        ("schemaString", Json::String(text)) => {
            Schema::parse(text).map_or(value.clone(), |schema| schema.to_json())
        }
        _ => value.clone(),
    }
}
