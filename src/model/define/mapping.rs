//! Column mapping: handing out ids and physical names, and taking them away again.

use foldhash::HashMap;
use serde_json::Map;

use super::{DraftDefinition, illegal, paths};
use crate::protocol::features::MappingMode;
use crate::protocol::ids::DerivedId;
use crate::protocol::{DataType, Field, Schema, keys};
use crate::spec::{At, Mistake, Span};

/// What has been handed out in any version so far.
#[derive(Clone, Debug, Default)]
pub struct ColumnIds {
    last: i64,
    /// The id that owns each physical path, for good.
    owners: HashMap<Vec<String>, i64>,
}

impl ColumnIds {
    /// For when the physical names start afresh, or go back to those of an earlier version.
    pub fn forget_owners(&mut self) {
        self.owners.clear();
    }

    fn next(&mut self) -> i64 {
        self.last += 1;
        self.last
    }

    fn claim(&mut self, schema: &Schema, path: &mut Vec<String>, seen: &mut Vec<i64>) -> Result<(), String> {
        for field in &schema.fields {
            path.push(field.physical_name().to_owned());
            let id = field
                .mapping_id()
                .filter(|id| i32::try_from(*id).is_ok())
                .ok_or_else(|| format!("the id of `{}` is not a 32-bit integer", field.name))?;
            if *self.owners.entry(path.clone()).or_insert(id) != id {
                return Err(format!(
                    "the physical name of `{}` belongs to another column, now or in an earlier version",
                    field.name
                ));
            }
            seen.push(id);
            for (number, inner) in field.data_type.structs().into_iter().enumerate() {
                path.push(number.to_string());
                self.claim(inner, path, seen)?;
                path.pop();
            }
            path.pop();
        }
        Ok(())
    }
}

impl DraftDefinition {
    /// Gives an id and a physical name to each field that lacks them, if column mapping is on.
    pub fn map_columns(&mut self, ids: &mut ColumnIds, table: DerivedId, span: Span) -> Result<(), Mistake> {
        let switched_on = !self.mapped
            && matches!(MappingMode::of(&self.properties), Some(MappingMode::Name | MappingMode::Id));
        if !self.mapped && !switched_on {
            return Ok(());
        }
        self.mapped = true;
        // Existing files know the columns by their display names, so those become the physical ones.
        let keep_names = switched_on && self.has_history;
        if switched_on {
            ids.forget_owners();
        }
        ids.last = self
            .schema
            .all_fields()
            .iter()
            .filter_map(|field| field.mapping_id())
            .fold(ids.last, i64::max)
            .min(i32::MAX.into());
        self.schema.for_each_field_mut(&mut |field| {
            let id = field.metadata.entry(keys::MAPPING_ID).or_insert_with(|| ids.next().into()).clone();
            if keep_names || field.metadata_text(keys::MAPPING_PHYSICAL_NAME).is_none() {
                let name = if keep_names {
                    field.name.clone()
                } else {
                    format!("col-{}", table.part(format_args!("column {id}")))
                };
                field.metadata.insert(keys::MAPPING_PHYSICAL_NAME.to_owned(), name.into());
            }
        });
        if self.enables(keys::ENABLE_ICEBERG_V2) {
            self.schema.for_each_field_mut(&mut |field| number_nested_parts(field, ids));
        }
        self.properties.insert(keys::MAPPING_MAX_ID.to_owned(), ids.last.to_string());

        let mut seen = Vec::new();
        ids.claim(&self.schema, &mut Vec::new(), &mut seen).map_err(|cause| illegal(span, cause))?;
        seen.sort_unstable();
        seen.windows(2)
            .find(|pair| pair[0] == pair[1])
            .map_or(Ok(()), |pair| Err(illegal(span, format!("two columns have the id {}", pair[0]))))
    }

    /// The clustering columns as a spec would name them.
    pub fn clustering_names(&self) -> Option<Vec<String>> {
        let name = |path: &Vec<String>| {
            let path = if self.mapped { display_path(&self.schema, path) } else { path.clone() };
            paths::joined(&path)
        };
        self.cluster_by.as_ref().map(|paths| paths.iter().map(name).collect())
    }

    /// Makes a change to the columns, and keeps the list of those with statistics in step with it, as Spark does.
    pub(super) fn keeping_stats_columns<T>(&mut self, change: impl FnOnce(&mut Self) -> T) -> T {
        let stored = |path: &Vec<String>| {
            paths::stored_path(&self.schema, &At::nowhere(paths::joined(path)), true).ok()
        };
        let listed = self
            .properties
            .get(keys::STATS_COLUMNS)
            .and_then(|listed| paths::split_list(listed).iter().map(stored).collect::<Option<Vec<_>>>());
        let outcome = change(self);
        if let Some(listed) = listed.filter(|_| self.mapped) {
            let remaining = crate::model::definition::with_physical_names(&self.schema);
            let names = listed
                .iter()
                .filter(|path| paths::leaf(&remaining, path).is_some())
                .map(|path| paths::joined(&display_path(&self.schema, path)));
            self.properties.insert(keys::STATS_COLUMNS.to_owned(), names.collect::<Vec<_>>().join(","));
        }
        outcome
    }

    pub(super) fn unmap(&mut self) {
        for path in self.cluster_by.iter_mut().flatten() {
            *path = display_path(&self.schema, path);
        }
        self.schema.for_each_field_mut(&mut |field| {
            field.metadata.retain(|key, _| !key.starts_with("delta.columnMapping."))
        });
        self.properties.remove(keys::MAPPING_MAX_ID);
        self.mapped = false;
    }
}

fn display_path(schema: &Schema, stored: &[String]) -> Vec<String> {
    let Some(field) =
        schema.fields.iter().find(|field| stored.first().is_some_and(|name| name == field.physical_name()))
    else {
        return stored.to_vec();
    };
    let inner =
        field.data_type.structs().first().map(|inner| display_path(inner, &stored[1..])).unwrap_or_default();
    [vec![field.name.clone()], inner].concat()
}

/// Iceberg wants ids for array elements and map keys and values too.
fn number_nested_parts(field: &mut Field, ids: &mut ColumnIds) {
    fn number(
        data_type: &DataType,
        path: &str,
        numbered: &mut Map<String, serde_json::Value>,
        ids: &mut ColumnIds,
    ) {
        for (step, child) in
            data_type.children().into_iter().filter(|_| !matches!(data_type, DataType::Struct(_)))
        {
            let path = format!("{path}.{step}");
            numbered.insert(path.clone(), ids.next().into());
            number(child, &path, numbered, ids);
        }
    }
    if !field.metadata.contains_key(keys::MAPPING_NESTED_IDS) {
        let mut numbered = Map::new();
        number(&field.data_type, field.physical_name(), &mut numbered, ids);
        if !numbered.is_empty() {
            field.metadata.insert(keys::MAPPING_NESTED_IDS.to_owned(), numbered.into());
        }
    }
}
