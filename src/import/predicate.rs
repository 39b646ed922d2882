//! Finds a short condition that picks out given rows. Each guess is evaluated before it is believed.

use std::cmp::Ordering;

use arrow::array::ArrayRef;
use foldhash::HashSet;

use super::history::Row;
use crate::expr::{Expr, identifier, literal};
use crate::protocol::{DataType, Schema, Value, arrays};

/// Rows that no one column tells apart are named one by one, up to this many.
const SPELT_OUT_ROWS: usize = 20;
const LARGEST_MODULUS: i64 = 10;
/// Up to this many values, a list is clearer than a range.
const LISTED_VALUES: usize = 2;

/// A column, or a field inside structs, whose values can be compared.
struct Leaf<'a> {
    sql: String,
    path: Vec<usize>,
    data_type: &'a DataType,
}

impl Leaf<'_> {
    fn all<'a>(schema: &'a Schema, sql: &str, path: &[usize]) -> Vec<Leaf<'a>> {
        let of_field = |(position, field): (usize, &'a crate::protocol::Field)| {
            let (sql, path) = (format!("{sql}{}", identifier(&field.name)), [path, &[position]].concat());
            match &field.data_type {
                DataType::Struct(inner) => Leaf::all(inner, &format!("{sql}."), &path),
                data_type if data_type.is_comparable() => vec![Leaf { sql, path, data_type }],
                _ => Vec::new(),
            }
        };
        schema.fields.iter().enumerate().flat_map(of_field).collect()
    }

    fn value<'r>(&self, row: &'r Row) -> &'r Value {
        self.path[1..].iter().fold(&row.values[self.path[0]], |value, position| match value {
            Value::Struct(members) => &members[*position],
            null => null,
        })
    }

    fn equals(&self, value: &Value) -> String {
        match value {
            Value::Null => format!("{} IS NULL", self.sql),
            _ => format!("{} = {}", self.sql, literal(value, self.data_type)),
        }
    }

    /// Conditions on this leaf that are true of all the rows.
    fn guesses(&self, rows: &[&Row]) -> Vec<String> {
        let (nulls, mut values): (Vec<&Value>, Vec<&Value>) =
            rows.iter().map(|row| self.value(row)).partition(|value| value.is_null());
        values.sort_by(|a, b| a.compare(b).unwrap_or(Ordering::Equal));
        values.dedup_by(|a, b| a.compare(b) == Some(Ordering::Equal));
        let (name, spell) = (&self.sql, |value: &Value| literal(value, self.data_type));
        let mut guesses = match values[..] {
            [] => return vec![self.equals(&Value::Null)],
            [only] => vec![self.equals(only)],
            _ => vec![format!(
                "{name} IN ({})",
                values.iter().map(|value| spell(value)).collect::<Vec<_>>().join(", ")
            )],
        };
        if values.len() > LISTED_VALUES {
            let (least, most) = (spell(values[0]), spell(values[values.len() - 1]));
            guesses.extend([
                format!("{name} <= {most}"),
                format!("{name} >= {least}"),
                format!("{name} BETWEEN {least} AND {most}"),
            ]);
            guesses.extend((2..=LARGEST_MODULUS).filter_map(|modulus| {
                let rest = |value: &Value| {
                    if let Value::Integer(number) = value { Some(number % modulus) } else { None }
                };
                let first = rest(values[0])?;
                values
                    .iter()
                    .all(|value| rest(value) == Some(first))
                    .then(|| format!("{name} % {modulus} = {first}"))
            }));
        }
        let or_null = if nulls.is_empty() { String::new() } else { format!(" OR {name} IS NULL") };
        guesses.into_iter().map(|guess| guess + &or_null).collect()
    }
}

/// The rows that a condition is to choose among.
pub struct Candidates<'a> {
    schema: &'a Schema,
    rows: &'a [&'a Row],
    columns: Vec<ArrayRef>,
}

impl<'a> Candidates<'a> {
    pub fn new(schema: &'a Schema, rows: &'a [&'a Row]) -> Option<Self> {
        let array = |(column, field): (usize, &crate::protocol::Field)| {
            arrays::from_values(
                &rows.iter().map(|row| &row.values[column]).collect::<Vec<_>>(),
                &field.data_type,
            )
            .ok()
        };
        Some(Self {
            schema,
            rows,
            columns: schema.fields.iter().enumerate().map(array).collect::<Option<_>>()?,
        })
    }

    /// A condition that is true of `wanted` and of as few candidates as can be, with those candidates.
    pub fn narrowest(&self, wanted: &[&Row]) -> Option<(String, Vec<&'a Row>)> {
        let leaves = Leaf::all(self.schema, "", &[]);
        let mut guesses = vec!["true".to_owned()];
        guesses.extend(leaves.iter().flat_map(|leaf| leaf.guesses(wanted)));
        if wanted.len() <= SPELT_OUT_ROWS {
            guesses.extend(
                (2..=leaves.len().min(SPELT_OUT_ROWS)).map(|width| spelt_out(&leaves[..width], wanted)),
            );
        }
        let chosen = |sql: String| {
            let matches =
                Expr::predicate(&sql, self.schema).ok()?.matches(&self.columns, self.rows.len()).ok()?;
            Some((sql, matches.values().set_indices().map(|row| self.rows[row]).collect::<Vec<_>>()))
        };
        // Of conditions that are about as long, one value and then an earlier column are likelier meant.
        guesses
            .into_iter()
            .filter_map(chosen)
            .min_by_key(|(sql, rows)| (rows.len(), sql != "true", sql.len() / 24, sql.contains(" IN (")))
    }

    /// A condition that is true of exactly `wanted`, which are among the candidates.
    pub fn exactly(&self, wanted: &[&Row]) -> Option<String> {
        self.narrowest(wanted).filter(|(_, rows)| rows.len() == wanted.len()).map(|(sql, _)| sql)
    }
}

fn spelt_out(leaves: &[Leaf], rows: &[&Row]) -> String {
    let mut seen = HashSet::default();
    let of_row =
        |row: &&Row| leaves.iter().map(|leaf| leaf.equals(leaf.value(row))).collect::<Vec<_>>().join(" AND ");
    rows.iter().map(of_row).filter(|sql| seen.insert(sql.clone())).collect::<Vec<_>>().join(" OR ")
}
