//! The operation of a commit.

use super::Generator;
use super::conditions::reference;
use super::rows::fills_itself;
use super::schema::{Part, leaves};
use crate::expr::{identifier, literal};
use crate::fuzz::document::{list, map, text, with, word};
use crate::protocol::features::{self, MappingMode};
use crate::protocol::{DataType, Field, Value, keys};
use crate::spec::Node;
use crate::spec::values::row_to_node;

type Proposal<'a> = fn(&mut Generator<'a>) -> Option<Node>;

/// A list of rows stands for `{rows: ...}`.
fn shortest((key, rows): (&str, Node)) -> Node {
    if key == "rows" { rows } else { map([(key, rows)]) }
}

impl<'a> Generator<'a> {
    pub(super) fn commit(&mut self) -> Option<Node> {
        let alters = [&features::COLUMN_MAPPING, &features::TYPE_WIDENING].map(|feature| self.wants(feature));
        let proposals: [(u32, Proposal<'a>); 12] = [
            (18, |this| Some(this.append())),
            (18, |this| Some(map([("delete", text(this.condition(this.latest().version)))]))),
            (12, Self::update),
            (9, Self::merge),
            (3, |this| Some(map([("overwrite", shortest(this.row_source(&this.definition().schema)))]))),
            (3, Self::overwrite_where),
            (2, Self::overwrite_schema),
            (if alters.contains(&true) { 32 } else { 16 }, Self::alter),
            (6, Self::optimize),
            (5, Self::restore),
            (2, |_| Some(word("analyze"))),
            (2, |_| Some(word("empty"))),
        ];
        self.dice.weighted(&proposals)(self)
    }

    /// An operation that writes rows.
    pub(super) fn writing(&mut self) -> Option<Node> {
        match self.dice.within(0..=3) {
            0 => self.merge(),
            1 => self.update(),
            _ => Some(self.append()),
        }
    }

    pub(super) fn append(&mut self) -> Node {
        map([("append", shortest(self.row_source(&self.definition().schema)))])
    }

    /// A column that can be compared and that rows may give.
    fn key_column(&mut self) -> Option<(usize, Part)> {
        let definition = self.definition();
        let mut columns = leaves(&definition.schema);
        columns.retain(|leaf| leaf.path.len() == 1);
        let column = self.dice.choose(&columns)?.clone();
        let position = definition.schema.index_of(&column.path[0])?;
        (!fills_itself(&definition.schema.fields[position])).then_some((position, column))
    }

    /// A row for each of these values of one column.
    fn rows_with(&mut self, position: usize, values: Vec<Value>) -> Node {
        let schema = &self.definition().schema;
        list(values.into_iter().map(|value| {
            let mut row = self.row(schema);
            row[position] = Some(value);
            row_to_node(&row, schema)
        }))
    }

    fn overwrite_where(&mut self) -> Option<Node> {
        let (position, column) = self.key_column()?;
        let value = self.sample(self.latest().version, &column);
        let condition = format!("{} = {}", reference(&column), literal(&value, &column.data_type));
        let count = self.dice.within(0..=2) as usize;
        let rows = self.rows_with(position, vec![value; count]);
        Some(map([("overwrite", map([("where", text(condition)), ("rows", rows)]))]))
    }

    fn overwrite_schema(&mut self) -> Option<Node> {
        let (mut schema, columns) = self.columns(self.definition().mapping() != MappingMode::None);
        let partition_by = self.partitioning(&schema);
        let is_computed = |name: &str| {
            columns
                .get(name)
                .is_some_and(|column| column.get("generated").or(column.get("identity")).is_some())
        };
        for field in schema.fields.iter_mut().filter(|field| is_computed(&field.name)) {
            field.metadata.insert(keys::IDENTITY_ALLOW_EXPLICIT.to_owned(), false.into());
        }
        let rows = list((0..self.dice.within(1..=3)).map(|_| row_to_node(&self.row(&schema), &schema)));
        Some(map([("overwrite", map([("schema", columns), ("partition_by", partition_by), ("rows", rows)]))]))
    }

    fn update(&mut self) -> Option<Node> {
        let definition = self.definition();
        let is_free =
            |field: &&Field| !fills_itself(field) && !field.metadata.contains_key(keys::IDENTITY_START);
        let fields = self.dice.several(definition.schema.fields.iter().filter(is_free).collect(), 1..=2);
        let assignment = |field: &Field| {
            let name = identifier(&field.name);
            let twin = (definition.schema.fields.iter())
                .find(|other| other.name != field.name && other.data_type == field.data_type);
            let sql = match (&field.data_type, twin, self.dice.chance(40)) {
                (_, Some(twin), true) => identifier(&twin.name),
                (number, _, true) if number.is_integer() => format!("{name} + 1"),
                (DataType::String, _, true) => format!("upper({name})"),
                (DataType::Boolean, _, true) => format!("NOT {name}"),
                (other, ..) => literal(&self.value_of(field), other),
            };
            (field.name.clone(), text(sql))
        };
        let mut update =
            map([("set", map(fields.first().and(Some(&fields))?.iter().copied().map(assignment)))]);
        if self.dice.chance(85) {
            update = with(&update, "where", text(self.condition(self.latest().version)));
        }
        Some(map([("update", update)]))
    }

    fn merge(&mut self) -> Option<Node> {
        let (position, column) = self.key_column()?;
        let schema = &self.definition().schema;
        let mut keys = vec![self.sample(self.latest().version, &column)];
        for _ in 0..self.dice.within(0..=2) {
            let key = self.value_of(&schema.fields[position]);
            keys.extend(Some(key).filter(|key| !keys.contains(key)));
        }
        let second = self.key_column().filter(|(other, _)| *other != position && self.dice.chance(25));
        let key = [Some(column), second.map(|(_, column)| column)].into_iter().flatten();
        let mut merge = vec![("key", list(key.map(|column| text(&column.path[0]))))];
        merge.extend(
            self.dice.chance(35).then(|| ("when_matched", word(self.dice.pick(&["delete", "ignore"])))),
        );
        merge.extend(self.dice.chance(20).then(|| ("when_not_matched", word("ignore"))));
        merge.push(if self.dice.chance(90) {
            ("rows", self.rows_with(position, keys))
        } else {
            self.row_source(schema)
        });
        Some(map([("merge", map(merge))]))
    }

    fn optimize(&mut self) -> Option<Node> {
        let definition = self.definition();
        let name = definition.partition_names().into_iter().next().filter(|_| self.dice.chance(50));
        let Some(column) =
            leaves(&definition.schema).into_iter().find(|leaf| Some(&leaf.path[0]) == name.as_ref())
        else {
            return Some(word("optimize"));
        };
        let value = literal(&self.sample(self.latest().version, &column), &column.data_type);
        Some(map([("optimize", map([("where", text(format!("{} = {value}", reference(&column))))]))]))
    }

    fn restore(&mut self) -> Option<Node> {
        let latest = self.latest().version;
        (self.oldest < latest)
            .then(|| map([("restore", word(self.dice.within(self.oldest as i64..=latest as i64 - 1)))]))
    }

    /// An operation that the latest version's rules forbid.
    pub(super) fn forbidden(&mut self) -> Option<Node> {
        let definition = self.definition();
        if definition.enables(keys::APPEND_ONLY) {
            return Some(map([("delete", text("true"))]));
        }
        let required = definition.schema.fields.iter().position(|field| !field.nullable)?;
        Some(map([("append", self.rows_with(required, vec![Value::Null]))]))
    }
}
