//! Masks a history before any spec is made of it, so that nothing of the table can reach the spec by another way.
//!
//! Each part of the masked history is made anew from an allow-list, and what is not on it is dropped. The history
//! is gone through twice: once to gather its values, and once to give them the replacements that were then drawn.
//! Only the paths of files stay as they are. They are what the files are opened by, and no spec has them.

mod codebook;
mod definition;
mod floats;
mod numbers;
mod properties;
mod rules;
mod text;
mod values;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use foldhash::HashMap;

use super::MaskScope;
use super::commit_file::CommitSummary;
use super::history::{HeldDataFile, HeldHistory, HeldVersion, KeyedRow};
use super::notes::Notes;
use crate::error::Result;
use crate::protocol::actions::{Add, PartitionValues, Txn};
use crate::protocol::{DataType, Field, Value, keys, partition};
use codebook::Dice;
use text::TextMask;
use values::{ColumnTraits, ValueMask};

/// The operations whose names are kept.
const OPERATIONS: [&str; 8] =
    ["WRITE", "DELETE", "UPDATE", "MERGE", "RESTORE", "OPTIMIZE", "CREATE TABLE", "STREAMING UPDATE"];
/// The masked history starts at 2024-01-01, and has a commit a minute.
const FIRST_TIME: i64 = 1_704_067_200_000;
const MILLIS_BETWEEN_COMMITS: i64 = 60_000;

/// The history with the same shape, and with other values and text.
pub fn masked(original: &HeldHistory, scope: MaskScope) -> Result<HeldHistory> {
    let mut mask = TableMask::new(original, scope);
    mask.history(original)?;
    let mut dice = Dice::default();
    mask.values.draw(&mut dice)?;
    mask.labels.draw(&mut dice);
    mask.names.draw(&mut dice);

    let history = mask.history(original)?;
    mask.broken_rules = rules::broken_in(&history);
    if mask.broken_rules.is_empty() { Ok(history) } else { mask.history(original) }
}

/// The replacements of all that one table holds.
struct TableMask {
    scope: MaskScope,
    values: ValueMask,
    /// For text that is in no row, such as comments and application ids.
    labels: TextMask,
    names: TextMask,
    /// The columns whose types are widened, by physical name.
    widened: BTreeMap<String, ColumnTraits>,
    /// The masked SQL of the rules that the masked rows do not keep.
    broken_rules: BTreeSet<String>,
    notes: Notes,
    /// What this pass has made of the files and rows that versions share.
    files: HashMap<*const HeldDataFile, Arc<HeldDataFile>>,
    rows: HashMap<(*const KeyedRow, usize), Arc<KeyedRow>>,
    /// The same row may stand for other values under other columns, so those are numbered.
    columns_number: usize,
}

impl TableMask {
    fn new(original: &HeldHistory, scope: MaskScope) -> Self {
        let mut mask = Self {
            scope,
            values: ValueMask::default(),
            labels: TextMask::default(),
            names: TextMask::default(),
            widened: BTreeMap::new(),
            broken_rules: BTreeSet::new(),
            notes: Notes::default(),
            files: HashMap::default(),
            rows: HashMap::default(),
            columns_number: 0,
        };
        let columns = original.versions.iter().flat_map(|version| &version.schema.fields);
        for column in columns.clone().filter(|column| records_a_type_change(column)) {
            let traits = ColumnTraits { is_widened: true, ..ColumnTraits::default() };
            mask.widened.insert(column.physical_name().to_owned(), traits);
        }
        for column in columns {
            if let Some(traits) = mask.widened.get_mut(column.physical_name()) {
                traits.had_floats |= column.data_type.contains(&|part| *part == DataType::Float);
                admit_parts(&column.data_type, &mut mask.values);
            }
        }
        mask
    }

    fn history(&mut self, original: &HeldHistory) -> Result<HeldHistory> {
        self.notes = original.notes.clone();
        self.files.clear();
        self.rows.clear();
        let mut versions = Vec::new();
        let mut previous: Option<&HeldVersion> = None;
        for version in &original.versions {
            if previous.is_some_and(|previous| !only_adds_columns(previous, version)) {
                self.columns_number += 1;
            }
            let minutes = version.number - original.versions[0].number;
            versions.push(self.version(version, FIRST_TIME + MILLIS_BETWEEN_COMMITS * minutes as i64)?);
            previous = Some(version);
        }
        Ok(HeldHistory { versions, notes: std::mem::take(&mut self.notes) })
    }

    fn version(&mut self, version: &HeldVersion, time: i64) -> Result<HeldVersion> {
        let definition = self.definition(version)?;
        let mut transactions = BTreeMap::new();
        for txn in version.transactions.values() {
            let masked = Txn {
                app_id: self.labels.replace(&txn.app_id),
                version: self.values.long(txn.version),
                last_updated: txn.last_updated.map(|time| self.values.long(time)),
            };
            transactions.insert(masked.app_id.clone(), masked);
        }
        Ok(HeldVersion {
            number: version.number,
            schema: definition.schema.clone(),
            definition: Arc::new(definition),
            logged_protocol: version.logged_protocol.as_ref().map(|protocol| self.protocol(protocol)),
            files: self.files_of(&version.files, version),
            files_before: version.files_before.as_ref().map(|files| self.files_of(files, version)),
            soundness: version.soundness,
            has_checkpoint: version.has_checkpoint,
            transactions,
            domains: self.domains(version),
            last_written: None,
            commit: self.commit(&version.commit, time),
        })
    }

