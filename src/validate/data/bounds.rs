//! A file's statistics against its rows.

use std::cmp::Ordering;

use arrow::array::{Array, ArrayRef, AsArray, RecordBatch, make_comparator};
use arrow::datatypes::{DataType as Arrow, Float32Type, Float64Type};

use super::Claim;
use super::file::Rows;
use super::variant_bounds::VariantBounds;
use crate::diagnostic::Code;
use crate::diagnostic::codes::data::{
    CUT_MAXIMUM, NOT_TIGHT, WIDE_BOUND, WRONG_BOUND, WRONG_COUNT, WRONG_NULL_COUNT,
};
use crate::protocol::arrays::{struct_child, value_at};
use crate::protocol::{DataType, Value, features};
use crate::reader::SnapshotDefinition;
use crate::reader::columns::locate;
use crate::reader::parquet::ParquetFile;
use crate::validate::findings::Findings;
use crate::validate::stats::{Column, Stats, entry, exceeds, is_nan};

/// The statistics of a claim, and what the rows have shown so far.
pub struct Bounds<'a> {
    claim: &'a Claim,
    /// Each with the field that holds it.
    stats: Vec<(&'static str, Stats)>,
    columns: Vec<Observed<'a>>,
    live_rows: u64,
}

struct Observed<'a> {
    index: usize,
    column: &'a Column,
    has_bounds: bool,
    /// Whether the file holds floats for a column that has been widened to double.
    is_widened_float: bool,
    /// Of the live values that are not NaN, each with its position.
    least: Option<(Value, u64)>,
    greatest: Option<(Value, u64)>,
    has_nan: bool,
    live_nulls: u64,
    all_nulls: u64,
    variant: Option<VariantBounds>,
}

impl<'a> Bounds<'a> {
    /// Reads the claim's statistics, before any row has been seen.
    pub fn new(claim: &'a Claim, file: &ParquetFile) -> Self {
        let columns = &claim.shape.stats_columns;
        let mut stats = Vec::new();
        for (field, text) in
            [("stats", claim.add.stats.as_deref()), ("stats_parsed", claim.typed_stats.as_deref())]
        {
            // What is malformed has been reported from the log.
            if let Some(text) = text
                && let Some(read) = Stats::read(text, Some(columns), &claim.spot, &mut Findings::default())
            {
                stats.push((field, read));
            }
        }
        let definition = &claim.shape.definition;
        let may_be_widened = definition.supports(&features::TYPE_WIDENING);
        let mut observed = Vec::new();
        for (index, column) in columns.all.iter().enumerate() {
            let has_bounds = stats.iter().any(|(_, stats)| {
                entry(&stats.minima, index).is_some() || entry(&stats.maxima, index).is_some()
            });
            if !has_bounds && !stats.iter().any(|(_, stats)| stats.mentions(index)) {
                continue;
            }
            let variant = match stats.first() {
                Some((_, stats)) if column.data_type == DataType::Variant => {
                    Some(VariantBounds::new(entry(&stats.minima, index), entry(&stats.maxima, index)))
                }
                _ => None,
            };
            observed.push(Observed {
                index,
                column,
                has_bounds: has_bounds && column.data_type.is_comparable(),
                is_widened_float: may_be_widened
                    && column.data_type == DataType::Double
                    && stored_type(file, definition, &column.positions) == Some(&Arrow::Float32),
                least: None,
                greatest: None,
                has_nan: false,
                live_nulls: 0,
                all_nulls: 0,
                variant,
            });
        }
        Self { claim, columns: observed, stats, live_rows: 0 }
    }

    pub fn counts_rows(&self) -> bool {
        self.stats.iter().any(|(_, stats)| stats.rows.is_some())
    }

    /// `whole` is the same batch with its deleted rows.
    pub fn observe(&mut self, rows: &Rows, whole: &RecordBatch) {
        self.live_rows += rows.batch.num_rows() as u64;
        for observed in &mut self.columns {
            let [Some(live), Some(all)] =
                [&rows.batch, whole].map(|batch| column_at(batch, &observed.column.positions))
            else {
                continue;
            };
            observed.live_nulls += live.logical_null_count() as u64;
            observed.all_nulls += all.logical_null_count() as u64;
            if let Some(variant) = &mut observed.variant {
                variant.observe(live.as_struct(), rows);
            } else if observed.has_bounds {
                observed.widen(&live, rows);
            }
        }
    }

    pub fn judge(&self, file: &ParquetFile, findings: &mut Findings) {
        let name = &file.object.name;
        for (field, stats) in &self.stats {
            if let Some(rows) = stats.rows.filter(|rows| *rows as u64 != file.rows()) {
                let message = format!("numRecords is {rows}, but `{name}` has {}", file.rows());
                findings.add(WRONG_COUNT, self.claim.field(&format!("{field}.numRecords")), message);
            }
            for observed in &self.columns {
                let (column, key) = (&observed.column.name, &observed.column.key);
                let at = |section: &str| self.claim.field(&format!("{field}.{section}.{key}"));
                if let Some(count) = entry(&stats.null_counts, observed.index).map(|count| *count as u64)
                    && !self.null_count_holds(count, stats, observed, file.rows())
                {
                    let (nulls, rows) = (observed.live_nulls, self.live_rows);
                    let message = format!(
                        "nullCount of `{column}` is {count}, but it is null in {nulls} of the {rows} live rows of `{name}`"
                    );
                    findings.add(WRONG_NULL_COUNT, at("nullCount"), message);
                }
                for (section, bounds, side) in [
                    ("minValues", &stats.minima, Ordering::Less),
                    ("maxValues", &stats.maxima, Ordering::Greater),
                ] {
                    if let Some((code, cause)) =
                        entry(bounds, observed.index).and_then(|bound| observed.fault(bound, side, stats))
                    {
                        findings.add(
                            code,
                            at(section),
                            format!("{section} of `{column}` {cause} of `{name}`"),
                        );
                    }
                }
            }
        }
    }

