//! Edits that leave something out: an option, a property, a step, a read, a file, a row.

use crate::fuzz::document::{entries, list, map, with, without, word};
use crate::model::Change;
use crate::spec::{Node, Span};

/// These have edits of their own, or must stay.
const KEPT: [&str; 4] = ["name", "schema", "commits", "versions"];

/// Leaves out a top-level key, or one key from every commit at once.
pub fn of_whole_keys(document: &Node, _: &[Change]) -> Vec<Node> {
    let keys =
        entries(Some(document)).iter().map(|(key, _)| key.key_text()).filter(|key| !KEPT.contains(key));
    let from_commits = ["write", "then", "refuses"].map(|key| {
        let bare = |commit: &Node| commit.get(key).map_or_else(|| commit.clone(), |_| without(commit, key));
        with(document, "commits", list(super::commits_of(document).iter().map(bare)))
    });
    let latest_only = document.get("versions").map(|_| with(document, "versions", word("latest")));
    keys.map(|key| without(document, key)).chain(latest_only).chain(from_commits).collect()
}

pub fn of_parts(document: &Node, _: &[Change]) -> Vec<Node> {
    less_a_part(document, "")
}

/// Every form of a node with one part left out, at any depth but inside a row.
fn less_a_part(node: &Node, key: &str) -> Vec<Node> {
    let mut smaller = Vec::new();
    if let Some(items) = node.items() {
        let spliced = |range: std::ops::Range<usize>, new: Option<Node>| {
            list(items[..range.start].iter().cloned().chain(new).chain(items[range.end..].iter().cloned()))
        };
        let half = items.len() / 2;
        if key != "commits" {
            smaller.extend(
                [0..half, half..items.len()]
                    .map(|range| spliced(range, None))
                    .into_iter()
                    .filter(|_| half > 1),
            );
            smaller.extend((0..items.len()).map(|index| spliced(index..index + 1, None)));
        }
        for (index, item) in
            items.iter().enumerate().filter(|_| !["rows", "append", "overwrite"].contains(&key))
        {
            let forms = less_a_part(item, if key == "files" { "rows" } else { "" });
            smaller.extend(forms.into_iter().map(|form| spliced(index..index + 1, Some(form))));
        }
    }
    for (name, value) in entries(Some(node)) {
        let name = name.key_text();
        if key != "schema" && !KEPT.contains(&name) {
            smaller.push(without(node, name));
        }
        smaller.extend(less_a_part(value, name).into_iter().map(|form| with(node, name, form)));
    }
    match (key, node.key_text().parse::<u64>()) {
        ("count", Ok(count @ 2..)) => {
            smaller.extend([2, count / 2, count - count.div_ceil(8)].map(|fewer| word(fewer.min(count - 1))))
        }
        ("parts" | "sidecars", Ok(count @ 2..)) => smaller.push(word(count - 1)),
        _ => {}
    }
    // `{type: int}` is `int`, and `{checkpoint: {}}` is `checkpoint`.
    match entries(Some(node)) {
        [(name, value)] if name.key_text() == "type" => smaller.push(value.clone()),
        [(name, value)]
            if key.is_empty()
                && name.key_text() != "alter"
                && value.to_json() == map::<&str>([]).to_json() =>
        {
            smaller.push(Node::scalar(name.key_text(), true, Span::default()));
        }
        _ => {}
    }
    smaller
}
