//! Writers of Markdown, HTML and YAML, which reports, reviews, lists and printed specs share.

pub mod html;
pub mod markdown;
pub mod yaml;
