//! Describes how a check fails, without the details that change from one table to the next.

use crate::protocol::DataType;
use crate::runner::CheckResult;

/// This many words tell messages apart, and still leave out the plans and schemas that follow them.
const WORDS: usize = 12;

/// A way of failing. Failures with the same symptom may have the same fault behind them.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Symptom(pub String);

impl Symptom {
    /// Makes a symptom of the check's outcome and the gist of its message.
    pub fn of(result: &CheckResult) -> Self {
        let cause = if result.diff.is_some() { "other rows" } else { &result.message };
        Self(format!("{}: {}", result.outcome, gist(cause)))
    }
}

/// The first ordinary words of a message: no numbers, paths, types or quoted names.
pub fn gist(message: &str) -> String {
    let first_line = message.lines().next().unwrap_or_default();
    let words = first_line.split(' ').map(|word| word.trim_end_matches([':', ',', '.', ';']));
    words.filter(|word| is_ordinary(word)).take(WORDS).collect::<Vec<_>>().join(" ")
}

/// Whether this is a word of three letters or more, lowercase after the first, that does not name a type.
fn is_ordinary(word: &str) -> bool {
    let [first, rest @ ..] = word.as_bytes() else { return false };
    if !first.is_ascii_alphabetic() || rest.len() < 2 || !rest.iter().all(u8::is_ascii_lowercase) {
        return false;
    }
    let word = word.to_lowercase();
    DataType::from_name(&word).is_err()
        && !matches!(word.as_str(), "decimal" | "struct" | "array" | "list" | "map")
}
