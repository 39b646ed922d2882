//! The list of known failures: a YAML file that people review and annotate, and `--update` rewrites.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_yaml::Value as Yaml;

use super::comments::{self, Comments};
use super::{Role, Run, replace_file};
use crate::engine::Outcome;
use crate::error::{Context, Result};

const FORMAT_VERSION: u32 = 1;
const LINE_WIDTH: usize = 110;
const HEADING: &str =
    "# Checks that are known to fail. `dat test --known-failures FILE --update` keeps notes and comments.";

#[derive(Debug)]
pub struct KnownFailures {
    path: PathBuf,
    /// By role and engine, then by table.
    engines: BTreeMap<(Role, String), BTreeMap<String, Entry>>,
    comments: Comments,
}

#[derive(Debug, Default)]
struct Entry {
    note: Option<String>,
    checks: BTreeMap<String, Outcome>,
    /// Checks that come and go, so that any outcome is accepted. Only a person lists them.
    flaky: BTreeSet<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    format_version: u32,
    #[serde(default)]
    readers: BTreeMap<String, BTreeMap<String, ListedTable>>,
    #[serde(default)]
    writers: BTreeMap<String, BTreeMap<String, ListedTable>>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct ListedTable {
    note: Option<String>,
    wrong: Vec<String>,
    crash: Vec<String>,
    timeout: Vec<String>,
    error: Vec<String>,
    flaky: BTreeSet<String>,
}

impl KnownFailures {
    pub fn empty(path: &Path) -> Self {
        let comments = [(vec!["format_version".to_owned()], vec![HEADING.to_owned()])].into();
        Self { path: path.to_owned(), engines: BTreeMap::new(), comments }
    }

    pub fn read(path: &Path) -> Result<Self> {
        let text = std::fs::read_to_string(path).on_path("read", path)?;
        Self::parse(path, text.trim_start_matches('\u{feff}')).on_path("read", path)
    }

    pub(crate) fn parse(path: &Path, text: &str) -> Result<Self, String> {
        // This pass also refuses a key that is there twice, of which one would be lost.
        let plain: Yaml = serde_yaml::from_str(text).map_err(|cause| cause.to_string())?;
        if plain.is_null() {
            let mut known = Self::empty(path);
            known.comments.extend(comments::find(text));
            return Ok(known);
        }
        let check_version = |version: u64| match version == u64::from(FORMAT_VERSION) {
            true => Ok(()),
            false => Err(format!("its format is version {version}, and this dat reads {FORMAT_VERSION}")),
        };
        plain["format_version"].as_u64().map_or(Ok(()), check_version)?;
        let file: File = serde_yaml::from_str(text).map_err(|cause| cause.to_string())?;
        check_version(file.format_version.into())?;
        let mut engines = BTreeMap::new();
        for (role, listed) in [(Role::Reader, file.readers), (Role::Writer, file.writers)] {
            for (engine, tables) in listed {
                let entry = |(table, listed): (String, ListedTable)| {
                    let entry = listed
                        .into_entry()
                        .map_err(|check| format!("{table}/{check} is listed twice for {engine}"))?;
                    Ok((table, entry))
                };
                let tables = tables.into_iter().map(entry).collect::<Result<_, String>>()?;
                engines.insert((role, engine), tables);
            }
        }
        Ok(Self { path: path.to_owned(), engines, comments: comments::find(text) })
    }

    /// Gives each result of the run its listed outcome.
    pub fn mark(&self, run: &mut Run) {
        let tables = self.engines.get(&(run.role, run.engine.clone()));
        for result in &mut run.results {
            let entry = tables.and_then(|tables| tables.get(&result.table));
            result.known = entry.and_then(|entry| match entry.flaky.contains(&result.check) {
                true => result.outcome.is_failure().then_some(result.outcome),
                false => entry.checks.get(&result.check).copied(),
            });
        }
    }

