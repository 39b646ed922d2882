//! Spark's ANSI rules for the common type of operands that differ.

use super::decimal::DecimalShape;
use super::error::{ExprError, ExprResult};
use super::kinds::{is_number, is_time};
use super::tree::ExprNode;
use crate::protocol::schema::same_name;
use crate::protocol::{DataType, Field, Schema};

/// Returns the node as a boolean, which it must be unless it is `NULL`. `role` names it in an error.
pub fn condition(node: ExprNode, role: &str) -> ExprResult<ExprNode> {
    if !matches!(node.data_type, DataType::Boolean | DataType::Void) {
        return Err(ExprError::ill_typed(format!("{role} must be boolean, but this is {}", node.data_type)));
    }
    node.cast(&DataType::Boolean)
}

/// Finds the type that all the nodes are cast to when they are used together.
pub fn common_type<'a>(nodes: impl IntoIterator<Item = &'a ExprNode>, role: &str) -> ExprResult<DataType> {
    let mut common = DataType::Void;
    for node in nodes {
        let Some(widened) = wider(&common, &node.data_type) else {
            let message = format!("{role} cannot mix {common} and {}", node.data_type);
            return Err(
                ExprError::ill_typed(message).with_help("add a CAST, or use a literal of the right type")
            );
        };
        common = widened;
    }
    Ok(common)
}

/// Finds the common type of two, if they have one.
fn wider(left: &DataType, right: &DataType) -> Option<DataType> {
    if left == right || *right == DataType::Void {
        Some(left.clone())
    } else if *left == DataType::Void {
        Some(right.clone())
    } else if *left == DataType::String {
        wider_with_string(right)
    } else if *right == DataType::String {
        wider_with_string(left)
    } else if is_number(left) && is_number(right) {
        Some(wider_number(left, right))
    } else if is_time(left) && is_time(right) {
        // The two differ, so they are a date and a timestamp of either kind, or one timestamp of each kind.
        let has_zone = *left == DataType::Timestamp || *right == DataType::Timestamp;
        Some(if has_zone { DataType::Timestamp } else { DataType::TimestampNtz })
    } else {
        wider_nested(left, right)
    }
}

fn wider_with_string(other: &DataType) -> Option<DataType> {
    if other.is_integer() {
        Some(DataType::Long)
    } else if is_number(other) {
        Some(DataType::Double)
    } else if other.is_comparable() {
        Some(other.clone())
    } else {
        None
    }
}

fn wider_number(left: &DataType, right: &DataType) -> DataType {
    let (Some(left_shape), Some(right_shape)) = (DecimalShape::of(left), DecimalShape::of(right)) else {
        return DataType::Double;
    };
    if !left.is_integer() || !right.is_integer() {
        left_shape.union(right_shape).to_type()
    } else if left_shape.precision > right_shape.precision {
        left.clone()
    } else {
        right.clone()
    }
}

/// Finds the common type of two arrays, two maps or two structs. Every part of it is nullable.
fn wider_nested(left: &DataType, right: &DataType) -> Option<DataType> {
    if let (DataType::Array { element, .. }, DataType::Array { element: other, .. }) = (left, right) {
        return Some(DataType::Array { element: wider(element, other)?.into(), contains_null: true });
    }
    if let DataType::Map { key, value, .. } = left
        && let DataType::Map { key: other_key, value: other_value, .. } = right
    {
        return Some(DataType::Map {
            key: wider(key, other_key)?.into(),
            value: wider(value, other_value)?.into(),
            value_contains_null: true,
        });
    }
    if let (DataType::Struct(left), DataType::Struct(right)) = (left, right) {
        return wider_struct(left, right);
    }
    None
}

fn wider_struct(left: &Schema, right: &Schema) -> Option<DataType> {
    if left.fields.len() != right.fields.len() {
        return None;
    }
    let names_matter = !is_positional(left) && !is_positional(right);
    let mut fields = Vec::new();
    for (field, other) in left.fields.iter().zip(&right.fields) {
        if names_matter && !same_name(&field.name, &other.name) {
            return None;
        }
        fields.push(Field::new(&field.name, wider(&field.data_type, &other.data_type)?));
    }
    Some(DataType::Struct(Schema::new(fields)))
}

/// Returns the name that `struct(...)` gives a field that has none.
pub fn positional_name(index: usize) -> String {
    format!("col{}", index + 1)
}

/// Whether every field of the struct has its [`positional_name`].
pub fn is_positional(schema: &Schema) -> bool {
    schema.names().enumerate().all(|(index, name)| name == positional_name(index))
}
