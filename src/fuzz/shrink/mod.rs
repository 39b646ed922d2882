//! Makes a spec smaller and plainer, one edit at a time, for as long as it still fails.
//!
//! An edit need not leave a valid spec: the model throws out those that do not before the test sees them.

mod columns;
mod commits;
mod conditions;
mod places;
mod plainer;
mod removals;

use std::ops::Range;

use foldhash::HashSet;

use super::document::{history, list, map};
use crate::error::Result;
use crate::model::Change;
use crate::reader::catch_quietly;
use crate::spec::Node;
pub(super) use commits::LIKE_DELETE;
use places::{SpecPlace, edit};

/// Lists the documents that edits of one kind would make of a document, the boldest edit first.
type ShrinkPass = fn(&Node, &[Change]) -> Vec<Node>;

const PASSES: [ShrinkPass; 10] = [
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

/// Shrinks a document until no single edit leaves one for which `fails` holds, or until the time `is_over`.
/// Rows come back as lists where they can.
pub fn shrink(
    document: &Node,
    is_over: &dyn Fn() -> bool,
    fails: &mut dyn FnMut(&Node) -> Result<bool>,
) -> Result<Node> {
    let changes = changes_of(document).unwrap_or_default();
    let best = with_named_rows(document, &changes);
    let mut shrinker =
        Shrinker { tried: HashSet::from_iter([best.to_json()]), best, changes, is_over, fails };
    loop {
        let mut has_shrunk = false;
        for pass in PASSES {
            has_shrunk |= shrinker.apply(pass)?;
        }
        if !has_shrunk {
            return Ok(with_rows(&shrinker.best, &shrinker.changes, as_list));
        }
    }
}

struct Shrinker<'a> {
    /// The smallest document that is known to fail.
    best: Node,
    /// What the model makes of `best`.
    changes: Vec<Change>,
    /// Every document that has been looked at, as JSON. None is tried twice, so edits cannot go in circles.
    tried: HashSet<String>,
    is_over: &'a dyn Fn() -> bool,
    fails: &'a mut dyn FnMut(&Node) -> Result<bool>,
}

impl Shrinker<'_> {
    /// Goes through the edits of one pass, and keeps each that still fails. Returns whether any did.
    fn apply(&mut self, pass: ShrinkPass) -> Result<bool> {
        if (self.is_over)() {
            return Ok(false);
        }
        let mut has_shrunk = false;
        let mut candidates = pass(&self.best, &self.changes);
        let mut next = 0;
        while let Some(candidate) = candidates.get(next)
            && !(self.is_over)()
        {
            if self.tried.insert(candidate.to_json())
                && let Some(changes) = changes_of(candidate)
                && (self.fails)(candidate)?
            {
                self.best = candidate.clone();
                self.changes = changes;
                has_shrunk = true;
                // `next` stays, because the edits before it have most likely been tried in vain already.
                candidates = pass(&self.best, &self.changes);
            } else {
                next += 1;
            }
        }
        Ok(has_shrunk)
    }
}

/// Runs the model, and gives `None` for a spec with a mistake. A spec on which the model panics counts as
/// valid, with no changes, because that panic may be the very fault that is being shrunk.
fn changes_of(document: &Node) -> Option<Vec<Change>> {
    catch_quietly(|| history(document).ok()?.ok()).unwrap_or(Some(Vec::new()))
}

/// The document with each row of its commits as a mapping.
pub(super) fn with_named_rows(document: &Node, changes: &[Change]) -> Node {
    with_rows(document, changes, as_mapping)
}

/// Rewrites every row in another form. `form` gets the row and the names of its version's columns.
fn with_rows(document: &Node, changes: &[Change], form: fn(&Node, &[&str]) -> Option<Node>) -> Node {
    edit(document, &mut |place, node| {
        let SpecPlace::Row(version) = place else { return None };
        form(node, &changes.get(version)?.definition.schema.names().collect::<Vec<_>>())
    })
}

/// A row that names its columns stays right when others come and go.
fn as_mapping(row: &Node, names: &[&str]) -> Option<Node> {
    let cells = match row.items() {
        Some(cells) => cells,
        // A table with one column may have bare values for rows.
        None if row.entries().is_none() => std::slice::from_ref(row),
        None => return None,
    };
    (cells.len() == names.len()).then(|| map(names.iter().zip(cells.iter().cloned())))
}

fn as_list(row: &Node, names: &[&str]) -> Option<Node> {
    // The row may be in columns of its own, as a merge's source is.
    if row.entries()?.len() != names.len() {
        return None;
    }
    names.iter().map(|name| row.get(name).cloned()).collect::<Option<Vec<_>>>().map(list)
}

/// Copies the items, with those in `range` replaced by `new`.
fn spliced<T: Clone>(items: &[T], range: Range<usize>, new: Option<T>) -> Vec<T> {
    [&items[..range.start], new.as_slice(), &items[range.end..]].concat()
}
