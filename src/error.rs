//! The error of a command that could not run, as opposed to one that ran and found a fault.

use std::fmt::Display;
use std::path::Path;

/// Why dat could not do its job: wrong usage, or a file that could not be read or written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(pub String);

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Adds what was being done to the cause of a failure.
pub trait Context<T> {
    /// Gives `cannot VERB PATH: cause`.
    fn on_path(self, verb: &str, path: &Path) -> Result<T>;
}

impl<T, E: Display> Context<T> for Result<T, E> {
    fn on_path(self, verb: &str, path: &Path) -> Result<T> {
        self.map_err(|cause| Error(format!("cannot {verb} {}: {cause}", path.display())))
    }
}
