//! Loads the rows that an operation is given, in any of their forms: `rows`, `files`, `generate`, `from` or
//! `query`. They come out in the table's columns, with defaults and generated columns filled in.

use std::path::Path;

use arrow::array::BooleanArray;
use arrow::compute::kernels::zip::zip;

use super::rows::{Formula, LazyRows, OutputColumn, SharedNulls};
use super::rules::{Filler, Rules, as_read};
use super::{BuildError, Definition, parquet_input};
use crate::diagnostic::codes::spec as codes;
use crate::protocol::{DataType, Field, Schema, Value, arrays};
use crate::spec::grammar::{Generate, GivenRows, RowSource, Sql, UNKNOWN_TYPE};
use crate::spec::{At, Mistake, Mistakes, Node, Span, values};

/// The rows of one operation. An identity column is null where it is yet to be numbered.
#[derive(Debug, Default)]
pub struct InputRows {
    pub groups: Vec<InputGroup>,
    pub rows_per_file: Option<u32>,
    /// Says of each column whether any row gives it a value.
    pub given: Vec<bool>,
}

impl InputRows {
    /// Puts the rows of all groups end to end.
    pub fn all(&self) -> LazyRows {
        LazyRows::chain(self.groups.iter().map(|group| group.rows.clone()))
    }

    /// Finds where the row at a position of [`Self::all`] was written, if it was listed.
    pub fn span_of(&self, position: u32) -> Option<Span> {
        self.groups.iter().flat_map(|group| &group.spans).nth(position as usize).copied()
    }
}

/// Rows that become one data file in each partition that they have rows for.
#[derive(Debug)]
pub struct InputGroup {
    pub rows: LazyRows,
    /// Where each row was written. This is empty for rows that were not listed.
    pub spans: Vec<Span>,
    /// Whether `files` lists the group, in which case it becomes a file even if it has no rows.
    pub is_a_file: bool,
}

impl InputGroup {
    /// Rows that have no place of their own in the spec.
    pub fn unlisted(rows: LazyRows) -> Self {
        Self { rows, spans: Vec::new(), is_a_file: false }
    }

    /// Finds where a row was written. A row that was not listed has the span of its operation.
    pub fn span_of(&self, position: u32, operation: Span) -> Span {
        self.spans.get(position as usize).copied().unwrap_or(operation)
    }
}

/// What it takes to load rows for one version of a table.
pub struct RowLoader<'a> {
    pub definition: &'a Definition,
    pub rules: &'a Rules,
    /// The folder that `from` is relative to.
    pub folder: &'a Path,
    /// This is false for rows that only supply keys, and so may leave out `not null` columns.
    pub will_be_stored: bool,
    pub mistakes: &'a mut Mistakes,
}

/// One value of a listed row.
struct ListedValue {
    value: Value,
    is_left_out: bool,
}

