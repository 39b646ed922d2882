//! Checks version checksums, the log's `.crc` files, against replay.

use std::sync::Arc;

use serde::Deserialize;

use super::LogReplay;
use super::actions::{self, ParsedColumns};
use super::state::FileAction;
use super::summary::SummaryCheck;
use super::totals::SizeHistogram;
use crate::diagnostic::Location;
use crate::diagnostic::codes::upkeep::{BAD_CHECKSUM, CHECKSUM_DIFFERS, OLD_CHECKSUM};
use crate::error::Result;
use crate::protocol::actions::{Add, DomainMetadata, Metadata, Txn};
use crate::protocol::features::named::FeatureReach;
use crate::protocol::features::{self, Protocol};
use crate::reader::SnapshotDefinition;
use crate::reader::lines::{self, Position};
use crate::validate::diagnostics::{DiagnosticSink, Spot, at_field};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object")]
struct VersionChecksum {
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
    file_size_histogram: Option<SizeHistogram>,
    /// Databricks' name for the same.
    histogram_opt: Option<SizeHistogram>,
    num_deleted_records_opt: Option<i64>,
    num_deletion_vectors_opt: Option<i64>,
    deleted_record_counts_histogram_opt: Option<DeletedCounts>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct DeletedCounts {
    deleted_record_counts: Vec<i64>,
}

/// Checks the checksum of a version, if it has one. Replay must have reached that version.
pub(super) fn check(replay: &mut LogReplay, version: u64) -> Result<()> {
    let Some(entry) = replay.table.listing.checksums.get(&version) else { return Ok(()) };
    let file = entry.path.as_str();
    let text = replay.table.store.listed(entry)?.read_all()?;
    let checksum: VersionChecksum = match lines::parse(&text, || Location::file(file)) {
        Ok(checksum) => checksum,
        Err(diagnostic) => {
            replay.diagnostics.add(BAD_CHECKSUM, diagnostic.location, diagnostic.message);
            return Ok(());
        }
    };
    if checksum.metadata.is_none() || checksum.protocol.is_none() {
        replay.diagnostics.add(
            OLD_CHECKSUM,
            Location::file(file),
            "the checksum lacks `metadata` or `protocol`",
        );
    }
    if checksum.histogram_opt.is_some() {
        let message = "the protocol calls this `fileSizeHistogram`";
        replay.diagnostics.add(OLD_CHECKSUM, at_field(file, "histogramOpt"), message);
    }
    if replay.state.is_complete {
        compare_sizes(replay, &checksum, file);
        compare_totals(replay, &checksum, file);
        compare_timestamp(replay, &checksum, file);
        compare_actions(replay, checksum, file);
    }
    Ok(())
}

fn compare_sizes(replay: &mut LogReplay, checksum: &VersionChecksum, file: &str) {
    let state = &mut replay.state;
    for (field, sizes) in
        [("fileSizeHistogram", &checksum.file_size_histogram), ("histogramOpt", &checksum.histogram_opt)]
    {
        let Some(sizes) = sizes else { continue };
        let boundaries = &sizes.sorted_bin_boundaries;
        if boundaries.first() != Some(&0) || !boundaries.is_sorted() {
            let message = "the boundaries of the histogram's bins do not ascend from 0";
            replay.diagnostics.add(BAD_CHECKSUM, at_field(file, field), message);
        } else if sizes != state.totals.sizes_in(boundaries, state.live.values()) {
            let message = "the histogram does not match the sizes of the table's files";
            replay.diagnostics.add(CHECKSUM_DIFFERS, at_field(file, field), message);
        }
    }
}

fn compare_totals(replay: &mut LogReplay, checksum: &VersionChecksum, file: &str) {
    let totals = &replay.state.totals;
    let mut numbers = ChecksumNumbers { file, diagnostics: replay.diagnostics };
    numbers.compare("tableSizeBytes", checksum.table_size_bytes, totals.bytes);
    numbers.compare("numFiles", checksum.num_files, replay.state.live.len() as i64);
    numbers.compare("numMetadata", checksum.num_metadata, 1);
    numbers.compare("numProtocol", checksum.num_protocol, 1);
    if let Some(written) = checksum.num_deleted_records_opt {
        numbers.compare("numDeletedRecordsOpt", written, totals.deleted_rows);
    }
    if let Some(written) = checksum.num_deletion_vectors_opt {
        numbers.compare("numDeletionVectorsOpt", written, totals.vectors);
    }
    if let Some(histogram) = &checksum.deleted_record_counts_histogram_opt
        && histogram.deleted_record_counts != totals.deleted_counts
    {
        let message = format!(
            "the histogram does not match the commits, which give the counts {:?}",
            totals.deleted_counts
        );
        replay.diagnostics.add(CHECKSUM_DIFFERS, at_field(file, "deletedRecordCountsHistogramOpt"), message);
    }
}

/// Reports the numbers of one checksum file that differ from replay's.
struct ChecksumNumbers<'a> {
    file: &'a str,
    diagnostics: &'a mut DiagnosticSink,
}

