//! Keeps a table that is being written from seeming faulty.
//!
//! A listing is not atomic, and cleanup and vacuum delete files that it has shown. Either can make a sound table
//! seem to lack a file. So a fault of that kind stands only if the table has not changed since it was listed,
//! or if a second validation finds it too. A report without such a fault is true of its version, whatever
//! has happened since.

use foldhash::HashSet;

use super::Report;
use crate::diagnostic::codes::{data, features, files, log, upkeep};
use crate::diagnostic::{Code, Diagnostic, Location, Severity};
use crate::error::{Error, ErrorKind, Result};
use crate::reader::listing::LogListing;
use crate::reader::store::{Entry, Store};

/// The faults that a file which comes or goes at the wrong moment can give.
const OF_TIMING: [Code; 13] = [
    log::NO_LOG,
    log::GAP,
    log::NO_START,
    upkeep::BAD_SIDECAR,
    upkeep::DANGLING_HINT,
    upkeep::BAD_CHECKSUM,
    upkeep::COMPACTION_DIFFERS,
    features::RATIFIED_FILE,
    features::PUBLISH_ORDER,
    features::UNPUBLISHED_UPKEEP,
    features::PAST_CATALOG,
    files::MISSING_VECTOR,
    data::MISSING_FILE,
];

/// The faults of the last validation of a table that has changed since.
#[derive(Default)]
pub(crate) struct Recheck {
    earlier: HashSet<(Code, Location)>,
}

impl Recheck {
    /// Fails with [`ErrorKind::Changed`] if changes to the log since it was `listed` may explain a fault.
    pub(super) fn against_log(&mut self, report: &Report, store: &Store, listed: &LogListing) -> Result<()> {
        if faults(report).next().is_none() {
            return Ok(());
        }
        let current = LogListing::read(store)?;
        let before: HashSet<&Entry> = listed.files().collect();
        let now: HashSet<&Entry> = current.files().collect();
        if before == now {
            return Ok(());
        }
        // A file that is written in place may have been read before it was whole.
        let replaced: HashSet<&str> = before.difference(&now).map(|file| file.path.as_str()).collect();
        let doubtful = faults(report)
            .filter(|fault| is_of_timing(fault) || replaced.contains(fault.location.file.as_str()));
        self.confirm(report, doubtful.collect())
    }

    /// Fails with [`ErrorKind::Changed`] if commits that the catalog has ratified since it gave its answer may
    /// explain a fault. Only then is it asked whether there are any.
    #[cfg(feature = "cli")]
    pub fn against_catalog(
        &mut self,
        report: &Report,
        has_changed: impl FnOnce() -> Result<bool>,
    ) -> Result<()> {
        let doubtful: Vec<_> = faults(report).filter(|fault| is_of_timing(fault)).collect();
        if doubtful.is_empty() || !has_changed()? {
            return Ok(());
        }
        self.confirm(report, doubtful)
    }

    /// One fault that is found again settles its code. Otherwise a writer that adds a fault with every commit
    /// would never be reported.
    fn confirm(&mut self, report: &Report, doubtful: Vec<&Diagnostic>) -> Result<()> {
        let found = faults(report).map(|fault| (fault.code, fault.location.clone())).collect();
        let earlier = std::mem::replace(&mut self.earlier, found);
        let confirmed: HashSet<Code> = earlier.intersection(&self.earlier).map(|(code, _)| *code).collect();
        if doubtful.iter().all(|fault| confirmed.contains(&fault.code)) {
            return Ok(());
        }
        Err(Error::new(ErrorKind::Changed, format!("{} changed while it was being validated", report.input)))
    }
}

fn faults(report: &Report) -> impl Iterator<Item = &Diagnostic> {
    report.diagnostics.iter().filter(|diagnostic| diagnostic.severity > Severity::Info)
}

fn is_of_timing(fault: &Diagnostic) -> bool {
    OF_TIMING.contains(&fault.code)
}
