//! Reads a list of known failures, of format version 1 or 2.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_yaml::Value as Yaml;

use super::causes::{CauseEntry, exact_check};
use super::comments::{self, Comments};
use super::rules::SupportRule;
use super::{EngineList, FORMAT_VERSION, KnownFailures, ListSection, TableEntry};
use crate::error::{Error, OnPath, Result};
use crate::runner::{CheckPattern, Outcome};
use crate::verdict::{Role, TableStore};

/// The file, where each engine has an `E`: its tables in version 1, and a [`ListedEngine`] in version 2.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ListFile<E> {
    #[serde(rename = "format_version")]
    _format_version: IgnoredAny,
    #[serde(default = "BTreeMap::new")]
    readers: BTreeMap<String, E>,
    #[serde(default = "BTreeMap::new")]
    readers_on_s3: BTreeMap<String, E>,
    #[serde(default = "BTreeMap::new")]
    writers: BTreeMap<String, E>,
    #[serde(default = "BTreeMap::new")]
    writers_on_s3: BTreeMap<String, E>,
    #[serde(default = "BTreeMap::new")]
    live: BTreeMap<String, E>,
}

type ListedTables = BTreeMap<String, ListedTable>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct ListedEngine {
    unsupported: Yaml,
    causes: BTreeMap<String, ListedCause>,
    tables: ListedTables,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct ListedCause {
    note: Option<String>,
    message: Option<String>,
    wrong: Vec<String>,
    crash: Vec<String>,
    timeout: Vec<String>,
    error: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct ListedTable {
    note: Option<String>,
    wrong: Vec<String>,
    crash: Vec<String>,
    timeout: Vec<String>,
    error: Vec<String>,
    unsupported: Vec<String>,
    supported: Vec<String>,
    flaky: BTreeSet<String>,
}

impl KnownFailures {
    /// Reads a list to hold engines to.
    pub fn read(path: &Path) -> Result<Self> {
        Self::parse(&read_text(path)?).on_path("read", path)
    }

    /// Reads a list that is about to be updated. A file that is absent or blank starts a new list.
    #[cfg(feature = "cli")]
    pub fn read_for_update(path: &Path) -> Result<Self> {
        if !path.exists() {
            return Ok(Self::new());
        }
        let text = read_text(path)?;
        let mut known = Self::parse(&text).on_path("read", path)?;
        if serde_yaml::from_str::<Yaml>(&text).is_ok_and(|document| document.is_null()) {
            known.unnamed_engine = Self::new().unnamed_engine;
        }
        Ok(known)
    }

    /// Reads the text of a list.
    pub fn parse(text: &str) -> Result<Self> {
        // This pass also refuses a key that is there twice, of which one would be lost.
        let document: Yaml = from_yaml(text)?;
        let mut known = Self::new();
        if document.is_null() {
            // A blank file lists no failure, and does not say what is unsupported.
            known.unnamed_engine.rules = None;
            known.comments.extend(comments::find(text));
            return Ok(known);
        }
        match document["format_version"].as_u64() {
            Some(1) => {
                known.unnamed_engine.rules = None;
                known.comments = with_tables_key(comments::find(text));
                for (section, engine, tables) in from_yaml::<ListFile<ListedTables>>(text)?.into_engines() {
                    let tables = entries(&engine, tables)?;
                    known.engines.insert((section, engine), EngineList { tables, ..EngineList::default() });
                }
            }
            Some(FORMAT_VERSION) => {
                known.comments = comments::find(text);
                for (section, engine, listed) in from_yaml::<ListFile<ListedEngine>>(text)?.into_engines() {
                    let rules = rules(&engine, &listed.unsupported)?;
                    let tables = entries(&engine, listed.tables)?;
                    let mut list = EngineList { rules, causes: BTreeMap::new(), tables };
                    for (name, cause) in listed.causes {
                        add_cause(&mut list, &engine, name, cause)?;
                    }
                    known.engines.insert((section, engine), list);
                }
            }
            Some(version) => {
                return Err(Error::unsupported(format!(
                    "its format is version {version}, and this dat reads 1 to {FORMAT_VERSION}"
                )));
            }
            None => {
                // Another kind of file is better known by its own keys than by the one that it lacks.
                from_yaml::<ListFile<IgnoredAny>>(text)?;
                return Err(Error::malformed(format!(
                    "its format_version must be a number from 1 to {FORMAT_VERSION}"
                )));
            }
        }
        Ok(known)
    }
}

impl<E> ListFile<E> {
    fn into_engines(self) -> Vec<(ListSection, String, E)> {
        let mut engines = Vec::new();
        for (section, listed) in [
            ((Role::Reader, TableStore::Local), self.readers),
            ((Role::Reader, TableStore::S3), self.readers_on_s3),
            ((Role::Writer, TableStore::Local), self.writers),
            ((Role::Writer, TableStore::S3), self.writers_on_s3),
            ((Role::Live, TableStore::Local), self.live),
        ] {
            engines.extend(listed.into_iter().map(|(name, engine)| (section, name, engine)));
        }
        engines
    }
}

fn read_text(path: &Path) -> Result<String> {
    let text = std::fs::read_to_string(path).on_path("read", path)?;
    Ok(text.trim_start_matches('\u{feff}').to_owned())
}

fn from_yaml<T: DeserializeOwned>(text: &str) -> Result<T> {
    serde_yaml::from_str(text).map_err(|cause| Error::malformed(cause.to_string()))
}

/// Moves the comments on version 1's tables to where version 2 has the tables.
fn with_tables_key(comments: Comments) -> Comments {
    let mut moved = Comments::new();
    for (mut path, lines) in comments {
        if path.len() > 2 {
            path.insert(2, "tables".to_owned());
        }
        moved.insert(path, lines);
    }
    moved
}

fn rules(engine: &str, unsupported: &Yaml) -> Result<Option<BTreeSet<SupportRule>>> {
    let error = Error::malformed(format!(
        "`unsupported` of {engine} must be `any` or a list such as [cdf, read+timestamp]"
    ));
    match unsupported {
        Yaml::Null => Ok(Some(BTreeSet::new())),
        Yaml::String(word) if word == "any" => Ok(None),
        Yaml::Sequence(items) => {
            let rules: Option<_> = items.iter().map(|item| SupportRule::parse(item.as_str()?)).collect();
            rules.map(Some).ok_or(error)
        }
        _ => Err(error),
    }
}

fn entries(engine: &str, tables: ListedTables) -> Result<BTreeMap<String, TableEntry>> {
    let mut entries = BTreeMap::new();
    for (table, listed) in tables {
        let mut entry = TableEntry { note: listed.note, flaky: listed.flaky, ..TableEntry::default() };
        for (outcome, checks) in [
            (Outcome::Wrong, listed.wrong),
            (Outcome::Crash, listed.crash),
            (Outcome::Timeout, listed.timeout),
            (Outcome::Error, listed.error),
            (Outcome::Unsupported, listed.unsupported),
            (Outcome::Pass, listed.supported),
        ] {
            for check in checks {
                add_check(&mut entry, engine, &table, &check, outcome)?;
            }
        }
        entries.insert(table, entry);
    }
    Ok(entries)
}

fn add_cause(list: &mut EngineList, engine: &str, name: String, listed: ListedCause) -> Result<()> {
    let mut cause = CauseEntry { note: listed.note, message: listed.message, globs: Vec::new() };
    for (outcome, items) in [
        (Outcome::Wrong, listed.wrong),
        (Outcome::Crash, listed.crash),
        (Outcome::Timeout, listed.timeout),
        (Outcome::Error, listed.error),
    ] {
        for item in items {
            if let Some((table, check)) = exact_check(&item) {
                let entry = list.tables.entry(table.to_owned()).or_default();
                add_check(entry, engine, table, check, outcome)?;
                entry.causes.insert(check.to_owned(), name.clone());
            } else {
                let pattern = CheckPattern::new(&item)
                    .map_err(|error| Error::malformed(format!("the cause `{name}` of {engine}: {error}")))?;
                cause.globs.push((outcome, pattern));
            }
        }
    }
    if cause.message.is_some() && cause.globs.is_empty() {
        return Err(Error::malformed(format!(
            "the cause `{name}` of {engine} has a `message`, which applies only to globs, but no glob"
        )));
    }
    list.causes.insert(name, cause);
    Ok(())
}

fn add_check(entry: &mut TableEntry, engine: &str, table: &str, check: &str, outcome: Outcome) -> Result<()> {
    if entry.checks.contains_key(check) || entry.flaky.contains(check) {
        return Err(Error::malformed(format!("{table}/{check} is listed twice for {engine}")));
    }
    entry.checks.insert(check.to_owned(), outcome);
    Ok(())
}
