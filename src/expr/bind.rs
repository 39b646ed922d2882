//! Turns a syntax tree into a typed one: names are looked up, and implicit casts are made explicit.
//!
//! `calls`, `lookups`, `operators`, `qualifiers` and `intervals` hold the rest of the binder's methods.

use super::coerce::{self, condition};
use super::compare::ComparisonOp;
use super::error::{ExprError, ExprResult, excerpt};
use super::functions::Indexing;
use super::intervals::TimeShift;
use super::qualifiers::qualifier_of;
use super::syntax::{Ast, SqlForm};
use super::tree::{ExprNode, ExprOp};
use super::{calls, dialect, identifier};
use crate::diagnostic::codes::spec;
use crate::diagnostic::suggest;
use crate::protocol::{DataType, IntervalType, Schema, Value};

/// Binds one expression to a schema.
pub struct Binder<'a> {
    pub schema: &'a Schema,
    /// This is set on meeting anything that other SQL dialects may answer differently.
    pub depends_on_dialect: bool,
    /// Whether a `long` may be added to a date. Spark refuses that, so no engine may be sent such SQL.
    pub takes_long_days: bool,
}

impl<'a> Binder<'a> {
    /// Makes a binder that follows Spark.
    pub fn new(schema: &'a Schema) -> Self {
        Self { schema, depends_on_dialect: false, takes_long_days: false }
    }

    /// Binds a node and everything below it.
    pub fn bind(&mut self, ast: &Ast) -> ExprResult<ExprNode> {
        // Arithmetic on intervals is bound as a whole, together with the time that it moves.
        let node = if let Some(shift) = TimeShift::of(ast) {
            self.shift(shift)?
        } else if let Some(column) = self.qualified_column(ast)? {
            column
        } else {
            // The arguments of an unknown function may be keywords, which must not pass for unknown columns.
            if let SqlForm::Call(name) = &ast.form {
                calls::check_known(name)?;
            }
            let mut args = Vec::with_capacity(ast.args.len());
            for arg in &ast.args {
                args.push(self.bind(arg)?);
            }
            self.apply(ast, args)?
        };
        self.depends_on_dialect |= dialect::is_disputed_constant(&node);
        Ok(node)
    }

    /// Binds a node whose operands are bound already.
    fn apply(&mut self, ast: &Ast, mut args: Vec<ExprNode>) -> ExprResult<ExprNode> {
        match &ast.form {
            SqlForm::Name(name) => self.column(name),
            SqlForm::Field(name) => field(&args[0], name),
            SqlForm::Index => self.look_up(&args[0], &args[1], Indexing::FromZero),
            SqlForm::Literal(value, data_type) => ExprNode::literal(value, data_type.clone()),
            SqlForm::LocalTimestamp(micros) => {
                ExprNode::literal(&Value::TimestampNtz(*micros), DataType::TimestampNtz)?
                    .cast(&DataType::Timestamp)
            }
            SqlForm::NegativeZero(data_type) => {
                self.depends_on_dialect = true;
                let zero =
                    Value::parse("0", data_type).map_err(|cause| ExprError::syntax(cause.to_string()))?;
                ExprNode::literal(&zero, data_type.clone())
            }
            SqlForm::Interval(literal) => {
                let interval = IntervalType::DAY_TO_SECOND;
                ExprNode::literal(&interval.value(literal.micros), DataType::Interval(interval))
            }
            SqlForm::And => on_conditions(ExprOp::And, args, "an operand of AND"),
            SqlForm::Or => on_conditions(ExprOp::Or, args, "an operand of OR"),
            SqlForm::Not => on_conditions(ExprOp::Not, args, "the operand of NOT"),
            // Spark checks the type only of a constant.
            SqlForm::IsUnknown if args[0].is_constant() => {
                on_conditions(ExprOp::IsNull, args, "the operand of IS UNKNOWN")
            }
            SqlForm::IsNull | SqlForm::IsUnknown => ExprNode::boolean(ExprOp::IsNull, args),
            SqlForm::Is(truth) => {
                args.push(ExprNode::literal(&Value::Boolean(*truth), DataType::Boolean)?);
                let op = ExprOp::Compare(ComparisonOp::NullSafeEqual);
                on_conditions(op, args, "the operand of IS TRUE or IS FALSE")
            }
            SqlForm::Compare(comparison) => self.compare(*comparison, &args[0], &args[1]),
            SqlForm::Between => {
                let lower = self.compare(ComparisonOp::GreaterOrEqual, &args[0], &args[1])?;
                let upper = self.compare(ComparisonOp::LessOrEqual, &args[0], &args[2])?;
                ExprNode::boolean(ExprOp::And, vec![lower, upper])
            }
            SqlForm::In => self.in_list(args),
            SqlForm::Like { escape, ignore_case } => self.like(args, *escape, *ignore_case),
            SqlForm::Arithmetic(operator) => self.arithmetic(*operator, args),
            SqlForm::Negate => self.call("negative", args),
            SqlForm::Positive => self.call("positive", args),
            SqlForm::Cast(to) => self.explicit_cast(args.remove(0), to),
            SqlForm::Case { has_operand: true } => self.case_with_operand(args),
            SqlForm::Case { has_operand: false } => self.searched_case(args),
            SqlForm::Call(name) if name == "struct" => calls::unnamed_struct(&ast.args, args),
            SqlForm::Call(name) => self.call(name, args),
        }
    }

