//! `write` options against the table that they are used on.

use super::parquet::{ParquetStyle, shredded_type};
use crate::diagnostic::codes::spec as codes;
use crate::model::define::{needs_property, positions};
use crate::model::{Change, Definition};
use crate::protocol::features::MappingMode;
use crate::protocol::{DataType, keys};
use crate::spec::grammar::{
    ColumnNames, ColumnOrder, Compression, DataPages, FieldIds, StatsDetail, Timestamps, Write,
};
use crate::spec::{Mistake, Span};

const LONGEST_PREFIX: usize = 100;

/// The options that a correct writer could not use for this commit.
pub fn check(change: &Change, span: Span) -> Result<(), Mistake> {
    let (write, definition) = (&change.write, &change.definition);
    let unfit = |span, message: &str| Err(Mistake::new(codes::FEATURE, span, message));
    if let Some(prefix) = write
        .vector_prefix
        .as_ref()
        .filter(|prefix| prefix.len() > LONGEST_PREFIX || !prefix.chars().all(|c| c.is_ascii_alphanumeric()))
    {
        return Err(Mistake::new(
            codes::BAD_NAME,
            prefix.span,
            format!("a vector's prefix is up to {LONGEST_PREFIX} ASCII letters and digits"),
        ));
    }
    if let Some(prefix) = write
        .file_prefix
        .as_ref()
        .filter(|prefix| prefix.len() > LONGEST_PREFIX || prefix.contains(['/', '\0']))
    {
        return Err(Mistake::new(
            codes::BAD_NAME,
            prefix.span,
            format!("a file's prefix is up to {LONGEST_PREFIX} bytes, with no `/`"),
        ));
    }
    if write.commit_info == Some(false) && definition.enables(keys::ENABLE_IN_COMMIT_TIMESTAMPS) {
        return unfit(span, "in-commit timestamps are kept in `commitInfo`, so it cannot be left out");
    }
    if change.effect.added.is_empty() {
        return Ok(());
    }
    for (name, typed) in write.shred.iter() {
        if !definition.enables(keys::ENABLE_VARIANT_SHREDDING) {
            return Err(needs_property("`shred`", keys::ENABLE_VARIANT_SHREDDING, "true", name.span));
        }
        let fields = definition.schema.fields_along(&positions(&definition.schema, name)?);
        if fields.last().is_none_or(|field| field.data_type != DataType::Variant) {
            return unfit(name.span, "only a variant can be shredded");
        }
        if shredded_type(&typed.data_type).is_none() {
            return unfit(typed.span, "a variant's typed part cannot hold a map, a variant or void");
        }
    }
    let is_clustered = definition.cluster_by.as_ref().is_some_and(|columns| !columns.is_empty());
    match () {
        () if write.column_names == ColumnNames::Display && definition.mapping() != MappingMode::Id => {
            Err(needs_property("`column_names`", keys::MAPPING_MODE, "id", span))
        }
        () if write.field_ids != FieldIds::Mapped && definition.mapping() == MappingMode::Id => {
            Err(needs_property("`field_ids`", keys::MAPPING_MODE, "name", span))
        }
        () if write.stats == StatsDetail::None && definition.is_for_iceberg() => {
            unfit(span, "Iceberg compatibility needs `numRecords`, so `stats` cannot be `none`")
        }
        () if write.stats != StatsDetail::Full && is_clustered => {
            unfit(span, "clustering needs `stats: full`")
        }
        () if write.timestamps == Timestamps::Int96 && definition.enables(keys::ENABLE_ICEBERG_V2) => {
            unfit(span, "Iceberg compatibility V2 excludes `timestamps: int96`")
        }
        () => Ok(()),
    }
}

/// How checkpoints are encoded: the options that any Parquet file of the table follows.
pub fn log_style(write: &Write, definition: &Definition) -> ParquetStyle {
    let property = |key| definition.properties.get(key).map(|value| value.to_ascii_lowercase());
    let asked_codec = match property(keys::COMPRESSION_CODEC).as_deref() {
        Some("uncompressed" | "none") => Compression::None,
        Some("gzip") => Compression::Gzip,
        Some("zstd") => Compression::Zstd,
        Some("lz4") => Compression::Lz4,
        Some("lz4_raw") => Compression::Lz4Raw,
        _ => Compression::Snappy,
    };
    let asks_for_v2 = property(keys::PARQUET_FORMAT_VERSION).is_some_and(|version| version.starts_with('2'));
    ParquetStyle {
        compression: write.compression.unwrap_or(asked_codec),
        data_pages: write.data_pages.unwrap_or(if asks_for_v2 { DataPages::V2 } else { DataPages::V1 }),
        row_group_rows: write.row_group_rows.map(u32::from),
        timestamps: if write.timestamps == Timestamps::Int96 {
            Timestamps::Int96
        } else {
            Timestamps::Micros
        },
        statistics: write.parquet_stats.unwrap_or(true),
        ..ParquetStyle::default()
    }
}

pub fn data_style(write: &Write, definition: &Definition) -> ParquetStyle {
    let shift = match write.field_ids {
        FieldIds::Mapped => Some(0),
        FieldIds::Shifted => Some(1),
        FieldIds::None => None,
    };
    ParquetStyle {
        as_data_file: true,
        reversed: write.column_order == ColumnOrder::Reversed,
        timestamps: write.timestamps,
        lists: write.lists,
        decimals: write.decimals,
        field_ids: shift.filter(|_| definition.mapping() != MappingMode::None),
        variant_annotation: write.variant_annotation,
        page_rows: write.page_rows.map(u32::from),
        no_dictionary: write.dictionary == Some(false),
        ..log_style(write, definition)
    }
}
