//! What a spec has that the plainest table lacks. Those of a shrunk spec name its fault.

use std::collections::BTreeSet;

use super::document::{entries, history, items, written_rows};
use crate::model::Change;
use crate::protocol::{DataType, Schema, Value, features, keys, time};
use crate::reader::catch_quietly;
use crate::spec::Node;

pub type Traits = BTreeSet<String>;

/// The days that nanoseconds since 1970 can count.
const NANOSECOND_DAYS: i64 = i64::MAX / 1000 / time::MICROS_PER_DAY;

pub fn of(document: &Node) -> Traits {
    let mut traits = Traits::new();
    let commits = items(document.get("commits"));
    let keys_of = |node: &Node| -> Vec<String> {
        let keys = entries(Some(node)).iter().map(|(key, _)| key.key_text());
        node.text().into_iter().chain(keys).map(str::to_owned).collect()
    };
    for (key, value) in [document].into_iter().chain(commits).flat_map(|node| entries(node.get("write"))) {
        let is_a_choice = value.plain_text().is_some_and(|word| word.parse::<u64>().is_err());
        let choice = if is_a_choice { format!(": {}", value.key_text()) } else { String::new() };
        traits.insert(format!("{}{choice}", key.key_text()));
    }
    for commit in commits {
        traits.extend(keys_of(commit));
        traits.extend(["alter", "evolve"].into_iter().filter_map(|key| commit.get(key)).flat_map(keys_of));
        for step in items(commit.get("then")) {
            traits.extend(keys_of(step));
            for (key, value) in
                entries(step.get("checkpoint")).iter().filter(|(key, _)| key.key_text() != "parts")
            {
                let key = key.key_text();
                traits.insert(if key == "sidecars" {
                    key.to_owned()
                } else {
                    format!("{key}: {}", value.key_text())
                });
            }
        }
    }
    for read in items(document.get("reads")) {
        let keys = keys_of(read).into_iter().chain(read.get("changes").into_iter().flat_map(keys_of));
        traits.extend(
            keys.filter(|key| !["name", "from", "to", "expect"].contains(&key.as_str()))
                .map(|key| format!("read: {key}")),
        );
        traits.extend(
            read.get("expect").and_then(|expect| expect.get("error")).map(|_| "read: error".to_owned()),
        );
    }
    traits.extend(document.get("probes").map(|_| "read: where".to_owned()));
    traits.extend(document.get("protocol").map(|_| "protocol".to_owned()));
    for plain in ["append", "create", "alter", "then", "write", "set_properties", "add_features", "expect"] {
        traits.remove(plain);
    }
    if let Ok(Ok(Ok(changes))) = catch_quietly(|| history(document)) {
        changes.iter().for_each(|change| of_version(change, &mut traits));
        for (schema, rows) in written_rows(&changes) {
            let row_type = DataType::Struct(schema);
            rows.into_iter().for_each(|row| of_value(&Value::Struct(row), &row_type, &mut traits));
        }
    }
    traits
}

/// With those that shrinking can put in their place.
pub fn and_plainer(mut traits: Traits) -> Traits {
    let plainer = [
        ("delete", &["update", "merge", "overwrite", "restore", "optimize"][..]),
        ("read: version", &["read: timestamp"]),
    ];
    for (plain, fancy) in plainer {
        if fancy.iter().any(|name| traits.contains(*name)) {
            traits.insert(plain.to_owned());
        }
    }
    traits
}

fn of_version(change: &Change, traits: &mut Traits) {
    let definition = &change.definition;
    let listed = change.protocol.writer_features.iter().flatten().filter_map(|name| features::find(name));
    let used = features::in_use(&definition.schema, &definition.properties);
    traits.extend(
        listed.filter(|feature| feature.legacy.is_none()).chain(used).map(|feature| feature.name.to_owned()),
    );
    for (key, value) in &definition.properties {
        let is_of_a_feature = ["columnMapping.", "rowTracking.", "constraints.", "enable", "inCommit"]
            .iter()
            .any(|start| key.strip_prefix("delta.").is_some_and(|key| key.starts_with(start)));
        if key == keys::MAPPING_MODE && value == "id" {
            traits.insert("mapping by id".to_owned());
        } else if !is_of_a_feature {
            traits.insert(key.clone());
        }
    }
    traits.extend((!definition.partition_by.is_empty()).then(|| "partition_by".to_owned()));
    traits.extend(
        change.effect.added.iter().any(|live| live.file.rows.is_empty()).then(|| "empty file".to_owned()),
    );
    of_fields(&definition.schema, traits);
}

