//! One commit's file, read as far as it can be, and the little of it that a spec needs.

use std::sync::Arc;

use serde_json::{Map, Value as Json, json};

use crate::diagnostic::Location;
use crate::error::Result;
use crate::protocol::actions::{Action, Add};
use crate::reader::StoredTable;
use crate::reader::lines::{self, Line};

const COMMIT_ACTIONS: [&str; 8] =
    ["commitInfo", "protocol", "metaData", "txn", "domainMetadata", "add", "remove", "cdc"];

/// What one line gives.
pub struct ReplayedLine {
    pub actions: Vec<Action>,
    pub state: LineState,
}

/// Whether a reader can take a line as it stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LineState {
    Sound,
    /// It harms only the versions in which this `metaData` is in force.
    MalformedMetadata,
    Malformed,
}

/// What a commit shows of how it was made.
#[derive(Clone, Default)]
pub struct CommitSummary {
    /// False if the file is gone or empty.
    pub has_actions: bool,
    pub has_commit_info: bool,
    /// The operation as the writer named it, or nothing.
    pub operation: String,
    /// The modification time of the file.
    pub file_time: Option<i64>,
    /// The `timestamp` of `commitInfo`.
    pub claimed_time: Option<i64>,
    pub in_commit_time: Option<i64>,
    pub has_adds: bool,
    /// Whether it adds or removes a file with `dataChange: true`.
    pub changes_data: bool,
    pub has_tags: bool,
    /// The value of the option `stats` that gives as much detail as its adds have. `None` for the default.
    pub statistics: Option<&'static str>,
    /// The kinds of action that dat does not know.
    pub unknown_actions: Vec<String>,
    /// The fields that dat does not know, each with the kind of its action.
    pub unknown_fields: Vec<(&'static str, String)>,
}

/// The lines of a commit. There are none if the file is gone.
pub fn read_lines(table: &StoredTable, version: u64) -> Result<Vec<ReplayedLine>> {
    map_lines(table, version, read_line)
}

/// Applies `map` to each line of a commit that is not blank.
pub fn map_lines<T: Send>(table: &StoredTable, version: u64, map: fn(&[u8]) -> T) -> Result<Vec<T>> {
    let mut mapped = Vec::new();
    if let Some(entry) = table.listing.commits.get(&version) {
        lines::map_lines(
            &table.store.listed(entry)?,
            |_, text| map(text),
            |item| {
                mapped.push(item);
                Ok(())
            },
        )?;
    }
    Ok(mapped)
}

/// The members of a line. One that is no JSON object has none.
pub fn members_of(text: &[u8]) -> Map<String, Json> {
    serde_json::from_slice(text).unwrap_or_default()
}

fn read_line(text: &[u8]) -> ReplayedLine {
    if let Ok(line) = lines::parse::<Line>(text, Location::default) {
        return ReplayedLine { actions: line.actions, state: LineState::Sound };
    }
    let members = members_of(text);
    let is_metadata = members.len() == 1 && members.contains_key("metaData");
    ReplayedLine {
        actions: members.iter().filter_map(|(kind, fields)| mended_action(kind, fields)).collect(),
        state: if is_metadata { LineState::MalformedMetadata } else { LineState::Malformed },
    }
}

/// The required fields of a kind of action, with values that say nothing.
pub fn blank_action(kind: &str) -> Option<Json> {
    Some(match kind {
        "add" => {
            json!({"path": "a", "partitionValues": {}, "size": 0, "modificationTime": 0, "dataChange": true})
        }
        "remove" => json!({"path": "a", "dataChange": true}),
        "protocol" => json!({"minReaderVersion": 1, "minWriterVersion": 2}),
        "metaData" => json!({
            "id": "", "format": {"provider": "parquet"}, "schemaString": "", "partitionColumns": [],
            "configuration": {},
        }),
        "txn" => json!({"appId": "a", "version": 0}),
        "domainMetadata" => json!({"domain": "a", "configuration": "", "removed": false}),
        _ => return None,
    })
}

/// An action with those of the fields that are well formed. `None` if it does not say what it is about.
fn mended_action(kind: &str, fields: &Json) -> Option<Action> {
    let mut mended = blank_action(kind)?;
    for subject in ["path", "appId", "domain"] {
        if mended.get(subject).is_some() && !fields[subject].is_string() {
            return None;
        }
    }
    for (name, value) in fields.as_object()? {
        let mut tried = mended.clone();
        tried[name] = value.clone();
        if parse_action(kind, &tried).is_some() {
            mended = tried;
        }
    }
    parse_action(kind, &mended)
}

fn parse_action(kind: &str, fields: &Json) -> Option<Action> {
    serde_json::from_value(json!({kind: fields})).ok()
}

impl CommitSummary {
    /// That of a commit whose file is gone says nothing.
    pub fn read(table: &StoredTable, version: u64) -> Result<Self> {
        let file_time = table.listing.commits.get(&version).map(|entry| entry.modified);
        let mut summary = Self { file_time, ..Self::default() };
        let mut adds = Vec::new();
        for action in read_lines(table, version)?.into_iter().flat_map(|line| line.actions) {
            summary.has_actions = true;
            match action {
                Action::CommitInfo(info) if !summary.has_commit_info => summary.take_commit_info(&info),
                Action::Add(add) => adds.push(add),
                Action::Remove(remove) => summary.changes_data |= remove.data_change,
                _ => {}
            }
        }
        summary.has_adds = !adds.is_empty();
        summary.changes_data |= adds.iter().any(|add| add.data_change);
        summary.has_tags = adds.iter().any(|add| add.tags.as_ref().is_some_and(|tags| !tags.is_empty()));
        summary.statistics = detail_of_statistics(&adds);
        for members in map_lines(table, version, members_of)? {
            summary.take_unknown_parts(&members);
        }
        Ok(summary)
    }

