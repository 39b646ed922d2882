//! Edits to one column wherever it appears: it goes, or gets a plainer type, plainer values or a plainer name.

use super::places::{SpecPlace, edit, places_of};
use super::plainer::{ValueConverter, free_name, ordinary_value, plainer_fields, plainer_values};
use crate::expr::{identifier, literal};
use crate::fuzz::document::{entries, items, list, map, text, type_text, with};
use crate::fuzz::traits::is_plain_name;
use crate::model::Change;
use crate::protocol::schema::quote_name;
use crate::protocol::{DataType, Field, Value};
use crate::spec::values::{of_field, to_node};
use crate::spec::{Mistakes, Node, Span};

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

/// Whether the node is the column's name, with or without backticks.
fn is_column(name: &Node, column: &str) -> bool {
    name.key_text() == column || name.key_text() == quote_name(column)
}

/// Whether the node names the column or a part inside it.
fn is_in_column(name: &Node, column: &str) -> bool {
    is_column(name, column) || name.key_text().starts_with(&format!("{}.", quote_name(column)))
}

/// Drops one column at a time, starting with the last.
pub fn dropped(document: &Node, changes: &[Change]) -> Vec<Node> {
    declared(changes).iter().rev().map(|column| drop_column(document, &column.name)).collect()
}

fn drop_column(document: &Node, column: &str) -> Node {
    edit(document, &mut |place, node| match place {
        SpecPlace::Condition | SpecPlace::Version => None,
        SpecPlace::Names => {
            Some(list(items(Some(node)).iter().filter(|name| !is_in_column(name, column)).cloned()))
        }
        SpecPlace::Declarations | SpecPlace::Row(_) | SpecPlace::Assignments | SpecPlace::ByColumn => {
            let mut kept = node.entries()?.to_vec();
            kept.retain(|(name, _)| !is_in_column(name, column));
            Some(Node::map(kept, Span::default()))
        }
    })
}

/// Gives one awkwardly named column at a time a plain name.
pub fn renamed(document: &Node, changes: &[Change]) -> Vec<Node> {
    let columns = declared(changes);
    let Some(free) = free_name(&columns) else { return Vec::new() };
    let awkward = columns.iter().filter(|column| !is_plain_name(&column.name));
    awkward.map(|column| rename_column(document, &column.name, &free)).collect()
}

fn rename_column(document: &Node, old: &str, new: &str) -> Node {
    edit(document, &mut |place, node| match place {
        SpecPlace::Version => None,
        SpecPlace::Condition => Some(text(node.key_text().replace(&identifier(old), new))),
        SpecPlace::Names => {
            let names = items(Some(node)).iter();
            Some(list(names.map(|name| if is_column(name, old) { text(new) } else { name.clone() })))
        }
        SpecPlace::Declarations | SpecPlace::Row(_) | SpecPlace::Assignments | SpecPlace::ByColumn => {
            let mut renamed = Vec::new();
            for (name, value) in node.entries()? {
                renamed.push((if is_column(name, old) { new } else { name.key_text() }, value.clone()));
            }
            Some(map(renamed))
        }
    })
}

/// Gives one column at a time a plainer type, and converts its values.
pub fn retyped(document: &Node, changes: &[Change]) -> Vec<Node> {
    let mut candidates = Vec::new();
    for old in declared(changes) {
        let old_values = distinct_values(document, &old);
        for new in plainer_fields(&old) {
            let mut converter = ValueConverter::default();
            let mut values = Vec::new();
            for value in &old_values {
                values.push((value.clone(), converter.convert(value, &old.data_type, &new.data_type)));
            }
            let candidate = ColumnReplacement { old: &old, new: &new, values }.apply(document);
            candidates.push(with_field_as_column(candidate, &old, &new));
        }
    }
    candidates
}

/// Where a struct gives way to one of its fields, conditions on that field are now on the column.
fn with_field_as_column(document: Node, old: &Field, new: &Field) -> Node {
    let DataType::Struct(inner) = &old.data_type else { return document };
    let Some(field) = inner.fields.iter().find(|field| field.data_type == new.data_type) else {
        return document;
    };
    let column = identifier(&old.name);
    let path = format!("{column}.{}", identifier(&field.name));
    edit(&document, &mut |place, node| match place {
        SpecPlace::Condition => Some(text(node.key_text().replace(&path, &column))),
        _ => None,
    })
}

