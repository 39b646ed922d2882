//! Functions on dates and timestamps, in UTC and within years 0001 to 9999.

use arrow::array::ArrayRef;
use chrono::{Datelike, NaiveDate};

use super::Param::{Clock, Date, Text, Timestamp, Whole};
use super::Returns::{Always, Computed};
use super::{Call, Function, Returns, form, function};
use crate::diagnostic::suggest;
use crate::expr::error::{ExprError, Result, excerpt};
use crate::expr::text::{civil, write_padded};
use crate::expr::tree::Node;
use crate::protocol::time::MICROS_PER_DAY;
use crate::protocol::{DataType, Value};

const INTEGER: Returns = Always(DataType::Integer);
const LONG: Returns = Always(DataType::Long);
const DATE: Returns = Always(DataType::Date);
const TIMESTAMP: Returns = Always(DataType::Timestamp);

const SECOND: i64 = 1_000_000;
const MINUTE: i64 = 60 * SECOND;
const HOUR: i64 = 60 * MINUTE;

pub static ADD_MICROSECONDS: Function = form("add_microseconds", |call| of_two(call, i64::checked_add));

pub static ALL: &[Function] = &[
    function("year", &[Date], INTEGER, |call| of_one(call, |days| Some(civil(days).year().into()))),
    function("month", &[Date], INTEGER, |call| of_one(call, |days| Some(civil(days).month().into()))),
    function("day", &[Date], INTEGER, |call| of_one(call, |days| Some(civil(days).day().into()))),
    function("hour", &[Clock], INTEGER, |call| {
        of_one(call, |micros| Some(micros.rem_euclid(MICROS_PER_DAY) / HOUR))
    }),
    function("minute", &[Clock], INTEGER, |call| {
        of_one(call, |micros| Some(micros.rem_euclid(HOUR) / MINUTE))
    }),
    function("second", &[Clock], INTEGER, |call| {
        of_one(call, |micros| Some(micros.rem_euclid(MINUTE) / SECOND))
    }),
    function("date_add", &[Date, Whole], DATE, |call| of_two(call, i64::checked_add)),
    function("date_sub", &[Date, Whole], DATE, |call| of_two(call, i64::checked_sub)),
    function("datediff", &[Date, Date], INTEGER, |call| of_two(call, i64::checked_sub)),
    function("make_date", &[Whole, Whole, Whole], DATE, |call| {
        let [years, months, days] = [0, 1, 2].map(|index| call.longs(index));
        call.whole_results(|row| {
            epoch_days(
                years.at(row).try_into().ok()?,
                months.at(row).try_into().ok()?,
                days.at(row).try_into().ok()?,
            )
        })
    }),
    function(
        "date_trunc",
        &[Text, Timestamp],
        Computed(|args| Unit::of(&args[0]).map(|_| DataType::Timestamp)),
        |call| {
            let (unit, times) = (Unit::of(&call.node.args[0])?, call.longs(1));
            call.whole_results(|row| unit.truncate(times.at(row)))
        },
    ),
    function(
        "trunc",
        &[Date, Text],
        Computed(|args| Unit::of_dates(&args[1]).map(|_| DataType::Date)),
        |call| {
            let unit = Unit::of_dates(&call.node.args[1])?;
            of_one(call, |days| Some(unit.truncate(days.checked_mul(MICROS_PER_DAY)?)? / MICROS_PER_DAY))
        },
    ),
    function(
        "date_format",
        &[Clock, Text],
        Computed(|args| pattern(&args[1]).map(|_| DataType::String)),
        date_format,
    ),
    function("timestamp_seconds", &[Whole], TIMESTAMP, |call| of_one(call, |n| n.checked_mul(SECOND))),
    function("timestamp_millis", &[Whole], TIMESTAMP, |call| of_one(call, |n| n.checked_mul(1000))),
    function("timestamp_micros", &[Whole], TIMESTAMP, |call| of_one(call, Some)),
    function("unix_seconds", &[Timestamp], LONG, |call| {
        of_one(call, |micros| Some(micros.div_euclid(SECOND)))
    }),
    function("unix_millis", &[Timestamp], LONG, |call| of_one(call, |micros| Some(micros.div_euclid(1000)))),
    function("unix_micros", &[Timestamp], LONG, |call| of_one(call, Some)),
    function("unix_date", &[Date], INTEGER, |call| of_one(call, Some)),
    function("date_from_unix_date", &[Whole], DATE, |call| of_one(call, Some)),
];

fn of_one(call: &Call, f: impl Fn(i64) -> Option<i64>) -> Result<ArrayRef> {
    let values = call.longs(0);
    call.whole_results(|row| f(values.at(row)))
}

fn of_two(call: &Call, f: impl Fn(i64, i64) -> Option<i64>) -> Result<ArrayRef> {
    let (left, right) = (call.longs(0), call.longs(1));
    call.whole_results(|row| f(left.at(row), right.at(row)))
}

fn epoch_days(year: i32, month: u32, day: u32) -> Option<i64> {
    Some(NaiveDate::from_ymd_opt(year, month, day)?.to_epoch_days().into())
}

