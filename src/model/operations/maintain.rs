//! `optimize`, `analyze` and `restore`.

use std::sync::Arc;

use indexmap::IndexMap;

use super::illegal;
use crate::diagnostic::codes::spec as codes;
use crate::model::define::DraftDefinition;
use crate::model::partitioning::key_of;
use crate::model::rows::{BuildError, Formula, LazyRows};
use crate::model::{
    ChangeType, ChangedRows, Definition, Effect, LiveFile, LiveFiles, Model, Step, live_files,
};
use crate::protocol::{Value, arrays, features, keys};
use crate::spec::grammar::Optimize;
use crate::spec::{At, Mistake};

impl Model<'_> {
    pub(super) fn optimize(&mut self, optimize: &Optimize, step: &mut Step) -> Result<Effect, BuildError> {
        let definition = self.state.definition.clone();
        let condition =
            optimize.r#where.as_ref().map(|sql| Formula::predicate(sql, &definition.schema)).transpose()?;
        if let Some(condition) = condition.as_ref().filter(|condition| {
            !condition.expr.inputs().iter().all(|column| definition.partition_by.contains(column))
        }) {
            return Err(Mistake::new(
                codes::BAD_EXPRESSION,
                condition.span,
                "`optimize` selects whole partitions, so its `where` can name only partition columns",
            )
            .into());
        }
        let mut partitions: IndexMap<_, (Vec<Value>, Vec<LiveFile>)> = IndexMap::new();
        for live in self.state.live.values() {
            let partition = live.file.partition_in(&definition)?;
            partitions
                .entry(key_of(&partition, step.span)?)
                .or_insert_with(|| (partition, Vec::new()))
                .1
                .push(live.clone());
        }
        let clusters = definition.cluster_by.as_ref().is_some_and(|columns| !columns.is_empty());
        let mut effect = Effect { rearranges: true, ..Effect::default() };
        for (partition, files) in partitions.into_values() {
            let is_tidy =
                matches!(&files[..], [only] if only.vector.is_none() && only.file.clustered >= clusters);
            if is_tidy
                || !condition
                    .as_ref()
                    .map_or(Ok(true), |condition| selects(condition, &partition, &definition))?
            {
                continue;
            }
            let rows = LazyRows::chain(files.iter().map(|live| live.rows(&definition, self.tracks_rows())));
            if !rows.is_empty() {
                let mut added =
                    self.new_file(self.scratch.settle(rows)?, partition, self.extra_of_copies(), step)?;
                Arc::get_mut(&mut added.file).into_iter().for_each(|file| file.clustered = clusters);
                effect.added.push(added);
            }
            effect.removed.extend(files);
        }
        Ok(effect)
    }

    pub(super) fn analyze(&self) -> Effect {
        Effect {
            added: self.state.live.values().cloned().collect(),
            rearranges: true,
            refreshes_stats: true,
            ..Effect::default()
        }
    }

    pub(super) fn restore(&mut self, version: &At<u64>, step: &mut Step) -> Result<Effect, BuildError> {
        let Some(target) = self.changes.get(version.value as usize).map(|change| change.definition.clone())
        else {
            return Err(illegal(
                version.span,
                format!("only an earlier version can be restored, and this is version {}", step.version),
            )
            .into());
        };
        let current = self.state.definition.clone();
        let wanted = live_files(&self.changes[..=version.value as usize]);
        let (removed, deleted) = only_in(&self.state.live, &wanted, &current, ChangeType::Delete);
        let (added, inserted) = only_in(&wanted, &self.state.live, &target, ChangeType::Insert);

        // The files that come back may need features that have been dropped since, and that no property names.
        let then = &self.changes[version.value as usize].protocol;
        for feature in [&features::DELETION_VECTORS, &features::VARIANT_SHREDDING]
            .into_iter()
            .filter(|feature| then.supports(feature))
        {
            step.requests.add(feature);
        }
        self.state.column_ids.forget_owners();
        let mut draft = DraftDefinition::of(&target, true);
        if draft.cluster_by.is_none() && current.cluster_by.is_some() {
            draft.cluster_by = Some(Vec::new());
        }
        // A high water mark never goes back, or a later row would repeat a value of an earlier version.
        for (field, stored) in draft
            .schema
            .fields
            .iter_mut()
            .zip(&target.stored.fields)
            .filter(|(field, _)| field.metadata.contains_key(keys::IDENTITY_START))
        {
            let now = current.stored.field(&stored.name).filter(|now| {
                now.metadata.get(keys::IDENTITY_STEP) == field.metadata.get(keys::IDENTITY_STEP)
            });
            field.metadata.extend(
                now.and_then(|now| now.metadata.get_key_value(keys::IDENTITY_HIGH_WATER_MARK))
                    .map(|(key, mark)| (key.clone(), mark.clone())),
            );
        }
        self.adopt(draft, step);
        Ok(Effect { removed, added, changed_rows: vec![deleted, inserted], ..Effect::default() })
    }
}

fn selects(condition: &Formula, partition: &[Value], definition: &Definition) -> Result<bool, BuildError> {
    let value_of = |column| {
        definition
            .partition_by
            .iter()
            .position(|known| *known == column)
            .map_or(&Value::Null, |position| &partition[position])
    };
    let columns = definition
        .schema
        .fields
        .iter()
        .enumerate()
        .map(|(column, field)| arrays::repeat(value_of(column), &field.data_type, 1));
    Ok(condition.matches(&columns.collect::<Result<Vec<_>, _>>()?, 1)?.value(0))
}

/// The logical files that only `these` has, and the rows that only they have.
fn only_in(
    these: &LiveFiles,
    others: &LiveFiles,
    definition: &Arc<Definition>,
    change_type: ChangeType,
) -> (Vec<LiveFile>, ChangedRows) {
    let twin = |live: &LiveFile| others.get(&live.file.id);
    let files: Vec<LiveFile> = these
        .values()
        .filter(|live| twin(live).is_none_or(|twin| twin.key() != live.key()))
        .cloned()
        .collect();
    let rows = files.iter().map(|live| match twin(live) {
        Some(twin) => live
            .physical_rows(definition, false)
            .masked(Arc::new(live.kept().as_ref() - twin.kept().as_ref())),
        None => live.rows(definition, false),
    });
    let rows = LazyRows::chain(rows);
    (files, ChangedRows { change_type, rows, definition: definition.clone() })
}
