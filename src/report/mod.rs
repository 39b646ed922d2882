//! Renders the results of `dat test` and `dat validate`, for people and for programs.

mod account;
mod file;
pub mod html;
mod junit;
pub(crate) mod markdown;
mod matrix;
mod page;
pub mod terminal;
pub mod validation;

pub use file::ReportFile;

pub(crate) use crate::text::one_line;
pub(crate) use crate::verdict::Role;

/// The text as one word of a shell's command line.
pub fn shell_word(text: &str) -> String {
    shlex::try_quote(text).map_or_else(|_| text.to_owned(), String::from)
}
