//! Conversions between types: `CAST` as Spark does it, and storing, which changes no value.

use std::sync::Arc;

use arrow::array::{
    Array, ArrayRef, AsArray, BooleanArray, Decimal128Array, Float64Array, Int64Array, StringArray,
    new_null_array,
};
use arrow::datatypes::{Float32Type, Float64Type};

use super::decimal::{self, MAX_DOUBLE_POWER_OF_TEN, power_of_ten, scale_of};
use super::error::{ExprError, ExprResult};
use super::kernel::{self, KernelResult, doubles, from_longs, longs, unary};
use super::kinds::{
    are_same_container, carried_type, compound_type, floating_type, integer_type, is_decimal, is_number,
    is_time, is_timestamp, timestamp_type,
};
use super::{from_text, nested, to_text};
use crate::diagnostic::codes::spec;
use crate::protocol::time::{MICROS_PER_DAY, MICROS_PER_SECOND};
use crate::protocol::value::parse_decimal;
use crate::protocol::{DataType, Value};

/// A float holds ten to this power exactly, and no higher power.
const MAX_FLOAT_POWER_OF_TEN: u8 = 10;

/// Every number below this has at most 15 digits, so it survives a round trip through a double.
const DOUBLE_DIGITS_BOUND: f64 = 1e15;

/// The rules by which a value changes its type.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Conversion {
    /// `CAST` may round or truncate. It matches struct fields by position.
    Cast,
    /// Storing keeps the value or fails. It matches struct fields by name.
    Store,
    /// Spark's `UPDATE` and `MERGE` cast a value to its column, but match struct fields by name.
    AssignByName,
    /// Spark's `INSERT` does the same, and matches struct fields by position.
    AssignByPosition,
}

impl Conversion {
    /// Whether struct fields are matched by name.
    pub fn goes_by_name(self) -> bool {
        matches!(self, Self::Store | Self::AssignByName)
    }
}

/// Checks that the types allow the conversion, whatever the values.
pub fn check(from: &DataType, to: &DataType, conversion: Conversion) -> ExprResult<()> {
    let to = stored_target(from, to, conversion);
    if let (DataType::Struct(source), DataType::Struct(target)) = (from, to) {
        let positions = nested::field_sources(source, target, conversion)?;
        for (position, field) in positions.into_iter().zip(&target.fields) {
            if let Some(position) = position {
                check(&source.fields[position].data_type, &field.data_type, conversion)?;
            }
        }
        return Ok(());
    }
    if are_same_container(from, to) {
        for ((_, source), (_, target)) in from.children().into_iter().zip(to.children()) {
            check(source, target, conversion)?;
        }
        return Ok(());
    }
    if is_allowed(from, to, conversion) {
        return Ok(());
    }
    let error = ExprError::ill_typed(if conversion == Conversion::Cast {
        format!("cannot cast {from} to {to}")
    } else {
        format!("cannot store {from} as {to}")
    });
    if *to == DataType::Variant {
        return Err(error.with_help("parse_json makes a variant from JSON text"));
    }
    Err(error)
}

/// SQL cannot make a value of a user-defined type, so its column takes the values of its `sqlType`.
fn stored_target<'a>(from: &DataType, to: &'a DataType, conversion: Conversion) -> &'a DataType {
    if conversion != Conversion::Cast && from != to { to.sql_type() } else { to }
}

/// Whether a conversion is allowed, other than one between nested types of the same kind.
fn is_allowed(from: &DataType, to: &DataType, conversion: Conversion) -> bool {
    if *from == DataType::Void || from == to {
        return true;
    }
    if *to == DataType::String {
        return from.is_comparable();
    }
    let is_cast = conversion != Conversion::Store;
    match from {
        DataType::String => to.is_comparable() && (is_cast || *to != DataType::Boolean),
        DataType::Boolean => is_cast && is_number(to),
        integer_type!() => {
            is_number(to) || (is_cast && matches!(to, DataType::Boolean | DataType::Timestamp))
        }
        floating_type!() | DataType::Decimal { .. } => is_number(to) || (is_cast && *to == DataType::Boolean),
        DataType::Timestamp => is_time(to) || (is_cast && to.is_integer()),
        DataType::Date | DataType::TimestampNtz => is_time(to),
        DataType::Interval(source) => {
            conversion != Conversion::Cast
                && matches!(to, DataType::Interval(target) if target.counts_months() == source.counts_months())
        }
        DataType::Binary
        | DataType::Void
        | compound_type!()
        | DataType::UserDefined(_)
        | DataType::Opaque(_) => false,
    }
}

