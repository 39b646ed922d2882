//! Checks all the claims on a data file in one pass over it.

use std::collections::BTreeMap;
use std::sync::Arc;

use arrow::array::{BooleanArray, RecordBatch};
use arrow::buffer::NullBuffer;
use arrow::compute::filter_record_batch;
use roaring::RoaringTreemap;

use super::bounds::StatsCheck;
use super::extremes::BatchExtremes;
use super::partitions::StoredPartitions;
use super::unique::UniqueValues;
use super::{ClaimRole, ClaimsOnFile, FileChecker, FileClaim, changes, columns};
use crate::diagnostic::codes::{data, features::HIGH_WATER_MARK, files};
use crate::diagnostic::{Code, Diagnostic, Location, Severity};
use crate::error::Result;
use crate::reader::parquet::ParquetFile;
use crate::reader::store::Place;
use crate::reader::{ReadError, columns::conform, live_rows, scan_file, vectors};
use crate::validate::diagnostics::DiagnosticSink;
use crate::validate::footer::CheckedBatches;
use crate::validate::stopping_at_fault;

/// The live rows of one batch, in the table's columns.
pub struct LiveRows<'a> {
    pub batch: RecordBatch,
    /// The file's name in diagnostics.
    pub file: &'a str,
    /// The position in the file of the batch's first row, deleted or not.
    pub first_row: u64,
    /// Which rows of the stored batch are live, if there is a deletion vector.
    live: Option<BooleanArray>,
}

impl<'a> LiveRows<'a> {
    /// A batch from which no row is deleted.
    pub fn whole(batch: RecordBatch, file: &'a str) -> Self {
        Self { batch, file, first_row: 0, live: None }
    }

    /// Whether the deletion vector hides a row of the stored batch.
    pub fn is_deleted(&self, stored_row: usize) -> bool {
        self.live.as_ref().is_some_and(|live| !live.value(stored_row))
    }

    /// The position in the file of a row of [`Self::batch`].
    pub fn position(&self, row: usize) -> u64 {
        let stored_row = match &self.live {
            Some(live) => live.values().set_indices().nth(row).unwrap_or(row),
            None => row,
        };
        self.first_row + stored_row as u64
    }

    /// The location of a row of [`Self::batch`], or of one field of it.
    pub fn location(&self, row: usize, field: Option<&str>) -> Location {
        Location {
            row: Some(self.position(row)),
            field: field.map(str::to_owned),
            ..Location::file(self.file)
        }
    }
}

/// A claim that is being checked.
struct ClaimCheck<'a> {
    claim: &'a FileClaim,
    /// The live `add`, if this is the claim of the last version.
    live: Option<&'a FileClaim>,
    /// The claim of the commit that wrote the file, if the log still has that.
    origin: Option<&'a FileClaim>,
    deleted: Option<RoaringTreemap>,
    stats: StatsCheck<'a>,
    /// The rules that a row has broken, each as a code, a severity and the rule's number. Each is reported
    /// once for a file.
    broken: Vec<(Code, Severity, usize)>,
    /// What is wrong in UTC with each rule that depends on the time zone, by the rule's number.
    broken_in_utc: BTreeMap<usize, Diagnostic>,
}

/// What the check of one file gives.
#[derive(Default)]
pub(super) struct CheckedFile {
    pub diagnostics: DiagnosticSink,
    /// The values of the file's live rows that no other file may have.
    pub unique: UniqueValues,
}

/// Checks one file. It needs no other file, so many can be checked at once.
pub(super) fn check(checker: &FileChecker, claims: &ClaimsOnFile) -> Result<CheckedFile> {
    let mut checked = CheckedFile::default();
    stopping_at_fault(&mut checked.diagnostics, |diagnostics| {
        check_claims(checker, claims, &mut checked.unique, diagnostics)
    })?;
    Ok(checked)
}

