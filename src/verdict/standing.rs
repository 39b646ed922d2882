//! What one result means for its run.

use crate::runner::{CheckResult, Outcome};
use crate::suite::format::Level;

/// What a result means for its run, given the run's level and its list of known failures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// A failure that is not a known one, or a regression from a baseline.
    Failing,
    /// An unsupported check that the list expects to pass, or to fail.
    Lost,
    /// A pass that the list has as failing or unsupported. The list must follow, or it would not hold the pass.
    Fixed,
    /// A failure that the list expects, or that is no regression from a baseline.
    Known,
    /// A failure or a lost pass at a level that does not fail the run.
    Advisory,
    Fine,
}

impl Standing {
    /// The standing of a result in a run that is failed by checks down to `level`.
    pub fn of(result: &CheckResult, level: Level) -> Self {
        let is_advisory = result.level_of_outcome() > level;
        match (result.outcome, result.known) {
            // The cause of a skip is the suite, or an earlier step that has a result of its own.
            (Outcome::Skipped, _) => Self::Fine,
            (Outcome::Pass, None | Some(Outcome::Pass)) => Self::Fine,
            (Outcome::Pass, Some(_)) => Self::Fixed,
            (Outcome::Unsupported, None | Some(Outcome::Unsupported)) => Self::Fine,
            (Outcome::Unsupported, Some(Outcome::Pass)) if is_advisory => Self::Advisory,
            (Outcome::Unsupported, Some(_)) => Self::Lost,
            (failure, Some(listed)) if failure == listed => Self::Known,
            _ if is_advisory => Self::Advisory,
            _ => Self::Failing,
        }
    }

    /// The standing of a result in a run that is held to a baseline, which takes the place of any list.
    #[cfg(feature = "cli")]
    pub(super) fn against_baseline(result: &CheckResult, level: Level) -> Self {
        let is_worse = result.facts.before.is_some_and(|before| is_worse(result.outcome, before));
        if !is_worse && !result.outcome.is_failure() {
            Self::Fine
        } else if result.level_of_outcome() > level {
            Self::Advisory
        } else if is_worse {
            Self::Failing
        } else {
            Self::Known
        }
    }

    /// Whether one such result is enough to fail a run.
    #[cfg(feature = "cli")]
    pub fn fails_run(self) -> bool {
        matches!(self, Self::Failing | Self::Lost | Self::Fixed)
    }

    /// What to tell of a result that fails the run only because it differs from the list.
    pub fn advice(self) -> Option<&'static str> {
        match self {
            Self::Lost => Some(
                "The known failures do not list it as unsupported. \
                 If it is meant to be, record that with `dat test --update` or by hand.",
            ),
            Self::Fixed => Some(
                "It no longer fails, but the known failures list it as failing or unsupported. \
                 Record the pass with `dat test --update` or by hand.",
            ),
            Self::Failing | Self::Known | Self::Advisory | Self::Fine => None,
        }
    }
}

/// An error, a crash and a timeout are equally bad, as one fault can show as any of them. A skip says nothing.
#[cfg(feature = "cli")]
fn is_worse(after: Outcome, before: Outcome) -> bool {
    match (harm(after), harm(before)) {
        (Some(after), Some(before)) => after > before,
        _ => false,
    }
}

#[cfg(feature = "cli")]
fn harm(outcome: Outcome) -> Option<u8> {
    match outcome {
        Outcome::Skipped => None,
        Outcome::Pass => Some(0),
        Outcome::Unsupported => Some(1),
        Outcome::Error | Outcome::Crash | Outcome::Timeout => Some(2),
        Outcome::Wrong => Some(3),
    }
}
