//! Reads the lengths of time that options take.

use std::time::Duration;

/// Reads a number of seconds, such as `0.5`, or a time with units, such as `30s`, `5m` or `1h 30m`.
///
/// Gives `None` for anything else, and for no time at all.
pub fn parse_duration(text: &str) -> Option<Duration> {
    let duration = match text.parse::<f64>() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok()?,
        Err(_) => humantime::parse_duration(text).ok()?,
    };
    if duration.is_zero() { None } else { Some(duration) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_is_seconds_unless_it_has_a_unit() {
        for (text, millis) in [
            ("20", 20_000),
            ("0.5", 500),
            ("0.5s", 500),
            ("30s", 30_000),
            ("1.5m", 90_000),
            ("0.5h", 1_800_000),
            ("2h", 7_200_000),
        ] {
            assert_eq!(parse_duration(text), Some(Duration::from_millis(millis)), "{text}");
        }
    }

    #[test]
    fn what_is_no_length_of_time_is_refused() {
        for text in ["", "0", "0s", "-1", "inf", "NaN", "soon", "1e99"] {
            assert_eq!(parse_duration(text), None, "{text}");
        }
    }
}
