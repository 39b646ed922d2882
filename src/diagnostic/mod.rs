//! What dat has to say about a spec or a table: a severity, a code, a cause and a place.

pub mod codes;
mod render;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use codes::Code;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// No effect on validity.
    Info,
    /// Validity could not be decided.
    Warning,
    /// Proven invalid.
    Error,
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Self::Info => "info",
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

/// The path to the spot. Lines and columns count from 1, Parquet rows from 0.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, JsonSchema)]
pub struct Location {
    pub file: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub column: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub row: Option<u64>,
    /// A dotted path, such as `add.stats.minValues.id`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub field: Option<String>,
}

/// The source line to show under a diagnostic, and the bytes of it to underline.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Excerpt {
    pub text: String,
    pub underline: std::ops::Range<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Diagnostic {
    pub severity: Severity,
    pub code: Code,
    /// The cause, in one line.
    pub message: String,
    pub location: Location,
    /// What to do about it, or the detail, such as a row diff.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub help: Option<String>,
    #[serde(skip)]
    pub excerpt: Option<Excerpt>,
}

impl Diagnostic {
    /// A diagnostic at its code's usual severity.
    pub fn new(code: Code, message: impl Into<String>, location: Location) -> Self {
        Self { severity: code.severity, code, message: message.into(), location, help: None, excerpt: None }
    }
}

impl Location {
    pub fn file(file: impl Into<String>) -> Self {
        Self { file: file.into(), ..Self::default() }
    }
}

/// The known name that `typed` most likely misspells.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST_NAME: usize = 200;
    let typed = typed.chars().take(LONGEST_NAME).collect::<String>().to_lowercase();
    let closeness = |name: &str| {
        let name = name.chars().take(LONGEST_NAME).collect::<String>().to_lowercase();
        let edits = strsim::normalized_damerau_levenshtein(&typed, &name);
        (edits + strsim::jaro_winkler(&typed, &name)) / 2.0
    };
    let scored = known.into_iter().map(|name| (closeness(name), name)).filter(|(score, _)| *score >= 0.5);
    scored.min_by(|a, b| b.0.total_cmp(&a.0)).map(|(_, name)| name)
}

/// A help line for an unknown name: the nearest known one, or else the first few.
pub fn suggest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const LISTED: usize = 24;
    let known: Vec<&str> = known.into_iter().collect();
    match nearest(typed, known.iter().copied()) {
        Some(name) => format!("did you mean `{name}`?"),
        None if known.is_empty() => "there are none here".to_owned(),
        None => format!(
            "expected one of: {}{}",
            known[..known.len().min(LISTED)].join(", "),
            if known.len() > LISTED { ", ..." } else { "" }
        ),
    }
}
