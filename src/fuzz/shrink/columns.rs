//! Edits to one column wherever it appears: it goes, or gets a plainer type, plainer values or a plainer name.

use super::places::{Place, edit};
use crate::expr::{identifier, literal};
use crate::fuzz::document::{entries, items, list, map, text, type_text, with, without};
use crate::fuzz::traits::{is_plain_name, oddity};
use crate::model::Change;
use crate::protocol::schema::quote_name;
use crate::protocol::{DataType, Field, Schema, Value};
use crate::spec::values::{of_field, to_node};
use crate::spec::{Mistakes, Node};

/// Each column, as the first version that has its name declares it.
fn declared(changes: &[Change]) -> Vec<Field> {
    let mut columns: Vec<Field> = Vec::new();
    for field in changes.iter().flat_map(|change| &change.definition.schema.fields) {
        if columns.iter().all(|column| column.name != field.name) {
            columns.push(field.clone());
        }
    }
    columns
}

fn names_column(name: &Node, column: &str) -> bool {
    let quoted = quote_name(column);
    [column, &quoted].contains(&name.key_text()) || name.key_text().starts_with(&format!("{quoted}."))
}

pub fn dropped(document: &Node, changes: &[Change]) -> Vec<Node> {
    let drop = |column: Field| {
        edit(document, &mut |place, node| match place {
            Place::Condition | Place::Version => None,
            Place::Names => {
                Some(list(items(Some(node)).iter().filter(|name| !names_column(name, &column.name)).cloned()))
            }
            _ => {
                let named = entries(Some(node)).iter().filter(|(name, _)| names_column(name, &column.name));
                Some(named.fold(node.clone(), |node, (name, _)| without(&node, name.key_text())))
            }
        })
    };
    declared(changes).into_iter().rev().map(drop).collect()
}

pub fn renamed(document: &Node, changes: &[Change]) -> Vec<Node> {
    let columns = declared(changes);
    let Some(free) = free_name(&columns) else { return Vec::new() };
    let rename = |old: &str| {
        let name = |name: &Node| {
            if [old, &quote_name(old)].contains(&name.key_text()) { text(&free) } else { name.clone() }
        };
        edit(document, &mut |place, node| match place {
            Place::Version => None,
            Place::Condition => Some(text(node.key_text().replace(&identifier(old), &free))),
            Place::Names => Some(list(items(Some(node)).iter().map(name))),
            _ => Some(map(node
                .entries()?
                .iter()
                .map(|(key, value)| (name(key).key_text().to_owned(), value.clone())))),
        })
    };
    columns.iter().filter(|column| !is_plain_name(&column.name)).map(|column| rename(&column.name)).collect()
}

fn free_name(fields: &[Field]) -> Option<String> {
    ('a'..='h').map(String::from).find(|name| fields.iter().all(|field| field.name != *name))
}

/// The column's distinct values in the document's rows.
fn values_in(document: &Node, column: &Field) -> Vec<Value> {
    let mut values: Vec<Value> = Vec::new();
    edit(document, &mut |place, node| {
        let value = cell(node, column).filter(|_| matches!(place, Place::Row(_)))?;
        if values.iter().all(|known| known.to_string() != value.to_string()) {
            values.push(value);
        }
        None
    });
    values
}

/// `None` where the column has another type by then.
fn cell(row: &Node, column: &Field) -> Option<Value> {
    let mut mistakes = Mistakes::default();
    let value = row.get(&column.name).map_or(Value::Null, |node| of_field(node, column, &mut mistakes));
    mistakes.is_empty().then_some(value)
}

