//! Version checksums against replay. The totals are kept up as files come and go, so that a checksum
//! for every commit costs no pass over the live files.

use std::sync::Arc;

use serde::Deserialize;

use super::Replay;
use super::actions::{self, Parsed};
use super::state::{FileAction, State};
use super::summary::Summary;
use crate::diagnostic::Location;
use crate::diagnostic::codes::upkeep::{BAD_CHECKSUM, CHECKSUM_DIFFERS, OLD_CHECKSUM};
use crate::error::Result;
use crate::protocol::actions::{Add, DomainMetadata, Metadata, Txn};
use crate::protocol::features::{self, Protocol};
use crate::reader::lines::{self, Position};
use crate::validate::findings::{Findings, Spot};

const DELETED_COUNT_EDGES: [i64; 10] =
    [0, 1, 10, 100, 1000, 10_000, 100_000, 1_000_000, 10_000_000, i32::MAX as i64];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object")]
struct Checksum {
    table_size_bytes: i64,
    num_files: i64,
    num_metadata: i64,
    num_protocol: i64,
    metadata: Option<Metadata>,
    protocol: Option<Protocol>,
    in_commit_timestamp_opt: Option<i64>,
    set_transactions: Option<Vec<Txn>>,
    domain_metadata: Option<Vec<DomainMetadata>>,
    all_files: Option<Vec<Arc<Add>>>,
    file_size_histogram: Option<Sizes>,
    /// Databricks' name for the same.
    histogram_opt: Option<Sizes>,
    num_deleted_records_opt: Option<i64>,
    num_deletion_vectors_opt: Option<i64>,
    deleted_record_counts_histogram_opt: Option<DeletedCounts>,
}

#[derive(Default, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Sizes {
    sorted_bin_boundaries: Vec<i64>,
    file_counts: Vec<i64>,
    total_bytes: Vec<i64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct DeletedCounts {
    deleted_record_counts: Vec<i64>,
}

/// Sums wrap, since a damaged log can hold any number.
#[derive(Default)]
pub struct Totals {
    bytes: i64,
    pub vectors: i64,
    deleted_rows: i64,
    deleted_counts: [i64; 10],
    /// In the bins that the last checksum used.
    sizes: Sizes,
}

fn bin(edges: &[i64], value: i64) -> Option<usize> {
    edges.partition_point(|edge| *edge <= value).checked_sub(1)
}

impl Sizes {
    fn count(&mut self, size: i64, sign: i64) {
        if let Some(bin) = bin(&self.sorted_bin_boundaries, size) {
            self.file_counts[bin] += sign;
            self.total_bytes[bin] = self.total_bytes[bin].wrapping_add(size.wrapping_mul(sign));
        }
    }
}

impl Totals {
    /// Counts a file in, with `sign` 1, or out, with -1.
    pub fn count(&mut self, file: &FileAction, sign: i64) {
        let (size, deleted) =
            (file.size.unwrap_or(0), file.vector.as_ref().map_or(0, |vector| vector.cardinality));
        self.bytes = self.bytes.wrapping_add(size.wrapping_mul(sign));
        self.deleted_rows = self.deleted_rows.wrapping_add(deleted.wrapping_mul(sign));
        self.vectors += sign * i64::from(file.vector.is_some());
        self.deleted_counts[bin(&DELETED_COUNT_EDGES, deleted).unwrap_or(0)] += sign;
        self.sizes.count(size, sign);
    }
}

fn sizes_in<'a>(state: &'a mut State, edges: &[i64]) -> &'a Sizes {
    let sizes = &mut state.totals.sizes;
    if sizes.sorted_bin_boundaries != edges {
        let zeros = vec![0; edges.len()];
        *sizes =
            Sizes { sorted_bin_boundaries: edges.to_vec(), file_counts: zeros.clone(), total_bytes: zeros };
        state.live.values().for_each(|file| sizes.count(file.size.unwrap_or(0), 1));
    }
    sizes
}

