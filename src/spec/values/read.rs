//! Reads nodes as rows and values.

use std::collections::HashSet;
use std::fmt::Display;

use itertools::Itertools;

use crate::diagnostic::codes::spec as codes;
use crate::diagnostic::suggest;
use crate::protocol::{DataType, Field, Schema, Value, variant};
use crate::spec::grammar::UNKNOWN_TYPE;
use crate::spec::node::FloatWidth;
use crate::spec::{At, Mistake, Mistakes, Node, Span, habits, scalars};

/// The nodes of a row in the order of the schema, with `None` for each column that a mapping leaves out.
pub fn cells<'a>(row: &'a Node, schema: &Schema, mistakes: &mut Mistakes) -> Option<Vec<Option<&'a Node>>> {
    if let Some(entries) = row.entries() {
        return Some(cells_by_name(entries, schema, mistakes));
    }
    let width = schema.fields.len();
    match row.items() {
        Some(items) if items.len() == width => return Some(items.iter().map(Some).collect()),
        Some(items) => {
            let plural = if width == 1 { "" } else { "s" };
            let message = format!("expected {width} value{plural}, found {}", items.len());
            let columns = schema.names().join(", ");
            let help = format!("the columns are {columns}; a mapping may leave some out");
            mistakes.add(Mistake::new(codes::ROW_LENGTH, row.span, message).help(help));
        }
        None if width == 1 => return Some(vec![Some(row)]),
        // A schema without columns has been reported already.
        None if width == 0 => {}
        None => {
            let message = format!("expected a list of {width} values or a mapping, found {}", row.describe());
            let help = "rows are a list of lists: [[1, a], [2, b]]";
            mistakes.add(Mistake::new(codes::ROW_LENGTH, row.span, message).help(help));
        }
    }
    None
}

fn cells_by_name<'a>(
    entries: &'a [(Node, Node)],
    schema: &Schema,
    mistakes: &mut Mistakes,
) -> Vec<Option<&'a Node>> {
    let mut cells = vec![None; schema.fields.len()];
    for (key, value) in entries {
        let Some(index) = mistakes.keep(column_index(schema, key.key_text(), key.span)) else { continue };
        if cells[index].is_some() {
            let message = format!("`{}` is given twice; names ignore case", key.key_text());
            mistakes.add(Mistake::new(codes::DUPLICATE_KEY, key.span, message));
        }
        cells[index] = Some(value);
    }
    cells
}

/// The position of the column that a spec names at `span`.
pub fn column_index(schema: &Schema, name: &str, span: Span) -> Result<usize, Mistake> {
    schema.index_of(name).ok_or_else(|| {
        Mistake::new(codes::UNKNOWN_COLUMN, span, format!("unknown column `{name}`"))
            .help(suggest(name, schema.names()))
    })
}

/// The positions of the columns that a `key` lists, which must be one or more. Gives `None` after a mistake.
pub fn column_indexes(
    key: &str,
    names: &At<Vec<At<String>>>,
    index_of: impl Fn(&At<String>) -> Result<usize, Mistake>,
    mistakes: &mut Mistakes,
) -> Option<Vec<usize>> {
    let before = mistakes.count();
    if names.is_empty() {
        mistakes.add(Mistake::new(codes::WRONG_KIND, names.span, format!("`{key}` names no column")));
    }
    let mut positions = Vec::new();
    for name in names.iter() {
        let Some(position) = mistakes.keep(index_of(name)) else { continue };
        if positions.contains(&position) {
            let message = format!("`{}` is asked for twice", name.value);
            mistakes.add(Mistake::new(codes::DUPLICATE_COLUMN, name.span, message));
        } else {
            positions.push(position);
        }
    }
    (mistakes.count() == before).then_some(positions)
}

/// Reads the value of a column or a struct's field. After a mistake the value is null.
pub fn of_field(node: &Node, field: &Field, mistakes: &mut Mistakes) -> Value {
    if field.metadata.contains_key(UNKNOWN_TYPE) {
        return Value::Null;
    }
    ValueSlot { name: &field.name, data_type: &field.data_type, nullable: field.nullable }
        .read(node, mistakes)
}

/// The mistake of a row that has no value for a column that needs one.
pub fn null_in_not_null(name: &str, span: Span) -> Mistake {
    let message = format!("`{name}` is `not null`, but this row has no value for it");
    Mistake::new(codes::NULL_IN_NOT_NULL, span, message).help("give a value, or drop `not null`")
}

