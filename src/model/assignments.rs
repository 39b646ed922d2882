//! An `update`'s plain `values`, as the SQL that `set` would need for them. Nothing else knows of `values`.

use super::{Change, define};
use crate::expr::literal;
use crate::protocol::Schema;
use crate::spec::grammar::{Operation, Sql, Update};
use crate::spec::{At, Mistakes, TableSpec, values};

/// Every column or field that an update sets, with its expression.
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

/// The same table with `set` in place of every `values`, as writers are asked for it.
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
