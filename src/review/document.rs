//! A report as a list of blocks, and its forms for a terminal and a browser.

use serde::Serialize;

use crate::error::Result;
use crate::report::{html, one_line};

#[derive(Clone, Debug, Default, Serialize)]
pub struct Document {
    pub(super) title: String,
    pub(super) blocks: Vec<Block>,
}

/// Every text in a block is one line, which a renderer must not take for markup.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(super) enum Block {
    /// The title is at level 1.
    Heading {
        level: usize,
        text: String,
    },
    Text {
        text: String,
    },
    Facts {
        facts: Vec<(String, String)>,
    },
    Grid(Grid),
    /// Detail that a reader may fold away.
    Lines {
        summary: String,
        lines: Vec<String>,
    },
}

#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct Grid {
    pub columns: Vec<String>,
    /// Each with `+` if it came, `-` if it went, and else a space.
    pub rows: Vec<(char, Vec<String>)>,
    /// What has been left out.
    pub cuts: Vec<String>,
}

/// The text on one line, and no longer than `width` characters.
pub(super) fn cut(text: &str, width: usize) -> String {
    let kept: String = text.chars().take(width).collect();
    one_line(&kept) + if kept.len() < text.len() { "…" } else { "" }
}

const LONGEST_TEXT: usize = 1000;

impl Document {
    pub(super) fn titled(title: &str) -> Self {
        Self { title: one_line(title), blocks: Vec::new() }
    }

    pub(super) fn heading(&mut self, level: usize, text: &str) {
        self.blocks.push(Block::Heading { level, text: cut(text, LONGEST_TEXT) });
    }

    pub(super) fn text(&mut self, text: &str) {
        self.blocks.push(Block::Text { text: cut(text, LONGEST_TEXT) });
    }

    /// Facts whose text is empty are left out.
    pub(super) fn facts<L: AsRef<str>>(&mut self, facts: impl IntoIterator<Item = (L, String)>) {
        let given = facts.into_iter().filter(|(_, text)| !text.is_empty());
        let facts: Vec<_> = given
            .map(|(label, text)| (cut(label.as_ref(), LONGEST_TEXT), cut(&text, LONGEST_TEXT)))
            .collect();
        match self.blocks.last_mut() {
            Some(Block::Facts { facts: earlier }) => earlier.extend(facts),
            _ => self.blocks.extend((!facts.is_empty()).then_some(Block::Facts { facts })),
        }
    }

    pub(super) fn grid(&mut self, mut grid: Grid) {
        let cells = grid.rows.iter_mut().flat_map(|(_, cells)| cells);
        cells.chain(&mut grid.columns).for_each(|text| *text = one_line(text));
        self.blocks.extend((!grid.rows.is_empty() || !grid.cuts.is_empty()).then_some(Block::Grid(grid)));
    }

    pub(super) fn lines(&mut self, summary: &str, lines: Vec<String>) {
        let lines: Vec<_> = lines.iter().map(|line| one_line(line)).collect();
        self.blocks.extend((!lines.is_empty()).then(|| Block::Lines { summary: one_line(summary), lines }));
    }

    pub fn to_html(&self) -> Result<String> {
        html::render(include_str!("document.html"), self)
    }

    pub fn to_text(&self, colour: bool) -> String {
        let paint = |code: u8, text: &str| {
            if colour { format!("\x1b[{code}m{text}\x1b[0m") } else { text.to_owned() }
        };
        let mut lines = vec![paint(1, &self.title)];
        for block in &self.blocks {
            match block {
                Block::Heading { level, text } => {
                    let rule = (*level == 2).then(|| "─".repeat(text.chars().count().min(100)));
                    lines.extend([String::new(), paint(1, text)].into_iter().chain(rule));
                }
                Block::Text { text } => lines.push(format!("  {text}")),
                Block::Facts { facts } => {
                    let width = facts.iter().map(|(label, _)| label.chars().count()).max().unwrap_or(0);
                    let fact = |(label, text): &(String, String)| {
                        format!("  {}  {text}", paint(2, &format!("{label:width$}")))
                    };
                    lines.extend(facts.iter().map(fact));
                }
                Block::Grid(grid) => {
                    lines.extend(grid.lines().iter().map(|line| match line.chars().next() {
                        Some('+') => format!("  {}", paint(32, line)),
                        Some('-') => format!("  {}", paint(31, line)),
                        _ => format!("  {line}"),
                    }))
                }
                Block::Lines { summary, lines: detail } => {
                    lines.push(format!("  {summary}"));
                    lines.extend(detail.iter().map(|line| format!("    {}", paint(2, line))));
                }
            }
        }
        lines.join("\n") + "\n"
    }
}

impl Grid {
    pub fn with_columns<T: ToString>(columns: impl IntoIterator<Item = T>) -> Self {
        Self { columns: columns.into_iter().map(|name| name.to_string()).collect(), ..Self::default() }
    }

    /// The columns aligned, each line starting with its row's sign.
    pub fn lines(&self) -> Vec<String> {
        let rows = || {
            std::iter::once((' ', &self.columns)).chain(self.rows.iter().map(|(sign, cells)| (*sign, cells)))
        };
        let width = |column| {
            rows().filter_map(|(_, cells)| cells.get(column)).map(|cell: &String| cell.chars().count()).max()
        };
        // A rare long cell pushes its own row out of line, not the whole column.
        let widths: Vec<usize> =
            (0..self.columns.len()).map(|column| width(column).unwrap_or(0).min(80)).collect();
        let line = |(sign, cells): (char, &Vec<String>)| {
            let padded = cells.iter().zip(&widths).map(|(cell, width)| format!("{cell:width$}  "));
            format!("{sign} {}", padded.collect::<String>()).trim_end().to_owned()
        };
        rows().map(line).chain(self.cuts.iter().map(|cut| format!("  … {cut}"))).collect()
    }
}
