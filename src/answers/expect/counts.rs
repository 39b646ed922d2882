//! The matchers that count rows: `count`, `all`, `any`, `none`, `exactly`, `at_least` and `at_most`.

use std::ops::RangeInclusive;

use super::unmet;
use crate::model::query::ModelAnswer;
use crate::model::rows::{Batch, Formula, LazyRows};
use crate::model::{BuildError, show_row};
use crate::protocol::Schema;
use crate::spec::grammar::{ExpectedRows, Sql};
use crate::spec::{At, Mistake, Span};
use crate::text;

/// Says how many rows a condition is true of.
pub struct RowCountMatcher {
    /// Without a condition, every row counts.
    condition: Option<Formula>,
    /// Whether the rows that count are those of which the condition is false or null.
    is_negated: bool,
    allowed: RangeInclusive<u64>,
    span: Span,
}

/// The rows that count, among some of an answer's.
struct CountedRows {
    count: u64,
    /// The position in the answer of the first, to show as an example.
    first: Option<u32>,
}

impl RowCountMatcher {
    /// Binds each such matcher of an `expect`.
    pub(super) fn bind_all(expected: &ExpectedRows, schema: &Schema) -> Vec<Result<Self, Mistake>> {
        let mut bound = Vec::new();
        if let Some(count) = &expected.count {
            bound.push(Self::bind(None, count.value..=count.value, count.span, schema));
        }
        for sql in &expected.all {
            // A condition is true of all rows if there is no row of which it is not true.
            bound.push(Self::bind(Some(sql), 0..=0, sql.span, schema).map(Self::negated));
        }
        for sql in &expected.any {
            bound.push(Self::bind(Some(sql), 1..=u64::MAX, sql.span, schema));
        }
        for sql in &expected.none {
            bound.push(Self::bind(Some(sql), 0..=0, sql.span, schema));
        }
        for given in &expected.exactly {
            bound.push(Self::bind(given.r#where.as_ref(), given.count..=given.count, given.span, schema));
        }
        for given in &expected.at_least {
            bound.push(Self::bind(given.r#where.as_ref(), given.count..=u64::MAX, given.span, schema));
        }
        for given in &expected.at_most {
            bound.push(Self::bind(given.r#where.as_ref(), 0..=given.count, given.span, schema));
        }
        bound
    }

    fn bind(
        sql: Option<&At<Sql>>,
        allowed: RangeInclusive<u64>,
        span: Span,
        schema: &Schema,
    ) -> Result<Self, Mistake> {
        let condition = match sql {
            Some(sql) => Some(Formula::predicate(sql, schema)?),
            None => None,
        };
        Ok(Self { condition, is_negated: false, allowed, span })
    }

    fn negated(self) -> Self {
        Self { is_negated: true, ..self }
    }

    /// Gives a mistake unless the number of rows is allowed.
    pub(super) fn check(&self, answer: &ModelAnswer) -> Result<(), BuildError> {
        let rows = answer.rows();
        let counted = match &self.condition {
            Some(condition) => self.count(&rows, condition)?,
            None => CountedRows { count: answer.len(), first: None },
        };
        if self.allowed.contains(&counted.count) {
            return Ok(());
        }
        let mut mistake = unmet(self.span, format!("expected {}, found {}", self.describe(), counted.count));
        if let Some(position) = counted.first
            && counted.count > *self.allowed.end()
        {
            mistake = mistake.help(format!("one is {}", show_row(&rows, position, &answer.schema)?));
        }
        Err(mistake.into())
    }

    fn count(&self, rows: &LazyRows, condition: &Formula) -> Result<CountedRows, BuildError> {
        let mut total = CountedRows { count: 0, first: None };
        rows.scan(
            condition.expr.inputs(),
            |batch| self.count_in_batch(&batch, condition),
            |counted| {
                total.count += counted.count;
                total.first = total.first.or(counted.first);
                Ok(())
            },
        )?;
        Ok(total)
    }

    fn count_in_batch(&self, batch: &Batch, condition: &Formula) -> Result<CountedRows, BuildError> {
        let (is_true, _) = condition.matches(&batch.columns, batch.len)?.into_parts();
        let counted = if self.is_negated { !&is_true } else { is_true };
        let first = counted.set_indices().next().map(|row| batch.start + row as u32);
        Ok(CountedRows { count: counted.count_set_bits() as u64, first })
    }

    /// Says what is expected, as in "at least 2 rows of which `id > 1` is true".
    fn describe(&self) -> String {
        let rows = match (*self.allowed.start(), *self.allowed.end()) {
            (0, 0) => "no row".to_owned(),
            (least, u64::MAX) => format!("at least {}", text::count(least as usize, "row")),
            (0, most) => format!("at most {}", text::count(most as usize, "row")),
            (exact, _) => text::count(exact as usize, "row"),
        };
        let Some(condition) = &self.condition else { return rows };
        let truth = if self.is_negated { "not true" } else { "true" };
        format!("{rows} of which `{}` is {truth}", condition.expr.sql())
    }
}
