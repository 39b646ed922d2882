//! Plainer conditions: a part of the old one, or an equality on the table's own values.

use super::places::{Place, one_at_a_time};
use crate::expr::{identifier, literal};
use crate::fuzz::document::{text, written_rows};
use crate::model::Change;
use crate::spec::Node;

/// Each equality costs a test, for every condition that is not one yet.
const MOST_EQUALITIES: usize = 6;

/// Conditions that some row meets, each with the position of its column, the first column first.
pub fn equalities(changes: &[Change]) -> Vec<(usize, String)> {
    let mut equalities: Vec<(usize, String)> = Vec::new();
    for (schema, rows) in written_rows(changes) {
        for (column, field) in
            schema.fields.iter().enumerate().filter(|(_, field)| field.data_type.is_comparable())
        {
            for value in rows.iter().map(|row| &row[column]).filter(|value| !value.is_null()).take(2) {
                let equality =
                    (column, format!("{} = {}", identifier(&field.name), literal(value, &field.data_type)));
                if !equalities.contains(&equality) {
                    equalities.push(equality);
                }
            }
        }
    }
    equalities.sort_by_key(|(column, _)| *column);
    equalities.truncate(MOST_EQUALITIES);
    equalities
}

pub fn simpler(document: &Node, changes: &[Change]) -> Vec<Node> {
    let equalities = equalities(changes);
    one_at_a_time(document, |place, node| {
        let Some(sql) = node.text().filter(|sql| place == Place::Condition && *sql != "true") else {
            return Vec::new();
        };
        // Moving only to an earlier column frees the later ones to be dropped, and cannot go round in circles.
        let own_column = equalities.iter().find(|(_, equality)| equality == sql).map(|(column, _)| *column);
        let earlier = equalities.iter().filter(|(column, _)| own_column.is_none_or(|own| *column < own));
        ["true"]
            .into_iter()
            .chain(operands(sql))
            .chain(earlier.map(|(_, sql)| sql.as_str()))
            .map(text)
            .collect()
    })
}

/// The text on each side of an `AND` or `OR`, or inside a `NOT`. What is not a condition is thrown out later.
fn operands(sql: &str) -> Vec<&str> {
    let negated = sql.strip_prefix("NOT (").and_then(|inner| inner.strip_suffix(')'));
    let joints = sql.match_indices(" AND ").chain(sql.match_indices(" OR "));
    joints.flat_map(|(at, joint)| [&sql[..at], &sql[at + joint.len()..]]).chain(negated).collect()
}
