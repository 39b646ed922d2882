//! Evaluates arithmetic on two operands. Overflow and division by zero are errors.

use arrow::array::ArrayRef;
use arrow::datatypes::{Float64Type, Int64Type};

use super::decimal;
use super::error::{ExprError, ExprResult};
use super::functions::Invocation;
use super::kernel::{self, KernelResult, binary};
use super::kinds::is_decimal;
use crate::protocol::DataType;

/// An arithmetic operator with two operands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ArithmeticOp {
    Add,
    Subtract,
    Multiply,
    Divide,
    /// `DIV`, which rounds toward zero.
    Quotient,
    /// `%`, which has the sign of the dividend.
    Remainder,
    /// `pmod`, which adds the divisor to a negative remainder.
    Modulo,
}

impl ArithmeticOp {
    /// Returns the operator as messages spell it.
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Add => "+",
            Self::Subtract => "-",
            Self::Multiply => "*",
            Self::Divide => "/",
            Self::Quotient => "div",
            Self::Remainder => "%",
            Self::Modulo => "pmod",
        }
    }

    /// Whether the right operand is a divisor.
    pub fn divides(self) -> bool {
        matches!(self, Self::Divide | Self::Quotient | Self::Remainder | Self::Modulo)
    }
}

/// Applies the operator to every row.
pub fn apply(operator: ArithmeticOp, call: &Invocation) -> ExprResult<ArrayRef> {
    let result = if is_decimal(call.type_of(0)) {
        decimal::apply(operator, call)
    } else if call.type_of(0).is_floating() {
        on_floats(operator, call)
    } else {
        on_integers(operator, call)
    };
    result.map_err(|row| error_in_row(operator, call, row))
}

fn error_in_row(operator: ArithmeticOp, call: &Invocation, row: usize) -> ExprError {
    let (left, right) = (call.show(0, row), call.show(1, row));
    let shown = format!("{left} {} {right}", operator.symbol());
    if operator.divides() && right.parse() == Ok(0.0_f64) {
        ExprError::evaluation(format!("division by zero in {shown}"))
    } else {
        ExprError::evaluation(format!("{shown} overflows {}", call.result_type()))
    }
}

/// Computes in longs, and then checks that each result fits the narrower type.
fn on_integers(operator: ArithmeticOp, call: &Invocation) -> KernelResult<ArrayRef> {
    let left = kernel::longs(&call.operands[0]);
    let right = kernel::longs(&call.operands[1]);
    let is_long = *call.result_type() == DataType::Long;
    let results = match operator {
        ArithmeticOp::Add => binary::<_, Int64Type>(&left, &right, i64::checked_add),
        ArithmeticOp::Subtract => binary(&left, &right, i64::checked_sub),
        ArithmeticOp::Multiply => binary(&left, &right, i64::checked_mul),
        ArithmeticOp::Divide | ArithmeticOp::Quotient => binary(&left, &right, i64::checked_div),
        ArithmeticOp::Remainder => binary(&left, &right, integer_remainder),
        ArithmeticOp::Modulo => binary(&left, &right, |a, b| integer_pmod(a, b, is_long)),
    }?;
    kernel::from_longs(results, call.result_type())
}

/// Unlike `checked_rem`, this gives 0 for the least long and -1, as Java does.
#[inline]
fn integer_remainder(dividend: i64, divisor: i64) -> Option<i64> {
    if divisor == 0 { None } else { Some(dividend.wrapping_rem(divisor)) }
}

#[inline]
fn integer_pmod(dividend: i64, divisor: i64, is_long: bool) -> Option<i64> {
    let remainder = integer_remainder(dividend, divisor)?;
    if remainder >= 0 {
        return Some(remainder);
    }
    // In Spark this sum wraps, in 64 bits for longs and in 32 bits for the other integer types.
    let sum = remainder.wrapping_add(divisor);
    integer_remainder(if is_long { sum } else { i64::from(sum as i32) }, divisor)
}

/// Computes in doubles, which have so many more digits than floats that rounding twice changes nothing.
fn on_floats(operator: ArithmeticOp, call: &Invocation) -> KernelResult<ArrayRef> {
    let left = kernel::doubles(&call.operands[0]);
    let right = kernel::doubles(&call.operands[1]);
    let is_float = *call.result_type() == DataType::Float;
    let results = match operator {
        ArithmeticOp::Add => binary::<_, Float64Type>(&left, &right, |a, b| Some(a + b)),
        ArithmeticOp::Subtract => binary(&left, &right, |a, b| Some(a - b)),
        ArithmeticOp::Multiply => binary(&left, &right, |a, b| Some(a * b)),
        ArithmeticOp::Divide | ArithmeticOp::Quotient => {
            binary(&left, &right, |a, b| (b != 0.0).then_some(a / b))
        }
        ArithmeticOp::Remainder => binary(&left, &right, |a, b| (b != 0.0).then_some(a % b)),
        ArithmeticOp::Modulo => binary(&left, &right, |a, b| floating_pmod(a, b, is_float)),
    }?;
    Ok(kernel::from_doubles(&results, call.result_type()))
}

#[inline]
fn floating_pmod(dividend: f64, divisor: f64, is_float: bool) -> Option<f64> {
    if divisor == 0.0 {
        return None;
    }
    let remainder = dividend % divisor;
    if remainder < 0.0 {
        // For floats, Spark rounds the sum to a float before it takes the second remainder.
        let sum = remainder + divisor;
        let sum = if is_float { f64::from(sum as f32) } else { sum };
        return Some(sum % divisor);
    }
    Some(remainder)
}
