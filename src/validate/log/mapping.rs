//! Column mapping: each field's id and physical name, within a schema and across versions.

use foldhash::{HashMap, HashSet};

use super::{at_property, at_schema};
use crate::diagnostic::codes::metadata;
use crate::protocol::features::MappingMode;
use crate::protocol::keys;
use crate::reader::SnapshotDefinition;
use crate::validate::context::{dotted_name, stored_path};
use crate::validate::diagnostics::{DiagnosticSink, Spot};

/// Every pairing of an id and a physical path since mapping was switched on.
#[derive(Default)]
pub struct MappingHistory {
    paths: HashMap<i64, Vec<String>>,
    ids: HashMap<Vec<String>, i64>,
    max_id: i64,
}

impl MappingHistory {
    /// Checks a new definition's ids and physical names, and remembers them. `keeps_files` says whether a file
    /// from before the definition is known to stay live.
    pub fn check(
        &mut self,
        table: &SnapshotDefinition,
        keeps_files: bool,
        spot: &Spot,
        diagnostics: &mut DiagnosticSink,
    ) {
        if table.mapping == MappingMode::None {
            *self = Self::default();
            return;
        }
        let mut ids_in_schema = HashSet::default();
        let mut paths_in_schema = HashSet::default();
        let mut largest_id = 0;
        for part in table.schema.parts().iter().filter(|part| part.is_field()) {
            let name = dotted_name(part);
            // Parquet's field ids have 32 bits.
            let id = part.field.mapping_id().filter(|id| i32::try_from(*id).is_ok());
            let (Some(id), Some(physical_name)) = (id, part.field.metadata_text(keys::MAPPING_PHYSICAL_NAME))
            else {
                let key = if id.is_none() { keys::MAPPING_ID } else { keys::MAPPING_PHYSICAL_NAME };
                diagnostics.add(
                    metadata::UNMAPPED_FIELD,
                    at_schema(spot),
                    format!("column mapping is on, but `{name}` has no valid {key}"),
                );
                continue;
            };
            largest_id = largest_id.max(id);
            let path = stored_path(part, table);
            let id_repeats = !ids_in_schema.insert(id);
            let path_repeats = !paths_in_schema.insert(path.clone());
            let id_had_other_path =
                self.paths.insert(id, path.clone()).is_some_and(|earlier| earlier != path);
            let path_had_other_id = self.ids.insert(path, id).is_some_and(|earlier| earlier != id);
            let taken = if id_repeats || id_had_other_path {
                format!("id {id}")
            } else if path_repeats || path_had_other_id {
                format!("physical name `{physical_name}`")
            } else {
                continue;
            };
            let message = format!("`{name}` has the column mapping {taken}, which another column has or had");
            if keeps_files || id_repeats || path_repeats || path_had_other_id {
                diagnostics.add(metadata::MAPPING_REUSED, at_schema(spot), message);
            } else {
                let doubt = "only physical names must be unique across versions, and no older file is live";
                diagnostics.add_unproven(metadata::MAPPING_REUSED, at_schema(spot), message, doubt);
            }
        }
        self.check_max_id(table, largest_id, spot, diagnostics);
    }

    fn check_max_id(
        &mut self,
        table: &SnapshotDefinition,
        largest_id: i64,
        spot: &Spot,
        diagnostics: &mut DiagnosticSink,
    ) {
        let at = at_property(spot, keys::MAPPING_MAX_ID);
        let Some(text) = table.property(keys::MAPPING_MAX_ID) else {
            diagnostics.add(metadata::MAX_COLUMN_ID, at, "delta.columnMapping.maxColumnId is missing");
            return;
        };
        // A value that is not a number has been reported with the other properties.
        let Ok(max_id) = text.parse::<i64>() else { return };
        if max_id < largest_id {
            let message =
                format!("delta.columnMapping.maxColumnId is {max_id}, but a column has the id {largest_id}");
            diagnostics.add(metadata::MAX_COLUMN_ID, at, message);
        } else if max_id < self.max_id {
            let message = format!("delta.columnMapping.maxColumnId falls from {} to {max_id}", self.max_id);
            diagnostics.add(metadata::MAX_COLUMN_ID, at, message);
        }
        self.max_id = max_id;
    }
}
