//! Prints a diagnostic as a compiler would.

use std::fmt;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::{Diagnostic, Location, Severity};
use crate::text::{one_line, printable, printable_with_colours};

impl Diagnostic {
    /// Prints the message, the place, and the excerpt and help if there are any. Control characters are
    /// escaped.
    pub fn render(&self, colour: bool) -> String {
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Info => Level::INFO,
        };
        let place = self.location.to_string();
        let mut group =
            Group::with_title(level.primary_title(printable(&self.message)).id(self.code.to_string()));
        group = match &self.excerpt {
            Some(excerpt) => group.element(
                Snippet::source(&excerpt.text)
                    .path(one_line(&self.location.file))
                    .line_start(self.location.line.unwrap_or(1) as usize)
                    .annotation(AnnotationKind::Primary.span(excerpt.underline.clone())),
            ),
            None => group.element(Origin::path(&place)),
        };
        if let Some(help) = &self.help {
            group = group.element(Level::HELP.message(printable(help)));
        }
        let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
        // The renderer replaces an escape character in the excerpt, but not every other control character.
        printable_with_colours(&renderer.render(&[group]))
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&one_line(&self.file))?;
        for number in [self.line, self.column].into_iter().flatten() {
            write!(f, ":{number}")?;
        }
        if let Some(row) = self.row {
            write!(f, ", row {row}")?;
        }
        if let Some(field) = &self.field {
            write!(f, ", {}", one_line(field))?;
        }
        Ok(())
    }
}
