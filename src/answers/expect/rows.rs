//! The matchers that are about rows.

use std::ops::RangeInclusive;

use arrow::array::{ArrayRef, RecordBatch};
use foldhash::{HashMap, HashSet};

use super::{failed, plural};
use crate::compare::{diff_rows, row_key};
use crate::model::query::ModelAnswer;
use crate::model::rows::{Batch, BuildError, Formula};
use crate::model::show_row;
use crate::protocol::{Field, Schema, Value, arrays, keys};
use crate::spec::grammar::{Expect, RowList, Sql};
use crate::spec::{At, Mistake, Mistakes, Span, values};

/// An answer this much longer than `rows` is reported by its length, without holding it for a diff.
const DIFFED_SURPLUS: u64 = 100_000;

/// One matcher, bound to the schema of the rows that it is about.
pub enum BoundMatcher {
    /// The columns compared, and their values in each row.
    Exactly {
        columns: Vec<usize>,
        rows: Vec<Vec<Value>>,
        span: Span,
    },
    Presence {
        patterns: Vec<Pattern>,
        wanted: bool,
    },
    /// The number of rows of which the condition is true, or not true where it is `negated`.
    Tally {
        condition: Option<Formula>,
        negated: bool,
        allowed: RangeInclusive<u64>,
        span: Span,
    },
}

/// Some of a row's columns.
pub struct Pattern {
    columns: Vec<usize>,
    values: Vec<Value>,
    span: Span,
}

