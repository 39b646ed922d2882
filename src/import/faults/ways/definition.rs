//! Faults in the protocol, the metadata and the schema, and rows that contradict those.

use serde_json::json;

use super::Way;
use super::edits::{edit, set, unset, value_at};
use crate::diagnostic::Code;
use crate::diagnostic::codes::{data, metadata};
use crate::expr::Expr;
use crate::import::faults::carried::FaultEdit;
use crate::import::faults::sites::FaultSite;
use crate::import::faults::twins::{BuiltAction, BuiltLog};
use crate::import::mend::refused_features;
use crate::protocol::keys;
use crate::protocol::properties::{KNOWN, choices};

/// The protocol is put back as it was before it was mended.
pub fn in_protocol(site: &FaultSite, built: &BuiltLog) -> Vec<Way> {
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
pub fn with_left_out_properties(site: &FaultSite, built: &BuiltLog) -> Vec<Way> {
    let Some(action) = built.in_force(site.number.unwrap_or(u64::MAX), "metaData") else { return Vec::new() };
    let mut ways = Vec::new();
    for (key, value) in &built.told.last().definition.metadata.configuration {
        if !choices(key).is_empty() && action.fields["configuration"].get(key).is_none() {
            ways.push(vec![set(&action, &format!("configuration.{key}"), json!(value))]);
        }
    }
    ways
}

/// For the codes of the `metaData` action, and of rules on rows.
pub fn in_metadata(code: Code, site: &FaultSite, built: &BuiltLog) -> Option<Vec<FaultEdit>> {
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
        data::BAD_SQL => {
            (format!("configuration.{}broken", keys::CONSTRAINT_PREFIX), json!("no_such_column > 0"))
        }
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
        if key.starts_with(keys::CONSTRAINT_PREFIX) && Expr::predicate(sql, last.schema()).is_ok() {
            edits.push(set(action, &format!("configuration.{key}"), json!(sql)));
        }
    }
    edits.push(set(action, &format!("configuration.{}broken", keys::CONSTRAINT_PREFIX), json!("1 = 0")));
    edits
}

/// The schema gets a type that the column's stored values do not fit. Bounds of the old type may then be malformed.
pub fn with_other_type(site: &FaultSite, built: &BuiltLog) -> Option<Vec<Way>> {
    let action = built.in_force(u64::MAX, "metaData")?;
    let path = format!("schemaString.fields.{}.type", site.column?);
    let other = if value_at(&action, &path)? == "string" { "long" } else { "string" };
    let retype = set(&action, &path, json!(other));
    Some(vec![vec![retype.clone()], vec![retype, FaultEdit::Write("stats", "counts")]])
}
