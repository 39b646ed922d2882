//! Rows as a recipe: a literal batch or a range of numbers, and what later commits did to them.
//! Any slice can be computed on demand, so a table need not fit in memory and work splits freely.

mod evolve;
mod output;
mod positions;

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

use arrow::array::{Array, ArrayRef, Int64Array, NullArray, UInt32Array, new_null_array};
use rayon::prelude::*;
use roaring::RoaringBitmap;

pub use evolve::{can_evolve, evolve};
pub use output::{Formula, OutputColumn, TypeEvolution};
pub use positions::{Positions, PositionsBuilder, Spill};

pub use super::BuildError;
use crate::protocol::{DataType, Value};

/// Rows are computed this many at a time.
pub const BATCH_ROWS: u32 = 8192;
/// Rows with more leaves than this are wide. A leaf is a column or a part of one that has no parts itself.
pub const WIDE_LEAVES: usize = 128;
/// Wide rows are computed this many at a time.
pub const WIDE_BATCH_ROWS: u32 = 1024;
/// This many batches are computed side by side before their results are folded in order.
const WAVE_BATCHES: usize = 64;
/// A deeper recipe is computed and kept, so that many rewrites of one file cost linear time.
const DEEPEST_RECIPE: usize = 40;
/// Small recipes are computed and kept until a table has kept this much.
const KEPT_BYTES_PER_TABLE: usize = 16 << 20;

/// Rows that are computed when they are read. A clone is cheap.
#[derive(Clone, Debug)]
pub struct LazyRows(Arc<Recipe>);

#[derive(Debug)]
struct Recipe {
    source: RecipeSource,
    len: u32,
    /// The number of columns.
    width: usize,
    /// The length of the longest path from here to arrays or numbers, which themselves have the depth 1.
    depth: usize,
    /// Whether any step of the recipe computes wide rows.
    is_wide: bool,
}

#[derive(Debug)]
enum RecipeSource {
    /// Columns that are in memory.
    Arrays(Vec<ArrayRef>),
    /// One column that counts up from here.
    Numbers(i64),
    /// The rows whose positions are in the bitmap: what a delete or a filter leaves.
    Masked(LazyRows, Arc<RoaringBitmap>),
    /// The rows at the listed positions, in that order: a partition, say.
    Picked(LazyRows, Positions),
    /// Other columns, computed from each row: an update, say.
    Derived(LazyRows, Vec<OutputColumn>),
    /// Parts end to end, each with the position of its first row.
    Chain(Vec<(u32, LazyRows)>),
    /// The columns of the first, then those of the second.
    Beside(LazyRows, LazyRows),
}

impl RecipeSource {
    fn is_wide(&self) -> bool {
        match self {
            // Arrays are in memory already.
            Self::Arrays(_) | Self::Numbers(_) => false,
            Self::Masked(rows, _) | Self::Picked(rows, _) => rows.0.is_wide,
            Self::Derived(rows, outputs) => {
                rows.0.is_wide || outputs.iter().map(OutputColumn::new_leaves).sum::<usize>() > WIDE_LEAVES
            }
            Self::Chain(parts) => parts.iter().any(|(_, part)| part.0.is_wide),
            Self::Beside(left, right) => left.0.is_wide || right.0.is_wide,
        }
    }
}

/// Consecutive rows that have been computed.
pub struct Batch {
    /// The position of the first row.
    pub start: u32,
    pub len: usize,
    /// There is an array for every column, but one that was not asked for is an empty placeholder.
    pub columns: Vec<ArrayRef>,
}

impl Batch {
    /// Gives the columns after some placeholders, for an expression that has other columns before these.
    pub fn columns_after(&self, others: usize) -> Vec<ArrayRef> {
        let mut columns = vec![PLACEHOLDER.clone(); others];
        columns.extend_from_slice(&self.columns);
        columns
    }
}

static PLACEHOLDER: LazyLock<ArrayRef> = LazyLock::new(|| Arc::new(NullArray::new(0)));

