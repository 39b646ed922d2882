//! Tests through the `dat` binary and the public library, linked as one program.

mod build;
mod docs;
mod runner;
mod standard;
mod support;
mod usage;
mod validate;
