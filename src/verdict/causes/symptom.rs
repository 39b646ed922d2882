//! How a check fails, without the details that change from one table to the next.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;

use crate::compare::RowDiff;
use crate::protocol::DataType;
use crate::runner::{CheckResult, Outcome, ROW_COUNT};

/// This many words tell messages apart, and still leave out the plans and schemas that follow them.
const WORDS: usize = 12;
/// Two messages that share fewer words are not taken for one.
const FEWEST_SHARED_WORDS: usize = 3;

/// A way of failing.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum FailureSymptom {
    /// The rows or their number differ. That says little by itself.
    OtherRows,
    /// Another wrong answer, with the gist of what dat says of it.
    WrongAnswer(String),
    /// An error, a crash or a timeout, with the gist of its message.
    NoAnswer(String),
}

impl FailureSymptom {
    pub fn of(result: &CheckResult) -> Self {
        if result.diff.is_some() || result.message.starts_with(ROW_COUNT) {
            Self::OtherRows
        } else if result.outcome == Outcome::Wrong {
            Self::WrongAnswer(gist(&result.message))
        } else {
            Self::NoAnswer(gist(&result.message))
        }
    }

    /// The words of its message.
    pub fn words(&self) -> BTreeSet<&str> {
        match self {
            Self::OtherRows => BTreeSet::new(),
            Self::WrongAnswer(gist) | Self::NoAnswer(gist) => gist.split_whitespace().collect(),
        }
    }

    /// Whether the other message is this one with a few more words, as when one layer wraps another's error.
    pub fn is_wrapped_by(&self, other: &Self) -> bool {
        if std::mem::discriminant(self) != std::mem::discriminant(other) {
            return false;
        }
        let (ours, theirs) = (self.words(), other.words());
        if ours.iter().any(|word| is_error_class(word) && !theirs.contains(word)) {
            return false;
        }
        let shared = ours.intersection(&theirs).count();
        shared >= FEWEST_SHARED_WORDS && shared * 100 >= ours.len() * 85 && shared * 2 >= theirs.len()
    }
}

/// The first ordinary words and error classes of a message: no numbers, paths, types or quoted names.
pub fn gist(message: &str) -> String {
    static QUOTED: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"\B("[^"]*"|'[^']*'|`[^`]*`)"#).expect("a valid pattern"));
    let first_line = QUOTED.replace_all(message.lines().next().unwrap_or_default(), "");
    let mut words = Vec::new();
    for word in first_line.split(' ').map(|word| word.trim_end_matches([':', ',', '.', ';'])) {
        let bare = word.trim_matches(['(', ')', '[', ']']);
        if is_error_class(bare) {
            words.push(bare.to_owned());
        } else if is_ordinary(word) {
            words.push(word.to_lowercase());
        }
    }
    words.truncate(WORDS);
    words.join(" ")
}

/// Such as `DELTA_VERSION_NOT_FOUND`.
fn is_error_class(word: &str) -> bool {
    word.contains('_') && word.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'_')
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

/// The shape of a difference in rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum DiffShape {
    Missing,
    Unexpected,
    /// Some rows are missing and others are there instead.
    Replaced,
}

impl DiffShape {
    pub fn of(diff: &RowDiff) -> Self {
        match (diff.missing_rows, diff.unexpected_rows) {
            (_, 0) => Self::Missing,
            (0, _) => Self::Unexpected,
            _ => Self::Replaced,
        }
    }

    /// A title for failures of these shapes. A wrong value also makes filters lose rows and gain them.
    pub fn describe(shapes: &BTreeSet<Self>) -> &'static str {
        match Vec::from_iter(shapes)[..] {
            [Self::Missing] => "rows are missing",
            [Self::Unexpected] => "there are rows too many",
            [Self::Missing, Self::Unexpected] => "rows are missing, or there are too many",
            _ => "rows have wrong values",
        }
    }
}
