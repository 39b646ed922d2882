//! Edits to the history: fewer commits, and plainer operations.

use std::ops::Range;

use super::conditions::equalities;
use super::places::{SpecPlace, edit};
use super::spliced;
use crate::fuzz::document::{
    commits_of, entries, is_empty, items, list, map, text, type_text, values_of, with, without, word,
};
use crate::model::{Change, Definition, query};
use crate::protocol::{keys, time};
use crate::spec::Node;
use crate::spec::values::to_node;

/// More rows than this are better left to `generate`.
const MOST_LISTED_ROWS: u64 = 60;

/// The operations that remove rows or files, which a `delete` can stand in for.
pub const LIKE_DELETE: [&str; 5] = ["update", "merge", "overwrite", "restore", "optimize"];

/// Replaces some commits with one or none, and renumbers the versions that the document mentions.
fn replace_commits(document: &Node, gone: Range<usize>, new: Option<Node>) -> Node {
    let old_commits = commits_of(document);
    let commits = spliced(old_commits, gone.clone(), new);
    let fewer = old_commits.len() - commits.len();
    edit(&with(document, "commits", list(commits)), &mut |place, node| {
        if place != SpecPlace::Version {
            return None;
        }
        let version: usize = node.key_text().parse().ok()?;
        if version < gone.start {
            return None;
        }
        // A version that is gone counts as the last of those that are gone.
        Some(word(version.max(gone.end - 1).saturating_sub(fewer)))
    })
}

/// Drops the last commits, or one commit, or one commit's operation while its upkeep moves to the commit before.
pub fn dropped(document: &Node, _: &[Change]) -> Vec<Node> {
    let commits = commits_of(document);
    let count = commits.len();
    let mut candidates = Vec::new();
    for start in 1..count.saturating_sub(1) {
        candidates.push(replace_commits(document, start..count, None));
    }
    for version in (0..count).rev() {
        candidates.push(replace_commits(document, version..version + 1, None));
    }
    for version in 1..count {
        if let Some(upkeep) = commits[version].get("then") {
            let merged = with(&commits[version - 1], "then", upkeep.clone());
            candidates.push(replace_commits(document, version - 1..version + 1, Some(merged)));
        }
    }
    candidates
}

/// Replaces the first few commits with one `append` of the rows that they leave, under the definition that they leave.
pub fn squashed(document: &Node, changes: &[Change]) -> Vec<Node> {
    let first_append = commits_of(document).first().and_then(|commit| commit.get("append"));
    let starts_plainly = first_append.is_some_and(|rows| rows.items().is_some())
        && entries(document.get("schema")).iter().all(|(_, column)| column.depth == 0);
    let first = if starts_plainly { 1 } else { 0 };
    (first..changes.len()).rev().filter_map(|version| squash(document, &changes[..=version])).collect()
}

/// Squashes the commits that made `changes`, unless they leave too many rows to list.
fn squash(document: &Node, changes: &[Change]) -> Option<Node> {
    let definition = &changes.last()?.definition;
    let answer = query::table(changes, false);
    if answer.len() > MOST_LISTED_ROWS {
        return None;
    }
    let mut rows = Vec::new();
    for values in values_of(&answer.to_batches().ok()?, &answer.schema) {
        let cells = definition.schema.fields.iter().zip(values);
        rows.push(map(cells.map(|(field, value)| (&field.name, to_node(&value, &field.data_type)))));
    }
    let mut append = map([("append", list(rows))]);
    let commits = &commits_of(document)[..changes.len()];
    for key in ["write", "then"] {
        if let Some(newest) = commits.iter().rev().find_map(|commit| commit.get(key)) {
            append = with(&append, key, newest.clone());
        }
    }
    Some(with_definition(replace_commits(document, 0..changes.len(), Some(append)), definition))
}

/// Makes a document start with this definition's columns, partitioning and properties.
fn with_definition(mut document: Node, definition: &Definition) -> Node {
    let properties =
        definition.properties.iter().filter(|(key, _)| !keys::MAINTAINED_PROPERTIES.contains(&key.as_str()));
    let head = [
        ("schema", map(definition.schema.fields.iter().map(|field| (&field.name, type_text(field))))),
        ("partition_by", list(definition.partition_names().iter().map(text))),
        ("properties", map(properties.map(|(key, value)| (key, word(value))))),
    ];
    for (key, node) in head {
        document = if is_empty(&node) { without(&document, key) } else { with(&document, key, node) };
    }
    document
}

/// Makes one operation plainer, or reads by version instead of by time, or maps columns by name instead of by id.
pub fn simpler(document: &Node, changes: &[Change]) -> Vec<Node> {
    let mut candidates = Vec::new();
    for (version, commit) in commits_of(document).iter().enumerate() {
        // A commit's first key is its operation.
        let [(name, operation), beside @ ..] = entries(Some(commit)) else { continue };
        for plainer in plainer_operations(name.key_text(), operation, changes) {
            let mut keys = vec![plainer];
            keys.extend(beside.iter().map(|(key, value)| (key.key_text(), value.clone())));
            candidates.push(replace_commits(document, version..version + 1, Some(map(keys))));
        }
    }
    let reads = items(document.get("reads"));
    if !reads.is_empty() {
        candidates.push(with(document, "reads", list(reads.iter().map(|read| by_version(read, changes)))));
    }
    if let Some(properties) = document.get("properties")
        && properties.get(keys::MAPPING_MODE).and_then(Node::text) == Some("id")
    {
        candidates.push(with(document, "properties", with(properties, keys::MAPPING_MODE, word("name"))));
    }
    candidates
}

/// The appends and deletes that could stand in for an operation.
fn plainer_operations(name: &str, operation: &Node, changes: &[Change]) -> Vec<(&'static str, Node)> {
    let mut plainer = Vec::new();
    if let Some(rows) = listed_rows(operation) {
        plainer.push(("append", rows));
    }
    if let Some(generate) = operation.get("generate") {
        plainer.push(("append", map([("generate", generate.clone())])));
    }
    if LIKE_DELETE.contains(&name) {
        if let Some(condition) = operation.get("where") {
            plainer.push(("delete", condition.clone()));
        }
        plainer.push(("delete", text("true")));
        for equality in equalities(changes) {
            plainer.push(("delete", text(equality.sql)));
        }
    }
    plainer
}

/// The rows that an operation lists, in whichever form, as one list.
fn listed_rows(operation: &Node) -> Option<Node> {
    if let Some(rows) = operation.get("rows") {
        Some(rows.clone())
    } else if let Some(files) = operation.get("files") {
        Some(list(items(Some(files)).iter().flat_map(|file| items(Some(file))).cloned()))
    } else if operation.items().is_some() {
        Some(operation.clone())
    } else {
        None
    }
}

/// The read with versions in place of its times.
fn by_version(read: &Node, changes: &[Change]) -> Node {
    let Some(range) = read.get("changes") else {
        return time_as_version(read, "timestamp", "version", changes);
    };
    let range = time_as_version(range, "from_timestamp", "from", changes);
    let range = time_as_version(&range, "to_timestamp", "to", changes);
    with(read, "changes", range)
}

fn time_as_version(node: &Node, time_key: &str, version_key: &str, changes: &[Change]) -> Node {
    let Some(clock) = node.get(time_key).and_then(|time| time::parse_timestamp(time.key_text())) else {
        return node.clone();
    };
    let committed_by_then = changes.partition_point(|change| change.time * 1000 <= clock.instant());
    with(&without(node, time_key), version_key, word(committed_by_then.saturating_sub(1)))
}
