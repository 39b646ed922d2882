//! The keys of the spec's head and of each of its commits.

use std::sync::Arc;

use foldhash::HashSet;

use super::Fallbacks;
use super::alter::{self, ColumnSteps};
use super::held_files::HeldLiveFiles;
use super::history::{HeldVersion, LoggedOperation};
use super::nodes::{SpecKeys, list, mapping, texts, without_empty, word};
use super::notes::Notes;
use super::operation::{self, InferredOperation, OperationKind};
use super::rows::RowWriter;
use super::shape::{self, ProtocolSteps, VersionShape};
use super::style::{self, AwkwardValues, WriteStyle};
use super::upkeep::{self, LogUpkeep, at};
use crate::error::Result;
use crate::model::same_shape;
use crate::protocol::features::{MappingMode, Protocol};
use crate::protocol::keys;
use crate::reader::StoredTable;
use crate::spec::Node;

/// Works through a history in order. An `index` is a position in `versions`, `numbers` and `shapes` alike.
pub struct Composer<'a> {
    pub table: &'a StoredTable,
    pub versions: &'a [HeldVersion],
    pub fallbacks: &'a Fallbacks,
    pub upkeep: LogUpkeep<'a>,
    /// Each version's number in the spec.
    pub numbers: &'a [u64],
    pub shapes: &'a [Arc<VersionShape>],
    pub notes: &'a mut Notes,
    /// The protocol that the commits so far have led to.
    pub protocol: Option<Protocol>,
    /// The rows that the commits so far list.
    pub listed_rows: usize,
    /// The files that they leave, and what is awkward about the values that they have written.
    pub live: HeldLiveFiles<'a>,
    pub awkward: AwkwardValues,
}

