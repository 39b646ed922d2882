//! YAML to typed specs that remember where each part was written.

pub mod convert;
pub(crate) mod decode;
mod file;
pub mod grammar;
pub mod limits;
mod mistake;
mod node;
mod readable;
mod scalars;
mod search;
mod template;
pub mod values;
mod yaml;

pub use decode::Steps;
pub use file::{Loaded, SpecFile, TableSpec, check_name};
pub use mistake::{Mistake, Mistakes};
pub use node::{At, Node, Span};
pub use readable::ReadableFolders;
pub use search::{find, is_spec_name};
