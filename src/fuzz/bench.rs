//! A scratch folder in which documents are built. A table goes when it is dropped, so the folder stays small.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::build::{Staged, stage};
use crate::diagnostic::Severity;
use crate::diagnostic::codes::data::CUT_MAXIMUM;
use crate::error::Result;
use crate::files::ScratchFolder;
use crate::reader::catch_quietly;
use crate::spec::{Node, TableSpec};
use crate::suite::format::{DELTA_FOLDER, TableKind};
use crate::suite::read::BuiltTable;
use crate::validate;

pub struct Bench {
    scratch: ScratchFolder,
    /// No path is used twice, because engines cache tables by their path.
    built: AtomicU64,
}

pub struct Table {
    pub built: BuiltTable,
    /// Holds the folder.
    #[cfg_attr(not(test), expect(dead_code))]
    pub staged: Staged,
}

/// What went wrong on dat's side.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flaw {
    /// A diagnostic's code, or `panic`.
    pub kind: String,
    pub message: String,
}

impl Flaw {
    pub const PANIC: &str = "panic";

    fn of_panic(message: String) -> Self {
        Self { kind: Self::PANIC.to_owned(), message: format!("dat panicked: {message}") }
    }
}

impl Bench {
    pub fn new() -> Result<Self> {
        Ok(Self { scratch: ScratchFolder::new()?, built: AtomicU64::new(0) })
    }

    pub fn build(&self, document: &Node) -> Result<Result<Table, Flaw>> {
        let work = self.scratch.path().join(self.built.fetch_add(1, Ordering::Relaxed).to_string());
        let staged = catch_quietly(|| match TableSpec::of_document(document) {
            Ok(spec) => stage(&spec, &work, &work.join(DELTA_FOLDER)),
            Err(mistakes) => Ok(Err(mistakes)),
        });
        Ok(match staged {
            Ok(staged) => match staged? {
                Ok(staged) => Ok(Table { built: BuiltTable::open(&work, TableKind::Generated)?, staged }),
                Err(mistakes) => Err(Flaw {
                    kind: mistakes.first().map(|mistake| mistake.code.to_string()).unwrap_or_default(),
                    message: mistakes
                        .into_iter()
                        .map(|mistake| mistake.message)
                        .collect::<Vec<_>>()
                        .join("\n"),
                }),
            },
            Err(message) => Err(Flaw::of_panic(message)),
        })
    }
}

impl Table {
    /// The validator's first warning or error.
    pub fn flaw(&self) -> Result<Option<Flaw>> {
        let report =
            match catch_quietly(|| validate::table(self.built.delta(), &validate::Options::default())) {
                Ok(report) => report?,
                Err(message) => return Ok(Some(Flaw::of_panic(message))),
            };
        // `string_stats: prefix` cuts maxima on purpose.
        let serious = report
            .diagnostics
            .into_iter()
            .find(|diagnostic| diagnostic.severity > Severity::Info && diagnostic.code != CUT_MAXIMUM);
        Ok(serious.map(|found| Flaw {
            kind: found.code.to_string(),
            message: format!("the validator says: {}: {}", found.location, found.message),
        }))
    }
}
