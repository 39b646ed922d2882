//! Tests through the `dat` binary and the public library, linked as one program.

mod build;
mod runner;
mod support;
mod usage;
mod validate;
