//! Shares the work on the files out among shards, so that each reads about as many bytes.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use xxhash_rust::xxh3::Xxh3;

use super::{DataWork, FileClaim};
use crate::protocol::actions::Add;
use crate::shard::Shard;

/// Opening a file takes about as long as reading this many bytes.
const BYTES_TO_OPEN: u64 = 64 << 10;

/// The work of one shard, in the order in which a single run does it.
#[derive(Default)]
pub(super) struct WorkShare {
    /// Indexes into [`DataWork::files`].
    pub files: Vec<usize>,
    pub comparisons: Vec<CommitComparison>,
}

/// A part of the work on a commit, which is given by its index in [`DataWork::rewrites`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum CommitComparison {
    /// A commit with change files is compared in one piece.
    Whole { rewrite: usize },
    /// A commit that only moves rows may rewrite the whole table, so each of its files is summed by itself.
    MovedFile { rewrite: usize, file: usize },
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum FileJob {
    File(usize),
    Comparison(CommitComparison),
}

impl DataWork {
    /// Gives each job, from the largest down, to the shard that has the least so far. Every shard works out the
    /// same deal. A quick check compares no rows, and takes as long for any file.
    pub(super) fn share_of(&self, shard: Shard, is_quick: bool) -> WorkShare {
        let mut jobs = Vec::new();
        for (index, claims) in self.files.values().enumerate() {
            let bytes = if is_quick { 1 } else { cost(&claims.all[0].add) };
            jobs.push((Reverse(bytes), FileJob::File(index)));
        }
        if !is_quick {
            self.add_comparisons(&mut jobs);
        }
        jobs.sort_unstable();

        let mut loads: BinaryHeap<_> =
            (1..=shard.count.min(jobs.len())).map(|number| Reverse((0_u64, number))).collect();
        let mut share = WorkShare::default();
        for (Reverse(bytes), job) in jobs {
            let Some(Reverse((load, number))) = loads.pop() else { break };
            loads.push(Reverse((load.saturating_add(bytes), number)));
            match job {
                _ if number != shard.number => {}
                FileJob::File(index) => share.files.push(index),
                FileJob::Comparison(comparison) => share.comparisons.push(comparison),
            }
        }
        share.files.sort_unstable();
        share.comparisons.sort_unstable();
        share
    }

    fn add_comparisons(&self, jobs: &mut Vec<(Reverse<u64>, FileJob)>) {
        for (rewrite, commit) in self.rewrites.iter().enumerate() {
            if commit.change_files.is_empty() {
                for (file, touched) in commit.data_files().enumerate() {
                    if !touched.data_change {
                        let comparison = CommitComparison::MovedFile { rewrite, file };
                        jobs.push((Reverse(cost(&touched.add)), FileJob::Comparison(comparison)));
                    }
                }
            } else {
                let adds = commit.data_files().map(|touched| &touched.add).chain(&commit.change_files);
                let bytes = adds.map(|add| cost(add)).fold(0, u64::saturating_add);
                jobs.push((Reverse(bytes), FileJob::Comparison(CommitComparison::Whole { rewrite })));
            }
        }
    }

    /// A digest of all that is to be checked. Shards fit together only if they have the same.
    pub fn digest(&self) -> u128 {
        let mut digest = Xxh3::new();
        for claims in self.files.values() {
            for claim in &claims.all {
                digest.update(claim.description().as_bytes());
            }
            let live = claims.live.as_ref().map(|live| live.covered_by);
            digest.update(format!("{live:?}\n").as_bytes());
        }
        for rewrite in &self.rewrites {
            digest.update(format!("{} {}\n", rewrite.commit, rewrite.data_files().count()).as_bytes());
        }
        digest.update(format!("{} {:?}", self.knows_live_files, self.last_row_id).as_bytes());
        digest.digest128()
    }
}

impl FileClaim {
    fn description(&self) -> String {
        let metadata = &self.shape.definition.metadata;
        serde_json::json!([metadata.id, self.spot.location(), self.add, self.typed_stats]).to_string()
    }
}

fn cost(add: &Add) -> u64 {
    u64::try_from(add.size).unwrap_or(0) + BYTES_TO_OPEN
}
