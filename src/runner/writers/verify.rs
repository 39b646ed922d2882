//! Judges the table after a step, and remembers of a sound one what the next step is held to.

mod protection;

use std::collections::HashSet;
use std::sync::Arc;

use super::commits::{self, NewCommit};
use super::definition::{check_definition, check_effects};
use super::error::VerifyError;
use super::feed;
use super::history::{Deletable, PastFiles};
use super::identity::{differs_only_in_new_identities, identity_columns};
use super::place::{TablePlace, in_one_line};
use super::preserved::check_preserved;
use super::row_ids::check_row_tracking;
use super::script::Script;
use super::step::{Point, StepKind, WriterStep};
use crate::compare::{CharPadding, Mismatch, Rows, diff_rows};
use crate::diagnostic::Code;
use crate::protocol::features;
use crate::reader::store::Entry;
use crate::reader::{ReadError, Snapshot, StoredTable};
use crate::runner::judge::Judgement;

/// A table as it was when it was last found to be the model's.
pub(super) struct SoundTable {
    place: TablePlace,
    table: StoredTable,
    pub snapshot: Arc<Snapshot>,
    held: PastFiles,
    /// The table as dat handed it over, if dat began it.
    adopted: Option<Arc<Snapshot>>,
    /// The data files that were unused by then. Their tombstones have dat's times, which may lie ahead.
    unused_when_adopted: HashSet<String>,
    /// The codes of the lapses that the table has had, which are not held against later steps.
    pub lapses: Vec<Code>,
}

/// What is known of a step that left a sound table.
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "a live check needs only the verdict"))]
pub(super) struct Verified {
    /// It chose other identity values than the model, as it may. Later operations could then match other rows.
    pub has_own_identities: bool,
    /// Whether `dat validate` has seen the step's commits.
    pub is_validated: bool,
    /// What it did that a writer had better not do, although no sentence of the protocol forbids it.
    pub advisories: Vec<String>,
    /// The codes of the lapses among those.
    pub lapses: Vec<Code>,
}

/// The table after a step that has left its past alone.
pub(super) struct Aftermath {
    table: StoredTable,
    /// The step's commits. `None` if some have rightly been cleaned from the log already.
    commits: Option<Vec<NewCommit>>,
    latest: Arc<Snapshot>,
}

impl Aftermath {
    /// The table's latest version.
    pub fn version(&self) -> u64 {
        self.latest.version
    }

    /// The table at that version.
    pub fn latest(&self) -> &Snapshot {
        &self.latest
    }

    /// The step's commits, unless some have been cleaned from the log.
    pub fn commits(&self) -> &[NewCommit] {
        self.commits.as_deref().unwrap_or_default()
    }

    /// Whether the step has made any commit that changes rows, columns, properties or the protocol.
    pub fn changes_table(&self) -> bool {
        self.commits.as_ref().is_none_or(|commits| commits.iter().any(NewCommit::changes_table))
    }
}

impl SoundTable {
    /// Judges a table that a writer has just created.
    #[cfg(feature = "cli")]
    pub fn created(place: &TablePlace, script: &Script, step: &WriterStep) -> Result<Self, VerifyError> {
        let sound = Self::open(place, script, step.after)?;
        check_effects(script, step, &sound.table, &sound.snapshot)?;
        Ok(sound)
    }

    /// Judges a copy of dat's own table, which a writer is to go on with.
    pub fn adopted(place: &TablePlace, script: &Script, point: Point) -> Result<Self, VerifyError> {
        let mut sound = Self::open(place, script, point)?;
        sound.adopted = Some(sound.snapshot.clone());
        sound.unused_when_adopted = sound.held.unused_data_files(&sound.table, &sound.snapshot);
        Ok(sound)
    }

    fn open(place: &TablePlace, script: &Script, point: Point) -> Result<Self, VerifyError> {
        let lapses = place.check_validity(None)?.iter().map(|lapse| lapse.code).collect();
        let table = place.open()?;
        let snapshot = Arc::new(table.snapshot(None)?);
        check_state(script, point, &snapshot)?;
        let held = PastFiles::of(&place.folder, &table)?;
        Ok(Self {
            place: place.clone(),
            table,
            snapshot,
            held,
            adopted: None,
            unused_when_adopted: HashSet::new(),
            lapses,
        })
    }

