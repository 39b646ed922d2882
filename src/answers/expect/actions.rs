//! The `log` matcher: what a commit's actions hold.

use serde_json::Value as Json;

use super::{failed, plural};
use crate::encode::json_path;
use crate::protocol::value::parse_decimal;
use crate::spec::grammar::ExpectedActions;
use crate::spec::{At, Mistake, Node};

const SHOWN_ACTIONS: usize = 5;
const SHOWN_CHARS: usize = 600;

pub fn check(expected: &At<ExpectedActions>, commit: &[u8]) -> Result<(), Mistake> {
    let lines =
        commit.split(|byte| *byte == b'\n').filter_map(|line| serde_json::from_slice::<Json>(line).ok());
    let actions: Vec<Json> =
        lines.filter_map(|mut line| line.get_mut(expected.action.as_str()).map(Json::take)).collect();
    let present = |action: &Json, path: &str| json_path::get(action, path).filter(|value| !value.is_null());
    let fits = |action: &&Json| {
        let has = |(path, wanted): &(String, Option<Node>)| match wanted {
            Some(wanted) => json_path::get(action, path).is_some_and(|value| is_same(wanted, &value)),
            None => present(action, path).is_some(),
        };
        expected.has.iter().flat_map(|has| &has.0).all(has)
            && expected.lacks.iter().all(|path| present(action, path).is_none())
    };
    let count = actions.iter().filter(fits).count() as u64;
    if expected.count.map_or(count > 0, |wanted| wanted == count) {
        return Ok(());
    }
    let noun = format!("such `{}` action", expected.action.value);
    let wanted =
        expected.count.map_or_else(|| format!("at least one {noun}"), |wanted| plural(wanted, &noun));
    let shown = actions
        .iter()
        .take(SHOWN_ACTIONS)
        .map(|action| format!("\n{}", action.to_string().chars().take(SHOWN_CHARS).collect::<String>()));
    let help = format!("the commit has {} of that kind{}", actions.len(), shown.collect::<String>());
    Err(failed(expected.span, format!("expected {wanted}, found {count}")).help(help))
}

/// A scalar matches text by its spelling, and a number by its value.
fn is_same(wanted: &Node, found: &Json) -> bool {
    match (found, wanted.text()) {
        (Json::Null, _) => wanted.is_null(),
        (Json::String(text), Some(wanted)) => text == wanted,
        (Json::String(text), None) => {
            !wanted.is_null() && serde_json::from_str(text).is_ok_and(|inner| is_same(wanted, &inner))
        }
        (Json::Bool(flag), Some(wanted)) => wanted.eq_ignore_ascii_case(&flag.to_string()),
        (Json::Number(number), Some(wanted)) => number.as_i128().map_or_else(
            || wanted.parse().ok() == number.as_f64(),
            |whole| parse_decimal(wanted, 0) == Some(whole),
        ),
        (Json::Array(items), _) => wanted.items().is_some_and(|wanted| {
            wanted.len() == items.len() && wanted.iter().zip(items).all(|(a, b)| is_same(a, b))
        }),
        (Json::Object(members), _) => wanted.entries().is_some_and(|wanted| {
            wanted.len() == members.len()
                && wanted.iter().all(|(key, value)| {
                    members.get(key.key_text()).is_some_and(|member| is_same(value, member))
                })
        }),
        _ => false,
    }
}
