//! What stands beside a commit's operation: its time, transactions and domains, and the upkeep after it.

use serde_json::Value as Json;

use super::history::Version;
use super::nodes::{Keys, filled, list, mapping, word};
use super::notes::Notes;
use crate::error::Result;
use crate::protocol::actions::Action;
use crate::protocol::features::IN_COMMIT_TIMESTAMP;
use crate::protocol::keys;
use crate::reader::listing::{Checkpoint, Naming};
use crate::reader::store::Entry;
use crate::reader::{Fault, Table, lines};
use crate::spec::Node;

const COMMIT_ACTIONS: [&str; 8] =
    ["commitInfo", "protocol", "metaData", "txn", "domainMetadata", "add", "remove", "cdc"];
/// `_last_checkpoint` names its version long before this.
const LONGEST_HINT: u64 = 16 << 20;

/// Each version's time in milliseconds, far enough apart for the commits that stand in for missing versions.
pub fn times(table: &Table, versions: &[Version], numbers: &[u64], notes: &mut Notes) -> Vec<i64> {
    let seen = |version: &Version| {
        let checkpoint = || Some(table.listing.checkpoints.get(&version.number())?[0].parts[0].modified);
        version.snapshot.timestamp.or_else(checkpoint).unwrap_or(0)
    };
    let claimed = |version: &Version| {
        let written = version.commit_info().and_then(|info| info["timestamp"].as_i64());
        written.filter(|_| !version.definition().is_active(&IN_COMMIT_TIMESTAMP))
    };
    // Copying a table gives its files new times, which say nothing of its history.
    let was_copied = !versions.is_sorted_by(|earlier, later| seen(earlier) < seen(later))
        && versions.iter().any(|version| claimed(version).is_some());
    if was_copied {
        notes.of_table(
            "the commit files' times are out of order, as after a copy, so times come from `commitInfo`",
        );
    }
    let (mut last_time, mut commits) = (-1_i64, 0);
    let time = |(version, number): (&Version, &u64)| {
        let last_written = || version.snapshot.files.iter().map(|add| add.modification_time).max();
        let time = match was_copied && !version.definition().is_active(&IN_COMMIT_TIMESTAMP) {
            true => claimed(version).or_else(last_written).unwrap_or(0),
            false => seen(version),
        };
        let earliest = last_time.saturating_add_unsigned(number + 1 - commits);
        if time < earliest {
            notes.at(version.number(), "the commit's time is moved to just after the one before it");
        }
        if time > *crate::protocol::time::MICROS.end() / 1000 {
            notes.at(version.number(), "the commit's time is moved back to the end of the year 9999");
        }
        (last_time, commits) = (time.max(earliest), number + 1);
        last_time
    };
    versions.iter().zip(numbers).map(time).collect()
}

/// `txn` and `domains`.
pub fn records(previous: Option<&Version>, version: &Version, notes: &mut Notes) -> Keys {
    let before = previous.map(|previous| &previous.snapshot);
    let transactions = version
        .snapshot
        .transactions
        .values()
        .filter(|txn| before.and_then(|before| before.transactions.get(&txn.app_id)) != Some(txn));
    let transactions =
        transactions.map(|txn| mapping([("app", Node::quoted(&txn.app_id)), ("version", word(txn.version))]));
    let now = &version.snapshot.domains;
    let set =
        now.iter().filter(|(name, text)| before.and_then(|before| before.domains.get(*name)) != Some(text));
    let removed =
        before.iter().flat_map(|before| before.domains.keys()).filter(|name| !now.contains_key(*name));
    let changed =
        set.map(|(name, text)| (name, Node::quoted(text))).chain(removed.map(|name| (name, word("null"))));
    let (system, own): (Vec<_>, Vec<_>) = changed.partition(|(name, _)| name.starts_with("delta."));
    for (name, _) in system
        .iter()
        .filter(|(name, _)| ![keys::CLUSTERING_DOMAIN, keys::ROW_TRACKING_DOMAIN].contains(&name.as_str()))
    {
        notes.of_table(format!("the system domain `{name}` is left out"));
    }
    filled([("txn", list(transactions)), ("domains", mapping(own))])
}

/// Notes what the commit file holds that no operation brings back.
pub fn note_extras(table: &Table, version: &Version, notes: &mut Notes) -> Result<()> {
    if version.adds().any(|add| add.tags.as_ref().is_some_and(|tags| !tags.is_empty())) {
        notes.at(version.number(), "the `tags` of added files are left out");
    }
    let Some(entry) = table.listing.commits.get(&version.number()) else { return Ok(()) };
    let parse =
        |_, line: &[u8]| serde_json::from_slice::<serde_json::Map<String, Json>>(line).unwrap_or_default();
    Ok(lines::map_lines(&table.store.listed(entry)?, parse, |line| {
        for (kind, action) in line.iter().filter(|(_, action)| !action.is_null()) {
            if !COMMIT_ACTIONS.contains(&kind.as_str()) {
                notes.at(
                    version.number(),
                    format!("the unknown action `{kind}` is left out; `actions` can add it"),
                );
            }
            for field in unknown_fields(kind, action) {
                notes.at(
                    version.number(),
                    format!("the unknown field `{kind}.{field}` is left out; `tamper` can add it"),
                );
            }
        }
        Ok(())
    })?)
}

