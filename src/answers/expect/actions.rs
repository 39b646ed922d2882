//! The `log` matcher, which says what a commit's actions hold.

use serde_json::{Map, Value as Json};

use super::unmet;
use crate::encode::json_path;
use crate::protocol::value::parse_decimal;
use crate::spec::grammar::ExpectedActions;
use crate::spec::{At, Mistake, Node};
use crate::text;

/// The help of a mistake shows at most this many actions, and this much of each.
const SHOWN_ACTIONS: usize = 5;
const SHOWN_CHARS: usize = 600;

/// Holds one entry of the `log` matcher against the content of a commit file.
pub fn check(expected: &At<ExpectedActions>, commit: &[u8]) -> Result<(), Mistake> {
    let actions = actions_of_kind(commit, &expected.action);
    let found = actions.iter().filter(|action| fits(action, expected)).count() as u64;
    let noun = format!("such `{}` action", expected.action.value);
    let wanted = match expected.count {
        Some(count) if count != found => text::count(count as usize, &noun),
        None if found == 0 => format!("at least one {noun}"),
        _ => return Ok(()),
    };
    let mut help = format!("the commit has {} of that kind", actions.len());
    for action in actions.iter().take(SHOWN_ACTIONS) {
        help.push('\n');
        help.push_str(&text::cut(&action.to_string(), SHOWN_CHARS, ""));
    }
    Err(unmet(expected.span, format!("expected {wanted}, found {found}")).help(help))
}

/// Gives the fields of each action of a kind, such as `add`.
fn actions_of_kind(commit: &[u8], kind: &str) -> Vec<Json> {
    let mut actions = Vec::new();
    for line in commit.split(|byte| *byte == b'\n') {
        if let Ok(mut json) = serde_json::from_slice::<Json>(line)
            && let Some(fields) = json.get_mut(kind)
        {
            actions.push(fields.take());
        }
    }
    actions
}

/// Whether an action has everything under `has`, and nothing under `lacks`.
fn fits(action: &Json, expected: &ExpectedActions) -> bool {
    for (path, wanted) in expected.has.iter().flat_map(|has| &has.0) {
        let has_it = match wanted {
            Some(wanted) => json_path::get(action, path).is_some_and(|found| is_same(wanted, &found)),
            None => is_present(action, path),
        };
        if !has_it {
            return false;
        }
    }
    !expected.lacks.iter().any(|path| is_present(action, path))
}

fn is_present(action: &Json, path: &str) -> bool {
    json_path::get(action, path).is_some_and(|value| !value.is_null())
}

/// Whether the spec's value is the one in the log. A string matches by its spelling, and a number by its
/// value.
fn is_same(wanted: &Node, found: &Json) -> bool {
    match found {
        Json::Null => wanted.is_null(),
        Json::String(found) => is_same_string(wanted, found),
        Json::Bool(found) => wanted.text().is_some_and(|text| text.eq_ignore_ascii_case(&found.to_string())),
        Json::Number(found) => wanted.text().is_some_and(|text| is_same_number(text, found)),
        Json::Array(found) => is_same_array(wanted, found),
        Json::Object(found) => is_same_object(wanted, found),
    }
}

fn is_same_string(wanted: &Node, found: &str) -> bool {
    if let Some(text) = wanted.text() {
        return text == found;
    }
    // A list or a mapping can match JSON that is kept in a string, as statistics are.
    !wanted.is_null() && serde_json::from_str(found).is_ok_and(|inner| is_same(wanted, &inner))
}

fn is_same_number(wanted: &str, found: &serde_json::Number) -> bool {
    match found.as_i128() {
        // A float would lose the last digits of a long.
        Some(whole) => parse_decimal(wanted, 0) == Some(whole),
        None => wanted.parse().ok() == found.as_f64(),
    }
}

fn is_same_array(wanted: &Node, found: &[Json]) -> bool {
    let Some(items) = wanted.items() else { return false };
    items.len() == found.len() && items.iter().zip(found).all(|(item, found)| is_same(item, found))
}

fn is_same_object(wanted: &Node, found: &Map<String, Json>) -> bool {
    let Some(entries) = wanted.entries() else { return false };
    entries.len() == found.len()
        && entries
            .iter()
            .all(|(key, value)| found.get(key.key_text()).is_some_and(|member| is_same(value, member)))
}
