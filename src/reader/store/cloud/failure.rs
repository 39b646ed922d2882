//! Why a request failed, in few words, and whether sending it again may help.

use std::error::Error;
use std::fmt::Display;
use std::sync::LazyLock;
use std::time::Duration;

use regex::Regex;

/// The code of an error's XML, and the first line of its message. All three clouds have this form. The other
/// elements may repeat the request, with its token.
static XML_SUMMARY: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"<(?:Code|Message)>([^<\n]+)").expect("a valid pattern"));

/// A request that did not give what was asked for.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub(super) struct CloudFailure {
    pub class: FailureClass,
    pub message: String,
}

/// What a failure says about the next try.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FailureClass {
    /// There is no such object or bucket.
    Absent,
    /// The object was replaced or deleted after it was opened.
    Changed,
    /// The server asks for fewer requests, and may say how long to wait.
    Throttled(Option<Duration>),
    /// The network or the server broke down, or there is nothing at the endpoint.
    Broken,
    /// The same request would fail again.
    Lasting,
}

impl CloudFailure {
    pub fn new(class: FailureClass, message: impl Display) -> Self {
        Self { class, message: message.to_string() }
    }

    pub fn lasting(message: impl Display) -> Self {
        Self::new(FailureClass::Lasting, message)
    }

    pub fn changed() -> Self {
        Self::new(FailureClass::Changed, crate::reader::store::CHANGED_WHILE_READ)
    }
}

impl From<object_store::Error> for CloudFailure {
    fn from(error: object_store::Error) -> Self {
        let cause = root_cause(&error);
        if let Some(failure) = cause.downcast_ref::<Self>() {
            return failure.clone();
        }
        let class = match error {
            object_store::Error::Precondition { .. } => return Self::changed(),
            object_store::Error::NotFound { .. } => FailureClass::Absent,
            _ => FailureClass::Lasting,
        };
        Self::new(class, summary(&cause.to_string()))
    }
}

/// The last of an error's sources. Those before it name the layers of the client, and the request's URL.
pub(super) fn root_cause<'a>(mut error: &'a (dyn Error + 'static)) -> &'a (dyn Error + 'static) {
    while let Some(source) = error.source() {
        error = source;
    }
    error
}

/// Shortens a text that may end with the body of a reply.
fn summary(text: &str) -> String {
    let text = text.replace("Server returned non-2xx status code:", "the server answered");
    let before_body = text.split(['<', '\u{feff}']).next().unwrap_or_default();
    let mut parts = vec![before_body.trim_end_matches([':', ' ', '\n'])];
    for found in XML_SUMMARY.captures_iter(&text) {
        let (_, [part]) = found.extract();
        parts.push(part.trim_end().trim_end_matches('.'));
    }
    parts.join(": ")
}
