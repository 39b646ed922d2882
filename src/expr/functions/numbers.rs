//! Functions on numbers.

use std::cmp::Ordering;
use std::sync::Arc;

use arrow::array::{Array, ArrayRef, BooleanArray};
use arrow::buffer::BooleanBuffer;
use arrow::datatypes::{Decimal128Type, Float64Type};

use super::Param::{Common, Double, Number, Whole};
use super::Returns::{Always, Computed, First};
use super::{Call, Function, function};
use crate::expr::compare::comparator;
use crate::expr::decimal::{self, Shape, divide_half_up, power, scale_of};
use crate::expr::error::{ExprError, Result};
use crate::expr::kernel::{self, broadcast, doubles, from_doubles, unary};
use crate::expr::tree::Node;
use crate::protocol::schema::MAX_DECIMAL_PRECISION;
use crate::protocol::{DataType, Value};

pub static ALL: &[Function] = &[
    function("abs", &[Number], First, |call| signed(call, i128::checked_abs, f64::abs)),
    function("negative", &[Number], First, |call| signed(call, i128::checked_neg, |x| -x)),
    function("positive", &[Number], First, |call| Ok(call.operands[0].clone())),
    function("round", &[Number, Whole], Computed(rounded_type), round).last_optional(),
    function("floor", &[Number], Computed(whole_type), |call| to_whole(call, i128::div_euclid, f64::floor)),
    function("ceil", &[Number], Computed(whole_type), |call| {
        to_whole(call, |n, unit| n.div_euclid(unit) + i128::from(n % unit != 0), f64::ceil)
    }),
    function("sign", &[Double], Always(DataType::Double), |call| {
        floating(call, |x| if x == 0.0 { x } else { x.signum() })
    }),
    function("sqrt", &[Double], Always(DataType::Double), |call| floating(call, f64::sqrt)),
    function("pow", &[Double, Double], Always(DataType::Double), pow),
    function("isnan", &[Double], Always(DataType::Boolean), |call| {
        let numbers = doubles(&call.operands[0]);
        let found = BooleanBuffer::collect_bool(call.rows, |row| {
            numbers.is_valid(row) && numbers.value(row).is_nan()
        });
        Ok(Arc::new(BooleanArray::new(found, None)))
    }),
    function("greatest", &[Common, Common], First, |call| extreme(call, Ordering::Greater)).last_repeats(),
    function("least", &[Common, Common], First, |call| extreme(call, Ordering::Less)).last_repeats(),
];

fn floating(call: &Call, f: impl Fn(f64) -> f64) -> Result<ArrayRef> {
    Ok(from_doubles(&doubles(&call.operands[0]).unary(f), call.result_type()))
}

fn exact(call: &Call, f: impl Fn(i128) -> Option<i128>) -> Result<ArrayRef> {
    unary::<_, Decimal128Type>(&decimal::unscaled(&call.operands[0]), f)
        .and_then(|values| decimal::from_unscaled(values, call.result_type()))
        .map_err(|row| call.out_of_range(row))
}

fn signed(
    call: &Call,
    on_exact: impl Fn(i128) -> Option<i128>,
    on_floating: impl Fn(f64) -> f64,
) -> Result<ArrayRef> {
    if call.type_of(0).is_floating() { floating(call, on_floating) } else { exact(call, on_exact) }
}

fn pow(call: &Call) -> Result<ArrayRef> {
    // Java, unlike C, leaves 1 to the power of NaN or infinity undefined.
    let power = |a: f64, b: f64| Some(if a.abs() == 1.0 && !b.is_finite() { f64::NAN } else { a.powf(b) });
    let powers =
        kernel::binary::<_, Float64Type>(&doubles(&call.operands[0]), &doubles(&call.operands[1]), power);
    Ok(from_doubles(&powers.map_err(|row| call.out_of_range(row))?, &DataType::Double))
}

fn whole_type(args: &[Node]) -> Result<DataType> {
    Ok(match args[0].data_type {
        DataType::Decimal { precision, scale } => {
            Shape::new(precision - scale + u8::from(scale > 0), 0).keeping_whole_digits()
        }
        _ => DataType::Long,
    })
}

