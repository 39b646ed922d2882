//! The schema by itself: names, column metadata, recorded type changes, and the SQL that it carries.

use super::at_schema;
use crate::diagnostic::codes::{data, metadata};
use crate::protocol::{DataType, Field, features, keys, widening};
use crate::reader::SnapshotDefinition;
use crate::validate::context::{Shape, parts};
use crate::validate::findings::{Findings, Spot};

pub fn check(shape: &Shape, spot: &Spot, with_data: bool, findings: &mut Findings) {
    let table = &shape.definition;
    for name in table.repeated_names() {
        findings.add(metadata::DUPLICATE_COLUMN, at_schema(spot), format!("two columns are named `{name}`"));
    }
    for part in parts(table).iter().filter(|part| part.depth == 0) {
        let mut report =
            |code, cause: String| findings.add(code, at_schema(spot), format!("`{}`: {cause}", part.name));
        if let Err(cause) = check_keys(part.field, table) {
            report(metadata::BAD_COLUMN_METADATA, cause);
        }
        if let Err(cause) = check_type_changes(part.field, table) {
            report(metadata::BAD_TYPE_CHANGE, format!("{}: {cause}", keys::TYPE_CHANGES));
        }
    }
    for (code, message) in &shape.row_rules().unusable {
        if with_data || *code != data::UNCHECKED_SQL {
            findings.add(*code, spot.location(), message);
        }
    }
}

fn check_keys(field: &Field, table: &SnapshotDefinition) -> Result<(), String> {
    let key = |key: &str| field.metadata.get(key);
    let is_variant = field.data_type == DataType::Variant;
    if let Some(Err(cause)) = field.invariant().filter(|_| table.supports(&features::INVARIANTS)) {
        return Err(format!("{}: {cause}", keys::INVARIANTS));
    }
    if let Some(sql) =
        key(keys::GENERATION_EXPRESSION).filter(|_| table.supports(&features::GENERATED_COLUMNS))
        && (!sql.is_string() || is_variant)
    {
        return Err(format!(
            "{} must be SQL in a string, and cannot give a variant",
            keys::GENERATION_EXPRESSION
        ));
    }
    if let Some(sql) = key(keys::DEFAULT).filter(|_| table.supports(&features::COLUMN_DEFAULTS))
        && !sql.is_string()
    {
        return Err(format!("{} must be SQL in a string", keys::DEFAULT));
    }
    let is_identity = field.metadata.keys().any(|key| key.starts_with("delta.identity."));
    if is_identity && table.supports(&features::IDENTITY_COLUMNS) {
        let whole = |name| key(name).and_then(serde_json::Value::as_i64);
        for (fits, name, expected) in [
            (whole(keys::IDENTITY_START).is_some(), keys::IDENTITY_START, "a long"),
            (
                whole(keys::IDENTITY_STEP).is_some_and(|step| step != 0),
                keys::IDENTITY_STEP,
                "a long other than 0",
            ),
            (
                key(keys::IDENTITY_HIGH_WATER_MARK).is_none_or(|mark| mark.is_i64()),
                keys::IDENTITY_HIGH_WATER_MARK,
                "a long",
            ),
            (
                key(keys::IDENTITY_ALLOW_EXPLICIT).is_none_or(|flag| flag.is_boolean()),
                keys::IDENTITY_ALLOW_EXPLICIT,
                "a boolean",
            ),
        ] {
            if !fits {
                return Err(format!("{name} must be {expected}"));
            }
        }
    }
    Ok(())
}

fn check_type_changes(field: &Field, table: &SnapshotDefinition) -> Result<(), String> {
    let is_iceberg = table.supports(&features::ICEBERG_V1) || table.supports(&features::ICEBERG_V2);
    for change in table.type_changes(field)? {
        let mut steps = change.path.split('.').filter(|step| !step.is_empty());
        let current = steps.try_fold(&field.data_type, |outer, step| {
            outer.children().into_iter().find(|(name, _)| *name == step).map(|(_, child)| child)
        });
        let current = current.ok_or_else(|| format!("the type has no part `{}`", change.path))?;
        if *current != change.to && !table.widens(&change.to, current) {
            return Err(format!("a change to {} is recorded, but the type is {current}", change.to));
        } else if is_iceberg && !widening::iceberg_allows(&change.from, &change.to) {
            return Err(format!("Iceberg does not allow {} to {}", change.from, change.to));
        }
    }
    Ok(())
}
