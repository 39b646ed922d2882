//! A file's statistics, read against the schema. Numbers are read from their text, so none is rounded.

use std::cmp::Ordering;

use foldhash::HashMap;
use serde::Deserialize;

use super::context::dotted_name;
use super::diagnostics::{DiagnosticSink, Spot};
use super::rounding::{Outward, round_bound};
use crate::diagnostic::codes::files;
use crate::protocol::{DataType, Value, time};
use crate::reader::SnapshotDefinition;
use crate::reader::lines::{Members, Text, cause};

const NULL_COUNT: &str = "nullCount";

/// The columns that can have statistics, which are those that are inside no array and no map.
#[derive(Default)]
pub struct StatsSchema {
    /// The columns in schema order, with each struct before its fields.
    pub all: Vec<StatsColumn>,
    /// The index of each top-level column, by its stored name.
    top: HashMap<String, usize>,
}

/// A column, or a struct's field, that can have statistics.
pub struct StatsColumn {
    /// The display names on the way here, joined by dots.
    pub name: String,
    /// The stored names on the way here, joined by dots.
    pub key: String,
    /// The position in the schema, and then in each struct.
    pub positions: Vec<usize>,
    pub data_type: DataType,
    /// The index of each field of a struct, by its stored name.
    children: HashMap<String, usize>,
}

impl StatsSchema {
    /// Lists the columns of a table.
    pub fn of(definition: &SnapshotDefinition) -> Self {
        let mut columns = Self::default();
        // The indexes of the structs around the current part, outermost first.
        let mut ancestors: Vec<usize> = Vec::new();
        for part in definition.schema.parts() {
            let Some(positions) = part.positions() else { continue };
            let index = columns.all.len();
            ancestors.truncate(positions.len() - 1);
            let siblings = match ancestors.last() {
                Some(&parent) => &mut columns.all[parent].children,
                None => &mut columns.top,
            };
            siblings.insert(definition.stored_name(part.field).to_owned(), index);
            ancestors.push(index);
            columns.all.push(StatsColumn {
                name: dotted_name(&part),
                key: part.stored_names(definition.mapping).join("."),
                positions,
                data_type: part.data_type.clone(),
                children: HashMap::default(),
            });
        }
        columns
    }

    /// The index of the column at a path of stored names.
    pub fn find(&self, path: &[String]) -> Option<usize> {
        let (first, rest) = path.split_first()?;
        let mut index = *self.top.get(first)?;
        for name in rest {
            index = *self.all[index].children.get(name)?;
        }
        Some(index)
    }
}

/// One statistic of the columns that have it, sorted by their index into [`StatsSchema::all`].
pub struct ByColumn<T>(Vec<(usize, T)>);

impl<T> Default for ByColumn<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> ByColumn<T> {
    /// The statistic of the column with this index.
    pub fn get(&self, column: usize) -> Option<&T> {
        let position = self.0.binary_search_by_key(&column, |(index, _)| *index).ok()?;
        Some(&self.0[position].1)
    }
}

/// The well-formed statistics of one `add`. A variant's bound is kept as its Z85 text.
#[derive(Default)]
pub struct LoggedStats {
    pub num_records: Option<i64>,
    pub tight_bounds: Option<bool>,
    pub min_values: ByColumn<Value>,
    pub max_values: ByColumn<Value>,
    pub null_counts: ByColumn<i64>,
    /// The columns with a bound that had to be rounded, and so need not be tight.
    pub rounded: Vec<usize>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object")]
struct RawStats<'a> {
    num_records: Option<i64>,
    tight_bounds: Option<bool>,
    #[serde(borrow)]
    min_values: Option<Members<'a>>,
    max_values: Option<Members<'a>>,
    null_count: Option<Members<'a>>,
}

