//! What can be expected of a [`Subject`]: the matchers of a spec's `expect`, and ways to combine them.
//!
//! Rows are YAML and conditions are SQL, as in a spec. A string is itself a matcher: a whole `expect` in YAML.

use std::ops::RangeBounds;

use serde_json::{Value as Json, json};

pub use super::rows_matcher::RowsMatcher;
use super::stated::YamlMatcher;
use super::subject::named_frames;
use super::{IntoSubject, Subject, TestError};
use crate::diagnostic::{Diagnostic, Severity};
use crate::error::Error;
use crate::spec::Node;
use crate::spec::print::{Syntax, print};
use crate::validate::{self, ValidateOptions, Validity};

/// Something that holds of a subject, or says why not. Any `Fn(&Subject) -> Result<(), TestError>` is one.
pub trait Matcher {
    /// [`TestError::Mismatch`] if it does not hold, and another error if that cannot be told.
    fn check(&self, subject: &Subject) -> Result<(), TestError>;

    /// Both hold. Every failure is reported.
    fn and(self, other: impl Matcher) -> impl Matcher
    where
        Self: Sized,
    {
        move |subject: &Subject| match (mismatches(&self, subject)?, mismatches(&other, subject)?) {
            (None, None) => Ok(()),
            (Some(one), None) | (None, Some(one)) => Err(TestError::Mismatch(one)),
            (Some(first), Some(second)) => Err(TestError::Mismatch([first, second].concat())),
        }
    }

    /// At least one holds. A mistake in either is an error.
    fn or(self, other: impl Matcher) -> impl Matcher
    where
        Self: Sized,
    {
        move |subject: &Subject| match (mismatches(&self, subject)?, mismatches(&other, subject)?) {
            (None, _) | (_, None) => Ok(()),
            (Some(first), Some(second)) => Err(TestError::Mismatch([first, second].concat())),
        }
    }
}

/// Why the matcher does not hold, or `None` if it does.
fn mismatches(matcher: &impl Matcher, subject: &Subject) -> Result<Option<Vec<Diagnostic>>, TestError> {
    match matcher.check(subject) {
        Ok(()) => Ok(None),
        Err(TestError::Mismatch(diagnostics)) => Ok(Some(diagnostics)),
        Err(error) => Err(error),
    }
}

impl<F: Fn(&Subject) -> Result<(), TestError>> Matcher for F {
    fn check(&self, subject: &Subject) -> Result<(), TestError> {
        self(subject)
    }
}

impl Matcher for &str {
    fn check(&self, subject: &Subject) -> Result<(), TestError> {
        YamlMatcher { text: (*self).to_owned(), ..YamlMatcher::default() }.check(subject)
    }
}

impl Matcher for String {
    fn check(&self, subject: &Subject) -> Result<(), TestError> {
        self.as_str().check(subject)
    }
}

/// The matcher of one key of `expect`, whose value the caller wrote in YAML.
fn of_key(key: &'static str, value: &str) -> YamlMatcher {
    YamlMatcher { key: Some(key), text: value.to_owned(), ..YamlMatcher::default() }
}

/// The matcher of a whole `expect`. It is printed as YAML so that a diagnostic has text to point at.
fn of_json(expect: Json) -> YamlMatcher {
    YamlMatcher { text: print(&Node::of_json(&expect), Syntax::Yaml), ..YamlMatcher::default() }
}

/// Exactly these rows, in any order, duplicates counted: `rows("[[1, a], {id: 2}]")`.
pub fn rows(rows: &str) -> RowsMatcher {
    RowsMatcher::listed(of_key("rows", rows))
}

/// All of these rows are there. A mapping may name only some columns.
pub fn contains(rows: &str) -> RowsMatcher {
    RowsMatcher::listed(of_key("contains", rows))
}

/// None of these rows is there. A mapping may name only some columns.
pub fn excludes(rows: &str) -> RowsMatcher {
    RowsMatcher::listed(of_key("excludes", rows))
}

/// A whole `expect` in YAML, in which each of these unquoted words stands for a list of rows: those of its
/// subject, as mappings. As with any listed rows, the types of the columns that they are compared with count.
pub fn with_frames(expect: &str, frames: &[(&str, &Subject)]) -> impl Matcher + use<> {
    YamlMatcher { text: expect.to_owned(), frames: named_frames(frames), ..YamlMatcher::default() }
}

