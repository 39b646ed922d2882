//! How the rows of an answer or of a version differ between two builds, even where their columns do too.

use super::DisplayLimits;
use super::document::{Grid, Sign};
use crate::compare::{RowDiff, Rows, diff_printed_rows, diff_rows_keeping, row_key};
use crate::error::Result;
use crate::model::query::ModelAnswer;
use crate::model::rows::Batch;
use crate::protocol::arrays::row_at;
use crate::protocol::{Schema, Value};
use crate::text::count;

/// The model's rows may be far more than fit in memory. Past this many, they are compared but not listed.
const MOST_ROWS_HELD: u64 = 2_000_000;

/// A column under its names on both sides, and its position on each side that has it.
struct ColumnPair {
    heading: String,
    old: Option<usize>,
    new: Option<usize>,
}

/// The rows that went and came, or `None` if there are none.
pub fn of_rows(old: &Rows, new: &Rows, limits: &DisplayLimits) -> Option<Grid> {
    let diff = if have_same_columns(&old.schema, &new.schema) {
        diff_rows_keeping(limits.rows, &new.schema, &old.batches, &new.batches)
    } else {
        let pairs = pair_columns(&old.schema, &new.schema);
        let old_rows = printed_rows(old, pairs.iter().map(|pair| pair.old).collect());
        let new_rows = printed_rows(new, pairs.iter().map(|pair| pair.new).collect());
        let headings = pairs.into_iter().map(|pair| pair.heading).collect();
        diff_printed_rows(limits.rows, headings, old_rows, new_rows)
    };
    diff.map(|diff| grid_of(&diff, limits))
}

/// As [`of_rows`], for rows that the model computes on demand.
pub fn of_answers(old: &ModelAnswer, new: &ModelAnswer, limits: &DisplayLimits) -> Result<Option<Grid>> {
    if old.len().max(new.len()) <= MOST_ROWS_HELD {
        return Ok(of_rows(&computed(old)?, &computed(new)?, limits));
    }
    if old.len() == new.len() && digest(old)? == digest(new)? {
        return Ok(None);
    }
    let cut = format!("too many to list: {} before, and {} now", count(old.len() as usize, "row"), new.len());
    Ok(Some(Grid { cuts: vec![cut], ..Grid::default() }))
}

fn computed(answer: &ModelAnswer) -> Result<Rows> {
    Ok(Rows { schema: answer.schema.clone(), batches: answer.to_batches()? })
}

/// The sum of the rows' hashes, which does not depend on their order.
fn digest(answer: &ModelAnswer) -> Result<u128> {
    let mut total = 0_u128;
    for part in &answer.parts {
        part.rows.scan(
            &part.rows.all_columns(),
            |batch| Ok(digest_of_batch(&batch, &answer.schema)),
            |sum| {
                total = total.wrapping_add(sum);
                Ok(())
            },
        )?;
    }
    Ok(total)
}

fn digest_of_batch(batch: &Batch, schema: &Schema) -> u128 {
    let mut sum = 0_u128;
    for row in 0..batch.len {
        let key = row_key(&row_at(&batch.columns, row, schema));
        sum = sum.wrapping_add(xxhash_rust::xxh3::xxh3_128(&key));
    }
    sum
}

fn have_same_columns(old: &Schema, new: &Schema) -> bool {
    old.names().eq(new.names())
        && old.fields.iter().zip(&new.fields).all(|(old, new)| old.data_type == new.data_type)
}

/// Pairs columns by name. Those that are left over are paired in order, as after a rename.
fn pair_columns(old: &Schema, new: &Schema) -> Vec<ColumnPair> {
    let mut left_over = (0..old.fields.len()).filter(|column| new.field(&old.fields[*column].name).is_none());
    let mut pairs = Vec::new();
    for (column, field) in new.fields.iter().enumerate() {
        let partner = old.index_of(&field.name).or_else(|| left_over.next());
        let heading = match partner.map(|partner| &old.fields[partner].name) {
            Some(old_name) if *old_name != field.name => format!("{old_name} → {}", field.name),
            _ => field.name.clone(),
        };
        pairs.push(ColumnPair { heading, old: partner, new: Some(column) });
    }
    for column in left_over {
        pairs.push(ColumnPair { heading: old.fields[column].name.clone(), old: Some(column), new: None });
    }
    pairs
}

/// Each row's values in the given columns. A column that this side lacks reads as null.
fn printed_rows(rows: &Rows, columns: Vec<Option<usize>>) -> impl Iterator<Item = Vec<String>> {
    let each_row = rows.batches.iter().flat_map(|batch| (0..batch.num_rows()).map(move |row| (batch, row)));
    each_row.map(move |(batch, row)| {
        let values = row_at(batch.columns(), row, &rows.schema);
        columns
            .iter()
            .map(|column| column.map_or(&Value::Null, |column| &values[column]).to_string())
            .collect()
    })
}

fn grid_of(diff: &RowDiff, limits: &DisplayLimits) -> Grid {
    let shown = diff.abridged(limits.columns, limits.line);
    let mut grid = Grid::with_columns(&shown.columns);
    grid.note_cut(diff.columns.len() - shown.columns.len(), "column");
    let (old_cells, new_cells) = shown.rows.split_at(diff.missing.len());
    for (sign, rows, cells, total) in [
        (Sign::Went, &diff.missing, old_cells, diff.missing_rows),
        (Sign::Came, &diff.unexpected, new_cells, diff.unexpected_rows),
    ] {
        let mut listed = 0;
        for (row, cells) in rows.iter().zip(cells) {
            let times = (row.count as usize).min(limits.rows - listed);
            grid.rows.extend(std::iter::repeat_n((sign, cells.clone()), times));
            listed += times;
        }
        grid.note_cut_rows(total - listed as u64, sign);
    }
    grid
}
