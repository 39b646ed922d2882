//! Cuts text to a length, and lines it up in columns.

use unicode_width::UnicodeWidthStr;

/// The first `most` characters of the text, followed by `mark` if there were more.
pub fn cut(text: &str, most: usize, mark: &str) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}{mark}", &text[..end]),
        None => text.to_owned(),
    }
}

/// The text, followed by enough spaces to fill `width` columns of a terminal.
pub fn padded(text: &str, width: usize) -> String {
    let spaces = width.saturating_sub(text.width());
    format!("{text}{}", " ".repeat(spaces))
}

/// How many columns of a terminal the widest of the texts fills.
#[cfg(feature = "cli")]
pub fn widest(texts: impl IntoIterator<Item = impl AsRef<str>>) -> usize {
    texts.into_iter().map(|text| text.as_ref().width()).max().unwrap_or(0)
}

/// The width of each column of these rows: that of its widest cell.
pub fn column_widths<'a>(rows: impl IntoIterator<Item = &'a [String]>) -> Vec<usize> {
    let mut widths = Vec::new();
    for cells in rows {
        if widths.len() < cells.len() {
            widths.resize(cells.len(), 0);
        }
        for (width, cell) in widths.iter_mut().zip(cells) {
            *width = cell.width().max(*width);
        }
    }
    widths
}

/// The cells in columns of these widths, each followed by two spaces.
pub fn aligned(cells: &[String], widths: &[usize]) -> String {
    let mut line = String::new();
    for (cell, width) in cells.iter().zip(widths) {
        line += &padded(cell, *width);
        line += "  ";
    }
    line
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_text_that_is_cut_gets_the_mark() {
        assert_eq!(cut("été", 3, "…"), "été");
        assert_eq!(cut("étés", 3, "…"), "été…");
    }

    #[test]
    fn a_wide_character_fills_two_columns() {
        assert_eq!(padded("日本", 5), "日本 ");
        assert_eq!(widest(["abc", "日本"]), 4);
        let rows = [vec!["日本".to_owned()], vec!["a".to_owned(), "bc".to_owned()]];
        assert_eq!(column_widths(rows.iter().map(Vec::as_slice)), [4, 2]);
    }
}
