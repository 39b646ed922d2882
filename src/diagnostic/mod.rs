//! What dat has to say about a spec or a table: a severity, a code, a cause and a place.

pub mod codes;
mod render;
mod suggestion;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use codes::Code;
pub use suggestion::{nearest, suggest};

/// What a diagnostic means for validity. There is one severity for each of the three verdicts, so no more
/// will be added.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// It has no effect on validity.
    Info,
    /// Validity could not be decided.
    Warning,
    /// The spec or the table is proven invalid.
    Error,
}

impl Severity {
    /// The word that reports use for it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Info => "info",
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

/// The place that a diagnostic is about.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Location {
    /// The path of a spec, or of a file within its table.
    pub file: String,
    /// The line of a text file, counted from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u64>,
    /// The character of that line, counted from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub column: Option<u64>,
    /// The row of a Parquet file, counted from 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub row: Option<u64>,
    /// A dotted path, such as `add.stats.minValues.id`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub field: Option<String>,
    /// The data file or change file that it is about, wherever the cause is. The path is decoded, and starts
    /// from the table's root unless the file is outside it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub data_file: Option<String>,
}

/// The source line to show under a diagnostic, and the bytes of it to underline.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Excerpt {
    pub text: String,
    pub underline: std::ops::Range<usize>,
}

/// One thing that dat reports of a spec or a table.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Diagnostic {
    /// The code's usual severity, unless the user has set another.
    pub severity: Severity,
    /// The kind of diagnostic, which `dat explain` describes.
    pub code: Code,
    /// The cause, in one line.
    pub message: String,
    /// Where the cause is.
    pub location: Location,
    /// What to do about it, or the detail, such as a row diff.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub help: Option<String>,
    /// Whether this is an info that people must see all the same, since rows may have been lost.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub alarm: bool,
    /// The line of the spec to show with it.
    #[serde(skip)]
    pub excerpt: Option<Excerpt>,
}

impl Diagnostic {
    /// A diagnostic at its code's usual severity.
    pub fn new(code: Code, message: impl Into<String>, location: Location) -> Self {
        let message = message.into();
        Self { severity: code.severity, code, message, location, help: None, alarm: false, excerpt: None }
    }

    /// An info about something that is legal, and that is likely to be the trace of a loss.
    pub(crate) fn alarm(code: Code, message: String, location: Location, help: impl Into<String>) -> Self {
        Self { alarm: true, help: Some(help.into()), ..Self::new(code, message, location) }
    }
}

impl Location {
    /// A whole file.
    pub fn file(file: impl Into<String>) -> Self {
        Self { file: file.into(), ..Self::default() }
    }
}
