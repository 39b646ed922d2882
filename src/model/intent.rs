//! Finds what the model can carry out, but an author cannot have meant. These checks are not part of
//! [`run`](super::run), so that the operations stored in a built suite stay readable whatever is added here.

use super::define::{self, check_spelling, depends_on_padding};
use super::{Change, Definition, input};
use crate::expr::{Expr, unasked_text};
use crate::protocol::{Field, Schema, keys};
use crate::spec::grammar::{Alteration, ColumnSpecs, GivenRows, Operation, RowSource, Spec, Sql};
use crate::spec::{At, Mistake, Mistakes};

/// Notes misspelt properties, SQL that would store a number as text, and SQL that computes with a `char`.
pub fn check_intent(spec: &Spec, changes: &[Change], mistakes: &mut Mistakes) {
    for (key, value) in spec.properties.iter() {
        mistakes.keep(check_spelling(key, value));
    }
    for (commit, change) in spec.commits.0.iter().zip(changes) {
        let mut check =
            IntentCheck { definition: &change.definition, schema: &change.definition.schema, mistakes };
        if change.version == 0 {
            check.check_columns(&spec.schema);
        }
        if let Some(steps) = &commit.evolve {
            check.check_alterations(&steps.0);
        }
        let attempts = commit.refuses.iter().flat_map(|attempt| &attempt.operation);
        for operation in commit.operation.iter().chain(attempts) {
            check.check_operation(operation);
        }
        for rejected in &change.rejected {
            let definition = &rejected.change.definition;
            if let Some(operation) = &rejected.commit.operation {
                IntentCheck { definition, schema: &definition.schema, mistakes }.check_operation(operation);
            }
        }
    }
}

struct IntentCheck<'a> {
    definition: &'a Definition,
    /// The table's columns after the commit that is checked.
    schema: &'a Schema,
    mistakes: &'a mut Mistakes,
}

impl IntentCheck<'_> {
    fn check_padding(&mut self, operation: &Operation) {
        if !self.definition.holds_to_lengths {
            return;
        }
        let mut expressions = Vec::new();
        match operation {
            Operation::Delete(condition) => expressions.push(condition),
            Operation::Update(update) => {
                expressions.extend(&update.r#where);
                expressions.extend(update.set.iter().map(|(_, sql)| sql));
            }
            Operation::Overwrite(overwrite) => expressions.extend(&overwrite.0.r#where),
            Operation::Optimize(optimize) => expressions.extend(&optimize.r#where),
            Operation::Merge(merge) => {
                for name in merge.key.iter().flat_map(|key| key.iter()) {
                    if self.schema.field(name).is_some_and(Field::has_char) {
                        self.mistakes.add(depends_on_padding(name, name.span));
                    }
                }
            }
            _ => {}
        }
        for sql in expressions {
            // The model reports SQL that cannot be bound.
            if let Ok(expression) = Expr::bind(&sql.0, self.schema) {
                self.mistakes.keep(self.definition.check_reads_no_char(&expression, self.schema, sql.span));
            }
        }
    }

    fn check_operation(&mut self, operation: &Operation) {
        self.check_padding(operation);
        if let Some(GivenRows { source, columns: None, .. }) = operation.given_rows()
            && let RowSource::Generate(generate) = &source.value
        {
            self.check_assignments(&generate.columns, &input::row_numbers());
        }
        match operation {
            Operation::Update(update) if !update.cast => self.check_assignments(&update.set, self.schema),
            Operation::Alter(steps) => self.check_alterations(&steps.0),
            Operation::Overwrite(overwrite) => {
                if let Some(columns) = &overwrite.0.schema {
                    self.check_columns(columns);
                }
            }
            _ => {}
        }
    }

    fn check_alterations(&mut self, steps: &[At<Alteration>]) {
        for step in steps {
            match &step.value {
                Alteration::SetDefaults(defaults) => self.check_assignments(defaults, self.schema),
                Alteration::SetProperties(properties) => {
                    for (key, value) in properties.iter() {
                        self.mistakes.keep(check_spelling(key, value));
                    }
                }
                _ => {}
            }
        }
    }

    fn check_columns(&mut self, columns: &ColumnSpecs) {
        for column in &columns.0 {
            // A column's other expressions are invariants, whose results are not stored.
            let stored =
                [keys::DEFAULT, keys::GENERATION_EXPRESSION].map(|key| column.field.metadata_text(key));
            for sql in &column.expressions {
                if stored.contains(&Some(sql.0.as_str())) {
                    self.check_stored(sql, self.schema, &column.field);
                }
            }
        }
    }

    /// `inputs` are the columns that the expressions may read. The model reports a name that is no column.
    fn check_assignments(&mut self, assignments: &[(At<String>, At<Sql>)], inputs: &Schema) {
        for (name, sql) in assignments {
            if let Ok(field) = define::field_at(self.schema, name) {
                self.check_stored(sql, inputs, field);
            }
        }
    }

    fn check_stored(&mut self, sql: &At<Sql>, inputs: &Schema, target: &Field) {
        if let Some(error) = unasked_text(&sql.0, inputs, &target.data_type) {
            self.mistakes.add(Mistake::in_expression(error, sql.span));
        }
    }
}
