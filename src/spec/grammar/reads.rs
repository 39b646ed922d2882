//! `reads`, `versions` and `expect`: what readers are asked, and what the author says the answer is.

use serde_json::{Value as Json, json};

use super::{RowList, Sql, Time};
use crate::spec::decode::{Decode, Entries, record, words};
use crate::spec::{At, Mistakes, Node};
use crate::suite::format::Level;

words!(impl Level { "must" => Must, "should" => Should, "may" => May, });

record! {
    pub struct Read {
        /// The check is `read_<name>`, or `<name>_cdf` for the change feed.
        pub name: At<String>,
        /// The version to read. Default: the latest.
        pub version: Option<At<u64>>,
        /// Reads the last version committed at or before this time.
        pub timestamp: Option<At<Time>>,
        /// A filter.
        pub r#where: Option<At<Sql>>,
        /// The columns to return, in order.
        pub columns: Option<At<Vec<At<String>>>>,
        /// Reads the change feed, both ends included.
        pub changes: Option<At<FeedRange>>,
        /// Matchers on the rows that the read returns.
        pub expect: Option<At<Box<Expect>>>,
        /// The read is left out if this is false.
        pub when: bool,
        /// How firmly the protocol demands the answer.
        pub level: Option<Level>,
        /// An error is as good as the right rows.
        pub may_refuse: Option<bool>,
    }
}

record! {
    pub struct FeedRange {
        /// The first version. Default: 0.
        pub from: Option<u64>,
        /// The last version. Default: the latest.
        pub to: Option<u64>,
        /// Starts at the first version committed at or after this time.
        pub from_timestamp: Option<Time>,
        /// Ends at the last version committed at or before this time.
        pub to_timestamp: Option<Time>,
    }
}

#[derive(Clone, Debug)]
pub enum Versions {
    All,
    Latest,
    Listed(Vec<At<u64>>),
}

impl Decode for Versions {
    fn decode(node: &Node, mistakes: &mut Mistakes) -> Option<Self> {
        match node.text() {
            Some("all") => Some(Self::All),
            Some("latest") => Some(Self::Latest),
            _ if node.items().is_some() => Vec::decode(node, mistakes).map(Self::Listed),
            _ => crate::spec::decode::wrong_kind("`all`, `latest` or a list of versions", node, mistakes),
        }
    }

    fn encode(&self) -> Node {
        match self {
            Self::All => Node::word("all"),
            Self::Latest => Node::word("latest"),
            Self::Listed(versions) => versions.encode(),
        }
    }

    fn json_schema() -> Json {
        json!({"anyOf": [{"enum": ["all", "latest"]}, super::ListOf::<u64>::json_schema()]})
    }
}

record! {
    /// The author's own statement of the answer. Every matcher given must hold.
    pub struct Expect {
        /// Exactly these rows, in any order, duplicates counted.
        pub rows: Option<At<RowList>>,
        /// All of these rows are there. A mapping may name only some columns.
        pub contains: Option<RowList>,
        /// None of these rows is there. A mapping may name only some columns.
        pub excludes: Option<RowList>,
        /// That many rows.
        pub count: Option<At<u64>>,
        /// The expression is true of every row.
        pub all: Vec<At<Sql>>,
        /// The expression is true of at least one row.
        pub any: Vec<At<Sql>>,
        /// The expression is true of no row.
        pub none: Vec<At<Sql>>,
        /// The expression is true of exactly that many rows.
        pub exactly: Vec<At<ExpectedCount>>,
        /// The expression is true of that many rows or more.
        pub at_least: Vec<At<ExpectedCount>>,
        /// The expression is true of that many rows or fewer.
        pub at_most: Vec<At<ExpectedCount>>,
        /// That many live data files.
        pub files: Option<At<u64>>,
        /// The table's protocol.
        pub protocol: Option<At<ExpectedProtocol>>,
        /// What the commit's actions hold.
        pub log: Vec<At<ExpectedActions>>,
        /// The read must fail, with this code.
        pub error: Option<At<String>>,
    }
}

record! {
    pub struct ExpectedCount {
        /// The number of rows.
        pub count: u64,
        /// The rows to count. Default: all.
        pub r#where: Option<At<Sql>>,
    }
}

record! {
    pub struct ExpectedProtocol {
        /// `minReaderVersion`.
        pub reader: Option<i64>,
        /// `minWriterVersion`.
        pub writer: Option<i64>,
        /// Exactly the listed features, in any order.
        pub features: Option<Vec<String>>,
    }
}

record! {
    pub struct ExpectedActions {
        /// The kind of action, such as `add`.
        pub action: At<String>,
        /// How many of them fit `has` and `lacks`. Default: at least one.
        pub count: Option<u64>,
        /// Dotted paths that are present, or a mapping of paths to their values.
        pub has: Option<Has>,
        /// Dotted paths that are absent or null.
        pub lacks: Vec<String>,
    }
}

/// Dotted paths, each with the value that it must have, if one is given.
#[derive(Clone, Debug)]
pub struct Has(pub Vec<(String, Option<Node>)>);

impl Decode for Has {
    fn decode(node: &Node, mistakes: &mut Mistakes) -> Option<Self> {
        Some(Self(match node.entries() {
            Some(_) => Entries::decode(node, mistakes)?
                .0
                .into_iter()
                .map(|(path, value)| (path.value, Some(value)))
                .collect(),
            None => Vec::decode(node, mistakes)?.into_iter().map(|path| (path, None)).collect(),
        }))
    }

    fn encode(&self) -> Node {
        let with_values =
            self.0.iter().map(|(path, value)| Some((At::nowhere(path.clone()), value.clone()?)));
        let paths = || self.0.iter().map(|(path, _)| path.clone()).collect::<Vec<_>>().encode();
        with_values.collect::<Option<_>>().map_or_else(paths, |entries| Entries(entries).encode())
    }

    fn json_schema() -> Json {
        json!({"anyOf": [{"type": "object"}, Vec::<String>::json_schema()]})
    }
}