fn check_claims(
    checker: &FileChecker,
    claims: &ClaimsOnFile,
    unique: &mut UniqueValues,
    diagnostics: &mut DiagnosticSink,
) -> Result<(), ReadError> {
    let Some(file) = open(checker, claims, diagnostics)? else { return Ok(()) };
    let origin = claims.all.iter().find(|claim| claim.role == ClaimRole::Written);
    let mut checks = Vec::new();
    for (index, claim) in claims.all.iter().enumerate() {
        let is_readable = columns::check(&file, claim, origin.is_some(), diagnostics);
        let started = start(checker, &file, claim, claims.live_if_covered_by(index), diagnostics);
        if let Some(check) = diagnostics.absorb(started)?
            && is_readable
        {
            checks.push(ClaimCheck { origin, ..check });
        }
    }
    let mut partitions =
        claims.all.iter().find_map(|claim| StoredPartitions::check(&file, claim, diagnostics));
    let mut first_row = 0;
    let mut batches = CheckedBatches::new(&file)?;
    for stored in &mut batches {
        let stored = stored?;
        check_batch(&stored, first_row, &file.object.name, &mut checks, unique, diagnostics)?;
        if let Some(expected) = &partitions
            && let Some(difference) = expected.first_difference(&stored, first_row)?
        {
            diagnostics.push(difference);
            partitions = None;
        }
        first_row += stored.num_rows() as u64;
    }
    diagnostics.merge(batches.finish());
    for check in &checks {
        check.stats.judge(&file, diagnostics);
        check.judge_zones(checker, diagnostics)?;
    }
    Ok(())
}

/// Opens the file and checks its size. Returns `None` if the log already shows that it cannot be opened.
fn open(
    checker: &FileChecker,
    claims: &ClaimsOnFile,
    diagnostics: &mut DiagnosticSink,
) -> Result<Option<ParquetFile>, ReadError> {
    let Some(place) = place_of(checker, claims) else { return Ok(None) };
    let Some(object) = checker.table.store.file_at(&place)? else {
        return Err(absence(checker, claims, &place));
    };
    check_sizes(claims, &place, object.size, diagnostics);
    ParquetFile::open(object, data::UNREADABLE_FILE).map(Some)
}

/// Where the file is. A path that does not decode, and a format that is not Parquet, have been reported from the
/// log, and give `None`.
pub(super) fn place_of(checker: &FileChecker, claims: &ClaimsOnFile) -> Option<Place> {
    let first = claims.all.first()?;
    if !first.shape.definition.metadata.format.provider.eq_ignore_ascii_case("parquet") {
        return None;
    }
    checker.table.store.resolve(&first.add.path)
}

/// What it means that the file is not there.
pub(super) fn absence(checker: &FileChecker, claims: &ClaimsOnFile, place: &Place) -> ReadError {
    match &claims.live {
        Some(live) if checker.knows_live_files => {
            let message = format!("the data file `{}` does not exist", place.name());
            checker.missing(Diagnostic::new(data::MISSING_FILE, message, live.claim.field("path")))
        }
        _ => ReadError::new(
            data::VACUUMED,
            format!(
                "`{}` is gone, as after a vacuum; the latest version is not known to need it",
                place.name()
            ),
            claims.all[0].field("path"),
        ),
    }
}

/// Holds each claim to the size that the file has.
pub(super) fn check_sizes(claims: &ClaimsOnFile, place: &Place, size: u64, diagnostics: &mut DiagnosticSink) {
    for claim in &claims.all {
        // A negative size has been reported from the log.
        if u64::try_from(claim.add.size).is_ok_and(|claimed| claimed != size) {
            let message = format!(
                "the log gives a size of {} bytes, but `{}` has {size}",
                claim.add.size,
                place.name()
            );
            diagnostics.add(data::WRONG_SIZE, claim.field("size"), message);
        }
    }
}

