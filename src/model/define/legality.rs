//! What a whole definition and its protocol must satisfy, whichever steps led to them.
//!
//! `validate` has rules much like these. Do not merge the two: it checks the tables that are built from here,
//! and could not catch a wrong rule that it shared.

use serde_json::Value as Json;

use super::{illegal_schema, leaf, needs_property, paths};
use crate::diagnostic::codes::spec as codes;
use crate::model::Definition;
use crate::protocol::features::{self, MappingMode, Protocol};
use crate::protocol::{DataType, Schema, keys, widening};
use crate::spec::{At, Mistake, Mistakes, Span};

const PARTITIONED_AND_CLUSTERED: &str = "a table is partitioned or clustered, not both";

/// Notes the first mistake of each sort that a definition has.
pub fn check(definition: &Definition, span: Span, mistakes: &mut Mistakes) {
    mistakes.keep(check_columns(definition, span));
    mistakes.keep(check_reserved_names(definition, span));
    mistakes.keep(check_clustering(definition, span));
    mistakes.keep(check_stats_columns(definition, span));
    mistakes.keep(check_iceberg(definition, span));
    mistakes.keep(check_row_tracking(definition, span));
}

/// A new table needs a column for its data files. One that loses its last can still be read, but takes no rows.
pub fn check_has_data_column(definition: &Definition, span: Span) -> Result<(), Mistake> {
    if definition.width() > 0 && definition.partition_by.len() == definition.width() {
        let message = "every column is a partition column, so data files would have none";
        return Err(illegal_schema(span, message).help("add a column that is not one"));
    }
    Ok(())
}

fn check_columns(definition: &Definition, span: Span) -> Result<(), Mistake> {
    if definition.schema.fields.is_empty() {
        return Err(illegal_schema(span, "a table needs at least one column"));
    }
    for field in definition.schema.all_fields() {
        if field.name.is_empty() {
            return Err(illegal_schema(span, "a column's name is empty"));
        }
        let is_required_void = field.data_type == DataType::Void && !field.nullable;
        if is_required_void || field.data_type.contains(&is_map_with_void_key) {
            return Err(illegal_schema(span, format!("`{}` has a void that cannot be null", field.name)));
        }
    }
    Ok(())
}

fn is_map_with_void_key(data_type: &DataType) -> bool {
    matches!(data_type, DataType::Map { key, .. } if **key == DataType::Void)
}

fn check_reserved_names(definition: &Definition, span: Span) -> Result<(), Mistake> {
    let mut reserved = Vec::new();
    if definition.enables(keys::ENABLE_CHANGE_FEED) {
        reserved.extend([keys::CHANGE_TYPE, keys::COMMIT_VERSION, keys::COMMIT_TIMESTAMP]);
    }
    for key in [keys::ROW_ID_COLUMN, keys::ROW_COMMIT_VERSION_COLUMN] {
        if let Some(name) = definition.properties.get(key) {
            reserved.push(name.as_str());
        }
    }
    for name in reserved {
        if definition.schema.field(name).is_some() || definition.stored.field(name).is_some() {
            let message =
                format!("a column cannot be called `{name}`: a feature of this table reserves the name");
            return Err(illegal_schema(span, message));
        }
    }
    Ok(())
}

fn check_clustering(definition: &Definition, span: Span) -> Result<(), Mistake> {
    let Some(paths) = &definition.cluster_by else { return Ok(()) };
    if !definition.partition_by.is_empty() {
        return Err(Mistake::new(codes::FEATURE, span, PARTITIONED_AND_CLUSTERED));
    }
    for path in paths {
        let Some(field) = leaf(&definition.stored, path) else {
            return Err(
                illegal_schema(span, "a clustering column would be gone").help("change `cluster_by` first")
            );
        };
        let data_type = &field.data_type;
        if !data_type.is_comparable() || matches!(data_type, DataType::Boolean | DataType::Binary) {
            let message = format!(
                "a clustering column needs bounds in the statistics, which {data_type} does not have"
            );
            return Err(illegal_schema(span, message));
        }
    }
    Ok(())
}

fn check_stats_columns(definition: &Definition, span: Span) -> Result<(), Mistake> {
    let Some(listed) = definition.properties.get(keys::STATS_COLUMNS) else { return Ok(()) };
    for steps in paths::split_list(listed) {
        let path = At { value: paths::joined(&steps), span };
        if let Err(mistake) = paths::positions(&definition.schema, &path) {
            let message = format!("{} in `{}`", mistake.message, keys::STATS_COLUMNS);
            return Err(Mistake { message, ..mistake });
        }
    }
    Ok(())
}

