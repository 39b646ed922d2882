//! Matches the rows of a merge's source to the table's. The equalities in its condition go through a hash map,
//! and the rest of it is tried on the pairs that those leave.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use arrow::array::{ArrayRef, AsArray, UInt32Array};
use arrow::compute::take;
use arrow::datatypes::{Float32Type, Float64Type};
use arrow::row::{RowConverter, SortField};
use itertools::Itertools;
use roaring::RoaringBitmap;

use super::join_keys::RowsByKey;
use super::search::{BatchMatch, FileMatch};
use crate::diagnostic::codes::spec as codes;
use crate::expr::{Demand, Expr, JoinEquality};
use crate::model::index::IndexSearch;
use crate::model::rows::{BATCH_ROWS, Batch, Formula, LazyRows};
use crate::model::{BuildError, Model};
use crate::spec::{Mistake, limits};

/// Which rows of the table and of the source match.
pub struct MergeJoin {
    /// The table's rows that match. The partner of each is the first source row that it matches.
    pub matches: Vec<FileMatch>,
    /// The positions of the source rows that match.
    pub matched_source: RoaringBitmap,
    /// The first source row that matches a row of the table which an earlier one matches too.
    pub second_match: Option<u32>,
}

/// The source's rows by their keys.
struct SourceIndex<'a> {
    /// It reads the source's columns and then the table's.
    condition: &'a Formula,
    source: &'a LazyRows,
    source_width: usize,
    equalities: Vec<JoinEquality>,
    /// Encodes a key so that two are equal as bytes exactly when they are equal in SQL.
    converter: RowConverter,
    rows_by_key: RowsByKey,
    pairs_tried: AtomicU64,
    /// The source rows that have passed the whole condition with a row that an earlier one passed it with.
    further_partners: Mutex<RoaringBitmap>,
}

impl Model<'_> {
    /// Finds the pairs of which the condition is true. It reads `source_width` columns before the table's.
    pub(super) fn join(
        &mut self,
        source: &LazyRows,
        source_width: usize,
        condition: &Formula,
    ) -> Result<MergeJoin, BuildError> {
        let (equalities, demands_more) = condition.expr.join_equalities(source_width);
        let index = SourceIndex::of(source, source_width, condition, equalities)?;
        let wanted: Vec<usize> =
            condition.expr.inputs().iter().filter_map(|column| column.checked_sub(source_width)).collect();
        let files = self.files_that_may_meet(source_width, |search| index.demand(search));
        let matches = self.search(&files, &wanted, |batch| {
            let by_key = index.look_up(batch)?;
            if demands_more { index.try_pairs(batch, &wanted, &by_key) } else { Ok(by_key) }
        })?;

        let partners: RoaringBitmap = matches.iter().flat_map(|matched| &matched.partners).collect();
        let mut further = index.further_partners.into_inner().unwrap_or_else(PoisonError::into_inner);
        for (first_row, later_rows) in index.rows_by_key.repeated() {
            if !demands_more && partners.contains(first_row) {
                further.extend(later_rows);
            }
        }
        Ok(MergeJoin { matches, second_match: further.min(), matched_source: partners | further })
    }
}

impl<'a> SourceIndex<'a> {
    fn of(
        source: &'a LazyRows,
        source_width: usize,
        condition: &'a Formula,
        equalities: Vec<JoinEquality>,
    ) -> Result<Self, BuildError> {
        let sort_fields =
            equalities.iter().map(|equality| SortField::new(equality.left.data_type().to_arrow()));
        let mut index = Self {
            condition,
            source,
            source_width,
            converter: RowConverter::new(sort_fields.collect())?,
            equalities,
            rows_by_key: RowsByKey::default(),
            pairs_tried: AtomicU64::new(0),
            further_partners: Mutex::default(),
        };
        let mut rows_by_key = RowsByKey::for_rows(source.len());
        let no_keys = rows_by_key.empty_batch();
        source.scan(
            &index.source_inputs(),
            |batch| {
                let mut keys = no_keys.clone();
                index.visit_keys(
                    |equality| &equality.left,
                    &batch.columns,
                    batch.len,
                    |row, key| keys.push(key, batch.start + row as u32),
                )?;
                Ok(keys)
            },
            |keys| {
                rows_by_key.add(keys);
                Ok(())
            },
        )?;
        index.rows_by_key = rows_by_key.finish();
        Ok(index)
    }

    /// Demands that each part of a row's key is that of some source row. A large source is not worth it.
    fn demand(&self, search: &mut IndexSearch) -> Option<Demand> {
        if self.source.len() > BATCH_ROWS {
            return None;
        }
        let mut demands = Vec::new();
        let mut can_fail = false;
        for equality in &self.equalities {
            let Some(index) = search.index_of(&equality.right) else {
                can_fail |= equality.right.can_fail();
                continue;
            };
            let mut of_batches = Vec::new();
            for batch in self.source.batches(0..self.source.len(), equality.left.inputs()) {
                let batch = batch.ok()?;
                let values = equality.left.evaluate(&batch.columns, batch.len).ok()?;
                of_batches.push(Demand::one_of(index, &values).ok()?);
            }
            demands.push(Demand::Any(of_batches));
        }
        // The whole key is computed for every row, and only an index knows the files on which that fails.
        if can_fail { None } else { Some(Demand::All(demands)) }
    }

