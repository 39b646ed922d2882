//! `expect`: what the author says an answer is.

use serde_json::{Value as Json, json};

use super::{ColumnSpecs, ListOf, RowList, Sql};
use crate::spec::decode::{Decode, Entries, object_schema, record};
use crate::spec::{At, Mistakes, Node, Span};

record! {
    /// The author's own statement of an answer. Every matcher that is given must hold.
    pub struct Expect as "expect" {
        with of_rows: ExpectedRows;
        /// The table's change feed meets the matchers in this mapping, or in each of a list.
        pub changes: Vec<At<ExpectedChanges>>,
        /// The table has this many live data files.
        pub files: Option<At<u64>>,
        /// The table has this protocol. Only the keys that are given are compared.
        pub protocol: Option<At<ExpectedProtocol>>,
        /// The commit has actions that fit each of these descriptions.
        pub log: Vec<At<ExpectedActions>>,
        /// The read must fail. The value is the error code to record.
        pub error: Option<At<String>>,
    }
}

impl Expect {
    /// The JSON Schema that `json_schema` refers to. It stands apart, because it is large and has many uses.
    pub(super) fn definition() -> Json {
        object_schema(Self::KEYS)
    }

    /// Whether it has a matcher that needs the table, and not just rows of it.
    pub fn is_about_table(&self) -> bool {
        !self.changes.is_empty() || self.files.is_some() || self.protocol.is_some() || !self.log.is_empty()
    }
}

record! {
    /// The matchers that are about rows, whether of a table or of its change feed.
    pub struct ExpectedRows {
        /// The result is exactly these rows, in any order. A row that is there twice must be listed twice.
        pub rows: Option<At<RowList>>,
        /// All of these rows are in the result. A row that is a mapping may name only some columns.
        pub contains: Option<RowList>,
        /// None of these rows is in the result. A row that is a mapping may name only some columns.
        pub excludes: Option<RowList>,
        /// The only columns that `rows`, `contains` and `excludes` are about, in the order of their lists.
        pub columns: Option<At<Vec<At<String>>>>,
        /// In `rows`, `contains` and `excludes`, a float or a double at any depth may be off by this much.
        pub tolerance: Option<At<f64>>,
        /// The same, as a share of the expected value. With both, the larger tolerance counts.
        pub relative_tolerance: Option<At<f64>>,
        /// The result has just these columns, in this order. They are written as in a table's `schema`.
        pub schema: Option<At<ColumnSpecs>>,
        /// No two rows have the same values in all of these columns. A list of lists gives several such keys.
        pub unique: Option<UniqueKeys>,
        /// The result has this many rows.
        pub count: Option<At<u64>>,
        /// This expression, or each in a list, is true of every row.
        pub all: Vec<At<Sql>>,
        /// This expression, or each in a list, is true of at least one row.
        pub any: Vec<At<Sql>>,
        /// This expression, or each in a list, is true of no row.
        pub none: Vec<At<Sql>>,
        /// The expression in `where` is true of exactly `count` rows.
        pub exactly: Vec<At<ExpectedCount>>,
        /// The expression in `where` is true of `count` rows or more.
        pub at_least: Vec<At<ExpectedCount>>,
        /// The expression in `where` is true of `count` rows or fewer.
        pub at_most: Vec<At<ExpectedCount>>,
    }
}

impl ExpectedRows {
    /// Whether none of the keys is given.
    pub fn is_empty(&self) -> bool {
        self.encode().is_empty_mapping()
    }

    /// Whether any key but `count` is given.
    pub fn is_about_columns(&self) -> bool {
        !Self { count: None, ..self.clone() }.is_empty()
    }
}

record! {
    /// What is true of the change feed over a range of versions, which includes both of its ends.
    pub struct ExpectedChanges {
        with of_rows: ExpectedRows;
        /// The first version. The default is 0.
        pub from: Option<u64>,
        /// The last version. The default is the one that the `expect` is about.
        pub to: Option<u64>,
    }
}

/// Keys, each of which is one or more columns.
#[derive(Clone, Debug)]
pub struct UniqueKeys(pub Vec<At<Vec<At<String>>>>);

impl Decode for UniqueKeys {
    fn decode(node: &Node, mistakes: &mut Mistakes) -> Option<Self> {
        if node.items().is_some_and(|items| items.iter().any(|item| item.items().is_some())) {
            return Vec::decode(node, mistakes).map(Self);
        }
        At::decode(node, mistakes).map(|key| Self(vec![key]))
    }

    fn encode(&self) -> Node {
        self.0.encode()
    }

    fn json_schema() -> Json {
        json!({"anyOf": [String::json_schema(), ListOf::<Vec<String>>::json_schema()]})
    }
}

record! {
    /// A number of rows for which an expression is true.
    pub struct ExpectedCount {
        /// The number of rows.
        pub count: u64,
        /// An expression that selects the rows to count. By default all rows are counted.
        pub r#where: Option<At<Sql>>,
    }
}

record! {
    /// The parts of the protocol that an `expect` states.
    pub struct ExpectedProtocol {
        /// The table's `minReaderVersion`.
        pub reader: Option<i64>,
        /// The table's `minWriterVersion`.
        pub writer: Option<i64>,
        /// All of the table's features, in any order.
        pub features: Option<Vec<String>>,
    }
}

record! {
    /// A description of some actions that a commit must have.
    pub struct ExpectedActions {
        /// The kind of action, such as `add`.
        pub action: At<String>,
        /// How many actions of that kind fit `has` and `lacks`. By default at least one must.
        pub count: Option<u64>,
        /// A list of dotted paths that the action must have, or a mapping from paths to the values that they
        /// must have.
        pub has: Option<Has>,
        /// Dotted paths that must be absent or null in the action.
        pub lacks: Vec<String>,
    }
}

/// Dotted paths, each with the value that it must have, if one is given.
#[derive(Clone, Debug)]
pub struct Has(pub Vec<(String, Option<Node>)>);

impl Decode for Has {
    fn decode(node: &Node, mistakes: &mut Mistakes) -> Option<Self> {
        if node.entries().is_some() {
            let Entries(entries) = Entries::<Node>::decode(node, mistakes)?;
            return Some(Self(entries.into_iter().map(|(path, value)| (path.value, Some(value))).collect()));
        }
        let paths = Vec::<String>::decode(node, mistakes)?;
        Some(Self(paths.into_iter().map(|path| (path, None)).collect()))
    }

    fn encode(&self) -> Node {
        let mut paths = Vec::new();
        let mut entries = Vec::new();
        for (path, value) in &self.0 {
            paths.push(path.encode());
            if let Some(value) = value {
                entries.push((path.encode(), value.clone()));
            }
        }
        if entries.len() == paths.len() {
            Node::map(entries, Span::default())
        } else {
            Node::list(paths, Span::default())
        }
    }

    fn json_schema() -> Json {
        json!({"anyOf": [{"type": "object"}, Vec::<String>::json_schema()]})
    }
}
