//! Draws the operation of a commit.

use super::conditions::sql_name;
use super::rows::fills_itself;
use super::schema::comparable_fields;
use super::{Proposal, SpecGenerator};
use crate::expr::{identifier, literal};
use crate::fuzz::document::{list, map, text, word};
use crate::protocol::parts::SchemaPart;
use crate::protocol::{DataType, Field, Schema, Value, features, keys};
use crate::spec::Node;
use crate::spec::values::row_to_node;

impl<'a> SpecGenerator<'a> {
    /// Draws an operation of any kind.
    pub(super) fn operation(&mut self) -> Option<Node> {
        let needs_alters = self.wants(&features::COLUMN_MAPPING) || self.wants(&features::TYPE_WIDENING);
        let proposals: [(u32, Proposal<'a>); 12] = [
            (18, |this| Some(this.append())),
            (18, |this| Some(map([("delete", this.condition_on_latest())]))),
            (12, Self::update),
            (9, Self::merge),
            (3, |this| Some(this.operation_of_rows("overwrite"))),
            (3, Self::overwrite_where),
            (2, Self::overwrite_schema),
            (if needs_alters { 32 } else { 16 }, Self::alter),
            (6, Self::optimize),
            (5, Self::restore),
            (2, |_| Some(word("analyze"))),
            (2, |_| Some(word("empty"))),
        ];
        let proposal = self.dice.weighted(&proposals);
        proposal(self)
    }

    /// Draws an operation that writes rows.
    pub(super) fn writing_operation(&mut self) -> Option<Node> {
        match self.dice.within(0..=3) {
            0 => self.merge(),
            1 => self.update(),
            _ => Some(self.append()),
        }
    }

    /// Draws an `append`, which every table allows.
    pub(super) fn append(&mut self) -> Node {
        self.operation_of_rows("append")
    }

    /// Draws an operation that takes nothing but rows. A bare list is short for `{rows: ...}`.
    fn operation_of_rows(&mut self, name: &str) -> Node {
        let (key, rows) = self.row_source(&self.definition().schema);
        map([(name, if key == "rows" { rows } else { map([(key, rows)]) })])
    }

    fn condition_on_latest(&mut self) -> Node {
        text(self.condition(self.latest().version))
    }

    /// Draws a column that can be compared and that rows may give, with its position.
    fn key_column<'s>(&mut self, schema: &'s Schema) -> Option<(usize, SchemaPart<'s>)> {
        let mut columns = comparable_fields(schema);
        columns.retain(|part| part.names().len() == 1);
        let column = self.dice.choose(&columns)?.clone();
        if fills_itself(column.field) {
            return None;
        }
        Some((schema.index_of(&column.field.name)?, column))
    }

    /// Draws a row for each of these values of one column.
    fn rows_with(&mut self, position: usize, values: Vec<Value>) -> Node {
        let schema = &self.definition().schema;
        let mut rows = Vec::new();
        for value in values {
            let mut row = self.row(schema);
            row[position] = Some(value);
            rows.push(row_to_node(&row, schema));
        }
        list(rows)
    }

    fn overwrite_where(&mut self) -> Option<Node> {
        let schema = &self.definition().schema;
        let (position, column) = self.key_column(schema)?;
        let value = self.sample(self.latest().version, &column);
        let condition = format!("{} = {}", sql_name(&column), literal(&value, column.data_type));
        let count = self.dice.within(0..=2) as usize;
        let rows = self.rows_with(position, vec![value; count]);
        Some(map([("overwrite", map([("where", text(condition)), ("rows", rows)]))]))
    }

    fn overwrite_schema(&mut self) -> Option<Node> {
        let (mut schema, columns) = self.columns(self.is_mapped());
        let partition_by = self.partitioning(&schema);
        // The schema has none of its columns' rules, so mark the computed columns for the rows to leave them out.
        for field in &mut schema.fields {
            if let Some(column) = columns.get(&field.name)
                && (column.get("generated").is_some() || column.get("identity").is_some())
            {
                field.metadata.insert(keys::IDENTITY_ALLOW_EXPLICIT.to_owned(), false.into());
            }
        }
        let count = self.dice.within(1..=3);
        let rows = self.list_of_rows(&schema, count);
        Some(map([("overwrite", map([("schema", columns), ("partition_by", partition_by), ("rows", rows)]))]))
    }

