//! Where a table that is being written is: its folder and, if it is catalog-managed, its record in the catalog.

use std::path::{Path, PathBuf};

use super::error::VerifyError;
use crate::diagnostic::codes::{data, log, upkeep};
use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::protocol::catalog::CatalogAnswer;
use crate::reader::{ReadError, StoredTable};
use crate::unity::ManagedTable;
use crate::validate::{self, ValidateOptions};

/// What `dat validate` lets pass because older writers have left it in many tables. A writer today should not.
const LAPSES: [Code; 5] = [
    log::LONE_CHECKPOINT,
    upkeep::DANGLING_HINT,
    upkeep::OLD_CHECKSUM,
    data::INSTANT_AS_LOCAL,
    data::CHANGE_FILE_FLAG,
];

/// All that dat needs to read a table as it is at any moment.
#[derive(Clone)]
pub(in crate::runner) struct TablePlace {
    pub folder: PathBuf,
    pub catalog: Option<ManagedTable>,
}

impl TablePlace {
    /// The table in a folder, of which its catalog, if it has one, says `answer` at first.
    pub fn new(folder: &Path, answer: Option<&CatalogAnswer>) -> Self {
        Self { folder: folder.to_owned(), catalog: answer.map(|answer| ManagedTable::new(folder, answer)) }
    }

    /// What the catalog says of the table now.
    pub fn answer(&self) -> Option<CatalogAnswer> {
        self.catalog.as_ref().map(ManagedTable::answer)
    }

    /// Lists the log.
    pub fn open(&self) -> Result<StoredTable, ReadError> {
        StoredTable::open_in_catalog(&self.folder, self.answer().as_ref())
    }

    /// Lists the log after a writer has been at work. Fails if it has gone around the catalog, or misled it.
    pub(super) fn open_written(&self) -> Result<StoredTable, VerifyError> {
        if let Some(breach) = self.catalog.as_ref().and_then(ManagedTable::breach) {
            return Err(VerifyError::wrong(breach));
        }
        let table = self.open()?;
        if let Some((version, _)) = table.catalog.as_ref().and_then(|sources| sources.first_commit_past()) {
            return Err(VerifyError::wrong(format!(
                "it wrote version {version} to the log, although the catalog has not ratified it"
            )));
        }
        Ok(table)
    }

    /// The table has no error in `dat validate`, up to a version or to the latest. An error that is lowered to a
    /// warning counts too: here the SQL is known to be Spark's, and the writer is known to have broken the rule.
    /// Gives the table's diagnostics that have one of the codes of [`LAPSES`].
    pub(super) fn check_validity(&self, at_version: Option<u64>) -> Result<Vec<Diagnostic>, VerifyError> {
        const SHOWN: usize = 3;
        let (errors, mut others): (Vec<_>, _) =
            self.diagnostics(at_version)?.into_iter().partition(fails_writer);
        if errors.is_empty() {
            others.retain(|diagnostic| LAPSES.contains(&diagnostic.code));
            return Ok(others);
        }
        let lines: Vec<_> = errors.into_iter().take(SHOWN).map(in_one_line).collect();
        Err(VerifyError::wrong(format!("the table fails `dat validate`: {}", lines.join("\n"))))
    }

    /// Whether the table is invalid in any dialect of SQL.
    #[cfg(feature = "cli")]
    pub(super) fn is_proven_invalid(&self) -> bool {
        self.diagnostics(None).is_ok_and(|found| found.iter().any(|one| one.severity == Severity::Error))
    }

    fn diagnostics(&self, at_version: Option<u64>) -> Result<Vec<Diagnostic>, VerifyError> {
        let options = ValidateOptions { at_version, ..ValidateOptions::default() };
        let report = validate::diagnose(&self.folder, self.answer().as_ref(), &options)
            .map_err(|error| VerifyError::wrong(error.to_string()))?;
        Ok(report.diagnostics)
    }
}

/// A clean-up need not delete every older checkpoint, nor mend a `_last_checkpoint` that names one. The validator
/// only warns of what it leaves then.
fn fails_writer(diagnostic: &Diagnostic) -> bool {
    let is_leftover = [log::GAP, upkeep::DANGLING_HINT].contains(&diagnostic.code)
        && diagnostic.severity != Severity::Error;
    diagnostic.code.severity == Severity::Error && !is_leftover
}

/// A diagnostic with its place and its code.
pub(super) fn in_one_line(diagnostic: Diagnostic) -> String {
    ReadError::Table(Box::new(diagnostic)).to_string()
}
