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

/// Such as "2 files with 7 rows".
pub fn files_with_rows(files: u64, rows: Option<u64>) -> String {
    let rows = match rows {
        Some(rows) => count(rows as usize, "row"),
        None => "an unknown number of rows".to_owned(),
    };
    format!("{} with {rows}", count(files as usize, "file"))
}

/// A number of bytes in the largest unit that it reaches: "812 bytes", "1.5 GB".
pub fn size(bytes: u64) -> String {
    for (power, unit) in [(12, "TB"), (9, "GB"), (6, "MB"), (3, "kB")] {
        if bytes >= 10_u64.pow(power) {
            return format!("{:.1} {unit}", bytes as f64 / 10_u64.pow(power) as f64);
        }
    }
    count(bytes as usize, "byte")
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
