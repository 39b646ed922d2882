//! Which columns a Parquet file has, under which names and types, and the model's arrays in that form.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use arrow::array::{
    Array, ArrayRef, AsArray, FixedSizeBinaryArray, ListArray, StructArray, TimestampMillisecondArray,
};
use arrow::datatypes::{
    DataType as Arrow, Field as ArrowField, FieldRef, Schema as ArrowSchema, TimeUnit,
    TimestampMicrosecondType,
};

use parquet::arrow::PARQUET_FIELD_ID_META_KEY;
use parquet::arrow::arrow_writer::ArrowRowGroupWriterFactory;
use parquet::file::properties::WriterPropertiesPtr;
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::types::SchemaDescriptor;
use parquet::variant::VariantType;

use super::{schema, shred};
use crate::diagnostic::codes::spec as codes;
use crate::error::Error;
use crate::model::BuildError;
use crate::protocol::time::MICROS_PER_DAY;
use crate::protocol::{DataType, Field, Schema, Value, arrays, keys};
use crate::spec::grammar::{Compression, DataPages, Decimals, Lists, Timestamps};
use crate::spec::{Mistake, Span};

const JULIAN_DAY_OF_1970: i64 = 2_440_588;

/// The default is the layout of expected files.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ParquetStyle {
    /// Void is left out and a variant's `value` comes first, as in a table's data files.
    pub as_data_file: bool,
    pub reversed: bool,
    pub timestamps: Timestamps,
    pub lists: Lists,
    pub decimals: Decimals,
    /// Whether fields have their column mapping ids, and what is added to each.
    pub field_ids: Option<i64>,
    pub variant_annotation: bool,
    pub compression: Compression,
    pub data_pages: DataPages,
    pub row_group_rows: Option<u32>,
    pub page_rows: Option<u32>,
    pub no_dictionary: bool,
    pub statistics: bool,
}

/// In a variant field's metadata: the type of its typed part, which has a shredded form.
pub const SHRED_AS: &str = "dat.shredAs";

/// A column to write: where it is among the rows' columns, and the field that names it in the file.
pub struct Column {
    pub source: usize,
    pub field: Field,
}

pub struct ParquetLayout {
    pub style: ParquetStyle,
    /// For each column of the file, its place among the rows' columns.
    pub sources: Vec<usize>,
    /// For each column of the file, its Parquet leaves.
    pub(super) leaves: Vec<Range<usize>>,
    pub(super) fields: Vec<FieldRef>,
    conversions: Vec<Conversion>,
    pub(super) descriptor: SchemaDescriptor,
    pub(super) properties: WriterPropertiesPtr,
    encoded_as: SchemaDescriptor,
    pub(super) factory: Arc<ArrowRowGroupWriterFactory>,
    /// The commit to blame for a value that the layout cannot hold.
    span: Span,
}

impl std::fmt::Debug for ParquetLayout {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.fields.fmt(f)
    }
}

#[derive(Debug, PartialEq)]
enum Conversion {
    None,
    Millis,
    Int96,
    /// The children to keep, in the file's order.
    Struct(Vec<(usize, Conversion)>),
    List(Box<Conversion>),
    Map(Box<[Conversion; 2]>),
    /// The typed part's type, and the whole struct's.
    Shred(Box<[DataType; 2]>),
}

impl ParquetLayout {
    /// Every column of a schema, in its order.
    pub fn of_schema(schema: &Schema, style: ParquetStyle, span: Span) -> Result<Self, BuildError> {
        Self::new(
            schema
                .fields
                .iter()
                .cloned()
                .enumerate()
                .map(|(source, field)| Column { source, field })
                .collect(),
            style,
            span,
        )
    }

    pub fn new(mut columns: Vec<Column>, style: ParquetStyle, span: Span) -> Result<Self, BuildError> {
        columns.retain(|column| style.keeps(&column.field));
        if style.reversed {
            columns.reverse();
        }
        let (fields, conversions): (Vec<_>, Vec<_>) =
            columns.iter().map(|column| style.field(&column.field)).unzip();
        let fields: Vec<FieldRef> = fields.into_iter().map(Arc::new).collect();

        let unexpected = |error| Error(format!("cannot make a Parquet schema: {error}"));
        let (encoded_as, descriptor) =
            schema::descriptors(&ArrowSchema::new(fields.clone()), &style).map_err(unexpected)?;
        let properties = Arc::new(schema::properties(&descriptor, &style, &[]));
        let factory = factory(&encoded_as, &fields, properties.clone()).map_err(unexpected)?;
        let mut leaves = vec![0..0; fields.len()];
        for leaf in (0..descriptor.num_columns()).rev() {
            let range = &mut leaves[descriptor.get_column_root_idx(leaf)];
            *range = leaf..range.end.max(leaf + 1);
        }
        let sources = columns.iter().map(|column| column.source).collect();

        Ok(Self {
            style,
            sources,
            leaves,
            fields,
            conversions,
            descriptor,
            properties,
            encoded_as,
            factory,
            span,
        })
    }

