//! Gives the table a whole new definition: when it is created, and when an `overwrite` brings a schema.

use std::sync::Arc;

use super::illegal_commit;
use crate::model::define::DraftDefinition;
use crate::model::rules::Rules;
use crate::model::{BuildError, Model, OpenCommit};
use crate::protocol::keys;
use crate::spec::grammar::{Alteration, ColumnSpecs, Overwrite};
use crate::spec::{At, Span, Steps};

impl Model<'_> {
    /// Makes the definition of version 0 from the top of the spec.
    pub(in crate::model) fn create(&mut self, commit: &mut OpenCommit) {
        let spec = &self.table.spec;
        let mut draft = DraftDefinition::default();
        self.note_sql_of_columns(&spec.schema);
        self.note_sql_of_properties(&spec.properties);
        draft.replace_schema(&spec.schema, commit.mistakes);
        for (key, value) in spec.properties.iter() {
            commit.mistakes.keep(draft.set_or_request(key, value, &mut commit.requests));
        }
        for feature in &spec.features {
            commit.mistakes.keep(draft.add_feature(feature, spec, &mut commit.requests));
        }
        commit.requests.versions.clone_from(&spec.protocol);
        draft.set_partitioning(&spec.partition_by, commit.mistakes);

        // A mistake in the table as it is created is reported at the schema, not at the first operation.
        let operation_span = commit.span;
        commit.span = spec.schema.0.first().map_or(spec.schema.span, |column| column.span);
        // Clustering columns are stored by their physical names, so those must be there first.
        self.map_columns(&mut draft, commit);
        if !spec.cluster_by.is_empty() {
            draft.set_clustering(&spec.cluster_by, commit.mistakes);
        }
        self.adopt(draft, commit);
        commit.span = operation_span;
    }

    /// Alters a table whose rows are all about to be replaced, as `REPLACE TABLE` does. Steps that can only mean
    /// the columns of the overwrite's new schema wait for that.
    pub(in crate::model) fn evolve_before_overwrite(
        &mut self,
        alterations: &Steps<Alteration>,
        overwrite: &Overwrite,
        commit: &mut OpenCommit,
    ) -> Result<(), BuildError> {
        let mut steps = Vec::new();
        for step in &alterations.0 {
            if overwrite.schema.is_some() && puts_demand_on_columns(step) {
                commit.waiting_steps.push(step.clone());
            } else {
                steps.push(step.clone());
            }
        }
        self.alter_without_files(&steps, commit)
    }

    /// Alters the table as if it were empty, for a commit that removes every file anyway.
    fn alter_without_files(
        &mut self,
        steps: &[At<Alteration>],
        commit: &mut OpenCommit,
    ) -> Result<(), BuildError> {
        let files = std::mem::take(&mut self.files);
        let outcome = self.alter(steps, commit);
        self.files = files;
        outcome.map(drop)
    }

    /// Applies an overwrite's `schema` and `partition_by`. What it does not give is carried over by name.
    pub(super) fn restructure(
        &mut self,
        overwrite: &Overwrite,
        commit: &mut OpenCommit,
    ) -> Result<(), BuildError> {
        let waiting_steps = std::mem::take(&mut commit.waiting_steps);
        let before = self.state.definition.clone();
        let mut draft = DraftDefinition::of(&before, false);
        let partition_by = match &overwrite.partition_by {
            Some(names) => names.clone(),
            None => all_at(before.partition_names(), commit.span),
        };
        let mut cluster_by = draft.clustering_names();
        if let Some(names) = &mut cluster_by
            && waiting_steps.iter().any(|step| matches!(step.value, Alteration::ClusterBy(_)))
        {
            names.clear();
        }
        if let Some(columns) = &overwrite.schema {
            self.note_sql_of_columns(columns);
            draft.replace_schema(columns, commit.mistakes);
            self.map_columns(&mut draft, commit);
        }
        draft.set_partitioning(&partition_by, commit.mistakes);
        if let Some(names) = cluster_by {
            draft.set_clustering(&all_at(names, commit.span), commit.mistakes);
        }
        if before.is_for_iceberg()
            && !before.partition_by.is_empty()
            && draft.partition_by != before.partition_names()
        {
            let message = "Iceberg compatibility keeps a partitioned table's partition columns";
            commit.mistakes.add(illegal_commit(commit.span, message));
        }
        self.adopt(draft, commit);
        if waiting_steps.is_empty() {
            return Ok(());
        }
        self.alter_without_files(&waiting_steps, commit)
    }

    /// Makes the draft the table's definition.
    pub(super) fn adopt(&mut self, mut draft: DraftDefinition, commit: &mut OpenCommit) {
        self.map_columns(&mut draft, commit);
        let previous = self.changes.last().map(|change| change.definition.as_ref());
        draft.record_timestamp_enablement(previous, commit.version, commit.time);
        draft.name_row_tracking_columns(self.ids());
        self.enrol(&mut draft, commit);
        let definition = draft.finish(commit.span, commit.mistakes);
        self.state.rules = Arc::new(Rules::bind(&definition, &self.sql_spans, commit.span, commit.mistakes));
        self.state.definition = Arc::new(definition);
    }

    /// Gives ids and physical names to the draft's new fields, if column mapping is on.
    pub(super) fn map_columns(&mut self, draft: &mut DraftDefinition, commit: &mut OpenCommit) {
        let table = self.ids();
        commit.mistakes.keep(draft.map_columns(&mut self.state.column_ids, table, commit.span));
    }

    /// Notes where the SQL of some columns was written, since their metadata keeps only its text.
    pub(super) fn note_sql_of_columns(&mut self, columns: &ColumnSpecs) {
        for column in &columns.0 {
            for sql in &column.expressions {
                self.sql_spans.insert(sql.0.clone(), sql.span);
            }
        }
    }

    /// Notes where the SQL of the constraints among some properties was written.
    pub(super) fn note_sql_of_properties(&mut self, properties: &[(At<String>, At<String>)]) {
        for (key, sql) in properties {
            if key.starts_with(keys::CONSTRAINT_PREFIX) {
                self.sql_spans.insert(sql.value.clone(), sql.span);
            }
        }
    }
}

/// Whether a step adds constraints or chooses clustering columns.
fn puts_demand_on_columns(step: &Alteration) -> bool {
    match step {
        Alteration::AddConstraints(_) => true,
        Alteration::ClusterBy(names) => !names.is_empty(),
        _ => false,
    }
}

/// Treats names as if the spec had written them all in one place.
fn all_at(names: Vec<String>, span: Span) -> Vec<At<String>> {
    names.into_iter().map(|value| At { value, span }).collect()
}
