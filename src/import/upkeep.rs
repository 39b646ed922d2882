//! What stands beside a commit's operation: its time, transactions and domains, and the upkeep after it.

use serde_json::Value as Json;

use super::history::HeldVersion;
use super::nodes::{SpecKeys, list, mapping, without_empty, word};
use super::notes::Notes;
use crate::error::Result;
use crate::protocol::actions::Action;
use crate::protocol::features::IN_COMMIT_TIMESTAMP;
use crate::protocol::{Value, keys, time};
use crate::reader::listing::{ListedCheckpoint, Naming};
use crate::reader::store::Entry;
use crate::reader::{ReadError, StoredTable, lines};
use crate::spec::Node;

/// `_last_checkpoint` names its version long before this.
const LONGEST_HINT: u64 = 16 << 20;
/// The last millisecond of the year 9999.
const LATEST_TIME: i64 = *time::MICROS.end() / 1000;

/// The key `at`, for a time in milliseconds.
pub fn at(millis: i64) -> (&'static str, Node) {
    ("at", word(Value::Timestamp(millis.min(LATEST_TIME).saturating_mul(1000))))
}

/// Each version's time in milliseconds, far enough apart for the commits that stand in for missing versions.
/// `numbers` holds each version's number in the spec.
pub fn times(table: &StoredTable, versions: &[HeldVersion], numbers: &[u64], notes: &mut Notes) -> Vec<i64> {
    // Copying a table gives its files new times, which say nothing of its history.
    let is_in_order =
        versions.is_sorted_by(|earlier, later| time_seen(table, earlier) < time_seen(table, later));
    let was_copied = !is_in_order && versions.iter().any(|version| time_claimed(version).is_some());
    if was_copied {
        notes.of_table(
            "the commit files' times are out of order, as after a copy, so times come from `commitInfo`",
        );
    }

    let mut times = Vec::new();
    // The spec's first commit can then be at 0 and no earlier.
    let mut last_time = -1_i64;
    let mut commits_so_far = 0;
    for (version, number) in versions.iter().zip(numbers) {
        let time = if was_copied && !version.definition.is_active(&IN_COMMIT_TIMESTAMP) {
            time_claimed(version).or(version.last_written).unwrap_or(0)
        } else {
            time_seen(table, version)
        };
        let earliest = last_time.saturating_add_unsigned(number + 1 - commits_so_far);
        if time < earliest {
            notes.at(version.number, "the commit's time is moved to just after the one before it");
        }
        if time > LATEST_TIME {
            notes.at(version.number, "the commit's time is moved back to the end of the year 9999");
        }
        last_time = time.max(earliest);
        commits_so_far = number + 1;
        times.push(last_time);
    }
    times
}

/// The time that a reader gives the version, or else that of its checkpoint's file.
fn time_seen(table: &StoredTable, version: &HeldVersion) -> i64 {
    let is_in_commit = version.definition.is_active(&IN_COMMIT_TIMESTAMP);
    if let Some(time) = if is_in_commit { version.commit.in_commit_time } else { version.commit.file_time } {
        return time;
    }
    table.listing.checkpoints.get(&version.number).map_or(0, |checkpoints| checkpoints[0].parts[0].modified)
}

/// The time in `commitInfo`, unless in-commit timestamps make it of no account.
fn time_claimed(version: &HeldVersion) -> Option<i64> {
    if version.definition.is_active(&IN_COMMIT_TIMESTAMP) {
        return None;
    }
    version.commit.claimed_time
}

/// The keys `txn` and `domains`, for what has changed since the previous version.
pub fn records(version: &HeldVersion, notes: &mut Notes) -> SpecKeys {
    let mut transactions = Vec::new();
    for txn in version.transactions.values().flatten() {
        transactions.push(mapping([("app", Node::quoted(&txn.app_id)), ("version", word(txn.version))]));
    }
    let mut domains = Vec::new();
    for (name, configuration) in &version.domains {
        if !name.starts_with("delta.") {
            domains.push((name, configuration.as_deref().map_or_else(|| word("null"), Node::quoted)));
        } else if name != keys::CLUSTERING_DOMAIN && name != keys::ROW_TRACKING_DOMAIN {
            notes.of_table(format!("the system domain `{name}` is left out"));
        }
    }
    without_empty([("txn", list(transactions)), ("domains", mapping(domains))])
}

