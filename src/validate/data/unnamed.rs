//! Data files that are newer than the log, and that no commit names.
//!
//! A log that has lost its last commits is a valid log of an earlier version, and only these files show the
//! loss. But a write that is still running leaves the same files, and a copy gives every file a new time. So an
//! alarm needs one of two more signs: nothing has been written for an hour, or the log has lost an entry.

use std::path::Path;
use std::time::{SystemTime, UNIX_EPOCH};

use super::DataWork;
use super::folder::{FolderListing, ListingEnd};
use crate::diagnostic::codes::data::{SEARCH_CUT_SHORT, UNCOMMITTED_FILE, UNNAMED_FILE};
use crate::diagnostic::{Diagnostic, Location};
use crate::error::Result;
use crate::protocol::actions::Action;
use crate::protocol::names::LOG_FOLDER;
use crate::reader::StoredTable;
use crate::reader::listing::LogListing;
use crate::reader::store::Entry;
use crate::validate::diagnostics::DiagnosticSink;

/// A write that has added no file for this long is taken to be over.
const LONGEST_PAUSE_MILLIS: i64 = 60 * 60 * 1000;
/// How far a writer's clock may be behind that of an object store.
const CLOCK_SKEW_MILLIS: i64 = 60 * 1000;
/// Some writers round a local file's time down to the second.
const ROUNDING_MILLIS: i64 = 1000;

/// Reports the unnamed files that a listing has found, if they are new.
pub(super) fn check(
    table: &StoredTable,
    work: &DataWork,
    folder: &FolderListing,
    diagnostics: &mut DiagnosticSink,
) -> Result<()> {
    if let Some(cause) = why_cut_short(&folder.end) {
        let message = format!("dat could not look for files that no commit names: {cause}");
        diagnostics.add(SEARCH_CUT_SHORT, Location::file("."), message);
        return Ok(());
    }
    if folder.unnamed.is_empty() {
        return Ok(());
    }
    let Some(committed) = time_of_latest_version(&table.listing) else { return Ok(()) };
    let is_copy = has_times_of_a_copy(table, work, folder, committed);
    let files: Vec<&Entry> =
        folder.unnamed.iter().filter(|file| is_copy || file.modified > committed).collect();
    let Some(last_written) = files.iter().map(|file| file.modified).max() else { return Ok(()) };

    let has_lost_entry = when_log_lost_an_entry(table).is_some_and(|lost| lost > last_written);
    if is_copy && !has_lost_entry {
        return Ok(());
    }
    // A commit that has come since the log was listed may well name the files.
    if LogListing::read(&table.store)?.latest != table.latest_version() {
        return Ok(());
    }
    let is_over = millis(SystemTime::now()).saturating_sub(last_written) > LONGEST_PAUSE_MILLIS;
    for file in files {
        let (path, version) = (&file.path, table.latest_version());
        let message = if is_copy {
            format!("no commit names `{path}`, and something has been deleted from the log")
        } else {
            format!("`{path}` is newer than version {version}, the last in the log, and no commit names it")
        };
        let at = Location { data_file: Some(path.clone()), ..Location::file(path) };
        if has_lost_entry || is_over {
            let help = format!(
                "a write has failed, or the commits after {version} are lost; if the table had later versions, \
                 restore their commits before anything writes to it or vacuums it"
            );
            diagnostics.push(Diagnostic::alarm(UNNAMED_FILE, message, at, help));
        } else {
            diagnostics.add(UNCOMMITTED_FILE, at, message);
        }
    }
    Ok(())
}

fn why_cut_short(end: &ListingEnd) -> Option<String> {
    match end {
        ListingEnd::NotNeeded | ListingEnd::Complete => None,
        ListingEnd::OverBudget(files) => Some(format!("the table's folder has more than {files} files")),
        ListingEnd::Failed(error) => Some(error.to_string()),
    }
}

fn time_of_latest_version(log: &LogListing) -> Option<i64> {
    match log.commits.get(&log.latest) {
        Some(commit) => Some(commit.modified),
        None => Some(log.checkpoints.get(&log.latest)?.first()?.parts[0].modified),
    }
}

/// Whether the files' times say when they were copied, and not when they were written. A writer's file is older
/// than its commit, and as old as its `add` says.
fn has_times_of_a_copy(table: &StoredTable, work: &DataWork, folder: &FolderListing, committed: i64) -> bool {
    if folder.newest_named().is_some_and(|newest| newest > committed) {
        return true;
    }
    // Only the last file counts, since a table may have been copied long ago and written to since.
    let live_adds = work.files.values().filter_map(|claims| Some(&claims.live.as_ref()?.claim.add));
    if let Some(add) = live_adds.max_by_key(|add| add.modification_time)
        && let Some(place) = table.store.resolve(&add.path)
        && let Some(file) = folder.found(&place)
    {
        let allowance = if table.store.is_local() { ROUNDING_MILLIS } else { CLOCK_SKEW_MILLIS };
        return file.modified > add.modification_time.saturating_add(allowance);
    }
    // Without a live file, only the commit can vouch for its time.
    stated_time(table).is_none_or(|stated| committed > stated.saturating_add(CLOCK_SKEW_MILLIS))
}

/// The time that the last commit gives itself.
fn stated_time(table: &StoredTable) -> Option<i64> {
    table.commit(table.latest_version()).ok()?.iter().find_map(|action| match action {
        Action::CommitInfo(info) => info["timestamp"].as_i64(),
        _ => None,
    })
}

/// The time at which something was deleted from the log, if that is the last thing that happened to it and log
/// cleanup cannot have done it. Only a local folder shows this.
fn when_log_lost_an_entry(table: &StoredTable) -> Option<i64> {
    if !table.listing.commits.contains_key(&0) {
        return None;
    }
    time_of_deletion(&table.store.local_folder()?.join(LOG_FOLDER)).map(millis)
}

/// Creating, linking or renaming an entry changes the entry as well as its folder. Deleting one leaves the folder
/// newer than all that is in it.
#[cfg(unix)]
fn time_of_deletion(folder: &Path) -> Option<SystemTime> {
    use std::os::unix::fs::MetadataExt;

    let of_folder = folder.metadata().ok()?;
    for entry in folder.read_dir().ok()? {
        let of_entry = entry.ok()?.metadata().ok()?;
        if (of_entry.ctime(), of_entry.ctime_nsec()) >= (of_folder.mtime(), of_folder.mtime_nsec()) {
            return None;
        }
    }
    of_folder.modified().ok()
}

/// Other systems do not say when an entry was renamed.
#[cfg(not(unix))]
fn time_of_deletion(_: &Path) -> Option<SystemTime> {
    None
}

fn millis(time: SystemTime) -> i64 {
    time.duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as i64
}
