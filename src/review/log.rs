//! A built table's files and log entries, version by version, as a reader will find them.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{BufRead, BufReader};
use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value as Json;

use super::document::cut;
use super::story::Limits;
use crate::build::Staged;
use crate::error::{Context, Result};
use crate::protocol::names::{LOG_FOLDER, LogFile, decode_path};
use crate::protocol::vector::{Descriptor, Storage};
use crate::suite::format::DELTA_FOLDER;

/// Fields that are told elsewhere in the story, or that no reviewer needs.
const UNTOLD: [&str; 9] = [
    "id",
    "format",
    "schemaString",
    "createdTime",
    "timestamp",
    "engineInfo",
    "modificationTime",
    "deletionTimestamp",
    "size",
];

pub struct Files<'a> {
    staged: &'a Staged,
    /// The size of each file that no version has claimed yet, by its path in the table.
    unclaimed: BTreeMap<&'a str, u64>,
    of_version: BTreeMap<u64, Vec<&'a str>>,
}

/// What one version left in the table's folder.
pub struct Written {
    pub files: Vec<String>,
    /// `None` if the commit file is gone.
    pub entries: Option<Vec<String>>,
}

impl<'a> Files<'a> {
    pub fn of(staged: &'a Staged) -> Self {
        let in_table = |(path, record): (&'a String, &crate::writer::folder::FileRecord)| {
            Some((path.strip_prefix(DELTA_FOLDER)?.strip_prefix('/')?, record.size))
        };
        let unclaimed: BTreeMap<&str, u64> = staged.files.iter().filter_map(in_table).collect();
        let mut of_version: BTreeMap<u64, Vec<&str>> = BTreeMap::new();
        for path in unclaimed.keys() {
            if let Some(file) =
                path.strip_prefix(LOG_FOLDER).and_then(|name| LogFile::parse(name.strip_prefix('/')?))
            {
                let version = if let LogFile::Compaction { to, .. } = file { to } else { file.version() };
                of_version.entry(version).or_default().push(path);
            }
        }
        Self { staged, unclaimed, of_version }
    }

    pub fn written_by(&mut self, version: u64, limits: &Limits) -> Result<Written> {
        let commit = LogFile::Commit(version).path();
        let mut paths: BTreeSet<String> =
            self.of_version.remove(&version).into_iter().flatten().map(str::to_owned).collect();
        let mut entries = self.unclaimed.contains_key(commit.as_str()).then(Vec::new);
        if let Some(entries) = &mut entries {
            let path = self.staged.path().join(DELTA_FOLDER).join(&commit);
            for line in BufReader::new(std::fs::File::open(&path).on_path("read", &path)?).split(b'\n') {
                let line = String::from_utf8_lossy(&line.on_path("read", &path)?).into_owned();
                let action: Json = serde_json::from_str(&line).unwrap_or_default();
                paths.extend(named_files(&action));
                entries.push(match limits.is_whole() {
                    true => line,
                    false => cut(&brief(&action).unwrap_or(line), limits.line),
                });
            }
        }
        let claimed = paths.iter().filter_map(|path| self.unclaimed.remove_entry(path.as_str()));
        Ok(Written { files: claimed.map(|file| describe(file, limits)).collect(), entries })
    }

    /// Sidecars, `_last_checkpoint`, the files of commits that are gone, and whatever `tamper` has left.
    pub fn rest(self, limits: &Limits) -> Vec<String> {
        self.unclaimed.into_iter().map(|file| describe(file, limits)).collect()
    }
}

fn describe((path, size): (&str, u64), limits: &Limits) -> String {
    format!(
        "{} ({size} bytes)",
        if limits.is_whole() { path.to_owned() } else { cut(&with_short_ids(path), limits.line) }
    )
}

fn named_files(action: &Json) -> Vec<String> {
    let data = ["add", "cdc"]
        .into_iter()
        .filter_map(|kind| Some(decode_path(action[kind]["path"].as_str()?)?.into_owned()));
    let vector = serde_json::from_value::<Descriptor>(action["add"]["deletionVector"].clone()).ok();
    let vector =
        vector.and_then(
            |vector| if let Ok(Storage::Relative(path)) = vector.storage() { Some(path) } else { None },
        );
    data.chain(vector).collect()
}

/// `add path=… dataChange=true`, if the line is one action with fields.
fn brief(line: &Json) -> Option<String> {
    let (kind, action) = line.as_object().filter(|line| line.len() == 1)?.iter().next()?;
    let is_told = |(name, value): &(&String, &Json)| {
        !UNTOLD.contains(&name.as_str())
            && !value.is_null()
            && !matches!(value.to_string().as_str(), "{}" | "[]")
    };
    let field = |(name, value): (&String, &Json)| {
        format!(" {name}={}", value.as_str().map_or_else(|| value.to_string(), str::to_owned))
    };
    let mut fields: Vec<_> = action.as_object()?.iter().filter(is_told).collect();
    // The longest by far, so the first to be cut.
    fields.sort_by_key(|(name, _)| *name == "stats");
    Some(with_short_ids(&format!("{kind}{}", fields.into_iter().map(field).collect::<String>())))
}

pub fn with_short_ids(text: &str) -> String {
    static UUID: LazyLock<Regex> =
        LazyLock::new(|| Regex::new("([0-9a-f]{8})(-[0-9a-f]{4}){3}-[0-9a-f]{12}").expect("a valid pattern"));
    UUID.replace_all(text, "$1…").into_owned()
}
