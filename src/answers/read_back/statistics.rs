//! What a reader that trusts a file's statistics concludes from them. One that it cannot parse, it ignores.

use std::cmp::Ordering;

use arrow::array::RecordBatch;

use super::ReadBackError;
use crate::protocol::actions::Add;
use crate::protocol::{DataType, Value, arrays};
use crate::reader::SnapshotDefinition;
use crate::reader::lines::Members;

/// What an `add` says of its file's row count, and of the columns that a check filters on.
pub(super) struct FileStatistics<'a> {
    path: &'a str,
    row_count: Option<u64>,
    columns: Vec<ColumnStatistics<'a>>,
}

struct ColumnStatistics<'a> {
    /// Positions in the schema and in each struct.
    positions: Vec<usize>,
    /// The type of the top-level column that holds it.
    outer_type: &'a DataType,
    min: Option<Value>,
    max: Option<Value>,
    null_count: Option<u64>,
}

impl<'a> FileStatistics<'a> {
    /// The row count, and the statistics of the columns and struct fields at `paths`.
    pub fn of(add: &'a Add, definition: &'a SnapshotDefinition, paths: Vec<Vec<String>>) -> Self {
        let json = add.stats.as_deref().unwrap_or_default();
        Self {
            path: &add.path,
            row_count: member(json, "numRecords").and_then(|count| count.parse().ok()),
            columns: paths.iter().filter_map(|path| ColumnStatistics::of(json, definition, path)).collect(),
        }
    }

    /// Readers count a table's rows from the log alone.
    pub fn check_row_count(&self, rows_in_file: u64) -> Result<(), ReadBackError> {
        match self.row_count {
            Some(count) if count != rows_in_file => Err(ReadBackError::Differs(format!(
                "`{}` has {rows_in_file} rows, and a reader that counts by `numRecords` finds {count}",
                self.path
            ))),
            _ => Ok(()),
        }
    }

    /// Whether the statistics leave room for one of these rows. No correct reader then skips the file.
    pub fn admit_any(&self, rows: &RecordBatch) -> bool {
        (0..rows.num_rows()).any(|row| {
            self.columns.iter().all(|column| column.admit(&column.value_at(rows, row), self.row_count))
        })
    }
}

impl<'a> ColumnStatistics<'a> {
    /// `None` for a partition column, whose statistics readers do not use.
    fn of(json: &str, definition: &'a SnapshotDefinition, path: &[String]) -> Option<Self> {
        let mut positions = Vec::new();
        let mut within = &definition.schema;
        for name in path {
            let position = within.index_of(name)?;
            positions.push(position);
            if let DataType::Struct(inner) = &within.fields[position].data_type {
                within = inner;
            }
        }
        if definition.partition_columns.contains(positions.first()?) {
            return None;
        }
        let fields = definition.schema.fields_along(&positions);
        let stored_path: Vec<&str> = fields.iter().map(|field| definition.stored_name(field)).collect();
        let data_type = &fields.last()?.data_type;
        Some(Self {
            positions,
            outer_type: &fields[0].data_type,
            min: entry(json, "minValues", &stored_path).and_then(|raw| bound(raw, data_type)),
            max: entry(json, "maxValues", &stored_path).and_then(|raw| bound(raw, data_type)),
            null_count: entry(json, "nullCount", &stored_path).and_then(|count| count.parse().ok()),
        })
    }

    fn value_at(&self, rows: &RecordBatch, row: usize) -> Value {
        let mut value = arrays::value_at(rows.column(self.positions[0]), row, self.outer_type);
        for position in &self.positions[1..] {
            let Value::Struct(mut members) = value else { return Value::Null };
            value = members.swap_remove(*position);
        }
        value
    }

    fn admit(&self, value: &Value, row_count: Option<u64>) -> bool {
        if value.is_null() {
            return self.null_count != Some(0);
        }
        let says_all_null = self.null_count.is_some() && self.null_count == row_count;
        let is_below = self.min.as_ref().is_some_and(|min| excludes(min, value, Ordering::Less));
        let is_above = self.max.as_ref().is_some_and(|max| excludes(max, value, Ordering::Greater));
        !(says_all_null || is_below || is_above)
    }
}

/// Whether a value lies beyond a bound on that `side`, by more than readers must allow for.
fn excludes(bound: &Value, value: &Value, side: Ordering) -> bool {
    let is_allowed_for = match (value, bound) {
        // The protocol lets writers cut strings to a prefix, and times to milliseconds.
        (Value::String(text), Value::String(prefix)) => text.starts_with(prefix),
        (Value::Timestamp(a), Value::Timestamp(b)) | (Value::TimestampNtz(a), Value::TimestampNtz(b)) => {
            side == Ordering::Greater && a.div_euclid(1000) == b.div_euclid(1000)
        }
        // The column may have been a float when the bound was written.
        (Value::Double(number), Value::Double(bound)) if f64::from(*bound as f32) == *number => true,
        _ => is_nan(value) || is_nan(bound),
    };
    !is_allowed_for && value.compare(bound) == Some(side)
}

fn is_nan(value: &Value) -> bool {
    value.as_floating().is_some_and(f64::is_nan)
}

/// A member of a JSON object, unparsed, so that no number is rounded.
fn member<'j>(json: &'j str, name: &str) -> Option<&'j str> {
    let members: Members = serde_json::from_str(json).ok()?;
    members.0.into_iter().find(|(key, _)| key == name).map(|(_, value)| value.get())
}

fn entry<'j>(json: &'j str, section: &str, stored_path: &[&str]) -> Option<&'j str> {
    let mut json = member(json, section)?;
    for name in stored_path {
        json = member(json, name)?;
    }
    Some(json)
}

/// The protocol gives bytes and containers no bounds.
fn bound(raw: &str, data_type: &DataType) -> Option<Value> {
    if raw == "null" || !data_type.is_comparable() || *data_type == DataType::Binary {
        return None;
    }
    let text = serde_json::from_str::<String>(raw).unwrap_or_else(|_| raw.to_owned());
    // Spark ends a bound of `timestamp_ntz` with a zone too.
    let text = if *data_type == DataType::TimestampNtz { text.trim_end_matches('Z') } else { &text };
    Value::parse(text, data_type).ok()
}