    fn update(&mut self) -> Option<Node> {
        let schema = &self.definition().schema;
        let mut settable: Vec<&Field> = schema.fields.iter().collect();
        settable.retain(|field| !fills_itself(field) && !field.metadata.contains_key(keys::IDENTITY_START));
        let fields = self.dice.several(settable, 1..=2);
        if fields.is_empty() {
            return None;
        }
        let assignments =
            map(fields.into_iter().map(|field| (&field.name, text(self.new_value_sql(field, schema)))));
        let mut update = vec![("set", assignments)];
        if self.dice.chance(85) {
            update.push(("where", self.condition_on_latest()));
        }
        Some(map([("update", map(update))]))
    }

    /// Draws what an update sets a column to: a literal, another column, or a function of the old value.
    fn new_value_sql(&mut self, field: &Field, schema: &Schema) -> String {
        if self.dice.chance(40) {
            let name = identifier(&field.name);
            let twin = schema
                .fields
                .iter()
                .find(|other| other.name != field.name && other.data_type == field.data_type);
            if let Some(twin) = twin {
                return identifier(&twin.name);
            } else if field.data_type.is_integer() {
                return format!("{name} + 1");
            } else if field.data_type == DataType::String {
                return format!("upper({name})");
            } else if field.data_type == DataType::Boolean {
                return format!("NOT {name}");
            }
        }
        literal(&self.value_of(field), &field.data_type)
    }

    fn merge(&mut self) -> Option<Node> {
        let schema = &self.definition().schema;
        let (position, column) = self.key_column(schema)?;
        let mut key_values = vec![self.sample(self.latest().version, &column)];
        for _ in 0..self.dice.within(0..=2) {
            let value = self.value_of(column.field);
            if !key_values.contains(&value) {
                key_values.push(value);
            }
        }
        let mut key = vec![text(&column.field.name)];
        if let Some((other_position, other)) = self.key_column(schema)
            && other_position != position
            && self.dice.chance(25)
        {
            key.push(text(&other.field.name));
        }
        let mut merge = vec![("key", list(key))];
        if self.dice.chance(35) {
            merge.push(("when_matched", word(self.dice.pick(&["delete", "ignore"]))));
        }
        if self.dice.chance(20) {
            merge.push(("when_not_matched", word("ignore")));
        }
        if self.dice.chance(90) {
            merge.push(("rows", self.rows_with(position, key_values)));
        } else {
            merge.push(self.row_source(schema));
        }
        Some(map([("merge", map(merge))]))
    }

    /// Optimizes the whole table, or one value of its first partition column.
    fn optimize(&mut self) -> Option<Node> {
        let definition = self.definition();
        if let Some(name) = definition.partition_names().first()
            && self.dice.chance(50)
            && let Some(column) =
                comparable_fields(&definition.schema).iter().find(|part| part.names()[0] == name)
        {
            let condition =
                format!("{} = {}", sql_name(column), self.sample_sql(self.latest().version, column));
            return Some(map([("optimize", map([("where", text(condition))]))]));
        }
        Some(word("optimize"))
    }

    fn restore(&mut self) -> Option<Node> {
        if self.oldest_readable >= self.latest().version {
            return None;
        }
        Some(map([("restore", word(self.earlier_version()))]))
    }

    /// Draws an operation that the latest version's rules forbid, if they forbid any.
    pub(super) fn forbidden_operation(&mut self) -> Option<Node> {
        let definition = self.definition();
        if definition.enables(keys::APPEND_ONLY) {
            return Some(map([("delete", text("true"))]));
        }
        let required = definition.schema.fields.iter().position(|field| !field.nullable)?;
        Some(map([("append", self.rows_with(required, vec![Value::Null]))]))
    }
}
