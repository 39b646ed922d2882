//! The keys of the spec language.
//!
//! The doc comment of each key is published in the JSON Schema, and editors show it as the key's help. So it
//! speaks to the author of a spec.

mod catalog;
mod columns;
mod commits;
mod expect;
mod live;
mod merge;
mod operations;
mod protocol;
mod query;
mod reads;
mod rows;
mod sql;
mod tamper;
mod time;
mod upkeep;
mod write;

use serde_json::{Value as Json, json};

pub use catalog::*;
pub use columns::*;
pub use commits::*;
pub use expect::*;
pub use live::*;
pub use merge::*;
pub use operations::*;
pub use protocol::*;
pub use query::*;
pub use reads::*;
pub use rows::*;
pub use sql::*;
pub use tamper::*;
pub use time::*;
pub use upkeep::*;
pub use write::*;

use super::decode::{Decode, Entries, Overlay, record};
use super::{At, Node};
use crate::suite::format::Level;

record! {
    /// The spec of one table, with its templates expanded.
    pub struct Spec {
        /// The table's name, which is also its folder's. It may hold letters, digits, `_` and `-`. The
        /// default is the file's name without its extension.
        pub name: Option<At<String>>,
        /// One sentence that says what a correct reader does with this table.
        pub description: Option<String>,
        /// The ids of the protocol requirements that the table tests. `dat coverage` lists them.
        pub covers: Vec<At<String>>,
        /// Labels of your own choice, by which tables can be selected.
        pub tags: Vec<String>,
        /// The URL of the bug report that inspired the table.
        pub source: Option<String>,
        /// The table's columns in order, each written as `name: type`. A column list as in SQL will also do,
        /// such as `id BIGINT NOT NULL, name STRING`.
        pub schema: At<ColumnSpecs>,
        /// The partition columns.
        pub partition_by: Vec<At<String>>,
        /// The clustering columns.
        pub cluster_by: Vec<At<String>>,
        /// The table properties, which are written to the table as given.
        pub properties: PropertyEntries,
        /// Table features to add to those that the types, properties and commits already imply.
        pub features: Vec<At<FeatureName>>,
        /// The protocol of version 0. The default is the lowest that supports the table's features, and at
        /// least reader version 1 and writer version 2.
        pub protocol: Option<At<ProtocolVersions>>,
        /// Options for how the table's files are written. They never change its rows.
        pub write: Overlay<Write>,
        /// The table's history. The first commit is version 0, the next is version 1, and so on.
        pub commits: At<Commits>,
        /// For a catalog-managed table: further commits whose files are in the folder, although the catalog's
        /// answer ends before them. A reader must ignore them.
        pub past_catalog: FurtherCommits,
        /// Edits to the table's files, which are made after the last commit.
        pub tamper: Vec<At<Tamper>>,
        /// Says that a reader must refuse the latest version. The value is the error code to record.
        pub invalid: Option<At<String>>,
        /// The warning and error codes that `dat validate` must give for the table.
        pub diagnostics: Vec<At<String>>,
        /// How firmly the protocol demands the answers. This is the default for all the table's checks.
        pub level: Option<Level>,
        /// How firmly the protocol demands that a reader answers at all. Below `must`, a refusal is only
        /// advisory, while wrong rows still fail at `level`. This is the default for all the table's checks.
        pub support: Option<Level>,
        /// Whether a reader may give an error in place of the right rows. This is the default for all the
        /// table's checks.
        pub may_refuse: bool,
        /// Questions for readers, in addition to the full reads that every table gets.
        pub reads: Vec<At<Read>>,
        /// Columns on which to test file skipping. dat adds reads that filter on each data file's minimum and
        /// maximum.
        pub probes: Vec<At<String>>,
        /// The versions that get a full read: `all`, `latest` or a list. The default is `all` for up to 20
        /// commits, and `latest` for more.
        pub versions: Option<Versions>,
        /// Scenarios for `dat test --live`, in which an engine meets a rival's commits or a fault of the store.
        pub live: Vec<At<Scenario>>,
        /// Named lists of values. The file makes one table for each combination, and templates can use the
        /// names.
        pub matrix: Entries<Vec<Node>>,
        /// Named values that templates can use.
        pub vars: Entries<Node>,
    }
}

impl Spec {
    /// Every operation: those of the commits, and then those of the scenarios.
    pub fn operations(&self) -> impl Iterator<Item = &At<Operation>> {
        let of_commits =
            self.commits.0.iter().chain(&self.past_catalog.0).flat_map(|commit| commit.operations());
        of_commits.chain(self.live.iter().flat_map(|scenario| scenario.operations()))
    }

    /// The fields that hold those operations.
    pub fn operations_mut(&mut self) -> impl Iterator<Item = &mut Option<At<Operation>>> {
        let commits = self.commits.value.0.iter_mut().chain(&mut self.past_catalog.0);
        let of_commits = commits.flat_map(|commit| commit.value.operations_mut());
        of_commits.chain(self.live.iter_mut().flat_map(|scenario| scenario.value.operations_mut()))
    }

    /// The spec as a document again, without the keys that have their default values.
    pub fn to_node(&self) -> Node {
        self.encode()
    }
}

/// The JSON Schema that lets an editor complete and check a spec.
pub fn json_schema() -> Json {
    let mut schema = json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "Spec",
        "description": "A spec describes one Delta table: its columns, its commits, and what readers are asked.",
    });
    if let Json::Object(members) = Spec::json_schema() {
        for (key, value) in members {
            schema[key] = value;
        }
    }
    let ignored = "A key that starts with `x-` is ignored, so it is a good place to define YAML anchors.";
    schema["patternProperties"] = json!({"^x-": {"description": ignored}});
    schema["definitions"] = json!({
        "template": {"type": "string", "pattern": "\\{[{%]"},
        "commits": Commits::definition(),
        "properties": PropertyEntries::definition(),
        "expect": Expect::definition(),
    });
    schema
}
