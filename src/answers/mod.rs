//! The right answers for one spec's table: its checks, their expected rows, and the operations that writers
//! are asked to perform. All of them come from the model.

mod check_files;
mod checks;
mod claims;
mod description;
pub mod expect;
pub mod live;
mod logged_bounds;
pub mod operations;
mod outside_paths;
mod read_back;
pub mod table;

#[cfg(feature = "live")]
pub use read_back::tracked_rows;
