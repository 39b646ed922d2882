//! The fields of `metaData`: id, format, properties and partition columns.

use foldhash::HashSet;

use super::{at_property, at_schema, protocol};
use crate::diagnostic::codes::metadata;
use crate::protocol::actions::Metadata;
use crate::protocol::{DataType, ProtocolErrorKind, Schema, keys, properties};
use crate::validate::context::TableContext;
use crate::validate::diagnostics::{DiagnosticSink, Spot};

/// The properties for which the protocol says which values there may be.
const WITH_STATED_VALUES: [&str; 6] = [
    keys::MAPPING_MODE,
    keys::MAPPING_MAX_ID,
    keys::ICT_ENABLEMENT_VERSION,
    keys::ICT_ENABLEMENT_TIMESTAMP,
    keys::PARQUET_FORMAT_VERSION,
    keys::PROTECTED_BEFORE,
];

/// Checks a `metaData` action. The context is the one that it leads to.
pub fn check(action: &Metadata, context: &TableContext, spot: &Spot, diagnostics: &mut DiagnosticSink) {
    if uuid::Uuid::try_parse(&action.id).is_err() {
        diagnostics.add(
            metadata::ODD_ID,
            spot.field("metaData.id"),
            format!("the table's id `{}` is not a GUID", action.id),
        );
    }
    if !action.format.provider.eq_ignore_ascii_case("parquet") {
        let message =
            format!("the table's format is `{}`, and dat reads only Parquet", action.format.provider);
        diagnostics.add(metadata::BAD_FORMAT, spot.field("metaData.format.provider"), message);
    }
    for (key, value) in &action.configuration {
        if let Err(error) = properties::check_value(key, value) {
            let message = format!("{key} is `{value}`, not {}", error.expected);
            let at = at_property(spot, key);
            if WITH_STATED_VALUES.contains(&key.as_str()) {
                diagnostics.add(metadata::BAD_PROPERTY, at, message);
            } else {
                let doubt = "Spark refuses the value, but the protocol does not";
                diagnostics.add_unproven(metadata::BAD_PROPERTY, at, message, doubt);
            }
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

fn check_partition_columns(names: &[String], schema: &Schema, spot: &Spot, diagnostics: &mut DiagnosticSink) {
    let mut seen = HashSet::default();
    for name in names {
        let is_repeat = !seen.insert(name.to_lowercase());
        let cause = match schema.field(name) {
            _ if is_repeat => "is listed twice".to_owned(),
            None => "is not in the schema".to_owned(),
            Some(field)
                if field.data_type.has_partition_text()
                    || field.data_type == DataType::Void
                    || field.data_type.is_opaque() =>
            {
                continue;
            }
            Some(field) => {
                format!("has the type {}, which a table cannot be partitioned by", field.data_type)
            }
        };
        let message = format!("partition column `{name}` {cause}");
        diagnostics.add(metadata::BAD_PARTITION_COLUMN, spot.field("metaData.partitionColumns"), message);
    }
}

fn has_unknown_feature(context: &TableContext) -> bool {
    let Some(action) = &context.protocol else { return false };
    action.features().iter().any(|name| protocol::is_unknown(name))
}
