//! The partitions that a rewrite is confined to.

use std::collections::BTreeSet;
use std::sync::Arc;

use itertools::Itertools;

use super::quote::{python_string, spark_name, spark_string};
use crate::protocol::actions::Add;
use crate::protocol::{DataType, Field, Value};
use crate::reader::{Snapshot, SnapshotDefinition};

/// Some whole partitions: those that have one of the listed values in each listed column. It may be more than
/// was asked for, because both engines must be able to say it. Without columns, it is the whole table.
pub struct RewriteScope<'a> {
    latest: &'a Snapshot,
    columns: Vec<(&'a Field, BTreeSet<String>)>,
}

impl<'a> RewriteScope<'a> {
    /// The partitions around some live files.
    pub fn around(files: &[&Arc<Add>], latest: &'a Snapshot) -> Self {
        let mut columns = Vec::new();
        for field in latest.definition.partition_fields() {
            if let Some(values) = files.iter().map(|add| value_of(add, field, &latest.definition)).collect() {
                columns.push((field, values));
            }
        }
        Self { latest, columns }
    }

    /// The live files in it.
    pub fn files(&self) -> Vec<&'a Arc<Add>> {
        self.latest.files.iter().filter(|add| self.holds(add)).collect()
    }

    fn holds(&self, add: &Add) -> bool {
        self.columns.iter().all(|(field, values)| {
            value_of(add, field, &self.latest.definition).is_some_and(|value| values.contains(&value))
        })
    }

    /// The condition in Spark SQL, unless it is the whole table.
    pub fn spark_condition(&self) -> Option<String> {
        let mut conditions = Vec::new();
        for (field, values) in &self.columns {
            let literals = values.iter().map(|value| spark_literal(value, &field.data_type)).join(", ");
            conditions.push(format!("{} IN ({literals})", spark_name(&field.name)));
        }
        (!conditions.is_empty()).then(|| conditions.join(" AND "))
    }

    /// The `partition_filters` of `deltalake`, unless it is the whole table.
    pub fn deltalake_filters(&self) -> Option<String> {
        let mut filters = Vec::new();
        for (field, values) in &self.columns {
            let literals = values.iter().map(|value| python_string(value)).join(", ");
            filters.push(format!("({}, \"in\", [{literals}])", python_string(&field.name)));
        }
        (!filters.is_empty()).then(|| format!("[{}]", filters.join(", ")))
    }
}

/// A file's value in its one spelling. `None` for null, and for a type whose literals depend on the engine or on
/// its session.
fn value_of(add: &Add, field: &Field, definition: &SnapshotDefinition) -> Option<String> {
    let value = definition.partition_value(field, &add.partition_values).ok()?;
    if value.is_null() || field.has_char() {
        return None;
    }
    match value {
        Value::Integer(number) => Some(number.to_string()),
        _ if matches!(field.data_type, DataType::String | DataType::Date) => {
            Some(definition.partition_text(field, &add.partition_values)??.to_owned())
        }
        _ => None,
    }
}

fn spark_literal(value: &str, data_type: &DataType) -> String {
    match data_type {
        DataType::String => spark_string(value),
        DataType::Date => format!("DATE {}", spark_string(value)),
        _ => value.to_owned(),
    }
}
