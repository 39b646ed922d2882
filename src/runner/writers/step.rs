//! One step of a writer's test: what it asks, and where it stands in the table's history.

use itertools::Itertools;

use super::requests::Unaskable;
use crate::engine::{TableAlteration, WriteRequest};
use crate::model::writes::WriterInput;
use crate::spec::grammar::Operation;

/// A moment in a table's history.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Point {
    /// Made, and empty. A spec's first commit creates the table as it writes.
    Created,
    /// After the spec's commit of this version.
    Version(usize),
}

impl Point {
    /// The point that a version's commit starts from.
    pub fn before(version: usize) -> Self {
        version.checked_sub(1).map_or(Self::Created, Self::Version)
    }
}

/// What a step does, as far as that decides how it is judged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum StepKind {
    Create,
    /// An `append`, `delete`, `update` or `merge`, which touches certain rows and no others.
    EditRows,
    Overwrite,
    Restore,
    Alter,
    Optimize,
    Checkpoint,
    Vacuum,
    #[cfg(feature = "cli")]
    CleanLog,
    /// It adds to the log what no reader needs for the rows: a checksum or a domain.
    #[cfg(feature = "cli")]
    Note,
}

impl StepKind {
    /// The kind of step that a spec's operation is.
    pub fn of(operation: &Operation) -> Self {
        match operation {
            Operation::Create(()) => Self::Create,
            Operation::Append(_) | Operation::Delete(_) | Operation::Update(_) | Operation::Merge(_) => {
                Self::EditRows
            }
            Operation::Overwrite(_) | Operation::Truncate(()) => Self::Overwrite,
            Operation::Restore(_) => Self::Restore,
            Operation::Alter(_) => Self::Alter,
            Operation::Optimize(_) | Operation::Analyze(()) | Operation::Empty(()) => Self::Optimize,
        }
    }

    /// Whether a catalog must permit it.
    #[cfg(feature = "cli")]
    pub fn is_maintenance(self) -> bool {
        matches!(self, Self::Optimize | Self::Vacuum | Self::CleanLog)
    }

    /// Whether it gives its commits cause for `dataChange: true`.
    pub fn may_change_rows(self) -> bool {
        matches!(self, Self::EditRows | Self::Overwrite | Self::Restore)
    }
}

/// What a writer is asked in one check.
pub(super) struct WriterStep {
    /// The name of the check.
    pub name: String,
    pub kind: StepKind,
    /// The requests, or why there can be none.
    pub requests: Result<Vec<WriteRequest>, Unaskable>,
    /// The rows that it writes or merges.
    pub input: Option<WriterInput>,
    /// The rule that it breaks, if the writer must refuse it.
    pub breaks: Option<String>,
    /// Whether a correct engine with another SQL dialect might end with other rows.
    pub depends_on_dialect: bool,
    /// Whether the protocol leaves open if a writer can perform it, so that a refusal is only advisory.
    pub may_decline: bool,
    /// `None` where there is no table yet.
    pub before: Option<Point>,
    pub after: Point,
    /// In a live test, how the step stands to the commits of a rival.
    pub race: Option<Race>,
    /// Whether the writer is given no catalog, although the table has one.
    #[cfg(feature = "cli")]
    pub by_path: bool,
    /// For upkeep, how many steps of its version's `then` come before it. Any other step comes after them all.
    #[cfg(feature = "cli")]
    pub upkeep_before: Option<usize>,
}

/// Where a step is in one serial order with a rival's commits. The step's `after` is the end of that order.
#[derive(Clone, Copy)]
pub(super) struct Race {
    /// The version that the step's own operation makes.
    pub own: Point,
    /// How many commits the rival has made since the step began.
    pub rival_commits: u64,
}

impl WriterStep {
    /// The requests, or none for a step that cannot be asked.
    pub fn requests(&self) -> &[WriteRequest] {
        self.requests.as_deref().unwrap_or_default()
    }

    /// The names of the table features that it asks for.
    pub fn added_features(&self) -> Vec<&str> {
        let mut added = Vec::new();
        for request in self.requests() {
            if let WriteRequest::Create { features: names, .. }
            | WriteRequest::Alter(TableAlteration::AddFeatures { names }) = request
            {
                added.extend(names.iter().map(String::as_str));
            }
        }
        added
    }

    /// The names of the table features that it drops.
    pub fn dropped_features(&self) -> Vec<&str> {
        let mut dropped = Vec::new();
        for request in self.requests() {
            if let WriteRequest::Alter(TableAlteration::DropFeature { name }) = request {
                dropped.push(name.as_str());
            }
        }
        dropped
    }

    /// Whether it sets or unsets a property.
    pub fn names_property(&self, key: &str) -> bool {
        self.requests().iter().any(|request| match request {
            WriteRequest::Alter(TableAlteration::SetProperties { properties }) => {
                properties.contains_key(key)
            }
            WriteRequest::Alter(TableAlteration::UnsetProperties { keys }) => {
                keys.iter().any(|unset| unset == key)
            }
            _ => false,
        })
    }

    /// Whether it says what the clustering columns are to be.
    pub fn sets_clustering(&self) -> bool {
        self.requests().iter().any(|request| match request {
            WriteRequest::Create { cluster_by, .. } => !cluster_by.is_empty(),
            WriteRequest::Alter(TableAlteration::ClusterBy { .. }) => true,
            _ => false,
        })
    }

    /// The application whose `txn` it records, and that application's version.
    pub fn transaction(&self) -> Option<(&str, i64)> {
        match self.requests() {
            [WriteRequest::TxnAppend { app_id, app_version, .. }] => Some((app_id, *app_version)),
            _ => None,
        }
    }

    /// Whether it replaces the table's partition columns.
    pub fn repartitions(&self) -> bool {
        matches!(self.requests(), [WriteRequest::Overwrite { partition_by: Some(_), .. }])
    }

    /// The domains that it sets or removes.
    pub fn domains(&self) -> Vec<(&String, &Option<String>)> {
        match self.requests() {
            [WriteRequest::SetDomains { domains }] => domains.iter().collect(),
            _ => Vec::new(),
        }
    }

    /// Whether it may be forbidden by a rule that is not the protocol's: that an overwrite's rows match its
    /// condition, that a write's rows have the table's columns and types, or that a column stays while a
    /// constraint reads it.
    #[cfg(feature = "cli")]
    pub fn is_held_to_convention(&self) -> bool {
        matches!(
            self.requests(),
            [WriteRequest::Overwrite { condition: Some(_), .. }
                | WriteRequest::Overwrite { by_name: true, .. }
                | WriteRequest::Append { by_name: true, .. }
                | WriteRequest::Alter(TableAlteration::DropColumns { .. })]
        )
    }

    /// Whether the model's table is the same before and after it.
    pub fn changes_nothing(&self) -> bool {
        self.before == Some(self.after)
    }

    /// The step in one line, for people.
    pub fn describe(&self) -> String {
        let mut text = match &self.requests {
            Ok(requests) => requests.iter().map(WriteRequest::describe).join("; "),
            Err(_) => self.name.clone(),
        };
        if let Some(input) = &self.input {
            text += &format!(", rows: {}", input.rows.len());
        }
        text
    }
}
