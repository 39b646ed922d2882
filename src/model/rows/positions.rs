//! Which rows of a source belong to a partition. Evenly spaced rows take no room; scattered ones
//! go to a temporary file once there are many, so memory does not grow with the rows.

use std::fs::File;
use std::ops::Range;
use std::os::unix::fs::FileExt;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use crate::error::{OnPath, Result};

const SHORTEST_STRIDE: u32 = 16;
const LISTED_PER_BLOCK: usize = 2048;
const BYTES_IN_MEMORY: u64 = 16 << 20;

#[derive(Debug, Default)]
pub struct Spill {
    listed_bytes: AtomicU64,
    file: OnceLock<std::io::Result<File>>,
}

impl Spill {
    fn file(&self) -> Result<&File> {
        self.file
            .get_or_init(tempfile::tempfile)
            .as_ref()
            .map_err(|cause| std::io::Error::new(cause.kind(), cause.to_string()))
            .on_path("make a temporary file in", &std::env::temp_dir())
    }

    fn store(self: &Arc<Self>, listed: Vec<u32>) -> Result<Block> {
        let before = self.listed_bytes.fetch_add(4 * listed.len() as u64, Ordering::Relaxed);
        let Some(offset) = before.checked_sub(BYTES_IN_MEMORY) else {
            return Ok(Block::Listed(listed.into()));
        };
        let bytes: Vec<u8> = listed.iter().flat_map(|position| position.to_ne_bytes()).collect();
        self.file()?
            .write_all_at(&bytes, offset)
            .on_path("write a temporary file in", &std::env::temp_dir())?;
        Ok(Block::Spilled(self.clone(), offset))
    }

    fn load(&self, offset: u64, count: u32) -> Result<Vec<u32>> {
        let mut bytes = vec![0; 4 * count as usize];
        self.file()?
            .read_exact_at(&mut bytes, offset)
            .on_path("read a temporary file in", &std::env::temp_dir())?;
        Ok(bytes.as_chunks().0.iter().copied().map(u32::from_ne_bytes).collect())
    }
}

#[derive(Debug)]
enum Block {
    Stride { first: u32, step: u32 },
    Listed(Box<[u32]>),
    Spilled(Arc<Spill>, u64),
}

/// A list of row positions in any order, as blocks with the ranks that each covers.
#[derive(Debug, Default)]
pub struct Positions(Vec<(Range<u32>, Block)>);

impl Positions {
    pub fn range(range: Range<u32>) -> Self {
        Self(vec![(0..range.end - range.start, Block::Stride { first: range.start, step: 1 })])
    }

    pub fn len(&self) -> u32 {
        self.0.last().map_or(0, |(ranks, _)| ranks.end)
    }

    fn push(&mut self, count: u32, block: Block) {
        self.0.push((self.len()..self.len() + count, block));
    }

    /// The positions of the given ranks.
    pub fn resolve(&self, mut ranks: &[u32]) -> Result<Vec<u32>> {
        let mut positions = Vec::with_capacity(ranks.len());
        while let Some(first) = ranks.first() {
            let (covered, block) = &self.0[self.0.partition_point(|(covered, _)| covered.end <= *first)];
            let (inside, rest) =
                ranks.split_at(ranks.iter().position(|rank| !covered.contains(rank)).unwrap_or(ranks.len()));
            let offsets = inside.iter().map(|rank| rank - covered.start);
            match block {
                Block::Stride { first, step } => {
                    positions.extend(offsets.map(|offset| first.wrapping_add(offset.wrapping_mul(*step))))
                }
                Block::Listed(listed) => positions.extend(offsets.map(|offset| listed[offset as usize])),
                Block::Spilled(spill, at) => {
                    let listed = spill.load(*at, covered.end - covered.start)?;
                    positions.extend(offsets.map(|offset| listed[offset as usize]));
                }
            }
            ranks = rest;
        }
        Ok(positions)
    }
}

#[derive(Debug, Default)]
pub struct PositionsBuilder {
    done: Positions,
    listed: Vec<u32>,
    /// The evenly spaced positions pushed last.
    first: u32,
    step: u32,
    count: u32,
}

impl PositionsBuilder {
    #[inline]
    pub fn push(&mut self, position: u32, spill: &Arc<Spill>) -> Result<()> {
        if self.count == 1 {
            self.step = position.wrapping_sub(self.first);
        } else if self.count == 0 || position != self.first.wrapping_add(self.count.wrapping_mul(self.step)) {
            self.end_stride(spill)?;
            self.first = position;
        }
        self.count += 1;
        Ok(())
    }

    pub fn finish(mut self, spill: &Arc<Spill>) -> Result<Positions> {
        self.end_stride(spill)?;
        self.end_list(spill)?;
        Ok(self.done)
    }

    fn end_stride(&mut self, spill: &Arc<Spill>) -> Result<()> {
        let (first, step, count) = (self.first, self.step, std::mem::take(&mut self.count));
        if count >= SHORTEST_STRIDE {
            self.end_list(spill)?;
            self.done.push(count, Block::Stride { first, step });
            return Ok(());
        }
        self.listed.extend((0..count).map(|offset| first.wrapping_add(offset.wrapping_mul(step))));
        if self.listed.len() >= LISTED_PER_BLOCK { self.end_list(spill) } else { Ok(()) }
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
    use super::*;

    fn build(positions: &[u32], spill: &Arc<Spill>) -> Positions {
        let mut builder = PositionsBuilder::default();
        positions.iter().for_each(|position| builder.push(*position, spill).unwrap());
        builder.finish(spill).unwrap()
    }

    #[test]
    fn evenly_spaced_positions_are_one_block() {
        let positions = build(&(3..1_000_000).step_by(16).collect::<Vec<_>>(), &Arc::default());
        assert_eq!(positions.0.len(), 1);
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
        assert!(positions.0.iter().any(|(_, block)| matches!(block, Block::Spilled(..))));
        assert_eq!(positions.resolve(&(0..10_000).collect::<Vec<_>>()).unwrap(), expected);
    }
}
