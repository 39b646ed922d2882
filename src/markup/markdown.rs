//! Pieces of Markdown in which text from outside stays text.

use crate::text::{one_line, printable};

/// At least `fewest` backticks, and more than any run of them in the text.
pub fn backticks_around(text: &str, fewest: usize) -> String {
    let longest = text.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(fewest.max(longest + 1))
}

/// The text as a block of code, with its control characters escaped.
pub fn fenced(language: &str, text: &str) -> String {
    let fence = backticks_around(text, 3);
    format!("{fence}{language}\n{}\n{fence}", printable(text))
}

/// The text on one line, with nothing in it that Markdown would take for markup.
pub fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for character in one_line(&text.replace(['\n', '\r'], " ")).chars() {
        if "\\`*_[]<>|&~#$".contains(character) {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}
