//! Literals and names, read as Spark types them and written so that they read back.

use super::error::{ExprError, Result, excerpt};
use super::syntax::{Form, Interval};
use super::tokens::Token;
use super::{decimal, text};
use crate::protocol::schema::quote_name;
use crate::protocol::time::{self, MICROS_PER_DAY};
use crate::protocol::value::parse_decimal;
use crate::protocol::{DataType, Value, variant};

/// Words that Spark reserves under ANSI rules, or that mean something inside an expression.
const RESERVED: &str = "all and anti any as authorization between both call case cast check collate collation \
    column constraint create cross current_date current_time current_timestamp current_user distinct div else \
    end escape except execute false fetch filter for foreign from full grant group having ilike in inner \
    intersect interval into is join lateral leading left like minus natural not null offset on only or order \
    outer overlaps primary recursive references right rlike select semi session_user some sql table then time \
    to trailing true union unique unknown user using when where with within";

/// A column or field name as SQL, in backticks where it needs them.
pub fn identifier(name: &str) -> String {
    let reserved = RESERVED.split(' ').any(|word| word.eq_ignore_ascii_case(name));
    if reserved { format!("`{name}`") } else { quote_name(name) }
}

/// A value as Spark SQL that, against a column of `data_type`, means exactly that value.
pub fn literal(value: &Value, data_type: &DataType) -> String {
    let call = |name: &str, args: Vec<String>| format!("{name}({})", args.join(", "));
    let clock = |micros| time::format_timestamp(micros, "%Y-%m-%d %H:%M:%S%.f");
    let children = data_type.children();
    let child = |value, index: usize| literal(value, children.get(index).map_or(data_type, |child| child.1));
    match value {
        Value::Null => "NULL".to_owned(),
        Value::Boolean(flag) => if *flag { "TRUE" } else { "FALSE" }.to_owned(),
        Value::Integer(_) | Value::Decimal { .. } => value.to_string(),
        Value::Float(number) => floating(value, f64::from(*number), "FLOAT"),
        Value::Double(number) => floating(value, *number, "DOUBLE"),
        Value::String(text) => quote(text),
        Value::Binary(bytes) => format!("X'{}'", hex::encode_upper(bytes)),
        Value::Date(_) => format!("DATE '{value}'"),
        Value::Timestamp(micros) => format!("TIMESTAMP '{}+00:00'", clock(*micros)),
        Value::TimestampNtz(micros) => format!("TIMESTAMP_NTZ '{}'", clock(*micros)),
        Value::Variant { metadata, value } => {
            call("parse_json", vec![quote(&variant::to_json(metadata, value).unwrap_or_else(|cause| cause))])
        }
        Value::Array(items) => call("array", items.iter().map(|item| child(item, 0)).collect()),
        Value::Map(entries) => {
            call("map", entries.iter().flat_map(|(key, item)| [child(key, 0), child(item, 1)]).collect())
        }
        Value::Struct(members) => {
            let named = members.iter().zip(&children);
            call(
                "named_struct",
                named.flat_map(|(member, (name, kind))| [quote(name), literal(member, kind)]).collect(),
            )
        }
    }
}

fn floating(value: &Value, number: f64, type_name: &str) -> String {
    let shortest = value.to_string();
    let is_plain = number.is_finite() && !is_disputed(number);
    let places = shortest.split_once('.').map_or(0, |(_, fraction)| fraction.len());
    // No double has more decimal places than this, so these are its exact digits.
    let exact = format!("{number:.1074}");
    if is_plain && exact.trim_end_matches('0') == shortest.trim_end_matches('0') && places < 16 {
        shortest
    } else if is_plain && matches!(value, Value::Double(_)) {
        format!("{number:E}")
    } else {
        format!("CAST('{shortest}' AS {type_name})")
    }
}

/// NaN or `-0.0`, which dialects compare in different ways.
pub fn is_disputed(number: f64) -> bool {
    number.is_nan() || (number == 0.0 && number.is_sign_negative())
}

fn quote(text: &str) -> String {
    let mut quoted = String::from("'");
    for c in text.chars() {
        match c {
            '\'' | '\\' => quoted.extend(['\\', c]),
            // Spark substitutes `${name}` before it parses.
            '{' if quoted.ends_with('$') => quoted.push_str("\\u007B"),
            c if c.is_control() => quoted.push_str(&format!("\\u{:04X}", u32::from(c))),
            c => quoted.push(c),
        }
    }
    quoted + "'"
}

/// The literal that the tokens start with, if they do, and how many it takes.
pub fn read(tokens: &[Token]) -> Result<Option<(Form, usize)>> {
    let ((value, data_type), length) = match tokens {
        [Token::Number(digits), ..] => (number(digits)?, 1),
        [Token::Text { .. }, ..] => {
            let parts = tokens.iter().map_while(|token| match token {
                Token::Text { value, .. } => Some(value.as_str()),
                _ => None,
            });
            ((Value::String(parts.clone().collect()), DataType::String), parts.count())
        }
        [token @ Token::Hex(digits), ..] => {
            let bytes = text::unhex(digits.as_bytes());
            let bytes =
                bytes.ok_or_else(|| ExprError::syntax(format!("{} is not hexadecimal", excerpt(token))))?;
            ((Value::Binary(bytes), DataType::Binary), 1)
        }
        [word, ..] if word.is("NULL") => ((Value::Null, DataType::Void), 1),
        [word, ..] if word.is("TRUE") || word.is("FALSE") => {
            ((Value::Boolean(word.is("TRUE")), DataType::Boolean), 1)
        }
        [word, rest @ ..] if word.is("INTERVAL") => return interval(rest),
        [Token::Word(kind), Token::Text { value, .. }, ..] => (typed(kind, value)?, 2),
        _ => return Ok(None),
    };
    Ok(Some((Form::Literal(value, data_type), length)))
}

