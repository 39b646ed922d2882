//! Functions on dates and timestamps, in UTC and within years 0001 to 9999.

use arrow::array::ArrayRef;
use chrono::{Datelike, NaiveDate};

use super::Param::{AnyTimestamp, Date, Text, Timestamp, Whole};
use super::Returns::{Always, Computed};
use super::{Invocation, Returns, SqlFunction, date_format, function, without_signature};
use crate::diagnostic::suggest;
use crate::expr::error::{ExprError, ExprResult, excerpt};
use crate::expr::to_text::date_of;
use crate::expr::tree::ExprNode;
use crate::protocol::time::{MICROS_PER_DAY, MICROS_PER_SECOND};
use crate::protocol::{DataType, Value};

const INTEGER: Returns = Always(DataType::Integer);
const LONG: Returns = Always(DataType::Long);
const DATE: Returns = Always(DataType::Date);
const TIMESTAMP: Returns = Always(DataType::Timestamp);

const MICROS_PER_MILLI: i64 = 1000;
const MICROS_PER_MINUTE: i64 = 60 * MICROS_PER_SECOND;
const MICROS_PER_HOUR: i64 = 60 * MICROS_PER_MINUTE;

/// A timestamp plus an interval becomes a call of this function, which SQL cannot name.
pub static ADD_MICROSECONDS: SqlFunction =
    without_signature("add_microseconds", |call| of_two(call, i64::checked_add));

/// The functions on dates and timestamps. They see a date as days since 1970, and a timestamp as microseconds.
pub static ALL: &[SqlFunction] = &[
    function("year", &[Date], INTEGER, |call| of_one(call, |days| Some(date_of(days).year().into()))),
    function("month", &[Date], INTEGER, |call| of_one(call, |days| Some(date_of(days).month().into()))),
    function("day", &[Date], INTEGER, |call| of_one(call, |days| Some(date_of(days).day().into()))),
    function("hour", &[AnyTimestamp], INTEGER, |call| of_one(call, |micros| Some(hour_of(micros)))),
    function("minute", &[AnyTimestamp], INTEGER, |call| of_one(call, |micros| Some(minute_of(micros)))),
    function("second", &[AnyTimestamp], INTEGER, |call| of_one(call, |micros| Some(second_of(micros)))),
    function("date_add", &[Date, Whole], DATE, |call| of_two(call, i64::checked_add)),
    function("date_sub", &[Date, Whole], DATE, |call| of_two(call, i64::checked_sub)),
    function("datediff", &[Date, Date], INTEGER, |call| of_two(call, i64::checked_sub)),
    function("make_date", &[Whole, Whole, Whole], DATE, make_date),
    function("date_trunc", &[Text, Timestamp], Computed(date_trunc_type), date_trunc),
    function("trunc", &[Date, Text], Computed(trunc_type), trunc),
    function("date_format", &[AnyTimestamp, Text], Computed(date_format::result_type), date_format::run),
    function("timestamp_seconds", &[Whole], TIMESTAMP, |call| to_micros(call, MICROS_PER_SECOND)),
    function("timestamp_millis", &[Whole], TIMESTAMP, |call| to_micros(call, MICROS_PER_MILLI)),
    function("timestamp_micros", &[Whole], TIMESTAMP, same_number),
    function("unix_seconds", &[Timestamp], LONG, |call| {
        of_one(call, |micros| Some(micros.div_euclid(MICROS_PER_SECOND)))
    }),
    function("unix_millis", &[Timestamp], LONG, |call| {
        of_one(call, |micros| Some(micros.div_euclid(MICROS_PER_MILLI)))
    }),
    function("unix_micros", &[Timestamp], LONG, same_number),
    function("unix_date", &[Date], INTEGER, same_number),
    function("date_from_unix_date", &[Whole], DATE, same_number),
];

/// Applies `f` to the first operand. `None` means that a row's result is out of range.
fn of_one(call: &Invocation, f: impl Fn(i64) -> Option<i64>) -> ExprResult<ArrayRef> {
    let values = call.longs(0);
    call.whole_results(|row| f(values.at(row)))
}

/// Applies `f` to the first two operands. `None` means that a row's result is out of range.
fn of_two(call: &Invocation, f: impl Fn(i64, i64) -> Option<i64>) -> ExprResult<ArrayRef> {
    let (left, right) = (call.longs(0), call.longs(1));
    call.whole_results(|row| f(left.at(row), right.at(row)))
}

/// Gives each number the result's type, and changes nothing else.
fn same_number(call: &Invocation) -> ExprResult<ArrayRef> {
    of_one(call, Some)
}

fn to_micros(call: &Invocation, micros_per_unit: i64) -> ExprResult<ArrayRef> {
    of_one(call, |count| count.checked_mul(micros_per_unit))
}

/// Returns a timestamp's hour of the day.
#[inline]
pub fn hour_of(micros: i64) -> i64 {
    micros.rem_euclid(MICROS_PER_DAY) / MICROS_PER_HOUR
}

/// Returns a timestamp's minute of the hour.
#[inline]
pub fn minute_of(micros: i64) -> i64 {
    micros.rem_euclid(MICROS_PER_HOUR) / MICROS_PER_MINUTE
}

