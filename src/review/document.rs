//! A report as a list of blocks, and its forms for a terminal and a browser.

use serde::Serialize;

use super::DisplayLimits;
use crate::error::Result;
use crate::markup::html;
use crate::text::{Styled, aligned, column_widths, count, cut, one_line, padded, styles, widest};

/// A rare longer cell pushes its own row out of line, not the whole column.
const WIDEST_COLUMN: usize = 80;
const LONGEST_RULE: usize = 100;

/// What `dat show` or `dat diff` has to say, before it is given a format.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Document {
    pub(super) title: String,
    pub(super) blocks: Vec<DocumentBlock>,
    /// The characters that are kept of a heading, a paragraph or a fact.
    #[serde(skip)]
    longest_text: usize,
}

/// Every text in a block is one line without control characters, which a renderer must not take for markup.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(super) enum DocumentBlock {
    /// The title is at level 1.
    Heading { level: usize, text: String },
    /// A paragraph.
    Text { text: String },
    /// Labels, each with its text.
    Facts { facts: Vec<(String, String)> },
    /// A paragraph that leads to a page of the web. The address is dat's own, never a spec's.
    Link { text: String, url: String },
    /// Rows under the names of their columns.
    Grid(Grid),
    /// Detail that a reader may fold away.
    Lines { summary: String, lines: Vec<String> },
}

/// Rows under the names of their columns.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub(super) struct Grid {
    pub columns: Vec<String>,
    pub rows: Vec<(Sign, Vec<String>)>,
    /// What has been left out.
    pub cuts: Vec<String>,
}

/// What happened to a row of a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub(super) enum Sign {
    #[serde(rename = "-")]
    Went,
    #[serde(rename = "+")]
    Came,
    /// The row is only listed.
    #[serde(rename = " ")]
    Unsigned,
}

/// The text on one line, and no longer than `width` characters.
pub(super) fn cut_line(text: &str, width: usize) -> String {
    one_line(&cut(text, width, "…"))
}

impl Document {
    /// A part of a document, which has no title of its own.
    pub(super) fn part(limits: &DisplayLimits) -> Self {
        Self::titled("", limits)
    }

    /// An empty document, whose text will be cut to these limits.
    pub(super) fn titled(title: &str, limits: &DisplayLimits) -> Self {
        Self { title: one_line(title), blocks: Vec::new(), longest_text: limits.paragraph }
    }

    /// Whether it has nothing but its title.
    pub(super) fn is_empty(&self) -> bool {
        self.blocks.is_empty()
    }

    /// Adds all of another document but its title.
    pub(super) fn append(&mut self, part: &Self) {
        self.blocks.extend_from_slice(&part.blocks);
    }

    /// Adds a heading. The document's title is at level 1.
    pub(super) fn heading(&mut self, level: usize, text: &str) {
        self.blocks.push(DocumentBlock::Heading { level, text: cut_line(text, self.longest_text) });
    }

    /// Adds a paragraph.
    pub(super) fn text(&mut self, text: &str) {
        self.blocks.push(DocumentBlock::Text { text: cut_line(text, self.longest_text) });
    }

    /// Adds a paragraph that is a link.
    pub(super) fn link(&mut self, text: &str, url: String) {
        self.blocks.push(DocumentBlock::Link { text: cut_line(text, self.longest_text), url });
    }

    /// Adds a fact unless its text is empty. Facts that follow one another make one block.
    pub(super) fn fact(&mut self, label: &str, text: &str) {
        if text.is_empty() {
            return;
        }
        let fact = (cut_line(label, self.longest_text), cut_line(text, self.longest_text));
        if let Some(DocumentBlock::Facts { facts }) = self.blocks.last_mut() {
            facts.push(fact);
        } else {
            self.blocks.push(DocumentBlock::Facts { facts: vec![fact] });
        }
    }

    /// Adds a grid unless it is empty.
    pub(super) fn grid(&mut self, mut grid: Grid) {
        if grid.is_empty() {
            return;
        }
        let cells = grid.rows.iter_mut().flat_map(|(_, cells)| cells);
        for text in cells.chain(&mut grid.columns) {
            *text = one_line(text);
        }
        self.blocks.push(DocumentBlock::Grid(grid));
    }

