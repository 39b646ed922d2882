//! Dates, timestamps and durations as text. Days and microseconds count from 1970, in UTC.

use std::ops::RangeInclusive;

use chrono::{DateTime, NaiveDate, NaiveTime};

pub const MICROS_PER_SECOND: i64 = 1_000_000;
pub const MICROS_PER_DAY: i64 = 86_400 * MICROS_PER_SECOND;
/// No time zone is further from UTC than this.
const MAX_OFFSET_HOURS: u32 = 18;
/// The days of the years 0001 to 9999, which every engine's text form can hold.
pub const DAYS: RangeInclusive<i32> = -719_162..=2_932_896;
/// The microseconds of the same years as [`DAYS`].
pub const MICROS: RangeInclusive<i64> =
    *DAYS.start() as i64 * MICROS_PER_DAY..=(*DAYS.end() as i64 + 1) * MICROS_PER_DAY - 1;

/// A date and time as written, and its offset from UTC if it had one.
pub struct WallClock {
    pub micros: i64,
    pub offset_seconds: Option<i64>,
}

impl WallClock {
    /// Microseconds since the epoch. No offset means UTC.
    pub fn instant(&self) -> i64 {
        self.micros - self.offset_seconds.unwrap_or(0) * MICROS_PER_SECOND
    }
}

/// Reads `YYYY-MM-DD`.
pub fn parse_date(text: &str) -> Option<i32> {
    let [year, month, day] = numbers(text, '-', [4, 2, 2])?;
    let days = NaiveDate::from_ymd_opt(year as i32, month, day)?.to_epoch_days();
    DAYS.contains(&days).then_some(days)
}

/// Reads ISO 8601 with `T` or a space. The time, its seconds and the offset may be left out.
/// Digits beyond microseconds must be zero.
pub fn parse_timestamp(text: &str) -> Option<WallClock> {
    let (date, rest) = text.split_at_checked(10)?;
    let midnight = i64::from(parse_date(date)?) * MICROS_PER_DAY;
    if rest.is_empty() {
        return Some(WallClock { micros: midnight, offset_seconds: None });
    }
    let rest = rest.strip_prefix(['T', 't', ' '])?;
    let (time, zone) = rest.split_at(rest.find(['Z', 'z', '+', '-', ' ']).unwrap_or(rest.len()));
    let offset_seconds = match zone.trim_start() {
        "" => None,
        zone => Some(parse_offset(zone)?),
    };
    Some(WallClock { micros: midnight + parse_time(time)?, offset_seconds })
}

/// Reads `HH:MM`, `HH:MM:SS` or `HH:MM:SS.FFFFFF` as microseconds since midnight.
fn parse_time(text: &str) -> Option<i64> {
    let (clock, fraction) = text.split_once('.').unwrap_or((text, "0"));
    if fraction.is_empty() {
        return None;
    }
    let [hour, minute, second] = match numbers(clock, ':', [2, 2, 2]) {
        Some(with_seconds) => with_seconds,
        None => {
            // This reads the whole text, because a time without seconds cannot have a fraction.
            let [hour, minute] = numbers(text, ':', [2, 2])?;
            [hour, minute, 0]
        }
    };
    let seconds = (NaiveTime::from_hms_opt(hour, minute, second)? - NaiveTime::MIN).num_seconds();
    let significant = fraction.trim_end_matches('0');
    let micros = fixed_width_number(&format!("{significant:0<6}"), 6)?;
    Some(seconds * MICROS_PER_SECOND + i64::from(micros))
}

/// Reads `Z`, `UTC`, or a signed `HH`, `HH:MM` or `HH:MM:SS`, as seconds. The colons may be left out.
fn parse_offset(text: &str) -> Option<i64> {
    if matches!(text, "Z" | "z" | "UTC") {
        return Some(0);
    }
    let digits = text.strip_prefix(['+', '-'])?.replace(':', "");
    if !matches!(digits.len(), 2 | 4 | 6) {
        return None;
    }
    let hhmmss = fixed_width_number(&format!("{digits:0<6}"), 6)?;
    let hours = hhmmss / 10_000;
    let minutes = hhmmss / 100 % 100;
    let seconds = hhmmss % 100;
    if hours > MAX_OFFSET_HOURS || minutes >= 60 || seconds >= 60 {
        return None;
    }
    let size = i64::from(hours * 3600 + minutes * 60 + seconds);
    Some(if text.starts_with('-') { -size } else { size })
}

