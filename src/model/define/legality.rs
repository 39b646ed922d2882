//! What a whole definition must satisfy, whichever steps led to it.

use super::{illegal, leaf, needs_property, paths};
use crate::diagnostic::codes::spec as codes;
use crate::model::Definition;
use crate::protocol::features::MappingMode;
use crate::protocol::{DataType, keys, widening};
use crate::spec::{At, Mistake, Mistakes, Span};

pub fn check(definition: &Definition, span: Span, mistakes: &mut Mistakes) {
    for rule in [columns, reserved_names, clustering, stats_columns, iceberg, row_tracking] {
        mistakes.keep(rule(definition, span));
    }
}

fn columns(definition: &Definition, span: Span) -> Result<(), Mistake> {
    if definition.schema.fields.is_empty() {
        return Err(illegal(span, "a table needs at least one column"));
    }
    if definition.partition_by.len() == definition.width() {
        return Err(illegal(span, "every column is a partition column, so data files would have none")
            .help("add a column that is not one"));
    }
    for field in definition.schema.all_fields() {
        let null_key =
            |inner: &DataType| matches!(inner, DataType::Map { key, .. } if **key == DataType::Void);
        let required_void = field.data_type == DataType::Void && !field.nullable;
        if field.name.is_empty() || required_void || field.data_type.contains(&null_key) {
            let cause = if field.name.is_empty() {
                "a column's name is empty".to_owned()
            } else {
                format!("`{}` has a void that cannot be null", field.name)
            };
            return Err(illegal(span, cause));
        }
    }
    Ok(())
}

fn reserved_names(definition: &Definition, span: Span) -> Result<(), Mistake> {
    let of_the_feed = [keys::CHANGE_TYPE, keys::COMMIT_VERSION, keys::COMMIT_TIMESTAMP]
        .into_iter()
        .filter(|_| definition.enables(keys::ENABLE_CHANGE_FEED));
    let of_row_tracking = [keys::ROW_ID_COLUMN, keys::ROW_COMMIT_VERSION_COLUMN]
        .into_iter()
        .filter_map(|key| definition.properties.get(key));
    let taken = of_the_feed
        .chain(of_row_tracking.map(String::as_str))
        .find(|name| definition.schema.field(name).or(definition.stored.field(name)).is_some());
    taken.map_or(Ok(()), |name| {
        Err(illegal(
            span,
            format!("a column cannot be called `{name}`: a feature of this table reserves the name"),
        ))
    })
}

fn clustering(definition: &Definition, span: Span) -> Result<(), Mistake> {
    let Some(columns) = &definition.cluster_by else { return Ok(()) };
    if !definition.partition_by.is_empty() {
        return Err(Mistake::new(codes::FEATURE, span, "a table is partitioned or clustered, not both"));
    }
    for path in columns {
        let field = leaf(&definition.stored, path).ok_or_else(|| {
            illegal(span, "a clustering column would be gone").help("change `cluster_by` first")
        })?;
        if !field.data_type.is_comparable() || matches!(field.data_type, DataType::Boolean | DataType::Binary)
        {
            return Err(illegal(
                span,
                format!(
                    "a clustering column needs bounds in the statistics, which {} does not have",
                    field.data_type
                ),
            ));
        }
    }
    Ok(())
}

fn stats_columns(definition: &Definition, span: Span) -> Result<(), Mistake> {
    paths::split_list(definition.properties.get(keys::STATS_COLUMNS).map_or("", String::as_str))
        .iter()
        .try_for_each(|path| {
            let found =
                paths::stored_path(&definition.schema, &At { value: paths::joined(path), span }, false);
            found.map(drop).map_err(|mistake| Mistake {
                message: format!("{} in `{}`", mistake.message, keys::STATS_COLUMNS),
                ..mistake
            })
        })
}

fn iceberg(definition: &Definition, span: Span) -> Result<(), Mistake> {
    let (v1, v2) = (definition.enables(keys::ENABLE_ICEBERG_V1), definition.enables(keys::ENABLE_ICEBERG_V2));
    let excluded = |what: &str| {
        Err(Mistake::new(
            codes::FEATURE,
            span,
            format!("Iceberg compatibility V{} excludes {what}", if v2 { 2 } else { 1 }),
        ))
    };
    let has = |test: fn(&DataType) -> bool| definition.schema.contains(&test);
    match () {
        () if !v1 && !v2 => Ok(()),
        () if definition.mapping() == MappingMode::None => {
            Err(needs_property("Iceberg compatibility", keys::MAPPING_MODE, "name", span))
        }
        () if v1 && v2 => excluded("V1"),
        () if definition.enables(keys::ENABLE_DELETION_VECTORS) => excluded("deletion vectors"),
        () if v1
            && has(|inner| {
                matches!(inner, DataType::Array { .. } | DataType::Map { .. } | DataType::Void)
            }) =>
        {
            excluded("arrays, maps and void")
        }
        () if v2 && has(|inner| matches!(inner, DataType::Variant | DataType::Void)) => {
            excluded("variant and void")
        }
        () => Ok(()),
    }
}

/// Whether a schema records a widening that Iceberg does not have.
pub fn has_widening_beyond_iceberg(definition: &Definition) -> bool {
    let changes = definition
        .schema
        .all_fields()
        .into_iter()
        .filter_map(|field| field.metadata.get(keys::TYPE_CHANGES)?.as_array())
        .flatten();
    let mut types = changes.filter_map(|change| {
        DataType::from_json(&change["fromType"]).ok().zip(DataType::from_json(&change["toType"]).ok())
    });
    types.any(|(from, to)| !widening::iceberg_allows(&from, &to))
}

fn row_tracking(definition: &Definition, span: Span) -> Result<(), Mistake> {
    let name = |key| definition.properties.get(key);
    if name(keys::ROW_ID_COLUMN).is_some()
        && name(keys::ROW_ID_COLUMN) == name(keys::ROW_COMMIT_VERSION_COLUMN)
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
