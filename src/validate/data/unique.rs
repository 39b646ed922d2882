//! Values that no two live rows may share: row ids, and the values of generated identity columns.

use std::collections::BTreeMap;

use arrow::array::{Array, AsArray, Int64Array, RecordBatch};
use arrow::datatypes::Int64Type;
use roaring::RoaringTreemap;
use serde::{Deserialize, Serialize};

use super::FileClaim;
use super::file::LiveRows;
use super::packed::PackedSet;
use crate::diagnostic::Location;
use crate::diagnostic::codes::data::WRONG_IDENTITY;
use crate::diagnostic::codes::features::ROW_ID_REUSED;
use crate::error::Result;
use crate::protocol::{features, keys};
use crate::reader::SnapshotDefinition;
use crate::validate::diagnostics::DiagnosticSink;

/// What must differ from row to row.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum UniqueKey {
    RowId,
    IdentityColumn(String),
}

impl UniqueKey {
    fn report_repeat(&self, value: i64, file: &str, diagnostics: &mut DiagnosticSink) {
        let at = Location::file(file);
        match self {
            Self::RowId => {
                diagnostics.add(ROW_ID_REUSED, at, format!("two live rows have the row id {value}"))
            }
            Self::IdentityColumn(name) => {
                let message = format!("two live rows have {value} in identity column `{name}`");
                diagnostics.add(WRONG_IDENTITY, at, message);
            }
        }
    }
}

/// The values that some live rows have taken. A bitmap holds each signed value by its bits.
#[derive(Default)]
pub struct UniqueValues(BTreeMap<UniqueKey, RoaringTreemap>);

/// [`UniqueValues`] as a shard hands them on.
#[derive(Serialize, Deserialize)]
pub struct PackedValues(Vec<(UniqueKey, PackedSet)>);

impl PackedValues {
    pub fn unpack(self) -> Result<UniqueValues> {
        let mut values = UniqueValues::default();
        for (key, set) in self.0 {
            values.0.insert(key, set.unpack()?);
        }
        Ok(values)
    }
}

impl UniqueValues {
    /// `None` if there are no values.
    pub fn packed(&self) -> Option<PackedValues> {
        let sets: Vec<_> = self.0.iter().map(|(key, set)| (key.clone(), PackedSet::of(set))).collect();
        if sets.is_empty() { None } else { Some(PackedValues(sets)) }
    }

    /// Adds the values of a batch of a live file. `stored` is the batch as the file holds it.
    pub fn add_batch(
        &mut self,
        claim: &FileClaim,
        stored: &RecordBatch,
        rows: &LiveRows,
        diagnostics: &mut DiagnosticSink,
    ) {
        let table = &claim.shape.definition;
        for index in claim.shape.row_rules().generated_identities() {
            if let Some(values) = rows.batch.column(index).as_primitive_opt::<Int64Type>() {
                let key = UniqueKey::IdentityColumn(table.schema.fields[index].name.clone());
                self.add(key, values.iter().flatten(), rows.file, diagnostics);
            }
        }
        if let Some(base_row_id) = claim.add.base_row_id
            && table.is_active(&features::ROW_TRACKING)
        {
            self.add(UniqueKey::RowId, row_ids(base_row_id, table, stored, rows), rows.file, diagnostics);
        }
    }

    /// Adds values, and reports the least of those that were taken already.
    fn add(
        &mut self,
        key: UniqueKey,
        values: impl IntoIterator<Item = i64>,
        file: &str,
        diagnostics: &mut DiagnosticSink,
    ) {
        let taken = self.0.entry(key.clone()).or_default();
        let mut repeats = Vec::new();
        for value in values {
            if !taken.insert(value as u64) {
                repeats.push(value);
            }
        }
        if let Some(least) = repeats.into_iter().min() {
            key.report_repeat(least, file, diagnostics);
        }
    }

    /// Adds the values of a whole file, and reports one of each key that an earlier file has too.
    pub fn merge(&mut self, of_file: Self, file: &str, diagnostics: &mut DiagnosticSink) {
        for (key, values) in of_file.0 {
            let taken = self.0.entry(key.clone()).or_default();
            if let Some(value) = (&values & &*taken).min() {
                key.report_repeat(value as i64, file, diagnostics);
            }
            *taken |= values;
        }
    }
}

/// The ids of a batch's live rows. A row has its fresh id and may also keep an older one, and no other row
/// may have either.
fn row_ids(base_row_id: i64, table: &SnapshotDefinition, stored: &RecordBatch, rows: &LiveRows) -> Vec<i64> {
    let materialized = materialized_row_ids(table, stored);
    let mut ids = Vec::with_capacity(rows.batch.num_rows());
    for row in 0..stored.num_rows() {
        if rows.is_deleted(row) {
            continue;
        }
        let fresh = base_row_id.wrapping_add((rows.first_row + row as u64) as i64);
        ids.push(fresh);
        if let Some(kept) = materialized
            && kept.is_valid(row)
            && kept.value(row) != fresh
        {
            ids.push(kept.value(row));
        }
    }
    ids
}

fn materialized_row_ids<'a>(table: &SnapshotDefinition, stored: &'a RecordBatch) -> Option<&'a Int64Array> {
    let name = table.property(keys::ROW_ID_COLUMN)?;
    stored.column_by_name(name)?.as_primitive_opt()
}
