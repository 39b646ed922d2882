//! Pieces of Markdown in which text from outside stays text.

use std::sync::LazyLock;

use regex::Regex;

use crate::text::{one_line, printable};

/// At least `fewest` backticks, and more than any run of them in the text.
fn backticks_around(text: &str, fewest: usize) -> String {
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

/// The first two lines of a table. The titles are Markdown already.
pub fn table_header(titles: &[String]) -> String {
    let rule = vec!["---".to_owned(); titles.len()];
    table_row(titles) + &table_row(&rule)
}

/// One line of a table. The cells are Markdown already.
pub fn table_row(cells: &[String]) -> String {
    format!("| {} |\n", cells.join(" | "))
}

/// One line of text, with each run of words that are not plain in a code span.
///
/// On GitHub a backslash stops neither a mention nor a link, so [`escape`] is not enough for a comment there.
pub fn prose(text: &str) -> String {
    let words: Vec<&str> = text.trim().split(' ').collect();
    let mut runs = Vec::new();
    for run in words.chunk_by(|a, b| is_plain(a) == is_plain(b)) {
        let joined = run.join(" ");
        if is_plain(run[0]) {
            runs.push(joined);
        } else {
            let backticks = backticks_around(&joined, 1);
            runs.push(format!("{backticks} {joined} {backticks}"));
        }
    }
    let line = runs.join(" ");
    // A zero-width space keeps the line a paragraph.
    if would_open_a_block(&line) { format!("&#8203;{line}") } else { line }
}

/// Whether a word is only letters and digits, with the punctuation of an ordinary sentence.
fn is_plain(word: &str) -> bool {
    static WORD: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^\(?[\p{L}\p{N}]+(['’]\p{L}+|-\p{L}+)*\)?[,.:;?…]?$").expect("a valid pattern")
    });
    ["", "→", "…", "="].contains(&word) || WORD.is_match(word)
}

/// Three backticks at the start of a line would open a fence, and `1.` a list.
fn would_open_a_block(line: &str) -> bool {
    line.starts_with("```") || line.trim_start_matches(|c: char| c.is_ascii_digit()).starts_with(['.', ')'])
}

#[cfg(test)]
mod tests {
    use super::prose;

    #[test]
    fn only_plain_words_are_outside_code() {
        assert_eq!(prose("A reader's rows (all), in order."), "A reader's rows (all), in order.");
        assert_eq!(prose("ask @team about #1 or GH-2"), "ask ` @team ` about ` #1 ` or ` GH-2 `");
        assert_eq!(prose("<b>x</b> [a](b) www.a.b :tada:"), "` <b>x</b> [a](b) www.a.b :tada: `");
        assert_eq!(prose("a `b` c"), "a `` `b` `` c");
        assert_eq!(prose("1. first"), "&#8203;1. first");
    }
}
