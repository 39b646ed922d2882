//! All that a scenario needs before an engine is asked: the table's files, the request, and the right outcomes.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use tempfile::TempDir;

use super::disturber::RivalCue;
use super::playback::Playback;
use super::rig::LiveFolder;
use crate::answers::live::{ReadOutcomes, ScenarioOutcomes, TaskOutcomes};
use crate::compare::Rows;
use crate::engine::{Request, WriteRequest};
use crate::error::{Error, Result};
use crate::files::ScratchFolder;
use crate::protocol::catalog::CatalogAnswer;
use crate::protocol::keys;
use crate::runner::cases::request_of;
use crate::runner::writers::{RacedWrite, RivalsTable, Unprepared};
use crate::spec::grammar::{CommitSpec, EngineTask, Operation, Scenario};
use crate::spec::{Mistakes, TableSpec};
use crate::suite::format::{Check, Level};

/// A scenario that is ready to be tried, any number of times and with any fault.
pub(super) struct Setting {
    /// The table's own commits, and then the rival's.
    pub playback: Arc<Playback>,
    own_commits: usize,
    pub task: PreparedTask,
    /// Whether the engine only appends and so does the rival, which gives no cause for a conflict.
    pub is_blind: bool,
    /// A folder that has just the table's own commits, if the last trial has left one so.
    pub untouched: Cell<Option<LiveFolder>>,
    /// Holds the write's input, and the table as the rival leaves it.
    _folder: TempDir,
}

/// What the engine is asked, with what may come of it.
pub(super) enum PreparedTask {
    Read(Box<RacedRead>),
    Write(Box<RacedWrite>),
}

/// A read, with its rows at each version that it can meet.
pub(super) struct RacedRead {
    pub check: Check,
    pub request: Request,
    pub answers: Vec<Rows>,
    /// The features that a reader must implement at any of those versions.
    features: BTreeSet<String>,
}

impl Setting {
    /// Prepares a scenario of a table. Its fault plays no part here.
    pub fn of(table: &TableSpec, scenario: &Scenario, scratch: &ScratchFolder) -> Result<Self, Unprepared> {
        let mut mistakes = Mistakes::default();
        let Some(outcomes) = ScenarioOutcomes::of(table, scenario, &mut mistakes)? else {
            let cause = mistakes.into_vec().into_iter().next().map(|first| first.message).unwrap_or_default();
            return Err(Unprepared::Impossible(format!("the table does not allow it: {cause}")));
        };
        let ScenarioOutcomes { with_rival, own_commits, task } = outcomes;
        let playback = Arc::new(Playback::of(&with_rival, scratch)?);
        let has_identity = with_rival.changes.iter().any(|change| {
            change
                .definition
                .schema
                .fields
                .iter()
                .any(|field| field.metadata.contains_key(keys::IDENTITY_START))
        });
        let mut features = BTreeSet::new();
        for change in &with_rival.changes[own_commits - 1..] {
            features.extend(change.protocol.features_for_readers());
        }

        let folder = scratch.folder()?;
        let commits_of_reference = if matches!(task, TaskOutcomes::Read(_)) { 0 } else { playback.len() };
        let reference = playback.start(commits_of_reference, &folder.path().join("reference"))?;
        let rivals_table = RivalsTable {
            operations: with_rival,
            rival_commits: playback.len() - own_commits,
            place: &reference,
        };
        let task = match task {
            TaskOutcomes::Read(read) => PreparedTask::Read(RacedRead::of(*read, features)?.into()),
            TaskOutcomes::Write(write) => {
                let input = folder.path().join("input.parquet");
                PreparedTask::Write(RacedWrite::of_operation(*write, rivals_table, &input)?.into())
            }
            TaskOutcomes::Checkpoint => PreparedTask::Write(RacedWrite::of_checkpoint(rivals_table)?.into()),
            TaskOutcomes::Vacuum => PreparedTask::Write(RacedWrite::of_vacuum(rivals_table)?.into()),
        };
        // Two appends to an identity column both move its high water mark.
        let is_blind = has_only_appends(scenario) && !has_identity;
        Ok(Self { playback, own_commits, task, is_blind, untouched: Cell::new(None), _folder: folder })
    }

    /// The versions that the table has when the engine starts.
    pub fn own_versions(&self) -> Range<usize> {
        0..self.own_commits
    }

    /// What the table's catalog says when the engine starts, if it has one.
    pub fn catalog_answer(&self) -> Option<CatalogAnswer> {
        self.playback.catalog_answer(self.own_commits)
    }

    /// The versions that the rival commits.
    pub fn rival_versions(&self) -> Range<usize> {
        self.own_commits..self.playback.len()
    }
}

fn has_only_appends(scenario: &Scenario) -> bool {
    let EngineTask::Write(write) = &scenario.engine.value else { return false };
    matches!(write.operation.as_deref(), Some(Operation::Append(_)))
        && !write.operation.as_deref().is_some_and(Operation::may_change_schema)
        && write.txn.is_none()
        && scenario.meanwhile.0.iter().all(|commit| is_plain_append(commit))
}

fn is_plain_append(commit: &CommitSpec) -> bool {
    matches!(commit.operation.as_deref(), Some(Operation::Append(_)))
        && !commit.operation.as_deref().is_some_and(Operation::may_change_schema)
        && commit.evolve.is_none()
        && commit.domains.is_empty()
}

impl RacedRead {
    fn of(outcomes: ReadOutcomes, features: BTreeSet<String>) -> Result<Self> {
        let mut answers = Vec::new();
        for answer in outcomes.answers {
            let batches = answer.to_batches().map_err(Error::from)?;
            answers.push(Rows { schema: answer.schema, batches });
        }
        Ok(Self { request: request_of(&outcomes.check), check: outcomes.check, answers, features })
    }
}

impl PreparedTask {
    pub fn request(&self) -> &Request {
        match self {
            Self::Read(read) => &read.request,
            Self::Write(write) => &write.request,
        }
    }

    /// The task in one line, for people.
    pub fn describe(&self) -> String {
        match self {
            Self::Read(read) => read.request.describe(),
            Self::Write(write) => write.description.clone(),
        }
    }

    /// The table features that an engine must implement for it.
    pub fn features(&self) -> &BTreeSet<String> {
        match self {
            Self::Read(read) => &read.features,
            Self::Write(write) => &write.features,
        }
    }

    /// How firmly the protocol demands its outcomes, and that an engine does it at all.
    pub fn level_and_support(&self) -> (Level, Level) {
        match self {
            Self::Read(read) => (read.check.level, read.check.support),
            Self::Write(write) => (
                if write.depends_on_dialect { Level::May } else { Level::Must },
                if write.may_decline { Level::May } else { Level::Must },
            ),
        }
    }

    pub fn cue(&self) -> RivalCue {
        match self {
            Self::Read(_) => RivalCue::Listing,
            Self::Write(write) => match write.request {
                Request::Write(WriteRequest::Checkpoint) => RivalCue::Checkpoint,
                Request::Write(WriteRequest::Vacuum) => RivalCue::Vacuum,
                _ => RivalCue::Commit,
            },
        }
    }
}
