//! The error of the testing library.

use std::fmt;

use itertools::Itertools;

use crate::build::BuildSummary;
use crate::diagnostic::codes::spec as codes;
use crate::diagnostic::{Diagnostic, Location};
use crate::error::{Error, ErrorKind};
use crate::reader::ReadError;

/// Why a test's table could not be made, or its expectation does not hold.
///
/// It prints for people under `Debug` too, which is how `unwrap` and a test's `?` show it.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum TestError {
    /// An expectation does not hold.
    Mismatch(Vec<Diagnostic>),
    /// A spec or a matcher has mistakes, or a table cannot be read. No negation makes this pass.
    Invalid(Vec<Diagnostic>),
    /// dat could not do its job.
    Other(Error),
}

impl TestError {
    /// What a matcher of your own returns when it does not hold.
    pub fn mismatch(message: impl Into<String>) -> Self {
        Self::mismatch_with(message, None)
    }

    /// A mismatch with more to show under its message, such as a row diff.
    pub(super) fn mismatch_with(message: impl Into<String>, help: Option<String>) -> Self {
        let location = Location::file(super::stated::FILE);
        let mut diagnostic = Diagnostic::new(codes::EXPECT_FAILED, message, location);
        diagnostic.help = help;
        Self::Mismatch(vec![diagnostic])
    }

    /// What does not hold or is invalid. There are none if dat could not do its job.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        match self {
            Self::Mismatch(diagnostics) | Self::Invalid(diagnostics) => diagnostics,
            Self::Other(_) => &[],
        }
    }
}

impl BuildSummary {
    /// The summary, if every table was built.
    pub fn into_result(self) -> Result<Self, TestError> {
        if !self.diagnostics.is_empty() {
            return Err(TestError::Invalid(self.diagnostics));
        }
        if self.errors.is_empty() && self.stale.is_empty() {
            return Ok(self);
        }
        let kind = self.errors.first().map_or(ErrorKind::Usage, Error::kind);
        let mut causes: Vec<String> = self.errors.iter().map(Error::to_string).collect();
        causes.extend(self.stale);
        Err(Error::new(kind, causes.join("\n")).into())
    }
}

impl From<Error> for TestError {
    fn from(error: Error) -> Self {
        Self::Other(error)
    }
}

impl From<ReadError> for TestError {
    fn from(error: ReadError) -> Self {
        match error {
            ReadError::Table(diagnostic) => Self::Invalid(vec![*diagnostic]),
            ReadError::Other(error) => Self::Other(error),
        }
    }
}

impl fmt::Display for TestError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Other(error) => fmt::Display::fmt(error, f),
            Self::Mismatch(diagnostics) | Self::Invalid(diagnostics) => {
                f.write_str(&diagnostics.iter().join("\n\n"))
            }
        }
    }
}

impl fmt::Debug for TestError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl std::error::Error for TestError {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        match self {
            Self::Other(error) => error.source(),
            Self::Mismatch(_) | Self::Invalid(_) => None,
        }
    }
}
