//! Encodes version checksum files.

use serde_json::{Value as Json, json};

use super::Log;
use crate::encode::paths::in_delta;
use crate::model::{BuildError, Change};
use crate::protocol::actions::Add;
use crate::protocol::names::LogFile;
use crate::protocol::{features, keys};
use crate::spec::grammar::ChecksumSpec;

/// The lower edge of each bin of file sizes. A writer may choose these.
const SIZE_BINS: [i64; 8] = [0, 1 << 10, 8 << 10, 64 << 10, 1 << 20, 16 << 20, 128 << 20, 1 << 30];
/// The lower edge of each bin of deleted row counts. The protocol fixes these.
const DELETION_BINS: [i64; 10] =
    [0, 1, 10, 100, 1000, 10_000, 100_000, 1_000_000, 10_000_000, i32::MAX as i64];

/// What a checksum file says of the live files. It is kept up to date, since every commit may have such a file.
#[derive(Clone, Debug, Default)]
pub(super) struct FileTotals {
    bytes: i64,
    files_by_size: [i64; SIZE_BINS.len()],
    bytes_by_size: [i64; SIZE_BINS.len()],
    vectors: i64,
    deleted_rows: i64,
    files_by_deleted_rows: [i64; DELETION_BINS.len()],
}

impl FileTotals {
    /// Counts a file in, if `sign` is 1, or out, if it is -1. The sums wrap, as a raw action may give any number.
    pub fn count(&mut self, add: &Add, sign: i64) {
        let (size_bin, bytes) = (bin_of(add.size, &SIZE_BINS), add.size.wrapping_mul(sign));
        self.bytes = self.bytes.wrapping_add(bytes);
        self.files_by_size[size_bin] += sign;
        self.bytes_by_size[size_bin] = self.bytes_by_size[size_bin].wrapping_add(bytes);
        if add.deletion_vector.is_some() {
            self.vectors += sign;
        }
        self.deleted_rows = self.deleted_rows.wrapping_add(deleted_rows(add).wrapping_mul(sign));
        self.files_by_deleted_rows[bin_of(deleted_rows(add), &DELETION_BINS)] += sign;
    }
}

impl Log<'_> {
    /// Writes the checksum file of the latest commit, whose change this is.
    pub(super) fn checksum(&mut self, change: &Change, options: &ChecksumSpec) -> Result<(), BuildError> {
        let content = format!("{}\n", self.checksum_json(change, options));
        let path = LogFile::Checksum(change.version).path();
        self.table.folder.write(&in_delta(&path), content.as_bytes(), Some(change.file_time))?;
        self.checksums.push(change.version);
        Ok(())
    }

    fn checksum_json(&self, change: &Change, options: &ChecksumSpec) -> Json {
        let state = &self.state;
        let totals = &state.totals;
        let mut content = json!({
            "txnId": self.transaction_id(change),
            "tableSizeBytes": totals.bytes,
            "numFiles": totals.files_by_size.iter().sum::<i64>(),
            "numMetadata": 1,
            "numProtocol": 1,
            "setTransactions": state.transactions.values().collect::<Vec<_>>(),
            "domainMetadata": state.live_domains().collect::<Vec<_>>(),
            "metadata": state.metadata,
            "protocol": state.protocol,
            "fileSizeHistogram": {
                "sortedBinBoundaries": SIZE_BINS,
                "fileCounts": totals.files_by_size,
                "totalBytes": totals.bytes_by_size,
            },
        });
        if change.definition.enables(keys::ENABLE_IN_COMMIT_TIMESTAMPS) {
            content["inCommitTimestampOpt"] = change.time.into();
        }
        if change.protocol.supports(&features::DELETION_VECTORS) {
            content["numDeletedRecordsOpt"] = totals.deleted_rows.into();
            content["numDeletionVectorsOpt"] = totals.vectors.into();
            content["deletedRecordCountsHistogramOpt"] =
                json!({"deletedRecordCounts": totals.files_by_deleted_rows});
        }
        if options.all_files {
            let files: Vec<Add> =
                state.adds().map(|add| Add { data_change: false, ..add.as_ref().clone() }).collect();
            content["allFiles"] = json!(files);
        }
        content
    }
}

/// Counts the rows of a file that its deletion vector removes.
pub(in crate::encode) fn deleted_rows(add: &Add) -> i64 {
    add.deletion_vector.as_ref().map_or(0, |vector| vector.cardinality)
}

/// Finds the bin of a value. A bin includes its lower edge.
fn bin_of(value: i64, lower_edges: &[i64]) -> usize {
    lower_edges.partition_point(|edge| *edge <= value).saturating_sub(1)
}