    fn commit(&mut self, commit: &CommitSummary, time: i64) -> CommitSummary {
        let operation = OPERATIONS.into_iter().find(|known| *known == commit.operation).unwrap_or_default();
        if !commit.unknown_actions.is_empty() || !commit.unknown_fields.is_empty() {
            self.notes.of_table("actions or fields that dat does not know are left out");
        }
        CommitSummary {
            has_actions: commit.has_actions,
            has_commit_info: commit.has_commit_info,
            operation: operation.to_owned(),
            file_time: Some(time),
            claimed_time: None,
            in_commit_time: Some(time),
            has_adds: commit.has_adds,
            changes_data: commit.changes_data,
            has_tags: commit.has_tags,
            statistics: commit.statistics,
            unknown_actions: Vec::new(),
            unknown_fields: Vec::new(),
        }
    }

    fn domains(&mut self, version: &HeldVersion) -> BTreeMap<String, String> {
        let mut domains = BTreeMap::new();
        for (name, configuration) in &version.domains {
            if name == keys::CLUSTERING_DOMAIN {
                domains.insert(name.clone(), self.clustering(configuration));
            } else if !name.starts_with("delta.") {
                domains.insert(self.labels.replace(name), self.labels.replace(configuration));
            } else if name != keys::ROW_TRACKING_DOMAIN {
                self.notes.of_table("a system domain that dat does not know is left out");
            }
        }
        domains
    }

    /// The name of a column, a field or a constraint.
    fn name(&mut self, name: &str) -> String {
        match self.scope {
            MaskScope::Values => name.to_owned(),
            MaskScope::ValuesAndNames => self.names.replace_name(name),
        }
    }

    fn traits_of(&self, column: &Field, version: &HeldVersion) -> ColumnTraits {
        let is_partition = version.definition.partition_fields().any(|field| field.name == column.name);
        ColumnTraits { is_partition, ..self.widened.get(column.physical_name()).copied().unwrap_or_default() }
    }

    /// For files whose rows are in the columns of `version`.
    fn files_of(&mut self, files: &[Arc<HeldDataFile>], version: &HeldVersion) -> Vec<Arc<HeldDataFile>> {
        let traits: Vec<_> =
            version.schema.fields.iter().map(|column| self.traits_of(column, version)).collect();
        let mut masked = Vec::new();
        for file in files {
            let place = Arc::as_ptr(file);
            if !self.files.contains_key(&place) {
                let new = self.file(file, version, &traits);
                self.files.insert(place, Arc::new(new));
            }
            masked.push(self.files[&place].clone());
        }
        masked
    }

    fn file(&mut self, file: &HeldDataFile, version: &HeldVersion, traits: &[ColumnTraits]) -> HeldDataFile {
        let mut rows = Vec::new();
        for row in &file.rows {
            let place = (Arc::as_ptr(row), self.columns_number);
            if !self.rows.contains_key(&place) {
                let mut values = Vec::new();
                for ((value, field), traits) in
                    row.stored_values().iter().zip(&version.schema.fields).zip(traits)
                {
                    values.push(self.values.replace(value, &field.data_type, *traits));
                }
                self.rows.insert(place, Arc::new(KeyedRow::new(values)));
            }
            rows.push(self.rows[&place].clone());
        }
        let add = Add {
            path: file.add.path.clone(),
            partition_values: self.partition_values(&file.add, rows.first().map(Arc::as_ref), version),
            deletion_vector: file.add.deletion_vector.clone(),
            ..Add::default()
        };
        let mut losses = Vec::new();
        for (column, loss) in &file.losses {
            losses.push((self.name(column), *loss));
        }
        HeldDataFile { add: Arc::new(add), key: file.key.clone(), rows, losses, damage: file.damage }
    }

    /// The values of a masked row, in the forms that the real file has: an empty null, or a time without a zone.
    fn partition_values(
        &mut self,
        add: &Add,
        row: Option<&KeyedRow>,
        version: &HeldVersion,
    ) -> PartitionValues {
        let definition = &version.definition;
        let mut values = PartitionValues::new();
        for field in definition.partition_fields() {
            let logged = definition.partition_text(field, &add.partition_values).flatten();
            let column = version.schema.index_of(&field.name);
            let value = row.zip(column).map_or(&Value::Null, |(row, column)| row.value(column));
            let text = match logged {
                Some("") => Some(String::new()),
                _ => {
                    partition::to_text(value, !logged.unwrap_or_default().ends_with('Z')).unwrap_or_default()
                }
            };
            values.insert(self.name(definition.stored_name(field)), text);
        }
        values
    }
}

fn records_a_type_change(column: &Field) -> bool {
    let mut nested = column.data_type.structs().into_iter().flat_map(|inner| &inner.fields);
    column.metadata.contains_key(keys::TYPE_CHANGES) || nested.any(records_a_type_change)
}

fn admit_parts(data_type: &DataType, values: &mut ValueMask) {
    values.admit_widened(data_type.sql_type());
    for (_, child) in data_type.sql_type().children() {
        admit_parts(child, values);
    }
}

fn only_adds_columns(previous: &HeldVersion, version: &HeldVersion) -> bool {
    version.schema.fields.starts_with(&previous.schema.fields)
        && previous.definition.partition_columns == version.definition.partition_columns
}
