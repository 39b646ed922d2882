//! The writes that a writer under test must refuse.

use itertools::Itertools;

use super::Operations;
use crate::error::Result;
use crate::model::forbidden::forbidden_rows;
use crate::model::noted;
use crate::model::writes::{WriterInput, writer_input};
use crate::protocol::keys;
use crate::spec::grammar::{Operation, Sql};
use crate::spec::{At, Mistakes};

/// An operation that a correct writer refuses, leaving the table as it was.
pub struct Forbidden {
    pub operation: Operation,
    /// The operation's rows, if it takes any. For a row that dat made up, `operation` is an `append` that
    /// lists none. An overwrite with a new schema has no rows here, since the model never takes that schema, and
    /// nor have rows that no one type can hold.
    pub input: Option<WriterInput>,
    /// Why the operation is forbidden, in words for a report.
    pub rule: String,
}

impl Operations {
    /// Lists what the spec has under `refuses` at a version. After the last version, a write against each of
    /// the table's rules follows.
    pub fn forbidden_after(&self, version: usize) -> Result<Vec<Forbidden>> {
        let mut forbidden = Vec::new();
        let operations =
            self.commit(version).refuses.iter().filter_map(|attempt| attempt.operation.as_deref());
        for (operation, reason) in operations.zip_eq(&self.changes[version].refusal_reasons) {
            let has_new_schema =
                matches!(operation, Operation::Overwrite(overwrite) if overwrite.0.schema.is_some());
            let input = writer_input(&self.table, &self.changes[version].definition, operation);
            forbidden.push(Forbidden {
                operation: operation.clone(),
                input: if has_new_schema { None } else { noted(input, &mut Mistakes::default())?.flatten() },
                rule: reason.clone(),
            });
        }
        if version + 1 != self.changes.len() {
            return Ok(forbidden);
        }
        for (rule, rows) in forbidden_rows(&self.changes)? {
            let input = Some(WriterInput { rows, has_own_columns: false });
            forbidden.push(Forbidden { operation: Operation::append(Vec::new()), input, rule });
        }
        if self.changes[version].definition.enables(keys::APPEND_ONLY) && !self.rows_after(version).is_empty()
        {
            forbidden.push(Forbidden {
                operation: Operation::Delete(At::nowhere(Sql("true".to_owned()))),
                input: None,
                rule: "the table is append-only".to_owned(),
            });
        }
        Ok(forbidden)
    }
}
