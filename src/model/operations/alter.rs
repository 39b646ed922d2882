//! `alter` and `evolve`: what a change of the definition means for the rows and files that the table has.

use std::cmp::Ordering;

use super::illegal_commit;
use crate::model::define::DraftDefinition;
use crate::model::{BuildError, Definition, Effect, LiveFile, Model, OpenCommit, same_shape};
use crate::protocol::features::{self, Feature, MappingMode};
use crate::protocol::{DataType, Value, keys, partition};
use crate::spec::grammar::Alteration;
use crate::spec::{At, Steps};

impl Model<'_> {
    /// Alters the table in the same commit as another operation. That allows no step which touches files,
    /// because the operation may add or remove the same ones.
    pub(in crate::model) fn evolve(
        &mut self,
        alterations: &At<Steps<Alteration>>,
        commit: &mut OpenCommit,
    ) -> Result<(), BuildError> {
        let effect = self.alter(&alterations.0, commit)?;
        if effect.added.is_empty() && effect.removed.is_empty() {
            return Ok(());
        }
        let mistake = illegal_commit(alterations.span, "these steps rewrite or re-add files");
        Err(mistake.help("make them an `alter` commit of their own").into())
    }

    /// Changes the definition, checks the table's rows against it, and brings its files up to date.
    pub(super) fn alter(
        &mut self,
        alterations: &[At<Alteration>],
        commit: &mut OpenCommit,
    ) -> Result<Effect, BuildError> {
        let before = self.state.definition.clone();
        let rules_before = self.state.rules.clone();
        let mistakes_before = commit.mistakes.count();
        let draft = self.altered_draft(alterations, commit);
        let in_transit = draft.in_transit();
        self.adopt(draft, commit);
        let after = self.state.definition.clone();
        let no_effect = Effect { rearranges: true, ..Effect::default() };
        if commit.mistakes.count() > mistakes_before {
            return Ok(no_effect);
        }

        let ends_mapping = before.mapping() != MappingMode::None && after.mapping() == MappingMode::None;
        let only_mapping_shows_change =
            same_shape(&before.schema, &after.schema) && !in_transit.has_columns_of(&before);
        if ends_mapping && only_mapping_shows_change {
            let message =
                "without column mapping, the log cannot show that a name now belongs to another column";
            let help = "switch column mapping off in a commit of its own";
            commit.mistakes.add(illegal_commit(commit.span, message).help(help));
            return Ok(no_effect);
        }
        let rules = &self.state.rules;
        if rules.enforced_sql() != rules_before.enforced_sql()
            || !(after.has_columns_of(&before) || rules.read_the_same(&in_transit, &rules_before, &before))
        {
            self.enforce_rules(&self.all_rows(&in_transit), commit)?;
        }
        self.adapt_files(&before, &in_transit, commit)
    }

    fn altered_draft(&mut self, alterations: &[At<Alteration>], commit: &mut OpenCommit) -> DraftDefinition {
        let mut draft = DraftDefinition::of(&self.state.definition, commit.version > 0);
        for alteration in alterations {
            self.note_sql_of_alteration(alteration);
            let protocol = self.state.protocol.as_deref();
            draft.alter(alteration, &self.table.spec, protocol, &mut commit.requests, commit.mistakes);
            // The next step may rename or cluster by a column that this one added.
            self.map_columns(&mut draft, commit);
        }
        self.record_for_features(&mut draft, commit);
        draft
    }

    /// Adds what a writer records of an alteration by itself, for the features that the table is to have.
    fn record_for_features(&self, draft: &mut DraftDefinition, commit: &OpenCommit) {
        let protocol = self.state.protocol.as_deref();
        let mut requests = commit.requests.clone();
        requests.add_features_named_by(&draft.properties);
        if requests.keeps(&features::TYPE_WIDENING_PREVIEW, protocol) {
            draft.record_version_of_type_changes(commit.version);
        }
        let drops_reader_feature = requests.dropped.iter().any(|(feature, _)| feature.for_readers);
        if drops_reader_feature && requests.keeps(&features::CHECKPOINT_PROTECTION, protocol) {
            draft.protect_checkpoints(&self.state.definition, commit.version);
        }
    }

    fn note_sql_of_alteration(&mut self, alteration: &Alteration) {
        match alteration {
            Alteration::AddColumns(columns) => self.note_sql_of_columns(columns),
            Alteration::AddConstraints(expressions) | Alteration::SetDefaults(expressions) => {
                for (_, sql) in expressions.iter() {
                    self.sql_spans.insert(sql.0.clone(), sql.span);
                }
            }
            Alteration::SetProperties(properties) => self.note_sql_of_properties(properties),
            _ => {}
        }
    }

    /// Rewrites the files that the new definition cannot read, and adds again those whose `add` lacks something.
    fn adapt_files(
        &mut self,
        before: &Definition,
        in_transit: &Definition,
        commit: &OpenCommit,
    ) -> Result<Effect, BuildError> {
        let after = self.state.definition.clone();
        let protocol = self.state.protocol.as_deref();
        let ended: Vec<&Feature> =
            features::ALL.into_iter().filter(|feature| commit.requests.ends(feature, protocol)).collect();
        let rewrites_all = !after.has_columns_of(in_transit) || outdates_every_file(before, &after, &ended);
        // Clustering needs statistics of its columns in every file.
        let refreshes_stats =
            after.clustering_paths().iter().any(|path| !before.clustering_paths().contains(path));
        let mut effect = Effect { rearranges: true, refreshes_stats, ..Effect::default() };
        let starts_tracking = self.tracks_rows() && !before.enables(keys::ENABLE_ROW_TRACKING);
        let keeps_partition_types = partition_types(before).eq(partition_types(&after));
        if !rewrites_all && !refreshes_stats && !starts_tracking && ended.is_empty() && keeps_partition_types
        {
            return Ok(effect);
        }
        for live in self.all_files() {
            if rewrites_all || outdates_file(&live, &after, &ended)? {
                let rows = live.rows(in_transit, self.tracks_rows());
                effect.added.extend(self.rewrite(&rows, commit)?);
                effect.removed.push(live);
            } else if refreshes_stats || (self.tracks_rows() && live.row_ids.is_none()) {
                effect.added.push(live);
            }
        }
        Ok(effect)
    }
}

