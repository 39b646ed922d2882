//! The entries of a list that give one note to failures in many tables.

use super::EngineList;
use crate::runner::{CheckPattern, CheckResult, Outcome};

/// An entry under `causes`. The checks that it names exactly are kept with their tables, as any others are.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct CauseEntry {
    pub note: Option<String>,
    /// The globs cover only failures whose message has this text.
    pub message: Option<String>,
    /// Each excuses the checks that match it and have that outcome. One that passes is no surprise.
    pub globs: Vec<(Outcome, CheckPattern)>,
}

impl CauseEntry {
    fn covers(&self, result: &CheckResult) -> bool {
        self.globs.iter().any(|glob| self.is_covered_by(glob, result))
    }

    fn is_covered_by(&self, (outcome, pattern): &(Outcome, CheckPattern), result: &CheckResult) -> bool {
        *outcome == result.outcome
            && pattern.matches(&result.table, &result.check)
            && self.message.as_ref().is_none_or(|text| result.message.contains(text))
    }

    /// The globs that cover none of these results.
    #[cfg(feature = "cli")]
    pub fn idle_globs(&self, results: &[CheckResult]) -> Vec<(Outcome, CheckPattern)> {
        let mut idle = self.globs.clone();
        idle.retain(|glob| !results.iter().any(|result| self.is_covered_by(glob, result)));
        idle
    }
}

/// The table and the check, if the text is a `TABLE/CHECK` that no other check can match.
pub(super) fn exact_check(text: &str) -> Option<(&str, &str)> {
    if text.contains(['*', '?', '[', ']', '{', '}', '\\']) { None } else { text.split_once('/') }
}

impl EngineList {
    /// The entry whose glob excuses a failure. A check's own entry as a failure comes first.
    pub(super) fn glob_entry(&self, result: &CheckResult) -> Option<&CauseEntry> {
        if self.own_entry(&result.table, &result.check).is_some_and(Outcome::is_failure) {
            return None;
        }
        self.causes.values().find(|cause| cause.covers(result))
    }

    /// The note of the cause that has the check, or else that of its table.
    pub(super) fn note_on(&self, table: &str, check: &str) -> Option<&str> {
        let entry = self.tables.get(table)?;
        match entry.causes.get(check) {
            Some(cause) => self.causes.get(cause)?.note.as_deref(),
            None => entry.note.as_deref(),
        }
    }
}
