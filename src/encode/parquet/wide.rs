//! Encodes the row groups of a wide file one leaf at a time.
//!
//! Parquet's writer takes over 100 KB for each leaf while that is open, however few its values. So where there are
//! many leaves, it takes less memory to hold a row group's values and to open only one writer on each core.

use std::ops::Range;
use std::sync::Arc;

use arrow::array::{Array, ArrayRef, AsArray, StructArray};
use arrow::datatypes::{DataType as Arrow, FieldRef};
use parquet::arrow::arrow_writer::{ArrowColumnChunk, compute_leaves};
use parquet::errors::ParquetError;
use parquet::file::properties::WriterPropertiesPtr;
use parquet::schema::types::{SchemaDescriptor, Type, TypePtr};
use rayon::prelude::*;

use super::layout::new_factory;
use super::{BatchObserver, ParquetLayout, ParquetWriter, cannot_write};
use crate::model::BuildError;
use crate::model::rows::{BATCH_ROWS, LazyRows, WIDE_BATCH_ROWS, WIDE_LEAVES};

/// This many strands are encoded before their chunks are written.
const STRANDS_PER_WAVE: usize = 32;

/// A column, cut down to one field of each struct. Lists and maps stay whole, so it may have several leaves.
pub(super) struct Strand {
    pub column: usize,
    /// The position of that field in each struct, from the outermost.
    fields: Vec<usize>,
}

impl Strand {
    /// Takes all of a column.
    pub fn whole(column: usize) -> Self {
        Self { column, fields: Vec::new() }
    }

    /// Splits this strand, which ends in `field`, until no part ends in a struct.
    fn split(self, field: &FieldRef, strands: &mut Vec<Strand>) {
        let Arrow::Struct(children) = field.data_type() else { return strands.push(self) };
        for (position, child) in children.iter().enumerate() {
            Self { column: self.column, fields: [&self.fields[..], &[position]].concat() }
                .split(child, strands);
        }
    }

    /// Encodes one row group of the strand. Each array is a batch of its whole column, as the file stores it.
    pub fn encode<E>(
        &self,
        layout: &ParquetLayout,
        properties: &WriterPropertiesPtr,
        arrays: impl Iterator<Item = Result<ArrayRef, E>>,
        on_error: impl Fn(ParquetError) -> E,
    ) -> Result<Vec<ArrowColumnChunk>, E> {
        let field = cut_field(&layout.fields[self.column], &self.fields);
        let schema = self.schema(layout).map_err(&on_error)?;
        let factory =
            new_factory(&schema, std::slice::from_ref(&field), properties.clone()).map_err(&on_error)?;
        let mut writers = factory.create_column_writers(0).map_err(&on_error)?;
        for array in arrays {
            let array = cut_array(&array?, &field, &self.fields).map_err(&on_error)?;
            for (writer, leaf) in writers.iter_mut().zip(compute_leaves(&field, &array).map_err(&on_error)?) {
                writer.write(&leaf).map_err(&on_error)?;
            }
        }
        writers.into_iter().map(|writer| writer.close().map_err(&on_error)).collect()
    }

    /// Makes a schema in which the strand's leaves have the paths and levels that they have in the file.
    fn schema(&self, layout: &ParquetLayout) -> Result<SchemaDescriptor, ParquetError> {
        let root = layout.encoded_as.root_schema();
        let column = cut_type(&root.get_fields()[self.column], &self.fields)?;
        Ok(SchemaDescriptor::new(Arc::new(
            Type::group_type_builder(root.name()).with_fields(vec![column]).build()?,
        )))
    }
}

fn cut_type(node: &TypePtr, positions: &[usize]) -> Result<TypePtr, ParquetError> {
    let Some((position, rest)) = positions.split_first() else { return Ok(node.clone()) };
    let child = cut_type(&node.get_fields()[*position], rest)?;
    let group = Type::group_type_builder(node.name()).with_repetition(node.get_basic_info().repetition());
    Ok(Arc::new(group.with_fields(vec![child]).build()?))
}

fn cut_field(field: &FieldRef, positions: &[usize]) -> FieldRef {
    let (Some((position, rest)), Arrow::Struct(children)) = (positions.split_first(), field.data_type())
    else {
        return field.clone();
    };
    let only_child = vec![cut_field(&children[*position], rest)];
    Arc::new(field.as_ref().clone().with_data_type(Arrow::Struct(only_child.into())))
}

/// `field` is cut already.
fn cut_array(array: &ArrayRef, field: &FieldRef, positions: &[usize]) -> Result<ArrayRef, ParquetError> {
    let (Some((position, rest)), Arrow::Struct(only_child)) = (positions.split_first(), field.data_type())
    else {
        return Ok(array.clone());
    };
    let child = cut_array(array.as_struct().column(*position), &only_child[0], rest)?;
    Ok(Arc::new(StructArray::try_new(only_child.clone(), vec![child], array.nulls().cloned())?))
}