fn to_whole(
    call: &Call,
    on_exact: impl Fn(i128, i128) -> i128,
    on_floating: impl Fn(f64) -> f64,
) -> Result<ArrayRef> {
    if call.type_of(0).is_floating() {
        // As in Spark, NaN gives 0.
        let numbers = doubles(&call.operands[0]);
        return call.whole_results(|row| {
            let whole = on_floating(numbers.value(row));
            (whole.is_nan() || (i64::MIN as f64..i64::MAX as f64).contains(&whole)).then_some(whole as i64)
        });
    }
    let unit = power(scale_of(call.type_of(0)));
    exact(call, |n| Some(on_exact(n, unit)))
}

fn places(args: &[Node]) -> Result<i8> {
    let most = i64::from(MAX_DECIMAL_PRECISION);
    match args.get(1).map(Node::value) {
        None => Ok(0),
        Some(Some(Value::Integer(places))) if (-most..=most).contains(&places) => Ok(places as i8),
        _ => Err(ExprError::ill_typed(format!(
            "the places of `round` must be a constant from -{most} to {most}"
        ))),
    }
}

fn rounded_type(args: &[Node]) -> Result<DataType> {
    let places = places(args)?;
    let DataType::Decimal { precision, scale } = args[0].data_type else {
        return Ok(args[0].data_type.clone());
    };
    let (whole, scale) = match u8::try_from(places) {
        Ok(places) => (precision - scale + 1, scale.min(places)),
        Err(_) => ((precision - scale).max(places.unsigned_abs()) + 1, 0),
    };
    Ok(DataType::Decimal { precision: (whole + scale).min(MAX_DECIMAL_PRECISION), scale })
}

/// Halves go away from zero. A double is rounded by the digits that it prints as.
fn round(call: &Call) -> Result<ArrayRef> {
    let places = i32::from(places(&call.node.args)?);
    if call.type_of(0).is_floating() {
        let is_float = *call.type_of(0) == DataType::Float;
        return floating(call, |x| round_floating(x, places, is_float).unwrap_or(x));
    }
    let dropped = (i32::from(scale_of(call.type_of(0))) - places).max(0);
    let (unit, zeros) = (10_i128.checked_pow(dropped as u32), power((-places).max(0) as u8));
    exact(call, |n| unit.map_or(Some(0), |unit| divide_half_up(n, unit)?.checked_mul(zeros)))
}

/// `None` where there is nothing to round.
fn round_floating(x: f64, places: i32, is_float: bool) -> Option<f64> {
    if (0..=22).contains(&places) && !is_float {
        // Away from a half, the product's own rounding cannot change the side.
        let unit = power(places as u8) as f64;
        let scaled = x * unit;
        if scaled.abs() < 1e12 && (scaled.fract().abs() - 0.5).abs() > 0.01 {
            return Some(scaled.round() / unit + 0.0);
        }
    }
    let printed = format!("{x:e}");
    let (mantissa, exponent) = printed.split_once('e')?;
    let digits = decimal::read_rounded(&format!("{mantissa}e{}", exponent.parse::<i32>().ok()? + places), 0)?;
    let rounded = format!("{digits}e{}", -places);
    if is_float { rounded.parse::<f32>().ok().map(f64::from) } else { rounded.parse().ok() }
}

/// The greatest or least operand that is not null.
fn extreme(call: &Call, wanted: Ordering) -> Result<ArrayRef> {
    let mut best = broadcast(call.operands[0].clone(), call.rows)?;
    for operand in &call.operands[1..] {
        let next = broadcast(operand.clone(), call.rows)?;
        let order = comparator(&next, &best)?;
        let better = |row| next.is_valid(row) && (best.is_null(row) || order(row, row) == wanted);
        let mask = BooleanArray::new(BooleanBuffer::collect_bool(call.rows, better), None);
        best = arrow::compute::kernels::zip::zip(&mask, &next, &best)?;
    }
    Ok(best)
}
