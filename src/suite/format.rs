//! The JSON files of a built suite. Their doc comments become the published JSON Schemas.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::expr::{Expr, ExpressionTree};
use crate::protocol::actions::Metadata;
use crate::protocol::features::Protocol;
use crate::protocol::{Properties, Schema};

/// The version of the output format, which the manifest states.
pub const FORMAT_VERSION: u32 = 1;

/// The file in a suite's root that lists its tables.
pub const MANIFEST_FILE: &str = "manifest.json";
/// The file in a table's folder that holds its [`TableInfo`].
pub const TABLE_INFO_FILE: &str = "table_info.json";
/// The file in a table's folder that holds its [`TableMetadata`].
pub const TABLE_METADATA_FILE: &str = "table_metadata.json";
/// The file in a table's folder that holds the rows of its latest version.
pub const TABLE_CONTENT_FILE: &str = "parquet/table_content.parquet";
/// The file in a catalog-managed table's folder that holds the catalog's answer.
pub const CATALOG_FILE: &str = "catalog.json";
/// Lists the files that dat made in a table's folder.
pub const INVENTORY_FILE: &str = "inventory.json";
/// What dat 0.1.0 wrote in place of the inventory.
pub const SHORT_INVENTORY_FILE: &str = ".dat-files.json";
/// The folder in a table's folder that is the Delta table itself.
pub const DELTA_FOLDER: &str = "delta";
/// The folder in a table's folder that has a file for each [`Check`].
pub const CHECKS_FOLDER: &str = "specs";
/// The entry of an expected file's footer that holds its Delta schema, if it has an interval, a user-defined
/// type or a `char`. Spark keeps a file's schema under the same key.
pub(crate) const FOOTER_SCHEMA_KEY: &str = "org.apache.spark.sql.parquet.row.metadata";

/// The name of the check that reads all of the latest version.
pub const LATEST_READ: &str = "read_latest";

/// The tag of a table whose log names files by their absolute place.
pub const ABSOLUTE_PATHS_TAG: &str = "absolute-paths";
/// The tag of a table that is read through a catalog.
pub const CATALOG_TAG: &str = "catalog-managed";
/// The tag of a table with a file name that Windows refuses.
pub const NOT_FOR_WINDOWS_TAG: &str = "not-for-windows";

/// A check's expected rows, from its table's folder.
pub fn expected_file(check: &str) -> String {
    format!("expected/{check}/expected_data/part-00000.parquet")
}

/// The bytes of one of a suite's JSON files: indented, with a line break at the end.
pub fn pretty_json(value: &impl Serialize) -> Vec<u8> {
    let mut bytes = serde_json::to_vec_pretty(value).expect("dat's own types have only string keys");
    bytes.push(b'\n');
    bytes
}

/// Every table of a built suite.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Manifest {
    /// The version of the output format.
    pub format_version: u32,
    /// The version of dat that last built tables into the suite. The first release did not state it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dat_version: Option<String>,
    /// The digest of all the tables, by which reports name the suite. The first release did not state it.
    #[serde(skip_serializing_if = "Option::is_none")]
    suite: Option<String>,
    /// The tables by name.
    pub tables: BTreeMap<String, ManifestEntry>,
}

impl Manifest {
    /// The manifest of a suite that this dat is about to build.
    pub(crate) fn empty() -> Self {
        Self { format_version: FORMAT_VERSION, dat_version: None, suite: None, tables: BTreeMap::new() }
    }

    /// The bytes of its file, which names the suite by the tables that it has now.
    pub(crate) fn to_json(&self) -> Vec<u8> {
        pretty_json(&Self { suite: Some(self.digest()), ..self.clone() })
    }

    /// Names the suite: it is the same only for the same tables, byte for byte.
    pub fn digest(&self) -> String {
        let mut tables = String::new();
        for (name, entry) in &self.tables {
            tables += &format!("{name} {}\n", entry.digest);
        }
        format!("{:016x}", xxh3_64(tables.as_bytes()))
    }
}

/// One table of a built suite.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ManifestEntry {
    /// The spec file that the table was built from.
    pub spec: String,
    /// The folder under `tables/` that holds the table.
    pub kind: TableKind,
    /// The table features that the latest protocol lists or implies.
    pub features: Vec<String>,
    /// XXH3-128 of the names, contents and set modification times of the table's files.
    pub digest: String,
}

/// Whether a table is to be read or refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum TableKind {
    /// A table that a reader must read.
    Generated,
    /// A table that a reader must refuse.
    Invalid,
}

impl TableKind {
    /// Both kinds.
    pub const ALL: [Self; 2] = [Self::Generated, Self::Invalid];

    /// The folder of such tables, from the suite's root.
    pub fn folder(self) -> &'static str {
        match self {
            Self::Generated => "tables/generated",
            Self::Invalid => "tables/invalid",
        }
    }
}

/// A table at its latest version, in the original DAT layout.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct TableMetadata {
    pub name: String,
    pub description: String,
    /// The latest version.
    pub version: u64,
    pub schema: Schema,
    pub partition_columns: Vec<String>,
    /// The log's `configuration`, exactly.
    pub properties: Properties,
    pub min_reader_version: i32,
    pub min_writer_version: i32,
    /// Empty unless the reader version is 3.
    pub reader_features: Vec<String>,
    /// Empty unless the writer version is 7.
    pub writer_features: Vec<String>,
}