fn of_fields(schema: &Schema, traits: &mut Traits) {
    for field in &schema.fields {
        traits.extend((!field.nullable).then(|| "not null".to_owned()));
        traits.extend((!is_plain_name(&field.name)).then(|| "awkward name".to_owned()));
        of_type(&field.data_type, traits);
    }
}

fn of_type(data_type: &DataType, traits: &mut Traits) {
    traits.extend((*data_type != DataType::Integer).then(|| kind(data_type)));
    match data_type {
        DataType::Struct(schema) => of_fields(schema, traits),
        other => other.children().into_iter().for_each(|(_, inner)| of_type(inner, traits)),
    }
}

/// A type's name, less its parameters.
fn kind(data_type: &DataType) -> String {
    data_type.to_string().split(['<', '(']).next().unwrap_or_default().to_owned()
}

fn of_value(value: &Value, data_type: &DataType, traits: &mut Traits) {
    let types = data_type.children();
    let members: Vec<&Value> = match value {
        Value::Array(members) | Value::Struct(members) => members.iter().collect(),
        Value::Map(entries) => entries.iter().flat_map(|(key, value)| [key, value]).collect(),
        _ => Vec::new(),
    };
    traits.extend(oddity(value).map(|oddity| match value {
        Value::Null => oddity.to_owned(),
        _ => format!("{oddity} {}", kind(data_type)),
    }));
    members
        .into_iter()
        .zip(types.iter().cycle())
        .for_each(|(member, (_, inner))| of_value(member, inner, traits));
}

pub fn is_plain_name(name: &str) -> bool {
    matches!(name.as_bytes(), [b'a'..=b'z', digits @ ..] if digits.iter().all(u8::is_ascii_digit))
}

/// The kind of edge case that a value is, if it is one. Its members are not looked at.
pub fn oddity(value: &Value) -> Option<&'static str> {
    let of_day = |day: i64| match day {
        _ if day < -NANOSECOND_DAYS => Some("ancient"),
        _ if day > NANOSECOND_DAYS => Some("far future"),
        ..0 => Some("pre-1970"),
        _ => None,
    };
    let of_text = |bytes: &[u8]| match () {
        () if bytes.is_empty() => Some("empty"),
        () if bytes.len() >= 32 => Some("lengthy"),
        () if !bytes.is_ascii() => Some("non-ASCII"),
        () if bytes.iter().any(u8::is_ascii_control) => Some("unprintable"),
        () if !bytes.iter().all(u8::is_ascii_alphanumeric) => Some("punctuated"),
        () if bytes.len() > 3 || !bytes[0].is_ascii_lowercase() => Some("ambiguous"),
        () => None,
    };
    let of_size = |size: f64| match () {
        () if size.is_nan() => Some("NaN"),
        () if size.is_infinite() => Some("infinite"),
        () if size == 0.0 && size.is_sign_negative() => Some("negative zero"),
        () if size.abs() > 100.0 => Some("large"),
        () if size < 0.0 => Some("negative"),
        () => None,
    };
    match value {
        Value::Null => Some("null"),
        Value::Boolean(_) | Value::Struct(_) => None,
        Value::Integer(number) => of_size(*number as f64),
        Value::Float(_) | Value::Double(_) => {
            let size = value.as_floating()?;
            of_size(size).or(((size * 2.0).fract() != 0.0).then_some("inexact"))
        }
        &Value::Decimal { unscaled, scale } => of_size(unscaled as f64 / 10_f64.powi(scale.into()))
            .or((unscaled % 10_i128.pow(scale.saturating_sub(1).into()) != 0).then_some("fine")),
        Value::String(text) => of_text(text.as_bytes()),
        Value::Binary(bytes) => of_text(bytes),
        Value::Date(day) => of_day((*day).into()),
        Value::Timestamp(micros) | Value::TimestampNtz(micros) => {
            of_day(micros.div_euclid(time::MICROS_PER_DAY)).or((micros % 1_000_000 != 0).then_some("fine"))
        }
        // The header of a one-byte integer.
        Value::Variant { value, .. } => (value.first() != Some(&0x0c)).then_some("non-integer"),
        Value::Array(members) => members.is_empty().then_some("empty"),
        Value::Map(entries) => entries.is_empty().then_some("empty"),
    }
}
