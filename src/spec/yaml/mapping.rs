//! The entries of a YAML mapping, with its merge keys (`<<`) applied and its duplicate keys reported.

use std::collections::{HashMap, HashSet};

use crate::diagnostic::codes::spec as codes;
use crate::spec::{Mistake, Mistakes, Node, Span, limits};

/// Pairs up a mapping's children, which are its keys and values in turn.
///
/// Merged entries stand where the `<<` does. A key that is written out wins over a merged one, and an
/// earlier merged key wins over a later one.
pub(super) fn entries(children: &[Node], mistakes: &mut Mistakes) -> Result<Vec<(Node, Node)>, Mistake> {
    let (pairs, _) = children.as_chunks::<2>();
    let written: HashSet<&str> =
        pairs.iter().filter(|[key, _]| !is_merge_key(key)).map(|[key, _]| key.key_text()).collect();
    let mut seen: HashMap<&str, Span> = HashMap::new();
    let mut entries = Vec::with_capacity(written.len());
    let mut merged_weight = 0;
    for [key, value] in pairs {
        check_key(key)?;
        if !is_merge_key(key) {
            match seen.insert(key.key_text(), key.span) {
                None => entries.push((key.clone(), value.clone())),
                Some(earlier) => mistakes.add(duplicate_key(key, earlier)),
            }
            continue;
        }
        // Merging takes time even for the entries that lose, which the mapping's own weight leaves out.
        merged_weight += value.weight;
        if merged_weight > limits::EXPANDED_WEIGHT {
            return Err(limits::too_large(key.span));
        }
        for (key, value) in merged_entries(value, key.span)? {
            if !written.contains(key.key_text()) && seen.insert(key.key_text(), key.span).is_none() {
                entries.push((key.clone(), value.clone()));
            }
        }
    }
    Ok(entries)
}

fn is_merge_key(key: &Node) -> bool {
    key.plain_text() == Some("<<")
}

/// The entries that a `<<` offers. Its value is a mapping or a list of mappings.
fn merged_entries(value: &Node, span: Span) -> Result<Vec<&(Node, Node)>, Mistake> {
    let mut merged = Vec::new();
    for source in value.items().unwrap_or(std::slice::from_ref(value)) {
        let Some(entries) = source.entries() else {
            let message = format!("`<<` merges mappings, but found {}", source.describe());
            return Err(Mistake::new(codes::SYNTAX, span, message));
        };
        merged.extend(entries);
    }
    Ok(merged)
}

/// Refuses a list or a mapping as a key. That is also what YAML makes of an unquoted `{{ name }}`.
fn check_key(key: &Node) -> Result<(), Mistake> {
    if key.is_scalar() {
        return Ok(());
    }
    let message = format!("expected a key, found {}", key.describe());
    Err(Mistake::new(codes::SYNTAX, key.span, message).help(
        r#"quote a template, as in "{{ name }}"; write a map with nested keys as a list of [key, value] pairs"#,
    ))
}

fn duplicate_key(key: &Node, earlier: Span) -> Mistake {
    Mistake::new(codes::DUPLICATE_KEY, key.span, format!("duplicate key `{}`", key.key_text()))
        .help(format!("it is also on line {}; keep one of them", earlier.line))
}
