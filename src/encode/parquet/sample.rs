//! What a sample of a large file's rows says about how to encode them.

use std::collections::BTreeSet;

use arrow::array::{Array, ArrayRef, AsArray};
use arrow::datatypes::DataType as Arrow;
use arrow::row::{RowConverter, SortField};
use parquet::file::properties::DEFAULT_DICTIONARY_PAGE_SIZE_LIMIT;

use super::ParquetLayout;
use crate::model::BuildError;
use crate::model::rows::{BATCH_ROWS, LazyRows};

const ROW_GROUP_ROWS: u32 = 1 << 20;
/// Of Arrow data. Each core holds one encoded row group, so this bounds the memory of a build.
const ROW_GROUP_BYTES: usize = 48 << 20;
/// Enough to see a score of repeats among 100,000 distinct values.
const SAMPLED_ROWS: u32 = 2048;

#[derive(Debug)]
pub struct Encoding {
    pub row_group_rows: u32,
    /// The Parquet leaves whose values repeat too little for a dictionary. The writer would find that
    /// out by itself, but only after hashing a megabyte of each, which is a third of its work.
    pub plain_leaves: Vec<usize>,
}

impl Encoding {
    pub fn choose(rows: &LazyRows, layout: &ParquetLayout) -> Result<Self, BuildError> {
        let asked = layout.style.row_group_rows;
        let usual = Self { row_group_rows: asked.unwrap_or(ROW_GROUP_ROWS), plain_leaves: Vec::new() };
        if rows.len() <= BATCH_ROWS {
            return Ok(usual);
        }
        let window = rows.len().min(ROW_GROUP_ROWS);
        let scattered =
            |number: u32| (xxhash_rust::xxh3::xxh3_64(&number.to_le_bytes()) % u64::from(window)) as u32;
        let positions: Vec<u32> =
            (0..SAMPLED_ROWS).map(scattered).collect::<BTreeSet<_>>().into_iter().collect();
        // Writing meets the same mistake, and in the order of the rows.
        let Ok(sample) = rows.rows_at(&positions, &layout.sources) else { return Ok(usual) };
        let mut leaves = Vec::new();
        for column in 0..layout.sources.len() {
            collect_leaves(&layout.convert(column, &sample)?, &mut leaves);
        }

        let sizes: Vec<usize> =
            leaves.iter().map(|leaf| leaf.to_data().get_slice_memory_size().unwrap_or(0)).collect();
        let fitting = ROW_GROUP_BYTES * positions.len() / sizes.iter().sum::<usize>().max(1);
        let row_group_rows = asked.unwrap_or(fitting.clamp(1024, ROW_GROUP_ROWS as usize) as u32);
        let mut plain_leaves = Vec::new();
        for (number, (leaf, bytes)) in leaves.iter().zip(sizes).enumerate() {
            let values = leaf.len() - leaf.logical_null_count();
            let in_a_group = values * window.min(row_group_rows) as usize / positions.len();
            let distinct = distinct_values(leaf, values)?;
            if distinct >= in_a_group
                || distinct.saturating_mul(bytes / values.max(1)) > DEFAULT_DICTIONARY_PAGE_SIZE_LIMIT
            {
                plain_leaves.push(number);
            }
        }
        Ok(Self { row_group_rows, plain_leaves })
    }
}

/// The leaves in Parquet's order.
fn collect_leaves(array: &ArrayRef, leaves: &mut Vec<ArrayRef>) {
    match array.data_type() {
        Arrow::Struct(_) => {
            array.as_struct().columns().iter().for_each(|child| collect_leaves(child, leaves))
        }
        Arrow::List(_) => collect_leaves(array.as_list::<i32>().values(), leaves),
        Arrow::Map(..) => {
            array.as_map().entries().columns().iter().for_each(|child| collect_leaves(child, leaves))
        }
        _ => leaves.push(array.clone()),
    }
}

/// Estimates how many values a sample was drawn from by the birthday bound: n² / 2 pairs, each equal once in so many.
fn distinct_values(sample: &ArrayRef, values: usize) -> Result<usize, BuildError> {
    let encoded = RowConverter::new(vec![SortField::new(sample.data_type().clone())])?
        .convert_columns(std::slice::from_ref(sample))?;
    let distinct: foldhash::HashSet<_> =
        (0..sample.len()).filter(|row| sample.is_valid(*row)).map(|row| encoded.row(row)).collect();
    Ok((values * values / 2)
        .checked_div(values.saturating_sub(distinct.len()))
        .unwrap_or(usize::MAX)
        .min(if distinct.len() < values / 2 { values } else { usize::MAX }))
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
            Encoding::choose(&LazyRows::numbers(0, 1_000_000).derived(columns), &layout)
                .unwrap()
                .plain_leaves,
            [0, 4]
        );
    }
}
