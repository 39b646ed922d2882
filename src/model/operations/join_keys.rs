//! The hash map of a merge's source. A large one is split into shards, which are filled on all cores, and each of
//! which fits in a core's cache while it is filled.

use foldhash::HashMap;
use foldhash::fast::RandomState;
use indexmap::IndexMap;
use rayon::prelude::*;
use smallvec::SmallVec;
use xxhash_rust::xxh3::xxh3_64;

const ROWS_PER_SHARD: u32 = 1 << 16;
/// A huge source may have only a few different keys, so no more room than this is made beforehand.
const MOST_SHARDS: u32 = 64;
/// Batches wait until there are this many, so that each shard takes many keys at once.
const MOST_WAITING_BATCHES: usize = 32;

/// A key in the row format. Most are one number, which needs no allocation here.
type JoinKey = SmallVec<[u8; 16]>;

/// The keys of a batch of rows, each with its row, by shard.
#[derive(Clone)]
pub struct KeyBatch(Vec<Vec<(JoinKey, u32)>>);

impl KeyBatch {
    /// Adds the next row.
    pub fn push(&mut self, key: &[u8], row: u32) {
        let shard = shard_of(key, self.0.len());
        self.0[shard].push((JoinKey::from_slice(key), row));
    }
}

/// `shards` is a power of two.
fn shard_of(key: &[u8], shards: usize) -> usize {
    xxh3_64(key) as usize & (shards - 1)
}

/// The keys lie in the order of the rows, and only small indexes are scattered, which spares the cache.
type FirstRows = IndexMap<JoinKey, u32, RandomState>;

/// The rows that have each key.
#[derive(Default)]
pub struct RowsByKey {
    shards: Vec<FirstRows>,
    /// For the first row with a key, the later rows that have that key too.
    later_rows: HashMap<u32, Vec<u32>>,
    waiting: Vec<KeyBatch>,
}

impl RowsByKey {
    /// Makes a map for about this many rows.
    pub fn for_rows(rows: u32) -> Self {
        let count = (rows / ROWS_PER_SHARD).next_power_of_two().min(MOST_SHARDS);
        // Some shards get a little more than their share.
        let share = (rows / count).min(2 * ROWS_PER_SHARD) as usize;
        let shards = (0..count)
            .map(|_| FirstRows::with_capacity_and_hasher(share + share / 32, RandomState::default()));
        Self { shards: shards.collect(), ..Self::default() }
    }

    /// Makes a batch for [`Self::add`].
    pub fn empty_batch(&self) -> KeyBatch {
        KeyBatch(vec![Vec::new(); self.shards.len()])
    }

    /// Adds the next batch of rows.
    pub fn add(&mut self, batch: KeyBatch) {
        self.waiting.push(batch);
        if self.waiting.len() == MOST_WAITING_BATCHES {
            self.insert_waiting();
        }
    }

    /// Makes the map ready for look-ups.
    pub fn finish(mut self) -> Self {
        self.insert_waiting();
        self
    }

    fn insert_waiting(&mut self) {
        let batches = std::mem::take(&mut self.waiting);
        let repeats: Vec<_> = match self.shards.as_mut_slice() {
            [only] => vec![insert(only, 0, &batches)],
            shards => shards
                .par_iter_mut()
                .enumerate()
                .map(|(number, shard)| insert(shard, number, &batches))
                .collect(),
        };
        for (first_row, row) in repeats.into_iter().flatten() {
            self.later_rows.entry(first_row).or_default().push(row);
        }
    }

    /// Finds the first row that has the key.
    pub fn first_row(&self, key: &[u8]) -> Option<u32> {
        self.shards[shard_of(key, self.shards.len())].get(key).copied()
    }

    /// Lists the other rows that have the key of a first row, in order.
    pub fn rows_after(&self, first_row: u32) -> &[u32] {
        self.later_rows.get(&first_row).map_or(&[], Vec::as_slice)
    }

    /// Lists each first row whose key other rows have too, with those.
    pub fn repeated(&self) -> impl Iterator<Item = (u32, &[u32])> {
        self.later_rows.iter().map(|(first_row, rows)| (*first_row, rows.as_slice()))
    }
}

/// Inserts one shard's keys, and lists each row whose key was there already, after the first row that has it.
fn insert(shard: &mut FirstRows, number: usize, batches: &[KeyBatch]) -> Vec<(u32, u32)> {
    let mut repeats = Vec::new();
    for batch in batches {
        for (key, row) in &batch.0[number] {
            let first_row = *shard.entry(JoinKey::from_slice(key)).or_insert(*row);
            if first_row != *row {
                repeats.push((first_row, *row));
            }
        }
    }
    repeats
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shards_keep_the_rows_of_a_key_in_order() {
        let mut rows = RowsByKey::for_rows(4 * ROWS_PER_SHARD);
        for start in (0..5000).step_by(50) {
            let mut batch = rows.empty_batch();
            for row in start..start + 50_u32 {
                batch.push(&(row % 2000).to_be_bytes(), row);
            }
            rows.add(batch);
        }
        let rows = rows.finish();
        assert!(rows.shards.len() > 1 && rows.shards.iter().all(|shard| !shard.is_empty()));
        for row in 0..2000_u32 {
            assert_eq!(rows.first_row(&row.to_be_bytes()), Some(row));
            assert_eq!(rows.rows_after(row), (row + 2000..5000).step_by(2000).collect::<Vec<_>>());
        }
        assert_eq!(rows.first_row(&2000_u32.to_be_bytes()), None);
    }
}
