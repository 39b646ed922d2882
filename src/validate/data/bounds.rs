//! Checks the statistics that the log has for a file against the file's rows.
//!
//! The builder computes statistics too, in `encode`. Do not share code with it: this is what checks it.

use std::cmp::Ordering;

use arrow::array::{Array, ArrayRef, AsArray, RecordBatch};
use arrow::buffer::NullBuffer;
use arrow::datatypes::DataType as Arrow;

use super::extremes::{BatchExtremes, ExtremeRows};
use super::file::LiveRows;
use super::variant_bounds::VariantBounds;
use super::{FileClaim, calendar};
use crate::diagnostic::Code;
use crate::diagnostic::codes::data::{
    CALENDAR_DOUBT, CUT_MAXIMUM, NAN_LEFT_OUT, NOT_TIGHT, WIDE_BOUND, WRONG_BOUND, WRONG_COUNT,
    WRONG_NULL_COUNT,
};
use crate::protocol::arrays::{struct_child, value_at};
use crate::protocol::{DataType, Value, features};
use crate::reader::SnapshotDefinition;
use crate::reader::calendar::HybridCalendar;
use crate::reader::columns::locate;
use crate::reader::parquet::ParquetFile;
use crate::text;
use crate::validate::diagnostics::DiagnosticSink;
use crate::validate::stats::{LoggedStats, MICROS_PER_MILLI, StatsColumn, exceeds, is_cut_from, is_nan};

/// The field of a checkpoint's `add` that has the statistics as typed Parquet columns.
const TYPED_STATS: &str = "stats_parsed";

/// Which of a column's two bounds is meant.
#[derive(Clone, Copy, PartialEq)]
pub enum BoundSide {
    Min,
    Max,
}

impl BoundSide {
    /// The section of the statistics that holds such bounds.
    fn section(self) -> &'static str {
        match self {
            Self::Min => "minValues",
            Self::Max => "maxValues",
        }
    }

    /// Whether a bound on this side leaves a value out.
    pub fn excludes(self, bound: &Value, value: &Value) -> bool {
        match self {
            Self::Min => value.compare(bound) == Some(Ordering::Less),
            Self::Max => exceeds(value, bound),
        }
    }
}

/// The statistics of a claim, and what the rows have shown so far.
pub struct StatsCheck<'a> {
    claim: &'a FileClaim,
    /// The statistics, each with the field of the `add` that holds it. A checkpoint can have two.
    stats: Vec<(&'static str, LoggedStats)>,
    columns: Vec<ObservedColumn<'a>>,
    live_rows: u64,
}

/// What the rows have shown so far of one column that has statistics.
struct ObservedColumn<'a> {
    index: usize,
    column: &'a StatsColumn,
    has_bounds: bool,
    /// Whether the file holds floats for a column that has been widened to double.
    is_widened_float: bool,
    /// The extremes of the live values that are not NaN, each with the position of its row.
    least: Option<(Value, u64)>,
    greatest: Option<(Value, u64)>,
    has_nan: bool,
    live_nulls: u64,
    all_nulls: u64,
    variant: Option<VariantBounds>,
}

impl<'a> StatsCheck<'a> {
    /// Reads the claim's statistics, before any row has been seen.
    pub fn new(claim: &'a FileClaim, file: &ParquetFile) -> Self {
        let columns = &claim.shape.stats_columns;
        let mut stats = Vec::new();
        for (field, text) in
            [("stats", claim.add.stats.as_deref()), (TYPED_STATS, claim.typed_stats.as_deref())]
        {
            // What is malformed has been reported from the log.
            if let Some(text) = text
                && let Some(read) =
                    LoggedStats::read(text, Some(columns), &claim.spot, &mut DiagnosticSink::default())
            {
                stats.push((field, read));
            }
        }
        let mut observed = Vec::new();
        for (index, column) in columns.all.iter().enumerate() {
            if !column.data_type.is_opaque()
                && stats.iter().any(|(_, stats)| stats.has_bound(index) || stats.mentions(index))
            {
                observed.push(ObservedColumn::new(index, &stats, claim, file));
            }
        }
        Self { claim, columns: observed, stats, live_rows: 0 }
    }

    /// Whether the statistics have `numRecords`.
    pub fn counts_rows(&self) -> bool {
        self.stats.iter().any(|(_, stats)| stats.num_records.is_some())
    }

    /// Takes note of a batch, of which `live` marks the rows that the deletion vector leaves.
    pub(super) fn observe(
        &mut self,
        batch: &RecordBatch,
        first_row: u64,
        live: Option<&NullBuffer>,
        extremes: &mut BatchExtremes,
    ) {
        let deleted = live.map_or(0, NullBuffer::null_count);
        self.live_rows += (batch.num_rows() - deleted) as u64;
        for observed in &mut self.columns {
            let Some(array) = column_at(batch, &observed.column.positions) else { continue };
            let present = NullBuffer::union(array.logical_nulls().as_ref(), live);
            observed.live_nulls += (present.as_ref().map_or(0, NullBuffer::null_count) - deleted) as u64;
            observed.all_nulls += array.logical_null_count() as u64;
            if observed.has_bounds && observed.variant.is_none() {
                let rows = extremes.of(observed.index, &array, present.as_ref());
                observed.update_extremes(&array, rows, first_row);
            }
        }
    }

