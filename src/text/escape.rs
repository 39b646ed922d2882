//! Escapes for the characters that would steer a terminal, break a report or turn text around.
//!
//! They are spelt as in JSON, so a JSON document that passes through [`printable`] keeps its meaning.

/// The text with its control characters escaped, except for line breaks and tabs.
pub fn printable(text: &str) -> String {
    escape_all_but(text, &['\n', '\t'])
}

/// The text with all of its control characters escaped, so that it stays on one line.
pub fn one_line(text: &str) -> String {
    escape_all_but(text, &[])
}

/// The text with its control characters escaped, except for the `kept` ones.
/// As [`printable`], for the output of a renderer that has itself removed the escape character from the text
/// that it was given. The escape characters that remain are those of its colours.
pub fn printable_with_colours(text: &str) -> String {
    escape_all_but(text, &['\n', '\t', '\x1b'])
}

fn escape_all_but(text: &str, kept: &[char]) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        if !is_unprintable(character) || kept.contains(&character) {
            escaped.push(character);
        } else if matches!(character, '\n' | '\r' | '\t') {
            escaped.extend(character.escape_default());
        } else {
            escaped += &format!("\\u{:04x}", u32::from(character));
        }
    }
    escaped
}

fn is_unprintable(character: char) -> bool {
    let separates_or_reorders = matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    // The byte order mark is invisible, and XML forbids the other two.
    let is_no_text = matches!(character, '\u{feff}' | '\u{fffe}' | '\u{ffff}');
    character.is_control() || separates_or_reorders || is_no_text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn controls_are_escaped_and_other_text_stays() {
        let text = "é\x1b[2J\r\u{9b}\u{202e}\tb\n";
        assert_eq!(printable(text), "é\\u001b[2J\\r\\u009b\\u202e\tb\n");
        assert_eq!(one_line(text), "é\\u001b[2J\\r\\u009b\\u202e\\tb\\n");
    }

    #[test]
    fn json_keeps_its_meaning() {
        let value = serde_json::json!({"a\u{7f}": ["\\\u{9b}", "\u{2028}\u{ffff}\0"]});
        let shown = printable(&serde_json::to_string_pretty(&value).unwrap());
        assert!(shown.is_ascii(), "{shown}");
        assert_eq!(serde_json::from_str::<serde_json::Value>(&shown).unwrap(), value);
    }
}
