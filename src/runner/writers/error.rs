//! Why the judging of a written table stops.

use crate::error::{Error, Result};
use crate::model::BuildError;
use crate::reader::ReadError;
use crate::runner::Outcome;
use crate::runner::judge::Judgement;

/// What keeps a written table from being found sound.
pub(super) enum VerifyError {
    /// The table has a fault, which fails the step.
    TableFault(Judgement),
    /// dat could not work out what is right, which ends the run.
    InDat(Error),
}

impl VerifyError {
    /// The writer left a wrong table.
    pub fn wrong(message: impl Into<String>) -> Self {
        Self::TableFault(Judgement::new(Outcome::Wrong, message))
    }

    /// The judgement of the step, if it is the table that is at fault.
    pub fn into_judgement(self) -> Result<Judgement> {
        match self {
            Self::TableFault(judgement) => Ok(judgement),
            Self::InDat(error) => Err(error),
        }
    }
}

impl From<ReadError> for VerifyError {
    fn from(error: ReadError) -> Self {
        Self::wrong(format!("dat cannot read the table: {error}"))
    }
}

impl From<BuildError> for VerifyError {
    fn from(error: BuildError) -> Self {
        Self::InDat(error.into())
    }
}
