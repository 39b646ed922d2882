//! Checks and expected files on disk: written by `build`, read by `test` and `pack`.

mod checks;
pub mod expect;
pub mod format;
pub mod operations;
pub mod pack;
pub mod read;
pub mod table;
