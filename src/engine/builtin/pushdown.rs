//! A filter's tree as the kernel's predicate, with which it skips files and row groups.

use buoyant_kernel::expressions::{Expression, Predicate, Scalar};

use crate::expr::{ExpressionTree, TreeOperator};
use crate::protocol::{DataType, Value};

/// What the kernel has no form for becomes its unknown predicate, which skips nothing.
pub(super) fn predicate(tree: &ExpressionTree) -> Predicate {
    translate(tree).unwrap_or_else(|| Predicate::unknown("filtered after the scan"))
}

fn translate(tree: &ExpressionTree) -> Option<Predicate> {
    let ExpressionTree::Operator { op, args, .. } = tree else {
        return Some(Predicate::from_expr(operand(tree)?));
    };
    match (*op, args.as_slice()) {
        (TreeOperator::And, all) => Some(Predicate::and_from(all.iter().map(predicate))),
        (TreeOperator::Or, any) => Some(Predicate::or_from(any.iter().map(predicate))),
        (TreeOperator::Not, [inner]) => Some(Predicate::not(predicate(inner))),
        (TreeOperator::IsNull, [value]) => Some(operand(value)?.is_null()),
        (TreeOperator::IsNotNull, [value]) => Some(operand(value)?.is_not_null()),
        (TreeOperator::In, [value, candidates @ ..]) => {
            let mut equalities = Vec::new();
            for candidate in candidates {
                equalities.push(comparison(TreeOperator::Equal, value, candidate)?);
            }
            Some(Predicate::or_from(equalities))
        }
        (op, [left, right]) => comparison(op, left, right),
        _ => None,
    }
}

fn comparison(op: TreeOperator, left: &ExpressionTree, right: &ExpressionTree) -> Option<Predicate> {
    if left.data_type() != right.data_type() {
        return None;
    }
    let (left, right) = (operand(left)?, operand(right)?);
    match op {
        TreeOperator::Equal => Some(left.eq(right)),
        TreeOperator::NotEqual => Some(left.ne(right)),
        TreeOperator::Less => Some(left.lt(right)),
        TreeOperator::LessOrEqual => Some(left.le(right)),
        TreeOperator::Greater => Some(left.gt(right)),
        TreeOperator::GreaterOrEqual => Some(left.ge(right)),
        TreeOperator::NullSafeEqual => Some(Predicate::not(left.distinct(right))),
        _ => None,
    }
}

/// A column or a literal of a type that has statistics.
fn operand(tree: &ExpressionTree) -> Option<Expression> {
    let data_type = DataType::from_name(tree.data_type()).ok()?;
    if !data_type.is_comparable() {
        return None;
    }
    match tree {
        ExpressionTree::Column { path, .. } => Some(Expression::column(path.iter().map(String::as_str))),
        ExpressionTree::Literal { value, .. } => {
            Some(Expression::literal(scalar(value.as_ref()?, &data_type)?))
        }
        ExpressionTree::Call { .. } | ExpressionTree::Operator { .. } => None,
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
