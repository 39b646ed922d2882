//! Starts over when a table's files change under a reader, as they do during log cleanup and vacuum.

use std::time::Duration;

use crate::error::{Error, ErrorKind, Result};

/// The pauses double, and add up to well over a minute, so that a cleanup that is under way can end.
const FIRST_PAUSE: Duration = Duration::from_millis(10);
const MOST_RESTARTS: u32 = 13;

/// Runs `read`, and runs it again for as long as it fails with [`ErrorKind::Changed`].
pub fn again_if_changed<T>(read: impl FnMut() -> Result<T>) -> Result<T> {
    again_after_pauses(read, std::thread::sleep)
}

fn again_after_pauses<T>(mut read: impl FnMut() -> Result<T>, mut pause: impl FnMut(Duration)) -> Result<T> {
    let mut restarts = 0;
    loop {
        match read() {
            Err(error) if error.kind() == ErrorKind::Changed && restarts == MOST_RESTARTS => {
                // This is not `Changed`, or a caller that also starts over would multiply the wait.
                let message =
                    format!("{error}; dat started over {restarts} times, and the table kept changing");
                return Err(Error::new(ErrorKind::Io, message));
            }
            Err(error) if error.kind() == ErrorKind::Changed => pause(FIRST_PAUSE * (1 << restarts)),
            outcome => return outcome,
        }
        restarts += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn failing_with(kind: ErrorKind) -> (Error, u64) {
        let mut waited = Duration::ZERO;
        let outcome: Result<()> =
            again_after_pauses(|| Err(Error::new(kind, "gone")), |pause| waited += pause);
        (outcome.unwrap_err(), waited.as_secs())
    }

    #[test]
    fn a_table_that_never_settles_is_given_up_on() {
        let message = "gone; dat started over 13 times, and the table kept changing";
        assert_eq!(failing_with(ErrorKind::Changed), (Error::new(ErrorKind::Io, message), 81));
    }

    #[test]
    fn another_error_is_final() {
        assert_eq!(failing_with(ErrorKind::Io), (Error::new(ErrorKind::Io, "gone"), 0));
    }
}