/// Reads a node as JSON, for the parts of a spec that go into the log as given.
pub fn json(node: &Node) -> Result<serde_json::Value, Mistake> {
    serde_json::from_str(&node.to_json())
        .map_err(|error| Mistake::new(codes::BAD_VALUE, node.span, format!("JSON cannot hold this: {error}")))
}

/// What a value is read for: a column, a struct's field, an array's element, or a map's key or value.
struct ValueSlot<'a> {
    /// What messages call it.
    name: &'a str,
    data_type: &'a DataType,
    nullable: bool,
}

impl ValueSlot<'_> {
    /// Reads the value, or notes the mistake and gives null.
    fn read(&self, node: &Node, mistakes: &mut Mistakes) -> Value {
        if node.is_null() || self.is_nan_for_null(node) {
            if !self.nullable {
                mistakes.add(null_in_not_null(self.name, node.span));
            }
            return Value::Null;
        }
        let value = if matches!(self.data_type.sql_type(), DataType::Variant) {
            self.read_variant(node)
        } else if let Some(text) = node.text() {
            self.read_scalar(node, text)
        } else {
            self.read_collection(node, mistakes)
        };
        mistakes.keep(value).unwrap_or(Value::Null)
    }

    /// Dataframes mark a missing value of any type with a NaN. Where there can be no NaN, that is all it can mean.
    fn is_nan_for_null(&self, node: &Node) -> bool {
        node.float.is_some()
            && !self.data_type.sql_type().is_floating()
            && node.key_text().parse().is_ok_and(f64::is_nan)
    }

    fn read_scalar(&self, node: &Node, text: &str) -> Result<Value, Mistake> {
        if let Some(width) = node.float
            && let Some(doubt) = self.doubt_about_float(text, width)
        {
            let message =
                format!("a float is given for `{}`, which is {}, and {doubt}", self.name, self.data_type);
            let help = "pandas turns integers into floats when one is missing; give the column a type that has \
                        nulls, such as `Int64` or `string`";
            return Err(Mistake::new(codes::BAD_VALUE, node.span, message).help(help));
        }
        Value::parse(text, self.data_type).map_err(|expected| self.misfit(node, expected))
    }

    /// Why a binary float does not say which value of this type it stands for, if it does not.
    fn doubt_about_float(&self, text: &str, width: FloatWidth) -> Option<String> {
        let number: f64 = text.parse().ok()?;
        let data_type = self.data_type.sql_type();
        let is_exact_number = data_type.is_integer() || matches!(data_type, DataType::Decimal { .. });
        if is_exact_number && number.is_finite() && number.abs() >= width.first_inexact() {
            Some(format!("one as large as {text} may have lost its last digits"))
        } else if matches!(data_type, DataType::String | DataType::Binary) {
            Some(format!("there is more than one way to write {text}"))
        } else {
            None
        }
    }

    /// Reads a node that is a list or a mapping. Mistakes in the values inside it go to `mistakes`.
    fn read_collection(&self, node: &Node, mistakes: &mut Mistakes) -> Result<Value, Mistake> {
        match self.data_type {
            DataType::Variant => self.read_variant(node),
            DataType::Binary => self.read_hex(node),
            DataType::UserDefined(defined) => {
                ValueSlot { data_type: &defined.sql_type, ..*self }.read_collection(node, mistakes)
            }
            DataType::Struct(schema) => Ok(read_struct(node, schema, mistakes)),
            DataType::Array { element, contains_null } => {
                let items = node.items().ok_or_else(|| self.misfit(node, "a list"))?;
                let name = format!("{}.element", self.name);
                let element = ValueSlot { name: &name, data_type: element, nullable: *contains_null };
                Ok(Value::Array(items.iter().map(|item| element.read(item, mistakes)).collect()))
            }
            DataType::Map { key, value, value_contains_null } => {
                let pairs = map_pairs(node)
                    .ok_or_else(|| self.misfit(node, "a mapping, or a list of [key, value] pairs"))?;
                let key_name = format!("{}.key", self.name);
                let value_name = format!("{}.value", self.name);
                let keys = ValueSlot { name: &key_name, data_type: key, nullable: false };
                let values =
                    ValueSlot { name: &value_name, data_type: value, nullable: *value_contains_null };
                Ok(read_map(&pairs, &keys, &values, mistakes))
            }
            DataType::Boolean
            | DataType::Byte
            | DataType::Short
            | DataType::Integer
            | DataType::Long
            | DataType::Float
            | DataType::Double
            | DataType::Decimal { .. }
            | DataType::String
            | DataType::Date
            | DataType::Timestamp
            | DataType::TimestampNtz
            | DataType::Interval(_)
            | DataType::Opaque(_)
            | DataType::Void => {
                Err(self.misfit(node, "a single value; quote text that starts with a bracket"))
            }
        }
    }

    fn read_variant(&self, node: &Node) -> Result<Value, Mistake> {
        if node.find(&is_not_finite).is_some() {
            return Err(self.misfit(node, "JSON, which has no NaN and no infinity; quote it if it is text"));
        }
        let json = match text_of_only_key(node, "json") {
            Some(text) => text.to_owned(),
            None => node.to_json(),
        };
        variant::from_json(&json).map_err(|cause| self.misfit(node, format!("JSON: {cause}")))
    }

    fn read_hex(&self, node: &Node) -> Result<Value, Mistake> {
        if let Some(digits) = text_of_only_key(node, "hex")
            && let Ok(bytes) = hex::decode(digits)
        {
            return Ok(Value::Binary(bytes));
        }
        Err(self.misfit(node, r#"text, or pairs of hex digits as in {hex: "00ff"}"#))
    }

    /// The mistake of a node that is not a value of this type.
    fn misfit(&self, node: &Node, expected: impl Display) -> Mistake {
        let message =
            format!("{} does not fit `{}`, which is {}", node.describe(), self.name, self.data_type);
        let help = if node.plain_text().is_some_and(habits::is_foreign_null) {
            format!("write `null` for a missing value, and otherwise {expected}")
        } else {
            format!("expected {expected}")
        };
        Mistake::new(codes::BAD_VALUE, node.span, message).help(help)
    }
}

/// The text in a mapping such as `{hex: "00ff"}`, which has no other key.
fn text_of_only_key<'a>(node: &'a Node, key: &str) -> Option<&'a str> {
    node.get_only(key)?.text()
}

