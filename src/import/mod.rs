//! `dat import`: a real table's history as a spec. The spec is built and compared with the table
//! before anyone sees it, and whatever it does not say is listed.

mod alter;
mod check;
mod compose;
mod faults;
mod history;
mod nanoseconds;
mod nodes;
mod notes;
mod operation;
mod predicate;
mod rows;
mod shape;
mod style;
mod upkeep;
mod values;

use std::collections::BTreeSet;
use std::ffi::OsStr;

use crate::build::on_threads;
use crate::diagnostic::Code;
use crate::diagnostic::codes::spec as codes;
use crate::error::{Error, Result};
use crate::reader::Table;
use check::Failure;
use history::History;

/// The rows that one version may have, and the spec may list, unless [`Options::max_rows`] says otherwise.
pub const USUAL_MAX_ROWS: usize = 10_000;
pub const MAX_VERSIONS: usize = 1000;
/// How often a spec that fails its check is written again in a plainer way.
const ATTEMPTS: usize = 25;

#[derive(Clone, Debug)]
pub struct Options {
    /// The spec's `name`.
    pub name: String,
    /// The first and last version to replay. Default: all that the log still has.
    pub from: Option<u64>,
    pub to: Option<u64>,
    /// Keeps only the rows of which this expression is true.
    pub filter: Option<String>,
    /// Keeps only these columns and the partition columns. None keeps all.
    pub columns: Vec<String>,
    pub max_rows: usize,
    /// Reads files that the log places outside the table's root.
    pub follow_outside: bool,
}

impl Options {
    /// The whole table.
    pub fn new(name: impl Into<String>) -> Self {
        let name = name.into();
        Self {
            name,
            from: None,
            to: None,
            filter: None,
            columns: Vec::new(),
            max_rows: USUAL_MAX_ROWS,
            follow_outside: false,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Imported {
    /// The spec, whose opening comment repeats the notes.
    pub yaml: String,
    /// What the spec leaves out or says differently.
    pub notes: Vec<String>,
    /// The versions at which the built spec was found to have the table's rows and schema.
    pub checked_versions: usize,
}

/// Where the natural way to say something has failed the check, and a plainer one is used.
#[derive(Default)]
struct Fallbacks {
    /// Versions that are written as an `overwrite` with all their rows.
    overwritten: BTreeSet<u64>,
    without_upkeep: BTreeSet<u64>,
    /// The table breaks its own constraints, or dat reads them differently.
    without_rules: bool,
    /// What the validator has found in the spec's own table, which the spec must then list.
    diagnostics: Vec<Code>,
}

impl Fallbacks {
    /// Whether there was anything left to give up.
    fn answer(&mut self, failure: &Failure) -> bool {
        let mut drop_rules = || !std::mem::replace(&mut self.without_rules, true);
        match failure.code {
            Some(code) if code == codes::BAD_VALUE => false,
            Some(code) if code == codes::UPKEEP => self.without_upkeep.insert(failure.version),
            Some(code) if code == codes::CONSTRAINT => drop_rules(),
            _ => self.overwritten.insert(failure.version) || drop_rules(),
        }
    }
}

/// Imports the table in a folder, or at an `s3://` URL.
pub fn import(root: &OsStr, options: &Options) -> Result<Imported> {
    let table = &Table::open(root)?.follow_outside(options.follow_outside);
    crate::spec::check_name(&options.name, Default::default())
        .map_err(|mistake| Error(format!("--name: {}", mistake.message)))?;
    on_threads(0, || {
        let history = History::read(table, options)?;
        let mut fallbacks = Fallbacks::default();
        let mut attempts = 1;
        loop {
            let mut draft = compose::compose(table, &history, options, &fallbacks)?;
            match check::check(&mut draft, &history, options, &fallbacks)? {
                Ok(checked) if checked.faults != fallbacks.diagnostics && attempts < ATTEMPTS => {
                    fallbacks.diagnostics = checked.faults;
                    attempts += 1;
                }
                Ok(checked) => {
                    faults::note_differences(root, options, &checked.faults, &mut draft.notes)?;
                    let checked_versions = checked.versions;
                    let notes = draft.notes.lines();
                    return Ok(Imported { yaml: draft.with_heading(&notes), notes, checked_versions });
                }
                Err(failure) if attempts < ATTEMPTS && fallbacks.answer(&failure) => attempts += 1,
                Err(Failure { version, cause, .. }) => return Err(cannot_be_said(version, cause)),
            }
        }
    })
}

fn cannot_be_said(version: u64, cause: impl std::fmt::Display) -> Error {
    Error(format!(
        "version {version} cannot be said in a spec: {cause}\n\
         Leave out what is in the way with --from, --to, --columns or --where"
    ))
}

fn too_big(what: impl std::fmt::Display) -> Error {
    Error(format!(
        "the table is too big to be a spec: {what}\n\
         Narrow it with --where EXPR (rows), --columns A,B, or --from and --to (versions); \
         --max-rows raises the limit on rows"
    ))
}
