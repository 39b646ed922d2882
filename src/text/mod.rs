//! Text for people: counts, colours, and text from outside made safe to show.

mod credentials;
mod escape;
mod styled;

pub use credentials::without_credentials;
pub use escape::{one_line, printable};
pub use styled::{Styled, styles};

/// A number with its noun: "1 table", "2 tables".
pub fn count(number: usize, noun: &str) -> String {
    let ending = if number == 1 { "" } else { "s" };
    format!("{number} {noun}{ending}")
}

/// The text as one word of a shell's command line.
pub fn shell_word(text: &str) -> String {
    shlex::try_quote(text).map_or_else(|_| text.to_owned(), String::from)
}
