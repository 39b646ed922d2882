//! How two histories of one table differ, version by version, whether or not a check reads that version.
//!
//! A key of the spec is compared as it is written unless a list here says that it is compared in another
//! way. So a key that the language gains later cannot be missed.

use itertools::Itertools;

use super::changes::{self, ChangeList, labelled};
use super::table::{TableBuild, TablePair};
use super::wording::{self, flow};
use super::{DisplayLimits, rows};
use crate::error::Result;
use crate::model::query::{self, AnswerPart, ModelAnswer};
use crate::model::rows::OutputColumn;
use crate::model::{BuildError, Change, ChangeType, writes};
use crate::protocol::keys;
use crate::spec::Node;
use crate::spec::decode::{Choice, Decode};
use crate::spec::grammar::{CommitSpec, Operation, RowSource};
use crate::spec::print::{self, Syntax};

/// Top-level keys that show in the checks, the labels or the bytes, or that only make other keys.
const KEYS_COMPARED_ELSEWHERE: [&str; 17] = [
    "name",
    "description",
    "covers",
    "tags",
    "source",
    "write",
    "commits",
    "invalid",
    "diagnostics",
    "level",
    "support",
    "may_refuse",
    "reads",
    "probes",
    "versions",
    "matrix",
    "vars",
];
/// Top-level keys whose effect is the definition of version 0.
const DEFINING_KEYS: [&str; 6] =
    ["schema", "partition_by", "cluster_by", "properties", "features", "protocol"];
/// A commit's keys that show in its time or its bytes, or that leave no trace.
const COMMIT_KEYS_COMPARED_ELSEWHERE: [&str; 5] = ["at", "after", "write", "expect", "when"];

/// What has changed in the history. `told` has been said of the latest version, and is not repeated.
pub fn compare(pair: &TablePair, told: &[String]) -> Result<ChangeList> {
    let mut walk = HistoryWalk {
        pair,
        told,
        list: ChangeList::default(),
        rows_may_differ: false,
        row_ids_are_told: false,
        time_shift: 0,
    };
    for version in 0..pair.old.changes.len().max(pair.new.changes.len()) {
        walk.version(version)?;
    }
    walk.top_level_keys();
    Ok(walk.list)
}

/// One version of one side: what the spec says, and what the model makes of it.
#[derive(Clone, Copy)]
struct SpecVersion<'a> {
    build: &'a TableBuild<'a>,
    commit: &'a CommitSpec,
    change: &'a Change,
}

struct HistoryWalk<'a> {
    pair: &'a TablePair<'a>,
    told: &'a [String],
    list: ChangeList,
    /// False for as long as both sides have done the same, which saves computing their rows.
    rows_may_differ: bool,
    /// Row ids that differ at one version go on differing, so only the first is told.
    row_ids_are_told: bool,
    /// How many milliseconds later the previous version is now committed.
    time_shift: i64,
}

