//! Text for people: counts, colours, columns, progress, and text from outside made safe to show.

mod credentials;
#[cfg(feature = "cli")]
mod duration;
mod escape;
mod layout;
#[cfg(feature = "cli")]
pub mod progress;
#[cfg(feature = "cli")]
mod styled;

pub use credentials::without_credentials;
#[cfg(feature = "cli")]
pub use duration::parse_duration;
pub use escape::{one_line, printable, printable_with_colours};
pub use layout::{aligned, column_widths, cut};
#[cfg(feature = "cli")]
pub use layout::{padded, widest};
#[cfg(feature = "cli")]
pub use styled::{Styled, styles};

/// A number with its noun: "1 table", "2 tables".
pub fn count(number: usize, noun: &str) -> String {
    let ending = if number == 1 { "" } else { "s" };
    format!("{number} {noun}{ending}")
}

/// The text as one word of a shell's command line.
#[cfg(feature = "cli")]
pub fn shell_word(text: &str) -> String {
    match shlex::try_quote(text) {
        Ok(word) => word.into_owned(),
        // Only a NUL cannot be quoted, and no command line can hold one.
        Err(_) => text.to_owned(),
    }
}
