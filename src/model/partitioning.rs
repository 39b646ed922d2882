//! Rows to partitions, in one pass over the partition columns.

use arrow::row::{RowConverter, SortField};
use foldhash::HashMap;

use super::Definition;
use super::rows::{Batch, BuildError, LazyRows, PositionsBuilder, Scratch};
use crate::diagnostic::codes::spec as codes;
use crate::protocol::{Value, arrays, partition};
use crate::spec::{Mistake, Span, limits, values};

/// What two partitions have in common exactly when they are the same.
pub type PartitionKey = Vec<Option<String>>;

pub fn key_of(values: &[Value], span: Span) -> Result<PartitionKey, Mistake> {
    values
        .iter()
        .map(|value| {
            partition::to_text(value, false).map_err(|cause| Mistake::new(codes::BAD_VALUE, span, cause))
        })
        .collect()
}

pub fn too_many_files(span: Span) -> Mistake {
    Mistake::new(
        codes::LIMIT,
        span,
        format!("the table is past the limit of {} data files", limits::DATA_FILES),
    )
}

/// A batch's distinct partitions, and which of them each row is in.
struct Grouped {
    start: u32,
    partitions: Vec<(Box<[u8]>, usize)>,
    columns: Vec<arrow::array::ArrayRef>,
    of_row: Vec<u32>,
}

/// The rows of each partition, in the order that partitions first appear.
pub fn split(
    rows: &LazyRows,
    definition: &Definition,
    scratch: &Scratch,
    span: Span,
) -> Result<Vec<(Vec<Value>, LazyRows)>, BuildError> {
    if definition.partition_by.is_empty() {
        return Ok(if rows.is_empty() { Vec::new() } else { vec![(Vec::new(), rows.clone())] });
    }
    let fields = || definition.partition_by.iter().map(|column| &definition.schema.fields[*column]);
    let converter =
        RowConverter::new(fields().map(|field| SortField::new(field.data_type.to_arrow())).collect())?;
    let group = |batch: Batch| {
        let columns: Vec<_> =
            definition.partition_by.iter().map(|column| batch.columns[*column].clone()).collect();
        let encoded = converter.convert_columns(&columns)?;
        let mut numbers = HashMap::default();
        let mut partitions = Vec::new();
        let number = |row| {
            let bytes = encoded.row(row).data();
            *numbers.entry(bytes).or_insert_with(|| {
                partitions.push((bytes.into(), row));
                partitions.len() as u32 - 1
            })
        };
        let of_row = (0..batch.len).map(number).collect();
        Ok(Grouped { start: batch.start, partitions, columns, of_row })
    };

    let mut found: Vec<(Vec<Value>, PositionsBuilder)> = Vec::new();
    let mut by_bytes: HashMap<Box<[u8]>, usize> = HashMap::default();
    // NaN has many bit patterns and one text, so the text has the last word.
    let mut by_text: HashMap<PartitionKey, usize> = HashMap::default();
    rows.scan(&definition.partition_by, group, |grouped| {
        let mut numbers = Vec::with_capacity(grouped.partitions.len());
        for (bytes, row) in grouped.partitions {
            if let Some(number) = by_bytes.get(&bytes) {
                numbers.push(*number);
                continue;
            }
            let values: Vec<Value> = grouped
                .columns
                .iter()
                .zip(fields())
                .map(|(column, field)| arrays::value_at(column, row, &field.data_type))
                .collect();
            if let Some((field, _)) =
                fields().zip(&values).find(|(field, value)| !field.nullable && value.is_null())
            {
                return Err(values::null_in_not_null(&field.name, span)
                    .help("an empty partition value is null")
                    .into());
            }
            let number = *by_text.entry(key_of(&values, span)?).or_insert_with(|| {
                found.push((values, PositionsBuilder::default()));
                found.len() - 1
            });
            by_bytes.insert(bytes, number);
            numbers.push(number);
        }
        if found.len() > limits::DATA_FILES {
            return Err(too_many_files(span).into());
        }
        Ok(grouped
            .of_row
            .iter()
            .zip(grouped.start..)
            .try_for_each(|(local, row)| found[numbers[*local as usize]].1.push(row, &scratch.spill))?)
    })?;
    let only_one = found.len() == 1;
    let part = |(values, positions): (_, PositionsBuilder)| {
        Ok((values, if only_one { rows.clone() } else { rows.picked(positions.finish(&scratch.spill)?) }))
    };
    found.into_iter().map(part).collect()
}
