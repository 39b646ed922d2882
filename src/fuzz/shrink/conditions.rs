//! Plainer conditions: a part of the old one, or an equality on the table's own values.

use super::places::{SpecPlace, places_of, with_place};
use crate::expr::{identifier, literal};
use crate::fuzz::document::{text, written_rows};
use crate::model::Change;
use crate::spec::Node;

/// Each equality costs a test, for every condition that is not one yet.
const MOST_EQUALITIES: usize = 6;

/// The condition `column = value`, for a value that some row has.
#[derive(PartialEq)]
pub struct ColumnEquality {
    /// The position of the column.
    column: usize,
    pub sql: String,
}

/// Finds a few equalities that some row meets. Those on earlier columns come first.
pub fn equalities(changes: &[Change]) -> Vec<ColumnEquality> {
    let mut equalities = Vec::new();
    for (schema, rows) in written_rows(changes) {
        for (column, field) in schema.fields.iter().enumerate() {
            if !field.data_type.is_comparable() {
                continue;
            }
            for value in rows.iter().map(|row| &row[column]).filter(|value| !value.is_null()).take(2) {
                let sql = format!("{} = {}", identifier(&field.name), literal(value, &field.data_type));
                let equality = ColumnEquality { column, sql };
                if !equalities.contains(&equality) {
                    equalities.push(equality);
                }
            }
        }
    }
    equalities.sort_by_key(|equality| equality.column);
    equalities.truncate(MOST_EQUALITIES);
    equalities
}

/// Replaces one condition at a time with a plainer one.
pub fn simpler(document: &Node, changes: &[Change]) -> Vec<Node> {
    let equalities = equalities(changes);
    let mut candidates = Vec::new();
    for (index, (place, node)) in places_of(document).into_iter().enumerate() {
        if place == SpecPlace::Condition
            && let Some(sql) = node.text()
        {
            for plainer in plainer_conditions(sql, &equalities) {
                candidates.push(with_place(document, index, &text(plainer)));
            }
        }
    }
    candidates
}

fn plainer_conditions<'a>(sql: &'a str, equalities: &'a [ColumnEquality]) -> Vec<&'a str> {
    if sql == "true" {
        return Vec::new();
    }
    let mut plainer = vec!["true"];
    plainer.extend(operands(sql));
    // Moving only to an earlier column frees the later ones to be dropped, and cannot go round in circles.
    let own = equalities.iter().find(|equality| equality.sql == sql);
    for equality in equalities {
        if own.is_none_or(|own| equality.column < own.column) {
            plainer.push(&equality.sql);
        }
    }
    plainer
}

/// The text on each side of an `AND` or `OR`, or inside a `NOT`. What is not a condition is thrown out later.
fn operands(sql: &str) -> Vec<&str> {
    let mut operands = Vec::new();
    for (start, operator) in sql.match_indices(" AND ").chain(sql.match_indices(" OR ")) {
        operands.push(&sql[..start]);
        operands.push(&sql[start + operator.len()..]);
    }
    if let Some(negated) = sql.strip_prefix("NOT (").and_then(|rest| rest.strip_suffix(')')) {
        operands.push(negated);
    }
    operands
}
