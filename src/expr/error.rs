//! What is wrong with an expression, or with its value on some row.

use std::fmt;

use arrow::error::ArrowError;

use crate::diagnostic::Code;
use crate::diagnostic::codes::spec;
use crate::text::cut;

/// A message quotes at most this many characters of a user's text.
const MAX_EXCERPT_CHARS: usize = 80;

/// The result of parsing, binding or evaluating an expression.
pub(super) type ExprResult<T> = Result<T, ExprError>;

/// Why an expression cannot be read or evaluated.
#[derive(Clone, Debug)]
pub struct ExprError {
    /// The kind of error, as the code of the diagnostic that reports it.
    pub code: Code,
    pub message: String,
    /// What the author could write instead.
    pub help: Option<String>,
}

impl ExprError {
    /// Makes an error of any kind, without help.
    pub(super) fn new(code: Code, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), help: None }
    }

    /// The text is not in the subset of SQL that dat reads.
    pub(super) fn syntax(message: impl Into<String>) -> Self {
        Self::new(spec::BAD_EXPRESSION, message)
    }

    /// An operator or function does not take the types that it is given.
    pub(super) fn ill_typed(message: impl Into<String>) -> Self {
        Self::new(spec::ILL_TYPED, message)
    }

    /// The expression has no value for some row.
    pub(super) fn evaluation(message: impl Into<String>) -> Self {
        Self::new(spec::EVALUATION, message)
    }

    /// The expression or its result is past one of the limits.
    pub(super) fn limit(what: &str, limit: usize, unit: &str) -> Self {
        Self::new(spec::LIMIT, format!("{what} has more than {limit} {unit}"))
    }

    /// Adds advice on what to write instead.
    pub(super) fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }
}

impl fmt::Display for ExprError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        if let Some(help) = &self.help {
            write!(f, " ({help})")?;
        }
        Ok(())
    }
}

impl std::error::Error for ExprError {}

impl From<ArrowError> for ExprError {
    fn from(error: ArrowError) -> Self {
        Self::evaluation(error.to_string())
    }
}

/// Returns the start of a user's text, short enough for a message.
pub(super) fn excerpt(text: impl fmt::Display) -> String {
    cut(&text.to_string(), MAX_EXCERPT_CHARS, "...")
}