/// Makes one value at a time plainer, everywhere that its column has it.
pub fn with_plain_values(document: &Node, changes: &[Change]) -> Vec<Node> {
    let mut candidates = Vec::new();
    for column in declared(changes) {
        for (index, value) in distinct_values(document, &column).into_iter().enumerate() {
            for plainer in plainer_values(&value, &column.data_type, index + 1) {
                let values = vec![(value.clone(), plainer)];
                candidates.push(ColumnReplacement { old: &column, new: &column, values }.apply(document));
            }
        }
    }
    candidates
}

/// The column's distinct values in the document's rows. They are compared as text, so that NaN equals NaN.
fn distinct_values(document: &Node, column: &Field) -> Vec<Value> {
    let mut values: Vec<Value> = Vec::new();
    for (place, node) in places_of(document) {
        if let SpecPlace::Row(_) = place
            && let Some(value) = cell(&node, column)
            && values.iter().all(|known| known.to_string() != value.to_string())
        {
            values.push(value);
        }
    }
    values
}

/// Reads a row's value for the column. It gives `None` if the column has another type in that row's version.
fn cell(row: &Node, column: &Field) -> Option<Value> {
    let Some(node) = row.get(&column.name) else { return Some(Value::Null) };
    let mut mistakes = Mistakes::default();
    let value = of_field(node, column, &mut mistakes);
    mistakes.is_empty().then_some(value)
}

/// Declares a column anew and replaces some of its values, in rows and in SQL alike.
struct ColumnReplacement<'a> {
    old: &'a Field,
    new: &'a Field,
    /// Each old value with the value that takes its place.
    values: Vec<(Value, Value)>,
}

impl ColumnReplacement<'_> {
    fn apply(&self, document: &Node) -> Node {
        let name = &self.old.name;
        edit(document, &mut |place, node| match place {
            SpecPlace::Condition => Some(self.sql(node)),
            SpecPlace::Declarations if self.old != self.new => {
                Some(with(node, name, self.declaration(node.get(name)?)))
            }
            SpecPlace::Assignments => Some(with(node, name, self.assignment(node.get(name)?))),
            SpecPlace::Row(_) => Some(with(node, name, self.new_cell(node)?)),
            SpecPlace::Declarations | SpecPlace::ByColumn | SpecPlace::Names | SpecPlace::Version => None,
        })
    }

    /// A column is declared by its type alone, or by a mapping that has the type and more.
    fn declaration(&self, old: &Node) -> Node {
        if entries(Some(old)).is_empty() {
            type_text(self.new)
        } else {
            with(old, "type", type_text(self.new))
        }
    }

    fn assignment(&self, sql: &Node) -> Node {
        let new_type = &self.new.data_type;
        if self.old.data_type == *new_type {
            return self.sql(sql);
        }
        // The old expression may not fit the new type.
        text(literal(&ordinary_value(new_type, self.values.len() + 1), new_type))
    }

    fn new_cell(&self, row: &Node) -> Option<Node> {
        let value = cell(row, self.old)?.to_string();
        let (from, to) = self.values.iter().find(|(from, _)| from.to_string() == value)?;
        // A cell that is left out reads as null, and stays left out.
        if from.is_null() && to.is_null() {
            return None;
        }
        Some(to_node(to, &self.new.data_type))
    }

    /// Replaces the literal that is all of the SQL, or that ends a comparison with the column.
    fn sql(&self, sql: &Node) -> Node {
        for (from, to) in &self.values {
            if from.is_null() {
                continue;
            }
            let Some(start) = sql.key_text().strip_suffix(&literal(from, &self.old.data_type)) else {
                continue;
            };
            if start.is_empty() || (start.ends_with(' ') && start.starts_with(&identifier(&self.old.name))) {
                return text(format!("{start}{}", literal(to, &self.new.data_type)));
            }
        }
        sql.clone()
    }
}
