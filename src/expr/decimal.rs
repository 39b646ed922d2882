//! Decimals: Spark's result types, exact arithmetic and rounding.

use std::str::FromStr;
use std::sync::Arc;

use arrow::array::{Array, ArrayRef, AsArray, Decimal128Array};
use arrow::datatypes::{ArrowNativeTypeOp, Decimal128Type, i256};

use super::arithmetic::Arithmetic;
use super::functions::Call;
use super::kernel::{self, Attempt};
use crate::protocol::DataType;
use crate::protocol::schema::MAX_DECIMAL_PRECISION as MAX;

/// The digits of an exact number type. The precision may be above 38 on the way to a type.
#[derive(Clone, Copy, PartialEq)]
pub struct Shape {
    pub precision: u8,
    pub scale: u8,
}

impl Shape {
    pub fn of(data_type: &DataType) -> Option<Self> {
        let (precision, scale) = match *data_type {
            DataType::Byte => (3, 0),
            DataType::Short => (5, 0),
            DataType::Integer => (10, 0),
            DataType::Long => (20, 0),
            DataType::Decimal { precision, scale } => (precision, scale),
            _ => return None,
        };
        Some(Self { precision, scale })
    }

    pub fn new(whole: u8, scale: u8) -> Self {
        Self { precision: whole + scale, scale }
    }

    /// The digits before the point.
    pub fn whole(self) -> u8 {
        self.precision - self.scale
    }

    /// The smallest shape that holds both.
    pub fn union(self, other: Self) -> Self {
        Self::new(self.whole().max(other.whole()), self.scale.max(other.scale))
    }

    /// A decimal type, giving up places to stay within 38 digits.
    pub fn keeping_whole_digits(self) -> DataType {
        self.keeping_places(0)
    }

    fn keeping_places(self, places: u8) -> DataType {
        let scale = self.scale.min(MAX.saturating_sub(self.whole()).max(places));
        DataType::Decimal { precision: self.precision.min(MAX), scale }
    }
}

pub fn result_type(operator: Arithmetic, a: Shape, b: Shape) -> DataType {
    let union = a.union(b);
    let shape = match operator {
        Arithmetic::Add | Arithmetic::Subtract => Shape::new(union.whole() + 1, union.scale),
        Arithmetic::Multiply => Shape::new(a.whole() + b.whole() + 1, a.scale + b.scale),
        Arithmetic::Divide => Shape::new(a.whole() + b.scale, (a.scale + b.precision + 1).max(6)),
        Arithmetic::Remainder | Arithmetic::Modulo => Shape::new(a.whole().min(b.whole()), union.scale),
        Arithmetic::Quotient => return DataType::Long,
    };
    shape.keeping_places(6)
}

pub fn digits(unscaled: i128) -> u8 {
    unscaled.unsigned_abs().checked_ilog10().unwrap_or(0) as u8 + 1
}

/// Ten to a power of at most 38.
pub fn power(exponent: u8) -> i128 {
    10_i128.pow(exponent.into())
}

/// The number with up to 38 more places.
pub fn widen(unscaled: i128, places: u8) -> i256 {
    i256::from_i128(unscaled).wrapping_mul(i256::from_i128(power(places)))
}

/// Divides, rounding a half away from zero.
#[inline]
pub fn divide_half_up<N: ArrowNativeTypeOp>(dividend: N, divisor: N) -> Option<N> {
    if divisor == N::ONE {
        return Some(dividend);
    }
    let size = |n: N| if n.is_lt(N::ZERO) { n.neg_wrapping() } else { n };
    let quotient = dividend.div_checked(divisor).ok()?;
    let rest = size(dividend.sub_wrapping(quotient.mul_wrapping(divisor)));
    let away = if dividend.is_lt(N::ZERO) == divisor.is_lt(N::ZERO) { N::ONE } else { N::ONE.neg_wrapping() };
    Some(if rest.is_ge(size(divisor).sub_wrapping(rest)) { quotient.add_wrapping(away) } else { quotient })
}

/// Decimals, integers or booleans as unscaled decimals.
pub fn unscaled(array: &dyn Array) -> Decimal128Array {
    array
        .as_primitive_opt::<Decimal128Type>()
        .cloned()
        .unwrap_or_else(|| kernel::longs(array).unary(i128::from))
}

