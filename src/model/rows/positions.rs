//! Which rows of a source belong to a partition. Evenly spaced rows take no room; scattered ones
//! go to a temporary file once there are many, so memory does not grow with the rows.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use crate::error::{OnPath, Result};

/// Fewer evenly spaced positions than this are cheaper to list.
const SHORTEST_STRIDE: u32 = 16;
const LISTED_PER_BLOCK: usize = 2048;
/// A table's listed positions stay in memory until they take this much.
const BYTES_IN_MEMORY: u64 = 16 << 20;

/// The temporary file that takes a table's listed positions once they outgrow memory.
#[derive(Debug, Default)]
pub struct Spill {
    /// The size of all lists so far, in memory or not.
    listed_bytes: AtomicU64,
    /// Threads share the file's cursor, so each holds the lock from its seek to the end of its read or write.
    file: Mutex<Option<File>>,
}

impl Spill {
    fn store(self: &Arc<Self>, listed: Vec<u32>) -> Result<PositionBlock> {
        let size = size_of_val(listed.as_slice()) as u64;
        let before = self.listed_bytes.fetch_add(size, Ordering::Relaxed);
        let Some(offset) = before.checked_sub(BYTES_IN_MEMORY) else {
            return Ok(PositionBlock::Listed(listed.into()));
        };
        let bytes: Vec<u8> = listed.iter().flat_map(|position| position.to_ne_bytes()).collect();
        self.at_offset(offset, |file| file.write_all(&bytes))
            .on_path("write a temporary file in", &std::env::temp_dir())?;
        Ok(PositionBlock::Spilled { spill: self.clone(), offset })
    }

    fn load(&self, offset: u64, count: usize) -> Result<Vec<u32>> {
        let mut bytes = vec![0; count * size_of::<u32>()];
        self.at_offset(offset, |file| file.read_exact(&mut bytes))
            .on_path("read a temporary file in", &std::env::temp_dir())?;
        let (words, _) = bytes.as_chunks();
        Ok(words.iter().copied().map(u32::from_ne_bytes).collect())
    }

    /// Reads or writes at an offset of the file, which is made on first use.
    fn at_offset(&self, offset: u64, access: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
        // Every access seeks first, so a thread that panicked has left nothing to mend.
        let mut slot = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        let file = match &mut *slot {
            Some(file) => file,
            None => slot.insert(tempfile::tempfile()?),
        };
        file.seek(SeekFrom::Start(offset))?;
        access(file)
    }
}

#[derive(Debug)]
enum PositionBlock {
    Stride { first: u32, step: u32 },
    Listed(Box<[u32]>),
    Spilled { spill: Arc<Spill>, offset: u64 },
}

/// The position that lies `index` steps after `first`. A step backwards is one that wraps around.
#[inline]
fn stride_position(first: u32, step: u32, index: u32) -> u32 {
    first.wrapping_add(index.wrapping_mul(step))
}

/// A list of row positions, in any order. A position's *rank* is its index in the list.
#[derive(Debug, Default)]
pub struct Positions {
    /// Each block comes with the ranks that it covers.
    blocks: Vec<(Range<u32>, PositionBlock)>,
}

impl Positions {
    /// Lists every position of a range.
    pub fn range(range: Range<u32>) -> Self {
        let block = PositionBlock::Stride { first: range.start, step: 1 };
        Self { blocks: vec![(0..range.end - range.start, block)] }
    }

    /// Counts the positions.
    pub fn len(&self) -> u32 {
        self.blocks.last().map_or(0, |(ranks, _)| ranks.end)
    }

    fn push(&mut self, count: u32, block: PositionBlock) {
        self.blocks.push((self.len()..self.len() + count, block));
    }

