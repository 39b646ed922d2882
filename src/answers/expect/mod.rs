//! Holds `expect`, the author's own statement of an answer, against the model's answer.

mod actions;
mod changes;
mod comparison;
mod counts;
mod matchers;
mod rows;
mod schema;
mod unique;

use crate::diagnostic::codes::spec as codes;
use crate::encode::Log;
use crate::model::query::ModelAnswer;
use crate::model::{BuildError, Change};
use crate::protocol::features::Protocol;
use crate::spec::grammar::{Expect, ExpectedProtocol};
use crate::spec::{At, Mistake, Mistakes, Span};
use crate::text;

pub use actions::check as check_actions;
pub use changes::{feed_versions, versions_of};
pub use matchers::check_rows;

/// What an `expect` is about.
pub struct ExpectSubject<'a> {
    pub answer: &'a ModelAnswer,
    /// The changes up to and including the version that is read.
    pub changes: &'a [Change],
    /// This is `None` if the spec has a mistake.
    pub log: Option<&'a Log<'a>>,
    /// This is false if a mistake may have changed the rows. Only the matchers' names and types are then
    /// checked.
    pub is_sound: bool,
}

/// Makes the mistake for a matcher that does not hold.
fn unmet(span: Span, message: impl Into<String>) -> Mistake {
    Mistake::new(codes::EXPECT_FAILED, span, message)
}

/// Refuses any matcher beside `error`, since a read that must fail has no rows for it to be about.
pub fn check_only_an_error(expected: &At<Box<Expect>>) -> Result<(), Mistake> {
    if !expected.of_rows.is_empty() || expected.is_about_table() {
        let message = "a read that expects an `error` has no other matcher";
        return Err(Mistake::new(codes::CONFLICTING_KEYS, expected.span, message));
    }
    Ok(())
}

/// Notes every matcher that does not hold.
pub fn check(expected: &Expect, subject: &ExpectSubject, mistakes: &mut Mistakes) -> Result<(), BuildError> {
    check_rows(&expected.of_rows, subject.answer, subject.is_sound, mistakes)?;
    // The outcome of a scenario has no history, and a matcher about one has been reported.
    if subject.changes.is_empty() {
        return Ok(());
    }
    for of_feed in &expected.changes {
        if let Some(feed) = mistakes.keep(changes::feed_of_model(of_feed, subject.changes)) {
            check_rows(&of_feed.of_rows, &feed, subject.is_sound, mistakes)?;
        }
    }
    let (Some(log), Some(change)) = (subject.log, subject.changes.last()) else { return Ok(()) };
    if let Some(files) = &expected.files {
        mistakes.keep(check_files(files, change.size.files));
    }
    if let Some(protocol) = &expected.protocol {
        let in_log = log.state_without_files(change.version).protocol;
        mistakes.keep(check_protocol(protocol, in_log.as_ref().unwrap_or(&change.protocol)));
    }
    if !expected.log.is_empty() {
        let bytes = log.commit_bytes(change.version)?;
        for actions in &expected.log {
            mistakes.keep(check_actions(actions, &bytes));
        }
    }
    Ok(())
}

/// Holds the `files` matcher against the number of live data files.
pub fn check_files(expected: &At<u64>, found: usize) -> Result<(), Mistake> {
    if found as u64 == expected.value {
        return Ok(());
    }
    let wanted = text::count(expected.value as usize, "live data file");
    Err(unmet(expected.span, format!("expected {wanted}, found {found}")))
}

/// Holds the `protocol` matcher against a protocol. Its `features` are the writer features, in any order.
pub fn check_protocol(expected: &At<ExpectedProtocol>, protocol: &Protocol) -> Result<(), Mistake> {
    let (reader, writer) = (protocol.min_reader_version, protocol.min_writer_version);
    let features = protocol.writer_features.as_deref().unwrap_or_default();
    if expected.reader.is_none_or(|wanted| wanted == i64::from(reader))
        && expected.writer.is_none_or(|wanted| wanted == i64::from(writer))
        && expected.features.as_ref().is_none_or(|wanted| are_same_names(wanted, features))
    {
        return Ok(());
    }
    let features = features.join(", ");
    Err(unmet(
        expected.span,
        format!("the protocol is {{reader: {reader}, writer: {writer}, features: [{features}]}}"),
    ))
}

fn are_same_names(left: &[String], right: &[String]) -> bool {
    left.iter().all(|name| right.contains(name)) && right.iter().all(|name| left.contains(name))
}
