//! Column mapping: hands out ids and physical names, and takes them away again.

use foldhash::HashMap;
use serde_json::{Map, Value as Json};

use super::{DraftDefinition, illegal_schema, paths};
use crate::protocol::features::MappingMode;
use crate::protocol::ids::DerivedId;
use crate::protocol::{DataType, Field, Schema, keys};
use crate::spec::{Mistake, Span};

/// Every key of a field's metadata that belongs to column mapping starts with this.
const METADATA_PREFIX: &str = "delta.columnMapping.";

/// The ids and physical names that have been handed out in any version so far.
#[derive(Clone, Debug, Default)]
pub struct ColumnIds {
    highest: i64,
    /// The id that owns each physical path. It stays the owner after its column is dropped, because old
    /// files still hold that column's values.
    owners: HashMap<Vec<String>, i64>,
}

impl ColumnIds {
    /// Frees all physical names, for when they start afresh or go back to those of an earlier version.
    pub fn forget_owners(&mut self) {
        self.owners.clear();
    }

    fn next(&mut self) -> i64 {
        self.highest += 1;
        self.highest
    }

    /// Makes sure that new ids are higher than any that the schema has, since a spec may give ids itself.
    fn skip_ids_of(&mut self, schema: &Schema) {
        let given = schema.all_fields().into_iter().filter_map(Field::mapping_id);
        // A higher id is a mistake that `claim` reports. Until then, counting on from it must not overflow.
        self.highest = given.fold(self.highest, i64::max).min(i32::MAX.into());
    }

    /// Checks that every field has an id and a physical name of its own, and records it as the name's owner.
    fn claim(&mut self, schema: &Schema, span: Span) -> Result<(), Mistake> {
        let mut ids = Vec::new();
        for part in schema.parts() {
            if !part.is_field() {
                continue;
            }
            let name = &part.field.name;
            let Some(id) = part.field.mapping_id().filter(|id| i32::try_from(*id).is_ok()) else {
                return Err(illegal_schema(span, format!("the id of `{name}` is not a 32-bit integer")));
            };
            let path = part.stored_names(MappingMode::Name).into_iter().map(str::to_owned).collect();
            let owner = *self.owners.entry(path).or_insert(id);
            if owner != id {
                let message = format!(
                    "the physical name of `{name}` belongs to another column, now or in an earlier version"
                );
                return Err(illegal_schema(span, message));
            }
            ids.push(id);
        }
        ids.sort_unstable();
        if let Some(pair) = ids.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(illegal_schema(span, format!("two columns have the id {}", pair[0])));
        }
        Ok(())
    }
}

impl DraftDefinition {
    /// Gives an id and a physical name to each field that lacks them, if column mapping is on.
    pub fn map_columns(&mut self, ids: &mut ColumnIds, table: DerivedId, span: Span) -> Result<(), Mistake> {
        let mut keeps_names = false;
        if !self.mapped {
            if !matches!(MappingMode::of(&self.properties), Some(MappingMode::Name | MappingMode::Id)) {
                return Ok(());
            }
            self.mapped = true;
            ids.forget_owners();
            // Existing files know the columns by their display names, so those become the physical ones.
            keeps_names = self.has_history;
        }
        ids.skip_ids_of(&self.schema);
        self.schema.for_each_field_mut(&mut |field| map_field(field, keeps_names, ids, table));
        if self.enables(keys::ENABLE_ICEBERG_V2) {
            self.schema.for_each_field_mut(&mut |field| add_nested_ids(field, ids));
        }
        self.properties.insert(keys::MAPPING_MAX_ID.to_owned(), ids.highest.to_string());
        ids.claim(&self.schema, span)
    }

    /// Gives the clustering columns as a spec would name them, if the table is clustered.
    pub fn clustering_names(&self) -> Option<Vec<String>> {
        let mut names = Vec::new();
        for stored in self.cluster_by.as_ref()? {
            let path = if self.mapped { display_path(&self.schema, stored) } else { stored.clone() };
            names.push(paths::joined(&path));
        }
        Some(names)
    }

    /// Removes every trace of column mapping, so that display names are the stored names again.
    pub(super) fn unmap(&mut self) {
        for path in self.cluster_by.iter_mut().flatten() {
            *path = display_path(&self.schema, path);
        }
        self.schema.for_each_field_mut(&mut |field| {
            field.metadata.retain(|key, _| !key.starts_with(METADATA_PREFIX))
        });
        self.properties.remove(keys::MAPPING_MAX_ID);
        self.mapped = false;
    }
}

fn map_field(field: &mut Field, keeps_name: bool, ids: &mut ColumnIds, table: DerivedId) {
    let id = field.metadata.entry(keys::MAPPING_ID).or_insert_with(|| ids.next().into()).clone();
    let physical_name = if keeps_name {
        field.name.clone()
    } else if field.metadata_text(keys::MAPPING_PHYSICAL_NAME).is_none() {
        format!("col-{}", table.part(format_args!("column {id}")))
    } else {
        return;
    };
    field.metadata.insert(keys::MAPPING_PHYSICAL_NAME.to_owned(), physical_name.into());
}

/// Turns a path of physical names into display names. From a name that no field has, it stays as it is.
pub(super) fn display_path(schema: &Schema, stored: &[String]) -> Vec<String> {
    let Some((first, rest)) = stored.split_first() else { return Vec::new() };
    let Some(field) = schema.fields.iter().find(|field| field.physical_name() == first) else {
        return stored.to_vec();
    };
    let mut path = vec![field.name.clone()];
    if let Some(inner) = field.data_type.structs().first() {
        path.extend(display_path(inner, rest));
    }
    path
}

/// Iceberg wants ids for array elements and for map keys and values too. The nearest field records them.
fn add_nested_ids(field: &mut Field, ids: &mut ColumnIds) {
    if field.metadata.contains_key(keys::MAPPING_NESTED_IDS) {
        return;
    }
    let mut nested_ids = Map::new();
    number_children(&field.data_type, field.physical_name(), &mut nested_ids, ids);
    if !nested_ids.is_empty() {
        field.metadata.insert(keys::MAPPING_NESTED_IDS.to_owned(), nested_ids.into());
    }
}

fn number_children(
    data_type: &DataType,
    path: &str,
    nested_ids: &mut Map<String, Json>,
    ids: &mut ColumnIds,
) {
    // The fields of a struct have ids of their own.
    if matches!(data_type, DataType::Struct(_)) {
        return;
    }
    for (step, child) in data_type.children() {
        let path = format!("{path}.{step}");
        nested_ids.insert(path.clone(), ids.next().into());
        number_children(child, &path, nested_ids, ids);
    }
}