impl LoggedStats {
    /// Reads what is well formed and reports the rest. Without `columns`, only `numRecords` and
    /// `tightBounds` are read.
    pub fn read(
        text: &str,
        columns: Option<&StatsSchema>,
        spot: &Spot,
        diagnostics: &mut DiagnosticSink,
    ) -> Option<Self> {
        let raw: RawStats = match serde_json::from_str(text) {
            Ok(raw) => raw,
            Err(error) => {
                let message = format!("the statistics are malformed: {}", cause(&error));
                diagnostics.add(files::BAD_STATS, spot.field("add.stats"), message);
                return None;
            }
        };
        let mut stats =
            Self { num_records: raw.num_records, tight_bounds: raw.tight_bounds, ..Self::default() };
        if let Some(rows) = stats.num_records.take_if(|rows| *rows < 0) {
            let message = format!("numRecords is negative: {rows}");
            diagnostics.add(files::BAD_STATS, spot.field("add.stats.numRecords"), message);
        }
        let Some(columns) = columns else { return Some(stats) };
        let mut reader = StatsReader { columns, spot, diagnostics, rounded: Vec::new() };
        // In wide statistics, any count but none and all says nothing, and so cannot be too great.
        let rows = if stats.tight_bounds == Some(false) { None } else { stats.num_records };
        stats.min_values = reader.section("minValues", raw.min_values, &|raw, data_type| {
            read_or_round(raw, data_type, Outward::Down)
        });
        stats.max_values = reader.section("maxValues", raw.max_values, &|raw, data_type| {
            read_or_round(raw, data_type, Outward::Up)
        });
        stats.null_counts =
            reader.section(NULL_COUNT, raw.null_count, &|text, _| read_null_count(text, rows));
        reader.check_order(&stats);
        stats.rounded = reader.rounded;
        Some(stats)
    }

    /// Whether the column has a null count or a minimum.
    pub fn mentions(&self, column: usize) -> bool {
        self.null_counts.get(column).is_some() || self.min_values.get(column).is_some()
    }

    /// Whether the column has a minimum or a maximum.
    pub fn has_bound(&self, column: usize) -> bool {
        self.min_values.get(column).is_some() || self.max_values.get(column).is_some()
    }

    fn is_all_null(&self, column: usize) -> bool {
        self.num_records.is_some_and(|rows| self.null_counts.get(column) == Some(&rows))
    }
}

/// Timestamps are microseconds, but writers may cut their bounds to milliseconds.
pub const MICROS_PER_MILLI: i64 = 1000;

/// Whether a value is a float or a double that is NaN.
pub fn is_nan(value: &Value) -> bool {
    value.as_floating().is_some_and(f64::is_nan)
}

/// Whether a value is above a maximum. A timestamp of whole milliseconds may have been floored to them.
pub fn exceeds(value: &Value, maximum: &Value) -> bool {
    match (value, maximum) {
        (Value::Timestamp(micros), Value::Timestamp(most))
        | (Value::TimestampNtz(micros), Value::TimestampNtz(most))
            if most % MICROS_PER_MILLI == 0 =>
        {
            micros.div_euclid(MICROS_PER_MILLI) > most.div_euclid(MICROS_PER_MILLI)
        }
        _ => value.compare(maximum) == Some(Ordering::Greater),
    }
}

/// What one column's entry in a section of the statistics turns out to be.
enum StatsEntry<T> {
    Usable(T),
    /// The entry is legal, but says nothing that dat can check.
    Unchecked,
    /// The entry is no value of its type, but `entry` says no more than it does.
    Rounded {
        entry: T,
        expected: String,
    },
    Malformed {
        expected: String,
    },
}

/// Reads an entry from its JSON text, given the column's type.
type EntryReader<'a, T> = &'a dyn Fn(&str, &DataType) -> StatsEntry<T>;

struct StatsReader<'a> {
    columns: &'a StatsSchema,
    spot: &'a Spot,
    diagnostics: &'a mut DiagnosticSink,
    rounded: Vec<usize>,
}

