//! How long to wait before a request that has failed is sent again, and when to give up.

use std::time::{Duration, Instant};

use super::failure::{CloudFailure, FailureClass};

const FIRST_PAUSE: Duration = Duration::from_millis(50);
const LONGEST_PAUSE: Duration = Duration::from_secs(10);
/// How long a request may go on failing. That is enough for a cloud to scale up, or a network to come back.
const PATIENCE: Duration = Duration::from_secs(120);
/// The same for a server that has never served dat, which is more likely to be the wrong one.
const PATIENCE_AT_FIRST: Duration = Duration::from_secs(1);

/// The failures of one request since it last made progress.
pub(super) struct Backoff {
    started: Instant,
    failures: u32,
}

impl Backoff {
    pub fn new() -> Self {
        Self { started: Instant::now(), failures: 0 }
    }

    /// The time to wait after a failure, or else the failure to report.
    pub fn pause_after(
        &mut self,
        failure: CloudFailure,
        has_succeeded: bool,
        now: Instant,
    ) -> Result<Duration, CloudFailure> {
        let (patience, asked_for) = match failure.class {
            FailureClass::Throttled(asked_for) => (PATIENCE, asked_for.unwrap_or_default()),
            FailureClass::Broken if has_succeeded => (PATIENCE, Duration::ZERO),
            FailureClass::Broken => (PATIENCE_AT_FIRST, Duration::ZERO),
            FailureClass::Absent | FailureClass::Changed | FailureClass::Lasting => return Err(failure),
        };
        let doubled = FIRST_PAUSE.saturating_mul(2u32.saturating_pow(self.failures)).min(LONGEST_PAUSE);
        self.failures += 1;
        let waited = now - self.started;
        if self.failures > 1 && waited >= patience {
            let message = format!("{failure} ({} tries in {} s)", self.failures, waited.as_secs());
            return Err(CloudFailure { message, ..failure });
        }
        // Requests that failed together must not all come back together.
        let scattered = doubled.mul_f64(0.5 + fastrand::f64() / 2.0);
        Ok(scattered.max(asked_for.min(patience)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The pauses of a request that always fails at once.
    fn pauses(class: FailureClass, has_succeeded: bool) -> Vec<Duration> {
        let mut backoff = Backoff::new();
        let mut now = backoff.started;
        let mut pauses = Vec::new();
        while let Ok(pause) = backoff.pause_after(CloudFailure::new(class, "no"), has_succeeded, now) {
            now += pause;
            pauses.push(pause);
        }
        pauses
    }

    fn seconds(pauses: &[Duration]) -> u64 {
        pauses.iter().sum::<Duration>().as_secs()
    }

    #[test]
    fn a_busy_or_broken_server_gets_two_minutes_and_few_requests() {
        for pauses in [pauses(FailureClass::Throttled(None), false), pauses(FailureClass::Broken, true)] {
            assert!((120..=130).contains(&seconds(&pauses)), "{pauses:?}");
            assert!(pauses.len() <= 32 && pauses[..8].is_sorted(), "{pauses:?}");
        }
    }

    #[test]
    fn a_wrong_endpoint_or_a_refusal_fails_quickly() {
        assert!(seconds(&pauses(FailureClass::Broken, false)) <= 2);
        assert!(pauses(FailureClass::Lasting, true).is_empty());
    }

    #[test]
    fn a_server_may_ask_for_a_longer_pause_but_not_for_an_endless_one() {
        let minute = Duration::from_secs(60);
        assert_eq!(pauses(FailureClass::Throttled(Some(minute)), true), [minute, minute]);
        assert_eq!(pauses(FailureClass::Throttled(Some(Duration::MAX)), true), [PATIENCE]);
    }
}