/// The fields that do not survive being read as an action.
fn unknown_fields<'a>(kind: &str, action: &'a Json) -> Vec<&'a String> {
    let read =
        serde_json::from_value::<Action>(serde_json::json!({kind: action})).and_then(serde_json::to_value);
    let is_lost = |(name, value): &(&String, &Json)| {
        let is_repeated = ["stats", "tags"].contains(&name.as_str());
        !value.is_null() && !is_repeated && read.as_ref().is_ok_and(|read| read[kind].get(name).is_none())
    };
    action.as_object().into_iter().flatten().filter(is_lost).map(|(name, _)| name).collect()
}

/// The log's files other than commits.
pub struct Upkeep<'a> {
    table: &'a Table,
    /// The version that `_last_checkpoint` names.
    hinted: Option<u64>,
}

impl<'a> Upkeep<'a> {
    pub fn read(table: &'a Table, notes: &mut Notes) -> Result<Self> {
        let listing = &table.listing;
        let version_in = |entry: &Entry| -> Result<Option<u64>> {
            let bytes = table.store.listed(entry)?.read(0..LONGEST_HINT)?;
            Ok(serde_json::from_slice::<Json>(&bytes).ok().and_then(|hint| hint["version"].as_u64()))
        };
        let hinted = listing.last_checkpoint.as_ref().map(version_in).transpose()?.flatten();
        if listing.last_checkpoint.is_some()
            && !hinted.is_some_and(|version| listing.checkpoints.contains_key(&version))
        {
            notes.of_table(
                "`_last_checkpoint` names no checkpoint of the table, and is left out; `tamper` can write it",
            );
        }
        for checkpoint in &listing.incomplete_checkpoints {
            notes.at(checkpoint.version, "an incomplete checkpoint is left out");
        }
        // Hadoop leaves a hidden checksum beside every file.
        let is_hadoops = |entry: &&Entry| entry.path.contains("/.") && entry.path.ends_with(".crc");
        match listing.others.iter().filter(|entry| !is_hadoops(entry)).count() {
            0 => {}
            strays => notes.of_table(format!(
                "files in `_delta_log` that are no part of the log are left out ({strays})"
            )),
        }
        Ok(Self { table, hinted })
    }

    /// The steps of `then`. `first` is the first version that is replayed, and `shift` what the spec's numbers are less.
    pub fn after(&self, version: u64, first: u64, shift: u64, notes: &mut Notes) -> Result<Vec<Node>> {
        let (listing, mut steps) = (&self.table.listing, Vec::new());
        for checkpoint in listing.checkpoints.get(&version).into_iter().flatten() {
            match self.checkpoint(checkpoint) {
                Ok(step) => steps.push(step),
                Err(Fault::Table(_)) => notes.at(version, "a damaged checkpoint is left out"),
                Err(Fault::Other(error)) => return Err(error),
            }
        }
        steps.extend(listing.checksums.contains_key(&version).then(|| word("checksum")));
        for (from, _) in listing.compactions.keys().filter(|(_, to)| *to == version) {
            if (first..version).contains(from) {
                steps.push(mapping([("compact_log", mapping([("from", word(from - shift))]))]));
            } else {
                notes.at(version, "a compaction file that starts before the first version is left out");
            }
        }
        Ok(steps)
    }

    fn checkpoint(&self, checkpoint: &Checkpoint) -> Result<Node, Fault> {
        let (mut is_v2, mut sidecars) = (false, 0);
        let first = &checkpoint.parts[0];
        lines::for_each_action(&self.table.store.listed(first)?, &mut |action| {
            is_v2 |= matches!(action, Action::CheckpointMetadata(_));
            sidecars += usize::from(matches!(action, Action::Sidecar(_)));
        })?;
        let mut options = match checkpoint.naming {
            Naming::MultiPart { parts } => vec![("parts", word(parts))],
            Naming::Uuid if first.path.ends_with(".json") => vec![("format", word("v2_json"))],
            Naming::Uuid => vec![("format", word("v2_parquet"))],
            Naming::Classic if is_v2 => vec![("format", word("v2_parquet")), ("naming", word("classic"))],
            Naming::Classic => vec![("format", word("classic"))],
        };
        options.extend((sidecars > 0).then(|| ("sidecars", word(sidecars))));
        if self.hinted.is_none_or(|hinted| hinted < checkpoint.version) {
            options.push(("last_checkpoint", word("unchanged")));
        }
        Ok(mapping([("checkpoint", mapping(options))]))
    }
}
