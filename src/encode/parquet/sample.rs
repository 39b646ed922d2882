//! Chooses how to encode a large file's rows from a sample of them.

use std::collections::BTreeSet;
use std::ops::Range;

use arrow::array::{Array, ArrayRef, AsArray};
use arrow::datatypes::DataType as Arrow;
use arrow::row::{RowConverter, SortField};
use parquet::file::properties::DEFAULT_DICTIONARY_PAGE_SIZE_LIMIT;
use xxhash_rust::xxh3::xxh3_64;

use super::ParquetLayout;
use crate::model::BuildError;
use crate::model::rows::{BATCH_ROWS, LazyRows};

const MOST_ROW_GROUP_ROWS: u32 = 1 << 20;
const FEWEST_ROW_GROUP_ROWS: u32 = 1024;
/// The size of a row group as Arrow data. Each core holds one row group, so this bounds the memory of a
/// build.
const ROW_GROUP_BYTES: usize = 48 << 20;
/// This many are enough to see about twenty repeats among 100,000 distinct values.
const SAMPLED_ROWS: u32 = 2048;

/// The choices that depend on a file's rows.
#[derive(Debug)]
pub struct EncodingPlan {
    pub row_group_rows: u32,
    /// The Parquet leaves whose values repeat too little for a dictionary. Parquet's writer would find that
    /// out by itself, but only after hashing a megabyte of each, which is a third of its work.
    pub plain_leaves: Vec<usize>,
}

impl EncodingPlan {
    /// Chooses the size of the row groups and the leaves that get no dictionary. A small file is not sampled.
    pub fn choose(rows: &LazyRows, layout: &ParquetLayout) -> Result<Self, BuildError> {
        let asked_rows = layout.style.row_group_rows;
        let usual =
            Self { row_group_rows: asked_rows.unwrap_or(MOST_ROW_GROUP_ROWS), plain_leaves: Vec::new() };
        if rows.len() <= BATCH_ROWS {
            return Ok(usual);
        }
        // A dictionary serves one row group, so the sample comes from the rows that the first could hold.
        let window = rows.len().min(MOST_ROW_GROUP_ROWS);
        let positions = scattered_positions(window);
        // Encoding will meet any mistake in the rows too, and will report the one that comes first.
        let Ok(sample) = rows.rows_at(&positions, &layout.sources) else { return Ok(usual) };
        let mut leaves = Vec::new();
        for column in 0..layout.sources.len() {
            collect_leaves(&layout.convert(column, &sample)?, &mut leaves);
        }

        let sample_bytes: usize = leaves.iter().map(bytes_of).sum();
        let fitting_rows = ROW_GROUP_BYTES * positions.len() / sample_bytes.max(1);
        let fitting_rows = fitting_rows.clamp(FEWEST_ROW_GROUP_ROWS as usize, MOST_ROW_GROUP_ROWS as usize);
        let row_group_rows = asked_rows.unwrap_or(fitting_rows as u32);

        let mut plain_leaves = Vec::new();
        for (number, leaf) in leaves.iter().enumerate() {
            let sampled_values = leaf.len() - leaf.logical_null_count();
            let values_in_row_group = sampled_values * window.min(row_group_rows) as usize / positions.len();
            let distinct = estimate_distinct(leaf, sampled_values)?;
            let dictionary_bytes = distinct.saturating_mul(bytes_of(leaf) / sampled_values.max(1));
            if distinct >= values_in_row_group || dictionary_bytes > DEFAULT_DICTIONARY_PAGE_SIZE_LIMIT {
                plain_leaves.push(number);
            }
        }
        Ok(Self { row_group_rows, plain_leaves })
    }

    /// Divides a file's rows into row groups.
    pub(super) fn row_groups(&self, rows: u32) -> Vec<Range<u32>> {
        let starts = (0..rows).step_by(self.row_group_rows as usize);
        starts.map(|start| start..rows.min(start.saturating_add(self.row_group_rows))).collect()
    }
}

/// Picks ascending positions below `window`. They are the same on every run, but follow no pattern that
/// generated rows could share.
fn scattered_positions(window: u32) -> Vec<u32> {
    let mut positions = BTreeSet::new();
    for number in 0..SAMPLED_ROWS {
        positions.insert((xxh3_64(&number.to_le_bytes()) % u64::from(window)) as u32);
    }
    positions.into_iter().collect()
}

fn bytes_of(array: &ArrayRef) -> usize {
    array.to_data().get_slice_memory_size().unwrap_or(0)
}

/// Adds the leaves of an array in Parquet's order.
fn collect_leaves(array: &ArrayRef, leaves: &mut Vec<ArrayRef>) {
    match array.data_type() {
        Arrow::Struct(_) => {
            for child in array.as_struct().columns() {
                collect_leaves(child, leaves);
            }
        }
        Arrow::List(_) => collect_leaves(array.as_list::<i32>().values(), leaves),
        Arrow::Map(..) => {
            collect_leaves(array.as_map().keys(), leaves);
            collect_leaves(array.as_map().values(), leaves);
        }
        _ => leaves.push(array.clone()),
    }
}

/// Estimates how many distinct values a sample was drawn from. `values` counts those in it that are not null.
fn estimate_distinct(sample: &ArrayRef, values: usize) -> Result<usize, BuildError> {
    let converter = RowConverter::new(vec![SortField::new(sample.data_type().clone())])?;
    let comparable = converter.convert_columns(std::slice::from_ref(sample))?;
    let seen: foldhash::HashSet<_> =
        (0..sample.len()).filter(|row| sample.is_valid(*row)).map(|row| comparable.row(row)).collect();
    let repeats = values.saturating_sub(seen.len());
    if repeats == 0 {
        return Ok(usize::MAX);
    }
    // This is the birthday bound: n values make n² / 2 pairs, and among d distinct values one pair in d is
    // equal.
    let estimate = values * values / 2 / repeats;
    // The bound holds only while repeats are rare. If most of the sample repeats, it has seen nearly every
    // value.
    Ok(if seen.len() < values / 2 { estimate.min(values) } else { estimate })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::rows::{Formula, OutputColumn};
    use crate::protocol::{DataType, Field, Schema};
    use crate::spec::At;
    use crate::spec::grammar::Sql;

    #[test]
    fn only_columns_that_repeat_get_a_dictionary() {
        let schema = Schema::new(vec![Field::new("i", DataType::Long)]);
        let column = |sql: &str| {
            OutputColumn::Computed(
                Formula::assigned(&At::nowhere(Sql(sql.to_owned())), &schema, &schema.fields[0]).unwrap(),
            )
        };
        let columns = ["i", "i % 3", "i % 40000", "i DIV 50", "i % 700000", "7"].map(column).to_vec();
        let layout = ParquetLayout::of_schema(
            &Schema::new(vec![schema.fields[0].clone(); columns.len()]),
            Default::default(),
            Default::default(),
        )
        .unwrap();
        assert_eq!(
            EncodingPlan::choose(&LazyRows::numbers(0, 1_000_000).derived(columns), &layout)
                .unwrap()
                .plain_leaves,
            [0, 4]
        );
    }
}