impl LazyRows {
    fn new(source: RecipeSource, len: u32, width: usize, inner_depth: usize) -> Self {
        Self(Arc::new(Recipe { is_wide: source.is_wide(), source, len, width, depth: inner_depth + 1 }))
    }

    /// Wraps columns that are already in memory.
    pub fn from_arrays(columns: Vec<ArrayRef>, len: usize) -> Self {
        let width = columns.len();
        Self::new(RecipeSource::Arrays(columns), len as u32, width, 0)
    }

    /// Makes one column of longs that count up from `start`.
    pub fn numbers(start: i64, count: u32) -> Self {
        Self::new(RecipeSource::Numbers(start), count, 1, 0)
    }

    /// Puts the parts end to end. They must have the same columns.
    pub fn chain(parts: impl IntoIterator<Item = LazyRows>) -> Self {
        let mut len = 0;
        let mut width = 0;
        let mut depth = 0;
        let mut placed = Vec::new();
        for part in parts {
            // An empty chain does not know its columns.
            if !part.is_empty() || placed.is_empty() {
                width = part.width();
            }
            depth = depth.max(part.depth());
            if !part.is_empty() {
                let start = len;
                len += part.len();
                placed.push((start, part));
            }
        }
        match placed.as_slice() {
            [(_, only)] => only.clone(),
            _ => Self::new(RecipeSource::Chain(placed), len, width, depth),
        }
    }

    /// Keeps the rows whose positions are in the mask.
    pub fn masked(&self, mask: Arc<RoaringBitmap>) -> Self {
        let len = mask.len() as u32;
        if len == self.len() {
            return self.clone();
        }
        Self::new(RecipeSource::Masked(self.clone(), mask), len, self.width(), self.depth())
    }

    /// Picks the rows at the positions, in their order. A position may be there more than once.
    pub fn picked(&self, positions: Positions) -> Self {
        let len = positions.len();
        Self::new(RecipeSource::Picked(self.clone(), positions), len, self.width(), self.depth())
    }

    /// Keeps a range of the rows.
    pub fn slice(&self, range: Range<u32>) -> Self {
        if range == (0..self.len()) { self.clone() } else { self.picked(Positions::range(range)) }
    }

    /// Gives the same rows other columns, which are computed from the present ones.
    pub fn derived(&self, outputs: Vec<OutputColumn>) -> Self {
        let width = outputs.len();
        let changes_nothing = width == self.width()
            && outputs.iter().enumerate().all(|(column, output)| output.is_copy_of(column));
        if changes_nothing {
            return self.clone();
        }
        Self::new(RecipeSource::Derived(self.clone(), outputs), self.len(), width, self.depth())
    }

    /// Puts the columns of `other`, which has as many rows, after these.
    pub fn beside(&self, other: &LazyRows) -> Self {
        let width = self.width() + other.width();
        let depth = self.depth().max(other.depth());
        Self::new(RecipeSource::Beside(self.clone(), other.clone()), self.len(), width, depth)
    }

    /// Counts the rows, without computing any.
    pub fn len(&self) -> u32 {
        self.0.len
    }

    /// Whether there are no rows.
    pub fn is_empty(&self) -> bool {
        self.0.len == 0
    }

    /// Counts the columns.
    pub fn width(&self) -> usize {
        self.0.width
    }

    fn depth(&self) -> usize {
        self.0.depth
    }

    fn batch_rows(&self) -> u32 {
        if self.0.is_wide { WIDE_BATCH_ROWS } else { BATCH_ROWS }
    }

    /// Lists the position of every column, for a caller that wants them all.
    pub fn all_columns(&self) -> Vec<usize> {
        (0..self.width()).collect()
    }

