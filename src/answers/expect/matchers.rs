//! Binds the matchers of an `expect` that are about rows to the schema of those rows, and checks them.

use super::comparison::RowComparison;
use super::counts::RowCountMatcher;
use super::rows::{ExactRowsMatcher, PresenceMatcher};
use super::schema;
use super::unique::UniqueKeyMatcher;
use crate::error::Error;
use crate::model::query::ModelAnswer;
use crate::model::{BuildError, noted};
use crate::protocol::Schema;
use crate::spec::Mistakes;
use crate::spec::grammar::ExpectedRows;

/// Notes every matcher about rows that has a mistake or does not hold. Unless the answer `is_sound`, only the
/// matchers' names and types are checked.
pub fn check_rows(
    expected: &ExpectedRows,
    answer: &ModelAnswer,
    is_sound: bool,
    mistakes: &mut Mistakes,
) -> Result<(), Error> {
    let matchers = BoundMatcher::all(expected, &answer.schema, mistakes);
    if !is_sound {
        return Ok(());
    }
    if let Some(columns) = &expected.schema {
        mistakes.keep(schema::check(columns, &answer.schema));
    }
    for matcher in matchers {
        noted(matcher.check(answer), mistakes)?;
    }
    Ok(())
}

/// One matcher, bound to the schema of the rows that it is about.
enum BoundMatcher {
    /// The matcher `rows`.
    ExactRows(ExactRowsMatcher),
    /// The matcher `contains` or `excludes`.
    Presence(PresenceMatcher),
    /// Any of the matchers that count rows.
    RowCount(RowCountMatcher),
    /// One key of `unique`.
    UniqueKey(UniqueKeyMatcher),
}

impl BoundMatcher {
    /// Binds every matcher about rows. One that has a mistake is noted and left out.
    fn all(expected: &ExpectedRows, schema: &Schema, mistakes: &mut Mistakes) -> Vec<Self> {
        let mut matchers = Vec::new();
        if let Some(comparison) = RowComparison::bind(expected, schema, mistakes) {
            if let Some(rows) = &expected.rows {
                matchers.extend(ExactRowsMatcher::bind(rows, &comparison, mistakes).map(Self::ExactRows));
            }
            for (rows, is_wanted) in [(&expected.contains, true), (&expected.excludes, false)] {
                if let Some(rows) = rows {
                    let bound = PresenceMatcher::bind(rows, is_wanted, &comparison, mistakes);
                    matchers.extend(bound.map(Self::Presence));
                }
            }
        }
        for bound in RowCountMatcher::bind_all(expected, schema) {
            matchers.extend(mistakes.keep(bound).map(Self::RowCount));
        }
        for key in expected.unique.iter().flat_map(|keys| &keys.0) {
            matchers.extend(UniqueKeyMatcher::bind(key, schema, mistakes).map(Self::UniqueKey));
        }
        matchers
    }

    /// Gives a mistake unless the matcher holds of these rows.
    fn check(&self, answer: &ModelAnswer) -> Result<(), BuildError> {
        match self {
            Self::ExactRows(matcher) => matcher.check(answer),
            Self::Presence(matcher) => matcher.check(answer),
            Self::RowCount(matcher) => matcher.check(answer),
            Self::UniqueKey(matcher) => matcher.check(answer),
        }
    }
}