/// The document with the column declared anew and some of its values replaced, in rows and in SQL alike.
fn replaced(document: &Node, old: &Field, new: &Field, values: &[(Value, Value)]) -> Node {
    let in_sql = |sql: &Node| {
        let swapped = values.iter().filter(|(from, _)| !from.is_null()).find_map(|(from, to)| {
            let start = sql.key_text().strip_suffix(&literal(from, &old.data_type))?;
            let is_whole =
                start.is_empty() || start.ends_with(' ') && start.starts_with(&identifier(&old.name));
            is_whole.then(|| text(format!("{start}{}", literal(to, &new.data_type))))
        });
        swapped.unwrap_or_else(|| sql.clone())
    };
    edit(document, &mut |place, node| {
        let replacement = match place {
            Place::Condition => return Some(in_sql(node)),
            Place::Declarations if old != new => match node.get(&old.name)? {
                details if details.depth > 0 => with(details, "type", type_text(new)),
                _ => type_text(new),
            },
            Place::Assignments if old.data_type != new.data_type && node.get(&old.name).is_some() => {
                text(literal(&plain(&new.data_type, values.len() + 1), &new.data_type))
            }
            Place::Assignments => in_sql(node.get(&old.name)?),
            Place::Row(_) => {
                let value = cell(node, old)?.to_string();
                let (from, to) = values.iter().find(|(from, _)| from.to_string() == value)?;
                (!from.is_null() || !to.is_null()).then(|| to_node(to, &new.data_type))?
            }
            _ => return None,
        };
        Some(with(node, &old.name, replacement))
    })
}

pub fn retyped(document: &Node, changes: &[Change]) -> Vec<Node> {
    let mut candidates = Vec::new();
    for old in declared(changes) {
        let values = values_in(document, &old);
        for new in plainer_fields(&old) {
            let mut numbered = Vec::new();
            let converted = values
                .iter()
                .map(|value| (value.clone(), convert(value, &old.data_type, &new.data_type, &mut numbered)));
            let candidate = replaced(document, &old, &new, &converted.collect::<Vec<_>>());
            candidates.push(with_field_as_column(&candidate, &old, &new));
        }
    }
    candidates
}

/// Where a struct gives way to one of its fields, conditions on that field are now on the column.
fn with_field_as_column(document: &Node, old: &Field, new: &Field) -> Node {
    let (DataType::Struct(inner), name) = (&old.data_type, identifier(&old.name)) else {
        return document.clone();
    };
    let Some(field) = inner.fields.iter().find(|field| field.data_type == new.data_type) else {
        return document.clone();
    };
    let path = format!("{name}.{}", identifier(&field.name));
    edit(document, &mut |place, node| {
        (place == Place::Condition).then(|| text(node.key_text().replace(&path, &name)))
    })
}

fn plainer_fields(field: &Field) -> Vec<Field> {
    let retyped =
        plainer_types(&field.data_type).into_iter().map(|data_type| Field { data_type, ..field.clone() });
    (!field.nullable).then(|| Field { nullable: true, ..field.clone() }).into_iter().chain(retyped).collect()
}

/// `int`, each of the type's parts, and the type with one part left out or made plainer.
fn plainer_types(data_type: &DataType) -> Vec<DataType> {
    use DataType::{Array, Integer, Map, Struct};
    let mut types = vec![Integer];
    types.extend(data_type.children().into_iter().map(|(_, inner)| inner.clone()));
    match data_type.clone() {
        Array { element, contains_null } => {
            types.push(Array { element: element.clone(), contains_null: true });
            types.extend(
                plainer_types(&element)
                    .into_iter()
                    .map(|inner| Array { element: inner.into(), contains_null }),
            );
        }
        Map { key, value, value_contains_null } => {
            let of = |key: &DataType, value: &DataType, value_contains_null| Map {
                key: key.clone().into(),
                value: value.clone().into(),
                value_contains_null,
            };
            types.push(of(&key, &value, true));
            types.extend(plainer_types(&key).iter().map(|key| of(key, &value, value_contains_null)));
            types.extend(plainer_types(&value).iter().map(|value| of(&key, value, value_contains_null)));
        }
        Struct(Schema { fields }) => {
            for (index, field) in fields.iter().enumerate() {
                let renamed = free_name(&fields).filter(|_| !is_plain_name(&field.name));
                let others = plainer_fields(field)
                    .into_iter()
                    .chain(renamed.map(|name| Field { name, ..field.clone() }));
                for new in (fields.len() > 1).then_some(None).into_iter().chain(others.map(Some)) {
                    types.push(Struct(Schema::new(
                        [&fields[..index], new.as_slice(), &fields[index + 1..]].concat(),
                    )));
                }
            }
        }
        _ => {}
    }
    types.retain(|plainer| plainer != data_type);
    types
}

