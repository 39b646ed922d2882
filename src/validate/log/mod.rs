//! Replays the log from its first version, checking each commit, checkpoint and checksum on the way.
//!
//! Commits are taken a window at a time, in three steps. They are skimmed for what changes the
//! [`TableContext`]. Their lines are then parsed and checked on every core. Last, what is left of each
//! commit is applied in order.
//!
//! The builder and the reader each replay a log too. Do not merge this replay with theirs: it is the
//! independent check of what the builder writes, and unlike the reader it goes on after a fault.

mod actions;
mod catalog;
mod changed_rows;
mod checkpoint;
mod checksum;
mod commit;
mod compaction;
mod contents;
mod descriptor;
mod domains;
mod evolution;
mod hint;
mod iceberg;
mod line;
mod listing;
mod mapping;
mod metadata;
mod metrics;
mod partition;
mod protection;
mod protocol;
mod row_tracking;
mod schema;
mod skim;
mod spelling;
mod state;
mod summary;
mod timestamps;
mod totals;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rayon::prelude::*;

use super::context::TableContext;
use super::data::DataWork;
use super::diagnostics::{DiagnosticSink, Spot};
use super::unknown::UnknownRules;
use super::{Progress, ValidateOptions, ValidationStage};
use crate::diagnostic::{Diagnostic, Location};
use crate::error::Result;
use crate::protocol::actions::Action;
use crate::reader::StoredTable;
use crate::reader::store::{Entry, Object};
#[cfg(feature = "live")]
pub use catalog::is_same_commit;
use contents::LogContents;
pub use hint::forget_later_hint;
use line::LineChecker;
pub use protocol::is_unknown;
use skim::ContextChanges;
use state::ReplayState;
pub use state::{FileAction, LiveActions};

/// A window of commits ends at this size or at `WINDOW_COMMITS`, which bounds the memory for parsed lines.
const WINDOW_BYTES: u64 = 32 << 20;
const WINDOW_COMMITS: usize = 512;

/// The table as far as it has been replayed, and what each family of rules remembers.
struct LogReplay<'a> {
    table: &'a StoredTable,
    diagnostics: &'a mut DiagnosticSink,
    progress: &'a Progress,
    context: Arc<TableContext>,
    state: ReplayState,
    /// What is left for the data files' turn, unless only the log is checked.
    work: Option<DataWork>,
    mapping: mapping::MappingHistory,
    row_ids: row_tracking::RowIdHistory,
    timestamps: timestamps::TimestampHistory,
    hint: Option<hint::LastCheckpointHint>,
    /// The diagnostic for an empty table that has no schema yet. It is softened if one comes before any file.
    awaited_schema: Option<Diagnostic>,
    /// The compaction files that replay has yet to reach, by the last version that each covers.
    compactions_by_end: BTreeMap<u64, Vec<&'a Entry>>,
    unknown: UnknownRules,
    in_force: BTreeMap<TableAction, Spot>,
    sidecars: BTreeSet<(u64, String)>,
}

/// What the check of a log leaves for the rest of validation.
pub struct CheckedLog {
    /// What the data files must satisfy, unless only the log is checked.
    pub work: Option<DataWork>,
    pub unknown: UnknownRules,
    /// The files that are live at the end, as far as replay knows.
    pub live: LiveActions,
    /// Where the last action of each kind is.
    pub in_force: BTreeMap<TableAction, Spot>,
    /// The version of each checkpoint that has sidecars, with the path of each.
    pub sidecars: BTreeSet<(u64, String)>,
}

/// An action that is in force until the next of its kind.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum TableAction {
    Protocol,
    Metadata,
    Domain(String),
}

/// One commit, between the contexts before and after it.
struct ReplayedCommit<'a> {
    version: u64,
    entry: &'a Entry,
    before: Arc<TableContext>,
    after: Arc<TableContext>,
    contents: LogContents,
}

