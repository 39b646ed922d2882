//! Draws conditions on a table's rows, with literals on the bounds of its files.

use std::cmp::Ordering;

use super::SpecGenerator;
use super::schema::{comparable_fields, parts_by_depth};
use crate::expr::{identifier, literal};
use crate::fuzz::document::values_of;
use crate::model::query::{self, ModelAnswer};
use crate::protocol::parts::SchemaPart;
use crate::protocol::{DataType, Schema, Value};

/// How SQL refers to a column, or to a field inside structs.
pub(super) fn sql_name(part: &SchemaPart) -> String {
    part.names().into_iter().map(identifier).collect::<Vec<_>>().join(".")
}

/// Follows a path of positions into a row. Everything inside a null struct is null.
fn value_at(row: Vec<Value>, positions: &[usize]) -> Value {
    let mut value = Value::Struct(row);
    for position in positions {
        let Value::Struct(mut members) = value else { return Value::Null };
        value = members.swap_remove(*position);
    }
    value
}

impl SpecGenerator<'_> {
    /// Draws a condition on the columns of a version.
    pub(super) fn condition(&mut self, version: u64) -> String {
        match self.dice.within(0..=11) {
            0 => format!("{} AND {}", self.comparison(version), self.comparison(version)),
            1 => format!("{} OR {}", self.comparison(version), self.comparison(version)),
            2 => format!("NOT ({})", self.comparison(version)),
            _ => self.comparison(version),
        }
    }

    fn comparison(&mut self, version: u64) -> String {
        let definition = self.changes[version as usize].definition.clone();
        let fields = comparable_fields(&definition.schema);
        let field = match self.dice.choose(&fields) {
            Some(field) if self.dice.chance(85) => field,
            _ => return self.null_test(&definition.schema),
        };
        let name = sql_name(field);
        let form = self.dice.within(0..=13);
        let operator = self.dice.pick(&["=", "=", "=", "<", "<=", ">", ">=", "<>"]);
        match form {
            0 => format!(
                "{name} IN ({}, {})",
                self.sample_sql(version, field),
                self.sample_sql(version, field)
            ),
            1 => format!(
                "{name} BETWEEN {} AND {}",
                self.sample_sql(version, field),
                self.sample_sql(version, field)
            ),
            2 => format!("{name} <=> {}", self.sample_sql(version, field)),
            3 if *field.data_type == DataType::String => {
                format!("{name} LIKE '{}%'", self.dice.pick(&["a", "p"]))
            }
            _ => format!("{name} {operator} {}", self.sample_sql(version, field)),
        }
    }

    fn null_test(&mut self, schema: &Schema) -> String {
        let mut fields = parts_by_depth(schema);
        fields.retain(|part| part.positions().is_some());
        let name = sql_name(&self.dice.pick(&fields));
        format!("{name} IS {}NULL", self.dice.pick(&["", "NOT "]))
    }

    /// Draws a value that is not null. Mostly it is the least or the greatest in one of the version's files.
    pub(super) fn sample(&mut self, version: u64, field: &SchemaPart) -> Value {
        let ModelAnswer { schema, parts } = query::table(&self.changes[..=version as usize], false);
        let batches = match self.dice.choose(&parts) {
            Some(file) => {
                ModelAnswer::of_rows(schema.clone(), file.rows.clone()).to_batches().unwrap_or_default()
            }
            None => Vec::new(),
        };
        let positions = field.positions().unwrap_or_default();
        let mut values: Vec<Value> =
            values_of(&batches, &schema).into_iter().map(|row| value_at(row, &positions)).collect();
        values.retain(|value| !value.is_null());
        values.sort_by(|a, b| a.compare(b).unwrap_or(Ordering::Equal));
        let found = match self.dice.within(0..=9) {
            0..=2 => values.first(),
            3..=5 => values.last(),
            6..=8 => self.dice.choose(&values),
            _ => None,
        };
        found.cloned().unwrap_or_else(|| self.value(field.data_type))
    }

    /// Gives a [`Self::sample`] as an SQL literal.
    pub(super) fn sample_sql(&mut self, version: u64, field: &SchemaPart) -> String {
        literal(&self.sample(version, field), field.data_type)
    }

    /// Draws a condition that nearly every row meets, for a constraint or an invariant.
    pub(super) fn rule(&mut self, schema: &Schema) -> Option<String> {
        let fields = comparable_fields(schema);
        let field = self.dice.choose(&fields)?;
        let name = sql_name(field);
        let test = if *field.data_type == DataType::String {
            "<> 'forbidden'"
        } else if *field.data_type == DataType::Date {
            "<> DATE '2001-01-01'"
        } else if field.data_type.is_integer() {
            "<> 42"
        } else {
            &format!("= {name}")
        };
        Some(format!("{name} IS NULL OR {name} {test}"))
    }
}
