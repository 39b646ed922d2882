//! Writers of Markdown, HTML and YAML, which reports, reviews, lists and printed specs share.

#[cfg(feature = "cli")]
pub mod html;
#[cfg(feature = "cli")]
pub mod markdown;
pub mod yaml;