impl ReplayedCommit<'_> {
    fn location(&self) -> Location {
        Location::file(&self.entry.path)
    }

    /// Whether the commit changes the protocol, the metadata or the clustering columns.
    fn changes_context(&self) -> bool {
        !Arc::ptr_eq(&self.before, &self.after)
    }

    fn is_restore(&self) -> bool {
        self.contents.operation() == "RESTORE"
    }
}

/// Commits that follow each other, and that wait to be replayed together.
#[derive(Default)]
struct CommitWindow<'a> {
    commits: Vec<(u64, &'a Entry)>,
    bytes: u64,
}

impl CommitWindow<'_> {
    fn is_full(&self) -> bool {
        self.bytes >= WINDOW_BYTES || self.commits.len() >= WINDOW_COMMITS
    }
}

/// Checks the log. Unless that is all that the options ask for, it gathers what the data files must satisfy.
pub fn check(
    table: &StoredTable,
    options: &ValidateOptions,
    diagnostics: &mut DiagnosticSink,
) -> Result<CheckedLog> {
    options.progress.begin(ValidationStage::Log, table.listing.commits.len());
    table.store.expect(table.listing.files().map(|file| (file.path.clone(), file.size)));
    listing::check(table, diagnostics);
    catalog::check(table, diagnostics)?;
    let hint = hint::check(table, diagnostics)?;
    compaction::check(table, diagnostics)?;
    let mut replay = LogReplay {
        table,
        diagnostics,
        progress: &options.progress,
        context: Arc::default(),
        state: ReplayState::at_start(),
        work: if options.log_only { None } else { Some(DataWork::default()) },
        mapping: Default::default(),
        row_ids: Default::default(),
        timestamps: Default::default(),
        awaited_schema: None,
        compactions_by_end: compaction::by_end(table),
        unknown: UnknownRules::default(),
        in_force: BTreeMap::new(),
        sidecars: BTreeSet::new(),
        hint,
    };
    replay.all_versions()?;
    checksum::check_orphans(&mut replay);
    catalog::check_is_managed(&mut replay);
    Ok(replay.finish())
}

