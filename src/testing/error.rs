//! Why a test's table could not be made, or its expectation does not hold.

use std::fmt;

use crate::build::BuildSummary;
use crate::diagnostic::codes::spec as codes;
use crate::diagnostic::{Diagnostic, Location};
use crate::error::Error;
use crate::reader::ReadError;

/// It prints for people under `Debug` too, which is how `unwrap` and a test's `?` show it.
#[derive(Clone, PartialEq, Eq)]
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

    pub(super) fn mismatch_with(message: impl Into<String>, help: Option<String>) -> Self {
        let location = Location::file(super::stated::FILE);
        Self::Mismatch(vec![Diagnostic { help, ..Diagnostic::new(codes::EXPECT_FAILED, message, location) }])
    }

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
        let causes: Vec<String> =
            self.errors.iter().map(Error::to_string).chain(self.stale.clone()).collect();
        if !self.diagnostics.is_empty() {
            Err(TestError::Invalid(self.diagnostics))
        } else if !causes.is_empty() {
            Err(Error(causes.join("\n")).into())
        } else {
            Ok(self)
        }
    }
}

impl From<Error> for TestError {
    fn from(error: Error) -> Self {
        Self::Other(error)
    }
}

impl From<ReadError> for TestError {
    fn from(fault: ReadError) -> Self {
        match fault {
            ReadError::Table(diagnostic) => Self::Invalid(vec![*diagnostic]),
            ReadError::Other(error) => Self::Other(error),
        }
    }
}

impl fmt::Display for TestError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Other(error) => fmt::Display::fmt(error, f),
            _ => f.write_str(
                &self.diagnostics().iter().map(Diagnostic::to_string).collect::<Vec<_>>().join("\n\n"),
            ),
        }
    }
}

impl fmt::Debug for TestError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl std::error::Error for TestError {}
