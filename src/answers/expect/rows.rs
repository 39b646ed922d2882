//! The matchers that list rows: `rows`, `contains` and `excludes`.

use arrow::array::RecordBatch;
use foldhash::{HashMap, HashSet};
use itertools::Itertools;

use super::unmet;
use crate::compare::{diff_rows, row_key};
use crate::model::BuildError;
use crate::model::query::ModelAnswer;
use crate::model::rows::Batch;
use crate::protocol::{Field, Schema, Value, arrays, keys};
use crate::spec::grammar::RowList;
use crate::spec::{At, Mistakes, Node, Span, values};
use crate::text;

/// An answer this much longer than `rows` is reported by its length, without holding it in memory for a diff.
const DIFFED_SURPLUS: u64 = 100_000;
/// The help of a mistake shows at most this many rows of `contains` or `excludes`.
const SHOWN_ROWS: usize = 10;

/// Says that the answer has just these rows, in any order.
pub struct ExactRowsMatcher {
    /// The number of columns that are compared, from the first.
    width: usize,
    rows: Vec<Vec<Value>>,
    span: Span,
}

impl ExactRowsMatcher {
    /// Binds the matcher, or gives `None` after a mistake. A column that a row leaves out is null, but the
    /// commit times of a change feed are compared only if some row gives one.
    pub(super) fn bind(listed: &At<RowList>, schema: &Schema, mistakes: &mut Mistakes) -> Option<Self> {
        let patterns = RowPattern::bind_all(listed, schema, mistakes)?;
        let mut width = schema.fields.len();
        if ends_in_commit_time(schema)
            && !patterns.iter().any(|pattern| pattern.columns.contains(&(width - 1)))
        {
            width -= 1;
        }
        let rows = patterns.into_iter().map(|pattern| pattern.into_row(width)).collect();
        Some(Self { width, rows, span: listed.span })
    }

    /// Gives a mistake, with the difference as its help, unless the answer has just these rows.
    pub(super) fn check(&self, answer: &ModelAnswer) -> Result<(), BuildError> {
        let answer = answer.projected(&(0..self.width).collect::<Vec<_>>());
        if answer.len() > self.rows.len() as u64 + DIFFED_SURPLUS {
            let message = format!("expected {}, found {}", text::count(self.rows.len(), "row"), answer.len());
            return Err(unmet(self.span, message).into());
        }
        let schema = all_nullable(&answer.schema);
        let mut columns = Vec::new();
        for (position, field) in schema.fields.iter().enumerate() {
            let values: Vec<&Value> = self.rows.iter().map(|row| &row[position]).collect();
            columns.push(arrays::from_values(&values, &field.data_type)?);
        }
        let expected = RecordBatch::try_new(schema.to_arrow(), columns)?;
        let Some(diff) = diff_rows(&schema, &[expected], &answer.to_batches()?) else { return Ok(()) };
        let help = format!("`-` is only in `expect`, `+` only in the table\n{diff}");
        Err(unmet(self.span, "the rows are not those of `expect`").help(help).into())
    }
}

/// Says that for each pattern the answer has a row that fits it, or that it has none.
pub struct PresenceMatcher {
    patterns: Vec<RowPattern>,
    /// This is true for `contains`, and false for `excludes`.
    is_wanted: bool,
}

/// For each set of columns that some pattern gives, the keys of the values that are sought in them.
type SoughtKeys<'a> = HashMap<&'a [usize], HashSet<Vec<u8>>>;
/// A set of columns, and the key of the values that a row has in them.
type FoundKey<'a> = (&'a [usize], Vec<u8>);

impl PresenceMatcher {
    /// Binds the matcher, or gives `None` after a mistake.
    pub(super) fn bind(
        listed: &RowList,
        is_wanted: bool,
        schema: &Schema,
        mistakes: &mut Mistakes,
    ) -> Option<Self> {
        Some(Self { patterns: RowPattern::bind_all(listed, schema, mistakes)?, is_wanted })
    }

