//! A document as GitHub's Markdown. A backslash stops neither a mention nor a link there, so any
//! word that could mean something goes in a code span.

use std::sync::LazyLock;

use regex::Regex;

use super::document::{Block, Document};
use crate::report::markdown::{backticks_around, fenced};

/// GitHub takes a comment of up to 65,536 characters.
const COMMENT_BYTES: usize = 60_000;

impl Document {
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
                return text
                    + "\n**Cut short to fit a comment.** `dat diff` prints the rest in a terminal.\n";
            }
            text += &format!("\n{block}\n");
        }
        text
    }
}

fn render(block: &Block) -> String {
    match block {
        Block::Heading { level, text } => format!("{} {}", "#".repeat(*level), prose(text)),
        Block::Text { text } => prose(text),
        Block::Facts { facts } => {
            let fact = |(label, text): &(String, String)| format!("- {}: {}", prose(label), prose(text));
            facts.iter().map(fact).collect::<Vec<_>>().join("\n")
        }
        Block::Grid(grid) => fenced("diff", &grid.lines().join("\n")),
        Block::Lines { summary, lines } => {
            format!(
                "<details><summary>\n\n{}\n\n</summary>\n\n{}\n\n</details>",
                prose(summary),
                fenced("text", &lines.join("\n"))
            )
        }
    }
}

fn prose(text: &str) -> String {
    static WORD: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^\(?[\p{L}\p{N}]+(['’]\p{L}+|-\p{L}+)*\)?[,.:;?…]?$").expect("a valid pattern")
    });
    let is_plain = |word: &&str| ["", "→", "…", "="].contains(word) || WORD.is_match(word);
    let words: Vec<&str> = text.trim().split(' ').collect();
    let run = |words: &[&str]| {
        let run = words.join(" ");
        if is_plain(&words[0]) { run } else { format!("{0} {run} {0}", backticks_around(&run, 1)) }
    };
    let line = words.chunk_by(|a, b| is_plain(a) == is_plain(b)).map(run).collect::<Vec<_>>().join(" ");
    // Three backticks that open a line would start a fence, and `1.` a list.
    let opens_a_block = line.starts_with("```")
        || line.trim_start_matches(|c: char| c.is_ascii_digit()).starts_with(['.', ')']);
    if opens_a_block { format!("&#8203;{line}") } else { line }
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