pub(super) fn check(replay: &mut Replay, version: u64) -> Result<()> {
    let Some(entry) = replay.table.listing.checksums.get(&version) else { return Ok(()) };
    let at = |field: &str| Location { field: Some(field.to_owned()), ..Location::file(&entry.path) };
    let text = replay.table.store.listed(entry)?.read(0..entry.size)?;
    let found: Checksum = match lines::parse(&text, || Location::file(&entry.path)) {
        Ok(found) => found,
        Err(fault) => {
            replay.findings.add(BAD_CHECKSUM, fault.location, fault.message);
            return Ok(());
        }
    };
    if found.metadata.is_none() || found.protocol.is_none() {
        replay.findings.add(
            OLD_CHECKSUM,
            Location::file(&entry.path),
            "the checksum lacks `metadata` or `protocol`",
        );
    }
    if found.histogram_opt.is_some() {
        replay.findings.add(OLD_CHECKSUM, at("histogramOpt"), "the protocol calls this `fileSizeHistogram`");
    }
    if !replay.state.is_complete {
        return Ok(());
    }
    for (field, sizes) in
        [("fileSizeHistogram", &found.file_size_histogram), ("histogramOpt", &found.histogram_opt)]
    {
        let Some(sizes @ Sizes { sorted_bin_boundaries: edges, .. }) = sizes else { continue };
        if edges.first() != Some(&0) || !edges.is_sorted() {
            replay.findings.add(BAD_CHECKSUM, at(field), "the bins' boundaries do not ascend from 0");
        } else if sizes != sizes_in(&mut replay.state, edges) {
            replay.findings.add(
                CHECKSUM_DIFFERS,
                at(field),
                "the histogram is not that of the live files' sizes",
            );
        }
    }
    compare_numbers(replay, &found, &at);
    let spot = Spot { file: entry.path.as_str().into(), position: Position::Line(1) };
    let reading = replay.reading(&replay.context);
    // Whatever is wrong with these actions has been reported where the commits have them.
    let pack = |add| actions::check_add(reading, add, Parsed::default(), &spot, &mut Findings::default());
    let files: Option<Vec<_>> = found.all_files.map(|adds| adds.into_iter().map(pack).collect());
    let (state, context) = (&replay.state, &*replay.context);
    let mut summary = Summary {
        code: CHECKSUM_DIFFERS,
        at: Location::file(&entry.path),
        state,
        context,
        findings: replay.findings,
    };
    found.protocol.iter().for_each(|protocol| summary.protocol(protocol, at("protocol")));
    found.metadata.iter().for_each(|metadata| summary.metadata(metadata, at("metadata")));
    found.set_transactions.iter().for_each(|transactions| summary.transactions(transactions));
    found.domain_metadata.iter().for_each(|domains| summary.domains(domains));
    files.iter().for_each(|files| summary.files(files));
    Ok(())
}

fn compare_numbers(replay: &mut Replay, found: &Checksum, at: &dyn Fn(&str) -> Location) {
    let totals = &replay.state.totals;
    for (field, written, replayed) in [
        ("tableSizeBytes", Some(found.table_size_bytes), totals.bytes),
        ("numFiles", Some(found.num_files), replay.state.live.len() as i64),
        ("numMetadata", Some(found.num_metadata), 1),
        ("numProtocol", Some(found.num_protocol), 1),
        ("numDeletedRecordsOpt", found.num_deleted_records_opt, totals.deleted_rows),
        ("numDeletionVectorsOpt", found.num_deletion_vectors_opt, totals.vectors),
    ] {
        if let Some(written) = written.filter(|written| *written != replayed) {
            replay.findings.add(
                CHECKSUM_DIFFERS,
                at(field),
                format!("{field} is {written}, but the commits give {replayed}"),
            );
        }
    }
    if found
        .deleted_record_counts_histogram_opt
        .as_ref()
        .is_some_and(|found| found.deleted_record_counts != totals.deleted_counts)
    {
        let message = format!("the commits give the counts {:?}", totals.deleted_counts);
        replay.findings.add(CHECKSUM_DIFFERS, at("deletedRecordCountsHistogramOpt"), message);
    }
    let is_on = replay.context.definition().map(|table| table.is_active(&features::IN_COMMIT_TIMESTAMP));
    let message = match (is_on, found.in_commit_timestamp_opt, replay.clock.latest) {
        (Some(true), None, _) => "in-commit timestamps are on, but the checksum has none".to_owned(),
        (Some(false), Some(_), _) => "in-commit timestamps are off, but the checksum has one".to_owned(),
        (_, Some(written), Some(committed)) if written != committed => {
            format!("the commit's timestamp is {committed}, not {written}")
        }
        _ => return,
    };
    replay.findings.add(CHECKSUM_DIFFERS, at("inCommitTimestampOpt"), message);
}

/// A checksum beyond the last commit shows that a commit was lost, unless a catalog holds it.
pub(super) fn check_orphans(replay: &mut Replay) {
    if replay.context.supports(&features::CATALOG_MANAGED) {
        return;
    }
    let listing = &replay.table.listing;
    for (version, entry) in listing.checksums.range(listing.latest + 1..) {
        replay.findings.add(
            BAD_CHECKSUM,
            Location::file(&entry.path),
            format!("there is no commit {version}"),
        );
    }
}
