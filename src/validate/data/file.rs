//! One pass over one data file, for all the claims on it.

use std::sync::Arc;

use arrow::array::{Array, AsArray, BooleanArray, RecordBatch};
use arrow::compute::filter_record_batch;
use arrow::datatypes::Int64Type;
use roaring::RoaringTreemap;

use super::bounds::Bounds;
use super::{Checker, Claim, Claims, Role, Unique, changes, columns, repeated};
use crate::diagnostic::codes::{data, features::HIGH_WATER_MARK, files};
use crate::diagnostic::{Code, Diagnostic, Location};
use crate::error::Result;
use crate::protocol::{features, keys};
use crate::reader::parquet::ParquetFile;
use crate::reader::{ReadError, columns::conform, live_rows, vectors};
use crate::validate::findings::Findings;
use crate::validate::footer::CheckedBatches;
use crate::validate::stopping_at_fault;

/// The live rows of one batch, in the table's columns.
pub struct Rows<'a> {
    pub batch: RecordBatch,
    file: &'a str,
    first_row: u64,
    live: Option<BooleanArray>,
}

impl<'a> Rows<'a> {
    /// A batch from which no row is deleted.
    pub fn whole(batch: RecordBatch, file: &'a str) -> Self {
        Self { batch, file, first_row: 0, live: None }
    }

    /// A row's position in its file.
    pub fn position(&self, row: usize) -> u64 {
        self.first_row
            + self.live.as_ref().and_then(|live| live.values().set_indices().nth(row)).unwrap_or(row) as u64
    }

    pub fn location(&self, row: usize, field: Option<&str>) -> Location {
        Location {
            row: Some(self.position(row)),
            field: field.map(str::to_owned),
            ..Location::file(self.file)
        }
    }
}

/// A claim that is being checked.
struct Pass<'a> {
    claim: &'a Claim,
    /// The live `add`, if this is the claim of the last version.
    live: Option<&'a Claim>,
    deleted: Option<RoaringTreemap>,
    bounds: Bounds<'a>,
    /// The rules that a row has broken. Each is reported once a file.
    broken: Vec<(Code, usize)>,
}

pub(super) fn check(checker: &Checker, claims: &Claims) -> Result<(Findings, Unique)> {
    let (mut findings, mut unique) = (Findings::default(), Unique::new());
    stopping_at_fault(&mut findings, |findings| {
        let Some(file) = open(checker, claims, findings)? else { return Ok(()) };
        let has_origin = claims.all.iter().any(|claim| claim.role == Role::Written);
        let mut passes = Vec::new();
        for (index, claim) in claims.all.iter().enumerate() {
            let live = claims.live.as_ref().filter(|(live, _)| *live == index).map(|(_, live)| live);
            let is_readable = columns::check(&file, claim, has_origin, findings);
            let started = start(checker, &file, claim, live, findings);
            if let Some(pass) = findings.absorb(started)?
                && is_readable
            {
                passes.push(pass);
            }
        }
        let mut first_row = 0;
        let mut batches = CheckedBatches::new(&file)?;
        for batch in &mut batches {
            let stored = batch?;
            scan(&stored, first_row, &file.object.name, &mut passes, &mut unique, findings)?;
            first_row += stored.num_rows() as u64;
        }
        findings.merge(batches.finish());
        for pass in &passes {
            pass.bounds.judge(&file, findings);
        }
        Ok(())
    })?;
    Ok((findings, unique))
}

fn open(
    checker: &Checker,
    claims: &Claims,
    findings: &mut Findings,
) -> Result<Option<ParquetFile>, ReadError> {
    let Some(first) = claims.all.first() else { return Ok(None) };
    let (store, path) = (&checker.table.store, &first.add.path);
    // A path that does not decode, and a format that is not Parquet, have been reported from the log.
    if !first.shape.definition.metadata.format.provider.eq_ignore_ascii_case("parquet") {
        return Ok(None);
    }
    let Some(place) = store.resolve(path) else { return Ok(None) };
    let Some(object) = store.file_at(&place)? else {
        return Err(match &claims.live {
            Some((_, live)) if checker.is_certain => {
                let message = format!("`{}` does not exist", place.name());
                checker.missing(Diagnostic::new(data::MISSING_FILE, message, live.field("path")))
            }
            _ => ReadError::new(data::VACUUMED, format!("`{}` is gone", place.name()), first.field("path")),
        });
    };
    for claim in &claims.all {
        // So has a negative size.
        if u64::try_from(claim.add.size).is_ok_and(|size| size != object.size) {
            let message =
                format!("the size is {}, but `{}` has {} bytes", claim.add.size, object.name, object.size);
            findings.add(data::WRONG_SIZE, claim.field("size"), message);
        }
    }
    ParquetFile::open(object, data::UNREADABLE_FILE).map(Some)
}

/// Loads the claim's vector and statistics.
fn start<'a>(
    checker: &Checker,
    file: &ParquetFile,
    claim: &'a Claim,
    live: Option<&'a Claim>,
    findings: &mut Findings,
) -> Result<Pass<'a>, ReadError> {
    let deleted = deleted_rows(checker, file, claim, live.is_some())?;
    let bounds = Bounds::new(claim, file);
    if let Some(live) = live
        && !bounds.counts_rows()
    {
        check_last_row_id(checker, file, live, findings);
    }
    Ok(Pass { claim, live, deleted, bounds, broken: Vec::new() })
}

