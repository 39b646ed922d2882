//! Takes rows that were read before a commit into the columns that the table has after it.

use arrow::array::RecordBatch;
use foldhash::HashMap;

use crate::diagnostic::Location;
use crate::protocol::features::MappingMode;
use crate::protocol::{DataType, Field, Schema, keys};
use crate::reader::{ReadError, SnapshotDefinition, columns::conform};

/// The new definition, with each field stored under the name that it had before. `None` if the columns stay.
pub struct Carry(Option<Box<SnapshotDefinition>>);

impl Carry {
    /// `None` if the log does not show which column became which.
    pub fn between(before: &SnapshotDefinition, after: &SnapshotDefinition) -> Option<Self> {
        if before.schema == after.schema {
            return Some(Self(None));
        }
        let mut target = after.clone();
        target.mapping = MappingMode::Name;
        target.partition_columns.clear();
        Pairing { before, after }.fields(&before.schema, &mut target.schema)?;
        Some(Self(Some(Box::new(target))))
    }

    pub fn apply(&self, batch: RecordBatch, file: &Location) -> Result<RecordBatch, ReadError> {
        match &self.0 {
            Some(target) => conform(&batch, target, &Default::default(), file),
            None => Ok(batch),
        }
    }
}

struct Pairing<'a> {
    before: &'a SnapshotDefinition,
    after: &'a SnapshotDefinition,
}

impl Pairing<'_> {
    fn fields(&self, old: &Schema, new: &mut Schema) -> Option<()> {
        // A rewrite that switches column mapping on or off may store every column under a new name.
        let is_switched =
            (self.before.mapping == MappingMode::None) != (self.after.mapping == MappingMode::None);
        // Only the names then pair the columns, and any other change of them may be a renaming.
        if is_switched && !old.names().eq(new.names().take(old.fields.len())) {
            return None;
        }
        let key = |table: &SnapshotDefinition, field: &Field| {
            if is_switched { &field.name[..] } else { table.stored_name(field) }.to_lowercase()
        };
        let by_key: HashMap<_, _> = old.fields.iter().map(|field| (key(self.before, field), field)).collect();
        // Longer than any name that the old rows have, so that a new column reads as null.
        let absent = "_".repeat(old.names().map(str::len).max().unwrap_or(0) + 1);
        for field in &mut new.fields {
            let earlier = by_key.get(&key(self.after, field));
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
                self.inside(old_key, key).and(self.inside(old_value, value))
            }
            _ => Some(()),
        }
    }
}
