//! Masks data files. What the original files share, the masked ones share too.

use std::sync::Arc;

use foldhash::HashMap;

use super::TableMask;
use super::columns::NumberedVersion;
use crate::import::held_files::{FileTurnover, HeldDataFile};
use crate::import::held_rows::{HeldLiveRows, KeyedRow};
use crate::import::history::HeldVersion;
use crate::protocol::actions::{Add, PartitionValues};
use crate::protocol::{Value, partition};

type ListedRows = [Arc<KeyedRow>];

/// What one pass has made of each file, list of rows and row, by the address of the original.
#[derive(Default)]
pub struct MaskedFiles {
    files: HashMap<*const HeldDataFile, Arc<HeldDataFile>>,
    lists: HashMap<*const ListedRows, Arc<ListedRows>>,
    rows: HashMap<*const KeyedRow, Arc<KeyedRow>>,
}

impl MaskedFiles {
    /// Under other columns, the same row may stand for other values.
    pub fn forget_rows(&mut self) {
        self.rows = HashMap::default();
    }
}

impl TableMask {
    /// The added files must be in the columns of `version`. Those that are removed were masked when they came.
    pub(super) fn turnover(&mut self, turnover: &FileTurnover, version: NumberedVersion) -> FileTurnover {
        FileTurnover {
            removed: turnover.removed.iter().map(|file| self.file(file, version)).collect(),
            added: turnover.added.iter().map(|file| self.file(file, version)).collect(),
        }
    }

    fn file(&mut self, file: &Arc<HeldDataFile>, version: NumberedVersion) -> Arc<HeldDataFile> {
        if let Some(known) = self.files.files.get(&Arc::as_ptr(file)) {
            return known.clone();
        }
        let listed = self.listed_rows(&file.rows.listed, version);
        let add = Add {
            path: file.add.path.clone(),
            partition_values: self.partition_values(
                &file.add,
                listed.first().map(Arc::as_ref),
                version.version,
            ),
            deletion_vector: file.add.deletion_vector.clone(),
            ..Add::default()
        };
        let masked = Arc::new(HeldDataFile {
            add: Arc::new(add),
            key: file.key.clone(),
            rows: HeldLiveRows { listed, deleted: file.rows.deleted.clone() },
            losses: file.losses.iter().map(|(column, loss)| (self.name(column), *loss)).collect(),
            damage: file.damage,
        });
        self.files.files.insert(Arc::as_ptr(file), masked.clone());
        masked
    }

    fn listed_rows(&mut self, rows: &Arc<ListedRows>, version: NumberedVersion) -> Arc<ListedRows> {
        if let Some(known) = self.files.lists.get(&Arc::as_ptr(rows)) {
            return known.clone();
        }
        let masked: Arc<ListedRows> = rows.iter().map(|row| self.row(row, version)).collect();
        self.files.lists.insert(Arc::as_ptr(rows), masked.clone());
        masked
    }

    fn row(&mut self, row: &Arc<KeyedRow>, version: NumberedVersion) -> Arc<KeyedRow> {
        if let Some(known) = self.files.rows.get(&Arc::as_ptr(row)) {
            return known.clone();
        }
        let mut values = Vec::new();
        for (position, value) in row.stored_values().iter().enumerate() {
            values.push(self.columns.replace(value, version.column(position)));
        }
        let masked = Arc::new(KeyedRow::new(values));
        self.files.rows.insert(Arc::as_ptr(row), masked.clone());
        masked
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
            let column = version.schema().index_of(&field.name);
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
