//! A file's statistics, read against the schema. Numbers are read from their text, so none is rounded.

use std::cmp::Ordering;

use foldhash::HashMap;
use serde::Deserialize;

use super::findings::{Findings, Spot};
use crate::diagnostic::codes::files;
use crate::protocol::{DataType, Schema, Value, time};
use crate::reader::SnapshotDefinition;
use crate::reader::lines::{Members, Text, cause};

/// The columns that can have statistics: those that only structs separate from the root.
#[derive(Default)]
pub struct Columns {
    pub all: Vec<Column>,
    top: HashMap<String, usize>,
}

pub struct Column {
    /// Display names, dotted.
    pub name: String,
    /// Stored names, dotted.
    pub key: String,
    /// Positions in the schema and in each struct.
    pub positions: Vec<usize>,
    pub data_type: DataType,
    children: HashMap<String, usize>,
}

impl Columns {
    pub fn of(definition: &SnapshotDefinition) -> Self {
        let mut columns = Self::default();
        columns.top = columns.add(&definition.schema, None, definition);
        columns
    }

    fn add(
        &mut self,
        schema: &Schema,
        parent: Option<usize>,
        definition: &SnapshotDefinition,
    ) -> HashMap<String, usize> {
        let mut level = HashMap::default();
        for (position, field) in schema.fields.iter().enumerate() {
            let (index, stored) = (self.all.len(), definition.stored_name(field));
            let parent = parent.map(|parent| &self.all[parent]);
            self.all.push(Column {
                name: parent.map_or(field.name.clone(), |parent| format!("{}.{}", parent.name, field.name)),
                key: parent.map_or(stored.to_owned(), |parent| format!("{}.{stored}", parent.key)),
                positions: [parent.map_or(&[][..], |parent| &parent.positions), &[position]].concat(),
                data_type: field.data_type.clone(),
                children: HashMap::default(),
            });
            if let DataType::Struct(inner) = &field.data_type {
                self.all[index].children = self.add(inner, Some(index), definition);
            }
            level.insert(stored.to_owned(), index);
        }
        level
    }

    /// The index of the column at a path of stored names.
    pub fn find(&self, path: &[String]) -> Option<usize> {
        let (first, rest) = path.split_first()?;
        rest.iter()
            .try_fold(*self.top.get(first)?, |parent, name| self.all[parent].children.get(name).copied())
    }
}

/// The lists are by index into [`Columns::all`], in order. A variant's bound is its Z85 text.
#[derive(Default)]
pub struct Stats {
    pub rows: Option<i64>,
    pub tight: Option<bool>,
    pub minima: Vec<(usize, Value)>,
    pub maxima: Vec<(usize, Value)>,
    pub null_counts: Vec<(usize, i64)>,
}

pub fn entry<T>(list: &[(usize, T)], column: usize) -> Option<&T> {
    list.binary_search_by_key(&column, |(index, _)| *index).ok().map(|found| &list[found].1)
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object")]
struct Written<'a> {
    num_records: Option<i64>,
    tight_bounds: Option<bool>,
    #[serde(borrow)]
    min_values: Option<Members<'a>>,
    max_values: Option<Members<'a>>,
    null_count: Option<Members<'a>>,
}

impl Stats {
    /// Reads what is well formed and reports the rest. Without `columns`, only the counts are read.
    pub fn read(text: &str, columns: Option<&Columns>, spot: &Spot, findings: &mut Findings) -> Option<Self> {
        let written = serde_json::from_str::<Written>(text).map_err(|error| {
            let message = format!("the statistics are malformed: {}", cause(&error));
            findings.add(files::BAD_STATS, spot.field("add.stats"), message);
        });
        let written = written.ok()?;
        let mut stats = Self { rows: written.num_records, tight: written.tight_bounds, ..Self::default() };
        if let Some(rows) = stats.rows.take_if(|rows| *rows < 0) {
            findings.add(
                files::BAD_STATS,
                spot.field("add.stats.numRecords"),
                format!("numRecords is {rows}"),
            );
        }
        let Some(columns) = columns else { return Some(stats) };
        let mut reader = Reader { columns, spot, findings };
        let most = stats.rows.unwrap_or(i64::MAX);
        stats.minima = reader.section("minValues", written.min_values, &bound);
        stats.maxima = reader.section("maxValues", written.max_values, &bound);
        stats.null_counts = reader.section("nullCount", written.null_count, &|text, _| {
            let count = text.parse().ok().filter(|count| (0..=most).contains(count));
            count.map(Some).ok_or_else(|| "a count from 0 to numRecords".to_owned())
        });
        for (index, min) in &stats.minima {
            let all_null = stats.rows.is_some() && entry(&stats.null_counts, *index) == stats.rows.as_ref();
            let column = &columns.all[*index];
            if let Some(max) = entry(&stats.maxima, *index).filter(|max| exceeds(min, max))
                && !(all_null || is_nan(min) || column.data_type == DataType::Variant)
            {
                let message = format!("the minimum of `{}`, {min}, is above its maximum, {max}", column.name);
                findings.add(
                    files::BAD_STATS,
                    spot.field(format!("add.stats.minValues.{}", column.key)),
                    message,
                );
            }
        }
        Some(stats)
    }

    pub fn mentions(&self, column: usize) -> bool {
        entry(&self.null_counts, column).is_some() || entry(&self.minima, column).is_some()
    }
}

pub fn is_nan(value: &Value) -> bool {
    value.as_floating().is_some_and(f64::is_nan)
}

