//! Pairs off more rows than fit in memory, by sorting their hashes into temporary files.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Seek, Write};

use super::diff::ROWS_KEPT;

/// About so many hashes go into one file, and so are in memory at a time.
const ROWS_A_PART: u64 = 1 << 20;
/// Systems limit how many files are open, some to 256.
const MOST_PARTS: u64 = 128;

/// The hash and the position of each row: first all the expected rows, and then the actual ones.
pub(super) struct RowLedger {
    parts: Vec<LedgerPart>,
    rows: u64,
}

struct LedgerPart {
    file: BufWriter<File>,
    rows: u64,
}

/// The rows that one side has more often than the other.
#[derive(Default)]
pub(super) struct RowSurplus {
    pub rows: u64,
    /// For the first few distinct ones, in order: where each was first seen, and how many more of it there are.
    pub first: Vec<(u64, u64)>,
}

impl RowSurplus {
    fn add(&mut self, position: u64, count: u64) {
        self.rows += count;
        let place = self.first.partition_point(|(earlier, _)| *earlier < position);
        self.first.insert(place, (position, count));
        self.first.truncate(ROWS_KEPT);
    }
}

impl RowLedger {
    /// A ledger for about so many rows.
    pub fn new(rows: u64) -> io::Result<Self> {
        let mut parts = Vec::new();
        for _ in 0..rows.div_ceil(ROWS_A_PART).clamp(1, MOST_PARTS) {
            parts
                .push(LedgerPart { file: BufWriter::with_capacity(1 << 16, tempfile::tempfile()?), rows: 0 });
        }
        Ok(Self { parts, rows: 0 })
    }

    pub fn enter(&mut self, hashes: &[u128]) -> io::Result<()> {
        let parts = self.parts.len();
        for hash in hashes {
            let part = &mut self.parts[*hash as usize % parts];
            part.file.write_all(&hash.to_le_bytes())?;
            part.file.write_all(&self.rows.to_le_bytes())?;
            part.rows += 1;
            self.rows += 1;
        }
        Ok(())
    }

    /// The missing and the unexpected rows, given how many of the rows are the expected ones.
    pub fn settle(self, expected_rows: u64) -> io::Result<(RowSurplus, RowSurplus)> {
        let (mut missing, mut unexpected) = (RowSurplus::default(), RowSurplus::default());
        let mut balances: HashMap<[u8; 16], (u64, i64), foldhash::fast::RandomState> = HashMap::default();
        for part in self.parts {
            let mut file = BufReader::with_capacity(1 << 16, part.file.into_inner()?);
            file.rewind()?;
            for _ in 0..part.rows {
                let (mut hash, mut position) = ([0; 16], [0; 8]);
                file.read_exact(&mut hash)?;
                file.read_exact(&mut position)?;
                let position = u64::from_le_bytes(position);
                let (_, balance) = balances.entry(hash).or_insert((position, 0));
                *balance += if position < expected_rows { 1 } else { -1 };
            }
            for (_, (position, balance)) in balances.drain() {
                match balance {
                    0 => {}
                    1.. => missing.add(position, balance.unsigned_abs()),
                    ..0 => unexpected.add(position, balance.unsigned_abs()),
                }
            }
        }
        Ok((missing, unexpected))
    }
}