/// Unscaled decimals as an exact number type, within its range.
pub fn from_unscaled(values: Decimal128Array, data_type: &DataType) -> Attempt<ArrayRef> {
    let DataType::Decimal { precision, .. } = *data_type else {
        return kernel::from_longs(kernel::unary(&values, |n| n.try_into().ok())?, data_type);
    };
    let bound = power(precision).unsigned_abs();
    let fits = |row: usize, n: i128| n.unsigned_abs() < bound || values.is_null(row);
    match values.values().iter().enumerate().position(|(row, n)| !fits(row, *n)) {
        Some(row) => Err(row),
        None => Ok(Arc::new(values.with_data_type(data_type.to_arrow()))),
    }
}

/// The nearest float or double, found from the digits.
pub fn nearest<F: FromStr>(unscaled: i128, scale: u8) -> Option<F> {
    format!("{unscaled}e-{scale}").parse().ok()
}

/// Reads a number in plain or scientific notation, rounding a half away from zero.
pub fn read_rounded(text: &str, scale: u8) -> Option<i128> {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let unsigned = mantissa.strip_prefix(['-', '+']).unwrap_or(mantissa);
    let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
    let written = || whole.bytes().chain(fraction.bytes());
    if written().next().is_none() || !written().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let kept = whole.len() as i64 + i64::from(exponent.parse::<i32>().ok()?) + i64::from(scale);
    let Ok(kept) = usize::try_from(kept) else { return Some(0) };
    // Any more zeros than this overflow, unless the number is zero.
    let mut digits = written().chain(std::iter::repeat_n(b'0', 40)).map(|byte| i128::from(byte - b'0'));
    let size = digits
        .by_ref()
        .take(kept)
        .try_fold(0_i128, |size, digit| size.checked_mul(10)?.checked_add(digit))?;
    let size = size.checked_add(digits.next().is_some_and(|digit| digit >= 5).into())?;
    Some(if mantissa.starts_with('-') { -size } else { size })
}

/// An operator on numbers of type `N`: the factors that align its operands, and the divisor for its result.
struct Plan<N> {
    operator: Arithmetic,
    factors: [N; 3],
}

impl<N: ArrowNativeTypeOp> Plan<N> {
    fn new(operator: Arithmetic, exponents: [u8; 3]) -> Option<Self> {
        let [left, right, result] =
            exponents.map(|exponent| N::usize_as(10).pow_checked(exponent.into()).ok());
        Some(Self { operator, factors: [left?, right?, result?] })
    }

    #[inline]
    fn run(&self, a: N, b: N) -> Option<N> {
        let [left, right, excess] = self.factors;
        let scaled = |n: N, factor: N| if factor == N::ONE { Some(n) } else { n.mul_checked(factor).ok() };
        let (a, b) = (scaled(a, left)?, scaled(b, right)?);
        let exact = match self.operator {
            Arithmetic::Add => a.add_checked(b),
            Arithmetic::Subtract => a.sub_checked(b),
            Arithmetic::Multiply => a.mul_checked(b),
            Arithmetic::Divide => return divide_half_up(a, b),
            Arithmetic::Quotient => a.div_checked(b),
            Arithmetic::Remainder => a.mod_checked(b),
            Arithmetic::Modulo => a.mod_checked(b).and_then(|rest| {
                if rest.is_lt(N::ZERO) { rest.add_checked(b)?.mod_checked(b) } else { Ok(rest) }
            }),
        };
        divide_half_up(exact.ok()?, excess)
    }
}

pub fn scale_of(data_type: &DataType) -> u8 {
    Shape::of(data_type).map_or(0, |shape| shape.scale)
}

/// Works in 128 bits, and in 256 for the rows that need them.
pub fn apply(operator: Arithmetic, call: &Call) -> Attempt<ArrayRef> {
    let [a, b, result] = [call.type_of(0), call.type_of(1), call.result_type()].map(scale_of);
    let aligned = a.max(b);
    let exponents = match operator {
        Arithmetic::Multiply => [0, 0, a + b - result],
        Arithmetic::Divide => [(result + b).saturating_sub(a), a.saturating_sub(result + b), 0],
        Arithmetic::Quotient => [aligned - a, aligned - b, 0],
        _ => [aligned - a, aligned - b, aligned - result],
    };
    let (narrow, wide) = (Plan::<i128>::new(operator, exponents), Plan::<i256>::new(operator, exponents));
    let run = |a, b| {
        let in_256_bits = || wide.as_ref()?.run(i256::from_i128(a), i256::from_i128(b))?.to_i128();
        narrow.as_ref().and_then(|plan| plan.run(a, b)).or_else(in_256_bits)
    };
    from_unscaled(
        kernel::binary(&unscaled(&call.operands[0]), &unscaled(&call.operands[1]), run)?,
        call.result_type(),
    )
}