    fn take_commit_info(&mut self, info: &Json) {
        self.has_commit_info = true;
        self.operation = info["operation"].as_str().unwrap_or_default().to_owned();
        self.claimed_time = info["timestamp"].as_i64();
        self.in_commit_time = info["inCommitTimestamp"].as_i64();
    }

    fn take_unknown_parts(&mut self, members: &Map<String, Json>) {
        for (kind, fields) in members.iter().filter(|(_, fields)| !fields.is_null()) {
            match COMMIT_ACTIONS.into_iter().find(|known| known == kind) {
                Some(known) => {
                    let names = unknown_fields(kind, fields).into_iter();
                    self.unknown_fields.extend(names.map(|name| (known, name.clone())));
                }
                None => self.unknown_actions.push(kind.clone()),
            }
        }
    }
}

/// Judged by the commit's own actions, as a checkpoint may have dropped the statistics that they had.
fn detail_of_statistics(adds: &[Arc<Add>]) -> Option<&'static str> {
    for (key, detail) in [("minValues", None), ("nullCount", Some("nulls")), ("numRecords", Some("counts"))] {
        if adds.iter().any(|add| add.stats.as_ref().is_some_and(|stats| stats.contains(key))) {
            return detail;
        }
    }
    Some("none")
}

/// The fields that do not survive being read as an action and written again.
fn unknown_fields<'a>(kind: &str, action: &'a Json) -> Vec<&'a String> {
    let rewritten = parse_action(kind, action).and_then(|action| serde_json::to_value(action).ok());
    let (Some(rewritten), Some(fields)) = (rewritten, action.as_object()) else { return Vec::new() };
    let mut unknown = Vec::new();
    for (name, value) in fields {
        // A `remove` may repeat these from its `add`.
        let is_repeated = name == "stats" || name == "tags";
        if !value.is_null() && !is_repeated && rewritten[kind].get(name).is_none() {
            unknown.push(name);
        }
    }
    unknown
}
