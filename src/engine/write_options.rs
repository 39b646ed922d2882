//! The fields of a writer's request that an engine is sent only if its greeting lists them. An adapter that did
//! not know one would pass over it, and be blamed for the result.

use super::{TableAlteration, WriteRequest};

const BY_NAME: &str = "byName";
const MERGE_SCHEMA: &str = "mergeSchema";
const DYNAMIC: &str = "dynamic";
const Z_ORDER_BY: &str = "zOrderBy";
const TARGET_SIZE: &str = "targetSize";
const DROP_NOT_NULL: &str = "dropNotNull";
const SET_COMMENT: &str = "setComment";
const MOVE_COLUMN: &str = "moveColumn";

/// The names that `writeOptions` takes.
pub(crate) const WRITE_OPTIONS: [&str; 8] =
    [BY_NAME, MERGE_SCHEMA, DYNAMIC, Z_ORDER_BY, TARGET_SIZE, DROP_NOT_NULL, SET_COMMENT, MOVE_COLUMN];

impl WriteRequest {
    /// The names of the [`write_options`](super::Greeting::write_options) that the request uses.
    pub fn options(&self) -> Vec<&'static str> {
        let candidates = match self {
            Self::Append { by_name, merge_schema, .. } => {
                vec![(BY_NAME, *by_name), (MERGE_SCHEMA, *merge_schema)]
            }
            Self::Overwrite { by_name, merge_schema, dynamic, .. } => {
                vec![(BY_NAME, *by_name), (MERGE_SCHEMA, *merge_schema), (DYNAMIC, *dynamic)]
            }
            Self::MergeInto { merge_schema, .. } => vec![(MERGE_SCHEMA, *merge_schema)],
            Self::Optimize { z_order_by, target_size, .. } => {
                vec![(Z_ORDER_BY, !z_order_by.is_empty()), (TARGET_SIZE, target_size.is_some())]
            }
            Self::Alter(TableAlteration::DropNotNull { .. }) => vec![(DROP_NOT_NULL, true)],
            Self::Alter(TableAlteration::SetComment { .. }) => vec![(SET_COMMENT, true)],
            Self::Alter(TableAlteration::MoveColumn { .. }) => vec![(MOVE_COLUMN, true)],
            _ => Vec::new(),
        };
        candidates.into_iter().filter(|(_, is_used)| *is_used).map(|(name, _)| name).collect()
    }
}
