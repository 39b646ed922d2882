//! The error of a command that could not run, as opposed to one that ran and found a fault.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

/// Why dat could not do its job.
///
/// The message is whole: it ends with the text of its [source](std::error::Error::source), if it has one.
#[derive(Clone, Debug)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    source: Option<Arc<dyn std::error::Error + Send + Sync>>,
}

/// What sort of thing kept dat from its job.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// What was asked for makes no sense, names something that is not there, or would destroy something.
    Usage,
    /// A file or an object could not be read or written.
    Io,
    /// A table's file was replaced or deleted while dat was reading the table. Another try may succeed.
    Changed,
    /// A file was read, but is not what it should be: a damaged suite, report or list, say.
    Malformed,
    /// The input is sound, but is past one of dat's limits or uses something that dat does not implement.
    Unsupported,
    /// Another program, such as an adapter, an installer or git, did not start or did not succeed.
    Program,
    /// A bug in dat.
    Internal,
}

/// The result of anything that may keep dat from its job.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// An error of any type, or just a message.
type ErrorSource = Box<dyn std::error::Error + Send + Sync>;

impl Error {
    /// An error with no source.
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), source: None }
    }

    /// An error of the kind [`ErrorKind::Usage`].
    pub(crate) fn usage(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Usage, message)
    }

    /// An error of the kind [`ErrorKind::Malformed`].
    pub(crate) fn malformed(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Malformed, message)
    }

    /// An error of the kind [`ErrorKind::Unsupported`].
    pub(crate) fn unsupported(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Unsupported, message)
    }

    /// An error of the kind [`ErrorKind::Program`].
    pub(crate) fn program(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Program, message)
    }

    /// An error of the kind [`ErrorKind::Internal`].
    #[cfg(feature = "live")]
    pub(crate) fn internal(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Internal, message)
    }

    /// An error that reads `what: cause`, and has the cause as its source.
    pub(crate) fn caused_by(kind: ErrorKind, what: impl fmt::Display, cause: impl Into<ErrorSource>) -> Self {
        let cause = cause.into();
        Self { kind, message: format!("{what}: {cause}"), source: Some(cause.into()) }
    }

    /// What sort of thing went wrong, for code that treats some errors differently.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(self.source.as_deref()?)
    }
}

/// Sources cannot be compared, and their text is in the message.
impl PartialEq for Error {
    fn eq(&self, other: &Self) -> bool {
        self.kind == other.kind && self.message == other.message
    }
}

impl Eq for Error {}

/// Adds the file that was being worked on to the cause of an error.
pub trait OnPath<T> {
    /// Gives `cannot VERB PATH: cause`.
    fn on_path(self, verb: &str, path: &Path) -> Result<T>;
}

impl<T, E: Into<ErrorSource>> OnPath<T> for Result<T, E> {
    fn on_path(self, verb: &str, path: &Path) -> Result<T> {
        self.map_err(|cause| {
            let cause = cause.into();
            Error::caused_by(kind_of(&*cause), format_args!("cannot {verb} {}", path.display()), cause)
        })
    }
}

/// A cause that does not come from the system is a parser's objection to the file's content.
fn kind_of(cause: &(dyn std::error::Error + 'static)) -> ErrorKind {
    if let Some(ours) = cause.downcast_ref::<Error>() {
        ours.kind
    } else if cause.is::<std::io::Error>() {
        ErrorKind::Io
    } else {
        cause.source().map_or(ErrorKind::Malformed, kind_of)
    }
}

#[cfg(test)]
mod tests {
    use std::error::Error as _;

    use super::*;

    #[test]
    fn an_error_on_a_path_has_the_kind_and_the_source_of_its_cause() {
        let path = Path::new("no such file");
        let unread = std::fs::read(path).on_path("read", path).unwrap_err();
        assert_eq!(unread.kind(), ErrorKind::Io);
        let source = unread.source().unwrap().downcast_ref::<std::io::Error>().unwrap();
        assert_eq!(source.kind(), std::io::ErrorKind::NotFound);
        assert_eq!(unread.to_string(), format!("cannot read no such file: {source}"));

        let unparsed = serde_json::from_str::<u8>("x").on_path("read", path).unwrap_err();
        assert_eq!(unparsed.kind(), ErrorKind::Malformed);
        let wrapped = Err::<(), _>(Error::usage("no")).on_path("read", path).unwrap_err();
        assert_eq!(wrapped.kind(), ErrorKind::Usage);
    }
}