fn fixed_width_number(text: &str, width: usize) -> Option<u32> {
    if text.len() != width || !text.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    text.parse().ok()
}

/// Reads exactly `N` groups of digits, of the given widths.
fn numbers<const N: usize>(text: &str, separator: char, widths: [usize; N]) -> Option<[u32; N]> {
    let mut groups = text.split(separator);
    let mut numbers = [0; N];
    for (number, width) in numbers.iter_mut().zip(widths) {
        *number = fixed_width_number(groups.next()?, width)?;
    }
    groups.next().is_none().then_some(numbers)
}

/// Writes `YYYY-MM-DD`, or the number of days if the calendar does not reach that far.
pub fn format_date(days: i32) -> String {
    match NaiveDate::from_epoch_days(days) {
        Some(date) => date.to_string(),
        None => format!("{days} days from 1970"),
    }
}

/// Formats with a `chrono` pattern. `%.f` prints a fraction only where there is one.
pub fn format_timestamp(micros: i64, pattern: &str) -> String {
    match DateTime::from_timestamp_micros(micros) {
        Some(time) => time.naive_utc().format(pattern).to_string(),
        None => format!("{micros} microseconds from 1970"),
    }
}

/// Reads a property such as `interval 7 days` or `1 day 12 hours`, as milliseconds.
pub fn parse_interval(text: &str) -> Option<i64> {
    let text = text.trim().to_ascii_lowercase();
    let words: Vec<&str> = text.strip_prefix("interval").unwrap_or(&text).split_whitespace().collect();
    if words.is_empty() {
        return None;
    }
    let mut micros = 0_i64;
    for pair in words.chunks(2) {
        let [amount, unit] = pair else { return None };
        let amount = i64::from(amount.parse::<u32>().ok()?);
        let unit = micros_in(unit.trim_end_matches('s'))?;
        micros = micros.checked_add(amount.checked_mul(unit)?)?;
    }
    Some(micros / 1000)
}

/// The length of an interval's unit, which is named in the singular. Months and years have no fixed length.
pub(super) fn micros_in(unit: &str) -> Option<i64> {
    match unit {
        "microsecond" => Some(1),
        "millisecond" => Some(1000),
        "second" => Some(MICROS_PER_SECOND),
        "minute" => Some(60 * MICROS_PER_SECOND),
        "hour" => Some(3600 * MICROS_PER_SECOND),
        "day" => Some(MICROS_PER_DAY),
        "week" => Some(7 * MICROS_PER_DAY),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn instant(text: &str) -> Option<i64> {
        parse_timestamp(text).map(|clock| clock.instant())
    }

    #[test]
    fn timestamps_in_every_accepted_form() {
        assert_eq!(instant("1970-01-02"), Some(MICROS_PER_DAY));
        assert_eq!(instant("1970-01-01 00:01"), Some(60_000_000));
        assert_eq!(instant("1970-01-01T00:00:00.001"), Some(1000));
        assert_eq!(instant("1969-12-31T23:59:59.999999000Z"), Some(-1));
        assert_eq!(instant("1970-01-01T01:00:00+01:00"), Some(0));
        assert_eq!(instant("1969-12-31 16:00:00 -08"), Some(0));
        assert_eq!(instant("9999-12-31 23:59:59.999999"), Some(*MICROS.end()));
        assert_eq!(instant("0001-01-01 00:00:00"), Some(*MICROS.start()));
    }

    #[test]
    fn nothing_is_rounded_or_guessed() {
        for text in [
            "1970-01-01 00:00:00.0000001",
            "1970-02-30",
            "0000-12-31",
            "1970-1-1",
            "1970-01-01 24:00:00",
            "1970-01-01 00:00:60",
            "1970-01-01 00:00:00.",
            "1970-01-01 00:00.5",
            "1970-01-01 00:00:00+1",
            "1970-01-0é",
        ] {
            assert_eq!(instant(text), None, "{text}");
        }
    }

    #[test]
    fn intervals() {
        assert_eq!(parse_interval("interval 1 week"), Some(604_800_000));
        assert_eq!(parse_interval("1 DAY 2 seconds"), Some(86_402_000));
        assert_eq!(parse_interval("interval 1 month"), None);
        assert_eq!(parse_interval("interval"), None);
    }
}