/// Returns a timestamp's second of the minute.
#[inline]
pub fn second_of(micros: i64) -> i64 {
    micros.rem_euclid(MICROS_PER_MINUTE) / MICROS_PER_SECOND
}

fn make_date(call: &Invocation) -> ExprResult<ArrayRef> {
    let years = call.longs(0);
    let months = call.longs(1);
    let days = call.longs(2);
    call.whole_results(|row| {
        let year = years.at(row).try_into().ok()?;
        let month = months.at(row).try_into().ok()?;
        let day = days.at(row).try_into().ok()?;
        epoch_days(year, month, day)
    })
}

fn epoch_days(year: i32, month: u32, day: u32) -> Option<i64> {
    Some(NaiveDate::from_ymd_opt(year, month, day)?.to_epoch_days().into())
}

/// Reads an argument that must be a constant string. `role` names it in an error.
pub fn constant_text(node: &ExprNode, role: &str) -> ExprResult<String> {
    match node.value() {
        Some(Value::String(text)) => Ok(text),
        _ => Err(ExprError::ill_typed(format!("{role} must be a constant string"))),
    }
}

fn date_trunc_type(args: &[ExprNode]) -> ExprResult<DataType> {
    TruncationUnit::for_timestamps(&args[0])?;
    Ok(DataType::Timestamp)
}

fn date_trunc(call: &Invocation) -> ExprResult<ArrayRef> {
    let unit = TruncationUnit::for_timestamps(&call.args()[0])?;
    let timestamps = call.longs(1);
    call.whole_results(|row| unit.truncate(timestamps.at(row)))
}

fn trunc_type(args: &[ExprNode]) -> ExprResult<DataType> {
    TruncationUnit::for_dates(&args[1])?;
    Ok(DataType::Date)
}

fn trunc(call: &Invocation) -> ExprResult<ArrayRef> {
    let unit = TruncationUnit::for_dates(&call.args()[1])?;
    of_one(call, |days| {
        let midnight = days.checked_mul(MICROS_PER_DAY)?;
        Some(unit.truncate(midnight)? / MICROS_PER_DAY)
    })
}

/// A period to whose start `date_trunc` and `trunc` round down.
#[derive(Clone, Copy)]
enum TruncationUnit {
    Months(u32),
    /// A week starts on Monday.
    Week,
    Micros(i64),
}

/// The units that both `trunc` and `date_trunc` take.
const DATE_UNITS: &[(&str, TruncationUnit)] = &[
    ("year", TruncationUnit::Months(12)),
    ("yyyy", TruncationUnit::Months(12)),
    ("yy", TruncationUnit::Months(12)),
    ("quarter", TruncationUnit::Months(3)),
    ("month", TruncationUnit::Months(1)),
    ("mon", TruncationUnit::Months(1)),
    ("mm", TruncationUnit::Months(1)),
    ("week", TruncationUnit::Week),
];

/// The units that only `date_trunc` takes.
const TIME_UNITS: &[(&str, TruncationUnit)] = &[
    ("day", TruncationUnit::Micros(MICROS_PER_DAY)),
    ("dd", TruncationUnit::Micros(MICROS_PER_DAY)),
    ("hour", TruncationUnit::Micros(MICROS_PER_HOUR)),
    ("minute", TruncationUnit::Micros(MICROS_PER_MINUTE)),
    ("second", TruncationUnit::Micros(MICROS_PER_SECOND)),
    ("millisecond", TruncationUnit::Micros(MICROS_PER_MILLI)),
    ("microsecond", TruncationUnit::Micros(1)),
];

impl TruncationUnit {
    fn for_timestamps(node: &ExprNode) -> ExprResult<Self> {
        Self::among(node, &[DATE_UNITS, TIME_UNITS].concat())
    }

    fn for_dates(node: &ExprNode) -> ExprResult<Self> {
        Self::among(node, DATE_UNITS)
    }

    fn among(node: &ExprNode, units: &[(&str, Self)]) -> ExprResult<Self> {
        let name = excerpt(constant_text(node, "the unit")?).to_ascii_lowercase();
        if let Some((_, unit)) = units.iter().find(|(known, _)| *known == name) {
            return Ok(*unit);
        }
        // Spark gives null for a unit that it does not know, which would hide a misspelling.
        let help = suggest(&name, units.iter().map(|(known, _)| *known));
        Err(ExprError::syntax(format!("cannot truncate to '{name}'")).with_help(help))
    }

    fn truncate(self, micros: i64) -> Option<i64> {
        let days = micros.div_euclid(MICROS_PER_DAY);
        let first_day = match self {
            Self::Micros(size) => return micros.checked_sub(micros.rem_euclid(size)),
            Self::Week => days - i64::from(date_of(days).weekday().num_days_from_monday()),
            Self::Months(months) => {
                let date = date_of(days);
                let first_month = date.month0() / months * months + 1;
                epoch_days(date.year(), first_month, 1)?
            }
        };
        first_day.checked_mul(MICROS_PER_DAY)
    }
}
