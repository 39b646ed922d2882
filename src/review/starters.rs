//! The specs that `dat new` starts from: one for each table feature, and a few without one.

use crate::diagnostic::suggest;
use crate::error::{Error, Result};

/// The name of the starter that uses no table feature.
pub const PLAIN: &str = "plain";

/// Gives each starter's names and its text. Spaces separate the names, and the first is the usual one.
fn all() -> impl Iterator<Item = (&'static str, &'static str)> {
    include_str!("starters.txt").split("\n=== ").skip(1).filter_map(|starter| starter.split_once('\n'))
}

/// Lists the usual name of each starter.
pub fn names() -> impl Iterator<Item = &'static str> {
    all().filter_map(|(names, _)| names.split(' ').next())
}

/// Gives the text of a starter, with comments that explain its main keys.
pub fn find(name: &str) -> Result<String> {
    let wanted = normalized(name);
    let Some((_, text)) = all().find(|(names, _)| names.split(' ').any(|known| normalized(known) == wanted))
    else {
        return Err(Error::usage(format!("there is no starter like `{name}`; {}", suggest(name, names()))));
    };
    Ok(text.trim_end().lines().map(|line| format!("{}{line}\n", comment_above(line))).collect())
}

/// Makes one name of `deletionVectors`, `deletion-vectors` and `deletion_vector`.
fn normalized(name: &str) -> String {
    name.to_lowercase().replace(['_', '-', ' '], "").trim_end_matches('s').to_owned()
}

fn comment_above(line: &str) -> &'static str {
    match line.split(':').next() {
        Some("description") => {
            "# One sentence: what a correct reader does here. docs/spec.md describes every key.\n"
        }
        Some("covers") => "# The requirements that the table exercises; `dat coverage` lists them.\n",
        Some("commits") => {
            "# The Nth commit is version N. `expect` is your own statement; the build fails if it is wrong.\n"
        }
        Some("reads") => "# Every version is read whole; these are further questions.\n",
        _ => "",
    }
}
