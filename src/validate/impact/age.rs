//! Tells the faults that the latest version has from those that only its history has.

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use crate::diagnostic::codes::{data, features, files, log, metadata, upkeep};
use crate::diagnostic::{Code, Diagnostic, Location};
use crate::error::Result;
use crate::protocol::keys;
use crate::protocol::names::{LOG_FOLDER, LogFile, SIDECAR_FOLDER, staged_version};
use crate::reader::Snapshot;
use crate::validate::log::{FileAction, TableAction};
use crate::validate::steps::CheckedTable;

/// The rules for what one commit may do. Breaking one leaves nothing in the table's state.
const OF_ONE_COMMIT: [Code; 7] = [
    log::EMPTY_COMMIT,
    log::REMOVE_DIFFERS,
    log::APPEND_ONLY,
    files::VECTORS_OFF,
    features::TXN_ID,
    features::ENABLEMENT,
    data::CHANGES,
];

/// The faults that no clean-up of the log takes away.
const NEVER_CLEANED_UP: [Code; 3] = [log::UNOPENABLE_COMMIT, log::UNOPENABLE_FILE, features::CATALOG];

/// The changes of the definition that harm the files which stay live through them.
pub const HARMFUL_CHANGES: [Code; 4] = [
    metadata::DROPPED_IN_USE,
    metadata::ILLEGAL_CHANGE,
    metadata::FRESH_PHYSICAL_NAMES,
    metadata::REPLACED_COLUMN,
];

/// The faults that a live file has whatever the log says of it, or that no check of one file shows.
const OF_THE_FILE_ITSELF: [Code; 7] = [
    files::OUTSIDE,
    features::ROW_ID_REUSED,
    data::LOCAL_AS_INSTANT,
    data::INSTANT_AS_LOCAL,
    data::REPEATED_COLUMN,
    data::FOOTER,
    data::WRONG_IDENTITY,
];

/// The log file at a location, if it is one that has a version in its name.
pub fn log_file_at(location: &Location) -> Option<LogFile> {
    if let Some(version) = staged_version(&location.file) {
        return Some(LogFile::Commit(version));
    }
    LogFile::parse(location.file.strip_prefix(LOG_FOLDER)?.strip_prefix('/')?)
}

/// The version of the commit that a diagnostic is in, if it is in one.
pub fn commit_of(diagnostic: &Diagnostic) -> Option<u64> {
    match log_file_at(&diagnostic.location)? {
        LogFile::Commit(version) => Some(version),
        _ => None,
    }
}

/// The data file that has a fault. It is `None` if the fault is that of a file of the log, even one that names a
/// data file.
pub fn blamed_data_file(diagnostic: &Diagnostic) -> Option<&str> {
    let Diagnostic { code, location, .. } = diagnostic;
    let is_in_log = location.file.starts_with(LOG_FOLDER);
    let is_restated =
        matches!(log_file_at(location), Some(LogFile::Checksum(_) | LogFile::Compaction { .. }));
    if is_restated
        || (is_in_log && (code.is_under_any(&OF_ONE_COMMIT) || code.is_under_any(&[upkeep::UPKEEP])))
    {
        return None;
    }
    location.data_file.as_deref()
}

/// Knows what the latest version is made of.
pub struct FaultAges<'a> {
    checked: &'a CheckedTable<'a>,
    latest: Option<&'a Snapshot>,
    /// The version of the checkpoint that a reader starts from.
    start: Option<u64>,
    /// The faults that some live files have under just their last `add`, each as a code and a message.
    rechecked: HashMap<&'a str, HashSet<(Code, String)>>,
}

impl<'a> FaultAges<'a> {
    /// Checks again each live file whose faults may stem from an older `add` or an older schema.
    pub fn new(
        checked: &'a CheckedTable<'a>,
        latest: Option<&'a Snapshot>,
        faults: &[&'a Diagnostic],
    ) -> Result<Self> {
        let table = &checked.table;
        let start = table.listing.newest_checkpoint(table.latest_version()).map(|found| found.version);
        let mut ages = Self { checked, latest, start, rechecked: HashMap::default() };
        let Some(work) = &checked.log.work else { return Ok(ages) };
        if !checked.options.decodes_files() {
            return Ok(ages);
        }
        let mut doubtful = HashMap::default();
        for fault in faults {
            if let Some(live) = ages.live_file(fault)
                && !ages.is_plainly_current(fault, live)
            {
                doubtful.insert(&*live.path, live.uri());
            }
        }
        let doubtful: Vec<_> = doubtful.into_iter().collect();
        let found: Vec<_> =
            doubtful.par_iter().map(|(_, uri)| work.recheck_live(table, uri)).collect::<Result<_>>()?;
        for ((path, _), found) in doubtful.into_iter().zip(found) {
            ages.rechecked.insert(path, found.into_iter().map(|one| (one.code, one.message)).collect());
        }
        Ok(ages)
    }

    fn live_file(&self, fault: &Diagnostic) -> Option<&'a FileAction> {
        self.checked.log.live.get(blamed_data_file(fault)?)
    }

