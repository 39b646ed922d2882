//! Replays the log from its first version, checking each commit, checkpoint and checksum on the way.
//!
//! Commits are taken a window at a time. They are skimmed for what changes the [`Context`]; their
//! lines are then parsed and checked on every core; and what is left of each is applied in order.

mod actions;
mod checkpoint;
mod checksum;
mod commit;
mod compaction;
mod contents;
mod domains;
mod evolution;
mod hint;
mod iceberg;
mod listing;
mod mapping;
mod metadata;
mod protocol;
mod row_tracking;
mod schema;
mod spelling;
mod state;
mod summary;
mod timestamps;

use std::sync::Arc;

use rayon::prelude::*;

use super::context::TableContext;
use super::data::Work;
use super::findings::{Findings, Spot};
use crate::diagnostic::Diagnostic;
use crate::error::Result;
use crate::protocol::actions::Action;
use crate::reader::StoredTable;
use crate::reader::store::Entry;
use contents::{Contents, Reading};
pub use hint::forget_later_hint;
use state::State;

const WINDOW_BYTES: u64 = 32 << 20;
const WINDOW_COMMITS: usize = 512;

/// The table as far as it has been replayed, and what each family of rules remembers.
struct Replay<'a> {
    table: &'a StoredTable,
    findings: &'a mut Findings,
    context: Arc<TableContext>,
    state: State,
    /// What is left for the data files' turn, unless only the log is checked.
    work: Option<Work>,
    mapping: mapping::History,
    row_ids: row_tracking::History,
    clock: timestamps::History,
    hint: Option<hint::Hint>,
    /// The fault of an empty table that has no schema yet. It is forgiven if one comes before any file.
    awaited_schema: Option<Diagnostic>,
}

/// One commit, between the contexts before and after it.
struct Commit<'a> {
    version: u64,
    entry: &'a Entry,
    before: Arc<TableContext>,
    after: Arc<TableContext>,
    contents: Contents,
}

/// Checks the log. With `with_data`, returns what the data files must satisfy.
pub fn check(table: &StoredTable, with_data: bool, findings: &mut Findings) -> Result<Option<Work>> {
    listing::check(&table.listing, findings);
    let hint = hint::check(table, findings)?;
    compaction::check(table, findings)?;
    let mut replay = Replay {
        table,
        findings,
        context: Arc::default(),
        state: State::at_start(),
        work: with_data.then(Work::default),
        mapping: Default::default(),
        row_ids: Default::default(),
        clock: Default::default(),
        awaited_schema: None,
        hint,
    };
    let (mut window, mut bytes, mut next) = (Vec::new(), 0, 0);
    for version in table.listing.versions() {
        let commit = table.listing.commits.get(&version);
        if version != next || commit.is_none() {
            replay.commits(&std::mem::take(&mut window))?;
            replay.lose_track();
        }
        window.extend(commit.map(|entry| (version, entry)));
        bytes += commit.map_or(0, |entry| entry.size);
        let checkpoints = table.listing.checkpoints.get(&version);
        if checkpoints.is_some() || bytes >= WINDOW_BYTES || window.len() >= WINDOW_COMMITS {
            replay.commits(&std::mem::take(&mut window))?;
            bytes = 0;
        }
        if let Some(checkpoints) = checkpoints {
            for checkpoint in checkpoints {
                checkpoint::check(&mut replay, checkpoint)?;
            }
            checksum::check(&mut replay, version)?;
        }
        next = version + 1;
    }
    replay.commits(&window)?;
    if next <= table.latest_version() {
        // The last commit is lost, and with it the knowledge of which files are live.
        replay.state.is_complete = false;
    }
    checksum::check_orphans(&mut replay);
    Ok(replay.finish())
}

impl Replay<'_> {
    fn reading<'a>(&'a self, context: &'a TableContext) -> Reading<'a> {
        Reading { store: &self.table.store, context, keeps_adds: self.work.is_some(), is_commit: false }
    }

    fn commits(&mut self, window: &[(u64, &Entry)]) -> Result<()> {
        let skim = |(_, entry): &(u64, &Entry)| {
            let file = self.table.store.listed(entry)?;
            Ok((contents::skim(&file)?, file))
        };
        let skimmed = window.par_iter().map(skim).collect::<Result<Vec<_>>>()?;
        let mut contexts = vec![self.context.clone()];
        for (index, (changes, _)) in skimmed.iter().enumerate() {
            contexts.push(changes.applied_to(&contexts[index]));
        }
        let read = skimmed.into_par_iter().zip(&contexts[1..]);
        let read = read
            .map(|((_, file), context)| self.reading(context).commit(&file))
            .collect::<Result<Vec<_>>>()?;
        for (index, (contents, &(version, entry))) in read.into_iter().zip(window).enumerate() {
            let (before, after) = (contexts[index].clone(), contexts[index + 1].clone());
            commit::check(self, Commit { version, entry, before, after, contents });
            if !self.table.listing.checkpoints.contains_key(&version) {
                checksum::check(self, version)?;
            }
        }
        Ok(())
    }

    /// The rules for `protocol`, `metaData` and domains, once they are in `self.context`.
    fn check_table_actions(&mut self, contents: &Contents) {
        let context = self.context.clone();
        for (spot, action) in &contents.others {
            match action {
                Action::Protocol(action) => protocol::check(action, spot, self.findings),
                Action::MetaData(action) => metadata::check(action, &context, spot, self.findings),
                Action::DomainMetadata(action) => domains::check(action, &context, spot, self.findings),
                _ => {}
            }
        }
        if let (Some(shape), Some(spot)) = (&context.shape, contents.definition_spot()) {
            protocol::check_use(&shape.definition, spot, self.findings);
            schema::check(shape, spot, self.work.is_some(), self.findings);
            iceberg::check(&shape.definition, spot, self.findings);
            self.mapping.check(&shape.definition, spot, self.findings);
            row_tracking::check_definition(&shape.definition, spot, self.findings);
        }
    }

    /// After a gap, nothing is known until the next checkpoint.
    fn lose_track(&mut self) {
        self.context = Arc::default();
        self.state.is_complete = false;
        self.clock = Default::default();
    }

    fn finish(mut self) -> Option<Work> {
        self.awaited_schema.into_iter().for_each(|fault| self.findings.push(fault));
        let mut work = self.work.take()?;
        work.finish(
            self.state.live.values().filter_map(|file| file.claim(&self.context)),
            self.state.is_complete,
        );
        work.last_row_id = self.row_ids.last_allowed(&self.context).filter(|_| self.state.is_complete);
        Some(work)
    }
}

fn at_property(spot: &Spot, key: &str) -> crate::diagnostic::Location {
    spot.field(format!("metaData.configuration.{key}"))
}

fn at_schema(spot: &Spot) -> crate::diagnostic::Location {
    spot.field("metaData.schemaString")
}
