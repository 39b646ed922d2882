//! Edits to the history: fewer commits, and plainer operations.

use super::commits_of;
use super::conditions::equalities;
use super::places::{Place, edit};
use crate::fuzz::document::{entries, items, list, map, text, type_text, values_of, with, without, word};
use crate::model::{Change, query};
use crate::protocol::{Value, keys, time};
use crate::spec::Node;
use crate::spec::values::to_node;

/// More rows than this are better left to `generate`.
const MOST_LISTED_ROWS: u64 = 60;

/// The document with other commits in place of some, and the later versions renumbered.
fn spliced(document: &Node, gone: std::ops::Range<usize>, new: Option<Node>) -> Node {
    let (commits, fewer) = (commits_of(document), gone.len() - usize::from(new.is_some()));
    let kept = commits[..gone.start].iter().cloned().chain(new).chain(commits[gone.end..].iter().cloned());
    edit(&with(document, "commits", list(kept)), &mut |place, node| {
        let version: usize = node.key_text().parse().ok().filter(|_| place == Place::Version)?;
        (version >= gone.start).then(|| word(version.max(gone.end - 1).saturating_sub(fewer)))
    })
}

/// The commit with the upkeep of another, if that has any.
fn with_upkeep_of(commit: &Node, other: &Node) -> Option<Node> {
    Some(with(commit, "then", other.get("then")?.clone()))
}

pub fn dropped(document: &Node, _: &[Change]) -> Vec<Node> {
    let commits = commits_of(document);
    let count = commits.len();
    let tails = (1..count.saturating_sub(1)).map(|start| spliced(document, start..count, None));
    let single = (0..count).rev().map(|version| spliced(document, version..version + 1, None));
    let upkeep_stays = (1..count).filter_map(|version| {
        let merged = with_upkeep_of(&commits[version - 1], &commits[version])?;
        Some(spliced(document, version - 1..version + 1, Some(merged)))
    });
    tails.chain(single).chain(upkeep_stays).collect()
}

/// The first few commits as one `append` of the rows that they leave, under the definition that they leave.
pub fn squashed(document: &Node, changes: &[Change]) -> Vec<Node> {
    let commits = commits_of(document);
    let squash = |version: usize| {
        let (definition, answer) = (&changes[version].definition, query::table(&changes[..=version], false));
        let fields = &definition.schema.fields;
        let batches = (answer.len() <= MOST_LISTED_ROWS).then(|| answer.to_batches().ok())??;
        let row = |values: Vec<Value>| {
            map(fields
                .iter()
                .zip(values)
                .map(|(field, value)| (&field.name, to_node(&value, &field.data_type))))
        };
        let mut first = map([("append", list(values_of(&batches, &answer.schema).into_iter().map(row)))]);
        for key in ["write", "then"] {
            let given = commits[..=version].iter().rev().find_map(|commit| commit.get(key));
            first = given.map_or(first.clone(), |value| with(&first, key, value.clone()));
        }
        let properties = definition
            .properties
            .iter()
            .filter(|(key, _)| !keys::MAINTAINED_PROPERTIES.contains(&key.as_str()));
        let head = [
            ("schema", map(fields.iter().map(|field| (&field.name, type_text(field))))),
            ("partition_by", list(definition.partition_names().iter().map(text))),
            ("properties", map(properties.map(|(key, value)| (key, word(value))))),
        ];
        let document = spliced(document, 0..version + 1, Some(first));
        Some(head.into_iter().fold(document, |document, (key, node)| {
            if node.weight > 1 { with(&document, key, node) } else { without(&document, key) }
        }))
    };
    let is_a_list = |commit: &Node| commit.get("append").is_some_and(|rows| rows.items().is_some());
    let is_plain_already = commits.first().is_some_and(is_a_list)
        && entries(document.get("schema")).iter().all(|(_, column)| column.depth == 0);
    (usize::from(is_plain_already)..changes.len()).rev().filter_map(squash).collect()
}

pub fn simpler(document: &Node, changes: &[Change]) -> Vec<Node> {
    let mut candidates = Vec::new();
    for (version, commit) in commits_of(document).iter().enumerate() {
        let Some(((name, operation), beside)) =
            entries(Some(commit)).split_first().map(|(first, rest)| (first.clone(), rest))
        else {
            continue;
        };
        for (key, value) in plainer_operations(name.key_text(), &operation, changes) {
            let beside = beside.iter().map(|(key, value)| (key.key_text(), value.clone()));
            candidates.push(spliced(
                document,
                version..version + 1,
                Some(map([(key, value)].into_iter().chain(beside))),
            ));
        }
    }
    let reads = items(document.get("reads"));
    candidates.push(with(document, "reads", list(reads.iter().map(|read| by_version(read, changes)))));
    candidates.truncate(candidates.len() - usize::from(reads.is_empty()));
    if document.get("properties").and_then(|all| all.get(keys::MAPPING_MODE)).and_then(Node::text)
        == Some("id")
    {
        let properties = document.get("properties").map(|all| with(all, keys::MAPPING_MODE, word("name")));
        candidates.extend(properties.map(|properties| with(document, "properties", properties)));
    }
    candidates
}

fn plainer_operations(name: &str, operation: &Node, changes: &[Change]) -> Vec<(&'static str, Node)> {
    let of_files = operation
        .get("files")
        .map(|files| list(items(Some(files)).iter().flat_map(|file| items(Some(file))).cloned()));
    let rows = operation.get("rows").cloned().or(of_files).or(operation.items().map(|_| operation.clone()));
    let mut plainer: Vec<_> = rows.map(|rows| ("append", rows)).into_iter().collect();
    plainer
        .extend(operation.get("generate").map(|generate| ("append", map([("generate", generate.clone())]))));
    if ["update", "merge", "overwrite", "restore", "optimize"].contains(&name) {
        plainer.extend(operation.get("where").map(|condition| ("delete", condition.clone())));
        plainer.push(("delete", text("true")));
        plainer.extend(equalities(changes).into_iter().map(|(_, sql)| ("delete", text(sql))));
    }
    plainer
}

/// The read with versions in place of its times.
fn by_version(read: &Node, changes: &[Change]) -> Node {
    let converted = |node: Node, (by_time, by_number): (&str, &str)| {
        let Some(clock) = node.get(by_time).and_then(|time| time::parse_timestamp(time.key_text())) else {
            return node;
        };
        let later = changes.partition_point(|change| change.time * 1000 <= clock.instant());
        with(&without(&node, by_time), by_number, word(later.saturating_sub(1)))
    };
    let Some(range) = read.get("changes") else { return converted(read.clone(), ("timestamp", "version")) };
    with(
        read,
        "changes",
        [("from_timestamp", "from"), ("to_timestamp", "to")].into_iter().fold(range.clone(), converted),
    )
}
