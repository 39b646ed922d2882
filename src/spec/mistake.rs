//! A mistake in a spec, before it is tied to the file's text.

use super::Span;
use crate::diagnostic::{Code, Diagnostic, Excerpt, Location};
use crate::expr::ExprError;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mistake {
    pub span: Span,
    pub code: Code,
    pub message: String,
    pub help: Option<String>,
}

impl Mistake {
    pub fn new(code: Code, span: Span, message: impl Into<String>) -> Self {
        Self { span, code, message: message.into(), help: None }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub fn in_expression(error: ExprError, span: Span) -> Self {
        Self { span, code: error.code, message: error.message, help: error.help }
    }

    pub fn into_diagnostic(self, file: &str, lines: &[&str]) -> Diagnostic {
        let Span { line, column, width } = self.span;
        let location = Location {
            line: Some(line.max(1).into()),
            column: Some(column.max(1).into()),
            ..Location::file(file)
        };
        let excerpt = lines.get(line.saturating_sub(1) as usize).map(|text| {
            let byte_at =
                |chars: u32| text.char_indices().nth(chars as usize).map_or(text.len(), |(at, _)| at);
            let start = column.saturating_sub(1);
            Excerpt {
                text: (*text).to_owned(),
                underline: byte_at(start)..byte_at(start.saturating_add(width.max(1))),
            }
        });
        Diagnostic { help: self.help, excerpt, ..Diagnostic::new(self.code, self.message, location) }
    }
}

/// Collects mistakes, so that one run reports them all.
#[derive(Debug, Default)]
pub struct Mistakes {
    found: std::collections::BTreeSet<Mistake>,
    /// Repeats included: `repeat` can make one mistake many times.
    count: usize,
}

impl Mistakes {
    /// A file with more is wrong throughout, and the rest would only bury the first.
    const KEPT: usize = 500;

    pub fn add(&mut self, mistake: Mistake) {
        self.count += 1;
        if self.found.len() < Self::KEPT {
            self.found.insert(mistake);
        }
    }

    /// The value, or `None` once its mistake is noted.
    pub fn keep<T>(&mut self, result: Result<T, Mistake>) -> Option<T> {
        result.map_err(|mistake| self.add(mistake)).ok()
    }

    /// Grows with every mistake added, so that a caller can tell whether a step made one.
    pub fn count(&self) -> usize {
        self.count
    }

    pub fn first_span(&self) -> Option<Span> {
        self.found.first().map(|mistake| mistake.span)
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// Each distinct mistake, in the order of the file.
    pub fn into_vec(self) -> Vec<Mistake> {
        self.found.into_iter().collect()
    }
}