impl HistoryWalk<'_> {
    fn version(&mut self, number: usize) -> Result<()> {
        let subject = format!("version {number}");
        let limits = self.pair.limits;
        let (old, new) = (SpecVersion::of(self.pair.old, number), SpecVersion::of(self.pair.new, number));

        let [old_operation, new_operation] = [old, new].map(operation_text);
        self.list.add(&subject, changes::of_text(&old_operation, &new_operation, limits));
        let [old_keys, new_keys] = [old, new].map(keys_beside_operation);
        for change in key_changes(&old_keys, &new_keys, limits) {
            self.list.add(&subject, change);
        }

        let (Some(old), Some(new)) = (old, new) else {
            self.changed_rows(&subject, old, new)?;
            return Ok(());
        };
        for (label, change) in changes::of_definition(old.change, new.change, limits) {
            if !self.told.contains(&change) {
                self.list.add(&subject, labelled(label, &change));
            }
        }
        self.time(&subject, old.change.time, new.change.time);
        self.refused_inputs(&subject, old, new)?;

        self.rows_may_differ |= !old.surely_does_the_same_as(new);
        if self.rows_may_differ {
            let rows_differ = self.changed_rows(&subject, Some(old), Some(new))?;
            // Only a merge can be given rows that do not all arrive in the table.
            let is_merge = matches!(new.operation(), Some(Operation::Merge(_)));
            if is_merge || !rows_differ {
                self.inputs(
                    &subject,
                    "other rows are given to the writer",
                    (old, old.operation()),
                    (new, new.operation()),
                )?;
            }
            self.row_ids_are_told |= rows_differ;
            self.row_ids(&subject, old, new)?;
        }
        Ok(())
    }

    fn time(&mut self, subject: &str, old: i64, new: i64) {
        let shift = new - old;
        if shift != 0 && shift == self.time_shift {
            self.list.add(subject, "the time moves with that of the version before".to_owned());
        } else {
            let change = changes::of_text(&wording::time(old), &wording::time(new), self.pair.limits);
            self.list.add(subject, labelled("time", &change));
        }
        self.time_shift = shift;
    }

    /// Compares the rows that a version brings and takes away, and says whether they differ.
    fn changed_rows(
        &mut self,
        subject: &str,
        old: Option<SpecVersion>,
        new: Option<SpecVersion>,
    ) -> Result<bool> {
        let mut any_differ = false;
        for (change_type, words) in [
            (ChangeType::Delete, "other rows are deleted"),
            (ChangeType::UpdatePreimage, "other rows are updated"),
            (ChangeType::UpdatePostimage, "the updated rows get other values"),
            (ChangeType::Insert, "other rows are inserted"),
        ] {
            let old_rows = old.and_then(|version| version.changed_rows(change_type));
            let new_rows = new.and_then(|version| version.changed_rows(change_type));
            any_differ |= self.rows(subject, words, old_rows, new_rows)?;
        }
        Ok(any_differ)
    }

    /// An operation under `refuses` is compared as it is written, which leaves the content of its `from` file.
    fn refused_inputs(&mut self, subject: &str, old: SpecVersion, new: SpecVersion) -> Result<()> {
        for (before, after) in old.commit.refuses.iter().zip(&new.commit.refuses) {
            let (before, after) = (before.operation.as_deref(), after.operation.as_deref());
            if reads_a_file(before) && reads_a_file(after) {
                self.inputs(subject, "writers must refuse other rows", (old, before), (new, after))?;
            }
        }
        Ok(())
    }

    /// Compares the rows that two operations are given, each at its own version.
    fn inputs(
        &mut self,
        subject: &str,
        words: &str,
        (old, old_operation): (SpecVersion, Option<&Operation>),
        (new, new_operation): (SpecVersion, Option<&Operation>),
    ) -> Result<()> {
        match (old.rows_of(old_operation), new.rows_of(new_operation)) {
            (Ok(old_rows), Ok(new_rows)) => {
                self.rows(subject, words, old_rows, new_rows)?;
            }
            (Err(BuildError::Machine(error)), _) | (_, Err(BuildError::Machine(error))) => return Err(error),
            // The source of a merge that only deletes need not make whole rows.
            _ => {
                let [old_text, new_text] = [old_operation, new_operation].map(whole_operation_text);
                self.list.add(subject, changes::of_text(&old_text, &new_text, self.pair.limits));
            }
        }
        Ok(())
    }

    /// With row tracking, the order of rows and files decides their ids, which readers can ask for.
    fn row_ids(&mut self, subject: &str, old: SpecVersion, new: SpecVersion) -> Result<()> {
        if self.row_ids_are_told || !old.assigns_row_ids() || !new.assigns_row_ids() {
            return Ok(());
        }
        let [old_rows, new_rows] = [old, new].map(SpecVersion::rows_with_ids);
        self.row_ids_are_told = self.rows(subject, "other row ids", Some(old_rows), Some(new_rows))?;
        Ok(())
    }

    /// Notes the rows that differ, and says whether there are any. `None` stands for no rows.
    fn rows(
        &mut self,
        subject: &str,
        words: &str,
        old: Option<ModelAnswer>,
        new: Option<ModelAnswer>,
    ) -> Result<bool> {
        let (old, new) = match (old, new) {
            (Some(old), Some(new)) => (old, new),
            (Some(old), None) => (old.clone(), without_rows(old)),
            (None, Some(new)) => (without_rows(new.clone()), new),
            (None, None) => return Ok(false),
        };
        let Some(grid) = rows::of_answers(&old, &new, self.pair.limits)? else { return Ok(false) };
        self.list.add_with_rows(subject, words.to_owned(), grid);
        Ok(true)
    }

    fn top_level_keys(&mut self) {
        let TablePair { old, new, limits } = self.pair;
        // A change to these keys that leaves version 0 as it was still changes what writers are asked to create.
        let first_changes = changes::of_definition(&old.changes[0], &new.changes[0], limits);
        let definition_is_told = first_changes.iter().any(|(_, change)| !change.is_empty());
        let mut left_out = KEYS_COMPARED_ELSEWHERE.to_vec();
        if definition_is_told {
            left_out.extend(DEFINING_KEYS);
        }
        let [old_keys, new_keys] =
            [old, new].map(|build| entries_except(&build.table.spec.to_node(), &left_out));
        for change in key_changes(&old_keys, &new_keys, limits) {
            self.list.add("the table", change);
        }
    }
}

