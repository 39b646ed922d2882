//! Gives a sound spec the faults that the validator finds in the real table.
//!
//! For each code, edits are tried until the validator gives that code for the spec's table too, and none that
//! the real table lacks. So an edit is never believed, only confirmed.

mod carried;
mod sites;
mod twins;
mod ways;

use std::ffi::OsStr;

pub use carried::CarriedFaults;
use carried::{FaultEdit, ReaderDuty};
use sites::{FaultSite, SiteFinder};
use twins::BuiltLog;

use super::check::{DraftClaims, DraftTable, PassedDraft};
use super::compose::compose;
use super::history::HeldHistory;
use super::notes::Notes;
use super::{Fallbacks, ImportOptions};
use crate::diagnostic::Code;
use crate::diagnostic::codes::{data, files, log};
use crate::error::Result;
use crate::reader::{ReadError, StoredTable};
use crate::validate::{self, Report};

/// After one of these, no answer could be right. Any other fault leaves a reader room to guess.
const LOSSES: [Code; 7] = [
    log::GAP,
    log::NO_START,
    log::BAD_JSON,
    files::MISSING_VECTOR,
    files::BAD_FRAME,
    data::MISSING_FILE,
    data::UNREADABLE_FILE,
];

/// What the validator finds in the real table, whatever narrows the import but `--to`.
pub fn report_on(root: &OsStr, options: &ImportOptions) -> Result<Report> {
    let validation = validate::ValidateOptions {
        at_version: options.to,
        follow_outside: options.follow_outside,
        ..validate::ValidateOptions::default()
    };
    validate::table(root, &validation)
}

/// Notes each kind of fault that only one of the two tables has.
///
/// A note gives only the code and its title. The validator's own message could quote a row or a
/// column that the user has asked to leave out.
pub fn note_differences(in_table: &[Code], in_spec: &[Code], notes: &mut Notes) {
    for code in in_table {
        if !in_spec.contains(code) {
            notes.of_table(format!(
                "the spec does not reproduce the table's fault {code} ({}); `dat validate` says where it is",
                code.title
            ));
        }
    }
    for code in in_spec {
        if !in_table.contains(code) {
            notes.of_table(format!(
                "the spec has the fault {code} ({}), which the table does not",
                code.title
            ));
        }
    }
}

/// A real table and its faults.
pub struct FaultCarrier<'a> {
    pub table: &'a StoredTable,
    pub options: &'a ImportOptions,
    pub report: &'a Report,
    /// The history as it was read. It serves only to find where a fault is.
    pub original: &'a HeldHistory,
    /// The history that the spec tells, which may be masked. Its versions, files and columns are in the same order.
    pub history: &'a HeldHistory,
}

/// A spec that builds, with the faults that could be carried over.
pub struct FaultyDraft {
    pub text: String,
    /// The codes that the validator gives for its table.
    pub faults: Vec<Code>,
}

