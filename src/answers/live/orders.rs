//! The serial orders of an engine's write and a rival's commits.
//!
//! The protocol has no table of conflicts. So a write that is done must leave the table that it would have left
//! by itself, at some place among the rival's commits.

use super::outcomes::{plain_commit, with_commits};
use crate::answers::operations::Operations;
use crate::error::Result;
use crate::model;
use crate::protocol::Schema;
use crate::spec::grammar::{CommitSpec, EngineWrite, Operation, RowList, RowSource, Transaction};
use crate::spec::{At, Mistakes, Node, values};

/// What may come of a write.
pub struct WriteOutcomes {
    /// The table's own commits and then the write, as the engine is asked for it.
    #[cfg(feature = "live")]
    pub alone: Operations,
    /// The `txn` that the write records.
    pub txn: Option<Transaction>,
    /// The orders that the table's rules allow. That in which the write comes last is first, if it is allowed.
    pub orders: Vec<SerialOrder>,
    /// Why the write cannot come after the rival's commits, if it cannot.
    pub objection: Option<String>,
}

/// The table's commits, the rival's and the write, one after another.
pub struct SerialOrder {
    pub operations: Operations,
    /// The version that the write makes.
    #[cfg(feature = "live")]
    pub own_version: usize,
}

impl WriteOutcomes {
    /// Works out the orders, or gives `None` if the write is a mistake even without the rival.
    pub(super) fn of(
        with_rival: &Operations,
        own_commits: usize,
        write: &EngineWrite,
        mistakes: &mut Mistakes,
    ) -> Result<Option<Self>> {
        let Some(operation) = &write.operation else { return Ok(None) };
        let table = &with_rival.table;
        let (own, rivals) = table.spec.commits.0.split_at(own_commits);
        let mut commits = own.to_vec();
        commits.push(plain_commit(operation.value.clone(), operation.span));
        let Some(mut alone) = Operations::run(with_commits(table, commits), mistakes)? else {
            return Ok(None);
        };
        model::check_intent(&alone.table.spec, &alone.changes, mistakes);
        alone.table = model::with_values_as_sql(&alone.table, &alone.changes);

        let txn = write.txn.as_deref().cloned();
        let engines = movable(&alone, own_commits);
        let rivals: Vec<_> =
            (own_commits..own_commits + rivals.len()).map(|version| movable(with_rival, version)).collect();
        let mut outcomes = Self {
            #[cfg(feature = "live")]
            alone,
            txn,
            orders: Vec::new(),
            objection: None,
        };
        for rivals_before in (0..=rivals.len()).rev() {
            let (earlier, later) = rivals.split_at(rivals_before);
            // Had the write come first, such a rival would have done nothing. But its commit is in the log.
            if outcomes.is_made_needless_by(later) {
                continue;
            }
            let mut commits = [own, earlier].concat();
            let own_version = commits.len();
            if outcomes.is_made_needless_by(&commits) {
                commits.push(plain_commit(Operation::Empty(()), operation.span));
            } else {
                commits.push(engines.clone());
            }
            commits.extend(later.iter().map(|commit| one_version_later(commit, own_version)));

            let mut objections = Mistakes::default();
            match Operations::run(with_commits(table, commits), &mut objections)? {
                Some(operations) => outcomes.orders.push(SerialOrder {
                    operations,
                    #[cfg(feature = "live")]
                    own_version,
                }),
                None if later.is_empty() => {
                    outcomes.objection = objections.into_vec().into_iter().next().map(|first| first.message);
                }
                None => {}
            }
        }
        Ok(Some(outcomes))
    }

    /// Whether these commits leave the write's application at its version, or at a later one.
    pub fn is_made_needless_by(&self, commits: &[At<CommitSpec>]) -> bool {
        let Some(own) = &self.txn else { return false };
        let last = commits.iter().flat_map(|commit| &commit.txn).rfind(|other| other.app == own.app);
        last.is_some_and(|other| other.version >= own.version)
    }
}

/// A commit that means the same at another place in the history: it has no time, and its rows name their columns.
fn movable(operations: &Operations, version: usize) -> At<CommitSpec> {
    let mut commit = operations.table.spec.commits.0[version].clone();
    commit.value.clear_times();
    commit.value.rejected.clear();
    let schema = &operations.changes[version].definition.schema;
    let given = commit.operation.as_deref().and_then(Operation::given_rows);
    if given.is_some_and(|given| given.has_own_columns()) {
        return commit;
    }
    match commit.value.operation.as_mut().and_then(|operation| operation.value.row_source_mut()) {
        Some(RowSource::Listed(rows)) => name_columns(rows, schema),
        Some(RowSource::Files(files)) => {
            for rows in &mut files.0 {
                name_columns(rows, schema);
            }
        }
        Some(RowSource::Generate(_) | RowSource::From(_) | RowSource::Query(_)) | None => {}
    }
    commit
}

fn name_columns(rows: &mut RowList, schema: &Schema) {
    for row in &mut rows.0 {
        // The model has taken these rows already, so they have no mistakes.
        let Some(cells) = values::cells(row, schema, &mut Mistakes::default()) else { continue };
        let mut entries = Vec::new();
        for (cell, name) in cells.into_iter().zip(schema.names()) {
            entries.extend(cell.map(|cell| (Node::quoted(name), cell.clone())));
        }
        *row = Node::map(entries, row.span);
    }
}

/// A rival's commit, once the write has taken `own_version` and moved the versions from there on.
fn one_version_later(commit: &At<CommitSpec>, own_version: usize) -> At<CommitSpec> {
    let mut commit = commit.clone();
    if let Some(At { value: Operation::Restore(version), .. }) = &mut commit.value.operation
        && version.value >= own_version as u64
    {
        version.value += 1;
    }
    commit
}
