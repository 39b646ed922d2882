//! What YAML 1.2's core schema makes of an unquoted scalar, for the places where no column's type decides.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::Regex;

/// Whether YAML reads the unquoted text as null.
pub fn is_null(text: &str) -> bool {
    matches!(text, "" | "~" | "null" | "Null" | "NULL")
}

/// The boolean that YAML reads the unquoted text as, if any.
pub fn boolean(text: &str) -> Option<bool> {
    match text {
        "true" | "True" | "TRUE" => Some(true),
        "false" | "False" | "FALSE" => Some(false),
        _ => None,
    }
}

/// Whether the text is YAML's NaN or one of its infinities, which JSON cannot hold.
pub fn is_not_finite(text: &str) -> bool {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    matches!(text, ".nan" | ".NaN" | ".NAN") || matches!(unsigned, ".inf" | ".Inf" | ".INF")
}

/// Whether the text is JSON's `true`, `false` or a number.
pub fn is_json_literal(text: &str) -> bool {
    let numeric = text.starts_with(|c: char| c == '-' || c.is_ascii_digit());
    matches!(text, "true" | "false")
        || (numeric && serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok())
}

/// JSON's spelling of a boolean or a finite number, with every digit kept.
///
/// A number with leading zeros has none. YAML's versions disagree on what `010` is, and its author most
/// likely means a code.
pub fn json_literal(text: &str) -> Option<Cow<'_, str>> {
    if is_json_literal(text) {
        return Some(text.into());
    }
    let literal = if let Some(flag) = boolean(text) {
        flag.to_string()
    } else if let Some(digits) = text.strip_prefix("0x") {
        integer_in_base(digits, 16)?
    } else if let Some(digits) = text.strip_prefix("0o") {
        integer_in_base(digits, 8)?
    } else {
        decimal_number(text)?
    };
    Some(literal.into())
}

fn integer_in_base(digits: &str, base: u32) -> Option<String> {
    // Rust would take a sign here, but YAML does not.
    if digits.starts_with('+') {
        return None;
    }
    Some(u128::from_str_radix(digits, base).ok()?.to_string())
}

/// JSON's spelling of a number such as `+1`, `.5` or `2.`.
fn decimal_number(text: &str) -> Option<String> {
    static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r"(?x)^
            (?: \+ | (?<minus> - ) )?
            (?<whole> 0 | [1-9][0-9]* )?
            (?: \. | (?<fraction> \.[0-9]+ ) )?
            (?<exponent> [eE][-+]?[0-9]+ )?
        $";
        Regex::new(pattern).expect("the pattern is valid")
    });
    let parts = NUMBER.captures(text)?;
    let [minus, whole, fraction, exponent] = ["minus", "whole", "fraction", "exponent"]
        .map(|name| parts.name(name).map_or("", |part| part.as_str()));
    if whole.is_empty() && fraction.is_empty() {
        return None;
    }
    let whole = if whole.is_empty() { "0" } else { whole };
    Some(format!("{minus}{whole}{fraction}{exponent}"))
}