impl StatsReader<'_> {
    /// Reads `minValues`, `maxValues` or `nullCount`.
    fn section<T>(&mut self, section: &str, members: Option<Members>, read: EntryReader<T>) -> ByColumn<T> {
        let mut entries = Vec::new();
        self.object(section, None, members.unwrap_or_default(), read, &mut entries);
        entries.sort_by_key(|(index, _)| *index);
        // A repeat is a fault, because readers differ in which of two entries they take.
        for pair in entries.windows(2) {
            if pair[0].0 == pair[1].0 {
                let column = &self.columns.all[pair[0].0];
                self.report(section, column, format!("{section} has `{}` twice", column.name));
            }
        }
        ByColumn(entries)
    }

    /// Reads the entries of the top-level columns, or of the fields of the struct `parent`.
    fn object<T>(
        &mut self,
        section: &str,
        parent: Option<&StatsColumn>,
        members: Members,
        read: EntryReader<T>,
        entries: &mut Vec<(usize, T)>,
    ) {
        let columns = self.columns;
        let indexes = parent.map_or(&columns.top, |parent| &parent.children);
        for (key, raw) in members.0 {
            let Some(&index) = indexes.get(key.as_ref()) else {
                self.report_unknown(section, parent, &key);
                continue;
            };
            let column = &columns.all[index];
            let text = raw.get();
            if matches!(column.data_type, DataType::Struct(_)) && text.starts_with('{') {
                let fields = serde_json::from_str(text).unwrap_or_default();
                self.object(section, Some(column), fields, read, entries);
            } else if text != "null" {
                match read(text, &column.data_type) {
                    StatsEntry::Usable(entry) => entries.push((index, entry)),
                    StatsEntry::Unchecked => {}
                    StatsEntry::Rounded { entry, expected } => {
                        entries.push((index, entry));
                        self.rounded.push(index);
                        self.report_malformed(section, column, text, &expected);
                    }
                    StatsEntry::Malformed { expected } => {
                        self.report_malformed(section, column, text, &expected)
                    }
                }
            }
        }
    }

    fn report_malformed(&mut self, section: &str, column: &StatsColumn, text: &str, expected: &str) {
        let message = format!("{section} of `{}` is {text}, not {expected}", column.name);
        if has_many_spellings(&column.data_type) && section != NULL_COUNT {
            let doubt = "the protocol does not say how a bound of this type is written";
            self.report_unproven(section, column, message, doubt);
        } else {
            self.report(section, column, message);
        }
    }

    /// Reports each minimum that is above its maximum.
    fn check_order(&mut self, stats: &LoggedStats) {
        for (index, min) in &stats.min_values.0 {
            let Some(max) = stats.max_values.get(*index) else { continue };
            let column = &self.columns.all[*index];
            // The bounds of a column without values mean nothing, and a variant's are encoded.
            let has_order =
                !stats.is_all_null(*index) && !is_nan(min) && column.data_type != DataType::Variant;
            if has_order && exceeds(min, max) {
                let message = format!("the minimum of `{}`, {min}, is above its maximum, {max}", column.name);
                if is_cut_from(max, min) {
                    let doubt = "the protocol lets a maximum be cut to a prefix";
                    self.report_unproven("minValues", column, message, doubt);
                } else {
                    self.report("minValues", column, message);
                }
            }
        }
    }

    fn report(&mut self, section: &str, column: &StatsColumn, message: String) {
        let at = self.spot.field(format!("add.stats.{section}.{}", column.key));
        self.diagnostics.add(files::BAD_STATS, at, message);
    }

    fn report_unproven(&mut self, section: &str, column: &StatsColumn, message: String, doubt: &str) {
        let at = self.spot.field(format!("add.stats.{section}.{}", column.key));
        self.diagnostics.add_unproven(files::BAD_STATS, at, message, doubt);
    }

    fn report_unknown(&mut self, section: &str, parent: Option<&StatsColumn>, key: &str) {
        let field = match parent {
            Some(parent) => format!("add.stats.{section}.{}.{key}", parent.key),
            None => format!("add.stats.{section}.{key}"),
        };
        let message = format!("the statistics name `{key}`, which is not a column");
        self.diagnostics.add(files::UNKNOWN_STATS, self.spot.field(field), message);
    }
}

/// Whether JSON has no one way to write a value of the type.
fn has_many_spellings(data_type: &DataType) -> bool {
    data_type.is_floating()
        || matches!(
            data_type,
            DataType::Decimal { .. } | DataType::Date | DataType::Timestamp | DataType::TimestampNtz
        )
}

/// Whether a maximum is a string with which the value starts. The empty string is no prefix that a writer cuts.
pub fn is_cut_from(maximum: &Value, value: &Value) -> bool {
    let (Value::String(prefix), Value::String(text)) = (maximum, value) else { return false };
    !prefix.is_empty() && text.starts_with(prefix)
}

fn read_null_count(text: &str, num_records: Option<i64>) -> StatsEntry<i64> {
    let possible = 0..=num_records.unwrap_or(i64::MAX);
    match text.parse() {
        Ok(count) if possible.contains(&count) => StatsEntry::Usable(count),
        _ => StatsEntry::Malformed { expected: "a count from 0 to numRecords".to_owned() },
    }
}

