//! Bytes that are equal exactly when two rows match.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::protocol::{Value, variant};

/// Whether the double `1.5e0` and the decimal `1.5` differ inside a variant.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum VariantNumbers {
    ByKind,
    ByValue,
}

/// A key that is equal exactly when the rows match: every NaN is one value, `-0.0` is not `0.0`,
/// the order of map entries is free, and a variant is its value, whatever the encoding.
pub fn row_key(row: &[Value]) -> Vec<u8> {
    let mut key = Vec::new();
    row.iter().for_each(|value| write(&mut key, value, VariantNumbers::ByKind));
    key
}

/// Appends a tag and then a fixed or stated length of bytes, so that no key is the start of another.
pub(super) fn write(key: &mut Vec<u8>, value: &Value, numbers: VariantNumbers) {
    fn fixed(key: &mut Vec<u8>, tag: u8, bytes: &[u8]) {
        key.push(tag);
        key.extend_from_slice(bytes);
    }
    fn sized(key: &mut Vec<u8>, tag: u8, bytes: &[u8]) {
        fixed(key, tag, &bytes.len().to_le_bytes());
        key.extend_from_slice(bytes);
    }
    match value {
        Value::Null => key.push(b'0'),
        Value::Boolean(flag) => fixed(key, b'b', &[u8::from(*flag)]),
        Value::Integer(number) => fixed(key, b'i', &number.to_le_bytes()),
        Value::Float(number) if number.is_nan() => key.push(b'F'),
        Value::Float(number) => fixed(key, b'f', &number.to_le_bytes()),
        Value::Double(number) if number.is_nan() => key.push(b'D'),
        Value::Double(number) => fixed(key, b'd', &number.to_le_bytes()),
        Value::Decimal { unscaled, scale } => {
            fixed(key, b'.', &unscaled.to_le_bytes());
            key.push(*scale);
        }
        Value::String(text) => sized(key, b's', text.as_bytes()),
        Value::Binary(bytes) => sized(key, b'x', bytes),
        Value::Date(days) => fixed(key, b'y', &days.to_le_bytes()),
        Value::Timestamp(micros) => fixed(key, b't', &micros.to_le_bytes()),
        Value::TimestampNtz(micros) => fixed(key, b'n', &micros.to_le_bytes()),
        Value::Variant { metadata, value } => match variant::to_json(metadata, value) {
            Ok(json) if numbers == VariantNumbers::ByValue => {
                sized(key, b'v', numbers_by_value(&json).as_bytes())
            }
            Ok(json) => sized(key, b'v', json.as_bytes()),
            Err(_) => {
                sized(key, b'?', metadata);
                sized(key, b'?', value);
            }
        },
        Value::Array(items) | Value::Struct(items) => {
            let tag = if matches!(value, Value::Array(_)) { b'[' } else { b'(' };
            fixed(key, tag, &items.len().to_le_bytes());
            items.iter().for_each(|item| write(key, item, numbers));
        }
        Value::Map(entries) => {
            let entry_key = |(name, item): &(Value, Value)| {
                let mut entry = Vec::new();
                write(&mut entry, name, numbers);
                write(&mut entry, item, numbers);
                entry
            };
            let mut entries: Vec<_> = entries.iter().map(entry_key).collect();
            entries.sort_unstable();
            sized(key, b'{', &entries.concat());
        }
    }
}

/// Rewrites each number of the JSON as its significant digits and a power of ten.
fn numbers_by_value(json: &str) -> String {
    static STRING_OR_NUMBER: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#""(?:[^"\\]|\\.)*"|([0-9]+)(?:\.([0-9]+))?(?:e(-?[0-9]+))?"#).expect("a valid pattern")
    });
    let rewrite = |found: &Captures| {
        let part = |index| found.get(index).map_or("", |part| part.as_str());
        if part(1).is_empty() {
            return part(0).to_owned();
        }
        let digits = [part(1), part(2)].concat();
        let significant = digits.trim_end_matches('0');
        if significant.is_empty() {
            return "0".to_owned();
        }
        let power = part(3).parse().unwrap_or(0) + part(1).len() as i64 - significant.len() as i64;
        format!("{}e{power}", significant.trim_start_matches('0'))
    };
    STRING_OR_NUMBER.replace_all(json, rewrite).into_owned()
}
