//! When a YAML scalar needs quotes, and how it is quoted.
//!
//! Every result is one line, and may stand as a key, as a value, or inside brackets and braces.

use crate::text::one_line;

/// The characters, besides letters and digits, that an unquoted scalar may hold.
const PLAIN_PUNCTUATION: &str = " _-+./=<>()'*%|:;#`";

/// The words that YAML 1.1 or 1.2 reads as null or as a boolean.
const KEYWORDS: [&str; 7] = ["null", "true", "false", "yes", "no", "on", "off"];

/// A scalar that YAML reads back as this string. It has quotes unless it plainly needs none.
pub fn string(text: &str) -> String {
    let is_keyword = KEYWORDS.iter().any(|keyword| text.eq_ignore_ascii_case(keyword));
    // No number and no date starts with a letter.
    if text.starts_with(char::is_alphabetic) && !is_keyword { plain_or_quoted(text) } else { quoted(text) }
}

/// A scalar with this text, in quotes only if YAML's syntax needs them.
///
/// Unlike [`string`], it lets `1`, `true` and `null` be read as a number, a boolean and null.
pub fn plain_or_quoted(text: &str) -> String {
    if can_be_plain(text) { text.to_owned() } else { quoted(text) }
}

/// The text in double quotes. The result is a JSON string too.
pub fn quoted(text: &str) -> String {
    // JSON leaves some control characters unescaped, which neither YAML nor a terminal can take.
    one_line(&serde_json::Value::from(text).to_string())
}

fn can_be_plain(text: &str) -> bool {
    let has_plain_characters = text.chars().all(|c| c.is_alphanumeric() || PLAIN_PUNCTUATION.contains(c));
    let holds_key_or_comment = text.contains(": ") || text.contains(" #");
    // The parser of specs refuses a lone `-` before a closing bracket.
    let ends_badly = text.ends_with([' ', ':']) || text.ends_with(" -");
    starts_like_a_word_or_number(text) && has_plain_characters && !holds_key_or_comment && !ends_badly
}

fn starts_like_a_word_or_number(text: &str) -> bool {
    // `---` and `...` mark the start and the end of a document.
    if text.starts_with("--") || text.starts_with("..") {
        return false;
    }
    text.trim_start_matches(['-', '+', '.']).starts_with(|c: char| c.is_alphanumeric() || c == '_')
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use saphyr_parser::{Event, Parser};
    use serde_json::json;

    use super::*;

    /// Every text of up to three characters that matter to YAML, and some words that do.
    fn awkward_texts() -> Vec<String> {
        let alphabet = "a1 _-+.=<'\"*%|:;#`,[{?!&~\\\n\u{85}\u{2028}é";
        let words = ["", "null", "True", "NO", "1e3", "0x1f", ".inf", "2024-01-02", "a: b", "a #b", "a - b"];
        let mut texts = Vec::from(words.map(str::to_owned));
        for length in 1..=3 {
            texts.extend(
                vec![alphabet.chars(); length].into_iter().multi_cartesian_product().map(String::from_iter),
            );
        }
        texts
    }

    /// A document with the scalar as a key, inside brackets, as a key inside braces and as a list's item.
    fn in_every_place(scalar: &str) -> String {
        format!("{scalar}:\n- [{scalar}]\n- {{{scalar}: {scalar}}}\n- {scalar}\n")
    }

    #[test]
    fn a_string_is_read_back_as_that_string() {
        for text in awkward_texts() {
            let document = in_every_place(&string(&text));
            let read: serde_yaml::Value = serde_yaml::from_str(&document).expect(&document);
            let expected = json!({&text: [[&text], {&text: &text}, &text]});
            assert_eq!(read, serde_yaml::to_value(expected).unwrap(), "{document}");
        }
    }

    #[test]
    fn a_scalar_keeps_its_text_with_or_without_quotes() {
        for text in awkward_texts() {
            let document = in_every_place(&plain_or_quoted(&text));
            let mut scalars = Vec::new();
            for event in Parser::new_from_str(&document) {
                if let (Event::Scalar(scalar, ..), _) = event.expect(&document) {
                    scalars.push(scalar.into_owned());
                }
            }
            assert_eq!(scalars, [text.as_str(); 5], "{document}");
        }
    }

    #[test]
    fn ordinary_text_gets_no_quotes() {
        for text in ["read_latest.count", "docs/findings.md#a-b", "A `remove` is lost.", "id >= 3"] {
            assert_eq!(string(text), text);
        }
        assert_eq!(plain_or_quoted("-1.5"), "-1.5");
        assert_eq!(string("-1.5"), r#""-1.5""#);
        assert_eq!(string("yes"), r#""yes""#);
    }
}
