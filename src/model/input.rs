//! The four forms of ROWS, read under the table's schema, with defaults and generated columns filled.

use std::path::Path;

use arrow::array::BooleanArray;
use arrow::compute::kernels::zip::zip;

use super::rows::{BuildError, Formula, LazyRows, OutputColumn};
use super::rules::{Filler, Rules, as_read};
use super::{Definition, parquet_input};
use crate::diagnostic::codes::spec as codes;
use crate::protocol::{DataType, Field, Schema, Value, arrays};
use crate::spec::grammar::{Generate, RowSource, UNKNOWN_TYPE};
use crate::spec::{Mistake, Mistakes, Node, Span, values};

/// The rows of one commit. An identity column is null where it is yet to be numbered.
#[derive(Debug, Default)]
pub struct Input {
    pub groups: Vec<Group>,
    pub rows_per_file: Option<u32>,
    /// For each column, whether any row gives it.
    pub given: Vec<bool>,
}

/// Rows that make one file a partition.
#[derive(Debug)]
pub struct Group {
    pub rows: LazyRows,
    /// Where each row was written; empty for rows that were not listed.
    pub spans: Vec<Span>,
    /// `files` lists it, so it makes a file even if it has no rows.
    pub is_a_file: bool,
}

pub struct Loader<'a> {
    pub definition: &'a Definition,
    pub rules: &'a Rules,
    /// The folder that `from` is relative to.
    pub folder: &'a Path,
    /// False for rows that only supply keys, and so may leave out `not null` columns.
    pub will_be_stored: bool,
    pub mistakes: &'a mut Mistakes,
}