impl ParquetLayout {
    /// Whether the file is best encoded a leaf at a time. Row groups of a size that a spec asks for may not fit in
    /// memory.
    pub(super) fn is_wide(&self) -> bool {
        self.leaf_count() > WIDE_LEAVES && self.style.row_group_rows.is_none_or(|rows| rows <= BATCH_ROWS)
    }
}

impl ParquetWriter<'_> {
    /// Appends a range of the rows as one row group.
    pub(super) fn append_by_leaf(
        &mut self,
        rows: &LazyRows,
        range: Range<u32>,
        properties: &WriterPropertiesPtr,
        observer: &mut impl BatchObserver,
    ) -> Result<(), BuildError> {
        let (layout, path) = (self.layout, &self.path);
        let is_small = range.len() <= WIDE_BATCH_ROWS as usize;
        let mut batches: Vec<Vec<ArrayRef>> = Vec::new();
        rows.slice(range).scan(&layout.sources, Ok, |batch| {
            observer.observe(&batch)?;
            let columns = (0..layout.fields.len()).map(|column| layout.convert(column, &batch.columns));
            batches.push(columns.collect::<Result<_, _>>()?);
            Ok(())
        })?;

        let mut strands = Vec::new();
        for (column, field) in layout.fields.iter().enumerate() {
            Strand::whole(column).split(field, &mut strands);
        }
        let mut row_group = self.writer.next_row_group().map_err(|error| cannot_write(path, error))?;
        let mut leaves = 0..;
        for wave in strands.chunks(STRANDS_PER_WAVE) {
            let encoded: Result<Vec<_>, _> = if is_small {
                wave.iter().map(|strand| encode_held(strand, layout, properties, &batches)).collect()
            } else {
                wave.par_iter().map(|strand| encode_held(strand, layout, properties, &batches)).collect()
            };
            let chunks = encoded.map_err(|error| cannot_write(path, error))?;
            for (chunk, leaf) in chunks.into_iter().flatten().zip(&mut leaves) {
                layout
                    .append_chunk(chunk, leaf, &mut row_group)
                    .map_err(|error| cannot_write(path, error))?;
            }
        }
        row_group.close().map_err(|error| cannot_write(path, error))?;
        Ok(())
    }
}

fn encode_held(
    strand: &Strand,
    layout: &ParquetLayout,
    properties: &WriterPropertiesPtr,
    batches: &[Vec<ArrayRef>],
) -> Result<Vec<ArrowColumnChunk>, ParquetError> {
    let arrays = batches.iter().map(|batch| Ok(batch[strand.column].clone()));
    strand.encode(layout, properties, arrays, |error| error)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::encode::folder::Folder;
    use crate::encode::parquet::{EncodingPlan, NoObserver, ParquetStyle};
    use crate::expr::Expr;
    use crate::model::rows::{Formula, OutputColumn};
    use crate::protocol::{DataType, Field, Schema};
    use crate::spec::Span;
    use crate::spec::grammar::{Lists, Timestamps};

    const NESTED: &str = "CASE WHEN i % 5 > 0 THEN named_struct('n', i, 'at', timestamp_micros(i), 'inner', \
        CASE WHEN i % 3 > 0 THEN named_struct('s', 'x' || i % 7, 'list', array(named_struct('a', i, 'b', 1.5)), \
        'map', map(i, 'v')) END) END";

    #[test]
    fn a_leaf_at_a_time_gives_the_same_bytes() {
        let numbers = Schema::new(vec![Field::new("i", DataType::Long)]);
        let mut fields = Vec::new();
        let mut outputs = Vec::new();
        for (column, sql) in ["i", NESTED].iter().cycle().take(WIDE_LEAVES / 3).enumerate() {
            let expr = Expr::bind(sql, &numbers).unwrap();
            fields.push(Field::new(format!("c{column}"), expr.data_type().clone()));
            outputs.push(OutputColumn::Computed(Formula::of(expr, Span::default())));
        }
        let rows = LazyRows::numbers(0, 1500).derived(outputs);
        let plan = EncodingPlan { row_group_rows: 1200, plain_leaves: vec![1] };
        let usual = ParquetStyle { as_data_file: true, statistics: true, ..ParquetStyle::default() };
        let old = ParquetStyle {
            timestamps: Timestamps::Int96,
            lists: Lists::Unannotated,
            reversed: true,
            ..usual.clone()
        };
        for style in [usual, old] {
            let layout =
                ParquetLayout::of_schema(&Schema::new(fields.clone()), style, Span::default()).unwrap();
            assert!(layout.is_wide());
            let scratch = tempfile::tempdir().unwrap();
            let folder = Folder::create(&scratch.path().join("table")).unwrap();
            for name in ["by_leaf", "by_batch"] {
                let written = folder.stream(name, None, |stream| {
                    let mut writer = ParquetWriter::start(stream, &layout)?;
                    if name == "by_leaf" {
                        writer.append(&rows, &plan, || NoObserver)?;
                    } else {
                        writer.append_by_batch(&rows, &plan, || NoObserver)?;
                    }
                    writer.finish()
                });
                written.unwrap();
            }
            assert!(folder.read("by_leaf").unwrap() == folder.read("by_batch").unwrap());
        }
    }
}