/// Reads a minimum or a maximum. The protocol does not say how a bound is written in JSON, so a number may
/// be quoted, and the bounds of bytes, arrays and maps cannot be read at all.
fn read_bound(raw: &str, data_type: &DataType) -> StatsEntry<Value> {
    let quoted = if raw.starts_with('"') { serde_json::from_str::<Text>(raw).ok() } else { None };
    let text = quoted.as_ref().map_or(raw, |text| &text.0);
    match data_type {
        DataType::Binary
        | DataType::Void
        | DataType::Interval(_)
        | DataType::UserDefined(_)
        | DataType::Opaque(_)
        | DataType::Array { .. }
        | DataType::Map { .. } => StatsEntry::Unchecked,
        DataType::Variant if quoted.is_none() => StatsEntry::Unchecked,
        DataType::String if quoted.is_none() => StatsEntry::Malformed { expected: "a string".to_owned() },
        DataType::Variant | DataType::String => StatsEntry::Usable(Value::String(text.to_owned())),
        DataType::Date | DataType::Timestamp | DataType::TimestampNtz if has_far_year(text) => {
            far_future_bound(text, data_type).map_or(StatsEntry::Unchecked, StatsEntry::Usable)
        }
        DataType::Timestamp | DataType::TimestampNtz => match time::parse_timestamp(text) {
            Some(clock) if *data_type == DataType::Timestamp => {
                StatsEntry::Usable(Value::Timestamp(clock.instant()))
            }
            Some(clock) => StatsEntry::Usable(Value::TimestampNtz(clock.instant())),
            None => parse_bound(text, data_type),
        },
        DataType::Boolean
        | DataType::Byte
        | DataType::Short
        | DataType::Integer
        | DataType::Long
        | DataType::Float
        | DataType::Double
        | DataType::Decimal { .. }
        | DataType::Date
        | DataType::Struct(_) => parse_bound(text, data_type),
    }
}

/// Reads a bound, and rounds it outward if it is readable but no value of its type.
fn read_or_round(raw: &str, data_type: &DataType, outward: Outward) -> StatsEntry<Value> {
    match read_bound(raw, data_type) {
        StatsEntry::Malformed { expected } => match round_bound(raw.trim_matches('"'), data_type, outward) {
            Some(entry) => StatsEntry::Rounded { entry, expected },
            None => StatsEntry::Malformed { expected },
        },
        entry => entry,
    }
}

fn parse_bound(text: &str, data_type: &DataType) -> StatsEntry<Value> {
    match Value::parse(text, data_type) {
        Ok(value) => StatsEntry::Usable(value),
        Err(expected) => StatsEntry::Malformed { expected: expected.to_string() },
    }
}

/// Reads a bound after the year 9999. The calendar repeats every 400 years, so the date is read in an earlier
/// cycle and then moved forward again. A year before 1 gives `None`, since writers number those differently.
fn far_future_bound(text: &str, data_type: &DataType) -> Option<Value> {
    const CYCLE_YEARS: i64 = 400;
    const CYCLE_DAYS: i64 = 146_097;
    const DAY_MICROS: i64 = 86_400_000_000;
    const READABLE_CYCLE_START: i64 = 2000;

    let (year, rest) = text.split_once('-')?;
    let year = i64::from(year.parse::<i32>().ok()?);
    if year <= 9999 {
        return None;
    }
    let cycles = (year - READABLE_CYCLE_START) / CYCLE_YEARS;
    let earlier_text = format!("\"{}-{rest}\"", year - cycles * CYCLE_YEARS);
    let StatsEntry::Usable(mut bound) = read_bound(&earlier_text, data_type) else { return None };
    let days = cycles * CYCLE_DAYS;
    match &mut bound {
        Value::Date(day) => *day = day.checked_add(days.try_into().ok()?)?,
        Value::Timestamp(micros) | Value::TimestampNtz(micros) => {
            *micros = micros.checked_add(days.checked_mul(DAY_MICROS)?)?;
        }
        _ => return None,
    }
    Some(bound)
}

/// Whether a date starts with a year outside 0001 to 9999, which is legal but which dat's parsers refuse.
pub fn has_far_year(text: &str) -> bool {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let Some((digits, _)) = unsigned.split_once('-') else { return false };
    let Ok(year) = digits.parse::<u32>() else { return false };
    digits.len() >= 4 && (text.starts_with('-') || !(1..=9999).contains(&year))
}
