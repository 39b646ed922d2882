//! Writes a list of known failures. `serde_yaml` writes neither comments nor a list on one line.

use std::path::Path;

use super::comments::Comments;
use super::{EngineList, FORMAT_VERSION, KnownFailures, TableEntry};
use crate::error::Result;
use crate::files;
use crate::markup::yaml;
use crate::runner::Outcome;
use crate::verdict::Role;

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
        let mut open_role = None;
        for ((role, engine), list) in &self.engines {
            if open_role != Some(role) {
                writer.line(&[section(*role)], "");
                open_role = Some(role);
            }
            writer.engine(*role, engine, list);
        }
        writer.comments_on(&[]);
        writer.text
    }
}

fn section(role: Role) -> &'static str {
    match role {
        Role::Reader => "readers",
        Role::Writer => "writers",
    }
}

/// The keys that lead to a table's entry.
pub(super) fn table_path<'a>(role: Role, engine: &'a str, table: &'a str) -> [&'a str; 4] {
    [section(role), engine, "tables", table]
}

struct ListWriter {
    text: String,
    /// Those that are not written yet.
    comments: Comments,
}

impl ListWriter {
    fn engine(&mut self, role: Role, engine: &str, list: &EngineList) {
        self.line(&[section(role), engine], "");
        let path = [section(role), engine, "unsupported"];
        match &list.rules {
            Some(rules) => self.list(&path, &Vec::from_iter(rules.iter().map(ToString::to_string))),
            None => self.line(&path, " any"),
        }
        let path = [section(role), engine, "tables"];
        self.line(&path, if list.tables.is_empty() { " {}" } else { "" });
        for (table, entry) in &list.tables {
            self.table(&table_path(role, engine, table), entry);
        }
    }

    fn table(&mut self, table: &[&str], entry: &TableEntry) {
        self.line(table, "");
        let path = [table, &["note"]].concat();
        match &entry.note {
            Some(note) => self.line(&path, &format!(" {}", yaml::string(note))),
            None => self.comments_on(&path),
        }
        for (key, outcome) in OUTCOME_KEYS {
            let with_outcome = entry.checks.iter().filter(|(_, listed)| **listed == outcome);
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
