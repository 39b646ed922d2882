//! The comments of a YAML file, each tied to a key, so that they outlive a rewrite of the file.

use std::collections::BTreeMap;

use saphyr_parser::{Event, Parser, ScalarStyle};

/// Comments by the path of their key: the one on the comment's line, or else the next.
/// Those after the last key have the empty path.
pub(super) type Comments = BTreeMap<Vec<String>, Vec<String>>;

/// A line counted from 1, and a character in it counted from 0.
type LineAndColumn = (usize, usize);

/// The text must be valid YAML.
pub(super) fn find(text: &str) -> Comments {
    let lines: Vec<Vec<char>> = text.lines().map(|line| line.chars().collect()).collect();
    let scalars = ScalarPlaces::of(text, &lines);
    let mut comments = Comments::new();
    for (line, characters) in (1..).zip(&lines) {
        let start = (0..characters.len())
            .find(|&column| characters[column] == '#' && !scalars.contains((line, column)));
        if let Some(column) = start {
            let comment = String::from_iter(&characters[column..]);
            comments.entry(scalars.path_from(line)).or_default().push(comment.trim_end().to_owned());
        }
    }
    comments
}

/// Where a document's keys and values are.
#[derive(Default)]
struct ScalarPlaces {
    /// The end of each scalar, by its start.
    spans: BTreeMap<LineAndColumn, LineAndColumn>,
    /// For each line that has a scalar, the keys that lead to the first one.
    paths: BTreeMap<usize, Vec<String>>,
}

/// A mapping or list that the parser is inside.
enum OpenNode {
    Mapping { key: String, key_is_next: bool },
    List,
}

impl ScalarPlaces {
    fn of(text: &str, lines: &[Vec<char>]) -> Self {
        let mut places = Self::default();
        let mut open = Vec::new();
        for (event, span) in Parser::new_from_str(text).map_while(Result::ok) {
            let starts_node = matches!(
                event,
                Event::Scalar(..) | Event::Alias(_) | Event::MappingStart(..) | Event::SequenceStart(..)
            );
            if starts_node && let Some(OpenNode::Mapping { key, key_is_next }) = open.last_mut() {
                if *key_is_next && let Event::Scalar(name, ..) = &event {
                    *key = name.to_string();
                }
                *key_is_next = !*key_is_next;
            }
            match event {
                Event::MappingStart(..) => {
                    open.push(OpenNode::Mapping { key: String::new(), key_is_next: true })
                }
                Event::SequenceStart(..) => open.push(OpenNode::List),
                Event::MappingEnd | Event::SequenceEnd => {
                    open.pop();
                }
                Event::Scalar(_, style, ..) => {
                    let start = (span.start.line(), span.start.col());
                    let end = closing_quote(lines, start, style).unwrap_or((span.end.line(), span.end.col()));
                    places.spans.insert(start, end);
                    places.paths.entry(start.0).or_insert_with(|| keys_of(&open));
                }
                _ => {}
            }
        }
        places
    }

    fn contains(&self, place: LineAndColumn) -> bool {
        self.spans.range(..=place).next_back().is_some_and(|(_, end)| place < *end)
    }

    /// The path of the first scalar on or after the line.
    fn path_from(&self, line: usize) -> Vec<String> {
        self.paths.range(line..).next().map(|(_, path)| path.clone()).unwrap_or_default()
    }
}

fn keys_of(open: &[OpenNode]) -> Vec<String> {
    let mut keys = Vec::new();
    for node in open {
        if let OpenNode::Mapping { key, .. } = node {
            keys.push(key.clone());
        }
    }
    keys
}

/// Where a quoted scalar ends. The parser's own span runs on over a comment that follows it.
fn closing_quote(lines: &[Vec<char>], start: LineAndColumn, style: ScalarStyle) -> Option<LineAndColumn> {
    let quote = match style {
        ScalarStyle::SingleQuoted => '\'',
        ScalarStyle::DoubleQuoted => '"',
        _ => return None,
    };
    let (mut line, mut column) = (start.0, start.1 + 1);
    loop {
        let rest = lines.get(line - 1)?.get(column..).unwrap_or_default();
        match (quote, rest) {
            (_, []) => (line, column) = (line + 1, 0),
            // An escape takes two characters.
            ('"', ['\\', ..]) | ('\'', ['\'', '\'', ..]) => column += 2,
            (_, [character, ..]) if *character == quote => return Some((line, column)),
            _ => column += 1,
        }
    }
}
