//! Arithmetic on two operands. Overflow and division by zero are errors.

use arrow::array::ArrayRef;
use arrow::datatypes::{Float64Type, Int64Type};

use super::decimal;
use super::error::{ExprError, Result};
use super::functions::Call;
use super::kernel::{self, Attempt, binary};
use crate::protocol::DataType;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Arithmetic {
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

impl Arithmetic {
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
}

pub fn apply(operator: Arithmetic, call: &Call) -> Result<ArrayRef> {
    let result = match call.type_of(0) {
        DataType::Decimal { .. } => decimal::apply(operator, call),
        DataType::Float | DataType::Double => on_floats(operator, call),
        _ => on_integers(operator, call),
    };
    result.map_err(|row| {
        let (left, right) = (call.show(0, row), call.show(1, row));
        let sum = format!("{left} {} {right}", operator.symbol());
        ExprError::evaluation(match right.parse() == Ok(0.0_f64) {
            true if !matches!(operator, Arithmetic::Add | Arithmetic::Subtract) => {
                format!("division by zero in {sum}")
            }
            _ => format!("{sum} overflows {}", call.result_type()),
        })
    })
}

fn on_integers(operator: Arithmetic, call: &Call) -> Attempt<ArrayRef> {
    let (left, right) = (kernel::longs(&call.operands[0]), kernel::longs(&call.operands[1]));
    let remainder = |a: i64, b: i64| (b != 0).then(|| a.wrapping_rem(b));
    // Spark's sum wraps, and that of bytes and shorts is made in an int.
    let is_long = *call.result_type() == DataType::Long;
    let wrapping_sum =
        |a: i64, b: i64| if is_long { a.wrapping_add(b) } else { i64::from(a.wrapping_add(b) as i32) };
    let result = match operator {
        Arithmetic::Add => binary::<_, Int64Type>(&left, &right, i64::checked_add),
        Arithmetic::Subtract => binary(&left, &right, i64::checked_sub),
        Arithmetic::Multiply => binary(&left, &right, i64::checked_mul),
        Arithmetic::Divide | Arithmetic::Quotient => binary(&left, &right, i64::checked_div),
        Arithmetic::Remainder => binary(&left, &right, remainder),
        Arithmetic::Modulo => binary(&left, &right, |a, b| {
            remainder(a, b)
                .and_then(|rest| if rest < 0 { remainder(wrapping_sum(rest, b), b) } else { Some(rest) })
        }),
    };
    kernel::from_longs(result?, call.result_type())
}

/// Floats are worked as doubles, which have enough digits that rounding twice changes nothing.
fn on_floats(operator: Arithmetic, call: &Call) -> Attempt<ArrayRef> {
    let (left, right) = (kernel::doubles(&call.operands[0]), kernel::doubles(&call.operands[1]));
    let is_float = *call.result_type() == DataType::Float;
    let rounded = |x: f64| if is_float { f64::from(x as f32) } else { x };
    let result = match operator {
        Arithmetic::Add => binary::<_, Float64Type>(&left, &right, |a, b| Some(a + b)),
        Arithmetic::Subtract => binary(&left, &right, |a, b| Some(a - b)),
        Arithmetic::Multiply => binary(&left, &right, |a, b| Some(a * b)),
        Arithmetic::Divide | Arithmetic::Quotient => {
            binary(&left, &right, |a, b| (b != 0.0).then_some(a / b))
        }
        Arithmetic::Remainder => binary(&left, &right, |a, b| (b != 0.0).then_some(a % b)),
        Arithmetic::Modulo => binary(&left, &right, |a, b| {
            (b != 0.0).then(|| if a % b < 0.0 { rounded(a % b + b) % b } else { a % b })
        }),
    };
    Ok(kernel::from_doubles(&result?, call.result_type()))
}
