//! The fields of `metaData`: id, format, properties and partition columns.

use foldhash::HashSet;

use super::{at_property, at_schema, protocol};
use crate::diagnostic::codes::metadata;
use crate::protocol::actions::Metadata;
use crate::protocol::{DataType, ProtocolErrorKind, Schema, features, keys, time};
use crate::validate::context::TableContext;
use crate::validate::diagnostics::{DiagnosticSink, Spot};

/// Checks a `metaData` action. The context is the one that it leads to.
pub fn check(action: &Metadata, context: &TableContext, spot: &Spot, diagnostics: &mut DiagnosticSink) {
    if uuid::Uuid::try_parse(&action.id).is_err() {
        diagnostics.add(
            metadata::ODD_ID,
            spot.field("metaData.id"),
            format!("the id `{}` is not a GUID", action.id),
        );
    }
    if !action.format.provider.eq_ignore_ascii_case("parquet") {
        let message = format!("the format is `{}`", action.format.provider);
        diagnostics.add(metadata::BAD_FORMAT, spot.field("metaData.format.provider"), message);
    }
    for (key, value) in &action.configuration {
        if let Some(expected) = expected_instead(key, &value.to_ascii_lowercase()) {
            diagnostics.add(
                metadata::BAD_PROPERTY,
                at_property(spot, key),
                format!("{key} is `{value}`, not {expected}"),
            );
        }
    }
    match Schema::parse(&action.schema_string) {
        Ok(schema) => check_partition_columns(&action.partition_columns, &schema, spot, diagnostics),
        Err(cause) if cause.kind() == ProtocolErrorKind::TooDeep => {
            diagnostics.add(metadata::TOO_DEEP, at_schema(spot), "the schema nests too deeply to be checked");
        }
        Err(cause) if cause.kind() == ProtocolErrorKind::UnknownType && has_unknown_feature(context) => {
            let message = format!(
                "the schema and the data are not checked, as a feature may define this type: {cause}"
            );
            diagnostics.add(metadata::UNKNOWN_FEATURE, at_schema(spot), message);
        }
        Err(cause) => diagnostics.add(
            metadata::BAD_SCHEMA,
            at_schema(spot),
            format!("the schema is malformed: {cause}"),
        ),
    }
}

/// What a property should hold, if `value` will not do.
fn expected_instead(key: &str, value: &str) -> Option<&'static str> {
    let is_switch = features::ALL.iter().any(|feature| feature.property == Some(key))
        || [keys::CHECKPOINT_STATS_AS_JSON, keys::CHECKPOINT_STATS_AS_STRUCT, keys::ROW_TRACKING_SUSPENDED]
            .contains(&key);
    let at_least = |least: i64| value.parse::<i64>().is_ok_and(|number| number >= least);
    let (fits, expected) = match key {
        _ if is_switch => (matches!(value, "true" | "false"), "true or false"),
        keys::MAPPING_MODE => (matches!(value, "none" | "name" | "id"), "none, name or id"),
        keys::CHECKPOINT_POLICY => (matches!(value, "classic" | "v2"), "classic or v2"),
        keys::CHECKPOINT_INTERVAL => (at_least(1), "a positive whole number"),
        keys::INDEXED_COLUMNS => (at_least(-1), "a whole number from -1 up"),
        keys::MAPPING_MAX_ID | keys::ICT_ENABLEMENT_VERSION => (at_least(0), "a whole number from 0 up"),
        keys::ICT_ENABLEMENT_TIMESTAMP => (at_least(i64::MIN), "a whole number"),
        keys::PARQUET_FORMAT_VERSION => (value == "1.0.0" || value.starts_with("2."), "1.0.0 or 2.x.y"),
        // Spark also takes fractions and signs, so only text with no number at all is surely wrong.
        keys::TOMBSTONE_RETENTION => (
            time::parse_interval(value).is_some() || value.contains(|c: char| c.is_ascii_digit()),
            "an interval such as `interval 7 days`",
        ),
        _ => return None,
    };
    (!fits).then_some(expected)
}

fn check_partition_columns(names: &[String], schema: &Schema, spot: &Spot, diagnostics: &mut DiagnosticSink) {
    let mut seen = HashSet::default();
    for name in names {
        let is_repeat = !seen.insert(name.to_lowercase());
        let cause = match schema.field(name) {
            _ if is_repeat => "is listed twice".to_owned(),
            None => "is not in the schema".to_owned(),
            Some(field) if field.data_type.is_comparable() || field.data_type == DataType::Void => continue,
            Some(field) => format!("has the type {}", field.data_type),
        };
        let message = format!("partition column `{name}` {cause}");
        diagnostics.add(metadata::BAD_PARTITION_COLUMN, spot.field("metaData.partitionColumns"), message);
    }
}

fn has_unknown_feature(context: &TableContext) -> bool {
    let Some(action) = &context.protocol else { return false };
    action.features().iter().any(|name| protocol::is_unknown(name))
}