    fn null_count_holds(&self, count: u64, stats: &Stats, observed: &Observed, rows: u64) -> bool {
        let says_none_wrongly = count == 0 && observed.live_nulls > 0;
        let says_all_wrongly = count == rows && observed.live_nulls < self.live_rows;
        // The protocol does not say whether a tight count includes deleted rows.
        let is_exact = count == observed.live_nulls || count == observed.all_nulls;
        !says_none_wrongly && !says_all_wrongly && (is_exact || stats.tight == Some(false))
    }
}

/// The type in which the file holds the column at some positions of the schema.
fn stored_type<'a>(
    file: &'a ParquetFile,
    definition: &SnapshotDefinition,
    positions: &[usize],
) -> Option<&'a Arrow> {
    let (mut stored, mut schema) = (file.fields(), &definition.schema);
    for position in positions {
        let found = locate(stored, schema, definition)[*position]?;
        match (stored[found].data_type(), &schema.fields[*position].data_type) {
            (Arrow::Struct(fields), DataType::Struct(inner)) => (stored, schema) = (fields, inner),
            (leaf, _) => return Some(leaf),
        }
    }
    None
}

/// Whether a bound that encloses a value may be that value, cut as the protocol allows.
fn may_be_cut_from(bound: &Value, value: &Value, side: Ordering) -> bool {
    match (value, bound) {
        (Value::String(value), Value::String(bound)) => {
            // Writers keep a cut maximum above its value with a high character, or by raising the last one.
            let mut stem = bound.trim_end_matches(|c| c >= '\u{7f}').chars();
            if side == Ordering::Greater {
                stem.next_back();
            }
            value.starts_with(stem.as_str())
        }
        (Value::Timestamp(a) | Value::TimestampNtz(a), Value::Timestamp(b) | Value::TimestampNtz(b)) => {
            a.abs_diff(*b) < 1000
        }
        _ => false,
    }
}

fn column_at(batch: &RecordBatch, positions: &[usize]) -> Option<ArrayRef> {
    let (first, rest) = positions.split_first()?;
    rest.iter().try_fold(batch.column(*first).clone(), |parent, position| {
        struct_child(parent.as_struct(), *position).ok()
    })
}

impl Observed<'_> {
    /// What is wrong with a minimum, whose `side` is `Less`, or with a maximum.
    fn fault(&self, bound: &Value, side: Ordering, stats: &Stats) -> Option<(Code, String)> {
        if let Some(variant) = &self.variant {
            return variant.fault(side).map(|cause| (WRONG_BOUND, cause));
        }
        let is_minimum = side == Ordering::Less;
        let (value, row) = if is_minimum { self.least.as_ref()? } else { self.greatest.as_ref()? };
        if self.is_exact(bound, value, side) {
            return None;
        }
        if let (Value::String(text), Value::String(prefix)) = (value, bound)
            && !is_minimum
            && !prefix.is_empty()
            && text.starts_with(prefix)
        {
            return Some((CUT_MAXIMUM, format!("is cut to {bound}, which is below {value} in row {row}")));
        }
        let excludes = if is_minimum { value.compare(bound) == Some(side) } else { exceeds(value, bound) };
        if excludes {
            return Some((WRONG_BOUND, format!("is {bound}, which excludes {value} in row {row}")));
        }
        if may_be_cut_from(bound, value, side) {
            return None;
        }
        let code = match stats.tight {
            Some(false) => return None,
            Some(true) => NOT_TIGHT,
            None => WIDE_BOUND,
        };
        Some((code, format!("is {bound}, but the nearest live value is {value}, in row {row}")))
    }

    /// Whether a bound is the least or greatest `value` itself.
    fn is_exact(&self, bound: &Value, value: &Value, side: Ordering) -> bool {
        if is_nan(bound) {
            // NaN is above every number, so it is no minimum of a column that has one.
            return self.has_nan && side == Ordering::Greater;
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

    fn widen(&mut self, array: &ArrayRef, rows: &Rows) {
        let Ok(order) = make_comparator(array, array, Default::default()) else { return };
        let (floats, doubles) =
            (array.as_primitive_opt::<Float32Type>(), array.as_primitive_opt::<Float64Type>());
        let mut extremes: Option<(usize, usize)> = None;
        for row in (0..array.len()).filter(|row| array.is_valid(*row)) {
            if floats.is_some_and(|floats| floats.value(row).is_nan())
                || doubles.is_some_and(|doubles| doubles.value(row).is_nan())
            {
                self.has_nan = true;
                continue;
            }
            let (least, greatest) = extremes.get_or_insert((row, row));
            if order(row, *least).is_lt() {
                *least = row;
            } else if order(row, *greatest).is_gt() {
                *greatest = row;
            }
        }
        let Some((least, greatest)) = extremes else { return };
        for (kept, row, side) in
            [(&mut self.least, least, Ordering::Less), (&mut self.greatest, greatest, Ordering::Greater)]
        {
            let value = value_at(array, row, &self.column.data_type);
            if kept.as_ref().is_none_or(|(kept, _)| value.compare(kept) == Some(side)) {
                *kept = Some((value, rows.position(row)));
            }
        }
    }
}
