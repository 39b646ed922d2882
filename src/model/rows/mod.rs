//! Rows as a recipe: a literal batch or a range of numbers, and what later commits did to them.
//! Any slice can be computed on demand, so a table need not fit in memory and work splits freely.

mod evolve;
mod output;
mod positions;

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

use arrow::array::{Array, ArrayRef, Int64Array, NullArray, UInt32Array};
use arrow::error::ArrowError;
use rayon::prelude::*;
use roaring::RoaringBitmap;

pub use evolve::{can_evolve, evolve};
pub use output::{Formula, OutputColumn};
pub use positions::{Positions, PositionsBuilder, Spill};

use crate::diagnostic::codes::spec as codes;
use crate::error::Error;
use crate::spec::{Mistake, Span};

pub const BATCH_ROWS: u32 = 8192;
/// Batches computed side by side before their results are folded in order.
const WAVE_BATCHES: u32 = 64;
/// A longer recipe is computed and kept, so that many rewrites of one file cost linear time.
const DEEPEST_RECIPE: usize = 40;
const KEPT_BYTES_PER_TABLE: usize = 16 << 20;

/// Why a table could not be made: the spec is wrong, or the machine failed.
#[derive(Debug)]
pub enum BuildError {
    Spec(Mistake),
    Machine(Error),
}

impl From<Mistake> for BuildError {
    fn from(mistake: Mistake) -> Self {
        Self::Spec(mistake)
    }
}

impl From<Error> for BuildError {
    fn from(error: Error) -> Self {
        Self::Machine(error)
    }
}

/// Arrow only fails on well-typed input when a batch outgrows its 32-bit offsets.
impl From<ArrowError> for BuildError {
    fn from(error: ArrowError) -> Self {
        Self::Spec(Mistake::new(
            codes::LIMIT,
            Span::default(),
            format!("the rows cannot be held in Arrow arrays: {error}"),
        ))
    }
}

#[derive(Clone, Debug)]
pub struct LazyRows(Arc<Recipe>);

#[derive(Debug)]
struct Recipe {
    source: Source,
    len: u32,
    width: usize,
    depth: usize,
}

#[derive(Debug)]
enum Source {
    Arrays(Vec<ArrayRef>),
    /// One column that counts up from here.
    Numbers(i64),
    Masked(LazyRows, Arc<RoaringBitmap>),
    Picked(LazyRows, Positions),
    Derived(LazyRows, Vec<OutputColumn>),
    /// Parts end to end, each with the position of its first row.
    Chain(Vec<(u32, LazyRows)>),
    Beside(LazyRows, LazyRows),
}

/// Consecutive rows. A column that was not asked for is a placeholder.
pub struct Batch {
    pub start: u32,
    pub len: usize,
    pub columns: Vec<ArrayRef>,
}

static PLACEHOLDER: LazyLock<ArrayRef> = LazyLock::new(|| Arc::new(NullArray::new(0)));

impl LazyRows {
    fn new(source: Source, len: u32, width: usize, inner_depth: usize) -> Self {
        Self(Arc::new(Recipe { source, len, width, depth: inner_depth + 1 }))
    }

    pub fn from_arrays(columns: Vec<ArrayRef>, len: usize) -> Self {
        let width = columns.len();
        Self::new(Source::Arrays(columns), len as u32, width, 0)
    }

    pub fn numbers(start: i64, count: u32) -> Self {
        Self::new(Source::Numbers(start), count, 1, 0)
    }

    /// The parts end to end. They have the same columns.
    pub fn chain(parts: impl IntoIterator<Item = LazyRows>) -> Self {
        let (mut len, mut width, mut depth) = (0, 0, 0);
        let mut placed = Vec::new();
        for part in parts {
            (width, depth) = (part.width(), depth.max(part.0.depth));
            if !part.is_empty() {
                len += part.len();
                placed.push((len - part.len(), part));
            }
        }
        match placed.as_slice() {
            [(_, only)] => only.clone(),
            _ => Self::new(Source::Chain(placed), len, width, depth),
        }
    }

    pub fn masked(&self, mask: Arc<RoaringBitmap>) -> Self {
        match mask.len() as u32 {
            len if len == self.len() => self.clone(),
            len => Self::new(Source::Masked(self.clone(), mask), len, self.width(), self.0.depth),
        }
    }

