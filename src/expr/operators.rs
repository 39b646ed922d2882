//! The types of comparisons, `IN`, `LIKE`, arithmetic and intervals.

use super::arithmetic::Arithmetic;
use super::bind::Binder;
use super::coerce::{self, is_exact, is_number, is_time};
use super::compare::{self, Comparison, SortedList};
use super::decimal::{self, Shape};
use super::error::{ExprError, Result};
use super::functions;
use super::syntax::{Ast, Form};
use super::tree::{Node, Op};
use crate::protocol::schema::MAX_DECIMAL_PRECISION;
use crate::protocol::time::MICROS_PER_DAY;
use crate::protocol::{DataType, Value};

/// A date or timestamp, plus or minus an interval.
pub struct Shift<'a> {
    time: &'a Ast,
    interval: &'a Ast,
    backwards: bool,
}

pub fn as_shift(ast: &Ast) -> Option<Shift<'_>> {
    let (Form::Arithmetic(operator), [left, right]) = (&ast.form, ast.args.as_slice()) else { return None };
    match (operator, is_interval(left), is_interval(right)) {
        (Arithmetic::Add, true, false) => Some(Shift { time: right, interval: left, backwards: false }),
        (Arithmetic::Add | Arithmetic::Subtract, false, true) => {
            Some(Shift { time: left, interval: right, backwards: *operator == Arithmetic::Subtract })
        }
        _ => None,
    }
}

fn is_interval(ast: &Ast) -> bool {
    match ast.form {
        Form::Interval(_) => true,
        Form::Negate | Form::Arithmetic(Arithmetic::Multiply) => ast.args.iter().any(is_interval),
        Form::Arithmetic(Arithmetic::Add | Arithmetic::Subtract) => ast.args.iter().all(is_interval),
        _ => false,
    }
}

fn long(number: i64) -> Result<Node> {
    Node::literal(&Value::Integer(number), DataType::Long)
}

fn on_longs(operator: Arithmetic, left: Node, right: Node) -> Result<Node> {
    Node::new(Op::Arithmetic(operator), vec![left, right], DataType::Long)
}

