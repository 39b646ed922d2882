//! Dates, timestamps and durations as text. Days and microseconds count from 1970, in UTC.

use std::ops::RangeInclusive;

use chrono::{DateTime, NaiveDate, NaiveTime};

pub const MICROS_PER_DAY: i64 = 86_400_000_000;
/// Years 0001 to 9999, which every engine's text form can hold.
pub const DAYS: RangeInclusive<i32> = -719_162..=2_932_896;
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
        self.micros - self.offset_seconds.unwrap_or(0) * 1_000_000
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

fn parse_time(text: &str) -> Option<i64> {
    let (clock, fraction) = text.split_once('.').unwrap_or((text, "0"));
    let without_seconds = || numbers(text, ':', [2, 2]).map(|[hour, minute]| [hour, minute, 0]);
    let [hour, minute, second] = numbers(clock, ':', [2, 2, 2]).or_else(without_seconds)?;
    let seconds = (NaiveTime::from_hms_opt(hour, minute, second)? - NaiveTime::MIN).num_seconds();
    let significant = fraction.trim_end_matches('0');
    let [micros] = numbers(&format!("{significant:0<6}"), '.', [6]).filter(|_| !fraction.is_empty())?;
    Some(seconds * 1_000_000 + i64::from(micros))
}

fn parse_offset(text: &str) -> Option<i64> {
    if matches!(text, "Z" | "z" | "UTC") {
        return Some(0);
    }
    let digits = text.strip_prefix(['+', '-'])?.replace(':', "");
    let [packed] =
        numbers(&format!("{digits:0<6}"), ':', [6]).filter(|_| matches!(digits.len(), 2 | 4 | 6))?;
    let (hours, minutes, seconds) = (packed / 10_000, packed / 100 % 100, packed % 100);
    let size = i64::from(hours * 3600 + minutes * 60 + seconds);
    (hours <= 18 && minutes < 60 && seconds < 60).then_some(if text.starts_with('-') { -size } else { size })
}

/// Exactly `N` groups of digits, of the given widths.
fn numbers<const N: usize>(text: &str, separator: char, widths: [usize; N]) -> Option<[u32; N]> {
    let mut groups = text.split(separator);
    let mut numbers = [0; N];
    for (number, width) in numbers.iter_mut().zip(widths) {
        *number = groups
            .next()
            .filter(|group| group.len() == width && group.bytes().all(|b| b.is_ascii_digit()))?
            .parse()
            .ok()?;
    }
    groups.next().is_none().then_some(numbers)
}

pub fn format_date(days: i32) -> String {
    NaiveDate::from_epoch_days(days).map_or_else(|| format!("{days} days from 1970"), |date| date.to_string())
}

/// Formats with a `chrono` pattern. `%.f` prints a fraction only where there is one.
pub fn format_timestamp(micros: i64, pattern: &str) -> String {
    DateTime::from_timestamp_micros(micros).map_or_else(
        || format!("{micros} microseconds from 1970"),
        |time| time.naive_utc().format(pattern).to_string(),
    )
}

/// Reads a property such as `interval 7 days` or `1 day 12 hours`, as milliseconds.
pub fn parse_interval(text: &str) -> Option<i64> {
    let text = text.trim().to_ascii_lowercase();
    let words: Vec<&str> = text.strip_prefix("interval").unwrap_or(&text).split_whitespace().collect();
    let micros = words.chunks(2).try_fold(0_i64, |total, pair| {
        let unit = match pair.get(1)?.trim_end_matches('s') {
            "microsecond" => 1,
            "millisecond" => 1000,
            "second" => 1_000_000,
            "minute" => 60_000_000,
            "hour" => 3_600_000_000,
            "day" => MICROS_PER_DAY,
            "week" => 7 * MICROS_PER_DAY,
            _ => return None,
        };
        total.checked_add(i64::from(pair[0].parse::<u32>().ok()?).checked_mul(unit)?)
    })?;
    (!words.is_empty()).then_some(micros / 1000)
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
