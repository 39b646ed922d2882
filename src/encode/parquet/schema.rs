//! Parquet schemas and writer settings, including the old forms that Arrow's writer no longer makes.
//! Each old form has the same levels and page bytes as one that it does make, so only the schema differs.

use std::sync::Arc;

use parquet::arrow::ArrowSchemaConverter;
use parquet::basic::{
    Compression as Codec, ConvertedType, Encoding, LogicalType, Repetition, Type as Physical,
};
use parquet::errors::Result;
use parquet::file::properties::{EnabledStatistics, WriterProperties, WriterVersion};
use parquet::schema::types::{SchemaDescriptor, Type, TypePtr};

use super::ParquetStyle;
use crate::spec::grammar::{Compression, DataPages, Decimals, Lists};

/// INT96 is encoded as fixed-length bytes of this size, which no other Delta type is.
pub const INT96_BYTES: i32 = 12;

/// Fixed, so that a new release of the `parquet` crate does not by itself change every digest.
const CREATED_BY: &str = "delta-dat version 1.0.0 (build 0)";

/// The schema to encode pages with, and the schema that the file declares.
pub fn descriptors(
    arrow: &arrow::datatypes::Schema,
    style: &ParquetStyle,
) -> Result<(SchemaDescriptor, SchemaDescriptor)> {
    let standard = ArrowSchemaConverter::new().schema_root("schema").convert(arrow)?;
    let restyled = |declares_int96| {
        let fields = standard
            .root_schema()
            .get_fields()
            .iter()
            .map(|field| restyle(field, field.name(), None, style, declares_int96));
        Ok::<_, parquet::errors::ParquetError>(SchemaDescriptor::new(Arc::new(
            Type::group_type_builder("schema").with_fields(fields.collect::<Result<_>>()?).build()?,
        )))
    };
    Ok((restyled(false)?, restyled(true)?))
}

fn restyle(
    node: &TypePtr,
    name: &str,
    repetition: Option<Repetition>,
    style: &ParquetStyle,
    declares_int96: bool,
) -> Result<TypePtr> {
    let info = node.get_basic_info();
    let (repetition, id) = (repetition.unwrap_or(info.repetition()), info.has_id().then(|| info.id()));
    let logical = info.logical_type_ref().cloned();
    if let &Type::PrimitiveType { physical_type, type_length, precision, scale, .. } = node.as_ref() {
        let (physical, length) = match &logical {
            Some(LogicalType::Decimal(_)) if style.decimals == Decimals::Fixed => {
                (Physical::FIXED_LEN_BYTE_ARRAY, decimal_bytes(precision as u32))
            }
            None if declares_int96 && type_length == INT96_BYTES => (Physical::INT96, -1),
            _ => (physical_type, type_length),
        };
        let leaf = Type::primitive_type_builder(name, physical)
            .with_repetition(repetition)
            .with_id(id)
            .with_logical_type(logical);
        return leaf.with_length(length).with_precision(precision).with_scale(scale).build().map(Arc::new);
    }
    let same = |child: &TypePtr| restyle(child, child.name(), None, style, declares_int96);
    let repeated = |name, fields| {
        Type::group_type_builder(name).with_repetition(Repetition::REPEATED).with_fields(fields)
    };
    let inner = node
        .get_fields()
        .first()
        .filter(|inner| inner.is_group())
        .map(|inner| inner.get_fields())
        .unwrap_or_default();
    let fields = match (&logical, style.lists, inner) {
        (Some(LogicalType::List), Lists::Legacy, [element]) if !can_be_repeated(element) => {
            vec![Arc::new(
                repeated("bag", vec![restyle(element, "array", None, style, declares_int96)?]).build()?,
            )]
        }
        (Some(LogicalType::List), Lists::Legacy, [element]) => {
            vec![restyle(element, "array", Some(Repetition::REPEATED), style, declares_int96)?]
        }
        (Some(LogicalType::Map), Lists::Legacy, [key, value]) => {
            vec![Arc::new(
                repeated("map", vec![same(key)?, same(value)?])
                    .with_converted_type(ConvertedType::MAP_KEY_VALUE)
                    .build()?,
            )]
        }
        _ => node.get_fields().iter().map(same).collect::<Result<_>>()?,
    };
    Type::group_type_builder(name)
        .with_repetition(repetition)
        .with_id(id)
        .with_logical_type(logical)
        .with_fields(fields)
        .build()
        .map(Arc::new)
}

/// The fewest bytes that hold every decimal of a precision, with its sign.
fn decimal_bytes(precision: u32) -> i32 {
    (10_u128.pow(precision).ilog2() + 2).div_ceil(8) as i32
}

pub fn properties(
    descriptor: &SchemaDescriptor,
    style: &ParquetStyle,
    plain_leaves: &[usize],
) -> WriterProperties {
    let codec = match style.compression {
        Compression::Snappy => Codec::SNAPPY,
        Compression::None => Codec::UNCOMPRESSED,
        Compression::Gzip => Codec::GZIP(Default::default()),
        Compression::Zstd => Codec::ZSTD(Default::default()),
        Compression::Lz4 => Codec::LZ4,
        Compression::Lz4Raw => Codec::LZ4_RAW,
    };
    let mut builder = WriterProperties::builder()
        .set_created_by(CREATED_BY.to_owned())
        .set_compression(codec)
        .set_writer_version(if style.data_pages == DataPages::V2 {
            WriterVersion::PARQUET_2_0
        } else {
            WriterVersion::PARQUET_1_0
        })
        .set_dictionary_enabled(!style.no_dictionary)
        .set_statistics_enabled(if style.statistics {
            EnabledStatistics::Page
        } else {
            EnabledStatistics::None
        })
        .set_offset_index_disabled(!style.statistics);
    if let Some(rows) = style.page_rows {
        builder = builder
            .set_data_page_row_count_limit(rows as usize)
            .set_write_batch_size((rows as usize).min(1024));
    }
    for leaf in plain_leaves {
        builder = builder.set_column_dictionary_enabled(descriptor.column(*leaf).path().clone(), false);
    }
    for column in descriptor.columns().iter().filter(|column| column.physical_type() == Physical::INT96) {
        builder = builder
            .set_column_dictionary_enabled(column.path().clone(), false)
            .set_column_encoding(column.path().clone(), Encoding::PLAIN)
            .set_column_statistics_enabled(column.path().clone(), EnabledStatistics::None);
    }
    builder.build()
}

/// Whether a list's element can itself be the repeated field. Parquet libraries differ on one that is a list or
/// a map, and Iceberg looks for an element's id one level down.
fn can_be_repeated(element: &Type) -> bool {
    let info = element.get_basic_info();
    !(element.is_optional()
        || info.has_id()
        || matches!(info.converted_type(), ConvertedType::LIST | ConvertedType::MAP))
}

#[cfg(test)]
mod tests {
    #[test]
    fn decimals_take_the_bytes_that_parquet_specifies() {
        assert_eq!([1, 2, 3, 9, 10, 18, 19, 28, 38].map(super::decimal_bytes), [1, 1, 2, 4, 5, 8, 9, 12, 16]);
    }
}
