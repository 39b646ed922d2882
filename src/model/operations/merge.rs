//! `merge`: gives each row of the table and of the source to the first clause that takes it.

use std::collections::BTreeMap;
use std::sync::Arc;

use roaring::RoaringBitmap;

use super::delete::FileEdit;
use super::illegal_commit;
use super::join::MergeJoin;
use super::search::{FileMatch, every_row_of};
use super::update::RowUpdate;
use crate::expr::Demand;
use crate::model::input::InputRows;
use crate::model::merge_clauses::{BoundClause, MergeColumns};
use crate::model::rows::{LazyRows, OutputColumn, PositionsBuilder, all_positions, select};
use crate::model::{
    BuildError, ChangeType, Definition, Effect, Extra, FileId, LiveFile, Model, OpenCommit, show_row,
};
use crate::protocol::Schema;
use crate::spec::grammar::{ClauseKind, GivenRows, Merge, MergeAction, MergedFiles};

/// The rows that a merge is given.
struct MergeSource {
    schema: Schema,
    input: InputRows,
    rows: LazyRows,
    has_own_columns: bool,
}

/// The clauses for one kind of the table's rows, with what each makes of a row. One that deletes makes nothing.
struct TargetClauses {
    clauses: Vec<BoundClause>,
    updates: Vec<Option<RowUpdate>>,
}

/// The clauses for the source rows that match nothing, with the columns that each sets.
struct InsertClauses {
    clauses: Vec<BoundClause>,
    outputs: Vec<Vec<Option<OutputColumn>>>,
}

