//! Masks a history before any spec is made of it, so that nothing of the table can reach the spec by another way.
//!
//! Each part of the masked history is made anew from an allow-list, and what is not on it is dropped. The history
//! is gone through twice: once to gather its values, and once to give them the replacements that were then drawn.
//! Only the paths of files stay as they are. They are what the files are opened by, and no spec has them.

mod codebook;
mod columns;
mod definition;
mod files;
mod floats;
mod numbers;
mod properties;
mod rules;
mod text;
mod values;

use std::collections::BTreeSet;
use std::sync::Arc;

use super::MaskScope;
use super::commit_file::CommitSummary;
use super::history::{ChangedEntries, HeldHistory, HeldVersion};
use super::notes::Notes;
use crate::error::Result;
use crate::protocol::actions::Txn;
use crate::protocol::keys;
use crate::reader::SnapshotDefinition;
use codebook::SecretDice;
use columns::{ColumnMasks, NumberedVersion, PartNumbers};
use files::MaskedFiles;
use text::TextMask;
use values::ValueMask;

/// The operations whose names are kept.
const OPERATIONS: [&str; 8] =
    ["WRITE", "DELETE", "UPDATE", "MERGE", "RESTORE", "OPTIMIZE", "CREATE TABLE", "STREAMING UPDATE"];
/// The masked history starts at 2024-01-01, and has a commit a minute.
const FIRST_TIME: i64 = 1_704_067_200_000;
const MILLIS_BETWEEN_COMMITS: i64 = 60_000;

/// The history with the same shape, and with other values and text.
pub fn masked(original: &HeldHistory, scope: MaskScope) -> Result<HeldHistory> {
    let numbers = PartNumbers::of(original);
    let mut mask = TableMask::new(&numbers, scope);
    mask.history(original, &numbers)?;
    mask.draw()?;

    let history = mask.history(original, &numbers)?;
    mask.broken_rules = rules::broken_in(&history);
    if mask.broken_rules.is_empty() {
        return Ok(history);
    }
    drop(history);
    mask.history(original, &numbers)
}

/// The replacements of all that one table holds.
struct TableMask {
    scope: MaskScope,
    columns: ColumnMasks,
    transaction_numbers: ValueMask,
    /// For other values that are in no column, such as a number in a field's metadata.
    loose_values: ValueMask,
    /// For text that is in no row, such as comments and application ids.
    labels: TextMask,
    names: TextMask,
    /// The masked SQL of the rules that the masked rows do not keep.
    broken_rules: BTreeSet<String>,
    /// The notes and the files that this pass has made.
    notes: Notes,
    files: MaskedFiles,
}

impl TableMask {
    fn new(numbers: &PartNumbers, scope: MaskScope) -> Self {
        Self {
            scope,
            columns: ColumnMasks::new(numbers),
            transaction_numbers: ValueMask::default(),
            loose_values: ValueMask::default(),
            labels: TextMask::default(),
            names: TextMask::default(),
            broken_rules: BTreeSet::new(),
            notes: Notes::default(),
            files: MaskedFiles::default(),
        }
    }

    fn draw(&mut self) -> Result<()> {
        let dice = &mut SecretDice::default();
        self.labels.draw(dice);
        self.names.draw(dice);
        self.transaction_numbers.draw(dice)?;
        self.loose_values.draw(dice)?;
        self.columns.draw(dice)
    }

    fn history(&mut self, original: &HeldHistory, numbers: &PartNumbers) -> Result<HeldHistory> {
        self.notes = original.notes.clone();
        let mut versions: Vec<HeldVersion> = Vec::new();
        for (index, version) in original.versions.iter().enumerate() {
            let numbered = numbers.version(original, index);
            let definition = match original.versions[..index].last() {
                Some(previous) if Arc::ptr_eq(&previous.definition, &version.definition) => {
                    versions[index - 1].definition.clone()
                }
                _ => {
                    self.files.forget_rows();
                    Arc::new(self.definition(numbered)?)
                }
            };
            let minutes = version.number - original.versions[0].number;
            let time = MILLIS_BETWEEN_COMMITS.saturating_mul(minutes as i64).saturating_add(FIRST_TIME);
            versions.push(self.version(numbered, definition, time));
        }
        self.files = MaskedFiles::default();
        Ok(HeldHistory { versions, notes: std::mem::take(&mut self.notes) })
    }

    fn version(
        &mut self,
        numbered: NumberedVersion,
        definition: Arc<SnapshotDefinition>,
        time: i64,
    ) -> HeldVersion {
        let version = numbered.version;
        HeldVersion {
            number: version.number,
            definition,
            logged_protocol: version.logged_protocol.as_ref().map(|protocol| self.protocol(protocol)),
            narrowed_schema: None,
            reread: self.turnover(&version.reread, numbered),
            fits_previous_files: version.fits_previous_files,
            change: self.turnover(&version.change, numbered),
            file_count: version.file_count,
            row_count: version.row_count,
            soundness: version.soundness,
            has_checkpoint: version.has_checkpoint,
            transactions: self.transactions(version),
            domains: self.domains(version),
            clustering: version.clustering.as_ref().map(|configuration| self.clustering(configuration)),
            last_written: None,
            commit: self.commit(&version.commit, time),
        }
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

    fn transactions(&mut self, version: &HeldVersion) -> ChangedEntries<Txn> {
        let mut transactions = ChangedEntries::new();
        for (app_id, txn) in &version.transactions {
            let app_id = self.labels.replace(app_id);
            let masked = txn.as_ref().map(|txn| Txn {
                app_id: app_id.clone(),
                version: self.transaction_numbers.long(txn.version),
                last_updated: None,
            });
            transactions.insert(app_id, masked);
        }
        transactions
    }

    fn domains(&mut self, version: &HeldVersion) -> ChangedEntries<String> {
        let mut domains = ChangedEntries::new();
        for (name, configuration) in &version.domains {
            if !name.starts_with("delta.") {
                let configuration = configuration.as_ref().map(|text| self.labels.replace(text));
                domains.insert(self.labels.replace(name), configuration);
            } else if name != keys::CLUSTERING_DOMAIN && name != keys::ROW_TRACKING_DOMAIN {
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
}