    /// Holds a copy of the table to what this one is. Earlier versions are still read from this one.
    pub fn for_copy(&self, place: &TablePlace) -> Self {
        Self {
            place: place.clone(),
            table: self.table.clone(),
            snapshot: self.snapshot.clone(),
            held: self.held.in_copy(&place.folder),
            adopted: self.adopted.clone(),
            unused_when_adopted: self.unused_when_adopted.clone(),
            lapses: self.lapses.clone(),
        }
    }

    /// Whether dat began the table.
    #[cfg(feature = "cli")]
    pub fn is_adopted(&self) -> bool {
        self.adopted.is_some()
    }

    /// Whether a version's commits and files are still there.
    #[cfg(feature = "cli")]
    pub fn has_version(&self, version: u64) -> bool {
        self.held.has_version(&self.table, version)
    }

    /// The data files that the writer has removed from the table, and that a vacuum could now delete.
    #[cfg(feature = "cli")]
    pub fn vacuumable_files(&self) -> usize {
        self.held.unused_data_files(&self.table, &self.snapshot).difference(&self.unused_when_adopted).count()
    }

    /// The commits that a clean-up of the log could now delete.
    #[cfg(feature = "cli")]
    pub fn expired_commits(&self, definition: &crate::model::Definition) -> usize {
        if self.table.catalog.is_some() || self.snapshot.definition.protected_before() > 0 {
            return 0;
        }
        self.held.expired_commits(&self.table, definition)
    }

    /// Opens the table after a step that started at a time in milliseconds, whatever the engine replied.
    /// Fails if the step has damaged the table's past.
    pub fn reopen(
        &mut self,
        script: &Script,
        step: &WriterStep,
        started_at: i64,
    ) -> Result<Aftermath, VerifyError> {
        let table = self.place.open_written()?;
        let deletable = Deletable::after_step(&table, &self.snapshot, script, step);
        self.held.check(&table, &deletable)?;
        protection::check_checkpoints(&self.table, &table, self.snapshot.definition.protected_before())?;
        let first_new = self.snapshot.version + 1;
        let is_cleaned =
            first_new < table.latest_version() && !table.listing.commits.contains_key(&first_new);
        if is_cleaned && deletable.has_expired(started_at) {
            let latest = Arc::new(table.snapshot(None)?);
            return Ok(Aftermath { table, commits: None, latest });
        }
        let commits = NewCommit::all_after(&self.snapshot, &table).map_err(|error| self.unreadable(error))?;
        let latest = if self.has_other_checkpoints(&table) {
            Arc::new(table.snapshot(None).map_err(|error| self.unreadable(error))?)
        } else {
            commits.last().map_or(&self.snapshot, |commit| &commit.after).clone()
        };
        Ok(Aftermath { table, commits: Some(commits), latest })
    }

    /// What `dat validate` says of a log that cannot be replayed is more exact than the reader's error.
    fn unreadable(&self, error: ReadError) -> VerifyError {
        self.place.check_validity(None).err().unwrap_or_else(|| error.into())
    }

    /// Judges a step that the engine says that it has performed. With `may_postpone_validation`, the caller
    /// validates the table later, and only the files that the step added or removed are read.
    pub fn check_performed(
        &self,
        script: &Script,
        step: &WriterStep,
        aftermath: &Aftermath,
        may_postpone_validation: bool,
    ) -> Result<Verified, VerifyError> {
        let (before, latest) = (&self.snapshot, &aftermath.latest);
        let is_validated = !may_postpone_validation
            || self.has_other_checkpoints(&aftermath.table)
            || !moves_the_models_rows(script, step, before, latest)?;
        let mut new_lapses = if is_validated { self.place.check_validity(None)? } else { Vec::new() };
        new_lapses.retain(|lapse| !self.lapses.contains(&lapse.code));
        new_lapses.dedup_by_key(|lapse| lapse.code);
        check_definition(script.definition(step.after), &latest.definition)?;
        check_effects(script, step, &aftermath.table, latest)?;
        let has_own_identities = is_validated && check_rows_after(script, step, latest)?;
        self.check_all_preserved(step, aftermath)?;
        let mut advisories = Vec::new();
        if let Some(commits) = &aftermath.commits {
            let ignored =
                if has_own_identities { identity_columns(&latest.definition.schema) } else { Vec::new() };
            advisories = check_commits(script, step, &aftermath.table, commits, &ignored)?;
        }
        let lapses = new_lapses.iter().map(|lapse| lapse.code).collect();
        advisories.extend(new_lapses.into_iter().map(in_one_line));
        Ok(Verified { has_own_identities, is_validated, advisories, lapses })
    }

