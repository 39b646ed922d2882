//! Puts the spec's text together: the table as its first version has it, then a commit for each version.

use std::sync::Arc;

use super::commits::Composer;
use super::held_files::HeldLiveFiles;
use super::history::{HeldHistory, HeldVersion};
use super::nodes::{SpecKeys, list, mapping, without_empty, word};
use super::notes::Notes;
use super::shape::{ShapeMaker, VersionShape};
use super::style::{self, AwkwardValues};
use super::upkeep::{self, LogUpkeep, at};
use super::{Fallbacks, ImportOptions, MAX_VERSIONS, MaskScope, too_big};
use crate::error::Result;
use crate::reader::StoredTable;
use crate::spec::limits;
use crate::spec::print::{Syntax, print};
use crate::text::one_line;

const HEADING: &str = "\
# Made by `dat import`, which built it and found the table's rows and schema at every version that it checks,
# apart from anything that is listed below.
# File names, ids, physical column names, row ids and statistics are dat's own, and `commitInfo` is left out.
# Each operation is worked out from the rows that came and went.
";
const MASKED_VALUES: &str =
    "# The table was masked first: its values, times and free text are replaced. Column names are its own.\n";
const MASKED_NAMES: &str =
    "# The table was masked first: its values, times, free text and names are replaced.\n";
/// Leaves room for the heading.
const MOST_BYTES: usize = limits::FILE_BYTES as usize / 2;

/// A spec that is yet to be checked.
pub struct SpecDraft {
    /// The spec, without its opening comment.
    pub text: String,
    pub notes: Notes,
    /// One for each version of the history.
    pub versions: Vec<DraftedVersion>,
}

/// A version of the table as a draft has it.
pub struct DraftedVersion {
    /// Its number in the spec.
    pub number: u64,
    pub shape: Arc<VersionShape>,
    /// The line of the text on which its commit starts, from 1.
    pub first_line: usize,
}

impl SpecDraft {
    /// The finished spec, which opens with a comment that lists the notes.
    pub fn with_heading(&self, notes: &[String], mask: Option<MaskScope>) -> String {
        let mut text = HEADING.to_owned();
        text += match mask {
            None => "",
            Some(MaskScope::Values) => MASKED_VALUES,
            Some(MaskScope::ValuesAndNames) => MASKED_NAMES,
        };
        if !notes.is_empty() {
            text += "#\n# Not as in the table:\n";
        }
        for note in notes {
            text += &format!("# - {note}\n");
        }
        text + &self.text
    }
}

/// Writes the history as a spec, in the most natural way that `fallbacks` allows.
pub fn compose(
    table: &StoredTable,
    history: &HeldHistory,
    options: &ImportOptions,
    fallbacks: &Fallbacks,
) -> Result<SpecDraft> {
    let versions = &history.versions;
    let mut notes = history.notes.clone();
    note_narrowing(table, options, &mut notes);
    let numbers = numbers_in_spec(versions, &mut notes)?;
    let mut shape_maker = ShapeMaker::new(!fallbacks.without_rules, versions[0].number - numbers[0]);
    let shapes: Vec<_> = versions.iter().map(|version| shape_maker.shape_of(version, &mut notes)).collect();
    let times = upkeep::times(table, versions, &numbers, &mut notes);
    let upkeep = LogUpkeep::read(table, &mut notes)?;
    let mut composer = Composer {
        table,
        versions,
        fallbacks,
        upkeep,
        numbers: &numbers,
        shapes: &shapes,
        notes: &mut notes,
        protocol: None,
        listed_rows: 0,
        live: HeldLiveFiles::default(),
        awkward: AwkwardValues::default(),
    };

    let mut head = composer.head(options.name.as_deref());
    let (mut commits, mut styles) = (Vec::new(), Vec::new());
    for (index, time) in times.iter().enumerate() {
        let (commit, style) = composer.commit(index, *time)?;
        if composer.listed_rows > options.max_rows {
            return Err(too_big(format_args!("its commits would list more than {} rows", options.max_rows)));
        }
        commits.push(commit);
        styles.push(style);
    }
    let mut shared_style = style::hoist(&mut styles);
    style::overrule(&mut shared_style, fallbacks.carried.write_choices());
    head.extend(style::write_key(&shared_style));
    head.extend(composer.versions_key());

    let mut text = print(&mapping(head), Syntax::Yaml) + "commits:\n";
    let mut line_count = text.lines().count();
    let mut drafted = Vec::new();
    let mut next_number = 0;
    for (index, (mut commit, shape)) in commits.into_iter().zip(shapes).enumerate() {
        let number = numbers[index];
        commit.extend(style::write_key(&styles[index]));
        let mut block = stand_ins(next_number, number, times[index]);
        block += &comment_on(&versions[index], number);
        block += &print_commit(commit);

        drafted.push(DraftedVersion { number, shape, first_line: line_count + 1 });
        next_number = number + 1;
        line_count += block.lines().count();
        text += &block;
        if text.len() > MOST_BYTES {
            return Err(too_big(format_args!("its text would be more than {} MiB", MOST_BYTES >> 20)));
        }
    }
    let mut tail = fallbacks.carried.last_keys();
    tail.extend(without_empty([("diagnostics", list(fallbacks.diagnostics.iter().map(word)))]));
    if !tail.is_empty() {
        text += &print(&mapping(tail), Syntax::Yaml);
    }
    Ok(SpecDraft { text, notes, versions: drafted })
}

