//! The syntax tree: an expression as it was written, before its names and types are checked.

use super::arithmetic::ArithmeticOp;
use super::compare::ComparisonOp;
use super::error::{ExprError, ExprResult};
use super::limits::MAX_DEPTH;
use crate::protocol::{DataType, Value};

/// A piece of syntax and its operands.
pub struct Ast {
    pub form: SqlForm,
    pub args: Vec<Ast>,
    depth: usize,
}

/// What kind of syntax a node of an [`Ast`] is.
pub enum SqlForm {
    /// A column's name.
    Name(String),
    /// `x.name`.
    Field(String),
    /// `x[y]`.
    Index,
    Literal(Value, DataType),
    /// A `TIMESTAMP` literal without an offset, which is a time in the session's zone.
    LocalTimestamp(i64),
    /// `-0.0`, which Spark reads as a decimal zero and other dialects as a double.
    NegativeZero(DataType),
    Interval(IntervalLiteral),
    And,
    Or,
    Not,
    Compare(ComparisonOp),
    IsNull,
    /// `IS UNKNOWN`, which is `IS NULL` for a condition.
    IsUnknown,
    /// `IS TRUE` or `IS FALSE`.
    Is(bool),
    Between,
    In,
    Like {
        escape: char,
        ignore_case: bool,
    },
    Arithmetic(ArithmeticOp),
    /// `-x`.
    Negate,
    /// `+x`.
    Positive,
    Cast(DataType),
    /// The arguments are the operand if there is one, each `WHEN` and its `THEN`, and then the `ELSE`.
    Case {
        has_operand: bool,
    },
    /// A function, by its name in lower case.
    Call(String),
}

/// A length of time, such as `INTERVAL 1 DAY 2 HOURS`.
#[derive(Clone, Copy)]
pub struct IntervalLiteral {
    pub micros: i64,
    /// Whether it is written in days or weeks alone, so that a date plus it is a date.
    pub in_days: bool,
}

impl Ast {
    /// Makes a node, unless it would nest too deeply.
    pub fn new(form: SqlForm, args: Vec<Ast>) -> ExprResult<Self> {
        let depth = 1 + args.iter().map(|arg| arg.depth).max().unwrap_or(0);
        check_depth(depth)?;
        Ok(Self { form, args, depth })
    }

    /// Makes a node without operands.
    pub fn leaf(form: SqlForm) -> Self {
        Self { form, args: Vec::new(), depth: 1 }
    }

    /// Joins two operands. A chain of `AND`, `OR` or `||` stays flat, so that its length is not depth.
    pub fn infix(form: SqlForm, mut left: Ast, right: Ast) -> ExprResult<Self> {
        let continues_chain = match (&form, &left.form) {
            (SqlForm::And, SqlForm::And) | (SqlForm::Or, SqlForm::Or) => true,
            (SqlForm::Call(name), SqlForm::Call(earlier)) => name == earlier,
            _ => false,
        };
        if !continues_chain {
            return Self::new(form, vec![left, right]);
        }
        left.depth = left.depth.max(right.depth + 1);
        check_depth(left.depth)?;
        left.args.push(right);
        Ok(left)
    }

    /// Returns the name that `struct(...)` gives the field that it makes of this, if it gives one.
    pub fn field_name(&self) -> Option<&str> {
        match &self.form {
            SqlForm::Name(name) | SqlForm::Field(name) => Some(name),
            SqlForm::Index => match &self.args[1].form {
                SqlForm::Literal(Value::String(key), _) => Some(key),
                _ => None,
            },
            _ => None,
        }
    }

    /// Puts `NOT` in front if `negated` is true.
    pub fn negated_if(self, negated: bool) -> ExprResult<Self> {
        if negated { Self::new(SqlForm::Not, vec![self]) } else { Ok(self) }
    }
}

/// Refuses an expression that nests too deeply.
pub fn check_depth(depth: usize) -> ExprResult<()> {
    if depth > MAX_DEPTH {
        return Err(ExprError::limit("the expression", MAX_DEPTH, "levels of nesting"));
    }
    Ok(())
}
