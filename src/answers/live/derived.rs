//! The scenarios and histories that dat derives from a table which has none of its own.

use serde_json::{Value as Json, json};

use super::outcomes::{plain_commit, with_commits};
use crate::answers::operations::Operations;
use crate::error::Result;
use crate::protocol::keys;
use crate::spec::decode::Choice;
use crate::spec::grammar::{
    CommitSpec, EngineTask, EngineWrite, FurtherCommits, Operation, Scenario, Time, UpkeepStep,
};
use crate::spec::{At, Decode, Mistakes, Node, Span, TableSpec};

const HOUR_MILLIS: i64 = 3_600_000;

/// A task that can be asked of nearly any table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DerivedTask {
    Read,
    /// A read of the whole change feed.
    Changes,
    /// The last of the table's operations that changes it, on the table as it was just before.
    LastWrite,
    /// The last append that has a `txn`, asked of the finished table once more.
    RepeatedTxn,
    Checkpoint,
    Vacuum,
}

impl DerivedTask {
    /// Those whose requests are swept.
    pub const SWEPT: [Self; 5] = [Self::Read, Self::Changes, Self::LastWrite, Self::Checkpoint, Self::Vacuum];

    /// The table that the task starts from, and the task as a scenario that is named after its operation.
    /// This is `None` if the task makes no sense on the table.
    pub fn on(self, operations: &Operations) -> Option<(TableSpec, Scenario)> {
        let mut commits = operations.table.spec.commits.0.clone();
        let (name, task) = match self {
            Self::Read => ("read".to_owned(), decoded(&json!("read"))?),
            Self::Changes if has_whole_feed(operations) => {
                ("cdf".to_owned(), decoded(&json!({"read": {"changes": {"from": 0}}}))?)
            }
            Self::Changes => return None,
            Self::LastWrite => {
                let version =
                    commits.iter().rposition(|commit| can_be_asked(commit)).filter(|last| *last > 0)?;
                let operation = commits.drain(version..).next()?.value.operation?;
                let name = operation.encode_entry().0.key_text().to_owned();
                (name, EngineTask::Write(Box::new(EngineWrite { operation: Some(operation), txn: None })))
            }
            Self::RepeatedTxn => {
                let commit = commits[1..].iter().rfind(|commit| is_txn_append(commit))?;
                let write =
                    EngineWrite { operation: commit.operation.clone(), txn: commit.txn.first().cloned() };
                ("txn_append".to_owned(), EngineTask::Write(Box::new(write)))
            }
            Self::Checkpoint => {
                // Otherwise the engine would find its work done.
                commits.last_mut()?.value.then.clear();
                ("checkpoint".to_owned(), EngineTask::Checkpoint)
            }
            Self::Vacuum if has_removed_files(operations) => ("vacuum".to_owned(), EngineTask::Vacuum),
            Self::Vacuum => return None,
        };
        let scenario = Scenario {
            name: At::nowhere(name),
            engine: At::nowhere(task),
            meanwhile: FurtherCommits::default(),
            fault: Vec::new(),
            expect: None,
            level: None,
            when: true,
        };
        Some((with_commits(&operations.table, commits), scenario))
    }
}

fn decoded<T: Decode>(json: &Json) -> Option<T> {
    T::decode(&Node::of_json(json), &mut Mistakes::default())
}

fn can_be_asked(commit: &CommitSpec) -> bool {
    let changes_nothing = matches!(
        commit.operation.as_deref(),
        None | Some(Operation::Create(()) | Operation::Empty(()) | Operation::Analyze(()))
    );
    !changes_nothing && commit.evolve.is_none()
}

fn is_txn_append(commit: &CommitSpec) -> bool {
    matches!(commit.operation.as_deref(), Some(Operation::Append(_))) && !commit.txn.is_empty()
}

/// Whether the feed is on from the start, keeps its columns, and has lost no file to upkeep.
fn has_whole_feed(operations: &Operations) -> bool {
    let first = &operations.changes[0].definition;
    let mut upkeep = operations.table.spec.commits.0.iter().flat_map(|commit| &commit.then);
    first.enables(keys::ENABLE_CHANGE_FEED)
        && operations.changes.iter().all(|change| change.definition == *first)
        && !upkeep.any(|step| matches!(step.0, UpkeepStep::CleanLog(()) | UpkeepStep::Vacuum(())))
}

fn has_removed_files(operations: &Operations) -> bool {
    operations.changes.iter().any(|change| !change.effect.removed.is_empty())
}

/// The table with one more commit, which gives it a reader feature that dat does not know.
pub fn with_reader_feature(operations: &Operations, name: &str) -> Result<Option<Operations>> {
    let mut commits = operations.table.spec.commits.0.clone();
    commits.extend(decoded(&json!({"alter": {"add_features": [{"name": name, "kind": "reader"}]}})));
    Operations::run(with_commits(&operations.table, commits), &mut Mistakes::default())
}

/// Pairs of a table and another that takes its place: at the same version, at a later one, and at an earlier one.
/// A handle that is left on an empty table misses no file, so it would give too few rows without any error.
/// One old table has a further column, which shows a handle that takes the new files and keeps its metadata.
pub fn replacements(operations: &Operations) -> Result<Vec<(Operations, Operations)>> {
    let whole = &operations.table.spec.commits.0[..];
    let empty = &[plain_commit(Operation::Create(()), Span::default())][..];
    let later = operations.changes.last().map_or(0, |change| change.time.max(change.file_time)) + HOUR_MILLIS;
    let mut pairs = Vec::new();
    let wider = Vec::from_iter(decoded(&json!({"alter": {"add_columns": {"of_old_table": "long"}}})));
    let mut histories = vec![(empty, &whole[..1]), (&wider, &whole[..1])];
    if whole.len() > 1 {
        histories.extend([(empty, whole), (whole, &whole[..1])]);
    }
    for (old, new) in histories {
        let old = with_commits(&operations.table, old.to_vec());
        let mut new = with_commits(&operations.table, starting_at(new, later));
        // The table's id and the names of its files derive from its name.
        new.name.value += "_anew";
        let ignored = &mut Mistakes::default();
        pairs.extend(Operations::run(old, ignored)?.zip(Operations::run(new, ignored)?));
    }
    Ok(pairs)
}

fn starting_at(commits: &[At<CommitSpec>], time: i64) -> Vec<At<CommitSpec>> {
    let mut commits = commits.to_vec();
    for (version, commit) in commits.iter_mut().enumerate() {
        commit.value.clear_times();
        commit.value.at = (version == 0).then(|| At::nowhere(Time(time)));
    }
    commits
}