fn partition_types(definition: &Definition) -> impl Iterator<Item = &DataType> {
    definition.partition_fields().map(|field| &field.data_type)
}

/// Whether a reader of the altered table could not be relied on to read any earlier file as it is.
/// `ended` are the features that the table no longer has under any name.
fn outdates_every_file(before: &Definition, after: &Definition, ended: &[&Feature]) -> bool {
    let keeps_mapping = before.mapping() == after.mapping();
    // Only `name` mode finds the columns of files that were written without column mapping.
    let starts_name_mapping = before.mapping() == MappingMode::None && after.mapping() == MappingMode::Name;
    let iceberg_properties = [keys::ENABLE_ICEBERG_V1, keys::ENABLE_ICEBERG_V2];
    let starts_iceberg = iceberg_properties.iter().any(|key| after.enables(key) && !before.enables(key));
    !(keeps_mapping || starts_name_mapping) || starts_iceberg || ended.contains(&&features::VARIANT_SHREDDING)
}

/// Whether a reader of the altered table could not be relied on to read this file as it is.
fn outdates_file(live: &LiveFile, after: &Definition, ended: &[&Feature]) -> Result<bool, BuildError> {
    if ended.contains(&&features::DELETION_VECTORS) && live.vector.is_some() {
        return Ok(true);
    }
    if ended.contains(&&features::TYPE_WIDENING) && !after.has_columns_of(&live.file.definition) {
        return Ok(true);
    }
    let widened = live.file.partition_in(after)?;
    Ok(live.file.partition.iter().zip(&widened).any(|(old, new)| partition_text_misleads(old, new)))
}

/// The text `0.1` of a float partition is another number once the column is a double.
fn partition_text_misleads(old: &Value, new: &Value) -> bool {
    if !matches!((old, new), (Value::Float(_), Value::Double(_))) {
        return false;
    }
    match partition::from_text(Some(&old.to_string()), &DataType::Double) {
        Ok(reread) => reread.compare(new) != Some(Ordering::Equal),
        Err(_) => true,
    }
}
