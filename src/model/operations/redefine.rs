//! Creating the table, `alter`, and an `overwrite` with a new schema: the commits that change its definition.

use std::sync::Arc;

use super::illegal;
use crate::model::define::DraftDefinition;
use crate::model::rows::{BuildError, LazyRows};
use crate::model::rules::Rules;
use crate::model::{Definition, Effect, LiveFile, Model, Step, same_shape};
use crate::protocol::features::{self, MappingMode};
use crate::protocol::{DataType, Value, keys, partition};
use crate::spec::grammar::{Alteration, ColumnSpecs, Overwrite, Sql};
use crate::spec::{At, Steps};

impl Model<'_> {
    pub(in crate::model) fn create(&mut self, step: &mut Step) {
        let spec = &self.table.spec;
        let mut draft = DraftDefinition::default();
        self.replace_schema(&mut draft, &spec.schema, step);
        self.remember_properties(&spec.properties);
        for (key, value) in spec.properties.iter() {
            step.mistakes.keep(draft.set_or_request(key, value, &mut step.requests));
        }
        for feature in &spec.features {
            step.mistakes.keep(draft.add_feature(feature, spec, &mut step.requests));
        }
        step.requests.versions.clone_from(&spec.protocol);
        draft.set_partitioning(&spec.partition_by, step.mistakes);
        // What is wrong with the table as created is not the first operation's doing.
        let operation = std::mem::replace(
            &mut step.span,
            spec.schema.0.first().map_or(spec.schema.span, |column| column.span),
        );
        self.map_columns(&mut draft, step);
        if !spec.cluster_by.is_empty() {
            draft.set_clustering(&spec.cluster_by, step.mistakes);
        }
        self.adopt(draft, step);
        step.span = operation;
    }

    fn remember<'s>(&mut self, expressions: impl IntoIterator<Item = &'s At<Sql>>) {
        self.written.extend(expressions.into_iter().map(|sql| (sql.0.clone(), sql.span)));
    }

    fn remember_properties(&mut self, properties: &[(At<String>, At<String>)]) {
        let constraints = properties.iter().filter(|(key, _)| key.starts_with(keys::CONSTRAINT_PREFIX));
        self.written.extend(constraints.map(|(_, sql)| (sql.value.clone(), sql.span)));
    }

    fn replace_schema(&mut self, draft: &mut DraftDefinition, columns: &At<ColumnSpecs>, step: &mut Step) {
        self.remember(columns.0.iter().flat_map(|column| &column.expressions));
        draft.replace_schema(columns, step.mistakes);
    }

    fn map_columns(&mut self, draft: &mut DraftDefinition, step: &mut Step) {
        let table = self.ids();
        step.mistakes.keep(draft.map_columns(&mut self.state.column_ids, table, step.span));
    }

    /// Makes the draft the table's definition.
    pub(super) fn adopt(&mut self, mut draft: DraftDefinition, step: &mut Step) {
        self.map_columns(&mut draft, step);
        draft.maintain(
            self.changes.last().map(|change| change.definition.as_ref()),
            step.version,
            step.time,
            self.ids(),
        );
        let definition = draft.finish(step.span, step.mistakes);
        self.state.rules = Arc::new(Rules::bind(&definition, &self.written, step.span, step.mistakes));
        self.state.definition = Arc::new(definition);
    }

    pub(super) fn restructure(&mut self, overwrite: &Overwrite, step: &mut Step) {
        let before = self.state.definition.clone();
        let mut draft = DraftDefinition::of(&before, false);
        let here = |name: String| At { value: name, span: step.span };
        let partition_by = overwrite
            .partition_by
            .clone()
            .unwrap_or_else(|| before.partition_names().into_iter().map(here).collect());
        let cluster_by =
            draft.clustering_names().map(|names| names.into_iter().map(here).collect::<Vec<_>>());
        if let Some(columns) = &overwrite.schema {
            self.replace_schema(&mut draft, columns, step);
            self.map_columns(&mut draft, step);
        }
        draft.set_partitioning(&partition_by, step.mistakes);
        cluster_by.iter().for_each(|names| draft.set_clustering(names, step.mistakes));
        if before.is_for_iceberg()
            && !before.partition_by.is_empty()
            && draft.partition_by != before.partition_names()
        {
            step.mistakes.add(illegal(
                step.span,
                "Iceberg compatibility keeps a partitioned table's partition columns",
            ));
        }
        self.adopt(draft, step);
    }

    /// The files that an `alter` would add again could not also take part in another operation.
    pub(in crate::model) fn evolve(
        &mut self,
        steps: &At<Steps<Alteration>>,
        step: &mut Step,
    ) -> Result<(), BuildError> {
        let effect = self.alter(&steps.0, step)?;
        if effect.added.is_empty() && effect.removed.is_empty() {
            return Ok(());
        }
        Err(illegal(steps.span, "these steps rewrite or re-add files")
            .help("make them an `alter` commit of their own")
            .into())
    }

    pub(super) fn alter(&mut self, steps: &[At<Alteration>], step: &mut Step) -> Result<Effect, BuildError> {
        let before = self.state.definition.clone();
        let mistakes_before = step.mistakes.count();
        let mut draft = DraftDefinition::of(&before, step.version > 0);
        for alteration in steps {
            match &alteration.value {
                Alteration::AddColumns(columns) => {
                    self.remember(columns.0.iter().flat_map(|column| &column.expressions))
                }
                Alteration::AddConstraints(expressions) | Alteration::SetDefaults(expressions) => {
                    self.remember(expressions.iter().map(|(_, sql)| sql))
                }
                Alteration::SetProperties(properties) => self.remember_properties(properties),
                _ => {}
            }
            draft.alter(
                alteration,
                &self.table.spec,
                self.state.protocol.as_deref(),
                &mut step.requests,
                step.mistakes,
            );
            self.map_columns(&mut draft, step);
        }
        let in_transit = draft.in_transit();
        let rules_before = self.state.rules.clone();
        self.adopt(draft, step);
        let mut effect = Effect { rearranges: true, ..Effect::default() };
        if step.mistakes.count() > mistakes_before {
            return Ok(effect);
        }

        let after = self.state.definition.clone();
        if before.mapping() != after.mapping()
            && same_shape(&before.schema, &after.schema)
            && after.mapping() == MappingMode::None
            && !in_transit.has_columns_of(&before)
        {
            step.mistakes.add(
                illegal(
                    step.span,
                    "without column mapping, the log cannot show that a name now belongs to another column",
                )
                .help("switch column mapping off in a commit of its own"),
            );
            return Ok(effect);
        }
        let sql_of =
            |rules: &Rules| rules.formulas().map(|formula| formula.expr.sql().to_owned()).collect::<Vec<_>>();
        if sql_of(&self.state.rules) != sql_of(&rules_before) || !after.has_columns_of(&before) {
            let (rows, span) = (
                LazyRows::chain(self.state.live.values().map(|live| live.rows(&in_transit, false))),
                step.span,
            );
            self.state.rules.enforce(&rows, &after.schema, &|_| span, step.mistakes)?;
        }
        let loses_physical_names = !after.has_columns_of(&in_transit);
        // Clustering needs statistics of its columns in every file.
        effect.refreshes_stats = after
            .cluster_by
            .iter()
            .flatten()
            .any(|column| !before.cluster_by.iter().flatten().any(|known| known == column));
        for live in self.state.live.values().cloned().collect::<Vec<_>>() {
            if loses_physical_names || must_rewrite(&live, &before, &after, step)? {
                effect.added.extend(self.files_of(
                    &live.rows(&in_transit, self.tracks_rows()),
                    self.extra_of_copies(),
                    None,
                    step,
                )?);
                effect.removed.push(live);
            } else if effect.refreshes_stats || (self.tracks_rows() && live.row_ids.is_none()) {
                effect.added.push(live);
            }
        }
        Ok(effect)
    }
}

