//! The right answers for one spec's table: its checks, their expected rows, and the operations that writers are
//! asked. All of them come from the model.

mod checks;
mod claims;
pub mod expect;
pub mod operations;
mod outside_paths;
mod read_back;
pub mod table;