impl Model<'_> {
    /// Carries out a merge. `before` is the definition that the table had before any `merge_schema`.
    pub(super) fn merge(
        &mut self,
        merge: &Merge,
        before: &Definition,
        commit: &mut OpenCommit,
    ) -> Result<Effect, BuildError> {
        let Some(given) = merge.given_rows() else { return Ok(Effect::default()) };
        let definition = self.state.definition.clone();
        let source = self.merge_source(merge, given, commit)?;
        let columns = MergeColumns::new(merge, &source.schema, &definition.schema, &before.schema);
        let mistakes_before = commit.mistakes.count();
        let condition = commit.mistakes.keep(columns.condition(commit.span));
        let matched = self.target_clauses(&columns, ClauseKind::Matched, commit);
        let by_source = self.target_clauses(&columns, ClauseKind::NotMatchedBySource, commit);
        let inserts = self.insert_clauses(&columns, &source, commit);
        let (Some(condition), true) = (condition, commit.mistakes.count() == mistakes_before) else {
            return Ok(Effect::default());
        };

        let join = self.join(&source.rows, source.schema.fields.len(), &condition)?;
        if let Some(position) = join.second_match
            && !allows_second_match(merge, &matched.clauses, &by_source.clauses)
        {
            let row = show_row(&source.rows, position, &source.schema)?;
            let message = format!("two source rows match one row of the table; the second is {row}");
            return Err(illegal_commit(source.input.span_of(position).unwrap_or(commit.span), message).into());
        }
        let inserted = self.inserted_rows(&source, &join.matched_source, inserts, commit)?;
        let edits = self.edits(&source.rows, &join, &matched, &by_source)?;

        let updates_rows = edits.iter().any(|edit| !edit.postimages.is_empty());
        let shares_files = commit.write.merged_files == MergedFiles::Shared && updates_rows;
        let mut effect = Effect::default();
        if !matched.clauses.is_empty() || !by_source.clauses.is_empty() {
            let shared = shares_files.then(|| self.with_null_row_ids(&inserted));
            effect = self.edit_rows(edits, shared, commit)?;
        }
        if !shares_files {
            effect.added.extend(self.new_files(
                &inserted,
                Extra::None,
                source.input.rows_per_file,
                commit,
            )?);
        }
        // From the log alone, removed files beside new ones cannot be told from an update or a rewrite.
        effect.needs_change_files |= !effect.removed.is_empty() && !inserted.is_empty();
        effect.changed_rows.push(self.changed(ChangeType::Insert, inserted));
        Ok(effect)
    }

    fn merge_source(
        &self,
        merge: &Merge,
        given: GivenRows,
        commit: &mut OpenCommit,
    ) -> Result<MergeSource, BuildError> {
        let mut loader = self.loader(self.needs_whole_rows(merge), commit.mistakes);
        let (schema, input, has_own_columns) = match loader.own_source(given)? {
            Some(own) => (own.schema, own.input, true),
            None => (self.state.definition.schema.clone(), loader.load(given)?, false),
        };
        Ok(MergeSource { rows: self.scratch.settle(input.all())?, schema, input, has_own_columns })
    }

    /// Whether rows in the table's columns must be complete, because they are stored as they are, or a generated
    /// column of theirs may be read.
    fn needs_whole_rows(&self, merge: &Merge) -> bool {
        let clauses = [merge.clauses(ClauseKind::Matched), merge.clauses(ClauseKind::NotMatched)].concat();
        if clauses.iter().any(|clause| clause.r#do != Some(MergeAction::Delete) && !clause.names_columns()) {
            return true;
        }
        let has_expressions = clauses.iter().any(|clause| clause.r#where.is_some() || !clause.set.is_empty());
        let mut generated = self.state.rules.generated().map(|(column, _)| Some(column));
        match &merge.key {
            Some(key) if !has_expressions => {
                let schema = &self.state.definition.schema;
                generated.any(|column| key.iter().any(|name| schema.index_of(name) == column))
            }
            _ => generated.next().is_some(),
        }
    }

    fn target_clauses(
        &self,
        columns: &MergeColumns,
        kind: ClauseKind,
        commit: &mut OpenCommit,
    ) -> TargetClauses {
        let clauses = columns.clauses(kind, commit.mistakes);
        let mut updates = Vec::with_capacity(clauses.len());
        for clause in &clauses {
            let is_update = clause.action == MergeAction::Update;
            updates.push(
                is_update
                    .then(|| self.row_update(&clause.assignments, columns.assigner(kind), commit.mistakes)),
            );
        }
        TargetClauses { clauses, updates }
    }

    fn insert_clauses(
        &self,
        columns: &MergeColumns,
        source: &MergeSource,
        commit: &mut OpenCommit,
    ) -> InsertClauses {
        let clauses = columns.clauses(ClauseKind::NotMatched, commit.mistakes);
        let schema = &self.state.definition.schema;
        let mut all_outputs = Vec::with_capacity(clauses.len());
        for clause in &clauses {
            // Such rows have been filled and checked as they were loaded.
            if clause.is_star && !source.has_own_columns {
                all_outputs.push(OutputColumn::copies(schema.fields.len()).into_iter().map(Some).collect());
                continue;
            }
            let assigner = columns.assigner(ClauseKind::NotMatched);
            let formulas = assigner.columns(&clause.assignments, schema, |_| String::new(), commit.mistakes);
            let mut loader = self.loader(true, commit.mistakes);
            for (column, formula) in formulas.iter().enumerate() {
                if let Some(formula) = formula {
                    loader.check_may_be_given(column, formula.span);
                }
            }
            all_outputs
                .push(formulas.into_iter().map(|formula| formula.map(OutputColumn::Computed)).collect());
        }
        InsertClauses { clauses, outputs: all_outputs }
    }

    /// The new rows, in the order of their clauses.
    fn inserted_rows(
        &mut self,
        source: &MergeSource,
        matched_source: &RoaringBitmap,
        inserts: InsertClauses,
        commit: &mut OpenCommit,
    ) -> Result<LazyRows, BuildError> {
        let unmatched = source.rows.masked(Arc::new(all_positions(source.rows.len()) - matched_source));
        let taken = rows_of_clauses(&unmatched, &inserts.clauses)?;
        let mut parts = Vec::new();
        for ((clause, outputs), positions) in inserts.clauses.iter().zip(inserts.outputs).zip(taken) {
            if positions.is_empty() {
                continue;
            }
            let mut given = vec![false; outputs.len()];
            let rows = unmatched.masked(Arc::new(positions));
            let rows = self.loader(true, commit.mistakes).complete(&rows, outputs, clause.span, &mut given);
            if clause.is_star && !source.has_own_columns {
                given.clone_from(&source.input.given);
            }
            parts.push(self.fill_identities(&rows, &given, commit)?);
        }
        let inserted = LazyRows::chain(parts);
        self.enforce_rules(&inserted, commit)?;
        Ok(inserted)
    }

    /// What the clauses do to each file of the table.
    fn edits(
        &mut self,
        source: &LazyRows,
        join: &MergeJoin,
        matched: &TargetClauses,
        by_source: &TargetClauses,
    ) -> Result<Vec<FileEdit>, BuildError> {
        let mut edits = BTreeMap::new();
        if !matched.clauses.is_empty() {
            for file in &join.matches {
                let mut partners = PositionsBuilder::default();
                for partner in &file.partners {
                    partners.push(*partner, &self.scratch.spill)?;
                }
                let pairs = source.picked(partners.finish(&self.scratch.spill)?).beside(&self.rows_of(file));
                self.apply_clauses(matched, file, &pairs, &mut edits)?;
            }
        }
        if !by_source.clauses.is_empty() {
            let matched_positions: BTreeMap<FileId, &RoaringBitmap> =
                join.matches.iter().map(|file| (file.live.file.id, &*file.positions)).collect();
            for mut file in every_row_of(self.files_that_clauses_may_take(&by_source.clauses)) {
                if let Some(matched) = matched_positions.get(&file.live.file.id) {
                    file.positions = Arc::new(&*file.positions - *matched);
                }
                self.apply_clauses(by_source, &file, &self.rows_of(&file), &mut edits)?;
            }
        }
        Ok(edits.into_values().collect())
    }

    /// Gives the live files, less some of which the clauses, which read only the table, are sure to take no row.
    fn files_that_clauses_may_take(&mut self, clauses: &[BoundClause]) -> Vec<LiveFile> {
        self.files_that_may_meet(0, |search| {
            let mut demands = Vec::new();
            for clause in clauses {
                demands.push(search.demand_of(&clause.condition.as_ref()?.expr));
            }
            Some(Demand::Any(demands))
        })
    }

    /// Adds to a file's edit what the clauses do to some of its rows. `inputs` are what the clauses read of those.
    fn apply_clauses(
        &self,
        clauses: &TargetClauses,
        file: &FileMatch,
        inputs: &LazyRows,
        edits: &mut BTreeMap<FileId, FileEdit>,
    ) -> Result<(), BuildError> {
        for (update, taken) in clauses.updates.iter().zip(rows_of_clauses(inputs, &clauses.clauses)?) {
            if taken.is_empty() {
                continue;
            }
            let edit = edits.entry(file.live.file.id).or_insert_with(|| FileEdit::of_no_rows(&file.live));
            *Arc::make_mut(&mut edit.touched.positions) |= members_at(&file.positions, &taken);
            let taken = Arc::new(taken);
            let old = self.rows_of(file).masked(taken.clone());
            match update {
                Some(update) => {
                    edit.preimages.push(old);
                    edit.postimages.push(self.updated(&inputs.masked(taken), update));
                }
                None => edit.deleted.push(old),
            }
        }
        Ok(())
    }

    /// Gives new rows the row tracking columns of the updated rows that they share a file with.
    fn with_null_row_ids(&self, rows: &LazyRows) -> LazyRows {
        let mut outputs = OutputColumn::copies(self.state.definition.width());
        if self.tracks_rows() {
            outputs.extend([OutputColumn::null_long(), OutputColumn::null_long()]);
        }
        rows.derived(outputs)
    }
}

