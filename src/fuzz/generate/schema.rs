//! A table's head: its columns and their rules, its layout, properties and protocol.

use super::Generator;
use crate::expr::{identifier, literal};
use crate::fuzz::document::{dotted, list, map, text, type_text, with, word};
use crate::protocol::features::{self, Feature};
use crate::protocol::{DataType, Field, Schema, keys};
use crate::spec::Node;

const PLAIN_NAMES: [&str; 12] = ["a", "b", "c", "d", "e", "f", "g", "h", "j", "k", "m", "n"];
const AWKWARD_NAMES: &[&str] = &[
    "MixedCase",
    "UPPER",
    "é",
    "名",
    "select",
    "_x",
    "1st",
    "x-y",
    "x.y",
    "element",
    "key",
    "value",
    "path",
];
/// Parquet writers refuse these, so only tables with column mapping have them.
const NAMES_FOR_MAPPING: &[&str] = &["x y", "x,y", "x=y", "(x)", "x;{y}"];

/// A column, a struct's field, an array's element, or a map's key or value.
#[derive(Clone)]
pub struct Part {
    pub path: Vec<String>,
    pub data_type: DataType,
    /// Whether it is a column or a struct's field.
    pub is_field: bool,
    /// Its positions in the schema and the structs below, if nothing else is on the way.
    pub positions: Option<Vec<usize>>,
}

/// Every part of every column.
pub fn parts(schema: &Schema) -> Vec<Part> {
    let data_type = DataType::Struct(schema.clone());
    let mut all = vec![Part { path: Vec::new(), data_type, is_field: false, positions: Some(Vec::new()) }];
    let mut next = 0;
    while let Some(parent) = all.get(next).cloned() {
        let is_field = matches!(parent.data_type, DataType::Struct(_));
        all.extend(parent.data_type.children().into_iter().enumerate().map(|(position, (name, inner))| {
            Part {
                path: [&parent.path[..], &[name.to_owned()]].concat(),
                data_type: inner.clone(),
                is_field,
                positions: parent
                    .positions
                    .as_ref()
                    .filter(|_| is_field)
                    .map(|outer| [outer, &[position][..]].concat()),
            }
        }));
        next += 1;
    }
    all.split_off(1)
}

/// The parts that a filter can compare with a literal.
pub fn leaves(schema: &Schema) -> Vec<Part> {
    parts(schema)
        .into_iter()
        .filter(|part| part.positions.is_some() && part.data_type.is_comparable())
        .collect()
}

pub fn needs_mapping(schema: &Schema) -> bool {
    schema.all_fields().iter().any(|field| NAMES_FOR_MAPPING.contains(&field.name.as_str()))
}