/// Loads the claim's vector and statistics.
fn start<'a>(
    checker: &FileChecker,
    file: &ParquetFile,
    claim: &'a FileClaim,
    live: Option<&'a FileClaim>,
    diagnostics: &mut DiagnosticSink,
) -> Result<ClaimCheck<'a>, ReadError> {
    let deleted = deleted_rows(checker, file, claim, live.is_some())?;
    let stats = StatsCheck::new(claim, file);
    if let Some(live) = live
        && !stats.counts_rows()
    {
        check_last_row_id(checker, file, live, diagnostics);
    }
    Ok(ClaimCheck {
        claim,
        live,
        origin: None,
        deleted,
        stats,
        broken: Vec::new(),
        broken_in_utc: BTreeMap::new(),
    })
}

/// The positions in the claim's deletion vector, if it has one.
fn deleted_rows(
    checker: &FileChecker,
    file: &ParquetFile,
    claim: &FileClaim,
    is_live: bool,
) -> Result<Option<RoaringTreemap>, ReadError> {
    let Some(vector) = &claim.add.deletion_vector else { return Ok(None) };
    let at = claim.field("deletionVector");
    let deleted = allowing_for_vacuum(checker, vectors::load(&checker.table.store, vector, &at), is_live)?;
    vectors::check_range(&deleted, file.rows(), &at)?;
    Ok(Some(deleted))
}

/// A vector file that is not there is a fault only if the judged version needs it.
pub(super) fn allowing_for_vacuum<T>(
    checker: &FileChecker,
    outcome: Result<T, ReadError>,
    is_live: bool,
) -> Result<T, ReadError> {
    match outcome {
        Err(ReadError::Table(fault)) if fault.code == files::MISSING_VECTOR => {
            if is_live && checker.knows_live_files {
                return Err(checker.missing(*fault));
            }
            Err(ReadError::new(data::VACUUMED, fault.message, fault.location))
        }
        outcome => outcome,
    }
}

/// Where the log does not count a file's rows, only the file shows how far its ids reach.
fn check_last_row_id(
    checker: &FileChecker,
    file: &ParquetFile,
    live: &FileClaim,
    diagnostics: &mut DiagnosticSink,
) {
    let (Some(first), Some(mark)) = (live.add.base_row_id, checker.last_row_id) else { return };
    let last = first.saturating_add(file.rows() as i64 - 1);
    if file.rows() > 0 && last > mark {
        let message =
            format!("the file's row ids reach {last}, which is past the table's rowIdHighWaterMark");
        diagnostics.add(HIGH_WATER_MARK, live.field("baseRowId"), message);
    }
}

/// Checks one batch of the file under each claim.
fn check_batch(
    stored: &RecordBatch,
    first_row: u64,
    file: &str,
    checks: &mut [ClaimCheck],
    unique: &mut UniqueValues,
    diagnostics: &mut DiagnosticSink,
) -> Result<(), ReadError> {
    let at = Location::file(file);
    let mut previous: Option<SeenBatch> = None;
    for check in checks {
        let claim = check.claim;
        let live = check.deleted.as_ref().map(|deleted| live_rows(deleted, first_row, stored.num_rows()));
        let live = live.map(|live| NullBuffer::new(live.into_parts().0));
        let mut seen = match previous {
            Some(seen) if reads_alike(seen.claim, claim) => seen.under(live),
            _ => {
                let batch = conform(stored, claim.shape.relaxed(), &claim.add.partition_values, &at)?;
                SeenBatch::new(claim, batch, live)
            }
        };
        if claim.role == ClaimRole::Changes {
            changes::check_change_types(stored, &seen.live_rows(first_row, file)?)?;
        } else {
            check.stats.observe(&seen.batch, first_row, seen.live.as_ref(), &mut seen.extremes);
            if !seen.keeps_rules || check.stats.has_variants() || check.live.is_some() {
                let rows = seen.live_rows(first_row, file)?;
                check.stats.observe_variants(&rows);
                seen.keeps_rules = seen.keeps_rules || check.check_row_rules(&rows, diagnostics);
                if let Some(live) = check.live {
                    unique.add_batch(live, stored, &rows, diagnostics);
                }
            }
        }
        previous = Some(seen);
    }
    Ok(())
}

