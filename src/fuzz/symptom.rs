//! The way in which a check fails, less what changes from one table to the next.

use crate::engine::CheckResult;
use crate::protocol::DataType;

/// Enough to tell messages apart, and few enough to leave out the plans and schemas that follow them.
const WORDS: usize = 12;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Symptom(pub String);

impl Symptom {
    pub fn of(result: &CheckResult) -> Self {
        let cause = if result.diff.is_some() { "other rows" } else { &result.message };
        Self(format!("{}: {}", result.outcome, gist(cause)))
    }
}

/// The first ordinary words of a message: no numbers, paths, types or quoted names.
pub fn gist(message: &str) -> String {
    let is_ordinary = |word: &&str| {
        let letters = word.as_bytes();
        letters.len() > 2
            && letters[0].is_ascii_alphabetic()
            && letters[1..].iter().all(u8::is_ascii_lowercase)
            && DataType::from_name(&word.to_lowercase()).is_err()
            && !["decimal", "struct", "array", "list", "map"].contains(&word.to_lowercase().as_str())
    };
    let words = message
        .lines()
        .next()
        .unwrap_or_default()
        .split(' ')
        .map(|word| word.trim_end_matches([':', ',', '.', ';']));
    words.filter(is_ordinary).take(WORDS).collect::<Vec<_>>().join(" ")
}
