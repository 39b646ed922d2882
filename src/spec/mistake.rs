//! Mistakes in a spec. Each becomes a diagnostic once it is tied to the file's path and text.

use std::collections::BTreeSet;

use super::Span;
use super::yaml::place_of_part;
use crate::diagnostic::{Code, Diagnostic, Excerpt, Location};
use crate::expr::ExprError;

/// Something wrong in a spec. Mistakes sort in the order of the file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mistake {
    pub span: Span,
    pub code: Code,
    pub message: String,
    /// What to do about it.
    pub help: Option<String>,
}

impl Mistake {
    /// A mistake with no help.
    pub fn new(code: Code, span: Span, message: impl Into<String>) -> Self {
        Self { span, code, message: message.into(), help: None }
    }

    /// Adds advice on what to do about it.
    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// The mistake of an expression that is written at `span` and gave this error.
    pub fn in_expression(error: ExprError, span: Span) -> Self {
        Self { span, code: error.code, message: error.message, help: error.help }
    }

    /// The diagnostic for this mistake, given the path and the lines of the file that it is in.
    pub fn into_diagnostic(self, file: &str, lines: &[&str]) -> Diagnostic {
        let span = place_of_part(self.span, lines).unwrap_or(self.span);
        let Span { line, column, .. } = span;
        // A mistake with no position, which has line 0, is shown at the start of the file.
        let location = Location {
            data_file: None,
            line: Some(line.max(1).into()),
            column: Some(column.max(1).into()),
            ..Location::file(file)
        };
        let excerpt = lines.get(line.saturating_sub(1) as usize).map(|text| excerpt(text, span));
        Diagnostic { help: self.help, excerpt, ..Diagnostic::new(self.code, self.message, location) }
    }
}

/// The line of a spec, with the part of it that `span` covers marked for underlining.
fn excerpt(line: &str, span: Span) -> Excerpt {
    let start = span.column.saturating_sub(1);
    let end = start.saturating_add(span.width.max(1));
    Excerpt { text: line.to_owned(), underline: byte_offset(line, start)..byte_offset(line, end) }
}

/// The number of bytes in the line's first `characters` characters.
fn byte_offset(line: &str, characters: u32) -> usize {
    line.chars().take(characters as usize).map(char::len_utf8).sum()
}

/// Collects mistakes, so that one run reports them all.
#[derive(Debug, Default)]
pub struct Mistakes {
    found: BTreeSet<Mistake>,
    /// How many were added. It counts repeats, since `repeat` and `matrix` can make one mistake many times.
    count: usize,
}

impl Mistakes {
    /// A file with more mistakes is wrong throughout, and the rest would only bury the first.
    const MOST_KEPT: usize = 500;

    /// Notes a mistake.
    pub fn add(&mut self, mistake: Mistake) {
        self.count += 1;
        if self.found.len() < Self::MOST_KEPT {
            self.found.insert(mistake);
        }
    }

    /// Gives help to the mistake with this code and span, unless it has some.
    pub fn add_help(&mut self, code: Code, span: Span, help: String) {
        let helpless = self.found.iter().find(|it| it.code == code && it.span == span && it.help.is_none());
        if let Some(mistake) = helpless.cloned() {
            self.found.remove(&mistake);
            self.found.insert(mistake.help(help));
        }
    }

    /// Returns the result's value, or notes its mistake and returns `None`.
    pub fn keep<T>(&mut self, result: Result<T, Mistake>) -> Option<T> {
        match result {
            Ok(value) => Some(value),
            Err(mistake) => {
                self.add(mistake);
                None
            }
        }
    }

    /// How many mistakes were added, repeats included. A caller compares two counts to tell whether a step
    /// made one.
    pub fn count(&self) -> usize {
        self.count
    }

    /// Where the mistake that comes first in the file is.
    pub fn first_span(&self) -> Option<Span> {
        self.found.first().map(|mistake| mistake.span)
    }

    /// Whether no mistake was added.
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// Each distinct mistake, in the order of the file.
    pub fn into_vec(self) -> Vec<Mistake> {
        self.found.into_iter().collect()
    }
}
