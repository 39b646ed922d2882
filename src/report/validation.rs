//! The page of `dat validate`: the verdict, and how each table was understood, commit by commit.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use serde_json::value::RawValue;

use crate::diagnostic::{Diagnostic, Severity};
use crate::error::Result;
use crate::protocol::actions::Action;
use crate::protocol::names::LogFile;
use crate::protocol::time;
use crate::reader::lines::{self, Line, Members, Position};
use crate::reader::store::Entry;
use crate::reader::{ReadError, StoredTable};
use crate::text::without_credentials;
use crate::validate::{Report, ValidateOptions};

/// Beyond these, only what has a diagnostic is shown, so that the page of a huge table still opens.
const COMMITS_SHOWN: usize = 100;
const ACTIONS_SHOWN: u64 = 30;
const MEMBERS_SHOWN: usize = 100;
const TEXT_SHOWN: usize = 400;
const DEEPEST_TREE: usize = 12;

#[derive(Serialize)]
struct Input<'a> {
    report: &'a Report,
    counts: Vec<(Severity, u64)>,
    notes: Vec<Note<'a>>,
    facts: Vec<(&'static str, String)>,
    commits: Vec<Commit>,
    commits_left_out: usize,
}

#[derive(Serialize)]
struct Note<'a> {
    diagnostic: &'a Diagnostic,
    place: String,
    rule: &'static str,
    mend: &'static str,
    /// The anchor of the action or commit where it is shown in place.
    anchor: Option<String>,
}

#[derive(Default, Serialize)]
struct Commit {
    version: u64,
    anchor: String,
    time: String,
    operation: String,
    /// How many actions there are of each kind.
    kinds: BTreeMap<String, u64>,
    /// Checkpoints and the like at this version.
    upkeep: Vec<&'static str>,
    actions: Vec<Node>,
    actions_left_out: u64,
    /// Indices into the input's notes.
    notes: Vec<usize>,
    worst: Option<Severity>,
}

/// An action, or a part of one.
#[derive(Default, Serialize)]
struct Node {
    key: String,
    text: String,
    anchor: Option<String>,
    children: Vec<Node>,
    notes: Vec<usize>,
    worst: Option<Severity>,
}

pub fn page(reports: &[Report], options: &ValidateOptions) -> Result<String> {
    let inputs = reports.iter().enumerate().map(|(number, report)| describe(number, report, options));
    let inputs = inputs.collect::<Result<Vec<_>>>()?;
    crate::markup::html::render(
        include_str!("templates/validation.html"),
        minijinja::context! { inputs, log_only => options.log_only },
    )
}

fn describe<'a>(number: usize, report: &'a Report, options: &ValidateOptions) -> Result<Input<'a>> {
    fn note(diagnostic: &Diagnostic) -> Note<'_> {
        let Diagnostic { code, location, .. } = diagnostic;
        Note { diagnostic, place: location.to_string(), rule: code.rule, mend: code.mend, anchor: None }
    }
    let counts = [Severity::Error, Severity::Warning, Severity::Info]
        .map(|severity| (severity, report.count(severity)));
    let mut input = Input {
        report,
        counts: counts.into_iter().filter(|(_, count)| *count > 0).collect(),
        notes: report.diagnostics.iter().map(note).collect(),
        facts: Vec::new(),
        commits: Vec::new(),
        commits_left_out: 0,
    };
    let Some(last) = report.version else { return Ok(input) };
    let table = StoredTable::open(&report.input)?.follow_outside(options.follow_outside);
    input.facts = facts(&table, last);
    let noted: BTreeSet<u64> =
        report.diagnostics.iter().filter_map(|found| version_of(&found.location.file)).collect();
    let mut versions = table.listing.versions();
    versions.extend(&noted);
    for (age, version) in versions.range(..=last).rev().enumerate() {
        if age < COMMITS_SHOWN || noted.contains(version) {
            input.commits.push(commit(&table, *version, format!("t{number}-v{version}"), &mut input.notes)?);
        } else {
            input.commits_left_out += 1;
        }
    }
    input.commits.reverse();
    Ok(input)
}