    /// The engine's entries for which the run has no result, as tables and checks.
    pub fn unmatched(&self, run: &Run) -> Vec<(String, String)> {
        let ran: BTreeSet<_> = run.results.iter().map(|result| (&result.table, &result.check)).collect();
        let tables = self.engines.get(&(run.role, run.engine.clone())).into_iter().flatten();
        let listed = tables.flat_map(|(table, entry)| {
            entry.checks.keys().chain(&entry.flaky).map(move |check| (table, check))
        });
        listed.filter(|id| !ran.contains(id)).map(|(table, check)| (table.clone(), check.clone())).collect()
    }

    /// Makes the entries of the checks that ran true, and drops those of `gone`. All others stay.
    pub fn update(&mut self, run: &Run, gone: &[(String, String)]) {
        let tables = self.engines.entry((run.role, run.engine.clone())).or_default();
        for result in run.results.iter().filter(|result| result.outcome != Outcome::Skipped) {
            let Entry { checks, flaky, .. } = tables.entry(result.table.clone()).or_default();
            if flaky.contains(&result.check) {
                continue;
            }
            let was_listed = checks.remove(&result.check).is_some();
            if result.outcome.is_failure() && (was_listed || result.level <= run.level) {
                checks.insert(result.check.clone(), result.outcome);
            }
        }
        for (table, check) in gone {
            if let Some(entry) = tables.get_mut(table) {
                entry.checks.remove(check);
                entry.flaky.remove(check);
            }
        }
        tables.retain(|_, entry| !entry.checks.is_empty() || !entry.flaky.is_empty());
    }

    pub fn save(&self) -> Result<()> {
        replace_file(&self.path, &self.to_yaml())
    }

    fn to_yaml(&self) -> String {
        let mut out = Output { text: String::new(), comments: self.comments.clone() };
        out.line(&["format_version"], &format!(" {FORMAT_VERSION}"));
        let mut open_section = "";
        for ((role, engine), tables) in &self.engines {
            let section = if *role == Role::Reader { "readers" } else { "writers" };
            if std::mem::replace(&mut open_section, section) != section {
                out.line(&[section], "");
            }
            out.line(&[section, engine], if tables.is_empty() { " {}" } else { "" });
            for (table, entry) in tables {
                out.table([section, engine, table], entry);
            }
        }
        out.comments_of(&[], "");
        out.text
    }
}

impl ListedTable {
    /// The error is a check that is listed twice.
    fn into_entry(self) -> Result<Entry, String> {
        let mut checks = BTreeMap::new();
        let lists = [
            (Outcome::Wrong, self.wrong),
            (Outcome::Crash, self.crash),
            (Outcome::Timeout, self.timeout),
            (Outcome::Error, self.error),
        ];
        for (outcome, names) in lists {
            for name in names {
                if checks.insert(name.clone(), outcome).is_some() || self.flaky.contains(&name) {
                    return Err(name);
                }
            }
        }
        Ok(Entry { note: self.note, checks, flaky: self.flaky })
    }
}

/// `serde_yaml` writes neither comments nor a list on one line.
struct Output {
    text: String,
    comments: Comments,
}

impl Output {
    fn comments_of(&mut self, path: &[&str], indent: &str) {
        let path: Vec<String> = path.iter().map(|key| key.to_string()).collect();
        for comment in self.comments.remove(&path).unwrap_or_default() {
            self.text += &format!("{indent}{comment}\n");
        }
    }

    fn line(&mut self, path: &[&str], value: &str) {
        let indent = "  ".repeat(path.len() - 1);
        self.comments_of(path, &indent);
        self.text += &format!("{indent}{}:{value}\n", scalar(path[path.len() - 1]));
    }