    /// Looks up the positions of the given ranks.
    pub fn resolve(&self, mut ranks: &[u32]) -> Result<Vec<u32>> {
        let mut positions = Vec::with_capacity(ranks.len());
        while let Some(first_rank) = ranks.first() {
            // Ranks that follow each other in one block are looked up together.
            let block_index = self.blocks.partition_point(|(covered, _)| covered.end <= *first_rank);
            let (covered, block) = &self.blocks[block_index];
            let run_length = ranks.iter().position(|rank| !covered.contains(rank)).unwrap_or(ranks.len());
            let (run, rest) = ranks.split_at(run_length);
            let indices = run.iter().map(|rank| rank - covered.start);
            match block {
                PositionBlock::Stride { first, step } => {
                    positions.extend(indices.map(|index| stride_position(*first, *step, index)));
                }
                PositionBlock::Listed(listed) => {
                    positions.extend(indices.map(|index| listed[index as usize]))
                }
                PositionBlock::Spilled { spill, offset } => {
                    let listed = spill.load(*offset, covered.len())?;
                    positions.extend(indices.map(|index| listed[index as usize]));
                }
            }
            ranks = rest;
        }
        Ok(positions)
    }
}

/// Collects positions one at a time, and notices those that are evenly spaced.
#[derive(Debug, Default)]
pub struct PositionsBuilder {
    done: Positions,
    /// The scattered positions that follow those in `done`.
    listed: Vec<u32>,
    /// `first`, `step` and `count` describe the evenly spaced positions that follow those in `listed`.
    first: u32,
    step: u32,
    count: u32,
}

impl PositionsBuilder {
    /// Adds a position to the end of the list.
    #[inline]
    pub fn push(&mut self, position: u32, spill: &Arc<Spill>) -> Result<()> {
        if self.count == 1 {
            // The second position of a stride sets its step.
            self.step = position.wrapping_sub(self.first);
        } else if self.count == 0 || position != stride_position(self.first, self.step, self.count) {
            self.end_stride(spill)?;
            self.first = position;
        }
        self.count += 1;
        Ok(())
    }

    /// Gives the list of all positions that were pushed.
    pub fn finish(mut self, spill: &Arc<Spill>) -> Result<Positions> {
        self.end_stride(spill)?;
        self.end_list(spill)?;
        Ok(self.done)
    }

    fn end_stride(&mut self, spill: &Arc<Spill>) -> Result<()> {
        let Self { first, step, count, .. } = *self;
        self.count = 0;
        if count >= SHORTEST_STRIDE {
            self.end_list(spill)?;
            self.done.push(count, PositionBlock::Stride { first, step });
            return Ok(());
        }
        self.listed.extend((0..count).map(|index| stride_position(first, step, index)));
        if self.listed.len() >= LISTED_PER_BLOCK {
            self.end_list(spill)?;
        }
        Ok(())
    }

    fn end_list(&mut self, spill: &Arc<Spill>) -> Result<()> {
        if !self.listed.is_empty() {
            let listed = std::mem::take(&mut self.listed);
            self.done.push(listed.len() as u32, spill.store(listed)?);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use rayon::prelude::*;

    use super::*;

    fn build(positions: &[u32], spill: &Arc<Spill>) -> Positions {
        let mut builder = PositionsBuilder::default();
        for position in positions {
            builder.push(*position, spill).unwrap();
        }
        builder.finish(spill).unwrap()
    }

    #[test]
    fn evenly_spaced_positions_are_one_block() {
        let positions = build(&(3..1_000_000).step_by(16).collect::<Vec<_>>(), &Arc::default());
        assert_eq!(positions.blocks.len(), 1);
        assert_eq!(positions.resolve(&[0, 2]).unwrap(), [3, 35]);
    }

    #[test]
    fn scattered_positions_come_back_from_the_file() {
        let spill = Arc::new(Spill { listed_bytes: (BYTES_IN_MEMORY - 1).into(), ..Spill::default() });
        let mut random = fastrand::Rng::with_seed(1);
        let expected: Vec<u32> = (0..10_000)
            .map(|rank| if (4000..4100).contains(&rank) { 9000 - rank } else { random.u32(..) })
            .collect();
        let positions = build(&expected, &spill);
        assert!(positions.blocks.iter().any(|(_, block)| matches!(block, PositionBlock::Spilled { .. })));
        assert_eq!(positions.resolve(&(0..10_000).collect::<Vec<_>>()).unwrap(), expected);

        // Threads that read different blocks at once must not move the cursor under each other.
        (0..2_000_u32).into_par_iter().for_each(|number| {
            let rank = number * 7919 % 10_000;
            assert_eq!(positions.resolve(&[rank]).unwrap(), [expected[rank as usize]]);
        });
    }
}
