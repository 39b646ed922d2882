//! Builds a draft, and says whether the result is the table.

use std::path::{Path, PathBuf};

use super::comparison::compare;
use super::compose::SpecDraft;
use super::history::HeldHistory;
use super::reading::read_history;
use super::{Fallbacks, ImportOptions};
use crate::build::{Staged, stage};
use crate::diagnostic::Code;
use crate::error::{Error, Result};
use crate::files::ScratchFolder;
use crate::reader::StoredTable;
use crate::spec::{Mistake, SpecFile};
use crate::suite::format::DELTA_FOLDER;
use crate::validate;

/// How a draft has fared.
pub enum DraftCheck {
    /// It has the table's rows and schema.
    Passed(Box<PassedDraft>),
    Failed(DraftFailure),
}

/// What the check of a sound draft has found.
pub struct PassedDraft {
    /// How many versions were compared.
    pub versions: usize,
    /// The warnings and errors that the validator gives for the draft's table.
    pub faults: Vec<Code>,
    pub table: DraftTable,
    /// The options under which all of that table is read. It has been narrowed already.
    reading: ImportOptions,
}

impl PassedDraft {
    /// The history of the draft's table.
    pub fn history(&self) -> Result<HeldHistory> {
        read_history(&StoredTable::open(self.table.root())?, &self.reading).map_err(cannot_check)
    }
}

/// The table that a draft has built. It is removed when this is dropped.
pub struct DraftTable {
    staged: Staged,
    _work: ScratchFolder,
}

/// Whether a build holds a draft to what it says that readers answer after its edits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DraftClaims {
    Checked,
    Ignored,
}

impl DraftTable {
    /// The inner error holds the mistakes in the draft.
    pub fn build(text: &str, claims: DraftClaims) -> Result<Result<Self, Vec<Mistake>>> {
        let mut loaded = SpecFile::from_text(Path::new("imported.yaml"), text).load();
        let spec = match loaded.tables.first_mut() {
            Some(spec) if loaded.mistakes.is_empty() => spec,
            _ => return Ok(Err(loaded.mistakes)),
        };
        spec.gives_answers = claims == DraftClaims::Checked;
        let work = ScratchFolder::new()?;
        let folder = work.path().join("table");
        let staged = stage(spec, &folder, &folder.join(DELTA_FOLDER))?;
        Ok(staged.map(|staged| Self { staged, _work: work }))
    }

    /// The folder of the Delta table.
    pub fn root(&self) -> PathBuf {
        self.staged.path().join(DELTA_FOLDER)
    }

    /// The codes of the validator's warnings and errors.
    pub fn faults(&self) -> Result<Vec<Code>> {
        Ok(validate::table(self.root(), &validate::ValidateOptions::default())?.codes())
    }
}

/// The first version that a draft gets wrong.
pub struct DraftFailure {
    /// By the table's numbering.
    pub version: u64,
    /// The code of the mistake, if the draft did not build.
    pub code: Option<Code>,
    pub cause: String,
}

/// Checks a draft, and adds the lesser differences to its notes.
pub fn check(
    draft: &mut SpecDraft,
    source: &HeldHistory,
    options: &ImportOptions,
    fallbacks: &Fallbacks,
) -> Result<DraftCheck> {
    let table = match DraftTable::build(&draft.text, DraftClaims::Checked)? {
        Ok(table) => table,
        Err(mistakes) => return Ok(did_not_build(draft, source, &mistakes)),
    };
    let from = Some(draft.versions[0].number);
    let reading = ImportOptions { from, to: None, filter: None, columns: Vec::new(), ..options.clone() };
    let versions = match compare(draft, source, &table, &reading, fallbacks).map_err(cannot_check)? {
        Ok(versions) => versions,
        Err(failure) => return Ok(DraftCheck::Failed(failure)),
    };
    Ok(DraftCheck::Passed(Box::new(PassedDraft { versions, faults: table.faults()?, table, reading })))
}

fn cannot_check(error: Error) -> Error {
    Error::caused_by(error.kind(), "cannot check the spec", error)
}

/// Blames the first mistake on the version whose commit it is in, or on the first if it is above them all.
fn did_not_build(draft: &SpecDraft, source: &HeldHistory, mistakes: &[Mistake]) -> DraftCheck {
    let first = mistakes.first();
    let line = first.map_or(0, |mistake| mistake.span.line as usize);
    let index = draft.versions.partition_point(|drafted| drafted.first_line <= line).saturating_sub(1);
    DraftCheck::Failed(DraftFailure {
        version: source.versions[index].number,
        code: first.map(|mistake| mistake.code),
        cause: first.map(|mistake| mistake.message.clone()).unwrap_or_default(),
    })
}
