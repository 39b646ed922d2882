//! What is wrong with an expression, or with its value on some row.

use std::fmt;

use arrow::error::ArrowError;

use crate::diagnostic::Code;
use crate::diagnostic::codes::spec;

pub(super) type Result<T, E = ExprError> = std::result::Result<T, E>;

#[derive(Clone, Debug)]
pub struct ExprError {
    pub code: Code,
    pub message: String,
    pub help: Option<String>,
}

impl ExprError {
    pub(super) fn new(code: Code, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), help: None }
    }

    pub(super) fn syntax(message: impl Into<String>) -> Self {
        Self::new(spec::BAD_EXPRESSION, message)
    }

    pub(super) fn ill_typed(message: impl Into<String>) -> Self {
        Self::new(spec::ILL_TYPED, message)
    }

    pub(super) fn evaluation(message: impl Into<String>) -> Self {
        Self::new(spec::EVALUATION, message)
    }

    pub(super) fn limit(what: &str, limit: usize, unit: &str) -> Self {
        Self::new(spec::LIMIT, format!("{what} has more than {limit} {unit}"))
    }

    pub(super) fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }
}

impl fmt::Display for ExprError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        self.help.iter().try_for_each(|help| write!(f, " ({help})"))
    }
}

impl std::error::Error for ExprError {}

impl From<ArrowError> for ExprError {
    fn from(error: ArrowError) -> Self {
        Self::evaluation(error.to_string())
    }
}

/// The start of a user's text, short enough for a message.
pub(super) fn excerpt(text: impl fmt::Display) -> String {
    let text = text.to_string();
    text.char_indices().nth(80).map(|(end, _)| format!("{}...", &text[..end])).unwrap_or(text)
}
