//! Puts the spec together: the table as its first version has it, then a commit for each version.

use std::sync::Arc;

use super::alter::{self, ColumnSteps};
use super::history::{File, History, Version, files_only_in, rows_of};
use super::nodes::{Keys, filled, list, mapping, texts, word};
use super::notes::Notes;
use super::operation::{self, Operation, bare, writing};
use super::rows::RowWriter;
use super::shape::{self, Shape};
use super::style::{self, Style};
use super::upkeep::{self, Upkeep};
use super::{Fallbacks, MAX_VERSIONS, Options, too_big};
use crate::error::Result;
use crate::model::same_shape;
use crate::protocol::features::{MappingMode, Protocol};
use crate::protocol::{Value, keys, time};
use crate::reader::Table;
use crate::spec::convert::{Syntax, print};
use crate::spec::{Node, limits};
use crate::text::one_line;

const HEADING: &str = "\
# Made by `dat import`, which built it and found the table's rows and schema at every version that it checks,
# apart from anything that is listed below.
# File names, ids, physical column names, row ids and statistics are dat's own, and `commitInfo` is left out.
# Each operation is worked out from the rows that came and went.
";
/// Leaves room for the heading.
const MOST_BYTES: usize = limits::FILE_BYTES as usize / 2;

/// A spec that is yet to be checked.
pub struct Draft {
    pub text: String,
    pub notes: Notes,
    /// For each version of the history: its number in the spec, its shape, and its commit's first line.
    pub versions: Vec<(u64, Shape, usize)>,
}

impl Draft {
    pub fn with_heading(&self, notes: &[String]) -> String {
        let title = if notes.is_empty() { "" } else { "#\n# Not as in the table:\n" };
        let notes: String = notes.iter().map(|note| format!("# - {note}\n")).collect();
        format!("{HEADING}{title}{notes}{}", self.text)
    }
}

struct Composer<'a> {
    table: &'a Table,
    versions: &'a [Version],
    fallbacks: &'a Fallbacks,
    /// Each version's number in the spec.
    numbers: Vec<u64>,
    shapes: Vec<Shape>,
    notes: Notes,
    /// The protocol that the commits so far have led to.
    protocol: Option<Protocol>,
    listed_rows: usize,
}

pub fn compose(table: &Table, history: &History, options: &Options, fallbacks: &Fallbacks) -> Result<Draft> {
    let (versions, mut notes) = (&history.versions, history.notes.clone());
    note_narrowing(table, options, &mut notes);
    let numbers = numbers(versions, &mut notes)?;
    let shapes =
        versions.iter().map(|version| Shape::of(version, !fallbacks.without_rules, &mut notes)).collect();
    let times = upkeep::times(table, versions, &numbers, &mut notes);
    let upkeep = Upkeep::read(table, &mut notes)?;
    let mut composer =
        Composer { table, versions, fallbacks, numbers, shapes, notes, protocol: None, listed_rows: 0 };

    let mut head = composer.head(&options.name);
    let (mut commits, mut styles) = (Vec::new(), Vec::new());
    for (index, time) in times.iter().enumerate() {
        let (commit, style) = composer.commit(index, *time, &upkeep)?;
        if composer.listed_rows > options.max_rows {
            return Err(too_big(format_args!("its commits would list more than {} rows", options.max_rows)));
        }
        commits.push(commit);
        styles.push(style);
    }
    head.extend(write(&style::hoist(&mut styles)));
    head.extend(composer.checked_versions());
    head.extend(filled([("diagnostics", list(fallbacks.diagnostics.iter().map(word)))]));

    let mut text = print(&mapping(head), Syntax::Yaml) + "commits:\n";
    let (mut first_lines, mut lines) = (Vec::new(), text.lines().count());
    for (index, (commit, style)) in commits.into_iter().zip(&styles).enumerate() {
        let (version, number) = (&versions[index], composer.numbers[index]);
        let mut block = stand_ins(
            index.checked_sub(1).map_or(0, |before| composer.numbers[before] + 1),
            number,
            times[index],
        );
        let named = Some(version.operation())
            .filter(|name| !name.is_empty())
            .map(|name| format!(": {}", one_line(name)));
        block += &format!("  # version {number}{}\n", named.unwrap_or_default());
        block += &print_commit([commit, write(style)].concat());
        first_lines.push(lines + 1);
        lines += block.lines().count();
        text += &block;
        if text.len() > MOST_BYTES {
            return Err(too_big(format_args!("its text would be more than {} MiB", MOST_BYTES >> 20)));
        }
    }
    let placed = composer.numbers.into_iter().zip(composer.shapes).zip(first_lines);
    Ok(Draft {
        text,
        notes: composer.notes,
        versions: placed.map(|((number, shape), line)| (number, shape, line)).collect(),
    })
}