impl Composer<'_> {
    /// The top-level keys that define the first version.
    pub fn head(&mut self, name: Option<&str>) -> SpecKeys {
        let shape = &self.shapes[0];
        let mut protocol = shape.reach_protocol(None, &mut self.protocol);
        protocol.added.extend(self.fallbacks.carried.features());
        let fields = self.versions[0].schema().all_fields();
        if fields.iter().any(|field| field.metadata.contains_key(keys::TYPE_CHANGES)) {
            self.notes.of_table(
                "type changes from before the first version are left out; its files have the wider types",
            );
        }
        let mut keys: SpecKeys = name.map(|name| ("name", Node::quoted(name))).into_iter().collect();
        keys.extend(without_empty([
            ("description", Node::quoted("The history of an imported table.")),
            ("schema", shape.columns(&shape.schema.fields)),
            ("partition_by", texts(&shape.partition_by)),
            ("cluster_by", texts(&shape.cluster_by)),
            ("properties", shape::properties(&shape.properties)),
            ("features", list(protocol.added)),
        ]));
        if let Some(versions) = protocol.versions {
            keys.push(("protocol", versions));
        }
        keys
    }

    /// The key `versions`, if the spec has some that no check should read.
    pub fn versions_key(&self) -> SpecKeys {
        if !self.fallbacks.carried.checks_earlier_versions() {
            return SpecKeys::new();
        }
        let mut readable = Vec::new();
        for (version, number) in self.versions.iter().zip(self.numbers) {
            if version.is_sound() {
                readable.push(word(number));
            }
        }
        let (first, last) = (self.numbers[0], self.numbers[self.numbers.len() - 1]);
        // The first version's `clean_log` takes the commits that stand in before it.
        let lacks_upkeep = self.fallbacks.without_any_upkeep
            || self.fallbacks.without_upkeep.contains(&self.versions[0].number);
        let stand_ins_remain = first > 0 && lacks_upkeep;
        if readable.len() as u64 == last - first + 1 && !stand_ins_remain {
            Vec::new()
        } else {
            vec![("versions", list(readable))]
        }
    }

    /// A commit's keys, and apart from them its `write` options, which may yet move to the top level.
    pub fn commit(&mut self, index: usize, time: i64) -> Result<(SpecKeys, WriteStyle)> {
        let version = &self.versions[index];
        let previous = self.versions[..index].last();
        self.live.apply(&version.reread);
        let (operation, evolve) = match previous {
            None => (self.first_operation(), SpecKeys::new()),
            Some(_) => self.later_operation(index),
        };
        self.live.apply(&version.change);
        self.awkward.take_in(version);
        if previous.is_some_and(|previous| previous.is_sound()) && version.is_sound() {
            self.note_other_operation(version, operation.kind);
        }
        let takes_rows_out = operation.takes_rows_out();
        let is_last = index + 1 == self.versions.len();
        let is_worth_counting = takes_rows_out || operation.kind == OperationKind::Restore || is_last;

        let mut keys = without_empty([("evolve", mapping(evolve))]);
        keys.push((operation.kind.key(), operation.value));
        keys.push(at(time));
        keys.extend(upkeep::records(version, self.notes));
        keys.extend(without_empty([
            ("actions", list(self.fallbacks.carried.actions_of(self.numbers[index]))),
            ("then", list(self.upkeep_steps(index)?)),
        ]));
        if version.is_sound() && is_worth_counting {
            keys.push(("expect", mapping([("count", word(version.row_count))])));
        }
        upkeep::note_extras(version, self.notes);

        if self.fallbacks.without_rules {
            return Ok((keys, WriteStyle::new()));
        }
        Ok((keys, style::of(self.table, version, self.awkward, takes_rows_out)))
    }

    /// Notes a delete, update or merge that the spec has as something else. An `overwrite` has a note of its own.
    fn note_other_operation(&mut self, version: &HeldVersion, written: OperationKind) {
        let logged = match version.operation() {
            LoggedOperation::Delete => OperationKind::Delete,
            LoggedOperation::Update => OperationKind::Update,
            LoggedOperation::Merge => OperationKind::Merge,
            LoggedOperation::Restore | LoggedOperation::Other => return,
        };
        if written != logged && written != OperationKind::Overwrite {
            let (logged, written) = (&version.commit.operation, written.key());
            let note = format!("{logged} is written as `{written}`, which has the same effect on the rows");
            self.notes.at(version.number, note);
        }
    }

    /// The steps of `then`.
    fn upkeep_steps(&mut self, index: usize) -> Result<Vec<Node>> {
        let (version, first) = (&self.versions[index], self.versions[0].number);
        if self.fallbacks.without_any_upkeep {
            self.notes
                .of_table("checkpoints, checksums and compactions are left out, as they would hide a fault");
            return Ok(Vec::new());
        }
        if self.fallbacks.without_upkeep.contains(&version.number) {
            self.notes.at(
                version.number,
                "its checkpoints, checksum and compactions are left out: dat would not write them here",
            );
            return Ok(Vec::new());
        }
        let mut steps = self.upkeep.after(version.number, first, first - self.numbers[0], self.notes)?;
        // Without a policy, a classic checkpoint is what the bare word means.
        if !self.shapes[index].properties.contains_key(keys::CHECKPOINT_POLICY) {
            for step in &mut steps {
                if is_classic_checkpoint_without_options(step) {
                    *step = word("checkpoint");
                }
            }
        }
        // The table's log starts here, so the commits that stand in for earlier versions are cleaned away.
        if index == 0 && self.numbers[0] > 0 {
            if !version.has_checkpoint {
                steps.push(word("checkpoint"));
            }
            steps.push(word("clean_log"));
        }
        // A vacuum takes the files of every earlier version, so it suits only a history that has lost them all.
        let earlier = &self.versions[..index];
        if !version.is_vacuumed() && !earlier.is_empty() && earlier.iter().all(HeldVersion::is_vacuumed) {
            steps.push(word("vacuum"));
        }
        Ok(steps)
    }

    fn first_operation(&mut self) -> InferredOperation {
        let mut writer = RowWriter { schema: &self.shapes[0].schema, listed: &mut self.listed_rows };
        let without_rows = if self.numbers[0] == 0 { OperationKind::Create } else { OperationKind::Empty };
        operation::infer(&self.live, &self.versions[0], &mut writer, self.notes)
            .unwrap_or(without_rows.without_value())
    }

    /// The operation of a commit after the first, and the steps of its `evolve`.
    fn later_operation(&mut self, index: usize) -> (InferredOperation, SpecKeys) {
        let (previous, version) = (&self.versions[index - 1], &self.versions[index]);
        let (old, new) = (&*self.shapes[index - 1], &*self.shapes[index]);
        let is_same_shape = std::ptr::eq(old, new);
        let protocol = if is_same_shape {
            ProtocolSteps::default()
        } else {
            new.reach_protocol(Some(old), &mut self.protocol)
        };
        let must_overwrite = self.fallbacks.overwritten.contains(&version.number);
        if !must_overwrite && let Some(number) = self.restored_version(index) {
            return (OperationKind::Restore.with(word(number)), alter::steps(old, old, None, protocol));
        }

        let columns = if is_same_shape {
            Some(ColumnSteps::default())
        } else {
            ColumnSteps::between(previous.schema(), old, version.schema(), new)
        };
        let kept_files = version.file_count - version.change.added.len();
        let can_alter = columns.is_some() && !must_overwrite;
        // Leaving a mapping mode rewrites every file, which only `alter` may do.
        if can_alter
            && old.is_mapped()
            && MappingMode::of(&old.properties) != MappingMode::of(&new.properties)
        {
            let steps = alter::steps(old, new, columns, protocol);
            return (OperationKind::Alter.with(mapping(steps)), SpecKeys::new());
        }

        let is_restructured = !same_shape(&old.schema, &new.schema) || old.partition_by != new.partition_by;
        let loses_every_file = kept_files == 0 && previous.file_count > 0;
        let is_replaced =
            is_restructured && loses_every_file && version.operation() != LoggedOperation::Merge;
        let mut writer = RowWriter { schema: &new.schema, listed: &mut self.listed_rows };
        if can_alter && !is_replaced && version.fits_previous_files {
            let steps = alter::steps(old, new, columns, protocol);
            let operation = operation::infer(&self.live, version, &mut writer, self.notes)
                .unwrap_or(OperationKind::Empty.without_value());
            let leaves_rows_alone = matches!(
                operation.kind,
                OperationKind::Empty | OperationKind::Analyze | OperationKind::Optimize
            );
            if leaves_rows_alone && !steps.is_empty() {
                return (OperationKind::Alter.with(mapping(steps)), SpecKeys::new());
            }
            return (operation, steps);
        }

        if kept_files > 0 || (must_overwrite && previous.file_count > 0) {
            self.notes.at(version.number, operation::REWRITTEN);
        }
        let mut keys = SpecKeys::new();
        if columns.is_none() || old.schema != new.schema {
            keys.push(("schema", new.columns(&new.schema.fields)));
        }
        if old.partition_by != new.partition_by {
            keys.push(("partition_by", texts(&new.partition_by)));
        }
        keys.extend(writer.files(&self.live.files_after(&version.change)));
        (OperationKind::Overwrite.with_rows(keys), alter::steps(old, new, None, protocol))
    }

    /// If this version is a restore, the spec's number of the latest earlier one with its files and shape.
    fn restored_version(&self, index: usize) -> Option<u64> {
        let (version, shape) = (&self.versions[index], &*self.shapes[index]);
        if version.operation() != LoggedOperation::Restore {
            return None;
        }
        // The files that are live at only one of `earlier` and this version.
        let mut differing = HashSet::default();
        for earlier in (0..index).rev() {
            let undone = &self.versions[earlier + 1];
            for turnover in [&undone.change, &undone.reread] {
                for file in turnover.added.iter().chain(&turnover.removed) {
                    if !differing.insert(&file.key) {
                        differing.remove(&file.key);
                    }
                }
            }
            if !differing.is_empty() {
                continue;
            }
            // A restore brings back everything but the protocol.
            let restored = VersionShape {
                protocol: shape.protocol.clone(),
                ..VersionShape::clone(&self.shapes[earlier])
            };
            if restored == *shape {
                return Some(self.numbers[earlier]);
            }
        }
        None
    }
}

fn is_classic_checkpoint_without_options(step: &Node) -> bool {
    match step.get("checkpoint").and_then(Node::entries) {
        Some([(option, value)]) => option.key_text() == "format" && value.text() == Some("classic"),
        _ => false,
    }
}