/// Whether a reader of the altered table could not be relied on to read the file as it is.
fn must_rewrite(
    live: &LiveFile,
    before: &Definition,
    after: &Definition,
    step: &Step,
) -> Result<bool, BuildError> {
    let dropping = |feature| step.requests.drops(feature);
    // Only `name` mode finds the columns of files that were written without column mapping.
    let remapped = before.mapping() != after.mapping()
        && (before.mapping(), after.mapping()) != (MappingMode::None, MappingMode::Name);
    let newly = |property| after.enables(property) && !before.enables(property);
    Ok(remapped
        || newly(keys::ENABLE_ICEBERG_V1)
        || newly(keys::ENABLE_ICEBERG_V2)
        || dropping(&features::VARIANT_SHREDDING)
        || (dropping(&features::DELETION_VECTORS) && live.vector.is_some())
        || (dropping(&features::TYPE_WIDENING) && !after.has_columns_of(&live.file.definition))
        || partition_text_misleads(live, after)?)
}

/// The text `0.1` of a float partition is another number once the column is a double.
fn partition_text_misleads(live: &LiveFile, after: &Definition) -> Result<bool, BuildError> {
    let misleads = |(old, new): (&Value, &Value)| {
        let reread = partition::from_text(Some(&old.to_string()), &DataType::Double).ok();
        matches!((old, new), (Value::Float(_), Value::Double(_)))
            && reread.and_then(|value| value.compare(new)).is_none_or(|order| order.is_ne())
    };
    Ok(live.file.partition.iter().zip(&live.file.partition_in(after)?).any(misleads))
}
