//! Rows and values as a spec writes them.
//!
//! The column's type decides what a scalar means, from its text as it was typed.

mod read;
mod write;

pub use read::{cells, column_index, column_indexes, json, null_in_not_null, of_field};
pub use write::row_to_node;
pub use write::to_node;
pub(super) use write::to_node_with;