impl RowLoader<'_> {
    /// Loads the rows. If they have a mistake, it is noted and there are none.
    pub fn load(mut self, rows: GivenRows) -> Result<InputRows, BuildError> {
        let mistakes_before = self.mistakes.count();
        let mut input = match self.own_rows(rows)? {
            Some(own) => self.fit(own)?,
            None => self.load_in_table_columns(rows.source)?,
        };
        // Rows with holes in them would only cause further mistakes.
        if self.mistakes.count() > mistakes_before {
            input.groups.clear();
        }
        Ok(input)
    }

    fn load_in_table_columns(&mut self, source: &RowSource) -> Result<InputRows, BuildError> {
        let mut given = vec![false; self.definition.width()];
        let mut groups = Vec::new();
        let mut rows_per_file = None;
        match source {
            RowSource::Listed(rows) => groups.push(self.load_listed(&rows.0, &mut given)?),
            RowSource::Files(files) => {
                for rows in &files.0 {
                    let group = self.load_listed(&rows.0, &mut given)?;
                    groups.push(InputGroup { is_a_file: true, ..group });
                }
            }
            RowSource::Generate(generate) => {
                rows_per_file = generate.rows_per_file.map(u32::from);
                groups.push(InputGroup::unlisted(self.load_generated(generate, &mut given)?));
            }
            RowSource::From(path) => {
                let rows = self.load_parquet(&self.folder.join(&path.value), path.span, &mut given)?;
                groups.push(InputGroup::unlisted(rows));
            }
            RowSource::Query(_) => unreachable!("a query has columns of its own"),
        }
        Ok(InputRows { groups, rows_per_file, given })
    }

    /// The field that a value given for this column must fit.
    pub fn field(&self, column: usize) -> Field {
        let mut field = self.definition.schema.fields[column].clone();
        // Null in an identity column means "number this row", so it cannot also be a value.
        if matches!(self.rules.fillers[column], Filler::Identity(_)) {
            field.nullable = false;
        }
        field
    }

    /// Notes a mistake if the column is an identity column that takes no values.
    pub fn check_may_be_given(&mut self, column: usize, span: Span) {
        if let Filler::Identity(identity) = &self.rules.fillers[column]
            && !identity.allow_explicit
        {
            let name = &self.definition.schema.fields[column].name;
            let message = format!("`{name}` is an identity column, so rows cannot give it");
            let help = "write the row as a mapping without it, or set `allow_explicit`";
            self.mistakes.add(Mistake::new(codes::CONSTRAINT, span, message).help(help));
        }
    }

    /// The value of a column that a row leaves out, before generated and identity columns are filled.
    fn value_when_left_out(&mut self, column: usize, span: Span) -> Value {
        let field = &self.definition.schema.fields[column];
        let Filler::Default(value) = &self.rules.fillers[column] else { return Value::Null };
        if value.is_null() && !field.nullable && self.will_be_stored {
            self.mistakes.add(values::null_in_not_null(&field.name, span));
        }
        value.clone()
    }

    fn load_listed(&mut self, nodes: &[Node], given: &mut [bool]) -> Result<InputGroup, BuildError> {
        let fields: Vec<Field> = (0..self.definition.width()).map(|column| self.field(column)).collect();
        let mut rows = Vec::with_capacity(nodes.len());
        let mut spans = Vec::with_capacity(nodes.len());
        for node in nodes {
            if let Some(row) = self.read_row(node, &fields, given) {
                rows.push(row);
                spans.push(node.span);
            }
        }
        let mut columns = Vec::with_capacity(fields.len());
        let mut nulls = SharedNulls::default();
        for (column, field) in fields.iter().enumerate() {
            let values: Vec<&Value> = rows.iter().map(|row| &row[column].value).collect();
            if values.iter().all(|value| value.is_null()) {
                columns.push(nulls.of(&field.data_type, rows.len()));
            } else {
                columns.push(arrays::from_values(&values, &field.data_type)?);
            }
        }
        let loaded = self.all_as_read(&LazyRows::from_arrays(columns, rows.len()));
        Ok(InputGroup { rows: self.generate_left_out(&loaded, &rows)?, spans, is_a_file: false })
    }

    /// Reads one listed row, unless it has a mistake.
    fn read_row(&mut self, node: &Node, fields: &[Field], given: &mut [bool]) -> Option<Vec<ListedValue>> {
        let mistakes_before = self.mistakes.count();
        let cells = values::cells(node, &self.definition.schema, self.mistakes)?;
        let has_unknown_column = self.mistakes.count() > mistakes_before;
        let mut row = Vec::with_capacity(fields.len());
        for (column, cell) in cells.iter().enumerate() {
            let value = match cell {
                Some(cell) => {
                    given[column] = true;
                    self.check_may_be_given(column, cell.span);
                    values::of_field(cell, &fields[column], self.mistakes)
                }
                // The unknown column may be this one misspelt, which need not be reported again as missing.
                None if has_unknown_column => Value::Null,
                None => self.value_when_left_out(column, node.span),
            };
            row.push(ListedValue { value, is_left_out: cell.is_none() });
        }
        if self.mistakes.count() > mistakes_before { None } else { Some(row) }
    }

    /// Applies [`as_read`] to every column.
    fn all_as_read(&self, rows: &LazyRows) -> LazyRows {
        let outputs =
            (0..rows.width()).map(|column| as_read(OutputColumn::Column(column), column, self.definition));
        rows.derived(outputs.collect())
    }

    /// Fills generated columns in those of the `listed` rows that leave them out.
    fn generate_left_out(
        &self,
        rows: &LazyRows,
        listed: &[Vec<ListedValue>],
    ) -> Result<LazyRows, BuildError> {
        if rows.is_empty() || !self.will_be_stored || self.rules.generated().next().is_none() {
            return Ok(rows.clone());
        }
        let mut parts = Vec::new();
        for batch in rows.batches(0..rows.len(), &rows.all_columns()) {
            let mut batch = batch?;
            let start = batch.start as usize;
            let listed = &listed[start..start + batch.len];
            for (column, formula) in self.rules.generated() {
                let is_left_out: Vec<bool> = listed.iter().map(|row| row[column].is_left_out).collect();
                let generated = formula.evaluate(&batch.columns, batch.len)?;
                batch.columns[column] =
                    zip(&BooleanArray::from(is_left_out), &generated, &batch.columns[column])?;
            }
            parts.push(LazyRows::from_arrays(batch.columns, batch.len));
        }
        Ok(self.all_as_read(&LazyRows::chain(parts)))
    }

    fn load_generated(&mut self, generate: &Generate, given: &mut [bool]) -> Result<LazyRows, BuildError> {
        let start = generate.start.unwrap_or(0);
        let count = generate.count.value as u32;
        if start.checked_add(i64::from(count.saturating_sub(1))).is_none() {
            let message = "`i` would overflow a long";
            return Err(Mistake::new(codes::EVALUATION, generate.count.span, message).into());
        }
        let mut outputs = vec![None; self.definition.width()];
        for (name, sql) in generate.columns.iter() {
            let column = values::column_index(&self.definition.schema, name, name.span);
            let Some(column) = self.mistakes.keep(column) else { continue };
            self.check_may_be_given(column, name.span);
            if outputs[column].is_some() {
                let message = format!("`{}` is given twice; names ignore case", name.value);
                self.mistakes.add(Mistake::new(codes::DUPLICATE_KEY, name.span, message));
            }
            outputs[column] = Some(self.output_of_generate(column, sql));
        }
        Ok(self.complete(&LazyRows::numbers(start, count), outputs, generate.count.span, given))
    }

    /// Binds one expression of `generate`. After a mistake, nulls stand in for it.
    fn output_of_generate(&mut self, column: usize, sql: &At<Sql>) -> OutputColumn {
        let field = self.field(column);
        // An unknown type has been reported, and no expression would fit it.
        if !field.metadata.contains_key(UNKNOWN_TYPE)
            && let Some(formula) = self.mistakes.keep(Formula::for_generate(sql, &row_numbers(), &field))
        {
            return OutputColumn::Computed(formula);
        }
        OutputColumn::Constant(Value::Null, field.data_type)
    }

    fn load_parquet(&mut self, path: &Path, span: Span, given: &mut [bool]) -> Result<LazyRows, BuildError> {
        let (rows, table_columns) = parquet_input::read(path, &self.definition.schema, span)?;
        let mut outputs = vec![None; self.definition.width()];
        for (file_column, table_column) in table_columns.into_iter().enumerate() {
            self.check_may_be_given(table_column, span);
            outputs[table_column] = Some(OutputColumn::Column(file_column));
        }
        Ok(self.complete(&rows, outputs, span, given))
    }

    /// Derives all of the table's columns from `source`, given the outputs for some of them.
    pub fn complete(
        &mut self,
        source: &LazyRows,
        outputs: Vec<Option<OutputColumn>>,
        span: Span,
        given: &mut [bool],
    ) -> LazyRows {
        let mut all_outputs = Vec::with_capacity(outputs.len());
        for (column, output) in outputs.into_iter().enumerate() {
            given[column] = output.is_some();
            let output = output.unwrap_or_else(|| {
                let data_type = self.definition.schema.fields[column].data_type.clone();
                OutputColumn::Constant(self.value_when_left_out(column, span), data_type)
            });
            all_outputs.push(as_read(output, column, self.definition));
        }
        let rows = source.derived(all_outputs);
        if self.will_be_stored { regenerate(&rows, given, self.definition, self.rules) } else { rows }
    }
}

/// The schema that the expressions of `generate` read. It has only the row's number, `i`.
pub fn row_numbers() -> Schema {
    Schema::new(vec![Field { nullable: false, ..Field::new("i", DataType::Long) }])
}

/// Computes the generated columns that are not `given`. Columns beyond the table's pass through.
pub fn regenerate(rows: &LazyRows, given: &[bool], definition: &Definition, rules: &Rules) -> LazyRows {
    let mut outputs = OutputColumn::copies(rows.width());
    for (column, formula) in rules.generated() {
        if !given[column] {
            outputs[column] = as_read(OutputColumn::Computed(formula.clone()), column, definition);
        }
    }
    rows.derived(outputs)
}
