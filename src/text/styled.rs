//! Coloured text in which only dat itself can have put an escape sequence.

use anstyle::Style;

use super::escape::printable;

/// The colours that dat uses, by what they mean.
pub mod styles {
    use anstyle::{AnsiColor, Style};

    /// Ordinary text.
    pub const PLAIN: Style = Style::new();
    /// A title, or the names of columns.
    pub const HEADING: Style = Style::new().bold();
    /// A label or a remark that matters less than the text around it.
    pub const ASIDE: Style = Style::new().dimmed();
    /// The verdict on something that passed.
    pub const PASSED: Style = AnsiColor::Green.on_default().bold();
    /// The verdict on something that did not pass, but does not fail the run.
    pub const WARNING: Style = AnsiColor::Yellow.on_default().bold();
    /// The verdict on something that fails the run.
    pub const FAILED: Style = AnsiColor::Red.on_default().bold();
    /// A right row that an answer lacks.
    pub const EXPECTED: Style = AnsiColor::Green.on_default();
    /// A wrong row of an answer.
    pub const GOT: Style = AnsiColor::Red.on_default();
    /// A line of a diff that starts with `+`.
    pub const ADDED: Style = AnsiColor::Green.on_default();
    /// A line of a diff that starts with `-`.
    pub const REMOVED: Style = AnsiColor::Red.on_default();
}

/// Text with colours, which is safe to send to a terminal: all that is added to it is escaped.
#[derive(Clone, Debug, Default)]
pub struct Styled(String);

impl Styled {
    /// Adds text without a colour.
    pub fn push(&mut self, text: &str) {
        self.push_in(styles::PLAIN, text);
    }

    /// Adds text in one of the [`styles`].
    pub fn push_in(&mut self, style: Style, text: &str) {
        self.0 += &format!("{style}{}{style:#}", printable(text));
    }

    /// The text with the escape sequences of its colours.
    pub fn with_colours(&self) -> &str {
        &self.0
    }

    /// The text alone, for a file.
    pub fn without_colours(&self) -> String {
        anstream::adapter::strip_str(&self.0).to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_cannot_bring_colours_of_its_own() {
        let mut text = Styled::default();
        text.push_in(styles::ADDED, "a\x1b[8m");
        text.push("b\x1b[8m");
        assert_eq!(text.with_colours(), "\x1b[32ma\\u001b[8m\x1b[0mb\\u001b[8m");
        assert_eq!(text.without_colours(), "a\\u001b[8mb\\u001b[8m");
    }
}
