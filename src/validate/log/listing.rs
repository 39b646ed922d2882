//! What the names of the log's files show: gaps, a lost start, leftovers.

use crate::diagnostic::Location;
use crate::diagnostic::codes::{log, upkeep};
use crate::protocol::names::LogFile;
use crate::reader::listing::{Listing, Naming};
use crate::validate::findings::Findings;

pub fn check(listing: &Listing, last: u64, findings: &mut Findings) {
    let at_commit = |version| Location::file(LogFile::Commit(version).path());
    let versions = listing.versions();
    let first = versions.first().copied().unwrap_or(0);
    match listing.checkpoints.range(..=last).next() {
        _ if first == 0 => {}
        Some((checkpoint, _)) if *checkpoint == first => {}
        Some((checkpoint, _)) => {
            let message =
                format!("the log starts at version {first}, but its first checkpoint is at {checkpoint}");
            findings.add(log::UNREACHABLE, at_commit(first), message);
        }
        None => {
            let message =
                format!("the log starts at version {first}, with no complete checkpoint up to {last}");
            findings.add(log::NO_START, at_commit(0), message);
        }
    }
    if !listing.commits.contains_key(&first) {
        findings.add(
            log::LONE_CHECKPOINT,
            at_commit(first),
            format!("checkpoint {first} has no commit file"),
        );
    }
    let mut expected = first + 1;
    // One past the end stands in for a next commit, so that a gap that reaches `last` is seen too.
    let later =
        listing.commits.range(expected..).map(|(version, _)| *version).take_while(|found| *found <= last);
    for found in later.chain([last + 1]) {
        match found.saturating_sub(expected) {
            0 => {}
            1 => findings.add(log::GAP, at_commit(expected), format!("commit {expected} is missing")),
            _ => findings.add(
                log::GAP,
                at_commit(expected),
                format!("commits {expected} to {} are missing", found - 1),
            ),
        }
        expected = found + 1;
    }
    for checkpoint in listing.incomplete_checkpoints.iter().filter(|checkpoint| checkpoint.version <= last) {
        if let Naming::MultiPart { parts } = checkpoint.naming {
            let message =
                format!("only {} of the checkpoint's {parts} parts are here", checkpoint.parts.len());
            findings.add(upkeep::INCOMPLETE_CHECKPOINT, checkpoint.location(), message);
        }
    }
    // Hadoop keeps a hidden checksum beside every file.
    for entry in
        listing.others.iter().filter(|entry| !(entry.path.contains("/.") && entry.path.ends_with(".crc")))
    {
        findings.add(
            log::STRAY_FILE,
            Location::file(&entry.path),
            "the protocol defines no file of this name",
        );
    }
}
