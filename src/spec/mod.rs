//! Reads spec files into typed specs that remember where each part was written.
//!
//! [`SpecFile::load`] takes three steps. `yaml` parses the text into [`Node`]s, `template` expands those into
//! one document for each table, and `decode` turns each document into the types of [`grammar`]. Rows stay
//! nodes until their columns' types are known, and then [`values`] reads them.

#[cfg(feature = "cli")]
pub mod convert;
pub(crate) mod decode;
mod file;
mod frames;
pub mod grammar;
mod habits;
pub mod limits;
mod mistake;
mod names;
mod node;
pub mod print;
mod readable;
mod scalars;
mod search;
mod statement;
mod table;
mod template;
pub mod values;
mod yaml;

#[cfg(feature = "live")]
pub use decode::Decode;
pub use decode::Steps;
pub use file::SpecFile;
pub use frames::NamedFrame;
pub use mistake::{Mistake, Mistakes};
pub use names::check_name;
pub use node::{At, Node, Span};
pub use readable::ReadableFolders;
pub use search::{find, is_spec_name};
pub use table::TableSpec;
