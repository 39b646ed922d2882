//! How far a validation has come, for another thread to show.

use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Counts a validation's work as it is done. Its clones share the counts, so keep one and read it meanwhile.
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<Mutex<StageProgress>>);

/// The stages of a table's validation, in order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ValidationStage {
    /// The log is being listed, which is not counted.
    #[default]
    Opening,
    /// The log is being replayed, counted in commits.
    Log,
    /// The table's folder is being listed, counted in files. Their total is not known.
    Listing,
    /// The data files are being checked.
    Files,
    /// The rows before and after commits are being compared.
    Rewrites,
}

/// How much of one stage is done. It displays as a few words, such as `checked 3 of 20 data files`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct StageProgress {
    pub stage: ValidationStage,
    pub done: u64,
    /// It is 0 if it is not known.
    pub total: u64,
}

impl Progress {
    /// Where the validation is at this moment.
    pub fn now(&self) -> StageProgress {
        *self.lock()
    }

    pub(super) fn begin(&self, stage: ValidationStage, total: usize) {
        *self.lock() = StageProgress { stage, done: 0, total: total as u64 };
    }

    pub(super) fn advance(&self) {
        self.lock().done += 1;
    }

    fn lock(&self) -> MutexGuard<'_, StageProgress> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl fmt::Display for StageProgress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { stage, done, total } = self;
        match stage {
            ValidationStage::Opening => write!(f, "listing the log"),
            ValidationStage::Log => write!(f, "replayed {done} of {total} commits"),
            ValidationStage::Listing => write!(f, "listed {done} files"),
            ValidationStage::Files => write!(f, "checked {done} of {total} data files"),
            ValidationStage::Rewrites => write!(f, "made {done} of {total} comparisons of rewritten rows"),
        }
    }
}