/// Notes what the commit file and the data files hold that no operation brings back.
pub fn note_extras(version: &HeldVersion, notes: &mut Notes) {
    let new_files = version.reread.added.iter().chain(&version.change.added);
    for (column, loss) in new_files.flat_map(|file| &file.losses) {
        notes.of_table(format!("column `{column}`: {loss}"));
    }
    let number = version.number;
    if version.commit.has_tags {
        notes.at(number, "the `tags` of added files are left out");
    }
    for kind in &version.commit.unknown_actions {
        notes.at(number, format!("the unknown action `{kind}` is left out; `actions` can add it"));
    }
    for (kind, field) in &version.commit.unknown_fields {
        notes.at(number, format!("the unknown field `{kind}.{field}` is left out; `tamper` can add it"));
    }
}

/// Whether the log has files that repeat what its commits say.
pub fn has_summaries(table: &StoredTable) -> bool {
    let listing = &table.listing;
    !(listing.checkpoints.is_empty() && listing.checksums.is_empty() && listing.compactions.is_empty())
}

/// The log's files other than commits.
pub struct LogUpkeep<'a> {
    table: &'a StoredTable,
    /// The version that `_last_checkpoint` names.
    hinted: Option<u64>,
}

impl<'a> LogUpkeep<'a> {
    /// Notes the files that no step of upkeep writes.
    pub fn read(table: &'a StoredTable, notes: &mut Notes) -> Result<Self> {
        let listing = &table.listing;
        let mut hinted = None;
        if let Some(entry) = &listing.last_checkpoint {
            let bytes = table.store.listed(entry)?.read(0..LONGEST_HINT)?;
            hinted = serde_json::from_slice::<Json>(&bytes).ok().and_then(|hint| hint["version"].as_u64());
            hinted = hinted.filter(|version| listing.checkpoints.contains_key(version));
        }
        for checkpoint in &listing.incomplete_checkpoints {
            notes.at(checkpoint.version, "an incomplete checkpoint is left out");
        }
        let strays = listing.others.iter().filter(|entry| !is_hadoop_checksum(entry)).count();
        if strays > 0 {
            notes.of_table(format!(
                "files in `_delta_log` that are no part of the log are left out ({strays})"
            ));
        }
        Ok(Self { table, hinted })
    }

    /// The steps of `then` for a version. `first` is the first version that is replayed, and the
    /// spec's numbers are `shift` less than the table's.
    pub fn after(&self, version: u64, first: u64, shift: u64, notes: &mut Notes) -> Result<Vec<Node>> {
        let listing = &self.table.listing;
        let mut steps = Vec::new();
        for checkpoint in listing.checkpoints.get(&version).into_iter().flatten() {
            steps.push(self.checkpoint(checkpoint)?);
        }
        if listing.checksums.contains_key(&version) {
            steps.push(word("checksum"));
        }
        for (from, _) in listing.compactions.keys().filter(|(_, to)| *to == version) {
            if (first..version).contains(from) {
                steps.push(mapping([("compact_log", mapping([("from", word(from - shift))]))]));
            } else {
                notes.at(version, "a compaction file that starts before the first version is left out");
            }
        }
        Ok(steps)
    }

    /// A damaged checkpoint is written whole, in the form that its name and its readable rows show.
    fn checkpoint(&self, checkpoint: &ListedCheckpoint) -> Result<Node> {
        let (mut is_v2, mut sidecars) = (false, 0);
        let first_part = &checkpoint.parts[0];
        let outcome =
            lines::for_each_action(&self.table.store.listed(first_part)?, &mut |action| match action {
                Action::CheckpointMetadata(_) => is_v2 = true,
                Action::Sidecar(_) => sidecars += 1,
                _ => {}
            });
        if let Err(ReadError::Other(error)) = outcome {
            return Err(error);
        }
        let mut options = match checkpoint.naming {
            Naming::MultiPart { parts } => vec![("parts", word(parts))],
            Naming::Uuid if first_part.path.ends_with(".json") => vec![("format", word("v2_json"))],
            Naming::Uuid => vec![("format", word("v2_parquet"))],
            Naming::Classic if is_v2 => vec![("format", word("v2_parquet")), ("naming", word("classic"))],
            Naming::Classic => vec![("format", word("classic"))],
        };
        if sidecars > 0 {
            options.push(("sidecars", word(sidecars)));
        }
        // A hint that is malformed, or that names no checkpoint, is a fault, and is carried over as one.
        if self.hinted.is_none_or(|hinted| hinted < checkpoint.version) {
            options.push(("last_checkpoint", word("unchanged")));
        }
        Ok(mapping([("checkpoint", mapping(options))]))
    }
}

/// Hadoop leaves a hidden checksum beside every file.
fn is_hadoop_checksum(entry: &Entry) -> bool {
    entry.path.contains("/.") && entry.path.ends_with(".crc")
}