    /// Whether the statistics mention a variant, and so need [`Self::observe_variants`] too.
    pub fn has_variants(&self) -> bool {
        self.columns.iter().any(|observed| observed.variant.is_some())
    }

    /// Holds the variants of a batch to their bounds.
    pub fn observe_variants(&mut self, rows: &LiveRows) {
        for observed in &mut self.columns {
            if let Some(variant) = &mut observed.variant
                && let Some(live) = column_at(&rows.batch, &observed.column.positions)
            {
                variant.observe(live.as_struct(), rows);
            }
        }
    }

    /// Reports the statistics that the rows contradict. Call it after the last batch.
    pub fn judge(&self, file: &ParquetFile, diagnostics: &mut DiagnosticSink) {
        let name = &file.object.name;
        for (field, stats) in &self.stats {
            // Typed bounds come from a checkpoint, which may itself be hybrid, in any zone.
            let is_zone_unknown =
                *field == TYPED_STATS || file.calendar.is_some_and(|hybrid| !hybrid.is_in_utc());
            if let Some(rows) = stats.num_records
                && rows as u64 != file.rows()
            {
                let message = format!(
                    "the log's numRecords is {rows}, but `{name}` has {}",
                    text::count(file.rows() as usize, "row")
                );
                diagnostics.add(WRONG_COUNT, self.claim.field(&format!("{field}.numRecords")), message);
            }
            for observed in &self.columns {
                let StatsColumn { name: column, key, .. } = observed.column;
                if let Some(&count) = stats.null_counts.get(observed.index)
                    && !self.null_count_holds(count as u64, stats, observed, file.rows())
                {
                    let message = format!(
                        "nullCount of `{column}` is {count}, but it is null in {} of the {} live rows of `{name}`",
                        observed.live_nulls, self.live_rows
                    );
                    diagnostics.add(
                        WRONG_NULL_COUNT,
                        self.claim.field(&format!("{field}.nullCount.{key}")),
                        message,
                    );
                }
                if observed.has_nan
                    && let Some(maximum) = stats.max_values.get(observed.index)
                    && !is_nan(maximum)
                {
                    let message = format!(
                        "maxValues of `{column}` is {maximum}, but the column also has NaN in `{name}`"
                    );
                    diagnostics.add(
                        NAN_LEFT_OUT,
                        self.claim.field(&format!("{field}.maxValues.{key}")),
                        message,
                    );
                }
                for side in [BoundSide::Min, BoundSide::Max] {
                    if let Some((code, cause)) =
                        observed.bound_fault(side, stats, file.calendar, is_zone_unknown)
                    {
                        let section = side.section();
                        let at = self.claim.field(&format!("{field}.{section}.{key}"));
                        diagnostics.add(code, at, format!("{section} of `{column}` {cause} of `{name}`"));
                    }
                }
            }
        }
    }

    /// Readers skip files by "no nulls" and "all null", so those two must be true even of wide statistics.
    fn null_count_holds(
        &self,
        count: u64,
        stats: &LoggedStats,
        observed: &ObservedColumn,
        rows: u64,
    ) -> bool {
        let says_none_wrongly = count == 0 && observed.live_nulls > 0;
        let says_all_wrongly = count == rows && observed.live_nulls < self.live_rows;
        // The protocol does not say whether a tight count includes deleted rows.
        let is_exact = count == observed.live_nulls || count == observed.all_nulls;
        !says_none_wrongly && !says_all_wrongly && (is_exact || stats.tight_bounds == Some(false))
    }
}

/// The type in which the file holds the column at some positions of the schema.
fn stored_type<'a>(
    file: &'a ParquetFile,
    definition: &SnapshotDefinition,
    positions: &[usize],
) -> Option<&'a Arrow> {
    let mut stored = file.fields();
    let mut schema = &definition.schema;
    for &position in positions {
        let found = locate(stored, schema, definition.mapping)[position]?;
        let stored_type = stored[found].data_type();
        let (Arrow::Struct(fields), DataType::Struct(inner)) =
            (stored_type, &schema.fields[position].data_type)
        else {
            return Some(stored_type);
        };
        stored = fields;
        schema = inner;
    }
    None
}

/// Whether a bound that encloses a value may be that value, cut as the protocol allows.
fn may_be_cut_from(bound: &Value, value: &Value, side: BoundSide) -> bool {
    match (value, bound) {
        (Value::String(value), Value::String(bound)) => {
            // Writers keep a cut maximum above its value with a high character, or by raising the last one.
            let mut stem = bound.trim_end_matches(|c| c >= '\u{7f}').chars();
            if side == BoundSide::Max {
                stem.next_back();
            }
            value.starts_with(stem.as_str())
        }
        (Value::Timestamp(a) | Value::TimestampNtz(a), Value::Timestamp(b) | Value::TimestampNtz(b)) => {
            a.abs_diff(*b) < MICROS_PER_MILLI.unsigned_abs()
        }
        _ => false,
    }
}

