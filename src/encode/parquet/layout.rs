//! Which columns a Parquet file has, and everything that is worked out once for all files with those columns.

use std::ops::Range;
use std::sync::Arc;

use arrow::array::ArrayRef;
use arrow::datatypes::{FieldRef, Schema as ArrowSchema};
use parquet::arrow::arrow_writer::ArrowRowGroupWriterFactory;
use parquet::errors::ParquetError;
use parquet::file::metadata::KeyValue;
use parquet::file::properties::WriterPropertiesPtr;
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::types::SchemaDescriptor;

use super::conversion::ArrayConversion;
use super::{ParquetStyle, fields, schema};
use crate::error::{Error, ErrorKind};
use crate::model::BuildError;
use crate::protocol::{Field, Schema};
use crate::spec::Span;

/// A column that a file is to have.
pub struct LayoutColumn {
    /// The column's position in the rows that are encoded.
    pub source: usize,
    /// The column under the name that it has in the file.
    pub field: Field,
}

/// The columns of a Parquet file, and how the model's arrays become them.
pub struct ParquetLayout {
    pub style: ParquetStyle,
    /// For each column of the file, its position in the rows that are encoded.
    pub sources: Vec<usize>,
    /// For each column of the file, the numbers of its Parquet leaves.
    pub(super) leaves: Vec<Range<usize>>,
    /// For each column of the file, the Arrow field that Parquet's writer is given.
    pub(super) fields: Vec<FieldRef>,
    conversions: Vec<ArrayConversion>,
    /// The schema in the file's footer.
    pub(super) declared: SchemaDescriptor,
    /// The schema that pages are encoded with. It differs from `declared` only for INT96.
    pub(super) encoded_as: SchemaDescriptor,
    pub(super) properties: WriterPropertiesPtr,
    factory: Arc<ArrowRowGroupWriterFactory>,
    /// The commit to blame for a value that the layout cannot hold.
    span: Span,
}

impl std::fmt::Debug for ParquetLayout {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.fields.fmt(f)
    }
}

impl ParquetLayout {
    /// Lays out every column of a schema.
    pub fn of_schema(schema: &Schema, style: ParquetStyle, span: Span) -> Result<Self, BuildError> {
        let mut columns = Vec::new();
        for (source, field) in schema.fields.iter().enumerate() {
            columns.push(LayoutColumn { source, field: field.clone() });
        }
        Self::new(columns, style, span)
    }

    /// Makes the file's footer hold this one entry.
    pub fn with_footer_entry(mut self, key: &str, value: String) -> Self {
        let entries = vec![KeyValue::new(key.to_owned(), value)];
        let builder = self.properties.as_ref().clone().into_builder();
        self.properties = Arc::new(builder.set_key_value_metadata(Some(entries)).build());
        self
    }

    /// Lays out these columns. A value that the style cannot hold will be a mistake at `span`.
    pub fn new(mut columns: Vec<LayoutColumn>, style: ParquetStyle, span: Span) -> Result<Self, BuildError> {
        columns.retain(|column| fields::is_stored(&column.field, &style));
        if style.reversed {
            columns.reverse();
        }
        let mut fields = Vec::new();
        let mut conversions = Vec::new();
        for column in &columns {
            let (field, conversion) = fields::stored_field(&column.field, &style);
            fields.push(Arc::new(field));
            conversions.push(conversion);
        }

        let (encoded_as, declared) =
            schema::descriptors(&ArrowSchema::new(fields.clone()), &style).map_err(no_schema)?;
        let properties = Arc::new(style.writer_properties(&declared, &[]));
        let factory = new_factory(&encoded_as, &fields, properties.clone()).map_err(no_schema)?;
        Ok(Self {
            style,
            sources: columns.iter().map(|column| column.source).collect(),
            leaves: leaves_of_columns(&declared, fields.len()),
            fields,
            conversions,
            declared,
            encoded_as,
            properties,
            factory,
            span,
        })
    }

    /// Counts the file's Parquet leaves.
    pub fn leaf_count(&self) -> usize {
        self.declared.num_columns()
    }

    /// Gives a maker of column writers that use no dictionary for these leaves.
    pub(super) fn factory_with_plain(
        &self,
        leaves: &[usize],
    ) -> Result<Arc<ArrowRowGroupWriterFactory>, ParquetError> {
        if leaves.is_empty() {
            return Ok(self.factory.clone());
        }
        new_factory(&self.encoded_as, &self.fields, self.properties_with_plain(leaves))
    }

    /// Gives the settings of Parquet's writer, with no dictionary for these leaves.
    pub(super) fn properties_with_plain(&self, leaves: &[usize]) -> WriterPropertiesPtr {
        Arc::new(self.style.writer_properties(&self.declared, leaves))
    }

    /// Whether the pages of this file's columns are also right for an expected file.
    pub fn is_reusable(&self) -> bool {
        let expected = ParquetStyle::default();
        self.style.decimals == expected.decimals
            && self.style.compression == expected.compression
            && self.style.data_pages == expected.data_pages
            && self.style.row_group_rows == expected.row_group_rows
            && self.conversions.iter().all(ArrayConversion::keeps_pages)
    }

    /// Makes the array of one of the file's columns from the arrays of a batch.
    pub(super) fn convert(&self, column: usize, arrays: &[ArrayRef]) -> Result<ArrayRef, BuildError> {
        let source = &arrays[self.sources[column]];
        self.conversions[column].apply_to_column(source, self.fields[column].data_type(), self.span)
    }
}

fn no_schema(error: ParquetError) -> Error {
    Error::caused_by(ErrorKind::Internal, "cannot make a Parquet schema", error)
}

/// Finds the leaves of each top-level column, which follow one another.
fn leaves_of_columns(schema: &SchemaDescriptor, columns: usize) -> Vec<Range<usize>> {
    let mut ranges = vec![0..0; columns];
    for leaf in 0..schema.num_columns() {
        let range = &mut ranges[schema.get_column_root_idx(leaf)];
        if range.start == range.end {
            range.start = leaf;
        }
        range.end = leaf + 1;
    }
    ranges
}

/// Makes a maker of column writers.
pub(super) fn new_factory(
    schema: &SchemaDescriptor,
    fields: &[FieldRef],
    properties: WriterPropertiesPtr,
) -> Result<Arc<ArrowRowGroupWriterFactory>, ParquetError> {
    // A factory takes its schema and settings from a file writer, so it is given one that writes nowhere.
    let settings = SerializedFileWriter::new(std::io::sink(), schema.root_schema_ptr(), properties)?;
    Ok(Arc::new(ArrowRowGroupWriterFactory::new(&settings, Arc::new(ArrowSchema::new(fields)))))
}