fn check_iceberg(definition: &Definition, span: Span) -> Result<(), Mistake> {
    if !definition.is_for_iceberg() {
        return Ok(());
    }
    if definition.mapping() == MappingMode::None {
        return Err(needs_property("Iceberg compatibility", keys::MAPPING_MODE, "name", span));
    }
    let is_v1 = definition.enables(keys::ENABLE_ICEBERG_V1);
    let is_v2 = definition.enables(keys::ENABLE_ICEBERG_V2);
    let excluded = if is_v1 && is_v2 {
        "V1"
    } else if definition.enables(keys::ENABLE_DELETION_VECTORS) {
        "deletion vectors"
    } else if is_v1 && definition.schema.contains(&is_beyond_iceberg_v1) {
        "arrays, maps, intervals and void"
    } else if is_v2 && definition.schema.contains(&is_beyond_iceberg_v2) {
        "variant, intervals, user-defined types and void"
    } else {
        return Ok(());
    };
    let version = if is_v2 { "V2" } else { "V1" };
    Err(Mistake::new(codes::FEATURE, span, format!("Iceberg compatibility {version} excludes {excluded}")))
}

fn is_beyond_iceberg_v1(data_type: &DataType) -> bool {
    matches!(
        data_type,
        DataType::Array { .. } | DataType::Map { .. } | DataType::Interval(_) | DataType::Void
    )
}

fn is_beyond_iceberg_v2(data_type: &DataType) -> bool {
    matches!(data_type, DataType::Variant | DataType::Interval(_) | DataType::UserDefined(_) | DataType::Void)
}

fn check_row_tracking(definition: &Definition, span: Span) -> Result<(), Mistake> {
    let row_id_column = definition.properties.get(keys::ROW_ID_COLUMN);
    if row_id_column.is_some() && row_id_column == definition.properties.get(keys::ROW_COMMIT_VERSION_COLUMN)
    {
        return Err(Mistake::new(
            codes::BAD_PROPERTY,
            span,
            "row tracking's two hidden columns have one name",
        ));
    }
    if definition.enables(keys::ENABLE_ROW_TRACKING) && definition.enables(keys::ROW_TRACKING_SUSPENDED) {
        return Err(Mistake::new(codes::FEATURE, span, "row tracking cannot be both enabled and suspended"));
    }
    Ok(())
}

/// Checks that no feature of a protocol rules out something in the definition.
pub fn check_protocol(protocol: &Protocol, definition: &Definition, span: Span) -> Result<(), Mistake> {
    let supports_iceberg =
        protocol.supports(&features::ICEBERG_V1) || protocol.supports(&features::ICEBERG_V2);
    // A table that has clustering columns and partition columns has been reported by `check_clustering`.
    let is_only_partitioned = definition.cluster_by.is_none() && !definition.partition_by.is_empty();
    let message = if definition.enables(keys::ENABLE_ICEBERG_V1)
        && protocol.supports(&features::DELETION_VECTORS)
    {
        "Iceberg compatibility V1 excludes the feature `deletionVectors`"
    } else if supports_iceberg && has_widening_beyond_iceberg(&definition.schema) {
        "Iceberg compatibility allows only widening among integers, float to double, and a decimal's precision"
    } else if protocol.supports(&features::CLUSTERING) && is_only_partitioned {
        PARTITIONED_AND_CLUSTERED
    } else if protocol.supports(&features::CATALOG_MANAGED)
        && !definition.enables(keys::ENABLE_IN_COMMIT_TIMESTAMPS)
    {
        "`catalogManaged` needs in-commit timestamps enabled"
    } else {
        return Ok(());
    };
    Err(Mistake::new(codes::FEATURE, span, message))
}

/// Whether a schema records a widening that Iceberg does not have.
fn has_widening_beyond_iceberg(schema: &Schema) -> bool {
    for field in schema.all_fields() {
        let Some(Json::Array(type_changes)) = field.metadata.get(keys::TYPE_CHANGES) else { continue };
        for type_change in type_changes {
            if let Ok(from) = DataType::from_json(&type_change["fromType"])
                && let Ok(to) = DataType::from_json(&type_change["toType"])
                && !widening::iceberg_allows(&from, &to)
            {
                return true;
            }
        }
    }
    false
}
