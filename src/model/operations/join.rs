//! Matches the rows of a merge's source to the table's. The equalities in its condition go through a hash map,
//! and the rest of it is tried on the pairs that those leave.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use arrow::array::{ArrayRef, AsArray, NullArray, UInt32Array};
use arrow::compute::take;
use arrow::datatypes::{Float32Type, Float64Type};
use arrow::row::{RowConverter, SortField};
use foldhash::HashMap;
use foldhash::fast::RandomState;
use indexmap::IndexMap;
use itertools::Itertools;
use roaring::RoaringBitmap;
use smallvec::SmallVec;

use super::search::{BatchMatch, FileMatch};
use crate::diagnostic::codes::spec as codes;
use crate::expr::{Expr, JoinEquality};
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

/// Room is made for no more keys beforehand, since a huge source may have only a few different ones.
const MOST_KEYS_EXPECTED: u32 = 1 << 22;

/// A key in the row format. Most are one number, which needs no allocation here.
type JoinKey = SmallVec<[u8; 16]>;

/// The source's rows by their keys.
struct SourceIndex<'a> {
    /// It reads the source's columns and then the table's.
    condition: &'a Formula,
    source: &'a LazyRows,
    source_width: usize,
    equalities: Vec<JoinEquality>,
    /// Encodes a key so that two are equal as bytes exactly when they are equal in SQL.
    converter: RowConverter,
    /// The keys lie in the order of the rows, and only small indexes are scattered, which spares the cache.
    first_rows: IndexMap<JoinKey, u32, RandomState>,
    /// For the first row with a key, the later rows that have that key too.
    later_rows: HashMap<u32, Vec<u32>>,
    pairs_tried: AtomicU64,
    /// The source rows that have passed the whole condition with a row that an earlier one passed it with.
    further_partners: Mutex<RoaringBitmap>,
}

impl Model<'_> {
    /// Finds the pairs of which the condition is true. It reads `source_width` columns before the table's.
    pub(super) fn join(
        &self,
        source: &LazyRows,
        source_width: usize,
        condition: &Formula,
    ) -> Result<MergeJoin, BuildError> {
        let (equalities, demands_more) = condition.expr.join_equalities(source_width);
        let index = SourceIndex::of(source, source_width, condition, equalities)?;
        let wanted: Vec<usize> =
            condition.expr.inputs().iter().filter_map(|column| column.checked_sub(source_width)).collect();
        let matches = self.search(&wanted, |batch| {
            let by_key = index.look_up(batch)?;
            if demands_more { index.try_pairs(batch, &wanted, &by_key) } else { Ok(by_key) }
        })?;

        let partners: RoaringBitmap = matches.iter().flat_map(|matched| &matched.partners).collect();
        let mut further = index.further_partners.into_inner().unwrap_or_else(PoisonError::into_inner);
        for (first_row, later_rows) in &index.later_rows {
            if !demands_more && partners.contains(*first_row) {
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
            first_rows: IndexMap::default(),
            later_rows: HashMap::default(),
            pairs_tried: AtomicU64::new(0),
            further_partners: Mutex::default(),
        };
        let room = source.len().min(MOST_KEYS_EXPECTED) as usize;
        let mut first_rows = IndexMap::with_capacity_and_hasher(room, RandomState::default());
        let mut later_rows: HashMap<u32, Vec<u32>> = HashMap::default();
        source.scan(&index.source_inputs(), Ok, |batch| {
            index.visit_keys(
                |equality| &equality.left,
                &batch.columns,
                batch.len,
                |row, key| {
                    let row = batch.start + row as u32;
                    let first_row = *first_rows.entry(JoinKey::from_slice(key)).or_insert(row);
                    if first_row != row {
                        later_rows.entry(first_row).or_default().push(row);
                    }
                },
            )
        })?;
        (index.first_rows, index.later_rows) = (first_rows, later_rows);
        Ok(index)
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
        let unread: ArrayRef = Arc::new(NullArray::new(0));
        let mut columns = vec![unread; self.source_width];
        columns.extend_from_slice(&batch.columns);
        let mut found = BatchMatch::default();
        self.visit_keys(
            |equality| &equality.right,
            &columns,
            batch.len,
            |row, key| {
                if let Some(partner) = self.first_rows.get(key) {
                    found.rows.push(row);
                    found.partners.push(*partner);
                }
            },
        )?;
        Ok(found)
    }

    fn rows_after(&self, first_row: u32) -> &[u32] {
        self.later_rows.get(&first_row).map_or(&[], Vec::as_slice)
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