fn note_narrowing(table: &Table, options: &Options, notes: &mut Notes) {
    let narrowings = [
        options.filter.as_ref().map(|sql| format!("only the rows where {sql} are kept")),
        (!options.columns.is_empty())
            .then(|| "only the columns asked for, and partition columns, are kept".to_owned()),
        options.from.filter(|from| *from > 0).map(|from| format!("the versions before {from} are left out")),
        options
            .to
            .filter(|to| *to < table.latest_version())
            .map(|to| format!("the versions after {to} are left out")),
    ];
    narrowings.into_iter().flatten().for_each(|note| notes.of_table(note));
}

/// The table's own numbers, unless that takes too many commits that say nothing.
fn numbers(versions: &[Version], notes: &mut Notes) -> Result<Vec<u64>> {
    let (first, last) = (versions[0].number(), versions[versions.len() - 1].number());
    if last - first >= 2 * MAX_VERSIONS as u64 {
        return Err(too_big(format_args!("its log spans versions {first} to {last}")));
    }
    let shift = if first > MAX_VERSIONS as u64 { first } else { 0 };
    if shift > 0 {
        notes.of_table(format!(
            "the table's version {first} is the spec's version 0; these notes use the table's numbers"
        ));
    }
    Ok(versions.iter().map(|version| version.number() - shift).collect())
}

fn at(millis: i64) -> (&'static str, Node) {
    ("at", word(Value::Timestamp(millis.saturating_mul(1000).min(*time::MICROS.end() - 999))))
}

fn write(style: &Style) -> Keys {
    filled([("write", mapping(style.iter().filter_map(|(option, value)| Some((option, word((*value)?))))))])
}

fn print_commit(keys: Keys) -> String {
    let text = print(&mapping([("commits", list([mapping(keys)]))]), Syntax::Yaml);
    let commit = text.trim_start_matches("commits:\n");
    // An operation that takes no value reads better without one.
    match commit.split_once(": null\n").filter(|(before, _)| !before.contains('\n')) {
        Some((operation, rest)) => format!("{operation}:\n{rest}"),
        None => commit.to_owned(),
    }
}

/// Commits that hold the places of the versions from `from` up to `number`, which is committed at `time`.
fn stand_ins(from: u64, number: u64, time: i64) -> String {
    if from == number {
        return String::new();
    }
    let mut text =
        "  # The table no longer has these versions; empty commits keep the numbering.\n".to_owned();
    text += &print_commit(vec![
        bare(if from == 0 { "create" } else { "empty" }),
        at(time - (number - from) as i64),
    ]);
    match number - from - 1 {
        0 => {}
        1 => text += "  - {empty: null, after: 1ms}\n",
        rest => text += &format!("  - repeat: {{times: {rest}, commits: [{{empty: null, after: 1ms}}]}}\n"),
    }
    text
}