/// Converts between types that [`check`] allows.
pub fn convert(
    array: &ArrayRef,
    from: &DataType,
    to: &DataType,
    conversion: Conversion,
) -> ExprResult<ArrayRef> {
    let to = stored_target(from, to, conversion);
    // Arrow holds dates, timestamps and decimals beyond Delta's ranges, so those are checked all the same.
    let needs_range_check = is_time(to) || is_decimal(to);
    let converted = match from {
        DataType::Void => return Ok(new_null_array(&to.to_arrow(), array.len())),
        DataType::Array { .. } | DataType::Map { .. } | DataType::Struct(_) => {
            return nested::convert(array, from, to, conversion);
        }
        DataType::Interval(_) if from != to => match first_row_too_fine(array, to) {
            Some(row) => Err(row),
            None => return Ok(array.clone()),
        },
        DataType::Variant | carried_type!() => return Ok(array.clone()),
        _ if from == to && !needs_range_check => return Ok(array.clone()),
        DataType::Binary => match first_row_not_utf8(array) {
            Some(row) => Err(row),
            None => return to_text::write(array, from),
        },
        _ if *to == DataType::String => return to_text::write(array, from),
        DataType::String => from_strings(array.as_string(), to, conversion),
        DataType::Date | timestamp_type!() => times(&longs(array), from, to, conversion),
        integer_type!() if is_time(to) => times(&longs(array), from, to, conversion),
        floating_type!() => from_floating(&doubles(array), from, to, conversion),
        DataType::Boolean | integer_type!() if to.is_integer() => from_longs(longs(array), to),
        DataType::Boolean | integer_type!() | DataType::Decimal { .. } => {
            from_exact(&decimal::unscaled(array), scale_of(from), to, conversion)
        }
    };
    converted.map_err(|row| value_error(&kernel::show(array, row, from), from, to, conversion))
}

/// Finds the first interval that has a part for which the type has no field. Spark would cut that off.
fn first_row_too_fine(array: &ArrayRef, to: &DataType) -> Option<usize> {
    let DataType::Interval(target) = to else { return None };
    longs(array).iter().position(|count| count.is_some_and(|count| count % target.step() != 0))
}

fn first_row_not_utf8(array: &ArrayRef) -> Option<usize> {
    array
        .as_binary::<i32>()
        .iter()
        .position(|bytes| bytes.is_some_and(|bytes| str::from_utf8(bytes).is_err()))
}

/// Makes the error for a value that cannot be converted.
fn value_error(value: &str, from: &DataType, to: &DataType, conversion: Conversion) -> ExprError {
    if conversion != Conversion::Store {
        return ExprError::evaluation(format!("cannot cast {value} to {to}"));
    }
    // Parsing nonsense gives a description of the text that the type expects.
    let help = match Value::parse("?", to) {
        Err(expected) if *from == DataType::String => format!("expected {expected}"),
        _ if *from == DataType::Binary => "it is not UTF-8".to_owned(),
        _ => "nothing is rounded or cut unasked: use CAST or round, or widen the column".to_owned(),
    };
    ExprError::new(spec::BAD_VALUE, format!("{value} does not fit {to}")).with_help(help)
}

/// Returns the microseconds in one step of a date, a timestamp or an integer, which counts seconds.
fn micros_per_step(data_type: &DataType) -> i64 {
    if *data_type == DataType::Date {
        MICROS_PER_DAY
    } else if is_timestamp(data_type) {
        1
    } else {
        MICROS_PER_SECOND
    }
}

/// Converts among dates, timestamps and integers that count seconds.
fn times(
    values: &Int64Array,
    from: &DataType,
    to: &DataType,
    conversion: Conversion,
) -> KernelResult<ArrayRef> {
    let (from_step, to_step) = (micros_per_step(from), micros_per_step(to));
    let converted = if from_step >= to_step {
        let factor = from_step / to_step;
        unary(values, |n| n.checked_mul(factor))
    } else {
        let may_truncate = conversion != Conversion::Store;
        unary(values, |micros| (may_truncate || micros % to_step == 0).then(|| micros.div_euclid(to_step)))
    };
    from_longs(converted?, to)
}

/// Converts unscaled decimals to booleans or to any number type.
fn from_exact(
    values: &Decimal128Array,
    scale: u8,
    to: &DataType,
    conversion: Conversion,
) -> KernelResult<ArrayRef> {
    if *to == DataType::Boolean {
        return Ok(Arc::new(BooleanArray::from_unary(values, |n| n != 0)));
    }
    if *to == DataType::Float {
        let unit = power_of_ten(scale) as f32;
        return Ok(Arc::new(unary::<_, Float32Type>(values, |n| nearest_float(n, scale, unit))?));
    }
    if *to == DataType::Double {
        let unit = power_of_ten(scale) as f64;
        return Ok(Arc::new(unary::<_, Float64Type>(values, |n| nearest_double(n, scale, unit))?));
    }
    let to_scale = scale_of(to);
    let factor = power_of_ten(scale.abs_diff(to_scale));
    let rescaled = if scale == to_scale {
        values.clone()
    } else if scale < to_scale {
        unary(values, |n| n.checked_mul(factor))?
    } else if conversion == Conversion::Store {
        unary(values, |n| (n % factor == 0).then(|| n / factor))?
    } else if to.is_integer() {
        unary(values, |n| Some(n / factor))?
    } else {
        unary(values, |n| decimal::divide_half_up(n, factor))?
    };
    decimal::from_unscaled(rescaled, to)
}

