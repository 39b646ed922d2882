//! The matchers that list rows: `rows`, `contains` and `excludes`.

use arrow::array::RecordBatch;
use foldhash::{HashMap, HashSet};
use itertools::Itertools;

use super::comparison::RowComparison;
use super::unmet;
use crate::compare::{RowGroups, Tolerance, diff_rows_within, row_key};
use crate::model::BuildError;
use crate::model::query::ModelAnswer;
use crate::model::rows::Batch;
use crate::protocol::schema::quote_name;
use crate::protocol::{Schema, Value, arrays};
use crate::spec::grammar::RowList;
use crate::spec::{At, Mistakes, Node, Span, values};
use crate::text;

/// An answer this much longer than `rows` is reported by its length, without holding it in memory for a diff.
const DIFFED_SURPLUS: u64 = 100_000;
/// The help of a mistake shows at most this many rows of `contains` or `excludes`.
const SHOWN_ROWS: usize = 10;

/// Says that the answer has just these rows, in any order.
pub struct ExactRowsMatcher {
    comparison: RowComparison,
    rows: Vec<Vec<Value>>,
    /// The names of the columns that every row leaves out.
    left_out: Vec<String>,
    span: Span,
}

impl ExactRowsMatcher {
    /// Binds the matcher, or gives `None` after a mistake. A column that a row leaves out is null, but the
    /// commit times of a change feed are compared only if some row gives one.
    pub(super) fn bind(
        listed: &At<RowList>,
        comparison: &RowComparison,
        mistakes: &mut Mistakes,
    ) -> Option<Self> {
        let patterns = RowPattern::bind_all(listed, comparison, mistakes)?;
        let mut comparison = comparison.clone();
        if comparison.has_optional_time
            && !patterns.iter().any(|pattern| pattern.columns.contains(&(comparison.columns.len() - 1)))
        {
            comparison = comparison.without_commit_time();
        }
        let mut left_out = Vec::new();
        for (column, name) in comparison.schema.names().enumerate() {
            if !patterns.is_empty() && !patterns.iter().any(|pattern| pattern.columns.contains(&column)) {
                left_out.push(quote_name(name));
            }
        }
        let rows = patterns.into_iter().map(|pattern| pattern.into_row(comparison.columns.len())).collect();
        Some(Self { comparison, rows, left_out, span: listed.span })
    }

    /// Gives a mistake, with the difference as its help, unless the answer has just these rows.
    pub(super) fn check(&self, answer: &ModelAnswer) -> Result<(), BuildError> {
        let RowComparison { columns, schema, tolerance, .. } = &self.comparison;
        let answer = answer.projected(columns);
        if answer.len() > self.rows.len() as u64 + DIFFED_SURPLUS {
            let message = format!("expected {}, found {}", text::count(self.rows.len(), "row"), answer.len());
            return Err(unmet(self.span, message).into());
        }
        let mut columns = Vec::new();
        for (position, field) in schema.fields.iter().enumerate() {
            let values: Vec<&Value> = self.rows.iter().map(|row| &row[position]).collect();
            columns.push(arrays::from_values(&values, &field.data_type)?);
        }
        let expected = RecordBatch::try_new(schema.to_arrow(), columns)?;
        let Some(diff) = diff_rows_within(*tolerance, schema, &[expected], &answer.to_batches()?) else {
            return Ok(());
        };
        let mut help = format!("`-` is only in `expect`, `+` only in the table\n{diff}");
        if !self.left_out.is_empty() {
            let names = self.left_out.join(", ");
            help += &format!(
                "\nnull is expected in {names}, which no row gives; `columns` says which to compare"
            );
        }
        Err(unmet(self.span, "the rows are not those of `expect`").help(self.comparison.help(help)).into())
    }
}

