//! Converts the typed tree to the public one, for engines that parse no SQL.

use super::arithmetic::Arithmetic;
use super::compare::Comparison;
use super::portable::{ExpressionTree, TreeOperator};
use super::tree::{Node, Op};
use crate::protocol::{DataType, Value};

/// Converts a node and everything below it.
pub fn to_tree(node: &Node) -> ExpressionTree {
    let data_type = &node.data_type;
    if let Some(path) = node.path() {
        return ExpressionTree::Column { data_type: data_type.to_string(), path };
    }
    if let Some(value) = node.value() {
        return constant(&value, data_type);
    }
    match &node.op {
        Op::Column { .. } | Op::Literal { .. } => unreachable!("columns and constants are converted above"),
        Op::Field { name, .. } => {
            let name = scalar(Some(name.clone()), &DataType::String);
            call("get_field", data_type, vec![to_tree(&node.args[0]), name])
        }
        Op::And => operator(TreeOperator::And, node),
        Op::Or => operator(TreeOperator::Or, node),
        Op::Not if matches!(node.args[0].op, Op::IsNull) => operator(TreeOperator::IsNotNull, &node.args[0]),
        Op::Not => operator(TreeOperator::Not, node),
        Op::IsNull => operator(TreeOperator::IsNull, node),
        Op::Compare(comparison) => operator(comparison_operator(*comparison), node),
        Op::In(_) => operator(TreeOperator::In, node),
        Op::Like => operator(TreeOperator::Like, node),
        Op::Arithmetic(Arithmetic::Add) => operator(TreeOperator::Add, node),
        Op::Arithmetic(Arithmetic::Subtract) => operator(TreeOperator::Subtract, node),
        Op::Arithmetic(Arithmetic::Multiply) => operator(TreeOperator::Multiply, node),
        Op::Arithmetic(Arithmetic::Divide) => operator(TreeOperator::Divide, node),
        Op::Arithmetic(Arithmetic::Quotient) => operator(TreeOperator::IntegerDivide, node),
        Op::Arithmetic(Arithmetic::Remainder) => operator(TreeOperator::Remainder, node),
        Op::Arithmetic(Arithmetic::Modulo) => call("pmod", data_type, operands(node)),
        Op::Cast(_) => operator(TreeOperator::Cast, node),
        Op::Case => operator(TreeOperator::Case, node),
        Op::Coalesce => call("coalesce", data_type, operands(node)),
        Op::Call(function) if function.name == "negative" => operator(TreeOperator::Negate, node),
        Op::Call(function) => call(function.name, data_type, operands(node)),
    }
}

fn comparison_operator(comparison: Comparison) -> TreeOperator {
    match comparison {
        Comparison::Equal => TreeOperator::Equal,
        Comparison::NotEqual => TreeOperator::NotEqual,
        Comparison::Less => TreeOperator::Less,
        Comparison::LessOrEqual => TreeOperator::LessOrEqual,
        Comparison::Greater => TreeOperator::Greater,
        Comparison::GreaterOrEqual => TreeOperator::GreaterOrEqual,
        Comparison::Same => TreeOperator::NullSafeEqual,
    }
}

fn operands(node: &Node) -> Vec<ExpressionTree> {
    node.args.iter().map(to_tree).collect()
}

/// Applies `op` to the operands of the node.
fn operator(op: TreeOperator, node: &Node) -> ExpressionTree {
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