    fn table(&mut self, [section, engine, table]: [&str; 3], entry: &Entry) {
        self.line(&[section, engine, table], "");
        let note = entry.note.as_ref().map(|note| format!(" {}", scalar(note)));
        let with = |outcome| {
            entry.checks.iter().filter(move |(_, listed)| **listed == outcome).map(|(name, _)| name)
        };
        let lists = Outcome::ALL.map(|outcome| (outcome.to_string(), list(with(outcome))));
        let flaky = ("flaky".to_owned(), list(entry.flaky.iter()));
        for (key, value) in [("note".to_owned(), note)].into_iter().chain(lists).chain([flaky]) {
            let path = [section, engine, table, &key];
            match value {
                Some(value) => self.line(&path, &value),
                // A comment stays for as long as its table has any entry.
                None => self.comments_of(&path, "      "),
            }
        }
    }
}

/// The checks, if there are any, wrapped to the line's width.
fn list<'a>(checks: impl Iterator<Item = &'a String>) -> Option<String> {
    const INDENT: &str = "        ";
    let mut lines: Vec<String> = Vec::new();
    for name in checks.map(|name| scalar(name)) {
        match lines.last_mut() {
            Some(line) if 2 * INDENT.len() + line.len() + name.len() + 3 <= LINE_WIDTH => {
                *line += &format!(", {name}")
            }
            _ => lines.push(name),
        }
    }
    (!lines.is_empty()).then(|| format!(" [{}]", lines.join(&format!(",\n{INDENT}"))))
}

/// The text as it stands if YAML reads it back so, else quoted.
fn scalar(text: &str) -> String {
    let is_plain =
        serde_yaml::from_str::<Yaml>(&format!("[{text}]")).is_ok_and(|list| list[0].as_str() == Some(text));
    if is_plain && !text.contains('\n') { text.to_owned() } else { serde_json::Value::from(text).to_string() }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rewritten(text: &str) -> Result<String, String> {
        KnownFailures::parse(Path::new("known.yaml"), text).map(|known| known.to_yaml())
    }

    #[test]
    fn a_rewrite_sorts_and_keeps_every_note_and_comment() {
        let typed = "# top\r\nformat_version: 1\r\nreaders:\r\n  duck:\r\n    # about z\r\n    z:\r\n      \
            note: 'it''s é #1' # after é\r\n      error:\r\n      - b # flaky\r\n      - a\r\n    '007':\r\n      \
            note: |\r\n        one\r\n        # two\r\n      wrong: [read_v1] # why\r\n# end\r\n";
        let tidy = "# top\nformat_version: 1\nreaders:\n  duck:\n    007:\n      note: \"one\\n# two\\n\"\n      \
            # why\n      wrong: [read_v1]\n    # about z\n    z:\n      # after é\n      note: \"it's é #1\"\n      \
            # flaky\n      error: [a, b]\n# end\n";
        assert_eq!(rewritten(typed).unwrap(), tidy);
        assert_eq!(rewritten(tidy).unwrap(), tidy);
    }

    #[test]
    fn a_long_list_wraps_and_reads_back() {
        let names: Vec<_> = (100..200).map(|number| format!("read_v{number}")).collect();
        let text = rewritten(&format!(
            "format_version: 1\nwriters: {{e: {{t: {{wrong: [{}]}}}}}}",
            names.join(", ")
        ))
        .unwrap();
        assert!(text.lines().all(|line| line.len() <= LINE_WIDTH) && text.lines().count() < 20, "{text}");
        assert_eq!(text.matches("read_v").count(), 100);
        assert_eq!(rewritten(&text).unwrap(), text);
    }

    #[test]
    fn mistakes_are_named() {
        for (text, cause) in [
            ("format_version: 2\nother: 1", "version 2"),
            ("readers: {}", "format_version"),
            ("format_version: 1\nreaders: {e: {t: {wrnog: [a]}}}", "wrnog"),
            ("format_version: 1\nreaders: {e: {t: {wrong: [a], error: [a]}}}", "t/a is listed twice"),
            ("format_version: 1\nreaders: {e: {t: {wrong: [a]}, t: {wrong: [b]}}}", "duplicate"),
        ] {
            assert!(rewritten(text).unwrap_err().contains(cause), "{text}");
        }
    }
}