impl Generator<'_> {
    /// The document up to its commits.
    pub(super) fn table(&mut self) -> Node {
        let mut properties = Vec::new();
        let mut listed = Vec::new();
        let wanted: Vec<_> = self.features.iter().collect();
        for feature in wanted {
            let is_required = self.features.iter().any(|other| other.requires.contains(&feature));
            // The rest are left for an `alter` to switch on.
            match self.switch(feature).filter(|_| is_required || self.dice.chance(80)) {
                Some(property) => properties.push(property),
                None if *feature != features::CLUSTERING && self.dice.chance(25) => {
                    listed.push(text(feature.name));
                }
                None => {}
            }
        }
        let (schema, columns) = self.columns(properties.iter().any(|(key, _)| *key == keys::MAPPING_MODE));
        for _ in 0..self.dice.pick(&[0, 0, 0, 1, 2]) {
            let property = self.property(&schema);
            properties.retain(|(key, _)| *key != property.0);
            properties.push(property);
        }
        let layout = if self.wants(&features::CLUSTERING) {
            ("cluster_by", self.clustering(&schema))
        } else {
            ("partition_by", self.partitioning(&schema))
        };
        let protocol = if self.dice.chance(8) { self.protocol() } else { list([]) };
        let head = [
            ("schema", columns),
            layout,
            ("properties", map(properties)),
            ("features", list(listed)),
            ("protocol", protocol),
            ("write", self.write_options(self.options)),
        ];
        let given = head.into_iter().filter(|(_, node)| node.weight > 1);
        given.fold(self.document.clone(), |document, (key, node)| with(&document, key, node))
    }

    /// The property that switches a feature on, if one does.
    pub(super) fn switch(&mut self, feature: &Feature) -> Option<(&'static str, Node)> {
        match *feature {
            features::COLUMN_MAPPING => Some((keys::MAPPING_MODE, word(self.dice.pick(&["name", "id"])))),
            features::V2_CHECKPOINT => Some((keys::CHECKPOINT_POLICY, word("v2"))),
            _ => Some((feature.property?, word(true))),
        }
    }

    /// A property that needs no feature.
    pub(super) fn property(&mut self, schema: &Schema) -> (&'static str, Node) {
        let indexed = self.dice.several(leaves(schema), 1..=2);
        let indexed = indexed.iter().map(|leaf| dotted(&leaf.path)).collect::<Vec<_>>().join(",");
        let (key, values): (_, &[&str]) = self.dice.pick(&[
            (keys::CHECKPOINT_INTERVAL, &["1", "2", "3"][..]),
            (keys::CHECKPOINT_STATS_AS_STRUCT, &["true"]),
            (keys::CHECKPOINT_STATS_AS_JSON, &["false"]),
            (keys::INDEXED_COLUMNS, &["-1", "0", "1", "2"]),
            (keys::STATS_COLUMNS, &[]),
            (keys::COMPRESSION_CODEC, &["uncompressed", "gzip", "zstd"]),
            (keys::PARQUET_FORMAT_VERSION, &["1.0.0", "2.12.0"]),
            (keys::TOMBSTONE_RETENTION, &["interval 1 second", "interval 30 days"]),
            ("owner", &["sales", "", "é \"q\""]),
        ]);
        (key, text(self.dice.choose(values).copied().unwrap_or(&indexed)))
    }

    pub(super) fn protocol(&mut self) -> Node {
        let (reader, writer) =
            self.dice.pick(&[(1, 1), (1, 3), (1, 4), (1, 6), (1, 7), (2, 5), (2, 7), (3, 7), (3, 7)]);
        map([("reader", word(reader)), ("writer", word(writer))])
    }

    pub(super) fn partitioning(&mut self, schema: &Schema) -> Node {
        let fit = schema.fields.iter().filter(|field| field.data_type.is_comparable()).collect();
        let most = self.dice.pick(&[0, 0, 0, 1, 1, 2]).min(schema.fields.len() as i64 - 1);
        list(self.dice.several(fit, most..=most).into_iter().map(|field| text(&field.name)))
    }

    pub(super) fn clustering(&mut self, schema: &Schema) -> Node {
        let mut fit = leaves(schema);
        fit.retain(|leaf| !matches!(leaf.data_type, DataType::Boolean | DataType::Binary));
        list(self.dice.several(fit, 1..=2).iter().map(|leaf| text(dotted(&leaf.path))))
    }

    /// New columns, and the `schema` that says so. The first result has none of their rules.
    pub(super) fn columns(&mut self, mapped: bool) -> (Schema, Node) {
        let count = self.dice.pick(&[1, 2, 2, 3, 3, 4, 5]);
        let mut schema = self.fields(count, 0, mapped, true);
        let mut definitions: Vec<Node> =
            schema.fields.iter().map(|field| self.definition_of(field)).collect();
        let mut add = |this: &mut Self, schema: &mut Schema, data_type, key, rule| {
            let field = Field::new(this.name(schema, mapped), data_type);
            definitions.push(map([("type", type_text(&field)), (key, rule)]));
            schema.fields.push(field);
        };
        if self.wants(&features::GENERATED_COLUMNS) {
            let (data_type, sql) = self.derivation(&schema);
            add(self, &mut schema, data_type, "generated", text(sql));
        }
        if self.wants(&features::IDENTITY_COLUMNS) {
            let identity = map([
                ("start", word(self.dice.pick(&[1, 0, -5, 1_i64 << 40]))),
                ("step", word(self.dice.pick(&[1, 10, -1]))),
                ("allow_explicit", word(self.dice.chance(50))),
            ]);
            add(self, &mut schema, DataType::Long, "identity", identity);
        }
        let columns = map(schema.names().zip(definitions));
        (schema, columns)
    }

    fn definition_of(&mut self, field: &Field) -> Node {
        let mut details = vec![("type", type_text(field))];
        if field.data_type.is_comparable() && self.wants(&features::COLUMN_DEFAULTS) && self.dice.chance(50) {
            details.push(("default", text(literal(&self.value(&field.data_type), &field.data_type))));
        }
        if self.wants(&features::INVARIANTS) && self.dice.chance(30) {
            details.extend(self.rule(&Schema::new(vec![field.clone()])).map(|sql| ("invariant", text(sql))));
        }
        if self.dice.chance(4) {
            let metadata = map([("unit", text("m")), ("rank", word(1))]);
            details.push(self.dice.pick(&[("comment", text("in \"m²\"")), ("metadata", metadata)]));
        }
        if details.len() == 1 { type_text(field) } else { map(details) }
    }

    /// A generated column's type and expression.
    fn derivation(&mut self, schema: &Schema) -> (DataType, String) {
        let source = self.dice.pick(&schema.fields);
        let name = identifier(&source.name);
        match source.data_type {
            DataType::Timestamp => (DataType::Date, format!("CAST({name} AS date)")),
            DataType::Date => (DataType::Integer, format!("year({name})")),
            DataType::String => (DataType::String, format!("substring({name}, 1, 2)")),
            DataType::Byte | DataType::Short | DataType::Integer => {
                (DataType::Long, format!("CAST({name} AS bigint) * 2"))
            }
            _ => (DataType::Boolean, format!("{name} IS NULL")),
        }
    }

    /// A name that the schema does not have. Plain ones go in order, so a dropped one soon comes back.
    pub(super) fn name(&mut self, schema: &Schema, mapped: bool) -> String {
        let names = if mapped && self.dice.chance(40) { NAMES_FOR_MAPPING } else { AWKWARD_NAMES };
        let awkward = Some(self.dice.pick(names)).filter(|_| self.dice.chance(self.awkward_names));
        let free = awkward.into_iter().chain(PLAIN_NAMES).find(|name| schema.index_of(name).is_none());
        free.map_or_else(|| format!("c{}", schema.fields.len()), str::to_owned)
    }

    fn fields(&mut self, count: i64, depth: u32, mapped: bool, may_be_void: bool) -> Schema {
        let mut schema = Schema::default();
        for position in 0..count {
            let is_void = may_be_void && position > 0 && self.dice.chance(self.edges / 15);
            let data_type = if is_void { DataType::Void } else { self.data_type(depth, mapped, may_be_void) };
            let nullable = is_void || self.dice.chance(85);
            schema.fields.push(Field { nullable, ..Field::new(self.name(&schema, mapped), data_type) });
        }
        schema
    }

    pub(super) fn data_type(&mut self, depth: u32, mapped: bool, may_hold_void: bool) -> DataType {
        if depth >= 3 || !self.dice.chance(self.nesting) {
            let is_variant = self.wants(&features::VARIANT_TYPE) && self.dice.chance(30);
            return if is_variant { DataType::Variant } else { self.scalar_type() };
        }
        let nullable = self.dice.chance(80);
        match self.dice.within(0..=3) {
            0 => DataType::Array {
                element: self.data_type(depth + 1, mapped, false).into(),
                contains_null: nullable,
            },
            1 => {
                let key = match self.dice.within(0..=9) {
                    0 => DataType::Struct(Schema::new(vec![Field::new("a", DataType::Integer)])),
                    1..=4 => self.scalar_type(),
                    _ => DataType::String,
                };
                let value = self.data_type(depth + 1, mapped, false).into();
                DataType::Map { key: key.into(), value, value_contains_null: nullable }
            }
            _ => {
                let count = self.dice.within(1..=3);
                DataType::Struct(self.fields(count, depth + 1, mapped, may_hold_void))
            }
        }
    }

    pub(super) fn scalar_type(&mut self) -> DataType {
        use DataType::*;
        if self.wants(&features::TIMESTAMP_NTZ) && self.dice.chance(25) {
            return TimestampNtz;
        }
        // Each side of 9 and of 18 digits is another physical type in Parquet.
        let precision = self.dice.pick(&[1, 5, 9, 10, 18, 19, 28, 38]);
        let decimal =
            Decimal { precision, scale: self.dice.pick(&[0, 2, 2, precision / 2, precision]).min(precision) };
        self.dice.pick(&[
            Boolean,
            Byte,
            Short,
            Integer,
            Integer,
            Long,
            Long,
            Float,
            Double,
            decimal.clone(),
            decimal,
            String,
            String,
            String,
            Binary,
            Date,
            Timestamp,
            Timestamp,
        ])
    }
}
