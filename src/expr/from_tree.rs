//! Reads the public tree back into the typed one. A check's tree has its casts written out, so it keeps the
//! meaning that it had when the suite was built, whatever SQL a later dat takes.

use super::arithmetic::ArithmeticOp;
use super::bind::{Binder, field};
use super::compare::{ComparisonOp, SortedList};
use super::error::{ExprError, ExprResult, excerpt};
use super::functions::{self, Indexing};
use super::portable::{ExpressionTree, TreeOperator};
use super::tree::{ExprNode, ExprOp};
use super::{Expr, parse_type};
use crate::protocol::{DataType, Schema, Value};

impl Expr {
    /// Binds the tree that dat made of `sql`, without reading the SQL again.
    pub fn from_tree(sql: &str, tree: &ExpressionTree, schema: &Schema) -> ExprResult<Self> {
        let root = read(tree, &Binder::new(schema))?;
        // The tree does not say whether it depends on the dialect, so this is the cautious answer.
        Ok(Self::of_root(sql.to_owned(), root, true))
    }
}

fn read(tree: &ExpressionTree, binder: &Binder) -> ExprResult<ExprNode> {
    match tree {
        ExpressionTree::Column { path, .. } => {
            let mut node = binder.column(path.first().map_or("", String::as_str))?;
            for name in &path[1..] {
                node = field(&node, name)?;
            }
            Ok(node)
        }
        ExpressionTree::Literal { data_type, value } => {
            let (data_type, _) = parse_type(data_type)?;
            let value = match value {
                Some(text) => read_value(text, &data_type).ok_or_else(|| unknown("value", text))?,
                None => Value::Null,
            };
            ExprNode::literal(&value, data_type)
        }
        ExpressionTree::Call { data_type, args, name } => {
            call(name, read_all(args, binder)?, parse_type(data_type)?.0)
        }
        ExpressionTree::Operator { op, data_type, args } => {
            operator(*op, read_all(args, binder)?, parse_type(data_type)?.0)
        }
    }
}

fn read_all(trees: &[ExpressionTree], binder: &Binder) -> ExprResult<Vec<ExprNode>> {
    trees.iter().map(|tree| read(tree, binder)).collect()
}

fn read_value(text: &str, data_type: &DataType) -> Option<Value> {
    if *data_type == DataType::Binary {
        return hex::decode(text).ok().map(Value::Binary);
    }
    Value::parse(text, data_type).ok()
}

fn unknown(what: &str, text: &str) -> ExprError {
    ExprError::syntax(format!("the filter's tree has the unknown {what} `{}`", excerpt(text)))
}

fn operator(operator: TreeOperator, args: Vec<ExprNode>, data_type: DataType) -> ExprResult<ExprNode> {
    let op = match operator {
        TreeOperator::And => ExprOp::And,
        TreeOperator::Or => ExprOp::Or,
        TreeOperator::Not => ExprOp::Not,
        TreeOperator::Equal => ExprOp::Compare(ComparisonOp::Equal),
        TreeOperator::NotEqual => ExprOp::Compare(ComparisonOp::NotEqual),
        TreeOperator::Less => ExprOp::Compare(ComparisonOp::Less),
        TreeOperator::LessOrEqual => ExprOp::Compare(ComparisonOp::LessOrEqual),
        TreeOperator::Greater => ExprOp::Compare(ComparisonOp::Greater),
        TreeOperator::GreaterOrEqual => ExprOp::Compare(ComparisonOp::GreaterOrEqual),
        TreeOperator::NullSafeEqual => ExprOp::Compare(ComparisonOp::NullSafeEqual),
        TreeOperator::IsNull => ExprOp::IsNull,
        TreeOperator::IsNotNull => {
            return ExprNode::boolean(ExprOp::Not, vec![ExprNode::boolean(ExprOp::IsNull, args)?]);
        }
        TreeOperator::Add => ExprOp::Arithmetic(ArithmeticOp::Add),
        TreeOperator::Subtract => ExprOp::Arithmetic(ArithmeticOp::Subtract),
        TreeOperator::Multiply => ExprOp::Arithmetic(ArithmeticOp::Multiply),
        TreeOperator::Divide => ExprOp::Arithmetic(ArithmeticOp::Divide),
        TreeOperator::Remainder => ExprOp::Arithmetic(ArithmeticOp::Remainder),
        TreeOperator::IntegerDivide => ExprOp::Arithmetic(ArithmeticOp::Quotient),
        TreeOperator::Negate => return call("negative", args, data_type),
        TreeOperator::In => ExprOp::In(SortedList::of(&args[1..], &args[0].data_type)?),
        TreeOperator::Like => ExprOp::Like,
        TreeOperator::Cast => return args[0].clone().cast(&data_type),
        TreeOperator::Case => ExprOp::Case,
    };
    ExprNode::new(op, args, data_type)
}

fn call(name: &str, args: Vec<ExprNode>, data_type: DataType) -> ExprResult<ExprNode> {
    if let ("get_field", [parent, field_name]) = (name, args.as_slice())
        && let Some(Value::String(field_name)) = field_name.value()
    {
        return field(parent, &field_name);
    }
    let op = match name {
        "pmod" => ExprOp::Arithmetic(ArithmeticOp::Modulo),
        "coalesce" => ExprOp::Coalesce,
        "array" => ExprOp::Call(&functions::ARRAY),
        "map" => ExprOp::Call(&functions::MAP),
        "struct" => ExprOp::Call(&functions::STRUCT),
        "array_contains" => ExprOp::Call(&functions::ARRAY_CONTAINS),
        "add_microseconds" => ExprOp::Call(&functions::ADD_MICROSECONDS),
        "subscript" => ExprOp::Call(Indexing::FromZero.function()),
        "element_at" if matches!(args[0].data_type, DataType::Map { .. }) => {
            ExprOp::Call(&functions::MAP_VALUE)
        }
        "element_at" => ExprOp::Call(Indexing::FromOne.function()),
        _ => ExprOp::Call(functions::find(name).ok_or_else(|| unknown("function", name))?),
    };
    ExprNode::new(op, args, data_type)
}
