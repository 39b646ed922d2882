//! `delete` and `update`: finding rows, and taking them out of their files by rewrite or by vector.

use std::sync::Arc;

use rayon::prelude::*;
use roaring::RoaringBitmap;

use super::illegal;
use crate::diagnostic::codes::spec as codes;
use crate::expr::{identifier, literal};
use crate::model::assignments::assignments;
use crate::model::define::{self, needs_property};
use crate::model::input::regenerate;
use crate::model::rows::{Batch, BuildError, Formula, LazyRows, OutputColumn, select};
use crate::model::rules::{Filler, as_read};
use crate::model::{ChangeType, Effect, LiveFile, Model, Step, Vector};
use crate::protocol::schema::same_name;
use crate::protocol::{DataType, Field, Value, keys};
use crate::spec::grammar::{Deletes, EmptiedFiles, Sql, Update};
use crate::spec::{At, Mistake, values};

/// The rows of one file that an operation touches, by physical position.
pub struct Hit {
    pub live: LiveFile,
    pub positions: Arc<RoaringBitmap>,
}

pub struct Updated {
    /// What each hit's rows become.
    pub rows: Vec<LazyRows>,
    /// New rows that go into the same files as the first of them.
    pub companions: Option<LazyRows>,
}

impl Model<'_> {
    /// Searches every file's live rows. `find` gives a batch's matches in order, each with a note for the caller.
    pub(super) fn search<T: Send>(
        &self,
        wanted: &[usize],
        find: impl Fn(&Batch) -> Result<(Vec<usize>, Vec<T>), BuildError> + Sync,
    ) -> Result<Vec<(Hit, Vec<T>)>, BuildError> {
        let definition = &self.state.definition;
        let in_file = |live: &&LiveFile| {
            let (mut positions, mut notes) = (RoaringBitmap::new(), Vec::new());
            let locate = |batch: Batch| {
                let (rows, notes) = find(&batch)?;
                let ranks: Vec<u32> = rows.into_iter().map(|row| batch.start + row as u32).collect();
                Ok((live.vector.as_ref().map(|vector| select(&vector.kept, &ranks)).unwrap_or(ranks), notes))
            };
            live.rows(definition, false).scan(wanted, locate, |(found, more)| {
                positions.extend(found);
                notes.extend(more);
                Ok(())
            })?;
            Ok((!positions.is_empty())
                .then(|| (Hit { live: (*live).clone(), positions: Arc::new(positions) }, notes)))
        };
        let files: Vec<&LiveFile> = self.state.live.values().collect();
        let is_small = files.len() < 64
            && files.iter().map(|live| u64::from(live.file.rows.len())).sum::<u64>() < 10_000;
        let results: Vec<Result<_, BuildError>> = if is_small {
            files.iter().map(in_file).collect()
        } else {
            files.par_iter().map(in_file).collect()
        };
        results.into_iter().filter_map(Result::transpose).collect()
    }

    /// The rows of which the condition is true; all of them without one.
    pub(super) fn matching(&self, condition: Option<&Formula>) -> Result<Vec<Hit>, BuildError> {
        let Some(condition) = condition else {
            let hits =
                self.state.live.values().map(|live| Hit { live: live.clone(), positions: live.kept() });
            return Ok(hits.filter(|hit| !hit.positions.is_empty()).collect());
        };
        let find = |batch: &Batch| {
            Ok((
                condition.matches(&batch.columns, batch.len)?.values().set_indices().collect(),
                Vec::<()>::new(),
            ))
        };
        Ok(self.search(condition.expr.inputs(), find)?.into_iter().map(|(hit, _)| hit).collect())
    }

    /// The rows as they are, with their row ids where those are tracked.
    pub(super) fn rows_of(&self, hit: &Hit) -> LazyRows {
        hit.live.physical_rows(&self.state.definition, self.tracks_rows()).masked(hit.positions.clone())
    }

    pub(super) fn delete(&mut self, condition: &At<Sql>, step: &mut Step) -> Result<Effect, BuildError> {
        let condition = Formula::predicate(condition, &self.state.definition.schema)?;
        self.take_out(self.matching(Some(&condition))?, None, step)
    }

    pub(super) fn update(&mut self, update: &Update, step: &mut Step) -> Result<Effect, BuildError> {
        let definition = self.state.definition.clone();
        let before = step.mistakes.count();
        let condition = update
            .r#where
            .as_ref()
            .and_then(|sql| step.mistakes.keep(Formula::predicate(sql, &definition.schema)));
        if update.set.is_empty() && update.values.is_empty() && self.table.sound {
            let mistake = Mistake::new(codes::MISSING_KEY, step.span, "the update names no column");
            step.mistakes.add(mistake.help("give it `set` with SQL, or `values` with plain values"));
        }
        let (outputs, given) = self.updated_columns(update, step);
        if step.mistakes.count() > before {
            return Ok(Effect::default());
        }

        let outputs = self.with_tracking(outputs, definition.width());
        let hits = self.matching(condition.as_ref())?;
        let updated = hits
            .iter()
            .map(|hit| {
                regenerate(
                    &self.rows_of(hit).derived(outputs.clone()),
                    &given,
                    &definition,
                    &self.state.rules,
                )
            })
            .collect();
        self.take_out(hits, Some(Updated { rows: updated, companions: None }), step)
    }

    /// How each column of an updated row is computed, and whether the update sets it.
    fn updated_columns(&self, update: &Update, step: &mut Step) -> (Vec<OutputColumn>, Vec<bool>) {
        let definition = &self.state.definition;
        let schema = &definition.schema;
        let assignments = assignments(update, schema, step.mistakes);
        let mut by_column = vec![Vec::new(); definition.width()];
        for (name, sql) in &assignments {
            let path = define::steps(schema, name);
            let Some(column) = step.mistakes.keep(values::column_index(schema, &path[0], name.span)) else {
                continue;
            };
            if matches!(self.state.rules.fillers[column], Filler::Identity(_)) {
                let message = format!("`{}` is an identity column, so it cannot be updated", name.value);
                step.mistakes.add(illegal(name.span, message));
            }
            by_column[column].push((path[1..].to_vec(), sql));
        }

        let mut outputs: Vec<OutputColumn> = (0..definition.width()).map(OutputColumn::Column).collect();
        for (column, field) in schema.fields.iter().enumerate() {
            let Some((_, first)) = by_column[column].first() else { continue };
            let sql = assigned_sql(&identifier(&field.name), field, &by_column[column]);
            let Some(sql) = step.mistakes.keep(sql) else { continue };
            let sql = At { value: Sql(sql), span: first.span };
            if let Some(formula) = step.mistakes.keep(Formula::assigned(&sql, schema, field)) {
                outputs[column] = as_read(OutputColumn::Computed(formula), column, definition);
            }
        }
        (outputs, by_column.iter().map(|assignments| !assignments.is_empty()).collect())
    }

    /// An updated row keeps its id, from the column `row_id`, and takes this commit's version.
    pub(super) fn with_tracking(&self, mut outputs: Vec<OutputColumn>, row_id: usize) -> Vec<OutputColumn> {
        if self.tracks_rows() {
            outputs
                .extend([OutputColumn::Column(row_id), OutputColumn::Constant(Value::Null, DataType::Long)]);
        }
        outputs
    }

    fn deletes_by_vector(&self, step: &Step) -> Result<bool, Mistake> {
        let enabled = self.state.definition.enables(keys::ENABLE_DELETION_VECTORS);
        match &step.write.deletes {
            Some(asked) if asked.value == Deletes::Vector && !enabled => {
                Err(needs_property("`deletes: vector`", keys::ENABLE_DELETION_VECTORS, "true", asked.span))
            }
            asked => Ok(asked.as_ref().map_or(enabled, |asked| asked.value == Deletes::Vector)),
        }
    }

    /// Takes the rows out of their files. They are deleted, unless they are `updated`.
    pub(super) fn take_out(
        &mut self,
        hits: Vec<Hit>,
        updated: Option<Updated>,
        step: &mut Step,
    ) -> Result<Effect, BuildError> {
        let by_vector = self.deletes_by_vector(step)?;
        let definition = self.state.definition.clone();
        let extra = self.extra_of_copies();
        let old_rows = LazyRows::chain(hits.iter().map(|hit| self.rows_of(hit)));
        let mut effect = Effect::default();
        let (updated, mut companions) =
            updated.map_or((None, None), |updated| (Some(updated.rows), updated.companions));
        match updated.clone() {
            None => effect.changed_rows.push(self.changed(ChangeType::Delete, old_rows)),
            Some(new_rows) => {
                let (new_rows, span) = (LazyRows::chain(new_rows), step.span);
                self.state.rules.enforce(&new_rows, &definition.schema, &|_| span, step.mistakes)?;
                if by_vector {
                    effect.added = self.files_of(
                        &LazyRows::chain([new_rows.clone()].into_iter().chain(companions.take())),
                        extra,
                        None,
                        step,
                    )?;
                }
                effect.needs_change_files = !new_rows.is_empty();
                effect.changed_rows = vec![
                    self.changed(ChangeType::UpdatePreimage, old_rows),
                    self.changed(ChangeType::UpdatePostimage, new_rows),
                ];
            }
        }
        for (number, hit) in hits.into_iter().enumerate() {
            let mut kept = hit.live.kept().as_ref() - hit.positions.as_ref();
            kept.optimize();
            let kept = Arc::new(kept);
            if !by_vector {
                effect.needs_change_files |= !kept.is_empty();
                let copied = hit.live.physical_rows(&definition, self.tracks_rows()).masked(kept);
                let rows = LazyRows::chain(
                    [copied]
                        .into_iter()
                        .chain(updated.iter().map(|updated| updated[number].clone()))
                        .chain(companions.take()),
                );
                effect.added.extend(self.files_of(&rows, extra, None, step)?);
            } else if !kept.is_empty() || step.write.emptied_files == EmptiedFiles::Keep {
                self.state.vectors_made += 1;
                effect.added.push(LiveFile {
                    vector: Some(Arc::new(Vector { id: self.state.vectors_made, kept })),
                    ..hit.live.clone()
                });
            }
            effect.removed.push(hit.live);
        }
        Ok(effect)
    }
}

