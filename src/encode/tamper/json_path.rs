//! Dotted paths into an action. They pass through keys that hold dots (`configuration.delta.appendOnly`),
//! list positions (`partitionColumns.0`) and JSON that is kept in a string (`stats.numRecords`).

use serde_json::{Map, Value as Json};

use crate::spec::limits;

/// Gives the value at a path, or `None` if the path leads nowhere.
pub fn get(json: &Json, path: &str) -> Option<Json> {
    let (child, rest) = match json {
        Json::String(text) => return get(&embedded_json(text)?, path),
        Json::Object(members) => {
            let (key, rest) = longest_key(members, path)?;
            (&members[key], rest)
        }
        Json::Array(items) => {
            let (step, rest) = first_step(path);
            (items.get(step.parse::<usize>().ok()?)?, rest)
        }
        _ => return None,
    };
    match rest {
        Some(rest) => get(child, rest),
        None => Some(child.clone()),
    }
}

/// Sets the value at a path, or removes it if `value` is `None`. Gives `None` if the path leads nowhere.
pub fn change(json: &mut Json, path: &str, value: Option<Json>) -> Option<()> {
    match json {
        Json::String(text) => {
            let mut inner = embedded_json(text)?;
            change(&mut inner, path, value)?;
            *text = inner.to_string();
            Some(())
        }
        Json::Object(members) => change_member(members, path, value),
        Json::Array(items) => change_item(items, path, value),
        _ => None,
    }
}

fn change_member(members: &mut Map<String, Json>, path: &str, value: Option<Json>) -> Option<()> {
    let Some((key, rest)) = longest_key(members, path) else { return add_member(members, path, value?) };
    if let Some(rest) = rest {
        return change(&mut members[key], rest, value);
    }
    match value {
        Some(value) => members.insert(key.to_owned(), value),
        None => members.shift_remove(key),
    };
    Some(())
}

/// Adds a path that no key starts, and makes the objects on its way.
fn add_member(members: &mut Map<String, Json>, path: &str, value: Json) -> Option<()> {
    // The dots of a table property belong to its name. So do those of a path that would nest too deeply.
    if let Some((step, rest)) = path.split_once('.')
        && step != "delta"
        && path.matches('.').count() < limits::NESTING
    {
        let object = members.entry(step).or_insert(Json::Object(Map::new()));
        return change(object, rest, Some(value));
    }
    members.insert(path.to_owned(), value);
    Some(())
}

fn change_item(items: &mut Vec<Json>, path: &str, value: Option<Json>) -> Option<()> {
    let (step, rest) = first_step(path);
    let position: usize = step.parse().ok()?;
    if let Some(rest) = rest {
        return change(items.get_mut(position)?, rest, value);
    }
    match value {
        Some(value) if position == items.len() => items.push(value),
        _ if position >= items.len() => return None,
        Some(value) => items[position] = value,
        None => {
            items.remove(position);
        }
    }
    Some(())
}

/// Finds the longest key that the path starts with, and gives it with the rest of the path.
fn longest_key<'a>(members: &Map<String, Json>, path: &'a str) -> Option<(&'a str, Option<&'a str>)> {
    if members.contains_key(path) {
        return Some((path, None));
    }
    for (dot, _) in path.rmatch_indices('.') {
        if members.contains_key(&path[..dot]) {
            return Some((&path[..dot], Some(&path[dot + 1..])));
        }
    }
    None
}

fn first_step(path: &str) -> (&str, Option<&str>) {
    match path.split_once('.') {
        Some((step, rest)) => (step, Some(rest)),
        None => (path, None),
    }
}

/// Parses a string that holds a JSON object or array.
fn embedded_json(text: &str) -> Option<Json> {
    let inner: Json = serde_json::from_str(text).ok()?;
    (inner.is_object() || inner.is_array()).then_some(inner)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn paths_pass_through_dots_lists_and_strings() {
        let mut action =
            json!({"configuration": {"delta.a": "1"}, "stats": r#"{"min":{"id":1}}"#, "columns": ["x"]});
        assert_eq!(get(&action, "configuration.delta.a"), Some(json!("1")));
        assert_eq!(get(&action, "stats.min.id"), Some(json!(1)));
        assert_eq!(get(&action, "columns.1"), None);
        for (path, value) in [
            ("stats.min.id", Some(json!(7))),
            ("configuration.delta.b", Some(json!("2"))),
            ("columns.0", None),
            ("tags.k", Some(json!("v"))),
        ] {
            change(&mut action, path, value).unwrap();
        }
        assert_eq!(
            action,
            json!({"configuration": {"delta.a": "1", "delta.b": "2"}, "stats": r#"{"min":{"id":7}}"#, "columns": [], "tags": {"k": "v"}})
        );
        assert_eq!(change(&mut action, "nothing", None), None);
    }
}
