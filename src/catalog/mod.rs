//! What a folder of specs holds: its tables, and the protocol's requirements that they cover.

mod coverage;
mod listing;
pub mod requirements;

pub use coverage::{Coverage, Covered, Status, Tally};
pub use listing::{Filter, Listed, list};
