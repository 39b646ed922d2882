//! The two ways in which making a table goes wrong.

use arrow::error::ArrowError;

use crate::diagnostic::codes::spec as codes;
use crate::error::Error;
use crate::spec::{Mistake, Mistakes, Span};

/// Why a table could not be made.
#[derive(Debug)]
pub enum BuildError {
    /// The spec has a mistake.
    Spec(Mistake),
    /// dat could not do its job, as when a disk is full.
    Machine(Error),
}

impl From<Mistake> for BuildError {
    fn from(mistake: Mistake) -> Self {
        Self::Spec(mistake)
    }
}

impl From<Error> for BuildError {
    fn from(error: Error) -> Self {
        Self::Machine(error)
    }
}

/// Arrow only fails on well-typed input when a batch outgrows its 32-bit offsets.
impl From<ArrowError> for BuildError {
    fn from(error: ArrowError) -> Self {
        let message = format!("the rows cannot be held in Arrow arrays: {error}");
        Self::Spec(Mistake::new(codes::LIMIT, Span::default(), message))
    }
}

/// Notes a mistake in the spec and gives `None`, so that the run can go on. Any other error is passed on.
pub fn noted<T>(result: Result<T, BuildError>, mistakes: &mut Mistakes) -> Result<Option<T>, Error> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(BuildError::Spec(mistake)) => {
            mistakes.add(mistake);
            Ok(None)
        }
        Err(BuildError::Machine(error)) => Err(error),
    }
}

/// Outside a build there is no spec to point into, so a mistake is only its message.
impl From<BuildError> for Error {
    fn from(error: BuildError) -> Self {
        match error {
            BuildError::Spec(mistake) => Self::malformed(mistake.message),
            BuildError::Machine(error) => error,
        }
    }
}