fn version_of(file: &str) -> Option<u64> {
    LogFile::parse(file.strip_prefix("_delta_log/")?).map(|file| file.version())
}

/// The table as a strict reader sees it, or why that reader refuses it.
fn facts(table: &StoredTable, version: u64) -> Vec<(&'static str, String)> {
    let snapshot = match table.snapshot(Some(version)) {
        Ok(snapshot) => snapshot,
        Err(fault) => return vec![("Unreadable", without_credentials(&fault.to_string()))],
    };
    let (definition, protocol) = (&snapshot.definition, &snapshot.definition.protocol);
    let column = |field: &crate::protocol::Field| {
        format!("{} {}{}", field.name, field.data_type, if field.nullable { "" } else { " not null" })
    };
    let properties = definition.metadata.configuration.iter().map(|(key, value)| format!("{key} = {value}"));
    let bytes: i128 = snapshot.files.iter().map(|add| i128::from(add.size)).sum();
    let facts = [
        (
            "Protocol",
            format!("reader {}, writer {}", protocol.min_reader_version, protocol.min_writer_version),
        ),
        ("Features", Vec::from_iter(protocol.features()).join(", ")),
        ("Columns", definition.schema.fields.iter().map(column).collect::<Vec<_>>().join("\n")),
        ("Partitioned by", definition.metadata.partition_columns.join(", ")),
        ("Properties", without_credentials(&properties.collect::<Vec<_>>().join("\n"))),
        ("Live files", format!("{}, with {bytes} bytes", snapshot.files.len())),
    ];
    facts.into_iter().filter(|(_, text)| !text.is_empty()).collect()
}

fn commit(table: &StoredTable, version: u64, anchor: String, notes: &mut [Note]) -> Result<Commit> {
    let listing = &table.listing;
    let upkeep = [
        ("checkpoint", listing.checkpoints.contains_key(&version)),
        ("checksum", listing.checksums.contains_key(&version)),
        ("compaction", listing.compactions.range((version, 0)..=(version, u64::MAX)).next().is_some()),
    ];
    let upkeep = upkeep.into_iter().filter(|(_, is_there)| *is_there).map(|(name, _)| name).collect();
    let mut commit = Commit { version, anchor, upkeep, ..Commit::default() };
    match listing.commits.get(&version) {
        Some(entry) => read_actions(table, entry, &mut commit, notes)?,
        None => commit.operation = "no commit file".to_owned(),
    }
    for (index, note) in notes.iter_mut().enumerate() {
        if note.anchor.is_none() && version_of(&note.diagnostic.location.file) == Some(version) {
            note.anchor = Some(commit.anchor.clone());
            commit.notes.push(index);
            commit.worst = commit.worst.max(Some(note.diagnostic.severity));
        }
    }
    Ok(commit)
}

