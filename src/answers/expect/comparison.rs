//! The keys `columns`, `tolerance` and `relative_tolerance`, which say how listed rows are compared.

use crate::compare::{BadTolerance, Tolerance};
use crate::diagnostic::codes::spec as codes;
use crate::protocol::{Field, Schema, keys};
use crate::spec::grammar::ExpectedRows;
use crate::spec::{Mistake, Mistakes, Node, values};

/// What `columns` and the tolerances say of how listed rows are compared with an answer's.
#[derive(Clone)]
pub(super) struct RowComparison {
    /// The positions in the answer of the columns that are compared.
    pub columns: Vec<usize>,
    /// Those columns, each of which may be null.
    pub schema: Schema,
    /// Whether `columns` has chosen them.
    are_chosen: bool,
    /// Whether the last column is the commit time of a change feed, which rows need not give.
    pub has_optional_time: bool,
    pub tolerance: Option<Tolerance>,
}

impl RowComparison {
    /// Gives `None` after a mistake.
    pub fn bind(expected: &ExpectedRows, schema: &Schema, mistakes: &mut Mistakes) -> Option<Self> {
        mistakes.keep(check_has_listed_rows(expected))?;
        let tolerance = mistakes.keep(tolerance_of(expected))?;
        let columns = match &expected.columns {
            Some(names) => values::column_indexes(
                "columns",
                names,
                |name| values::column_index(schema, name, name.span),
                mistakes,
            )?,
            None => (0..schema.fields.len()).collect(),
        };
        // An author may expect a null even where there can be none.
        let fields = columns.iter().map(|column| Field { nullable: true, ..schema.fields[*column].clone() });
        let are_chosen = expected.columns.is_some();
        let has_optional_time = !are_chosen && ends_in_commit_time(schema);
        Some(Self {
            schema: Schema::new(fields.collect()),
            columns,
            are_chosen,
            has_optional_time,
            tolerance,
        })
    }

    /// The same, without the commit time.
    pub fn without_commit_time(&self) -> Self {
        let mut shorter = Self { has_optional_time: false, ..self.clone() };
        shorter.columns.pop();
        shorter.schema.fields.pop();
        shorter
    }

    /// A listed row without the columns that are not chosen, if it is a mapping that has all that are. Any other
    /// row stays as it is, so that a name which was meant to be compared is never passed over.
    pub fn chosen_part(&self, row: &Node) -> Node {
        let Some(entries) = row.entries().filter(|_| self.are_chosen) else { return row.clone() };
        let mut chosen = entries.to_vec();
        chosen.retain(|(name, _)| self.schema.index_of(name.key_text()).is_some());
        if chosen.len() < self.columns.len() { row.clone() } else { Node::map(chosen, row.span) }
    }

    /// The help of a mistake, with a line about the tolerance if there is one.
    pub fn help(&self, shown: String) -> String {
        match self.tolerance {
            Some(tolerance) => format!("{shown}\n{tolerance}"),
            None => shown,
        }
    }
}

/// Refuses a key that says how to compare rows where none are listed, since it would check nothing.
fn check_has_listed_rows(expected: &ExpectedRows) -> Result<(), Mistake> {
    if expected.rows.is_some() || expected.contains.is_some() || expected.excludes.is_some() {
        return Ok(());
    }
    if let Some(columns) = &expected.columns {
        let message = "`columns` needs `rows`, `contains` or `excludes` beside it";
        let help = "to say which columns there are, write `schema: {id: int, name: string}`";
        return Err(Mistake::new(codes::MISSING_KEY, columns.span, message).help(help));
    }
    if let Some(tolerance) = expected.tolerance.as_ref().or(expected.relative_tolerance.as_ref()) {
        let message = "a tolerance needs `rows`, `contains` or `excludes` beside it";
        return Err(Mistake::new(codes::MISSING_KEY, tolerance.span, message));
    }
    Ok(())
}

fn tolerance_of(expected: &ExpectedRows) -> Result<Option<Tolerance>, Mistake> {
    let (absolute, relative) = (&expected.tolerance, &expected.relative_tolerance);
    Tolerance::of_given(absolute.as_deref().copied(), relative.as_deref().copied()).map_err(|cause| {
        let given = match cause {
            BadTolerance::Absolute(_) => absolute,
            BadTolerance::Relative(_) => relative,
        };
        let span = given.as_ref().map(|given| given.span).unwrap_or_default();
        Mistake::new(codes::BAD_VALUE, span, cause.to_string())
    })
}

/// Whether these are the columns of a change feed, of which the last is the time of each row's commit.
fn ends_in_commit_time(schema: &Schema) -> bool {
    schema.fields.len() > 1 && schema.names().last() == Some(keys::COMMIT_TIMESTAMP)
}
