//! Why the judging of a written table stops.

use crate::error::{Error, Result};
use crate::runner::Outcome;
use crate::runner::judge::Finding;
use crate::{model, reader};

/// What keeps a written table from being found sound.
pub(super) enum Flaw {
    /// The table is wrong, which fails the step.
    InTable(Finding),
    /// dat could not work out what is right, which ends the run.
    InDat(Error),
}

impl Flaw {
    /// The writer left a wrong table.
    pub fn wrong(message: impl Into<String>) -> Self {
        Self::InTable(Finding::new(Outcome::Wrong, message))
    }

    /// The finding, if it is the table that is at fault.
    pub fn into_finding(self) -> Result<Finding> {
        match self {
            Self::InTable(finding) => Ok(finding),
            Self::InDat(error) => Err(error),
        }
    }
}

impl From<reader::ReadError> for Flaw {
    fn from(fault: reader::ReadError) -> Self {
        Self::wrong(format!("dat cannot read the table: {fault}"))
    }
}

impl From<model::BuildError> for Flaw {
    fn from(fault: model::BuildError) -> Self {
        Self::InDat(fault.into())
    }
}
