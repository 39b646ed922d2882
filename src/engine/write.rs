//! What a writer is asked. These types serialise to an adapter's requests, with their keys in the order of
//! their fields, and their doc comments become part of the protocol's JSON Schema.

use std::collections::BTreeMap;
use std::ops::Not;
use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Serialize, Serializer};

use super::{EngineOp, TableAlteration};
use crate::expr::ExpressionTree;
use crate::protocol::Schema;

/// One change of a table.
///
/// An `input` is a Parquet file with the table's logical columns, in order, less the generated and identity
/// columns that the writer must fill. A column's path lists the names from the top-level column down, with
/// `element`, `key` and `value` for the parts of arrays and maps.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(tag = "op", rename_all = "lowercase", rename_all_fields = "camelCase")]
#[non_exhaustive]
pub enum WriteRequest {
    /// Makes an empty table in a folder that is empty or absent.
    #[non_exhaustive]
    Create {
        /// The columns. Their metadata has any comments, generation expressions, identities and defaults.
        schema: Schema,
        /// The names of the partition columns.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        partition_by: Vec<String>,
        /// The paths of the clustering columns.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        cluster_by: Vec<Vec<String>>,
        /// The table properties.
        #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
        properties: BTreeMap<String, String>,
        /// The table features that nothing else in the request implies.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        features: Vec<String>,
    },
    /// Adds rows.
    #[non_exhaustive]
    Append {
        /// The input has other columns than the table, or in another order, or with other types. They go by name.
        #[serde(default, skip_serializing_if = "Not::not")]
        by_name: bool,
        /// The input's columns go by name, and the table gains the columns and struct fields that only it has.
        #[serde(default, skip_serializing_if = "Not::not")]
        merge_schema: bool,
        /// The file with the rows.
        #[serde(serialize_with = "write_path")]
        input: PathBuf,
    },
    /// Adds rows and records a `txn` in one commit, unless the application has reached that version already.
    #[serde(rename = "txn_append")]
    #[non_exhaustive]
    TxnAppend {
        /// The application.
        app_id: String,
        /// The version that it reaches with these rows, in its own numbering.
        app_version: i64,
        /// The file with the rows.
        #[serde(serialize_with = "write_path")]
        input: PathBuf,
    },
    /// Replaces all rows, or those that match a condition.
    #[non_exhaustive]
    Overwrite {
        /// The schema that replaces the table's, if it is to be replaced.
        #[serde(skip_serializing_if = "Option::is_none")]
        schema: Option<Schema>,
        /// The partition columns that replace the table's, if they are to be replaced.
        #[serde(skip_serializing_if = "Option::is_none")]
        partition_by: Option<Vec<String>>,
        /// The rows to replace, if not all.
        #[serde(flatten)]
        condition: Option<WriteCondition>,
        /// Replaces only the partitions that the new rows belong to.
        #[serde(default, skip_serializing_if = "Not::not")]
        dynamic: bool,
        /// The input has other columns than the table, or in another order, or with other types. They go by name.
        #[serde(default, skip_serializing_if = "Not::not")]
        by_name: bool,
        /// The input's columns go by name, and the table gains the columns and struct fields that only it has.
        #[serde(default, skip_serializing_if = "Not::not")]
        merge_schema: bool,
        /// The file with the new rows.
        #[serde(serialize_with = "write_path")]
        input: PathBuf,
    },
    /// Deletes the rows that match a condition.
    #[non_exhaustive]
    Delete {
        /// The rows to delete.
        #[serde(flatten)]
        condition: WriteCondition,
    },
    /// Removes all rows, as `TRUNCATE TABLE` does.
    Truncate,
    /// Updates all rows, or those that match a condition.
    #[non_exhaustive]
    Update {
        /// The new value of each column that changes, by the column's name.
        set: IndexMap<String, SqlExpression>,
        /// The rows to update, if not all.
        #[serde(flatten)]
        condition: Option<WriteCondition>,
    },
    /// Does the same, where some of what is set are fields of structs.
    #[serde(rename = "update_fields")]
    #[non_exhaustive]
    UpdateFields {
        /// The new value of each column or field that changes.
        set: Vec<NewValue>,
        /// The rows to update, if not all.
        #[serde(flatten)]
        condition: Option<WriteCondition>,
    },
    /// Merges source rows into the table, on equality of a key.
    #[non_exhaustive]
    Merge {
        /// The names of the key's columns.
        key: Vec<String>,
        /// What happens to a row of the table that a source row matches.
        when_matched: MatchedAction,
        /// What happens to a source row that matches none.
        when_not_matched: UnmatchedAction,
        /// The file with the source rows.
        #[serde(serialize_with = "write_path")]
        input: PathBuf,
    },
    /// Merges source rows that have any columns, as `MERGE INTO` does. In its trees, the path of a column starts
    /// with one of the two aliases.
    #[serde(rename = "merge_into")]
    #[non_exhaustive]
    MergeInto {
        /// The name by which expressions know the source.
        source_alias: String,
        /// The name by which expressions know the table.
        target_alias: String,
        /// The condition on which two rows match.
        on: SqlExpression,
        /// The clauses for a row of the table that a source row matches. The first that applies is taken.
        when_matched: Vec<WhenClause>,
        /// The clauses for a source row that matches none.
        when_not_matched: Vec<WhenClause>,
        /// The clauses for a row of the table that no source row matches.
        when_not_matched_by_source: Vec<WhenClause>,
        /// The table gains the columns and struct fields that only the source has, if a clause sets them.
        #[serde(default, skip_serializing_if = "Not::not")]
        merge_schema: bool,
        /// The file with the source rows.
        #[serde(serialize_with = "write_path")]
        input: PathBuf,
    },
    /// Makes one change to the table's schema, properties or protocol.
    Alter(TableAlteration),
    /// Compacts data files.
    #[non_exhaustive]
    Optimize {
        /// The partitions to compact, if not all.
        #[serde(flatten)]
        condition: Option<WriteCondition>,
        /// The paths of the columns to z-order by.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        z_order_by: Vec<Vec<String>>,
        /// The size of a file to aim at, in bytes.
        #[serde(skip_serializing_if = "Option::is_none")]
        target_size: Option<u64>,
    },
    /// Restores an earlier version.
    #[non_exhaustive]
    Restore {
        /// The version, in the engine's own numbering.
        version: u64,
    },
    /// Writes a checkpoint of the latest version.
    Checkpoint,
    /// Removes unused files, with a retention of zero.
    Vacuum,
    /// Sets and removes metadata domains, in one commit that changes nothing else.
    #[serde(rename = "set_domains")]
    #[non_exhaustive]
    SetDomains {
        /// The configuration of each domain, or null for one that is to be removed.
        domains: IndexMap<String, Option<String>>,
    },
    /// Writes the checksum file of the latest version.
    Checksum,
    /// Removes the log's files that have expired, as far as a checkpoint allows.
    #[serde(rename = "clean_log")]
    CleanLog,
}

