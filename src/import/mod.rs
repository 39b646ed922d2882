//! `dat import`: a real table's history as a spec. The spec is built and compared with the table
//! before anyone sees it, and whatever it does not say is listed.

mod alter;
mod check;
mod commit_file;
mod commits;
mod comparison;
mod compose;
mod faults;
mod held_files;
mod held_rows;
mod history;
mod layout;
mod mask;
mod mend;
mod nodes;
mod notes;
mod operation;
mod predicate;
mod reading;
mod replay;
mod rows;
mod shape;
mod style;
mod trim;
mod upkeep;
mod values;

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::fmt::Display;

use crate::build::on_threads;
use crate::diagnostic::Code;
use crate::diagnostic::codes::spec as codes;
use crate::error::{Error, Result};
use crate::reader::StoredTable;
use crate::spec::{Span, check_name};
use check::{DraftCheck, DraftFailure, PassedDraft};
use compose::SpecDraft;
use faults::{CarriedFaults, FaultCarrier};
use history::HeldHistory;

/// The rows that one version may have, and the spec may list, unless [`ImportOptions::max_rows`] says otherwise.
pub const USUAL_MAX_ROWS: usize = 10_000;
/// The most versions that are imported.
const MAX_VERSIONS: usize = 1000;
/// How often a spec that fails its check is written again in a plainer way.
const ATTEMPTS: usize = 25;

/// What to import of a table.
#[derive(Clone, Debug)]
pub struct ImportOptions {
    /// The spec's `name`. Without one, its table is named after the file that it is saved in.
    pub name: Option<String>,
    /// The first version to replay. Default: the oldest that the log still has.
    pub from: Option<u64>,
    /// The last version to replay. Default: the latest.
    pub to: Option<u64>,
    /// Keeps only the rows of which this expression is true.
    pub filter: Option<String>,
    /// Keeps only these columns and the partition columns. An empty list keeps all.
    pub columns: Vec<String>,
    /// The most rows that a version may have, and that the spec may list.
    pub max_rows: usize,
    /// Reads files that the log places outside the table's root.
    pub follow_outside: bool,
    /// What to replace, so that the spec can be shown to others.
    pub mask: Option<MaskScope>,
}

/// What a mask replaces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MaskScope {
    /// Values, times and free text.
    Values,
    /// Those, and the names of columns, fields and constraints.
    ValuesAndNames,
}

/// A spec that has been built and compared with its table.
#[derive(Clone, Debug)]
pub struct Imported {
    /// The spec, whose opening comment repeats the notes.
    pub yaml: String,
    /// What the spec leaves out or says differently.
    pub notes: Vec<String>,
    /// The versions at which the built spec was found to have the table's rows and schema.
    pub checked_versions: usize,
}

/// What the checks of earlier drafts have shown that the next one must do differently.
#[derive(Clone, Default)]
struct Fallbacks {
    /// Versions that are written as an `overwrite` with all their rows.
    overwritten: BTreeSet<u64>,
    /// Versions whose checkpoints, checksums and compactions are left out.
    without_upkeep: BTreeSet<u64>,
    /// They are all left out, so that edits can reach the commits.
    without_any_upkeep: bool,
    /// The table breaks its own constraints, or dat reads them differently.
    without_rules: bool,
    /// What the validator has found in the spec's own table, which the spec must then list.
    diagnostics: Vec<Code>,
    /// The edits that give the spec's table the faults of the real one.
    carried: CarriedFaults,
}

impl Fallbacks {
    /// Falls back on something plainer that may avoid the failure. False if there is nothing left to try.
    fn avoid(&mut self, failure: &DraftFailure) -> bool {
        if failure.code == Some(codes::BAD_VALUE) {
            return false;
        }
        if failure.code == Some(codes::UPKEEP) {
            return self.without_upkeep.insert(failure.version);
        }
        if failure.code != Some(codes::CONSTRAINT) && self.overwritten.insert(failure.version) {
            return true;
        }
        let had_rules = !self.without_rules;
        self.without_rules = true;
        had_rules
    }
}

