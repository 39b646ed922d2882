//! What the names of the log's files show: gaps, a lost start, leftovers.

use std::collections::BTreeSet;

use crate::diagnostic::Location;
use crate::diagnostic::codes::{log, upkeep};
use crate::protocol::names::LogFile;
use crate::reader::StoredTable;
use crate::reader::listing::{LogListing, Naming};
use crate::validate::diagnostics::DiagnosticSink;

/// Checks the names in the log.
pub fn check(table: &StoredTable, diagnostics: &mut DiagnosticSink) {
    let listing = &table.listing;
    // A commit that cannot be opened is reported as that, and not also as missing.
    let commits: BTreeSet<u64> =
        listing.commits.keys().chain(listing.unopenable_commits.keys()).copied().collect();
    let first_checkpoint = listing.checkpoints.keys().next();
    let first_version = commits.first().into_iter().chain(first_checkpoint).min();
    match first_version {
        Some(first) => {
            check_start(listing, *first, diagnostics);
            // If the commits start at a later checkpoint, this one is only left over.
            let is_left_over = checkpoint_at_first_commit(listing, &commits).is_some();
            if !commits.contains(first) && !is_left_over {
                let message = format!("checkpoint {first} has no commit file");
                diagnostics.add(log::LONE_CHECKPOINT, at_commit(*first), message);
            }
            check_gaps(listing, &commits, start_of_commits(table, *first, &commits), diagnostics);
        }
        None => {
            let message =
                format!("the log has no commit and no complete checkpoint up to {}", listing.latest);
            diagnostics.add(log::NO_START, at_commit(0), message);
        }
    }
    check_unopenable(listing, diagnostics);
    check_leftovers(listing, diagnostics);
}

/// The version of the first commit, if it has a checkpoint. A clean-up leaves a log so.
fn checkpoint_at_first_commit(listing: &LogListing, commits: &BTreeSet<u64>) -> Option<u64> {
    commits.first().copied().filter(|version| listing.checkpoints.contains_key(version))
}

fn at_commit(version: u64) -> Location {
    Location::file(LogFile::Commit(version).path())
}

fn check_start(listing: &LogListing, first: u64, diagnostics: &mut DiagnosticSink) {
    match listing.oldest_kept() {
        Some(oldest) if oldest == first => {}
        Some(checkpoint) => {
            let message =
                format!("the log starts at version {first}, but its first checkpoint is at {checkpoint}");
            diagnostics.add(log::UNREACHABLE, at_commit(first), message);
        }
        None => {
            let last = listing.latest;
            let message = format!(
                "the commits before version {first} are missing, and no complete checkpoint up to version {last} replaces them"
            );
            diagnostics.add(log::NO_START, at_commit(0), message);
        }
    }
}

/// The version after which no commit may be missing. That is the log's `first`, unless clean-up has had to leave
/// protected checkpoints behind. Only then is any file opened.
fn start_of_commits(table: &StoredTable, first: u64, commits: &BTreeSet<u64>) -> u64 {
    if let Some(&first_commit) = commits.first()
        && first_commit > first + 1
        && table.snapshot(None).is_ok_and(|latest| first < latest.definition.protected_before())
    {
        return first_commit;
    }
    first
}

fn check_gaps(listing: &LogListing, commits: &BTreeSet<u64>, first: u64, diagnostics: &mut DiagnosticSink) {
    let mut expected = first + 1;
    // One past the end stands in for a next commit, so that a gap that reaches the end is seen too.
    for found in commits.range(expected..).copied().chain([listing.latest + 1]) {
        if found > expected {
            let message = match found - 1 {
                last if last == expected => format!("commit {expected} is missing"),
                last => format!("commits {expected} to {last} are missing"),
            };
            if checkpoint_at_first_commit(listing, commits) == Some(found) {
                let doubt = "a clean-up of the log may have left just an older checkpoint behind";
                diagnostics.add_unproven(log::GAP, at_commit(expected), message, doubt);
            } else {
                diagnostics.add(log::GAP, at_commit(expected), message);
            }
        }
        expected = found + 1;
    }
}

fn check_unopenable(listing: &LogListing, diagnostics: &mut DiagnosticSink) {
    for version in listing.unopenable_commits.keys() {
        if let Some(diagnostic) = listing.unopenable_commit(*version) {
            diagnostics.push(diagnostic);
        }
    }
    for (_, non_file) in &listing.unopenable_others {
        let message = format!("the file cannot be opened: it is {}", non_file.kind.description());
        diagnostics.add(log::UNOPENABLE_FILE, Location::file(&non_file.path), message);
    }
}

fn check_leftovers(listing: &LogListing, diagnostics: &mut DiagnosticSink) {
    for checkpoint in &listing.incomplete_checkpoints {
        if let Naming::MultiPart { parts } = checkpoint.naming {
            let message =
                format!("only {} of the checkpoint's {parts} parts are here", checkpoint.parts.len());
            diagnostics.add(upkeep::INCOMPLETE_CHECKPOINT, checkpoint.location(), message);
        }
    }
    for entry in &listing.others {
        // Hadoop keeps a hidden checksum beside every file.
        if !(entry.path.contains("/.") && entry.path.ends_with(".crc")) {
            let message = "this is not the name of a Delta log file, so readers ignore it";
            diagnostics.add(log::STRAY_FILE, Location::file(&entry.path), message);
        }
    }
}
