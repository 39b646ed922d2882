//! Shortens printed rows without ever making two different ones look alike.

use foldhash::HashMap;

/// The characters that are kept on each side of a difference that lies past the usual width.
const CONTEXT: usize = 12;

/// Rows that are ready to print.
pub struct AbridgedRows {
    /// The names of the columns that are kept.
    pub columns: Vec<String>,
    /// The cells of those columns, for each of the rows that were given.
    pub rows: Vec<Vec<String>>,
}

impl AbridgedRows {
    /// Keeps the `wanted` columns and `width` characters of each cell, and more where rows differ only there.
    pub fn new(names: &[String], rows: &[&[String]], wanted: &[usize], width: usize) -> Self {
        let kept = columns_that_tell_apart(rows, wanted, names.len());
        let mut abridged = vec![Vec::new(); rows.len()];
        for &column in &kept {
            let cells: Vec<&str> = rows.iter().map(|row| cell(row, column)).collect();
            for (row, text) in abridged.iter_mut().zip(abridge(&cells, width)) {
                row.push(text);
            }
        }
        let kept_names: Vec<&str> = kept.iter().map(|column| names[*column].as_str()).collect();
        Self { columns: abridge(&kept_names, width), rows: abridged }
    }
}

/// Rows may come from a report that someone has edited, so a cell may be missing.
pub(super) fn cell(row: &[String], column: usize) -> &str {
    row.get(column).map_or("", String::as_str)
}

/// The `wanted` columns, and each other one that tells apart rows that would otherwise look the same.
fn columns_that_tell_apart(rows: &[&[String]], wanted: &[usize], column_count: usize) -> Vec<usize> {
    // Rows have the same number here for as long as the columns so far show them alike.
    let mut groups = vec![0; rows.len()];
    for &column in wanted {
        groups = split_groups(&groups, rows, column);
    }
    let mut kept = wanted.to_vec();
    for column in 0..column_count {
        let finer = split_groups(&groups, rows, column);
        if finer != groups {
            kept.push(column);
            groups = finer;
        }
    }
    kept.sort_unstable();
    kept
}

/// Splits each group of rows by one more column. Groups are numbered in the order of their first rows.
fn split_groups(groups: &[usize], rows: &[&[String]], column: usize) -> Vec<usize> {
    let mut numbers = HashMap::default();
    let mut finer = Vec::new();
    for (group, row) in groups.iter().zip(rows) {
        let next = numbers.len();
        finer.push(*numbers.entry((group, cell(row, column))).or_insert(next));
    }
    finer
}

/// Cuts texts to `width` characters, but also keeps each place where two of them first differ.
/// Every cut is marked, and a character that cannot be seen by itself is escaped.
pub fn abridge(texts: &[&str], width: usize) -> Vec<String> {
    let texts: Vec<Vec<char>> = texts.iter().map(|text| visible_characters(text)).collect();
    let longest = texts.iter().map(Vec::len).max().unwrap_or(0);
    let mut is_kept = vec![false; longest];
    is_kept[..width.min(longest)].fill(true);

    // Wherever any two texts first differ, two that are neighbours in sorted order do as well.
    let mut sorted: Vec<&Vec<char>> = texts.iter().collect();
    sorted.sort_unstable();
    sorted.dedup();
    for pair in sorted.windows(2) {
        let shared = pair[0].iter().zip(pair[1]).take_while(|(a, b)| a == b).count();
        if shared >= width {
            is_kept[shared.saturating_sub(CONTEXT)..longest.min(shared + CONTEXT + 1)].fill(true);
        }
    }
    texts.iter().map(|text| kept_characters(text, &is_kept)).collect()
}

/// Escapes controls, unusual spaces and combining marks, so that `é` and `e` with an accent look different.
fn visible_characters(text: &str) -> Vec<char> {
    let mut characters = Vec::new();
    for character in text.chars() {
        if character.is_ascii_graphic() {
            characters.push(character);
        } else {
            characters.extend(character.escape_debug());
        }
    }
    characters
}

fn kept_characters(text: &[char], is_kept: &[bool]) -> String {
    let mut kept = String::new();
    let mut is_in_cut = false;
    for (character, is_kept) in text.iter().zip(is_kept) {
        if *is_kept {
            kept.push(*character);
        } else if !is_in_cut {
            kept.push('…');
        }
        is_in_cut = !is_kept;
    }
    kept
}