fn read_actions(
    table: &StoredTable,
    entry: &Entry,
    commit: &mut Commit,
    notes: &mut [Note],
) -> Result<(), ReadError> {
    let (mut millis, mut seen) = (entry.modified, 0);
    let read = |position, text: &[u8]| {
        let line = lines::parse::<Line>(text, Default::default).unwrap_or_default();
        (position, String::from_utf8_lossy(text).into_owned(), line.actions.into_iter().next())
    };
    lines::map_lines(&table.store.listed(entry)?, read, |(position, text, action)| {
        let (Position::Line(line) | Position::Row(line)) = position;
        let uri = match &action {
            Some(Action::Add(add)) => Some(&add.path),
            Some(Action::Cdc(cdc)) => Some(&cdc.path),
            Some(Action::CommitInfo(info)) => {
                commit.operation = shorten(info["operation"].as_str().unwrap_or_default());
                millis = info["inCommitTimestamp"].as_i64().or(info["timestamp"].as_i64()).unwrap_or(millis);
                None
            }
            _ => None,
        };
        let file = uri.and_then(|uri| table.store.resolve(uri));
        let is_here = |note: &Note| {
            let at = &note.diagnostic.location;
            (at.file == entry.path && at.line == Some(line))
                || file.as_ref().is_some_and(|file| file.name() == at.file)
        };
        let here: Vec<usize> = (0..notes.len()).filter(|index| is_here(&notes[*index])).collect();
        let first =
            serde_json::from_str::<Members>(&text).ok().and_then(|members| members.0.into_iter().next());
        *commit
            .kinds
            .entry(first.as_ref().map_or("unreadable".to_owned(), |(key, _)| shorten(key)))
            .or_default() += 1;
        seen += 1;
        if seen > ACTIONS_SHOWN && here.is_empty() {
            commit.actions_left_out += 1;
            return Ok(());
        }
        let mut node = match first {
            Some((key, value)) => tree(&key, value, 0),
            None => Node { key: "unreadable".to_owned(), text: shorten(&text), ..Node::default() },
        };
        let label = ["path", "operation", "appId", "domain"]
            .iter()
            .find_map(|key| node.children.iter().find(|child| child.key == *key));
        node.text = label.map_or(node.text.clone(), |child| child.text.clone());
        node.anchor = Some(format!("{}-l{line}", commit.anchor));
        for index in here {
            let found = notes[index].diagnostic;
            let field = found.location.field.as_deref().filter(|_| found.location.file == entry.path);
            node.attach(
                index,
                found.severity,
                field.and_then(|field| field.strip_prefix(&node.key)).unwrap_or_default(),
            );
            notes[index].anchor = node.anchor.clone();
        }
        commit.worst = commit.worst.max(node.worst);
        commit.actions.push(node);
        Ok(())
    })?;
    commit.time = time::format_timestamp(millis.saturating_mul(1000), "%Y-%m-%d %H:%M:%S UTC");
    Ok(())
}

/// Numbers keep their text, and JSON inside a string, such as `stats`, is unfolded.
fn tree(key: &str, value: &RawValue, depth: usize) -> Node {
    let string = serde_json::from_str::<String>(value.get()).ok();
    let json = string.as_deref().filter(|text| text.starts_with('{')).unwrap_or(value.get());
    let members = match serde_json::from_str::<Vec<&RawValue>>(json) {
        _ if depth >= DEEPEST_TREE => Vec::new(),
        Ok(items) => {
            items.into_iter().enumerate().map(|(index, item)| (index.to_string().into(), item)).collect()
        }
        Err(_) => serde_json::from_str::<Members>(json).unwrap_or_default().0,
    };
    let text = match members.len() {
        0 => shorten(value.get()),
        1..=MEMBERS_SHOWN => String::new(),
        all => format!("the first {MEMBERS_SHOWN} of {all}"),
    };
    let children =
        members.iter().take(MEMBERS_SHOWN).map(|(key, member)| tree(key, member, depth + 1)).collect();
    Node { key: shorten(key), text, children, ..Node::default() }
}

/// Text from the log as the page shows it.
fn shorten(text: &str) -> String {
    let mut text = without_credentials(text);
    if let Some((end, _)) = text.char_indices().nth(TEXT_SHOWN) {
        text.replace_range(end.., "...");
    }
    text
}

impl Node {
    /// Puts a note as deep as a path such as `.stats.minValues.id` leads.
    fn attach(&mut self, note: usize, severity: Severity, path: &str) {
        self.worst = self.worst.max(Some(severity));
        let rest = |key: &str| {
            path.strip_prefix('.')?.strip_prefix(key).filter(|rest| rest.is_empty() || rest.starts_with('.'))
        };
        match self.children.iter_mut().find_map(|child| Some((rest(&child.key)?, child))) {
            Some((rest, child)) => child.attach(note, severity, rest),
            None => self.notes.push(note),
        }
    }
}