fn constant_text(node: &Node, role: &str) -> Result<String> {
    match node.value() {
        Some(Value::String(text)) => Ok(text),
        _ => Err(ExprError::ill_typed(format!("{role} must be a constant string"))),
    }
}

#[derive(Clone, Copy)]
enum Unit {
    Months(u32),
    Week,
    Micros(i64),
}

const UNITS: [(&str, Unit); 15] = [
    ("year", Unit::Months(12)),
    ("yyyy", Unit::Months(12)),
    ("yy", Unit::Months(12)),
    ("quarter", Unit::Months(3)),
    ("month", Unit::Months(1)),
    ("mon", Unit::Months(1)),
    ("mm", Unit::Months(1)),
    ("week", Unit::Week),
    ("day", Unit::Micros(MICROS_PER_DAY)),
    ("dd", Unit::Micros(MICROS_PER_DAY)),
    ("hour", Unit::Micros(HOUR)),
    ("minute", Unit::Micros(MINUTE)),
    ("second", Unit::Micros(SECOND)),
    ("millisecond", Unit::Micros(1000)),
    ("microsecond", Unit::Micros(1)),
];

impl Unit {
    fn of(node: &Node) -> Result<Self> {
        Self::among(node, |_| true)
    }

    fn of_dates(node: &Node) -> Result<Self> {
        Self::among(node, |unit| !matches!(unit, Self::Micros(_)))
    }

    /// Spark gives null for a unit that it does not know, which would hide a misspelling.
    fn among(node: &Node, allowed: fn(Self) -> bool) -> Result<Self> {
        let name = excerpt(constant_text(node, "the unit")?).to_ascii_lowercase();
        let units = || UNITS.iter().filter(|(_, unit)| allowed(*unit));
        units().find(|(known, _)| *known == name).map(|(_, unit)| *unit).ok_or_else(|| {
            ExprError::syntax(format!("cannot truncate to '{name}'"))
                .with_help(suggest(&name, units().map(|(known, _)| *known)))
        })
    }

    fn truncate(self, micros: i64) -> Option<i64> {
        let days = micros.div_euclid(MICROS_PER_DAY);
        let date = civil(days);
        let first_day = match self {
            Self::Micros(size) => return micros.checked_sub(micros.rem_euclid(size)),
            Self::Week => days - i64::from(date.weekday().num_days_from_monday()),
            Self::Months(months) => epoch_days(date.year(), date.month0() / months * months + 1, 1)?,
        };
        first_day.checked_mul(MICROS_PER_DAY)
    }
}

enum Piece {
    Text(String),
    /// A pattern letter, and how many times it is repeated.
    Field(char, usize),
}

fn pattern(node: &Node) -> Result<Vec<Piece>> {
    let text = constant_text(node, "the pattern of `date_format`")?;
    let refusal = || {
        ExprError::syntax(format!("cannot format by the pattern '{}'", excerpt(&text)))
            .with_help("the fields are y, yy, yyyy, M, MM, d, dd, H, HH, m, mm, s, ss and S to SSSSSS; other letters go in single quotes")
    };
    let (mut pieces, mut rest) = (Vec::new(), text.as_str());
    while let Some(c) = rest.chars().next() {
        if let Some(quoted) = rest.strip_prefix('\'') {
            let (inside, after) = quoted.split_once('\'').ok_or_else(refusal)?;
            let apostrophe = if inside.is_empty() || after.starts_with('\'') { "'" } else { "" };
            pieces.push(Piece::Text([inside, apostrophe].concat()));
            rest = after;
            continue;
        }
        let (run, after) = rest.split_at(rest.len() - rest.trim_start_matches(c).len());
        pieces.push(match (c, run.len()) {
            ('y' | 'S', 1..=6) | ('M' | 'd' | 'H' | 'm' | 's', 1..=2) => Piece::Field(c, run.len()),
            _ if c.is_ascii_alphabetic() || "[]{}#".contains(c) => return Err(refusal()),
            _ => Piece::Text(run.to_owned()),
        });
        rest = after;
    }
    Ok(pieces)
}

fn date_format(call: &Call) -> Result<ArrayRef> {
    let (times, pieces) = (call.longs(0), pattern(&call.node.args[1])?);
    call.byte_results(|row, out| {
        let (date, clock) =
            (civil(times.at(row).div_euclid(MICROS_PER_DAY)), times.at(row).rem_euclid(MICROS_PER_DAY));
        for piece in &pieces {
            match *piece {
                Piece::Text(ref text) => out.extend_from_slice(text.as_bytes()),
                Piece::Field(letter, width) => {
                    let number = match letter {
                        'y' if width == 2 => (date.year() % 100).into(),
                        'y' => date.year().into(),
                        'M' => date.month().into(),
                        'd' => date.day().into(),
                        'H' => clock / HOUR,
                        'm' => clock % HOUR / MINUTE,
                        's' => clock % MINUTE / SECOND,
                        _ => clock % SECOND / 10_i64.pow(6 - width as u32),
                    };
                    write_padded(out, number, width);
                }
            }
        }
    })
}
