//! Parses the JSON of a log, and says where it is malformed.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, IgnoredAny, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::diagnostic::codes::log;
use crate::diagnostic::{Diagnostic, Location};

/// Reads typed JSON. `at` gives the place of the text, and is called only if it is malformed.
pub fn parse<'a, T: Deserialize<'a>>(
    text: &'a [u8],
    at: impl Fn() -> Location,
) -> Result<T, Box<Diagnostic>> {
    let Ok(text) = std::str::from_utf8(text) else {
        return Err(Box::new(Diagnostic::new(log::BAD_JSON, "the text is not UTF-8", at())));
    };
    serde_json::from_str(text).map_err(|error| Box::new(diagnose::<T>(text, &error, at())))
}

/// Reads a text again to find what is wrong with it. Keeping track the first time would slow every line.
fn diagnose<'a, T: Deserialize<'a>>(
    text: &'a str,
    error: &serde_json::Error,
    mut at: Location,
) -> Diagnostic {
    if let Err(syntax_error) = serde_json::from_str::<IgnoredAny>(text) {
        // A column means nothing in the JSON that was made from a row of a checkpoint.
        if at.line.is_some() {
            at.column = Some(syntax_error.column() as u64);
        }
        return Diagnostic::new(
            log::BAD_JSON,
            format!("the text is cut short or is not JSON: {}", cause(&syntax_error)),
            at,
        );
    }
    let mut path = path_to_error::<T>(text);
    let message = cause(error);
    let code = if let Some(name) = missing_field(&message) {
        path.push(name.to_owned());
        log::MISSING_FIELD
    } else if text.trim_start().starts_with('{') {
        log::BAD_FIELD
    } else {
        log::BAD_JSON
    };
    let field = path.join(".");
    at.field = if field.is_empty() { None } else { Some(field) };
    Diagnostic::new(code, message, at)
}

/// The keys and indexes that lead to the value at which parsing fails.
fn path_to_error<'a, T: Deserialize<'a>>(text: &'a str) -> Vec<String> {
    match serde_path_to_error::deserialize::<_, T>(&mut serde_json::Deserializer::from_str(text)) {
        Ok(_) => Vec::new(),
        Err(error) => error.path().iter().map(ToString::to_string).collect(),
    }
}

/// serde_json has no kind of error for a missing field, and gives the field's name only in its message.
fn missing_field(message: &str) -> Option<&str> {
    Some(message.strip_prefix("missing field `")?.trim_end_matches('`'))
}

/// serde_json's message without its position, which counts from the start of the line and not of the file.
pub fn cause(error: &serde_json::Error) -> String {
    let mut message = error.to_string();
    if let Some(position) = message.rfind(" at line ") {
        message.truncate(position);
    }
    message
}

/// A JSON string, borrowed unless it has escapes.
#[derive(Deserialize)]
#[serde(transparent)]
pub struct Text<'a>(#[serde(borrow)] pub Cow<'a, str>);

/// The members of a JSON object, borrowed and unparsed.
#[derive(Default)]
pub struct Members<'a>(pub Vec<(Cow<'a, str>, &'a RawValue)>);

impl<'de: 'a, 'a> Deserialize<'de> for Members<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Members::default())
    }
}

impl<'de: 'a, 'a> Visitor<'de> for Members<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((Text(key), value)) = map.next_entry()? {
            self.0.push((key, value));
        }
        Ok(self)
    }
}
