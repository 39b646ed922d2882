//! The protocol's requirements, which specs cover.

// Without the command line, only the ids and statements are read, for the editor's schema.
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub mod requirements;
