//! Spark's ANSI rules for the type in which two operands meet.

use super::decimal::Shape;
use super::error::{ExprError, Result};
use super::tree::Node;
use crate::protocol::schema::same_name;
use crate::protocol::{DataType, Field, Schema};

pub fn is_exact(data_type: &DataType) -> bool {
    Shape::of(data_type).is_some()
}

pub fn is_number(data_type: &DataType) -> bool {
    is_exact(data_type) || data_type.is_floating()
}

pub fn is_timestamp(data_type: &DataType) -> bool {
    matches!(data_type, DataType::Timestamp | DataType::TimestampNtz)
}

pub fn is_time(data_type: &DataType) -> bool {
    is_timestamp(data_type) || *data_type == DataType::Date
}

/// Whether values can be compared: maps and variants cannot, at any depth.
pub fn is_ordered(data_type: &DataType) -> bool {
    !data_type.contains(&|inner| matches!(inner, DataType::Map { .. } | DataType::Variant))
}

/// The node as a boolean, which it must be unless it is `NULL`.
pub fn condition(node: Node, role: &str) -> Result<Node> {
    match &node.data_type {
        DataType::Boolean | DataType::Void => node.cast(&DataType::Boolean),
        other => Err(ExprError::ill_typed(format!("{role} must be boolean, but this is {other}"))),
    }
}

/// The type in which all the nodes meet.
pub fn common_type(nodes: &[Node], role: &str) -> Result<DataType> {
    nodes.iter().try_fold(DataType::Void, |so_far, node| {
        wider(&so_far, &node.data_type).ok_or_else(|| {
            ExprError::ill_typed(format!("{role} cannot mix {so_far} and {}", node.data_type))
                .with_help("add a CAST, or use a literal of the right type")
        })
    })
}

fn wider(left: &DataType, right: &DataType) -> Option<DataType> {
    use DataType::*;
    Some(match (left, right) {
        _ if left == right => left.clone(),
        (Void, other) | (other, Void) => other.clone(),
        (String, other) | (other, String) => match other {
            _ if other.is_integer() => Long,
            _ if is_number(other) => Double,
            _ => other.is_comparable().then(|| other.clone())?,
        },
        _ if is_exact(left) && is_exact(right) => {
            let (a, b) = (Shape::of(left)?, Shape::of(right)?);
            match left.is_integer() && right.is_integer() {
                true => if a.precision > b.precision { left } else { right }.clone(),
                false => a.union(b).keeping_whole_digits(),
            }
        }
        _ if is_number(left) && is_number(right) => Double,
        (Date, other) | (other, Date) if is_timestamp(other) => other.clone(),
        _ if is_timestamp(left) && is_timestamp(right) => Timestamp,
        (Array { element: a, .. }, Array { element: b, .. }) => {
            Array { element: wider(a, b)?.into(), contains_null: true }
        }
        (Map { key, value, .. }, Map { key: other_key, value: other_value, .. }) => Map {
            key: wider(key, other_key)?.into(),
            value: wider(value, other_value)?.into(),
            value_contains_null: true,
        },
        (Struct(a), Struct(b)) if a.fields.len() == b.fields.len() => {
            let named_alike = |a: &Field, b: &Field| {
                same_name(&a.name, &b.name) || is_positional(left) || is_positional(right)
            };
            let field = |(a, b): (&Field, &Field)| {
                Some(Field::new(&a.name, wider(&a.data_type, &b.data_type).filter(|_| named_alike(a, b))?))
            };
            Struct(Schema::new(a.fields.iter().zip(&b.fields).map(field).collect::<Option<_>>()?))
        }
        _ => return None,
    })
}

/// The name that `struct(...)` gives a field that has none.
pub fn positional_name(index: usize) -> String {
    format!("col{}", index + 1)
}

/// Whether this is a struct whose fields have only those names.
pub fn is_positional(data_type: &DataType) -> bool {
    matches!(data_type, DataType::Struct(schema) if schema.names().enumerate().all(|(index, name)| name == positional_name(index)))
}

/// Whether every dialect makes this conversion unasked, and with the same result.
pub fn is_harmless(from: &DataType, to: &DataType) -> bool {
    match (Shape::of(from), Shape::of(to)) {
        (Some(from), Some(to)) => from.union(to) == to,
        _ if from.is_nested() => {
            from.children().iter().zip(to.children()).all(|(a, b)| is_harmless(a.1, b.1))
        }
        _ => from == to || *from == DataType::Void || (*from == DataType::Float && *to == DataType::Double),
    }
}
