//! Takes rows that were read before a commit into the columns that the table has after it.

use arrow::array::RecordBatch;
use foldhash::HashMap;

use crate::diagnostic::Location;
use crate::protocol::features::MappingMode;
use crate::protocol::schema::unnested_type;
use crate::protocol::{DataType, Field, Schema, keys};
use crate::reader::{ReadError, SnapshotDefinition, columns::conform};

/// Converts rows from the columns before a commit to the columns after it.
pub struct ColumnCarry {
    /// The new definition, with each field's physical name set to the display name that it had before.
    /// Reading old rows under it then pairs the columns. It is `None` if the schema stays the same.
    target: Option<Box<SnapshotDefinition>>,
}

impl ColumnCarry {
    /// Pairs the columns of two definitions. Returns `None` if the log does not show which became which.
    pub fn between(before: &SnapshotDefinition, after: &SnapshotDefinition) -> Option<Self> {
        if before.schema == after.schema {
            return Some(Self { target: None });
        }
        let mut target = after.clone();
        target.mapping = MappingMode::Name;
        target.partition_columns.clear();
        FieldPairing { before, after }.fields(&before.schema, &mut target.schema)?;
        Some(Self { target: Some(Box::new(target)) })
    }

    /// Converts a batch that was read from `file` under the old definition.
    pub fn apply(&self, batch: RecordBatch, file: &Location) -> Result<RecordBatch, ReadError> {
        match &self.target {
            Some(target) => conform(&batch, target, &Default::default(), file),
            None => Ok(batch),
        }
    }
}

struct FieldPairing<'a> {
    before: &'a SnapshotDefinition,
    after: &'a SnapshotDefinition,
}

impl FieldPairing<'_> {
    /// Whether column mapping is switched on or off. A rewrite may then store every column under a new name.
    fn is_mapping_switched(&self) -> bool {
        (self.before.mapping == MappingMode::None) != (self.after.mapping == MappingMode::None)
    }

    /// What a field has in common with its counterpart on the other side of the commit.
    fn key(&self, table: &SnapshotDefinition, field: &Field) -> String {
        let name = if self.is_mapping_switched() { &field.name } else { table.stored_name(field) };
        name.to_lowercase()
    }

    /// Gives each new field the name of its old one as a physical name. Returns `None` if the fields cannot
    /// be paired.
    fn fields(&self, old: &Schema, new: &mut Schema) -> Option<()> {
        // After a switch, only display names pair the columns, so any change of them may hide a renaming.
        if self.is_mapping_switched() && !old.names().eq(new.names().take(old.fields.len())) {
            return None;
        }
        let by_key: HashMap<_, _> =
            old.fields.iter().map(|field| (self.key(self.before, field), field)).collect();
        // This is longer than any name that the old rows have, so that a new column reads as null.
        let absent = "_".repeat(old.names().map(str::len).max().unwrap_or(0) + 1);
        for field in &mut new.fields {
            let earlier = by_key.get(&self.key(self.after, field));
            let name = earlier.map_or(&absent, |earlier| &earlier.name);
            field.metadata.insert(keys::MAPPING_PHYSICAL_NAME.to_owned(), name.as_str().into());
            if let Some(earlier) = earlier {
                self.inside(&earlier.data_type, &mut field.data_type)?;
            }
        }
        Some(())
    }

    fn inside(&self, old: &DataType, new: &mut DataType) -> Option<()> {
        match (old, new) {
            (DataType::Struct(old), DataType::Struct(new)) => self.fields(old, new),
            (DataType::Array { element: old, .. }, DataType::Array { element, .. }) => {
                self.inside(old, element)
            }
            (DataType::Map { key: old_key, value: old_value, .. }, DataType::Map { key, value, .. }) => {
                self.inside(old_key, key)?;
                self.inside(old_value, value)
            }
            (DataType::Struct(_) | DataType::Array { .. } | DataType::Map { .. } | unnested_type!(), _) => {
                Some(())
            }
        }
    }
}
