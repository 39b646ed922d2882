//! Rows for a commit, in each form that a spec can give them.

use super::Generator;
use crate::expr::literal;
use crate::fuzz::document::{list, map, text, word};
use crate::protocol::{DataType, Field, Schema, Value, keys};
use crate::spec::Node;
use crate::spec::values::row_to_node;

/// More rows than an array container of a deletion vector holds.
const MANY_ROWS: i64 = 9000;

/// Whether the table gives the column its value, whatever a row says.
pub fn fills_itself(field: &Field) -> bool {
    field.metadata.contains_key(keys::GENERATION_EXPRESSION)
        || field.metadata.get(keys::IDENTITY_ALLOW_EXPLICIT) == Some(&false.into())
}

fn may_be_left_out(field: &Field) -> bool {
    field.nullable || field.metadata.contains_key(keys::DEFAULT)
}

impl Generator<'_> {
    /// `rows`, `files` or `generate`, with its value.
    pub(super) fn row_source(&mut self, schema: &Schema) -> (&'static str, Node) {
        match self.dice.within(0..=9) {
            0 => ("generate", self.generated_rows(schema)),
            1 | 2 => ("files", list((0..self.dice.within(2..=3)).map(|_| self.rows(schema)))),
            _ => ("rows", self.rows(schema)),
        }
    }

    fn rows(&mut self, schema: &Schema) -> Node {
        let count = self.dice.weighted(&[(1, 0), (6, 1), (8, 2), (8, 3), (4, 4), (2, 7)]);
        list((0..count).map(|_| row_to_node(&self.row(schema), schema)))
    }

    pub(super) fn row(&mut self, schema: &Schema) -> Vec<Option<Value>> {
        let is_sparse = self.dice.chance(15);
        let cell = |field: &Field| {
            let is_optional =
                may_be_left_out(field) && is_sparse || field.metadata.contains_key(keys::IDENTITY_START);
            let left_out = fills_itself(field) || is_optional && self.dice.chance(60);
            (!left_out).then(|| self.value_of(field))
        };
        schema.fields.iter().map(cell).collect()
    }

    fn generated_rows(&mut self, schema: &Schema) -> Node {
        let is_large = self.dice.chance(3);
        let count = if is_large { MANY_ROWS } else { self.dice.within(1..=40) };
        let is_partitioned =
            self.document.get("partition_by").is_some() || !self.definition().partition_by.is_empty();
        let number =
            if is_partitioned { "i % 3" } else { self.dice.pick(&["i % 100", "i % 2", "i DIV 100"]) };
        let given = schema.fields.iter().filter(|field| !fills_itself(field));
        let column = |field: &Field| {
            let sql = match &field.data_type {
                DataType::Boolean => "i % 2 = 0".to_owned(),
                DataType::String => format!("'s' || ({number})"),
                DataType::Date => format!("date_add(DATE '2024-01-01', {number})"),
                DataType::Timestamp => format!("timestamp_millis({number})"),
                numeric if numeric.is_integer() || numeric.is_floating() => number.to_owned(),
                other => literal(&self.value_of(field), other),
            };
            (field.name.clone(), text(sql))
        };
        let columns = map(given.map(column));
        let mut generate = vec![("count", word(count))];
        generate.extend(self.dice.chance(30).then(|| ("start", word(self.dice.within(1..=50)))));
        generate.extend(
            self.dice.chance(50).then(|| ("rows_per_file", word(count / self.dice.within(2..=4) + 1))),
        );
        map(generate.into_iter().chain([("columns", columns)]))
    }
}
