//! Renders the results of `dat test` and `dat validate`, for people and for programs.

mod account;
mod causes;
mod file;
mod junit;
mod markdown;
mod matrix;
mod page;
pub mod terminal;
pub mod validation;

pub use file::ReportFile;
