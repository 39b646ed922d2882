//! Binds the matchers of an `expect` that are about rows to the schema of those rows.

use super::counts::RowCountMatcher;
use super::rows::{ExactRowsMatcher, PresenceMatcher};
use crate::model::BuildError;
use crate::model::query::ModelAnswer;
use crate::protocol::Schema;
use crate::spec::Mistakes;
use crate::spec::grammar::Expect;

/// One matcher, bound to the schema of the rows that it is about.
pub enum BoundMatcher {
    /// The matcher `rows`.
    ExactRows(ExactRowsMatcher),
    /// The matcher `contains` or `excludes`.
    Presence(PresenceMatcher),
    /// Any of the matchers that count rows.
    RowCount(RowCountMatcher),
}

impl BoundMatcher {
    /// Binds every matcher about rows. One that has a mistake is noted and left out.
    pub fn all(expected: &Expect, schema: &Schema, mistakes: &mut Mistakes) -> Vec<Self> {
        let mut matchers = Vec::new();
        if let Some(rows) = &expected.rows
            && let Some(matcher) = ExactRowsMatcher::bind(rows, schema, mistakes)
        {
            matchers.push(Self::ExactRows(matcher));
        }
        for (rows, is_wanted) in [(&expected.contains, true), (&expected.excludes, false)] {
            if let Some(rows) = rows
                && let Some(matcher) = PresenceMatcher::bind(rows, is_wanted, schema, mistakes)
            {
                matchers.push(Self::Presence(matcher));
            }
        }
        for bound in RowCountMatcher::bind_all(expected, schema) {
            if let Some(matcher) = mistakes.keep(bound) {
                matchers.push(Self::RowCount(matcher));
            }
        }
        matchers
    }

    /// Gives a mistake unless the matcher holds of these rows.
    pub fn check(&self, answer: &ModelAnswer) -> Result<(), BuildError> {
        match self {
            Self::ExactRows(matcher) => matcher.check(answer),
            Self::Presence(matcher) => matcher.check(answer),
            Self::RowCount(matcher) => matcher.check(answer),
        }
    }
}