impl Binder<'_> {
    pub fn shift(&mut self, shift: Shift) -> Result<Node> {
        let time = self.bind(shift.time)?;
        let (mut micros, in_days) = self.interval(shift.interval)?;
        if shift.backwards {
            micros = on_longs(Arithmetic::Subtract, long(0)?, micros)?;
        }
        let time = match &time.data_type {
            DataType::Date if in_days => {
                let days = on_longs(Arithmetic::Quotient, micros, long(MICROS_PER_DAY)?)?;
                return self.call("date_add", vec![time, days]);
            }
            DataType::Date | DataType::Void => self.implicit_cast(time, &DataType::Timestamp)?,
            DataType::Timestamp | DataType::TimestampNtz => time,
            other => {
                return Err(ExprError::ill_typed(format!(
                    "an INTERVAL goes with a date or timestamp, not {other}"
                )));
            }
        };
        let data_type = time.data_type.clone();
        Node::new(Op::Call(&functions::ADD_MICROSECONDS), vec![time, micros], data_type)
    }

    /// An interval's length in microseconds, and whether Spark types it as days.
    fn interval(&mut self, ast: &Ast) -> Result<(Node, bool)> {
        match (&ast.form, ast.args.as_slice()) {
            (Form::Interval(interval), _) => Ok((long(interval.micros)?, interval.in_days)),
            (Form::Arithmetic(Arithmetic::Multiply), [left, right]) => {
                let (interval, factor) = if is_interval(left) { (left, right) } else { (right, left) };
                let factor = self.bind(factor)?;
                if !factor.data_type.is_integer() {
                    let message =
                        format!("an INTERVAL can be multiplied by an integer, not by {}", factor.data_type);
                    return Err(ExprError::ill_typed(message));
                }
                Ok((
                    on_longs(
                        Arithmetic::Multiply,
                        self.interval(interval)?.0,
                        factor.cast(&DataType::Long)?,
                    )?,
                    false,
                ))
            }
            (Form::Arithmetic(operator), [left, right]) => {
                let (left, right) = (self.interval(left)?, self.interval(right)?);
                Ok((on_longs(*operator, left.0, right.0)?, left.1 && right.1))
            }
            _ => {
                let (micros, in_days) = self.interval(&ast.args[0])?;
                Ok((on_longs(Arithmetic::Subtract, long(0)?, micros)?, in_days))
            }
        }
    }

    pub fn compare(&mut self, comparison: Comparison, left: &Node, right: &Node) -> Result<Node> {
        let role = format!("`{}`", comparison.symbol());
        Node::boolean(Op::Compare(comparison), self.comparable(vec![left.clone(), right.clone()], &role)?)
    }

    pub fn within(&mut self, args: Vec<Node>) -> Result<Node> {
        let args = self.comparable(args, "IN")?;
        Node::boolean(Op::In(SortedList::of(&args)?), args)
    }

    /// Operands in one type: that of the only one that is not a constant, if that gives the same answers.
    fn comparable(&mut self, args: Vec<Node>, role: &str) -> Result<Vec<Node>> {
        let common = coerce::common_type(&args, role)?;
        if !coerce::is_ordered(&common) {
            return Err(ExprError::ill_typed(format!("{role} cannot compare values of type {common}")));
        }
        let mut variables = args.iter().filter(|arg| arg.array().is_none());
        if let (Some(column), None) = (variables.next(), variables.next()) {
            let own = &column.data_type;
            let narrow = |arg: &Node| {
                if arg.data_type == *own { Some(arg.clone()) } else { narrowed(arg, &common, own) }
            };
            if let Some(narrowed) = args.iter().map(narrow).collect() {
                let same_kind = |arg: &Node| {
                    coerce::is_harmless(&arg.data_type, own)
                        || (is_exact(&arg.data_type) && is_number(own))
                        || (arg.data_type.is_floating() && own.is_floating())
                };
                self.depends_on_dialect |= !args.iter().all(same_kind) || spark_rounds(own, &args);
                return Ok(narrowed);
            }
            self.depends_on_dialect |= *own == DataType::Float;
        }
        // Past 38 digits no decimal type holds both sides. They are compared as they are, without rounding.
        let is_rounded = |arg: &Node| !coerce::is_harmless(&arg.data_type, &common);
        if is_exact(&common)
            && args.iter().all(|arg| arg.data_type != DataType::String)
            && args.iter().any(is_rounded)
        {
            self.depends_on_dialect = true;
            let as_decimal = |arg: Node| {
                let own = Shape::of(&arg.data_type).map_or(common.clone(), Shape::keeping_whole_digits);
                arg.cast(&own)
            };
            return args.into_iter().map(as_decimal).collect();
        }
        Ok(self.unify(args, role)?.0)
    }

    pub fn like(&mut self, args: Vec<Node>, escape: char, ignore_case: bool) -> Result<Node> {
        let mut args = args.into_iter().map(|arg| self.text(arg, "LIKE")).collect::<Result<Vec<_>>>()?;
        match args[1].value() {
            Some(Value::String(pattern)) => {
                self.depends_on_dialect |= pattern.contains('\\');
                let pattern = compare::like_pattern(&pattern, escape).map_err(ExprError::syntax)?;
                args[1] = Node::literal(&Value::String(pattern), DataType::String)?;
            }
            None if escape != '\\' => return Err(ExprError::syntax("ESCAPE needs a constant pattern")),
            _ => {}
        }
        if ignore_case {
            args = args.into_iter().map(|arg| self.call("lower", vec![arg])).collect::<Result<_>>()?;
        }
        Node::boolean(Op::Like, args)
    }

    fn text(&mut self, node: Node, role: &str) -> Result<Node> {
        if node.data_type.is_comparable() || node.data_type == DataType::Void {
            return self.implicit_cast(node, &DataType::String);
        }
        Err(ExprError::ill_typed(format!("{role} takes strings, not {}", node.data_type)))
    }

    pub fn arithmetic(&mut self, operator: Arithmetic, mut args: Vec<Node>) -> Result<Node> {
        use Arithmetic::*;
        let (left, right) = (args[0].data_type.clone(), args[1].data_type.clone());
        let refusal =
            || ExprError::ill_typed(format!("`{}` cannot take {left} and {right}", operator.symbol()));
        let is_days = |data_type: &DataType| data_type.is_integer() || *data_type == DataType::Void;
        match (operator, &left, &right) {
            (Add, DataType::Date, days) if is_days(days) => return self.call("date_add", args),
            (Subtract, DataType::Date, days) if is_days(days) => return self.call("date_sub", args),
            (Add, days, DataType::Date) if is_days(days) => {
                args.reverse();
                return self.call("date_add", args);
            }
            _ if is_time(&left) || is_time(&right) => {
                return Err(refusal().with_help("add an INTERVAL, or use datediff or unix_micros"));
            }
            _ => {}
        }
        self.depends_on_dialect |= matches!(operator, Divide | Quotient | Remainder | Modulo);
        let common = coerce::common_type(&args, "arithmetic").map_err(|_| refusal())?;
        let data_type = match (operator, &common) {
            (_, DataType::Decimal { .. }) => {
                let shape =
                    |arg: &Node| written_shape(arg).or(Shape::of(&arg.data_type)).or(Shape::of(&common));
                let (a, b) = shape(&args[0]).zip(shape(&args[1])).ok_or_else(refusal)?;
                let args =
                    args.into_iter().zip([a, b]).map(|(arg, shape)| arg.cast(&shape.keeping_whole_digits()));
                return Node::new(
                    Op::Arithmetic(operator),
                    args.collect::<Result<_>>()?,
                    decimal::result_type(operator, a, b),
                );
            }
            (Quotient, _) if is_days(&common) => DataType::Long,
            (Quotient, _) => return Err(refusal()),
            (_, DataType::Void) => DataType::Double,
            (Divide, _) if is_number(&common) => DataType::Double,
            _ if is_number(&common) => common,
            (Add, DataType::String) => return Err(refusal().with_help("`||` joins strings")),
            _ => return Err(refusal()),
        };
        // A string meets an integer as a long, even where the result is a double.
        let (args, _) = self.unify(args, "arithmetic")?;
        let args = args.into_iter().map(|arg| arg.cast(&data_type)).collect::<Result<_>>()?;
        Node::new(Op::Arithmetic(operator), args, data_type)
    }
}

