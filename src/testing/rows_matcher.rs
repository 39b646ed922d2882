//! The matchers that compare rows with other rows, and may be told how.

use itertools::Itertools;

use super::stated::YamlMatcher;
use super::{Matcher, Subject, TestError};
use crate::compare::{Rows, Tolerance, compare_within};
use crate::diagnostic::suggest;
use crate::error::{Error, Result};
use crate::protocol::Schema;
use crate::spec::decode::Decode;

/// Compares a subject's rows with expected ones. It compares every column exactly, unless it is told otherwise.
#[derive(Clone)]
pub struct RowsMatcher {
    expected: OtherRows,
    columns: Option<Vec<String>>,
    tolerance: Option<f64>,
    relative_tolerance: Option<f64>,
}

#[derive(Clone)]
enum OtherRows {
    /// Rows in YAML, whose values take the types of the subject's columns.
    Listed(YamlMatcher),
    /// Rows that have types of their own, or why they could not be read.
    Typed(Result<Rows, TestError>),
}

impl RowsMatcher {
    pub(super) fn listed(matcher: YamlMatcher) -> Self {
        Self::of(OtherRows::Listed(matcher))
    }

    pub(super) fn same_as(rows: Result<Rows, TestError>) -> Self {
        Self::of(OtherRows::Typed(rows))
    }

    fn of(expected: OtherRows) -> Self {
        Self { expected, columns: None, tolerance: None, relative_tolerance: None }
    }

    /// Compares only these columns. A row that is a list has them in this order.
    pub fn columns(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { columns: Some(names.into_iter().map(Into::into).collect()), ..self }
    }

    /// Lets a float or a double, at any depth, be off by this much.
    pub fn tolerance(self, amount: f64) -> Self {
        Self { tolerance: Some(amount), ..self }
    }

    /// Lets a float or a double be off by this share of the expected one. With both, the larger tolerance counts.
    pub fn relative_tolerance(self, share: f64) -> Self {
        Self { relative_tolerance: Some(share), ..self }
    }

    fn check_listed(&self, listed: &YamlMatcher, subject: &Subject) -> Result<(), TestError> {
        let mut matcher = listed.clone();
        if let Some(names) = &self.columns {
            matcher.beside.push(("columns", names.encode()));
        }
        if let Some(amount) = self.tolerance {
            matcher.beside.push(("tolerance", amount.encode()));
        }
        if let Some(share) = self.relative_tolerance {
            matcher.beside.push(("relative_tolerance", share.encode()));
        }
        matcher.check(subject)
    }

    fn check_typed(&self, expected: &Rows, subject: &Subject) -> Result<(), TestError> {
        let tolerance = Tolerance::of_given(self.tolerance, self.relative_tolerance)
            .map_err(|cause| Error::usage(cause.to_string()))?;
        let expected = self.compared_columns(expected, "the expected rows")?;
        let actual = self.compared_columns(subject.rows(), "the rows under test")?;
        let Some(mismatch) = compare_within(tolerance, &expected, &actual.into(), &[]) else { return Ok(()) };
        let help = [mismatch.to_string()].into_iter().chain(tolerance.map(|it| it.to_string())).join("\n");
        Err(TestError::mismatch_with("the rows are not the expected ones", Some(help)))
    }

    /// `whose` says in a message which rows these are.
    fn compared_columns(&self, rows: &Rows, whose: &str) -> Result<Rows> {
        let Some(names) = &self.columns else { return Ok(rows.clone()) };
        if names.is_empty() {
            return Err(Error::usage("`columns` names no column"));
        }
        let mut positions = Vec::new();
        for name in names {
            let Some(position) = rows.schema.index_of(name) else {
                let help = suggest(name, rows.schema.names());
                return Err(Error::usage(format!("{whose} have no column `{name}`; {help}")));
            };
            positions.push(position);
        }
        let mut batches = Vec::new();
        for batch in &rows.batches {
            batches.push(batch.project(&positions).expect("the positions are the schema's"));
        }
        let fields = positions.iter().map(|position| rows.schema.fields[*position].clone());
        Ok(Rows { schema: Schema::new(fields.collect()), batches })
    }
}

impl Matcher for RowsMatcher {
    fn check(&self, subject: &Subject) -> Result<(), TestError> {
        match &self.expected {
            OtherRows::Listed(listed) => self.check_listed(listed, subject),
            OtherRows::Typed(rows) => self.check_typed(rows.as_ref().map_err(TestError::clone)?, subject),
        }
    }
}
