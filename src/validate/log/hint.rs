//! `_last_checkpoint`: its form, its checksum, and the checkpoint that it names.

use foldhash::HashSet;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::contents::Contents;
use crate::diagnostic::Location;
use crate::diagnostic::codes::upkeep::{BAD_HINT, DANGLING_HINT, STALE_HINT};
use crate::error::Result;
use crate::protocol::actions::Action;
use crate::protocol::last_checkpoint;
use crate::protocol::names::LAST_CHECKPOINT;
use crate::reader::lines::Members;
use crate::reader::listing::{ListedCheckpoint, Naming};
use crate::reader::{StoredTable, lines};
use crate::validate::findings::Findings;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object")]
pub struct Hint {
    version: u64,
    size: i64,
    num_of_add_files: Option<i64>,
    parts: Option<u32>,
    checksum: Option<String>,
    v2_checkpoint: Option<Embedded>,
}

#[derive(Deserialize)]
struct Embedded {
    path: Option<String>,
}

impl Hint {
    /// Spark counts the rows of sidecars and the `sidecar` actions both; the protocol does not say.
    pub fn check_counts(&self, checkpoint: &ListedCheckpoint, contents: &Contents, findings: &mut Findings) {
        let (adds, others) = (contents.adds.len(), contents.others.len());
        let sidecars =
            contents.others.iter().filter(|(_, action)| matches!(action, Action::Sidecar(_))).count();
        let all = adds + contents.removes.len() + others;
        for (field, written, counts) in [
            ("size", Some(self.size), [all, all - sidecars]),
            ("numOfAddFiles", self.num_of_add_files, [adds; 2]),
        ] {
            if let Some(written) = written.filter(|written| !counts.contains(&(*written as usize)))
                && self.version == checkpoint.version
            {
                let at = Location { field: Some(field.to_owned()), ..Location::file(LAST_CHECKPOINT) };
                findings.add(
                    STALE_HINT,
                    at,
                    format!("{field} is {written}, but the checkpoint has {}", counts[0]),
                );
            }
        }
    }
}

/// For a table that has been ended at a version, forgets a hint that a later version wrote.
/// `true_latest` is where the table ended before.
pub fn forget_later_hint(table: &mut StoredTable, true_latest: u64) -> Result<()> {
    #[derive(Deserialize)]
    struct Named {
        version: u64,
    }
    let Some(entry) = &table.listing.last_checkpoint else { return Ok(()) };
    let text = table.store.listed(entry)?.read(0..entry.size)?;
    // The file is overwritten in place, so one that names no version is held against the newest.
    let version = serde_json::from_slice::<Named>(&text).map_or(true_latest, |named| named.version);
    if version > table.latest_version() {
        table.listing.last_checkpoint = None;
    }
    Ok(())
}

/// Returns the hint if it is well formed.
pub fn check(table: &StoredTable, findings: &mut Findings) -> Result<Option<Hint>> {
    let Some(entry) = &table.listing.last_checkpoint else { return Ok(None) };
    let file = || Location::file(&entry.path);
    let at = |field: &str| Location { field: Some(field.to_owned()), ..file() };
    let text = table.store.listed(entry)?.read(0..entry.size)?;
    let parsed = lines::parse(&text, file).and_then(|whole| Ok((whole, lines::parse::<Hint>(&text, file)?)));
    let (whole, hint) = match parsed {
        Ok(both) => both,
        Err(fault) => {
            findings.add(
                BAD_HINT,
                fault.location,
                if text.is_empty() { "the file is empty".into() } else { fault.message },
            );
            return Ok(None);
        }
    };
    if let Some(key) = repeated_key(&String::from_utf8_lossy(&text)) {
        findings.add(BAD_HINT, file(), format!("the key `{key}` is repeated"));
    } else if hint
        .checksum
        .as_ref()
        .is_some_and(|written| !written.eq_ignore_ascii_case(&last_checkpoint::checksum(&whole)))
    {
        findings.add(BAD_HINT, at("checksum"), "the checksum is not the MD5 of the file's canonical form");
    }
    let candidates = table.listing.checkpoints.get(&hint.version).map_or(&[][..], Vec::as_slice);
    let parts = hint.parts.filter(|parts| *parts > 1);
    let named =
        candidates.iter().find(|found| parts.is_none_or(|parts| found.naming == Naming::MultiPart { parts }));
    let is_there = |path: &String| {
        candidates.iter().any(|found| found.parts[0].path.rsplit('/').next() == path.rsplit('/').next())
    };
    let renamed =
        hint.v2_checkpoint.as_ref().and_then(|embedded| embedded.path.clone()).filter(|path| !is_there(path));
    let newest = table.listing.checkpoints.keys().next_back().copied().unwrap_or(0);
    if named.is_none() {
        let message =
            format!("there is no complete checkpoint at version {} as it is described here", hint.version);
        findings.add(DANGLING_HINT, at("version"), message);
    } else if hint.version < newest {
        findings.add(
            STALE_HINT,
            at("version"),
            format!("it names checkpoint {}, but there is one at {newest}", hint.version),
        );
    } else if let Some(path) = renamed {
        findings.add(
            STALE_HINT,
            at("v2Checkpoint.path"),
            format!("the checkpoint is no longer named `{path}`"),
        );
    }
    Ok(Some(hint))
}

/// The text has been parsed once already, which bounds its depth.
fn repeated_key(json: &str) -> Option<String> {
    if let Ok(Members(members)) = serde_json::from_str(json) {
        let mut seen = HashSet::default();
        return members.iter().find_map(|(key, value)| {
            if seen.insert(key) { repeated_key(value.get()) } else { Some(key.to_string()) }
        });
    }
    serde_json::from_str::<Vec<&RawValue>>(json).ok()?.iter().find_map(|item| repeated_key(item.get()))
}