fn typed(kind: &str, text: &str) -> Result<(Value, DataType)> {
    let (value, data_type) = match kind.to_ascii_lowercase().as_str() {
        "date" => (text::read_date(text).map(Value::Date), DataType::Date),
        "timestamp" | "timestamp_ltz" => {
            (text::read_timestamp(text, true).map(Value::Timestamp), DataType::Timestamp)
        }
        "timestamp_ntz" => (Value::parse(text.trim(), &DataType::TimestampNtz).ok(), DataType::TimestampNtz),
        _ => {
            return Err(ExprError::syntax(format!("`{}` cannot come before a string", excerpt(kind)))
                .with_help("the typed literals are DATE, TIMESTAMP, TIMESTAMP_NTZ, INTERVAL and X"));
        }
    };
    let unreadable = || {
        let error = ExprError::syntax(format!("'{}' is not a {data_type}", excerpt(text)));
        Value::parse(text, &data_type)
            .err()
            .into_iter()
            .fold(error, |error, form| error.with_help(format!("write {form}")))
    };
    Ok((value.ok_or_else(unreadable)?, data_type))
}

/// A number with an optional sign and suffix.
pub fn number(text: &str) -> Result<(Value, DataType)> {
    let digits = text.trim_end_matches(char::is_alphabetic);
    let is_whole = !digits.contains(['.', 'e', 'E']);
    let of = |data_type| Value::parse(digits, &data_type).ok().map(|value| (value, data_type));
    let read = match text[digits.len()..].to_ascii_uppercase().as_str() {
        "" if is_whole => of(DataType::Integer).or_else(|| of(DataType::Long)).or_else(|| exact(digits)),
        "" if digits.contains(['e', 'E']) => of(DataType::Double),
        "" | "BD" => exact(digits),
        "Y" if is_whole => of(DataType::Byte),
        "S" if is_whole => of(DataType::Short),
        "L" if is_whole => of(DataType::Long),
        "F" => of(DataType::Float),
        "D" => of(DataType::Double),
        _ => {
            return Err(ExprError::syntax(format!("`{}` is not a number", excerpt(text)))
                .with_help("a name that starts with a digit needs backticks"));
        }
    };
    read.ok_or_else(|| {
        ExprError::syntax(format!("the number {} is out of range for its type", excerpt(text)))
    })
}

/// A decimal with just the digits that were written.
fn exact(digits: &str) -> Option<(Value, DataType)> {
    let (mantissa, exponent) = digits.split_once(['e', 'E']).unwrap_or((digits, "0"));
    let places = mantissa.split_once('.').map_or(0, |(_, fraction)| fraction.len()) as i64;
    let scale = u8::try_from((places - i64::from(exponent.parse::<i32>().ok()?)).max(0)).ok()?;
    let unscaled = parse_decimal(digits, scale)?;
    Some((
        Value::Decimal { unscaled, scale },
        DataType::decimal(decimal::digits(unscaled).max(scale), scale).ok()?,
    ))
}

/// What follows `INTERVAL`: `1 DAY 2 HOURS`, `'1' DAY` or `'1 day'`. Anything else makes the word a name.
fn interval(tokens: &[Token]) -> Result<Option<(Form, usize)>> {
    let mut parts: Vec<(String, &str)> = Vec::new();
    let mut rest = tokens;
    loop {
        let negative = rest.first().is_some_and(|token| token.is("-"));
        match &rest[usize::from(negative)..] {
            [Token::Number(amount) | Token::Text { value: amount, .. }, Token::Word(unit), after @ ..]
                if unit_micros(unit).is_some() || is_calendar_unit(unit) =>
            {
                parts.push((format!("{}{}", if negative { "-" } else { "" }, amount.trim()), unit));
                rest = after;
            }
            _ => break,
        }
    }
    if let (true, [Token::Text { value, .. }, after @ ..]) = (parts.is_empty(), rest) {
        let mut words = value.split_whitespace();
        parts.push((words.next().unwrap_or("").to_owned(), words.next().unwrap_or("")));
        while let Some(amount) = words.next() {
            parts.push((amount.to_owned(), words.next().unwrap_or("")));
        }
        rest = after;
    }
    let mut total = Interval { micros: 0, in_days: true };
    for (amount, unit) in &parts {
        let add = |size: i64| {
            let micros = if size == 1_000_000 {
                parse_decimal(amount, 6)?
            } else {
                amount.parse::<i128>().ok()?.checked_mul(size.into())?
            };
            let micros = total.micros.checked_add(micros.try_into().ok()?)?;
            Some(Interval { micros, in_days: total.in_days && size >= MICROS_PER_DAY })
        };
        total = unit_micros(unit).and_then(add).ok_or_else(|| {
            ExprError::syntax(format!("cannot read the interval `{} {}`", excerpt(amount), excerpt(unit)))
                .with_help("write a whole number of weeks, days, hours, minutes, seconds, milliseconds or microseconds")
        })?;
    }
    Ok((!parts.is_empty()).then_some((Form::Interval(total), 1 + tokens.len() - rest.len())))
}

fn unit_micros(unit: &str) -> Option<i64> {
    // A thousand of the unit, in milliseconds.
    time::parse_interval(&format!("1000 {unit}"))
}

fn is_calendar_unit(unit: &str) -> bool {
    ["year", "years", "month", "months"].iter().any(|known| known.eq_ignore_ascii_case(unit))
}
