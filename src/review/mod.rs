//! What a reviewer reads: the story of a spec's table (`dat show`), and what a change to specs
//! means (`dat diff`). Both make a [`Document`], which prints as text, Markdown or HTML.

mod answers;
mod diff;
mod document;
mod git;
mod log;
mod markdown;
mod show;
mod story;
mod wording;

pub use diff::diff;
pub use document::Document;
pub use git::Checkout;
pub use show::show;
pub use story::Limits;
