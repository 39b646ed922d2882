//! Conditions on a table's rows, with literals on the bounds of its files.

use std::cmp::Ordering;

use super::Generator;
use super::schema::{Part, leaves, parts};
use crate::expr::{identifier, literal};
use crate::fuzz::document::values_of;
use crate::model::query::{self, Answer};
use crate::protocol::{DataType, Schema, Value};

pub fn reference(part: &Part) -> String {
    part.path.iter().map(|step| identifier(step)).collect::<Vec<_>>().join(".")
}

impl Generator<'_> {
    /// A condition on the columns of a version.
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
        let Some(leaf) =
            self.dice.choose(&leaves(&definition.schema)).cloned().filter(|_| self.dice.chance(85))
        else {
            let named: Vec<_> =
                parts(&definition.schema).into_iter().filter(|part| part.positions.is_some()).collect();
            return format!(
                "{} IS {}NULL",
                reference(&self.dice.pick(&named)),
                self.dice.pick(&["", "NOT "])
            );
        };
        let (name, form) = (reference(&leaf), self.dice.within(0..=13));
        let operator = self.dice.pick(&["=", "=", "=", "<", "<=", ">", ">=", "<>"]);
        let mut bound = || literal(&self.sample(version, &leaf), &leaf.data_type);
        match form {
            0 => format!("{name} IN ({}, {})", bound(), bound()),
            1 => format!("{name} BETWEEN {} AND {}", bound(), bound()),
            2 => format!("{name} <=> {}", bound()),
            3 if leaf.data_type == DataType::String => {
                format!("{name} LIKE '{}%'", self.dice.pick(&["a", "p"]))
            }
            _ => format!("{name} {operator} {}", bound()),
        }
    }

    /// A value that is not null: mostly the least or greatest of one of a version's files.
    pub(super) fn sample(&mut self, version: u64, leaf: &Part) -> Value {
        let Answer { schema, parts } = query::table(&self.changes[..=version as usize], false);
        let file = self.dice.choose(&parts).map(|part| Answer::of_rows(schema.clone(), part.rows.clone()));
        let rows = values_of(&file.and_then(|file| file.to_batches().ok()).unwrap_or_default(), &schema);
        let inner = |value, position: &usize| match value {
            Value::Struct(mut members) => members.swap_remove(*position),
            _ => Value::Null,
        };
        let mut values: Vec<Value> = (rows.into_iter())
            .map(|row| leaf.positions.iter().flatten().fold(Value::Struct(row), inner))
            .filter(|value| !value.is_null())
            .collect();
        values.sort_by(|a, b| a.compare(b).unwrap_or(Ordering::Equal));
        let found = match self.dice.within(0..=9) {
            0..=2 => values.first(),
            3..=5 => values.last(),
            6..=8 => self.dice.choose(&values),
            _ => None,
        };
        found.cloned().unwrap_or_else(|| self.value(&leaf.data_type))
    }

    /// A condition that nearly every row meets, for a constraint or an invariant.
    pub(super) fn rule(&mut self, schema: &Schema) -> Option<String> {
        let leaf = self.dice.choose(&leaves(schema))?.clone();
        let name = reference(&leaf);
        let excluded = match leaf.data_type {
            DataType::String => "'forbidden'",
            DataType::Date => "DATE '2001-01-01'",
            ref number if number.is_integer() => "42",
            _ => return Some(format!("{name} IS NULL OR {name} = {name}")),
        };
        Some(format!("{name} IS NULL OR {name} <> {excluded}"))
    }
}
