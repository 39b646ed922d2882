//! Checks and expected files on disk: written by `build`, read by `test` and `pack`.

mod checks;
mod claims;
pub mod expect;
pub mod format;
pub mod operations;
mod outside_paths;
pub mod pack;
pub mod read;
mod read_back;
pub mod table;
