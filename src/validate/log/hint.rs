//! Checks `_last_checkpoint`: its form, its checksum, and the checkpoint that it names.

use foldhash::HashSet;
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use super::contents::LogContents;
use crate::diagnostic::codes::upkeep::{BAD_HINT, DANGLING_HINT, SPARKS_HINT_CHECKSUM, STALE_HINT};
use crate::diagnostic::{Diagnostic, Location};
use crate::error::Result;
use crate::protocol::last_checkpoint;
use crate::protocol::names::LAST_CHECKPOINT;
use crate::reader::lines::Members;
use crate::reader::listing::{ListedCheckpoint, LogListing, Naming};
use crate::reader::{StoredTable, lines};
use crate::validate::diagnostics::{DiagnosticSink, at_field};

/// The content of `_last_checkpoint`. It is only a hint, since readers can list the log instead.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object")]
pub struct LastCheckpointHint {
    version: u64,
    size: i64,
    num_of_add_files: Option<i64>,
    parts: Option<u32>,
    checksum: Option<String>,
    v2_checkpoint: Option<V2CheckpointHint>,
}

#[derive(Deserialize)]
struct V2CheckpointHint {
    path: Option<String>,
}

impl LastCheckpointHint {
    /// Checks the hint's counts against a checkpoint, if that is of the version that it names.
    pub fn check_counts(
        &self,
        checkpoint: &ListedCheckpoint,
        contents: &LogContents,
        diagnostics: &mut DiagnosticSink,
    ) {
        if self.version != checkpoint.version {
            return;
        }
        let adds = contents.adds.len() as i64;
        let actions = adds + (contents.removes.len() + contents.others.len()) as i64;
        // Spark counts the `sidecar` actions as well as the rows of sidecars. The protocol does not say.
        let without_sidecars = actions - contents.count_sidecars() as i64;
        if self.size != actions && self.size != without_sidecars {
            let message = format!("size is {}, but the checkpoint has {actions} actions", self.size);
            diagnostics.add(STALE_HINT, at_field(LAST_CHECKPOINT, "size"), message);
        }
        if let Some(written) = self.num_of_add_files
            && written != adds
        {
            let message = format!("numOfAddFiles is {written}, but the checkpoint adds {adds} files");
            diagnostics.add(STALE_HINT, at_field(LAST_CHECKPOINT, "numOfAddFiles"), message);
        }
    }

    /// Whether a listing has a complete checkpoint as the hint describes it.
    fn is_met_by(&self, listing: &LogListing) -> bool {
        let Some(candidates) = listing.checkpoints.get(&self.version) else { return false };
        match self.parts {
            Some(parts) if parts > 1 => {
                candidates.iter().any(|found| found.naming == Naming::MultiPart { parts })
            }
            _ => true,
        }
    }

    /// Checks that the checkpoint is there as the hint describes it, and that it is the newest.
    fn check_target(&self, listing: &LogListing, file: &str, diagnostics: &mut DiagnosticSink) {
        let version = self.version;
        let candidates = listing.checkpoints.get(&version).map(Vec::as_slice).unwrap_or_default();
        let newest = listing.checkpoints.keys().next_back().copied().unwrap_or(0);
        if !self.is_met_by(listing) {
            let message = format!(
                "`_last_checkpoint` points to a checkpoint at version {version} that is missing, lacks a part or has another layout"
            );
            let at = at_field(file, "version");
            if listing.oldest_kept().is_some_and(|oldest| version < oldest) {
                let doubt = "log cleanup may delete the checkpoint and leave this file alone";
                diagnostics.add_unproven(DANGLING_HINT, at, message, doubt);
            } else {
                diagnostics.add(DANGLING_HINT, at, message);
            }
        } else if version < newest {
            let message = format!(
                "`_last_checkpoint` points to checkpoint {version}, but there is a newer one at {newest}"
            );
            diagnostics.add(STALE_HINT, at_field(file, "version"), message);
        } else if let Some(V2CheckpointHint { path: Some(path) }) = &self.v2_checkpoint
            && !candidates.iter().any(|found| file_name(&found.parts[0].path) == file_name(path))
        {
            let message = format!("the checkpoint is no longer named `{path}`");
            diagnostics.add(STALE_HINT, at_field(file, "v2Checkpoint.path"), message);
        }
    }
}