/// Beside a decimal, an integer literal has just the digits that it needs.
fn written_shape(node: &Node) -> Option<Shape> {
    match (&node.op, node.value()?) {
        (Op::Literal { written: true, .. }, Value::Integer(number)) if node.data_type != DataType::Byte => {
            Some(Shape { precision: decimal::digits(number.into()), scale: 0 })
        }
        _ => None,
    }
}

/// Whether Spark, to stay within 38 digits, would round a decimal column before it compares.
fn spark_rounds(own: &DataType, args: &[Node]) -> bool {
    let shape = |arg: &Node| written_shape(arg).filter(|_| args.len() == 2).or(Shape::of(&arg.data_type));
    let whole = args.iter().filter_map(shape).map(Shape::whole).max().unwrap_or(0);
    whole + decimal::scale_of(own) > MAX_DECIMAL_PRECISION
}

/// A constant in a column's `own` type, if comparing in that type is the same as comparing in `common`.
fn narrowed(constant: &Node, common: &DataType, own: &DataType) -> Option<Node> {
    if constant.value()?.is_null() {
        return Node::literal(&Value::Null, own.clone()).ok();
    }
    if is_exact(&constant.data_type) && is_exact(own) && is_exact(common) {
        return constant.stored_as(own);
    }
    let wide = constant.clone().cast(common).ok()?;
    let value = wide.value()?;
    // Two of the column's values must not meet the constant as one.
    let keeps_order = match (own, value.as_floating()) {
        (DataType::Long, Some(number)) => number.abs() < 2_f64.powi(53),
        (DataType::Decimal { precision, .. }, Some(_)) => u32::from(*precision) <= f64::DIGITS,
        _ if own.is_nested() => coerce::is_harmless(own, common),
        _ => *own != DataType::String && *own != DataType::Void,
    };
    let narrow = wide.cast(own).ok().filter(|_| keeps_order)?;
    let back = narrow.clone().cast(common).ok()?.value()?;
    (back == value || back.compare(&value).is_some_and(|order| order.is_eq())).then_some(narrow)
}