impl<'a> SpecVersion<'a> {
    fn of(build: &'a TableBuild<'a>, number: usize) -> Option<Self> {
        let commit = build.table.spec.commits.0.get(number)?;
        Some(Self { build, commit, change: build.changes.get(number)? })
    }

    fn operation(self) -> Option<&'a Operation> {
        self.commit.operation.as_deref()
    }

    /// Whether the two must change the same rows in the same files, given that all earlier versions did.
    fn surely_does_the_same_as(self, other: Self) -> bool {
        !reads_a_file(self.operation())
            && whole_operation_text(self.operation()) == whole_operation_text(other.operation())
            && flow(&self.commit.evolve.encode()) == flow(&other.commit.evolve.encode())
            && self.change.definition == other.change.definition
            && self.change.protocol == other.change.protocol
            && flow(&self.change.write.encode()) == flow(&other.change.write.encode())
    }

    /// The rows that this version changes in one way. They all have the columns of one definition.
    fn changed_rows(self, change_type: ChangeType) -> Option<ModelAnswer> {
        let mut answer = None;
        for changed in &self.change.effect.changed_rows {
            if changed.change_type != change_type || changed.rows.is_empty() {
                continue;
            }
            let schema = &changed.definition.schema;
            let rows = changed.rows.derived((0..schema.fields.len()).map(OutputColumn::Column).collect());
            let answer =
                answer.get_or_insert_with(|| ModelAnswer { schema: schema.clone(), parts: Vec::new() });
            answer.parts.push(AnswerPart { rows, whole_file: None });
        }
        answer
    }

    /// The rows that a writer is handed for an operation.
    fn rows_of(self, operation: Option<&Operation>) -> Result<Option<ModelAnswer>, BuildError> {
        let Some(operation) = operation else { return Ok(None) };
        Ok(writes::writer_input(self.build.table, &self.change.definition, operation)?
            .map(|input| input.rows))
    }

    fn assigns_row_ids(self) -> bool {
        self.change.definition.enables(keys::ENABLE_ROW_TRACKING) && !self.change.effect.added.is_empty()
    }

    fn rows_with_ids(self) -> ModelAnswer {
        query::table(&self.build.changes[..=self.change.version as usize], true)
    }
}

fn without_rows(answer: ModelAnswer) -> ModelAnswer {
    ModelAnswer { parts: Vec::new(), ..answer }
}

fn reads_a_file(operation: Option<&Operation>) -> bool {
    matches!(operation.and_then(Operation::row_source), Some(RowSource::From(_)))
}

fn operation_text(version: Option<SpecVersion>) -> String {
    version.and_then(SpecVersion::operation).map(wording::operation).unwrap_or_default()
}

fn whole_operation_text(operation: Option<&Operation>) -> String {
    let Some((name, value)) = operation.map(Operation::encode_entry) else { return String::new() };
    format!("{} {}", name.key_text(), flow(&value))
}

fn keys_beside_operation(version: Option<SpecVersion>) -> Vec<(Node, Node)> {
    let Some(version) = version else { return Vec::new() };
    let mut left_out = COMMIT_KEYS_COMPARED_ELSEWHERE.to_vec();
    left_out.extend(Operation::KEYS.iter().map(|key| key.name()));
    entries_except(&version.commit.encode(), &left_out)
}

fn entries_except(mapping: &Node, left_out: &[&str]) -> Vec<(Node, Node)> {
    let entries = mapping.entries().unwrap_or_default().iter();
    entries.filter(|(key, _)| !left_out.contains(&key.key_text())).cloned().collect()
}

/// For each key that either side has, how its value has changed.
fn key_changes(old: &[(Node, Node)], new: &[(Node, Node)], limits: &DisplayLimits) -> Vec<String> {
    let mut found = Vec::new();
    for key in old.iter().chain(new).map(|(key, _)| key.key_text()).unique() {
        found.push(labelled(key, &changes::of_list(&items_under(key, old), &items_under(key, new), limits)));
    }
    found
}

/// The items of a key's list, the entries of its mapping, or else its one value.
fn items_under(key: &str, entries: &[(Node, Node)]) -> Vec<String> {
    let Some((_, value)) = entries.iter().find(|(name, _)| name.key_text() == key) else { return Vec::new() };
    if let Some(entries) = value.entries() {
        return entries
            .iter()
            .map(|(name, value)| format!("{}: {}", name.key_text(), on_one_line(value)))
            .collect();
    }
    value.items().unwrap_or(std::slice::from_ref(value)).iter().map(on_one_line).collect()
}

fn on_one_line(node: &Node) -> String {
    print::flow(node, Syntax::Yaml)
}