/// For a table that has been ended at a version, forgets a hint that a later version wrote.
/// `true_latest` is where the table ended before.
pub fn forget_later_hint(table: &mut StoredTable, true_latest: u64) -> Result<()> {
    #[derive(Deserialize)]
    struct HintVersion {
        version: u64,
    }
    let Some(entry) = &table.listing.last_checkpoint else { return Ok(()) };
    let text = table.store.listed(entry)?.read_all()?;
    // The file is overwritten in place, so one that names no version is held against the newest.
    let version = serde_json::from_slice::<HintVersion>(&text).map_or(true_latest, |named| named.version);
    if version > table.latest_version() {
        table.listing.last_checkpoint = None;
    }
    Ok(())
}

/// Checks the hint by itself and against the listing. Returns it if it is there and well formed.
pub fn check(table: &StoredTable, diagnostics: &mut DiagnosticSink) -> Result<Option<LastCheckpointHint>> {
    let Some(entry) = &table.listing.last_checkpoint else { return Ok(None) };
    let file = entry.path.as_str();
    let text = table.store.listed(entry)?.read_all()?;
    let (hint, json) = match parse(&text, file) {
        Ok(parsed) => parsed,
        Err(diagnostic) => {
            let message = if text.is_empty() { "the file is empty".into() } else { diagnostic.message };
            diagnostics.add(BAD_HINT, diagnostic.location, message);
            return Ok(None);
        }
    };
    // The file is overwritten in place, so it may name a checkpoint that was written after the log was listed.
    if !hint.is_met_by(&table.listing) && hint.is_met_by(&LogListing::read(&table.store)?) {
        return Ok(None);
    }
    if let Some(key) = repeated_key(&String::from_utf8_lossy(&text)) {
        diagnostics.add(BAD_HINT, Location::file(file), format!("the key `{key}` is repeated"));
    } else if let Some(written) = &hint.checksum {
        check_checksum(written, &json, at_field(file, "checksum"), diagnostics);
    }
    hint.check_target(&table.listing, file, diagnostics);
    Ok(Some(hint))
}

fn check_checksum(written: &str, json: &Map<String, Value>, at: Location, diagnostics: &mut DiagnosticSink) {
    if written.eq_ignore_ascii_case(&last_checkpoint::checksum(json)) {
        return;
    }
    if written.eq_ignore_ascii_case(&last_checkpoint::sparks_checksum(json)) {
        diagnostics.add(
            SPARKS_HINT_CHECKSUM,
            at,
            "the `checksum` is computed in Spark's way, which differs from the protocol's",
        );
    } else {
        diagnostics.add(
            BAD_HINT,
            at,
            "the `checksum` in `_last_checkpoint` does not match the rest of the file",
        );
    }
}

/// Parses the file as a hint, and also as plain JSON, since the checksum covers fields that dat ignores.
fn parse(text: &[u8], file: &str) -> Result<(LastCheckpointHint, Map<String, Value>), Box<Diagnostic>> {
    let json = lines::parse(text, || Location::file(file))?;
    let hint = lines::parse(text, || Location::file(file))?;
    Ok((hint, json))
}

fn file_name(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

/// The first key that some object has twice. The text has been parsed once already, which bounds its depth.
fn repeated_key(json: &str) -> Option<String> {
    let Ok(Members(members)) = serde_json::from_str(json) else {
        let items: Vec<&RawValue> = serde_json::from_str(json).ok()?;
        return items.iter().find_map(|item| repeated_key(item.get()));
    };
    let mut seen = HashSet::default();
    for (key, value) in &members {
        if !seen.insert(key) {
            return Some(key.to_string());
        }
        if let Some(inner) = repeated_key(value.get()) {
            return Some(inner);
        }
    }
    None
}
