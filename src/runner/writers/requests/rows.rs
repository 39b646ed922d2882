//! How the columns of a write's rows stand to the table's.

use super::{Translation, Unaskable};
use crate::expr::{Conversion, Expr};
use crate::model::merge_clauses::columns_to_merge;
use crate::model::merged_schema::{steps_to_merge, with_nulls_allowed};
use crate::model::same_shape;
use crate::protocol::Schema;
use crate::spec::grammar::{Alteration, Operation};
use crate::spec::{At, Span};

impl Translation<'_> {
    /// Whether the writer is to merge the schema of its rows into the table's.
    pub(super) fn merges_schema(
        &mut self,
        operation: &Operation,
        evolve: &[At<Alteration>],
    ) -> Result<bool, Unaskable> {
        if !evolve.is_empty() && !self.is_merge_of_schemas(operation, evolve) {
            return Err(Unaskable::Evolve);
        }
        if evolve.is_empty() && !operation.given_rows().is_some_and(|given| given.merge_schema) {
            return Ok(false);
        }
        // A writer may just as well narrow the rows to the table's types, and Spark does so without type widening.
        let steps = steps_to_merge(self.before, &self.after.schema, Span::default())?;
        self.depends_on_dialect |= steps.iter().any(|step| matches!(step.value, Alteration::ChangeType(_)));
        Ok(true)
    }

    /// Whether an `evolve` does just what merging the schema of the operation's rows would.
    fn is_merge_of_schemas(&self, operation: &Operation, evolve: &[At<Alteration>]) -> bool {
        let after = &self.after.schema;
        let brings_every_column = match operation {
            Operation::Append(_) => true,
            Operation::Overwrite(overwrite) => {
                overwrite.0.schema.is_none() && overwrite.0.partition_by.is_none()
            }
            Operation::Merge(merge) => same_shape(&columns_to_merge(merge, after), after),
            _ => false,
        };
        brings_every_column
            && self.input.is_some_and(|input| !input.has_own_columns)
            && evolve.iter().all(|step| can_come_from_rows(step))
    }

    /// Whether an append or an overwrite hands over rows that have columns of their own.
    pub(super) fn goes_by_name(&mut self, operation: &Operation) -> bool {
        let (Operation::Append(_) | Operation::Overwrite(_), Some(input)) = (operation, self.input) else {
            return false;
        };
        if !input.has_own_columns {
            return false;
        }
        for (column, field) in input.rows.schema.fields.iter().enumerate() {
            // Where the types do not go together at all, the write must be refused, in every dialect.
            if let Some(target) = self.after.schema.field(&field.name)
                && let Ok(own) = Expr::column(&input.rows.schema, column)
                && let Ok(stored) = own.to_type(&target.data_type, Conversion::Store)
            {
                self.depends_on_dialect |= stored.depends_on_dialect();
            }
        }
        self.may_decline |= must_be_fitted(&input.rows.schema, &self.after.schema);
        true
    }
}

/// Whether rows lack a column of the table or must be cast. A writer need not do that, even as it merges schemas.
fn must_be_fitted(rows: &Schema, table: &Schema) -> bool {
    table.fields.iter().any(|column| match rows.field(&column.name) {
        Some(given) => !column.data_type.is_nested() && given.data_type != column.data_type,
        None => true,
    })
}

/// A file of rows says nothing of comments, rules or `not null`.
fn can_come_from_rows(step: &Alteration) -> bool {
    match step {
        Alteration::AddColumns(columns) => columns.0.iter().all(|column| {
            column.field.metadata.is_empty()
                && column.field.data_type == with_nulls_allowed(&column.field.data_type)
        }),
        Alteration::ChangeType(_) => true,
        _ => false,
    }
}
