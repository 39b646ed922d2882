//! A table's operations, which a built suite carries so that a writer can be made to perform them.
//! They are a spec in JSON with nothing left to expand, so the model gives the rows after each.

#[cfg(feature = "cli")]
mod open;
mod resolve;

#[cfg(feature = "cli")]
pub use open::Operations;
pub(super) use resolve::write;

/// The file's name in a built table's folder.
pub const OPERATIONS_FILE: &str = "operations.json";
