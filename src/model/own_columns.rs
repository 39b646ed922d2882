//! Rows that have columns of their own, by `columns` or as a `query`, and how they go into the table's.

use std::collections::HashMap;

use itertools::Itertools;

use super::assignments::check_has_every_field;
use super::input::{InputGroup, InputRows, RowLoader};
use super::rows::{Formula, OutputColumn};
use super::rules::Rules;
use super::select::{self, QueryRows};
use super::{BuildError, Definition};
use crate::diagnostic::codes::spec as codes;
use crate::diagnostic::suggest;
use crate::expr::{Conversion, Expr};
use crate::protocol::schema::same_name;
use crate::protocol::{Field, Schema};
use crate::spec::grammar::{ColumnSpecs, GivenRows, QueryOptions, RowSource};
use crate::spec::{At, Mistake, Span, values};
use crate::text::count;

/// An operation's rows as it gives them.
pub struct OwnRows {
    pub schema: Schema,
    pub input: InputRows,
    /// How their values go into the table's columns.
    pub conversion: Conversion,
    /// Where their columns were written.
    pub span: Span,
}

fn mismatch(span: Span, message: String) -> Mistake {
    Mistake::new(codes::INPUT_MISMATCH, span, message)
}

impl RowLoader<'_> {
    /// Loads the rows that a merge is given, if they have columns of their own.
    pub fn own_source(&mut self, given: GivenRows) -> Result<Option<OwnRows>, BuildError> {
        let (RowSource::Query(query), None) = (&given.source.value, given.columns) else {
            return self.own_rows(given);
        };
        let QueryOptions { sql, into, partition, by_name: _ } = &query.0;
        if !into.is_empty() || !partition.is_empty() {
            let message =
                "the query of a merge has no `into` and no `partition`, since its clauses set the columns";
            return Err(Mistake::new(codes::CONFLICTING_KEYS, sql.span, message).into());
        }
        Ok(Some(OwnRows::of_query(select::rows_of(&sql.relation, &[])?, Conversion::AssignByName, sql.span)))
    }

    /// Loads the rows of an append or an overwrite, if they have columns of their own. Each is then named after
    /// the table's column that it goes into.
    pub fn own_rows(&mut self, given: GivenRows) -> Result<Option<OwnRows>, BuildError> {
        match (&given.source.value, given.columns) {
            (RowSource::Query(_), Some(columns)) => {
                let message = "`columns` cannot stand beside `query`, whose SQL gives the columns";
                Err(Mistake::new(codes::CONFLICTING_KEYS, columns.span, message).into())
            }
            (RowSource::Query(query), None) => self.inserted_query(&query.0, given.merge_schema).map(Some),
            (_, Some(columns)) => self.declared_rows(given.source, columns).map(Some),
            (_, None) if given.merge_schema => {
                let mistake =
                    Mistake::new(codes::MISSING_KEY, given.source.span, "`merge_schema` needs `columns`");
                Err(mistake.help("give the columns of these rows, as in `columns: id int, age int`").into())
            }
            (_, None) => Ok(None),
        }
    }

    fn declared_rows(
        &mut self,
        source: &At<RowSource>,
        columns: &At<ColumnSpecs>,
    ) -> Result<OwnRows, BuildError> {
        let schema = Schema::new(columns.0.iter().map(|column| column.field.clone()).collect());
        check_distinct(&schema, columns.span)?;
        let definition = Definition { schema: schema.clone(), ..Definition::default() };
        let rules = Rules::bind(&definition, &HashMap::new(), columns.span, self.mistakes);
        let loader = RowLoader {
            definition: &definition,
            rules: &rules,
            folder: self.folder,
            will_be_stored: true,
            mistakes: self.mistakes,
        };
        let input = loader.load(GivenRows { source, columns: None, merge_schema: false })?;
        Ok(OwnRows { schema, input, conversion: Conversion::Store, span: columns.span })
    }

    fn inserted_query(&self, query: &QueryOptions, merge_schema: bool) -> Result<OwnRows, BuildError> {
        let span = query.sql.span;
        let targets = self.targets_of(query)?;
        let QueryRows { mut schema, rows } = select::rows_of(&query.sql.relation, &targets)?;
        let width = schema.fields.len();
        if !query.by_name && (width < targets.len() || (width > targets.len() && !merge_schema)) {
            let message = format!("expected {}, found {width}", count(targets.len(), "value"));
            let names = targets.iter().map(|field| &field.name).join(", ");
            let help = format!(
                "the columns are {names}; a list of columns, as in `INSERT INTO t (id)`, may leave some out"
            );
            return Err(Mistake::new(codes::ROW_LENGTH, span, message).help(help).into());
        }
        if query.by_name && !merge_schema {
            for field in &schema.fields {
                if let Some(target) = self.definition.schema.field(&field.name) {
                    check_has_every_field(&field.data_type, target, span)?;
                }
            }
        }
        for (field, target) in schema.fields.iter_mut().zip(targets) {
            field.name.clone_from(&target.name);
        }
        let mut outputs = OutputColumn::copies(width);
        for (name, sql) in query.partition.iter() {
            let value = Expr::bind(&sql.0, &Schema::default())
                .map_err(|error| Mistake::in_expression(error, sql.span))?;
            schema.fields.push(Field::new(name.as_str(), value.data_type().clone()));
            outputs.push(OutputColumn::Computed(Formula::of(value, sql.span)));
        }
        check_distinct(&schema, span)?;
        let conversion = if query.by_name { Conversion::AssignByName } else { Conversion::AssignByPosition };
        Ok(OwnRows::of_query(QueryRows { schema, rows: rows.derived(outputs) }, conversion, span))
    }

    /// The columns of the table that take a query's, by position.
    fn targets_of(&self, query: &QueryOptions) -> Result<Vec<&Field>, Mistake> {
        let schema = &self.definition.schema;
        let mut constant_columns = Vec::new();
        for (name, _) in query.partition.iter() {
            let column = values::column_index(schema, name, name.span)?;
            if !self.definition.partition_by.contains(&column) {
                return Err(mismatch(name.span, format!("`{}` is not a partition column", name.value)));
            }
            constant_columns.push(column);
        }
        let mut columns = Vec::new();
        for name in &query.into {
            columns.push(values::column_index(schema, name, name.span)?);
        }
        if query.into.is_empty() && !query.by_name {
            columns.extend((0..schema.fields.len()).filter(|column| !constant_columns.contains(column)));
        }
        Ok(columns.into_iter().map(|column| &schema.fields[column]).collect())
    }

    /// Puts the rows into the table's columns, by name.
    pub fn fit(&mut self, own: OwnRows) -> Result<InputRows, BuildError> {
        let mut outputs = vec![None; self.definition.width()];
        for index in 0..own.schema.fields.len() {
            let column = column_for(&own.schema.fields[index].name, &self.definition.schema, own.span)?;
            self.check_may_be_given(column, own.span);
            outputs[column] = Some(OutputColumn::Computed(own.stored_in(index, &self.field(column))?));
        }
        let mut input = own.input;
        input.given = vec![false; self.definition.width()];
        for group in &mut input.groups {
            group.rows = self.complete(&group.rows, outputs.clone(), own.span, &mut input.given);
        }
        Ok(input)
    }
}

