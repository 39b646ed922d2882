//! Conversions between types: `CAST` as Spark does it, and storing, which changes no value.

use std::sync::Arc;

use arrow::array::*;
use arrow::datatypes::{Float32Type, Float64Type};

use super::coerce::{is_exact, is_number, is_time, is_timestamp};
use super::decimal::{self, power, scale_of};
use super::error::{ExprError, Result};
use super::kernel::{self, Attempt, doubles, from_longs, longs, unary};
use super::{nested, text};
use crate::diagnostic::codes::spec;
use crate::protocol::time::MICROS_PER_DAY;
use crate::protocol::value::parse_decimal;
use crate::protocol::{DataType, Value};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    /// May round or truncate. Struct fields go by position.
    Cast,
    /// Keeps the value or fails. Struct fields go by name.
    Store,
}

/// Whether the types allow the conversion.
pub fn check(from: &DataType, to: &DataType, mode: Mode) -> Result<()> {
    use DataType::*;
    let is_cast = mode == Mode::Cast;
    let allowed = match (from, to) {
        (Struct(_), Struct(target)) => {
            let sources = nested::field_sources(from, target, mode)?;
            let inner = from.children();
            let mut pairs = sources
                .iter()
                .zip(&target.fields)
                .filter_map(|(source, field)| Some((inner[(*source)?].1, field)));
            return pairs.try_for_each(|(source, field)| check(source, &field.data_type, mode));
        }
        (Array { .. }, Array { .. }) | (Map { .. }, Map { .. }) => {
            return from.children().iter().zip(to.children()).try_for_each(|(a, b)| check(a.1, b.1, mode));
        }
        (Void, _) => true,
        (_, String) => from.is_comparable(),
        (String, _) => to.is_comparable() && (is_cast || *to != Boolean),
        (Boolean, other) | (other, Boolean) if is_number(other) => is_cast,
        (Timestamp, other) | (other, Timestamp) if other.is_integer() => is_cast,
        _ => from == to || (is_number(from) && is_number(to)) || (is_time(from) && is_time(to)),
    };
    let refusal = ExprError::ill_typed(match mode {
        _ if allowed => return Ok(()),
        Mode::Cast => format!("cannot cast {from} to {to}"),
        Mode::Store => format!("cannot store {from} as {to}"),
    });
    Err(if *to == Variant { refusal.with_help("parse_json makes a variant from JSON text") } else { refusal })
}

/// Converts between types that [`check`] allows.
pub fn convert(array: &ArrayRef, from: &DataType, to: &DataType, mode: Mode) -> Result<ArrayRef> {
    let converted = match (from, to) {
        (DataType::Void, _) => return Ok(new_null_array(&to.to_arrow(), array.len())),
        _ if from.is_nested() => return nested::convert(array, from, to, mode),
        _ if from == to && !is_time(to) && !matches!(to, DataType::Decimal { .. }) => {
            return Ok(array.clone());
        }
        (DataType::Binary, _) => {
            let bytes = array.as_binary::<i32>();
            let is_malformed =
                |bytes: Option<&[u8]>| bytes.is_some_and(|bytes| str::from_utf8(bytes).is_err());
            match bytes.iter().position(is_malformed) {
                Some(row) => Err(row),
                None => return text::write(array, from),
            }
        }
        (_, DataType::String) => return text::write(array, from),
        (DataType::String, _) => from_text(array.as_string(), to, mode),
        _ if is_time(from) || is_time(to) => times(&longs(array), from, to, mode),
        _ if from.is_floating() => from_floating(&doubles(array), from, to, mode),
        _ if to.is_integer() && !matches!(from, DataType::Decimal { .. }) => from_longs(longs(array), to),
        _ => from_exact(&decimal::unscaled(array), scale_of(from), to, mode),
    };
    converted.map_err(|row| {
        let value = kernel::show(array, row, from);
        if mode == Mode::Cast {
            return ExprError::evaluation(format!("cannot cast {value} to {to}"));
        }
        let help = match Value::parse("?", to) {
            Err(expected) if *from == DataType::String => format!("expected {expected}"),
            _ if *from == DataType::Binary => "it is not UTF-8".to_owned(),
            _ => "nothing is rounded or cut unasked: use CAST or round, or widen the column".to_owned(),
        };
        ExprError::new(spec::BAD_VALUE, format!("{value} does not fit {to}")).with_help(help)
    })
}

fn times(values: &Int64Array, from: &DataType, to: &DataType, mode: Mode) -> Attempt<ArrayRef> {
    let unit = |data_type: &DataType| match data_type {
        DataType::Date => MICROS_PER_DAY,
        _ if is_timestamp(data_type) => 1,
        _ => 1_000_000,
    };
    let (from_unit, to_unit) = (unit(from), unit(to));
    let converted = if from_unit >= to_unit {
        let factor = from_unit / to_unit;
        unary(values, |n| n.checked_mul(factor))
    } else {
        unary(values, |micros| {
            (mode == Mode::Cast || micros % to_unit == 0).then(|| micros.div_euclid(to_unit))
        })
    };
    from_longs(converted?, to)
}

