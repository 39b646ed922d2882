//! `update`: works out the new values of the rows that it finds.

use super::delete::FileEdit;
use super::illegal_commit;
use super::search::every_row_of;
use crate::diagnostic::codes::spec as codes;
use crate::expr::column_reference;
use crate::model::assignments::{Assigner, assignments};
use crate::model::input::regenerate;
use crate::model::rows::{Formula, LazyRows, OutputColumn};
use crate::model::rules::{Filler, as_read};
use crate::model::{BuildError, Effect, Model, OpenCommit};
use crate::spec::grammar::{Assignment, Update};
use crate::spec::{Mistake, Mistakes};

/// How an updated row is computed from the old one.
pub struct RowUpdate {
    outputs: Vec<OutputColumn>,
    /// Says of each column whether the update sets it.
    is_set: Vec<bool>,
}

impl Model<'_> {
    /// Sets columns of the rows that match the update's `where`, or of all rows if it has none.
    pub(super) fn update(&mut self, update: &Update, commit: &mut OpenCommit) -> Result<Effect, BuildError> {
        let definition = self.state.definition.clone();
        let mistakes_before = commit.mistakes.count();
        let mut condition = None;
        if let Some(sql) = &update.r#where {
            condition = commit.mistakes.keep(Formula::predicate(sql, &definition.schema));
        }
        // In a spec that is not sound, the columns may be missing only because they could not be read.
        if update.set.is_empty() && update.values.is_empty() && self.table.sound {
            let mistake = Mistake::new(codes::MISSING_KEY, commit.span, "the update names no column");
            commit.mistakes.add(mistake.help("give it `set` with SQL, or `values` with plain values"));
        }
        let assignments = assignments(&update.set, &update.values, &definition.schema, commit.mistakes);
        let assigner = Assigner { inputs: &definition.schema, casts: update.cast, merges_schema: false };
        let row_update = self.row_update(&assignments, assigner, commit.mistakes);
        if commit.mistakes.count() > mistakes_before {
            return Ok(Effect::default());
        }

        let matches = match &condition {
            Some(condition) => self.rows_where(condition)?,
            None => every_row_of(self.all_files()),
        };
        let mut edits = Vec::with_capacity(matches.len());
        for matched in matches {
            let old = self.rows_of(&matched);
            let postimages = vec![self.updated(&old, &row_update)];
            edits.push(FileEdit { touched: matched, deleted: Vec::new(), preimages: vec![old], postimages });
        }
        self.edit_rows(edits, None, commit)
    }

    /// Binds an update. The assigner's inputs end with the table's columns.
    pub(super) fn row_update(
        &self,
        assignments: &[Assignment],
        assigner: Assigner,
        mistakes: &mut Mistakes,
    ) -> RowUpdate {
        let definition = &self.state.definition;
        let inputs = &assigner.inputs.fields;
        let first_of_table = inputs.len() - definition.width();
        let formulas = assigner.columns(
            assignments,
            &definition.schema,
            |column| column_reference(&inputs[first_of_table + column]),
            mistakes,
        );
        let is_set = formulas.iter().map(Option::is_some).collect();
        let mut outputs = Vec::with_capacity(formulas.len());
        for (column, formula) in formulas.into_iter().enumerate() {
            let Some(formula) = formula else {
                outputs.push(OutputColumn::Column(first_of_table + column));
                continue;
            };
            if matches!(self.state.rules.fillers[column], Filler::Identity(_)) {
                let name = &definition.schema.fields[column].name;
                let message = format!("`{name}` is an identity column, so it cannot be updated");
                mistakes.add(illegal_commit(formula.span, message));
            }
            outputs.push(as_read(OutputColumn::Computed(formula), column, definition));
        }
        // The row keeps its id. Its commit version is null, so that it takes that of the new file.
        if self.tracks_rows() {
            outputs.extend([OutputColumn::Column(inputs.len()), OutputColumn::null_long()]);
        }
        RowUpdate { outputs, is_set }
    }

    /// Gives rows their new values.
    pub(super) fn updated(&self, rows: &LazyRows, update: &RowUpdate) -> LazyRows {
        regenerate(
            &rows.derived(update.outputs.clone()),
            &update.is_set,
            &self.state.definition,
            &self.state.rules,
        )
    }
}