fn reads_alike(a: &FileClaim, b: &FileClaim) -> bool {
    Arc::ptr_eq(&a.shape, &b.shape) && a.add.partition_values == b.add.partition_values
}

/// A batch in the table's columns, which claims share if they differ only in their vectors. A vector usually
/// deletes all that the one before did, and then most of what is known of the live rows still holds.
struct SeenBatch<'a> {
    claim: &'a FileClaim,
    batch: RecordBatch,
    /// The rows that the latest vector leaves, if there is one.
    live: Option<NullBuffer>,
    extremes: BatchExtremes,
    /// Whether the live rows are known to break no rule for rows.
    keeps_rules: bool,
}

impl<'a> SeenBatch<'a> {
    fn new(claim: &'a FileClaim, batch: RecordBatch, live: Option<NullBuffer>) -> Self {
        Self { claim, batch, live, extremes: BatchExtremes::default(), keeps_rules: false }
    }

    /// The same batch under the next vector.
    fn under(self, live: Option<NullBuffer>) -> Self {
        let only_deletes = match (&self.live, &live) {
            (None, _) => true,
            (Some(_), None) => false,
            (Some(before), Some(after)) => after.contains(before),
        };
        if only_deletes { Self { live, ..self } } else { Self::new(self.claim, self.batch, live) }
    }

    fn live_rows<'f>(&self, first_row: u64, file: &'f str) -> Result<LiveRows<'f>, ReadError> {
        let Some(live) = &self.live else {
            return Ok(LiveRows { batch: self.batch.clone(), file, first_row, live: None });
        };
        let live = BooleanArray::new(live.inner().clone(), None);
        let batch = filter_record_batch(&self.batch, &live).map_err(|cause| {
            ReadError::new(data::UNREADABLE_FILE, cause.to_string(), Location::file(file))
        })?;
        Ok(LiveRows { batch, file, first_row, live: Some(live) })
    }
}

impl ClaimCheck<'_> {
    /// Returns whether the rows keep every rule.
    fn check_row_rules(&mut self, rows: &LiveRows, diagnostics: &mut DiagnosticSink) -> bool {
        let written_under = self.origin.map(|origin| origin.shape.row_rules());
        let rules = self.claim.shape.row_rules();
        let mut keeps_all = true;
        for (rule, diagnostic) in rules.check(rows, written_under) {
            keeps_all = false;
            let key = (diagnostic.code, diagnostic.severity, rule);
            if rules.depending_on_zone(rule).is_some() {
                self.broken_in_utc.entry(rule).or_insert(diagnostic);
            } else if !self.broken.contains(&key) {
                self.broken.push(key);
                diagnostics.push(diagnostic);
            }
        }
        keeps_all
    }

    /// Reports the rules that are broken in UTC. One session wrote the file, so one zone must fit all of it.
    fn judge_zones(&self, checker: &FileChecker, diagnostics: &mut DiagnosticSink) -> Result<(), ReadError> {
        let FileClaim { shape, add, .. } = self.claim;
        for (number, diagnostic) in &self.broken_in_utc {
            let Some(rule) = shape.row_rules().depending_on_zone(*number) else { continue };
            let zone = rule.fitting_zone(&shape.definition.schema, || {
                scan_file(&checker.table.store, shape.relaxed(), add)
            })?;
            let mut diagnostic = diagnostic.clone();
            if let Some(zone) = zone {
                diagnostic.code = data::OTHER_ZONE;
                diagnostic.severity = data::OTHER_ZONE.severity;
                diagnostic.message += &format!(", but the file fits the time zone {zone}");
            }
            diagnostics.push(diagnostic);
        }
        Ok(())
    }
}