    /// Gives a mistake, shown at the first pattern that does not hold, unless all do.
    pub(super) fn check(&self, answer: &ModelAnswer) -> Result<(), BuildError> {
        let found = self.search(answer)?;
        let mut wrong = Vec::new();
        for pattern in &self.patterns {
            let is_there = found.contains(&(pattern.columns.as_slice(), row_key(&pattern.values)));
            if is_there != self.is_wanted {
                wrong.push(pattern);
            }
        }
        let Some(first) = wrong.first() else { return Ok(()) };
        let (message, sign) = if self.is_wanted {
            ("a row of `contains` is not there", '-')
        } else {
            ("a row of `excludes` is there", '+')
        };
        let mut shown =
            wrong.iter().take(SHOWN_ROWS).map(|pattern| format!("{sign} {}", pattern.show(&answer.schema)));
        Err(unmet(first.span, message).help(shown.join("\n")).into())
    }

    /// Finds the patterns that some row fits, in one pass over the answer.
    fn search(&self, answer: &ModelAnswer) -> Result<HashSet<FoundKey<'_>>, BuildError> {
        let mut sought = SoughtKeys::default();
        for pattern in &self.patterns {
            sought.entry(&pattern.columns).or_default().insert(row_key(&pattern.values));
        }
        let needed_columns: Vec<usize> = sought.keys().flat_map(|columns| columns.iter().copied()).collect();
        let mut found = HashSet::default();
        answer.rows().scan(
            &needed_columns,
            |batch| Ok(search_batch(&batch, &answer.schema, &sought)),
            |keys| {
                found.extend(keys);
                Ok(())
            },
        )?;
        Ok(found)
    }
}

fn search_batch<'a>(batch: &Batch, schema: &Schema, sought: &SoughtKeys<'a>) -> Vec<FoundKey<'a>> {
    let mut found = Vec::new();
    for (&columns, keys) in sought {
        for row in 0..batch.len {
            let mut values = Vec::with_capacity(columns.len());
            for &column in columns {
                values.push(arrays::value_at(&batch.columns[column], row, &schema.fields[column].data_type));
            }
            let key = row_key(&values);
            if keys.contains(&key) {
                found.push((columns, key));
            }
        }
    }
    found
}

/// A row as a matcher lists it, which may give only some of the columns.
struct RowPattern {
    /// The positions of the columns that are given.
    columns: Vec<usize>,
    /// The value of each of those columns.
    values: Vec<Value>,
    span: Span,
}

impl RowPattern {
    /// Reads the rows of a matcher, or gives `None` after a mistake.
    fn bind_all(listed: &RowList, schema: &Schema, mistakes: &mut Mistakes) -> Option<Vec<Self>> {
        let before = mistakes.count();
        let whole = all_nullable(schema);
        // A row of a change feed that is written as a list may stop short of the commit time.
        let mut short = whole.clone();
        if ends_in_commit_time(schema) {
            short.fields.pop();
        }
        let mut patterns = Vec::new();
        for row in &listed.0 {
            let is_short = row.items().is_some_and(|items| items.len() == short.fields.len());
            patterns.extend(Self::bind(row, if is_short { &short } else { &whole }, mistakes));
        }
        (mistakes.count() == before).then_some(patterns)
    }

    fn bind(row: &Node, schema: &Schema, mistakes: &mut Mistakes) -> Option<Self> {
        let mut pattern = Self { columns: Vec::new(), values: Vec::new(), span: row.span };
        for (column, cell) in values::cells(row, schema, mistakes)?.into_iter().enumerate() {
            if let Some(cell) = cell {
                pattern.columns.push(column);
                pattern.values.push(values::of_field(cell, &schema.fields[column], mistakes));
            }
        }
        Some(pattern)
    }

    /// Makes a whole row, with null in the columns that are not given.
    fn into_row(self, width: usize) -> Vec<Value> {
        let mut row = vec![Value::Null; width];
        for (column, value) in self.columns.into_iter().zip(self.values) {
            row[column] = value;
        }
        row
    }

    fn show(&self, schema: &Schema) -> String {
        let mut cells = Vec::new();
        for (column, value) in self.columns.iter().zip(&self.values) {
            cells.push(format!("{}: {value}", schema.fields[*column].name));
        }
        format!("{{{}}}", cells.join(", "))
    }
}

/// Whether these are the columns of a change feed, of which the last is the time of each row's commit.
fn ends_in_commit_time(schema: &Schema) -> bool {
    schema.fields.len() > 1 && schema.names().last() == Some(keys::COMMIT_TIMESTAMP)
}

/// Lets every column be null, since an author may expect a null even where there can be none.
fn all_nullable(schema: &Schema) -> Schema {
    Schema::new(schema.fields.iter().map(|field| Field { nullable: true, ..field.clone() }).collect())
}
