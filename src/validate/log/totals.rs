//! Sums over the live files. They are kept up as files come and go, so that a log with a checksum for every
//! commit costs no pass over the live files for each.

use serde::Deserialize;

use super::state::FileAction;

/// Where each bin of the protocol's `deletedRecordCountsHistogram` starts.
const DELETED_COUNT_BOUNDARIES: [i64; 10] =
    [0, 1, 10, 100, 1000, 10_000, 100_000, 1_000_000, 10_000_000, i32::MAX as i64];

/// The totals of the live files. Sums wrap around, since an invalid log can hold any number.
#[derive(Default)]
pub struct LiveTotals {
    pub bytes: i64,
    /// How many files have a deletion vector.
    pub vectors: i64,
    pub deleted_rows: i64,
    /// How many files have a number of deleted rows in each bin.
    pub deleted_counts: [i64; DELETED_COUNT_BOUNDARIES.len()],
    /// The files' sizes, in the bins that the last checksum used.
    sizes: SizeHistogram,
}

/// A checksum's `fileSizeHistogram`.
#[derive(Default, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SizeHistogram {
    pub sorted_bin_boundaries: Vec<i64>,
    file_counts: Vec<i64>,
    total_bytes: Vec<i64>,
}

impl LiveTotals {
    /// Counts a file that becomes live.
    pub fn add(&mut self, file: &FileAction) {
        self.count(file, 1);
    }

    /// Takes away a file that is no longer live.
    pub fn remove(&mut self, file: &FileAction) {
        self.count(file, -1);
    }

    fn count(&mut self, file: &FileAction, sign: i64) {
        let size = file.size.unwrap_or(0);
        let deleted = file.vector.as_ref().map_or(0, |vector| vector.cardinality);
        self.bytes = self.bytes.wrapping_add(size.wrapping_mul(sign));
        self.deleted_rows = self.deleted_rows.wrapping_add(deleted.wrapping_mul(sign));
        self.vectors += sign * i64::from(file.vector.is_some());
        self.deleted_counts[bin_of(&DELETED_COUNT_BOUNDARIES, deleted).unwrap_or(0)] += sign;
        self.sizes.count(size, sign);
    }

    /// The histogram of the live files' sizes. The files are only counted again when the bins change.
    pub fn sizes_in<'a>(
        &mut self,
        boundaries: &[i64],
        live: impl Iterator<Item = &'a FileAction>,
    ) -> &SizeHistogram {
        if self.sizes.sorted_bin_boundaries != boundaries {
            self.sizes = SizeHistogram {
                sorted_bin_boundaries: boundaries.to_vec(),
                file_counts: vec![0; boundaries.len()],
                total_bytes: vec![0; boundaries.len()],
            };
            for file in live {
                self.sizes.count(file.size.unwrap_or(0), 1);
            }
        }
        &self.sizes
    }
}

impl SizeHistogram {
    fn count(&mut self, size: i64, sign: i64) {
        if let Some(bin) = bin_of(&self.sorted_bin_boundaries, size) {
            self.file_counts[bin] += sign;
            self.total_bytes[bin] = self.total_bytes[bin].wrapping_add(size.wrapping_mul(sign));
        }
    }
}

/// The last bin that starts at or below a value.
fn bin_of(boundaries: &[i64], value: i64) -> Option<usize> {
    boundaries.partition_point(|boundary| *boundary <= value).checked_sub(1)
}
