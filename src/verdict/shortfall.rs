//! Why a run can fail although none of its results does: it shows too little.

use std::fmt;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::runner::{CheckResult, Outcome};
use crate::shard::Shard;

/// What one result shows of whether the engine works at all. The greatest of a run's decides.
///
/// An engine that refuses everything passes every check that must or may be refused, so those passes count
/// only in a run that has no other kind of check.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Evidence {
    /// The check needs no answer, and the engine gave neither one nor a refusal.
    Nothing,
    /// The check needs no answer, and the engine refused it or gave a wrong one.
    Replied,
    /// The check needs an answer, and did not pass.
    Unanswered,
    /// The engine gave the right answer.
    Answered,
}

impl Evidence {
    /// What this result shows.
    pub(crate) fn of(result: &CheckResult) -> Self {
        if result.outcome == Outcome::Pass && !result.facts.refused {
            Self::Answered
        } else if !result.facts.refusal_passes {
            Self::Unanswered
        } else if matches!(result.outcome, Outcome::Pass | Outcome::Wrong) {
            Self::Replied
        } else {
            Self::Nothing
        }
    }
}

/// A reason for a whole run to fail. No list of known failures excuses it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shortfall {
    /// The run has no results.
    NoResults,
    /// Its checks need no answer, and the engine replied to none of them.
    NothingPassed,
    /// Some of its checks need an answer, and the engine gave no right one.
    NothingAnswered,
    /// Some shards of a selection are absent from the merged reports.
    MissingShards {
        /// The numbers of the first few that are absent.
        first: Vec<usize>,
        /// How many are absent.
        missing: usize,
        /// How many the selection was split into.
        count: usize,
        /// What tells this set of shards from others, in words.
        selection: String,
    },
}

impl Shortfall {
    /// Why a run whose results give this evidence must fail, if it must.
    pub fn of_evidence(evidence: impl IntoIterator<Item = Evidence>) -> Option<Self> {
        match evidence.into_iter().max() {
            None => Some(Self::NoResults),
            Some(Evidence::Nothing) => Some(Self::NothingPassed),
            Some(Evidence::Unanswered) => Some(Self::NothingAnswered),
            Some(Evidence::Replied | Evidence::Answered) => None,
        }
    }
}

impl fmt::Display for Shortfall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoResults => write!(f, "the run has no results"),
            Self::NothingPassed => write!(f, "no check passed, so nothing shows that the engine works"),
            Self::NothingAnswered => {
                write!(f, "no check that needs an answer passed, so nothing shows that the engine works")
            }
            Self::MissingShards { first, missing, count, selection } => {
                let mut shards = first.iter().map(|&number| Shard { number, count: *count }).join(", ");
                if *missing > first.len() {
                    shards += &format!(" and {} more", missing - first.len());
                }
                let noun = if *missing == 1 { "shard" } else { "shards" };
                write!(f, "no report has {noun} {shards} of {selection}")
            }
        }
    }
}
