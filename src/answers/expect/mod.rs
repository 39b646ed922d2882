//! `expect`: the author's own statement of an answer, held against the model's.

mod actions;
mod rows;

use crate::diagnostic::codes::spec as codes;
use crate::encode::Log;
use crate::model::query::ModelAnswer;
use crate::model::{BuildError, Change, live_files, noted};
use crate::protocol::features::Protocol;
use crate::spec::grammar::{Expect, ExpectedProtocol};
use crate::spec::{At, Mistake, Mistakes, Span};

pub use actions::check as check_actions;
pub use rows::BoundMatcher;

/// What an `expect` is about.
pub struct ExpectSubject<'a> {
    pub answer: &'a ModelAnswer,
    /// Up to and including the version that is read.
    pub changes: &'a [Change],
    /// `None` where the spec has a mistake.
    pub log: Option<&'a Log<'a>>,
    /// If not, a mistake may have changed the rows, and only the matchers' names and types are checked.
    pub is_sound: bool,
}

fn failed(span: Span, message: impl Into<String>) -> Mistake {
    Mistake::new(codes::EXPECT_FAILED, span, message)
}

fn plural(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub fn has_row_matchers(expected: &Expect) -> bool {
    let lists = [&expected.all, &expected.any, &expected.none].iter().any(|list| !list.is_empty());
    let tallies =
        [&expected.exactly, &expected.at_least, &expected.at_most].iter().any(|list| !list.is_empty());
    lists
        || tallies
        || expected.rows.is_some()
        || expected.contains.is_some()
        || expected.excludes.is_some()
        || expected.count.is_some()
}

/// A read that must fail has no rows for other matchers to be about.
pub fn check_only_an_error(expected: &At<Box<Expect>>) -> Result<(), Mistake> {
    if has_row_matchers(expected)
        || expected.files.is_some()
        || expected.protocol.is_some()
        || !expected.log.is_empty()
    {
        return Err(Mistake::new(
            codes::CONFLICTING_KEYS,
            expected.span,
            "a read that expects an `error` has no other matcher",
        ));
    }
    Ok(())
}

/// Notes every matcher that does not hold.
pub fn check(expected: &Expect, subject: &ExpectSubject, mistakes: &mut Mistakes) -> Result<(), BuildError> {
    for matcher in BoundMatcher::all(expected, &subject.answer.schema, mistakes) {
        if subject.is_sound {
            noted(matcher.check(subject.answer), mistakes)?;
        }
    }
    let (Some(log), Some(change)) = (subject.log, subject.changes.last()) else { return Ok(()) };
    if let Some(files) = &expected.files {
        mistakes.keep(check_files(files, live_files(subject.changes).len()));
    }
    if let Some(protocol) = &expected.protocol {
        mistakes.keep(check_protocol(
            protocol,
            log.state_without_files(change.version).protocol.as_ref().unwrap_or(&change.protocol),
        ));
    }
    if !expected.log.is_empty() {
        let bytes = log.commit_bytes(change.version)?;
        for expected in &expected.log {
            mistakes.keep(check_actions(expected, &bytes));
        }
    }
    Ok(())
}

pub fn check_files(expected: &At<u64>, found: usize) -> Result<(), Mistake> {
    if found as u64 == expected.value {
        return Ok(());
    }
    Err(failed(
        expected.span,
        format!("expected {}, found {found}", plural(expected.value, "live data file")),
    ))
}

pub fn check_protocol(expected: &At<ExpectedProtocol>, protocol: &Protocol) -> Result<(), Mistake> {
    let (reader, writer) = (protocol.min_reader_version, protocol.min_writer_version);
    let listed = protocol.writer_features.clone().unwrap_or_default();
    let has_features = |wanted: &Vec<String>| {
        wanted.iter().all(|name| listed.contains(name)) && listed.iter().all(|name| wanted.contains(name))
    };
    if expected.reader.is_none_or(|wanted| wanted == i64::from(reader))
        && expected.writer.is_none_or(|wanted| wanted == i64::from(writer))
        && expected.features.as_ref().is_none_or(has_features)
    {
        return Ok(());
    }
    Err(failed(
        expected.span,
        format!("the protocol is {{reader: {reader}, writer: {writer}, features: [{}]}}", listed.join(", ")),
    ))
}
