//! Writes a list of known failures. `serde_yaml` writes neither comments nor a list on one line.

use std::path::Path;

use super::comments::Comments;
use super::{EngineList, FORMAT_VERSION, KnownFailures, ListSection, TableEntry};
use crate::error::Result;
use crate::files;
use crate::markup::yaml;
use crate::runner::Outcome;
use crate::verdict::{Role, TableStore};

const LINE_WIDTH: usize = 110;
const INDENT: &str = "  ";

/// The keys of a table's entry that list checks by outcome, in the order in which they are written.
const OUTCOME_KEYS: [(&str, Outcome); 6] = [
    ("wrong", Outcome::Wrong),
    ("crash", Outcome::Crash),
    ("timeout", Outcome::Timeout),
    ("error", Outcome::Error),
    ("unsupported", Outcome::Unsupported),
    ("supported", Outcome::Pass),
];

impl KnownFailures {
    /// Replaces the file with this list, in the newest format.
    pub fn save(&self, path: &Path) -> Result<()> {
        files::replace(path, self.to_yaml())
    }

    /// The text of the list, with the comments that it was read with.
    pub(super) fn to_yaml(&self) -> String {
        let mut writer = ListWriter { text: String::new(), comments: self.comments.clone() };
        writer.line(&["format_version"], &format!(" {FORMAT_VERSION}"));
        let mut open_section = None;
        for ((section, engine), list) in &self.engines {
            if open_section != Some(section) {
                writer.line(&[key_of(*section)], "");
                open_section = Some(section);
            }
            writer.engine(*section, engine, list);
        }
        writer.comments_on(&[]);
        writer.text
    }
}

fn key_of(section: ListSection) -> &'static str {
    match section {
        (Role::Reader, TableStore::Local) => "readers",
        (Role::Reader, TableStore::S3) => "readers_on_s3",
        (Role::Writer, TableStore::Local) => "writers",
        (Role::Writer, TableStore::S3) => "writers_on_s3",
        (Role::Live, _) => "live",
    }
}

/// The keys that lead to a table's entry.
pub(super) fn table_path<'a>(section: ListSection, engine: &'a str, table: &'a str) -> [&'a str; 4] {
    [key_of(section), engine, "tables", table]
}

struct ListWriter {
    text: String,
    /// Those that are not written yet.
    comments: Comments,
}

impl ListWriter {
    fn engine(&mut self, section: ListSection, engine: &str, list: &EngineList) {
        self.line(&[key_of(section), engine], "");
        let path = [key_of(section), engine, "unsupported"];
        match &list.rules {
            Some(rules) => self.list(&path, &Vec::from_iter(rules.iter().map(ToString::to_string))),
            None => self.line(&path, " any"),
        }
        let path = [key_of(section), engine, "causes"];
        if !list.causes.is_empty() {
            self.line(&path, "");
        }
        for name in list.causes.keys() {
            self.cause(&[&path[..], &[name]].concat(), name, list);
        }
        let mut tables = Vec::from_iter(&list.tables);
        // The checks that stand under a cause are written there.
        tables.retain(|(_, entry)| {
            entry.checks.len() > entry.causes.len() || !entry.flaky.is_empty() || entry.note.is_some()
        });
        let path = [key_of(section), engine, "tables"];
        self.line(&path, if tables.is_empty() { " {}" } else { "" });
        for (table, entry) in tables {
            self.table(&table_path(section, engine, table), entry);
        }
    }

    fn cause(&mut self, path: &[&str], name: &str, list: &EngineList) {
        let cause = &list.causes[name];
        self.line(path, "");
        self.text_or_comments(path, "note", cause.note.as_deref());
        self.text_or_comments(path, "message", cause.message.as_deref());
        for (key, outcome) in OUTCOME_KEYS {
            let globs = cause.globs.iter().filter(|(listed, _)| *listed == outcome);
            let mut items = Vec::from_iter(globs.map(|(_, pattern)| pattern.to_string()));
            for (table, entry) in &list.tables {
                for (check, cause) in &entry.causes {
                    if cause == name && entry.checks.get(check) == Some(&outcome) {
                        items.push(format!("{table}/{check}"));
                    }
                }
            }
            self.checks(path, key, items);
        }
    }

    fn text_or_comments(&mut self, entry: &[&str], key: &str, text: Option<&str>) {
        let path = [entry, &[key]].concat();
        match text {
            Some(text) => self.line(&path, &format!(" {}", yaml::string(text))),
            None => self.comments_on(&path),
        }
    }

    fn table(&mut self, table: &[&str], entry: &TableEntry) {
        self.line(table, "");
        self.text_or_comments(table, "note", entry.note.as_deref());
        for (key, outcome) in OUTCOME_KEYS {
            let with_outcome = entry
                .checks
                .iter()
                .filter(|(check, listed)| **listed == outcome && !entry.causes.contains_key(*check));
            self.checks(table, key, with_outcome.map(|(check, _)| check.clone()).collect());
        }
        self.checks(table, "flaky", entry.flaky.iter().cloned().collect());
    }

    fn checks(&mut self, table: &[&str], key: &str, checks: Vec<String>) {
        let path = [table, &[key]].concat();
        if checks.is_empty() {
            // A comment stays for as long as its table has any entry.
            self.comments_on(&path);
        } else {
            self.list(&path, &checks);
        }
    }

    /// A list in brackets, wrapped to the line's width.
    fn list(&mut self, path: &[&str], items: &[String]) {
        let indent = INDENT.repeat(path.len());
        let room = LINE_WIDTH - indent.len() - "unsupported: []".len();
        let mut lines: Vec<String> = Vec::new();
        for item in items.iter().map(|item| yaml::string(item)) {
            match lines.last_mut() {
                Some(line) if line.len() + ", ".len() + item.len() <= room => *line += &format!(", {item}"),
                _ => lines.push(item),
            }
        }
        self.line(path, &format!(" [{}]", lines.join(&format!(",\n{indent}"))));
    }

    /// The last key of `path` and its value, under the comments on it.
    fn line(&mut self, path: &[&str], value: &str) {
        self.comments_on(path);
        let depth = path.len() - 1;
        self.text += &format!("{}{}:{value}\n", INDENT.repeat(depth), yaml::string(path[depth]));
    }

    fn comments_on(&mut self, path: &[&str]) {
        let indent = INDENT.repeat(path.len().saturating_sub(1));
        let path: Vec<String> = path.iter().map(|key| key.to_string()).collect();
        for comment in self.comments.remove(&path).unwrap_or_default() {
            self.text += &format!("{indent}{comment}\n");
        }
    }
}