    /// Computes the `wanted` columns of a range of rows, a batch at a time.
    pub fn batches<'a>(
        &'a self,
        range: Range<u32>,
        wanted: &[usize],
    ) -> impl Iterator<Item = Result<Batch, BuildError>> + use<'a> {
        let wanted = self.column_flags(wanted);
        let end = range.end;
        range.step_by(self.batch_rows() as usize).map(move |start| self.batch(start, end, &wanted))
    }

    /// Computes the batch that begins at `start` and goes no further than `end`.
    fn batch(&self, start: u32, end: u32, wanted: &[bool]) -> Result<Batch, BuildError> {
        let positions: Vec<u32> = (start..end.min(start + self.batch_rows())).collect();
        Ok(Batch { start, len: positions.len(), columns: self.take(&positions, wanted)? })
    }

    /// Computes the `wanted` columns of the rows at some positions, of which there must be at least one.
    pub fn rows_at(&self, positions: &[u32], wanted: &[usize]) -> Result<Vec<ArrayRef>, BuildError> {
        self.take(positions, &self.column_flags(wanted))
    }

    /// Says of each column whether it is wanted.
    fn column_flags(&self, wanted: &[usize]) -> Vec<bool> {
        let mut flags = vec![false; self.width()];
        // A chain of no parts does not know its columns, so `wanted` would be out of range.
        if !self.is_empty() {
            for column in wanted {
                flags[*column] = true;
            }
        }
        flags
    }

    /// Maps every batch, on all cores, and folds the results in the order of the rows.
    pub fn scan<T: Send>(
        &self,
        wanted: &[usize],
        map: impl Fn(Batch) -> Result<T, BuildError> + Sync,
        mut fold: impl FnMut(T) -> Result<(), BuildError>,
    ) -> Result<(), BuildError> {
        if self.is_empty() {
            return Ok(());
        }
        let wanted = self.column_flags(wanted);
        // A single batch is not worth handing to another thread.
        if self.len() <= self.batch_rows() {
            return fold(map(self.batch(0, self.len(), &wanted)?)?);
        }
        let starts: Vec<u32> = (0..self.len()).step_by(self.batch_rows() as usize).collect();
        for wave in starts.chunks(WAVE_BATCHES) {
            let results: Vec<Result<T, BuildError>> =
                wave.par_iter().map(|start| map(self.batch(*start, self.len(), &wanted)?)).collect();
            for result in results {
                fold(result?)?;
            }
        }
        Ok(())
    }

    /// Finds the positions of the rows of which a condition is true.
    pub fn positions_where(&self, condition: &Formula) -> Result<RoaringBitmap, BuildError> {
        let mut positions = RoaringBitmap::new();
        self.scan(
            condition.expr.inputs(),
            |batch| Ok((batch.start, condition.matches(&batch.columns, batch.len)?)),
            |(start, matches)| {
                positions.extend(matches.values().set_indices().map(|row| start + row as u32));
                Ok(())
            },
        )?;
        Ok(positions)
    }

    /// Computes all the rows now, and gives them with the bytes that they take.
    pub fn computed(&self) -> Result<(Self, usize), BuildError> {
        if self.is_empty() {
            return Ok((self.clone(), 0));
        }
        let mut parts = Vec::new();
        let mut bytes = 0;
        self.scan(&self.all_columns(), Ok, |batch| {
            bytes += batch.columns.iter().map(|column| column.get_array_memory_size()).sum::<usize>();
            parts.push(Self::from_arrays(batch.columns, batch.len));
            Ok(())
        })?;
        Ok((Self::chain(parts), bytes))
    }

    /// Follows the recipe for the rows at some positions, of which there must be at least one.
    fn take(&self, positions: &[u32], wanted: &[bool]) -> Result<Vec<ArrayRef>, BuildError> {
        if !wanted.contains(&true) {
            return Ok(vec![PLACEHOLDER.clone(); wanted.len()]);
        }
        match &self.0.source {
            RecipeSource::Arrays(columns) => take_from_arrays(columns, positions, wanted),
            RecipeSource::Numbers(start) => {
                let numbers = positions.iter().map(|position| start + i64::from(*position));
                Ok(vec![Arc::new(Int64Array::from_iter_values(numbers))])
            }
            RecipeSource::Masked(rows, mask) => rows.take(&select(mask, positions), wanted),
            RecipeSource::Picked(rows, picked) => rows.take(&picked.resolve(positions)?, wanted),
            RecipeSource::Derived(rows, outputs) => take_derived(rows, outputs, positions, wanted),
            RecipeSource::Chain(parts) => take_from_chain(parts, positions, wanted),
            RecipeSource::Beside(left, right) => {
                let (wanted_left, wanted_right) = wanted.split_at(left.width());
                let mut columns = left.take(positions, wanted_left)?;
                columns.extend(right.take(positions, wanted_right)?);
                Ok(columns)
            }
        }
    }
}

