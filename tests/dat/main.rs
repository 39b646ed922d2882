//! Tests through the `dat` binary and the public library, linked as one program.

mod runner;
mod usage;
mod validate;
