//! Describes how a check fails, without the details that change from one table to the next.

use crate::runner::CheckResult;
pub(super) use crate::verdict::gist;

/// A way of failing. Failures with the same symptom may have the same fault behind them.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Symptom(pub String);

impl Symptom {
    /// Makes a symptom of the check's outcome and the gist of its message.
    pub fn of(result: &CheckResult) -> Self {
        let cause = if result.diff.is_some() { "other rows" } else { &result.message };
        Self(format!("{}: {}", result.outcome, gist(cause)))
    }
}
