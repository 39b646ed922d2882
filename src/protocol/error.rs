//! The error for text or bytes that are not what the protocol allows.

/// Why a schema, a value or a deletion vector could not be read or written.
///
/// The message is a phrase, for the caller to put in a sentence that says where the input came from.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct ProtocolError {
    kind: ProtocolErrorKind,
    message: String,
}

/// What sort of input a [`ProtocolError`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ProtocolErrorKind {
    /// A schema, or a part of one, does not have the protocol's form.
    Schema,
    /// A schema names a type that dat does not know. A table feature that dat lacks may define it.
    UnknownType,
    /// A schema nests too deeply to be parsed, and may well be valid.
    TooDeep,
    /// A text is not a value of its type, or a value has no text.
    Value,
    /// A variant, or the JSON for one, is malformed.
    Variant,
    /// A deletion vector, its descriptor or its Z85 text is malformed.
    DeletionVector,
}

impl ProtocolError {
    /// An error of this kind.
    pub(crate) fn new(kind: ProtocolErrorKind, message: impl ToString) -> Self {
        Self { kind, message: message.to_string() }
    }

    /// What sort of input is at fault, for code that treats some errors differently.
    pub fn kind(&self) -> ProtocolErrorKind {
        self.kind
    }

    /// The same error, with the name of the schema field that it is in.
    pub(super) fn in_field(self, name: &str) -> Self {
        Self { message: format!("field `{name}`: {}", self.message), ..self }
    }
}

/// Lets the error stand wherever a message is wanted.
impl From<ProtocolError> for String {
    fn from(error: ProtocolError) -> Self {
        error.message
    }
}
