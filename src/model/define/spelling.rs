//! Finds misspelt `delta.` properties, which would silently leave a table without what it is meant to test.

use crate::diagnostic::codes::spec as codes;
use crate::diagnostic::suggest;
use crate::protocol::properties::KNOWN;
use crate::protocol::{features, keys};
use crate::spec::{At, Mistake};

/// Spark's older name for `delta.enableChangeDataFeed`, which the protocol does not have.
const OLD_CHANGE_FEED: &str = "delta.enableChangeDataCapture";
/// A name that is further than this from every known one is not taken for a misspelling.
const MOST_WRONG_LETTERS: usize = 2;

/// Refuses a property that is nearly one of Delta's. One that is like none of them may be a newer writer's.
pub fn check_spelling(key: &At<String>, value: &At<String>) -> Result<(), Mistake> {
    if let Some(name) = key.strip_prefix(keys::FEATURE_PREFIX) {
        return check_feature(name, key, value);
    }
    let Some(meant) = meant_property(key) else { return Ok(()) };
    Err(Mistake::new(codes::BAD_PROPERTY, key.span, format!("unknown property `{}`", key.value))
        .help(format!("did you mean `{meant}`?")))
}

fn check_feature(name: &str, key: &At<String>, value: &At<String>) -> Result<(), Mistake> {
    if features::find(name).is_none() {
        return Err(Mistake::new(codes::FEATURE, key.span, format!("unknown feature `{name}`"))
            .help(suggest(name, features::ALL.map(|known| known.name))));
    }
    if !value.eq_ignore_ascii_case("supported") && !value.eq_ignore_ascii_case("enabled") {
        let message = format!("`{}` cannot be `{}`", key.value, value.value);
        return Err(Mistake::new(codes::BAD_PROPERTY, value.span, message).help("expected supported"));
    }
    Ok(())
}

/// Finds the property that a key is a misspelling of, if it is one.
fn meant_property(key: &str) -> Option<String> {
    if key == OLD_CHANGE_FEED {
        return Some(keys::ENABLE_CHANGE_FEED.to_owned());
    }
    if key.strip_prefix("delta.").is_some_and(|name| KNOWN.contains(&name)) {
        return None;
    }
    let lower_case = key.to_lowercase();
    let name = lower_case.strip_prefix("delta.")?;
    // A number that Delta does not have yet, as in `enableIcebergCompatV4`, may be a newer feature.
    if name.ends_with(['4', '5', '6', '7', '8', '9']) {
        return None;
    }
    // Constraints and features have names of their own after a prefix, so only the prefix is compared.
    let (group, member) = name.split_once('.').unwrap_or((name, "NAME"));
    for prefix in [keys::CONSTRAINT_PREFIX, keys::FEATURE_PREFIX] {
        if !key.starts_with(prefix) && distance(&format!("delta.{group}."), prefix) <= 1 {
            return Some(format!("{prefix}{member}"));
        }
    }
    let nearest = KNOWN.into_iter().min_by_key(|known| distance(name, known))?;
    if distance(name, nearest) > MOST_WRONG_LETTERS {
        return None;
    }
    Some(format!("delta.{nearest}"))
}

/// How many letters differ, at the least, between a name in lower case and a known one.
fn distance(name: &str, known: &str) -> usize {
    // Names of very different lengths are not worth the cost of comparing.
    let by_length = name.len().abs_diff(known.len());
    if by_length > MOST_WRONG_LETTERS {
        return by_length;
    }
    strsim::damerau_levenshtein(name, &known.to_lowercase())
}