fn note_narrowing(table: &StoredTable, options: &ImportOptions, notes: &mut Notes) {
    match &options.filter {
        Some(_) if options.mask.is_some() => notes.of_table("only the rows asked for are kept"),
        Some(sql) => notes.of_table(format!("only the rows where {sql} are kept")),
        None => {}
    }
    if !options.columns.is_empty() {
        notes.of_table("only the columns asked for, and partition columns, are kept");
    }
    if let Some(from) = options.from
        && from > 0
    {
        notes.of_table(format!("the versions before {from} are left out"));
    }
    if let Some(to) = options.to
        && to < table.latest_version()
    {
        notes.of_table(format!("the versions after {to} are left out"));
    }
}

/// The table's own numbers, unless that takes too many commits that say nothing.
fn numbers_in_spec(versions: &[HeldVersion], notes: &mut Notes) -> Result<Vec<u64>> {
    let (first, last) = (versions[0].number, versions[versions.len() - 1].number);
    if last - first >= 2 * MAX_VERSIONS as u64 {
        return Err(too_big(format_args!("its log spans versions {first} to {last}")));
    }
    let mut shift = 0;
    if first > MAX_VERSIONS as u64 {
        shift = first;
        notes.of_table(format!(
            "the table's version {first} is the spec's version 0; these notes use the table's numbers"
        ));
    }
    Ok(versions.iter().map(|version| version.number - shift).collect())
}

fn comment_on(version: &HeldVersion, number: u64) -> String {
    match version.commit.operation.as_str() {
        "" => format!("  # version {number}\n"),
        name => format!("  # version {number}: {}\n", one_line(name)),
    }
}

fn print_commit(keys: SpecKeys) -> String {
    // Printed in its place under `commits`, so that it gets that indentation.
    let text = print(&mapping([("commits", list([mapping(keys)]))]), Syntax::Yaml);
    let commit = text.trim_start_matches("commits:\n");
    // An operation that takes no value reads better without one.
    match commit.split_once(": null\n") {
        Some((operation, rest)) if !operation.contains('\n') => format!("{operation}:\n{rest}"),
        _ => commit.to_owned(),
    }
}

/// Commits that hold the places of the versions from `from` up to `number`, which is committed at `time`.
/// They are a millisecond apart.
fn stand_ins(from: u64, number: u64, time: i64) -> String {
    let missing = number - from;
    if missing == 0 {
        return String::new();
    }
    let mut text =
        "  # The table no longer has these versions; empty commits keep the numbering.\n".to_owned();
    let operation = if from == 0 { "create" } else { "empty" };
    text += &print_commit(vec![(operation, word("null")), at(time - missing as i64)]);
    match missing - 1 {
        0 => {}
        1 => text += "  - {empty: null, after: 1ms}\n",
        rest => text += &format!("  - repeat: {{times: {rest}, commits: [{{empty: null, after: 1ms}}]}}\n"),
    }
    text
}