/// Computes each wanted column, and gives a placeholder for each of the others.
fn wanted_columns(
    wanted: &[bool],
    mut compute: impl FnMut(usize) -> Result<ArrayRef, BuildError>,
) -> Result<Vec<ArrayRef>, BuildError> {
    let mut columns = Vec::with_capacity(wanted.len());
    for (column, is_wanted) in wanted.iter().enumerate() {
        columns.push(if *is_wanted { compute(column)? } else { PLACEHOLDER.clone() });
    }
    Ok(columns)
}

/// Makes columns of nulls, one for each type. A table that has gained many columns has little else in old rows.
#[derive(Default)]
pub struct SharedNulls<'a>(Vec<(&'a DataType, ArrayRef)>);

impl<'a> SharedNulls<'a> {
    /// `len` must be the same in every call.
    pub fn of(&mut self, data_type: &'a DataType, len: usize) -> ArrayRef {
        // Each call goes through the list.
        const MOST_TYPES: usize = 16;
        if let Some((_, nulls)) = self.0.iter().find(|(known, _)| *known == data_type) {
            return nulls.clone();
        }
        let nulls = new_null_array(&data_type.to_arrow(), len);
        if self.0.len() < MOST_TYPES {
            self.0.push((data_type, nulls.clone()));
        }
        nulls
    }
}

fn take_from_arrays(
    columns: &[ArrayRef],
    positions: &[u32],
    wanted: &[bool],
) -> Result<Vec<ArrayRef>, BuildError> {
    if is_consecutive(positions) {
        if columns.first().is_some_and(|column| column.len() == positions.len()) {
            return wanted_columns(wanted, |column| Ok(columns[column].clone()));
        }
        // A slice copies nothing.
        let first = positions[0] as usize;
        return wanted_columns(wanted, |column| Ok(columns[column].slice(first, positions.len())));
    }
    let indices = UInt32Array::from(positions.to_vec());
    wanted_columns(wanted, |column| Ok(arrow::compute::take(&columns[column], &indices, None)?))
}

fn take_derived(
    rows: &LazyRows,
    outputs: &[OutputColumn],
    positions: &[u32],
    wanted: &[bool],
) -> Result<Vec<ArrayRef>, BuildError> {
    let mut needed = vec![false; rows.width()];
    for (output, is_wanted) in outputs.iter().zip(wanted) {
        if *is_wanted {
            output.mark_inputs(&mut needed);
        }
    }
    let inputs = rows.take(positions, &needed)?;
    let mut nulls = SharedNulls::default();
    wanted_columns(wanted, |column| match &outputs[column] {
        OutputColumn::Constant(Value::Null, data_type) => Ok(nulls.of(data_type, positions.len())),
        output => output.compute(&inputs, positions),
    })
}

fn take_from_chain(
    parts: &[(u32, LazyRows)],
    mut positions: &[u32],
    wanted: &[bool],
) -> Result<Vec<ArrayRef>, BuildError> {
    let mut pieces = Vec::new();
    while let Some(first) = positions.first() {
        // Positions that follow each other in one part are taken together.
        let (start, part) = &parts[parts.partition_point(|(start, _)| start <= first) - 1];
        let covered = *start..start + part.len();
        let run = positions.iter().take_while(|position| covered.contains(position));
        let within_part: Vec<u32> = run.map(|position| position - start).collect();
        pieces.push(part.take(&within_part, wanted)?);
        positions = &positions[within_part.len()..];
    }
    wanted_columns(wanted, |column| {
        let arrays: Vec<&dyn Array> = pieces.iter().map(|piece| piece[column].as_ref()).collect();
        Ok(arrow::compute::concat(&arrays)?)
    })
}

