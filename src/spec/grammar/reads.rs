//! `reads` and `versions`: what readers are asked.

use serde_json::{Value as Json, json};

use super::{Expect, ListOf, Sql, Time};
use crate::spec::decode::{Decode, record, words, wrong_kind};
use crate::spec::{At, Mistakes, Node};
use crate::suite::format::Level;

words!(impl Level { "must" => Must, "should" => Should, "may" => May, });

record! {
    /// One question for readers, which becomes one check.
    pub struct Read {
        /// The name of the read. Its check is called `read_<name>`, or `<name>_cdf` if it reads the change
        /// feed.
        pub name: At<String>,
        /// The version to read. The default is the latest.
        pub version: Option<At<u64>>,
        /// Reads the last version that was committed at or before this time.
        pub timestamp: Option<At<Time>>,
        /// Returns only the rows for which this SQL expression is true.
        pub r#where: Option<At<Sql>>,
        /// The columns to return, in order. The default is all of them.
        pub columns: Option<At<Vec<At<String>>>>,
        /// Reads the change feed over this range, which includes both of its ends.
        pub changes: Option<At<FeedRange>>,
        /// What must be true of the rows that the read returns. The build fails if it is not.
        pub expect: Option<At<Box<Expect>>>,
        /// The read is left out if this is false.
        pub when: bool,
        /// How firmly the protocol demands the answer.
        pub level: Option<Level>,
        /// How firmly the protocol demands that a reader answers at all. Below `must`, a refusal is only
        /// advisory, while wrong rows still fail at `level`.
        pub support: Option<Level>,
        /// Whether a reader may give an error in place of the right rows.
        pub may_refuse: Option<bool>,
    }
}

record! {
    /// The versions whose changes a read of the change feed returns.
    pub struct FeedRange {
        /// The first version. The default is 0.
        pub from: Option<u64>,
        /// The last version. The default is the latest.
        pub to: Option<u64>,
        /// Starts at the first version that was committed at or after this time.
        pub from_timestamp: Option<Time>,
        /// Ends at the last version that was committed at or before this time.
        pub to_timestamp: Option<Time>,
    }
}

/// The versions that get a full read.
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
            _ => wrong_kind("`all`, `latest` or a list of versions", node, mistakes),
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
        json!({"anyOf": [{"enum": ["all", "latest"]}, ListOf::<u64>::json_schema()]})
    }
}