/// A value in one of [`plainer_types`]. Where that is `int`, distinct values get the numbers from 1.
fn convert(value: &Value, from: &DataType, to: &DataType, numbered: &mut Vec<String>) -> Value {
    let (old, new) = (from.children(), to.children());
    let members: Vec<&Value> = match value {
        Value::Array(members) | Value::Struct(members) => members.iter().collect(),
        Value::Map(entries) => entries.iter().flat_map(|(key, value)| [key, value]).collect(),
        _ => Vec::new(),
    };
    if from == to || value.is_null() {
        return value.clone();
    }
    if let Some(part) = old.iter().position(|(_, inner)| *inner == to) {
        return members.get(part).copied().cloned().unwrap_or(Value::Null);
    }
    let mut inner = |value: &Value, from: usize, to: usize| convert(value, old[from].1, new[to].1, numbered);
    match (value, to) {
        (Value::Array(items), DataType::Array { .. }) => {
            Value::Array(items.iter().map(|item| inner(item, 0, 0)).collect())
        }
        (Value::Map(entries), DataType::Map { .. }) => {
            Value::Map(entries.iter().map(|(key, value)| (inner(key, 0, 0), inner(value, 1, 1))).collect())
        }
        (Value::Struct(members), DataType::Struct(_)) => {
            let source = |to: usize| old.iter().position(|(name, _)| *name == new[to].0).unwrap_or(to);
            Value::Struct((0..new.len()).map(|to| inner(&members[source(to)], source(to), to)).collect())
        }
        _ => {
            let known = numbered.iter().position(|known| *known == value.to_string());
            numbered.extend(known.is_none().then(|| value.to_string()));
            Value::Integer(known.map_or(numbered.len(), |index| index + 1) as i64)
        }
    }
}

pub fn with_plain_values(document: &Node, changes: &[Change]) -> Vec<Node> {
    let mut candidates = Vec::new();
    for column in declared(changes) {
        for (number, value) in values_in(document, &column).into_iter().enumerate() {
            let plainer = plainer_values(&value, &column.data_type, number + 1).into_iter();
            candidates
                .extend(plainer.map(|new| replaced(document, &column, &column, &[(value.clone(), new)])));
        }
    }
    candidates
}

/// The value with one odd part made ordinary, or one member left out.
fn plainer_values(value: &Value, data_type: &DataType, number: usize) -> Vec<Value> {
    let types = data_type.children();
    let (members, step): (Vec<Value>, usize) = match value {
        Value::Array(members) => (members.clone(), 1),
        Value::Struct(members) => (members.clone(), 0),
        Value::Map(entries) => (entries.iter().cloned().flat_map(<[_; 2]>::from).collect(), 2),
        _ => (Vec::new(), 0),
    };
    let rebuilt = |members: Vec<Value>| match value {
        Value::Array(_) => Value::Array(members),
        Value::Struct(_) => Value::Struct(members),
        _ => Value::Map(members.chunks(2).map(|pair| (pair[0].clone(), pair[1].clone())).collect()),
    };
    let mut plainer: Vec<_> = oddity(value).map(|_| plain(data_type, number)).into_iter().collect();
    for index in (0..members.len()).step_by(step.max(1)).filter(|_| step > 0 && members.len() > step) {
        plainer.push(rebuilt([&members[..index], &members[index + step..]].concat()));
    }
    for (index, member) in members.iter().enumerate() {
        for new in plainer_values(member, types[index % types.len()].1, index + 1) {
            plainer.push(rebuilt([&members[..index], &[new], &members[index + 1..]].concat()));
        }
    }
    plainer
}

/// An ordinary value, which differs by the number.
fn plain(data_type: &DataType, number: usize) -> Value {
    let digit = number % 9 + 1;
    let mut parts = data_type.children().into_iter().map(|(_, inner)| plain(inner, number));
    let text = match data_type {
        DataType::Array { .. } => return Value::Array(parts.collect()),
        DataType::Struct(_) => return Value::Struct(parts.collect()),
        DataType::Map { .. } => return Value::Map(parts.next().zip(parts.next()).into_iter().collect()),
        DataType::Decimal { precision, scale } if precision == scale => format!("0.{digit}"),
        DataType::Boolean => number.is_multiple_of(2).to_string(),
        DataType::String | DataType::Binary => "abcdefghij"[digit..=digit].to_owned(),
        DataType::Date | DataType::Timestamp | DataType::TimestampNtz => format!("2024-01-0{digit}"),
        _ => digit.to_string(),
    };
    Value::parse(&text, data_type).unwrap_or(Value::Null)
}
