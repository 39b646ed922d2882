//! The protocol's requirements, and the specs that cover each.

pub mod requirements;
mod tally;

pub use tally::{Coverage, CoverageStatus, RequirementCoverage};
