//! Writers of Markdown and HTML, which reports, reviews and bug reports share.

pub mod html;
pub mod markdown;
