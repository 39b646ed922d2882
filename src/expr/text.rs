//! Values as Spark's `CAST` prints them, and text as it reads it.

use std::fmt::LowerExp;
use std::sync::LazyLock;

use arrow::array::{Array, ArrayRef, AsArray};
use chrono::{Datelike, NaiveDate};
use regex::Regex;

use super::decimal;
use super::error::Result;
use super::kernel::{self, build_bytes};
use crate::protocol::time::{self, MICROS_PER_DAY};
use crate::protocol::{DataType, Value};

/// Scalars as strings. Binary values must be UTF-8.
pub fn write(array: &ArrayRef, from: &DataType) -> Result<ArrayRef> {
    fn each(array: &ArrayRef, write: impl Fn(usize, &mut Vec<u8>)) -> Result<ArrayRef> {
        build_bytes(array.len(), array.nulls().cloned(), &DataType::String, |row, out| {
            write(row, out);
            Ok(())
        })
    }
    match *from {
        DataType::Binary => {
            let bytes = array.as_binary::<i32>();
            each(array, |row, out| out.extend_from_slice(bytes.value(row)))
        }
        DataType::Boolean => {
            let flags = array.as_boolean();
            each(array, |row, out| out.extend_from_slice(if flags.value(row) { b"true" } else { b"false" }))
        }
        DataType::Float | DataType::Double => {
            let numbers = kernel::doubles(array);
            each(array, |row, out| match numbers.value(row) {
                x if *from == DataType::Float => write_floating(out, x, x as f32),
                x => write_floating(out, x, x),
            })
        }
        DataType::Decimal { scale, .. } => {
            let numbers = decimal::unscaled(array);
            each(array, |row, out| write_decimal(out, numbers.value(row), scale.into()))
        }
        _ => {
            let numbers = kernel::longs(array);
            match from {
                DataType::Date => each(array, |row, out| write_date(out, numbers.value(row))),
                DataType::Timestamp | DataType::TimestampNtz => {
                    each(array, |row, out| write_timestamp(out, numbers.value(row)))
                }
                _ => each(array, |row, out| write_padded(out, numbers.value(row), 0)),
            }
        }
    }
}

/// Writes a number with zeros in front, up to `width`.
#[inline]
pub fn write_padded(out: &mut Vec<u8>, number: impl itoa::Integer, width: usize) {
    let mut buffer = itoa::Buffer::new();
    let digits = buffer.format(number);
    out.resize(out.len() + width.saturating_sub(digits.len()), b'0');
    out.extend_from_slice(digits.as_bytes());
}

fn write_decimal(out: &mut Vec<u8>, unscaled: i128, scale: usize) {
    out.extend((unscaled < 0).then_some(b'-'));
    write_padded(out, unscaled.unsigned_abs(), scale + 1);
    if scale > 0 {
        out.insert(out.len() - scale, b'.');
    }
}

/// Java's form: plain from 0.001 up to 10^7, otherwise like `1.0E7`.
fn write_floating(out: &mut Vec<u8>, size: f64, number: impl LowerExp + std::fmt::Debug) {
    use std::io::Write;
    let start = out.len();
    // Writing to a vector cannot fail.
    let _ = match size {
        f64::INFINITY => write!(out, "Infinity"),
        f64::NEG_INFINITY => write!(out, "-Infinity"),
        _ if size.is_nan() || size == 0.0 || (1e-3..1e7).contains(&size.abs()) => write!(out, "{number:?}"),
        _ => write!(out, "{number:e}").and_then(|()| {
            if out[start..].contains(&b'.') {
                return Ok(());
            }
            out.truncate(start);
            write!(out, "{number:.1e}")
        }),
    };
    out[start..].iter_mut().filter(|byte| **byte == b'e').for_each(|byte| *byte = b'E');
}

/// The date of a day since 1970. One beyond the calendar's reach gives its last day.
pub fn civil(days: i64) -> NaiveDate {
    days.try_into().ok().and_then(NaiveDate::from_epoch_days).unwrap_or(NaiveDate::MAX)
}

fn write_date(out: &mut Vec<u8>, days: i64) {
    let date = civil(days);
    write_padded(out, date.year(), 4);
    for part in [date.month(), date.day()] {
        out.push(b'-');
        write_padded(out, part, 2);
    }
}

