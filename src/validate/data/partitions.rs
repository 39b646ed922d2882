//! Checks that a data file holds its partition columns, as `materializePartitionColumns` demands.

use arrow::array::{ArrayRef, RecordBatch};

use super::{ClaimRole, FileClaim};
use crate::diagnostic::codes::features::PARTITION_NOT_IN_FILE;
use crate::diagnostic::{Diagnostic, Location};
use crate::protocol::actions::PartitionValues;
use crate::protocol::arrays::{repeat, value_at};
use crate::protocol::{DataType, Field, Schema, Value, features};
use crate::reader::calendar::depends_on_zone;
use crate::reader::columns::{conform, locate};
use crate::reader::parquet::ParquetFile;
use crate::reader::{ReadError, SnapshotDefinition};
use crate::validate::diagnostics::{DiagnosticSink, at_field};

/// Holds the partition columns in one file to the values that the log gives.
pub struct StoredPartitions<'a> {
    file: &'a str,
    /// A table without partitions, whose only columns are those that are to be compared.
    as_data: SnapshotDefinition,
    /// The log's value for each of those columns.
    logged: Vec<Value>,
}

impl<'a> StoredPartitions<'a> {
    /// Reports the partition columns that the file lacks. Gives `None` if there are no values to compare.
    pub fn check(file: &'a ParquetFile, claim: &FileClaim, diagnostics: &mut DiagnosticSink) -> Option<Self> {
        let table = claim.shape.relaxed();
        // Files from before the feature was added stay as they are.
        if claim.role != ClaimRole::Written || !table.supports(&features::MATERIALIZE_PARTITIONS) {
            return None;
        }
        let positions = locate(file.fields(), &table.schema, table.mapping);
        let is_zone_unknown = file.calendar.is_some_and(|hybrid| !hybrid.is_in_utc());
        let mut fields = Vec::new();
        let mut logged = Vec::new();
        for &index in &table.partition_columns {
            let field = &table.schema.fields[index];
            // Parquet files never hold a void column.
            if positions[index].is_none() && field.data_type != DataType::Void {
                let at = at_field(&file.object.name, &field.name);
                diagnostics.add(PARTITION_NOT_IN_FILE, at, "the partition column is not in the file, although `materializePartitionColumns` demands it");
            } else if let Some(value) = certain_value(table, field, &claim.add.partition_values)
                && !(is_zone_unknown && depends_on_zone(&value))
            {
                fields.push(field.clone());
                logged.push(value);
            }
        }
        if fields.is_empty() {
            return None;
        }
        let mut as_data = table.as_ref().clone();
        as_data.schema = Schema::new(fields);
        as_data.partition_columns.clear();
        Some(Self { file: &file.object.name, as_data, logged })
    }

    /// Finds the first value in a batch of the file that is not the log's.
    pub fn first_difference(
        &self,
        stored: &RecordBatch,
        first_row: u64,
    ) -> Result<Option<Diagnostic>, ReadError> {
        let batch =
            match conform(stored, &self.as_data, &PartitionValues::default(), &Location::file(self.file)) {
                Ok(batch) => batch,
                Err(ReadError::Table(fault)) => {
                    return Ok(Some(Diagnostic::new(PARTITION_NOT_IN_FILE, fault.message, fault.location)));
                }
                Err(error) => return Err(error),
            };
        for (index, field) in self.as_data.schema.fields.iter().enumerate() {
            let logged = &self.logged[index];
            if let Some((row, value)) = first_other_value(batch.column(index), &field.data_type, logged) {
                let message = format!("the file holds {value}, but the log's partition value is {logged}");
                let at = Location { row: Some(first_row + row as u64), ..at_field(self.file, &field.name) };
                return Ok(Some(Diagnostic::new(PARTITION_NOT_IN_FILE, message, at)));
            }
        }
        Ok(None)
    }
}

/// The log's value for a partition column, unless its text could stand for several.
fn certain_value(table: &SnapshotDefinition, field: &Field, values: &PartitionValues) -> Option<Value> {
    let text = table.partition_text(field, values).flatten().unwrap_or_default();
    // The writer's time zone is recorded nowhere, and bytes that are not UTF-8 have no text of their own.
    let is_local_time = field.data_type == DataType::Timestamp && !text.is_empty() && !text.ends_with('Z');
    let has_lost_bytes = field.data_type == DataType::Binary && text.contains(char::REPLACEMENT_CHARACTER);
    if is_local_time || has_lost_bytes || !field.data_type.is_comparable() {
        return None;
    }
    table.partition_value(field, values).ok()
}

fn first_other_value(column: &ArrayRef, data_type: &DataType, logged: &Value) -> Option<(usize, Value)> {
    // Comparing whole arrays is quick, but unequal arrays can still hold equal values.
    if repeat(logged, data_type, column.len()).is_ok_and(|expected| &expected == column) {
        return None;
    }
    for row in 0..column.len() {
        let value = value_at(column, row, data_type);
        if !is_logged_as(&value, logged) {
            return Some((row, value));
        }
    }
    None
}

fn is_logged_as(stored: &Value, logged: &Value) -> bool {
    match (stored, logged) {
        (Value::Null, Value::Null) => true,
        // The log cannot tell an empty value from null.
        (Value::String(text), Value::Null) => text.is_empty(),
        (Value::Binary(bytes), Value::Null) => bytes.is_empty(),
        _ => stored.compare(logged).is_some_and(|order| order.is_eq()),
    }
}
