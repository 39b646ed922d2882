//! Delta Acceptance Testing: YAML specs in, Delta Lake reference tables and their right answers out.

pub mod build;
pub mod catalog;
#[cfg(feature = "cli")]
pub mod cli;
pub mod compare;
pub mod diagnostic;
pub mod engine;
pub mod error;
pub mod expr;
pub mod import;
pub mod model;
pub mod protocol;
pub mod reader;
pub mod report;
pub mod review;
pub mod spec;
pub mod suite;
pub mod validate;
pub mod writer;
