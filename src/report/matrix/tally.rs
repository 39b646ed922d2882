//! The counts in one cell of a matrix, and what they come to in one word.

use std::fmt;

use serde::Serialize;

use super::Grade;

/// An engine that lacks a feature still passes a few of its checks, such as reads of a version from before
/// the table had it. So it must pass at least one check in this many to support the feature partly.
const CHECKS_FOR_ONE_PASS: usize = 5;

/// How many of one run's results in one row have each [`Grade`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub(in crate::report) struct CellTally {
    pub wrong: usize,
    pub failed: usize,
    pub advisory: usize,
    pub unsupported: usize,
    pub pass: usize,
    pub unasked: usize,
}

/// Whether an engine supports a table feature or has an ability.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(in crate::report) enum FeatureSupport {
    Yes,
    Partly,
    No,
    /// It gave a wrong answer, however many checks it passes.
    Wrong,
}

impl fmt::Display for FeatureSupport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl CellTally {
    pub(super) fn add(&mut self, grade: Grade) {
        match grade {
            Grade::Wrong => self.wrong += 1,
            Grade::Failed => self.failed += 1,
            Grade::Advisory => self.advisory += 1,
            Grade::Unsupported => self.unsupported += 1,
            Grade::Pass => self.pass += 1,
            Grade::Unasked => self.unasked += 1,
        }
    }

    /// The checks that were put to the engine. Its passes are a fraction of these.
    pub fn asked(&self) -> usize {
        self.wrong + self.failed + self.advisory + self.unsupported + self.pass
    }

    /// The counts in one word, unless there are none.
    pub fn support(&self) -> Option<FeatureSupport> {
        if *self == Self::default() {
            None
        } else if self.wrong > 0 {
            Some(FeatureSupport::Wrong)
        } else if self.pass == 0 || self.pass * CHECKS_FOR_ONE_PASS < self.asked() {
            Some(FeatureSupport::No)
        } else if self.failed + self.unsupported == 0 && self.pass >= self.advisory {
            Some(FeatureSupport::Yes)
        } else {
            Some(FeatureSupport::Partly)
        }
    }
}
