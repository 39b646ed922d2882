//! Turns the plain `values` of an `update` into the SQL that `set` would need for them, so that the rest of
//! the model, and every writer under test, has only `set` to deal with.

use super::{Change, define};
use crate::expr::literal;
use crate::protocol::Schema;
use crate::spec::grammar::{Operation, Sql, Update};
use crate::spec::{At, Mistakes, TableSpec, values};

/// Lists every column or field that an update sets, with its expression.
pub(super) fn assignments(
    update: &Update,
    schema: &Schema,
    mistakes: &mut Mistakes,
) -> Vec<(At<String>, At<Sql>)> {
    let mut assignments = update.set.to_vec();
    for (name, node) in update.values.iter() {
        let Some(field) = mistakes.keep(define::field_at(schema, name)) else { continue };
        let value = values::of_field(node, field, mistakes);
        let sql = Sql(literal(&value, &field.data_type));
        assignments.push((name.clone(), At { value: sql, span: node.span }));
    }
    assignments
}

/// Makes a copy of the spec with `set` in place of every `values`.
pub fn with_values_as_sql(table: &TableSpec, changes: &[Change]) -> TableSpec {
    let mut table = table.clone();
    for (commit, change) in table.spec.commits.value.0.iter_mut().zip(changes) {
        for operation in commit.value.operations_mut().flatten() {
            if let Operation::Update(update) = &mut operation.value {
                update.set.0 = assignments(update, &change.definition.schema, &mut Mistakes::default());
                update.values.0.clear();
            }
        }
    }
    table
}
