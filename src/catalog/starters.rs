//! The specs that `dat new` starts from: one for each table feature, and a few without one.

use crate::diagnostic::suggest;
use crate::error::{Error, Result};

pub const PLAIN: &str = "plain";

/// Each starter's names, the first being the usual one, and its text.
fn all() -> impl Iterator<Item = (&'static str, &'static str)> {
    include_str!("starters.txt").split("\n=== ").skip(1).filter_map(|starter| starter.split_once('\n'))
}

pub fn names() -> impl Iterator<Item = &'static str> {
    all().filter_map(|(names, _)| names.split(' ').next())
}

/// The starter's text. `deletionVectors`, `deletion-vectors` and `deletion_vector` are one name.
pub fn find(name: &str) -> Result<String> {
    let plain =
        |name: &str| name.to_lowercase().replace(['_', '-', ' '], "").trim_end_matches('s').to_owned();
    let (_, text) = all()
        .find(|(names, _)| names.split(' ').any(|known| plain(known) == plain(name)))
        .ok_or_else(|| Error(format!("there is no starter like `{name}`; {}", suggest(name, names()))))?;
    let commented = |line: &str| {
        let comment = match line.split(':').next() {
            Some("description") => {
                "# One sentence: what a correct reader does here. docs/spec.md describes every key.\n"
            }
            Some("covers") => "# The requirements that the table exercises; `dat coverage` lists them.\n",
            Some("commits") => {
                "# The Nth commit is version N. `expect` is your own statement; the build fails if it is wrong.\n"
            }
            Some("reads") => "# Every version is read whole; these are further questions.\n",
            _ => "",
        };
        format!("{comment}{line}\n")
    };
    Ok(text.trim_end().lines().map(commented).collect())
}
