//! The ways in which correct readers come to a version. Each must lead to the same answer.

use std::sync::Arc;

use serde::Deserialize;

use crate::encode::Log;
use crate::protocol::actions::{Add, DomainMetadata, Metadata, Txn};
use crate::protocol::features::Protocol;
use crate::reader::store::Entry;
use crate::reader::{ReadError, Snapshot, SnapshotDefinition, StoredTable};

/// The version as it comes from the newest checkpoint and the commits after it, and then as it comes from
/// each other file that a reader may use instead. Only `tamper` can make those disagree.
pub(super) fn every_way(table: &StoredTable, log: &Log, version: u64) -> Vec<Result<Snapshot, ReadError>> {
    let mut ways = vec![table.snapshot(Some(version))];
    let newest = table.listing.checkpoints.range(..=version).next_back();
    if let Some((&start, checkpoints)) = newest {
        for other in &checkpoints[1..] {
            let mut table = table.clone();
            table.listing.checkpoints.insert(start, vec![other.clone()]);
            ways.push(table.snapshot(Some(version)));
        }
        // A reader may recover from a checkpoint with a fault, and must then be right.
        if ways[0].is_err() {
            let mut table = table.clone();
            table.listing.checkpoints.remove(&start);
            ways.extend(every_way(&table, log, version));
        }
    }
    let first_commit = newest.map_or(0, |(start, _)| start + 1);
    for (&(from, to), compaction) in &table.listing.compactions {
        if log.is_tampered(&compaction.path) && first_commit <= from && from <= to && to <= version {
            ways.push(with_compaction(table, from, to, compaction).snapshot(Some(version)));
        }
    }
    for (&start, checksum) in table.listing.checksums.range(first_commit.saturating_sub(1)..=version) {
        if log.is_tampered(&checksum.path) {
            ways.extend(from_checksum(table, start, checksum, version).transpose());
        }
    }
    ways
}

/// The table with a compaction in the place of each of its commits. Replaying it again changes nothing.
fn with_compaction(table: &StoredTable, from: u64, to: u64, compaction: &Entry) -> StoredTable {
    let mut table = table.clone();
    for version in from..=to {
        table.listing.commits.insert(version, compaction.clone());
    }
    table
}

/// What a reader may take from a version's checksum file instead of replaying the log.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct ChecksumState {
    protocol: Protocol,
    metadata: Arc<Metadata>,
    all_files: Option<Vec<Arc<Add>>>,
    set_transactions: Option<Vec<Txn>>,
    domain_metadata: Option<Vec<DomainMetadata>>,
}

/// `None` if the checksum file is too malformed for a reader to use.
fn from_checksum(
    table: &StoredTable,
    start: u64,
    checksum: &Entry,
    version: u64,
) -> Result<Option<Snapshot>, ReadError> {
    let bytes = table.store.listed(checksum)?.read_all()?;
    let Ok(state) = serde_json::from_slice::<ChecksumState>(&bytes) else { return Ok(None) };
    let Ok(definition) = SnapshotDefinition::new(state.protocol, state.metadata) else { return Ok(None) };
    let mut snapshot = table.snapshot(Some(start))?;
    snapshot.definition = Arc::new(definition);
    if let Some(files) = state.all_files {
        snapshot.files = files;
    }
    if let Some(transactions) = state.set_transactions {
        snapshot.transactions = transactions.into_iter().map(|txn| (txn.app_id.clone(), txn)).collect();
    }
    if let Some(domains) = state.domain_metadata {
        let live = domains.into_iter().filter(|domain| !domain.removed);
        snapshot.domains = live.map(|domain| (domain.domain, domain.configuration)).collect();
    }
    while snapshot.version < version {
        snapshot = snapshot.next(table)?;
    }
    Ok(Some(snapshot))
}
