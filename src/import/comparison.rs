//! Compares the table that a draft has built with the real one. Rows and schema must agree; any other
//! difference becomes a note.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::check::{DraftFailure, DraftTable};
use super::compose::SpecDraft;
use super::held_files::RowTurnover;
use super::held_rows::KeyedRow;
use super::history::{HeldHistory, HeldVersion, apply_entries};
use super::notes::Notes;
use super::reading::HistoryReader;
use super::shape::{ShapeMaker, VersionShape};
use super::{Fallbacks, ImportOptions};
use crate::error::Result;
use crate::model::same_shape;
use crate::protocol::Value;
use crate::protocol::actions::Txn;
use crate::protocol::features::Protocol;
use crate::reader::StoredTable;

/// Goes through the two histories side by side, and gives the number of versions that it has compared.
pub fn compare(
    draft: &mut SpecDraft,
    source: &HeldHistory,
    table: &DraftTable,
    reading: &ImportOptions,
    fallbacks: &Fallbacks,
) -> Result<Result<usize, DraftFailure>> {
    let built_table = StoredTable::open(table.root())?;
    let mut reader = HistoryReader::new(&built_table, reading)?;
    let mut shape_maker = ShapeMaker::new(!fallbacks.without_rules, 0);
    let mut tallies = HistoryTallies::default();
    let mut compared = 0;
    for (version, drafted) in source.versions.iter().zip(&draft.versions) {
        tallies.take_source(version);
        if version.is_vacuumed() {
            continue;
        }
        let twin = loop {
            match reader.next_version()? {
                Some(built) if built.number < drafted.number => tallies.take_built(&built),
                Some(built) if built.number == drafted.number && built.is_sound() => break built,
                _ => return Ok(Err(differs_at(version, "the built table has no such version".to_owned()))),
            }
        };
        tallies.take_built(&twin);
        let twins = Twins {
            source: version,
            source_shape: &drafted.shape,
            built: &twin,
            built_shape: &shape_maker.shape_of(&twin, &mut Notes::default()),
            tallies: &tallies,
        };
        if let Some(cause) = twins.difference_in_rows_or_columns() {
            return Ok(Err(differs_at(version, cause)));
        }
        for note in twins.lesser_differences() {
            draft.notes.at(version.number, note);
        }
        compared += 1;
    }
    Ok(Ok(compared))
}

/// A version of the table beside its twin in the draft's table.
struct Twins<'a> {
    source: &'a HeldVersion,
    source_shape: &'a VersionShape,
    built: &'a HeldVersion,
    built_shape: &'a VersionShape,
    tallies: &'a HistoryTallies,
}

/// What the versions so far have led to, in the table and in the draft's.
#[derive(Default)]
struct HistoryTallies {
    /// How much more often the table has each row than the draft's does. No count is 0.
    surplus_rows: HashMap<KeyedRow, isize>,
    source: RecordsInForce,
    built: RecordsInForce,
}

#[derive(Default)]
struct RecordsInForce {
    transactions: BTreeMap<String, Txn>,
    domains: BTreeMap<String, String>,
}

impl HistoryTallies {
    fn take_source(&mut self, version: &HeldVersion) {
        self.source.apply(version);
        self.count_rows(version, 1);
    }

    fn take_built(&mut self, version: &HeldVersion) {
        self.built.apply(version);
        self.count_rows(version, -1);
    }

    fn count_rows(&mut self, version: &HeldVersion, sign: isize) {
        for RowTurnover { went, came } in [version.reread.rows(), version.change.rows()] {
            for (rows, step) in [(went, -sign), (came, sign)] {
                for row in rows {
                    let count = self.surplus_rows.remove(row).unwrap_or(0) + step;
                    if count != 0 {
                        self.surplus_rows.insert(row.clone(), count);
                    }
                }
            }
        }
    }
}

impl RecordsInForce {
    fn apply(&mut self, version: &HeldVersion) {
        apply_entries(&version.transactions, &mut self.transactions);
        apply_entries(&version.domains, &mut self.domains);
    }

    fn transaction_versions(&self) -> impl Iterator<Item = (&String, i64)> {
        self.transactions.iter().map(|(app, txn)| (app, txn.version))
    }

    fn user_domains(&self) -> impl Iterator<Item = (&String, &String)> {
        self.domains.iter().filter(|(name, _)| !name.starts_with("delta."))
    }
}

fn differs_at(version: &HeldVersion, cause: String) -> DraftFailure {
    DraftFailure { version: version.number, code: None, cause }
}

impl Twins<'_> {
    fn difference_in_rows_or_columns(&self) -> Option<String> {
        if !same_shape(self.source.schema(), self.built.schema())
            || self.source_shape.partition_by != self.built_shape.partition_by
        {
            return Some("the built table has other columns".to_owned());
        }
        let (row, count) = self.tallies.surplus_rows.iter().min_by_key(|(row, _)| &row.key)?;
        let verb = if *count > 0 { "lacks" } else { "adds" };
        let row = Value::Struct(row.to_values(self.source.schema())).to_string();
        Some(format!("the built table {verb} the row {row:.200}"))
    }

    fn lesser_differences(&self) -> Vec<String> {
        let (wanted, got) = (self.source_shape, self.built_shape);
        let mut notes = Vec::new();
        if wanted.protocol != got.protocol {
            notes.push(format!(
                "the protocol is {} instead of {}",
                describe(&got.protocol),
                describe(&wanted.protocol)
            ));
        }
        for (field, twin) in wanted.schema.fields.iter().zip(&got.schema.fields) {
            if field != twin {
                notes.push(format!("the column `{}` has other metadata", field.name));
            }
        }
        for key in wanted.properties.keys().chain(got.properties.keys()) {
            if wanted.properties.get(key) != got.properties.get(key) {
                notes.push(format!("the property `{key}` differs"));
            }
        }
        if wanted.cluster_by != got.cluster_by {
            notes.push("the clustering columns differ".to_owned());
        }
        if self.tallies.source.transaction_versions().ne(self.tallies.built.transaction_versions()) {
            notes.push("the transactions differ".to_owned());
        }
        if self.tallies.source.user_domains().ne(self.tallies.built.user_domains()) {
            notes.push("the domains differ".to_owned());
        }
        if self.source.file_count != self.built.file_count {
            notes.push("the rows are in another number of files".to_owned());
        }
        if self.source.has_checkpoint != self.built.has_checkpoint {
            let side = if self.built.has_checkpoint { "spec" } else { "table" };
            notes.push(format!("only the {side} has a checkpoint"));
        }
        notes
    }
}

fn describe(protocol: &Protocol) -> String {
    let mut parts = vec![protocol.min_reader_version.to_string(), protocol.min_writer_version.to_string()];
    parts.extend(protocol.writer_features.iter().flatten().cloned());
    format!("({})", parts.join(", "))
}