/// Finds the double nearest to `unscaled / unit`, where `unit` is ten to the power of `scale`.
#[inline]
fn nearest_double(unscaled: i128, scale: u8, unit: f64) -> Option<f64> {
    // If a double holds both numbers exactly, one division gives the nearest value.
    if let Ok(n) = i64::try_from(unscaled)
        && (scale == 0 || (n.unsigned_abs() < 1 << f64::MANTISSA_DIGITS && scale <= MAX_DOUBLE_POWER_OF_TEN))
    {
        return Some(n as f64 / unit);
    }
    decimal::nearest(unscaled, scale)
}

/// Does for a float what [`nearest_double`] does. Going through a double would round twice.
#[inline]
fn nearest_float(unscaled: i128, scale: u8, unit: f32) -> Option<f32> {
    if let Ok(n) = i64::try_from(unscaled)
        && (scale == 0 || (n.unsigned_abs() < 1 << f32::MANTISSA_DIGITS && scale <= MAX_FLOAT_POWER_OF_TEN))
    {
        return Some(n as f32 / unit);
    }
    decimal::nearest(unscaled, scale)
}

/// Converts floats or doubles to booleans or to any number type.
fn from_floating(
    values: &Float64Array,
    from: &DataType,
    to: &DataType,
    conversion: Conversion,
) -> KernelResult<ArrayRef> {
    if *to == DataType::Boolean {
        return Ok(Arc::new(BooleanArray::from_unary(values, |x| x != 0.0)));
    }
    if *to == DataType::Float && conversion == Conversion::Store {
        // `CAST` makes infinity of a double that is too large, but storing must not.
        let in_range = unary(values, |x| ((x as f32).is_finite() || !x.is_finite()).then_some(x))?;
        return Ok(kernel::from_doubles(&in_range, to));
    }
    if to.is_floating() {
        return Ok(kernel::from_doubles(values, to));
    }
    if is_decimal(to) {
        return floating_to_decimal(values, from, to, conversion);
    }
    let limit = i64::MAX as f64;
    let integers = if conversion == Conversion::Store {
        unary(values, |x| ((-limit..limit).contains(&x) && x.fract() == 0.0).then_some(x as i64))
    } else {
        // Spark compares with the largest long as a double, so its `CAST` lets 2^63 through.
        unary(values, |x| (x.abs() <= limit).then_some(x as i64))
    };
    from_longs(integers?, to)
}

/// Converts floats or doubles to decimals, by the digits that they print as.
fn floating_to_decimal(
    values: &Float64Array,
    from: &DataType,
    to: &DataType,
    conversion: Conversion,
) -> KernelResult<ArrayRef> {
    let values = if conversion == Conversion::Store {
        values.clone()
    } else {
        // Spark's `CAST` makes null of NaN and the infinities.
        values.unary_opt::<_, Float64Type>(|x| x.is_finite().then_some(x))
    };
    let scale = scale_of(to);
    let unit = power_of_ten(scale);
    let factor = unit as f64;
    let unscaled = unary(&values, |x| {
        // Up to 15 digits that give the double back are the digits that it prints as, so this need not print.
        let scaled = (x * factor).round();
        if scaled.abs() < DOUBLE_DIGITS_BOUND && scale <= MAX_DOUBLE_POWER_OF_TEN && scaled / factor == x {
            return Some((scaled as i64).into());
        }
        match conversion {
            Conversion::Store if x.fract() == 0.0 => (x as i128).checked_mul(unit),
            Conversion::Store if *from == DataType::Float => parse_decimal(&format!("{:e}", x as f32), scale),
            Conversion::Store => parse_decimal(&format!("{x:e}"), scale),
            _ => decimal::read_rounded(&format!("{x:e}"), scale),
        }
    })?;
    decimal::from_unscaled(unscaled, to)
}

/// Converts strings to any other scalar type.
fn from_strings(texts: &StringArray, to: &DataType, conversion: Conversion) -> KernelResult<ArrayRef> {
    if *to == DataType::Binary {
        return Ok(Arc::new(kernel::byte_strings(texts)));
    }
    let values = (0..texts.len()).map(|row| match conversion {
        Conversion::Store => Value::parse(texts.value(row), to).ok(),
        _ => from_text::read(texts.value(row), to),
    });
    let nulls = texts.nulls().cloned();
    if to.is_floating() {
        let numbers = kernel::collect(values.map(|value| value?.as_floating()), nulls)?;
        return Ok(kernel::from_doubles(&numbers, to));
    }
    let numbers = kernel::collect(values.map(|value| as_whole_number(value?)), nulls)?;
    if *to == DataType::Boolean {
        return from_exact(&numbers, 0, to, conversion);
    }
    decimal::from_unscaled(numbers, to)
}

/// Returns the whole number by which Arrow holds a value, if it holds it as one.
fn as_whole_number(value: Value) -> Option<i128> {
    match value {
        Value::Boolean(flag) => Some(flag.into()),
        Value::Date(days) => Some(days.into()),
        Value::Integer(n) | Value::Timestamp(n) | Value::TimestampNtz(n) => Some(n.into()),
        Value::Decimal { unscaled, .. } => Some(unscaled),
        _ => None,
    }
}