    /// Whether a live file's fault is that of its last `add`, as far as shows without reading it again.
    fn is_plainly_current(&self, fault: &Diagnostic, live: &FileAction) -> bool {
        let location = &fault.location;
        let work = self.checked.log.work.as_ref();
        // Without a second reading, a fault is taken as current if it may be.
        let cannot_recheck = !self.checked.options.decodes_files();
        if !location.file.starts_with(LOG_FOLDER) {
            return cannot_recheck
                || fault.code.is_under_any(&OF_THE_FILE_ITSELF)
                || work.is_some_and(|work| work.has_only_live_claim(live.uri()));
        }
        let is_in_start = commit_of(fault).is_none() && self.is_read_for_latest(location);
        let is_added_since = version_at(&live.spot.location()) > self.start;
        live.spot.is_at(location)
            || (is_in_start && !is_added_since)
            || (cannot_recheck && work.is_some_and(|work| work.stands_for_live_claim(live.uri(), location)))
    }

    /// Whether a reader of the latest version may open this file of the log.
    fn is_read_for_latest(&self, location: &Location) -> bool {
        match log_file_at(location) {
            Some(LogFile::Commit(version) | LogFile::Compaction { to: version, .. }) => {
                Some(version) > self.start
            }
            Some(LogFile::Checksum(version)) => Some(version) >= self.start,
            Some(checkpoint) => Some(checkpoint.version()) == self.start,
            None if location.file.starts_with(SIDECAR_FOLDER) => {
                let mut owners = self.checked.log.sidecars.iter();
                owners.any(|(version, sidecar)| Some(*version) == self.start && *sidecar == location.file)
            }
            None => true,
        }
    }

    /// Whether the fault is one of the latest version.
    pub fn is_current(&self, fault: &Diagnostic) -> bool {
        let Diagnostic { code, location, .. } = fault;
        if code.is_under_any(&OF_ONE_COMMIT) {
            return false;
        }
        if code.is_under_any(&NEVER_CLEANED_UP) {
            return true;
        }
        if code.is_under_any(&[log::FILES, log::BAD_JSON, upkeep::UPKEEP]) {
            return self.is_read_for_latest(location);
        }
        // Readers may differ on what these leave live, until a checkpoint settles it.
        if code.is_under_any(&[log::COMMITS]) && self.is_read_for_latest(location) {
            return true;
        }
        if blamed_data_file(fault).is_some() {
            let Some(live) = self.live_file(fault) else { return false };
            let again = self.rechecked.get(&*live.path);
            return self.is_plainly_current(fault, live)
                || again.is_some_and(|found| found.contains(&(*code, fault.message.clone())));
        }
        if let Some(version) = commit_of(fault)
            && HARMFUL_CHANGES.contains(code)
        {
            return self.is_still_harmful(version);
        }
        if let Some(domain) = domain_of(*code) {
            let last = self.checked.log.in_force.get(&TableAction::Domain(domain.to_owned()));
            return last.and_then(|spot| version_at(&spot.location())) <= version_at(location);
        }
        if self.checked.log.in_force.values().any(|spot| spot.is_at(location)) {
            return true;
        }
        let is_replaced_by_later_commits = commit_of(fault).is_some() && !code.is_under_any(&[log::LINES]);
        let is_replaced_definition = code.is_under_any(&[metadata::METADATA]);
        !is_replaced_by_later_commits && !is_replaced_definition && self.is_read_for_latest(location)
    }

    /// Whether a change of the definition has not been undone, and a file from before it is still live.
    fn is_still_harmful(&self, version: u64) -> bool {
        let before = version.checked_sub(1).and_then(|before| self.checked.table.snapshot(Some(before)).ok());
        if let (Some(before), Some(latest)) = (before, self.latest)
            && before.definition == latest.definition
        {
            return false;
        }
        self.checked.log.live.values().any(|live| version_at(&live.spot.location()) <= Some(version))
    }
}

fn version_at(location: &Location) -> Option<u64> {
    log_file_at(location).map(|file| file.version())
}

/// The domain that a code's faults are in, so that they last until the domain is written again.
fn domain_of(code: Code) -> Option<&'static str> {
    let domains = [
        (features::HIGH_WATER_MARK, keys::ROW_TRACKING_DOMAIN),
        (features::BAD_CLUSTERING, keys::CLUSTERING_DOMAIN),
    ];
    domains.into_iter().find(|(of, _)| *of == code).map(|(_, domain)| domain)
}