impl BoundMatcher {
    /// Those of an `expect` that have no mistake in them.
    pub fn all(expected: &Expect, schema: &Schema, mistakes: &mut Mistakes) -> Vec<Self> {
        let mut matchers = Vec::new();
        if let Some(rows) = &expected.rows {
            matchers.extend(
                patterns(rows, schema, mistakes).map(|patterns| Self::exactly(patterns, schema, rows.span)),
            );
        }
        for (rows, wanted) in [(&expected.contains, true), (&expected.excludes, false)] {
            matchers.extend(
                rows.as_ref()
                    .and_then(|rows| patterns(rows, schema, mistakes))
                    .map(|patterns| Self::Presence { patterns, wanted }),
            );
        }
        let mut tally = |sql: Option<&At<Sql>>, negated, allowed, span| {
            let condition = mistakes.keep(sql.map(|sql| Formula::predicate(sql, schema)).transpose());
            matchers.extend(condition.map(|condition| Self::Tally { condition, negated, allowed, span }));
        };
        expected.count.iter().for_each(|count| tally(None, false, count.value..=count.value, count.span));
        for (conditions, negated, allowed) in [
            (&expected.all, true, 0..=0),
            (&expected.any, false, 1..=u64::MAX),
            (&expected.none, false, 0..=0),
        ] {
            conditions.iter().for_each(|sql| tally(Some(sql), negated, allowed.clone(), sql.span));
        }
        for (counts, has_floor, has_ceiling) in [
            (&expected.exactly, true, true),
            (&expected.at_least, true, false),
            (&expected.at_most, false, true),
        ] {
            for given in counts {
                let allowed = if has_floor { given.count } else { 0 }..=if has_ceiling {
                    given.count
                } else {
                    u64::MAX
                };
                tally(given.r#where.as_ref(), false, allowed, given.span);
            }
        }
        matchers
    }

    /// A column left out is null, but a change feed's times are compared only if some row gives one.
    fn exactly(patterns: Vec<Pattern>, schema: &Schema, span: Span) -> Self {
        let width = schema.fields.len();
        let ignores_times = ends_in_commit_time(schema)
            && patterns.iter().all(|pattern| !pattern.columns.contains(&(width - 1)));
        let width = width - usize::from(ignores_times);
        let whole = |pattern: Pattern| {
            let mut row = vec![Value::Null; width];
            pattern.columns.into_iter().zip(pattern.values).for_each(|(column, value)| row[column] = value);
            row
        };
        Self::Exactly { columns: (0..width).collect(), rows: patterns.into_iter().map(whole).collect(), span }
    }

    pub fn check(&self, answer: &ModelAnswer) -> Result<(), BuildError> {
        match self {
            Self::Exactly { columns, rows, span } => check_exactly(&answer.projected(columns), rows, *span),
            Self::Presence { patterns, wanted } => check_presence(answer, patterns, *wanted),
            Self::Tally { condition, negated, allowed, span } => {
                check_tally(answer, condition.as_ref(), *negated, allowed, *span)
            }
        }
    }
}

fn ends_in_commit_time(schema: &Schema) -> bool {
    schema.fields.len() > 1 && schema.names().last() == Some(keys::COMMIT_TIMESTAMP)
}

/// Any value may be null here: the author may well expect what cannot be.
fn lenient(schema: &Schema) -> Schema {
    Schema::new(schema.fields.iter().map(|field| Field { nullable: true, ..field.clone() }).collect())
}

fn patterns(rows: &RowList, schema: &Schema, mistakes: &mut Mistakes) -> Option<Vec<Pattern>> {
    let before = mistakes.count();
    let whole = lenient(schema);
    let without_time =
        Schema::new(whole.fields[..whole.fields.len() - usize::from(ends_in_commit_time(schema))].to_vec());
    let pattern = |row: &crate::spec::Node| {
        let schema = if row.items().is_some_and(|items| items.len() == without_time.fields.len()) {
            &without_time
        } else {
            &whole
        };
        let given = values::cells(row, schema, mistakes)?
            .into_iter()
            .enumerate()
            .filter_map(|(column, cell)| Some((column, cell?)));
        let (columns, values) = given
            .map(|(column, cell)| (column, values::of_field(cell, &schema.fields[column], mistakes)))
            .unzip();
        Some(Pattern { columns, values, span: row.span })
    };
    let patterns = rows.0.iter().filter_map(pattern).collect();
    (mistakes.count() == before).then_some(patterns)
}

fn check_exactly(answer: &ModelAnswer, rows: &[Vec<Value>], span: Span) -> Result<(), BuildError> {
    if answer.len() > rows.len() as u64 + DIFFED_SURPLUS {
        return Err(failed(
            span,
            format!("expected {}, found {}", plural(rows.len() as u64, "row"), answer.len()),
        )
        .into());
    }
    let schema = lenient(&answer.schema);
    let column = |(column, field): (usize, &Field)| {
        arrays::from_values(&rows.iter().map(|row| &row[column]).collect::<Vec<_>>(), &field.data_type)
    };
    let columns: Vec<ArrayRef> = schema.fields.iter().enumerate().map(column).collect::<Result<_, _>>()?;
    match diff_rows(&schema, &[RecordBatch::try_new(schema.to_arrow(), columns)?], &answer.to_batches()?) {
        None => Ok(()),
        Some(diff) => Err(failed(span, "the rows are not those of `expect`")
            .help(format!("`-` is only in `expect`, `+` only in the table\n{diff}"))
            .into()),
    }
}

fn check_presence(answer: &ModelAnswer, patterns: &[Pattern], wanted: bool) -> Result<(), BuildError> {
    let mut sought: HashMap<&[usize], HashSet<Vec<u8>>> = HashMap::default();
    for pattern in patterns {
        sought.entry(&pattern.columns).or_default().insert(row_key(&pattern.values));
    }
    let mut found = HashSet::default();
    let find = |batch: Batch| {
        let key = |columns: &[usize], row| {
            row_key(
                &columns
                    .iter()
                    .map(|column| {
                        arrays::value_at(
                            &batch.columns[*column],
                            row,
                            &answer.schema.fields[*column].data_type,
                        )
                    })
                    .collect::<Vec<_>>(),
            )
        };
        let keys = sought.iter().flat_map(|(columns, keys)| {
            (0..batch.len).map(|row| (*columns, key(columns, row))).filter(|(_, key)| keys.contains(key))
        });
        Ok(keys.collect::<Vec<_>>())
    };
    answer.rows().scan(
        &sought.keys().flat_map(|columns| columns.iter().copied()).collect::<Vec<_>>(),
        find,
        |keys| {
            found.extend(keys);
            Ok(())
        },
    )?;
    let wrong: Vec<&Pattern> = patterns
        .iter()
        .filter(|pattern| found.contains(&(&pattern.columns[..], row_key(&pattern.values))) != wanted)
        .collect();
    let Some(first) = wrong.first() else { return Ok(()) };
    let show = |pattern: &&Pattern| {
        let cells = pattern
            .columns
            .iter()
            .zip(&pattern.values)
            .map(|(column, value)| format!("{}: {value}", answer.schema.fields[*column].name));
        format!("{} {{{}}}", if wanted { '-' } else { '+' }, cells.collect::<Vec<_>>().join(", "))
    };
    let message = if wanted { "a row of `contains` is not there" } else { "a row of `excludes` is there" };
    Err(failed(first.span, message)
        .help(wrong.iter().take(10).map(show).collect::<Vec<_>>().join("\n"))
        .into())
}

fn check_tally(
    answer: &ModelAnswer,
    condition: Option<&Formula>,
    negated: bool,
    allowed: &RangeInclusive<u64>,
    span: Span,
) -> Result<(), BuildError> {
    let rows = answer.rows();
    let (mut count, mut first) = (answer.len(), None);
    if let Some(condition) = condition {
        count = 0;
        let test = |batch: Batch| {
            let matches = condition.matches(&batch.columns, batch.len)?.into_parts().0;
            let counted = if negated { !&matches } else { matches };
            Ok((
                counted.count_set_bits() as u64,
                counted.set_indices().next().map(|row| batch.start + row as u32),
            ))
        };
        rows.scan(condition.expr.inputs(), test, |(more, position)| {
            (count, first) = (count + more, first.or(position));
            Ok(())
        })?;
    }
    if allowed.contains(&count) {
        return Ok(());
    }
    let expected = match (*allowed.start(), *allowed.end()) {
        (0, 0) => "no row".to_owned(),
        (least, u64::MAX) => format!("at least {}", plural(least, "row")),
        (0, most) => format!("at most {}", plural(most, "row")),
        (exact, _) => plural(exact, "row"),
    };
    let which = condition
        .map(|condition| {
            format!(" of which `{}` is {}true", condition.expr.sql(), if negated { "not " } else { "" })
        })
        .unwrap_or_default();
    let example = first
        .filter(|_| count > *allowed.end())
        .map(|position| show_row(&rows, position, &answer.schema))
        .transpose()?;
    Err(Mistake {
        help: example.map(|row| format!("one is {row}")),
        ..failed(span, format!("expected {expected}{which}, found {count}"))
    }
    .into())
}
