//! Converts the typed tree to the public one, for engines that parse no SQL.

use super::arithmetic::ArithmeticOp;
use super::compare::ComparisonOp;
use super::portable::{ExpressionTree, TreeOperator};
use super::tree::{ExprNode, ExprOp};
use crate::protocol::{DataType, Value};

/// Converts a node and everything below it.
pub fn to_tree(node: &ExprNode) -> ExpressionTree {
    let data_type = &node.data_type;
    if let Some(path) = node.path() {
        return ExpressionTree::Column { data_type: data_type.to_string(), path };
    }
    if let Some(value) = node.value() {
        return constant(&value, data_type);
    }
    match &node.op {
        ExprOp::Column { .. } | ExprOp::Literal { .. } => {
            unreachable!("columns and constants are converted above")
        }
        ExprOp::Field { name, .. } => {
            let name = scalar(Some(name.clone()), &DataType::String);
            call("get_field", data_type, vec![to_tree(&node.args[0]), name])
        }
        ExprOp::And => operator(TreeOperator::And, node),
        ExprOp::Or => operator(TreeOperator::Or, node),
        ExprOp::Not if matches!(node.args[0].op, ExprOp::IsNull) => {
            operator(TreeOperator::IsNotNull, &node.args[0])
        }
        ExprOp::Not => operator(TreeOperator::Not, node),
        ExprOp::IsNull => operator(TreeOperator::IsNull, node),
        ExprOp::Compare(comparison) => operator(comparison_operator(*comparison), node),
        ExprOp::In(_) => operator(TreeOperator::In, node),
        ExprOp::Like => operator(TreeOperator::Like, node),
        ExprOp::Arithmetic(ArithmeticOp::Add) => operator(TreeOperator::Add, node),
        ExprOp::Arithmetic(ArithmeticOp::Subtract) => operator(TreeOperator::Subtract, node),
        ExprOp::Arithmetic(ArithmeticOp::Multiply) => operator(TreeOperator::Multiply, node),
        ExprOp::Arithmetic(ArithmeticOp::Divide) => operator(TreeOperator::Divide, node),
        ExprOp::Arithmetic(ArithmeticOp::Quotient) => operator(TreeOperator::IntegerDivide, node),
        ExprOp::Arithmetic(ArithmeticOp::Remainder) => operator(TreeOperator::Remainder, node),
        ExprOp::Arithmetic(ArithmeticOp::Modulo) => call("pmod", data_type, operands(node)),
        ExprOp::Cast(_) => operator(TreeOperator::Cast, node),
        ExprOp::Case => operator(TreeOperator::Case, node),
        ExprOp::Coalesce => call("coalesce", data_type, operands(node)),
        ExprOp::Call(function) if function.name == "negative" => operator(TreeOperator::Negate, node),
        ExprOp::Call(function) => call(function.name, data_type, operands(node)),
    }
}

fn comparison_operator(comparison: ComparisonOp) -> TreeOperator {
    match comparison {
        ComparisonOp::Equal => TreeOperator::Equal,
        ComparisonOp::NotEqual => TreeOperator::NotEqual,
        ComparisonOp::Less => TreeOperator::Less,
        ComparisonOp::LessOrEqual => TreeOperator::LessOrEqual,
        ComparisonOp::Greater => TreeOperator::Greater,
        ComparisonOp::GreaterOrEqual => TreeOperator::GreaterOrEqual,
        ComparisonOp::NullSafeEqual => TreeOperator::NullSafeEqual,
    }
}

fn operands(node: &ExprNode) -> Vec<ExpressionTree> {
    node.args.iter().map(to_tree).collect()
}

/// Applies `op` to the operands of the node.
fn operator(op: TreeOperator, node: &ExprNode) -> ExpressionTree {
    ExpressionTree::Operator { op, data_type: node.data_type.to_string(), args: operands(node) }
}

fn call(name: &str, data_type: &DataType, args: Vec<ExpressionTree>) -> ExpressionTree {
    ExpressionTree::Call { data_type: data_type.to_string(), args, name: name.to_owned() }
}

/// Converts a constant. A nested one becomes the call that makes it, so that an engine reads only scalars.
fn constant(value: &Value, data_type: &DataType) -> ExpressionTree {
    let child_types: Vec<&DataType> = data_type.children().into_iter().map(|(_, child)| child).collect();
    match value {
        Value::Array(items) => {
            call("array", data_type, items.iter().map(|item| constant(item, child_types[0])).collect())
        }
        Value::Map(entries) => {
            let mut args = Vec::new();
            for (key, value) in entries {
                args.push(constant(key, child_types[0]));
                args.push(constant(value, child_types[1]));
            }
            call("map", data_type, args)
        }
        Value::Struct(members) => {
            let args = members.iter().zip(child_types).map(|(member, child)| constant(member, child));
            call("struct", data_type, args.collect())
        }
        Value::Null => scalar(None, data_type),
        Value::String(text) => scalar(Some(text.clone()), data_type),
        Value::Binary(bytes) => scalar(Some(hex::encode(bytes)), data_type),
        other => scalar(Some(other.to_string()), data_type),
    }
}

fn scalar(value: Option<String>, data_type: &DataType) -> ExpressionTree {
    ExpressionTree::Literal { data_type: data_type.to_string(), value }
}