/// Imports the table in a folder, or at the URL of an object store.
pub fn import(root: &OsStr, options: &ImportOptions) -> Result<Imported> {
    let table = StoredTable::open(root)?.follow_outside(options.follow_outside);
    if let Some(name) = &options.name {
        check_name(name, Span::default())
            .map_err(|mistake| Error::usage(format!("--name: {}", mistake.message)))?;
    }
    on_threads(0, || import_table(root, &table, options))
}

fn import_table(root: &OsStr, table: &StoredTable, options: &ImportOptions) -> Result<Imported> {
    let original = reading::read_history(table, options)?;
    let masked = options.mask.map(|scope| mask::masked(&original, scope)).transpose()?;
    // All that the spec says comes from this history.
    let history = masked.as_ref().unwrap_or(&original);

    let report = faults::report_on(root, options)?;
    let carrier = FaultCarrier { table, options, report: &report, original: &original, history };
    let in_table = report.codes();

    let mut best = draft_with_faults(&carrier, Fallbacks::default())?;
    // No edit reaches into a checkpoint, and one that it contradicts adds a fault.
    if best.faults_among(&in_table) < in_table.len() && upkeep::has_summaries(table) {
        let plainer =
            draft_with_faults(&carrier, Fallbacks { without_any_upkeep: true, ..Fallbacks::default() })?;
        if plainer.faults_among(&in_table) > best.faults_among(&in_table) {
            best = plainer;
        }
    }
    let FinishedDraft { mut draft, faults, checked_versions } = best;
    faults::note_differences(&in_table, &faults, &mut draft.notes);
    let notes = draft.notes.lines();
    Ok(Imported { yaml: draft.with_heading(&notes, options.mask), notes, checked_versions })
}

/// A draft that has passed its check, and has then been given the table's faults.
struct FinishedDraft {
    draft: SpecDraft,
    /// The codes that the validator gives for its table.
    faults: Vec<Code>,
    checked_versions: usize,
}

impl FinishedDraft {
    fn faults_among(&self, codes: &[Code]) -> usize {
        self.faults.iter().filter(|code| codes.contains(code)).count()
    }
}

fn draft_with_faults(carrier: &FaultCarrier, mut fallbacks: Fallbacks) -> Result<FinishedDraft> {
    let (mut draft, passed) =
        draft_until_it_checks(carrier.table, carrier.history, carrier.options, &mut fallbacks)?;
    let mut faults = passed.faults.clone();
    if let Some(faulty) = carrier.carry(&fallbacks, &passed)? {
        draft.text = faulty.text;
        faults = faulty.faults;
        draft.notes.of_table(
            "the faults under `diagnostics` are made anew, so a wrong value or byte may differ from the table's",
        );
    }
    Ok(FinishedDraft { draft, faults, checked_versions: passed.versions })
}

/// Finds a spec of a sound table that has the history's rows and schema.
fn draft_until_it_checks(
    table: &StoredTable,
    history: &HeldHistory,
    options: &ImportOptions,
    fallbacks: &mut Fallbacks,
) -> Result<(SpecDraft, Box<PassedDraft>)> {
    let mut attempts = 0;
    loop {
        attempts += 1;
        let may_try_again = attempts < ATTEMPTS;
        let mut draft = compose::compose(table, history, options, fallbacks)?;
        match check::check(&mut draft, history, options, fallbacks)? {
            DraftCheck::Failed(failure) => {
                if !may_try_again || !fallbacks.avoid(&failure) {
                    return Err(cannot_be_said(failure.version, failure.cause));
                }
            }
            DraftCheck::Passed(passed) if passed.faults != fallbacks.diagnostics && may_try_again => {
                fallbacks.diagnostics = passed.faults;
            }
            DraftCheck::Passed(passed) => return Ok((draft, passed)),
        }
    }
}

fn cannot_be_said(version: u64, cause: impl Display) -> Error {
    Error::unsupported(format!(
        "version {version} cannot be said in a spec: {cause}\n\
         Leave out what is in the way with --from, --to, --columns or --where"
    ))
}

fn too_big(what: impl Display) -> Error {
    Error::unsupported(format!(
        "the table is too big to be a spec: {what}\n\
         Narrow it with --where EXPR (rows), --columns A,B, or --from and --to (versions); \
         --max-rows raises the limit on rows"
    ))
}
