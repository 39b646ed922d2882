//! The comments of a YAML file, each tied to a key, so that they outlive a rewrite of the file.

use std::collections::BTreeMap;

use saphyr_parser::{Event, Parser, ScalarStyle};

/// Comments by the path of their key: the one on the comment's line, or else the next.
/// Those after the last key have the empty path.
pub(super) type Comments = BTreeMap<Vec<String>, Vec<String>>;

/// A line counted from 1, and a character in it counted from 0.
type Position = (usize, usize);

/// The text must be valid YAML.
pub(super) fn find(text: &str) -> Comments {
    let lines: Vec<Vec<char>> = text.lines().map(|line| line.chars().collect()).collect();
    // The path of the last key at or before each line that has a scalar, and whether the line starts with that key.
    let mut paths: BTreeMap<usize, Vec<String>> = BTreeMap::new();
    let mut scalars: BTreeMap<Position, Position> = BTreeMap::new();
    // For each open mapping, its current key and whether a key comes next. A list has neither.
    let mut open: Vec<Option<(String, bool)>> = Vec::new();
    for (event, span) in Parser::new_from_str(text).map_while(Result::ok) {
        let is_node = matches!(
            event,
            Event::Scalar(..) | Event::Alias(_) | Event::MappingStart(..) | Event::SequenceStart(..)
        );
        if let (true, Some(Some((key, key_is_next)))) = (is_node, open.last_mut()) {
            if let (true, Event::Scalar(name, ..)) = (*key_is_next, &event) {
                *key = name.to_string();
            }
            *key_is_next = !*key_is_next;
        }
        match event {
            Event::MappingStart(..) => open.push(Some((String::new(), true))),
            Event::SequenceStart(..) => open.push(None),
            Event::MappingEnd | Event::SequenceEnd => drop(open.pop()),
            Event::Scalar(_, style, ..) => {
                let (start, end) = ((span.start.line(), span.start.col()), (span.end.line(), span.end.col()));
                scalars.insert(start, closing_quote(&lines, start, style).unwrap_or(end));
                paths
                    .entry(start.0)
                    .or_insert_with(|| open.iter().flatten().map(|(key, _)| key.clone()).collect());
            }
            _ => {}
        }
    }
    let mut comments = Comments::new();
    for (line, characters) in (1..).zip(&lines) {
        let starts_comment = |&column: &usize| {
            let in_scalar =
                || scalars.range(..=(line, column)).next_back().is_some_and(|(_, end)| (line, column) < *end);
            characters[column] == '#' && !in_scalar()
        };
        if let Some(column) = (0..characters.len()).find(starts_comment) {
            let path = paths.range(line..).next().map(|(_, path)| path.clone()).unwrap_or_default();
            comments
                .entry(path)
                .or_default()
                .push(String::from_iter(&characters[column..]).trim_end().to_owned());
        }
    }
    comments
}

/// Where a quoted scalar ends. The parser's own span runs on over a comment that follows it.
fn closing_quote(lines: &[Vec<char>], start: Position, style: ScalarStyle) -> Option<Position> {
    let quote = match style {
        ScalarStyle::SingleQuoted => '\'',
        ScalarStyle::DoubleQuoted => '"',
        _ => return None,
    };
    let rest = (start.0..).zip(lines.get(start.0 - 1..)?).flat_map(|(line, characters)| {
        characters
            .iter()
            .chain(&['\n'])
            .enumerate()
            .map(move |(column, character)| ((line, column), *character))
    });
    let mut rest = rest.skip(start.1 + 1).peekable();
    while let Some((position, character)) = rest.next() {
        let is_doubled = character == quote && rest.peek().is_some_and(|(_, next)| *next == quote);
        if if quote == '"' { character == '\\' } else { is_doubled } {
            rest.next();
        } else if character == quote {
            return Some(position);
        }
    }
    None
}
