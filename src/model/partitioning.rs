//! Splits rows into partitions, in one pass over the partition columns.

use arrow::array::ArrayRef;
use arrow::row::{RowConverter, SortField};
use foldhash::HashMap;

use super::rows::{Batch, LazyRows, PositionsBuilder, Scratch};
use super::{BuildError, Definition};
use crate::diagnostic::codes::spec as codes;
use crate::protocol::{Value, arrays, partition};
use crate::spec::{Mistake, Span, limits, values};

/// A partition's values as text. Two partitions are the same exactly when their keys are equal.
pub type PartitionKey = Vec<Option<String>>;

/// Makes the key of a partition.
pub fn key_of(values: &[Value], span: Span) -> Result<PartitionKey, Mistake> {
    let mut key = Vec::with_capacity(values.len());
    for value in values {
        let text = partition::to_text(value, false);
        key.push(text.map_err(|cause| Mistake::new(codes::BAD_VALUE, span, cause.to_string()))?);
    }
    Ok(key)
}

/// The mistake of making more data files than one table may have.
pub fn too_many_files(span: Span) -> Mistake {
    let message = format!("the table is past the limit of {} data files", limits::DATA_FILES);
    Mistake::new(codes::LIMIT, span, message)
}

/// Gives the values and the rows of each partition, in the order in which the partitions first appear.
pub fn split(
    rows: &LazyRows,
    definition: &Definition,
    scratch: &Scratch,
    span: Span,
) -> Result<Vec<(Vec<Value>, LazyRows)>, BuildError> {
    if definition.partition_by.is_empty() {
        return Ok(if rows.is_empty() { Vec::new() } else { vec![(Vec::new(), rows.clone())] });
    }
    let sort_fields = definition.partition_fields().map(|field| SortField::new(field.data_type.to_arrow()));
    let converter = RowConverter::new(sort_fields.collect())?;
    let mut splitter = PartitionSplitter {
        definition,
        scratch,
        span,
        partitions: Vec::new(),
        by_bytes: HashMap::default(),
        by_key: HashMap::default(),
    };
    rows.scan(
        &definition.partition_by,
        |batch| GroupedBatch::new(&batch, definition, &converter),
        |grouped| splitter.add(grouped),
    )?;
    splitter.finish(rows)
}

/// A batch whose rows are grouped by their partition values. Batches are grouped on all cores.
struct GroupedBatch {
    /// The position of the batch's first row.
    start: u32,
    partition_columns: Vec<ArrayRef>,
    /// Each group's values in Arrow's row format, and the first row that has them.
    groups: Vec<(Box<[u8]>, usize)>,
    /// The index in `groups` for each row.
    group_of_row: Vec<u32>,
}

impl GroupedBatch {
    fn new(batch: &Batch, definition: &Definition, converter: &RowConverter) -> Result<Self, BuildError> {
        let partition_columns: Vec<ArrayRef> =
            definition.partition_by.iter().map(|column| batch.columns[*column].clone()).collect();
        let encoded = converter.convert_columns(&partition_columns)?;
        let mut group_of_bytes = HashMap::default();
        let mut groups = Vec::new();
        let mut group_of_row = Vec::with_capacity(batch.len);
        for row in 0..batch.len {
            let bytes = encoded.row(row).data();
            let group = *group_of_bytes.entry(bytes).or_insert_with(|| {
                groups.push((bytes.into(), row));
                groups.len() as u32 - 1
            });
            group_of_row.push(group);
        }
        Ok(Self { start: batch.start, partition_columns, groups, group_of_row })
    }
}

/// Takes grouped batches in order, and collects the positions of each partition's rows.
struct PartitionSplitter<'a> {
    definition: &'a Definition,
    scratch: &'a Scratch,
    span: Span,
    partitions: Vec<(Vec<Value>, PositionsBuilder)>,
    /// The index in `partitions` for values in Arrow's row format. This only saves making their key again.
    by_bytes: HashMap<Box<[u8]>, usize>,
    /// The index in `partitions` for each key. The key decides, since NaN has many bit patterns but one text.
    by_key: HashMap<PartitionKey, usize>,
}

impl PartitionSplitter<'_> {
    fn add(&mut self, batch: GroupedBatch) -> Result<(), BuildError> {
        let mut partition_of_group = Vec::with_capacity(batch.groups.len());
        for (bytes, row) in batch.groups {
            if let Some(partition) = self.by_bytes.get(&bytes) {
                partition_of_group.push(*partition);
            } else {
                let partition = self.partition_of_row(&batch.partition_columns, row)?;
                self.by_bytes.insert(bytes, partition);
                partition_of_group.push(partition);
            }
        }
        if self.partitions.len() > limits::DATA_FILES {
            return Err(too_many_files(self.span).into());
        }
        for (group, position) in batch.group_of_row.iter().zip(batch.start..) {
            let (_, positions) = &mut self.partitions[partition_of_group[*group as usize]];
            positions.push(position, &self.scratch.spill)?;
        }
        Ok(())
    }

    /// Finds the index of a row's partition, and adds the partition if it is new.
    fn partition_of_row(&mut self, partition_columns: &[ArrayRef], row: usize) -> Result<usize, Mistake> {
        let mut partition = Vec::with_capacity(partition_columns.len());
        for (column, field) in partition_columns.iter().zip(self.definition.partition_fields()) {
            let value = arrays::value_at(column, row, &field.data_type);
            if value.is_null() && !field.nullable {
                let mistake = values::null_in_not_null(&field.name, self.span);
                return Err(mistake.help("an empty partition value is null"));
            }
            partition.push(value);
        }
        let new_index = self.partitions.len();
        let index = *self.by_key.entry(key_of(&partition, self.span)?).or_insert(new_index);
        if index == new_index {
            self.partitions.push((partition, PositionsBuilder::default()));
        }
        Ok(index)
    }

    fn finish(self, rows: &LazyRows) -> Result<Vec<(Vec<Value>, LazyRows)>, BuildError> {
        if let [(only, _)] = self.partitions.as_slice() {
            return Ok(vec![(only.clone(), rows.clone())]);
        }
        let mut parts = Vec::with_capacity(self.partitions.len());
        for (partition, positions) in self.partitions {
            parts.push((partition, rows.picked(positions.finish(&self.scratch.spill)?)));
        }
        Ok(parts)
    }
}