fn is_not_finite(node: &Node) -> bool {
    let is_tagged =
        node.float.is_some() && node.key_text().parse().is_ok_and(|number: f64| !number.is_finite());
    is_tagged || node.plain_text().is_some_and(scalars::is_not_finite)
}

fn read_struct(node: &Node, schema: &Schema, mistakes: &mut Mistakes) -> Value {
    let Some(cells) = cells(node, schema, mistakes) else { return Value::Null };
    let left_out = Node::no_value(node.span);
    let mut members = Vec::with_capacity(cells.len());
    for (cell, field) in cells.iter().zip(&schema.fields) {
        members.push(of_field(cell.unwrap_or(&left_out), field, mistakes));
    }
    Value::Struct(members)
}

/// The keys and values of a map, which is written as a mapping or as a list of `[key, value]` pairs.
fn map_pairs(node: &Node) -> Option<Vec<(&Node, &Node)>> {
    if let Some(entries) = node.entries() {
        return Some(entries.iter().map(|(key, value)| (key, value)).collect());
    }
    let mut pairs = Vec::new();
    for pair in node.items()? {
        if let Some([key, value]) = pair.items() {
            pairs.push((key, value));
        } else if pair.entries()?.len() == 2 {
            // This is how a dataframe that has no type for maps holds one.
            pairs.push((pair.get("key")?, pair.get("value")?));
        } else {
            return None;
        }
    }
    Some(pairs)
}

fn read_map(
    pairs: &[(&Node, &Node)],
    keys: &ValueSlot,
    values: &ValueSlot,
    mistakes: &mut Mistakes,
) -> Value {
    let mut seen = HashSet::new();
    let mut entries = Vec::with_capacity(pairs.len());
    for (key_node, value_node) in pairs {
        let key = keys.read(key_node, mistakes);
        // A null key has been reported already.
        if !key.is_null() && !seen.insert(key.to_string()) {
            let message = format!("the map has the key {key} twice");
            mistakes.add(Mistake::new(codes::DUPLICATE_KEY, key_node.span, message));
        }
        entries.push((key, values.read(value_node, mistakes)));
    }
    Value::Map(entries)
}
