//! A diagnostic as a compiler would print it.

use std::fmt;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::{Diagnostic, Location, Severity};

impl Diagnostic {
    pub fn render(&self, colour: bool) -> String {
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Info => Level::INFO,
        };
        let place = self.location.to_string();
        let mut group = Group::with_title(level.primary_title(&self.message).id(self.code.to_string()));
        group = match &self.excerpt {
            Some(excerpt) => group.element(
                Snippet::source(&excerpt.text)
                    .path(&self.location.file)
                    .line_start(self.location.line.unwrap_or(1) as usize)
                    .annotation(AnnotationKind::Primary.span(excerpt.underline.clone())),
            ),
            None => group.element(Origin::path(&place)),
        };
        if let Some(help) = &self.help {
            group = group.element(Level::HELP.message(printable(help)));
        }
        if colour { Renderer::styled() } else { Renderer::plain() }.render(&[group])
    }
}

/// Text from a spec or a table must not drive the terminal.
fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n', "\u{fffd}")
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&printable(&self.file))?;
        self.line.iter().chain(&self.column).try_for_each(|number| write!(f, ":{number}"))?;
        self.row.iter().try_for_each(|row| write!(f, ", row {row}"))?;
        self.field.iter().try_for_each(|field| write!(f, ", {}", printable(field)))
    }
}
