//! What a reviewer reads: the story of a spec's table (`dat show`), and what a change to specs
//! means (`dat diff`). Both make a [`Document`], which prints as text, Markdown or HTML.

mod catalog;
mod changes;
mod checks;
pub mod coverage;
mod diff;
mod document;
mod git;
mod history;
mod limits;
mod listing;
mod log;
mod markdown;
mod named;
pub mod new_spec;
mod rows;
mod scenarios;
mod show;
pub mod starters;
mod story;
mod summary;
mod table;
mod wording;

pub use diff::{SpecFolder, diff};
pub use document::Document;
pub use git::Checkout;
pub use limits::DisplayLimits;
pub use listing::{TableFilter, list};
pub use named::NamedSpecs;
pub use show::show;