/// A table at its latest version, in the layout of DAT's acceptance workloads.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct TableInfo {
    pub name: String,
    pub description: String,
    pub schema: Schema,
    pub protocol: Protocol,
    pub log_info: LogInfo,
    pub properties: Properties,
    pub data_layout: DataLayout,
    pub tags: Vec<String>,
    /// The ids of the protocol requirements that the table exercises.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub covers: Vec<String>,
    /// The bug report that inspired the table.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
    /// What a reader must implement to read every version: reader features, listed or implied.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub reader_features: Vec<String>,
    /// The warning and error codes that `dat validate` gives for the table.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub diagnostics: Vec<String>,
    /// For a table whose log has absolute paths, the `delta` folder that they point into.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub absolute_root: Option<String>,
}

/// The size of a table's log, and of the latest version.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct LogInfo {
    /// Live data files.
    pub num_add_files: u64,
    /// Tombstones.
    pub num_remove_files: u64,
    /// The sum of the live data files' sizes.
    pub size_in_bytes: u64,
    /// Commit files in the log.
    pub num_commits: u64,
    /// Actions in those commit files.
    pub num_actions: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_checkpoint_version: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_crc_version: Option<u64>,
    /// Files of the last checkpoint, sidecars included.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub num_checkpoint_files: Option<u64>,
}

/// How the latest version's rows are divided among files.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct DataLayout {
    pub num_clustering_columns: u64,
    pub num_partition_columns: u64,
    pub num_distinct_partitions: u64,
}

/// One question for a reader, and its answer. It has `expected` or `error`, never both.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Check {
    /// What is asked for.
    #[serde(rename = "type")]
    pub kind: CheckKind,
    #[serde(flatten)]
    pub query: Query,
    /// The right answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected: Option<Expected>,
    /// The read must fail.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<ExpectedError>,
    /// How firmly the protocol demands the answer.
    #[serde(default)]
    pub level: Level,
    /// How firmly the protocol demands that a reader answers at all. A refusal fails at the weaker of this and
    /// `level`, while another answer fails at `level`.
    #[serde(default, skip_serializing_if = "Level::is_must")]
    pub support: Level,
    /// The right rows or an error pass; other rows never do.
    #[serde(default, rename = "mayRefuse", skip_serializing_if = "std::ops::Not::not")]
    pub may_refuse: bool,
    /// The table is opened by its path alone, although it has a `catalog.json`.
    #[serde(default, rename = "byPath", skip_serializing_if = "std::ops::Not::not")]
    pub by_path: bool,
    /// The ids of the protocol requirements that the table exercises.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub covers: Vec<String>,
    /// For a filtered read: the data files, by their paths from the table's root, whose partition values or
    /// statistics prove that no row of theirs matches.
    #[serde(default, rename = "skippableFiles", skip_serializing_if = "Vec::is_empty")]
    pub skippable_files: Vec<String>,
    /// For a snapshot: the last `txn` version of each application.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub transactions: BTreeMap<String, i64>,
    /// For a snapshot: the configuration of each metadata domain, or null for one that was removed.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub domains: BTreeMap<String, Option<String>>,
}

/// What a check asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum CheckKind {
    /// The rows of one version.
    Read,
    /// The protocol and metadata of one version.
    Snapshot,
    /// The change feed over a range of versions, both ends included.
    Cdf,
}

impl CheckKind {
    /// The name of the check of this kind that a spec's read of this name becomes.
    pub(crate) fn check_name(self, read: &str) -> String {
        match self {
            Self::Read => format!("read_{read}"),
            Self::Snapshot => format!("snapshot_{read}"),
            Self::Cdf => format!("{read}_cdf"),
        }
    }
}

/// What a check asks. Times are `yyyy-MM-dd HH:mm:ss.SSS`, in UTC. No version and no time means the latest.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Query {
    /// The version to read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub version: Option<u64>,
    /// The time at which to read: the latest version up to it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub timestamp: Option<String>,
    /// The first version of the change feed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start_version: Option<u64>,
    /// The last version of the change feed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub end_version: Option<u64>,
    /// The change feed starts with the first version from this time on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start_timestamp: Option<String>,
    /// The change feed ends with the latest version up to this time.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub end_timestamp: Option<String>,
    /// A filter in Spark SQL. It applies before `columns`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub predicate: Option<String>,
    /// The predicate as a typed tree, for readers that parse no SQL.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub filter: Option<ExpressionTree>,
    /// The columns to return, in order.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub columns: Option<Vec<String>>,
}

impl Query {
    /// Asks about the whole table at one version.
    pub fn at_version(version: u64) -> Self {
        Self { version: Some(version), ..Self::default() }
    }

    /// Gives the query the tree of its predicate.
    pub(crate) fn set_filter(&mut self, predicate: &Expr) {
        self.filter = Some(predicate.to_tree());
    }
}

/// The right answer to a check.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Expected {
    /// The rows are in `expected/<check>/expected_data/`.
    Rows {
        #[serde(rename = "rowCount")]
        row_count: u64,
        /// The version's data files that are not skippable. An engine may rightly open more or fewer.
        #[serde(rename = "fileCount", skip_serializing_if = "Option::is_none")]
        file_count: Option<u64>,
        /// The number of skippable files.
        #[serde(rename = "filesSkipped", skip_serializing_if = "Option::is_none")]
        files_skipped: Option<u64>,
    },
    /// The actions in force, as the log has them.
    Snapshot { protocol: Protocol, metadata: Box<Metadata> },
}

/// Why a reader must refuse.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ExpectedError {
    /// Spark's error class, where it has one. Any refusal passes.
    pub error_code: String,
    /// The reason, for people.
    pub error_message: String,
}

/// How firmly the protocol demands the answer.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// The protocol demands it.
    #[default]
    Must,
    /// The protocol advises it.
    Should,
    /// The protocol or SQL leaves it open.
    May,
}

impl Level {
    /// Whether it is the default, which files leave out.
    pub(crate) fn is_must(&self) -> bool {
        *self == Self::Must
    }
}