impl ChecksumNumbers<'_> {
    fn compare(&mut self, field: &str, written: i64, replayed: i64) {
        if written != replayed {
            let message =
                format!("the checksum file's {field} is {written}, but the commits give {replayed}");
            self.diagnostics.add(CHECKSUM_DIFFERS, at_field(self.file, field), message);
        }
    }
}

fn compare_timestamp(replay: &mut LogReplay, checksum: &VersionChecksum, file: &str) {
    // Neither is true while the definition is unknown.
    let is_on = replay.context.is_active(&features::IN_COMMIT_TIMESTAMP);
    let is_off = replay.context.definition().is_some() && !is_on;
    let message = match (checksum.in_commit_timestamp_opt, replay.timestamps.latest) {
        (None, _) if is_on => "in-commit timestamps are on, but the checksum has none".to_owned(),
        (Some(_), _) if is_off => "in-commit timestamps are off, but the checksum has one".to_owned(),
        (Some(written), Some(committed)) if written != committed => {
            format!("the commit's timestamp is {committed}, not {written}")
        }
        _ => return,
    };
    replay.diagnostics.add(CHECKSUM_DIFFERS, at_field(file, "inCommitTimestampOpt"), message);
}

/// Compares the actions that a checksum may repeat.
fn compare_actions(replay: &mut LogReplay, checksum: VersionChecksum, file: &str) {
    let files = checksum.all_files.map(|adds| file_actions(replay, adds, file));
    let mut summary = SummaryCheck {
        code: CHECKSUM_DIFFERS,
        at: Location::file(file),
        state: &replay.state,
        context: &replay.context,
        diagnostics: replay.diagnostics,
    };
    if let Some(protocol) = &checksum.protocol {
        summary.protocol(protocol, at_field(file, "protocol"));
    }
    if let Some(metadata) = &checksum.metadata {
        summary.metadata(metadata, at_field(file, "metadata"));
    }
    if let Some(transactions) = &checksum.set_transactions {
        summary.transactions(transactions);
    }
    if let Some(domains) = &checksum.domain_metadata {
        summary.domains(domains);
    }
    if let Some(files) = &files {
        summary.files(files);
        replay.claim_restated(files);
    }
}

/// Brings a checksum's `allFiles` into the form in which replay keeps files.
fn file_actions(replay: &LogReplay, adds: Vec<Arc<Add>>, file: &str) -> Vec<FileAction> {
    let spot = Spot::new(file.into(), Position::Line(1));
    let checker = replay.line_checker(&replay.context);
    // Whatever is wrong with these actions has been reported where the commits have them.
    let mut ignored = DiagnosticSink::default();
    let mut files = Vec::new();
    for add in adds {
        files.push(actions::check_add(checker, add, ParsedColumns::default(), &spot, &mut ignored));
    }
    files
}

/// A checksum beyond the last commit shows that a commit was lost, unless a catalog holds it.
pub(super) fn check_orphans(replay: &mut LogReplay) {
    if replay.context.definition().is_some_and(may_have_unpublished_commits) {
        return;
    }
    let listing = &replay.table.listing;
    for (version, entry) in listing.checksums.range(listing.latest + 1..) {
        replay.diagnostics.add(
            BAD_CHECKSUM,
            Location::file(&entry.path),
            format!("this checksum file is for version {version}, which has no commit"),
        );
    }
}

/// Whether a catalog or a coordinator may hold commits that `_delta_log` does not show.
pub(super) fn may_have_unpublished_commits(table: &SnapshotDefinition) -> bool {
    table.supports(&features::CATALOG_MANAGED)
        || table.lists_named(|feature| feature.reach == FeatureReach::Commits)
}
