//! Modification times, which in a Delta log are the times of commits.

use std::fs::File;
use std::time::{Duration, SystemTime};

/// Gives the file a modification time, in milliseconds since 1970. With `None` it keeps the one that it has.
pub fn set_time(file: &File, modified: Option<i64>) -> std::io::Result<()> {
    match modified {
        Some(millis) => file.set_modified(SystemTime::UNIX_EPOCH + Duration::from_millis(millis as u64)),
        None => Ok(()),
    }
}
