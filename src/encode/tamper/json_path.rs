//! Dotted paths into an action. They pass through keys that hold dots (`configuration.delta.appendOnly`),
//! list positions (`partitionColumns.0`) and JSON that is kept in a string (`stats.numRecords`).

use serde_json::{Map, Value as Json};

/// The longest key that starts the path, and the rest of the path.
fn split<'a>(members: &Map<String, Json>, path: &'a str) -> Option<(&'a str, Option<&'a str>)> {
    let shorter = path.rmatch_indices('.').map(|(at, _)| (&path[..at], Some(&path[at + 1..])));
    [(path, None)].into_iter().chain(shorter).find(|(key, _)| members.contains_key(*key))
}

fn first_step(path: &str) -> (&str, Option<&str>) {
    path.split_once('.').map_or((path, None), |(step, rest)| (step, Some(rest)))
}

fn embedded(text: &str) -> Option<Json> {
    serde_json::from_str(text).ok().filter(|inner: &Json| inner.is_object() || inner.is_array())
}

pub fn get(json: &Json, path: &str) -> Option<Json> {
    let (child, rest) = match json {
        Json::String(text) => return get(&embedded(text)?, path),
        Json::Object(members) => split(members, path).map(|(key, rest)| (&members[key], rest))?,
        Json::Array(items) => (items.get(first_step(path).0.parse::<usize>().ok()?)?, first_step(path).1),
        _ => return None,
    };
    rest.map_or_else(|| Some(child.clone()), |rest| get(child, rest))
}

/// Sets the value at a path, or removes it. `None` if the path leads nowhere.
pub fn change(json: &mut Json, path: &str, value: Option<Json>) -> Option<()> {
    match json {
        Json::String(text) => {
            let mut inner = embedded(text)?;
            change(&mut inner, path, value)?;
            *text = inner.to_string();
        }
        Json::Object(members) => match (split(members, path), value) {
            (Some((key, Some(rest))), value) => change(&mut members[key], rest, value)?,
            (Some((key, None)), None) => drop(members.shift_remove(key)),
            (Some((key, None)), Some(value)) => members[key] = value,
            // A property's name holds dots; any other new path makes the objects on its way.
            (None, Some(value)) => match first_step(path) {
                (step, Some(rest))
                    if step != "delta" && path.matches('.').count() < crate::spec::limits::NESTING =>
                {
                    change(members.entry(step).or_insert_with(|| Map::new().into()), rest, Some(value))?
                }
                _ => drop(members.insert(path.to_owned(), value)),
            },
            (None, None) => return None,
        },
        Json::Array(items) => {
            let (step, rest) = first_step(path);
            match (step.parse::<usize>().ok()?, rest, value) {
                (position, Some(rest), value) => change(items.get_mut(position)?, rest, value)?,
                (position, None, Some(value)) if position == items.len() => items.push(value),
                (position, None, Some(value)) => *items.get_mut(position)? = value,
                (position, None, None) => (position < items.len()).then(|| drop(items.remove(position)))?,
            }
        }
        _ => return None,
    }
    Some(())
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
