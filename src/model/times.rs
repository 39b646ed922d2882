//! The time of a commit, and the modification time of its file. Both are milliseconds since 1970.

use super::Definition;
use super::define::needs_property;
use crate::diagnostic::codes::spec as codes;
use crate::protocol::{Value, keys, time};
use crate::spec::grammar::CommitSpec;
use crate::spec::{At, Mistake};

/// This is 2024-01-01T00:00:00Z.
const FIRST_COMMIT_TIME: i64 = 1_704_067_200_000;
/// A commit that gives no time comes this long after the one before it.
const USUAL_GAP: i64 = 1000;
pub const MICROS_PER_MILLI: i64 = 1000;

/// Works out a commit's time, given that of the commit before it.
pub fn commit_time(spec: &At<CommitSpec>, previous: Option<i64>) -> Result<i64, Mistake> {
    let (time, span) = match (&spec.at, &spec.after) {
        (Some(_), Some(after)) => {
            let message = "`after` cannot stand beside `at`";
            return Err(Mistake::new(codes::CONFLICTING_KEYS, after.span, message));
        }
        (Some(at), None) => (at.0, at.span),
        (None, Some(after)) => (previous.unwrap_or(FIRST_COMMIT_TIME).saturating_add(after.0), after.span),
        (None, None) => (previous.map_or(FIRST_COMMIT_TIME, |previous| previous + USUAL_GAP), spec.span),
    };
    let latest = time::MICROS.end() / MICROS_PER_MILLI;
    if !(0..=latest).contains(&time) {
        let message = "a commit's time lies between 1970 and the year 9999";
        return Err(Mistake::new(codes::COMMIT_TIME, span, message));
    }
    if let Some(previous) = previous
        && time <= previous
    {
        let previous = Value::Timestamp(previous * MICROS_PER_MILLI);
        let message = format!("this commit is not later than the one before it, at {previous}");
        return Err(Mistake::new(codes::COMMIT_TIME, span, message));
    }
    Ok(time)
}

/// Works out the modification time of a commit's file.
pub fn file_time(spec: &CommitSpec, commit_time: i64, definition: &Definition) -> Result<i64, Mistake> {
    let Some(given) = &spec.file_time else { return Ok(commit_time) };
    if given.0 < 0 {
        return Err(Mistake::new(codes::COMMIT_TIME, given.span, "a file's time cannot be before 1970"));
    }
    // Without in-commit timestamps, the file's time is the commit's time.
    if !definition.enables(keys::ENABLE_IN_COMMIT_TIMESTAMPS) {
        return Err(needs_property("`file_time`", keys::ENABLE_IN_COMMIT_TIMESTAMPS, "true", given.span));
    }
    Ok(given.0)
}