    fn source_inputs(&self) -> Vec<usize> {
        self.condition.expr.inputs().iter().copied().filter(|column| *column < self.source_width).collect()
    }

    /// Visits each row with its key. A row is left out if its key has a null that equals nothing.
    fn visit_keys(
        &self,
        side: fn(&JoinEquality) -> &Expr,
        columns: &[ArrayRef],
        rows: usize,
        mut visit: impl FnMut(usize, &[u8]),
    ) -> Result<(), BuildError> {
        let mut parts = Vec::with_capacity(self.equalities.len());
        let mut unmatchable = Vec::new();
        for equality in &self.equalities {
            let values = Formula::of(side(equality).clone(), self.condition.span).evaluate(columns, rows)?;
            if !equality.matches_nulls {
                unmatchable.extend(values.logical_nulls());
            }
            parts.push(normalize_floats(&values));
        }
        let encoded = self.converter.convert_columns(&parts)?;
        for row in 0..rows {
            if unmatchable.iter().all(|nulls| nulls.is_valid(row)) {
                visit(row, if parts.is_empty() { &[] } else { encoded.row(row).data() });
            }
        }
        Ok(())
    }

    /// Finds the rows of the table that have a source row's key, each with the first such source row.
    fn look_up(&self, batch: &Batch) -> Result<BatchMatch, BuildError> {
        let columns = batch.columns_after(self.source_width);
        let mut found = BatchMatch::default();
        self.visit_keys(
            |equality| &equality.right,
            &columns,
            batch.len,
            |row, key| {
                if let Some(partner) = self.rows_by_key.first_row(key) {
                    found.rows.push(row);
                    found.partners.push(partner);
                }
            },
        )?;
        Ok(found)
    }

    fn rows_after(&self, first_row: u32) -> &[u32] {
        self.rows_by_key.rows_after(first_row)
    }

    /// Tries the whole condition on each pair whose keys are equal. `wanted` are the table's columns that it reads.
    fn try_pairs(
        &self,
        batch: &Batch,
        wanted: &[usize],
        by_key: &BatchMatch,
    ) -> Result<BatchMatch, BuildError> {
        self.count_pairs(by_key)?;
        let pairs = by_key.rows.iter().zip(&by_key.partners).flat_map(|(row, first_row)| {
            [first_row].into_iter().chain(self.rows_after(*first_row)).map(|partner| (*row as u32, *partner))
        });
        let mut found = BatchMatch::default();
        let mut further = RoaringBitmap::new();
        for chunk in &pairs.chunks(BATCH_ROWS as usize) {
            let (rows, partners): (Vec<u32>, Vec<u32>) = chunk.unzip();
            let rows = UInt32Array::from(rows);
            let mut columns = self.source.rows_at(&partners, &self.source_inputs())?;
            columns.extend_from_slice(&batch.columns);
            for column in wanted {
                columns[self.source_width + column] = take(&batch.columns[*column], &rows, None)?;
            }
            for pair in self.condition.matches(&columns, partners.len())?.values().set_indices() {
                let row = rows.value(pair) as usize;
                if found.rows.last() == Some(&row) {
                    further.insert(partners[pair]);
                } else {
                    found.rows.push(row);
                    found.partners.push(partners[pair]);
                }
            }
        }
        *self.further_partners.lock().unwrap_or_else(PoisonError::into_inner) |= further;
        Ok(found)
    }

    fn count_pairs(&self, by_key: &BatchMatch) -> Result<(), Mistake> {
        let pairs: u64 =
            by_key.partners.iter().map(|first_row| 1 + self.rows_after(*first_row).len() as u64).sum();
        // One pair for each row of the table is no more work than any merge has.
        let extra = pairs - by_key.rows.len() as u64;
        if self.pairs_tried.fetch_add(extra, Ordering::Relaxed) + extra <= limits::MERGE_PAIRS {
            return Ok(());
        }
        let message =
            format!("the merge is past the limit of {} pairs of rows to compare", limits::MERGE_PAIRS);
        let help = "join on an equality that few rows share, with AND before the rest of the condition";
        Err(Mistake::new(codes::LIMIT, self.condition.span, message).help(help))
    }
}

/// Gives all NaNs one bit pattern, and both zeros another, since SQL takes them for equal.
/// Adding 0.0 turns -0.0 into 0.0, and changes no other number.
fn normalize_floats(array: &ArrayRef) -> ArrayRef {
    if let Some(floats) = array.as_primitive_opt::<Float32Type>() {
        Arc::new(floats.unary::<_, Float32Type>(|x| if x.is_nan() { f32::NAN } else { x + 0.0 }))
    } else if let Some(doubles) = array.as_primitive_opt::<Float64Type>() {
        Arc::new(doubles.unary::<_, Float64Type>(|x| if x.is_nan() { f64::NAN } else { x + 0.0 }))
    } else {
        array.clone()
    }
}
