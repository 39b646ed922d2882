//! Makes a spec smaller and plainer, one edit at a time, for as long as it still fails.
//!
//! An edit need not leave a valid spec: the model throws out those that do not before the test sees them.

mod columns;
mod commits;
mod conditions;
mod places;
mod removals;

use foldhash::HashSet;

use super::document::{history, items, list, map};
use crate::error::Result;
use crate::model::Change;
use crate::reader::catch_quietly;
use crate::spec::Node;
use places::{Place, edit};

/// The edits of one kind that could be made to a document, the boldest first.
type Pass = fn(&Node, &[Change]) -> Vec<Node>;

const PASSES: [Pass; 10] = [
    removals::of_whole_keys,
    commits::dropped,
    commits::squashed,
    columns::dropped,
    removals::of_parts,
    commits::simpler,
    conditions::simpler,
    columns::retyped,
    columns::with_plain_values,
    columns::renamed,
];

/// A document that no single edit makes smaller while `fails` holds. Rows come back as lists where they can.
pub fn shrink(document: &Node, fails: &mut dyn FnMut(&Node) -> Result<bool>) -> Result<Node> {
    let mut changes = changes_of(document).unwrap_or_default();
    let mut best = with_rows(document, &changes, as_mapping);
    let mut tried: HashSet<String> = [best.to_json()].into_iter().collect();
    let mut is_done = false;
    while !std::mem::replace(&mut is_done, true) {
        for pass in PASSES {
            let (mut candidates, mut next) = (pass(&best, &changes), 0);
            while let Some(candidate) = candidates.get(next) {
                let valid = tried.insert(candidate.to_json()).then(|| changes_of(candidate)).flatten();
                match valid {
                    Some(its_changes) if fails(candidate)? => {
                        (best, changes, is_done) = (candidate.clone(), its_changes, false);
                        candidates = pass(&best, &changes);
                    }
                    _ => next += 1,
                }
            }
        }
    }
    Ok(with_rows(&best, &changes, as_list))
}

/// `None` for a spec with a mistake. One on which the model panics has no changes, and may be just what is sought.
fn changes_of(document: &Node) -> Option<Vec<Change>> {
    catch_quietly(|| history(document).ok()?.ok()).unwrap_or(Some(Vec::new()))
}

fn with_rows(document: &Node, changes: &[Change], form: fn(&Node, &[&str]) -> Option<Node>) -> Node {
    edit(document, &mut |place, node| {
        let Place::Row(version) = place else { return None };
        form(node, &changes.get(version)?.definition.schema.names().collect::<Vec<_>>())
    })
}

/// A row that names its columns stays right when others come and go.
fn as_mapping(row: &Node, names: &[&str]) -> Option<Node> {
    Some(map(names.iter().zip(row.items()?.iter().cloned())))
}

fn as_list(row: &Node, names: &[&str]) -> Option<Node> {
    names.iter().map(|name| row.get(name).cloned()).collect::<Option<Vec<_>>>().map(list)
}

fn commits_of(document: &Node) -> &[Node] {
    items(document.get("commits"))
}
