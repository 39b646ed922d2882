//! Finds a short condition that picks out given rows. Each guess is evaluated before it is believed.

use std::cmp::Ordering;
use std::sync::Arc;

use arrow::array::{ArrayRef, NullArray};
use itertools::Itertools;

use super::held_rows::KeyedRow;
use crate::expr::{Expr, identifier, literal};
use crate::protocol::{DataType, Schema, Value, arrays};

/// Rows that no one column tells apart are named one by one, up to this many, by up to this many fields.
const SPELT_OUT_ROWS: usize = 20;
const LARGEST_MODULUS: i64 = 10;
/// Up to this many values, a list is clearer than a range.
const LISTED_VALUES: usize = 2;
/// Conditions whose lengths differ by less than about this count as equally long.
const LENGTH_STEP: usize = 24;
const ALWAYS_TRUE: &str = "true";

/// Rows on which expressions are evaluated, such as those that a condition is to choose among.
pub struct Candidates<'a> {
    schema: &'a Schema,
    rows: &'a [&'a KeyedRow],
    /// The same rows, as expressions take them. A column is empty until one reads it.
    columns: Vec<ArrayRef>,
}

/// A condition, and the candidates of which it is true.
pub struct RowCondition<'a> {
    pub sql: String,
    pub rows: Vec<&'a KeyedRow>,
}

impl RowCondition<'_> {
    /// Whether it is the condition that stands in where no other was found to be narrower.
    pub fn is_always_true(&self) -> bool {
        self.sql == ALWAYS_TRUE
    }
}

/// The least is the best. Of conditions that are about as long, one without a list is likelier meant.
fn rank_of_text(sql: &str) -> (bool, usize, bool) {
    (sql != ALWAYS_TRUE, sql.len() / LENGTH_STEP, sql.contains(" IN ("))
}

impl<'a> Candidates<'a> {
    /// The rows must be in the columns of the schema.
    pub fn new(schema: &'a Schema, rows: &'a [&'a KeyedRow]) -> Self {
        let unread: ArrayRef = Arc::new(NullArray::new(0));
        Self { schema, rows, columns: vec![unread; schema.fields.len()] }
    }

    /// The columns to evaluate an expression on. `None` if its inputs do not fit the schema, as with a null in
    /// a `not null` field.
    pub fn columns_for(&mut self, expression: &Expr) -> Option<&[ArrayRef]> {
        for &column in expression.inputs() {
            if self.columns[column].is_empty() {
                let values: Vec<&Value> = self.rows.iter().map(|row| row.value(column)).collect();
                self.columns[column] =
                    arrays::from_values(&values, &self.schema.fields[column].data_type).ok()?;
            }
        }
        Some(&self.columns)
    }

    /// A condition that is true of `wanted` and of as few candidates as can be.
    pub fn narrowest(&mut self, wanted: &[&KeyedRow]) -> Option<RowCondition<'a>> {
        let guesses = self.guesses(wanted).into_iter();
        guesses.filter_map(|sql| self.evaluate(sql)).min_by_key(|condition| condition.rows.len())
    }

    /// A condition that is true of exactly `wanted`, which are among the candidates.
    pub fn exactly(&mut self, wanted: &[&KeyedRow]) -> Option<String> {
        let mut conditions = self.guesses(wanted).into_iter().filter_map(|sql| self.evaluate(sql));
        Some(conditions.find(|condition| condition.rows.len() == wanted.len())?.sql)
    }

    /// Conditions that are true of `wanted`, the best first. Of equals, that is the one on an earlier column.
    fn guesses(&self, wanted: &[&KeyedRow]) -> Vec<String> {
        let fields = comparable_fields(self.schema);
        let mut guesses = vec![ALWAYS_TRUE.to_owned()];
        for field in &fields {
            guesses.extend(field.guesses(wanted));
        }
        if wanted.len() <= SPELT_OUT_ROWS {
            for width in 2..=fields.len().min(SPELT_OUT_ROWS) {
                guesses.push(spelt_out(&fields[..width], wanted));
            }
        }
        guesses.sort_by_cached_key(|sql| rank_of_text(sql));
        guesses
    }

