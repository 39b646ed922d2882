//! A scratch folder in which documents are built. A table goes when it is dropped, so the folder stays small.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::build::{Staged, stage};
use crate::diagnostic::codes::data::{CUT_MAXIMUM, NAN_LEFT_OUT, OTHER_ZONE};
use crate::diagnostic::codes::features::PAST_CATALOG;
use crate::diagnostic::{Diagnostic, Severity};
use crate::engine::place::plain_scratch;
use crate::error::Result;
use crate::files::ScratchFolder;
use crate::reader::catch_quietly;
use crate::spec::{Mistake, Node, TableSpec};
use crate::suite::format::{DELTA_FOLDER, TableKind};
use crate::suite::read::BuiltTable;
use crate::validate;

/// Builds documents into tables, each in a new folder.
pub struct TableBench {
    scratch: ScratchFolder,
    /// No path is used twice, because engines cache tables by their path.
    built: AtomicU64,
}

/// A table on disk, which is deleted when this is dropped.
pub struct BenchTable {
    pub built: BuiltTable,
    /// Holds the folder.
    _staged: Staged,
}

/// A fault on dat's side: a spec that does not build, a table that is not valid, or a panic.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DatFault {
    /// A diagnostic's code, or `panic`.
    pub kind: String,
    pub message: String,
}

impl DatFault {
    fn of_mistakes(mistakes: &[Mistake]) -> Self {
        let messages: Vec<&str> = mistakes.iter().map(|mistake| mistake.message.as_str()).collect();
        let kind = mistakes.first().map(|mistake| mistake.code.to_string()).unwrap_or_default();
        Self { kind, message: messages.join("\n") }
    }

    fn of_panic(message: String) -> Self {
        Self { kind: "panic".to_owned(), message: format!("dat panicked: {message}") }
    }
}

impl TableBench {
    /// Makes the scratch folder.
    pub fn new() -> Result<Self> {
        Ok(Self { scratch: plain_scratch()?, built: AtomicU64::new(0) })
    }

    /// Builds a document. The outer error means that dat could not do its job, such as writing a file.
    pub fn build(&self, document: &Node) -> Result<Result<BenchTable, DatFault>> {
        let work = self.scratch.path().join(self.built.fetch_add(1, Ordering::Relaxed).to_string());
        let outcome = catch_quietly(|| match TableSpec::of_document(document) {
            Ok(spec) => stage(&spec, &work, &work.join(DELTA_FOLDER)),
            Err(mistakes) => Ok(Err(mistakes)),
        });
        let staged = match outcome {
            Ok(staged) => staged?,
            Err(message) => return Ok(Err(DatFault::of_panic(message))),
        };
        match staged {
            Ok(staged) => {
                Ok(Ok(BenchTable { built: BuiltTable::open(&work, TableKind::Generated)?, _staged: staged }))
            }
            Err(mistakes) => Ok(Err(DatFault::of_mistakes(&mistakes))),
        }
    }
}

/// Whether a table that dat has built should not have this diagnostic.
fn is_fault_of_dat(diagnostic: &Diagnostic) -> bool {
    // `string_stats: prefix`, `nan_stats: ignore` and `past_catalog` cause these on purpose. dat writes only in UTC.
    let is_asked_for = [CUT_MAXIMUM, NAN_LEFT_OUT, PAST_CATALOG].contains(&diagnostic.code);
    (diagnostic.severity > Severity::Info && !is_asked_for) || diagnostic.code == OTHER_ZONE
}

impl BenchTable {
    /// The hash of all the table's files.
    #[cfg(test)]
    pub fn digest(&self) -> String {
        self._staged.digest.clone()
    }

    /// The validator's first warning or error.
    pub fn validate(&self) -> Result<Option<DatFault>> {
        let report = match catch_quietly(|| {
            let options = validate::ValidateOptions::default();
            validate::diagnose(self.built.delta(), self.built.catalog.as_ref(), &options)
        }) {
            Ok(report) => report?,
            Err(message) => return Ok(Some(DatFault::of_panic(message))),
        };
        let serious = report.diagnostics.into_iter().find(is_fault_of_dat);
        Ok(serious.map(|found| DatFault {
            kind: found.code.to_string(),
            message: format!("the validator says: {}: {}", found.location, found.message),
        }))
    }
}