/// The positions in the claim's deletion vector, if it has one.
fn deleted_rows(
    checker: &Checker,
    file: &ParquetFile,
    claim: &Claim,
    is_live: bool,
) -> Result<Option<RoaringTreemap>, ReadError> {
    let Some(vector) = &claim.add.deletion_vector else { return Ok(None) };
    let at = claim.field("deletionVector");
    let deleted = match vectors::load(&checker.table.store, vector, &at) {
        Err(ReadError::Table(fault)) if fault.code == files::MISSING_VECTOR => {
            if is_live && checker.is_certain {
                return Err(checker.missing(*fault));
            }
            return Err(ReadError::new(data::VACUUMED, fault.message, at));
        }
        loaded => loaded?,
    };
    vectors::check_range(&deleted, file.rows(), &at)?;
    Ok(Some(deleted))
}

/// Where the log does not count a file's rows, only the file shows how far its ids reach.
fn check_last_row_id(checker: &Checker, file: &ParquetFile, live: &Claim, findings: &mut Findings) {
    let Some((first, mark)) = live.add.base_row_id.zip(checker.last_row_id) else { return };
    let last = first.saturating_add(file.rows() as i64 - 1);
    if file.rows() > 0 && last > mark {
        let message = format!("row ids reach {last}, past the high water mark");
        findings.add(HIGH_WATER_MARK, live.field("baseRowId"), message);
    }
}

fn scan(
    stored: &RecordBatch,
    first_row: u64,
    file: &str,
    passes: &mut Vec<Pass>,
    unique: &mut Unique,
    findings: &mut Findings,
) -> Result<(), ReadError> {
    let at = Location::file(file);
    // Claims that differ only in their vectors share the table's view of the batch.
    let mut shared: Option<(&Claim, RecordBatch)> = None;
    for pass in passes.iter_mut() {
        let claim = pass.claim;
        shared.take_if(|(other, _)| {
            !Arc::ptr_eq(&other.shape, &claim.shape)
                || other.add.partition_values != claim.add.partition_values
        });
        let whole = match &shared {
            Some((_, whole)) => whole.clone(),
            None => conform(stored, claim.shape.relaxed(), &claim.add.partition_values, &at)?,
        };
        shared = Some((claim, whole.clone()));
        let live = pass.deleted.as_ref().map(|deleted| live_rows(deleted, first_row, stored.num_rows()));
        let batch = live.as_ref().map_or_else(|| Ok(whole.clone()), |live| filter_record_batch(&whole, live));
        let batch =
            batch.map_err(|cause| ReadError::new(data::UNREADABLE_FILE, cause.to_string(), at.clone()))?;
        let rows = Rows { batch, file, first_row, live };
        if claim.role == Role::Changes {
            changes::check_change_types(stored, &rows)?;
            continue;
        }
        pass.bounds.observe(&rows, &whole);
        for (rule, fault) in claim.shape.row_rules().check(&rows) {
            if !pass.broken.contains(&(fault.code, rule)) {
                pass.broken.push((fault.code, rule));
                findings.push(fault);
            }
        }
        if let Some(live) = pass.live {
            collect_unique(live, stored, &rows, unique, findings);
        }
    }
    Ok(())
}

fn collect_unique(
    claim: &Claim,
    stored: &RecordBatch,
    rows: &Rows,
    unique: &mut Unique,
    findings: &mut Findings,
) {
    let mut collect = |column: Option<&str>, values: &mut dyn Iterator<Item = i64>| {
        let seen = unique.entry(column.map(str::to_owned)).or_default();
        if let Some(value) = values.filter(|value| !seen.insert(*value as u64)).min() {
            let (code, message) = repeated(column, value);
            findings.add(code, Location::file(rows.file), message);
        }
    };
    let table = &claim.shape.definition;
    for index in claim.shape.row_rules().generated_identities() {
        if let Some(values) = rows.batch.column(index).as_primitive_opt::<Int64Type>() {
            collect(Some(&table.schema.fields[index].name), &mut values.iter().flatten());
        }
    }
    let Some(base) = claim.add.base_row_id.filter(|_| table.is_active(&features::ROW_TRACKING)) else {
        return;
    };
    let materialised = table.property(keys::ROW_ID_COLUMN).and_then(|name| stored.column_by_name(name));
    let materialised = materialised.and_then(|column| column.as_primitive_opt::<Int64Type>());
    let live = (0..stored.num_rows()).filter(|row| rows.live.as_ref().is_none_or(|live| live.value(*row)));
    // A row has its fresh id and may also keep an older one; no other row may have either.
    let mut ids = live.flat_map(|row| {
        let fresh = base.wrapping_add((rows.first_row + row as u64) as i64);
        let kept = materialised.filter(|ids| ids.is_valid(row)).map(|ids| ids.value(row));
        [Some(fresh), kept.filter(|kept| *kept != fresh)].into_iter().flatten()
    });
    collect(None, &mut ids);
}