/// Spark lets two source rows match one row only if the merge just inserts, or deletes every matched row. A `key`
/// is meant to be unique, so with one only the first is allowed.
fn allows_second_match(merge: &Merge, matched: &[BoundClause], by_source: &[BoundClause]) -> bool {
    match matched {
        [] => by_source.is_empty(),
        [only] => only.action == MergeAction::Delete && only.condition.is_none() && merge.key.is_none(),
        _ => false,
    }
}

/// Gives the positions of the rows that each clause takes. A condition sees only the rows that reach it.
fn rows_of_clauses(rows: &LazyRows, clauses: &[BoundClause]) -> Result<Vec<RoaringBitmap>, BuildError> {
    let mut left = all_positions(rows.len());
    let mut all_taken = Vec::with_capacity(clauses.len());
    for clause in clauses {
        let taken = match &clause.condition {
            Some(condition) => {
                members_at(&left, &rows.masked(Arc::new(left.clone())).positions_where(condition)?)
            }
            None => left.clone(),
        };
        left -= &taken;
        all_taken.push(taken);
    }
    Ok(all_taken)
}

/// The members of a set that have these ranks in it.
fn members_at(set: &RoaringBitmap, ranks: &RoaringBitmap) -> RoaringBitmap {
    if ranks.len() == set.len() {
        return set.clone();
    }
    select(set, &ranks.iter().collect::<Vec<_>>()).into_iter().collect()
}
