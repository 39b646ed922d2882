//! `append` and `overwrite`, and numbering rows for identity columns.

use std::sync::Arc;

use arrow::array::{AsArray, Int64Array};
use arrow::datatypes::Int64Type;

use super::illegal;
use crate::diagnostic::codes::spec as codes;
use crate::model::input::{Input, Loader};
use crate::model::rows::{BuildError, Formula, LazyRows, OutputColumn};
use crate::model::rules::{Identity, rows_that_fail, show_row};
use crate::model::{ChangeType, Effect, Extra, Model, Step};
use crate::protocol::{Value, keys};
use crate::spec::Mistake;
use crate::spec::grammar::{Overwrite, RowSource};

impl Model<'_> {
    pub(super) fn load(
        &self,
        source: Option<&RowSource>,
        will_be_stored: bool,
        step: &mut Step,
    ) -> Result<Input, BuildError> {
        let loader = Loader {
            definition: &self.state.definition,
            rules: &self.state.rules,
            folder: &self.table.folder,
            will_be_stored,
            mistakes: step.mistakes,
        };
        source.map_or_else(|| Ok(Input::default()), |source| loader.load(source))
    }

    /// Every new row must match `within`, where that is given.
    pub(super) fn append(
        &mut self,
        source: Option<&RowSource>,
        within: Option<&Formula>,
        step: &mut Step,
    ) -> Result<Effect, BuildError> {
        let input = self.load(source, true, step)?;
        let mut effect = Effect::default();
        for group in &input.groups {
            let span = step.span;
            let span_of = |row: u32| group.spans.get(row as usize).copied().unwrap_or(span);
            let rows = self.numbered(&group.rows, &input.given, step)?;
            let rows = self.scratch.settle(rows)?;
            let definition = self.state.definition.clone();
            self.state.rules.enforce(&rows, &definition.schema, &span_of, step.mistakes)?;
            for outside in
                within.map(|condition| rows_that_fail(&rows, condition)).transpose()?.unwrap_or_default()
            {
                let message = format!(
                    "the row {} does not match the overwrite's `where`",
                    show_row(&rows, outside, &definition.schema)?
                );
                step.mistakes.add(Mistake::new(codes::CONSTRAINT, span_of(outside), message));
            }
            if rows.is_empty() && group.is_a_file {
                if let Some(required) = definition
                    .partition_by
                    .iter()
                    .map(|column| &definition.schema.fields[*column])
                    .find(|field| !field.nullable)
                {
                    return Err(illegal(
                        span,
                        format!(
                            "an empty file is in the null partition, but `{}` is `not null`",
                            required.name
                        ),
                    )
                    .into());
                }
                effect.added.push(self.new_file(
                    rows.clone(),
                    vec![Value::Null; definition.partition_by.len()],
                    Extra::None,
                    step,
                )?);
            }
            effect.added.extend(self.files_of(&rows, Extra::None, input.rows_per_file, step)?);
            effect.changed_rows.push(self.changed(ChangeType::Insert, rows));
        }
        Ok(effect)
    }

    pub(super) fn overwrite(&mut self, overwrite: &Overwrite, step: &mut Step) -> Result<Effect, BuildError> {
        let restructures = overwrite.schema.is_some() || overwrite.partition_by.is_some();
        let condition = match &overwrite.r#where {
            Some(sql) if restructures => {
                return Err(Mistake::new(
                    codes::CONFLICTING_KEYS,
                    sql.span,
                    "`where` cannot stand beside a new `schema` or `partition_by`",
                )
                .into());
            }
            Some(sql) => Some(Formula::predicate(sql, &self.state.definition.schema)?),
            None => None,
        };
        let mut effect = match &condition {
            Some(condition) => self.take_out(self.matching(Some(condition))?, None, step)?,
            None => {
                let removed: Vec<_> = self.state.live.values().cloned().collect();
                let rows =
                    LazyRows::chain(removed.iter().map(|live| live.rows(&self.state.definition, false)));
                Effect {
                    removed,
                    changed_rows: vec![self.changed(ChangeType::Delete, rows)],
                    ..Effect::default()
                }
            }
        };
        if restructures {
            self.restructure(overwrite, step);
        }
        let inserted = self.append(overwrite.source.as_deref(), condition.as_ref(), step)?;
        effect.added.extend(inserted.added);
        effect.changed_rows.extend(inserted.changed_rows);
        Ok(effect)
    }

    /// Fills identity columns where they are null, and moves their high water marks.
    pub(super) fn numbered(
        &mut self,
        rows: &LazyRows,
        given: &[bool],
        step: &Step,
    ) -> Result<LazyRows, BuildError> {
        let mut rows = rows.clone();
        for (column, identity) in
            self.state.rules.clone().identities().filter(|_| !rows.is_empty()).collect::<Vec<_>>()
        {
            let mut outputs: Vec<OutputColumn> = (0..rows.width()).map(OutputColumn::Column).collect();
            let mut blanks = 0;
            rows.scan(
                &[column],
                |batch| Ok(batch.columns[column].null_count() as u32),
                |count| {
                    blanks += count;
                    Ok(())
                },
            )?;
            if blanks == 0 {
                continue;
            }
            let start = self.reserve(column, identity, blanks, step)?;
            if !given[column] {
                outputs[column] = OutputColumn::Counter { start, step: identity.step };
                rows = rows.derived(outputs);
                continue;
            }
            // Only listed rows mix given and blank values, and those are in memory.
            let mut fresh =
                (0..i64::from(blanks)).map(|number| start.wrapping_add(number.wrapping_mul(identity.step)));
            let mut values = Vec::new();
            for batch in rows.batches(0..rows.len(), &[column]) {
                values.extend(
                    batch?.columns[column]
                        .as_primitive::<Int64Type>()
                        .iter()
                        .map(|value| value.or_else(|| fresh.next())),
                );
            }
            outputs[column] = OutputColumn::Column(rows.width());
            rows = rows
                .beside(&LazyRows::from_arrays(vec![Arc::new(Int64Array::from(values))], rows.len() as usize))
                .derived(outputs);
        }
        Ok(rows)
    }

    /// The first of `count` new values of an identity column.
    fn reserve(
        &mut self,
        column: usize,
        identity: Identity,
        count: u32,
        step: &Step,
    ) -> Result<i64, Mistake> {
        let field = &self.state.definition.schema.fields[column];
        let mark = field.metadata.get(keys::IDENTITY_HIGH_WATER_MARK).and_then(serde_json::Value::as_i64);
        let first =
            mark.map_or(i128::from(identity.start), |mark| i128::from(mark) + i128::from(identity.step));
        let range = i64::try_from(first)
            .ok()
            .zip(i64::try_from(first + i128::from(identity.step) * i128::from(count - 1)).ok());
        let (first, last) = range.ok_or_else(|| {
            Mistake::new(
                codes::CONSTRAINT,
                step.span,
                format!("the identity column `{}` would overflow", field.name),
            )
        })?;
        let definition = Arc::make_mut(&mut self.state.definition);
        for schema in [&mut definition.schema, &mut definition.stored] {
            schema.fields[column].metadata.insert(keys::IDENTITY_HIGH_WATER_MARK.to_owned(), last.into());
        }
        Ok(first)
    }
}