/// Whether a value is above a maximum. A timestamp of whole milliseconds may have been floored to them.
pub fn exceeds(value: &Value, maximum: &Value) -> bool {
    match (value, maximum) {
        (Value::Timestamp(micros), Value::Timestamp(most))
        | (Value::TimestampNtz(micros), Value::TimestampNtz(most))
            if most % 1000 == 0 =>
        {
            micros.div_euclid(1000) > most.div_euclid(1000)
        }
        _ => value.compare(maximum) == Some(Ordering::Greater),
    }
}

/// Reads one entry. `None` means that it says nothing; the error, what was expected.
type ReadEntry<'a, T> = &'a dyn Fn(&str, &DataType) -> Result<Option<T>, String>;

struct Reader<'a> {
    columns: &'a Columns,
    spot: &'a Spot,
    findings: &'a mut Findings,
}

impl Reader<'_> {
    fn section<T>(&mut self, section: &str, members: Option<Members>, read: ReadEntry<T>) -> Vec<(usize, T)> {
        let mut entries = Vec::new();
        self.level(section, None, members.unwrap_or_default(), read, &mut entries);
        entries.sort_by_key(|(index, _)| *index);
        // Readers differ in which of two entries they take.
        for pair in entries.windows(2) {
            if pair[0].0 == pair[1].0 {
                let column = &self.columns.all[pair[0].0];
                let at = self.spot.field(format!("add.stats.{section}.{}", column.key));
                self.findings.add(files::BAD_STATS, at, format!("{section} has `{}` twice", column.name));
            }
        }
        entries
    }

    fn level<T>(
        &mut self,
        section: &str,
        parent: Option<&Column>,
        members: Members,
        read: ReadEntry<T>,
        entries: &mut Vec<(usize, T)>,
    ) {
        let (columns, spot) = (self.columns, self.spot);
        for (key, raw) in members.0 {
            let at = || {
                let parent = parent.map(|parent| format!("{}.", parent.key)).unwrap_or_default();
                spot.field(format!("add.stats.{section}.{parent}{key}"))
            };
            let Some(index) = parent.map_or(&columns.top, |parent| &parent.children).get(key.as_ref()) else {
                self.findings.add(files::UNKNOWN_STATS, at(), format!("no column is stored as `{key}`"));
                continue;
            };
            let (column, text) = (&columns.all[*index], raw.get());
            if matches!(column.data_type, DataType::Struct(_)) && text.starts_with('{') {
                self.level(
                    section,
                    Some(column),
                    serde_json::from_str(text).unwrap_or_default(),
                    read,
                    entries,
                );
            } else if text != "null" {
                match read(text, &column.data_type) {
                    Ok(entry) => entries.extend(entry.map(|entry| (*index, entry))),
                    Err(expected) => {
                        let message = format!("{section} of `{}` is {text}, not {expected}", column.name);
                        self.findings.add(files::BAD_STATS, at(), message);
                    }
                }
            }
        }
    }
}

/// The protocol gives bounds no JSON form, so a number may be quoted. It gives bytes and containers none at all.
fn bound(raw: &str, data_type: &DataType) -> Result<Option<Value>, String> {
    let quoted = if raw.starts_with('"') { serde_json::from_str::<Text>(raw).ok() } else { None };
    let text = quoted.as_ref().map_or(raw, |text| &text.0);
    match data_type {
        DataType::Binary | DataType::Void | DataType::Array { .. } | DataType::Map { .. } => Ok(None),
        DataType::Variant => Ok(quoted.map(|text| Value::String(text.0.into_owned()))),
        DataType::String if quoted.is_none() => Err("a string".to_owned()),
        DataType::Date | DataType::Timestamp | DataType::TimestampNtz if has_far_year(text) => {
            Ok(far_future_bound(text, data_type))
        }
        DataType::Timestamp | DataType::TimestampNtz => match time::parse_timestamp(text) {
            Some(clock) if *data_type == DataType::Timestamp => Ok(Some(Value::Timestamp(clock.instant()))),
            Some(clock) => Ok(Some(Value::TimestampNtz(clock.instant()))),
            None => Value::parse(text, data_type).map(Some),
        },
        _ => Value::parse(text, data_type).map(Some),
    }
}

/// A bound after the year 9999, read in an earlier cycle of the calendar and moved back. A year before 1
/// gives `None`, since writers differ on how to number those.
fn far_future_bound(text: &str, data_type: &DataType) -> Option<Value> {
    const CYCLE_YEARS: i64 = 400;
    const CYCLE_DAYS: i64 = 146_097;
    const DAY_MICROS: i64 = 86_400_000_000;
    let (year, rest) = text.split_once('-')?;
    let year: i32 = year.parse().ok().filter(|year| *year > 9999)?;
    let cycles = (i64::from(year) - 2000) / CYCLE_YEARS;
    let near = format!("\"{}-{rest}\"", i64::from(year) - cycles * CYCLE_YEARS);
    let days = cycles * CYCLE_DAYS;
    Some(match bound(&near, data_type).ok()?? {
        Value::Date(day) => Value::Date(day.checked_add(days.try_into().ok()?)?),
        Value::Timestamp(micros) => Value::Timestamp(micros.checked_add(days.checked_mul(DAY_MICROS)?)?),
        Value::TimestampNtz(micros) => {
            Value::TimestampNtz(micros.checked_add(days.checked_mul(DAY_MICROS)?)?)
        }
        _ => return None,
    })
}

/// Whether a date starts with a year outside 0001 to 9999, which is legal but which dat's parsers refuse.
pub fn has_far_year(text: &str) -> bool {
    let year = text.strip_prefix(['+', '-']).unwrap_or(text).split_once('-').map_or("", |(year, _)| year);
    year.len() >= 4
        && year.parse::<u32>().is_ok_and(|year| text.starts_with('-') || !(1..=9999).contains(&year))
}
