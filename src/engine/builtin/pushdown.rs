//! A filter's tree as the kernel's predicate, with which it skips files and row groups.

use buoyant_kernel::expressions::{Expression, Predicate, Scalar};
use serde_json::Value as Json;

use crate::protocol::{DataType, Value};

/// What the kernel has no form for becomes its unknown predicate, which skips nothing.
pub(super) fn predicate(node: &Json) -> Predicate {
    translate(node).unwrap_or_else(|| Predicate::unknown("filtered after the scan"))
}

fn translate(node: &Json) -> Option<Predicate> {
    let arguments = node["args"].as_array().map_or(&[][..], Vec::as_slice);
    Some(match (node["op"].as_str()?, arguments) {
        ("and", all) => Predicate::and_from(all.iter().map(predicate)),
        ("or", any) => Predicate::or_from(any.iter().map(predicate)),
        ("not", [inner]) => Predicate::not(predicate(inner)),
        ("is_null", [value]) => operand(value)?.is_null(),
        ("is_not_null", [value]) => operand(value)?.is_not_null(),
        ("in", [value, candidates @ ..]) => {
            let equalities = candidates.iter().map(|candidate| comparison("=", value, candidate));
            Predicate::or_from(equalities.collect::<Option<Vec<_>>>()?)
        }
        ("column" | "literal", []) => Predicate::from_expr(operand(node)?),
        (op, [left, right]) => comparison(op, left, right)?,
        _ => return None,
    })
}

fn comparison(op: &str, left: &Json, right: &Json) -> Option<Predicate> {
    if left["type"] != right["type"] {
        return None;
    }
    let (left, right) = (operand(left)?, operand(right)?);
    Some(match op {
        "=" => left.eq(right),
        "<>" => left.ne(right),
        "<" => left.lt(right),
        "<=" => left.le(right),
        ">" => left.gt(right),
        ">=" => left.ge(right),
        "<=>" => Predicate::not(left.distinct(right)),
        _ => return None,
    })
}

/// A column or a literal of a type that has statistics.
fn operand(node: &Json) -> Option<Expression> {
    let data_type = DataType::from_name(node["type"].as_str()?).ok().filter(DataType::is_comparable)?;
    match node["op"].as_str()? {
        "column" => {
            let path: Option<Vec<_>> = node["path"].as_array()?.iter().map(Json::as_str).collect();
            Some(Expression::column(path?))
        }
        "literal" => scalar(node["value"].as_str()?, &data_type).map(Expression::literal),
        _ => None,
    }
}

fn scalar(text: &str, data_type: &DataType) -> Option<Scalar> {
    Some(match (Value::parse(text, data_type).ok()?, data_type) {
        (Value::Boolean(flag), _) => Scalar::Boolean(flag),
        (Value::Integer(number), DataType::Byte) => Scalar::Byte(number.try_into().ok()?),
        (Value::Integer(number), DataType::Short) => Scalar::Short(number.try_into().ok()?),
        (Value::Integer(number), DataType::Integer) => Scalar::Integer(number.try_into().ok()?),
        (Value::Integer(number), _) => Scalar::Long(number),
        (Value::Float(number), _) => Scalar::Float(number),
        (Value::Double(number), _) => Scalar::Double(number),
        (Value::Decimal { unscaled, scale }, DataType::Decimal { precision, .. }) => {
            Scalar::decimal(unscaled, *precision, scale).ok()?
        }
        (Value::String(text), _) => Scalar::String(text),
        (Value::Binary(digits), _) => Scalar::Binary(hex::decode(digits).ok()?),
        (Value::Date(days), _) => Scalar::Date(days),
        (Value::Timestamp(micros), _) => Scalar::Timestamp(micros),
        (Value::TimestampNtz(micros), _) => Scalar::TimestampNtz(micros),
        _ => return None,
    })
}