    /// Judges a step that the engine has refused or failed: the table must be valid, and be what it was.
    /// An `alter` that `is_partly_done` has rightly changed the definition with its earlier requests.
    pub fn check_not_performed(
        &self,
        script: &Script,
        step: &WriterStep,
        aftermath: &Aftermath,
        is_partly_done: bool,
    ) -> Result<(), VerifyError> {
        if log_files(&aftermath.table) == log_files(&self.table) {
            return Ok(());
        }
        self.place.check_validity(None)?;
        self.check_all_preserved(step, aftermath)?;
        if !is_partly_done {
            check_state(script, step.before.unwrap_or(Point::Created), &aftermath.latest)?;
        }
        match commits::claimed_change(aftermath.commits()) {
            Some(claim) => Err(VerifyError::wrong(claim)),
            None => Ok(()),
        }
    }

    /// Makes the table after a step the one that the next step is held to.
    #[cfg(feature = "cli")]
    pub fn advance(&mut self, aftermath: Aftermath) -> Result<(), VerifyError> {
        self.held.hold_versions(&aftermath.table, self.snapshot.version + 1)?;
        self.table = aftermath.table;
        self.snapshot = aftermath.latest;
        Ok(())
    }

    fn has_other_checkpoints(&self, table: &StoredTable) -> bool {
        !checkpoint_parts(table).map(LogFileState::of).eq(checkpoint_parts(&self.table).map(LogFileState::of))
    }

    fn check_all_preserved(&self, step: &WriterStep, aftermath: &Aftermath) -> Result<(), VerifyError> {
        let adopted = self.adopted.as_deref();
        let mut last = &self.snapshot;
        for commit in aftermath.commits.iter().flatten() {
            check_preserved(step, last, &commit.after, adopted)?;
            protection::check_boundary(step, commit, &aftermath.table)?;
            last = &commit.after;
        }
        // The latest version may now be read from a checkpoint, which can lose what the commits kept.
        check_preserved(step, last, &aftermath.latest, adopted)
    }
}

/// Each file in the log that a reader may open.
fn log_files(table: &StoredTable) -> Vec<LogFileState<'_>> {
    let listing = &table.listing;
    let mut files: Vec<_> = listing.commits.values().chain(checkpoint_parts(table)).collect();
    files.extend(listing.checksums.values().chain(listing.compactions.values()));
    files.extend(&listing.last_checkpoint);
    files.extend(table.catalog.iter().flat_map(|sources| sources.published.commits.values()));
    files.into_iter().map(LogFileState::of).collect()
}

fn checkpoint_parts(table: &StoredTable) -> impl Iterator<Item = &Entry> {
    table.listing.checkpoints.values().flatten().flat_map(|checkpoint| &checkpoint.parts)
}

/// What shows whether a file in a listing has been written again.
#[derive(PartialEq)]
struct LogFileState<'a> {
    path: &'a str,
    size: u64,
    modified: i64,
}

impl<'a> LogFileState<'a> {
    fn of(entry: &'a Entry) -> Self {
        Self { path: &entry.path, size: entry.size, modified: entry.modified }
    }
}

/// The rows of a version, by dat's own reader.
pub(super) fn read_rows(snapshot: &Snapshot) -> Result<Rows, ReadError> {
    Ok(Rows {
        schema: snapshot.definition.schema.clone(),
        batches: snapshot.scan().collect::<Result<_, _>>()?,
    })
}

