//! Edits that leave something out: an option, a property, a step, a read, a file or a row.

use super::spliced;
use crate::fuzz::document::{commits_of, entries, list, with, without, word};
use crate::model::Change;
use crate::spec::{Node, Span};

/// These keys have edits of their own, or must stay.
const KEPT: [&str; 4] = ["name", "schema", "commits", "versions"];

/// What stands under these keys goes into the table as it is written, and the model cannot judge it. A part
/// of it could be any nonsense, so each item stays or goes whole.
const RAW: [&str; 3] = ["actions", "tamper", "metadata"];

/// Leaves out a top-level key, or one key from every commit at once.
pub fn of_whole_keys(document: &Node, _: &[Change]) -> Vec<Node> {
    let mut candidates = Vec::new();
    for (key, _) in entries(Some(document)) {
        if !KEPT.contains(&key.key_text()) {
            candidates.push(without(document, key.key_text()));
        }
    }
    if document.get("versions").is_some() {
        candidates.push(with(document, "versions", word("latest")));
    }
    for key in ["write", "then", "refuses", "rejected", "published", "in_catalog"] {
        let mut commits = commits_of(document).to_vec();
        for commit in &mut commits {
            if commit.get(key).is_some() {
                *commit = without(commit, key);
            }
        }
        candidates.push(with(document, "commits", list(commits)));
    }
    candidates
}

/// Leaves out one part, at any depth except inside a row or a [`RAW`] item.
pub fn of_parts(document: &Node, _: &[Change]) -> Vec<Node> {
    smaller_forms(document, "")
}

/// `key` is the key that the node stands under. It is empty for the document and for an item of a list.
fn smaller_forms(node: &Node, key: &str) -> Vec<Node> {
    if let Some(items) = node.items() {
        smaller_lists(items, key)
    } else if node.entries().is_some() {
        smaller_mappings(node, key)
    } else {
        smaller_numbers(node, key)
    }
}

fn smaller_lists(items: &[Node], key: &str) -> Vec<Node> {
    let mut smaller = Vec::new();
    // Dropping a commit renumbers the versions, which another pass takes care of.
    if key != "commits" {
        let half = items.len() / 2;
        if half > 1 {
            smaller.push(list(items[half..].to_vec()));
            smaller.push(list(items[..half].to_vec()));
        }
        for index in 0..items.len() {
            smaller.push(list(spliced(items, index..index + 1, None)));
        }
    }
    let holds_rows = matches!(key, "rows" | "append" | "overwrite");
    if !holds_rows && !RAW.contains(&key) {
        let item_key = if key == "files" { "rows" } else { "" };
        for (index, item) in items.iter().enumerate() {
            for form in smaller_forms(item, item_key) {
                smaller.push(list(spliced(items, index..index + 1, Some(form))));
            }
        }
    }
    smaller
}

fn smaller_mappings(node: &Node, key: &str) -> Vec<Node> {
    let mut smaller = Vec::new();
    for (name, value) in entries(Some(node)) {
        let name = name.key_text();
        if key != "schema" && !KEPT.contains(&name) {
            smaller.push(without(node, name));
        }
        if RAW.contains(&key) {
            continue;
        }
        for form in smaller_forms(value, name) {
            smaller.push(with(node, name, form));
        }
    }
    // `{type: int}` can be written as `int`, and `{checkpoint: {}}` as `checkpoint`.
    if let [(name, value)] = entries(Some(node)) {
        let name = name.key_text();
        if name == "type" {
            smaller.push(value.clone());
        } else if key.is_empty() && name != "alter" && matches!(value.entries(), Some([])) {
            smaller.push(Node::scalar(name, true, Span::default()));
        }
    }
    smaller
}

fn smaller_numbers(node: &Node, key: &str) -> Vec<Node> {
    let Ok(count @ 2..) = node.key_text().parse::<u64>() else { return Vec::new() };
    match key {
        "count" => vec![word(2.min(count - 1)), word(count / 2), word(count - count.div_ceil(8))],
        "parts" | "sidecars" => vec![word(count - 1)],
        _ => Vec::new(),
    }
}
