//! Finds the places in a document that name columns, hold their values, or count versions.

use crate::fuzz::document::{items, list, with};
use crate::spec::{Node, Span};

/// A kind of place in a spec that the shrinker edits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SpecPlace {
    /// A mapping of columns to their definitions.
    Declarations,
    /// A row that this version writes.
    Row(usize),
    /// A mapping of columns to expressions.
    Assignments,
    /// Any other mapping whose keys are columns.
    ByColumn,
    /// A list of columns.
    Names,
    /// A condition in SQL.
    Condition,
    /// The number of a version.
    Version,
}

/// Gives the replacement for a place, or `None` to leave it is.
pub type PlaceEditor<'a> = &'a mut dyn FnMut(SpecPlace, &Node) -> Option<Node>;

/// Copies a document, and lets the editor replace each place in it.
pub fn edit(document: &Node, editor: PlaceEditor) -> Node {
    walk(document, "", 0, editor)
}

/// `key` is the key that the node stands under, and `version` is the commit that it is in.
fn walk(node: &Node, key: &str, version: usize, editor: PlaceEditor) -> Node {
    let is_list = node.items().is_some();
    let children = items(Some(node)).iter();
    match key {
        "commits" => list(children.enumerate().map(|(version, commit)| walk(commit, "", version, editor))),
        // A scenario's rows are of no version of the table.
        "live" => list(children.map(|scenario| walk(scenario, "", usize::MAX, editor))),
        "rows" | "append" | "overwrite" if is_list => {
            list(children.map(|row| visit(SpecPlace::Row(version), row, editor)))
        }
        // An update's `values` are a row with some of its columns.
        "values" => visit(SpecPlace::Row(version), node, editor),
        "files" => list(children.map(|file| walk(file, "rows", version, editor))),
        "versions" if is_list => list(children.map(|number| visit(SpecPlace::Version, number, editor))),
        // The keys inside these are the user's own, and may only look like those of a place.
        "properties" | "set_properties" | "domains" | "actions" | "txn" | "expect" => node.clone(),
        "tamper" => list(children.map(|edit| walk_tamper(edit, editor))),
        _ => match place_under(key, is_list) {
            Some(place) => visit(place, node, editor),
            None if is_list => list(children.map(|item| walk(item, "", version, editor))),
            None => walk_entries(node, version, editor),
        },
    }
}

/// An edit names its file by a kind and a version, as in `remove: {commit: 1}`. Its other keys are not places.
fn walk_tamper(edit: &Node, editor: PlaceEditor) -> Node {
    let Some([(verb, file), ..]) = edit.entries() else { return edit.clone() };
    let Some([(kind, version), ..]) = file.entries() else { return edit.clone() };
    with(edit, verb.key_text(), with(file, kind.key_text(), visit(SpecPlace::Version, version, editor)))
}

fn place_under(key: &str, is_list: bool) -> Option<SpecPlace> {
    match key {
        "schema" | "add_columns" => Some(SpecPlace::Declarations),
        "partition_by" | "cluster_by" | "key" | "columns" | "probes" | "reorder" | "drop_columns"
            if is_list =>
        {
            Some(SpecPlace::Names)
        }
        "set" | "columns" | "set_defaults" => Some(SpecPlace::Assignments),
        "change_type" | "rename_columns" | "shred" => Some(SpecPlace::ByColumn),
        "where" | "delete" => Some(SpecPlace::Condition),
        "version" | "restore" | "from" | "to" => Some(SpecPlace::Version),
        _ => None,
    }
}

fn visit(place: SpecPlace, node: &Node, editor: PlaceEditor) -> Node {
    editor(place, node).unwrap_or_else(|| node.clone())
}

fn walk_entries(node: &Node, version: usize, editor: PlaceEditor) -> Node {
    let Some(entries) = node.entries() else { return node.clone() };
    let edited =
        entries.iter().map(|(key, value)| (key.clone(), walk(value, key.key_text(), version, editor)));
    Node::map(edited.collect(), Span::default())
}

/// Lists the places of a document, in order.
pub fn places_of(document: &Node) -> Vec<(SpecPlace, Node)> {
    let mut places = Vec::new();
    edit(document, &mut |place, node| {
        places.push((place, node.clone()));
        None
    });
    places
}

/// Copies a document with `new` at one place, which is given by its index in [`places_of`].
pub fn with_place(document: &Node, index: usize, new: &Node) -> Node {
    let mut indexes = 0..;
    edit(document, &mut |_, _| if indexes.next() == Some(index) { Some(new.clone()) } else { None })
}