/// The snapshot has the definition and exactly the rows that the model has at a point.
fn check_state(script: &Script, point: Point, snapshot: &Snapshot) -> Result<(), VerifyError> {
    let model = script.definition(point);
    check_definition(model, &snapshot.definition)?;
    let padding = CharPadding::of(&model.schema);
    let expected = padding.trim_all(&script.rows(point).to_batches()?);
    match diff_rows(&model.schema, &expected, &padding.trim_all(&read_rows(snapshot)?.batches)) {
        None => Ok(()),
        Some(diff) => Err(VerifyError::TableFault(Judgement::of_mismatch(Some(Mismatch::Rows(diff))))),
    }
}

/// Compares every row with the model's. Returns whether new rows have other identity values.
fn check_rows_after(script: &Script, step: &WriterStep, latest: &Snapshot) -> Result<bool, VerifyError> {
    let schema = &script.definition(step.after).schema;
    // A writer may pad a char whenever it writes one.
    let padding = CharPadding::of(schema);
    let expected = padding.trim_all(&script.rows(step.after).to_batches()?);
    let actual = padding.trim_all(&read_rows(latest)?.batches);
    let Some(diff) = diff_rows(schema, &expected, &actual) else { return Ok(false) };
    let fills_identities =
        matches!(step.kind, StepKind::EditRows | StepKind::Overwrite) && !identity_columns(schema).is_empty();
    if fills_identities
        && differs_only_in_new_identities(schema, &expected, &actual, &script.changes(step)?.rows.inserted)
    {
        return Ok(true);
    }
    Err(VerifyError::TableFault(Judgement::of_mismatch(Some(Mismatch::Rows(diff)))))
}

/// The table had the model's rows before the step, so it still has them if the same rows came and went.
fn moves_the_models_rows(
    script: &Script,
    step: &WriterStep,
    before: &Snapshot,
    latest: &Snapshot,
) -> Result<bool, VerifyError> {
    let model = script.changes(step)?;
    Ok(commits::have_same_columns(before, latest)
        && commits::rows_moved(before, latest).is_ok_and(|moved| moved.has_effect_of(&model.rows)))
}

fn tracks_rows(snapshot: &Snapshot) -> bool {
    snapshot.definition.is_active(&features::ROW_TRACKING)
}

/// Judges how the step's commits reach the right rows, and returns the advisories.
/// `ignored` are the columns with the writer's own values.
fn check_commits(
    script: &Script,
    step: &WriterStep,
    table: &StoredTable,
    commits: &[NewCommit],
    ignored: &[usize],
) -> Result<Vec<String>, VerifyError> {
    let mut advisories = Vec::new();
    if !step.kind.may_change_rows() {
        advisories.extend(commits::claimed_change(commits));
    } else if commits.iter().all(|commit| commit.changed_file().is_none())
        && commits::should_change_data(step.kind, &script.changes(step)?)
    {
        advisories.push("the step writes rows, but it committed no change of data".to_owned());
    }
    let (Some(first), Some(last)) = (commits.first(), commits.last()) else { return Ok(advisories) };
    let (before, latest) = (&*first.before, &*last.after);
    let replaces_files = matches!(step.kind, StepKind::Overwrite | StepKind::Restore);
    let keeps_columns = commits.iter().all(NewCommit::keeps_columns) && script.keeps_columns(step);
    for version in commits::intermediate_versions(commits) {
        if replaces_files {
            advisories.extend(commits::check_is_between(version, [before, latest])?);
        }
        if step.kind == StepKind::EditRows || (step.kind == StepKind::Overwrite && keeps_columns) {
            let model = script.changes(step)?.ignoring(ignored);
            advisories.extend(commits::check_is_progress(version, before, &model, ignored)?);
        }
    }
    if matches!(step.kind, StepKind::EditRows | StepKind::Optimize)
        && tracks_rows(before)
        && tracks_rows(latest)
    {
        advisories.extend(check_row_tracking(table, before, latest, &script.changes(step)?)?);
    }
    // No reader can follow the feed through a step that gives the table other columns.
    if latest.definition.is_active(&features::CHANGE_DATA_FEED) && keeps_columns {
        let actual = feed::read_feed(table, commits)?.ignoring(ignored);
        let model = script.changes(step)?.ignoring(ignored);
        if replaces_files {
            feed::check_net_effect(&actual, &model)?;
        } else {
            advisories.extend(feed::check_touched_rows(&actual, &model, commits)?);
        }
    }
    Ok(advisories)
}
