//! Checks and expected files on disk: written by `build`, read by `test` and `pack`.

pub mod format;
pub mod read;
