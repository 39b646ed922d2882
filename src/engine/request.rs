//! What an engine is asked, and the names of its operations.

use std::fmt;

use serde::Serialize;

use super::WriteRequest;
use crate::suite::format::Query;

/// One thing that an engine is asked. It serialises to the fields of an adapter's request.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged, rename_all_fields = "camelCase")]
#[non_exhaustive]
pub enum Request {
    /// Asks for the rows of one version.
    Read(Query),
    /// Asks for rows whose columns include `_metadata.row_id` or `_metadata.row_commit_version`.
    RowTracking(Query),
    /// Asks for the rows of the change feed.
    Cdf(Query),
    /// Asks for a bare `count(*)`, as an [`Answer::Count`](super::Answer::Count).
    Count(Query),
    /// Asks for the protocol and metadata, as an [`Answer::Snapshot`](super::Answer::Snapshot).
    Snapshot(Query),
    /// Asks for an application's last version, as an [`Answer::Txn`](super::Answer::Txn).
    Txn {
        /// The version of the table to look in.
        #[serde(flatten)]
        query: Query,
        /// The application.
        app_id: String,
    },
    /// Asks for domain metadata, as an [`Answer::Domains`](super::Answer::Domains).
    Domains {
        /// The version of the table to look in.
        #[serde(flatten)]
        query: Query,
        /// The names of the domains.
        domains: Vec<String>,
    },
    /// Asks for a change of the table. The answer is [`Answer::Done`](super::Answer::Done).
    Write(WriteRequest),
    /// Asks for an object that stays open on the table, under the name of the location's
    /// [`handle`](super::TableLocation::handle). The answer is [`Answer::Done`](super::Answer::Done).
    Open,
    /// Asks to let go of the object that [`Open`](Self::Open) made. The answer is the same.
    Close,
}

impl Request {
    /// The name of the operation, as a greeting lists it.
    pub fn op(&self) -> &'static str {
        self.operation().name()
    }

    /// The operation that an engine must serve to be asked this.
    pub(crate) fn operation(&self) -> EngineOp {
        match self {
            Self::Read(_) => EngineOp::Read,
            Self::RowTracking(_) => EngineOp::RowTracking,
            Self::Cdf(_) => EngineOp::Cdf,
            Self::Count(_) => EngineOp::Count,
            Self::Snapshot(_) => EngineOp::Snapshot,
            Self::Txn { .. } => EngineOp::Txn,
            Self::Domains { .. } => EngineOp::Domains,
            Self::Write(write) => write.operation(),
            Self::Open => EngineOp::Open,
            Self::Close => EngineOp::Close,
        }
    }
}

/// An operation that a greeting may list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EngineOp {
    Read,
    Count,
    Cdf,
    RowTracking,
    Snapshot,
    Txn,
    Domains,
    Create,
    Append,
    TxnAppend,
    Overwrite,
    Delete,
    Truncate,
    Update,
    UpdateFields,
    Merge,
    MergeInto,
    Alter,
    Optimize,
    Restore,
    Checkpoint,
    Vacuum,
    SetDomains,
    Checksum,
    CleanLog,
    Open,
    Close,
}

impl EngineOp {
    /// The operations that read a table, the plainest first.
    pub const READS: [Self; 7] =
        [Self::Read, Self::Count, Self::Cdf, Self::RowTracking, Self::Snapshot, Self::Txn, Self::Domains];

    /// The operations that change a table.
    pub const WRITES: [Self; 18] = [
        Self::Create,
        Self::Append,
        Self::TxnAppend,
        Self::Overwrite,
        Self::Delete,
        Self::Truncate,
        Self::Update,
        Self::UpdateFields,
        Self::Merge,
        Self::MergeInto,
        Self::Alter,
        Self::Optimize,
        Self::Restore,
        Self::Checkpoint,
        Self::Vacuum,
        Self::SetDomains,
        Self::Checksum,
        Self::CleanLog,
    ];

    /// The operations that make and end a handle.
    pub const OF_HANDLES: [Self; 2] = [Self::Open, Self::Close];

    /// Every operation, the reads first.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::READS.into_iter().chain(Self::WRITES).chain(Self::OF_HANDLES)
    }

    /// Whether it leaves the table as it is.
    #[cfg(feature = "cli")]
    pub fn is_read(self) -> bool {
        Self::READS.contains(&self)
    }

    /// Its name in greetings, requests and reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Read => "read",
            Self::Count => "count",
            Self::Cdf => "cdf",
            Self::RowTracking => "row_tracking",
            Self::Snapshot => "snapshot",
            Self::Txn => "txn",
            Self::Domains => "domains",
            Self::Create => "create",
            Self::Append => "append",
            Self::TxnAppend => "txn_append",
            Self::Overwrite => "overwrite",
            Self::Delete => "delete",
            Self::Truncate => "truncate",
            Self::Update => "update",
            Self::UpdateFields => "update_fields",
            Self::Merge => "merge",
            Self::MergeInto => "merge_into",
            Self::Alter => "alter",
            Self::Optimize => "optimize",
            Self::Restore => "restore",
            Self::Checkpoint => "checkpoint",
            Self::Vacuum => "vacuum",
            Self::SetDomains => "set_domains",
            Self::Checksum => "checksum",
            Self::CleanLog => "clean_log",
            Self::Open => "open",
            Self::Close => "close",
        }
    }
}

impl fmt::Display for EngineOp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
