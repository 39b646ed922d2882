//! Spells one minimum or maximum as JSON, in each of the ways that real writers do.

use std::borrow::Cow;

use crate::encode::bounds::GatheredBounds;
use crate::protocol::{Value, time};
use crate::spec::grammar::{FloatStats, NanStats, StringStats, TimestampStats, Write};

/// A string is cut to this many characters, as Spark cuts it.
const STRING_PREFIX_CHARS: usize = 32;
/// The zone of `timestamp_stats: offset`, and how far it is behind UTC.
const OFFSET_ZONE: &str = "-08:00";
const OFFSET_MICROS: i64 = 8 * 3600 * time::MICROS_PER_SECOND;

/// Which of a leaf's two bounds is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoundEnd {
    Min,
    Max,
}

/// Spells a text as a JSON string.
pub fn quoted(text: &str) -> String {
    serde_json::to_string(text).expect("a string is valid JSON")
}

/// Gives the JSON of one bound, or `None` if the statistics leave it out.
pub fn bound_json(bounds: &GatheredBounds, end: BoundEnd, write: &Write) -> Option<String> {
    if bounds.has_nan {
        if write.nan_stats == NanStats::Omit {
            return None;
        }
        // NaN is greater than every number, so it is the minimum only if there is nothing else.
        if write.nan_stats == NanStats::Text && (end == BoundEnd::Max || bounds.range.is_none()) {
            return Some(quoted("NaN"));
        }
    }
    let (least, greatest) = bounds.range.as_ref()?;
    let value = match end {
        BoundEnd::Min => least,
        BoundEnd::Max => greatest,
    };
    value_json(value, end, write)
}

fn value_json(value: &Value, end: BoundEnd, write: &Write) -> Option<String> {
    // JSON has no number for an infinity. Spark writes one as text.
    if value.as_floating().is_some_and(f64::is_infinite) {
        return if write.nan_stats == NanStats::Text { Some(quoted(&value.to_string())) } else { None };
    }
    let style = write.timestamp_stats;
    match value {
        Value::Binary(_) => None,
        Value::Boolean(_) if !write.boolean_stats => None,
        Value::Boolean(flag) => Some(flag.to_string()),
        Value::Float(number) if write.float_stats == FloatStats::Exact => {
            Some(Value::Double(f64::from(*number)).to_string())
        }
        Value::String(text) => Some(quoted(&cut(text, end, write.string_stats))),
        Value::Date(_) => Some(quoted(&value.to_string())),
        // The first hours of the year 1 would fall before it in the other zone, so they stay in UTC.
        Value::Timestamp(micros)
            if style == TimestampStats::Offset && time::MICROS.contains(&(micros - OFFSET_MICROS)) =>
        {
            Some(timestamp_json(micros - OFFSET_MICROS, OFFSET_ZONE, style))
        }
        Value::Timestamp(micros) => Some(timestamp_json(*micros, "Z", style)),
        Value::TimestampNtz(micros) => Some(timestamp_json(*micros, "", style)),
        number => Some(number.to_string()),
    }
}

fn timestamp_json(micros: i64, zone: &str, style: TimestampStats) -> String {
    let pattern =
        if style == TimestampStats::Micros { "%Y-%m-%dT%H:%M:%S%.6f" } else { "%Y-%m-%dT%H:%M:%S%.3f" };
    format!("\"{}{zone}\"", time::format_timestamp(micros, pattern))
}

/// Cuts a long string to its prefix.
fn cut(text: &str, end: BoundEnd, style: StringStats) -> Cow<'_, str> {
    if style == StringStats::Whole {
        return text.into();
    }
    let mut after_prefix = text.char_indices().skip(STRING_PREFIX_CHARS);
    if style == StringStats::Padded && end == BoundEnd::Max {
        // A padded maximum ends in the greatest character. To be above the whole text, that must replace a
        // lesser character, so the cut moves on to the first of those.
        return match after_prefix.find(|(_, character)| *character != char::MAX) {
            Some((position, _)) => format!("{}{}", &text[..position], char::MAX).into(),
            None => text.into(),
        };
    }
    match after_prefix.next() {
        Some((position, _)) => text[..position].into(),
        None => text.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cut_maximum_stays_above_the_value() {
        let long = "é".repeat(32);
        for tail in ["z", "\u{10ffff}", "\u{10ffff}\u{10ffff}a", "\u{10fffe}zz"] {
            let text = format!("{long}{tail}");
            assert!(*cut(&text, BoundEnd::Max, StringStats::Padded) >= *text, "{tail:?}");
            assert_eq!(cut(&text, BoundEnd::Min, StringStats::Padded), long);
        }
    }
}
