//! What Iceberg compatibility asks of the schema.

use foldhash::HashSet;

use super::at_schema;
use crate::diagnostic::codes::features::ICEBERG_SCHEMA;
use crate::protocol::features::{self, MappingMode};
use crate::protocol::{DataType, keys};
use crate::reader::SnapshotDefinition;
use crate::validate::context::parts;
use crate::validate::findings::{Findings, Spot};

pub fn is_on(table: &SnapshotDefinition) -> bool {
    table.is_active(&features::ICEBERG_V1) || table.is_active(&features::ICEBERG_V2)
}

pub fn check(table: &SnapshotDefinition, spot: &Spot, findings: &mut Findings) {
    if !is_on(table) {
        return;
    } else if table.mapping == MappingMode::None {
        return findings.add(ICEBERG_SCHEMA, spot.location(), "Iceberg compatibility needs column mapping");
    }
    let is_v2 = table.is_active(&features::ICEBERG_V2);
    let mut ids: HashSet<i64> =
        table.schema.all_fields().iter().filter_map(|field| field.mapping_id()).collect();
    for part in parts(table) {
        let is_barred = match part.data_type {
            DataType::Void => true,
            DataType::Variant => is_v2,
            DataType::Array { .. } | DataType::Map { .. } => !is_v2,
            _ => false,
        };
        if is_barred {
            let message =
                format!("`{}` has the type {}, which Iceberg compatibility bars", part.name, part.data_type);
            findings.add(ICEBERG_SCHEMA, at_schema(spot), message);
        } else if is_v2 && part.depth > 0 && !part.nested_id().is_some_and(|id| ids.insert(id)) {
            let message = format!("`{}` has no id of its own in {}", part.name, keys::MAPPING_NESTED_IDS);
            findings.add(ICEBERG_SCHEMA, at_schema(spot), message);
        }
    }
}