impl LogReplay<'_> {
    fn line_checker<'a>(&'a self, context: &'a TableContext) -> LineChecker<'a> {
        LineChecker {
            store: &self.table.store,
            context,
            keeps_adds: self.work.is_some(),
            is_commit: false,
            info_limit: self.diagnostics.limit(),
        }
    }

    fn all_versions(&mut self) -> Result<()> {
        let listing = &self.table.listing;
        let mut window = CommitWindow::default();
        let mut expected = 0;
        for version in listing.versions() {
            let commit = listing.commits.get(&version);
            if version != expected || commit.is_none() {
                self.drain(&mut window)?;
                self.lose_track();
            }
            if let Some(entry) = commit {
                window.commits.push((version, entry));
                window.bytes += entry.size;
            }
            if let Some(checkpoints) = listing.checkpoints.get(&version) {
                self.drain(&mut window)?;
                for checkpoint in checkpoints {
                    checkpoint::check(self, checkpoint)?;
                }
                // These come last, since a checkpoint may be all that gives this version's state.
                self.check_summaries(version)?;
            } else if window.is_full() {
                self.drain(&mut window)?;
            }
            expected = version + 1;
        }
        self.drain(&mut window)?;
        if expected <= self.table.latest_version() {
            // The last commit is lost, and with it the knowledge of which files are live.
            self.state.is_complete = false;
        }
        Ok(())
    }

    /// Replays the commits of a window, and leaves it empty.
    fn drain(&mut self, window: &mut CommitWindow) -> Result<()> {
        let commits = std::mem::take(window).commits;
        let skimmed: Vec<_> = commits.par_iter().map(|(_, entry)| self.skim(entry)).collect::<Result<_>>()?;
        // Each commit lies between the context with its own index and the next.
        let mut contexts = vec![self.context.clone()];
        for (index, (_, changes)) in skimmed.iter().enumerate() {
            contexts.push(changes.applied_to(&contexts[index]));
        }
        let read: Vec<LogContents> = skimmed
            .into_par_iter()
            .zip(&contexts[1..])
            .map(|((file, _), after)| self.line_checker(after).read_commit(&file))
            .collect::<Result<_>>()?;
        for (index, contents) in read.into_iter().enumerate() {
            let (version, entry) = commits[index];
            let before = contexts[index].clone();
            let after = contexts[index + 1].clone();
            commit::check(self, ReplayedCommit { version, entry, before, after, contents });
            self.progress.advance();
            if !self.table.listing.checkpoints.contains_key(&version) {
                self.check_summaries(version)?;
            }
        }
        Ok(())
    }

    /// Holds the checksum of a version, and the compactions that end at it, to the state that replay has reached.
    fn check_summaries(&mut self, version: u64) -> Result<()> {
        checksum::check(self, version)?;
        compaction::claim_statistics(self, version)
    }

    /// Has the data checked against what a checkpoint, a compaction or a checksum says of the live files. A reader
    /// that uses one goes by its statistics, and not by those of the commits.
    fn claim_restated(&mut self, adds: &[FileAction]) {
        let Some(work) = &mut self.work else { return };
        for add in adds {
            if self.state.target(add).is_some()
                && let Some(claim) = add.claim(&self.context)
            {
                work.claim(claim);
            }
        }
    }

    fn skim(&self, entry: &Entry) -> Result<(Object, ContextChanges)> {
        let file = self.table.store.listed(entry)?;
        let changes = ContextChanges::skim(&file)?;
        Ok((file, changes))
    }

    /// The rules for `protocol`, `metaData` and domains, once they are in `self.context`.
    fn check_table_actions(&mut self, contents: &LogContents) {
        let context = self.context.clone();
        for (spot, action) in &contents.others {
            let kind = match action {
                Action::Protocol(action) => {
                    protocol::check(action, self.table.catalog.is_some(), spot, self.diagnostics);
                    self.unknown.note(action);
                    TableAction::Protocol
                }
                Action::MetaData(action) => {
                    metadata::check(action, &context, spot, self.diagnostics);
                    TableAction::Metadata
                }
                Action::DomainMetadata(action) => {
                    domains::check(action, &context, spot, self.diagnostics);
                    TableAction::Domain(action.domain.clone())
                }
                _ => continue,
            };
            self.in_force.insert(kind, spot.clone());
        }
        if let (Some(shape), Some(spot)) = (&context.shape, contents.definition_spot()) {
            protocol::check_use(&shape.definition, spot, self.diagnostics);
            schema::check(shape, spot, self.work.is_some(), self.diagnostics);
            iceberg::check(&shape.definition, spot, self.diagnostics);
            let removed = contents.removes.iter().filter_map(|remove| self.state.target(remove)).count();
            let keeps_files = removed < self.state.live.len();
            self.mapping.check(&shape.definition, keeps_files, spot, self.diagnostics);
            row_tracking::check_definition(&shape.definition, spot, self.diagnostics);
        }
    }

    /// After a gap, nothing is known until the next checkpoint.
    fn lose_track(&mut self) {
        self.context = Arc::default();
        self.state.is_complete = false;
        self.timestamps = Default::default();
    }

    fn finish(self) -> CheckedLog {
        let Self { mut work, state, context, unknown, in_force, sidecars, .. } = self;
        if let Some(diagnostic) = self.awaited_schema {
            self.diagnostics.push(diagnostic);
        }
        if let Some(work) = &mut work {
            work.finish(state.live.values().filter_map(|file| file.claim(&context)), state.is_complete);
            work.has_every_commit = state.is_complete
                && context.definition().is_some_and(|table| !checksum::may_have_unpublished_commits(table));
            if state.is_complete {
                work.last_row_id = self.row_ids.last_allowed(&context);
            }
        }
        CheckedLog { work, unknown, live: state.live, in_force, sidecars }
    }
}

fn at_property(spot: &Spot, key: &str) -> Location {
    spot.field(format!("metaData.configuration.{key}"))
}

fn at_schema(spot: &Spot) -> Location {
    spot.field("metaData.schemaString")
}
