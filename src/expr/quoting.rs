//! SQL that is valid, but that was most likely meant as a plain value. YAML takes one layer of quotes
//! off, so `'2024-03-01'` arrives as a subtraction, and `'007'` as the number 7.

use super::cast::Conversion;
use super::error::{ExprError, excerpt};
use super::kinds::{are_same_container, is_number, is_time};
use super::{Expr, literal, nested};
use crate::protocol::{DataType, Schema, Value};

/// Returns an error if storing the expression would turn a number, or a constant boolean, into text.
/// Spark allows both, so this is for specs only, and not for tables that others wrote.
pub fn unasked_text(sql: &str, schema: &Schema, target: &DataType) -> Option<ExprError> {
    let expr = Expr::bind(sql, schema).ok()?;
    let is_constant = expr.inputs().is_empty();
    let source = types_stored_as_text(expr.data_type(), target)
        .into_iter()
        .find(|source| is_number(source) || (is_constant && **source == DataType::Boolean))?;

    let shown = excerpt(sql);
    let help = if target.is_nested() {
        "put each text in SQL's quotes, or in CAST(... AS STRING)".to_owned()
    } else if is_constant {
        format!("for this very text write {}; for its result write CAST({shown} AS STRING)", quote_twice(sql))
    } else {
        format!("write CAST({shown} AS STRING)")
    };
    let message = format!("`{shown}` is SQL, and would store {source} as string without a CAST");
    Some(ExprError::ill_typed(message).with_help(help))
}

/// Says how to quote SQL that gives a number, if its text is a date, timestamp or binary value that fits.
pub(super) fn help_for_number(sql: &str, source: &DataType, target: &DataType) -> Option<String> {
    let is_written_as_text = is_time(target) || *target == DataType::Binary;
    if !is_number(source) || !is_written_as_text || Value::parse(sql, target).is_err() {
        return None;
    }
    Some(format!("this is SQL, and gives a number; for the value as it stands write {}", quote_twice(sql)))
}

/// Puts the text in SQL's quotes, and that in YAML's.
fn quote_twice(text: &str) -> String {
    let sql = literal(&Value::String(excerpt(text)), &DataType::String);
    serde_json::Value::from(sql).to_string()
}

/// Lists the types of the parts of `from` that would be stored in a string, at any depth of `to`.
fn types_stored_as_text<'a>(from: &'a DataType, to: &DataType) -> Vec<&'a DataType> {
    let mut found = Vec::new();
    if *to == DataType::String {
        found.push(from);
    } else if let (DataType::Struct(source), DataType::Struct(target)) = (from, to) {
        let positions = nested::field_sources(source, target, Conversion::Store).unwrap_or_default();
        for (position, field) in positions.into_iter().zip(&target.fields) {
            if let Some(position) = position {
                found.extend(types_stored_as_text(&source.fields[position].data_type, &field.data_type));
            }
        }
    } else if are_same_container(from, to) {
        for ((_, source), (_, target)) in from.children().into_iter().zip(to.children()) {
            found.extend(types_stored_as_text(source, target));
        }
    }
    found
}
