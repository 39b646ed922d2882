//! Checks the partition values of a file action against the table's partition columns.

use crate::diagnostic::Location;
use crate::diagnostic::codes::{data, files, upkeep};
use crate::protocol::actions::PartitionValues;
use crate::protocol::{DataType, Field, Value, is_enabled, keys};
use crate::reader::SnapshotDefinition;
use crate::validate::diagnostics::{DiagnosticSink, Spot};
use crate::validate::stats::has_far_year;

/// Checks that each partition column has a value of its type, and that there are no other keys.
pub fn check_values(
    action: &str,
    values: &PartitionValues,
    table: &SnapshotDefinition,
    spot: &Spot,
    diagnostics: &mut DiagnosticSink,
) {
    let mut matched = 0;
    // A column that cannot be a partition column has been reported once, at the metadata.
    for field in table
        .partition_fields()
        .filter(|field| field.data_type.has_partition_text() || field.data_type.is_opaque())
    {
        let key = table.stored_name(field);
        let Some(text) = table.partition_text(field, values) else {
            let message =
                format!("the file's partitionValues has no entry for the partition column `{}`", field.name);
            diagnostics.add(files::PARTITION_KEYS, at_key(spot, action, key), message);
            continue;
        };
        matched += 1;
        if !values.contains_key(key) {
            let message =
                format!("the file's partitionValues spells the column `{key}` in another letter case");
            diagnostics.add(files::PARTITION_KEY_CASE, at_key(spot, action, key), message);
        }
        let is_time =
            matches!(field.data_type, DataType::Date | DataType::Timestamp | DataType::TimestampNtz);
        match table.partition_value(field, values) {
            Err(_) if is_time && text.is_some_and(has_far_year) => {}
            Err(cause) => {
                diagnostics.add(files::BAD_PARTITION_VALUE, at_key(spot, action, key), cause.to_string())
            }
            Ok(_) if field.data_type.is_opaque() && text.is_some_and(|text| !text.is_empty()) => {}
            Ok(value) if value.is_null() && !field.nullable => {
                let message = format!(
                    "the partition column `{}` is declared `not null`, but this file's value is null",
                    field.name
                );
                diagnostics.add(data::NULL_IN_NOT_NULL, at_key(spot, action, key), message);
            }
            Ok(_) => {}
        }
    }
    // A partition column that the schema lacks has been reported at the metadata too.
    let are_all_in_schema = table.partition_columns.len() == table.metadata.partition_columns.len();
    if matched < values.len() && are_all_in_schema {
        for key in values.keys() {
            if !table.partition_fields().any(|field| table.stored_name(field).eq_ignore_ascii_case(key)) {
                let message =
                    format!("the file's partitionValues has `{key}`, which is not a partition column");
                diagnostics.add(files::PARTITION_KEYS, at_key(spot, action, key), message);
            }
        }
    }
}

fn at_key(spot: &Spot, action: &str, key: &str) -> Location {
    spot.field(format!("{action}.partitionValues.{key}"))
}

/// Checks a checkpoint's `partitionValues_parsed`, given as JSON, against the same action's `values`.
pub fn check_parsed_values(
    values: &PartitionValues,
    parsed: Option<&str>,
    table: &SnapshotDefinition,
    spot: &Spot,
    diagnostics: &mut DiagnosticSink,
) {
    const FIELD: &str = "add.partitionValues_parsed";
    let Some(parsed) = parsed else {
        let is_required = is_enabled(&table.metadata.configuration, keys::CHECKPOINT_STATS_AS_STRUCT);
        if is_required && !table.partition_columns.is_empty() {
            diagnostics.add(
                upkeep::CHECKPOINT_COLUMNS,
                spot.field(FIELD),
                "the checkpoint lacks `partitionValues_parsed`, although delta.checkpoint.writeStatsAsStruct is true",
            );
        }
        return;
    };
    let parsed = values_from_json(parsed);
    // The text of a timestamp may be in a zone that nothing records.
    for field in table.partition_fields().filter(|field| field.data_type != DataType::Timestamp) {
        if let Ok(written) = table.partition_value(field, values)
            && let Some(typed) = typed_value(field, &parsed, table)
            && written.to_string() != typed.to_string()
        {
            let message = format!(
                "`{}` is {typed} in partitionValues_parsed, but {written} in partitionValues",
                field.name
            );
            diagnostics.add(upkeep::CHECKPOINT_COLUMNS, spot.field(FIELD), message);
        }
    }
}

/// A column's value among the typed ones. There, an interval is its count of months or microseconds.
fn typed_value(field: &Field, parsed: &PartitionValues, table: &SnapshotDefinition) -> Option<Value> {
    if let DataType::Interval(interval) = field.data_type
        && let Some(count) = table.partition_text(field, parsed).flatten()
    {
        return Some(interval.value(count.parse().ok()?));
    }
    table.partition_value(field, parsed).ok()
}

/// Turns an object of typed values into the text that `partitionValues` would have for them.
fn values_from_json(json: &str) -> PartitionValues {
    let object: serde_json::Map<_, _> = serde_json::from_str(json).unwrap_or_default();
    let mut values = PartitionValues::default();
    for (key, value) in object {
        let text = match value {
            serde_json::Value::String(text) => text,
            other => other.to_string(),
        };
        values.insert(key, Some(text));
    }
    values
}