impl WriteRequest {
    /// Names the file with the rows, if the request takes any.
    #[cfg(feature = "live")]
    pub(crate) fn set_input(&mut self, file: &Path) {
        if let Self::Append { input, .. }
        | Self::TxnAppend { input, .. }
        | Self::Overwrite { input, .. }
        | Self::Merge { input, .. }
        | Self::MergeInto { input, .. } = self
        {
            file.clone_into(input);
        }
    }

    /// The operation that an engine must serve to be asked this.
    pub(crate) fn operation(&self) -> EngineOp {
        match self {
            Self::Create { .. } => EngineOp::Create,
            Self::Append { .. } => EngineOp::Append,
            Self::TxnAppend { .. } => EngineOp::TxnAppend,
            Self::Overwrite { .. } => EngineOp::Overwrite,
            Self::Delete { .. } => EngineOp::Delete,
            Self::Update { .. } => EngineOp::Update,
            Self::Truncate => EngineOp::Truncate,
            Self::UpdateFields { .. } => EngineOp::UpdateFields,
            Self::Merge { .. } => EngineOp::Merge,
            Self::MergeInto { .. } => EngineOp::MergeInto,
            Self::SetDomains { .. } => EngineOp::SetDomains,
            Self::Checksum => EngineOp::Checksum,
            Self::CleanLog => EngineOp::CleanLog,
            Self::Alter(_) => EngineOp::Alter,
            Self::Optimize { .. } => EngineOp::Optimize,
            Self::Restore { .. } => EngineOp::Restore,
            Self::Checkpoint => EngineOp::Checkpoint,
            Self::Vacuum => EngineOp::Vacuum,
        }
    }
}

/// A condition on rows, in two forms that mean the same.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct WriteCondition {
    /// The condition as a tree.
    pub filter: ExpressionTree,
    /// The condition in Spark SQL.
    pub predicate: String,
}

/// An expression, in two forms that mean the same.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SqlExpression {
    /// The expression in Spark SQL.
    pub sql: String,
    /// The expression as a tree.
    pub tree: ExpressionTree,
}

/// What a merge does to a row of the table that a source row matches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum MatchedAction {
    /// It sets every column that the source has.
    Update,
    /// It deletes the row.
    Delete,
    /// It leaves the row as it is.
    Ignore,
}

/// What a merge does with a source row that matches no row of the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum UnmatchedAction {
    /// It inserts the row.
    Insert,
    /// It leaves the row out.
    Ignore,
}

/// One clause of a [`MergeInto`](WriteRequest::MergeInto).
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct WhenClause {
    /// What it does.
    pub action: WhenAction,
    /// What must be true of a row for the clause to take it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub condition: Option<SqlExpression>,
    /// What it sets. An update or an insert without this sets the source's columns by their names, as `*` does.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub set: Vec<NewValue>,
}

/// What a clause of a merge does to a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum WhenAction {
    /// It sets columns of the table's row.
    Update,
    /// It deletes the table's row.
    Delete,
    /// It adds a row.
    Insert,
}

/// A column or a field, and the value that it is to have.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct NewValue {
    /// Its path.
    pub path: Vec<String>,
    /// Its new value.
    #[serde(flatten)]
    pub value: SqlExpression,
}

/// serde's own way fails on a path that is not UTF-8.
fn write_path<S: Serializer>(path: &Path, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&path.to_string_lossy())
}
