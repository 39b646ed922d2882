//! How much of each long thing a reviewer is shown.

/// The most that is shown of each kind of thing. Every cut is marked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DisplayLimits {
    /// Rows of one change or answer.
    pub rows: usize,
    /// Columns of those rows.
    pub columns: usize,
    /// Characters of a value.
    pub cell: usize,
    /// Characters of a log entry, or of one side of a change.
    pub line: usize,
    /// Characters of a paragraph.
    pub paragraph: usize,
    /// Versions, checks, files, log entries and changes.
    pub items: usize,
    /// Names of the checks or versions that changed in one way.
    pub names: usize,
}

impl DisplayLimits {
    /// What fits a screen or a comment.
    pub const USUAL: Self =
        Self { rows: 10, columns: 16, cell: 48, line: 240, paragraph: 2000, items: 30, names: 6 };

    /// Nothing is cut.
    pub const WHOLE: Self = Self {
        rows: usize::MAX,
        columns: usize::MAX,
        cell: usize::MAX,
        line: usize::MAX,
        paragraph: usize::MAX,
        items: usize::MAX,
        names: usize::MAX,
    };

    /// Whether text is shown in full, whatever the limit on rows.
    pub(super) fn is_whole(&self) -> bool {
        self.line == usize::MAX
    }

    /// The first items, and then a line that counts the rest.
    pub(super) fn shortened(&self, mut items: Vec<String>) -> Vec<String> {
        if items.len() > self.items {
            let rest = items.len() - self.items;
            items.truncate(self.items);
            items.push(format!("… and {rest} more"));
        }
        items
    }
}