fn from_exact(values: &Decimal128Array, scale: u8, to: &DataType, mode: Mode) -> Attempt<ArrayRef> {
    // Where both numbers are exact in the floating type, one division gives the nearest value.
    let unit = power(scale);
    match to {
        DataType::Boolean => Ok(Arc::new(BooleanArray::from_unary(values, |n| n != 0))),
        DataType::Float => Ok(Arc::new(unary::<_, Float32Type>(values, |n| match i64::try_from(n) {
            Ok(n) if scale == 0 || (n.unsigned_abs() < 1 << 24 && scale <= 10) => {
                Some(n as f32 / unit as i64 as f32)
            }
            _ => decimal::nearest(n, scale),
        })?)),
        DataType::Double => {
            let unit = unit as f64;
            Ok(Arc::new(unary::<_, Float64Type>(values, |n| match i64::try_from(n) {
                Ok(n) if scale == 0 || (n.unsigned_abs() < 1 << 53 && scale <= 22) => Some(n as f64 / unit),
                _ => decimal::nearest(n, scale),
            })?))
        }
        _ => {
            let factor = power(scale.abs_diff(scale_of(to)));
            let rescaled = match mode {
                _ if factor == 1 => Ok(values.clone()),
                _ if scale < scale_of(to) => unary(values, |n| n.checked_mul(factor)),
                Mode::Store => unary(values, |n| (n % factor == 0).then(|| n / factor)),
                Mode::Cast if to.is_integer() => unary(values, |n| Some(n / factor)),
                Mode::Cast => unary(values, |n| decimal::divide_half_up(n, factor)),
            };
            decimal::from_unscaled(rescaled?, to)
        }
    }
}

fn from_floating(values: &Float64Array, from: &DataType, to: &DataType, mode: Mode) -> Attempt<ArrayRef> {
    let is_cast = mode == Mode::Cast;
    match *to {
        DataType::Boolean => Ok(Arc::new(BooleanArray::from_unary(values, |x| x != 0.0))),
        DataType::Float if !is_cast => {
            let in_range = unary(values, |x| ((x as f32).is_finite() || !x.is_finite()).then_some(x))?;
            Ok(kernel::from_doubles(&in_range, to))
        }
        DataType::Float | DataType::Double => Ok(kernel::from_doubles(values, to)),
        DataType::Decimal { scale, .. } => {
            let unit = power(scale);
            let factor = unit as f64;
            let convert = |x: f64| {
                // Up to 15 digits that give the double back are the digits that it prints as.
                let scaled = (x * factor).round();
                match mode {
                    _ if scaled.abs() < 1e15 && scale <= 22 && scaled / factor == x => {
                        Some((scaled as i64).into())
                    }
                    Mode::Cast => decimal::read_rounded(&format!("{x:e}"), scale),
                    Mode::Store if x.fract() == 0.0 => (x as i128).checked_mul(unit),
                    Mode::Store if *from == DataType::Float => {
                        parse_decimal(&format!("{:e}", x as f32), scale)
                    }
                    Mode::Store => parse_decimal(&format!("{x:e}"), scale),
                }
            };
            // Spark's CAST makes null of NaN and the infinities.
            let finite = values.unary_opt::<_, Float64Type>(|x| (x.is_finite() || !is_cast).then_some(x));
            decimal::from_unscaled(unary(&finite, convert)?, to)
        }
        _ => {
            // Spark compares with the largest long as a double, so its CAST lets 2^63 through.
            let limit = i64::MAX as f64;
            let fits = |x: f64| {
                if is_cast { x.abs() <= limit } else { (-limit..limit).contains(&x) && x.fract() == 0.0 }
            };
            from_longs(unary(values, |x| fits(x).then_some(x as i64))?, to)
        }
    }
}

fn from_text(texts: &StringArray, to: &DataType, mode: Mode) -> Attempt<ArrayRef> {
    if *to == DataType::Binary {
        return Ok(Arc::new(kernel::byte_strings(texts)));
    }
    let read = |row| match mode {
        Mode::Cast => text::read(texts.value(row), to),
        Mode::Store => Value::parse(texts.value(row), to).ok(),
    };
    let (values, nulls) = ((0..texts.len()).map(read), texts.nulls().cloned());
    if to.is_floating() {
        return Ok(kernel::from_doubles(
            &kernel::collect(values.map(|value| value?.as_floating()), nulls)?,
            to,
        ));
    }
    let number = |value| match value? {
        Value::Boolean(flag) => Some(flag.into()),
        Value::Date(days) => Some(days.into()),
        Value::Integer(n) | Value::Timestamp(n) | Value::TimestampNtz(n) => Some(n.into()),
        Value::Decimal { unscaled, .. } => Some(unscaled),
        _ => None,
    };
    let numbers = kernel::collect(values.map(number), nulls)?;
    if is_exact(to) || is_time(to) {
        decimal::from_unscaled(numbers, to)
    } else {
        from_exact(&numbers, 0, to, mode)
    }
}
