//! Finds a part of a scalar, such as a word of an SQL statement, in the lines of its file.

use super::REST_OF_LINE;
use crate::spec::Span;

/// A character of the file, with its line and its column.
type PlacedCharacter = (char, u32, u32);

/// The span of just the part that a span names. This is `None` if it names none, or if a template or an escape
/// of several letters comes before the part's end, so that the scalar's text differs from what was typed.
pub fn place_of_part(span: Span, lines: &[&str]) -> Option<Span> {
    let part = span.part?;
    let mut characters = characters_from(span, lines).peekable();
    let (style, _, _) = *characters.peek()?;
    match style {
        '\'' | '"' => drop(characters.next()),
        '|' | '>' => while characters.next_if(|(_, line, _)| *line == span.line).is_some() {},
        _ => {}
    }
    let mut start = None;
    let mut counted = 0;
    while let Some((character, line, column)) = characters.next() {
        let next = characters.peek().map(|(next, _, _)| *next);
        match (style, character, next) {
            (_, '{', Some('{' | '%')) | ('"', '\\', Some('u' | 'U' | 'x')) => return None,
            ('"', '\\', Some('n' | 't' | 'r' | ' ')) => {
                characters.next();
                continue;
            }
            ('"', '\\', _) | ('\'', '\'', Some('\'')) => drop(characters.next()),
            _ if character.is_whitespace() => continue,
            _ => {}
        }
        counted += 1;
        if counted > part.skipped {
            let (first_line, first_column) = *start.get_or_insert((line, column));
            if counted == part.skipped + part.length.get() {
                let width = if line == first_line { column + 1 - first_column } else { REST_OF_LINE };
                return Some(Span { line: first_line, column: first_column, width, part: None });
            }
        }
    }
    None
}

fn characters_from(start: Span, lines: &[&str]) -> impl Iterator<Item = PlacedCharacter> {
    let numbered = lines.iter().zip(1..).skip(start.line.saturating_sub(1) as usize);
    let characters = numbered.flat_map(|(text, line)| {
        text.chars().zip(1..).map(move |(character, column)| (character, line, column))
    });
    characters.skip(start.column.saturating_sub(1) as usize)
}
