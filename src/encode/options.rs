//! Checks a commit's `write` options against the table that they are used on.
//!
//! The validator has its own rules for what a table's features allow. They are kept apart from these on
//! purpose: a rule that both shared could be wrong without the validator ever noticing it in a built table.

use super::parquet::shredded_type;
use crate::diagnostic::codes::spec as codes;
use crate::model::define::{needs_property, positions};
use crate::model::{Change, Definition};
use crate::protocol::features::MappingMode;
use crate::protocol::{DataType, keys};
use crate::spec::grammar::{ColumnNames, FieldIds, StatsDetail, Timestamps, Write};
use crate::spec::{Mistake, Span};

const LONGEST_PREFIX: usize = 100;

/// Refuses the options that a correct writer could not use for this commit, whose operation is at `span`.
pub fn check(change: &Change, span: Span) -> Result<(), Mistake> {
    let (write, definition) = (&change.write, &change.definition);
    check_prefixes(write)?;
    if write.commit_info == Some(false) && definition.enables(keys::ENABLE_IN_COMMIT_TIMESTAMPS) {
        return Err(unfit(span, "in-commit timestamps are kept in `commitInfo`, so it cannot be left out"));
    }
    // The other options are about data files, so they do no harm in a commit that adds none.
    if change.effect.added.is_empty() {
        return Ok(());
    }
    check_shredding(write, definition)?;
    check_data_file_options(write, definition, span)
}

fn unfit(span: Span, message: &str) -> Mistake {
    Mistake::new(codes::FEATURE, span, message)
}

fn check_prefixes(write: &Write) -> Result<(), Mistake> {
    if let Some(prefix) = &write.vector_prefix
        && (prefix.len() > LONGEST_PREFIX || !prefix.chars().all(|c| c.is_ascii_alphanumeric()))
    {
        let message = format!("a vector's prefix is up to {LONGEST_PREFIX} ASCII letters and digits");
        return Err(Mistake::new(codes::BAD_NAME, prefix.span, message));
    }
    if let Some(prefix) = &write.file_prefix
        && (prefix.len() > LONGEST_PREFIX || prefix.contains(['/', '\0']))
    {
        let message = format!("a file's prefix is up to {LONGEST_PREFIX} bytes, with no `/`");
        return Err(Mistake::new(codes::BAD_NAME, prefix.span, message));
    }
    Ok(())
}

fn check_shredding(write: &Write, definition: &Definition) -> Result<(), Mistake> {
    for (name, typed) in write.shred.iter() {
        if !definition.enables(keys::ENABLE_VARIANT_SHREDDING) {
            return Err(needs_property("`shred`", keys::ENABLE_VARIANT_SHREDDING, "true", name.span));
        }
        let fields = definition.schema.fields_along(&positions(&definition.schema, name)?);
        if fields.last().is_none_or(|field| field.data_type != DataType::Variant) {
            return Err(unfit(name.span, "only a variant can be shredded"));
        }
        if shredded_type(&typed.data_type).is_none() {
            return Err(unfit(typed.span, "a variant's typed part cannot hold a map, a variant or void"));
        }
    }
    Ok(())
}

fn check_data_file_options(write: &Write, definition: &Definition, span: Span) -> Result<(), Mistake> {
    let maps_by_id = definition.mapping() == MappingMode::Id;
    if write.column_names == ColumnNames::Display && !maps_by_id {
        return Err(needs_property("`column_names`", keys::MAPPING_MODE, "id", span));
    }
    if write.field_ids != FieldIds::Mapped && maps_by_id {
        return Err(needs_property("`field_ids`", keys::MAPPING_MODE, "name", span));
    }
    if write.stats == StatsDetail::None && definition.is_for_iceberg() {
        return Err(unfit(span, "Iceberg compatibility needs `numRecords`, so `stats` cannot be `none`"));
    }
    let is_clustered = definition.cluster_by.as_ref().is_some_and(|columns| !columns.is_empty());
    if write.stats != StatsDetail::Full && is_clustered {
        return Err(unfit(span, "clustering needs `stats: full`"));
    }
    if write.timestamps == Timestamps::Int96 && definition.enables(keys::ENABLE_ICEBERG_V2) {
        return Err(unfit(span, "Iceberg compatibility V2 excludes `timestamps: int96`"));
    }
    Ok(())
}