    /// Adds detail that a reader may fold away, unless there is none.
    pub(super) fn lines(&mut self, summary: &str, lines: &[String]) {
        if !lines.is_empty() {
            let lines = lines.iter().map(|line| one_line(line)).collect();
            self.blocks.push(DocumentBlock::Lines { summary: one_line(summary), lines });
        }
    }

    /// One page that loads nothing.
    pub fn to_html(&self) -> Result<String> {
        html::render(include_str!("document.html"), self)
    }

    /// The form for a terminal or a text file.
    pub fn to_text(&self) -> Styled {
        let mut text = Styled::default();
        text.push_in(styles::HEADING, &self.title);
        text.push("\n");
        for block in &self.blocks {
            block.write_text(&mut text);
        }
        text
    }
}

impl DocumentBlock {
    fn write_text(&self, output: &mut Styled) {
        match self {
            Self::Heading { level, text } => {
                output.push("\n");
                output.push_in(styles::HEADING, text);
                output.push("\n");
                if *level == 2 {
                    output.push(&format!("{}\n", "─".repeat(widest([text]).min(LONGEST_RULE))));
                }
            }
            Self::Text { text } => output.push(&format!("  {text}\n")),
            Self::Link { text, url } => output.push(&format!("  {text}: {url}\n")),
            Self::Facts { facts } => {
                let width = widest(facts.iter().map(|(label, _)| label));
                for (label, text) in facts {
                    output.push_in(styles::ASIDE, &format!("  {}", padded(label, width)));
                    output.push(&format!("  {text}\n"));
                }
            }
            Self::Grid(grid) => {
                for (sign, line) in grid.lines() {
                    let style = match sign {
                        Sign::Came => styles::ADDED,
                        Sign::Went => styles::REMOVED,
                        Sign::Unsigned => styles::PLAIN,
                    };
                    output.push_in(style, &format!("  {line}"));
                    output.push("\n");
                }
            }
            Self::Lines { summary, lines } => {
                output.push(&format!("  {summary}\n"));
                for line in lines {
                    output.push_in(styles::ASIDE, &format!("    {line}"));
                    output.push("\n");
                }
            }
        }
    }
}

impl Grid {
    /// A grid with this header and no rows.
    pub fn with_columns<T: ToString>(columns: impl IntoIterator<Item = T>) -> Self {
        Self { columns: columns.into_iter().map(|name| name.to_string()).collect(), ..Self::default() }
    }

    /// Whether there is nothing to show under the header.
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty() && self.cuts.is_empty()
    }

    /// Says that `number` more of `noun` are not shown, if there are any.
    pub fn note_cut(&mut self, number: usize, noun: &str) {
        if number > 0 {
            self.cuts.push(format!("{} not shown", count(number, &format!("more {noun}"))));
        }
    }

    /// Says that `number` more rows with this sign are not shown, if there are any.
    pub fn note_cut_rows(&mut self, number: u64, sign: Sign) {
        if number == 0 {
            return;
        }
        let which = match sign {
            Sign::Came => " that came",
            Sign::Went => " that went",
            Sign::Unsigned => "",
        };
        self.cuts.push(format!("{}{which} not shown", count(number as usize, "more row")));
    }

    /// The header, the rows and the cuts, with the columns aligned. Each line starts with its sign.
    pub fn lines(&self) -> Vec<(Sign, String)> {
        let rows = self.rows.iter().map(|(_, cells)| cells.as_slice());
        let mut widths = column_widths(rows.chain([self.columns.as_slice()]));
        for width in &mut widths {
            *width = WIDEST_COLUMN.min(*width);
        }
        let mut lines = Vec::new();
        if !self.columns.is_empty() {
            lines.push((Sign::Unsigned, grid_line(Sign::Unsigned, &self.columns, &widths)));
        }
        for (sign, cells) in &self.rows {
            lines.push((*sign, grid_line(*sign, cells, &widths)));
        }
        for cut in &self.cuts {
            lines.push((Sign::Unsigned, format!("  … {cut}")));
        }
        lines
    }
}

fn grid_line(sign: Sign, cells: &[String], widths: &[usize]) -> String {
    let sign = match sign {
        Sign::Came => '+',
        Sign::Went => '-',
        Sign::Unsigned => ' ',
    };
    format!("{sign} {}", aligned(cells, widths)).trim_end().to_owned()
}