    pub fn picked(&self, positions: Positions) -> Self {
        let len = positions.len();
        Self::new(Source::Picked(self.clone(), positions), len, self.width(), self.0.depth)
    }

    pub fn slice(&self, range: Range<u32>) -> Self {
        if range == (0..self.len()) { self.clone() } else { self.picked(Positions::range(range)) }
    }

    pub fn derived(&self, outputs: Vec<OutputColumn>) -> Self {
        let width = outputs.len();
        if width == self.width()
            && outputs
                .iter()
                .enumerate()
                .all(|(index, output)| matches!(output, OutputColumn::Column(same) if *same == index))
        {
            return self.clone();
        }
        Self::new(Source::Derived(self.clone(), outputs), self.len(), width, self.0.depth)
    }

    /// These columns, then those of `other`, which has as many rows.
    pub fn beside(&self, other: &LazyRows) -> Self {
        Self::new(
            Source::Beside(self.clone(), other.clone()),
            self.len(),
            self.width() + other.width(),
            self.0.depth.max(other.0.depth),
        )
    }

    pub fn len(&self) -> u32 {
        self.0.len
    }

    pub fn is_empty(&self) -> bool {
        self.0.len == 0
    }

    pub fn width(&self) -> usize {
        self.0.width
    }

    pub fn all_columns(&self) -> Vec<usize> {
        (0..self.width()).collect()
    }

    /// The rows of `range` in batches, computing only the `wanted` columns.
    pub fn batches<'a>(
        &'a self,
        range: Range<u32>,
        wanted: &[usize],
    ) -> impl Iterator<Item = Result<Batch, BuildError>> + use<'a> {
        let (mask, end) = (self.mask_of(wanted), range.end);
        range.step_by(BATCH_ROWS as usize).map(move |start| {
            let at: Vec<u32> = (start..end.min(start + BATCH_ROWS)).collect();
            Ok(Batch { start, len: at.len(), columns: self.take(&at, &mask)? })
        })
    }

    /// The `wanted` columns of the rows at some positions, of which there is at least one.
    pub fn rows_at(&self, at: &[u32], wanted: &[usize]) -> Result<Vec<ArrayRef>, BuildError> {
        self.take(at, &self.mask_of(wanted))
    }

    fn mask_of(&self, wanted: &[usize]) -> Vec<bool> {
        let mut mask = vec![false; self.width()];
        // An empty chain does not know its columns.
        wanted.iter().filter(|_| !self.is_empty()).for_each(|column| mask[*column] = true);
        mask
    }

    /// Maps every batch, on all cores, and folds the results in the order of the rows.
    pub fn scan<T: Send>(
        &self,
        wanted: &[usize],
        map: impl Fn(Batch) -> Result<T, BuildError> + Sync,
        mut fold: impl FnMut(T) -> Result<(), BuildError>,
    ) -> Result<(), BuildError> {
        let batch_at = |start: u32| {
            self.batches(start..self.len().min(start + BATCH_ROWS), wanted).map(|batch| map(batch?))
        };
        if self.len() <= BATCH_ROWS {
            return batch_at(0).try_for_each(|result| fold(result?));
        }
        let starts: Vec<u32> = (0..self.len()).step_by(BATCH_ROWS as usize).collect();
        starts.chunks(WAVE_BATCHES as usize).try_for_each(|wave| {
            let results: Vec<_> = wave.par_iter().flat_map_iter(|start| batch_at(*start)).collect();
            results.into_iter().try_for_each(|result| fold(result?))
        })
    }

    /// The same rows, computed now.
    pub fn computed(&self) -> Result<(Self, usize), BuildError> {
        let (mut parts, mut bytes) = (Vec::new(), 0);
        self.scan(&self.all_columns(), Ok, |batch| {
            bytes += batch.columns.iter().map(|column| column.get_array_memory_size()).sum::<usize>();
            parts.push(Self::from_arrays(batch.columns, batch.len));
            Ok(())
        })?;
        Ok((if parts.is_empty() { self.clone() } else { Self::chain(parts) }, bytes))
    }

    /// `at` is not empty.
    fn take(&self, at: &[u32], wanted: &[bool]) -> Result<Vec<ArrayRef>, BuildError> {
        let each_wanted = |column: &dyn Fn(usize) -> Result<ArrayRef, BuildError>| {
            wanted
                .iter()
                .enumerate()
                .map(|(index, wanted)| if *wanted { column(index) } else { Ok(PLACEHOLDER.clone()) })
                .collect()
        };
        if !wanted.contains(&true) {
            return Ok(vec![PLACEHOLDER.clone(); wanted.len()]);
        }
        match &self.0.source {
            Source::Arrays(columns) if is_consecutive(at) => {
                each_wanted(&|index| Ok(columns[index].slice(at[0] as usize, at.len())))
            }
            Source::Arrays(columns) => {
                let indices = UInt32Array::from(at.to_vec());
                each_wanted(&|index| Ok(arrow::compute::take(&columns[index], &indices, None)?))
            }
            Source::Numbers(start) => {
                Ok(vec![Arc::new(Int64Array::from_iter_values(at.iter().map(|row| start + i64::from(*row))))])
            }
            Source::Masked(rows, mask) => rows.take(&select(mask, at), wanted),
            Source::Picked(rows, positions) => rows.take(&positions.resolve(at)?, wanted),
            Source::Derived(rows, outputs) => {
                let mut needed = vec![false; rows.width()];
                outputs
                    .iter()
                    .zip(wanted)
                    .filter(|(_, wanted)| **wanted)
                    .for_each(|(output, _)| output.mark_inputs(&mut needed));
                let inputs = rows.take(at, &needed)?;
                each_wanted(&|index| outputs[index].compute(&inputs, at))
            }
            Source::Beside(left, right) => {
                let (from_left, from_right) = wanted.split_at(left.width());
                Ok([left.take(at, from_left)?, right.take(at, from_right)?].concat())
            }
            Source::Chain(parts) => {
                let mut pieces = Vec::new();
                let mut rest = at;
                while let Some(first) = rest.first() {
                    let (start, part) = &parts[parts.partition_point(|(start, _)| start <= first) - 1];
                    let inside: Vec<u32> = rest
                        .iter()
                        .map_while(|row| row.checked_sub(*start).filter(|row| *row < part.len()))
                        .collect();
                    rest = &rest[inside.len()..];
                    pieces.push(part.take(&inside, wanted)?);
                }
                each_wanted(&|index| {
                    Ok(arrow::compute::concat(
                        &pieces.iter().map(|piece| piece[index].as_ref()).collect::<Vec<_>>(),
                    )?)
                })
            }
        }
    }
}