    /// Makes column writers that use no dictionary for these leaves.
    pub(super) fn factory_with_plain(
        &self,
        leaves: &[usize],
    ) -> parquet::errors::Result<Arc<ArrowRowGroupWriterFactory>> {
        if leaves.is_empty() {
            return Ok(self.factory.clone());
        }
        factory(
            &self.encoded_as,
            &self.fields,
            Arc::new(schema::properties(&self.descriptor, &self.style, leaves)),
        )
    }

    /// Whether the pages of this file's columns are also right for an expected file.
    pub fn is_reusable(&self) -> bool {
        fn is_plain(conversion: &Conversion) -> bool {
            match conversion {
                Conversion::None => true,
                Conversion::Struct(children) => children
                    .iter()
                    .enumerate()
                    .all(|(position, (source, child))| position == *source && is_plain(child)),
                Conversion::List(element) => is_plain(element),
                Conversion::Map(pair) => pair.iter().all(is_plain),
                _ => false,
            }
        }
        let ParquetStyle { decimals, compression, data_pages, row_group_rows, .. } = self.style;
        (decimals, compression, data_pages, row_group_rows) == Default::default()
            && self.conversions.iter().all(is_plain)
    }

    pub(super) fn convert(&self, column: usize, arrays: &[ArrayRef]) -> Result<ArrayRef, BuildError> {
        convert(
            &arrays[self.sources[column]],
            &self.conversions[column],
            self.fields[column].data_type(),
            self.span,
        )
    }
}

fn factory(
    schema: &SchemaDescriptor,
    fields: &[FieldRef],
    properties: WriterPropertiesPtr,
) -> parquet::errors::Result<Arc<ArrowRowGroupWriterFactory>> {
    let settings = SerializedFileWriter::new(std::io::sink(), schema.root_schema_ptr(), properties)?;
    Ok(Arc::new(ArrowRowGroupWriterFactory::new(&settings, Arc::new(ArrowSchema::new(fields)))))
}

impl ParquetStyle {
    fn keeps(&self, field: &Field) -> bool {
        !self.as_data_file || field.data_type != DataType::Void
    }

    fn field(&self, field: &Field) -> (ArrowField, Conversion) {
        self.part(
            &field.name,
            &field.data_type,
            field.nullable,
            field.mapping_id(),
            (field, field.physical_name()),
        )
    }

    /// `within` is the nearest struct field and the path from it, by which Iceberg's nested ids are kept.
    fn part(
        &self,
        name: &str,
        data_type: &DataType,
        nullable: bool,
        id: Option<i64>,
        within: (&Field, &str),
    ) -> (ArrowField, Conversion) {
        let inner = |step: &str, arrow_name: &str, data_type: &DataType, nullable: bool| {
            let path = format!("{}.{step}", within.1);
            let id = within.0.metadata.get(keys::MAPPING_NESTED_IDS).and_then(|ids| ids.get(&path)?.as_i64());
            self.part(
                if self.lists == Lists::Arrow { arrow_name } else { step },
                data_type,
                nullable,
                id,
                (within.0, &path),
            )
        };
        let typed = within.0.metadata.get(SHRED_AS).and_then(|typed| DataType::from_json(typed).ok());
        let shredding =
            typed.and_then(|typed| shred::shredded_type(&typed).map(|shredded| [typed, shredded]));
        let (arrow, conversion) = match (data_type, self.timestamps) {
            (DataType::Variant, _) if let Some(types) = shredding => {
                (types[1].to_arrow(), Conversion::Shred(types.into()))
            }
            (DataType::Timestamp, Timestamps::Int96) => {
                (Arrow::FixedSizeBinary(schema::INT96_BYTES), Conversion::Int96)
            }
            (DataType::Timestamp, Timestamps::Millis) => {
                (Arrow::Timestamp(TimeUnit::Millisecond, Some("UTC".into())), Conversion::Millis)
            }
            (DataType::Variant, _) if self.as_data_file && !self.reversed => {
                let fields =
                    ["value", "metadata"].map(|name| Arc::new(ArrowField::new(name, Arrow::Binary, false)));
                (
                    Arrow::Struct(fields.into()),
                    Conversion::Struct(vec![(1, Conversion::None), (0, Conversion::None)]),
                )
            }
            (DataType::Array { element, contains_null }, _) => {
                let (field, conversion) = inner("element", "item", element, *contains_null);
                (Arrow::List(field.into()), Conversion::List(conversion.into()))
            }
            (DataType::Map { key, value, value_contains_null }, _) => {
                let ((key, of_key), (value, of_value)) =
                    (inner("key", "keys", key, false), inner("value", "values", value, *value_contains_null));
                let entry = ArrowField::new(
                    if self.lists == Lists::Arrow { "entries" } else { "key_value" },
                    Arrow::Struct(vec![key, value].into()),
                    false,
                );
                (Arrow::Map(entry.into(), false), Conversion::Map([of_key, of_value].into()))
            }
            (DataType::Struct(schema), _) => {
                let mut kept: Vec<_> =
                    schema.fields.iter().enumerate().filter(|(_, field)| self.keeps(field)).collect();
                if self.reversed {
                    kept.reverse();
                }
                let child = |(source, field): (usize, &Field)| {
                    let (field, conversion) = self.field(field);
                    (field, (source, conversion))
                };
                let (fields, conversions): (Vec<_>, _) = kept.into_iter().map(child).unzip();
                (Arrow::Struct(fields.into()), Conversion::Struct(conversions))
            }
            _ => (data_type.to_arrow(), Conversion::None),
        };
        let id = id
            .zip(self.field_ids)
            .map(|(id, shift)| (PARQUET_FIELD_ID_META_KEY.to_owned(), (id + shift).to_string()));
        let field =
            ArrowField::new(name, arrow, nullable).with_metadata(id.into_iter().collect::<HashMap<_, _>>());
        let is_annotated = *data_type == DataType::Variant && self.variant_annotation;
        (if is_annotated { field.with_extension_type(VariantType) } else { field }, conversion)
    }
}