impl OwnRows {
    fn of_query(query: QueryRows, conversion: Conversion, span: Span) -> Self {
        let fields = query.schema.fields.into_iter().map(|field| Field::new(field.name, field.data_type));
        let input = InputRows { groups: vec![InputGroup::unlisted(query.rows)], ..InputRows::default() };
        Self { schema: Schema::new(fields.collect()), input, conversion, span }
    }

    fn stored_in(&self, index: usize, target: &Field) -> Result<Formula, Mistake> {
        match Expr::column(&self.schema, index)
            .and_then(|own| own.to_type(&target.data_type, self.conversion))
        {
            Ok(converted) => Ok(Formula::stored_in(converted, self.span, target)),
            Err(error) => {
                let message = format!("the values for `{}` do not fit it: {}", target.name, error.message);
                Err(Mistake { help: error.help, ..mismatch(self.span, message) })
            }
        }
    }
}

fn column_for(name: &str, table: &Schema, span: Span) -> Result<usize, Mistake> {
    table.index_of(name).ok_or_else(|| {
        let help = format!("{} (`merge_schema: true` would add it)", suggest(name, table.names()));
        mismatch(span, format!("the table has no column `{name}`")).help(help)
    })
}

fn check_distinct(schema: &Schema, span: Span) -> Result<(), Mistake> {
    for (index, name) in schema.names().enumerate() {
        if schema.names().take(index).any(|earlier| same_name(earlier, name)) {
            let message = format!("`{name}` is given twice; names ignore case");
            return Err(Mistake::new(codes::DUPLICATE_COLUMN, span, message));
        }
    }
    Ok(())
}