/// Says that for each pattern the answer has a row that fits it, or that it has none.
pub struct PresenceMatcher {
    comparison: RowComparison,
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
        comparison: &RowComparison,
        mistakes: &mut Mistakes,
    ) -> Option<Self> {
        let patterns = RowPattern::bind_all(listed, comparison, mistakes)?;
        Some(Self { comparison: comparison.clone(), patterns, is_wanted })
    }

    /// Gives a mistake, shown at the first pattern that does not hold, unless all do.
    pub(super) fn check(&self, answer: &ModelAnswer) -> Result<(), BuildError> {
        let answer = answer.projected(&self.comparison.columns);
        let are_there = match self.comparison.tolerance {
            Some(tolerance) => self.search_within(tolerance, &answer)?,
            None => self.search(&answer)?,
        };
        let mut wrong = Vec::new();
        for (pattern, is_there) in self.patterns.iter().zip(are_there) {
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
        let mut shown = shown.join("\n");
        if wrong.len() > SHOWN_ROWS {
            shown += &format!("\n{sign} … and {} more", wrong.len() - SHOWN_ROWS);
        }
        Err(unmet(first.span, message).help(self.comparison.help(shown)).into())
    }

    /// For each pattern, whether some row fits it. This takes one pass over the answer.
    fn search(&self, answer: &ModelAnswer) -> Result<Vec<bool>, BuildError> {
        let mut sought = SoughtKeys::default();
        for pattern in &self.patterns {
            sought.entry(&pattern.columns).or_default().insert(row_key(&pattern.values));
        }
        let needed_columns: Vec<usize> = sought.keys().flat_map(|columns| columns.iter().copied()).collect();
        let mut found: HashSet<FoundKey> = HashSet::default();
        answer.rows().scan(
            &needed_columns,
            |batch| Ok(search_batch(&batch, &answer.schema, &sought)),
            |keys| {
                found.extend(keys);
                Ok(())
            },
        )?;
        let keys = self.patterns.iter().map(|pattern| (pattern.columns.as_slice(), row_key(&pattern.values)));
        Ok(keys.map(|key| found.contains(&key)).collect())
    }

    /// As [`search`](Self::search), with a pass for each set of columns that some pattern gives.
    fn search_within(&self, tolerance: Tolerance, answer: &ModelAnswer) -> Result<Vec<bool>, BuildError> {
        let mut are_there = vec![false; self.patterns.len()];
        let by_columns = (0..self.patterns.len()).into_group_map_by(|index| &self.patterns[*index].columns);
        for (columns, indexes) in by_columns {
            let mut groups = RowGroups::default();
            for index in &indexes {
                groups.add_expected(self.patterns[*index].values.clone());
            }
            answer.rows().scan(columns, Ok, |batch| {
                for row in 0..batch.len {
                    groups.add_actual(values_at(&batch, row, columns, &answer.schema));
                }
                Ok(())
            })?;
            for (index, is_there) in indexes.into_iter().zip(groups.found_rows(tolerance)) {
                are_there[index] = is_there;
            }
        }
        Ok(are_there)
    }
}

fn search_batch<'a>(batch: &Batch, schema: &Schema, sought: &SoughtKeys<'a>) -> Vec<FoundKey<'a>> {
    let mut found = Vec::new();
    for (&columns, keys) in sought {
        for row in 0..batch.len {
            let key = row_key(&values_at(batch, row, columns, schema));
            if keys.contains(&key) {
                found.push((columns, key));
            }
        }
    }
    found
}

fn values_at(batch: &Batch, row: usize, columns: &[usize], schema: &Schema) -> Vec<Value> {
    let mut values = Vec::with_capacity(columns.len());
    for &column in columns {
        values.push(arrays::value_at(&batch.columns[column], row, &schema.fields[column].data_type));
    }
    values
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
    fn bind_all(listed: &RowList, comparison: &RowComparison, mistakes: &mut Mistakes) -> Option<Vec<Self>> {
        let before = mistakes.count();
        let whole = &comparison.schema;
        // A row of a change feed that is written as a list may stop short of the commit time.
        let mut short = whole.clone();
        if comparison.has_optional_time {
            short.fields.pop();
        }
        let mut patterns = Vec::new();
        for row in &listed.0 {
            let is_short = row.items().is_some_and(|items| items.len() == short.fields.len());
            patterns.extend(Self::bind(
                &comparison.chosen_part(row),
                if is_short { &short } else { whole },
                mistakes,
            ));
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