fn is_consecutive(at: &[u32]) -> bool {
    at.iter().zip(at[0]..).all(|(row, expected)| *row == expected)
}

/// The mask's members of the given ranks.
pub fn select(mask: &RoaringBitmap, ranks: &[u32]) -> Vec<u32> {
    let mut members = Vec::with_capacity(ranks.len());
    for ascending in ranks.chunk_by(|a, b| a < b) {
        let mut rest = mask.range(mask.select(ascending[0]).unwrap_or_default()..);
        let mut next_rank = ascending[0];
        for rank in ascending {
            members.extend(if *rank == next_rank {
                rest.next()
            } else {
                rest.nth((rank - next_rank) as usize)
            });
            next_rank = rank + 1;
        }
    }
    members
}

/// What one table may hold in memory beyond its recipes.
#[derive(Debug, Default)]
pub struct Scratch {
    kept_bytes: AtomicUsize,
    pub spill: Arc<Spill>,
}

impl Scratch {
    /// Computes rows now where that is cheaper than computing them for every reader of them.
    pub fn settle(&self, rows: LazyRows) -> Result<LazyRows, BuildError> {
        let is_cheap =
            rows.len() <= BATCH_ROWS && self.kept_bytes.load(Ordering::Relaxed) < KEPT_BYTES_PER_TABLE;
        if rows.0.depth == 1 || !(is_cheap || rows.0.depth > DEEPEST_RECIPE) {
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
            let (mut rows, mut expected) =
                (LazyRows::numbers(5, count), (5..5 + i64::from(count)).collect::<Vec<_>>());
            for _ in 0..6 {
                let (odds, shuffled) = (random.u32(1..4), random.bool());
                let mut chosen: Vec<u32> =
                    (0..rows.len()).filter(|row| row % 7 == 0 || random.u32(0..odds) == 0).collect();
                let part = if shuffled {
                    random.shuffle(&mut chosen[..]);
                    chosen.truncate(300);
                    let mut builder = PositionsBuilder::default();
                    chosen.iter().for_each(|row| builder.push(*row, &scratch.spill).unwrap());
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