    /// Binds the name of a column.
    pub fn column(&self, name: &str) -> ExprResult<ExprNode> {
        let Some(index) = self.schema.index_of(name) else {
            // SQL calls `current_date` and its like without parentheses.
            calls::check_repeatable(&name.to_lowercase())?;
            let name = excerpt(name);
            let help = format!(
                "{} (text needs single quotes: '{name}', or as a whole YAML value \"'{name}'\")",
                suggest(&name, self.schema.names())
            );
            let error = ExprError::new(spec::UNKNOWN_COLUMN, format!("unknown column `{name}`"));
            return Err(error.with_help(help));
        };
        self.check_unambiguous(index)?;
        self.column_at(index)
    }

    /// Binds the column at a position of the schema.
    pub fn column_at(&self, index: usize) -> ExprResult<ExprNode> {
        let field = &self.schema.fields[index];
        let qualifier = qualifier_of(field).map(str::to_owned);
        let op = ExprOp::Column { index, name: field.name.clone(), qualifier };
        ExprNode::new(op, Vec::new(), field.data_type.clone())
    }

    /// Binds a cast that the author wrote.
    pub fn explicit_cast(&mut self, node: ExprNode, to: &DataType) -> ExprResult<ExprNode> {
        self.depends_on_dialect |= !dialect::is_portable_explicit_cast(&node, to);
        node.cast(to)
    }

    /// Adds a cast that the author did not write.
    pub fn implicit_cast(&mut self, node: ExprNode, to: &DataType) -> ExprResult<ExprNode> {
        self.depends_on_dialect |= !dialect::is_portable_implicit_cast(&node, to);
        node.cast(to)
    }

    /// Casts the nodes to their common type, and returns them with that type. `role` names them in an error.
    pub fn unify(&mut self, nodes: Vec<ExprNode>, role: &str) -> ExprResult<(Vec<ExprNode>, DataType)> {
        let common = coerce::common_type(&nodes, role)?;
        let mut unified = Vec::with_capacity(nodes.len());
        for node in nodes {
            unified.push(self.implicit_cast(node, &common)?);
        }
        Ok((unified, common))
    }

    /// Binds `CASE x WHEN y THEN ...` as `CASE WHEN x = y THEN ...`.
    fn case_with_operand(&mut self, mut args: Vec<ExprNode>) -> ExprResult<ExprNode> {
        let operand = args.remove(0);
        for branch in args.chunks_exact_mut(2) {
            branch[0] = self.compare(ComparisonOp::Equal, &operand, &branch[0])?;
        }
        self.case(args)
    }

    /// Binds `CASE WHEN ...`, which unlike `if` takes no bare `NULL` as a condition.
    fn searched_case(&mut self, args: Vec<ExprNode>) -> ExprResult<ExprNode> {
        if args.chunks_exact(2).any(|branch| branch[0].data_type == DataType::Void) {
            let error = ExprError::ill_typed("the condition of WHEN must be boolean, but this is void");
            return Err(error.with_help("write CAST(NULL AS boolean)"));
        }
        self.case(args)
    }

    /// Binds a `CASE` from each condition and its result, followed by the result for the remaining rows.
    pub fn case(&mut self, args: Vec<ExprNode>) -> ExprResult<ExprNode> {
        let results = args.chunks(2).filter_map(<[ExprNode]>::last);
        let common = coerce::common_type(results, "the results of CASE or IF")?;
        let last = args.len() - 1;
        let mut typed = Vec::with_capacity(args.len());
        for (index, arg) in args.into_iter().enumerate() {
            if index % 2 == 1 || index == last {
                typed.push(self.implicit_cast(arg, &common)?);
            } else {
                typed.push(condition(arg, "the condition of WHEN or IF")?);
            }
        }
        ExprNode::new(ExprOp::Case, typed, common)
    }
}

/// Binds an operator whose operands must all be conditions.
fn on_conditions(op: ExprOp, args: Vec<ExprNode>, role: &str) -> ExprResult<ExprNode> {
    let conditions = args.into_iter().map(|arg| condition(arg, role)).collect::<ExprResult<_>>()?;
    ExprNode::boolean(op, conditions)
}

/// Binds `parent.name`.
pub fn field(parent: &ExprNode, name: &str) -> ExprResult<ExprNode> {
    let DataType::Struct(schema) = &parent.data_type else {
        return Err(ExprError::ill_typed(format!(
            "{} is {}, not a struct, so it has no field `{}`",
            describe(parent),
            parent.data_type,
            excerpt(name)
        )));
    };
    let Some(index) = schema.index_of(name) else {
        let name = excerpt(name);
        let message = format!("{} has no field `{name}`", describe(parent));
        return Err(ExprError::new(spec::UNKNOWN_COLUMN, message).with_help(suggest(&name, schema.names())));
    };
    let found = &schema.fields[index];
    let op = ExprOp::Field { index, name: found.name.clone() };
    ExprNode::new(op, vec![parent.clone()], found.data_type.clone())
}

/// Names a node in a message.
fn describe(node: &ExprNode) -> String {
    let Some(path) = node.path() else {
        return "the value".to_owned();
    };
    let steps: Vec<String> = path.iter().map(|step| identifier(step)).collect();
    steps.join(".")
}
