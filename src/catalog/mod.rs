//! What a folder of specs holds: its tables, the protocol's requirements that they cover, and
//! the starters for new ones.

mod coverage;
mod listing;
pub mod requirements;
pub mod starters;

pub use coverage::{Coverage, Covered, Status};
pub use listing::{Filter, list};
