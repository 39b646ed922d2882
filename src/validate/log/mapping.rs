//! Column mapping: each field's id and physical name, within a schema and across versions.

use foldhash::{HashMap, HashSet};

use super::{at_property, at_schema};
use crate::diagnostic::codes::metadata;
use crate::protocol::features::MappingMode;
use crate::protocol::keys;
use crate::reader::SnapshotDefinition;
use crate::validate::context::parts;
use crate::validate::findings::{Findings, Spot};

/// Every pairing of an id and a physical path since mapping was switched on.
#[derive(Default)]
pub struct History {
    paths: HashMap<i64, Vec<String>>,
    ids: HashMap<Vec<String>, i64>,
    max_id: i64,
}

impl History {
    pub fn check(&mut self, table: &SnapshotDefinition, spot: &Spot, findings: &mut Findings) {
        if table.mapping == MappingMode::None {
            *self = Self::default();
            return;
        }
        let (mut ids, mut paths, mut largest) = (HashSet::default(), HashSet::default(), 0);
        for part in parts(table).iter().filter(|part| part.depth == 0) {
            let id = part.field.mapping_id().filter(|id| i32::try_from(*id).is_ok());
            let Some((id, name)) = id.zip(part.field.metadata_text(keys::MAPPING_PHYSICAL_NAME)) else {
                let key = if id.is_none() { keys::MAPPING_ID } else { keys::MAPPING_PHYSICAL_NAME };
                findings.add(
                    metadata::UNMAPPED_FIELD,
                    at_schema(spot),
                    format!("`{}` has no usable {key}", part.name),
                );
                continue;
            };
            largest = largest.max(id);
            let path: Vec<String> = part.stored.iter().map(ToString::to_string).collect();
            let id_is_taken =
                !ids.insert(id) | self.paths.insert(id, path.clone()).is_some_and(|earlier| earlier != path);
            let path_is_taken =
                !paths.insert(path.clone()) | self.ids.insert(path, id).is_some_and(|earlier| earlier != id);
            if id_is_taken || path_is_taken {
                let taken = if id_is_taken { format!("id {id}") } else { format!("physical name `{name}`") };
                let message = format!("`{}` has the {taken}, which another column has or had", part.name);
                findings.add(metadata::MAPPING_REUSED, at_schema(spot), message);
            }
        }
        let max_id = table.property(keys::MAPPING_MAX_ID).map(str::parse::<i64>);
        let cause = match max_id {
            None => Some("is missing".to_owned()),
            Some(Ok(max_id)) if max_id < largest => {
                Some(format!("is {max_id}, but a column has the id {largest}"))
            }
            Some(Ok(max_id)) if max_id < self.max_id => {
                Some(format!("falls from {} to {max_id}", self.max_id))
            }
            Some(_) => None,
        };
        if let Some(cause) = cause {
            findings.add(
                metadata::MAX_COLUMN_ID,
                at_property(spot, keys::MAPPING_MAX_ID),
                format!("maxColumnId {cause}"),
            );
        }
        self.max_id = max_id.and_then(Result::ok).unwrap_or(self.max_id);
    }
}