/// The column, or the field of nested structs, at some positions of the schema.
fn column_at(batch: &RecordBatch, positions: &[usize]) -> Option<ArrayRef> {
    let (first, rest) = positions.split_first()?;
    let mut array = batch.column(*first).clone();
    for position in rest {
        array = struct_child(array.as_struct(), *position).ok()?;
    }
    Some(array)
}

impl<'a> ObservedColumn<'a> {
    fn new(index: usize, stats: &[(&str, LoggedStats)], claim: &'a FileClaim, file: &ParquetFile) -> Self {
        let definition = &claim.shape.definition;
        let column = &claim.shape.stats_columns.all[index];
        let mut variant = None;
        if column.data_type == DataType::Variant
            && let Some((_, stats)) = stats.first()
        {
            variant = Some(VariantBounds::new(stats.min_values.get(index), stats.max_values.get(index)));
        }
        Self {
            index,
            column,
            has_bounds: column.data_type.is_comparable()
                && stats.iter().any(|(_, stats)| stats.has_bound(index)),
            is_widened_float: column.data_type == DataType::Double
                && definition.supports(&features::TYPE_WIDENING)
                && stored_type(file, definition, &column.positions) == Some(&Arrow::Float32),
            least: None,
            greatest: None,
            has_nan: false,
            live_nulls: 0,
            all_nulls: 0,
            variant,
        }
    }

    /// What is wrong with the column's minimum or maximum: a code, and the middle of a message.
    fn bound_fault(
        &self,
        side: BoundSide,
        stats: &LoggedStats,
        hybrid: Option<HybridCalendar>,
        is_zone_unknown: bool,
    ) -> Option<(Code, String)> {
        let (bound, extreme) = match side {
            BoundSide::Min => (stats.min_values.get(self.index)?, &self.least),
            BoundSide::Max => (stats.max_values.get(self.index)?, &self.greatest),
        };
        if let Some(variant) = &self.variant {
            return variant.fault(side).map(|cause| (WRONG_BOUND, cause));
        }
        let extreme = extreme.as_ref()?;
        let (code, cause) = self.mismatch(side, bound, extreme, stats)?;
        let as_if_stored = hybrid.and_then(|hybrid| calendar::as_if_stored(&hybrid, bound));
        let is_explained = (is_zone_unknown && calendar::zone_explains(bound, &extreme.0))
            || as_if_stored.is_some_and(|bound| self.mismatch(side, &bound, extreme, stats).is_none());
        // A bound that is only wide loses no row in any calendar.
        Some((if is_explained && code != WIDE_BOUND { CALENDAR_DOUBT } else { code }, cause))
    }

    /// Holds a bound to the least or greatest value, which comes with the position of its row.
    fn mismatch(
        &self,
        side: BoundSide,
        bound: &Value,
        (value, row): &(Value, u64),
        stats: &LoggedStats,
    ) -> Option<(Code, String)> {
        if self.is_exact(bound, value, side) {
            return None;
        }
        if side == BoundSide::Max && is_cut_from(bound, value) {
            return Some((CUT_MAXIMUM, format!("is cut to {bound}, which is below {value} in row {row}")));
        }
        if side.excludes(bound, value) {
            return Some((WRONG_BOUND, format!("is {bound}, but the column has {value} in row {row}")));
        }
        if may_be_cut_from(bound, value, side) || stats.rounded.contains(&self.index) {
            return None;
        }
        let code = match stats.tight_bounds {
            Some(false) => return None,
            Some(true) => NOT_TIGHT,
            None => WIDE_BOUND,
        };
        Some((code, format!("is {bound}, which no row has: the nearest value is {value}, in row {row}")))
    }

    /// Whether a bound is the least or greatest `value` itself.
    fn is_exact(&self, bound: &Value, value: &Value, side: BoundSide) -> bool {
        if is_nan(bound) {
            // NaN is above every number, so it is no minimum of a column that has one.
            return self.has_nan && side == BoundSide::Max;
        }
        // The bound may be the shortest text of a float, which is another number as a double.
        if self.is_widened_float
            && let (Value::Double(value), Value::Double(bound)) = (value, bound)
            && f64::from(*bound as f32) == *value
        {
            return true;
        }
        value.compare(bound) == Some(Ordering::Equal)
    }

    /// Keeps each of a batch's extremes that goes beyond the earlier batches'.
    fn update_extremes(&mut self, array: &ArrayRef, rows: ExtremeRows, first_row: u64) {
        self.has_nan |= rows.nan.is_some();
        let Some((least, greatest)) = rows.ends else { return };
        for (kept, row, side) in
            [(&mut self.least, least, Ordering::Less), (&mut self.greatest, greatest, Ordering::Greater)]
        {
            let value = value_at(array, row, &self.column.data_type);
            if kept.as_ref().is_none_or(|(kept, _)| value.compare(kept) == Some(side)) {
                *kept = Some((value, first_row + row as u64));
            }
        }
    }
}
