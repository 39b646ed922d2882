//! The places in a document that name columns, hold their values, or count versions.

use crate::fuzz::document::{items, list};
use crate::spec::{Node, Span};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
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
    Condition,
    Version,
}

/// A place's replacement, or `None` to leave it.
pub type Edit<'a> = &'a mut dyn FnMut(Place, &Node) -> Option<Node>;

pub fn edit(document: &Node, change: Edit) -> Node {
    walk(document, "", 0, change)
}

fn walk(node: &Node, key: &str, version: usize, change: Edit) -> Node {
    let is_list = node.items().is_some();
    let mut each = |key: &str| list(items(Some(node)).iter().map(|item| walk(item, key, version, change)));
    let place = match key {
        "commits" => {
            return list(
                items(Some(node)).iter().enumerate().map(|(version, item)| walk(item, "", version, change)),
            );
        }
        "rows" | "append" | "overwrite" if is_list => return each("a row"),
        "files" => return each("rows"),
        "versions" if is_list => return each("version"),
        "properties" | "set_properties" | "domains" | "actions" | "txn" | "expect" => return node.clone(),
        "a row" => Place::Row(version),
        "schema" | "add_columns" => Place::Declarations,
        "partition_by" | "cluster_by" | "key" | "columns" | "probes" | "reorder" | "drop_columns"
            if is_list =>
        {
            Place::Names
        }
        "set" | "columns" | "set_defaults" => Place::Assignments,
        "change_type" | "rename_columns" | "shred" => Place::ByColumn,
        "where" | "delete" => Place::Condition,
        "version" | "restore" | "from" | "to" => Place::Version,
        _ if is_list => return each(""),
        _ => {
            let Some(entries) = node.entries() else { return node.clone() };
            let entry =
                |(key, value): &(Node, Node)| (key.clone(), walk(value, key.key_text(), version, change));
            return Node::map(entries.iter().map(entry).collect(), Span::default());
        }
    };
    change(place, node).unwrap_or_else(|| node.clone())
}

/// The documents in which one place has one of the alternatives given for it.
pub fn one_at_a_time(document: &Node, alternatives: impl Fn(Place, &Node) -> Vec<Node>) -> Vec<Node> {
    let mut of_places = Vec::new();
    edit(document, &mut |place, node| {
        of_places.push(alternatives(place, node));
        None
    });
    let replaced = |(wanted, new): (usize, Node)| {
        let mut places = 0..;
        edit(document, &mut |_, _| (places.next() == Some(wanted)).then(|| new.clone()))
    };
    let numbered = of_places.into_iter().enumerate();
    numbered.flat_map(|(number, all)| all.into_iter().map(move |new| (number, new))).map(replaced).collect()
}