/// No two rows have the same values in all of these columns. Two nulls count as the same value.
pub fn unique<const N: usize>(columns: [&str; N]) -> impl Matcher + use<N> {
    of_json(json!({"unique": columns.as_slice()}))
}

/// Just these columns, in this order, written as in a spec: `schema("id long not null, city string")`.
pub fn schema(columns: &str) -> impl Matcher + use<> {
    of_key("schema", columns)
}

/// The matcher holds of the table's change feed over these versions: `changes(1..=2, count(3))`.
pub fn changes(versions: impl RangeBounds<u64> + Clone, matcher: impl Matcher) -> impl Matcher {
    move |subject: &Subject| matcher.check(&subject.changes(versions.clone())?)
}

/// There are that many rows.
pub fn count(count: u64) -> impl Matcher {
    of_json(json!({"count": count}))
}

/// The condition is true of every row.
pub fn all(condition: &str) -> impl Matcher + use<> {
    of_json(json!({"all": condition}))
}

/// The condition is true of at least one row.
pub fn any(condition: &str) -> impl Matcher + use<> {
    of_json(json!({"any": condition}))
}

/// The condition is true of no row.
pub fn none(condition: &str) -> impl Matcher + use<> {
    of_json(json!({"none": condition}))
}

/// The condition is true of exactly that many rows.
pub fn exactly(count: u64, condition: &str) -> impl Matcher + use<> {
    of_json(json!({"exactly": {"count": count, "where": condition}}))
}

/// The condition is true of that many rows or more.
pub fn at_least(count: u64, condition: &str) -> impl Matcher + use<> {
    of_json(json!({"at_least": {"count": count, "where": condition}}))
}

/// The condition is true of that many rows or fewer.
pub fn at_most(count: u64, condition: &str) -> impl Matcher + use<> {
    of_json(json!({"at_most": {"count": count, "where": condition}}))
}

/// The table has that many live data files.
pub fn files(count: u64) -> impl Matcher {
    of_json(json!({"files": count}))
}

/// The table has this protocol: `protocol("{reader: 3, features: [deletionVectors]}")`.
pub fn protocol(protocol: &str) -> impl Matcher + use<> {
    of_key("protocol", protocol)
}

/// The commit of the table's version has these actions: `log("{action: txn, has: {version: 7}}")`.
pub fn log(actions: &str) -> impl Matcher + use<> {
    of_key("log", actions)
}

/// The same columns, types and rows as another table or other batches, in any order of rows.
pub fn same_rows_as(other: impl IntoSubject) -> RowsMatcher {
    RowsMatcher::same_as(other.into_subject().map(|other| other.rows().clone()))
}

/// `dat validate` finds no error and no warning in the table, up to its version.
pub fn valid() -> impl Matcher {
    check_valid
}

fn check_valid(subject: &Subject) -> Result<(), TestError> {
    let Some(table) = &subject.table else {
        return Err(Error::usage("only a table can be valid, and these are only rows").into());
    };
    let options = ValidateOptions { at_version: subject.version(), ..ValidateOptions::default() };
    let answer = table.stored.catalog.as_ref().map(|sources| &sources.answer);
    let report = validate::diagnose(&table.root, answer, &options)?;
    if report.verdict == Validity::Valid {
        return Ok(());
    }
    let (mut listed, _) = report.abridged();
    listed.retain(|diagnostic| diagnostic.severity > Severity::Info);
    Err(TestError::Mismatch(listed.into_iter().cloned().collect()))
}

/// A test of your own. `what` completes "expected ...".
pub fn satisfies(what: impl Into<String>, test: impl Fn(&Subject) -> bool) -> impl Matcher {
    let what = what.into();
    move |subject: &Subject| {
        if test(subject) { Ok(()) } else { Err(TestError::mismatch(format!("expected {what}"))) }
    }
}

/// The matcher does not hold. A mistake in it is still an error.
pub fn not(matcher: impl Matcher) -> impl Matcher {
    move |subject: &Subject| match mismatches(&matcher, subject)? {
        Some(_) => Ok(()),
        None => Err(TestError::mismatch("expected the matcher inside `not` to fail, but it holds")),
    }
}