fn is_consecutive(positions: &[u32]) -> bool {
    positions.iter().zip(positions[0]..).all(|(position, expected)| *position == expected)
}

/// Finds the mask's members of the given ranks. Its smallest member has the rank 0.
pub fn select(mask: &RoaringBitmap, ranks: &[u32]) -> Vec<u32> {
    // `nth` first counts a whole container, which takes about as long as this many steps.
    const SHORT_SKIP: usize = 128;
    let mut members = Vec::with_capacity(ranks.len());
    // Searching the bitmap is slow, so it is done once for each ascending run, which then walks forward.
    for ascending in ranks.chunk_by(|earlier, later| earlier < later) {
        let mut next_rank = ascending[0];
        let first_member = mask.select(next_rank).unwrap_or_default();
        let mut rest = mask.range(first_member..);
        for rank in ascending {
            let skipped = (rank - next_rank) as usize;
            if skipped < SHORT_SKIP {
                for _ in 0..skipped {
                    rest.next();
                }
                members.extend(rest.next());
            } else {
                members.extend(rest.nth(skipped));
            }
            next_rank = rank + 1;
        }
    }
    members
}

/// Makes a bitmap of the positions from 0 up to, but not including, `len`.
pub(super) fn all_positions(len: u32) -> RoaringBitmap {
    let mut all = RoaringBitmap::new();
    all.insert_range(0..len);
    all
}

/// The memory and the temporary file that one table may use beyond its recipes.
#[derive(Debug, Default)]
pub struct Scratch {
    kept_bytes: AtomicUsize,
    pub spill: Arc<Spill>,
}

impl Scratch {
    /// Computes rows now, if that is cheaper than computing them again for every reader of them.
    pub fn settle(&self, rows: LazyRows) -> Result<LazyRows, BuildError> {
        let has_no_steps = rows.depth() == 1;
        let is_cheap =
            rows.len() <= BATCH_ROWS && self.kept_bytes.load(Ordering::Relaxed) < KEPT_BYTES_PER_TABLE;
        let is_worth_keeping = is_cheap || rows.depth() > DEEPEST_RECIPE;
        if has_no_steps || !is_worth_keeping {
            return Ok(rows);
        }
        let (rows, bytes) = rows.computed()?;
        self.kept_bytes.fetch_add(bytes, Ordering::Relaxed);
        Ok(rows)
    }
}

#[cfg(test)]
mod tests {
    use arrow::array::AsArray;
    use arrow::datatypes::Int64Type;

    use super::*;

    fn values(rows: &LazyRows) -> Vec<i64> {
        rows.batches(0..rows.len(), &[0])
            .flat_map(|batch| batch.unwrap().columns[0].as_primitive::<Int64Type>().values().to_vec())
            .collect()
    }

    #[test]
    fn recipes_give_what_plain_lists_would() {
        let mut random = fastrand::Rng::with_seed(7);
        for _ in 0..20 {
            let scratch = Scratch::default();
            let count = random.u32(1..30_000);
            let mut rows = LazyRows::numbers(5, count);
            let mut expected: Vec<i64> = (5..5 + i64::from(count)).collect();
            for _ in 0..6 {
                let (odds, shuffled) = (random.u32(1..4), random.bool());
                let mut chosen: Vec<u32> =
                    (0..rows.len()).filter(|row| row % 7 == 0 || random.u32(0..odds) == 0).collect();
                let part = if shuffled {
                    random.shuffle(&mut chosen[..]);
                    chosen.truncate(300);
                    let mut builder = PositionsBuilder::default();
                    for row in &chosen {
                        builder.push(*row, &scratch.spill).unwrap();
                    }
                    rows.picked(builder.finish(&scratch.spill).unwrap())
                } else {
                    rows.masked(Arc::new(chosen.iter().collect()))
                };
                let picked: Vec<i64> = chosen.iter().map(|row| expected[*row as usize]).collect();
                let half = rows.len() / 2;
                rows = LazyRows::chain([part, rows.slice(0..half)]);
                expected = [&picked[..], &expected[..half as usize]].concat();
            }
            assert_eq!(values(&rows), expected);
        }
    }
}
