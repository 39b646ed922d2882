//! SQL that is valid, but that was most likely meant as a plain value. YAML takes one layer of quotes
//! off, so `'2024-03-01'` arrives as a subtraction, and `'007'` as the number 7.

use super::cast::Mode;
use super::coerce::{is_number, is_time};
use super::error::{ExprError, excerpt};
use super::{Expr, literal, nested};
use crate::protocol::{DataType, Schema, Value};

/// Why storing the expression would make text of something else, if it would: of a number, or of a
/// constant boolean. Spark allows both, so this is for specs only, and not for tables that others wrote.
pub fn unasked_text(sql: &str, schema: &Schema, target: &DataType) -> Option<ExprError> {
    let expr = Expr::bind(sql, schema).ok()?;
    let is_constant = expr.inputs().is_empty();
    let types = stored_as_text(expr.data_type(), target);
    let own = types.into_iter().find(|own| is_number(own) || (is_constant && **own == DataType::Boolean))?;
    let error = ExprError::ill_typed(format!(
        "`{}` is SQL, and would store {own} as string without a CAST",
        excerpt(sql)
    ));
    let help = if target.is_nested() {
        "put each text in SQL's quotes, or in CAST(... AS STRING)".to_owned()
    } else if is_constant {
        format!(
            "for this very text write {}; for its result write CAST({} AS STRING)",
            as_text(sql),
            excerpt(sql)
        )
    } else {
        format!("write CAST({} AS STRING)", excerpt(sql))
    };
    Some(error.with_help(help))
}

/// How to quote SQL that gives a number where a date, a time or bytes are wanted.
pub(super) fn quoting_help(sql: &str, own: &DataType, target: &DataType) -> Option<String> {
    let is_written_as_text = is_time(target) || *target == DataType::Binary;
    if !is_number(own) || !is_written_as_text || Value::parse(sql, target).is_err() {
        return None;
    }
    Some(format!("this is SQL, and gives a number; for the value as it stands write {}", as_text(sql)))
}

/// The text in SQL's quotes, inside YAML's.
fn as_text(text: &str) -> String {
    serde_json::Value::from(literal(&Value::String(excerpt(text)), &DataType::String)).to_string()
}

/// The types of the parts of `from` that land in a string, at any depth of `to`.
fn stored_as_text<'a>(from: &'a DataType, to: &DataType) -> Vec<&'a DataType> {
    let mut found = Vec::new();
    match (from, to) {
        (_, DataType::String) => found.push(from),
        (DataType::Struct(own), DataType::Struct(target)) => {
            let sources = nested::field_sources(from, target, Mode::Store).unwrap_or_default();
            for (source, field) in sources.into_iter().zip(&target.fields) {
                if let Some(source) = source {
                    found.extend(stored_as_text(&own.fields[source].data_type, &field.data_type));
                }
            }
        }
        (DataType::Array { .. }, DataType::Array { .. }) | (DataType::Map { .. }, DataType::Map { .. }) => {
            for ((_, own), (_, target)) in from.children().into_iter().zip(to.children()) {
                found.extend(stored_as_text(own, target));
            }
        }
        _ => {}
    }
    found
}