impl Loader<'_> {
    pub fn load(mut self, source: &RowSource) -> Result<Input, BuildError> {
        let mut input = Input { given: vec![false; self.definition.width()], ..Input::default() };
        let unlisted = |rows| Group { rows, spans: Vec::new(), is_a_file: false };
        let before = self.mistakes.count();
        input.groups = match source {
            RowSource::Listed(rows) => vec![self.listed(&rows.0, false, &mut input.given)?],
            RowSource::Files(files) => files
                .0
                .iter()
                .map(|rows| self.listed(&rows.0, true, &mut input.given))
                .collect::<Result<_, _>>()?,
            RowSource::Generate(generate) => {
                input.rows_per_file = generate.rows_per_file.map(u32::from);
                vec![unlisted(self.generated(generate, &mut input.given)?)]
            }
            RowSource::From(path) => {
                let (rows, columns) =
                    parquet_input::read(&self.folder.join(&path.value), &self.definition.schema, path.span)?;
                let mut outputs = vec![None; self.definition.width()];
                for (position, column) in columns.into_iter().enumerate() {
                    self.check_may_be_given(column, path.span);
                    outputs[column] = Some(OutputColumn::Column(position));
                }
                vec![unlisted(self.completed(&rows, outputs, path.span, &mut input.given))]
            }
        };
        // Rows with holes in them would only cause further mistakes.
        if self.mistakes.count() > before {
            input.groups.clear();
        }
        Ok(input)
    }

    fn field(&self, column: usize) -> Field {
        let field = &self.definition.schema.fields[column];
        // Null in an identity column means "number this row", so it cannot also be a value.
        Field {
            nullable: field.nullable && !matches!(self.rules.fillers[column], Filler::Identity(_)),
            ..field.clone()
        }
    }

    fn check_may_be_given(&mut self, column: usize, span: Span) {
        if matches!(self.rules.fillers[column], Filler::Identity(identity) if !identity.allow_explicit) {
            let message = format!(
                "`{}` is an identity column, so rows cannot give it",
                self.definition.schema.fields[column].name
            );
            self.mistakes.add(
                Mistake::new(codes::CONSTRAINT, span, message)
                    .help("write the row as a mapping without it, or set `allow_explicit`"),
            );
        }
    }

    /// The value of a column that a row leaves out, before generated and identity columns are filled.
    fn left_out(&mut self, column: usize, span: Span) -> Value {
        let field = &self.definition.schema.fields[column];
        let Filler::Default(value) = &self.rules.fillers[column] else { return Value::Null };
        if value.is_null() && !field.nullable && self.will_be_stored {
            self.mistakes.add(values::null_in_not_null(&field.name, span));
        }
        value.clone()
    }

    fn listed(&mut self, rows: &[Node], is_a_file: bool, given: &mut [bool]) -> Result<Group, BuildError> {
        let schema = &self.definition.schema;
        let fields: Vec<Field> = (0..schema.fields.len()).map(|column| self.field(column)).collect();
        let mut columns = vec![Vec::with_capacity(rows.len()); fields.len()];
        let mut left_out = vec![Vec::new(); fields.len()];
        let mut spans = Vec::new();
        for row in rows {
            let before = self.mistakes.count();
            let Some(cells) = values::cells(row, schema, self.mistakes) else { continue };
            let has_unknown_column = self.mistakes.count() > before;
            for (column, cell) in cells.iter().enumerate() {
                columns[column].push(match cell {
                    Some(cell) => {
                        given[column] = true;
                        self.check_may_be_given(column, cell.span);
                        values::of_field(cell, &fields[column], self.mistakes)
                    }
                    None if has_unknown_column => Value::Null,
                    None => self.left_out(column, row.span),
                });
                left_out[column].push(cell.is_none());
            }
            spans.push(row.span);
            if self.mistakes.count() > before {
                spans.pop();
                columns.iter_mut().for_each(|column| column.truncate(spans.len()));
                left_out.iter_mut().for_each(|column| column.truncate(spans.len()));
            }
        }
        let array = |(column, field): (&Vec<Value>, &Field)| {
            arrays::from_values(&column.iter().collect::<Vec<_>>(), &field.data_type)
        };
        let rows = LazyRows::from_arrays(
            columns.iter().zip(&fields).map(array).collect::<Result<_, _>>()?,
            spans.len(),
        );
        let rows = self.as_read(&rows);
        Ok(Group { rows: self.generate_where(&rows, &left_out)?, spans, is_a_file })
    }

    fn as_read(&self, rows: &LazyRows) -> LazyRows {
        rows.derived(
            (0..rows.width())
                .map(|column| as_read(OutputColumn::Column(column), column, self.definition))
                .collect(),
        )
    }

    /// Fills generated columns in the listed rows that leave them out.
    fn generate_where(&self, rows: &LazyRows, left_out: &[Vec<bool>]) -> Result<LazyRows, BuildError> {
        if rows.is_empty() || !self.will_be_stored || self.rules.generated().next().is_none() {
            return Ok(rows.clone());
        }
        let filled = |batch: Result<super::rows::Batch, BuildError>| {
            let mut batch = batch?;
            for (column, formula) in self.rules.generated() {
                let mask = BooleanArray::from(left_out[column][batch.start as usize..][..batch.len].to_vec());
                batch.columns[column] =
                    zip(&mask, &formula.evaluate(&batch.columns, batch.len)?, &batch.columns[column])?;
            }
            Ok(LazyRows::from_arrays(batch.columns, batch.len))
        };
        let parts = rows
            .batches(0..rows.len(), &rows.all_columns())
            .map(filled)
            .collect::<Result<Vec<_>, BuildError>>()?;
        Ok(self.as_read(&LazyRows::chain(parts)))
    }

    fn generated(&mut self, generate: &Generate, given: &mut [bool]) -> Result<LazyRows, BuildError> {
        let (start, count) = (generate.start.unwrap_or(0), generate.count.value as u32);
        if start.checked_add(i64::from(count.saturating_sub(1))).is_none() {
            return Err(
                Mistake::new(codes::EVALUATION, generate.count.span, "`i` would overflow a long").into()
            );
        }
        let numbers = row_numbers();
        let mut outputs = vec![None; self.definition.width()];
        for (name, sql) in generate.columns.iter() {
            let Some(column) =
                self.mistakes.keep(values::column_index(&self.definition.schema, name, name.span))
            else {
                continue;
            };
            self.check_may_be_given(column, name.span);
            let field = self.field(column);
            let formula = (!field.metadata.contains_key(UNKNOWN_TYPE))
                .then(|| self.mistakes.keep(Formula::assigned(sql, &numbers, &field)));
            let output = formula
                .flatten()
                .map_or(OutputColumn::Constant(Value::Null, field.data_type), OutputColumn::Computed);
            if outputs[column].replace(output).is_some() {
                self.mistakes.add(Mistake::new(
                    codes::DUPLICATE_KEY,
                    name.span,
                    format!("`{}` is given twice; names ignore case", name.value),
                ));
            }
        }
        Ok(self.completed(&LazyRows::numbers(start, count), outputs, generate.count.span, given))
    }

    /// The table's columns, of outputs for some of them.
    fn completed(
        &mut self,
        source: &LazyRows,
        outputs: Vec<Option<OutputColumn>>,
        span: Span,
        given: &mut [bool],
    ) -> LazyRows {
        given.iter_mut().zip(&outputs).for_each(|(given, output)| *given = output.is_some());
        let output = |(column, output): (usize, Option<OutputColumn>)| {
            let output = output.unwrap_or_else(|| {
                OutputColumn::Constant(
                    self.left_out(column, span),
                    self.definition.schema.fields[column].data_type.clone(),
                )
            });
            as_read(output, column, self.definition)
        };
        let rows = source.derived(outputs.into_iter().enumerate().map(output).collect());
        if self.will_be_stored { regenerate(&rows, given, self.definition, self.rules) } else { rows }
    }
}

/// What the expressions of `generate` read: the row's number, `i`.
pub fn row_numbers() -> Schema {
    Schema::new(vec![Field { nullable: false, ..Field::new("i", DataType::Long) }])
}

/// Computes the generated columns that are not `given`. Columns beyond the table's pass through.
pub fn regenerate(rows: &LazyRows, given: &[bool], definition: &Definition, rules: &Rules) -> LazyRows {
    let mut outputs: Vec<OutputColumn> = (0..rows.width()).map(OutputColumn::Column).collect();
    for (column, formula) in rules.generated().filter(|(column, _)| !given[*column]) {
        outputs[column] = as_read(OutputColumn::Computed(formula.clone()), column, definition);
    }
    rows.derived(outputs)
}
