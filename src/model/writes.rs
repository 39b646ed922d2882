//! What a writer under test is handed: an operation's own rows, less the columns that it must fill itself.

use std::collections::HashMap;

use super::input::RowLoader;
use super::merged_schema::with_nulls_allowed;
use super::own_columns::OwnRows;
use super::query::ModelAnswer;
use super::rows::LazyRows;
use super::rules::{Filler, Rules, is_generated_or_identity};
use super::{BuildError, Definition};
use crate::error::Error;
use crate::protocol::{DataType, Field, Schema, keys};
use crate::spec::grammar::{GivenRows, Operation, RowSource};
use crate::spec::{Mistakes, Node, Span, TableSpec, values};

/// Makes a definition with every column nullable and open to explicit values, so that it can hold rows that
/// the real one forbids.
pub(super) fn permissive(definition: &Definition) -> (Definition, Rules) {
    let mut definition = definition.clone();
    for field in &mut definition.schema.fields {
        field.nullable = true;
        field.data_type = with_nulls_allowed(&field.data_type);
        if let Some(allow_explicit) = field.metadata.get_mut(keys::IDENTITY_ALLOW_EXPLICIT) {
            *allow_explicit = true.into();
        }
    }
    // The writer is to be given an empty partition value as it was typed, and not as null.
    definition.partition_by.clear();
    let rules = Rules::bind(&definition, &HashMap::new(), Span::default(), &mut Mistakes::default());
    (definition, rules)
}

/// Keeps the columns that a writer is given, which are all but those that it must fill itself.
pub(super) fn handed_over(rows: LazyRows, definition: &Definition, given: &[bool]) -> ModelAnswer {
    let mut plain_fields = Vec::new();
    let mut columns = Vec::new();
    for (column, field) in definition.schema.fields.iter().enumerate() {
        plain_fields.push(Field::new(&field.name, field.data_type.clone()));
        let fills_itself = is_generated_or_identity(field) || field.metadata.contains_key(keys::DEFAULT);
        if given[column] || !fills_itself {
            columns.push(column);
        }
    }
    ModelAnswer::of_rows(Schema::new(plain_fields), rows).projected(&columns)
}

/// The rows that a writer is handed for an operation.
pub struct WriterInput {
    pub rows: ModelAnswer,
    /// Whether they have columns of their own, which need not be the table's.
    pub has_own_columns: bool,
}

/// Loads the rows of an operation that takes any, under the definition that they are written with. The rows of
/// `INSERT` come in the table's columns, as an engine's own SQL would have cast them.
pub fn writer_input(
    table: &TableSpec,
    definition: &Definition,
    operation: &Operation,
) -> Result<Option<WriterInput>, BuildError> {
    let Some(given) = operation.given_rows() else { return Ok(None) };
    let (definition, rules) = permissive(definition);
    let handover = RowHandover { definition: &definition, rules: &rules, table };
    let input = match operation {
        Operation::Merge(_) if given.has_own_columns() => {
            handover.own(given, |loader, given| loader.own_source(given))
        }
        Operation::Merge(merge) => handover.in_table_columns(given, !merge.is_plain()),
        _ if given.columns.is_some() => handover.own(given, |loader, given| loader.own_rows(given)),
        _ => handover.in_table_columns(given, false).or_else(|_| handover.misfits(given)),
    };
    input.map(Some)
}

/// Loads rows for a [`permissive`] definition.
struct RowHandover<'a> {
    definition: &'a Definition,
    rules: &'a Rules,
    table: &'a TableSpec,
}

impl RowHandover<'_> {
    /// Fails at the first mistake.
    fn load<T>(&self, load: impl FnOnce(RowLoader) -> Result<T, BuildError>) -> Result<T, BuildError> {
        let mut mistakes = Mistakes::default();
        let (definition, rules, folder) = (self.definition, self.rules, &self.table.folder);
        let loaded =
            load(RowLoader { definition, rules, folder, will_be_stored: true, mistakes: &mut mistakes })?;
        mistakes.into_vec().into_iter().next().map_or(Ok(loaded), |first| Err(first.into()))
    }

    /// With `keeps_filled`, the rows have their defaults and generated values, which the clauses of a merge may read.
    fn in_table_columns(&self, given: GivenRows, keeps_filled: bool) -> Result<WriterInput, BuildError> {
        let mut input = self.load(|loader| loader.load(given))?;
        for (is_given, filler) in input.given.iter_mut().zip(&self.rules.fillers) {
            *is_given |= keeps_filled && !matches!(filler, Filler::Identity(_));
        }
        let rows = handed_over(input.all(), self.definition, &input.given);
        rows.for_each_batch(|_| Ok(()))?;
        Ok(WriterInput { rows, has_own_columns: false })
    }

    fn own(
        &self,
        given: GivenRows,
        load_own: impl FnOnce(&mut RowLoader, GivenRows) -> Result<Option<OwnRows>, BuildError>,
    ) -> Result<WriterInput, BuildError> {
        let own = self.load(|mut loader| load_own(&mut loader, given))?;
        let own = own.ok_or_else(|| Error::malformed("the rows do not fit the table"))?;
        Ok(WriterInput { rows: ModelAnswer::of_rows(own.schema, own.input.all()), has_own_columns: true })
    }

    /// Rows that must be refused, because some values do not fit their columns. Such a column gets the first type
    /// that all its values have.
    fn misfits(&self, given: GivenRows) -> Result<WriterInput, BuildError> {
        let RowSource::Listed(rows) = &given.source.value else {
            return self.own(given, |loader, given| loader.own_rows(given));
        };
        let schema = &self.definition.schema;
        let cells: Vec<_> =
            rows.0.iter().filter_map(|row| values::cells(row, schema, &mut Mistakes::default())).collect();
        let mut retyped = self.definition.clone();
        for (column, field) in retyped.schema.fields.iter_mut().enumerate() {
            let nodes: Vec<&Node> = cells.iter().filter_map(|row| row[column]).collect();
            let mut types = [field.data_type.clone()].into_iter().chain(TYPES_OF_PLAIN_VALUES);
            field.data_type = types.find(|data_type| all_fit(&nodes, data_type)).unwrap_or(DataType::String);
        }
        let input = RowHandover { definition: &retyped, ..*self }.in_table_columns(given, false)?;
        Ok(WriterInput { has_own_columns: true, ..input })
    }
}

const TYPES_OF_PLAIN_VALUES: [DataType; 5] =
    [DataType::Boolean, DataType::Long, DataType::Double, DataType::Date, DataType::Timestamp];

fn all_fit(nodes: &[&Node], data_type: &DataType) -> bool {
    let field = Field::new("", data_type.clone());
    let mut mistakes = Mistakes::default();
    for node in nodes {
        values::of_field(node, &field, &mut mistakes);
    }
    mistakes.is_empty()
}
