//! A syntax tree into a typed one: names are looked up and implicit casts made explicit.

use super::coerce::{self, condition};
use super::compare::Comparison;
use super::error::{ExprError, Result, excerpt};
use super::literal::{identifier, is_disputed};
use super::syntax::{Ast, Form};
use super::tree::{Node, Op};
use super::{calls, operators};
use crate::diagnostic::codes::spec;
use crate::diagnostic::suggest;
use crate::protocol::{DataType, Schema, Value};

pub struct Binder<'a> {
    pub schema: &'a Schema,
    /// Set on meeting anything that other SQL dialects may answer differently.
    pub depends_on_dialect: bool,
}

impl Binder<'_> {
    pub fn bind(&mut self, ast: &Ast) -> Result<Node> {
        let node = match operators::as_shift(ast) {
            Some(shift) => self.shift(shift)?,
            None => {
                let mut args = Vec::with_capacity(ast.args.len());
                for arg in &ast.args {
                    args.push(self.bind(arg)?);
                }
                self.apply(&ast.form, args)?
            }
        };
        if node.data_type.is_floating() {
            self.depends_on_dialect |=
                node.value().and_then(|value| value.as_floating()).is_some_and(is_disputed);
        }
        Ok(node)
    }

    fn apply(&mut self, form: &Form, mut args: Vec<Node>) -> Result<Node> {
        let conditions =
            |args: Vec<Node>, role| args.into_iter().map(|arg| condition(arg, role)).collect::<Result<_>>();
        match form {
            Form::Name(name) => self.column(name),
            Form::Field(name) => field(args.remove(0), name),
            Form::Index => self.element(args, 0),
            Form::Literal(value, data_type) => Node::literal(value, data_type.clone()),
            Form::NegativeZero(data_type) => {
                self.depends_on_dialect = true;
                Node::literal(&Value::parse("0", data_type).map_err(ExprError::syntax)?, data_type.clone())
            }
            Form::Interval(_) => Err(ExprError::ill_typed(
                "an INTERVAL can only be added to or taken from a date or timestamp",
            )),
            Form::And => Node::boolean(Op::And, conditions(args, "an operand of AND")?),
            Form::Or => Node::boolean(Op::Or, conditions(args, "an operand of OR")?),
            Form::Not => Node::boolean(Op::Not, conditions(args, "the operand of NOT")?),
            Form::IsNull => Node::boolean(Op::IsNull, args),
            Form::Is(truth) => {
                args.push(Node::literal(&Value::Boolean(*truth), DataType::Boolean)?);
                Node::boolean(
                    Op::Compare(Comparison::Same),
                    conditions(args, "the operand of IS TRUE or IS FALSE")?,
                )
            }
            Form::Compare(comparison) => self.compare(*comparison, &args[0], &args[1]),
            Form::Between => {
                let low = self.compare(Comparison::GreaterOrEqual, &args[0], &args[1])?;
                Node::boolean(Op::And, vec![low, self.compare(Comparison::LessOrEqual, &args[0], &args[2])?])
            }
            Form::In => self.within(args),
            Form::Like { escape, ignore_case } => self.like(args, *escape, *ignore_case),
            Form::Arithmetic(operator) => self.arithmetic(*operator, args),
            Form::Negate => self.call("negative", args),
            Form::Positive => self.call("positive", args),
            Form::Cast(to) => self.explicit_cast(args.remove(0), to),
            Form::Case { has_operand } => {
                if *has_operand {
                    let operand = args.remove(0);
                    for pair in args.chunks_exact_mut(2) {
                        pair[0] = self.compare(Comparison::Equal, &operand, &pair[0])?;
                    }
                }
                self.case(args)
            }
            Form::Call(name) => self.call(name, args),
        }
    }

    fn column(&self, name: &str) -> Result<Node> {
        let Some(index) = self.schema.index_of(name) else {
            calls::refuse_unrepeatable(&name.to_lowercase())?;
            let name = excerpt(name);
            let help =
                format!("{} (text needs single quotes: '{name}')", suggest(&name, self.schema.names()));
            return Err(
                ExprError::new(spec::UNKNOWN_COLUMN, format!("unknown column `{name}`")).with_help(help)
            );
        };
        let field = &self.schema.fields[index];
        Node::new(Op::Column { index, name: field.name.clone() }, Vec::new(), field.data_type.clone())
    }

    fn explicit_cast_varies(node: &Node, to: &DataType) -> bool {
        let from = &node.data_type;
        // Dialects round, and print, in their own ways. A constant that is kept whole is safe.
        let prints_alike =
            from.is_integer() || matches!(from, DataType::Date | DataType::String | DataType::Void);
        match to {
            DataType::String => !prints_alike,
            _ => {
                !(coerce::is_harmless(from, to)
                    || (from.is_integer() && coerce::is_number(to))
                    || node.stored_as(to).is_some())
            }
        }
    }

    pub fn explicit_cast(&mut self, node: Node, to: &DataType) -> Result<Node> {
        self.depends_on_dialect |= Self::explicit_cast_varies(&node, to);
        node.cast(to)
    }

    /// A cast that the author did not write.
    pub fn implicit_cast(&mut self, node: Node, to: &DataType) -> Result<Node> {
        let is_number_literal = node.array().is_some() && coerce::is_exact(&node.data_type);
        let widens_literal = is_number_literal && coerce::is_number(to) && node.stored_as(to).is_some();
        self.depends_on_dialect |= !(widens_literal || coerce::is_harmless(&node.data_type, to));
        node.cast(to)
    }

    /// The nodes in their common type, and that type.
    pub fn unify(&mut self, nodes: Vec<Node>, role: &str) -> Result<(Vec<Node>, DataType)> {
        let common = coerce::common_type(&nodes, role)?;
        let nodes = nodes.into_iter().map(|node| self.implicit_cast(node, &common)).collect::<Result<_>>()?;
        Ok((nodes, common))
    }

    /// Each condition and its result, then the result for the remaining rows.
    pub fn case(&mut self, args: Vec<Node>) -> Result<Node> {
        let last = args.len() - 1;
        let is_result = |index: usize| index % 2 == 1 || index == last;
        let results: Vec<Node> =
            (0..=last).filter(|index| is_result(*index)).map(|index| args[index].clone()).collect();
        let common = coerce::common_type(&results, "the results of CASE or IF")?;
        let typed = |(index, arg)| match is_result(index) {
            true => self.implicit_cast(arg, &common),
            false => condition(arg, "the condition of WHEN or IF"),
        };
        Node::new(Op::Case, args.into_iter().enumerate().map(typed).collect::<Result<_>>()?, common)
    }
}

fn field(parent: Node, name: &str) -> Result<Node> {
    let owner = || match parent.path() {
        Some(path) => path.iter().map(|step| identifier(step)).collect::<Vec<_>>().join("."),
        None => "the value".to_owned(),
    };
    let DataType::Struct(schema) = &parent.data_type else {
        let message = format!(
            "{} is {}, not a struct, so it has no field `{}`",
            owner(),
            parent.data_type,
            excerpt(name)
        );
        return Err(ExprError::ill_typed(message));
    };
    let index = schema.index_of(name).ok_or_else(|| {
        ExprError::new(spec::UNKNOWN_COLUMN, format!("{} has no field `{}`", owner(), excerpt(name)))
            .with_help(suggest(&excerpt(name), schema.names()))
    })?;
    let found = &schema.fields[index];
    Node::new(Op::Field { index, name: found.name.clone() }, vec![parent.clone()], found.data_type.clone())
}
