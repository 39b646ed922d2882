//! A document as GitHub's Markdown. A backslash stops neither a mention nor a link there, so any
//! word that could mean something goes in a code span.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use super::document::{Document, DocumentBlock};
use crate::markup::markdown::{backticks_around, fenced};

/// GitHub takes a comment of up to 65,536 characters.
const COMMENT_BYTES: usize = 60_000;

impl Document {
    /// The whole document as Markdown.
    pub fn to_markdown(&self) -> String {
        self.markdown_within(usize::MAX)
    }

    /// Markdown that fits a pull request comment, and says so if that has cut it short.
    pub fn to_comment(&self) -> String {
        self.markdown_within(COMMENT_BYTES)
    }

    fn markdown_within(&self, bytes: usize) -> String {
        let mut text = format!("# {}\n", prose(&self.title));
        for block in self.blocks.iter().map(render) {
            if text.len() + block.len() > bytes {
                text += "\n**Cut short to fit a comment.** `dat diff` prints the rest in a terminal.\n";
                break;
            }
            text += &format!("\n{block}\n");
        }
        text
    }
}

fn render(block: &DocumentBlock) -> String {
    match block {
        DocumentBlock::Heading { level, text } => format!("{} {}", "#".repeat(*level), prose(text)),
        DocumentBlock::Text { text } => prose(text),
        DocumentBlock::Facts { facts } => {
            facts.iter().map(|(label, text)| format!("- {}: {}", prose(label), prose(text))).join("\n")
        }
        DocumentBlock::Grid(grid) => fenced("diff", &grid.lines().iter().map(|(_, line)| line).join("\n")),
        DocumentBlock::Lines { summary, lines } => {
            let detail = fenced("text", &lines.join("\n"));
            format!("<details><summary>\n\n{}\n\n</summary>\n\n{detail}\n\n</details>", prose(summary))
        }
    }
}

/// One line of text, with each run of words that are not plain in a code span.
fn prose(text: &str) -> String {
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