impl Composer<'_> {
    fn head(&mut self, name: &str) -> Keys {
        let shape = &self.shapes[0];
        let protocol = shape.reach_protocol(None, &mut self.protocol);
        if self.versions[0]
            .schema
            .all_fields()
            .iter()
            .any(|field| field.metadata.contains_key(keys::TYPE_CHANGES))
        {
            self.notes.of_table(
                "type changes from before the first version are left out; its files have the wider types",
            );
        }
        let mut keys = filled([
            ("name", Node::quoted(name)),
            ("description", Node::quoted("The history of an imported table.")),
            ("schema", shape::columns(shape.schema.fields.clone())),
            ("partition_by", texts(&shape.partition_by)),
            ("cluster_by", texts(&shape.cluster_by)),
            ("properties", shape::properties(&shape.properties)),
            ("features", list(protocol.added)),
        ]);
        keys.extend(protocol.versions.map(|versions| ("protocol", versions)));
        keys
    }

    /// `versions`, where the spec has some that no check should read.
    fn checked_versions(&self) -> Keys {
        let readable = self.versions.iter().zip(&self.numbers).filter(|(version, _)| version.is_readable);
        let readable: Vec<Node> = readable.map(|(_, number)| word(number)).collect();
        let span = self.numbers[self.numbers.len() - 1] - self.numbers[0] + 1;
        let hides_stand_ins =
            self.numbers[0] == 0 || !self.fallbacks.without_upkeep.contains(&self.versions[0].number());
        if readable.len() as u64 == span && hides_stand_ins {
            Vec::new()
        } else {
            vec![("versions", list(readable))]
        }
    }

    fn commit(&mut self, index: usize, time: i64, upkeep: &Upkeep) -> Result<(Keys, Style)> {
        let version = &self.versions[index];
        let previous = index.checked_sub(1).map(|before| &self.versions[before]);
        let (operation, steps) = self.operation(index);
        let named = version.operation();
        if ["DELETE", "UPDATE", "MERGE"].contains(&named)
            && ![&named.to_lowercase(), "overwrite"].contains(&operation.0)
            && previous.is_some_and(|previous| previous.is_readable && version.is_readable)
        {
            self.notes.at(
                version.number(),
                format!("{named} is written as `{}`, which has the same effect on the rows", operation.0),
            );
        }
        let takes_rows_out =
            ["delete", "update", "merge"].contains(&operation.0) || operation.1.get("where").is_some();
        let is_worth_counting =
            takes_rows_out || operation.0 == "restore" || index + 1 == self.versions.len();

        let mut keys = filled([("evolve", mapping(steps))]);
        keys.extend([operation, at(time)]);
        keys.extend(upkeep::records(previous, version, &mut self.notes));
        keys.extend(filled([("then", list(self.upkeep(index, upkeep)?))]));
        if version.is_readable && is_worth_counting {
            keys.push(("expect", mapping([("count", word(rows_of(&version.files).len()))])));
        }
        upkeep::note_extras(self.table, version, &mut self.notes)?;
        let before = previous.map_or(&[][..], |previous| &previous.files);
        let style = style::of(self.table, version, before, takes_rows_out);
        Ok((keys, if self.fallbacks.without_rules { Style::new() } else { style }))
    }

    fn upkeep(&mut self, index: usize, upkeep: &Upkeep) -> Result<Vec<Node>> {
        let (version, first) = (&self.versions[index], self.versions[0].number());
        if self.fallbacks.without_upkeep.contains(&version.number()) {
            self.notes.at(
                version.number(),
                "its checkpoints, checksum and compactions are left out: dat would not write them here",
            );
            return Ok(Vec::new());
        }
        let mut steps = upkeep.after(version.number(), first, first - self.numbers[0], &mut self.notes)?;
        let is_plain = |step: &Node| {
            step.get("checkpoint").is_some_and(|options| {
                options.weight == 3 && options.get("format").and_then(Node::text) == Some("classic")
            })
        };
        if !self.shapes[index].properties.contains_key(keys::CHECKPOINT_POLICY) {
            steps.iter_mut().filter(|step| is_plain(step)).for_each(|step| *step = word("checkpoint"));
        }
        if index == 0 && self.numbers[0] > 0 {
            steps.extend((!self.table.listing.checkpoints.contains_key(&first)).then(|| word("checkpoint")));
            steps.push(word("clean_log"));
        }
        // A vacuum takes the files of every earlier version, so it suits only a history that has lost them all.
        if index > 0
            && version.is_readable
            && self.versions[..index].iter().all(|earlier| !earlier.is_readable)
        {
            steps.push(word("vacuum"));
        }
        Ok(steps)
    }

    /// The commit's operation, and the steps that change the definition before it.
    fn operation(&mut self, index: usize) -> (Operation, Keys) {
        let (version, shape) = (&self.versions[index], &self.shapes[index]);
        let restored = self.restored(index);
        let mut writer = RowWriter { schema: &shape.schema, listed: &mut self.listed_rows };
        let Some(before) = index.checked_sub(1) else {
            let nothing = bare(if self.numbers[0] == 0 { "create" } else { "empty" });
            return (
                operation::infer(&[], version, &mut writer, &mut self.notes).unwrap_or(nothing),
                Keys::new(),
            );
        };
        let (previous, old) = (&self.versions[before], &self.shapes[before]);
        let protocol = shape.reach_protocol(Some(old), &mut self.protocol);
        let is_plain = self.fallbacks.overwritten.contains(&version.number());
        if let Some(number) = restored.filter(|_| !is_plain) {
            return (("restore", word(number)), alter::steps(old, old, None, protocol));
        }
        let columns = ColumnSteps::between((&previous.schema, old), (&version.schema, shape));
        let kept = previous.files.len() - files_only_in(&previous.files, &version.files).len();
        let is_restructured =
            !same_shape(&old.schema, &shape.schema) || old.partition_by != shape.partition_by;
        let is_replaced =
            is_restructured && kept == 0 && !previous.files.is_empty() && version.operation() != "MERGE";
        let mode = |shape: &Shape| MappingMode::of(&shape.properties);
        match (columns, &version.files_before) {
            // Leaving a mapping mode rewrites every file, which only `alter` may do.
            (Some(columns), _) if old.is_mapped() && mode(old) != mode(shape) && !is_plain => {
                (("alter", mapping(alter::steps(old, shape, Some(columns), protocol))), Keys::new())
            }
            (Some(columns), Some(files_before)) if !is_plain && !is_replaced => {
                let steps = alter::steps(old, shape, Some(columns), protocol);
                match operation::infer(files_before, version, &mut writer, &mut self.notes) {
                    None | Some(("analyze" | "optimize", _)) if !steps.is_empty() => {
                        (("alter", mapping(steps)), Keys::new())
                    }
                    operation => (operation.unwrap_or(bare("empty")), steps),
                }
            }
            (columns, _) => {
                if kept > 0 || (is_plain && !previous.files.is_empty()) {
                    self.notes.at(version.number(), operation::REWRITTEN);
                }
                let mut keys = Keys::new();
                if columns.is_none() || old.schema != shape.schema {
                    keys.push(("schema", shape::columns(shape.schema.fields.clone())));
                }
                if old.partition_by != shape.partition_by {
                    keys.push(("partition_by", texts(&shape.partition_by)));
                }
                keys.extend(writer.files(&version.files));
                (writing("overwrite", keys), alter::steps(old, shape, None, protocol))
            }
        }
    }

    /// The spec's number of the version that a restore brings back.
    fn restored(&self, index: usize) -> Option<u64> {
        let (version, shape) = (&self.versions[index], &self.shapes[index]);
        (version.operation() == "RESTORE").then_some(())?;
        let same_files = |files: &[Arc<File>]| {
            files.iter().map(|file| &file.key).eq(version.files.iter().map(|file| &file.key))
        };
        let is_target = |earlier: &usize| {
            same_files(&self.versions[*earlier].files)
                && *shape == Shape { protocol: shape.protocol.clone(), ..self.shapes[*earlier].clone() }
        };
        (0..index).rfind(is_target).map(|earlier| self.numbers[earlier])
    }
}