impl FaultCarrier<'_> {
    /// Adds faults to the draft that `sound` has led to. `None` if there is none that can be added.
    pub fn carry(&self, sound: &Fallbacks, passed: &PassedDraft) -> Result<Option<FaultyDraft>> {
        let wanted = self.report.codes();
        if wanted.iter().all(|code| passed.faults.contains(code)) {
            return Ok(None);
        }
        let built = BuiltLog::read(passed, self.history)?;
        let mut finder = SiteFinder::new(self, &built);
        let mut reached = sound.clone();
        // Data files come first and the log last, since a broken log hides what is wrong with the files.
        for &code in wanted.iter().rev() {
            if reached.diagnostics.contains(&code) {
                continue;
            }
            for edits in self.attempts(code, &finder.sites(code)?, &built) {
                if let Some(further) = self.try_edits(&reached, edits, code)? {
                    reached = further;
                    break;
                }
            }
        }
        if reached.carried.edits.is_empty() { Ok(None) } else { self.with_duty_of_readers(reached) }
    }

    /// The lists of edits that may give a code: each way at every site, and then each at the first site alone.
    fn attempts(&self, code: Code, sites: &[FaultSite], built: &BuiltLog) -> Vec<Vec<FaultEdit>> {
        let mut attempts: Vec<Vec<FaultEdit>> = Vec::new();
        let mut at_first_site = Vec::new();
        for site in sites {
            let ways = ways::at(code, site, built);
            for (position, way) in ways.iter().enumerate() {
                if position == attempts.len() {
                    attempts.push(Vec::new());
                }
                for edit in way {
                    if !attempts[position].contains(edit) {
                        attempts[position].push(edit.clone());
                    }
                }
            }
            if at_first_site.is_empty() {
                at_first_site = ways;
            }
        }
        at_first_site.retain(|way| !attempts.contains(way));
        attempts.extend(at_first_site);
        attempts
    }

    /// The draft with these further edits, if they give it `code`, lose it nothing and add nothing foreign.
    fn try_edits(&self, reached: &Fallbacks, edits: Vec<FaultEdit>, code: Code) -> Result<Option<Fallbacks>> {
        let mut tried = Fallbacks { diagnostics: Vec::new(), ..reached.clone() };
        tried.carried.edits.extend(edits);
        let Some(table) = self.build_unclaimed(&tried)? else { return Ok(None) };
        let (faults, wanted) = (table.faults()?, self.report.codes());
        let adds_foreign =
            faults.iter().any(|new| !wanted.contains(new) && !reached.diagnostics.contains(new));
        let loses_one = reached.diagnostics.iter().any(|old| wanted.contains(old) && !faults.contains(old));
        if adds_foreign || loses_one || !faults.contains(&code) {
            return Ok(None);
        }
        Ok(Some(Fallbacks { diagnostics: faults, ..tried }))
    }

    /// Builds a draft only to see what its edits do, whether or not its table can be read.
    fn build_unclaimed(&self, fallbacks: &Fallbacks) -> Result<Option<DraftTable>> {
        let mut unclaimed = Fallbacks { diagnostics: Vec::new(), ..fallbacks.clone() };
        if unclaimed.carried.may_break_the_table() {
            unclaimed.carried.duty = ReaderDuty::Refuse { level: None, checks_earlier_versions: false };
        }
        let draft = compose(self.table, self.history, self.options, &unclaimed)?;
        Ok(DraftTable::build(&draft.text, DraftClaims::Ignored)?.ok())
    }

    /// Asks the most of readers that the build confirms.
    fn with_duty_of_readers(&self, mut reached: Fallbacks) -> Result<Option<FaultyDraft>> {
        let Some(table) = self.build_unclaimed(&reached)? else { return Ok(None) };
        // A damaged checkpoint stops a strict reader too, but its version is sound if the commits are there.
        let must_be_refused = !self.history.last().is_sound() && !can_be_read(&table)?;
        let (mut duties, level) = if !must_be_refused {
            // What is left is a table that can be read, but in which the log misleads a reader.
            (vec![ReaderDuty::Answer, ReaderDuty::AnswerOrRefuse], Some("may"))
        } else if reached.diagnostics.iter().any(|code| LOSSES.contains(code)) {
            (Vec::new(), None)
        } else {
            (Vec::new(), Some("should"))
        };
        for checks_earlier_versions in [true, false] {
            duties.push(ReaderDuty::Refuse { level, checks_earlier_versions });
        }
        for duty in duties {
            reached.carried.duty = duty;
            let text = compose(self.table, self.history, self.options, &reached)?.text;
            if DraftTable::build(&text, DraftClaims::Checked)?.is_ok() {
                return Ok(Some(FaultyDraft { text, faults: reached.diagnostics }));
            }
        }
        Ok(None)
    }
}

/// Whether a strict reader gets all the rows of the latest version.
fn can_be_read(table: &DraftTable) -> Result<bool> {
    let snapshot = StoredTable::open(table.root()).and_then(|table| table.snapshot(None));
    match snapshot.and_then(|snapshot| snapshot.scan().try_for_each(|batch| batch.map(drop))) {
        Ok(()) => Ok(true),
        Err(ReadError::Table(_)) => Ok(false),
        Err(ReadError::Other(error)) => Err(error),
    }
}
