//! Version checksum files.

use serde_json::json;

use super::Log;
use crate::encode::in_delta;
use crate::model::{BuildError, Change};
use crate::protocol::actions::Add;
use crate::protocol::names::LogFile;
use crate::protocol::{features, keys};
use crate::spec::grammar::ChecksumSpec;

const SIZE_BINS: [i64; 8] = [0, 1 << 10, 8 << 10, 64 << 10, 1 << 20, 16 << 20, 128 << 20, 1 << 30];
const DELETION_BINS: [i64; 10] =
    [0, 1, 10, 100, 1000, 10_000, 100_000, 1_000_000, 10_000_000, i32::MAX as i64];

/// For each bin, which includes its lower edge, the sum of `weight` over the values in it.
fn histogram<const N: usize>(
    edges: [i64; N],
    values: impl Iterator<Item = i64>,
    weight: impl Fn(i64) -> i64,
) -> Vec<i64> {
    let mut bins = vec![0; N];
    values.for_each(|value| {
        bins[edges.partition_point(|edge| *edge <= value).saturating_sub(1)] += weight(value)
    });
    bins
}

impl Log<'_> {
    pub(super) fn checksum(&mut self, change: &Change, options: &ChecksumSpec) -> Result<(), BuildError> {
        let state = &self.state;
        let sizes = || state.adds().map(|add| add.size);
        let mut content = json!({
            "txnId": self.transaction_id(change.version),
            "tableSizeBytes": sizes().sum::<i64>(),
            "numFiles": sizes().count(),
            "numMetadata": 1,
            "numProtocol": 1,
            "setTransactions": state.transactions.values().collect::<Vec<_>>(),
            "domainMetadata": state.live_domains().collect::<Vec<_>>(),
            "metadata": state.metadata,
            "protocol": state.protocol,
            "fileSizeHistogram": {
                "sortedBinBoundaries": SIZE_BINS,
                "fileCounts": histogram(SIZE_BINS, sizes(), |_| 1),
                "totalBytes": histogram(SIZE_BINS, sizes(), |size| size),
            },
        });
        if change.definition.enables(keys::ENABLE_IN_COMMIT_TIMESTAMPS) {
            content["inCommitTimestampOpt"] = change.time.into();
        }
        if change.protocol.supports(&features::DELETION_VECTORS) {
            let deleted = || {
                state.adds().map(|add| add.deletion_vector.as_ref().map_or(0, |vector| vector.cardinality))
            };
            content["numDeletedRecordsOpt"] = deleted().sum::<i64>().into();
            content["numDeletionVectorsOpt"] =
                state.adds().filter(|add| add.deletion_vector.is_some()).count().into();
            content["deletedRecordCountsHistogramOpt"] =
                json!({"deletedRecordCounts": histogram(DELETION_BINS, deleted(), |_| 1)});
        }
        if options.all_files {
            content["allFiles"] = json!(
                state
                    .adds()
                    .map(|add| Add { data_change: false, ..add.as_ref().clone() })
                    .collect::<Vec<_>>()
            );
        }
        self.checksums.push(change.version);
        Ok(self.table.folder.write(
            &in_delta(&LogFile::Checksum(change.version).path()),
            format!("{content}\n").as_bytes(),
            Some(change.file_time),
        )?)
    }
}