fn convert(
    array: &ArrayRef,
    conversion: &Conversion,
    target: &Arrow,
    span: Span,
) -> Result<ArrayRef, BuildError> {
    let micros = || array.as_primitive::<TimestampMicrosecondType>();
    Ok(match (conversion, target) {
        (Conversion::Millis, _) => {
            let too_fine = |micros| {
                let message =
                    format!("`timestamps: millis` cannot hold {}, which is finer", Value::Timestamp(micros));
                Mistake::new(codes::BAD_VALUE, span, message)
            };
            let millis: TimestampMillisecondArray = micros().try_unary(|micros| {
                if micros % 1000 == 0 { Ok(micros / 1000) } else { Err(too_fine(micros)) }
            })?;
            Arc::new(millis.with_data_type(target.clone()))
        }
        (Conversion::Int96, _) => {
            let nanos_then_day = |micros: &i64| {
                let day = (micros.div_euclid(MICROS_PER_DAY) + JULIAN_DAY_OF_1970) as i32;
                (micros.rem_euclid(MICROS_PER_DAY) * 1000).to_le_bytes().into_iter().chain(day.to_le_bytes())
            };
            let bytes: Vec<u8> = micros().values().iter().flat_map(nanos_then_day).collect();
            Arc::new(FixedSizeBinaryArray::try_new(
                schema::INT96_BYTES,
                bytes.into(),
                array.nulls().cloned(),
            )?)
        }
        (Conversion::Shred(types), _) => shred::shred(array, &types[0], &types[1])?,
        (Conversion::Struct(children), Arrow::Struct(fields)) => {
            let child = |((source, conversion), field): (&(usize, Conversion), &FieldRef)| {
                convert(array.as_struct().column(*source), conversion, field.data_type(), span)
            };
            Arc::new(StructArray::try_new(
                fields.clone(),
                children.iter().zip(fields).map(child).collect::<Result<_, _>>()?,
                array.nulls().cloned(),
            )?)
        }
        (Conversion::List(element), Arrow::List(field)) => {
            let list = array.as_list::<i32>();
            Arc::new(ListArray::try_new(
                field.clone(),
                list.offsets().clone(),
                convert(list.values(), element, field.data_type(), span)?,
                array.nulls().cloned(),
            )?)
        }
        (Conversion::Map(pair), Arrow::Map(entry, _)) => {
            let (map, Arrow::Struct(fields)) = (array.as_map(), entry.data_type()) else {
                return Ok(array.clone());
            };
            let children = [
                convert(map.keys(), &pair[0], fields[0].data_type(), span)?,
                convert(map.values(), &pair[1], fields[1].data_type(), span)?,
            ];
            arrays::map_array(entry.clone(), map.offsets().clone(), children, array.nulls().cloned())?
        }
        _ => array.clone(),
    })
}