/// The SQL for a field's new value. Setting `s.a` rebuilds the struct `s` around it, as Spark does.
fn assigned_sql(
    reference: &str,
    field: &Field,
    assignments: &[(Vec<String>, &At<Sql>)],
) -> Result<String, Mistake> {
    let (inner, (_, sql)) = match (assignments, &field.data_type) {
        ([], _) => return Ok(reference.to_owned()),
        ([(path, sql)], _) if path.is_empty() => return Ok(sql.0.clone()),
        ([.., last], DataType::Struct(inner)) if assignments.iter().all(|(path, _)| !path.is_empty()) => {
            (inner, last)
        }
        ([(_, sql)], other) => {
            return Err(Mistake::new(
                codes::UNKNOWN_COLUMN,
                sql.span,
                format!("`{}` is {other}, which has no fields to set", field.name),
            ));
        }
        ([.., (_, sql)], _) => {
            return Err(Mistake::new(
                codes::DUPLICATE_KEY,
                sql.span,
                format!("`{}` is set twice", field.name),
            ));
        }
    };
    assignments.iter().try_for_each(|(path, _)| values::column_index(inner, &path[0], sql.span).map(drop))?;
    let member = |child: &Field| {
        let own = assignments
            .iter()
            .filter(|(path, _)| same_name(&path[0], &child.name))
            .map(|(path, sql)| (path[1..].to_vec(), *sql));
        let value = assigned_sql(
            &format!("{reference}.{}", identifier(&child.name)),
            child,
            &own.collect::<Vec<_>>(),
        )?;
        Ok(format!("{}, ({value}\n)", literal(&Value::String(child.name.clone()), &DataType::String)))
    };
    Ok(format!(
        "named_struct({})",
        inner.fields.iter().map(member).collect::<Result<Vec<_>, Mistake>>()?.join(", ")
    ))
}
