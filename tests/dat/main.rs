//! Tests through the `dat` binary and the public library, linked as one program.

mod usage;
mod validate;