fn write_timestamp(out: &mut Vec<u8>, micros: i64) {
    write_date(out, micros.div_euclid(MICROS_PER_DAY));
    let (seconds, fraction) = (micros.rem_euclid(MICROS_PER_DAY) / 1_000_000, micros.rem_euclid(1_000_000));
    for (separator, part) in [(b' ', seconds / 3600), (b':', seconds / 60 % 60), (b':', seconds % 60)] {
        out.push(separator);
        write_padded(out, part, 2);
    }
    if fraction > 0 {
        out.push(b'.');
        write_padded(out, fraction, 6);
        while out.pop_if(|digit| *digit == b'0').is_some() {}
    }
}

fn trim(text: &str) -> &str {
    text.trim_matches(|c: char| c == ' ' || c.is_ascii_control())
}

/// What `CAST` makes of a string. An integer or decimal is not yet checked against its type's range.
pub fn read(text: &str, to: &DataType) -> Option<Value> {
    let text = trim(text);
    let is_one_of = |words: [&str; 5]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
    // Java lets a number end in its type's letter.
    let floating = || {
        text.strip_suffix(['d', 'D', 'f', 'F'])
            .filter(|rest| rest.ends_with(|c: char| c.is_ascii_digit() || c == '.'))
    };
    match *to {
        DataType::Boolean if is_one_of(["t", "true", "y", "yes", "1"]) => Some(Value::Boolean(true)),
        DataType::Boolean => is_one_of(["f", "false", "n", "no", "0"]).then_some(Value::Boolean(false)),
        DataType::Float => floating().unwrap_or(text).parse().ok().map(Value::Float),
        DataType::Double => floating().unwrap_or(text).parse().ok().map(Value::Double),
        DataType::Decimal { scale, .. } => {
            decimal::read_rounded(text, scale).map(|unscaled| Value::Decimal { unscaled, scale })
        }
        DataType::Date => read_date(text).map(Value::Date),
        DataType::Timestamp => read_timestamp(text, true).map(Value::Timestamp),
        DataType::TimestampNtz => read_timestamp(text, false).map(Value::TimestampNtz),
        _ => text.parse().ok().map(Value::Integer),
    }
}

/// `yyyy[-m[m][-d[d]]]`. Whatever follows a whole date and a space or `T` is ignored.
pub fn read_date(text: &str) -> Option<i32> {
    let text = trim(text);
    let date = text.split([' ', 'T']).next()?;
    let mut parts = date.split('-');
    let mut part = |widths: [usize; 2]| match parts.next() {
        Some(digits) => {
            digits.parse::<u32>().ok().filter(|_| widths.contains(&digits.len()) && !digits.starts_with('+'))
        }
        None => (date == text).then_some(1),
    };
    let days = NaiveDate::from_ymd_opt(part([4, 4])? as i32, part([1, 2])?, part([1, 2])?)?.to_epoch_days();
    (parts.next().is_none() && time::DAYS.contains(&days)).then_some(days)
}

/// A date, then optionally a time and an offset. Digits beyond microseconds are dropped.
pub fn read_timestamp(text: &str, apply_offset: bool) -> Option<i64> {
    static CLOCK: LazyLock<Option<Regex>> = LazyLock::new(|| {
        Regex::new(r"^([0-9]{1,2})(?::([0-9]{1,2})(?::([0-9]{1,2})(?:\.([0-9]{0,6})[0-9]*)?([^0-9].*)?)?)?$")
            .ok()
    });
    let text = trim(text);
    let loosely = || {
        let date = time::format_date(read_date(text)?);
        let parts = CLOCK.as_ref()?.captures(text.split_once([' ', 'T']).map_or("0", |(_, clock)| clock))?;
        let [hour, minute, second, fraction, zone] =
            [1, 2, 3, 4, 5].map(|group| parts.get(group).map_or("", |part| part.as_str()));
        time::parse_timestamp(&format!("{date} {hour:0>2}:{minute:0>2}:{second:0>2}.{fraction:0<6}{zone}"))
    };
    let clock = time::parse_timestamp(text).or_else(loosely)?;
    Some(if apply_offset { clock.instant() } else { clock.micros })
        .filter(|micros| time::MICROS.contains(micros))
}

/// Hexadecimal digits as bytes. An odd number of them gets a zero in front.
pub fn unhex(digits: &[u8]) -> Option<Vec<u8>> {
    hex::decode([&b"0"[..digits.len() % 2], digits].concat()).ok()
}