    /// `None` if the condition cannot be evaluated, as when it is too long.
    pub fn evaluate(&mut self, sql: String) -> Option<RowCondition<'a>> {
        let rows = self.rows;
        let condition = Expr::predicate(&sql, self.schema).ok()?;
        let matches = condition.matches(self.columns_for(&condition)?, rows.len()).ok()?;
        Some(RowCondition { sql, rows: matches.values().set_indices().map(|row| rows[row]).collect() })
    }
}

/// A column, or a field inside structs, whose values can be compared.
struct ComparableField<'a> {
    /// Its name in an expression.
    sql: String,
    /// The column's position, and then the field's in each struct on the way.
    path: Vec<usize>,
    data_type: &'a DataType,
}

fn comparable_fields(schema: &Schema) -> Vec<ComparableField<'_>> {
    let limits = schema.length_limits();
    let mut fields = Vec::new();
    for part in schema.parts() {
        // What is inside an array or a map has no position, and no name in an expression.
        let Some(path) = part.positions() else { continue };
        let is_struct = matches!(part.data_type, DataType::Struct(_));
        // A spec cannot compare a char.
        let is_char = limits.get(&path).is_some_and(|limit| limit.is_char());
        if !is_struct && !is_char && part.data_type.is_comparable() {
            let sql = part.names().into_iter().map(identifier).join(".");
            fields.push(ComparableField { sql, path, data_type: part.data_type });
        }
    }
    fields
}

impl ComparableField<'_> {
    /// The field of a null struct is null.
    fn value_in<'r>(&self, row: &'r KeyedRow) -> &'r Value {
        let mut value = row.value(self.path[0]);
        for position in &self.path[1..] {
            if let Value::Struct(members) = value {
                value = &members[*position];
            }
        }
        value
    }

    fn equals(&self, value: &Value) -> String {
        if value.is_null() {
            format!("{} IS NULL", self.sql)
        } else {
            format!("{} = {}", self.sql, literal(value, self.data_type))
        }
    }

    /// Conditions on this field that are true of all the rows.
    fn guesses(&self, rows: &[&KeyedRow]) -> Vec<String> {
        let mut values: Vec<&Value> = rows.iter().map(|row| self.value_in(row)).collect();
        let has_null = values.iter().any(|value| value.is_null());
        values.retain(|value| !value.is_null());
        values.sort_by(|a, b| a.compare(b).unwrap_or(Ordering::Equal));
        values.dedup_by(|a, b| a.compare(b) == Some(Ordering::Equal));

        let mut guesses = match values.as_slice() {
            [] => return vec![self.equals(&Value::Null)],
            [only] => vec![self.equals(only)],
            _ => {
                let listed = values.iter().map(|value| literal(value, self.data_type)).join(", ");
                vec![format!("{} IN ({listed})", self.sql)]
            }
        };
        if values.len() > LISTED_VALUES {
            guesses.extend(self.ranges_and_remainders(&values));
        }
        if has_null {
            for guess in &mut guesses {
                *guess += &format!(" OR {} IS NULL", self.sql);
            }
        }
        guesses
    }

    /// Conditions that cover these sorted values without listing them.
    fn ranges_and_remainders(&self, values: &[&Value]) -> Vec<String> {
        let name = &self.sql;
        let least = literal(values[0], self.data_type);
        let most = literal(values[values.len() - 1], self.data_type);
        let mut guesses = vec![
            format!("{name} <= {most}"),
            format!("{name} >= {least}"),
            format!("{name} BETWEEN {least} AND {most}"),
        ];
        for modulus in 2..=LARGEST_MODULUS {
            if let Ok(Some(shared)) = values.iter().map(|value| remainder(value, modulus)).all_equal_value() {
                guesses.push(format!("{name} % {modulus} = {shared}"));
            }
        }
        guesses
    }
}

fn remainder(value: &Value, modulus: i64) -> Option<i64> {
    match value {
        Value::Integer(number) => Some(number % modulus),
        _ => None,
    }
}

/// A condition that names each row by its values in all of these fields.
fn spelt_out(fields: &[ComparableField], rows: &[&KeyedRow]) -> String {
    let mut alternatives = Vec::new();
    for row in rows {
        alternatives.push(fields.iter().map(|field| field.equals(field.value_in(row))).join(" AND "));
    }
    alternatives.iter().unique().join(" OR ")
}
